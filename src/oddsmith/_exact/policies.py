"""The value of playing one fixed way inside a loop.

Play may go on for ever, so a value is taken as a series. Discount each turn by 1/(1 + ρ); then for small ρ the
discounted total from a node is

    drift / ρ  +  mean  +  y₁ρ  +  y₂ρ²  + ...

`drift` is the gain per turn in the long run, and where it is 0, `mean` is the mean total. With P for one step along the
edges, r for the rewards, and τ for 1 at the start of a turn and 0 inside it, the terms obey

    drift = P drift,    mean = r + P mean − τ drift,    yₖ = P yₖ − τ yₖ₋₁.

On a closed set of nodes each equation fixes its term only up to a constant, and the next equation fixes that.
"""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from oddsmith._exact.components import strongly_connected
from oddsmith._exact.graph import Graph
from oddsmith._exact.linear import Meter, Rows, eliminate, weighted_sum
from oddsmith._values import Number

Policy = Mapping[int, int]
"""The edge taken at each decision node."""
Term = Any
"""One term of the series, indexed by node."""


class Zeros(dict[int, Number]):
    """A term that is 0 wherever it has not been set."""

    def __missing__(self, node: int) -> int:
        return 0


def taken(graph: Graph, policy: Policy, node: int) -> Sequence[int]:
    """The edges that play may follow from a node."""
    return (policy[node],) if node in policy else graph.edges(node)


def classes(graph: Graph, nodes: Sequence[int], policy: Policy) -> Iterator[tuple[Sequence[int], bool]]:
    """The components that a policy splits some nodes into, last first, and whether each is closed."""
    if not policy:
        yield nodes, graph.is_closed(nodes)
        return
    index = {node: at for at, node in enumerate(nodes)}
    onward = [[index.get(graph.target[edge], -1) for edge in taken(graph, policy, node)] for node in nodes]
    inner = [[at for at in each if at >= 0] for each in onward]
    cuts = array("i", accumulate(map(len, inner), initial=0))
    for part in strongly_connected(cuts[:-1], cuts[1:], array("i", [at for each in inner for at in each])):
        members = set(part)
        yield [nodes[at] for at in part], all(map(members.issuperset, map(onward.__getitem__, part)))


def evaluate(
    graph: Graph, nodes: Sequence[int], policy: Policy, rewards: Sequence[Number], series: Sequence[Term], meter: Meter
) -> bool:
    """Fill in each term of `series` for the nodes of one component, from its values at the nodes beyond.

    Gives whether play stays among some of them for ever.
    """
    stays = False
    for part, closed in classes(graph, nodes, policy):
        stays |= closed
        if not graph.loops(part):
            step(graph, part[0], taken(graph, policy, part[0]), rewards, series, meter)
            continue
        equations = _Equations(graph, part, policy, rewards, meter)
        if closed:
            equations.solve_closed(series)
        else:
            for power in range(len(series)):
                for node, value in equations.solve(equations.sources(series, power), series[power]).items():
                    series[power][node] = value
    return stays


def step(
    graph: Graph, node: int, edges: Sequence[int], rewards: Sequence[Number], series: Sequence[Term], meter: Meter
) -> None:
    """Fill in each term at a node that play does not come back to. Its `edges` are consecutive."""
    first, last = edges[0], edges[-1] + 1
    weights, targets, gains = graph.weight[first:last], graph.target[first:last], rewards[first:last]
    value: Number = 0
    for power, term in enumerate(series):
        if not (term or value or power == 1):
            continue
        terms = list(zip(weights, map(term.__getitem__, targets), strict=True))
        if power == 1 and any(gains):
            terms += zip(weights, gains, strict=True)
        if value and graph.starts_turn(node):
            terms.append((-sum(weights), value))
        value = terms[0][1] if len(terms) == 1 else weighted_sum(terms, sum(weights))
        if value or term[node]:
            term[node] = value
        meter.charge(len(terms) / 2, value)


class _Equations:
    """x = source + P x over one class."""

    def __init__(self, graph: Graph, nodes: Sequence[int], policy: Policy, rewards: Sequence[Number], meter: Meter):
        self.graph, self.rewards, self.meter = graph, rewards, meter
        self.edges = {node: taken(graph, policy, node) for node in nodes}
        self.totals = {node: sum([graph.weight[edge] for edge in edges]) for node, edges in self.edges.items()}
        self.starts = [node for node in nodes if graph.starts_turn(node)]

    def sources(self, series: Sequence[Term], power: int) -> Zeros:
        """What the equation for one term adds at each node."""
        sources, weight, rewards = Zeros(), self.graph.weight, self.rewards
        for node, edges in self.edges.items() if power == 1 else ():
            if gains := [(weight[edge], rewards[edge]) for edge in edges if rewards[edge]]:
                sources[node] = weighted_sum(gains, self.totals[node])
        if power and series[power - 1]:
            for node in self.starts:
                if earlier := series[power - 1][node]:
                    sources[node] -= earlier
        return sources

    def solve(self, sources: Zeros, beyond: Term, cut: int | None = None) -> dict[int, Number]:
        """`beyond` gives x outside the class. An edge into the node `cut` counts as leaving, with the value 0."""
        target, weight, inside = self.graph.target, self.graph.weight, self.edges
        if not (sources or beyond):
            return {}
        constants: dict[int, Number] = {}
        rows: Rows = {node: {node: -total} for node, total in self.totals.items()}
        for node, row in rows.items():
            leaving = [(self.totals[node], sources[node])]
            for edge in inside[node]:
                if (other := target[edge]) not in inside:
                    leaving.append((weight[edge], beyond[other]))
                elif other != cut:
                    row[other] = row.get(other, 0) + weight[edge]
            constants[node] = weighted_sum(leaving, 1)
            self.meter.charge(len(leaving), constants[node])
        return eliminate(rows, constants, self.meter) if any(constants.values()) else constants

    def solve_closed(self, series: Sequence[Term]) -> None:
        """Cut the class at one node; a long-run average is then a round trip's total over its length in turns."""
        cut = self.starts[0]

        def trip(sources: Zeros) -> dict[int, Number]:
            return self.solve(sources, None, cut) or dict.fromkeys(self.edges, 0)

        turns = Fraction(trip(Zeros.fromkeys(self.starts, 1))[cut])  # type: ignore[arg-type]
        drift = trip(self.sources([Zeros()], 1))[cut] / turns
        for node in self.edges:
            series[0][node] = drift
        for power in range(1, len(series)):
            values = trip(self.sources(series, power))
            average = trip(Zeros((node, values[node]) for node in self.starts))[cut] / turns
            for node, value in values.items():
                series[power][node] = value - average
