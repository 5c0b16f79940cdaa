"""Simulation by walking a recording in a kernel. It gives the rows that the rules themselves would."""

from collections import Counter
from typing import Any

import numpy
from numpy import uint32, uint64

from oddsmith._kernels import Kernel, compiled, shared
from oddsmith._rules.faults import unrepeatable
from oddsmith._sampling import recording
from oddsmith._sampling.direct import Batch, Direct, Row
from oddsmith._sampling.recording import BLANK, ENDED, Recording
from oddsmith._sampling.stream import Stream
from oddsmith._sampling.words import GAMMA, HALF, LOW_HALF, ONE, below, mix, roughly

_LANES, _CHUNK_BITS, _CACHED = 1024, 18, 2**17
_PRIME, _SEARCHED, _FIRST_SLOT = uint64(recording.PRIME), uint64(recording.SEARCHED), uint64(recording.SEARCHED - 1)
_TWO = uint64(2)
_READY = numpy.arange(4, 0, -1, dtype=uint64) * GAMMA
"""Steps to the words that are made in bulk for a turn that is to be recorded."""
_TRIAL_TURNS, _WASTEFUL = 200_000, 0.6
"""Recording is given up if, after so many turns, this share of all that is played is still new."""


def _walk(key: Any, games: Any, slots: Any, searches: bool, most_words: int, sums: Any, stops: Any, anew: bool) -> None:
    """For each game, find the sum of its marks, and where it stops: `words used << 32 | slot`.

    Unless they start `anew`, games go on from their sums and stops, and only the further words are counted.

    A thousand games step together. So their words are made in bulk, their reads from memory overlap, and those that
    finish are dropped without a branch that the processor could guess wrong.
    """
    counters, nodes = numpy.empty(_LANES, uint64), numpy.empty(_LANES, uint64)
    lanes, reached = numpy.empty(_LANES, uint32), numpy.empty(_LANES, uint64)
    for first in range(0, len(games), _LANES):
        these, my_sums, my_stops = games[first : first + _LANES], sums[first:], stops[first:]
        live, root, mark = len(these), slots[0], slots[1]
        for at in range(live):
            counters[at], nodes[at], lanes[at] = mix(key + (these[at] + ONE) * GAMMA), root, at
        for at in range(live if anew else 0):
            my_sums[at], my_stops[at] = mark, 0
        for at in range(0 if anew else live):
            counters[at], reached[at] = counters[at] + (my_stops[at] >> HALF) * GAMMA, my_stops[at] & LOW_HALF
        words = uint64(anew)
        while live and root > LOW_HALF and words <= most_words:
            ahead, stamp = words * GAMMA, words << HALF
            doubt = uint64(0)
            for at in range(live if words else 0):
                choice, unsure = roughly(counters[at] + ahead, nodes[at] >> HALF)
                reached[at], doubt = (nodes[at] & _FIRST_SLOT) + choice, doubt | unsure
            for at in range(live if doubt else 0):
                reached[at] = (nodes[at] & _FIRST_SLOT) + below(mix(counters[at] + ahead), nodes[at] >> HALF)
            for at in range(live if searches and words else 0):
                if nodes[at] & _SEARCHED:
                    head = nodes[at] & _FIRST_SLOT
                    low, high = head + ONE, head + slots[head * _TWO]
                    while low < high:
                        middle = low + high >> ONE
                        low, high = (low, middle) if slots[middle * _TWO] > reached[at] - head else (middle + ONE, high)
                    reached[at] = low + slots[head * _TWO]
            for at in range(live if len(slots) > _CACHED else 0):  # On its own, so that no read waits for another.
                nodes[at] = slots[reached[at] * _TWO]
            kept = uint64(0)
            for at in range(live):
                slot, lane = reached[at], lanes[at]
                node, total = slots[slot * _TWO], my_sums[lane] + slots[slot * _TWO + ONE]
                my_sums[lane], my_stops[lane] = min(total, total - _PRIME), stamp | slot
                counters[kept], nodes[kept], lanes[kept] = counters[at], node, lane
                kept += uint64(node > LOW_HALF)
            live, words = numpy.int64(kept), words + ONE  # type: ignore[assignment]


def _gather(slots: Any, sums: Any, stops: Any, places: Any, kinds: Any, order: Any, left: Any) -> tuple[int, int, int]:
    """Count the games that ended, by fingerprint. Gives how many kinds there are, how many games are left, and words.

    A kind is a fingerprint, its count, the first game to have it, and its place in the hash table `places`.
    """
    found = unfinished = 0
    words, mask = uint64(0), uint64(len(places) - 1)
    for at in range(len(sums)):
        if slots[(stops[at] & LOW_HALF) * _TWO] != ENDED:
            left[unfinished] = at
            unfinished += 1
            continue
        words += stops[at] >> HALF
        place = sums[at] & mask
        while places[place] and kinds[places[place], 0] != sums[at]:
            place = place + ONE & mask
        if not places[place]:
            places[place] = found = found + 1
            kinds[found, 0], kinds[found, 1], kinds[found, 2], kinds[found, 3] = sums[at], 0, at, place
        order[at] = places[place]
        kinds[places[place], 1] += ONE
    for kind in range(1, found + 1):
        places[kinds[kind, 3]] = 0
    return found, unfinished, numpy.int64(words)  # type: ignore[return-value]


class Walker:
    """The games of one seed. The first game with each fingerprint is also played directly, to get its row."""

    def __init__(self, direct: Direct, recorded: Recording, walk: Kernel, gather: Kernel) -> None:
        self._direct, self._recording, self._walk, self._gather = direct, recorded, walk, gather
        self._key = uint64(Stream(direct.seed).key)
        self._rows: dict[int, Row] = {}
        self._words = 0
        self._is_recording = True
        size = 1 << _CHUNK_BITS
        self._sums, self._stops = numpy.empty(size, uint64), numpy.empty(size, uint64)
        self._places, self._kinds = numpy.zeros(2 * size, uint32), numpy.empty((size + 1, 4), uint64)
        self._order, self._left = numpy.zeros(size, uint32), numpy.empty(size, uint32)

    @classmethod
    def of(cls, direct: Direct, recorded: Recording) -> "Walker | None":
        """None where there is no Numba."""
        walk, gather = compiled(_walk, mix, below, roughly), compiled(_gather)
        return cls(direct, recorded, walk, gather) if walk and gather else None

    def batch(self, first: int, last: int, ordered: bool) -> Batch:
        """Games `first` up to `last`."""
        indexes: dict[Row, int] = {}
        counts: Counter[int] = Counter()
        order = numpy.empty(last - first if ordered else 0, uint32)
        for begin in range(first, last, len(self._sums)):
            games = numpy.arange(begin, min(begin + len(self._sums), last), dtype=uint64)
            anew = True
            while len(games):
                kinds, left = self._walked(games, anew)
                numbers = [indexes.setdefault(self._row(mark, games[at]), len(indexes)) for mark, _, at, _ in kinds]
                for number, kind in zip(numbers, kinds, strict=True):
                    counts[number] += kind[1]
                if ordered:
                    order[games - first] = numpy.array([0, *numbers]).take(self._order[: len(games)], mode="clip")
                going_on = self._recorded(games[left], self._stops[left])
                lost, left, anew = games[left[~going_on]].tolist(), left[going_on], False
                games, self._sums[: len(left)], self._stops[: len(left)] = (
                    games[left],
                    self._sums[left],
                    self._stops[left],
                )
                for game in lost:
                    counts[number := indexes.setdefault(self._direct.row(game), len(indexes))] += 1
                    order[game - first : game - first + 1] = number
        return Batch(
            list(indexes), [counts[index] for index in range(len(indexes))], order.tolist() if ordered else None
        )

    @property
    def _most_words(self) -> int:
        """A longer game might be cut off."""
        return min((self._direct.setup.budget.turns + 1) // self._recording.span - 1, 2**31)

    def _walked(self, games: Any, anew: bool) -> tuple[list[list[int]], Any]:
        recorded, sums, stops = self._recording, self._sums[: len(games)], self._stops[: len(games)]
        slots = recorded.memory
        used = stops[: 0 if anew else None] >> HALF
        most_words = self._most_words - int(used.max(initial=0))
        self._walk(self._key, games, slots, recorded.searches, most_words, sums, stops, anew)
        stops[: len(used)] += used << HALF
        found, left, words = self._gather(slots, sums, stops, self._places, self._kinds, self._order, self._left)
        self._words += words
        return self._kinds[1 : found + 1].tolist(), self._left[:left]

    def _row(self, fingerprint: int, game: Any) -> Row:
        if (row := self._rows.get(fingerprint)) is None:
            row = self._rows[fingerprint] = self._direct.row(int(game))
            if row[0] is not None and self._recording.fingerprint(row) != fingerprint:
                raise unrepeatable()
        return row

    def _recorded(self, games: Any, stops: Any) -> Any:
        """Record the slots that these games stopped at. Says which can walk on; the rest must be played directly."""
        recorded = self._recording
        if recorded.is_full or recorded.turns > max(_TRIAL_TURNS, _WASTEFUL * self._words):
            self._is_recording = False
        if not self._is_recording or not len(games):
            return numpy.zeros(len(games), bool)
        reached = stops & LOW_HALF
        blank = recorded.memory[reached * _TWO] == BLANK
        slots, firsts = numpy.unique(reached[blank], return_index=True)
        nodes = shared(recorded.nodes)[slots]
        used = (stops[blank][firsts] >> HALF) - shared(recorded.depths)[nodes].astype(uint64)
        counters = (mix(self._key + (games[blank][firsts] + ONE) * GAMMA) + used * GAMMA)[:, None] + _READY
        ready = map(list, zip(*mix(counters).T.tolist(), strict=True))  # One at a time, to spare the garbage collector.
        jobs = zip(slots.tolist(), nodes.tolist(), ready, counters[:, 0].tolist(), strict=True)
        for done, job in enumerate(jobs):
            if recorded.slots[2 * job[0]] == BLANK:
                recorded.record(*job)
            if done % 64 == 63 and recorded.is_full:
                break
        return blank & ((stops >> HALF).astype(int) <= self._most_words)
