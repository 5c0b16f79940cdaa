"""The exact mean total reward from every node, when player 0 maximizes it and player 1 minimizes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from oddsmith._exact.bounds import Sweeper
from oddsmith._exact.graph import CHANCE, ENDED, Graph
from oddsmith._exact.linear import Meter, weighted_sum
from oddsmith._exact.policies import Term, Zeros, evaluate
from oddsmith._values import Number


class Solution:
    """Works backwards through the components; most need no equations at all.

    A node's value is (drift, mean), compared in that order: see `policies`. Where the drift is not 0, the total is
    infinite. Raises TooMuchWork when the fractions grow too costly.
    """

    def __init__(self, graph: Graph, rewards: Sequence[Number], payoffs: Mapping[int, Number], meter: Meter) -> None:
        self.graph, self.rewards, self.meter = graph, rewards, meter
        self.drift = Zeros()
        self.mean: list[Number] = [0] * len(graph)
        self._sweeper: Sweeper | None = None
        edges_left = len(graph.weight)
        for index, nodes in enumerate(graph.components):
            node = nodes[0]
            if graph.owner[node] == ENDED:
                self.mean[node] = payoffs.get(node, 0)
            elif graph.loops(nodes):
                # Fractions only lengthen on the way back to the root, so the rest will cost at least this much.
                known = graph.components.order[max(0, graph.components.cuts[index] - 8) : graph.components.cuts[index]]
                meter.expect(edges_left * min((meter.cost(self.mean[each]) for each in known), default=1) * 2)
                self._solve_loop(index, nodes)
            else:
                self._solve_node(node)
            edges_left -= sum([graph.stop[each] - graph.begin[each] for each in nodes])

    def worth(self, edge: int) -> tuple[Number, Number]:
        """The drift and mean of taking an edge."""
        target, reward = self.graph.target[edge], self.rewards[edge]
        return self.drift[target], self.mean[target] + reward if reward else self.mean[target]

    def best_edges(self, node: int) -> list[int]:
        """The edges that tie for best at a decision node."""
        worths = {edge: self.worth(edge) for edge in self.graph.edges(node)}
        best = (min if self.graph.owner[node] else max)(worths.values())
        return [edge for edge, worth in worths.items() if worth == best]

    def _solve_node(self, node: int) -> None:
        graph = self.graph
        first, last = graph.begin[node], graph.stop[node]
        drift: Number = 0
        if graph.owner[node] == CHANCE:
            weights, targets, rewards = graph.weight[first:last], graph.target[first:last], self.rewards[first:last]
            terms = list(zip(weights, map(self.mean.__getitem__, targets), strict=True))
            mean = weighted_sum([*zip(weights, rewards, strict=True), *terms] if any(rewards) else terms, sum(weights))
            if self.drift:
                drift = weighted_sum(zip(weights, map(self.drift.__getitem__, targets), strict=True), sum(weights))
        else:
            drift, mean = (min if graph.owner[node] else max)(map(self.worth, range(first, last)))
        if drift:
            self.drift[node] = drift
            mean -= drift * graph.starts_turn(node)
        self.mean[node] = mean
        self.meter.charge((last - first + 1) / 2, mean)

    def _solve_loop(self, index: int, nodes: Sequence[int]) -> None:
        """Policy iteration in fractions, from a first guess made in floats.

        Player 0 changes a move only once player 1 has no better reply, since changing both at once can cycle. Two terms
        of the series settle everything unless moves tie on both. A tie may hide a profitable stall, which shows in the
        third term; and should the policies still cycle, further terms break it.
        """
        graph = self.graph
        series: list[Term] = [self.drift, self.mean]
        policy = self._guess(index, nodes)
        tried: set[tuple[int, ...]] = set()
        while True:
            evaluate(graph, nodes, policy, self.rewards, series, self.meter)
            tried.add(tuple(policy.values()))
            better, tied = self._better_moves(policy, series)
            policy.update(better)
            if not better and (len(series) > 2 or not tied):
                break
            if tuple(policy.values()) in tried:
                series.append(Zeros())
                tried.clear()
        for node in nodes:
            if not self.drift[node]:
                self.drift.pop(node, None)

    def _guess(self, index: int, nodes: Sequence[int]) -> dict[int, int]:
        deciding = [node for node in nodes if self.graph.owner[node] != CHANCE]
        if not deciding:
            return {}
        try:
            self._sweeper = self._sweeper or Sweeper(self.graph, self.rewards)
            return self._sweeper.guess(index, self.mean, self.meter)
        except OverflowError:
            return {node: self.graph.begin[node] for node in deciding}

    def _better_moves(self, policy: Mapping[int, int], series: Sequence[Term]) -> tuple[dict[int, int], bool]:
        """Player 1's improvements, or if there are none player 0's; and whether any move ties with the one in use."""
        graph, tied = self.graph, False
        better: tuple[dict[int, int], ...] = ({}, {})
        for node, used in policy.items():
            worths: dict[int, tuple[Any, ...]] = {
                edge: (*self.worth(edge), *[term[graph.target[edge]] for term in series[2:]])
                for edge in graph.edges(node)
            }
            self.meter.charge(len(worths) / 2, worths[used][1])
            best = (min if graph.owner[node] else max)(worths, key=worths.__getitem__)
            if worths[best] != worths[used]:
                better[graph.owner[node]][node] = best
            tied = tied or any(worth == worths[used] for edge, worth in worths.items() if edge != used)
        return better[1] or better[0], tied
