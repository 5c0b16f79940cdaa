"""Decides when two values are the same to a game.

Python's `==` will not do. It holds `Mine(0)` and `Yours(0)` equal, and a user's own `__eq__` may leave out a field
that the rules read, or raise on a stranger. So a value's key is made of its class and all that it holds, and the
user's `__eq__` and `__hash__` are never called.
"""

from collections import deque
from collections.abc import Collection, Container, Hashable, Mapping
from dataclasses import is_dataclass
from enum import Enum
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from oddsmith._rules.faults import is_users_class
from oddsmith._values import ATOMS, attributes_of

UNMISTAKABLE = frozenset({int, str, type(None)})
"""Classes whose values never equal one another's, as True, 1 and 1.0 do."""
_TRUTHS = (bool, False), (bool, True)


class Changeable(Exception):
    """A value holds something that can be changed in place; `args[0]` is that thing."""


class _Nature(Enum):
    """What a class's values are like."""

    TUPLE = "a tuple or named tuple that leaves equality alone"
    UNIQUE = "each value is itself and no other: a function, a class or a member of an Enum"
    LIBRARY = "a hashable value from a library, such as a date, whose equality can be trusted"
    FROZEN = "a frozen dataclass, or some other kind of tuple or frozenset"
    HASHED = "an object that its author has made hashable, as a promise not to change it"
    CHANGEABLE = "anything else"


@lru_cache(maxsize=1024)
def _nature(kind: type) -> _Nature:
    if issubclass(kind, tuple):
        is_plain = all(getattr(kind, name) is getattr(tuple, name) for name in ("__eq__", "__hash__", "__iter__"))
        return _Nature.TUPLE if is_plain and not kind.__dictoffset__ else _Nature.FROZEN
    if issubclass(kind, Enum | type | FunctionType | BuiltinFunctionType | ModuleType):
        return _Nature.UNIQUE
    if is_dataclass(kind):
        return _Nature.FROZEN if kind.__dataclass_params__.frozen else _Nature.CHANGEABLE  # type: ignore[attr-defined]
    if issubclass(kind, frozenset):
        return _Nature.FROZEN
    if kind.__hash__ in (None, object.__hash__):
        return _Nature.CHANGEABLE
    return _Nature.HASHED if is_users_class(kind) else _Nature.LIBRARY  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def is_plain_tuple(kind: type) -> bool:
    """Whether a class is `tuple`, or a named tuple that compares as one."""
    return _nature(kind) is _Nature.TUPLE


def is_frozen_without_equality(kind: Any) -> bool:
    """Whether it is a class whose values cannot change, and yet each equals only itself, as with `eq=False`."""
    is_frozen = isinstance(kind, type) and _nature(kind) is _Nature.FROZEN
    return is_frozen and kind.__eq__ is object.__eq__


def is_fixed(value: Any) -> bool:
    """Whether nothing in a value can be changed in place."""
    kind: type = type(value)
    if kind in ATOMS or (kind is tuple and ATOMS.issuperset(map(type, value))):
        return True
    nature = _nature(kind)
    if nature in (_Nature.TUPLE, _Nature.FROZEN):
        items = value if isinstance(value, tuple | frozenset) else ()
        return all(map(is_fixed, items)) and all(map(is_fixed, attributes_of(value).values()))
    return nature in (_Nature.UNIQUE, _Nature.LIBRARY)


def identity(value: Any, bare: frozenset[type] = UNMISTAKABLE, lasting: Container[int] = ()) -> Hashable:
    """The key of a state or an option. Raises Changeable if it is, or holds, something like a list.

    Values of the `bare` classes stand for themselves: with ATOMS, True and 1 are alike. `lasting` has the ids of the
    objects that outlive a game and are each only themselves, whatever they hold.
    """
    kind: type = type(value)
    if kind in ATOMS:
        if kind is bool and kind not in bare:
            return _TRUTHS[bool(value)]  # Millions of keys can share these two.
        return value if kind in bare else (kind, value)
    if kind is tuple or is_plain_tuple(kind):
        if lasting and kind is not tuple and id(value) in lasting:
            return kind, id(value)
        if not bare.issuperset(map(type, value)):
            value = tuple([part if type(part) in bare else identity(part, bare, lasting) for part in value])
        return value if kind is tuple else (kind, value)
    if kind is frozenset:
        if bare.issuperset(map(type, value)):
            return frozenset(value)
        return frozenset(identity(part, bare, lasting) for part in value)
    nature = _nature(kind)
    if nature is _Nature.FROZEN and id(value) not in lasting:
        return kind, identity((_built_in_part(value), *attributes_of(value).items()), bare, lasting)
    if nature is _Nature.CHANGEABLE:
        raise Changeable(value)
    return _contents(value, lasting, {})


def likeness(value: object) -> Hashable:
    """The key of any value as it is at this moment, even one that may be changed later."""
    return _contents(value, (), {})


def _contents(value: Any, lasting: Container[int], met: dict[int, int]) -> Hashable:
    """`met` numbers the objects met so far, since objects can hold one another in a ring."""
    kind: type = type(value)
    if kind in ATOMS:
        return value if kind in UNMISTAKABLE else (kind, value)
    if kind is tuple or is_plain_tuple(kind):
        if UNMISTAKABLE.issuperset(map(type, value)):
            return kind, value
        return kind, tuple([_contents(part, lasting, met) for part in value])
    if kind is frozenset:
        if UNMISTAKABLE.issuperset(map(type, value)):
            return frozenset(value)
        return frozenset(_contents(part, lasting, met) for part in value)
    nature = _nature(kind)
    if nature is _Nature.LIBRARY or (nature is _Nature.UNIQUE and not isinstance(value, Enum)):
        return kind, value
    if isinstance(value, Enum):
        return kind, value._name_ or value._value_
    if id(value) in lasting:
        return kind, id(value)
    if nature is not _Nature.FROZEN:
        if id(value) in met:
            return "met before", met[id(value)]
        met[id(value)] = len(met)
    built_in, attributes = _built_in_part(value), attributes_of(value)
    if built_in is None and not attributes and not is_users_class(kind):
        return kind, repr(value)  # An array, say, which shows its contents in no other way.
    return kind, _contents((built_in, *attributes.items()), lasting, met)


def _built_in_part(value: object) -> Collection[object] | None:
    """What a value holds by being a kind of collection, number or text, as a plain tuple, frozenset, number or text."""
    if isinstance(value, tuple):
        return tuple(tuple.__iter__(value))
    if isinstance(value, list | deque):
        return tuple(value)
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if isinstance(value, Mapping):
        return tuple(value.items())
    if isinstance(value, int | float | str | bytes):
        return value.__getnewargs__()  # The plain value, as pickle would save it.
    return None
