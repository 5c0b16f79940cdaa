"""Gets Pyodide: its npm package at a pinned version, or a folder that holds it."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from oddsmith._errors import OddsmithError

VERSION = "314.0.8"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_OTHERWISE = f"Or unpack Pyodide {VERSION} yourself, and give its folder with --pyodide."


def pyodide_files(folder: Path | None) -> dict[str, bytes]:
    """The files that the site needs."""
    if folder is None:
        with tarfile.open(fileobj=io.BytesIO(_package())) as package:
            members = {name: package.extractfile(f"package/{name}") for name in FILES}
            return {name: member.read() for name, member in members.items() if member}
    folder = next((each for each in (folder / "package", folder / "pyodide") if (each / FILES[0]).exists()), folder)
    try:
        return {name: (folder / name).read_bytes() for name in FILES}
    except OSError as error:
        raise OddsmithError(f"Cannot read {error.filename}: {error.strerror}. It must be Pyodide {VERSION}.") from None


def _is_right(data: bytes) -> bool:
    return base64.b64encode(hashlib.sha512(data).digest()).decode() == _SHA512


def _package() -> bytes:
    """npm fetches it, from whichever registry the user has set up. It is then kept for next time."""
    kept = user_cache_path("oddsmith", appauthor=False) / f"pyodide-{VERSION}.tgz"
    with suppress(OSError):
        if _is_right(data := kept.read_bytes()):
            return data
    if not (npm := shutil.which("npm")):
        raise OddsmithError(f"Building the site needs npm, which comes with Node.js, to fetch Pyodide. {_OTHERWISE}")
    with TemporaryDirectory() as scratch:
        try:
            words = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--fetch-retries=0"]
            subprocess.run(words, cwd=scratch, capture_output=True, timeout=300, check=True)
            data = Path(scratch, kept.name).read_bytes()
        except (OSError, subprocess.SubprocessError):
            raise OddsmithError(f"npm could not fetch Pyodide. Check your connection. {_OTHERWISE}") from None
    if not _is_right(data):
        raise OddsmithError(f"The Pyodide that npm fetched has the wrong checksum. {_OTHERWISE}")
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(data)
    return data
