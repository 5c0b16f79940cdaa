"""Builds a game's graph with a node for each outlook, in place of an edge for each path.

Each node keeps one way to reach it: a position, and the inputs so far. Its edges are found by running the turn that
way, with each group of the call's outcomes as one more input. The invariant is the plain Explorer's: from a position's
node, the chance of going on to each next position or End, with each total gain, is just what its turn gives.

Outlooks are shared between positions, and a loop in a turn that comes back to the same outlook is a loop in the graph.
"""

import math
import random
from array import array
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import repeat
from typing import Self

from oddsmith._exact.components import strongly_connected
from oddsmith._exact.explorer import Exits, Explorer
from oddsmith._exact.graph import CHANCE, INSIDE, Graph
from oddsmith._exact.outlooks.groups import Groups, groups_of
from oddsmith._exact.outlooks.keys import belongs_to_a_run
from oddsmith._exact.outlooks.marks import Marks, OutlookKey
from oddsmith._exact.outlooks.runs import Choice, Runner, Stop, Throw, Way
from oddsmith._exact.outlooks.spot_checks import SpotChecks
from oddsmith._exact.probe import refuse_if_endless
from oddsmith._exact.refusals import too_heavy, too_many_calls
from oddsmith._exact.turn_tree import Unproved
from oddsmith._frontier.doubt import Doubt
from oddsmith._progress import report
from oddsmith._rules.cautions import with_caution
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault, Recursion
from oddsmith._rules.identity import is_fixed
from oddsmith._rules.picks import FromItems
from oddsmith._rules.plays import replay
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, Seat
from oddsmith._rules.turns import START, Event, Position, Turn
from oddsmith._rules.weights import Weights, needs_fraction
from oddsmith._values import ATOMS

_COST_OF_AN_OUTLOOK, _ITEMS_TO_A_CALL = 60, 8
"""Reading an outlook takes about as long as so many table calls, and one more for every so many items in a bag."""
_NODES_TO_JUDGE_BY, _RUNS_TO_JUDGE_BY, _REPORT_EVERY, _MOST_GROUPS_KEPT = 5_000, 10_000, 5_000, 2_000
_DEPTHS_TO_TRY, _TRIES_AT_A_DEPTH = frozenset({24, 48, 96, 192, 384}), 10


class OutlookExplorer(Explorer):
    """It raises Doubt if the game does not suit it, or too few paths share an outlook. Then list the paths instead."""

    merges_paths = True

    def __init__(self, setup: Setup, seats: Mapping[str, Seat], marks: Marks | None) -> None:
        """With no `marks`, every path is a node of its own."""
        super().__init__(setup, seats)
        if setup.carried:
            raise Doubt("the totals of tallies are carried from turn to turn")
        self._marks = marks or None
        self._lasting = marks.lasting if marks else {}
        self._runner = Runner(setup, seats, self._marks)
        self.graph.rough = self._runner.rough_tallies
        self.ways: dict[int, Way] = {}
        """A way to each node inside a turn."""
        self._outlooks: dict[OutlookKey, int] = {}
        self._inputs: list[object] = []
        """For each edge from such a node, an outcome or a move that takes it."""
        self._groups: dict[tuple[Chance, int], Groups] = {}
        self._waiting: deque[int] = deque()
        self._stops = self.work = 0
        """How many runs have stopped at a call, and what they have cost."""
        self._most_work = math.inf

    def marked(self) -> AbstractContextManager[None]:
        """A block in which runs have outlooks."""
        self._runner.surroundings.note()
        return self._marks.in_place() if self._marks else nullcontext()

    def list_all(self, most_runs_to_a_position: float = math.inf) -> Self:
        """List the whole game, unless its positions take more runs than that, on average."""
        tries: Counter[int] = Counter()
        is_judged = False
        with self.marked():
            self.place(START)
            for done, node in enumerate(self.positions, 1):  # The list grows as new positions are reached.
                self._list_turn(node, tries)
                if (runs := self.listing.paths_listed) > self.budget.paths or len(self.ways) * 4 > self.budget.states:
                    raise Doubt("too much in all")
                if runs > _RUNS_TO_JUDGE_BY and done > 1 and not is_judged:
                    is_judged = True
                    if runs > most_runs_to_a_position * len(self.positions):
                        raise Doubt("little is saved")
        self._is_whole = True
        self.verify()
        return self

    def _list_turn(self, node: int, tries: Counter[int]) -> None:
        """List a position's turn, nearest its start first. `tries` counts the searches for an endless path."""
        runs, nodes, stops = self.listing.paths_listed, len(self.ways), self._stops
        self._most_work = self.work + self.budget.turn_paths
        self.follow(node, 1)
        while self._waiting:
            way = self.ways[inner := self._waiting.popleft()]
            if (depth := len(way.inputs)) >= self.budget.turn_calls:
                raise too_many_calls(self.setup, self._runner.place_of(way))
            if depth in _DEPTHS_TO_TRY and tries[depth] < _TRIES_AT_A_DEPTH:
                tries[depth] += 1
                refuse_if_endless(self.setup, way.position, way.inputs)
            if not self.follow(inner, self.budget.turn_paths + runs - self.listing.paths_listed):
                raise Doubt("too many outcomes")
            made = len(self.ways) - nodes
            if made > _NODES_TO_JUDGE_BY and self._stops - stops == made:
                raise Doubt("no two paths share an outlook")

    def follow(self, node: int, most_runs: int) -> bool:
        """Give a node its edges, unless that would take more than so many runs."""
        if node not in self.ways:
            position = self.graph.label[node]
            if not is_fixed(position):
                raise Doubt("the turn could change its state")
            target, gain = self._step(position, ())
            self._link(node, CHANCE, [(target, gain, 1, None)])
            return True
        position, inputs, stop = way = self.ways[node]
        groups = self.groups_at(way)
        if groups.size > most_runs:
            return False
        if isinstance(stop.call, Choice) and stop.call.weights is None and groups.size > 1:
            edges = [(*self._step(position, (*inputs, move)), 1, move) for move, _ in groups.outcomes()]
            self._link(node, self._seat_of[stop.call.player], edges)
            return True
        weights: dict[tuple[int, int], int] = {}
        firsts = []
        for outcome, weight in groups.outcomes():
            edge = self._step(position, inputs + stop.inputs_for(outcome))
            if edge not in weights:
                weights[edge] = 0
                firsts.append(outcome)
            weights[edge] += weight
        shared = math.gcd(*weights.values())
        self._link(
            node, CHANCE, [(*edge, weights[edge] // shared, first) for edge, first in zip(weights, firsts, strict=True)]
        )
        return True

    def _link(self, node: int, owner: int, edges: Sequence[tuple[int, int, int, object]]) -> None:
        targets, gains, weights, inputs = zip(*edges, strict=True)
        self.graph.link(node, owner, (targets, gains, weights))
        self._inputs.extend(inputs)

    def _step(self, position: Position, inputs: tuple[object, ...]) -> tuple[int, int]:
        """The node that some inputs lead to, made if need be, and the gain since the last of them."""
        self.listing.paths_listed = runs = self.listing.paths_listed + 1
        if not runs % _REPORT_EVERY:
            report("Listing the paths through a turn", runs)
        runner = self._runner
        try:
            reached = runner.run(position, inputs)
            gain = self.gain(runner.tallies) if runner.tallies else 0
            if type(reached) is not Stop:
                return self.place(reached), gain
        except Recursion:  # Marked code takes more of the stack, so the game's own may be sound.
            raise Doubt("too deep") from None
        except Fault as fault:
            raise self._with_its_play(fault, position, inputs) from None
        self._stops += 1
        self.work += _COST_OF_AN_OUTLOOK + len(inputs) + reached.size // _ITEMS_TO_A_CALL
        if self.work > self._most_work:
            raise Doubt("too many outlooks")
        fresh = len(self.graph)
        node = fresh if reached.key is None else self._outlooks.setdefault(reached.key, fresh)
        if node == fresh:
            self.ways[self.graph.add(INSIDE)] = Way(position, inputs, reached)
            self._waiting.append(node)
        return node, gain

    def _with_its_play(self, fault: Fault, position: Position, inputs: tuple[object, ...]) -> Fault:
        """A fault is the game's own only if it comes up with no outlook being read, too."""
        plain = Runner(self.setup, self.listing.seats, None)
        try:
            reached = plain.run(position, inputs)
            if isinstance(reached, Stop):
                if isinstance(reached.call, Throw):
                    reached.call.made()
            else:
                self.place(reached)
        except Fault:
            return self.with_play(fault, self.find(position) or 0, plain.told(position, inputs))
        raise Doubt("a fault does not repeat")

    def groups_at(self, way: Way) -> Groups:
        """The moves at a stop, or the groups of its outcomes."""
        call = way.stop.call
        if isinstance(call, Choice):
            self._vet(call.weights, way)
            self._need_no_closures(call.options)
            moves = [each for each in zip(call.options, call.weights or repeat(1), strict=False) if each[1]]
            return Groups(len(moves), lambda: iter(moves))
        try:
            chance = self._with_lasting_items(call.made())
        except Fault as fault:
            fault.place = fault.place or self._runner.place_of(way)
            raise self._with_its_play(fault, way.position, way.inputs) from None
        except Exception:  # The plain listing will say where.
            raise Doubt("a bad argument") from None
        self._vet(chance.weights, way)
        if (groups := self._groups.get((chance, id(way.stop.reading)))) is None:
            if too_heavy(chance, self.budget):
                raise Doubt("the weights are too long")
            groups = groups_of(chance, way.stop.reading, self._lasting)
            if groups.size <= _MOST_GROUPS_KEPT and chance.call not in ("pick", "draw"):  # Those are made afresh.
                listed = list(groups.outcomes())
                groups = self._groups[chance, id(way.stop.reading)] = groups._replace(outcomes=lambda: iter(listed))
        return groups

    def _with_lasting_items(self, chance: Chance) -> Chance:
        """One run's outcomes are handed to another, so they must be values, or objects that outlive both."""
        if not isinstance(chance, FromItems) or isinstance(chance.items, range):
            return chance
        if ATOMS.issuperset(map(type, chance.items)):
            return chance
        if self.setup.memory.tells_look_alikes_apart:
            raise Doubt("the rules use `is`")
        if all(map(is_fixed, chance.items)):
            self._need_no_closures(chance.items)
            return chance
        if all(id(item) in self._lasting for item in chance.items):
            return chance.preserved(lambda items: items, self.setup.memory.kind_of)
        raise Doubt("the items could be changed")

    def _need_no_closures(self, items: Iterable[object]) -> None:
        if any(belongs_to_a_run(item, self._lasting) for item in items):
            raise Doubt("a function that one run made would be handed to another")

    def _vet(self, weights: Sequence[int] | None, way: Way) -> None:
        if isinstance(weights, Unproved):
            self.listing.rests_on_floats = True
        elif isinstance(weights, Weights):
            if weights.inexact is not None:
                raise needs_fraction(weights, self._runner.place_of(way))
            if weights.caution:
                weights.place = weights.place or self._runner.place_of(way)
                self.listing.cautions = with_caution(self.listing.cautions, weights)

    def verify(self) -> None:
        """Raise Doubt unless the graph can be solved, and random plays of the rules bear it out."""
        if random.getstate() != self._generator or self.setup.memory.changes(self._before):
            raise Doubt("the rules remember something")
        self._need_loops_that_stop()
        checks = SpotChecks(self._runner, self.ways, self._outlooks, self.groups_at)
        with self.marked():
            checks.play(self.graph, self.find)
        checks.play_again(Runner(self.setup, self.listing.seats, None), self.find)

    def _need_loops_that_stop(self) -> None:
        """The solvers count endless play in turns, so a loop inside a turn must be one that chance is sure to leave."""
        graph = self.graph
        stops = array("I", [graph.stop[node] if node in self.ways else graph.begin[node] for node in range(len(graph))])
        for nodes in strongly_connected(graph.begin, stops, graph.target):
            is_a_loop = nodes[0] in self.ways and graph.loops(nodes)
            if is_a_loop and (graph.is_closed(nodes) or any(graph.owner[node] != CHANCE for node in nodes)):
                raise Doubt("a turn may never end")

    def exits(self, decision: Decision) -> Exits | None:
        runner = self._runner
        with self.marked(), suppress(Doubt):
            reached = runner.run(decision._position, decision.seen, shows_are_inputs=True)
            if isinstance(reached, Stop) and isinstance(reached.call, Choice) and reached.call.weights is None:
                node = None if reached.key is None else self._outlooks.get(reached.key)
                edges = () if node is None else self.graph.edges(node)
                if [self._inputs[edge] for edge in edges] == list(decision.options):
                    return Exits(runner.all_tallies(), [(self.graph.target[at], self.graph.gain[at]) for at in edges])
        return None

    def narrate(self, graph: Graph, edges: Iterable[int]) -> tuple[Turn, ...]:
        """A graph that is derived from this one has each node's edges in the same order."""
        turns, position, node, source = [], self.graph.label[0], 0, 0
        events: list[Event] = []
        for edge in edges:
            own = self.graph.begin[node] + edge - graph.begin[source]
            if node in self.ways:
                events += [Event("", value) for value in self.ways[node].stop.inputs_for(self._inputs[own])]
            node, source = self.graph.target[own], graph.target[edge]
            if node not in self.ways:
                turns.append(replay(self.setup, Turn(position, tuple(events), {})))
                position, events = self.graph.label[node], []
        return tuple(turns)
