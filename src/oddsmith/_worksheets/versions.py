"""A worksheet's other versions, and the same worksheet under other rules.

The game's lesson knows how its own tasks change. So each task that came from it is found there again, and is changed as
that one changes. If the teacher's words cannot be changed to match, the task stays exactly as it is, key and all.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._lessons.fair_questions import is_in_doubt, values_seen
from oddsmith._lessons.handout import Handout, Heading, Item, Problem, Record
from oddsmith._lessons.versions import LESSON_SEED, versions
from oddsmith._rules.lessons import Lesson, Task
from oddsmith._rules.question import Question
from oddsmith._sampling.seeded import seeded_table
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine
from oddsmith._views.question_menus import Group, Menu, Piece, question_menus
from oddsmith._worksheets.lesson_copy import copy_of
from oddsmith._worksheets.positions import from_other_positions
from oddsmith._worksheets.ready import blank_form, statement, usable
from oddsmith._worksheets.task_words import carried

VERSIONS_TO_TRY = 4
"""Enough versions of a lesson to see which of its tasks change."""


class _Pair(NamedTuple):
    """An item of a lesson, and what has its place in another version or under other rules, if anything does."""

    before: Item
    after: Item | None


class Versions(NamedTuple):
    handouts: list[Handout]
    is_held: bool = False
    """Whether the lesson's tasks were kept from varying, because they lean on one that cannot."""


@kept
def lesson_copies(engine: Engine, seed: int, count: int) -> list[Handout]:
    """The game's lesson as a worksheet holds it, in so many versions."""
    return [copy_of(engine, lesson) for lesson in versions(engine, seed, count)]


def first_lesson(engine: Engine) -> Handout:
    """What a new worksheet starts from."""
    return lesson_copies(engine, LESSON_SEED, 1)[0]


def _parts(handout: Handout) -> dict[str, list[Item]]:
    parts: dict[str, list[Item]] = {}
    items: list[Item] = []
    for item in handout.items:
        if isinstance(item, Heading):
            items = parts.setdefault(item.text, [])
        else:
            items.append(item)
    return parts


def _pairs(before: Handout, after: Handout) -> list[_Pair]:
    """By their places. Where a part has gained or lost tasks, only those that are unchanged can be told."""
    pairs: list[_Pair] = []
    later = _parts(after)
    for title, items in _parts(before).items():
        others = later.get(title, [])
        if len(others) == len(items):
            pairs += map(_Pair, items, others)
        else:
            pairs += [_Pair(item, item if item in others else None) for item in items]
    return pairs


def _problems_in(pairs: list[_Pair]) -> list[tuple[Problem, Problem]]:
    return [(one, other) for one, other in pairs if isinstance(one, Problem) and isinstance(other, Problem)]


def _origin(problem: Problem, pairs: list[_Pair]) -> tuple[Problem, Problem] | None:
    """The lesson's task that a problem came from, and what that becomes. If a later release has reworded the lesson,
    it is the only task there that asks the same."""
    both = _problems_in(pairs)
    found = [pair for pair in both if pair[0].source == problem.source]
    if len(found) != 1 and problem.source and has_answers(problem.task):
        found = [pair for pair in found or both if _asked(pair[0].task) == _asked(problem.task)]
    return found[0] if len(found) == 1 else None


def _asked(task: Task) -> object:
    """All that decides the answers in a task's key."""
    cells = [cell for row in task.form for cell in row if isinstance(cell, Question)]
    return [replace(each, label=None) for each in (*task.questions, *cells)], task.vary, task.game


def has_answers(task: Task) -> bool:
    """Whether the key has anything to say about a task."""
    return bool(task.questions or task.look_for) or any(isinstance(cell, Question) for row in task.form for cell in row)


def _followed(own: Task, before: Task, after: Task) -> Task | None:
    """The teacher's task, changed as the lesson's changes; or None if its words and its key might then part ways."""
    if before == after:
        return own
    if _asked(own) != _asked(before) or (before.drawn and not own.drawn):
        return None
    if own.text not in ("", before.text) and before.text == after.text and not before.drawn:
        return None  # The lesson's words do not name what changes, but hers might.
    if own.form and own.form != before.form and before.form != after.form:
        return None
    text = own.text and carried(own.text, before.text, after.text)
    look_for = own.look_for and carried(own.look_for, before.look_for, after.look_for)
    if text is None or look_for is None:
        return None
    untouched = {name: getattr(after, name) for name in Task._fields if getattr(own, name) == getattr(before, name)}
    return own._replace(**untouched)._replace(text=text, look_for=look_for, questions=after.questions)


def _with_record(item: Item, pairs: list[_Pair]) -> Item:
    """A table for recording games follows the lesson's, unless it has been changed."""
    return next((after for before, after in pairs if before == item and isinstance(after, Record)), item)


def _notes(own: Lesson, before: Lesson, after: Lesson) -> Lesson:
    """The title, the opening and the teacher's notes, each of which follows the lesson's as far as it can."""
    untouched = {name: getattr(after, name) for name in Lesson._fields if getattr(own, name) == getattr(before, name)}
    opening = carried(own.opening, before.opening, after.opening) or own.opening
    return own._replace(opening=opening)._replace(**untouched)


def under_other_rules(old: Engine, new: Engine, handout: Handout) -> Handout:
    """Words of the teacher's own may speak of the old rules, so each task that has any is put in doubt."""
    before, after = first_lesson(old), first_lesson(new)
    pairs = _pairs(before, after)

    def moved(problem: Problem) -> Problem:
        own = problem.task
        origin = _origin(problem, pairs)
        task = origin and _followed(own, origin[0].task, origin[1].task)
        lessons_words = [origin[0].task.text, origin[0].task.look_for, ""] if origin and task else [""]
        is_safe = not has_answers(own) or (own.text in lessons_words and own.look_for in lessons_words)
        if not (origin and task) or own.form != origin[0].task.form:
            is_safe = is_safe and not any(isinstance(cell, Question) for row in own.form for cell in row)
        if not (origin and task) and any(each.at for each in own.questions):
            is_safe = False  # Play may never reach that position under the new rules.
        if origin and task:
            problem = replace(problem, task=task, source=origin[1].source)
        return problem if is_safe else replace(problem, doubt=problem.doubt or "rules")

    items = [moved(item) if isinstance(item, Problem) else _with_record(item, pairs) for item in handout.items]
    return handout._replace(lesson=_notes(handout.lesson, before.lesson, after.lesson), items=tuple(items))


def versions_of(engine: Engine, handout: Handout, seed: int, count: int) -> Versions:
    """Version 1 is the worksheet as it stands."""
    if count == 1:
        return Versions([handout])
    lessons = lesson_copies(engine, seed, count)[1:]
    first = first_lesson(engine)
    followed = [_like_the_lesson(handout, first, lesson) for lesson in lessons]
    later = [list((each or handout).items) for each in followed]
    for place, item in enumerate(handout.items):
        if isinstance(item, Problem) and item.varies and not item.doubt and not _is_the_lessons(item, first):
            tasks = [item.task, *islice(_tasks_like(engine, item.task, seed + place), count - 1)]
            for version, items in enumerate(later, 1):
                items[place] = replace(item, task=tasks[version % len(tasks)])
    others = [(each or handout)._replace(items=tuple(items)) for each, items in zip(followed, later, strict=True)]
    return Versions([handout, *others], is_held=None in followed)


def _is_the_lessons(problem: Problem, lesson: Handout) -> bool:
    origin = _origin(problem, _pairs(lesson, lesson))
    return origin is not None and _asked(origin[0].task) == _asked(problem.task)


def _leaning(pairs: list[_Pair]) -> dict[str, set[str]]:
    """The lesson's tasks that lean on others, each with the earlier ones that it may lean on. All are given by source.

    A task leans if its key changes while it looks the same, as "Now pool the class's games" does. Only an earlier task,
    whose words do change, tells a pupil what it is about.
    """
    leaning, earlier = dict[str, set[str]](), set[str]()
    for before, after in _problems_in(pairs):
        was, now = before.task, after.task
        if was.text != now.text:
            earlier.add(before.source)
        elif was != now and not was.drawn and blank_form(was) == blank_form(now):
            leaning[before.source] = set(earlier)
    return leaning


def with_leaning_in_doubt(engine: Engine, handout: Handout, changed: Problem) -> Handout:
    """Put in doubt each task that leans on one that has been changed or removed."""
    first, *others = lesson_copies(engine, LESSON_SEED, VERSIONS_TO_TRY)
    found = [_leaning(_pairs(first, other)) for other in others]
    sources = {source for leaning in found for source, earlier in leaning.items() if changed.source in earlier}
    items = list(handout.items)
    for place, item in enumerate(items):
        if isinstance(item, Problem) and item.source in sources:
            items[place] = replace(item, doubt=item.doubt or "earlier")
    return handout._replace(items=tuple(items))


def _like_the_lesson(handout: Handout, before: Handout, after: Handout) -> Handout | None:
    """A worksheet changed as its lesson changes from one version to another.

    If any task leans on another or on the opening, then all must change or none. For none, this gives None.
    """
    pairs, items = _pairs(before, after), []
    leaning = _leaning(pairs)
    sources = {origin[0].source for each in handout.problems if each.source and (origin := _origin(each, pairs))}
    opening = handout.lesson.opening
    has_leaning = before.lesson.opening != after.lesson.opening and bool(opening or sources)
    has_stuck = has_leaning and not carried(opening, before.lesson.opening, after.lesson.opening)
    for source in sources & leaning.keys():
        has_leaning = True
        has_stuck |= not leaning[source] <= sources
    for item in handout.items:
        if not isinstance(item, Problem) or not item.source:
            items.append(_with_record(item, pairs))
            continue
        task = None
        if origin := _origin(item, pairs):
            was, now = origin[0].task, origin[1].task
            task = _followed(item.task, was, now) if was == now or (item.varies and not item.doubt) else None
        has_stuck |= task is None
        items.append(replace(item, task=task, source=origin[1].source) if origin and task else item)
    if has_leaning and has_stuck:
        return None
    return handout._replace(lesson=_notes(handout.lesson, before.lesson, after.lesson), items=tuple(items))


def _tasks_like(engine: Engine, task: Task, seed: int) -> Iterator[Task]:
    """A task of one question, about other values or from other positions, wherever its words can follow."""
    if len(task.questions) != 1 or task.vary or task.game or has_answers(Task("", form=task.form)):
        return
    with suppress(OddsmithError):
        usable_task = usable(engine, task)
        (question,) = usable_task.questions
        others = (from_other_positions if question.at else _other_values)(engine, question, seed)
        before = statement(engine, usable_task, question)
        for other in others:
            after = statement(engine, usable_task._replace(questions=(other,)), other)
            text = task.text and carried(task.text, before, after)
            look_for = task.look_for and carried(task.look_for, before, after)
            if text is not None and look_for is not None:
                stored = replace(task.questions[0], text=other.text, at=other.at, label=None)
                yield task._replace(text=text, look_for=look_for, questions=(stored,))


def _other_values(engine: Engine, question: Question, seed: int) -> Iterator[Question]:
    """Those on the first menu of values in the question's sentence, in an order that the seed decides."""
    home = engine.for_question(question)
    menu = next(_value_menus(question_menus(home, question.text)), None)
    texts = [option.question for option in menu.options if not option.is_chosen] if menu else []
    for text in seeded_table(seed).draw(texts, len(texts)) if texts else ():
        if is_in_doubt(home, Question(text)) and values_seen(home, text):
            yield replace(question, text=text)


def _value_menus(pieces: Sequence[Piece]) -> Iterator[Menu]:
    for piece in pieces:
        if isinstance(piece, Group):
            yield from _value_menus(piece.pieces)
        elif isinstance(piece, Menu) and piece.role in ("value", "points"):
            yield piece
