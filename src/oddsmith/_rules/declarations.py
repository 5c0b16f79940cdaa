"""What can be learnt of a game by reading its class, without playing it."""

import ast
import inspect
import linecache
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from types import FunctionType
from typing import Any

from oddsmith._rules.code_search import tree_of
from oddsmith._rules.faults import Fault, Place, calling
from oddsmith._rules.game import Game
from oddsmith._rules.strategies import Goal
from oddsmith._values import shortened


def members_of(game: Game) -> dict[str, Any]:
    """What a game's class and its bases define, apart from what every Game has."""
    bases = [base for base in reversed(type(game).__mro__) if base not in (Game, object)]
    return {name: member for base in bases for name, member in vars(base).items()}


def defined_at(game: Game) -> Place | None:
    """The first line of a game's class."""
    return getattr(game, "_defined", None)


def declaration_faults(game: Game) -> Iterator[Fault]:
    """The mistakes that can be seen without playing."""
    defined = defined_at(game)
    members = members_of(game)
    for name in ("start", "turn"):
        method = getattr(game, name)
        wanted = "self, state, table" if name == "turn" else "self, table"
        if name not in members and name == "turn":
            yield Fault(f"{type(game).__name__} has no `turn`.", f"Add `def turn({wanted}):`.", defined)
            continue
        try:
            inspect.signature(method).bind(*wanted.split()[1:])
        except (TypeError, ValueError):
            code = getattr(method, "__code__", None)
            place = Place(code.co_filename, code.co_firstlineno) if code else defined
            yield Fault(f"`{name}` does not take the right arguments.", f"Write `def {name}({wanted}):`.", place)
    annotated = {name for base in type(game).__mro__ for name in inspect.get_annotations(base)}
    for name, value in members.items():
        plain = not (callable(value) or hasattr(value, "__get__"))
        if plain and not (name.startswith("_") or name.isupper() or name in annotated or hasattr(Game, name)):
            kind = type(value).__name__
            yield Fault(
                f"The rule {name!r} has no annotation, so nobody could change it.",
                f"Write `{name}: {kind} = {shortened(repr(value), 40)}`, or call it {name.upper()} if it is fixed.",
                assigned(name, defined),
                passable=True,
            )
    shapes: dict[str, tuple[Callable[[Any], bool], str]] = {
        "players": (lambda names: _texts(names, tuple | list) and 0 < len(names) == len(set(names)), '("A", "B")'),
        "goal": (lambda goal: goal is None or (isinstance(goal, Goal) and type(goal.result) is str), 'maximize("win")'),
        "results": (lambda results: _texts(results, Mapping), '{"win": "The player wins"}'),
        "derived": (lambda names: _texts(names, Mapping) and _texts(list(names.values()), list), '{"lose": "not win"}'),
        "questions": (lambda questions: isinstance(questions, tuple | list), '["P(win)"]'),
    }
    for name, (fits, example) in shapes.items():
        if not fits(value := calling(getattr, game, name)):
            problem = f"`{name}` cannot be {shortened(repr(value))}."
            yield Fault(problem, f"Write it like this: `{name} = {example}`.", assigned(name, defined))


def _texts(values: Any, kind: Any) -> bool:
    return isinstance(values, kind) and all(isinstance(value, str) for value in values)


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
