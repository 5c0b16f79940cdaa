"""Builds a game's graph by listing the turn at every position that play can reach, within the budget.

The search is breadth first, and `positions` is its queue. The invariant: from a position's node, the chance of going on
to each next position or End, with each gain, is just what its turn gives, for any moves that the players make. A turn
with no decision is one chance node. A turn with decisions has further nodes, labelled INSIDE.

Nothing is known to be right until `verify` has found that the rules do the same again.
"""

import math
import random
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, MutableSequence, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, cast

from oddsmith._budget import Budget, flag_hint
from oddsmith._errors import OddsmithError, OverBudget
from oddsmith._exact.graph import CHANCE, INSIDE, Edges, Graph
from oddsmith._exact.known_turns import KnownTurn, KnownTurns
from oddsmith._exact.refusals import what_grew
from oddsmith._exact.reruns import faults_on_kept_paths
from oddsmith._exact.turn_tree import Branch, Fork, Listing
from oddsmith._frontier.doubt import Doubt
from oddsmith._kernels import worth_compiling
from oddsmith._progress import report
from oddsmith._rules.cautions import merged
from oddsmith._rules.code_search import is_consulted
from oddsmith._rules.faults import Fault, unrepeatable
from oddsmith._rules.plays import changed_state, placed, replay
from oddsmith._rules.positions import Positions
from oddsmith._rules.purity import forbidding_random, sure_faults
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, Seat
from oddsmith._rules.turns import START, End, Outcome, Position, Turn
from oddsmith._values import Number
from oddsmith._words import no_theory

if TYPE_CHECKING:
    from oddsmith._exact.bulk import BulkListing

_MOST_PATHS_LISTED_TWICE, _POSITIONS_TO_JUDGE_BY = 300_000, 4_000
_PATHS_BEFORE_BULK, _WAITING_FOR_BULK, _SECONDS_TO_COME_A_PATH = 40_000, 150, 2e-5
"""A game with so many positions waiting is likely to have far to go, and has enough of them to repay a run in bulk."""


class Finding(NamedTuple):
    """A fault, with the node at which it was met and the turn that met it, if that is known."""

    node: int
    turn: Turn | None
    fault: Fault


class Exits(NamedTuple):
    """What a turn has tallied before a decision, and the node and gain that each option leads to."""

    tallies: Mapping[str, Number]
    edges: list[tuple[int, int]]


class Explorer:
    """The graph of a game, in which seated players are chance and the others have decision nodes."""

    merges_paths = False
    """Whether some paths were followed as one, so that those listed are fewer than the game has."""

    def __init__(
        self,
        setup: Setup,
        seats: Mapping[str, Seat],
        budget: Budget | None = None,
        *,
        needs_fractions: bool = True,
        known: KnownTurns | None = None,
    ) -> None:
        self.setup, self._known = setup, known
        self.budget = budget or setup.budget
        self.schema = setup.schema
        """The game's schema, widened to cover every result in the graph."""
        self.graph = Graph()
        self.listing = Listing(setup, seats, self.budget, needs_fractions=needs_fractions)
        self.graph.rough = self.listing.rough_tallies
        self.positions: MutableSequence[int] = []
        """The nodes at which turns begin, nearest the root first."""
        self.secret_turns: list[int] = []
        """The positions at which two players who decide know different things. There the graph shows them everything
        that either knows, which gives the games that are possible, but not their values.
        """
        self._nodes = Positions(setup)
        self._ends: dict[Hashable, int] = {}
        self._gains: dict[Hashable, int] = {}
        self._inner: dict[Hashable, int] = {}
        """The nodes inside the turn being listed, by their edges, so that equal ones are made only once."""
        self._seat_of = {player: index for index, player in enumerate(setup.players)}
        self._before, self._generator = setup.memory.snapshot(), random.getstate()
        self._roots, self._listed, self._is_whole = 0, 0, False
        self._may_try_bulk = needs_fractions  # A search for mistakes looks at each turn itself.
        self._bulk: BulkListing | None = None

    def explore(self, roots: Iterable[Position] = (START,)) -> "Explorer":
        """List every turn that can be reached from these positions."""
        for root in roots:
            self.place(root)
        self._roots = len(self.positions)
        self._list_all()
        self._is_whole = True
        self.verify()
        return self

    def _list_all(self) -> None:
        for done, node in enumerate(self.positions):  # The list grows as new positions are reached.
            self.expand(node)
            self._listed = done + 1
            if self.listing.paths_listed > self.budget.paths:
                raise self._over(no_theory.too_many_paths(self.budget.paths, flag_hint("paths")))
            if not done % 512:
                report("Listing positions", done)
                if self._wants_bulk() and self._listed_in_bulk():
                    return

    def _wants_bulk(self) -> bool:
        paths, waiting = self.listing.paths_listed, len(self.positions) - self._listed
        is_large = paths > _PATHS_BEFORE_BULK and waiting > _WAITING_FOR_BULK
        return self._may_try_bulk and is_large and worth_compiling(paths * _SECONDS_TO_COME_A_PATH)

    def _listed_in_bulk(self) -> bool:
        """Try once to list the whole game again, many positions at a time. If that fails, nothing has changed."""
        self._may_try_bulk = False
        labels = self.graph.label
        roots = [labels[node] for node in self.positions[: self._roots]]
        try:
            from oddsmith._exact.bulk import BulkListing

            bulk = BulkListing(self.setup, self.listing.seats, self.budget, roots, labels[self.positions[self._listed]])
        except (ImportError, Doubt):  # A browser has no NumPy.
            return False
        self._bulk, self.graph, self.positions = bulk, bulk.graph, bulk.positions()
        self.schema, self._gains, self.listing.paths_listed = bulk.schema, bulk.gains, bulk.paths
        self.listing.cautions = merged([*self.listing.cautions, *bulk.cautions])
        if bulk.refusal:
            raise self._over(bulk.refusal)
        return True

    def verify(self) -> None:
        """Make sure that the rules repeat."""
        if found := next(self.unrepeated(), None):
            raise self.with_play(found.fault, found.node, found.turn)

    def unrepeated(self) -> Iterator[Finding]:
        """Each turn found to use `random`, to remember something, or to go differently the second time."""
        kept = self.listing.kept
        faults = faults_on_kept_paths(self.listing, self._before)
        for index, fault in sorted(faults.items()):
            yield Finding(self.find(kept[index].turn.position) or 0, kept[index].turn, fault)
        if not faults:
            yield from islice(self._faults_on_other_paths(), 1)

    def _faults_on_other_paths(self) -> Iterator[Finding]:
        """Looks again at every path, but only if there are signs that some path has changed something."""
        memory = self.setup.memory
        if random.getstate() != self._generator:
            for node in self.positions[: self._listed]:
                try:
                    with forbidding_random():
                        deque(self.listing.paths(self.graph.label[node]), maxlen=0)  # Run each path, and keep nothing.
                except Fault as fault:
                    yield Finding(node, self.listing.turn(), fault)
        yield from (Finding(0, None, fault) for fault in sure_faults(memory, self._before, memory.first))
        is_changed = any(is_consulted(memory.functions, change.name) for change in memory.changes(self._before))
        can_list_again = self._is_whole and self.listing.paths_listed <= _MOST_PATHS_LISTED_TWICE
        if is_changed and can_list_again and not self._lists_the_same_again():
            yield Finding(0, None, unrepeatable())

    def _twin(self) -> "Explorer":
        """An explorer of the same game that has listed nothing yet."""
        return Explorer(self.setup, self.listing.seats, self.budget, needs_fractions=False)

    def _lists_the_same_again(self) -> bool:
        """A cache that is now full changes nothing. A prize that has been paid out once does."""
        again = self._twin()
        for node in self.positions[: self._roots]:
            again.place(self.graph.label[node])
        try:
            again._list_all()
        except OddsmithError:
            return False
        return again._outline() == self._outline()

    def _outline(self) -> tuple[object, ...]:
        """All of the graph that an answer depends on."""
        graph = self.graph
        ends = [(node, graph.label[node]) for node in graph.ends]
        return graph.owner, graph.target, graph.gain, list(graph.weight), graph.gains, ends

    def expand(self, node: int) -> None:
        """List the turn at one position."""
        position = self.graph.label[node]
        mark = None if self._nodes.is_flat(position) else self.setup.check_state(position)
        try:
            edges = self._flattened(self._tree(position), node)
            if mark is not None and self.setup.check_state(position) != mark:
                raise self._changed_state(position)
        except Fault as fault:
            raise self.with_play(fault, node, self.listing.turn()) from None
        if self.listing.has_secrets(position):
            self.secret_turns.append(node)
        if edges:
            self.graph.link(node, CHANCE, edges)
        self._inner.clear()

    def _tree(self, position: Position) -> Branch:
        """The turn at a position, from those that are known if it is there. The start may differ, so it never is."""
        listing, known = self.listing, self._known
        if known is None or position is START:
            return listing.tree(position, self.place, self.gain)
        if known and (turn := known.get(self.setup.check_state(position))):
            listing.paths_listed += turn.paths
            return {(self.place(outcome), 0, bottom): top for outcome, top, bottom in turn.outcomes}
        paths_before, decisions_before = listing.paths_listed, listing.decisions_met
        branch = listing.tree(position, self.place, self.gain)
        paths = listing.paths_listed - paths_before
        has_only_chance = listing.decisions_met == decisions_before and not (self._gains or listing.cautions)
        if has_only_chance and known.wants(paths):
            outcomes = [(self.graph.label[cast(int, node)], top, bottom) for (node, _, bottom), top in branch.items()]
            known.put(self.setup.check_state(position), KnownTurn(outcomes, paths))
        return branch

    def _changed_state(self, position: Position) -> Fault:
        """Lists the turn again, as far as a path that changes the state."""
        mark = self.setup.check_state(position)
        for _ in self.listing.paths(position):
            if self.setup.check_state(position) != mark:
                break
        return changed_state(self.setup, self.listing.turn())

    def with_play(self, fault: Fault, node: int, turn: Turn | None) -> Fault:
        """A fault in the turn at a node, with the shortest play that reaches it, unless the turn is not known."""
        if fault.play:
            return fault
        if turn is None:
            return placed(fault, self.setup, ())
        try:
            earlier = self.narrate(self.graph, self.graph.route(node))
        except (Fault, IndexError):  # The rules do not repeat, or the node is a root of its own.
            earlier = (Turn(START, (), {}),) if node else ()
        return placed(fault, self.setup, (*earlier, turn))

    @property
    def megabytes(self) -> float:
        """About how much the positions and results fill."""
        return self._nodes.bytes / 10**6

    def paths_to_a_position(self) -> float:
        """The mean number of paths through the turns listed so far."""
        return self.listing.paths_listed / max(1, self._listed)

    def exits(self, decision: Decision) -> Exits | None:
        """Where a decision's options lead, if the graph knows that without the turn being listed again."""
        return None

    def find(self, outcome: Outcome) -> int | None:
        """The node of a position or End, if it has one."""
        if self._bulk:
            return self._bulk.find(outcome)
        if type(outcome) is End:
            return self._ends.get(tuple(outcome.results.items()))
        return self._nodes.get(outcome)

    def place(self, outcome: Outcome) -> int:
        """The node of a position or End, made if need be."""
        if type(outcome) is End:
            node = self._ends.get(key := tuple(outcome.results.items()))
            if node is None:
                self.schema = self.setup.widened(self.schema, outcome.results)
                self._nodes.weigh(outcome)
                node = self._ends[key] = self._add(outcome)
        elif (node := self._nodes.get(outcome)) is None:
            self._nodes.put(outcome, len(self.graph.label))
            self.positions.append(node := self._add(outcome))
            if len(self.positions) > self.budget.states + 1:
                raise self._over(no_theory.too_many_positions(self.budget.states, flag_hint("states")))
        return node

    def gain(self, tallies: Mapping[str, Number]) -> int:
        """The index of what a path adds to the tallies."""
        index = self._gains.get(key := tuple(tallies.items()))
        if index is None:
            if not self._is_whole:  # Afterwards, a plan may ask about moves that are not in the graph.
                self.schema = self.setup.widened(self.schema, None, tallies)
            self._nodes.weigh(key)
            self._need_room()
            index = self._gains[key] = self.graph.add_gain(tallies)
        return index

    def _add(self, label: Outcome) -> int:
        self._need_room()
        return self.graph.add(label)

    def _need_room(self) -> None:
        if self.megabytes > self.budget.megabytes:
            raise self._over(no_theory.too_much_memory(self.budget.megabytes, flag_hint("megabytes")))

    def _over(self, reason: str) -> OverBudget:
        stride = max(1, (len(self.positions) - 1) // _POSITIONS_TO_JUDGE_BY)
        positions = [self.graph.label[node] for node in self.positions[1::stride]]
        grew = what_grew(positions, list(self.setup.carried), can_edit=not self.setup.has_built_in_rules)
        return OverBudget(f"{reason} {grew}".rstrip())

    def _flattened(self, branch: Branch, home: int | None = None) -> Edges:
        """A branch's edges. If it is just one decision, the node `home` becomes that decision and none are left."""
        if len(branch) == 1:
            ((target, gain, _),) = branch
            if not isinstance(target, Fork):
                return (target,), (gain,), (1,)
            if home is not None and len(target.branches) > 1:
                self.graph.link(home, self._seat_of[target.player], self._options(target))
                return ()
        (targets, gains, bottoms), tops = zip(*branch, strict=True), tuple(branch.values())
        if bottoms.count(bottoms[0]) == len(bottoms) and Fork not in map(type, targets) and math.gcd(*tops) == 1:
            return targets, gains, tops  # Most turns need no more than this.
        # Put every path's chance over one denominator, add up those that lead to the same place, and reduce.
        common = math.lcm(*bottoms)
        merged: dict[tuple[int, int], int] = {}
        for (target, gain, bottom), top in branch.items():
            if isinstance(target, Fork):
                key = self._entrance(self._seat_of[target.player], self._options(target))
            else:
                key = target, gain
            merged[key] = merged.get(key, 0) + top * (common // bottom)
        shared = math.gcd(*merged.values())
        return *zip(*merged, strict=True), tuple([weight // shared for weight in merged.values()])

    def _options(self, fork: Fork) -> Edges:
        entrances = [self._entrance(CHANCE, self._flattened(branch)) for branch in fork.branches]
        targets, gains = zip(*entrances, strict=True)
        return targets, gains, (1,) * len(targets)

    def _entrance(self, owner: int, edges: Edges) -> tuple[int, int]:
        """The target and gain of an edge into a node inside a turn. A node with one edge is stepped over."""
        targets, gains, _ = edges
        if len(targets) == 1:
            return targets[0], gains[0]
        node = self._inner.setdefault((owner, edges), fresh := len(self.graph.label))
        if node == fresh:
            self.graph.link(self.graph.add(INSIDE), owner, edges)
        return node, 0

    def narrate(self, graph: Graph, edges: Sequence[int]) -> tuple[Turn, ...]:
        """The turns that some edges from the root stand for, in this graph or one derived from it."""
        turns, position = [], graph.label[0]
        listing = Listing(self.setup, self.listing.seats, needs_fractions=False)
        for edge in edges:
            following = graph.label[graph.target[edge]]
            if following is not INSIDE:
                # The graph does not keep the rolls. Any path with the same outcome and tallies will do.
                wanted = self.find(following), graph.gains[graph.gain[edge]]
                for outcome in listing.paths(position):
                    if (self.find(outcome), {name: n for name, n in listing.tallies.items() if n}) == wanted:
                        break
                else:
                    raise unrepeatable()
                turns.append(replay(self.setup, listing.turn()))
                position = following
        return tuple(turns)
