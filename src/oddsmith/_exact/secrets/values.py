"""The value of every node in a game with secret turns, and each player's mix in each of those turns.

Each node has two numbers: the least that the first player's mixes are proved to get from there, and the most that the
second player's mixes are proved to give. The true value lies between them, and is exact where they are equal.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from random import Random

from oddsmith._exact.amounts import Amount, Interval
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.graph import CHANCE, ENDED, Graph
from oddsmith._exact.linear import weighted_sum
from oddsmith._exact.meter import Meter, TooMuchWork
from oddsmith._exact.secrets.loops import Loop
from oddsmith._exact.secrets.mixes import BestMixes
from oddsmith._exact.secrets.regrets import close_mixes
from oddsmith._exact.secrets.turns import Exit, Mix, SecretTurn
from oddsmith._progress import report
from oddsmith._rules.turns import Outcome
from oddsmith._rules.weights import whole_weights
from oddsmith._values import Number

MixesByNode = Mapping[int, Sequence[Mix]]
"""Both players' mixes in each secret turn."""
_MOST_BITS, _MOST_BITS_IN_A_HURRY, _BITS_KEPT = 4_000, 400, 80


class SecretValues:
    """A solved game. `rewards` has what each of the graph's gains is worth, and `payoffs` what each end is."""

    def __init__(
        self,
        explorer: Explorer,
        place: Callable[[Outcome], int],
        rewards: Sequence[Number],
        payoffs: Mapping[int, Number],
    ) -> None:
        self._whole, self._rewards, self._work = explorer.graph, rewards, explorer.setup.budget.work
        self._meter = Meter.lenient(self._work)
        self.turns: dict[int, SecretTurn] = {}
        for done, node in enumerate(explorer.secret_turns):
            report("Listing the secret turns", done, len(explorer.secret_turns))
            self.turns[node] = SecretTurn(explorer.setup, self._whole.label[node], place, explorer.gain)
        self.mixes: dict[int, Sequence[Mix]] = {}
        self._graph = graph = self._relinked({node: dict.fromkeys(turn.exits, 1) for node, turn in self.turns.items()})
        self._sides = [[payoffs.get(node, 0) for node in range(len(graph))] for _ in (0, 1)]
        for nodes in graph.components:
            if graph.loops(nodes):
                self._solve_loop(nodes)
            elif graph.owner[nodes[0]] != ENDED:
                self._solve_node(nodes[0])
        self.is_exact = self._sides[0] == self._sides[1]

    def __getitem__(self, node: int) -> Amount:
        low, high = (side[node] for side in self._sides)
        return low if low == high else Interval(low, high)

    def worth(self, seat: int, exit_: Exit) -> Number:
        """What a player is sure of from an exit, as its worth to the first player."""
        target, gain = exit_
        return self._sides[seat][target] + self._rewards[gain] if gain else self._sides[seat][target]

    def _solve_node(self, node: int) -> None:
        graph, found = self._graph, list[Number]()
        mixes = self._best_mixes(self.turns[node]) if node in self.turns else []
        exits = [(graph.target[edge], graph.gain[edge]) for edge in graph.edges(node)]
        for seat in (0, 1):
            worth = partial(self.worth, seat)
            if turn := self.turns.get(node):
                found.append(turn.guarantee(seat, mixes[seat], worth))
            elif graph.owner[node] == CHANCE:
                weights = [graph.weight[edge] for edge in graph.edges(node)]
                found.append(weighted_sum(zip(weights, map(worth, exits), strict=True), sum(weights)))
            else:
                found.append((min if graph.owner[node] else max)(map(worth, exits)))
        if mixes:
            self.mixes[node] = mixes
        self._meter.charge(2 * len(exits), found[0])
        self._keep(node, *found)

    def _best_mixes(self, turn: SecretTurn) -> Sequence[Mix]:
        """By the linear programs; or, for a turn that is too large for those, mixes that are close to best."""
        largest = max(sum(len(choice.lines) for choices in part.choices for choice in choices) for part in turn.parts)
        # A program takes about the square of its size in steps, and much more if it is dense.
        if largest * largest <= self._meter.limit / 4:
            meter = Meter(self._meter.limit * 3 // 4)
            with suppress(TooMuchWork):
                mixes = [BestMixes(turn, seat, partial(self.worth, seat), meter).by_the_rule() for seat in (0, 1)]
                self._meter.charge(meter.spent, 1)
                return mixes
        return close_mixes(turn, partial(self.worth, 0), self._meter)

    def _solve_loop(self, nodes: Sequence[int]) -> None:
        first, second = Loop(
            self._graph, nodes, self.turns, self._rewards, self._sides, self._meter, self._work
        ).solved()
        self.mixes.update({node: (first.mixes[node], second.mixes[node]) for node in first.mixes})
        for node in nodes:
            self._keep(node, first.values[node], second.values[node])

    def _keep(self, node: int, low: Number, high: Number) -> None:
        """Each secret turn can multiply the length of a fraction, so long ones are rounded outwards."""
        bits = max(low.denominator, high.denominator).bit_length()
        most = _MOST_BITS if self._meter.spent < self._work else _MOST_BITS_IN_A_HURRY
        if bits > (most if low == high else _BITS_KEPT):
            # A power of two that keeps enough figures, even of a very small number.
            unit = Fraction(2) ** (math.frexp(min(max(-low, high), 1))[1] - _BITS_KEPT)
            low, high = math.floor(low / unit) * unit, math.ceil(high / unit) * unit
        self._sides[0][node], self._sides[1][node] = low, high

    def _relinked(self, chances: Mapping[int, Mapping[Exit, Number]]) -> Graph:
        """The game's graph, with each secret turn as one chance node. The nodes that were inside it become ends."""
        whole, graph = self._whole, Graph(self._whole.gains)
        graph.rough, unused = whole.rough, self._inside_secret_turns
        for node, label in enumerate(whole.label):
            graph.add(label)
            first, last = whole.begin[node], whole.stop[node]
            if node in chances:
                targets, gains = zip(*chances[node], strict=True)
                graph.link(node, CHANCE, (targets, gains, whole_weights(list(chances[node].values()))))
            elif node not in unused:
                edges = whole.target[first:last], whole.gain[first:last], whole.weight[first:last]
                graph.link(node, whole.owner[node], edges)
        graph.ends = whole.ends
        return graph

    @cached_property
    def _inside_secret_turns(self) -> set[int]:
        whole, inside, waiting = self._whole, set(), list(self.turns)
        while waiting:
            for edge in whole.edges(waiting.pop()):
                if not whole.starts_turn(target := whole.target[edge]) and target not in inside:
                    inside.add(target)
                    waiting.append(target)
        return inside

    def as_played(self, mixes: MixesByNode) -> Graph:
        """The game's graph, with both players' mixes as chance."""
        chances = {}
        for node, (first, second) in mixes.items():
            turn = self.turns[node]
            chances[node] = turn.chances(turn.reach(0, first), turn.reach(1, second))
        return self._relinked(chances)

    @cached_property
    def other_mixes(self) -> MixesByNode:
        """Mixes that are just as good, picked at random from all of those. They are the same every time."""
        meter, random = Meter.lenient(self._work), Random(0)
        return {
            node: [BestMixes(turn, seat, partial(self.worth, seat), meter).widest(random) for seat in (0, 1)]
            for node, turn in self.turns.items()
        }
