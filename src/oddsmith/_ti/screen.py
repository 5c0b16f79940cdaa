"""The home screen, without its edges: long lines are not cut, and lines that scroll off are kept."""

from collections.abc import Callable

from oddsmith._ti.values import Error

_ROWS, MOST_CHARACTERS = 8, 2_000_000


class Screen:
    """`lines` has all since the last ClrHome, and `transcript` all that has been passed to `tell`."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.lines: list[str] = []
        self.transcript: list[str] = []
        self._tell, self._cursor, self._written = tell, 0, 0
        self._untold: dict[int, None] = {}

    def _put(self, row: int, column: int, text: str) -> None:
        self._written += len(text) + 16
        if self._written > MOST_CHARACTERS:
            raise Error("MEMORY", "The program has shown too much. Does it end?")
        self.lines += [""] * (row + 1 - len(self.lines))
        old = self.lines[row].ljust(column)
        self.lines[row] = old[:column] + text + old[column + len(text) :]
        self._untold[row] = None

    def disp(self, text: str, *, typed: bool = False) -> None:
        """New lines at the cursor. One that was `typed` is on the user's terminal already."""
        for line in text.split("\n"):
            self.lines[self._cursor : self._cursor + 1] = [""]
            self._put(self._cursor, 0, line)
            self._cursor += 1
        self.flush(quietly=typed)

    def output(self, row: int, column: int, text: str) -> None:
        """Text at a place on the screen, counting from 1."""
        self._put(max(0, self._cursor - _ROWS + 1) + row - 1, column - 1, text)

    def flush(self, *, quietly: bool = False) -> None:
        """Tell each line that has changed."""
        for row in sorted(self._untold):
            self.transcript.append(self.lines[row])
            if not quietly:
                self._tell(self.lines[row])
        self._untold.clear()

    def clear(self) -> None:
        self.flush()
        self.lines, self._cursor = [], 0
