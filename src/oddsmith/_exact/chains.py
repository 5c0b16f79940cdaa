"""Makes a graph with no decisions into one in which play always stops, by turning each closed loop into an end."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._exact.graph import ENDED, Graph
from oddsmith._exact.linear import Meter
from oddsmith._exact.policies import Zeros, evaluate
from oddsmith._values import Number

UP, DOWN = 1, 2
"""How a total ends up in endless play, as bits. Both together mean that it has no limit."""


class NoLimit(OddsmithError):
    """The mean of a total that neither settles nor grows one way."""

    def __init__(self) -> None:
        super().__init__(
            "This mean has no limit: some games never end, and the total then keeps going both up and down. "
            "If some games do end, the condition '| ends' keeps only those."
        )


@dataclass(frozen=True)
class Endless:
    """The label of an end that stands for going round some nodes of `graph` for ever."""

    graph: Graph
    nodes: Sequence[int]
    results: Mapping[str, Any] = field(default_factory=dict)

    @property
    def moving(self) -> set[str]:
        """The tallies that never stop changing."""
        gains = {self.graph.gain[edge] for node in self.nodes for edge in self.graph.edges(node)}
        return {name for gain in gains for name in self.graph.gains[gain]}

    def fate(self, factors: Mapping[str, Number], meter: Meter) -> int:
        """Whether a weighted sum of the tallies goes UP, DOWN, both, or neither."""
        graph = self.graph
        rewards = {
            edge: sum(factors.get(name, 0) * amount for name, amount in graph.gains[graph.gain[edge]].items())
            for node in self.nodes
            for edge in graph.edges(node)
        }
        signs = {reward > 0 for reward in rewards.values() if reward}
        if len(signs) < 2:
            return (UP if True in signs else DOWN) if signs else 0
        drift = Zeros()
        evaluate(graph, self.nodes, {}, rewards, [drift], meter)  # type: ignore[arg-type]
        return UP if drift[self.nodes[0]] > 0 else DOWN if drift[self.nodes[0]] < 0 else UP | DOWN


def absorbing(graph: Graph) -> Graph:
    """The same chain, with an Endless end wherever play enters a loop that it cannot leave."""
    closed = [nodes for nodes in graph.components if graph.loops(nodes) and graph.is_closed(nodes)]
    if not closed:
        return graph
    cut = copy(graph)
    cut.label, cut.owner = graph.label[:], graph.owner[:]
    for nodes in closed:
        endless = Endless(graph, nodes)
        for node in nodes:
            cut.label[node], cut.owner[node] = endless, ENDED
    return cut.restricted(cut.edges)
