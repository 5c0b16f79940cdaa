"""Keeps stand-ins away from any code that could tell one from an int.

Running a path again with plain values is not enough: `type(x) is int and x == 57` goes wrong only where x is 57. So
each function is read as it is entered, before any of it runs.
"""

import dis
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import EnumType
from types import CodeType, FrameType, ModuleType

from oddsmith._frontier.doubt import Doubt
from oddsmith._rules import strategies
from oddsmith._rules.faults import is_users

_TELLING_NAMES = frozenset(
    {"type", "id", "is_", "is_not", "dir", "vars", "eval", "exec", "print", "__getattribute__", "__import__"}
)
_TELLING_STEPS = frozenset({"PUSH_EXC_INFO", "IMPORT_NAME"})
"""`try` and `with` could swallow the error of a function that takes only real ints."""
_SAFE_LIBRARIES = frozenset(
    {"abc", "bisect", "collections", "dataclasses", "enum", "fractions", "functools", "heapq", "itertools", "math"}
    | {"copy", "numbers", "oddsmith", "operator", "typing"}
)
"""These treat a stand-in as they do an int, or else raise an error."""


class Vetting:
    """Remembers the code that it has passed."""

    def __init__(self) -> None:
        self._passed: dict[int, CodeType] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        """A block in which entering any doubtful code raises Doubt."""
        earlier = sys.gettrace()
        sys.settrace(self._entered)
        try:
            yield
        finally:
            sys.settrace(earlier)

    def _entered(self, frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if id(code) in self._passed:
            return
        if is_users(code.co_filename):
            if _can_tell(code, frame.f_globals):
                raise Doubt(f"{code.co_name} could tell a stand-in from an int.")
        elif not _is_safe(frame.f_globals.get("__name__", "")) and not _is_generated(code):
            if frame.f_back and _is_the_rules_or_a_seat(frame.f_back):
                raise Doubt(f"{code.co_name} is in a library that may not take a stand-in for an int.")
            return  # It is one of our own helpers' helpers, this time.
        self._passed[id(code)] = code


def _is_the_rules_or_a_seat(frame: FrameType) -> bool:
    return is_users(frame.f_code.co_filename) or frame.f_globals is vars(strategies)


def _is_safe(module: str) -> bool:
    return module.partition(".")[0] in _SAFE_LIBRARIES


def _is_generated(code: CodeType) -> bool:
    """Whether it is a method that `dataclass` or `NamedTuple` wrote."""
    if code.co_filename != "<string>":
        return False
    return code.co_qualname.startswith("__create_fn__") or "_tuple_new" in code.co_names


def _can_tell(code: CodeType, names: Mapping[str, object]) -> bool:
    if any(name in _TELLING_NAMES or _is_telling(names.get(name)) for name in code.co_names):
        return True
    steps = list(dis.get_instructions(code))
    return any(
        step.opname in _TELLING_STEPS or (step.opname == "IS_OP" and not _follows_a_singleton(steps[: at + 1], names))
        for at, step in enumerate(steps)
    )


def _is_telling(value: object) -> bool:
    """Whether a global is `type` or `id` by another name, or a library that may be anything."""
    if isinstance(value, ModuleType):
        return not _is_safe(value.__name__) and not is_users(getattr(value, "__file__", None) or "<frozen>")
    return value is type or value is id


def _follows_a_singleton(steps: list[dis.Instruction], names: Mapping[str, object]) -> bool:
    """Whether the last step is `is None`, `is True`, `is False` or `is Colour.RED`, which no int can be."""
    owner, operand, comparison = steps[-3:]
    if comparison.is_jump_target:
        return False
    if operand.opname == "LOAD_CONST":
        return operand.argval is None or isinstance(operand.argval, bool)
    if operand.opname != "LOAD_ATTR" or operand.is_jump_target or owner.opname != "LOAD_GLOBAL":
        return False
    kind = names.get(owner.argval)
    return isinstance(kind, EnumType) and operand.argval in kind.__members__
