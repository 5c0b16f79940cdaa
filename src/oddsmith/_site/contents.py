"""All that a site holds, whether it is written as a folder or as one file."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from oddsmith._site.bundle import lab_files, standard_files
from oddsmith._site.bytecode import with_bytecode
from oddsmith._site.editor import site_lab
from oddsmith._site.first_pages import FirstPage, first_pages
from oddsmith._site.licences import licences
from oddsmith._site.packs import pack
from oddsmith._site.pyodide import pyodide_files
from oddsmith._site.ready_pdfs import pdfs_of
from oddsmith._web.lab import Source
from oddsmith._web.pages.files import chart_library
from oddsmith._web.visits import STATIC, Visit

_OWN_STATIC = Path(__file__).parent / "static"
_FOR_ROOMS = ("rooms.js", "joining.js", "live.js", "outbox.js")
_STANDARD_LIBRARY = "python_stdlib.zip"
_PACKAGE_LIST = "pyodide-lock.json"
"""Pyodide needs this file, but not its list of packages to download, since the site can download none."""


@dataclass(frozen=True)
class Contents:
    """Files go by their paths in the folder, except that `static` and `licences` have only their names."""

    sources: Sequence[Source]
    pages: Mapping[str, FirstPage]
    python: Mapping[str, bytes]
    pdfs: Mapping[str, Mapping[str, bytes]]
    """By game, and then by kind."""
    static: Mapping[str, bytes]
    charts: bytes
    licences: Mapping[str, bytes]

    @property
    def pdf_files(self) -> dict[str, bytes]:
        return {f"pdf/{name}-{kind}.pdf": pdf for name, kinds in self.pdfs.items() for kind, pdf in kinds.items()}

    @property
    def settings(self) -> dict[str, object]:
        """What the page holds as JSON, for `static/site_settings.js`."""
        return {
            "sources": self.sources,
            "printed": {name: list(kinds) for name, kinds in self.pdfs.items()},
            "pages": self.pages,
            "sizes": {name: len(data) for name, data in self.python.items()},
        }


def _python(folder: Path | None, warn: Callable[[str], None]) -> dict[str, bytes]:
    """Two packs, so that a browser can be compiling Pyodide while it opens the other.

    They end in .bin, which every web server hands out as it is. Some refuse .mjs and .wasm.
    """
    pyodide = pyodide_files(folder)
    files = with_bytecode(lab_files() | standard_files(pyodide[_STANDARD_LIBRARY]), pyodide, warn)
    del pyodide[_STANDARD_LIBRARY]
    pyodide[_PACKAGE_LIST] = json.dumps(json.loads(pyodide[_PACKAGE_LIST]) | {"packages": {}}).encode()
    return {"python/pyodide.bin": pack(pyodide), "python/files.bin": pack(files)}


def gather(sources: Sequence[Source], pyodide: Path | None, paper: str, warn: Callable[[str], None]) -> Contents:
    """No path of this computer goes in."""
    lab = site_lab(sources)
    python = _python(pyodide, warn)
    static = {path.name: path.read_bytes() for folder in (STATIC, _OWN_STATIC) for path in sorted(folder.iterdir())}
    return Contents(
        sources=[source._replace(path=Path(source.path).name) for source in sources],
        pages=first_pages(lab),
        python=python,
        pdfs={name: pdfs for name in lab.games if (pdfs := pdfs_of(lab, name, paper, warn))},
        static={name: data for name, data in static.items() if name not in _FOR_ROOMS},
        charts=str(chart_library(lab, Visit("/")).body).encode(),
        licences=licences(warn),
    )
