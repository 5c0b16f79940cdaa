"""Simulation by walking a recording in a kernel. It gives the rows that the rules themselves would.

Games go in chunks, and each chunk in rounds. In a round the kernel walks every game as far as the recording goes. Those
that ended are counted. For the rest, the slots that they stopped at are recorded, and they walk on in the next round;
or, if that cannot be done, they are played directly from the start. So after any round, each game of the chunk has
either been counted once or is still in `games`.

Threads share each round, and the recording changes only between rounds. Once a small recording has been unfolded, a
quicker kernel counts the games whose order is not wanted, and only the few that it leaves go through rounds. A
large recording may instead be replaced by one that is made in bulk.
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
from oddsmith._sampling.runs import Goal
from oddsmith._sampling.stream import Stream
from oddsmith._sampling.threads import Threads
from oddsmith._sampling.turn_table import BLANK, Recording
from oddsmith._sampling.unfolded_table import Unfolded, unfolded
from oddsmith._sampling.words import GAMMA, HALF, LOW_HALF, ONE, Words, mix

_CHUNK_BITS, _MOST_CHUNKS = 18, 16
"""A round has a chunk of games for each thread, up to so many."""
_MOST_COUNTED_AT_ONCE = 2**28
_WORDS_A_PIECE = 2**23
"""A kernel is given games that use about so many words, which takes some hundredths of a second."""
_READY = numpy.arange(4, 0, -1, dtype=uint64) * GAMMA
"""Steps to the words that are made in bulk for a turn that is to be recorded."""
_WORDS_TO_REPAY = 2_000_000
"""A run that will use fewer words is short."""
_TURNS_BEFORE_BULK, _TURNS_BEFORE_BULK_IN_A_SHORT_RUN = 2_000, 40_000
"""Recording the second number of turns one by one takes about as long as recording a million positions in bulk."""
_TRIAL_TURNS, _WASTEFUL = 200_000, 0.6
"""Recording is given up if, after so many turns, this share of all that is played is still new."""
_TIMES_TO_UNFOLD, _WORDS_FOR_A_SLOT = (2**19, 2**23), 32
"""Unfolding is tried when so many words have been walked, and may take a few times as long as they did."""


_MOST_SLOTS_TO_UNFOLD = 2**20


class _Kind(NamedTuple):
    """The games of one piece that ended with one fingerprint. `first` is the earliest one's place in the piece."""

    fingerprint: int
    games: int
    first: int


class _Walked(NamedTuple):
    """What the kernel found in one piece of a round."""

    kinds: list[_Kind]
    left: int
    words: int


class _Waiting(NamedTuple):
    """Games that have stopped part of the way, each with its sum and its stop."""

    games: lanes.Indexes
    sums: Words
    stops: Words


class _Found:
    """The games of a batch that have ended so far."""

    def __init__(self, games_in_order: int) -> None:
        self.order = numpy.empty(games_in_order, uint32)
        self._numbers: dict[Row, int] = {}
        self._counts: Counter[int] = Counter()

    def add(self, row: Row, games: int) -> int:
        """Count some games, and give their row's number."""
        number = self._numbers.setdefault(row, len(self._numbers))
        self._counts[number] += games
        return number

    def batch(self, ordered: bool) -> Batch:
        return Batch(list(self._numbers), list(self._counts.values()), self.order.tolist() if ordered else None)


class Walker:
    """The games of one seed. The first game with each fingerprint is also played directly, to get its row."""

    def __init__(self, direct: Direct, recorded: Recording, play: Kernel, threads: Threads, goal: Goal) -> None:
        self._direct, self._recording, self._play = direct, recorded, play
        self._threads, self._goal = threads, goal
        self._key = Stream(direct.seed).key
        self._rows: dict[int, Row] = {}
        self._ended = self._words = 0
        """How many games have ended in rounds, and how many words those used."""
        self._is_recording, self._has_tried_bulk = True, False
        self._unfolded: Unfolded | None = None
        self._times_to_unfold = list(_TIMES_TO_UNFOLD)
        size = min(threads.count, _MOST_CHUNKS) << _CHUNK_BITS
        self._games = numpy.arange(size, dtype=uint32)
        self._sums, self._stops = numpy.empty(size, uint64), numpy.empty(size, uint64)
        self._places, self._kinds = numpy.zeros(4 * size, uint32), numpy.empty((2 * size, 4), uint64)
        self._order, self._left = numpy.zeros(size, uint32), numpy.empty(size, uint32)

    @classmethod
    def of(cls, direct: Direct, recorded: Recording, threads: Threads, goal: Goal) -> "Walker | None":
        """None where there is no Numba."""
        play = lanes.kernel()
        return cls(direct, recorded, play, threads, goal) if play else None

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""
        found, chunk = _Found(last - first if ordered else 0), len(self._games)
        begin = first
        while begin < last:
            table = None if ordered else self._table()
            size = min(last - begin, _MOST_COUNTED_AT_ONCE if table else chunk)
            games = self._counted(table, begin, size, found) if table else self._games[:size]
            for at in range(0, len(games), chunk):
                self._finish(begin, games[at : at + chunk], found, found.order[begin - first :])
            begin += size
        return found.batch(ordered)

    def _key_from(self, begin: int) -> uint64:
        """The seed's key, changed so that games count from `begin`."""
        return uint64((self._key + begin * int(GAMMA)) % 2**64)

    def _pieces(self, games: int) -> list[range]:
        words_a_game = 1 + self._words / (self._ended + 1)
        return self._threads.pieces(games, max(1, int(_WORDS_A_PIECE / words_a_game)))

    @property
    def _words_in_all(self) -> float:
        """About how many words the whole run will use."""
        return self._goal() * self._words / (self._ended + 1)

    @property
    def _most_words(self) -> int:
        """A longer game might be cut off."""
        return min((self._direct.setup.budget.turns + 1) // self._recording.span - 1, 2**31)

    def _table(self) -> Unfolded | None:
        """The unfolded recording, if the run has gone on long enough to repay it and the recording is small enough."""
        if self._unfolded or not self._times_to_unfold or self._recording.used >= _MOST_SLOTS_TO_UNFOLD:
            return self._unfolded
        if self._words >= self._times_to_unfold[0] and self._words_in_all >= _WORDS_TO_REPAY:
            effort = self._times_to_unfold.pop(0) // _WORDS_FOR_A_SLOT
            self._unfolded = unfolded(self._recording, self._rows, self._most_words, effort)
        return self._unfolded

    def _counted(self, table: Unfolded, begin: int, size: int, found: _Found) -> lanes.Indexes:
        """Count games in the unfolded recording. Gives those that it does not cover."""
        from oddsmith._sampling.end_counts import counted  # Which needs Numba.

        ends, left = counted(table, self._key_from(begin), self._pieces(size), self._threads)
        for fingerprint, games in zip(table.fingerprints, ends, strict=True):
            if games:
                found.add(self._rows[fingerprint], games)
        self._threads.games += size - len(left)
        return left

    def _finish(self, begin: int, games: lanes.Indexes, found: _Found, order: lanes.Indexes) -> None:
        """Take a chunk's games, which count from `begin`, through as many rounds as they need."""
        anew = True
        while len(games):
            games, sums, stops = self._round(begin, games, anew, found, order)
            if self._has_recorded_whole():  # The games that were waiting have no place in the new recording.
                anew = True
                continue
            going_on = self._recorded(self._key_from(begin), games, stops)
            for game in games[~going_on].tolist():
                order[game : game + 1] = found.add(self._direct.row(begin + game), 1)
            games, anew = games[going_on], False
            self._sums[: len(games)], self._stops[: len(games)] = sums[going_on], stops[going_on]

    def _round(self, begin: int, games: lanes.Indexes, anew: bool, found: _Found, order: lanes.Indexes) -> _Waiting:
        """Walk games as far as the recording goes, and count those that end. `order` is empty if it is not wanted."""
        key, recorded = self._key_from(begin), self._recording
        most_words = self._most_words - (0 if anew else int(self._stops[: len(games)].max() >> HALF))

        def walk(piece: range) -> _Walked:
            """Each piece has its own stretch of every array. A hash table's size is a power of two."""
            mine = slice(piece.start, piece.stop)
            places = self._places[4 * piece.start :][: 2 << (len(piece) - 1).bit_length()]
            kinds = self._kinds[2 * piece.start : 2 * piece.stop]
            counted = places, kinds, self._order[mine]
            waiting = self._left[mine], self._sums[mine], self._stops[mine]
            table = recorded.memory, recorded.packed, recorded.searches
            count, left, words = self._play(key, games[mine], anew, most_words, *table, counted, waiting)
            return _Walked(list(map(_Kind._make, kinds[1 : count + 1, :3].tolist())), left, words)

        waiting = []
        for piece, (kinds, left, words) in self._threads.each(walk, self._pieces(len(games))):
            mine, front = slice(piece.start, piece.stop), slice(piece.start, piece.start + left)
            these = games[mine]
            numbers = [found.add(self._row(kind.fingerprint, begin, these, kind.first), kind.games) for kind in kinds]
            if len(order):  # Kinds count from 1. A game that is left has a stale kind, and is put right later.
                order[these] = numpy.array([0, *numbers]).take(self._order[mine], mode="clip")
            waiting.append(_Waiting(these[self._left[front]], self._sums[front], self._stops[front]))
            self._ended, self._words = self._ended + len(piece) - left, self._words + words
            self._threads.games += len(piece) - left
        return _Waiting._make(map(numpy.concatenate, zip(*waiting, strict=True)))

    def _row(self, fingerprint: int, begin: int, games: lanes.Indexes, at: int) -> Row:
        if (row := self._rows.get(fingerprint)) is None:
            row = self._rows[fingerprint] = self._direct.row(begin + int(games[at]))
            self._threads.games -= 1
            fields, _ = row
            if fields is not None and self._recording.fingerprint(row) != fingerprint:
                raise unrepeatable()
        return row

    def _has_recorded_whole(self) -> bool:
        """Try once to record the game in bulk, when turn by turn has proved slow. Says if that has just been done."""
        is_short = self._words_in_all < _WORDS_TO_REPAY
        patience = _TURNS_BEFORE_BULK_IN_A_SHORT_RUN if is_short else _TURNS_BEFORE_BULK
        if self._has_tried_bulk or self._unfolded or self._recording.turns < patience:
            return False
        from oddsmith._sampling.whole_table import recorded_whole

        whole = recorded_whole(self._direct.setup, self._direct.seats)
        self._has_tried_bulk = True  # Not before now, since the attempt may be interrupted.
        if whole:
            self._recording, self._is_recording, self._rows = whole, False, {}
        return whole is not None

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
