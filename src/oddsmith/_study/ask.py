"""The verb `ask`: theory beside simulation."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, overload

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory, OddsmithError, find
from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.parser import parse_question
from oddsmith._questions.syntax import ENDS, Query
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Game, Question, rule_fields
from oddsmith._rules.weights import NeedsFraction
from oddsmith._sampling.estimates import NoEstimate
from oddsmith._sampling.stream import chosen_seed
from oddsmith._study.answers import Answer, Answers
from oddsmith._study.engine import Engine
from oddsmith._study.scenario import Strategies
from oddsmith._study.simulate import Sample, about, checked_trials, quick_sample
from oddsmith._study.solve import favoured_side

USUAL_TRIALS, USUAL_SECONDS = 100_000, 2.0
_ENDS = Question("P(ends)", label="The game ends at all"), Query("P(ends)", "P", ENDS)


@overload
def ask(
    game: Game,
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
    game: Game,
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
    game: Game,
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
    engine = Engine.of(game, strategies, at, budget)
    if question is None or isinstance(question, list | tuple):
        return answer_all(engine, question or (), trials, seed, beside=bool(trials), explain=explain)
    return with_note_on_ending(answer_all(engine, [question], trials, seed, beside=bool(trials), explain=explain))  # type: ignore[list-item]


def with_note_on_ending(answers: Answers) -> Answer:
    """The answer to a single question, with any `P(ends)` that followed it as a note."""
    first, *rest = answers
    ends = [
        f"Some games never end: P(ends) is about {each.value:.6g}." if each.value else "No game ends."
        for each in rest
        if each.value is not None
    ]
    return replace(first, notes=(*first.notes, *ends))


def answer_all(
    engine: Engine,
    questions: Sequence[str | Question],
    trials: int | None,
    seed: int | None,
    *,
    beside: bool,
    explain: bool = False,
    usual: int = USUAL_TRIALS,
) -> Answers:
    """Simulate `beside` every answer, or only where theory has none. With no `trials`, run up to the `usual`."""
    if trials is not None:
        trials = checked_trials(trials, engine.budget, 0)
    seed = chosen_seed(seed)
    asked = _as_questions(questions, engine) or standard_questions(engine)
    studies = Studies(engine)
    items = [(question, home := studies.of(question), home.bind(question.text)) for question in asked]
    lenient = not questions  # A standard question may not suit the rules as they are now set.
    answers = [_by_theory(*item, lenient, alone=trials == 0) for item in items]
    if explain:
        from oddsmith._study.explanation import explain as working

        answers = [
            replace(each, steps=working(*item[1:], each.theory)) for item, each in zip(items, answers, strict=True)
        ]
    homes = Counter(home for (_, home, _), answer in zip(items, answers, strict=True) if beside or not answer.theory)
    samples: dict[Engine, Sample | NoTheory] = {}
    for home, questions_asked in homes.items() if trials != 0 else ():
        seconds = None if trials else USUAL_SECONDS * questions_asked / homes.total()
        try:
            samples[home] = quick_sample(home, trials or min(usual, engine.budget.trials), seed, seconds)
        except NoTheory as reason:
            samples[home] = reason
    used = any(home is engine for _, home, _ in items)
    if (
        used
        and not any(query[1:] == _ENDS[1][1:] for _, _, query in items)
        and _may_not_end(engine, samples.get(engine))
    ):
        items.append((_ENDS[0], engine, _ENDS[1]))
        answers.append(_by_theory(*items[-1], lenient=True))
    answers = [
        _with_simulation(answer, query, samples.get(home), lenient)
        for (_, home, query), answer in zip(items, answers, strict=True)
    ]
    disputes: dict[Engine, str] = {}
    for (_, home, query), answer in zip(items, answers, strict=True):
        if home not in disputes and (why := _dispute(answer, query, home, samples.get(home))):
            disputes[home] = why
    # One wrong answer puts in doubt all that came from the same listing of the rules, and all that was said of them.
    answers = [
        _withdrawn(answer, disputes[home]) if home in disputes else answer
        for (_, home, _), answer in zip(items, answers, strict=True)
    ]
    return Answers(**about(engine), answers=tuple(answers))


def _withdrawn(answer: Answer, warning: str) -> Answer:
    return replace(answer, theory=None, steps=(), notes=(), reason=warning, _is_withdrawn=True)


def _dispute(answer: Answer, query: Query, engine: Engine, sample: Sample | NoTheory | None) -> str | None:
    """A sample of another engine, whose players had to move at random, says nothing about this one."""
    if isinstance(sample, Sample) and sample._engine is engine and answer.theory and answer.simulated:
        return sample._dispute(query, answer.theory)
    return None


def _as_questions(questions: Iterable[str | Question], engine: Engine) -> list[Question]:
    asked = [question if isinstance(question, Question) else Question(question) for question in questions]
    for question in asked:
        parse_question(question.text, engine.budget)
    return asked


def own_questions(engine: Engine) -> list[Question]:
    """The questions that the game lists."""
    return _as_questions(engine.game.questions, engine)


def standard_questions(engine: Engine) -> list[Question]:
    """The game's own questions, or else one for each result."""
    if own := own_questions(engine):
        return own
    with suppress(NoTheory):
        engine.explorer(engine.deciders)  # The graph shows every result, and every one that may be None.
    return result_questions(engine)


def result_questions(engine: Engine) -> list[Question]:
    """For each result: its chance if it is a yes or no, its mean if a number, and otherwise its table."""
    words = engine.schema
    widest = max(map(len, words.fields.values()), default=0)
    columns = {name: list(examples) for name, examples in words.fields.items()}
    mixed = [{name: values[at % len(values)] for name, values in columns.items()} for at in range(widest)]
    questions = []
    for name in words.names:
        meaning, values = words.meaning(name), []
        for row in mixed or [{}]:
            with suppress(OddsmithError):  # The fields of these rows never came up together.
                values.append(evaluate(meaning, row))
        kinds, typed = {type(value) for value in values} - {type(None)}, re.sub(r"\W", "_", name)
        if kinds == {bool}:
            text = f"P({typed})"
        elif kinds <= {bool, int, float, Fraction} and (kinds or not values):
            text = f"E({typed} | {typed} != none)" if None in values else f"E({typed})"
        else:
            text = f"Dist({typed})"
        with suppress(OddsmithError):  # A tally's name may be one that no question can spell.
            parse_question(text)
            questions.append(Question(text, label=engine.game.results.get(name)))
    return questions or [_ENDS[0]]


class Studies:
    """The engine that each question is about, shared between those with the same rules, position and strategies."""

    def __init__(self, main: Engine) -> None:
        self.main = main
        self.made: list[tuple[Any, Engine]] = [((main.game, None, main.named), main)]

    def of(self, question: Question) -> Engine:
        main = self.main
        names = rule_fields(type(main.game))
        rules = {find("rule", name, names): value for name, value in (question.rules or {}).items()}
        game = replace(main.game, **rules) if rules else main.game
        key = game, question.at or None, {**main.named, **(question.strategies or {})}
        for known, engine in self.made:
            if known == key:
                return engine
        engine = Engine.of(game, key[2], question.at or main.setup.at, main.budget)
        self.made.append((key, engine))
        return engine


def _by_theory(question: Question, engine: Engine, query: Query, lenient: bool, *, alone: bool = False) -> Answer:
    """With no simulation to fall back on (`alone`), a chance that is not exact is the user's to put right."""
    answer = Answer(**about(engine), question=query.text, _asked=question)
    try:
        theory = engine.theory(query)
    except OddsmithError as error:
        if isinstance(error, Fault) or not (lenient or isinstance(error, NoTheory)):
            raise
        if alone and isinstance(error, NeedsFraction):
            raise
        return replace(answer, reason=str(error))
    verdict = favoured_side(engine, theory) if engine.is_goal(query) and not question.at else []
    return replace(answer, theory=theory, notes=(*engine.cautions, *engine.schema.doubts(query), *verdict))


def _may_not_end(engine: Engine, sample: Sample | NoTheory | None) -> bool:
    try:
        return engine.may_not_end()
    except NoTheory:
        return isinstance(sample, Sample) and sample.cut_off > 0


def _with_simulation(answer: Answer, query: Query, sample: Sample | NoTheory | None, lenient: bool) -> Answer:
    if not isinstance(sample, Sample):
        return answer if sample is None else replace(answer, notes=(*answer.notes, str(sample)))
    try:
        estimated = sample._answer(answer._asked, query)
    except OddsmithError as error:
        if not (lenient or isinstance(error, NoEstimate)):
            raise
        return answer if str(error) == answer.reason else replace(answer, notes=(*answer.notes, str(error)))
    notes = [*answer.notes, *estimated.notes]
    if answer.theory and answer.value in (math.inf, -math.inf) and query.measure in ("E", "Var", "SD"):
        notes.append("The true value is infinite, so the simulated one and its interval mean little.")
    if estimated.low is not None and estimated.low == estimated.high != getattr(answer.theory, "value", None):
        notes.append("Every simulated game gave the same value, so the interval knows nothing of rarer ones.")
    strategies = answer.strategies if answer.theory else estimated.strategies
    return replace(answer, simulated=estimated.simulated, notes=tuple(dict.fromkeys(notes)), strategies=strategies)


def summary(sample: Sample) -> Answers:
    """An estimate for each of a sample's results."""
    engine = sample._engine
    items = [(question, engine.bind(question.text)) for question in result_questions(engine)]
    if sample.cut_off and items[0][0] is not _ENDS[0]:
        items.append(_ENDS)
    blank = (Answer(**about(engine), question=query.text, _asked=question) for question, query in items)
    answers = (_with_simulation(each, query, sample, True) for each, (_, query) in zip(blank, items, strict=True))
    return Answers(**about(engine), answers=tuple(answers))
