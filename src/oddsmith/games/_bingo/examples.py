"""Finds squares to cover that give, or just miss, a Bingo."""

from collections.abc import Iterator, Sequence
from itertools import count

from oddsmith.games._bingo.chances import Layout
from oddsmith.games._bingo.rules import Line

_MOST_STEPS = 20_000


def squares_to_cover(layout: Layout, covered: int, bingo: bool, *, first: bool) -> list[int] | None:
    """So many squares, in order. With `first`, only the last of them makes the Bingo. None if the search gives up."""
    spare = len(layout.squares) - covered
    if not bingo:
        gaps = _gaps(layout.lines, spare, count())
        return None if gaps is None else [square for square in layout.squares if square not in gaps][:covered]
    for line in sorted(layout.lines, key=len):
        if not (first and line):
            return [*line, *(square for square in layout.squares if square not in line)][:covered]
        if len(line) > covered:
            continue
        for last in sorted(line):
            gaps = _gaps([other - line for other in layout.lines if last not in other], spare, count())
            if gaps is not None:
                others = [square for square in layout.squares if square not in line | gaps]
                return [*others[: covered - len(line)], *(line - {last}), last]
    return None


def _gaps(lines: Sequence[Line], most: int, steps: Iterator[int]) -> Line | None:
    """At most so many squares, with one in every line."""
    if not lines:
        return frozenset()
    if max(_apart(lines), _apart(lines[::-1]), _apart(lines[2:])) > most or next(steps) > _MOST_STEPS:
        return None
    for square in sorted(lines[0], key=lambda square: -sum(square in line for line in lines)):
        if (rest := _gaps([line for line in lines if square not in line], most - 1, steps)) is not None:
            return rest | {square}
    return None


def _apart(lines: Sequence[Line]) -> int:
    """How many of the lines, taken greedily, share no square: each of those needs a gap of its own."""
    used: set[int] = set()
    found = 0
    for line in lines:
        if used.isdisjoint(line):
            used |= line
            found += 1
    return found
