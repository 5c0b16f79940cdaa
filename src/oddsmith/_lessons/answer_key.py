"""The answers to a lesson's tasks, and the positions that they draw."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Question, View, rules_of
from oddsmith._rules.lessons import Task
from oddsmith._sampling.stream import Stream
from oddsmith._study.answers import Answer, Solution, Sweep, is_cut_short
from oddsmith._study.cache import kept_if
from oddsmith._study.engine import Engine
from oddsmith._study.openings import kept_solution, start_view
from oddsmith._study.second_opinion import checked_answer
from oddsmith._study.sweep import TRIALS_IN_A_CELL, Grid

_TRIALS, _SEED = 4_000, 1


class Worked(NamedTuple):
    """A task's answers. A question that these rules do not allow has a message in place of its answer."""

    answers: list[tuple[Question, Answer | str]]
    sweep: Sweep | None = None
    solution: Solution | None = None


def position_of(engine: Engine, task: Task) -> tuple[Engine, View]:
    """The position that a task is about."""
    home = engine.for_question(task.questions[0])
    return home, start_view(home.setup, Stream(0))


def worked(engine: Engine, task: Task) -> Worked:
    """All that the key shows for a task. Only its first question has its working shown."""
    if task.vary:
        (question,) = task.questions
        try:
            return Worked([], _sweep(engine, question, task.vary))
        except Fault:
            raise
        except OddsmithError as error:
            return Worked([(question, str(error))])
    answers = [
        (question, _answer_or_message(engine, question, explain=task.steps and number == 0))
        for number, question in enumerate(task.questions)
    ]
    solution = None
    if task.best:
        with suppress(OddsmithError):
            solution = kept_solution(engine.for_question(task.questions[0]))
    return Worked(answers, solution=solution)


def _answer_or_message(engine: Engine, question: Question, *, explain: bool) -> Answer | str:
    try:
        return _answer(engine.for_question(question), question.text, explain)
    except Fault:
        raise
    except OddsmithError as error:
        return str(error)


def _is_whole(answer: Answer) -> bool:
    return not is_cut_short(answer, _TRIALS)


@kept_if(_is_whole)
def _answer(engine: Engine, question: str, explain: bool) -> Answer:
    return checked_answer(engine, question, None, _SEED, usual=_TRIALS, explain=explain)


def _is_whole_sweep(sweep: Sweep) -> bool:
    return not any(is_cut_short(cell, TRIALS_IN_A_CELL) for cell in sweep if cell.possible)


@kept_if(_is_whole_sweep)
def _sweep(engine: Engine, question: Question, vary: Mapping[str, Iterable[object]]) -> Sweep:
    rules = {**rules_of(engine.game), **(question.rules or {})}
    return Grid(type(engine.game), rules, question.text, vary, seed=_SEED, budget=engine.budget).run()
