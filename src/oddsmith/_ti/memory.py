"""The calculator's variables, its modes, its random generator, and the count of steps that stops a runaway program."""

from copy import copy
from functools import lru_cache

from oddsmith._budget import flag_hint
from oddsmith._progress import report
from oddsmith._ti import matrices
from oddsmith._ti.console import Console
from oddsmith._ti.display import Display
from oddsmith._ti.generator import Generator
from oddsmith._ti.summaries import Statistics
from oddsmith._ti.values import LONGEST_LIST, Error, Matrix, Value, listed, number, string, whole, wrong_type
from oddsmith._words import calculator as words

STEPS, REAL_LIST = 20_000_000, 999
OWN_LISTS = [f"L{at}" for at in range(1, 7)]
_KINDS = {
    "variable": (float, "a number"),
    "list": (list, "a list"),
    "matrix": (Matrix, "a matrix"),
    "text": (str, "a string"),
}
VARIABLES = tuple(_KINDS)


@lru_cache(maxsize=1024)
def kind_of(name: str) -> str:
    """What sort of variable a name is for, as the kind of its token."""
    if name in OWN_LISTS or name.startswith("ʟ"):
        return "list"
    if name.startswith("["):
        return "matrix"
    return "text" if name.startswith("Str") else "variable"


class Variables(dict[str, Value]):
    """The variables in RAM, by the names that `tokens` gives them. A letter that has no value reads 0."""

    def __init__(self) -> None:
        super().__init__({name: [] for name in OWN_LISTS})
        self.archived: dict[str, Value] = {}
        self.deleted: set[str] = set()
        """Deleted and not read since. On a calculator, reading a letter makes it again."""

    def __missing__(self, name: str) -> Value:
        self.check_not_archived(name)
        if kind_of(name) != "variable":
            raise Error("UNDEFINED", f"{name} has not been given a value. Store or load one first.")
        self.deleted.discard(name)
        return 0.0

    def check_not_archived(self, name: str) -> None:
        if name in self.archived:
            raise Error("ARCHIVED", f"{name} is in the archive. Put UnArchive {name} before this.")

    def counter(self, name: str) -> float:
        """The variable of For(, IS>( or DS<(, which must exist."""
        if name not in self and name in self.deleted:
            raise Error("UNDEFINED", f"DelVar has deleted {name}, so it cannot be counted with. Use 0→{name}.")
        return number(self[name])

    def delete(self, name: str) -> None:
        self.check_not_archived(name)
        self.pop(name, None)
        self.deleted.add(name)

    def archive(self, name: str) -> None:
        if name not in self.archived:
            self.archived[name] = self[name]
            self.pop(name, None)

    def unarchive(self, name: str) -> None:
        self[name] = self.archived.pop(name) if name in self.archived else self[name]

    def with_archived(self) -> dict[str, Value]:
        return {**self, **self.archived}


class Memory:
    """Everything that a running program can read or change."""

    def __init__(self, seed: float, console: Console, most_steps: int = STEPS) -> None:
        self.values = Variables()
        self.answer: Value = 0.0
        self.statistics: Statistics = {}
        self.equations: dict[str, str] = {}
        """The text of Y1 and the rest, which programs set so as to graph theory beside their results."""
        self.small_letters: set[str] = set()
        """The letters that the program stores to under a small letter, as in `5→n`. Those are never statistics."""
        self.generator, self.console = Generator(seed), console
        self.display = Display()
        self.radian = 1.0
        """The size in radians of an angle of 1, in the present mode."""
        self.depth = 0
        """How many uses of expr( or a formula are under way."""
        self.warnings: dict[str, str] = {}
        self.steps, self.checkpoint, self._most_steps = 0, 0, most_steps

    def spend(self, steps: int) -> None:
        """Each statement is a step, and so is each entry of a list that is worked on."""
        self.steps += steps
        if self.steps > self._most_steps:
            limit = f"{self._most_steps:,} steps{flag_hint('steps')}"
            raise Error("BREAK", f"The program was stopped after {limit}. Does it end?")
        if self.steps >= self.checkpoint:
            self.checkpoint = min(self.steps + 20_000, self._most_steps + 1)
            report("Running the program", self.steps)

    def sized(self, value: Value) -> Value:
        """A value that has just been worked out, paid for and checked."""
        if isinstance(value, list):
            self.fits(len(value))
        elif isinstance(value, Matrix):
            self.spend(value.height**2 * value.width)
        elif isinstance(value, str):
            self.spend(len(value) // 100)
        return value

    def _copied(self, value: Value) -> Value:
        self.sized(value)
        return Matrix(value.rows) if isinstance(value, Matrix) else copy(value)

    def fits(self, length: int) -> None:
        """Pay for a list of this length."""
        self._allow(length)
        self.spend(length)

    def _allow(self, length: int) -> None:
        if length > LONGEST_LIST:
            raise Error("INVALID DIM", f"A list may have at most {LONGEST_LIST:,} entries here.")
        if length > REAL_LIST:
            self.warnings["long"] = words.list_too_long(REAL_LIST)

    def statistic(self, name: str) -> float:
        if name not in self.statistics:
            raise Error("UNDEFINED", f"{name} has no value. It is set by a statistics command, such as 1-Var Stats.")
        return self.statistics[name]

    def small_letter(self, letter: str) -> Value:
        """A small letter is the statistic of that name where there is one, and otherwise stands for its capital."""
        if letter in self.statistics and letter not in self.small_letters:
            return self.statistics[letter]
        return self.values[letter.upper()]

    def shown(self, value: Value, *, as_fraction: bool = False) -> str:
        """A value as the home screen shows it. An empty list cannot be shown."""
        if isinstance(value, list):
            listed(value)
        return self.display.shown(self.sized(value), as_fraction=as_fraction)

    def set_answer(self, value: Value) -> None:
        self.answer = value if type(value) is float else self._copied(value)

    def store(self, name: str, value: Value) -> None:
        """A list stored to a letter, or to Y1, becomes the list of that name."""
        if type(value) is list and kind_of(name) == "variable":
            name = f"ʟ{name}"
        wanted, noun = _KINDS[kind_of(name)]
        if type(value) is not wanted:
            raise wrong_type(value, f"{noun} for {name}")
        if self.values.archived:
            self.values.check_not_archived(name)
        self.values[name] = value if wanted is float else self._copied(value)

    def store_equation(self, name: str, value: Value) -> None:
        if isinstance(value, list):
            self.store(name, value)
        else:
            self.equations[name] = string(value)

    def store_entry(self, name: str, places: list[Value], value: Value) -> None:
        """One past a list's end appends."""
        self.values.check_not_archived(name)
        held = self.values[name] if kind_of(name) == "matrix" else self.values.setdefault(name, [])
        if isinstance(held, list) and len(places) == 1:
            at = whole(places[0], 1, len(held) + 1, f"The place in {name}", "INVALID DIM")
            self._allow(at)
            held[at - 1 : at] = [number(value)]
        else:
            row, at = _cell(held, places, name)
            row[at] = number(value)

    def resize(self, name: str, size: Value) -> None:
        """New entries are 0."""
        self.values.check_not_archived(name)
        held = self.values.get(name)
        if kind_of(name) == "list":
            length = whole(size, 0, LONGEST_LIST, "A list's length", "INVALID DIM")
            self.fits(length)
            self.values[name] = _padded(held if isinstance(held, list) else [], length)
            return
        if len(listed(size)) != 2:
            raise Error("INVALID DIM", "A matrix's size is {rows,columns}.")
        height, width = map(matrices.side, listed(size))
        old = held.rows if isinstance(held, Matrix) else []
        self.store(name, Matrix(_padded(row, width) for row in (old + [[]] * height)[:height]))


def _padded(numbers: list[float], length: int) -> list[float]:
    return numbers[:length] + [0.0] * (length - len(numbers))


def _cell(held: Value, places: list[Value], name: str) -> tuple[list[float], int]:
    """A matrix's row, and a place in it that counts from 0."""
    if not isinstance(held, Matrix) or len(places) != 2:
        raise Error("ARGUMENT", f"A list takes one place and a matrix two, so {name} cannot take {len(places)}.")
    row = held.rows[whole(places[0], 1, held.height, f"The row of {name}", "INVALID DIM") - 1]
    return row, whole(places[1], 1, held.width, f"The column of {name}", "INVALID DIM") - 1


def entry(held: Value, places: list[Value], name: str) -> float:
    """One entry of a list or a matrix."""
    if isinstance(held, str):
        raise wrong_type(held, "a list or a matrix")
    if isinstance(held, list) and len(places) == 1:
        place = places[0]
        if isinstance(place, float) and place.is_integer() and 1 <= place <= len(held):
            return held[int(place) - 1]
        return held[whole(place, 1, len(listed(held)), f"The place in {name}", "INVALID DIM") - 1]
    row, at = _cell(held, places, name)
    return row[at]
