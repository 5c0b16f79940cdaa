"""Where a command's results go, and in what form."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TextIO

from oddsmith._show.records import Record, dumped, record
from oddsmith._study.answers import About

if TYPE_CHECKING:
    from rich.console import RenderableType


@dataclass(frozen=True)
class Output:
    """Where results go, and in what form."""

    file: TextIO
    json: bool
    clear_progress: Callable[[], None]

    def send(self, data: Callable[[], Record], text: Callable[[], Iterable["RenderableType"]]) -> None:
        """Print one form or the other."""
        self.clear_progress()
        if self.json:
            print(dumped(data()), file=self.file, flush=True)
        else:
            from oddsmith._show.tables import put

            put(self.file, *text())

    def show(self, result: About) -> None:
        """Print a verb's result."""

        def text() -> Iterable["RenderableType"]:
            from oddsmith._show.terminal import laid_out

            return laid_out(result)

        self.send(lambda: record(result), text)
