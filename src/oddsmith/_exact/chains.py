"""Makes a graph with no decisions into one in which play always stops, by turning each closed loop into an end.

In a finite chain, play is certain to reach either an end or a closed component: one that no edge leaves. Once there it
takes every edge of that component again and again. So all that a question can ask of such a game is what becomes of a
total, and that depends only on the rewards on those edges:

    all are 0                          it settles,
    some are above 0, and none below   it goes UP (and the other way round, DOWN),
    there are both signs               it follows the drift, which is the mean reward of a turn in the long run.

With both signs and no drift, the total keeps moving both ways, and has no limit.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field

from oddsmith._errors import OddsmithError
from oddsmith._exact.graph import ENDED, Graph
from oddsmith._exact.meter import Meter
from oddsmith._exact.policies import Zeros, evaluate
from oddsmith._values import Number, Results
from oddsmith._words import no_theory

UP, DOWN = 1, 2
"""How a total ends up in endless play, as bits. Both together mean that it has no limit."""


class NoLimit(OddsmithError):
    """The mean of a total that neither settles nor grows one way."""

    def __init__(self) -> None:
        super().__init__(no_theory.NO_LIMIT)


@dataclass(frozen=True)
class Endless:
    """The label of an end that stands for going round some nodes of `graph` for ever."""

    graph: Graph
    nodes: Sequence[int]
    results: Results = field(default_factory=dict)

    @property
    def moving(self) -> set[str]:
        """The tallies that never stop changing."""
        gains = {self.graph.gain[edge] for node in self.nodes for edge in self.graph.edges(node)}
        return {name for gain in gains for name in self.graph.gains[gain]}

    def fate(self, factors: Mapping[str, Number], meter: Meter) -> int:
        """Whether a weighted sum of the tallies goes UP, DOWN, both, or neither."""
        loop = self.graph.restricted(self.graph.edges, self.nodes)  # The loop alone, with nodes numbered from 0.
        gains = [loop.gains[gain] for gain in loop.gain]
        rewards = [sum(factors.get(name, 0) * amount for name, amount in gain.items()) for gain in gains]
        rises, falls = max(rewards) > 0, min(rewards) < 0
        if rises and falls:
            drift = Zeros()
            evaluate(loop, range(len(loop)), {}, rewards, [drift], meter)
            rises, falls = drift[0] >= 0, drift[0] <= 0
        return (UP if rises else 0) | (DOWN if falls else 0)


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
    return cut.restricted(cut.edges)  # Which drops the nodes that can no longer be reached.
