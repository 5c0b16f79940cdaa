"""Mistakes in a game's rules: what went wrong, where in the user's file, and what to write instead."""

import linecache
import os
import re
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import FrozenInstanceError
from functools import lru_cache
from traceback import walk_stack, walk_tb
from typing import NamedTuple, TypeVar

from oddsmith._errors import OddsmithError
from oddsmith._rules.turns import Turn, retold
from oddsmith._values import shortened
from oddsmith._words import rule_mistakes

_Value = TypeVar("_Value")
_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_LIBRARIES = tuple(os.path.dirname(file) + os.sep for file in (os.__file__, walk_tb.__code__.co_filename))
"""Where the standard library is. In a browser, some of it is in an archive and the rest is in a folder."""
_CURES = {
    NameError: rule_mistakes.CHECK_THE_NAME,
    ImportError: rule_mistakes.CHECK_THE_IMPORT,
    EOFError: rule_mistakes.USE_CHOOSE,
    SystemExit: rule_mistakes.USE_END,
}
_TABLE_CALLS = ("roll", "dice", "total", "flip", "count", "pick", "draw", "choose", "show", "tally")


class Place(NamedTuple):
    """A line of a file."""

    file: str
    line: int

    def __str__(self) -> str:
        file = self.file.removeprefix(os.getcwd() + os.sep)
        code = linecache.getline(self.file, self.line).strip()
        if not code:
            return f"{file}, line {self.line}"
        return f"{file}, line {self.line}:\n    {shortened(code, 110)}"


def is_ours(file: str) -> bool:
    """Whether a file is part of Oddsmith's workings, which the built-in games are not."""
    return file.startswith(_PACKAGE) and not file.startswith(_PACKAGE + "games" + os.sep)


def is_users(file: str) -> bool:
    """Whether a file holds a game's rules, and not Oddsmith's workings or a library's."""
    if file.startswith(_PACKAGE):
        return not is_ours(file)
    return not (file.startswith((*_LIBRARIES, "<frozen", "<string>")) or f"{os.sep}site-packages{os.sep}" in file)


def is_built_in(file: str) -> bool:
    """Whether a file holds the rules of a built-in game."""
    return file.startswith(_PACKAGE) and not is_ours(file)


@lru_cache(maxsize=1024)
def is_users_class(kind: type) -> bool:
    """Whether a class was written for a game. One from a notebook, or sent to a worker, has no file to judge by."""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return is_users(file) if file else kind.__module__.split(".")[0] not in sys.stdlib_module_names


def quoted(place: Place | None) -> str:
    """The lines of a message that show a place. Nobody can edit a built-in game, so there are none for it."""
    return f"  In {place}\n" if place and not is_built_in(place.file) else ""


def raised_at(error: BaseException) -> Place | None:
    """The last line of the user's code that an error passed through; or if there is none, of a built-in game."""
    places = [Place(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    in_rules = [place for place in reversed(places) if is_users(place.file)]
    return min(in_rules, key=lambda place: is_built_in(place.file), default=None)


def here() -> Place | None:
    """The line of a game's code that is running now."""
    places = (Place(frame.f_code.co_filename, line) for frame, line in walk_stack(sys._getframe()))
    return next((place for place in places if is_users(place.file)), None)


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
        lines = [self.problem, *quoted(self.place).splitlines()]
        if self.play:
            lines += [
                f"  {rule_mistakes.PLAY_THAT_REACHES_IT}",
                *(f"    {line}" for line in retold(self.play, most=12)),
            ]
        return "\n".join([*lines, f"  {self.cure}"])


class Unsteady(Fault):
    """A fault that keeps the rules from repeating."""


class Unrepeatable(Fault):
    """A turn has gone differently the second time, for a reason that is not known for sure."""


class Recursion(Fault):
    """A function has called itself until Python stopped it."""

    function = ""


def as_fault(error: BaseException) -> OddsmithError:
    """Whatever the user's code raised, as a plain message that points into their file."""
    if isinstance(error, Fault):
        error.place = error.place or raised_at(error)
    if isinstance(error, OddsmithError):
        return error
    if isinstance(error, SyntaxError) and error.filename:
        return Fault(*rule_mistakes.unreadable_python(error.msg), Place(error.filename, error.lineno or 1))
    if isinstance(error, RecursionError):
        return _recursion(error)
    if isinstance(error, FrozenInstanceError):
        return Fault(*rule_mistakes.changes_something_frozen(error), raised_at(error))
    # Python names the class, where the user knows only the argument `table`.
    text = re.sub(r"\bTable\.(?=\w+\(\))", "table.", str(error))
    if isinstance(error, AttributeError) and text.startswith("'Table' object has no attribute"):
        return Fault(*rule_mistakes.no_such_call(error.name or "", _TABLE_CALLS), raised_at(error))
    text = text.replace("'Table' object", "the table")
    return Fault(*rule_mistakes.raised(type(error).__name__, text, _cure_for(error, text)), raised_at(error))


def _cure_for(error: BaseException, text: str) -> str:
    """Python tells some of its errors apart only by their text."""
    if "can't set attribute" in text:
        return rule_mistakes.REPLACE_THE_TUPLE
    if isinstance(error, TypeError) and "does not support item assignment" in text:
        return rule_mistakes.CHANGE_A_COPY
    if isinstance(error, TypeError) and text.startswith("table.roll()"):
        return rule_mistakes.USE_DICE
    return next((cure for kind, cure in _CURES.items() if isinstance(error, kind)), rule_mistakes.CHANGE_THE_LINE)


def _recursion(error: RecursionError) -> Recursion:
    """Names the function that is on the stack most often, at the line where it calls itself."""
    calls = Counter(
        (frame.f_code.co_name, Place(frame.f_code.co_filename, line))
        for frame, line in walk_tb(error.__traceback__)
        if is_users(frame.f_code.co_filename) and not frame.f_code.co_name.startswith("<")
    )
    if not calls:
        return Recursion(*rule_mistakes.NESTED_TOO_DEEPLY, raised_at(error))
    [((name, place), times)] = calls.most_common(1)
    fault = Recursion(*(rule_mistakes.calls_itself(name) if times >= 10 else rule_mistakes.NESTED_TOO_DEEPLY), place)
    fault.function = name
    return fault


def calling(function: Callable[..., _Value], *arguments: object) -> _Value:
    """Call the user's code, turning whatever it raises into a plain message."""
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        raise as_fault(error) from None


def unrepeatable() -> Fault:
    """The fault of a turn that depends on something other than its state and the table."""
    return Unrepeatable(*rule_mistakes.UNREPEATABLE)
