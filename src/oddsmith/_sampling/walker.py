"""Simulation by walking a recording in a kernel. It gives the rows that the rules themselves would.

Games go in chunks, and each chunk in rounds. In a round the kernel walks every game as far as the recording goes. Those
that ended are counted. For the rest, the slots that they stopped at are recorded, and they walk on in the next round;
or, if that cannot be done, they are played directly from the start. So after any round, each game of the chunk has
either been counted once or is still in `games`.
"""

from collections import Counter
from typing import NamedTuple

import numpy
from numpy import uint32, uint64
from numpy.typing import NDArray

from oddsmith._kernels import Kernel, shared
from oddsmith._rules.faults import unrepeatable
from oddsmith._sampling import lanes
from oddsmith._sampling.direct import Batch, Direct, Row
from oddsmith._sampling.stream import Stream
from oddsmith._sampling.turn_table import BLANK, Recording
from oddsmith._sampling.words import GAMMA, HALF, LOW_HALF, ONE, Words, mix

_CHUNK_BITS = 18
_READY = numpy.arange(4, 0, -1, dtype=uint64) * GAMMA
"""Steps to the words that are made in bulk for a turn that is to be recorded."""
_TRIAL_TURNS, _WASTEFUL = 200_000, 0.6
"""Recording is given up if, after so many turns, this share of all that is played is still new."""


class _Kind(NamedTuple):
    """The games of one round that ended with one fingerprint. `first` is the earliest one's place in the round."""

    fingerprint: int
    games: int
    first: int


class Walker:
    """The games of one seed. The first game with each fingerprint is also played directly, to get its row."""

    def __init__(self, direct: Direct, recorded: Recording, play: Kernel) -> None:
        self._direct, self._recording, self._play = direct, recorded, play
        self._key = Stream(direct.seed).key
        self._rows: dict[int, Row] = {}
        self._words = 0
        self._is_recording = True
        size = 1 << _CHUNK_BITS
        self._games = numpy.arange(size, dtype=uint32)
        self._sums, self._stops = numpy.empty(size, uint64), numpy.empty(size, uint64)
        self._places, self._kinds = numpy.zeros(2 * size, uint32), numpy.empty((size + 1, 4), uint64)
        self._order, self._left = numpy.zeros(size, uint32), numpy.empty(size, uint32)

    @classmethod
    def of(cls, direct: Direct, recorded: Recording) -> "Walker | None":
        """None where there is no Numba."""
        play = lanes.kernel()
        return cls(direct, recorded, play) if play else None

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""
        indexes: dict[Row, int] = {}
        counts: Counter[int] = Counter()
        order = numpy.empty(last - first if ordered else 0, uint32)
        for begin in range(first, last, len(self._games)):
            key = uint64((self._key + begin * int(GAMMA)) % 2**64)  # With this key, games count from `begin`.
            games, anew, my_order = self._games[: last - begin], True, order[begin - first :]
            while len(games):
                kinds, left = self._walked(key, games, anew)
                rows = (self._row(kind.fingerprint, begin + int(games[kind.first])) for kind in kinds)
                numbers = [indexes.setdefault(row, len(indexes)) for row in rows]
                for number, kind in zip(numbers, kinds, strict=True):
                    counts[number] += kind.games
                if ordered:  # Kinds count from 1. A game that is left has a stale kind, and is put right later.
                    my_order[games] = numpy.array([0, *numbers]).take(self._order[: len(games)], mode="clip")
                games, sums, stops = games[left], self._sums[: len(left)], self._stops[: len(left)]
                going_on = self._recorded(key, games, stops)
                for game in games[~going_on].tolist():
                    counts[number := indexes.setdefault(self._direct.row(begin + game), len(indexes))] += 1
                    my_order[game : game + 1] = number
                games, anew = games[going_on], False
                sums[: len(games)], stops[: len(games)] = sums[going_on], stops[going_on]
        return Batch(
            list(indexes), [counts[index] for index in range(len(indexes))], order.tolist() if ordered else None
        )

    @property
    def _most_words(self) -> int:
        """A longer game might be cut off."""
        return min((self._direct.setup.budget.turns + 1) // self._recording.span - 1, 2**31)

    def _walked(self, key: uint64, games: lanes.Indexes, anew: bool) -> tuple[list[_Kind], lanes.Indexes]:
        """One round: the kinds that ended, and the places in `games` of those that are left."""
        recorded = self._recording
        most_words = self._most_words - (0 if anew else int(self._stops[: len(games)].max() >> HALF))
        counted, waiting = (self._places, self._kinds, self._order), (self._left, self._sums, self._stops)
        found, left, words = self._play(
            key, games, anew, most_words, recorded.memory, recorded.searches, counted, waiting
        )
        self._words += words
        return list(map(_Kind._make, self._kinds[1 : found + 1, :3].tolist())), self._left[:left]

    def _row(self, fingerprint: int, game: int) -> Row:
        if (row := self._rows.get(fingerprint)) is None:
            row = self._rows[fingerprint] = self._direct.row(game)
            fields, _ = row
            if fields is not None and self._recording.fingerprint(row) != fingerprint:
                raise unrepeatable()
        return row

    def _recorded(self, key: uint64, games: lanes.Indexes, stops: Words) -> NDArray[numpy.bool_]:
        """Record the slots that these games stopped at. Says which can walk on; the rest must be played directly."""
        recorded = self._recording
        if recorded.is_full or recorded.turns > max(_TRIAL_TURNS, _WASTEFUL * self._words):
            self._is_recording = False
        if not self._is_recording or not len(games):
            return numpy.zeros(len(games), bool)
        reached = stops & LOW_HALF
        blank: NDArray[numpy.bool_] = recorded.memory[2 * reached] == BLANK
        # For each blank slot, take the first game to reach it, and wind its stream back to the start of that turn.
        slots, firsts = numpy.unique(reached[blank], return_index=True)
        nodes = shared(recorded.firsts).searchsorted(slots.astype("i"), "right") - 1
        depths = shared(recorded.depths)[nodes]
        used = (stops[blank][firsts] >> HALF) - depths.astype(uint64)
        counters = (mix(key + (games[blank][firsts].astype(uint64) + ONE) * GAMMA) + used * GAMMA)[:, None] + _READY
        ready = map(list, zip(*mix(counters).T.tolist(), strict=True))  # One at a time, to spare the garbage collector.
        recorded.record(
            zip(slots.tolist(), nodes.tolist(), depths.tolist(), ready, counters[:, 0].tolist(), strict=True)
        )
        blank &= (stops >> HALF).astype(int) <= self._most_words
        return blank
