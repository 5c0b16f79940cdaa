"""Writes a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from oddsmith._errors import OddsmithError


def check_writable(path: Path) -> None:
    """Find out before long work whether its file can be written."""
    with suppress(_Abandoned), replacing(path):
        raise _Abandoned


class _Abandoned(Exception):
    pass


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file, in a folder of its own beside `path`, that takes the place of `path` if the block succeeds."""
    try:
        target = path.expanduser().resolve()
        if target.exists() and not target.is_file():
            raise OddsmithError(f"Cannot write {path}: it is a folder or a device, not a file.")
        if not target.parent.is_dir():
            raise OddsmithError(f"Cannot write {path}: there is no folder {path.parent}.")
        if target.exists():
            target.open("r+b").close()  # Fails now, not at the end, if it is read-only or Excel has it open.
        with TemporaryDirectory(prefix=".oddsmith-", dir=target.parent) as folder:
            scratch = Path(folder, "new" + target.suffix)
            yield scratch
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
    except OSError as error:
        raise OddsmithError(f"Cannot write {path}: {error.strerror or error}.") from None
