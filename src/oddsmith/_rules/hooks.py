"""Finds the hooks that a game has: its own, those that it inherits, or the defaults on `Game`.

Only a method marked `@hook` counts, so a rule or a strategy that happens to be called `shortcut` is left alone.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from types import FunctionType
from typing import Concatenate, ParamSpec, TypeVar

from oddsmith._errors import OddsmithError
from oddsmith._questions.game_words import Words, vocabulary_of
from oddsmith._questions.schema import Schema
from oddsmith._questions.vocabulary import Vocabulary
from oddsmith._rules.faults import Fault, Place, calling
from oddsmith._rules.game import Game, author_of, is_hook, own_sheet, rule_fields
from oddsmith._rules.lessons import Lesson, Task
from oddsmith._rules.question import Question
from oddsmith._rules.reach import names_in
from oddsmith._rules.same_code import is_same
from oddsmith._rules.table import Table
from oddsmith._words import hooks as words

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_ONLY_FOR_THE_SAME_PLAY = (
    Game.shortcut,
    Game.smaller_game,
    Game.guide,
    Game.arithmetic,
    Game.start_in_full,
    Game.class_activity,
    Game.rule_sheet,
    Game.workbook,
    Game.minitab_game,
)
"""These stand in for the rules, and would give wrong answers about a subclass that plays differently."""
_WORDS = frozenset({"questions", "results", "describe", "describe_move", "describe_secret", "picture"})
_ACTIVE_DUNDERS = frozenset({"__post_init__", "__new__", "__getattribute__", "__getattr__"})
"""Every game has its own `__init__`, `__eq__` and so on, which are made for it. Of the rest, these can change play."""


def hook_of(game: Game, declared: Callable[Concatenate[Game, _Arguments], _Value]) -> Callable[_Arguments, _Value]:
    """One of a game's hooks, ready to call: `hook_of(game, Game.what_ifs)()`. An error in it becomes a Fault."""
    name = declared.__name__
    author = author_of(type(game), name)
    if declared in _ONLY_FOR_THE_SAME_PLAY and author is not Game and not plays_like(game, author):
        author = Game
    method: Callable[Concatenate[Game, _Arguments], _Value] = vars(author)[name]

    def call(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Value:
        try:
            made = calling(partial(method, game, *arguments, **named))
        except Fault as fault:  # One that takes the wrong arguments never gets as far as a line of its own.
            fault.place = fault.place or Place(method.__code__.co_filename, method.__code__.co_firstlineno)
            raise
        # The items are all taken here, where an error in making one is caught. A shortcut's wait until they are needed.
        if inspect.isgenerator(made) and name != "shortcut":
            return calling(list, made)  # type: ignore[return-value]
        return made

    return call


def has_hook(game: Game, declared: Callable[..., object]) -> bool:
    """Whether a game has a hook that was written for the way it plays, by itself or by a game that it extends."""
    author = author_of(type(game), declared.__name__)
    return author is not Game and plays_like(game, author)


def how_to_play(game: Game) -> list[str]:
    """The rules in paragraphs: as the game's hook tells them, or else its docstring.

    A subclass's own docstring comes before the words that it inherits, and so does a warning if they may not hold.
    """
    told = hook_of(game, Game.how_to_play)()
    paragraphs = [told] if isinstance(told, str) else [str(each) for each in told]
    author, docstring = author_of(type(game), "how_to_play"), type(game).__doc__
    own = [" ".join(part.split()) for part in inspect.cleandoc(docstring or "").split("\n\n") if part]
    if not paragraphs:
        return own
    if not plays_like(game, author):
        return [*own, words.borrowed_rules(author.__name__), *paragraphs]
    return paragraphs if docstring == author.__doc__ else [*own, *paragraphs]


def rule_sheet_of(game: Game) -> str | None:
    """A game with its present rules as a rule sheet's text, if it has one."""
    text = hook_of(game, Game.rule_sheet)()
    if not isinstance(text, str | None):
        raise Fault(*words.NOT_A_RULE_SHEET, game._defined)
    return text


def vocabulary_for(game: Game, schema: Schema) -> Vocabulary:
    """A game's words: those that its hook gives, and plain ones for the rest."""
    given = hook_of(game, Game.words)()
    if not isinstance(given, Mapping):
        raise Fault(*words.NOT_WORDS, game._defined)
    entries = {key: Words(each) if isinstance(each, str) else each for key, each in given.items()}
    if not all(isinstance(key, str) and _are_words(each) for key, each in entries.items()):
        raise Fault(*words.NOT_WORDS, game._defined)
    try:
        return vocabulary_of(
            schema, game.results, entries, game.goal.result if game.goal and game.goal.sign > 0 else ""
        )
    except OddsmithError as error:
        raise Fault(*words.unreadable_event(error), game._defined) from None


def _are_words(entry: object) -> bool:
    if not isinstance(entry, Words) or not isinstance(entry.values, Mapping):
        return False
    unit = entry.unit or ("", "")
    if not isinstance(unit, tuple | list) or len(unit) != 2:
        return False
    return all(
        isinstance(text, str) for text in (entry.said, entry.opposite, entry.name, *unit, *entry.values.values())
    )


def lesson_of(game: Game, table: Table | None) -> Lesson | None:
    """A game's lesson. One that was written for other rules keeps its tasks, but not its claims about those rules."""
    lesson = hook_of(game, Game.lesson)(table)
    if lesson is None:
        return None
    if not _is_a_lesson(lesson):
        raise Fault(*words.NOT_A_LESSON, game._defined)
    lesson = lesson._replace(tasks={part: list(map(_with_questions, tasks)) for part, tasks in lesson.tasks.items()})
    if has_hook(game, Game.lesson):
        return lesson
    return lesson._replace(
        tasks={part: [task._replace(look_for="") for task in tasks] for part, tasks in lesson.tasks.items()},
        readings=[words.borrowed_lesson(author_of(type(game), "lesson").__name__)],
    )


def _is_a_lesson(lesson: object) -> bool:
    if not isinstance(lesson, Lesson) or not isinstance(lesson.tasks, Mapping):
        return False
    parts = lesson.tasks.values()
    return all(isinstance(tasks, Sequence) and all(isinstance(task, Task) for task in tasks) for tasks in parts)


def _with_questions(task: Task) -> Task:
    """As in a game's own `questions`, plain text will do for a Question."""
    given = [task.questions] if isinstance(task.questions, str | Question) else task.questions
    return task._replace(questions=[each if isinstance(each, Question) else Question(each) for each in given])


def plays_like(game: Game, author: type) -> bool:
    """Whether a game is certain to play as a class that it extends would, given the same values for its rules."""
    # A mixin has no rules of its own, so its hooks were written for the first game that took it in.
    original = next(
        base for base in reversed(type(game).__mro__) if issubclass(base, Game) and issubclass(base, author)
    )
    # Likewise, the hooks that all rule sheets share hold for each sheet's own game.
    sheets = (base for base in type(game).__mro__ if issubclass(base, original) and own_sheet(base) is not None)
    original = next(sheets, original)
    if type(game) is original:
        return True
    # Words and strategies have no bearing on the rules, unless the rules themselves use them.
    members = {name: inspect.getattr_static(original, name, None) for name in dir(original)}
    harmless = _WORDS | {name for name, member in members.items() if hasattr(member, "_strategy_for")}
    used: set[str] = set()
    sought: set[str] = set()
    for name, member in members.items():
        function = getattr(member, "fget", getattr(member, "func", member))  # A property has its code inside.
        if name not in harmless and isinstance(function, FunctionType) and not is_hook(function):
            names = set(names_in(function.__code__))
            used |= names
            if names & {"getattr", "hasattr"}:  # It may look for something that only a subclass has.
                sought |= set(names_in(function.__code__, quoted=True))
    return set(_changes(game, original, sought)) <= harmless - used and _rules_fit(game, original)


def _changes(game: Game, original: type[Game], sought: set[str]) -> Iterator[str]:
    """The members of the original that a subclass replaces with something else, new defaults for rules aside."""
    rules, own_rules, former = rule_fields(original), rule_fields(type(game)), original._former_methods(game)
    for base in type(game).__mro__:
        if base in original.__mro__:
            continue
        # A constant that has been made a rule counts by the value that this game gives it.
        members = {**vars(base), **{name: getattr(game, name) for name in own_rules}}
        for name, member in members.items():
            theirs = inspect.getattr_static(original, name, None)
            if name in rules or name == "_defined" or is_hook(member) or is_hook(theirs):
                continue
            can_matter = name in _ACTIVE_DUNDERS if name.startswith("__") else hasattr(original, name) or name in sought
            if can_matter and not is_same(member, theirs) and not is_same(member, former.get(name, theirs)):
                yield name


def _rules_fit(game: Game, original: type[Game]) -> bool:
    """Whether the original allows each rule's value. A subclass may have widened a rule's bounds or type."""
    try:
        for name, rule in rule_fields(original).items():
            value = getattr(game, name)
            if not is_same(rule.read(value), value) and not rule.names_files:
                return False
    except OddsmithError:
        return False
    return True
