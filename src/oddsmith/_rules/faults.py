"""Mistakes in a game's rules: what went wrong, where in the user's file, and what to write instead."""

import linecache
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import FrozenInstanceError
from traceback import walk_stack, walk_tb
from typing import Any, NamedTuple, TypeVar

from oddsmith._errors import OddsmithError
from oddsmith._rules.turns import Turn, retold
from oddsmith._values import shortened

_Value = TypeVar("_Value")
_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_LIBRARY = os.path.dirname(os.__file__) + os.sep


class Place(NamedTuple):
    """A line of a file."""

    file: str
    line: int

    def __str__(self) -> str:
        file = self.file.removeprefix(os.getcwd() + os.sep)
        code = linecache.getline(self.file, self.line).strip()
        return f"{file}, line {self.line}" + (f":\n    {shortened(code, 110)}" if code else "")


def is_ours(file: str) -> bool:
    """Whether a file is part of Oddsmith's workings, which the built-in games are not."""
    return file.startswith(_PACKAGE) and not file.startswith(_PACKAGE + "games" + os.sep)


def is_users(file: str) -> bool:
    """Whether a file holds a game's rules, and not Oddsmith's workings or a library's."""
    if file.startswith(_PACKAGE):
        return not is_ours(file)
    return not (file.startswith((_LIBRARY, "<frozen", "<string>")) or f"{os.sep}site-packages{os.sep}" in file)


def _innermost(places: Iterable[Place]) -> Place | None:
    return next((place for place in places if is_users(place.file)), None)


def raised_at(error: BaseException) -> Place | None:
    """The last line of the user's code that an error passed through."""
    places = [Place(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    return _innermost(reversed(places))


def here() -> Place | None:
    """The line of the user's code that is running now."""
    return _innermost(Place(frame.f_code.co_filename, line) for frame, line in walk_stack(sys._getframe()))


class Fault(OddsmithError):
    """A mistake in a game's rules. Whoever catches it on the way up adds the `place` and the `play`."""

    def __init__(self, problem: str, cure: str, place: Place | None = None, *, passable: bool = False) -> None:
        super().__init__(problem, cure)
        self.problem = problem
        self.cure = cure
        self.place = place
        self.passable = passable
        """Whether the game can be played in spite of it."""
        self.play: tuple[Turn, ...] = ()

    def __str__(self) -> str:
        lines = [self.problem]
        if self.place:
            lines.append(f"  In {self.place}")
        if self.play:
            lines += ["  This play reaches it:", *(f"    {line}" for line in retold(self.play, most=12))]
        return "\n".join([*lines, f"  {self.cure}"])


class Unsteady(Fault):
    """A fault that keeps the rules from repeating."""


def as_fault(error: BaseException) -> OddsmithError:
    """Whatever the user's code raised, as a plain message that points into their file."""
    if isinstance(error, Fault):
        error.place = error.place or raised_at(error)
    if isinstance(error, OddsmithError):
        return error
    told = shortened(f"{type(error).__name__}: {error}".rstrip(": "), 300)
    problem, cure = f"The rules raised {told}", "Change this line so that it works for every roll and every move."
    changed = "The rules try to change a state.", "Return a new one instead, as in `return state._replace(score=1)`."
    if isinstance(error, FrozenInstanceError):
        problem = f"The rules try to change the game or its state ({error})."
        cure = "Nothing can be kept on `self`: put it in the state that the turn returns, or use `table.tally`."
    elif "can't set attribute" in told or "does not support item assignment" in told:
        problem, cure = changed
    elif isinstance(error, SyntaxError) and error.filename:
        place = Place(error.filename, error.lineno or 1)
        cure = "Look on this line and the one above for a missing colon, bracket or quote, or uneven indenting."
        return Fault(f"Python cannot read this file: {error.msg}.", cure, place)
    elif isinstance(error, NameError | ImportError):
        cure = "Check the spelling, and that the name is defined or imported. A rule is read as `self.name`."
    elif isinstance(error, EOFError):
        cure = "Rules cannot use `input`. For a player's decision, use `table.choose`."
    elif isinstance(error, TypeError) and "Table.roll()" in told:
        cure = "Write `table.roll(6)` for one die, and `table.dice(2, 6)` for two."
    elif isinstance(error, RecursionError):
        cure = "To play again, return the state; do not call `turn` yourself."
    elif isinstance(error, SystemExit):
        cure = "To finish a game, write `return End(...)`."
    return Fault(problem, cure, raised_at(error))


def calling(function: Callable[..., _Value], *arguments: Any) -> _Value:
    """Call the user's code, turning whatever it raises into a plain message."""
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        raise as_fault(error) from None


def unrepeatable() -> Fault:
    """The fault of a turn that depends on something other than its state and the table."""
    return Fault(
        "This turn does different things with the same state and the same outcomes.",
        "Keep nothing on `self` or in a global, and get all chance from the table. What must be remembered goes in "
        "the state.",
    )
