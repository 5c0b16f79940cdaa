"""Searches the ways that a game can go, whatever the numbers on the board."""

from functools import cache

from oddsmith.games._rowcall.rules import within_reach
from oddsmith.shortcuts import NoTheory, report

_MOST_STEPS = 300_000


@cache
def longest_trap(size: int, parity: int) -> tuple[int, ...] | None:
    """The moves of a longest game in which A (parity 0) or B (parity 1) is trapped; None if there is no such game."""
    lengths = (length for length in range(size * size, 0, -1) if length % 2 == parity)
    return next(filter(None, (_trap(size, length) for length in lengths)), None)


def _trap(size: int, length: int) -> tuple[int, ...] | None:
    """A game of exactly this many moves, by exhaustive search.

    The nearest cell is tried first, row by row from the bottom, which fills the board like a snake and so strands
    nothing. Only the last few moves then need any backtracking.
    """
    taken: dict[int, None] = {}

    def onward(last: int | None) -> list[int]:
        cells = within_reach(size, size, taken, last)
        return sorted(cells, key=lambda cell: (cell // size, -abs(cell - (last or 0))))

    untried = [onward(None)]
    for step in range(_MOST_STEPS):
        if not step % 10_000:
            report("Searching for a trap", step)
        if not untried[-1] or len(taken) == length:
            if not taken:
                return None
            untried.pop()
            taken.popitem()
            continue
        cell = untried[-1].pop()
        taken[cell] = None
        untried.append(onward(cell))
        if len(taken) == length and not untried[-1]:
            return tuple(taken)
    raise NoTheory("The search for the longest trap ran out of steps.")
