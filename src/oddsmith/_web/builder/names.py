"""Names: fresh ones, where one is used, and following a change of one through the whole sheet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, replace
from itertools import count
from typing import TypeVar, cast

from oddsmith._errors import OddsmithError, SheetMistake
from oddsmith._questions.syntax import Expression, constant
from oddsmith._questions.tokens import tokens_of
from oddsmith._rulesheets.results import ending, recorded
from oddsmith._rulesheets.syntax import (
    Ask,
    Choose,
    Finish,
    Goal,
    If,
    Item,
    Line,
    Mystery,
    Repeat,
    Rule,
    Setter,
    Sheet,
    Show,
    Thing,
    WithPlayer,
    walk,
)
from oddsmith._rulesheets.text.names import name_from
from oddsmith._values import Result, shortened
from oddsmith._web.builder.controls import Edited, Refusal

_Part = TypeVar("_Part")


def spoken(name: str) -> str:
    """A name as it is shown."""
    return name.replace("_", " ")


def _names_in(sheet: Sheet) -> set[str]:
    return {*(rule.name for rule in sheet.rules), *(each.name for each in sheet.things), *sheet.names, *sheet.players}


def taken(sheet: Sheet) -> set[str]:
    """The words that already mean something in a sheet."""
    words = {str(node.detail).lower() for node in nodes_in(sheet) if node.kind == "value"}
    return {"die", "coin", "win", "winner", "heads", "tails", *words, *_names_in(sheet)}


def fresh(sheet: Sheet, *wishes: str) -> str:
    """The first of some names that is free, or else the first with a number after it."""
    used = taken(sheet)
    numbered = (f"{wishes[0]}{number}" for number in count(2))
    return next((each for each in wishes if each not in used), None) or next(n for n in numbered if n not in used)


def typed_name(text: str) -> str:
    """A name as someone typed it."""
    try:
        return name_from(" ".join(text.split()))
    except SheetMistake:
        raise Refusal(f"“{shortened(text, 40)}” cannot be a name. Use a word or two, starting with a letter.") from None


def free_name(sheet: Sheet, text: str) -> str:
    """A typed name for a rule, thing or player, which must not be another's."""
    name = typed_name(text)
    if name in _names_in(sheet):
        raise Refusal(f"Something else is already called “{spoken(name)}”. Choose another name.")
    return name


def changed(part: _Part, change: Callable[[object], object]) -> _Part:
    """A copy in which every line, item and expression has been through `change`, the innermost first."""
    new: object = part
    if isinstance(part, Expression):
        new = part._replace(parts=changed(part.parts, change))
    elif isinstance(part, tuple):
        return cast(_Part, tuple(changed(each, change) for each in part))
    elif isinstance(part, Sheet | Line | Item):
        new = replace(part, **{f.name: changed(getattr(part, f.name), change) for f in fields(part) if f.compare})
    return cast(_Part, change(new))


def nodes_in(part: object) -> Iterator[Expression]:
    """Every node of every expression in a part of a sheet."""
    if isinstance(part, Expression):
        yield from part.walk()
    elif isinstance(part, Show):
        yield from (Expression("name", detail=name) for name in part.names)
    elif isinstance(part, tuple):
        for each in part:
            yield from nodes_in(each)
    elif isinstance(part, Sheet | Line | Item):
        yield from nodes_in(tuple(getattr(part, each.name) for each in fields(part) if each.compare))


def is_read(part: object, name: str) -> bool:
    """Whether an expression in a part of a sheet has this name."""
    return any(node.kind == "name" and node.detail == name for node in nodes_in(part))


def setters_of(sheet: Sheet, name: str) -> int:
    """How many steps set a name."""
    return sum(isinstance(step, Setter) and step.name == name for step in walk(sheet.steps))


def in_question(text: str, old: str, new: str) -> str:
    """A question with one name for another. It may have a name's words apart."""
    try:
        tokens = tokens_of(text)
    except OddsmithError:
        return text
    for spelling in ([old.lower()], old.lower().split("_")):
        for at in range(len(tokens)):
            found = tokens[at : at + len(spelling)]
            if [token.text.lower().strip("\"'") for token in found] == spelling:
                quotes = '"' if found[0].kind == "text" else ""
                return f"{text[: found[0].start]}{quotes}{new}{quotes}{in_question(text[found[-1].end :], old, new)}"
    return text


def _mentions(part: object, old: str, new: str) -> object:
    """Follows a name wherever it is read or recorded."""
    match part:
        case Expression(kind="name") if part.detail == old:
            return part._replace(detail=new)
        case Goal() if part.name == old:
            return replace(part, name=new)
        case Show():
            return replace(part, names=tuple(dict.fromkeys(new if each == old else each for each in part.names)))
        case Ask():
            return replace(part, text=in_question(part.text, old, new))
        case Sheet():
            return replace(part, results=tuple(dict.fromkeys(new if each == old else each for each in part.results)))
    return part


def renamed(sheet: Sheet, old: str, new: str) -> Edited:
    """With another name for a rule, or for something that steps set."""

    def change(part: object) -> object:
        if isinstance(part, Rule | Setter) and part.name == old:
            return replace(part, name=new)
        return _mentions(part, old, new)

    return Edited(changed(sheet, change), renamed=(old, new))


def thing_renamed(sheet: Sheet, old: str, new: str) -> Sheet:
    """With another name for a thing. Where a step sets the same word, the word means that and not the thing."""

    def change(part: object) -> object:
        if isinstance(part, Thing) and part.name == old:
            return replace(part, name=new)
        if isinstance(part, Line) and getattr(part, "thing", None) == old:
            return replace(cast(Mystery, part), thing=new)
        return part if old in sheet.names else _mentions(part, old, new)

    return changed(sheet, change)


def player_renamed(sheet: Sheet, old: str, new: str) -> Sheet:
    """With another name for a player. A question about the winner follows it."""

    def change(part: object) -> object:
        if isinstance(part, WithPlayer) and part.player == old:
            return replace(part, player=new)
        if isinstance(part, Ask) and "winner" in part.text.lower():
            return replace(part, text=in_question(part.text, old, new))
        return part

    return replace(changed(sheet, change), players=tuple(new if each == old else each for each in sheet.players))


def word_followed(sheet: Sheet, old: Result, new: Result) -> Edited:
    """Once no thing or choice has a word any longer, the steps and questions that name it get the one in its place."""
    choices = [step.options for step in walk(sheet.steps) if isinstance(step, Choose)]
    if not isinstance(old, str) or constant(old) in nodes_in((*sheet.things, *choices)):
        return Edited(sheet)

    def change(part: object) -> object:
        if isinstance(part, Ask):
            return replace(part, text=in_question(part.text, old, str(new)))
        return constant(new) if part == constant(old) else part

    return Edited(changed(sheet, change), renamed=(old, str(new)))


def need_unused(name: str, users: Iterable[Line]) -> None:
    """Refuses to remove something while it is in use."""
    if user := next(iter(users), None):
        raise Refusal(f"“{spoken(name)}” is still in use. First change or remove this:", user.line)


def readers_of(sheet: Sheet, name: str) -> list[Line]:
    """The things and lines that read a name, the innermost first."""
    lines: list[Line] = list(sheet.things)
    for step in reversed([*walk(sheet.steps)]):
        if isinstance(step, Repeat) and is_read(step.until, name) and step.closing.line:
            lines.append(replace(step, line=step.closing.line))
        lines += step.branches if isinstance(step, If) else [step]
    return [line for line in lines if is_read(line, name)]


def tidied(sheet: Sheet, before: Sheet) -> Sheet:
    """Results, the goal and questions let go of whatever an edit has taken away."""
    gone = set(recordable(before)) - set(recordable(sheet))
    unlisted = set(recorded(before)) - set(recorded(sheet)) if sheet.results else set()
    asks = tuple(ask for ask in sheet.asks if all(in_question(ask.text, n, "") == ask.text for n in gone | unlisted))
    return replace(
        sheet,
        results=tuple(name for name in sheet.results if name not in gone),
        goal=None if sheet.goal and sheet.goal.name in gone else sheet.goal,
        asks=asks,
        mysteries=tuple(each for each in sheet.mysteries if any(each.thing == thing.name for thing in sheet.things)),
    )


def recordable(sheet: Sheet) -> list[str]:
    """What could be among a sheet's results."""
    outcomes = ending(replace(sheet, results=(), asks=(), goal=None), Finish("end"))
    return list(dict.fromkeys([*outcomes, *sheet.names, *(each.name for each in sheet.things if each.kind == "bag")]))
