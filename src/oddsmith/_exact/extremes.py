"""Min, Max and Count, over every game that a graph allows and that ends.

Chances play no part: a game is any way from the root to an end. At each end the subject is a constant (its payoff)
plus a weighted sum of the tallies, so each edge has a length, and Max is the longest way:

    total[end] = payoff,     total[node] = max of length[edge] + total[target],   over the node's edges.

It is infinite if a loop of positive length can go on to such an end. Min is Max with all signs turned round. Among ways
with the same total the one with the fewest edges is kept, so that the game shown never circles for nothing.
"""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from oddsmith._budget import Budget
from oddsmith._exact.distributions import listed_value
from oddsmith._exact.graph import ENDED, Graph
from oddsmith._exact.means import impossible
from oddsmith._exact.meter import Meter
from oddsmith._exact.polynomials import Algebraic, Polynomial, Symbolic, terms_of
from oddsmith._exact.tallies import Judge, Judged, judgements
from oddsmith._questions.evaluation import need_distinct, ranked
from oddsmith._questions.syntax import Query
from oddsmith._values import Number

_Value = TypeVar("_Value")
_MOST_WIDENINGS = 2


class Extreme(NamedTuple):
    """A least or greatest value. Unless it is infinite, `edges` are those in `graph` of a game that has it."""

    value: Number | float
    graph: Graph
    edges: list[int] | None


class _Way(NamedTuple):
    """The best way on from a node that has been found so far."""

    total: Number
    steps: int
    first_edge: int


def _decided(graph: Graph, judge: Judge[_Value], budget: Budget) -> Judged[_Value]:
    """An open end matters here however unlikely it is, so following the tallies far would be no help."""
    for widenings, judged in enumerate(judgements(graph, judge, budget)):
        if not judged.open or widenings == _MOST_WIDENINGS:
            break
    return judged


def extreme(graph: Graph, query: Query, budget: Budget) -> Extreme:
    """The answer to Min or Max."""
    sign = 1 if query.measure == "Max" else -1

    def judge(_: object, results: Mapping[str, Symbolic]) -> "Algebraic | None":
        value: Algebraic | None = ranked(query, results)
        if isinstance(value, Polynomial) and value.degree > 1:  # A product of totals is no sum of lengths.
            value.undecided()
        return value

    judged = _decided(graph, judge, budget)
    if judged.open:
        raise judged.refusal()
    if not judged.values:
        raise impossible(query)
    # Ends that weigh the tallies alike share one search.
    groups: dict[frozenset[tuple[str, Number]], dict[int, Number]] = {}
    for node, value in judged.values.items():
        terms = terms_of(value * sign)
        factors = frozenset((monomial[0], factor) for monomial, factor in terms.items() if monomial)
        groups.setdefault(factors, {})[node] = terms.get((), 0)
    meter = Meter.lenient(budget.work)
    found = [_longest(judged.graph, dict(factors), payoffs, meter) for factors, payoffs in groups.items()]
    best = max(found, key=lambda each: each.value)
    return best._replace(value=best.value * sign)


def count(graph: Graph, query: Query, budget: Budget) -> int | float:
    """How many different values can occur. None is not a value."""
    judged = _decided(graph, partial(listed_value, query), budget)
    if judged.open:
        # Numbers with no greatest, or no least, are endlessly many.
        are_numbers = all(undecided.span for undecided in judged.open.values())
        sides = (extreme(graph, query._replace(measure=measure), budget).value for measure in ("Max", "Min"))
        if are_numbers and any(side in (math.inf, -math.inf) for side in sides):
            return math.inf
        raise judged.refusal()
    if query.given and not judged.values:
        raise impossible(query)
    values = {listed.value for listed in judged.values.values()} - {None}
    need_distinct(values)
    return len(values)


def _longest(graph: Graph, factors: Mapping[str, Number], payoffs: Mapping[int, Number], meter: Meter) -> Extreme:
    """The longest way from the root to any of the ends that have `payoffs`."""
    if not factors:
        best = max(payoffs, key=payoffs.__getitem__)
        return Extreme(payoffs[best], graph, graph.route(best))
    lengths = graph.rewards(factors)
    ways = {node: _Way(payoff, 0, -1) for node, payoff in payoffs.items()}
    meter.charge(len(lengths), 1)
    for nodes in graph.components:
        for node in nodes:
            for edge in graph.edges(node):
                _extend(ways, node, edge, graph.target[edge], lengths)
        is_loop_with_a_way_out = graph.loops(nodes) and any(node in ways for node in nodes)
        if is_loop_with_a_way_out and _pays_to_circle(graph, nodes, ways, lengths, meter):
            return Extreme(math.inf, graph, None)
    edges, node = [], 0
    while graph.owner[node] != ENDED:
        edges.append(ways[node].first_edge)
        node = graph.target[edges[-1]]
    return Extreme(ways[0].total, graph, edges)


def _extend(ways: dict[int, _Way], node: int, edge: int, target: int, lengths: Sequence[Number]) -> bool:
    """Take an edge if it gives a greater total, or the same total sooner. Gives whether it was taken."""
    if (onward := ways.get(target)) is None:
        return False
    total, steps = onward.total + lengths[edge], onward.steps + 1
    if (best := ways.get(node)) and (total, -steps) <= (best.total, -best.steps):
        return False
    ways[node] = _Way(total, steps, edge)
    return True


def _pays_to_circle(
    graph: Graph, nodes: Sequence[int], ways: dict[int, _Way], lengths: Sequence[Number], meter: Meter
) -> bool:
    """Finish the ways through a loop, by Bellman and Ford's method, unless going round it adds to the total."""
    arriving: dict[int, list[tuple[int, int]]] = {node: [] for node in nodes}
    inner_lengths = set()
    for node, edge in graph.inner_edges(nodes):
        arriving[graph.target[edge]].append((node, edge))
        inner_lengths.add(lengths[edge])
    if min(inner_lengths) >= 0 and any(inner_lengths):  # Every edge of a component lies on some loop.
        return True
    waiting = deque(node for node in nodes if node in ways)
    queued, hops = set(waiting), dict.fromkeys(nodes, 0)
    while waiting:
        target = waiting.popleft()
        queued.remove(target)
        meter.charge(len(arriving[target]), 1)
        for node, edge in arriving[target]:
            if _extend(ways, node, edge, target, lengths):
                hops[node] = hops[target] + 1
                if hops[node] > len(nodes):  # The way has come to some node twice, and was the better for it.
                    return True
                if node not in queued:
                    queued.add(node)
                    waiting.append(node)
    return False
