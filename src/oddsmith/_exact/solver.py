"""The exact mean total reward from every node, when player 0 maximizes it and player 1 minimizes it.

Write worth(edge) = rewards[edge] + mean[target of the edge]. Then

    mean[node] = payoffs[node]                 at an end,
    mean[node] = Σ chance × worth(edge)        at a chance node,
    mean[node] = max or min of worth(edge)     where player 0 or player 1 decides.

Components are solved from the ends backwards, so all that a component leads to is known by its turn. A node on no loop
takes one step of arithmetic, and a loop takes linear equations for each policy that is tried, unless it has a hub
(see `hubs`).

Where play can go on for ever, these equations have many solutions or none. So a value is really a series, which starts
(drift, mean) and is compared in that order: see `policies`. Where the drift is not 0, the total is infinite.
"""

from collections import deque
from collections.abc import Mapping, Sequence

from oddsmith._exact.bounds import Sweeper
from oddsmith._exact.graph import CHANCE, ENDED, Graph
from oddsmith._exact.hubs import solve_by_hub
from oddsmith._exact.meter import Meter
from oddsmith._exact.policies import MEAN, Term, Zeros, evaluate, step
from oddsmith._values import Number

_LOOPS_TO_JUDGE_BY, _LEAST_STEPS_AN_EDGE = 12, 2


class Solution:
    """The `drift` and `mean` of every node. Making one raises TooMuchWork if the fractions grow too costly."""

    def __init__(self, graph: Graph, rewards: Sequence[Number], payoffs: Mapping[int, Number], meter: Meter) -> None:
        sizes = {index: graph.edges_in(nodes) for index, nodes in enumerate(graph.components) if graph.loops(nodes)}
        edges_left = sum(sizes.values())
        meter.expect(edges_left * _LEAST_STEPS_AN_EDGE)
        self.graph, self.rewards, self.meter = graph, list(rewards), meter
        self.drift = Zeros()
        self.mean: list[Number] = [0] * len(graph)
        self._sweeper: Sweeper | None = None
        self.may_stay = False
        """Whether best play might go round some loop for ever."""
        rates = deque([0.0], maxlen=_LOOPS_TO_JUDGE_BY)  # What an edge cost in each of the latest loops.
        for index, nodes in enumerate(graph.components):
            node = nodes[0]
            if graph.owner[node] == ENDED:
                self.mean[node] = payoffs.get(node, 0)
            elif index in sizes:
                # Fractions only lengthen on the way back to the root, so an edge will cost no less than it has lately.
                meter.expect(edges_left * max(_LEAST_STEPS_AN_EDGE, min(rates)))
                before = meter.spent
                if not self._solve_by_hub(index, nodes):
                    self._solve_loop(index, nodes)
                rates.append((meter.spent - before) / sizes[index])
                edges_left -= sizes[index]
            else:
                self._solve_node(node)

    def worth(self, edge: int) -> tuple[Number, Number]:
        """The drift and mean of taking an edge."""
        target, reward = self.graph.target[edge], self.rewards[edge]
        return self.drift[target], self.mean[target] + reward if reward else self.mean[target]

    def best_edges(self, node: int) -> list[int]:
        """The edges that tie for best at a decision node."""
        worths = {edge: self.worth(edge) for edge in self.graph.edges(node)}
        best = max(worths.values()) if self.graph.owner[node] == 0 else min(worths.values())
        return [edge for edge, worth in worths.items() if worth == best]

    def _solve_node(self, node: int) -> None:
        edges = self.graph.edges(node) if self.graph.owner[node] == CHANCE else self.best_edges(node)[:1]
        step(self.graph, node, edges, self.rewards, (self.drift, self.mean), self.meter)

    def _solve_by_hub(self, index: int, nodes: Sequence[int]) -> bool:
        """Gives whether that could be done. With no decisions, or with endless play beyond, it is not tried."""
        graph = self.graph
        if self.drift or all(graph.owner[node] == CHANCE for node in nodes):
            return False
        components = graph.components
        self.mean[nodes[-1]] = self.mean[components.order[components.cuts[index] - 1]]  # The last solved is close by.
        return solve_by_hub(graph, nodes, self.rewards, self.mean, self.meter)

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
            stays = evaluate(graph, nodes, policy, self.rewards, series, self.meter)
            tried.add(tuple(policy.values()))
            better, tied = self._better_moves(policy, series)
            policy.update(better)
            if not better and (len(series) > 2 or not tied):
                break
            if tuple(policy.values()) in tried:  # As it is when nothing was better, but some moves tied.
                series.append(Zeros())
                tried.clear()
        self.may_stay |= stays
        for node in nodes:  # Policies that were tried may have left zeros, and an empty drift is quicker to skip.
            if not self.drift[node]:
                self.drift.pop(node, None)

    def _guess(self, index: int, nodes: Sequence[int]) -> dict[int, int]:
        """A first policy. A bad one only makes the iteration longer."""
        deciding = [node for node in nodes if self.graph.owner[node] != CHANCE]
        if not deciding:
            return {}
        try:
            self._sweeper = self._sweeper or Sweeper(self.graph, self.rewards, 15)
            return self._sweeper.guess(index, self.mean, self.meter)
        except OverflowError:
            return {node: self.graph.begin[node] for node in deciding}

    def _better_moves(self, policy: Mapping[int, int], series: Sequence[Term]) -> tuple[dict[int, int], bool]:
        """Player 1's improvements, or if there are none player 0's; and whether any move ties with the one in use."""
        graph, tied = self.graph, False
        better: tuple[dict[int, int], dict[int, int]] = ({}, {})  # For each player, by node.
        for node, used in policy.items():
            worths: dict[int, tuple[Number, ...]] = {
                edge: (*self.worth(edge), *[term[graph.target[edge]] for term in series[2:]])
                for edge in graph.edges(node)
            }
            self.meter.charge(len(worths) / 2, worths[used][MEAN])
            pick = max if graph.owner[node] == 0 else min
            best = pick(worths, key=worths.__getitem__)
            if worths[best] != worths[used]:
                better[graph.owner[node]][node] = best
            tied = tied or any(worth == worths[used] for edge, worth in worths.items() if edge != used)
        return better[1] or better[0], tied
