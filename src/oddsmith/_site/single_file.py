"""The site as one HTML file, which opens from a disk with no server and no network.

The page comes first, so that a browser can show it while it reads the rest. Each large file follows in a `script`
element that is never run, as gzip in base 85. `single/start.js` starts the scripts, and `single/files.js` reads the
files.
"""

import json
import re
from base64 import a85encode, b64encode
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from oddsmith._errors import OddsmithError
from oddsmith._sheets.scratch_files import check_writable, replacing
from oddsmith._site.contents import Contents
from oddsmith._site.packs import compressed
from oddsmith._web.visits import Reply, Visit, style_sheets

MOST_BYTES = 15 * 10**6
"""Email makes a file a third larger, and many schools refuse a message of more than 20 MB."""
_OWN = Path(__file__).parent / "single"
_AS_BUILT = b'<meta name="generator" content="oddsmith site">'
"""How a file from this command is known. A copy that a teacher saved does not have it, since it holds her work."""
_IMPORT = re.compile(r'\b(from |import |import\()"\./(\w+\.js)"')
_ONLY_FOR_A_FOLDER = ("offline.js", "in_folder.js", "worker.js")


def check(path: Path) -> None:
    """Refuse a file that cannot be written, or that this command did not make."""
    check_writable(path)
    if path.exists() and _AS_BUILT not in path.read_bytes():
        raise OddsmithError(f"{path} is there already, and this command did not make it. Choose another name.")


def _modules(contents: Contents) -> dict[str, str]:
    """A script with no address of its own cannot import "./lab.js". So each is given a name, for an import map."""
    scripts = {name: data for name, data in contents.static.items() if name.endswith(".js")}
    scripts |= {path.name: path.read_bytes() for path in sorted(_OWN.iterdir())}
    return {
        f"oddsmith/{name}": _IMPORT.sub(r'\1"oddsmith/\2"', data.decode())
        for name, data in scripts.items()
        if name not in (*_ONLY_FOR_A_FOLDER, "start.js")
    }


def _as_text(data: bytes) -> str:
    """Ascii85, which makes the file a megabyte smaller than base 64 would. A `<` could end the script, so it is `~`."""
    return a85encode(data).replace(b"z", b"!!!!!").replace(b"<", b"~").decode()


def _packed(value: object) -> str:
    """JSON as gzip in base 64, which `single/start.js` opens before any other script can run."""
    return b64encode(compressed(json.dumps(value).encode())).decode()


def _page(contents: Contents) -> bytes:
    plain = {
        "static/worker.js": contents.static["worker.js"],
        "static/vega.js": contents.charts,
        "licences.txt": b"\n\n\n".join(
            b"==== %b\n\n%b" % (name.encode(), text) for name, text in contents.licences.items()
        ),
        **contents.pdf_files,
    }
    files = {**contents.python, **{f"{name}.gz": compressed(data) for name, data in plain.items()}}
    page = Visit("/", root="#").render(
        "site/single.html",
        reply=Reply(""),
        settings=_packed(contents.settings),
        logo=f"data:image/svg+xml;base64,{b64encode(contents.static['logo.svg']).decode()}",
        styles="\n".join(contents.static[name].decode() for name in style_sheets()),
        modules=_packed(_modules(contents)),
        start=(_OWN / "start.js").read_text(encoding="utf-8"),
        files={name: _as_text(data) for name, data in files.items()},
    )
    return page.encode()


def write(path: Path, contents: Contents, warn: Callable[[str], None]) -> int:
    """Give its size in bytes."""
    page = _page(contents)
    if len(page) > MOST_BYTES:
        warn("To keep the file small enough for email, it has no ready-made PDFs. A browser can still print each one.")
        page = _page(replace(contents, pdfs={}))
    if len(page) > MOST_BYTES:
        raise OddsmithError(
            f"With these games {path} would be {len(page) / 10**6:.1f} MB, and the limit is {MOST_BYTES // 10**6} MB. "
            "Leave some out, or write the site as a folder."
        )
    with replacing(path) as scratch:
        scratch.write_bytes(page)
    return len(page)
