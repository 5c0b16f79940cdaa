"""The value of playing one fixed way inside a loop.

Play may go on for ever, so a value is taken as a series. Discount each turn by 1/(1 + ρ); then for small ρ the
discounted total from a node is

    drift / ρ  +  mean  +  y₁ρ  +  y₂ρ²  + ...

`drift` is the gain per turn in the long run, and where it is 0, `mean` is the mean total. With P for one step along the
edges, r for the rewards, and τ for 1 at the start of a turn and 0 inside it, the terms obey

    drift = P drift,    mean = r + P mean − τ drift,    yₖ = P yₖ − τ yₖ₋₁.

On a closed set of nodes each equation fixes its term only up to a constant, and the next equation fixes that.

In the code, `series[0]` is drift, `series[1]` is mean and `series[k + 1]` is yₖ. P follows the edges that are `taken`,
r is `rewards`, and τ is `graph.starts_turn`. Each equation has the form x = source + P x, where the source needs only
the term before, so the terms are found in order.
"""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from oddsmith._exact.components import strongly_connected
from oddsmith._exact.graph import Graph
from oddsmith._exact.linear import solve_exactly, weighted_sum
from oddsmith._exact.meter import Meter
from oddsmith._values import Number

Policy = Mapping[int, int]
"""The edge taken at each decision node."""
MEAN = 1
"""The place in the series of the one term that the rewards enter."""


class Zeros(dict[int, Number]):
    """A term that is 0 wherever it has not been set."""

    def __missing__(self, node: int) -> int:
        return 0


Term = Zeros | list[Number]
"""One term of the series, indexed by node. Most are 0 nearly everywhere, and an empty Zeros is skipped unread."""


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
    # Number the nodes afresh, as a small graph of their own. An edge that leaves them leads to -1, and is dropped.
    inner = [[at for at in each if at >= 0] for each in onward]
    cuts = array("i", accumulate(map(len, inner), initial=0))
    for part in strongly_connected(cuts[:-1], cuts[1:], array("i", [at for each in inner for at in each])):
        members = set(part)
        yield [nodes[at] for at in part], all(members.issuperset(onward[at]) for at in part)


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
        elif closed:
            _Equations(graph, part, policy, rewards, meter).solve_closed(series)
        else:
            _Equations(graph, part, policy, rewards, meter).solve_open(series)
    return stays


def step(
    graph: Graph, node: int, edges: Sequence[int], rewards: Sequence[Number], series: Sequence[Term], meter: Meter
) -> None:
    """Fill in each term at a node that play does not come back to. Its `edges` are consecutive."""
    first, last = edges[0], edges[-1] + 1
    weights, targets, gains = graph.weight[first:last], graph.target[first:last], rewards[first:last]
    value: Number = 0  # Of the term before, until this one's is found.
    for power, term in enumerate(series):
        if not (term or value or power == MEAN):
            continue  # The term is 0 everywhere so far, and has no source here.
        terms = list(zip(weights, map(term.__getitem__, targets), strict=True))
        if power == MEAN and any(gains):
            terms += zip(weights, gains, strict=True)
        if value and graph.starts_turn(node):
            terms.append((-sum(weights), value))
        value = terms[0][1] if len(terms) == 1 else weighted_sum(terms, sum(weights))
        if value or term[node]:  # Storing a 0 would make an empty term look worth reading.
            term[node] = value
        meter.charge(len(terms) / 2, value)


class _Equations:
    """x = source + P x over one class. Each node's equation is multiplied by its total weight, to make it whole."""

    def __init__(self, graph: Graph, nodes: Sequence[int], policy: Policy, rewards: Sequence[Number], meter: Meter):
        self.graph, self.rewards, self.meter = graph, rewards, meter
        self.edges = {node: taken(graph, policy, node) for node in nodes}
        self.totals = {node: sum([graph.weight[edge] for edge in edges]) for node, edges in self.edges.items()}
        self.starts = [node for node in nodes if graph.starts_turn(node)]

    def _sources(self, series: Sequence[Term], power: int) -> Zeros:
        """The source of one term's equation: r if it is the mean, less τ times the term before."""
        sources, weight, rewards = Zeros(), self.graph.weight, self.rewards
        if power == MEAN:
            for node, edges in self.edges.items():
                if gains := [(weight[edge], rewards[edge]) for edge in edges if rewards[edge]]:
                    sources[node] = weighted_sum(gains, self.totals[node])
        if power and series[power - 1]:
            for node in self.starts:
                if earlier := series[power - 1][node]:
                    sources[node] -= earlier
        return sources

    def _solve(self, sources: Zeros, beyond: Term, cut: int | None = None) -> dict[int, Number]:
        """`beyond` gives x outside the class. An edge into the node `cut` counts as leaving, with the value 0."""
        target, weight, inside = self.graph.target, self.graph.weight, self.edges
        if not (sources or beyond):
            return {}
        constants: dict[int, Number] = {}
        rows = {node: {node: -total} for node, total in self.totals.items()}
        for node, row in rows.items():
            leaving = [(self.totals[node], sources[node])]
            for edge in inside[node]:
                if (other := target[edge]) not in inside:
                    leaving.append((weight[edge], beyond[other]))
                elif other != cut:
                    row[other] = row.get(other, 0) + weight[edge]
            constants[node] = weighted_sum(leaving, 1)
            self.meter.charge(len(leaving), constants[node])
        return solve_exactly(rows, constants, self.meter) if any(constants.values()) else constants

    def solve_open(self, series: Sequence[Term]) -> None:
        """Fill in the series for a class that play is sure to leave, where each equation has just one solution."""
        for power, term in enumerate(series):
            for node, value in self._solve(self._sources(series, power), term).items():
                term[node] = value

    def solve_closed(self, series: Sequence[Term]) -> None:
        """Fill in the series for a class that play never leaves.

        Cut the class at one node, so that play stops on coming back to it. The long-run average of anything is then
        its total on a round trip from the cut, over the length of that trip in turns.
        """
        cut = self.starts[0]

        def until_cut(sources: Zeros) -> dict[int, Number]:
            return self._solve(sources, Zeros(), cut) or dict.fromkeys(self.edges, 0)

        turns = Fraction(until_cut(Zeros((node, 1) for node in self.starts))[cut])
        drift = until_cut(self._sources([Zeros()], MEAN))[cut] / turns
        for node in self.edges:
            series[0][node] = drift
        for power in range(MEAN, len(series)):
            values = until_cut(self._sources(series, power))
            # The next equation has a solution only if this term's long-run average is 0, which fixes the constant.
            average = until_cut(Zeros((node, values[node]) for node in self.starts))[cut] / turns
            for node, value in values.items():
                series[power][node] = value - average
