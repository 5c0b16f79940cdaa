"""Unfolds a small recording into a table in which a game's place alone says all that has happened to it.

A place is a node of the recording, with the sum of the marks so far and the number of words used. So a game needs to
carry no sum, each way to end is a place of its own, and the games that arrive there need only be counted.

Every place is given the same number of slots, the least common multiple of the nodes' totals. That changes no choice:
if `total` divides `common`, then

    word × total >> 64 = (word × common >> 64) // (common / total).

So words can be turned into choices before it is known where a game has got to, and two choices can share one lookup.
"""

import math
from collections.abc import Container
from typing import NamedTuple

import numpy
from numpy import uint16
from numpy.typing import NDArray

from oddsmith._sampling.turn_table import ENDED, LOST, PRIME, Recording

OUTSIDE, START = 0, 1
"""The place at which a game waits if the table does not cover it, and the place at which games begin."""
_RARE, _ENOUGH = 1e-7, 0.99
"""A place with a smaller chance is left out, and a table is of use if it covers this share of all games."""
_MOST_PLACES, _MOST_ABREAST, _MOST_SLOTS = 2**16 - 1, 2_000, 2**21


class Unfolded(NamedTuple):
    """`table[place, first choice, second choice]` is the next place. A game uses `words` words, 1 or 2, for each step.

    The last row is for lanes that have no game in them, and leads to itself. Places after it are the ends, in the order
    of their `fingerprints`. A game that has not ended after so many `steps` is OUTSIDE.
    """

    table: NDArray[uint16]
    words: int
    steps: int
    fingerprints: list[int]


def unfolded(recording: Recording, known: Container[int], most_words: int, effort: int) -> Unfolded | None:
    """A table that ends only at `known` fingerprints, if `effort` slots are enough to cover nearly every game."""
    slots = recording.slots
    rows: list[list[int]] = [[OUTSIDE]]
    """For each place, the place that each choice leads to. Until the places have been counted, end i is -1 - i."""
    ends: dict[int, int] = {}
    layer = {(slots[0], slots[1]): 1.0}
    """The chance of each node and sum after so many words, in the order of their places."""
    odd_places: list[int] = []
    covered, words = 0.0, 0
    while layer:
        if len(layer) > _MOST_ABREAST:
            return None
        if words % 2:
            odd_places += range(len(rows), len(rows) + len(layer))
        words += 1
        first_following = len(rows) + len(layer)
        numbers: dict[tuple[int, int], int] = {}
        following: dict[tuple[int, int], float] = {}
        for (node, total), chance in layer.items():
            choices = (node >> 32) + 1
            if chance < _RARE or choices > effort or words > most_words:
                rows.append([OUTSIDE])
                continue
            effort -= choices
            rows.append(row := [])
            for slot in recording.slots_of(node):
                entry, after = slots[2 * slot], (total + slots[2 * slot + 1]) % PRIME
                if entry == ENDED and after in known:
                    row.append(-1 - ends.setdefault(after, len(ends)))
                    covered += chance / choices
                elif entry > LOST:
                    row.append(first_following + numbers.setdefault((entry, after), len(numbers)))
                    following[entry, after] = following.get((entry, after), 0.0) + chance / choices
                else:
                    row.append(OUTSIDE)
        layer = following
    common = math.lcm(*map(len, rows))
    if covered < _ENOUGH or len(rows) + len(ends) > _MOST_PLACES or len(rows) * common > _MOST_SLOTS:
        return None
    table = numpy.array([numpy.repeat(row, common // len(row)) for row in rows])
    table[table < 0] = len(rows) - table[table < 0]
    table = numpy.concatenate([table, numpy.full((1, common), len(rows))]).astype(uint16)
    if words == 1 or (len(table) - len(odd_places)) * common**2 > _MOST_SLOTS:
        return Unfolded(table[:, :, None], 1, words, list(ends))
    return Unfolded(_two_at_a_time(table, len(ends), odd_places), 2, (words + 1) // 2, list(ends))


def _two_at_a_time(table: NDArray[uint16], ends: int, odd_places: list[int]) -> NDArray[uint16]:
    """The table for two words a step, which passes over the places that an odd number of words lead to."""
    places = numpy.arange(len(table) + ends)
    kept = numpy.delete(places, odd_places)
    renumbered = numpy.zeros(len(places), uint16)
    renumbered[kept] = numpy.arange(len(kept))
    middles = table[kept[: len(kept) - ends]]
    has_ended = middles >= len(table)
    after = renumbered[table][numpy.where(has_ended, OUTSIDE, middles)]
    return numpy.where(has_ended[:, :, None], renumbered[middles][:, :, None], after)
