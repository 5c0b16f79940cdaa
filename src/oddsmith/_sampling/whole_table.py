"""Records every turn that a game can reach, a frontier of positions at a time, for a game with very many positions.

The result is a `Recording` like any other, with no blank slot. Its nodes are laid out while the positions are listed,
and each turn's last slots are linked only at the end, when every position has its first node. Until then,
such a slot has its mark in place of its node, and the number of the next position in place of its mark. That number is
never 0, since no turn leads to the start.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate, chain, pairwise, product
from math import prod
from typing import Any, NamedTuple

import numpy
from numpy import int64, uint64
from numpy.typing import NDArray

from oddsmith._errors import OddsmithError
from oddsmith._frontier.calls import Call
from oddsmith._frontier.doubt import Doubt
from oddsmith._frontier.levels import paths_from
from oddsmith._frontier.position_numbers import Indexes, Numbering
from oddsmith._frontier.runner import Path
from oddsmith._frontier.runner import running as runner_for
from oddsmith._kernels import compiled
from oddsmith._progress import report
from oddsmith._rules.identity import likeness
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import START
from oddsmith._sampling.turn_table import (
    BLANK,
    ENDED,
    LONGEST_CERTAINTY,
    LOST,
    PACKED_BITS,
    PRIME,
    SEARCHED,
    Recording,
    outcome_slots,
)
from oddsmith._sampling.words import HALF, LOW_HALF, Words

_SLOTS_AT_ONCE, _MOST_WAYS, _MOST_USES = 300_000, 4_096, 12
_FREE_WAYS, _SLOTS_TO_A_WAY = 30_000, 10
"""Laying out one way costs about as much as recording so many slots one by one. The first are free."""
_FIRST_ROOM = 2**23
_MOSTLY = 0.8
"""A packed copy is of use if it has this share of the slots."""
_FIRST_SLOT, _PRIME = uint64(SEARCHED - 1), uint64(PRIME)
_Slots = NDArray[int64]
_Nodes = dict[tuple[int, ...], Words]
"""After each run of numbers from the stream, the node that each position's turn has come to, or else BLANK."""


class _Use(NamedTuple):
    """A use of the stream, as in `turn_table`. With weights, `number` is the least that gives its outcome."""

    total: int
    number: int
    running: tuple[int, ...] | None


_Way = tuple[_Use, ...]


class _Odometer:
    """A source of numbers that follows one way. Beyond it, it takes the first outcome and leaves the rest `waiting`."""

    def __init__(self, way: _Way, waiting: list[_Way]) -> None:
        self.way, self._waiting, self._depth = way, waiting, 0

    def below(self, total: int, /) -> int:
        return self._use(total, range(total), None)

    def among(self, running: Sequence[int], /) -> int:
        indexes = {low: index for index, (low, high) in enumerate(pairwise([0, *running])) if high > low}
        return indexes[self._use(running[-1], list(indexes), tuple(running))]

    def _use(self, total: int, numbers: Sequence[int], running: tuple[int, ...] | None) -> int:
        if total == 1:
            return 0
        if self._depth == len(self.way):
            if numbers[_MOST_WAYS:] or self._depth > _MOST_USES:
                raise Doubt("A call can go too many ways.")
            self._waiting += [(*self.way, _Use(total, number, running)) for number in numbers[1:]]
            self.way += (_Use(total, 0, running),)
        self._depth += 1
        return self.way[self._depth - 1].number


def _drawn(call: Call, source: _Odometer) -> Any:
    """A call's outcome, drawn as `RandomDealer` draws it."""
    if call.chance is not None:
        return call.chance.sample(source)
    if call.weights is None:
        return call.options[source.below(len(call.options))]
    return call.options[source.among(list(accumulate(call.weights)))]


def _ways_of(call: Call) -> list[list[_Way]]:
    """For each of a call's outcomes, every way in which the stream can give it."""
    ways: dict[Hashable, list[_Way]] = {likeness(value): [] for value, _ in call.outcomes}
    if len(ways) != len(call.outcomes):
        raise Doubt("Two outcomes of a call look alike.")
    waiting: list[_Way] = [()]
    for _ in range(_MOST_WAYS):
        source = _Odometer(waiting.pop(), waiting)
        outcome = likeness(_drawn(call, source))
        if outcome not in ways:
            raise Doubt("A call drew an outcome that it does not list.")
        ways[outcome].append(source.way)
        if not waiting:
            return list(ways.values())
    raise Doubt("A call can go too many ways.")


class _Certain(NamedTuple):
    """Turns that do not use the stream. They lead from some numbered positions to others, all with one mark."""

    sources: _Slots
    targets: Indexes
    mark: int


def _link_slots(slots: Words, entries: Words, marks: Words, packed: NDArray[numpy.uint32]) -> int:
    """A kernel that gives each turn's last slots the entry of the next position. Gives how many slots it packed."""
    count = 0
    for slot in range(1, len(packed)):
        node, target, mark = slots[2 * slot], slots[2 * slot + 1], uint64(0)
        if target:
            node, mark = entries[target], (node + marks[target]) % _PRIME
            slots[2 * slot], slots[2 * slot + 1] = node, mark
        last, first = node >> HALF, node & LOW_HALF
        if not mark and 0 < last < 2 ** (32 - PACKED_BITS) and first < 2**PACKED_BITS:
            packed[slot] = last << uint64(PACKED_BITS) | first
            count += 1
    return count


class _Recorder:
    def __init__(self, recording: Recording, seats: Mapping[str, Seat]) -> None:
        self._recording, self._seats, self._numbering = recording, seats, Numbering()
        link_slots = compiled(_link_slots)
        assert link_slots is not None  # Or there could be no Numbering.
        self._link_slots, self._ways = link_slots, 0
        self._entries: list[Words] = []
        """For each run of positions, each position's first node, or BLANK if its turn does not use the stream."""
        self._certain: list[_Certain] = []

    def record(self) -> None:
        recording, numbering, done = self._recording, self._numbering, 0
        budget = recording.setup.budget
        with runner_for(recording.setup, self._seats) as runner:
            numbering.place(START)
            while done < len(numbering):
                report("Recording positions", done)
                # Later turns may have many more paths than those so far, so the positions at most double.
                last = min(len(numbering), done + 1 + min(done, _SLOTS_AT_ONCE * done // recording.used))
                self._add(paths_from(runner, numbering, done, last), range(done, last))
                if len(numbering) > budget.states or numbering.records.nbytes > budget.megabytes * 10**6:
                    raise Doubt("There are too many positions.")
                done = last
        self._link()

    def _add(self, paths: list[Path], positions: range) -> None:
        """Lay out the nodes of the turns from some positions."""
        nodes: _Nodes = defaultdict(lambda: numpy.zeros(len(positions), uint64))
        self._entries.append(nodes[()])
        ways: dict[int, list[list[_Way]]] = {}
        for path in paths:
            for call, _ in path.steps:
                if id(call) not in ways:
                    ways[id(call)] = _ways_of(call)
            ways_of_steps = [ways[id(call)][index] for call, index in path.steps]
            self._ways += prod(map(len, ways_of_steps))
            if self._ways > _FREE_WAYS + self._recording.used // _SLOTS_TO_A_WAY:
                raise Doubt("Too few positions go the same way.")
            targets, mark = self._targets(path), self._mark(path)
            for parts in product(*ways_of_steps):
                if way := tuple(chain(*parts)):
                    for slots in self._slots(way, path.rows, nodes):
                        self._recording.memory[1::2][slots] = targets
                        if mark:
                            self._recording.memory[::2][slots] = mark
                else:
                    self._certain.append(_Certain(positions.start + path.rows, targets, mark))

    def _targets(self, path: Path) -> Indexes:
        """The number of the position or End that a path leads to from each of its rows."""
        code = self._numbering.code(path.form)
        records = numpy.zeros((len(path.rows), self._numbering.width), int64)
        records[:, 0] = code
        for field in range(path.form.width):  # NumPy copies a long column far sooner than many short rows.
            records[:, 1 + field] = path.numbers[:, field]
        return self._numbering.number(records)

    def _mark(self, path: Path) -> int:
        if path.end is None:
            return self._recording.mark(path.tallies.items()) % PRIME
        self._recording.setup.check_end(path.end)
        return self._recording.fingerprint((tuple(path.end.results.items()), tuple(path.tallies.items())))

    def _slots(self, way: _Way, rows: _Slots, nodes: _Nodes) -> list[_Slots]:
        """The slots at the end of one way from each of these rows. Nodes are added for the rows that lack them."""
        *earlier, (total, number, running) = way
        known = nodes[tuple(use.number for use in earlier)]
        entries = known[rows]
        if not entries.all():
            new = rows[entries == BLANK]
            known[new] = added = self._new_nodes(total, running, len(new))
            for slots in self._slots(tuple(earlier), new, nodes) if earlier else ():
                self._recording.memory[::2][slots] = added
            entries = known[rows]
        firsts = (entries & _FIRST_SLOT).view(int64)
        return [firsts + slot for slot in outcome_slots(total, number, running)]

    def _new_nodes(self, total: int, running: Sequence[int] | None, count: int) -> Words:
        nodes = self._recording.add_nodes(total, running, count)
        if nodes is None or self._recording.is_full:
            raise Doubt("There is no room for a call.")
        return uint64(nodes.start) + numpy.arange(count, dtype=uint64) * uint64(nodes.step)

    def _link(self) -> None:
        """Point each turn's last slots at the first node that follows, past any turns that do not use the stream."""
        recording, numbering = self._recording, self._numbering
        entries = numpy.concatenate(self._entries)
        is_end = numpy.array([form.is_end for form in numbering.forms])
        entries[is_end[numbering.records[:, 0]]] = ENDED
        marks = self._pass_over_certain_turns(entries)
        recording.memory[:2] = entries[0], marks[0]
        packed = numpy.zeros(recording.used, numpy.uint32)
        if self._link_slots(recording.memory, entries, marks, packed) > recording.used * _MOSTLY:
            recording.packed = packed

    def _pass_over_certain_turns(self, entries: Words) -> Words:
        """Give each position whose turn has no node the first node after it. Gives the marks on the way there."""
        marks = numpy.zeros(len(entries), uint64)
        if not self._certain:
            return marks
        positions = numpy.concatenate([turns.sources for turns in self._certain])
        targets = numpy.concatenate([turns.targets for turns in self._certain])
        own = numpy.concatenate([numpy.full(len(turns.sources), turns.mark, uint64) for turns in self._certain])
        for _ in range(LONGEST_CERTAINTY):
            ready = entries[targets] != BLANK
            if not ready.any():
                break
            entries[positions[ready]] = entries[targets[ready]]
            marks[positions[ready]] = (own[ready] + marks[targets[ready]]) % _PRIME
            positions, targets, own = positions[~ready], targets[~ready], own[~ready]
            self._recording.span += 1
        entries[positions] = LOST
        return marks


def recorded_whole(setup: Setup, seats: Mapping[str, Seat]) -> Recording | None:
    """A recording of every turn, or None if they cannot be run in bulk or are too many."""
    # Room that is never used costs nothing, and copying a recording as it grows is slow.
    recording = Recording(setup, seats, 0, _FIRST_ROOM)
    try:
        _Recorder(recording, seats).record()
    except (Doubt, OddsmithError):  # Games that are played one by one will say what is wrong, if they ever meet it.
        return None
    return recording
