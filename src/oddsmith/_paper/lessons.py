"""Handouts and their key."""

from collections.abc import Iterator, Sequence
from itertools import count

from oddsmith._errors import OddsmithError
from oddsmith._lessons.answer_key import position_of, worked
from oddsmith._paper.parts import record_form, rules_list
from oddsmith._progress import report
from oddsmith._rules.lessons import Lesson, Task
from oddsmith._sampling.stream import Stream
from oddsmith._show import document as doc
from oddsmith._show.layouts.lessons import task_answers, task_working
from oddsmith._show.layouts.media import PAPER
from oddsmith._show.layouts.plays import position
from oddsmith._show.words import title_of
from oddsmith._study.engine import Engine
from oddsmith._study.openings import start_view
from oddsmith._words import paper


def handouts(engine: Engine, lessons: Sequence[Lesson], seed: int) -> Iterator[doc.Block]:
    """Each version starts on a new page."""
    game = engine.game
    for version, lesson in enumerate(lessons, 1):
        yield doc.Title(title_of(type(game)), f"Version {version}" if len(lessons) > 1 else "", has_name_line=True)
        yield doc.Heading("The rules")
        start = start_view(engine.setup, Stream(seed, version))
        yield doc.Beside([rules_list(engine)], position(game, start, PAPER, height=5.6))
        numbers = count(1)
        for part, tasks in lesson.tasks.items():
            yield doc.Heading(part)
            if not tasks:
                yield record_form([game.results.get(name) or name for name in lesson.recorded], lesson.games)
            for task in tasks:
                figure = _figure(engine, task)
                lines = task.lines + 1 if figure else task.lines  # The lines beside a figure are shorter.
                yield doc.Exercise(next(numbers), task.text, [doc.AnswerSpace(lines)], figure)
        if lesson.credit:
            yield doc.Paragraph(lesson.credit, "note")


def key(engine: Engine, lessons: Sequence[Lesson]) -> Iterator[doc.Block]:
    """The teacher's notes, the first version in full, and for each other version whatever differs."""
    first = lessons[0]
    yield doc.Title(f"{title_of(type(engine.game))}: answer key")
    yield from _teachers_notes(first)
    yield doc.Heading("The rules")
    yield rules_list(engine)
    usual = dict(enumerate(tasks_of(first), 1))
    for version, lesson in enumerate(lessons, 1):
        report("Working out the key", version - 1, len(lessons))
        yield doc.Heading(f"Version {version}" if len(lessons) > 1 else "Answers")
        if version > 1:
            yield doc.Paragraph(paper.SAME_AS_FIRST_VERSION, "note")
        for number, task in enumerate(tasks_of(lesson), 1):
            if version == 1 or task != usual.get(number):
                found = worked(engine, task)
                answers = list(task_answers(task, found, PAPER)) or [doc.Paragraph(paper.ANSWERS_VARY, "note")]
                yield doc.Exercise(number, task.text, answers, _figure(engine, task))
                yield from task_working(found, PAPER)


def tasks_of(lesson: Lesson) -> list[Task]:
    """All of a lesson's tasks, in the order of their numbers."""
    return [task for tasks in lesson.tasks.values() for task in tasks]


def _teachers_notes(lesson: Lesson) -> Iterator[doc.Block]:
    yield doc.Heading("Teacher’s notes")
    facts = {"Grade": lesson.grade, "Minutes": lesson.minutes, "Materials": lesson.materials, "Source": lesson.credit}
    for name, text in facts.items():
        if text:
            yield doc.Paragraph((doc.strong(f"{name}. "), text))
    if lesson.discuss:
        yield doc.Section([doc.Items(lesson.discuss)], "To discuss")
    if lesson.readings:
        yield doc.Section([doc.Items(lesson.readings)], "How unclear rules are read")


def _figure(engine: Engine, task: Task) -> Sequence[doc.Block]:
    """The position that a task is about, or why these rules have no such position."""
    if not task.drawn:
        return []
    try:
        home, view = position_of(engine, task)
    except OddsmithError as error:
        return [doc.Paragraph(str(error), "note")]
    return position(home.game, view, PAPER, height=4.3)
