"""Copies a game's lesson into plain values, which a file can hold."""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from fractions import Fraction

from oddsmith._errors import OddsmithError
from oddsmith._lessons.answer_key import engine_of
from oddsmith._lessons.handout import Handout, Problem, laid_out
from oddsmith._rules.game import Game, changed_rules
from oddsmith._rules.lessons import Lesson, Task
from oddsmith._rules.question import Question
from oddsmith._study.engine import Engine
from oddsmith._values import order, written
from oddsmith._worksheets.worksheet import OtherGame, Values


class _NotPlain(OddsmithError):
    """A value that no file can hold, such as a strategy that is a function."""


def copy_of(engine: Engine, lesson: Lesson) -> Handout:
    """A task whose questions cannot be put in a file keeps only its words, and so gets no answer."""
    handout = laid_out(lesson)
    items = [_problem(engine, item.task) if isinstance(item, Problem) else item for item in handout.items]
    notes = handout.lesson._replace(
        grade=str(lesson.grade),
        minutes=str(lesson.minutes),
        mistakes=tuple(lesson.mistakes),
        discuss=tuple(lesson.discuss),
        readings=tuple(lesson.readings),
    )
    return Handout(notes, tuple(items))


def _problem(engine: Engine, task: Task) -> Problem:
    try:
        copy = _task(engine, task)
    except _NotPlain:
        form = tuple(tuple("" if isinstance(cell, Question) else str(cell) for cell in row) for row in task.form)
        copy = Task(task.text, (), task.lines, look_for=task.look_for, space=task.space, form=form)
    return Problem(copy, varies=True, source=mark_of(task.text))


def mark_of(text: str) -> str:
    """What a worksheet knows a task of the lesson by."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def _task(engine: Engine, task: Task) -> Task:
    def cell(each: str | Question) -> str | Question:
        return plain_question(engine_of(engine, task), each) if isinstance(each, Question) else str(each)

    width = max(map(len, task.form), default=0)
    other = task.game
    return task._replace(
        questions=tuple(plain_question(engine_of(engine, task), each) for each in task.questions),
        form=tuple((*map(cell, row), *[""] * (width - len(row))) for row in task.form),
        vary={name: tuple(map(_plain, values)) for name, values in task.vary.items()} if task.vary else None,
        game=OtherGame(type(other).__name__, _values(changed_rules(other))) if isinstance(other, Game) else None,
    )


def plain_question(engine: Engine, question: Question) -> Question:
    """The same question. Where a value had to become text, the game must read that text as the very same value."""
    if not all(isinstance(each, str) for each in (question.strategies or {}).values()):
        raise _NotPlain("A worksheet cannot hold this way of playing.")
    rules, at = _values(question.rules or {}), _values(question.at or {})
    strategies = dict(question.strategies or {}) or None
    copy = replace(question, label=question.label or None, rules=rules or None, at=at or None, strategies=strategies)
    if (rules, at) != (question.rules or {}, question.at or {}) and not _are_alike(engine, question, copy):
        raise _NotPlain("A worksheet cannot hold this position.")
    return copy


def _are_alike(engine: Engine, one: Question, other: Question) -> bool:
    try:
        first, second = engine.for_question(one), engine.for_question(other)
    except OddsmithError:
        return False
    return (first.game, first.at) == (second.game, second.at)


def _values(values: Mapping[str, object]) -> Values:
    return {name: _plain(value) for name, value in values.items()}


def _plain(value: object) -> object:
    if isinstance(value, Enum | Fraction | float):
        return written(value)
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, set | frozenset):
        value = sorted(value, key=order)
    if type(value) in (tuple, list, range):
        assert isinstance(value, tuple | list | range)
        return tuple(map(_plain, value))
    raise _NotPlain("A worksheet cannot hold this position.")
