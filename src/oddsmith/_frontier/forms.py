"""Takes a position apart into its whole numbers, which go in arrays, and its form, which is all the rest.

`Position("first", 10, 4, True)` has the form `Position("first", _, _, True)`. Two positions are the same to a game
just when their forms and their numbers are.
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

from oddsmith._frontier.doubt import Doubt
from oddsmith._frontier.stand_ins import LIMIT, StandIn
from oddsmith._rules.identity import is_plain_tuple
from oddsmith._rules.turns import End
from oddsmith._values import attributes_of

_KEPT_AS_THEY_ARE = frozenset({str, bool, type(None), int, Fraction})
_MOST_NUMBERS = 32


class _Constant(NamedTuple):
    """A part that is no whole number, or is too large for an array. Its class tells True from 1."""

    kind: type
    value: Any


class _Compound(NamedTuple):
    """A tuple, or a frozen dataclass with the `names` of its attributes."""

    kind: type
    names: tuple[str, ...] | None
    parts: tuple["_Pattern", ...]


_Pattern = _Constant | _Compound | None
"""None is a hole, which a number fills."""


class Form(NamedTuple):
    """A position with `width` holes in it, or an End."""

    pattern: _Pattern
    width: int

    @property
    def is_end(self) -> bool:
        """Whether it stands for an End."""
        return type(self.pattern) is _Constant and self.pattern.kind is End

    def filled(self, numbers: Iterable[object]) -> Any:
        """The position that has these numbers, or stand-ins for them. Any that are left over are ignored."""
        return _filled(self.pattern, iter(numbers))


def split(outcome: object) -> tuple[Form, list[Any]]:
    """The form and the numbers of a position or an End. Raises Doubt if it holds anything else, such as a list."""
    if type(outcome) is End:
        return Form(_Constant(End, tuple(outcome.results.items())), 0), []
    numbers: list[Any] = []
    try:
        pattern = _pattern(outcome, numbers)
    except RecursionError:
        raise Doubt("A state is nested too deeply.") from None
    if len(numbers) > _MOST_NUMBERS:
        raise Doubt("A state has too many numbers.")
    return Form(pattern, len(numbers)), numbers


def without_stand_ins(value: Any) -> Any:
    """An argument of a table call, with the batch narrowed until each number in it has one value."""
    kind = type(value)
    if kind in (float, range):
        return value
    if kind in (tuple, list, set, frozenset):
        return kind(map(without_stand_ins, value))
    if isinstance(value, dict):
        return {without_stand_ins(key): without_stand_ins(weight) for key, weight in value.items()}
    form, numbers = split(value)
    return form.filled(map(int, numbers))


def _pattern(value: Any, numbers: list[Any]) -> _Pattern:
    kind: type = type(value)
    if kind is StandIn or (kind is int and -LIMIT < value < LIMIT):
        numbers.append(value)
        return None
    if kind in _KEPT_AS_THEY_ARE or isinstance(value, Enum):
        return _Constant(kind, value)
    if is_plain_tuple(kind):
        return _Compound(kind, None, tuple([_pattern(part, numbers) for part in value]))
    if _is_frozen_dataclass(kind):
        attributes = attributes_of(value)
        return _Compound(kind, tuple(attributes), tuple([_pattern(part, numbers) for part in attributes.values()]))
    raise Doubt(f"A {kind.__name__} cannot be kept in arrays.")


def _is_frozen_dataclass(kind: Any) -> bool:
    """One that is also a kind of list, say, holds more than its attributes. One with no `==` equals only itself."""
    if kind.__new__ is not object.__new__ or kind.__eq__ is object.__eq__:
        return False
    return hasattr(kind, "__dataclass_params__") and bool(kind.__dataclass_params__.frozen)


def _filled(pattern: _Pattern, numbers: Iterator[object]) -> object:
    if pattern is None:
        return next(numbers)
    if isinstance(pattern, _Constant):
        return End(**dict(pattern.value)) if pattern.kind is End else pattern.value
    parts = [_filled(part, numbers) for part in pattern.parts]
    # The class's own `__new__` and `__init__` are passed over, since they have already had their say.
    if pattern.names is None:
        return tuple.__new__(pattern.kind, parts)
    made: object = object.__new__(pattern.kind)
    for name, part in zip(pattern.names, parts, strict=True):
        object.__setattr__(made, name, part)
    return made
