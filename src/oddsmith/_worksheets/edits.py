"""The changes that a teacher can make to a worksheet. One that cannot be made raises an OddsmithError."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._lessons.handout import Board, Heading, Item, Problem, Record, Words
from oddsmith._lessons.rules_told import rules_told
from oddsmith._rules.lessons import Task
from oddsmith._rules.question import Question
from oddsmith._study.engine import Engine
from oddsmith._views.measure import tried_measure
from oddsmith._words import worksheets as words
from oddsmith._words.lessons import OURS
from oddsmith._worksheets.additions import new_item
from oddsmith._worksheets.file import LISTS_OF_NOTES, NOTES
from oddsmith._worksheets.ready import check_position
from oddsmith._worksheets.task_edits import NO_SUCH_EDIT, Edit, edited_problem, whole_number
from oddsmith._worksheets.task_words import carried, same_numbers
from oddsmith._worksheets.versions import under_other_rules, with_leaning_in_doubt
from oddsmith._worksheets.worksheet import MOST_GAMES, MOST_ITEMS, Worksheet


class Edited(NamedTuple):
    """`chosen` is the place of the item to go on with, if there is one."""

    worksheet: Worksheet
    chosen: int | None = None
    notice: str = ""


def edited(engine: Engine, worksheet: Worksheet, edit: Edit) -> Edited:
    """The worksheet after one edit. If that changes what a task of the lesson asks, others may need checking."""
    done = _after(engine, worksheet, edit)
    old = worksheet.items[edit.item] if edit.item is not None and edit.does != "add" else None
    if not isinstance(old, Problem) or not old.source:
        return done
    if any(each.source == old.source and _asks_the_same(old, each) for each in done.worksheet.handout.problems):
        return done
    handout = with_leaning_in_doubt(engine, done.worksheet.handout, old)
    return done._replace(worksheet=done.worksheet._replace(handout=handout))


def _asks_the_same(old: Problem, new: Problem) -> bool:
    """As far as can be told, which is by their keys and by the numbers in their words."""
    return old.task.questions == new.task.questions and same_numbers(old.task.text, new.task.text)


def _after(engine: Engine, worksheet: Worksheet, edit: Edit) -> Edited:
    items, place = list(worksheet.items), edit.item
    if edit.does == "add":
        place = len(items) if place is None else place + 1
        return _inserted(worksheet, place, new_item(engine, edit.value))
    if place is None:
        return Edited(_with_wording(engine, worksheet, edit))
    if place >= len(items):
        raise OddsmithError(NO_SUCH_EDIT)
    item = items.pop(place)
    others = worksheet.with_items(*items)
    match edit.does:
        case "remove":
            return Edited(others, None, words.REMOVED)
        case "copy":
            return _inserted(worksheet, place + 1, item)
        case "up":
            return _inserted(others, max(0, place - 1), item)
        case "down":
            return _inserted(others, place + 1, item)
        case "move":
            gap = whole_number(edit.value, 0, len(worksheet.items))
            return _inserted(others, gap - 1 if gap > place else gap, item)
    item, notice = (
        edited_problem(engine, item, edit) if isinstance(item, Problem) else (_changed(engine, item, edit), "")
    )
    return _inserted(others, place, item)._replace(notice=notice)


def _inserted(worksheet: Worksheet, place: int, item: Item) -> Edited:
    items = worksheet.items
    if len(items) >= MOST_ITEMS:
        raise OddsmithError(f"A worksheet can have at most {MOST_ITEMS} items.")
    return Edited(worksheet.with_items(*items[:place], item, *items[place:]), min(place, len(items)))


def _changed(engine: Engine, item: Heading | Words | Record | Board, edit: Edit) -> Item:
    match item, edit.does:
        case Record(), "text":
            return replace(item, text="" if edit.value == replace(item, text="").told else edit.value)
        case _, "text":
            return replace(item, text=edit.value)
        case Record(), "games":
            return replace(item, games=whole_number(edit.value, 1, MOST_GAMES))
        case Record(), "result":
            results = tuple(name for name in item.results if name != edit.part)
            if not (results or edit.value):
                raise OddsmithError("The table needs something to record. Tick another result first.")
            return replace(item, results=(*results, edit.part) if edit.value else results)
        case Board(), "large":
            return replace(item, is_large=bool(edit.value))
        case Board(), "position":
            check_position(engine.game, edit.at)
            engine.for_question(Question("", at=edit.at))  # Which refuses a position that cannot happen.
            return replace(item, at=edit.at)
    raise OddsmithError(NO_SUCH_EDIT)


def _with_wording(engine: Engine, worksheet: Worksheet, edit: Edit) -> Worksheet:
    """The title, the opening, the rules as they are told, or one of the teacher's notes."""
    lines = tuple(line.strip() for line in edit.value.splitlines() if line.strip())
    handout, changes = worksheet.handout, dict[str, object]()
    if edit.does == "how_to_play":
        return worksheet._replace(handout=handout._replace(how_to_play=() if lines == rules_told(engine) else lines))
    if edit.does in ("title", "opening", *NOTES):
        changes[edit.does] = edit.value
    elif edit.does in LISTS_OF_NOTES:
        changes[edit.does] = lines
    elif edit.does == "standards":
        changes[edit.does] = {code.strip(): asks.strip() for code, _, asks in (line.partition(":") for line in lines)}
    else:
        raise OddsmithError(NO_SUCH_EDIT)
    return worksheet._replace(handout=handout._replace(lesson=handout.lesson._replace(**changes)))  # type: ignore[arg-type]


def with_question(engine: Engine, worksheet: Worksheet, chosen: str) -> Worksheet:
    """A worksheet with a last part about a question or a result, as a lesson has."""
    task = Task("", (Question(tried_measure(engine, chosen).question),), lines=2, space="diagram")
    return worksheet.with_items(*worksheet.items, Heading(OURS), Problem(task))


def with_rules(
    old: Engine, new: Engine, worksheet: Worksheet, rules: Mapping[str, str], at: Mapping[str, str]
) -> Edited:
    """The worksheet under the `rules` and from the position `at` that the `new` engine has."""
    if (old.game, old.at) == (new.game, new.at):
        return Edited(worksheet)
    handout = under_other_rules(old, new, worksheet.handout)
    notices = [words.rules_changed(sum(bool(problem.doubt) for problem in handout.problems))]
    if handout.how_to_play:
        own, before, after = ("\n".join(each) for each in (handout.how_to_play, rules_told(old), rules_told(new)))
        retold = carried(own, before, after)
        handout = handout._replace(how_to_play=tuple(retold.split("\n")) if retold else ())
        if not retold:
            notices.append(words.RULES_RETOLD)
    return Edited(worksheet._replace(rules=rules, at=at, handout=handout), None, " ".join(notices))
