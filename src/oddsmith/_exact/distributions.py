"""The table of a result's values, from the chance of stopping at each end of a chain."""

import math
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory
from oddsmith._exact.amounts import Amount, Interval, clipped, ends_of, quotient
from oddsmith._exact.chains import Endless
from oddsmith._exact.graph import ENDED, Graph
from oddsmith._exact.linear import Meter, Rows, TooMuchWork, eliminate
from oddsmith._exact.means import impossible, unfollowable
from oddsmith._exact.polynomials import Undecided, known
from oddsmith._exact.tallies import judgements
from oddsmith._questions.evaluation import evaluate, holds, need_distinct
from oddsmith._questions.syntax import Query
from oddsmith._values import order

_SMALL_TAIL, _NEGLIGIBLE, _USELESS = Fraction(1, 10**6), Fraction(1, 10**12), Fraction(1, 1_000)


def distribution(chain: Graph, query: Query, budget: Budget) -> tuple[dict[Any, Amount], Amount]:
    """The chance of each value, in order, and the tail: values too far out to list, and games that never end."""

    def judge(label: Any, results: Mapping[str, Any]) -> tuple[Any] | None:
        if isinstance(label, Endless) or not holds(query.given, results):
            return None
        return (known(evaluate(query.subject, results)),)

    for judged in judgements(chain, judge, budget):
        chances, error = absorption(judged.graph, budget)
        # An open end whose value lies off to one side is part of the tail. Any other could belong to any value.
        aside = {node: undecided.span for node, undecided in judged.open.items() if _is_aside(undecided)}
        unsure = sum(chances[node] for node in judged.open if node not in aside)
        outlying = sum(chances[node] for node in aside)
        counted = sum(chances[node] for node, value in judged.values.items() if value) + outlying
        if unsure <= _NEGLIGIBLE * counted and outlying <= _SMALL_TAIL * counted:
            break
    if not judged.open and not any(judged.values.values()):
        raise impossible(query)
    if unsure > _USELESS * counted:
        raise unfollowable(judged)
    table: dict[Any, Any] = {}
    spans = set(aside.values())
    for node, listed in judged.values.items():
        if listed and not any(_lies_in(listed[0], span) for span in spans):
            table[listed[0]] = table.get(listed[0], 0) + chances[node]
    need_distinct(table)
    slack = Interval(-error, error + unsure) if error or unsure else 0
    whole = counted if query.given else 1
    share = whole + slack if query.given else 1
    rows = {value: clipped(quotient(table[value] + slack, share), 0, 1) for value in sorted(table, key=order)}
    if not judged.open and (query.given or all(judged.values.values())):
        return rows, 0
    rest = whole - sum(table.values())
    return rows, clipped(quotient(rest + Interval(-ends_of(slack)[1], error + unsure) if slack else rest, share), 0, 1)


def _is_aside(undecided: Undecided) -> bool:
    return undecided.span is not None and undecided.span != (-math.inf, math.inf)


def _lies_in(value: Any, span: Any) -> bool:
    return isinstance(value, int | float | Fraction) and bool(span[0] <= value <= span[1])


def absorption(chain: Graph, budget: Budget) -> tuple[dict[int, Fraction], Fraction]:
    """The chance of stopping at each end, and a bound on the sum of their errors: 0 if fractions were affordable."""
    try:
        visits = _visits(chain, Fraction, Meter(budget.work))
        error = 0.0
    except TooMuchWork:
        visits, error = _visits_in_floats(chain, budget)
    return {node: Fraction(visits[node]) for node in chain.ends}, Fraction(error)


def _visits_in_floats(chain: Graph, budget: Budget) -> tuple[list[float], float]:
    """The visits, and a bound on the error that they leave at the ends."""
    with suppress(ArithmeticError, ValueError):  # A loop that is left only rarely may look closed in floats.
        visits = _visits(chain, lambda weight, total: weight / total, Meter.lenient(budget.work))
        if (error := _leak(chain, visits)) < 1:
            return visits, error
    raise NoTheory("Fractions would cost too much here, and play can go on too long for floats to prove a bound.")


def _visits(chain: Graph, ratio: Any, meter: Meter) -> list[Any]:
    """The mean number of visits to each node, working forwards through the components."""
    visits: list[Any] = [0] * len(chain)
    visits[0] = ratio(1, 1)
    components = chain.components
    for index in reversed(range(len(components))):
        nodes = components[index]
        if chain.owner[nodes[0]] == ENDED:
            continue
        totals = {node: sum(chain.weight[chain.begin[node] : chain.stop[node]]) for node in nodes}
        if chain.loops(nodes):
            # In fractions, the unknowns are the visits over the totals, which keeps the rows whole.
            scales = totals if ratio is Fraction else dict.fromkeys(nodes, 1.0)
            rows: Rows = {node: {node: -scales[node]} for node in nodes}
            for node, edge in chain.inner_edges(nodes):
                row, weight = rows[chain.target[edge]], chain.weight[edge]
                row[node] = row.get(node, 0) + (weight if ratio is Fraction else weight / totals[node])
            for node, count in eliminate(rows, {node: visits[node] for node in nodes}, meter).items():
                visits[node] = count * scales[node]
        for node in nodes:
            for edge in chain.edges(node):
                if chain.target[edge] not in totals:
                    visits[chain.target[edge]] += visits[node] * ratio(chain.weight[edge], totals[node])
            meter.charge(3 * len(chain.edges(node)), visits[node])
    return visits


def _leak(chain: Graph, visits: list[float]) -> float:
    """How much chance the floats have made or lost. Each bit of it stops at some end, so this bounds the error."""
    arriving: list[list[float]] = [[-count] for count in visits]
    arriving[0].append(1.0)
    for node, count in enumerate(visits):
        total = sum(chain.weight[chain.begin[node] : chain.stop[node]])
        for edge in chain.edges(node):
            arriving[chain.target[edge]].append(count * (chain.weight[edge] / total))
    rounding = 2.0**-50 * math.fsum(map(abs, visits)) + 1e-290
    return math.fsum(abs(math.fsum(parts)) for parts in arriving) * (1 + 2.0**-40) + rounding
