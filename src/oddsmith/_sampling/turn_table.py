"""Records the turns that simulated games play, as a table that a kernel can walk with the same random numbers.

Each use of the stream is a node, with a slot for each number that it may give. A slot holds the next node, and a mark
for what happened on the way there. Slots are filled only when some game gets to them, so rules with endless paths or
endless states can be recorded too.

A mark is a sum modulo a large prime: each tally's amount times that tally's random factor, and the factor of an End. So
a game's marks add up to a fingerprint of its row. Two different rows share one with chance under 1e-18.

The invariant: a game that walks from slot 0 to an ENDED slot has used the stream just as the rules would, and

    the sum of its marks = factor(its End) + Σ factor(tally) × total     (mod PRIME).

The marks of turns that use no chance ride on the slot before them, since such a turn has no node.
"""

from array import array
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy

from oddsmith._errors import OddsmithError
from oddsmith._rules.faults import unrepeatable
from oddsmith._rules.positions import Positions
from oddsmith._rules.random_dealers import CutOff, quickest_dealer
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import START, End, Position
from oddsmith._sampling.direct import Row
from oddsmith._sampling.stream import GAMMA, Stream, mix
from oddsmith._values import Number

PRIME = 0x2545F4914F6CDD3B
BLANK, ENDED, LOST = range(3)
"""A slot that leads to no node: not yet recorded, the game is over, or the game must be played directly."""
SEARCHED = 2**31
"""A node is `(total - 1) << 32 | first slot`. With this bit too, its slots hold a count, that many running totals of
weights, and then one slot for each weight."""
PACKED_BITS = 24
"""A packed node is `(total - 1) << PACKED_BITS | first slot`, in 32 bits."""
LONGEST_CERTAINTY = 64
"""The most turns in a row that may use no chance."""
_WIDEST, _WIDEST_WEIGHTED, _TURNS_AT_ONCE = 2**20, 256, 10_000
_Call = tuple[int, int, Sequence[int] | None]
"""A use of the stream: its total, the number that it gave, and the running totals of its weights, if any."""
Job = tuple[int, int, int, list[int], int]
"""A blank slot, its node, that node's depth, the first words of its turn (last first), and the counter after them."""


def outcome_slots(total: int, number: int, running: Sequence[int] | None) -> range:
    """The slots of a node, counting from its first, that stand for the outcome which this number gives."""
    if running is None:
        return range(number, number + 1)
    index = bisect_right(running, number)
    if total > _WIDEST_WEIGHTED:
        return range(1 + len(running) + index, 2 + len(running) + index)
    return range(running[index - 1] if index else 0, running[index])


class _Noting(Stream):
    """A stream that lists its uses. It first uses up the words `ready`, last first, which were made in bulk."""

    calls: list[_Call]
    ready: list[int]

    def below(self, total: int, running: Sequence[int] | None = None, /) -> int:
        if total == 1:
            return 0
        # A choice that needs several words is too wide to record, so its number does not matter.
        number = self.ready.pop() * total >> 64 if self.ready else Stream.below(self, total)
        self.calls.append((total, number, running))
        return number

    def among(self, running: Sequence[int], /) -> int:
        return bisect_right(running, self.below(running[-1], running))


class Recording:
    """Slot i is `slots[2 * i]` with the mark `slots[2 * i + 1]`. Every game begins at slot 0."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat], seed: int, room: int = 2**11) -> None:
        self.setup = setup
        self.memory = numpy.zeros(2 * room, numpy.uint64)
        """NumPy asks the system for large pages, in which a walk over millions of slots is much quicker."""
        self.slots, self.used = self.memory.data, 1
        self.packed = numpy.zeros(0, numpy.uint32)
        """A finished recording may have a copy a quarter of the size, more of which stays near the processor. It has
        each slot's packed node, or else 0 if the slot has a mark or its node cannot be packed."""
        self.searches = False
        self.span = 1
        """The most turns that finish between one node and the next."""
        self.turns = 0
        self._stream = _Noting(seed)
        self._dealer = quickest_dealer(setup.players, seats, self._stream, setup.budget.turns, setup.preserved)
        self._positions, self._count = Positions(setup), 0
        self._factors: dict[Hashable, int] = {}
        self.firsts, self.depths = array("i", [0]), array("i", [0])
        self._owners: list[Position] = [START]
        """Each node's first slot, how many uses of the stream its turn has then made, and that turn's position."""

    @property
    def is_full(self) -> bool:
        """Whether it has reached the budget."""
        budget = self.setup.budget
        memory, slots = self._positions.bytes + 16 * self.used + 16 * len(self._owners), self.used
        return self._count > budget.states or memory > budget.megabytes * 10**6 or slots > SEARCHED - 2 * _WIDEST

    def slots_of(self, node: int) -> Sequence[int]:
        """The slot for each number that a node's use of the stream may give."""
        first, choices = node & SEARCHED - 1, range((node >> 32) + 1)
        if not node & SEARCHED:
            return range(first, first + len(choices))
        weights = self.slots[2 * first]
        running = self.slots[2 * (first + 1) : 2 * (first + 1 + weights) : 2]
        return [first + 1 + weights + bisect_right(running, choice) for choice in choices]

    def fingerprint(self, row: Row) -> int:
        """What the marks of a game with this row add up to."""
        fields, tallies = row
        return (self._factor(fields) + self.mark(tallies)) % PRIME

    def _factor(self, name: Hashable) -> int:
        if (factor := self._factors.get(name)) is None:
            factor = self._factors[name] = mix((len(self._factors) + 1) * GAMMA % 2**64) % PRIME
        return factor

    def mark(self, tallies: Iterable[tuple[str, Number]]) -> int:
        """The mark of some tallies. A fraction is taken modulo the prime too, so 1/2 + 1/2 leaves the mark of 1."""
        return sum(
            self._factor(name) * (each if type(each) is int else each.numerator * pow(each.denominator, -1, PRIME))
            for name, each in tallies
        )

    def begin(self) -> bool:
        """Record the first game. Gives False if it must be played directly."""
        return self.record([(0, 0, 0, [], self._stream.counter)])

    def record(self, jobs: Iterable[Job]) -> bool:
        """Fill blank slots, playing on from each until the way is known. Gives False if some could not be recorded."""
        setup, dealer, stream, known = self.setup, self._dealer, self._stream, self._positions.get
        whole = True
        for slot, node, depth, stream.ready, stream.counter in jobs:
            if self.slots[2 * slot]:  # Filled along with another that has the same outcome.
                continue
            waiting: Sequence[int] = (slot,)  # The slots that will lead to whatever comes next.
            position, mark, turns, began = self._owners[node], 0, 0, self.turns
            while True:
                self.turns += 1
                if not self.turns % 64:
                    if self.is_full:
                        return whole
                    if self.turns > began + _TURNS_AT_ONCE:
                        break
                calls = stream.calls = []
                tallies = dealer.tallies = {}
                entry = None
                try:
                    outcome = run_turn(setup, position, dealer)
                    # A turn that ends at just this slot needs no walk down from its first node. A call with weights
                    # does, since other slots may stand for the same outcome.
                    if depth and (len(calls) != depth or calls[-1][2]):
                        entry = known(position)
                    elif calls and not depth:  # A new position, whose turn is recorded from the beginning.
                        entry = self._add(calls[0], position, 1)
                        self._positions.put(position, entry)
                        self._count += 1
                        self._link(waiting, entry, mark, turns)
                    if type(outcome) is End:
                        setup.check_end(outcome)
                    following = ENDED if type(outcome) is End else known(outcome)
                except (OddsmithError, CutOff):  # Playing it directly will say what is wrong, or count it as cut off.
                    following, entry = LOST, None
                if entry is not None:
                    waiting, mark, turns = self._descend(entry, calls, position), 0, 0
                    if not waiting:
                        self.slots[2 * slot], following = self.slots[2 * slot] or LOST, LOST
                turns += 1
                if tallies:
                    mark += self.mark(tallies.items())
                if following == ENDED and type(outcome) is End:
                    mark += self._factor(tuple(outcome.results.items()))
                elif following is None and turns > LONGEST_CERTAINTY:
                    following = LOST
                if following is not None:  # Otherwise the next position is new, and play goes on into it.
                    whole &= following != LOST
                    self._link(waiting, following, 0 if following == LOST else mark, turns)
                    break
                position, depth = outcome, 0
        return whole

    def _link(self, slots: Iterable[int], entry: int, mark: int, turns: int) -> None:
        for slot in slots:
            self.slots[2 * slot] = entry
            if mark:
                self.slots[2 * slot + 1] = mark % PRIME
        if turns > self.span:
            self.span = turns

    def add_nodes(self, total: int, running: Sequence[int] | None, count: int) -> range | None:
        """So many new nodes for one use of the stream, with blank slots. Gives None if they would be too wide."""
        weights = running if running is not None and total > _WIDEST_WEIGHTED else None
        if total > (2**32 if weights else _WIDEST):
            return None
        first, width = self.used, 1 + 2 * len(weights) if weights else total
        self.used += count * width
        if 2 * self.used > len(self.slots):
            old, self.memory = self.memory, numpy.zeros(4 * self.used, numpy.uint64)
            self.memory[: 2 * first], self.slots = old[: 2 * first], self.memory.data
        node = (total - 1) << 32 | first
        if weights:
            self.searches, node = True, node | SEARCHED
            added = self.memory[2 * first : 2 * self.used : 2].reshape(count, width)
            added[:, : 1 + len(weights)] = len(weights), *weights
        return range(node, node + count * width, width)

    def _add(self, call: _Call, position: Position, depth: int) -> int:
        """A new node, or LOST if it would be too wide."""
        total, _, running = call
        nodes = self.add_nodes(total, running, 1)
        if nodes is None:
            return LOST
        self.firsts.append(nodes[0] & SEARCHED - 1)
        self._owners.append(position)
        self.depths.append(depth)
        return nodes[0]

    def _descend(self, entry: int, calls: list[_Call], position: Position) -> Sequence[int]:
        """Follow a turn's calls from its first node, adding nodes on the way. Gives the blank slots at its end."""
        reached: Sequence[int] = ()
        for depth, call in enumerate(calls, 1):
            total, number, running = call
            if reached and not (entry := self.slots[2 * reached[0]]):
                self._link(reached, entry := self._add(call, position, depth), 0, 0)
            if entry == LOST:
                return ()
            if entry >> 32 != total - 1:
                raise unrepeatable()
            first, slots = entry & SEARCHED - 1, outcome_slots(total, number, running)
            reached = range(first + slots.start, first + slots.stop)
        if not reached or self.slots[2 * reached[0]]:
            raise unrepeatable()
        return reached
