"""Shows the progress of work that has gone on for more than a moment."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from oddsmith._progress import listening


@contextmanager
def showing_progress(file: TextIO) -> Iterator[Callable[[], None]]:
    """One line that is redrawn on a terminal, or a line every few seconds in a log. Yields a way to clear it."""
    live = file.isatty()
    due = time.monotonic() + (0.7 if live else 2)
    width = 0

    def show(stage: str, done: int, total: int | None) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            line = f"{stage}: {done:,} of {total:,} ({done / total:.0%})" if total else f"{stage}: {done:,}"
            file.write(f"\r{line.ljust(width)}" if live else f"{line}\n")
            file.flush()
            due = time.monotonic() + (0.1 if live else 5)
            width = len(line) if live else 0

    def clear() -> None:
        nonlocal due, width
        if width:
            file.write(f"\r{' ' * width}\r")
            file.flush()
        due, width = time.monotonic() + (0.7 if live else 2), 0

    try:
        with listening(show):
            yield clear
    finally:
        clear()
