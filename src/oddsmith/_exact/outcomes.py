"""Answers a question from a ready-made list of outcomes and their chances, such as a shortcut gives."""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import TypeVar

from oddsmith._exact.amounts import Amount, clipped, quotient, square_root, total
from oddsmith._exact.means import impossible
from oddsmith._exact.theory import Theory, table_of, theory_of
from oddsmith._questions.evaluation import evaluate, holds, measured, ranked
from oddsmith._questions.syntax import Query
from oddsmith._rules.turns import Turn
from oddsmith._values import Number, Result, Results, order

Outcomes = Iterable[tuple[Results, Amount]]
"""The results of each way that a game can go, with its chance."""
_Value = TypeVar("_Value")


def answer_from(
    outcomes: Outcomes, query: Query, witness: Callable[[Results], tuple[Turn, ...] | None]
) -> Theory | None:
    """Every outcome must be possible, and have the results that the question names. `witness` finds a game for one.

    There is no answer here if it would rest on floats, whose errors only the general engine can bound.
    """
    outcomes, names = list(outcomes), query.names
    if any(isinstance(results.get(name), float) for results, _ in outcomes for name in names):
        return None
    if query.measure in ("Min", "Max"):
        offers = [(value, results) for results, _ in outcomes if (value := ranked(query, results)) is not None]
        if not offers:
            raise impossible(query)
        pick = min if query.measure == "Min" else max
        value, results = pick(offers, key=itemgetter(0))
        turns = witness(results)
        return None if turns is None else theory_of(value, turns)
    kept = [(results, chance) for results, chance in outcomes if holds(query.given, results)]
    if not kept:
        raise impossible(query)
    if query.measure in ("Count", "Dist"):
        table: dict[Result, Amount] = gathered((evaluate(query.subject, results), chance) for results, chance in kept)
        if query.measure == "Count":
            return theory_of(len(table.keys() - {None}))
        table, share = _out_of(table, query)
        return table_of({value: clipped(quotient(chance, share), 0, 1) for value, chance in table.items()})
    chances: dict[Number, Amount] = gathered((measured(query, results), chance) for results, chance in kept)
    chances, share = _out_of(chances, query)
    mean = quotient(total(chance * value for value, chance in chances.items()), share)
    if query.measure in ("P", "E"):
        return theory_of(clipped(mean, 0, 1) if query.measure == "P" else mean)
    squares = total(chance * (value - mean) * (value - mean) for value, chance in chances.items())
    variance = clipped(quotient(squares, share), 0)
    return theory_of(variance if query.measure == "Var" else square_root(variance))


def gathered(pairs: Iterable[tuple[_Value, Amount]]) -> dict[_Value, Amount]:
    """The total chance of each value, in order."""
    chances: dict[_Value, Amount] = {}
    for value, chance in pairs:
        chances[value] = chances.get(value, 0) + chance
    return {value: chances[value] for value in sorted(chances, key=order)}


def _out_of(chances: dict[_Value, Amount], query: Query) -> tuple[dict[_Value, Amount], Amount]:
    """The chances, and what they are out of. If there is one value it is certain, even if its chance was bounded."""
    if len(chances) == 1:
        return dict.fromkeys(chances, 1), 1
    return chances, total(chances.values()) if query.given else 1
