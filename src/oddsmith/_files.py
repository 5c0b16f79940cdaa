"""Reading a user's file, however it was saved."""

from collections.abc import Sequence
from io import BytesIO, TextIOWrapper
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

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and getattr(self, "data", None) == getattr(other, "data", None)

    def __hash__(self) -> int:
        return hash(str(self))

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


def decoded(data: bytes, path: Path, among: Sequence[str] | None = None) -> str:
    """A file's text, in whichever encoding it was saved, with `\\n` ending each line.

    `among` names the encodings that it could be, for text with too few words to tell by.
    """
    import chardet  # Only now, so that a command which reads no file does not wait for it.

    # Mainframe and DOS code pages are left out, since a short file with one accent is easily taken for one of them.
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        include_encodings=among,
    )
    if found["encoding"] is None:
        raise OddsmithError(f"Cannot read {path}: it is not a text file.")
    return TextIOWrapper(BytesIO(data), found["encoding"], errors="replace").read()
