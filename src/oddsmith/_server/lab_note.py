"""A note that a lab is running, so that a second double click on the launcher opens that lab and not another.

A second lab would have another address, and so none of the games that the browser keeps in My games. The note names
its process, so one that a crash has left behind is seen to be old, and no port need be asked what is behind it.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from platformdirs import user_cache_path

from oddsmith._web.lab import Source


def note_for(sources: Sequence[Source], rooms_file: Path) -> Path:
    """Two labs are the same if they come from one copy of Oddsmith, and have the same games and the same rooms."""
    lab = json.dumps([__file__, sources, str(rooms_file.absolute())])
    name = f"running-{hashlib.sha256(lab.encode()).hexdigest()[:16]}.json"
    return user_cache_path("oddsmith", appauthor=False) / name


def link_in(note: Path) -> str | None:
    """The teacher's link to the lab that left the note, if it is still running."""
    with suppress(OSError, ValueError, KeyError, TypeError, psutil.Error):
        told = json.loads(note.read_bytes())
        process = psutil.Process(told["process"])
        if process.create_time() == told["started"] and process.status() != psutil.STATUS_ZOMBIE:
            return str(told["link"])
    return None


@contextmanager
def leaving(note: Path, link: str) -> Iterator[None]:
    """Leave the note for as long as the block lasts. A lab that cannot write it runs all the same."""
    with suppress(OSError, psutil.Error):
        process = psutil.Process()
        note.parent.mkdir(parents=True, exist_ok=True)
        note.touch(0o600)
        noted = {"process": process.pid, "started": process.create_time(), "link": link}
        note.write_text(json.dumps(noted), encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            if link_in(note) == link:
                note.unlink()
