"""Seeded random games in Python, whose states are whole numbers and whose rules do all sorts of things with them."""

import runpy
from random import Random

HEAD = """
import enum, math, operator
from dataclasses import astuple, dataclass, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple
from oddsmith import End, Game, maximize, strategy

BOARD = {0: 3, 2: 1, 5: 4}
kind_of = type

class Side(enum.Enum):
    LEFT = 0
    RIGHT = 1

class Named(NamedTuple):
    a: int
    b: int
    on: bool
    side: Side

@dataclass(frozen=True)
class Frozen:
    a: int
    rest: tuple
    side: Side

@cache
def squared(number):
    return number * number

def size(value):
    match value:
        case bool():
            return 9
        case 0 | 1:
            return 0
        case int(number):
            return number + 1
    return 7

def careful(value):
    try:
        return int.__add__(value, 1)
    except TypeError:
        return 0

class Random(Game):
    players = ("one", "two")
    goal = maximize("win")

    @strategy
    def own(self, decision):
        a, b, on, side = opened(decision.state)
        first, last = decision.options[0], decision.options[-1]
        return {first: a % 3 + 1, last: 2} if b > len(decision.seen) or 2 in decision.seen else first

    def start(self, table):
        return closed(table.roll(3), 0, False, Side.LEFT)

    def turn(self, state, table):
        a, b, on, side = opened(state)
        x = 1
"""
STATES = [
    ("state", "(a, b, on, side)"),
    ("state", "Named(0, b, on, side)._replace(a=a)"),
    ("*state[0], state[1][0], Side[state[1][1]]", "((a, b), (on, side.name))"),
    ("state.a, *state.rest, state.side", "replace(Frozen(0, (b, on), side), a=a)"),
    ("astuple(state)[0], *astuple(state)[1], state.side", "Frozen(a, (b, on), side)"),
    ("state // 400 - 20, state // 4 % 100 - 20, state & 1 == 1, Side(state >> 1 & 1)",
     "(a + 20) * 400 + (b + 20) * 4 + on + 2 * side.value"),
]  # fmt: skip
SUMS = [
    *("{0} + {1}", "{0} - {1}", "{0} * {1}", "{0} // (abs({1}) + 1)", "{0} % -3", "-{0}", "~{0}", "{0} ** 2"),
    *("{0} & {1}", "{0} | {1}", "{0} ^ {1}", "{0} << 2", "{0} >> 1", "1 << {0} % 4", "7 // ({0} or 2)"),
    *("min({0}, {1})", "max({0}, {1}, 2)", "sum(divmod({0}, 3))", "sorted([{0}, {1}, 2])[1]", "{0} + ({1} > 2)"),
    *("round({0} / 2)", "int({0} * 1.5)", "math.floor(Fraction({0}, 3))", "math.gcd({0}, 6)", "len(str({0}))"),
    *("(4, 0, 2)[{0} % 3]", "{0}.bit_length()", "len([0] * ({0} % 3))", "len(f'{{{0}:03}}'.strip('0'))"),
    *("BOARD.get({0}, {1})", "len({{{0}, {1}, 1}})", "squared({0})", "size({0})", "isinstance({0}, int) + {1}"),
    *("{0} * 2**61 // 2**60", "({0} * 3**38 * {1}) % 11", "({0} + 10**30) % 7", "({0} << 70) >> 69"),
    *("{0} * 2**31 * 2**31 * 4 % 5", "{0} >> 80", "({0} is None) + {1}"),
]
TRAPS = [
    "(type({0}) is int) * ({1} // 5)",
    "(kind_of({0}) == int) * ({1} // 5)",
    "int({0} is {1})",
    "int(operator.is_({0}, 3))",
    "int(id({0}) == id(4))",
    "careful({0}) // 6",
]
"""Each goes differently with a stand-in, but only at some positions."""
TESTS = ["{0} < {1}", "{0} == {1}", "{0} >= 2.5", "{0}", "{0} in (1, 4)", "({0}, 1) <= ({1}, x)", "on", "on is True"]
CALLS = [
    *("table.roll(3)", "table.roll(a % 2 + 1)", "sum(table.dice(2, 2, sort=True))", "table.total(2, 2)"),
    *("table.flip(0.25) + 0", "table.flip(Fraction(b % 3, 4)) + 0", "table.count(2, 1 / 3)"),
    *("table.pick([a % 2, 1, 1])", "table.pick({0: a % 3, 2: 1})", "table.draw((1, 1, b % 2), 2)[0]"),
    *("table.choose('one', (0, 1))", "table.choose('two', [2, 0, a % 3])", "table.choose('one', (1,))"),
    "table.choose('one' if side is Side.LEFT else 'two', range(b % 3 + 1))",
]


class _Writer:
    def __init__(self, seed, has_traps):
        self.random, self._has_traps = Random(seed), has_traps

    def number(self, depth=2):
        if not depth or self.random.random() < 0.3:
            return self.random.choice("aabbx")
        choices = TRAPS if self._has_traps and self.random.random() < 0.3 else SUMS
        text = self.random.choice(choices)
        inner = 0 if "f'" in text else depth - 1
        return f"({text.format(self.number(inner), self.number(inner))})"

    def test(self):
        return self.random.choice(TESTS).format(self.number(1), self.number(1))

    def line(self):
        return self.random.choice(
            [
                f"a = {self.number()} + x",
                f"b += {self.number()}",
                f"on = bool({self.test()})",
                "side = Side.RIGHT if side is Side.LEFT else Side.LEFT",
                f"table.tally('{self.random.choice(['steps', 'points'])}', {self.number(1)} % 3)",
                f"table.show({self.number(1)})",
            ]
        )

    def lines(self):
        for _ in range(self.random.randint(1, 3)):
            call = f"x = {self.random.choice(CALLS)}"
            yield from [f"if {self.test()}:", f"    {call}"] if self.random.random() < 0.4 else [call]
            yield self.random.choice(["a += x", "b -= x"])
            yield from (f"if {self.test()}:", f"    {self.line()}", self.line())
        yield "if (a + 2 * b) % 11 == 7:"
        yield f"    return End(win={self.test()}, last={self.number(1)} % 3)"
        yield "return closed(a % 7 - 2, b % 6 - 1, on, side)"


def random_game(seed, folder, has_traps=False):
    """The game is written to a file, as a user's would be."""
    writer = _Writer(seed, has_traps)
    opened, closed = writer.random.choice(STATES)
    text = HEAD + "".join(f"        {line}\n" for line in writer.lines())
    text += f"\ndef opened(state):\n    return {opened}\n\ndef closed(a, b, on, side):\n    return {closed}\n"
    file = folder / f"game_{seed}.py"
    file.write_text(text)
    return runpy.run_path(str(file))["Random"]()
