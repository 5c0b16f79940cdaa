"""Turns values, as far as they are read, into keys that are equal only if the rules cannot tell the values apart.

This is stricter than `identity.py`. A value that it does not know through and through has no key. Keys also say which
changeable values are one and the same, since a change to one is then a change to the other.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Container, Hashable, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from itertools import zip_longest
from types import BuiltinFunctionType, CellType, FunctionType, MethodType, ModuleType
from typing import Any

from oddsmith._exact.outlooks.looks import STOPS, WHOLE, Look, Reading
from oddsmith._rules.faults import is_users_class
from oddsmith._rules.identity import UNMISTAKABLE, is_fixed, is_plain_tuple
from oddsmith._rules.reach import contents_of
from oddsmith._rules.table import Table
from oddsmith._values import ATOMS, attributes_of

_WHOLE_NUMBERS = frozenset({int, bool})
_COUNTING_OFF = frozenset(type(iter(each)) for each in ((), range(0), "", "é"))
"""Iterators over something that cannot change, so that only the items still to come matter."""
_OTHER_ITERATORS = frozenset(
    {enumerate, zip, reversed, type(reversed([])), *(type(iter(each)) for each in ([0], {0}, {0: 0}, {0: 0}.items()))}
)
_COMPARISONS = frozenset({"__lt__", "__gt__", "__eq__"})
_UNFIT = object()


class NoKey(Exception):
    """A value is of a kind whose workings cannot be seen, such as a generator."""


def _still_to_come(iterator: Any) -> Sequence[object]:
    _, (items,), *index = iterator.__reduce__()
    rest: Sequence[object] = items[index[0] or 0 :] if index else items
    return rest


def _has_tuples(kind: type, method: str) -> bool:
    """Whether a named tuple leaves a method as `tuple` has it."""
    return getattr(kind, method) is getattr(tuple, method)


def have_ties(items: Sequence[Any], need_one_kind: bool) -> bool:
    """Whether items, or their parts, may be equal but of different kinds, as 1 and True are.

    Then `max` shows which came first. Whole numbers beside fractions count too, since arithmetic can make them tie. For
    a look that STOPS, any two kinds count, since one may cause a fault.
    """
    kinds = set(map(type, items))
    if len(kinds) == 1 and kinds <= ATOMS:
        return False
    if Fraction in kinds and kinds & _WHOLE_NUMBERS:
        return True
    if any(sum(issubclass(kind, base) for kind in kinds) > 1 for base in ([object] if need_one_kind else [tuple, str])):
        return True
    numbers = {(type(item), item) for item in items if isinstance(item, int | Fraction)}
    rows = [item if isinstance(item, tuple) else _fields_of(item).values() for item in items if is_fixed(item)]
    is_tied = len({number for _, number in numbers}) < len(numbers)
    return is_tied or any(have_ties(column, need_one_kind) for column in zip_longest(*rows))


def belongs_to_a_run(value: object, lasting: Container[int]) -> bool:
    """Whether a value that `is_fixed` is or holds a function, through which one run's variables could be reached."""
    if type(value) in ATOMS or id(value) in lasting or isinstance(value, Enum | type | ModuleType):
        return False
    if isinstance(value, FunctionType):
        return bool(value.__closure__ or value.__defaults__ or value.__kwdefaults__)
    if isinstance(value, MethodType | BuiltinFunctionType):
        return id(value.__self__) not in lasting and not is_fixed(value.__self__)
    parts = value if isinstance(value, tuple | frozenset) else _fields_of(value).values()
    return any(belongs_to_a_run(part, lasting) for part in parts)


class Keys:
    """The keys of some values at one moment. Those with their ids in `lasting` outlive the turn, and are unchanged."""

    def __init__(self, lasting: Container[int]) -> None:
        self._lasting = lasting
        self._numbers: dict[int, int] = {}
        self._kept: list[object] = []
        """So that no id is used twice."""
        self._read_whole: dict[int, None] = {}
        """The ids of the values whose contents are in a key already, in the order read."""
        self.are_plain = True
        """Whether all that was read is exact numbers, text and tuples, which sort and add the same in any order."""

    def of(self, value: Any, reading: Reading) -> Hashable:
        """The key of a value, as far as it is read."""
        if reading is WHOLE:
            return value if type(value) in UNMISTAKABLE else self.whole(value)
        if not reading:
            return None
        kind: type = type(value)
        if kind is list and id(value) in self._lasting:
            return self.whole(value)
        read_before = len(self._read_whole)
        answers = [self._answer(value, kind, look) for look in reading]
        if _UNFIT in answers:
            while len(self._read_whole) > read_before:  # The answers are thrown away, and so is all that they read.
                self._read_whole.popitem()
            if any(look.kind in ("field", "item") for look in reading):  # It may give a float, or cause a fault.
                self.are_plain = False
            return _UNFIT, self.whole(value)
        return kind, None if kind in ATOMS or isinstance(value, tuple | Enum) else self._number(value), *answers

    def _answer(self, value: Any, kind: type, look: Look) -> Hashable:
        match look.kind:
            case "test" if kind in ATOMS:
                try:
                    return self.of(look.detail(value), look.then)
                except LookupError:  # The rules either go round that look-up, or fail at it whatever the value is.
                    return LookupError
                except (ArithmeticError, TypeError, ValueError, AttributeError):
                    return _UNFIT
            case "item" if kind is str or (is_plain_tuple(kind) and _has_tuples(kind, "__getitem__")):
                is_there = isinstance(look.detail, slice) or -len(value) <= look.detail < len(value)
                return self.of(value[look.detail], look.then) if is_there else _UNFIT
            case "field" if is_plain_tuple(kind) and look.detail in getattr(kind, "_fields", ()):
                return self.of(getattr(value, look.detail), look.then)
            case "field" if isinstance(value, Enum) and look.detail in ("name", "value"):
                return self.of(getattr(value, look.detail), look.then)
            case "field":
                is_stored = look.detail in getattr(value, "__dict__", ()) and not hasattr(kind, look.detail)
                parts = vars(value) if is_stored and is_users_class(kind) else _fields_of(value)
                return self.of(parts[look.detail], look.then) if look.detail in parts else _UNFIT
            case "others" if parts := _fields_of(value):
                return tuple([self.whole(part) for name, part in parts.items() if name not in look.detail])
            case "each" if kind in _COUNTING_OFF:
                rest = _still_to_come(value)
                return self.of(rest, (look,)) if look.then else len(rest)
            case "len" if kind is str or (is_plain_tuple(kind) and _has_tuples(kind, "__len__")):
                return len(value)
        return self._of_items(value, look) if kind is tuple or kind is list else _UNFIT

    def _of_items(self, items: Sequence[Any], look: Look) -> Hashable:
        """Each of these answers is enough to give the next one, once an item has been appended."""
        match look.kind:
            case "append":
                return None
            case "len":
                return len(items)
            case "each":
                return tuple([self.of(item, look.then) for item in items])
            case "bag" if look.then is WHOLE and {int}.issuperset(map(type, items)):
                return tuple(sorted(items))
            case "bag":
                were_plain, self.are_plain = self.are_plain, True
                keys = [self.of(item, look.then) for item in items]
                are_plain, self.are_plain = self.are_plain, self.are_plain and were_plain
                are_plain = are_plain and not have_ties(items, look.detail == STOPS)
                return frozenset(Counter(keys).items()) if are_plain else _UNFIT
            case "sum" if _WHOLE_NUMBERS.issuperset(map(type, items)):
                return sum(items)
            case "max" | "min" if {int}.issuperset(map(type, items)):
                return (max if look.kind == "max" else min)(items, default=None)
            case "sum" | "max" | "min":
                return self._of_items(items, Look("bag", then=WHOLE))
        return _UNFIT

    def cells(self, function: object) -> Hashable:
        """Which variables a closure reaches. Two that were made alike differ in nothing else."""
        return tuple(map(self._number, getattr(function, "__closure__", None) or ()))

    def _number(self, value: object) -> int | None:
        """Which of the changeable values met so far this one is."""
        if id(value) in self._lasting:
            return None
        self._kept.append(value)
        return self._numbers.setdefault(id(value), len(self._numbers))

    def whole(self, value: Any) -> Hashable:
        """The key of all that a value holds."""
        kind: type = type(value)
        if kind in UNMISTAKABLE:
            return value  # type: ignore[no-any-return]
        if kind is bool or kind is Fraction:
            return kind, value
        if kind is tuple or is_plain_tuple(kind):
            if kind is not tuple and not (_has_tuples(kind, "__lt__") and _has_tuples(kind, "__gt__")):
                self.are_plain = False
            return kind, value if UNMISTAKABLE.issuperset(map(type, value)) else tuple(map(self.whole, value))
        if isinstance(value, Enum):
            self.are_plain &= not any(_COMPARISONS & vars(each).keys() for each in kind.__mro__ if is_users_class(each))
            self.are_plain &= not isinstance(value, float)
            return kind, id(value)
        self.are_plain = False
        if kind in ATOMS:
            return kind, repr(value)  # Which tells 0.0 from -0.0.
        if id(value) in self._lasting:
            return "lasting", id(value)
        if kind is Table:
            return Table
        if kind is type or kind is ModuleType:
            return kind, value
        number = self._number(value)
        if id(value) in self._read_whole:
            return "met before", number
        self._read_whole[id(value)] = None
        return kind, number, self.whole(_contents(value))


def _fields_of(value: Any) -> dict[str, object]:
    """Those of a named tuple or a dataclass, whose attributes are nothing but its fields."""
    kind: type = type(value)
    if is_plain_tuple(kind):
        return dict(zip(getattr(kind, "_fields", ()), value, strict=False))
    if is_dataclass(kind):
        attributes = attributes_of(value)
        return attributes if attributes.keys() == {each.name for each in fields(kind)} else {}
    return {}


def _contents(value: Any) -> tuple[object, ...]:
    """All that a value holds, in its own order, as a plain tuple."""
    kind: type = type(value)
    if kind in (list, set, frozenset):
        return tuple(value)
    if kind in (dict, Counter, defaultdict):
        return getattr(value, "default_factory", None), *value.items()
    if kind is deque:
        return value.maxlen, *value
    if kind in _COUNTING_OFF:
        return (_still_to_come(value),)
    if kind in _OTHER_ITERATORS:
        return tuple(value.__reduce__()[1:])
    if kind is FunctionType:
        return id(value.__code__), value.__closure__, value.__defaults__, value.__kwdefaults__, *vars(value).items()
    if kind is CellType:
        return (contents_of(value),)
    if kind is MethodType:
        return value.__func__, value.__self__
    if kind is BuiltinFunctionType:
        return value.__qualname__, value.__self__
    if all(map(is_users_class, kind.__mro__[:-1])):
        attributes = attributes_of(value)
        if not is_fixed(value):  # A cached property may have been worked out from what it held before.
            attributes |= getattr(value, "__dict__", {})
        return tuple(attributes.items())
    raise NoKey
