"""Answers a question from a ready-made list of outcomes and their chances, such as a shortcut gives."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from oddsmith._exact.amounts import Amount, clipped, quotient, square_root
from oddsmith._exact.means import impossible
from oddsmith._exact.theory import Theory, table_of, theory_of
from oddsmith._questions.evaluation import evaluate, holds, measured, ranked
from oddsmith._questions.syntax import Query
from oddsmith._rules.turns import Turn
from oddsmith._values import order

Results = Mapping[str, Any]


def answer_from(
    outcomes: Iterable[tuple[Results, Amount]], query: Query, witness: Callable[[Results], tuple[Turn, ...] | None]
) -> Theory | None:
    """Every outcome must be possible, and have the results that the question names. `witness` finds a game for one."""
    if query.measure in ("Min", "Max"):
        offers = [(value, results) for results, _ in outcomes if (value := ranked(query, results)) is not None]
        if not offers:
            raise impossible(query)
        value, results = (min if query.measure == "Min" else max)(offers, key=lambda offer: offer[0])
        turns = witness(results)
        return None if turns is None else theory_of(value, turns)
    chances: dict[Any, Amount] = {}
    for results, chance in outcomes:
        if holds(query.given, results):
            value = evaluate(query.subject, results) if query.measure in ("Count", "Dist") else measured(query, results)
            chances[value] = chances.get(value, 0) + chance
    if not chances:
        raise impossible(query)
    if query.measure == "Count":
        return theory_of(len(chances.keys() - {None}))
    share = sum(chances.values()) if query.given else 1
    if len(chances) == 1:
        chances, share = dict.fromkeys(chances, 1), 1
    if query.measure == "Dist":
        return table_of({value: clipped(quotient(chances[value], share), 0, 1) for value in sorted(chances, key=order)})
    mean = quotient(sum(chance * value for value, chance in chances.items()), share)
    if query.measure in ("P", "E"):
        return theory_of(clipped(mean, 0, 1) if query.measure == "P" else mean)
    variance = clipped(
        quotient(sum(chance * (value - mean) * (value - mean) for value, chance in chances.items()), share), 0
    )
    return theory_of(variance if query.measure == "Var" else square_root(variance))
