"""Min, Max and Count, over every game that a graph allows and that ends."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from oddsmith._budget import Budget
from oddsmith._exact.graph import ENDED, Graph
from oddsmith._exact.linear import Meter
from oddsmith._exact.means import impossible, unfollowable
from oddsmith._exact.polynomials import Polynomial, known, terms_of
from oddsmith._exact.tallies import Judge, Judged, judgements
from oddsmith._questions.evaluation import evaluate, holds, need_distinct, ranked
from oddsmith._questions.syntax import Query
from oddsmith._values import Number

_Way = tuple[Any, int, int]
"""The best way on from a node: its total, minus its length, and its first edge."""


def _decided(graph: Graph, judge: Judge, budget: Budget) -> Judged:
    for rounds, judged in enumerate(judgements(graph, judge, budget)):
        if not judged.open or rounds == 2:
            break
    return judged


def extreme(graph: Graph, query: Query, budget: Budget) -> tuple[Any, Graph, list[int] | None]:
    """The least or greatest value, with a graph and the edges in it of a game that has that value, unless infinite."""
    sign = 1 if query.measure == "Max" else -1

    def judge(_: Any, results: Mapping[str, Any]) -> Any:
        value = ranked(query, results)
        return value.undecided() if isinstance(value, Polynomial) and value.degree > 1 else value

    judged = _decided(graph, judge, budget)
    if judged.open:
        raise unfollowable(judged)
    graph = judged.graph
    # Ends that weigh the tallies alike share one search.
    groups: dict[frozenset[tuple[str, Number]], dict[int, Number]] = {}
    for node, value in judged.values.items():
        if value is not None:
            terms = terms_of(value * sign)
            factors = frozenset((monomial[0], factor) for monomial, factor in terms.items() if monomial)
            groups.setdefault(factors, {})[node] = terms.get((), 0)
    if not groups:
        raise impossible(query)
    meter = Meter.lenient(budget.work)
    found = [_longest(graph, factors, payoffs, meter) for factors, payoffs in groups.items()]
    total, edges = max(found, key=lambda each: each[0])
    return total * sign, graph, edges


def count(graph: Graph, query: Query, budget: Budget) -> int | float:
    """How many different values can occur. None is not a value."""

    def judge(_: Any, results: Mapping[str, Any]) -> tuple[Any] | None:
        return (known(evaluate(query.subject, results)),) if holds(query.given, results) else None

    judged = _decided(graph, judge, budget)
    if judged.open:
        numeric = all(undecided.span for undecided in judged.open.values())
        sides = (extreme(graph, query._replace(measure=measure), budget)[0] for measure in ("Max", "Min"))
        if numeric and math.inf in map(abs, sides):
            return math.inf
        raise unfollowable(judged)
    if query.given and not any(judged.values.values()):
        raise impossible(query)
    values = {listed[0] for listed in judged.values.values() if listed} - {None}
    need_distinct(values)
    return len(values)


def _longest(
    graph: Graph, factors: frozenset[tuple[str, Number]], payoffs: Mapping[int, Number], meter: Meter
) -> tuple[Any, list[int] | None]:
    if not factors:
        best = max(payoffs, key=payoffs.__getitem__)
        return payoffs[best], graph.route(best)
    lengths = graph.per_edge(lambda gain: sum(factor * gain.get(name, 0) for name, factor in factors))
    ways: dict[int, _Way] = {node: (payoff, 0, -1) for node, payoff in payoffs.items()}
    meter.charge(len(lengths), 1)
    for nodes in graph.components:
        for node in nodes:
            for edge in graph.edges(node):
                _extend(ways, node, edge, graph.target[edge], lengths)
        if (
            graph.loops(nodes)
            and any(node in ways for node in nodes)
            and _pays_to_circle(graph, nodes, ways, lengths, meter)
        ):
            return math.inf, None
    edges, node = [], 0
    while graph.owner[node] != ENDED:
        edges.append(ways[node][2])
        node = graph.target[edges[-1]]
    return ways[0][0], edges


def _extend(ways: dict[int, _Way], node: int, edge: int, target: int, lengths: Sequence[Number]) -> bool:
    """Take an edge if it gives a greater total, or the same total sooner."""
    if target not in ways:
        return False
    way = ways[target][0] + lengths[edge], ways[target][1] - 1, edge
    if node in ways and way[:2] <= ways[node][:2]:
        return False
    ways[node] = way
    return True


def _pays_to_circle(
    graph: Graph, nodes: Sequence[int], ways: dict[int, _Way], lengths: Sequence[Number], meter: Meter
) -> bool:
    """Finish the ways through a loop, by Bellman and Ford's method, unless going round it adds to the total."""
    arriving: dict[int, list[tuple[int, int]]] = {node: [] for node in nodes}
    signs = set()
    for node, edge in graph.inner_edges(nodes):
        arriving[graph.target[edge]].append((node, edge))
        if lengths[edge]:
            signs.add(lengths[edge] > 0)
    if signs == {True}:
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
                if hops[node] > len(nodes):
                    return True
                if node not in queued:
                    queued.add(node)
                    waiting.append(node)
    return False
