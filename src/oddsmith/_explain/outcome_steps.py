"""The working from a ready-made list of outcomes to the question that was asked, as `outcomes.answer_from` does it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from oddsmith._exact.amounts import Amount, ends_of, quotient
from oddsmith._exact.outcomes import Results
from oddsmith._explain.sample_spaces import in_brief
from oddsmith._explain.steps import Math, Step, number, rows
from oddsmith._questions.evaluation import evaluate, holds, measured, ranked
from oddsmith._questions.syntax import Query
from oddsmith._values import as_float, order

_ROWS_AT_EACH_END, _LONGEST_FRACTION = 6, 10**6


def figure(amount: Amount) -> Math:
    """A short exact fraction, or else a decimal of six figures."""
    low, high = map(Fraction, ends_of(amount))
    if low == high and low.denominator < _LONGEST_FRACTION:
        return (number(low),)
    middle = as_float((low + high) / 2)
    if (high - low) * 10**6 > abs(high):  # The bounds of a tiny chance do not give six figures of it.
        return (f"{middle:.6f}",)
    return (f"{middle:.6g}",)


def comes_to(amount: Amount) -> Math:
    """`= 1/6`, or `≈ 0.271` where the figure is rounded."""
    shown = figure(amount)
    return ("≈" if isinstance(shown[0], str) else "=", *shown)


def steps_from(outcomes: Iterable[tuple[Results, Amount]], query: Query) -> Iterator[Step]:
    """Pick out the outcomes that the question is about, and add them up."""
    subject, given = query.typed
    kept = [(results, chance) for results, chance in outcomes if holds(query.given, results)]
    among = f" Only the games with {given} count." if given else ""
    if query.measure in ("Min", "Max", "Count"):
        yield _extreme(query, [results for results, _ in kept], among)
        return
    if query.measure == "Dist":
        yield Step("Gather the outcomes", f"Add up the chances of those that give each value of {subject}.{among}")
    elif query.measure == "P":
        yield _counting(query, kept, among)
    else:
        yield _weighing(query, kept, among)
    share: Amount = sum(chance for _, chance in kept) if given else 1
    if given:
        line = (f"P({given})", *comes_to(share))
        yield Step("Given the condition", f"Divide by the chance of {given}.", lines=(line,))
    if query.measure in ("Var", "SD"):
        mean, square = (quotient(sum(p * measured(query, each) ** n for each, p in kept), share) for n in (1, 2))
        text = "Find the mean of the square in the same way. The variance is that, less the square of the mean."
        if query.measure == "SD":
            text += " The SD is its square root."
        line = ("variance", *comes_to(square), "−", "(", *figure(mean), ")", "×", "(", *figure(mean), ")")
        yield Step("The spread", text, lines=(line,))


def _extreme(query: Query, possible: list[Results], among: str) -> Step:
    subject = query.typed[0]
    if query.measure == "Count":
        values = {evaluate(query.subject, results) for results in possible} - {None}
    else:
        values = {ranked(query, results) for results in possible} - {None}
    listed = [in_brief(value) for value in sorted(values, key=order)]
    if len(listed) > 2 * _ROWS_AT_EACH_END:
        listed[_ROWS_AT_EACH_END:-_ROWS_AT_EACH_END] = ["…"]
    what = {"Min": "Keep the least", "Max": "Keep the greatest", "Count": "Count them"}[query.measure]
    text = f"These values of {subject} have a chance above 0: {', '.join(listed) or 'none'}.{among} {what}."
    return Step("What can happen", text)


def _counting(query: Query, kept: list[tuple[Results, Amount]], among: str) -> Step:
    subject, names = query.typed[0], sorted(query.names)
    chances = _gathered(
        (tuple(results.get(name, 0) for name in names), chance) for results, chance in kept if measured(query, results)
    )
    if not chances:
        return Step("Pick out what counts", f"No outcome has {subject}.{among}")
    table = _table(", ".join(names), "Chance", [(", ".join(map(in_brief, key)), p) for key, p in chances.items()])
    text = f"These are the outcomes with {subject}.{among} Add up their chances."
    return Step("Pick out what counts", text, table, lines=(("Total", *comes_to(sum(chances.values()))),))


def _weighing(query: Query, kept: list[tuple[Results, Amount]], among: str) -> Step:
    subject = query.typed[0]
    chances = _gathered((measured(query, results), chance) for results, chance in kept)
    products = [(in_brief(value), chance * value) for value, chance in chances.items()]
    text = f"Multiply each value of {subject} by its chance, and add.{among}"
    total = sum(product for _, product in products)
    table = _table(subject, "Value × its chance", products)
    return Step("Weigh each value", text, table, lines=(("Total", *comes_to(total)),))


def _gathered(pairs: Iterable[tuple[Any, Amount]]) -> dict[Any, Amount]:
    """The total chance of each value, in order."""
    chances: dict[Any, Amount] = {}
    for value, chance in pairs:
        chances[value] = chances.get(value, 0) + chance
    return {value: chances[value] for value in sorted(chances, key=order)}


def _table(what: str, amount: str, entries: list[tuple[str, Amount]]) -> tuple[tuple[Math, ...], ...]:
    """The middle of a long table is one row, so that the column still adds up."""
    if len(middle := entries[_ROWS_AT_EACH_END:-_ROWS_AT_EACH_END]) > 1:
        together = (f"the {len(middle):,} in between, together", sum(each for _, each in middle))
        entries = [*entries[:_ROWS_AT_EACH_END], together, *entries[-_ROWS_AT_EACH_END:]]
    return rows((what, amount), *((label, figure(each)) for label, each in entries))
