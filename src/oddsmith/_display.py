"""How a game or a result shows itself from Python: `print(answer)`, a notebook's cell, and `sweep.save(path)`.

These functions are only declared here. `_show/display.py` registers what they do, so no lower layer imports `_show`.
"""

from functools import singledispatch
from pathlib import Path


@singledispatch
def as_text(thing: object) -> str:
    """A result, as the command line prints it."""
    raise TypeError(f"A {type(thing).__name__} has no layout.")


@singledispatch
def as_html(thing: object) -> str:
    """A game or a result, for a notebook."""
    raise TypeError(f"A {type(thing).__name__} has no layout.")


@singledispatch
def save(thing: object, path: Path) -> None:
    """Write a result to a file, in the form that the file's name asks for."""
    raise TypeError(f"A {type(thing).__name__} cannot be saved.")
