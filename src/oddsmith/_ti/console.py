"""The keys, and the home screen without its edges: long lines are not cut, and lines that scroll off are kept."""

import re
from collections.abc import Callable, Iterable

from oddsmith._ti.values import Error
from oddsmith._values import shortened
from oddsmith._words.audience import has_flags

NEEDS_INPUT = "Input needed"
_ROWS, _MOST_CHARACTERS, _ENTER_KEY = 8, 2_000_000, 105.0


class Screen:
    """`lines` has all since the last ClrHome, and `transcript` all that has been passed to `tell`."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.lines: list[str] = []
        self.transcript: list[str] = []
        self._tell, self._cursor, self._written = tell, 0, 0
        self._untold: dict[int, None] = {}

    def _put(self, row: int, column: int, text: str) -> None:
        self._written += len(text) + 16
        if self._written > _MOST_CHARACTERS:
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


class Console:
    """The screen and the keys. `ask` is used once the `inputs` run out, and gives None if nobody is there."""

    def __init__(
        self,
        inputs: Iterable[str] = (),
        tell: Callable[[str], None] = lambda _: None,
        ask: Callable[[str], str | None] = lambda _: None,
    ) -> None:
        self.screen, self._ask, self.inputs = Screen(tell), ask, list(inputs)
        self.prompt = ""

    def read(self, prompt: str) -> str:
        self.screen.flush()
        self.prompt, is_typed = prompt, not self.inputs
        text = self._ask(prompt) if is_typed else self.inputs.pop(0)
        if text is None:
            hint = " (--input)" if has_flags() else ""
            raise Error(NEEDS_INPUT, f"The program asks {shortened(prompt)!r}, and there are no inputs left{hint}.")
        self.screen.disp(prompt + text, typed=is_typed)
        return text

    def read_key(self) -> float:
        """There are no keys to watch, so getKey asks for a key's code. Nothing stands for Enter."""
        text = self.read("Key code?").strip()
        if text and not re.fullmatch(r"[0-9]{1,3}", text):
            raise Error("DOMAIN", "For getKey, type a key's code, such as 24 for left or 105 for Enter.")
        return float(text or _ENTER_KEY)

    def menu(self, texts: list[str]) -> int:
        """The choice, counting from 0. It may be typed as its number or its words."""
        title, *choices = texts
        self.screen.disp("\n".join([title, *(f"{at}:{choice}" for at, choice in enumerate(choices, 1))]))
        text = self.read("?").strip().upper()
        for at, choice in enumerate(choices):
            if text in (str(at + 1), choice.upper()):
                return at
        raise Error("DOMAIN", f"This menu takes a number from 1 to {len(choices)}, not {shortened(text, 20)!r}.")
