"""Worked steps, as data that any front end can typeset."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from oddsmith._values import Number, shortened, written
from oddsmith._words import workings

LONGEST_NUMBER = 10**24
"""A fraction with longer parts than this is not written out."""


@dataclass(frozen=True)
class Ratio:
    """A fraction as it is to be written: 6/36 is not reduced."""

    top: int
    bottom: int

    @property
    def value(self) -> Fraction:
        """The number that it stands for."""
        return Fraction(self.top, self.bottom)


@dataclass(frozen=True)
class Symbol:
    """An unknown, such as the p of one position."""

    letter: str
    index: str = ""


@dataclass(frozen=True)
class Power:
    """A fraction raised to a power."""

    base: Ratio
    exponent: int


Math = tuple[str | Ratio | Symbol | Power, ...]
"""A line of mathematics. Its text parts are signs, brackets, whole numbers and words."""


@dataclass(frozen=True)
class Step:
    """A title and some words, then perhaps a table, then perhaps some lines of mathematics.

    The table's first row is its header. `marked` has the (row, column) of each cell that counts towards the answer.
    """

    title: str
    text: str = ""
    table: tuple[tuple[Math, ...], ...] = ()
    marked: frozenset[tuple[int, int]] = frozenset()
    lines: tuple[Math, ...] = ()


def number(value: Number | bool) -> Ratio:
    """A value in its lowest terms."""
    return Ratio(*Fraction(value).as_integer_ratio())


def reducing(ratio: Ratio) -> Math:
    """`6/36 = 1/6`."""
    return equal((ratio,), (number(ratio.value),))


def joined(sign: str, terms: list[Math]) -> Math:
    """Terms with a sign between each and the next."""
    return tuple(part for term in terms for part in (sign, *term))[1:]


def equal(*sides: Math) -> Math:
    """A chain of equalities, leaving out a side that repeats the one before."""
    return joined("=", [side for side, _ in groupby(sides)])


def in_brief(value: object) -> str:
    """A value, short enough for a cell."""
    if isinstance(value, bool):
        return workings.YES if value else workings.NO
    return shortened(written(value), 24)


def rows(*cells: tuple[str | Ratio | Symbol | Math, ...]) -> tuple[tuple[Math, ...], ...]:
    """A table, from rows in which a cell may be a single part."""
    return tuple(tuple(cell if isinstance(cell, tuple) else (cell,) for cell in row) for row in cells)
