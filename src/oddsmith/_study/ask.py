"""The verb `ask`: theory beside simulation."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any, NamedTuple, overload

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._progress import within
from oddsmith._questions.syntax import ENDS, Query
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Question
from oddsmith._rules.game_files import GameOrSheet, as_game
from oddsmith._rules.seats import Strategies
from oddsmith._rules.weights import NeedsFraction
from oddsmith._sampling.estimates import NoEstimate
from oddsmith._sampling.stream import chosen_seed
from oddsmith._study.answers import Answer, Answers
from oddsmith._study.best_play import favoured_side
from oddsmith._study.engine import Engine
from oddsmith._study.other_mixes import notes_on_mixes
from oddsmith._study.sample import Sample, about, unanswered
from oddsmith._study.sentences import fairness
from oddsmith._study.simulate import checked_trials, quick_sample
from oddsmith._study.standard_questions import (
    DOES_IT_END,
    as_questions,
    result_questions,
    standard_questions,
)
from oddsmith._words import notes

USUAL_TRIALS, USUAL_SECONDS = 100_000, 2.0


@overload
def ask(
    game: GameOrSheet,
    question: str | Question,
    *,
    strategies: Strategies | None = None,
    at: Mapping[str, Any] | None = None,
    trials: int | None = None,
    seed: int | None = None,
    explain: bool = False,
    budget: Budget | None = None,
) -> Answer: ...
@overload
def ask(
    game: GameOrSheet,
    question: list[str] | list[Question] | tuple[str | Question, ...] | None = None,
    *,
    strategies: Strategies | None = None,
    at: Mapping[str, Any] | None = None,
    trials: int | None = None,
    seed: int | None = None,
    explain: bool = False,
    budget: Budget | None = None,
) -> Answers: ...
def ask(
    game: GameOrSheet,
    question: str | Question | Sequence[str | Question] | None = None,
    *,
    strategies: Strategies | None = None,
    at: Mapping[str, Any] | None = None,
    trials: int | None = None,
    seed: int | None = None,
    explain: bool = False,
    budget: Budget | None = None,
) -> Answer | Answers:
    """Answer one question, a list of them, or the game's standard ones.

    With `trials`, a simulation stands beside the theory. Without, one is run only where theory has no answer.
    With `explain`, each answer has its worked `steps`.
    """
    with as_game(game) as chosen:
        engine = Engine.of(chosen, strategies, at, budget)
        if question is None or isinstance(question, list | tuple):
            return answer_all(engine, question or (), trials, seed, beside=bool(trials), explain=explain)
        answers = answer_all(engine, [question], trials, seed, beside=bool(trials), explain=explain)  # type: ignore[list-item]
        return with_note_on_ending(answers)


def with_note_on_ending(answers: Answers) -> Answer:
    """The answer to a single question, with any `P(ends)` that followed it as a note."""
    first, *rest = answers
    ends = [notes.may_not_end(each.value) for each in rest if each.value is not None]
    return replace(first, notes=(*first.notes, *ends))


class _Asked(NamedTuple):
    """A question, the engine for its own rules and strategies, and its meaning there."""

    question: Question
    engine: Engine
    query: Query


def _asking(engine: Engine, question: Question) -> _Asked:
    own = engine.for_question(question)
    return _Asked(question, own, own.bind(question.text))


def _asking_if_it_ends(engine: Engine) -> _Asked:
    return _Asked(DOES_IT_END, engine, Query(DOES_IT_END.text, "P", ENDS, typed=("ends", "")))


def answer_all(
    engine: Engine,
    questions: Sequence[str | Question],
    trials: int | None,
    seed: int | None,
    *,
    beside: bool,
    explain: bool = False,
    usual: int = USUAL_TRIALS,
    patience: float = 1,
) -> Answers:
    """Simulate `beside` every answer, or only where theory has none.

    With no `trials`, run up to the `usual`, for the usual seconds times `patience`.
    """
    if trials is not None:
        trials = checked_trials(trials, engine.budget, 0)
    seed = chosen_seed(seed)
    asked = [_asking(engine, each) for each in as_questions(questions, engine) or standard_questions(engine)]
    lenient = not questions  # A standard question may not suit the rules as they are now set.
    answers = [_by_theory(each, lenient, alone=trials == 0) for each in asked]
    if explain:
        answers = list(map(_with_working, answers, asked))
    wanted = [each for each, answer in zip(asked, answers, strict=True) if beside or not answer.theory]
    with _telling_meanwhile(answers):
        samples = {} if trials == 0 else _samples(wanted, trials, seed, usual, USUAL_SECONDS * patience)
    if _needs_ending(engine, asked, samples.get(engine)):
        asked.append(_asking_if_it_ends(engine))
        answers.append(_by_theory(asked[-1], lenient=True))
    answers = [
        _with_simulation(answer, each.query, samples.get(each.engine), lenient)
        for each, answer in zip(asked, answers, strict=True)
    ]
    judged = [
        replace(answer, fairness=fairness(each.query, answer.theory, answer.simulated) or None)
        for each, answer in zip(asked, _cross_checked(asked, answers, samples), strict=True)
    ]
    return Answers(**about(engine), answers=tuple(judged))


def simulated_answer(engine: Engine, question: str, seed: int, usual: int) -> Answer:
    """An estimate from up to the `usual` number of games, for someone who is not to be told the theory."""
    asked = _asking(engine, Question(question))
    sample = _samples([asked], None, seed, usual, USUAL_SECONDS)[asked.engine]
    return _with_simulation(unanswered(asked.engine, asked.question, asked.query), asked.query, sample, lenient=False)


def _with_working(answer: Answer, asked: _Asked) -> Answer:
    from oddsmith._study.explanation import explain

    return replace(answer, steps=explain(asked.engine, asked.query, answer.theory))


def _telling_meanwhile(answers: Sequence[Answer]) -> AbstractContextManager[None]:
    """Puts the exact answer to a lone question in the progress line, so that nobody need wait for the games."""
    theory = answers[0].theory if len(answers) == 1 else None
    if theory is None or theory.fraction is None:
        return nullcontext()
    return within(notes.theory_meanwhile(theory.fraction))


def _samples(
    asked: Sequence[_Asked], trials: int | None, seed: int, usual: int, in_all: float
) -> dict[Engine, Sample | NoTheory]:
    """One sample for each engine, or why there can be none. Unless `trials` are given, they share some seconds."""
    samples: dict[Engine, Sample | NoTheory] = {}
    for engine, questions in Counter(each.engine for each in asked).items():
        seconds = None if trials else in_all * questions / len(asked)
        try:
            samples[engine] = quick_sample(engine, trials or min(usual, engine.budget.trials), seed, seconds)
        except NoTheory as reason:
            samples[engine] = reason
    return samples


def _needs_ending(engine: Engine, asked: Sequence[_Asked], sample: Sample | NoTheory | None) -> bool:
    """Whether `P(ends)` should follow the answers: it is below 1, and has not been asked."""
    if all(each.engine is not engine for each in asked):
        return False
    if any((each.query.measure, each.query.subject, each.query.given) == ("P", ENDS, None) for each in asked):
        return False
    try:
        return engine.may_not_end()
    except NoTheory:
        return isinstance(sample, Sample) and sample.cut_off > 0


def _cross_checked(
    asked: Sequence[_Asked], answers: Sequence[Answer], samples: Mapping[Engine, Sample | NoTheory]
) -> tuple[Answer, ...]:
    """One answer that the simulation rules out puts in doubt all that came from the same listing of the rules."""
    disputes: dict[Engine, str] = {}
    for each, answer in zip(asked, answers, strict=True):
        sample = samples.get(each.engine)
        # A sample of another engine, whose players had to move at random, says nothing about this one.
        if each.engine in disputes or not isinstance(sample, Sample) or sample._engine is not each.engine:
            continue
        if answer.theory and answer.simulated and (warning := sample._dispute(each.query, answer.theory)):
            disputes[each.engine] = warning
    return tuple(
        _withdrawn(answer, disputes[each.engine]) if each.engine in disputes else answer
        for each, answer in zip(asked, answers, strict=True)
    )


def _withdrawn(answer: Answer, warning: str) -> Answer:
    return replace(answer, theory=None, steps=(), notes=(), reason=warning, _is_withdrawn=True)


def _by_theory(asked: _Asked, lenient: bool, *, alone: bool = False) -> Answer:
    """With no simulation to fall back on (`alone`), a chance that is not exact is the user's to put right."""
    question, engine, query = asked
    answer = unanswered(engine, question, query)
    try:
        with engine.marking_numbers(query.text):
            theory = engine.theory(query)
    except OddsmithError as error:
        if isinstance(error, Fault) or not (lenient or isinstance(error, NoTheory)):
            raise
        if alone and isinstance(error, NeedsFraction):
            raise
        return replace(answer, reason=str(error))
    has_sides = len(engine.deciders) == 2 and not question.at and not theory.cut_off and engine.goal_is_yes_or_no()
    verdict = favoured_side(engine, theory) if has_sides and engine.is_goal(query, engine.listed_schema()) else []
    left_out = [notes.likeliest_games(theory.cut_off)] if theory.cut_off else []
    told = *left_out, *engine.notes_on(query), *notes_on_mixes(engine, query, theory), *verdict
    return replace(answer, theory=theory, notes=told)


def _with_simulation(answer: Answer, query: Query, sample: Sample | NoTheory | None, lenient: bool) -> Answer:
    if not isinstance(sample, Sample):
        return answer if sample is None else replace(answer, notes=(*answer.notes, str(sample)))
    try:
        estimated = sample._answer(answer._asked, query)
    except OddsmithError as error:
        if not (lenient or isinstance(error, NoEstimate)):
            raise
        return answer if str(error) == answer.reason else replace(answer, notes=(*answer.notes, str(error)))
    told = [*answer.notes, *estimated.notes]
    if answer.theory and answer.value in (math.inf, -math.inf) and query.measure in ("E", "Var", "SD"):
        told.append(notes.INFINITE_BESIDE_SIMULATION)
    theorys_value = answer.theory.value if answer.theory else None
    if estimated.low is not None and estimated.low == estimated.high != theorys_value:
        told.append(notes.NO_SPREAD_SEEN)
    strategies = answer.strategies if answer.theory else estimated.strategies
    return replace(answer, simulated=estimated.simulated, notes=tuple(dict.fromkeys(told)), strategies=strategies)


def summary(sample: Sample) -> Answers:
    """An estimate for each of a sample's results."""
    engine, schema = sample._engine, sample._schema
    asked = [_Asked(each, engine, engine.bind(each.text, schema)) for each in result_questions(engine, schema)]
    if sample.cut_off and asked[0].question is not DOES_IT_END:
        asked.append(_asking_if_it_ends(engine))
    answers = []
    for question, _, query in asked:
        answers.append(_with_simulation(unanswered(engine, question, query), query, sample, lenient=True))
    return Answers(**about(engine), answers=tuple(answers))
