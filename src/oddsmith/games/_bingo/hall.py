"""Bingo's simulation kernel. It uses the stream word for word as the plain rules do, so it gives the same rows.

It never marks a card. It works out when every number is called; a line is then complete at the latest of its squares'
times, and a card at the earliest of its lines'. Many games go side by side, each in its own lane of every array.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy
from numpy import int64, uint64
from numpy.typing import NDArray

from oddsmith.games._bingo.chances import Layout
from oddsmith.games._bingo.rules import BingoRules
from oddsmith.shortcuts import Results, compiled
from oddsmith.streams import GAMMA, below, mix, roughly, seed_key, word_groups

Small = NDArray[numpy.integer]
"""Numbers, ranks or times, in the narrowest type that holds them."""
_ONE = uint64(1)
_LANES = 512
_CALLS, _WINNERS = 1 << 12, 1 << 24
"""A game's results as one number: `covered + _CALLS * calls + _WINNERS * winners`."""


def _unrank(ranks: Small, first: int, last: int, lanes: int) -> None:
    """Turn ranks among the items left into ranks among all the items, from the last draw back."""
    for draw in range(last - 2, first - 1, -1):
        mine = ranks[draw]
        for later in range(draw + 1, last):
            theirs = ranks[later]
            for lane in range(lanes):
                theirs[lane] += theirs[lane] >= mine[lane]


class _Deal(NamedTuple):
    """The rules, as `_play` takes them. Squares go column by column, with the free one left out."""

    per_column: int
    numbers: int
    limit: int
    """-1 if there is none."""
    cards: int
    own: Small
    """The cards from a file, if any, with their numbers counted from 0."""
    columns: NDArray[int64]
    """Where each column's squares begin, and where the last one's end."""
    radices: NDArray[uint64]
    """How many numbers are left for each square."""
    fresh: NDArray[int64]
    """1 for each square whose number starts a new word of the stream."""
    lines: NDArray[int64]
    """The squares of every winning line, one line after another."""
    line_cuts: NDArray[int64]
    """Where each line begins, and where the last one ends."""


def _play(
    key: uint64, first: int, out: NDArray[int64], per_column: int, numbers: int, limit: int, cards: int, own: Small,
    columns: NDArray[int64], radices: NDArray[uint64], fresh: NDArray[int64], lines: NDArray[int64],
    line_cuts: NDArray[int64],
) -> None:  # fmt: skip
    """Put the code of each game from `first` on in `out`. The other arguments are the fields of a `_Deal`."""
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
            if doubt:
                for lane in range(lanes):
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
                        ranks[lane] = below(words[lane], radix - _ONE)
                        words[lane] *= radix
                _unrank(card, columns[column], columns[column + 1], lanes)
                for square in range(columns[column], columns[column + 1]):
                    for lane in range(lanes):
                        card[square, lane] = times[uint64(column * per_column + card[square, lane]), lane]
            for square in range(squares):
                row = card[square]
                if len(own):
                    source = times[own[number, square]]
                    for lane in range(lanes):
                        row[lane] = source[lane]
                if number == 0:
                    for lane in range(lanes):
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

    def __init__(self, game: BingoRules, layout: Layout, seed: int, kernel: Callable[..., None]) -> None:
        self._kernel, self._key = kernel, seed_key(seed)
        columns = [[at for at in layout.squares if at % game.size == column] for column in range(game.size)]
        squares = [square for column in columns for square in column]
        radices = [range(game.per_column, game.per_column - len(column), -1) for column in columns]
        groups = [group for each in radices for group in word_groups(each)]
        own = [[card[square] - 1 for square in squares] for card in game.cards_in_card_file]
        small: type[numpy.integer] = numpy.uint8 if layout.numbers < 255 else numpy.int16
        self._deal = _Deal(
            per_column=game.per_column,
            numbers=layout.numbers,
            limit=-1 if game.limit is None else game.limit,
            cards=len(own) or game.cards,
            own=numpy.array(own, small).reshape(len(own), len(squares)),
            columns=numpy.cumsum([0, *map(len, columns)]),
            radices=numpy.array([radix for each in radices for radix in each], uint64),
            fresh=numpy.array([not at and total > 1 for total, group in groups for at in range(len(group))], int64),
            lines=numpy.array([squares.index(square) for line in layout.lines for square in line], int64),
            line_cuts=numpy.cumsum([0, *map(len, layout.lines)]),
        )

    @classmethod
    def of(cls, game: BingoRules, layout: Layout, seed: int) -> "Hall | None":
        """None where there is no Numba."""
        kernel = compiled(_play, _unrank, mix, below, roughly)
        return cls(game, layout, seed, kernel) if kernel else None

    def codes(self, first: int, last: int) -> NDArray[int64]:
        """Games `first` up to `last`."""
        codes = numpy.empty(last - first, int64)
        self._kernel(self._key, first, codes, *self._deal)
        return codes

    def results(self, code: int) -> Results:
        """One game's results."""
        winners, calls, covered = code // _WINNERS, code % _WINNERS // _CALLS, code % _CALLS
        return {"calls": calls, "winners": winners, "bingo": winners > 0, "covered": covered}
