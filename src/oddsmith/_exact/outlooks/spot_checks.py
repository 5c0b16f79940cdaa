"""The last guard on a graph of outlooks: random plays, with real outcomes, must go just where the graph says.

At each call, a real outcome after the real play so far must lead to the same place as its group's outcome does after
the node's own way. Then each turn is played again with no marks, and must end in the same way.

Some plays begin at each table call in the rules, so a branch that is seldom taken is checked as well as any other.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from oddsmith._exact.graph import Graph
from oddsmith._exact.outlooks.groups import Groups
from oddsmith._exact.outlooks.keys import NoKey
from oddsmith._exact.outlooks.marks import OutlookKey
from oddsmith._exact.outlooks.runs import Choice, Runner, Stop, Way
from oddsmith._exact.probe import Luck
from oddsmith._frontier.doubt import Doubt
from oddsmith._rules.turns import START, End, Outcome, Position
from oddsmith._values import Number

Find = Callable[[Outcome], int | None]
_STEPS, _LONGEST_GAME = 300, 100
_WENT_DIFFERENT_WAYS = "two paths that were followed as one have gone different ways"


class _Played(NamedTuple):
    """A whole turn, and the node and tallies that it gave."""

    position: Position
    inputs: tuple[object, ...]
    node: int | None
    tallies: Mapping[str, Number]


class SpotChecks:
    """Each of its checks raises Doubt if it fails."""

    def __init__(
        self,
        runner: Runner,
        ways: Mapping[int, Way],
        outlooks: Mapping[OutlookKey, int],
        groups_at: Callable[[Way], Groups],
    ) -> None:
        self._runner, self._ways, self._outlooks = runner, ways, outlooks
        self._groups_at = groups_at
        self._luck, self._steps = Luck(), 0
        self._groups: dict[int, Groups] = {}
        self._played: list[_Played] = []

    def play(self, graph: Graph, find: Find) -> None:
        """Play some games with the marks in place, each for as long as it stays where the graph has been listed."""
        while self._steps < _STEPS:
            position: Outcome = START
            last = self._steps + _LONGEST_GAME
            while position is not None and type(position) is not End and self._steps < last:
                position = self._play_turn(position, (), graph, find)
        self._play_from_each_call(graph, find)

    def _play_from_each_call(self, graph: Graph, find: Find) -> None:
        nodes: dict[int, list[int]] = {}
        for key, node in self._outlooks.items():
            if graph.edges(node):
                nodes.setdefault(key.site, []).append(node)
        last = self._steps + _STEPS
        for turns, at_one_call in enumerate(cycle(nodes.values())):
            if self._steps >= last and turns >= len(nodes):
                return
            way = self._ways[self._luck.choice(at_one_call)]
            self._play_turn(way.position, way.inputs, graph, find)

    def _play_turn(self, position: Position, inputs: tuple[object, ...], graph: Graph, find: Find) -> Outcome:
        """Play on from some inputs, which are those of a node's own way if there are any."""

        def node_of(reached: Outcome | Stop) -> int | None:
            if not isinstance(reached, Stop):
                return find(reached)
            return None if reached.key is None else self._outlooks.get(reached.key)

        runner, node, is_on_its_way = self._runner, find(position), bool(inputs)
        self._steps += 1
        if node is None or not graph.edges(node):
            return None
        reached = runner.run(position, inputs)
        while not (isinstance(reached, Stop) and reached.key is None):
            following = node_of(reached)
            if not is_on_its_way and all(graph.target[edge] != following for edge in graph.edges(node)):
                raise Doubt("a play has left the graph")
            is_on_its_way = False
            if not isinstance(reached, Stop):
                self._played.append(_Played(position, inputs, following, runner.all_tallies()))
                return reached
            if following is None or not graph.edges(node := following):
                break
            self._steps += 1
            outcome, way = self._outcome_at(reached), self._ways[node]
            listed = way.inputs + way.stop.inputs_for(self._listed_for(outcome, node))
            expected, gain = node_of(runner.run(way.position, listed)), runner.tallies
            reached = runner.run(position, inputs := inputs + way.stop.inputs_for(outcome))
            if runner.tallies != gain:
                raise Doubt(_WENT_DIFFERENT_WAYS)
            if node_of(reached) != expected:
                self._need_the_same_end(Way(position, inputs, way.stop), way._replace(inputs=listed), find)
                break
        return None

    def _need_the_same_end(self, real: Way, listed: Way, find: Find) -> None:
        """A key may tell apart two values that the rules cannot, such as Counters that were filled in another order.

        Then the two plays must go on alike to the end of the turn, given the same outcomes.
        """
        runner, more = self._runner, tuple[object, ...]()
        for _ in range(_LONGEST_GAME):
            one, gain = runner.run(real.position, real.inputs + more), runner.tallies
            other = runner.run(listed.position, listed.inputs + more)
            if runner.tallies != gain or isinstance(one, Stop) != isinstance(other, Stop):
                raise Doubt(_WENT_DIFFERENT_WAYS)
            if not isinstance(one, Stop):
                if find(one) != find(other):
                    raise Doubt(_WENT_DIFFERENT_WAYS)
                return
            more += one.inputs_for(self._outcome_at(one))

    def _outcome_at(self, stop: Stop) -> object:
        if isinstance(stop.call, Choice):
            return stop.call.options[self._luck.below(len(stop.call.options))]
        return stop.call.made().sample(self._luck)

    def _listed_for(self, outcome: object, node: int) -> object:
        if node not in self._groups:
            self._groups[node] = self._groups_at(self._ways[node])
        with suppress(NoKey):
            return self._groups[node].listed_for(outcome)
        return outcome

    def play_again(self, runner: Runner, find: Find) -> None:
        """Play the same turns with no marks."""
        for position, inputs, node, tallies in self._played:
            reached = runner.run(position, inputs)
            if isinstance(reached, Stop) or (find(reached), runner.all_tallies()) != (node, tallies):
                raise Doubt("the marks have changed a turn")
