"""Bingo's simulation kernel. It uses the stream word for word as the plain rules do, so it gives the same rows.

It never marks a card. It works out when every number is called; a line is then complete at the latest of its squares'
times, and a card at the earliest of its lines'. Many games go side by side, each in its own lane of every array.
"""

from typing import TYPE_CHECKING, Any

import numpy
from numpy import uint64

from oddsmith._kernels import Kernel, compiled
from oddsmith._rules.chances import word_groups
from oddsmith._sampling.direct import Batch, Row
from oddsmith._sampling.stream import Stream
from oddsmith._sampling.words import GAMMA, ONE, below, mix, roughly
from oddsmith.games._bingo.counting import Layout

if TYPE_CHECKING:
    from oddsmith.games._bingo.rules import Bingo

_LANES = 512
_CALLS, _WINNERS = 1 << 12, 1 << 24
"""A game's results as one number: `covered + _CALLS * calls + _WINNERS * winners`."""


def _unrank(ranks: Any, first: int, last: int, lanes: int) -> None:
    """Turn ranks among the items left into ranks among all the items, from the last draw back."""
    for draw in range(last - 2, first - 1, -1):
        mine = ranks[draw]
        for later in range(draw + 1, last):
            theirs = ranks[later]
            for lane in range(lanes):
                theirs[lane] += theirs[lane] >= mine[lane]


def _play(
    key: Any, first: int, out: Any, per_column: int, numbers: int, limit: int, cards: int, own: Any,
    columns: Any, radices: Any, fresh: Any, lines: Any, line_cuts: Any,
) -> None:  # fmt: skip
    """Squares go column by column, and `columns` has the cuts between them. `fresh` marks those that start a word."""
    squares, small = len(radices), own.dtype
    starts, words = numpy.empty(_LANES, uint64), numpy.zeros(_LANES, uint64)
    called, times = numpy.empty((numbers, _LANES), small), numpy.empty((numbers, _LANES), small)
    card = numpy.empty((squares, _LANES), small)
    first_card = numpy.empty((squares, _LANES), small)
    line, won, best = numpy.empty(_LANES, small), numpy.empty(_LANES, small), numpy.empty(_LANES, small)
    winners = numpy.empty(_LANES, numpy.int32)
    dealing = uint64(0 if len(own) else cards * fresh.sum())
    for begin in range(0, len(out), _LANES):
        lanes = min(_LANES, len(out) - begin)
        for lane in range(lanes):
            starts[lane] = mix(key + uint64(first + begin + lane + 1) * GAMMA)
            best[lane], winners[lane] = numbers + 1 if limit < 0 else limit, 0
        for call in range(numbers):
            ahead, last, ranks = (dealing + uint64(call + 1)) * GAMMA, uint64(numbers - call - 1), called[call]
            doubt = uint64(0)
            for lane in range(lanes):
                ranks[lane], unsure = roughly(starts[lane] + ahead, last)
                doubt |= unsure
            for lane in range(lanes if doubt else 0):
                ranks[lane] = below(mix(starts[lane] + ahead), last)
        _unrank(called, 0, numbers, lanes)
        for call in range(numbers):
            for lane in range(lanes):
                times[uint64(called[call, lane]), lane] = call + 1
        ahead = uint64(0)
        for number in range(cards):
            for column in range(0 if len(own) else len(columns) - 1):
                for square in range(columns[column], columns[column + 1]):
                    if fresh[square]:
                        ahead += GAMMA
                        for lane in range(lanes):
                            words[lane] = mix(starts[lane] + ahead)
                    # A word's digits come out one by one as it is multiplied by each radix, with no division.
                    radix, ranks = radices[square], card[square]
                    for lane in range(lanes):
                        ranks[lane] = below(words[lane], radix - ONE)
                        words[lane] *= radix
                _unrank(card, columns[column], columns[column + 1], lanes)
                for square in range(columns[column], columns[column + 1]):
                    for lane in range(lanes):
                        card[square, lane] = times[uint64(column * per_column + card[square, lane]), lane]
            for square in range(squares):
                row, source = card[square], times[own[number, square]] if len(own) else card[square]
                for lane in range(lanes if len(own) else 0):
                    row[lane] = source[lane]
                for lane in range(0 if number else lanes):
                    first_card[square, lane] = row[lane]
            won[:] = numbers
            for each in range(len(line_cuts) - 1):
                line[:] = 0
                for square in lines[line_cuts[each] : line_cuts[each + 1]]:
                    row = card[square]
                    for lane in range(lanes):
                        line[lane] = max(line[lane], row[lane])
                for lane in range(lanes):
                    won[lane] = min(won[lane], line[lane])
            for lane in range(lanes):
                if limit < 0 and won[lane] < best[lane]:
                    best[lane], winners[lane] = won[lane], 0
                winners[lane] += won[lane] <= best[lane]
        line[:] = 0
        for square in range(squares):
            for lane in range(lanes):
                line[lane] += first_card[square, lane] <= best[lane]
        for lane in range(lanes):
            out[begin + lane] = line[lane] + _CALLS * best[lane] + _WINNERS * winners[lane]


class Hall:
    """The games of one seed."""

    def __init__(self, game: "Bingo", layout: Layout, seed: int, kernel: Kernel) -> None:
        self._kernel, self._key = kernel, uint64(Stream(seed).key)
        columns = [[at for at in layout.squares if at % game.size == column] for column in range(game.size)]
        squares = [square for column in columns for square in column]
        radices = [range(game.per_column, game.per_column - len(column), -1) for column in columns]
        groups = [group for each in radices for group in word_groups(each)]
        own = [[card[square] - 1 for square in squares] for card in game._own_cards]
        self._rules = (
            *(game.per_column, layout.numbers, -1 if game.limit is None else game.limit, len(own) or game.cards),
            numpy.array(own, numpy.uint8 if layout.numbers < 255 else numpy.int16).reshape(len(own), len(squares)),
            numpy.cumsum([0, *map(len, columns)]),
            numpy.array([radix for each in radices for radix in each], uint64),
            numpy.array([not at and total > 1 for total, group in groups for at in range(len(group))], numpy.int64),
            numpy.array([squares.index(square) for line in layout.lines for square in line], numpy.int64),
            numpy.cumsum([0, *map(len, layout.lines)]),
        )

    @classmethod
    def of(cls, game: "Bingo", layout: Layout, seed: int) -> "Hall | None":
        """None where there is no Numba."""
        kernel = compiled(_play, _unrank, mix, below, roughly)
        return cls(game, layout, seed, kernel) if kernel else None

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""
        codes = numpy.empty(last - first, numpy.int64)
        self._kernel(self._key, first, codes, *self._rules)
        distinct, counts = numpy.unique(codes, return_counts=True)
        order = numpy.searchsorted(distinct, codes).tolist() if ordered else None
        return Batch(list(map(_row, distinct.tolist())), counts.tolist(), order)


def _row(code: int) -> Row:
    winners, calls, covered = code // _WINNERS, code % _WINNERS // _CALLS, code % _CALLS
    return (("calls", calls), ("winners", winners), ("bingo", winners > 0), ("covered", covered)), ()
