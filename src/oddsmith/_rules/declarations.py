"""What can be learnt of a game by reading its class, without playing it."""

import ast
import inspect
import linecache
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

from oddsmith._rules.code_search import tree_of
from oddsmith._rules.faults import Fault, Place, calling
from oddsmith._rules.game import HOOKS, Game
from oddsmith._rules.reach import names_in
from oddsmith._rules.strategies import Goal
from oddsmith._words import turn_mistakes


def members_of(game: Game) -> dict[str, Any]:
    """What a game's class and its bases define, apart from what every Game has."""
    bases = [base for base in reversed(type(game).__mro__) if base not in (Game, object)]
    return {name: member for base in bases for name, member in vars(base).items()}


def declaration_faults(game: Game) -> Iterator[Fault]:
    """The mistakes that can be seen without playing."""
    if "turn" not in members_of(game):
        yield Fault(*turn_mistakes.no_turn(type(game).__name__), game._defined)
    for name, arguments in {"start": ["table"], "turn": ["state", "table"]}.items():
        yield from _wrong_arguments(game, name, arguments)
    yield from _unannotated_rules(game)
    for name, shape in _SHAPES.items():
        if not shape.fits(value := calling(getattr, game, name)):
            yield Fault(*turn_mistakes.wrong_shape(name, value, shape.example), assigned(name, game._defined))


def _wrong_arguments(game: Game, name: str, arguments: list[str]) -> Iterator[Fault]:
    method = getattr(game, name)
    try:
        inspect.signature(method).bind(*arguments)
    except (TypeError, ValueError):
        code = getattr(method, "__code__", None)
        place = Place(code.co_filename, code.co_firstlineno) if code else game._defined
        yield Fault(*turn_mistakes.wrong_arguments(name, arguments), place)


def _unannotated_rules(game: Game) -> Iterator[Fault]:
    annotated = {name for base in type(game).__mro__ for name in inspect.get_annotations(base)}
    for name, value in members_of(game).items():
        is_plain_value = not (callable(value) or hasattr(value, "__get__"))
        is_every_games = hasattr(Game, name) and name not in HOOKS
        if is_plain_value and not (name.startswith("_") or name.isupper() or name in annotated or is_every_games):
            yield Fault(*turn_mistakes.no_annotation(name, value), assigned(name, game._defined), passable=True)


class _Shape(NamedTuple):
    """What one of a game's declarations must be like."""

    fits: Callable[[object], bool]
    example: str


def _are_players(names: object) -> bool:
    return isinstance(names, tuple | list) and _all_text(names) and 0 < len(names) == len(set(names))


_SHAPES = {
    "players": _Shape(_are_players, '("A", "B")'),
    "goal": _Shape(
        lambda goal: goal is None or (isinstance(goal, Goal) and type(goal.result) is str), 'maximize("win")'
    ),
    "results": _Shape(lambda words: isinstance(words, Mapping) and _all_text(words), '{"win": "The player wins"}'),
    "derived": _Shape(
        lambda texts: isinstance(texts, Mapping) and _all_text([*texts, *texts.values()]), '{"lose": "not win"}'
    ),
    "questions": _Shape(lambda questions: isinstance(questions, tuple | list), '["P(win)"]'),
}


def _all_text(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)


def unmarked_hooks(game: Game) -> list[str]:
    """The methods that have a hook's name but no `@hook`, and that nothing else in the game uses."""
    methods = {name: member for name, member in members_of(game).items() if inspect.isfunction(member)}
    used = {name for method in methods.values() for name in names_in(method.__code__)}
    # A marked method has an attribute that says so, whether it is a hook or a strategy.
    return [name for name in HOOKS if name in methods and name not in used and not vars(methods[name])]


def assigned(name: str, defined: Place | None) -> Place | None:
    """The line of a class's body that sets `name`."""
    if defined is None:
        return None
    lines = enumerate(linecache.getlines(defined.file)[defined.line :], defined.line + 1)
    setting = re.compile(rf"\s+(def\s+)?{re.escape(name)}\s*[=:(]")
    return next((Place(defined.file, number) for number, line in lines if setting.match(line)), defined)


def tally_names(game: Game) -> Iterator[str]:
    """The names in the game's `table.tally("...")` calls: a tally that no play adds to is still a result, worth 0."""
    for member in members_of(game).values():
        if inspect.isfunction(member) and "tally" in member.__code__.co_names:
            yield from _tallied_in(member)


@lru_cache(maxsize=256)
def _tallied_in(function: FunctionType) -> list[str]:
    names = []
    for node in ast.walk(tree_of(function) or ast.Pass()):
        match node:
            case ast.Call(func=ast.Attribute(attr="tally"), args=[ast.Constant(value=str(name)), *_]):
                names.append(name)
    return names
