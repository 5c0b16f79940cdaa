"""The working behind an answer: derived from the graph for a small game, and summed up for a large one."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from oddsmith._errors import NoTheory
from oddsmith._exact.chains import Endless, absorbing
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.polynomials import known, terms_of
from oddsmith._exact.tallies import judgements
from oddsmith._exact.theory import Theory
from oddsmith._exact.turn_tree import Listing
from oddsmith._explain.equations import Equations, position_names
from oddsmith._explain.sample_spaces import Way, counted_out, drawn, in_brief, is_whole, sample_space
from oddsmith._explain.steps import Math, Power, Ratio, Step, equal, joined, number, reducing, rows
from oddsmith._questions.evaluation import evaluate, holds, in_endless_play, measured
from oddsmith._questions.syntax import ZERO, Expression, Query
from oddsmith._rules.plays import play
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import End
from oddsmith._sampling.stream import Stream
from oddsmith._study.engine import Engine
from oddsmith._study.solve import hint
from oddsmith._values import Number, order

_MOST_POSITIONS, _MOST_PATHS, _MOST_MOVES, _MOST_VALUES, _LONGEST_NUMBER = 3_000, 100_000, 12, 20, 10**24


def explain(engine: Engine, query: Query, theory: Theory | None) -> tuple[Step, ...]:
    """The steps to an answer."""
    if theory is None:
        text = "Theory has no answer here. The estimate comes from playing the game many times and averaging."
        return (Step("By simulation", text),)
    steps = engine.shortcut and engine.shortcut.explain(engine, query)
    return (*(steps or _derived(engine, query, theory)), *_result(query, theory))


def _result(query: Query, theory: Theory) -> Iterator[Step]:
    if theory.value is None:
        return
    line: Math = (query.text,)
    exact, decimal = theory.fraction, f"{theory.value:.6g}"
    short = exact is not None and max(map(abs, exact.as_integer_ratio())) < _LONGEST_NUMBER
    if exact is not None and short:
        line += ("=", number(exact))
    if math.isinf(theory.value):
        line += ("=", "∞" if theory.value > 0 else "−∞")
    elif not short or theory.value % 1:
        line += ("=" if Fraction(decimal) == exact else "≈", decimal)
    yield Step("Result", lines=(line,))


def _derived(engine: Engine, query: Query, theory: Theory) -> Iterator[Step]:
    extreme = query.measure in ("Min", "Max", "Count")
    whole = engine.legal() if extreme else engine.explorer(engine.deciders)
    paths = whole.listing.paths_listed
    size = f"The game has {len(whole.positions) - 1:,} positions, and {paths:,} paths through their turns."
    if extreme:
        what = {"Min": "keep the least", "Max": "keep the greatest", "Count": "count the different ones"}[query.measure]
        subject, given = query.typed
        ending = f"that ends with {given}" if given else "that ends"
        text = f"{size} Follow them all, note the value of {subject} in each game {ending}, and {what}."
        yield Step("Look at every game", text)
        return
    if len(whole.positions) > _MOST_POSITIONS or paths > _MOST_PATHS:
        yield _summary(size, query, theory)
        return
    listing = Listing(engine.setup, engine.seats)
    yield from _best_play(engine, query)
    if ways := sample_space(listing):
        yield drawn(ways, partial(_verdict, query, _names(whole), is_whole(ways)))
    try:
        if theory.kind != "exact" and query.measure != "SD":
            raise NoTheory
        if is_whole(ways) and (counting := list(_by_counting(query, ways))):
            yield from (*counting, *_spread(engine, query))
        elif query.measure == "Dist":
            text = "The chance of each value is the total chance of the games that end with it."
            yield from (_summary(size, query, theory), Step("Add up", text))
        else:
            yield from [*_by_equations(engine, query, listing), *_spread(engine, query)]
    except NoTheory:
        yield _summary(size, query, theory)


def _worth_at_the_end(query: Query) -> str:
    """How the question enters the equations."""
    subject, given = query.typed
    if query.measure == "P":
        text = f"A game that ends with {subject} is worth 1, and any other is worth 0."
    elif query.measure == "Dist":
        text = f"Take each value of {subject} in turn: a game that ends with it is worth 1, and any other is worth 0."
    else:
        text = f"A game that has ended is worth its value of {subject}."
    if query.measure in ("Var", "SD"):
        text += " The spread also needs the mean of the square, which is found in the same way."
    if given:
        text += f" Only games with {given} count, so the total is divided by the chance of that."
    return text


def _summary(size: str, query: Query, theory: Theory) -> Step:
    text = (
        f"{size} {_worth_at_the_end(query)} Each position has an equation: its value is the average, by chance, of "
        "the values that it leads to, or the best of them where a player chooses. They are solved backwards from the "
        "end, and together where play loops."
    )
    if theory.kind == "bounded":
        text += " Here the answer is trapped between an upper and a lower bound, both of them proved."
    elif theory.value in (float("inf"), -float("inf")):
        text += " Some play never ends and keeps adding to the total, so the mean is infinite."
    return Step("The method", text)


def _names(whole: Explorer) -> dict[Any, str]:
    positions = [whole.graph.label[node] for node in whole.positions[1:]]
    return dict(zip(positions, position_names(positions), strict=True))


def _results(way: Way) -> dict[str, Any]:
    return {**way.tallies, **way.outcome.results}


def _verdict(query: Query, names: Mapping[Any, str], whole: bool, way: Way) -> tuple[str, bool]:
    if not isinstance(way.outcome, End):
        name = names.get(way.outcome)
        return "again" if not name else name if "=" in name else f"on to {name}", False
    results = _results(way)
    if not holds(query.given, results):
        return "left out", False
    if query.measure != "P":
        return ("" if whole else "ends: ") + in_brief(evaluate(query.subject, results)), False
    counts = holds(query.subject, results)
    values = [results.get(name, 0) for name in query.subject.names]
    return in_brief(values[0] if whole and len(values) == 1 and type(values[0]) is not bool else counts), counts


def _by_counting(query: Query, ways: list[Way]) -> Iterator[Step]:
    """Read the answer off a whole sample space; nothing if it has too many values."""
    kept = [way for way in ways if holds(query.given, _results(way))]
    groups: dict[Any, list[Way]] = {}
    for way in kept:
        value = evaluate(query.subject, _results(way)) if query.measure == "Dist" else measured(query, _results(way))
        groups.setdefault(value, []).append(way)
    if len(groups) > _MOST_VALUES or any(type(value) is float for value in groups):
        return
    chances = {value: counted_out(groups[value], ways) for value in sorted(groups, key=order)}
    if query.measure == "Dist":
        table = rows(("Value", "Chance"), *((in_brief(value), reducing(ratio)) for value, ratio in chances.items()))
        more = f" Then divide each by the chance of the condition, {query.typed[1]}." if query.given else ""
        lines = (reducing(counted_out(kept, ways)),) if query.given else ()
        yield Step("Add up", "Gather the outcomes that give each value." + more, table, lines=lines)
        return
    total = sum(value * Fraction(ratio.top, ratio.bottom) for value, ratio in chances.items())
    if query.measure == "P":
        yield Step(
            "Add up",
            "Add the chances of the outcomes that count.",
            lines=(reducing(counted_out(groups.get(1, []), ways)),),
        )
    else:
        terms = joined("+", [(number(value), "×", ratio) for value, ratio in chances.items()])
        yield Step("Add up", "Weigh each value by its chance.", lines=(equal(terms, (number(total),)),))
    if query.given:
        yield _dividing(total, counted_out(kept, ways))


def _dividing(part: Number, share: Ratio) -> Step:
    line = equal((number(part), "÷", share), (number(part / Fraction(share.top, share.bottom)),))
    return Step("Given the condition", "Only the games that meet it count, so divide by its chance.", lines=(line,))


def _best_play(engine: Engine, query: Query) -> Iterator[Step]:
    """Who chooses how, with the value of each move if the game opens with a decision."""
    if not any(owner >= 0 for owner in engine.explorer(engine.deciders).graph.owner):
        return
    text = (
        f"Whoever has a choice takes the move that is best for the goal ({engine.setup.goal}), splitting ties evenly."
    )
    opening = play(engine.setup, {}, Stream(0), typed=True, turns=_MOST_MOVES).waiting
    table: Any = ()
    marked: frozenset[tuple[int, int]] = frozenset()
    if isinstance(opening, Decision) and engine.deciders == set(engine.plays) and len(opening.options) <= _MOST_MOVES:
        values = {move: move.theory and move.theory.fraction for move in hint(engine, opening).moves}
        if all(isinstance(value, Fraction) and value.denominator < _LONGEST_NUMBER for value in values.values()):
            table = rows(
                (f"First move for {opening.player}", "The goal's mean"),
                *((m.words, number(v or 0)) for m, v in values.items()),
            )
            marked = frozenset((row, 1) for row, move in enumerate(values, 1) if move.best)
    yield Step("Best play", text + " From here on those moves are followed.", table, marked)


def _value(engine: Engine, query: Query) -> Fraction:
    found = engine.theory(query).fraction
    if found is None or found.denominator > _LONGEST_NUMBER:
        raise NoTheory
    return found


def _by_equations(engine: Engine, query: Query, listing: Listing) -> Iterator[Step]:
    """The chance of the condition if there is one, then the mean, and then one over the other."""
    chain = absorbing(Explorer(engine.setup, engine.seats).explore().graph)
    subject, given = query.typed

    def solved(part: Query, letter: str, meaning: str) -> Iterator[Step]:
        try:
            yield from _system(engine, chain, listing, part, letter).steps(meaning)
        except NoTheory:
            yield Step("A harder mean", f"Following the tallies as well as the position, find {meaning}.")

    main = query._replace(measure="P" if query.measure == "P" else "E")
    if query.given:
        condition = Query(query.text, "P", query.given)
        yield from solved(condition, "c", f"the chance of the condition, {given}")
    if main.measure == "P":
        yield from solved(main, "p", f"the chance of {subject}" + f" and {given}" * bool(given))
    else:
        yield from solved(
            main, "e", f"the mean of {subject} from here on" + f", counting 0 unless {given}" * bool(given)
        )
    if query.given:
        share = _value(engine, condition)
        yield _dividing(_value(engine, main) * share, number(share))


def _spread(engine: Engine, query: Query) -> Iterator[Step]:
    if query.measure in ("Var", "SD"):
        mean = _value(engine, query._replace(measure="E"))
        squared = Expression("arithmetic", (query.subject, query.subject), ("*",))
        square = _value(engine, query._replace(measure="E", subject=squared))
        line = equal(("variance",), (number(square), "−", Power(number(mean), 2)), (number(square - mean**2),))
        text = "Find the mean of the square in the same way. The variance is that, less the square of the mean."
        yield Step("The spread", text + " The SD is its square root." * (query.measure == "SD"), lines=(line,))


def _system(engine: Engine, chain: Any, listing: Listing, query: Query, letter: str) -> Equations:
    """Equations for the mean of the subject, taken as 0 where the condition fails."""
    tallies = frozenset(engine.schema.tallies)

    def judge(follow: bool, label: Any, results: Mapping[str, Any]) -> Any:
        if isinstance(label, Endless):
            counts = query.given is None and query.measure == "E"
            return evaluate(in_endless_play(query.subject, tallies) if counts else ZERO, results)
        value = measured(query, results) if holds(query.given, results) else 0
        return known(value) if follow else value

    for follow in (False, True):
        judged = next(judgements(chain, partial(judge, follow), engine.budget))
        terms = {node: dict(terms_of(value)) for node, value in judged.values.items()}
        payoffs = {node: each.pop((), 0) for node, each in terms.items()}
        shapes = {frozenset(each.items()) for each in terms.values() if each}
        linear = len(shapes) < 2 and all(len(monomial) == 1 for shape in shapes for monomial, _ in shape)
        if linear and not judged.open and len(judged.graph) < 10 * _MOST_POSITIONS:
            factors = {monomial[0]: factor for shape in shapes for monomial, factor in shape}
            counting = {node: 1 for node, each in terms.items() if each}
            return Equations(
                listing, judged, payoffs, factors, letter, counting if len(counting) < len(terms) else None
            )
    raise NoTheory
