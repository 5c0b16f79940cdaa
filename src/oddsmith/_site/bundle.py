"""The Python files that the site runs, each by its path in the worker's own file system."""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from zipfile import ZipFile

import oddsmith

PACKAGES = (
    "starlette",
    "anyio",
    "sniffio",
    "typing_extensions",
    "jinja2",
    "markupsafe",
    "xlsxwriter",
    "tivars",
    "chardet",
    "cachetools",
    "mpmath",
    "segno",
)
_KINDS = (".py", ".xml", ".json", ".bin")
"""Code and its data. A package's compiled speed-ups are left behind, and its plain Python runs instead."""
_NOT_NEEDED = {"__pycache__", "_cli", "_server", "static", "single", "word", "rooms"}
_WITHOUT_HELP = {"lab/mpmath/function_docs.py": b"def __getattr__(name):\n    return None\n"}
"""That module holds nothing but mpmath's docstrings, which the site leaves out of every other module too."""
_STANDARD = "lib/python3.14"
_NO_USE_IN_A_BROWSER = (
    *("_pyrepl", "bdb.py", "pdb.py", "pydoc.py", "doctest.py", "trace.py", "modulefinder.py", "pickletools.py"),
    *("ftplib.py", "imaplib.py", "poplib.py", "smtplib.py", "mailbox.py", "socketserver.py", "wsgiref", "xmlrpc"),
    *("http/server.py", "http/cookiejar.py", "logging/handlers.py", "logging/config.py", "email/mime"),
    *("multiprocessing", "asyncio/windows_", "_pydatetime.py", "_pyio.py", "importlib/_bootstrap"),
)
"""Parts of the standard library that need a terminal, a network or processes, or that are built into Python too."""


def installed(names: Sequence[str]) -> Iterator[Distribution]:
    for name in names:
        with suppress(PackageNotFoundError):  # Only older versions of anyio need sniffio.
            yield distribution(name)


def lab_files() -> dict[str, bytes]:
    """Oddsmith, and the pure-Python packages that the lab uses."""
    own = Path(oddsmith.__file__).parent
    files = {path.relative_to(own.parent).as_posix(): path for path in own.rglob("*") if path.is_file()}
    files = {name: path for name, path in files.items() if not _NOT_NEEDED & set(name.split("/"))}
    for package in installed(PACKAGES):
        wanted = (
            file for file in package.files or () if file.suffix in _KINDS and not {"..", "tests"} & set(file.parts)
        )
        files |= {file.as_posix(): Path(file.locate()) for file in wanted if not file.parts[0].endswith("-info")}
    return {f"lab/{name}": path.read_bytes() for name, path in files.items()} | _WITHOUT_HELP


def standard_files(archive: bytes) -> dict[str, bytes]:
    """The standard library, from Pyodide's archive of it."""
    with ZipFile(io.BytesIO(archive)) as standard:
        names = (name for name in standard.namelist() if not name.startswith(_NO_USE_IN_A_BROWSER))
        return {f"{_STANDARD}/{name}": standard.read(name) for name in names if not name.endswith("/")}
