"""Compiles the site's Python while the site is built, so that a browser need not do so at every start.

Bytecode belongs to one version of Python, so Pyodide itself makes it, under Node.js. It changes only the speed.
"""

import io
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_COMPILER = Path(__file__).with_name("compiler.mjs")


def with_bytecode(files: dict[str, bytes], warn: Callable[[str], None]) -> dict[str, bytes]:
    """Pyodide's files and `lab.zip`, with bytecode in the archives; or as they were, if Node.js is missing or fails."""
    with TemporaryDirectory() as scratch:
        for name, data in files.items():
            Path(scratch, name).write_bytes(data)
        try:
            subprocess.run(["node", _COMPILER, scratch], capture_output=True, timeout=900, check=True)
        except (OSError, subprocess.SubprocessError):
            warn("Node.js is missing or could not compile the Python. The site will work, but start more slowly.")
            return files
        return files | {each.name: _merged(files[each.name], each) for each in Path(scratch, "bytecode").iterdir()}


def _merged(archive: bytes, folder: Path) -> bytes:
    """An archive with a folder's bytecode added. A `name.pyc` takes the place of a `name.py` beside it."""
    compiled = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.pyc")}
    with ZipFile(io.BytesIO(archive)) as before:
        others = {name: before.read(name) for name in before.namelist() if f"{name}c" not in compiled}
    with ZipFile(data := io.BytesIO(), "w") as after:
        for name, contents in sorted((others | compiled).items()):
            after.writestr(ZipInfo(name), contents, ZIP_DEFLATED)
    return data.getvalue()
