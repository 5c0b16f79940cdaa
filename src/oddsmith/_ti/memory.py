"""The calculator's variables, its random generator, and the count of steps that stops a runaway program."""

import math
from collections.abc import Callable

from oddsmith._progress import report
from oddsmith._ti.generator import Generator
from oddsmith._ti.tokens import Token
from oddsmith._ti.values import (
    LONGEST_LIST,
    LONGEST_SIDE,
    REAL_LIST,
    Error,
    Matrix,
    Value,
    copied,
    listed,
    number,
    whole,
    wrong_type,
)

STEPS = 20_000_000
_KINDS = {
    "variable": (float, "a number"),
    "list": (list, "a list"),
    "matrix": (Matrix, "a matrix"),
    "text": (str, "a string"),
}


class Memory:
    """Variables go by the names that `tokens` gives them."""

    def __init__(self, seed: float, read_key: Callable[[], float], most_steps: int = STEPS) -> None:
        self.values: dict[str, Value] = {f"L{at}": [] for at in range(1, 7)}
        self.answer: Value = 0.0
        self.generator, self.read_key = Generator(seed), read_key
        self.radian, self.depth = 1.0, 0
        self.warnings: dict[str, str] = {}
        self.steps, self.checkpoint, self._most_steps = 0, 0, most_steps

    def spend(self, steps: int) -> None:
        """Each statement is a step, and so is each entry of a list that is worked on."""
        self.steps += steps
        if self.steps > self._most_steps:
            raise Error(
                "BREAK", f"The program was stopped after {self._most_steps:,} steps (--max-steps). Does it end?"
            )
        if self.steps >= self.checkpoint:
            self.checkpoint = min(self.steps + 20_000, self._most_steps + 1)
            report("Running the program", self.steps)

    def sized(self, value: Value) -> Value:
        """A value that has just been worked out, paid for and checked."""
        if type(value) is list:
            self.fits(len(value))
        elif type(value) is not float:
            self.spend(math.prod(value.shape) * value.shape[0] if type(value) is Matrix else len(value) // 100)
        return value

    def fits(self, length: int) -> None:
        """Pay for a list of this length."""
        self._allow(length)
        self.spend(length)

    def _allow(self, length: int) -> None:
        if length > LONGEST_LIST:
            raise Error("INVALID DIM", f"A list may have at most {LONGEST_LIST:,} entries here.")
        if length > REAL_LIST:
            self.warnings["long"] = f"A list grew past {REAL_LIST} entries, where a real calculator would stop."

    def get(self, name: str) -> Value:
        if name not in self.values:
            raise Error("UNDEFINED", f"{name} has not been given a value. Store or load one first.")
        return self.values[name]

    def store(self, target: Token, value: Value) -> None:
        """A list stored to a letter becomes the list of that name."""
        if target.kind == "variable" and type(value) is list:
            target = Token("list", f"ʟ{target.text}")
        kind, words = _KINDS[target.kind]
        if type(value) is not kind:
            raise wrong_type(value, f"{words} for {target.text}")
        self.values[target.text] = value if kind is float else copied(self.sized(value))

    def store_entry(self, name: str, places: list[Value], value: Value) -> None:
        """One past a list's end appends."""
        held = self.values.setdefault(name, []) if name[0] != "[" else self.get(name)
        if type(held) is list and len(places) == 1:
            at = whole(places[0], 1, len(held) + 1, f"The place in {name}", "INVALID DIM")
            self._allow(at)
            held[at - 1 : at] = [number(value)]
        else:
            entry(held, places, name)
            held.rows[round(places[0]) - 1][round(places[1]) - 1] = number(value)

    def resize(self, target: Token, size: Value) -> None:
        """New entries are 0."""
        if target.kind != "matrix":
            name = target.text if target.kind == "list" else f"ʟ{target.text}"
            length, held = whole(size, 0, LONGEST_LIST, "A list's length", "INVALID DIM"), self.values.get(name, [])
            self.fits(length)
            self.values[name] = held[:length] + [0.0] * (length - len(held))
            return
        if len(listed(size)) != 2:
            raise Error("INVALID DIM", "A matrix's size is {rows,columns}.")
        height, width = (whole(side, 1, LONGEST_SIDE, "A matrix's side", "INVALID DIM") for side in size)
        old = self.values[target.text].rows if target.text in self.values else []
        self.store(target, Matrix([(row + [0.0] * width)[:width] for row in (old + [[]] * height)[:height]]))


def entry(held: Value, places: list[Value], name: str) -> float:
    """One entry of a list or a matrix."""
    if (
        type(held) is list
        and len(places) == 1
        and type(at := places[0]) is float
        and at.is_integer()
        and 1 <= at <= len(held)
    ):
        return held[int(at) - 1]  # type: ignore[no-any-return]
    for place in places:
        if type(held) is float or (type(held) is Matrix and len(places) != 2):
            raise Error("ARGUMENT", f"A list takes one place and a matrix two, so {name} cannot take {len(places)}.")
        held = held.rows if type(held) is Matrix else listed(held)
        quick = type(place) is float and place.is_integer() and 1 <= place <= len(held)
        held = held[(int(place) if quick else whole(place, 1, len(held), f"The place in {name}", "INVALID DIM")) - 1]
    return number(held)
