"""The kernel that counts how games end, in a table from `unfolded_table`. Importing this loads Numba.

A lane holds only a game's key and its place. At each step, every live game looks up its next place, and is counted as
arriving there. Those that go on are moved to the front, with no branch for the processor to guess wrong. The same loop
makes the choices of games a little further along, as vectors, so that both halves of the processor have work.

Choices are made from the high halves of words. If the rest of some word might have changed one, that block of games is
taken out of the counts again, and is left to the general kernel along with any games that went outside the table.
"""

from typing import NamedTuple

import numpy
from numpy import int32, int64, uint16, uint32, uint64
from numpy.typing import NDArray

from oddsmith._kernels import compiled
from oddsmith._sampling.threads import Threads
from oddsmith._sampling.unfolded_table import START, Unfolded
from oddsmith._sampling.vectors import WIDTH, lesser_halves, load, store
from oddsmith._sampling.words import GAMMA, HALF, LOW_HALF, Words, games_with, high_half, mix

_LANES = 2**12
_WIDTH, _AHEAD, _RING = uint64(WIDTH), uint64(2 * WIDTH), uint64(4 * WIDTH)
"""Choices are made so many lanes ahead, and wait in a ring of slots that have been reached."""
_COPIES = WIDTH
"""Each lane of a vector has its own copy of the counts, so that none need wait for another."""
_TWO, _THREE = uint64(2), uint64(3)


def _choose(
    keys: Words, places: Words, ahead: uint64, totals: tuple[uint64, uint64], least: Words
) -> tuple[Words, Words]:
    """The slots that two more words lead to; and `least`, lowered to the fractions that their choices left over.

    A whole word lies between 1 below and 2 above its `high_half`. So a choice is sure unless adding twice its total
    leaves a fraction of less than three times its total.
    """
    first, second = high_half(keys + ahead) * totals[0], high_half(keys + (ahead + GAMMA)) * totals[1]
    least = lesser_halves(lesser_halves(least, first + totals[0] * _TWO), second + totals[1] * _TWO)
    rows = (places & LOW_HALF) * totals[0] + (first >> HALF)
    return (rows & LOW_HALF) * totals[1] + (second >> HALF), least


def _walk(
    live: uint64, keys: Words, places: Words, reached: Words, table: NDArray[uint16], words: int, steps: int,
    counts: NDArray[int32], amount: int,
) -> tuple[uint64, bool]:  # fmt: skip
    """Add `amount` for each arrival. Gives how many games never ended, and whether all choices were sure."""
    # A number that is known to fit in half a word takes one instruction to multiply by, and not three.
    totals = uint64(table.shape[1]) & LOW_HALF, uint64(table.shape[2]) & LOW_HALF
    slots, empty = table.reshape(table.size), uint64(len(table) - 1)
    for lane in range(WIDTH):
        reached[lane] = LOW_HALF
    ahead, least = GAMMA, load(reached, uint64(0))
    for _ in range(steps):
        for lane in range(WIDTH):
            places[live + uint64(lane)] = empty
        for at in (uint64(0), _WIDTH):
            chosen, least = _choose(load(keys, at), load(places, at), ahead, totals, least)
            store(reached, at, chosen)
        kept = at = uint64(0)
        while at < live:
            chosen, least = _choose(load(keys, at + _AHEAD), load(places, at + _AHEAD), ahead, totals, least)
            store(reached, (at + _AHEAD) % _RING, chosen)
            for lane in range(WIDTH):
                key, place = keys[at + uint64(lane)], uint64(slots[reached[at % _RING + uint64(lane)]])
                counts[place * uint64(_COPIES) + uint64(lane)] += amount
                keys[kept], places[kept] = key, place
                kept += uint64(place < empty)
            at += _WIDTH
        live, ahead = kept, ahead + uint64(words) * GAMMA
        if not live:
            break
    store(reached, uint64(0), least & LOW_HALF)
    return live, reached[:WIDTH].min() >= totals[0] * _THREE


def _deal(seed_key: uint64, first: int, games: int, keys: Words, places: Words) -> None:
    counter = seed_key + uint64(first) * GAMMA
    for at in range(games):
        counter += GAMMA
        keys[at], places[at] = mix(counter), START


def _count(
    seed_key: uint64, first: int, last: int, table: NDArray[uint16], words: int, steps: int, counts: NDArray[int32],
    left: Words,
) -> int:  # fmt: skip
    """Count games `first` up to `last`. Gives how many could not be counted, and puts their keys in `left`."""
    size = _LANES + 4 * WIDTH
    keys, places, reached = numpy.zeros(size, uint64), numpy.zeros(size, uint64), numpy.zeros(4 * WIDTH, uint64)
    unfinished = 0
    for begin in range(first, last, _LANES):
        games = min(_LANES, last - begin)
        for amount in (1, -1):
            _deal(seed_key, begin, games, keys, places)
            live, is_sure = _walk(uint64(games), keys, places, reached, table, words, steps, counts, amount)
            if amount == 1 and is_sure:
                for at in range(int64(live)):
                    left[unfinished + at] = keys[at]
                unfinished += int(int64(live))
                break
        else:
            _deal(seed_key, begin, games, left[unfinished:], places)
            unfinished += games
    return unfinished


class Counted(NamedTuple):
    """How many games had each of a table's ends, and the numbers of the games that it could not finish."""

    ends: list[int]
    left: NDArray[uint32]


def counted(unfolded: Unfolded, seed_key: uint64, pieces: list[range], threads: Threads) -> Counted:
    """Count the games of these pieces."""
    count = compiled(_count, _deal, _walk, _choose, high_half, mix)
    assert count is not None
    table = unfolded.table
    places = len(table) + len(unfolded.fingerprints)

    def count_piece(piece: range) -> tuple[NDArray[int32], Words]:
        counts, keys = numpy.zeros(places * _COPIES, int32), numpy.empty(len(piece), uint64)
        left = count(seed_key, piece.start, piece.stop, table, unfolded.words, unfolded.steps, counts, keys)
        return counts[len(table) * _COPIES :], keys[:left].copy()

    count_piece(range(0))  # If the kernel must first be compiled, the wait is here, where Ctrl-C can end it.
    ends, keys = numpy.zeros(len(unfolded.fingerprints) * _COPIES, int64), []
    for _, (counts, left) in threads.each(count_piece, pieces):
        ends += counts
        keys.append(left)
    return Counted(
        ends.reshape(-1, _COPIES).sum(1).tolist(), games_with(numpy.concatenate(keys), seed_key).astype(uint32)
    )
