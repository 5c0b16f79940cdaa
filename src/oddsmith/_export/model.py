"""All that a writer needs to know of a game and its questions, as plain data."""

import math
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from time import monotonic, process_time
from typing import NamedTuple

from oddsmith._budget import DEFAULT
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._exact.theory import Theory
from oddsmith._export.scores import MOST_CASES, Case, Recorded, cases_in, is_arithmetic, recorded, score
from oddsmith._export.table_maker import TooBig, tables_of
from oddsmith._export.tables import Tables
from oddsmith._lessons.rules_told import rules_told
from oddsmith._progress import OutOfTime, hurried
from oddsmith._questions.schema import Schema
from oddsmith._questions.syntax import Query
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Game, Question, name_of
from oddsmith._rules.hooks import has_hook
from oddsmith._rules.question import is_plain
from oddsmith._sampling.estimates import NoEstimate
from oddsmith._study.engine import Engine, engine_for
from oddsmith._study.sample import Sample
from oddsmith._study.seats import deciding_players
from oddsmith._study.sentences import sentence
from oddsmith._study.simulate import quick_sample
from oddsmith._study.standard_questions import as_questions, own_questions, result_questions
from oddsmith._values import Result, as_float
from oddsmith._words import exports

USUAL_TRIALS = 1_000
_GAMES_TO_CHECK_BY, _SECONDS_FOR_A_SMALLER_GAME = 1_000, 3.0
_MOST_STATES, _MOST_PATHS = 30_000, 300_000
Cases = Callable[[Sequence[str], str], list[Case]]
"""Lists the values that some results can have together, for a question that it may have to refuse."""


class Order(NamedTuple):
    """What was asked for. With no `questions`, the standard ones are meant."""

    engine: Engine
    questions: Sequence[str | Question] = ()
    trials: int | None = None
    """With none, the writer chooses: USUAL_TRIALS, unless that is too many for it."""
    seed: int = 1
    shows_theory: bool = True


class Written(NamedTuple):
    """A file, how many games it plays, the questions that it answers, and anything that its user should be told."""

    data: bytes
    trials: int
    questions: tuple[str, ...]
    notes: tuple[str, ...] = ()


class Asked(NamedTuple):
    """A question. Each finished game that meets its condition gives it a value, and `query.measure` sums those up.

    P and E are the mean of the values, Var and SD divide by one less than their number, Min and Max are the extremes,
    Count is how many different ones there are, and Dist is the share of each.
    """

    query: Query
    words: str
    names: tuple[str, ...]
    """The results that it needs."""
    cases: Mapping[Case, Result] | None
    """The value for each case of those results that counts. If this is None, see `is_arithmetic` for the query."""
    left_out: tuple[Case, ...]
    """The other cases, which have no say in it."""
    theory: Theory | None = None
    """None if there is none, or if it is hidden. It may be called exact only if its `kind` says so."""


class Model(NamedTuple):
    """A game with its rules and strategies. All its text may be a user's own."""

    title: str
    rules: tuple[str, ...]
    """In sentences, with the strategies and any starting position."""
    results: Mapping[str, Recorded]
    """The fields and tallies, in the order in which they are shown. A derived result is spelled out in each query."""
    questions: tuple[Asked, ...]
    notes: tuple[str, ...]
    sample: Sample
    """Some games that Oddsmith itself played, which theory was checked against."""


def model_of(order: Order) -> tuple[Model, Tables]:
    """A game as tables, with its questions; or a quick refusal."""
    engine = order.engine
    try:
        tables, notes = tables_of(_giving_up_soon(engine) if engine.solvers else engine), []
        schema = _schema_of(engine, tables)
        names = [name for name in schema.names if name not in schema.derived]
    except TooBig as refusal:
        schema, names = engine.schema, _names_needed(order)
        if (smaller := _smaller_game(engine, names)) is None:
            if len(names) > 1 and has_hook(engine.game, Game.smaller_game):
                raise TooBig(f"{refusal} {exports.FEWER_RESULTS}") from None
            raise
        tables, notes = tables_of(smaller, names), [exports.PLAYS_A_SMALLER_GAME]
    if not all(position.moves for position in tables.positions):  # There may be no end to the positions.
        order = order._replace(engine=_giving_up_soon(engine))
    results = [_recorded(tables, name, engine.game.results.get(name, "")) for name in names]
    model = described(order, schema, results, partial(cases_in, tables))
    return model._replace(notes=(*notes, *model.notes)), tables


def _giving_up_soon(engine: Engine) -> Engine:
    """The same game, with theory held to a few times what tables can hold, unless its limits have been raised."""
    budget = engine.budget
    if budget.states > DEFAULT.states or budget.paths > DEFAULT.paths:
        return engine
    budget = replace(budget, states=min(budget.states, _MOST_STATES), paths=min(budget.paths, _MOST_PATHS))
    return engine_for(replace(engine.scenario, budget=budget), engine.cache)


def _schema_of(engine: Engine, tables: Tables) -> Schema:
    schema = engine.setup.schema
    tallies = {name for position in tables.positions for move in position.moves for name in move.adds}
    for ending in tables.endings:
        schema = engine.setup.widened(schema, ending.fields, tallies)
    return schema


def _names_needed(order: Order) -> list[str]:
    """The results that the questions are about. A game that is too big may have a smaller one for just those."""
    engine = order.engine
    questions = as_questions(order.questions, engine) or own_questions(engine) or result_questions(engine)
    needed = {name for each in questions if is_plain(each) for name in engine.bind(each.text).names}
    return [name for name in engine.schema.names if name in needed]


def _smaller_game(engine: Engine, names: Sequence[str]) -> Engine | None:
    """One that has these results, if it is soon found. A rule sheet can be slow to find that it has none."""
    clock = monotonic if sys.platform == "emscripten" else process_time  # A browser keeps no processor time.
    with suppress(NoTheory, OutOfTime), hurried(_SECONDS_FOR_A_SMALLER_GAME, clock):
        smaller = engine.smaller({name: name for name in names})
        if smaller and set(names) <= set(smaller.schema.names) - smaller.schema.derived.keys():
            return smaller
    return None


def _recorded(tables: Tables, name: str, words: str) -> Recorded:
    if name in tables.endings[0].fields:
        return recorded(name, words, [ending.fields[name] for ending in tables.endings])
    amounts = [move.adds.get(name, 0) for position in tables.positions for move in position.moves]
    is_whole = all(isinstance(amount, int) for amount in amounts)
    return Recorded(name, words, True, (), is_whole, len(tables.steps) * max(abs(as_float(each)) for each in amounts))


def model_of_a_hook(order: Order, values: Mapping[str, Collection[Result]]) -> Model:
    """A game that a hook plays, with the values that each of its results can have."""
    engine = order.engine
    results = {name: recorded(name, engine.game.results.get(name, ""), each) for name, each in values.items()}
    return described(order, engine.schema, list(results.values()), partial(_every_case, results))


def _every_case(results: Mapping[str, Recorded], names: Sequence[str], question: str) -> list[Case]:
    if math.prod(len(results[name].values) for name in names) > MOST_CASES:
        raise OddsmithError(exports.too_many_cases(question, MOST_CASES))
    return list(product(*(results[name].values for name in names)))


def described(order: Order, schema: Schema, results: Sequence[Recorded], cases: Cases) -> Model:
    """The model of a game that has these results."""
    engine, by_name = order.engine, {each.name: each for each in results}
    sample = quick_sample(engine, _GAMES_TO_CHECK_BY, order.seed, None)
    own = [each for each in own_questions(engine) if is_plain(each)]
    questions, notes = [], []
    for question in as_questions(order.questions, engine) or own or result_questions(engine, schema):
        if not is_plain(question):
            raise OddsmithError(exports.has_its_own_rules(question.text))
        try:
            with engine.marking_numbers(question.text):
                asked = _asked(engine, question, engine.bind(question.text, schema), by_name, cases)
                questions.append(asked._replace(theory=theory_for(order, sample, asked.query)))
        except OddsmithError as error:  # A standard question may not suit the rules as they are now set.
            if order.questions or isinstance(error, Fault):
                raise
            notes.append(exports.left_out(question.text, str(error)))
    if not questions:
        raise OddsmithError(" ".join([*notes, exports.NO_QUESTION]))
    strategies = [exports.plays(player, engine.strategies[player]) for player in deciding_players(engine)]
    secrets = [exports.SHOWS_THE_SECRETS] if engine.has_secrets else []
    rules = (*rules_told(engine), *strategies, *secrets)
    return Model(name_of(type(engine.game)), rules, by_name, tuple(questions), tuple(notes), sample)


def _asked(engine: Engine, question: Question, query: Query, results: Mapping[str, Recorded], cases: Cases) -> Asked:
    if missing := sorted(query.names - results.keys()):
        raise OddsmithError(exports.not_recorded(query.text, missing[0]))
    words = question.label or sentence(engine, query.text)
    names = tuple(name for name in results if name in query.names)
    if is_arithmetic(query, results):
        return Asked(query, words, names, None, ())
    scores = {case: score(query, dict(zip(names, case, strict=True))) for case in cases(names, query.text)}
    counted = {case: value for case, (counts, value) in scores.items() if counts}
    return Asked(query, words, names, counted, tuple(case for case in scores if case not in counted))


def theory_for(order: Order, sample: Sample, query: Query) -> Theory | None:
    """Theory's answer, unless it has none or is hidden. One that simulated games rule out stops the export."""
    if not order.shows_theory:
        return None
    try:
        theory = order.engine.theory(query)
    except NoTheory:
        return None
    with suppress(NoEstimate):
        if sample._engine is order.engine and (warning := sample._dispute(query, theory)):
            raise OddsmithError(warning)
    return theory
