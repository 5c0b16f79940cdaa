"""The house style for text and tables in a terminal."""

import re
import shutil
from typing import IO

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from oddsmith._values import harmless


def plain(text: object, style: str = "") -> Text:
    """Text that is never read as markup."""
    return Text(harmless(text), style)


def console_for(file: IO[str]) -> Console:
    """A console that is as wide as the terminal, or wide enough for any table when it is not one."""
    return Console(
        file=file, width=None if file.isatty() else shutil.get_terminal_size((120, 0)).columns, highlight=False
    )


def put(file: IO[str], *parts: RenderableType) -> None:
    """Print, without the spaces that pad each line."""
    console = console_for(file)
    with console.capture() as captured:
        console.print(Group(*parts))
    file.write(re.sub(r" +$", "", captured.get(), flags=re.MULTILINE))
    file.flush()


def grid(*titles: str, spaced: bool = False) -> Table:
    """A table in the house style."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, leading=int(spaced))
    for title in titles:
        table.add_column(plain(title), overflow="fold")
    return table
