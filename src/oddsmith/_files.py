"""Reading a user's file, however it was saved."""

from io import BytesIO
from pathlib import Path

from oddsmith._errors import OddsmithError


class Upload(type(Path())):  # type: ignore[misc]
    """A file that came as its contents. Messages call it by its name, and whoever opens it gets a scratch copy."""

    @classmethod
    def of(cls, name: str, data: bytes) -> Path:
        """The name is only ever shown."""
        upload = cls(name or "your file")
        upload.data = data
        return upload

    def __fspath__(self) -> str:
        if not hasattr(self, "_folder"):
            from tempfile import TemporaryDirectory

            self._folder = TemporaryDirectory(prefix="oddsmith-")
            Path(self._folder.name, "upload").write_bytes(self.data)
        return str(Path(self._folder.name, "upload"))


def read_bytes(path: Path, megabytes: int) -> bytes:
    """A file's contents, refused at once if there is too much."""
    try:
        with BytesIO(path.data) if isinstance(path, Upload) else path.expanduser().open("rb") as file:
            data = file.read(megabytes * 10**6 + 1)
    except OSError as error:
        raise OddsmithError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > megabytes * 10**6:
        raise OddsmithError(f"Cannot read {path}: it is larger than the limit of {megabytes} MB.")
    return data


def decoded(data: bytes, path: Path) -> str:
    """Text as editors save it (UTF-8, UTF-16 or Windows-1252), with `\\n` ending each line."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        text = data.decode("utf-16", errors="replace")
    elif data[1:8:2] == b"\0\0\0\0" or data[:8:2] == b"\0\0\0\0":
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise OddsmithError(f"Cannot read {path}: it is not a text file.")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
