"""Chooses the working for an answer: derived from the graph for a small game, and summed up for a large one.

The steps themselves are made in `_explain`.
"""

import math
from collections.abc import Iterator
from fractions import Fraction

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory
from oddsmith._exact.chains import absorbing
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.theory import Theory
from oddsmith._exact.turn_tree import Listing
from oddsmith._explain import arithmetic
from oddsmith._explain.equations import Equations, system_for
from oddsmith._explain.steps import LONGEST_NUMBER, Step, number, rows
from oddsmith._explain.terms import Ratio
from oddsmith._explain.twins import step_of
from oddsmith._questions.syntax import Expression, Query
from oddsmith._rules.plays import play
from oddsmith._rules.strategies import Decision
from oddsmith._sampling.stream import Stream
from oddsmith._study import sentences
from oddsmith._study.best_play import hint
from oddsmith._study.diagram_words import GameWording
from oddsmith._study.diagrams import diagrams, stages_of, whole_course
from oddsmith._study.engine import Engine
from oddsmith._study.likeliest import explorer_used
from oddsmith._study.survey import is_small
from oddsmith._words import workings

_MOST_POSITIONS, _MOST_PATHS, _MOST_MOVES, _MOST_OUTCOMES = 3_000, 100_000, 12, 10**9
_FEW_ENOUGH_PATHS = Budget(paths=20_000, turn_paths=20_000, turn_calls=60)
"""Equations are read from every path, even where the answer was not."""


def explain(engine: Engine, query: Query, theory: Theory | None) -> tuple[Step, ...]:
    """The steps to an answer."""
    if theory is None:
        return (Step(*workings.BY_SIMULATION),)
    wording = GameWording(engine, query)
    steps = engine.shortcut.explain(engine, query, wording) if engine.shortcut else None
    return (*(steps or _derived(*engine.for_theory(query), theory)), *arithmetic.result(wording, theory))


def _derived(engine: Engine, query: Query, theory: Theory) -> Iterator[Step]:
    wording = GameWording(engine, query)
    told = query.measure, wording.subject, wording.given
    is_extreme = query.measure in ("Min", "Max", "Count")
    if theory.cut_off:
        yield Step(*workings.follow_the_likeliest(*told))
        return
    whole = engine.legal() if is_extreme else explorer_used(engine, engine.deciders)
    size = workings.size_of_game(len(whole.positions) - 1, whole.listing.paths_listed)
    if whole.merges_paths:
        size = workings.size_of_merged_game(len(whole.positions) - 1)
    if is_extreme:
        yield Step(*workings.look_at_every_game(size, *told))
        return
    is_bounded, is_infinite = theory.kind == "bounded", theory.value in (math.inf, -math.inf)
    outline = Step(
        *workings.method(size, *told, is_bounded=is_bounded, is_infinite=is_infinite, has_secrets=engine.has_secrets)
    )
    if len(whole.positions) > _MOST_POSITIONS or whole.listing.paths_listed > _MOST_PATHS:
        yield outline
        return
    if any(owner >= 0 for owner in whole.graph.owner):
        yield _best_play(engine)
    found = diagrams(engine, query)
    drawn = found.all[:1]
    if found.grid and drawn == [found.states]:  # The first turn's grid shows where the first fractions come from.
        drawn.insert(0, found.grid)
    yield from map(step_of, drawn)
    if drawn and drawn[0].sums:
        yield Step(workings.ADD_UP, drawn[0].counting, lines=drawn[0].sums)
        return
    try:
        if is_bounded and query.measure != "SD":  # An SD may be bounded only because it is a square root.
            steps = [outline]
        elif counting := _by_counting(engine, query, wording):
            steps = [*counting, *_spread(engine, query)]
        elif query.measure == "Dist":
            steps = [outline, Step(*workings.ADD_BY_VALUE)]
        elif whole.merges_paths and not is_small(engine.setup, engine.seats, _FEW_ENOUGH_PATHS):
            steps = [outline]
        else:
            steps = [*_by_equations(engine, query, wording), *_spread(engine, query)]
    except NoTheory:
        steps = [outline]
    yield from steps


def _by_counting(engine: Engine, query: Query, wording: GameWording) -> list[Step]:
    """The answer from the chance of each ending, if the game is short enough for those to be worth writing out."""
    course = None if query.measure == "P" else whole_course(stages_of(engine), query)  # A chance has its tree.
    if course is None or course.root.stage is None or course.root.whole > _MOST_OUTCOMES:
        return []
    return list(arithmetic.adding_up(query, wording, course.endings()))


def _best_play(engine: Engine) -> Step:
    """Who chooses how, with the value of each move if the game opens with a decision."""
    assert engine.setup.goal is not None
    phrase = sentences.phrase(engine.whole, engine.setup.goal.result)
    figure = workings.goal_figure(phrase, is_chance=engine.is_yes_or_no(engine.goal()))
    told = workings.best_play_with_secrets(figure) if engine.has_secrets else workings.best_play(figure)
    opening = play(engine.setup, {}, Stream(0), typed=True, turns=_MOST_MOVES).waiting
    if not isinstance(opening, Decision) or engine.deciders != set(engine.plays) or len(opening.options) > _MOST_MOVES:
        return Step(*told)
    if engine.has_secrets and opening.seen:  # It would be about one private card, which the table does not name.
        return Step(*told)
    moves = hint(engine, opening).moves
    columns: tuple[str, ...] = workings.first_move_columns(opening.player, figure)
    mix = [move.chance for move in moves if isinstance(move.chance, Fraction)]
    body: list[tuple[str | Ratio, ...]] = []
    for move in moves:
        value = move.theory.fraction if move.theory else None
        if value is None or value.denominator >= LONGEST_NUMBER:
            return Step(*told)
        body.append((move.words, number(value)))
    if len(mix) == len(moves) and engine.strategies[opening.player] == "best":
        columns += (workings.HOW_OFTEN,)
        body = [(*row, number(chance)) for row, chance in zip(body, mix, strict=True)]
    marked = frozenset((row, 1) for row, move in enumerate(moves, 1) if move.best)
    return Step(*told, rows(columns, *body), marked)


def _by_equations(engine: Engine, query: Query, wording: GameWording) -> Iterator[Step]:
    """The chance of the condition if there is one, then the chance or mean asked for, and then one over the other."""
    chain = absorbing(Explorer(engine.setup, engine.seats).explore().graph)
    listing, subject, given = Listing(engine.setup, engine.seats), wording.subject, wording.given

    def solved(part: Query, letter: str, meaning: str) -> Iterator[Step]:
        try:
            system = system_for(part, chain, frozenset(engine.schema.tallies), engine.budget)
            yield from Equations(system, listing, letter).steps(meaning)
        except NoTheory:
            yield Step(*workings.harder_mean(meaning))

    condition = Query(query.text, "P", query.given) if query.given else None
    if condition:
        yield from solved(condition, "c", workings.meaning_of_chance(given))
    if query.measure == "P":
        yield from solved(query, "p", workings.meaning_of_chance(subject, given))
    else:
        query = query._replace(measure="E")
        yield from solved(query, "e", workings.meaning_of_mean(subject, given))
    if condition:
        share = _short_fraction(engine, condition)
        yield arithmetic.dividing(_short_fraction(engine, query) * share, number(share), wording)


def _spread(engine: Engine, query: Query) -> Iterator[Step]:
    if query.measure in ("Var", "SD"):
        mean = query._replace(measure="E")
        square = mean._replace(subject=Expression("arithmetic", (query.subject, query.subject), ("*",)))
        yield arithmetic.spread(query, _short_fraction(engine, mean), _short_fraction(engine, square))


def _short_fraction(engine: Engine, query: Query) -> Fraction:
    """The answer to a question, or NoTheory unless it is a fraction that is short enough to show."""
    found = engine.theory(query).fraction
    if found is None or found.denominator > LONGEST_NUMBER:
        raise NoTheory
    return found
