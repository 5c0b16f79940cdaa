"""Where a command's results go, and in what form."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TextIO

from oddsmith._show.records import Record, dumped, record
from oddsmith._study.answers import About

if TYPE_CHECKING:
    from oddsmith._show.document import Block


@dataclass(frozen=True)
class Output:
    """JSON needs no layout and no renderer, so those are imported only for text."""

    file: TextIO
    json: bool
    clear_progress: Callable[[], None]

    def send(self, data: Callable[[], Record], blocks: Callable[[], Iterable["Block"]] = tuple) -> None:
        """Print one form or the other. Only the one that is printed is made."""
        self.clear_progress()
        if self.json:
            print(dumped(data()), file=self.file, flush=True)
        else:
            from oddsmith._show.renderers.terminal import write

            write(self.file, blocks())

    def show(self, result: About) -> None:
        """Print a verb's result."""

        def blocks() -> Iterable["Block"]:
            from oddsmith._show.layouts.media import TERMINAL
            from oddsmith._show.layouts.results import result_blocks

            return result_blocks(result, TERMINAL)

        self.send(lambda: record(result), blocks)
