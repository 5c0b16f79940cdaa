"""Bingo's simulation kernel. It uses the stream word for word as the plain rules do, so it gives the same rows.

It never marks a card. It works out when each square's number is called; a line is then complete at the latest of its
squares' times, and a card at the earliest of its lines'. Many games go side by side, each in its own lane of every
array, and every inner loop runs along the lanes, so that the compiler can turn it into vector instructions.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy
from numpy import int64, uint16, uint32, uint64
from numpy.typing import NDArray

from oddsmith.games._bingo.chances import Layout
from oddsmith.games._bingo.rules import BingoRules
from oddsmith.shortcuts import Results, compiled
from oddsmith.streams import GAMMA, below, choose_for_all, high_half, mix, seed_key, word_groups

Small = NDArray[numpy.signedinteger]
"""Numbers, ranks or times, in the narrowest type that holds them."""
_Words = NDArray[uint64]
_HALF = uint64(32)
_Code = TypeVar("_Code", int, NDArray[int64])
_LANES = 512
_CALLS_AT_ONCE = 4
_FEW_CARDS = 10
"""With more, nearly all the work is in the cards, so it is best to make every call and never deal them twice."""
_USUAL = 0.97
"""The share of games that the usual number of calls should be enough for."""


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
    radices: NDArray[uint16]
    """How many numbers are left for each square."""
    fresh: NDArray[int64]
    """1 for each square whose number starts a new word of the stream."""
    lines: NDArray[int64]
    """The squares of every winning line, one line after another."""
    line_cuts: NDArray[int64]
    """Where each line begins, and where the last one ends."""


def _draw_card(
    keys: _Words, ahead: uint64, words: _Words, card: Small, per_column: int, columns: NDArray[int64],
    radices: NDArray[uint16], fresh: NDArray[int64],
) -> None:  # fmt: skip
    """Give each square its number, counted from 0."""
    lanes = len(keys)
    for square in range(len(card)):
        if fresh[square]:
            ahead += GAMMA
            for lane in range(lanes):
                words[lane] = mix(keys[lane] + ahead)
        # A word's digits come out one by one as it is multiplied by each radix, with no division.
        radix, ranks = uint64(radices[square]), card[square]
        for lane in range(lanes):
            word = words[lane]
            ranks[lane] = (word >> _HALF) * radix + (uint64(uint32(word)) * radix >> _HALF) >> _HALF
            words[lane] = word * radix
    for column in range(len(columns) - 1):
        # Ranks among the numbers left become ranks among all the column's, from the last draw back.
        for square in range(columns[column + 1] - 2, columns[column] - 1, -1):
            mine = card[square]
            for later in range(square + 1, columns[column + 1]):
                theirs = card[later]
                for lane in range(lanes):
                    theirs[lane] += theirs[lane] >= mine[lane]
        for square in range(columns[column], columns[column + 1]):
            mine = card[square]
            for lane in range(lanes):
                mine[lane] += column * per_column


def _time(rows: Small, calls: Small, most_calls: int, lanes: int) -> None:
    """Turn numbers into the times at which they are called. One that is never called comes just after the last call.

    Until it is called, a number is its rank among those left, which falls whenever a lower one is called. From then on
    it is minus its time, which no call can change.
    """
    small = rows.dtype.type
    for first in range(0, most_calls, _CALLS_AT_ONCE):
        for row in rows:
            for lane in range(lanes):
                rank = row[lane]
                for later in range(_CALLS_AT_ONCE):
                    called, time = calls[uint16(first + later), lane], small(-1 - first - later)
                    rank = small(time if rank == called else small(rank - (rank > called)))
                row[lane] = rank
    for row in rows:
        for lane in range(lanes):
            row[lane] = -row[lane] if row[lane] < 0 else most_calls + 1


def _first_line(card: Small, lines: NDArray[int64], cuts: NDArray[int64], line: Small, won: Small) -> None:
    """Lower `won` to the time at which a card's first line is complete."""
    for each in range(len(cuts) - 1):
        line[:] = 0
        for square in lines[cuts[each] : cuts[each + 1]]:
            row = card[square]
            for lane in range(len(won)):
                line[lane] = max(line[lane], row[lane])
        for lane in range(len(won)):
            won[lane] = min(won[lane], line[lane])


def _play(
    key: uint64, games: NDArray[int64], out: NDArray[int64], most_calls: int, per_column: int, numbers: int, limit: int,
    cards: int, own: Small, columns: NDArray[int64], radices: NDArray[uint16], fresh: NDArray[int64],
    lines: NDArray[int64], line_cuts: NDArray[int64],
) -> None:  # fmt: skip
    """Put each game's code in `out`, or 0 if it needs more than `most_calls`. The rest are a `_Deal`'s fields."""
    squares, small = len(radices), own.dtype
    all_keys, words = numpy.empty(_LANES, uint64), numpy.zeros(_LANES, uint64)
    halves, times = numpy.empty(_LANES, uint32), numpy.empty((numbers, _LANES), small)
    calls = numpy.full((most_calls + _CALLS_AT_ONCE, _LANES), numbers, small)  # The spare ones call nothing.
    card, first_card = numpy.empty((squares, _LANES), small), numpy.empty((squares, _LANES), small)
    line, won, best = numpy.empty(_LANES, small), numpy.empty(_LANES, small), numpy.empty(_LANES, small)
    winners = numpy.empty(_LANES, numpy.int32)
    words_a_card = 0 if len(own) else fresh.sum()
    # For a few cards, it is quicker to time their own numbers than to time them all and then look each one up.
    is_timed_once = len(own) > 0 or cards * squares > 2 * numbers
    for begin in range(0, len(games), _LANES):
        these, codes = games[begin : begin + _LANES], out[begin : begin + _LANES]
        lanes = len(these)
        keys = all_keys[:lanes]
        for lane in range(lanes):
            keys[lane] = mix(key + uint64(these[lane] + 1) * GAMMA)
            best[lane], winners[lane] = most_calls, 0
        for call in range(most_calls):  # Each call is a rank among the numbers that are left.
            choose_for_all(keys, uint64(cards * words_a_card + call + 1) * GAMMA, numbers - call, halves, calls[call])
        if is_timed_once:
            for number in range(numbers):
                times[number] = number
            _time(times, calls, most_calls, lanes)
        for number in range(cards):
            mine = card if number else first_card
            if len(own):
                for square in range(squares):
                    row, source = mine[square], times[own[number, square]]
                    for lane in range(lanes):
                        row[lane] = source[lane]
            else:
                ahead = uint64(number * words_a_card) * GAMMA
                _draw_card(keys, ahead, words, mine, per_column, columns, radices, fresh)
                if is_timed_once:
                    for row in mine:
                        for lane in range(lanes):
                            row[lane] = times[uint16(row[lane]), lane]
                else:
                    _time(mine, calls, most_calls, lanes)
            won[:] = most_calls + 1
            _first_line(mine, lines, line_cuts, line[:lanes], won[:lanes])
            for lane in range(lanes):
                is_sooner = (limit < 0) & (won[lane] < best[lane])
                best[lane] = won[lane] if is_sooner else best[lane]
                winners[lane] = (0 if is_sooner else winners[lane]) + (won[lane] <= best[lane])
        covered = line
        covered[:] = 0
        for row in first_card:
            for lane in range(lanes):
                covered[lane] += row[lane] <= best[lane]
        for lane in range(lanes):
            code = 1 + covered[lane] + (squares + 1) * (best[lane] + (numbers + 1) * winners[lane])
            codes[lane] = code if winners[lane] or limit >= 0 else 0


class Hall:
    """The games of one seed."""

    def __init__(self, game: BingoRules, layout: Layout, seed: int, kernel: Callable[..., None]) -> None:
        self._kernel, self._key = kernel, seed_key(seed)
        columns = [[at for at in layout.squares if at % game.size == column] for column in range(game.size)]
        squares = [square for column in columns for square in column]
        radices = [range(game.per_column, game.per_column - len(column), -1) for column in columns]
        groups = [group for each in radices for group in word_groups(each)]
        own = [[card[square] - 1 for square in squares] for card in game.cards_in_card_file]
        small: type[numpy.signedinteger] = numpy.int8 if layout.numbers < 127 else numpy.int16
        self._deal = _Deal(
            per_column=game.per_column,
            numbers=layout.numbers,
            limit=-1 if game.limit is None else game.limit,
            cards=len(own) or game.cards,
            own=numpy.array(own, small).reshape(len(own), len(squares)),
            columns=numpy.cumsum([0, *map(len, columns)]),
            radices=numpy.array([radix for each in radices for radix in each], uint16),
            fresh=numpy.array([not at and total > 1 for total, group in groups for at in range(len(group))], int64),
            lines=numpy.array([squares.index(square) for line in layout.lines for square in line], int64),
            line_cuts=numpy.cumsum([0, *map(len, layout.lines)]),
        )
        self._usual_calls = layout.numbers if game.limit is None else game.limit
        """Enough calls for most games. It changes nothing but the speed."""
        self._is_usual_known = game.limit is not None or self._deal.cards > _FEW_CARDS

    @classmethod
    def of(cls, game: BingoRules, layout: Layout, seed: int) -> "Hall | None":
        """None where there is no Numba."""
        kernel = compiled(_play, _draw_card, _time, _first_line, choose_for_all, mix, below, choose_for_all, high_half)
        return cls(game, layout, seed, kernel) if kernel else None

    def codes(self, first: int, last: int) -> NDArray[int64]:
        """Games `first` up to `last`. The few that need more calls than usual are played again with every call."""
        codes = self._codes(numpy.arange(first, last, dtype=int64), self._usual_calls)
        longer = numpy.flatnonzero(codes == 0).astype(int64)
        codes[longer] = self._codes(longer + first, self._deal.numbers)
        if not self._is_usual_known and len(codes) >= _LANES:
            _, calls, _ = self._parts(codes)
            self._usual_calls, self._is_usual_known = int(numpy.quantile(calls, _USUAL)), True
        return codes

    def _codes(self, games: NDArray[int64], most_calls: int) -> NDArray[int64]:
        codes = numpy.empty(len(games), int64)
        self._kernel(self._key, games, codes, most_calls, *self._deal)
        return codes

    def _parts(self, code: _Code) -> tuple[_Code, _Code, _Code]:
        """The winners, the calls and the squares covered that a code stands for."""
        squares, numbers = len(self._deal.radices) + 1, self._deal.numbers + 1
        return (code - 1) // squares // numbers, (code - 1) // squares % numbers, (code - 1) % squares

    def results(self, code: int) -> Results:
        """One game's results."""
        winners, calls, covered = self._parts(code)
        return {"calls": calls, "winners": winners, "bingo": winners > 0, "covered": covered}
