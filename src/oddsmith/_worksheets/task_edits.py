"""Changes to one task. Its words and its key change together, or else it is put in doubt until it is checked."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, get_args

from oddsmith._errors import OddsmithError, find
from oddsmith._lessons.answer_key import engine_of
from oddsmith._lessons.handout import Problem
from oddsmith._lessons.rules_told import rules_told
from oddsmith._rules.fields import read_number
from oddsmith._rules.game import rules_of
from oddsmith._rules.lessons import Fill, Space, Task
from oddsmith._rules.question import Question
from oddsmith._study.engine import Engine
from oddsmith._study.starts import is_dealt
from oddsmith._values import shortened, written
from oddsmith._views.measure import tried_measure
from oddsmith._words import worksheets as words
from oddsmith._worksheets.additions import usual_question
from oddsmith._worksheets.ready import statement, usable, usual_words
from oddsmith._worksheets.task_words import carried, numbers_in, only_number_changed, same_numbers, with_number
from oddsmith._worksheets.versions import has_answers
from oddsmith._worksheets.worksheet import MOST_COLUMNS, MOST_LINES, MOST_QUESTIONS, MOST_ROWS

NO_SUCH_EDIT = "That change does not fit this worksheet. Reload the page, and try again."
_LINES_FOR_A_DRAWING = 6


class Edit(NamedTuple):
    """What a control `does` with its `value`, to the `item` at a place or else to the whole worksheet.

    `row` says which of a task's questions is meant, or which row of its table. `part` names a rule, a player, a result
    or a column. A box that is not ticked has no value.
    """

    does: str
    item: int | None = None
    value: str = ""
    row: int = 0
    part: str = ""
    at: Mapping[str, str] = {}


def whole_number(text: str, least: int, most: int) -> int:
    number = read_number(text)
    if not isinstance(number, int) or not least <= number <= most:
        raise OddsmithError(f"That must be a whole number from {least} to {most}, and not “{shortened(text)}”.")
    return number


def edited_problem(engine: Engine, problem: Problem, edit: Edit) -> tuple[Problem, str]:
    """The problem after an edit, and anything that its maker should be told."""
    task, is_ticked = problem.task, bool(edit.value)
    match edit.does:
        case "text":
            return _reworded(engine, problem, edit.value)
        case "confirm":
            return replace(problem, doubt=""), ""
        case "usual-words" if problem.doubt and task.look_for:  # The note is in as much doubt as the words were.
            return replace(problem, task=task._replace(text="", look_for=""), doubt=""), words.NOTE_REMOVED
        case "usual-words":
            return replace(problem, task=task._replace(text=""), doubt=""), ""
        case "varies":
            return replace(problem, varies=is_ticked), ""
        case "cell" | "add-row" | "drop-row" | "add-column" | "drop-column":
            return _with_table(problem, edit), ""
        case "lines":
            task = task._replace(lines=whole_number(edit.value, 0, MOST_LINES))
        case "space":
            task = _with_space(task, edit.value)
        case "fill":
            task = task._replace(fill=find("way to fill", edit.value, get_args(Fill)))  # type: ignore[arg-type]
        case "look_for":
            task = task._replace(look_for=edit.value)
        case "steps":
            task = task._replace(steps=is_ticked)
        case "best":
            task = task._replace(best=is_ticked and bool(task.questions))
        case _:
            return _asking(engine, problem, _with_questions(engine, task, edit)), ""
    return replace(problem, task=task), ""


def _with_space(task: Task, name: str) -> Task:
    space: Space = find("kind of space", name, get_args(Space))  # type: ignore[assignment]
    lines = max(task.lines, _LINES_FOR_A_DRAWING) if space in ("box", "axes") else task.lines
    return task._replace(space=space, lines=lines)


def _reworded(engine: Engine, problem: Problem, text: str) -> tuple[Problem, str]:
    task, usual = problem.task, ""
    with suppress(OddsmithError):
        usual = usual_words(engine, usable(engine, task))
    before, after = task.text or usual, text or usual
    problem = replace(problem, task=task._replace(text="" if after == usual else after))
    if not has_answers(task) or not problem.task.text or same_numbers(before, after):
        return problem, ""
    if followed := _with_new_number(engine, task, before, after):
        ready = usable(engine, followed)
        followed = followed._replace(text="" if after == usual_words(engine, ready) else after)
        notice = words.key_now_answers(_statements(engine, followed))
        return replace(problem, task=followed, varies=problem.varies and not problem.source), notice
    return replace(problem, doubt=problem.doubt or "numbers"), ""


def _with_new_number(engine: Engine, task: Task, before: str, after: str) -> Task | None:
    """The task with a number that was typed over, if it is plain which number of its key that is."""
    change = only_number_changed(before, after)
    if change is None or task.vary or _has_numbers_elsewhere(engine, task, before, change[0]):
        return None
    old, new = change

    def changed(values: Mapping[str, object] | None) -> dict[str, object] | None:
        return {name: new if written(value) == old else value for name, value in (values or {}).items()} or None

    questions = []
    for question in task.questions:
        values = map(written, [*(question.rules or {}).values(), *(question.at or {}).values()])
        if [*numbers_in(question.text), *values].count(old) > 1:
            return None
        text = with_number(question.text, old, new)
        questions.append(Question(text, None, changed(question.rules), changed(question.at), question.strategies))
    followed = task._replace(questions=tuple(questions))
    with suppress(OddsmithError):
        for number in range(len(questions)):
            _try(engine, followed, number)
        # A picture would hide which part of its position the number stands for.
        was, now = (_statements(engine, each._replace(drawn=False)) for each in (task, followed))
        if only_number_changed(was, now) == change:
            return followed
    return None


def _has_numbers_elsewhere(engine: Engine, task: Task, text: str, number: str) -> bool:
    """Whether a task's note or table might depend on a number, or its words use that for one of the rules as well."""
    cells = [cell for row in task.form for cell in row]
    if numbers_in(task.look_for) or any(isinstance(cell, Question) or number in numbers_in(cell) for cell in cells):
        return True
    return numbers_in(text).count(number) > 1 and number in numbers_in(" ".join(rules_told(engine)))


def _statements(engine: Engine, task: Task) -> str:
    ready = usable(engine, task)
    return ". ".join(statement(engine, ready, question) for question in ready.questions)


def _try(engine: Engine, task: Task, number: int) -> str:
    """One of a task's questions in full, or an error if it cannot be asked."""
    ready = usable(engine, task)
    question = ready.questions[number]
    return tried_measure(engine_of(engine, ready).for_question(question), question.text).question


def _with_questions(engine: Engine, task: Task, edit: Edit) -> Task:
    questions = list(task.questions)
    if edit.does == "add-question":
        if len(questions) >= MOST_QUESTIONS or task.vary:
            raise OddsmithError("This task can have no more questions. Add another task.")
        another = questions[-1] if questions else usual_question(engine_of(engine, usable(engine, task)))
        return task._replace(questions=(*questions, replace(another, label=None)))
    if edit.row >= len(questions):
        raise OddsmithError(NO_SUCH_EDIT)
    if edit.does == "drop-question":
        del questions[edit.row]
        task = task._replace(drawn=task.drawn and edit.row > 0, best=task.best and bool(questions), vary=None)
        return task._replace(questions=tuple(questions))
    if edit.does == "drawn":
        return task._replace(drawn=bool(edit.value))
    questions[edit.row] = _question(engine_of(engine, usable(engine, task)), questions[edit.row], edit)
    text = _try(engine, task._replace(questions=questions), edit.row)
    questions[edit.row] = replace(questions[edit.row], text=text, label=None)
    task = task._replace(questions=tuple(questions))
    if edit.does == "position" and edit.row == 0:
        task = task._replace(drawn=bool(edit.at))
    return task._replace(drawn=task.drawn and _has_one_position(engine, task))


def _has_one_position(engine: Engine, task: Task) -> bool:
    """Whether a picture could show where the first question starts. If that is left to chance, none can."""
    ready = usable(engine, task)
    home = engine_of(engine, ready).for_question(ready.questions[0])
    return bool(home.at) or not is_dealt(home.game, home.budget)


def _question(engine: Engine, question: Question, edit: Edit) -> Question:
    rules = dict(question.rules or {})
    match edit.does:
        case "ask" if edit.value.strip():
            return replace(question, text=edit.value)
        case "ask":
            raise OddsmithError("Type a question first, such as one of those above.")
        case "add-rule":
            usual = rules_of(engine.game)
            name = find("rule", edit.value, usual)
            return replace(question, rules=rules | {name: written(usual[name])})
        case "rule":
            return replace(question, rules=rules | {edit.part: edit.value})
        case "drop-rule":
            return replace(question, rules={name: each for name, each in rules.items() if name != edit.part} or None)
        case "strategy":
            return replace(question, strategies={**(question.strategies or {}), edit.part: edit.value})
        case "position":
            return replace(question, at=edit.at or None)
    raise OddsmithError(NO_SUCH_EDIT)


def _asking(engine: Engine, problem: Problem, task: Task) -> Problem:
    """A problem whose key is to answer other questions. Its words follow where they surely can."""
    old, varies = problem.task, problem.varies and not problem.source
    try:
        before, after = _statements(engine, old), _statements(engine, task)
    except OddsmithError:
        before, after = "", "?"
    is_moved = [each.at for each in old.questions] != [each.at for each in task.questions]
    if before == after and not is_moved:
        return replace(problem, task=task)
    if not task.questions:
        return replace(problem, task=task._replace(text=task.text or words.NEW_QUESTION), varies=varies)
    if task.text == words.NEW_QUESTION:
        task = task._replace(text="")
    text = task.text and (None if is_moved else carried(task.text, before, after))
    if text is not None and not task.look_for:
        return replace(problem, task=task._replace(text=text), varies=varies)
    if change := None if is_moved else only_number_changed(before, after):
        text = with_number(task.text, *change)
        is_plain = set(numbers_in(text)) == {change[1]} and only_number_changed(task.text, text) == change
        if is_plain and not _has_numbers_elsewhere(engine, old, task.text, change[0]):
            return replace(problem, task=task._replace(text=text), varies=varies)
        task = task._replace(text=text)  # Which is likely what is wanted, though only the teacher can tell.
    return replace(problem, task=task, varies=varies, doubt=problem.doubt or "question")


def _with_table(problem: Problem, edit: Edit) -> Problem:
    """The words in a table are part of what it asks, if the key fills it in."""
    rows, doubt = [list(row) for row in problem.task.form], problem.doubt
    width = len(rows[0]) if rows else 0
    match edit.does:
        case "add-row" if not rows:
            rows = [list(row) for row in words.NEW_TABLE]
        case "add-row" if len(rows) < MOST_ROWS:
            rows.append([""] * width)
        case "add-column" if width < MOST_COLUMNS:
            rows = [[*row, ""] for row in rows]
        case "add-row" | "add-column":
            raise OddsmithError(f"A table can have at most {MOST_ROWS} rows and {MOST_COLUMNS} columns.")
        case "drop-row":
            rows = rows[:-1] if len(rows) > 2 else []
        case "drop-column":
            rows = [row[:-1] for row in rows] if width > 1 else []
        case _:
            column = whole_number(edit.part, 0, width - 1)
            if edit.row >= len(rows) or not isinstance(old := rows[edit.row][column], str):
                raise OddsmithError(NO_SUCH_EDIT)
            rows[edit.row][column] = edit.value
            if has_answers(Task("", form=rows)) and edit.value != old:
                doubt = doubt or "table"
    return replace(problem, task=problem.task._replace(form=tuple(map(tuple, rows))), doubt=doubt)
