"""Everything outside the state that a game's code could remember between turns, and whether it does.

An answer is right only if a turn depends on nothing but its state and the table. `Reach` finds where else the code
could keep something. A `snapshot` fingerprints each such name, so that `changes` can say which were changed by play.
A change may be an innocent cache or log: `purity` decides that, with `code_search` and `as_at_first`.
"""

import copy
import inspect
import pickle
import random
import sys
from collections import ChainMap, deque
from collections.abc import Hashable, ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from contextlib import contextmanager, suppress
from enum import Enum
from functools import cached_property, partial
from itertools import count, islice
from random import Random, SystemRandom
from time import process_time
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar

from oddsmith._rules.code_search import compares_objects
from oddsmith._rules.identity import Changeable, identity, is_fixed, is_frozen_without_equality, likeness
from oddsmith._rules.reach import Reach, Saved, contents_of, is_users_object
from oddsmith._values import ATOMS, attributes_of

_Value = TypeVar("_Value")
_LOOK_AT, _LOOK_AT_IN_ALL, _FRESH_LOOKS, _SECONDS_AFRESH = 300, 500, 8, 0.5
_CODE = frozenset({FunctionType, property, cached_property, staticmethod, classmethod})
_COLLECTIONS = list, tuple, set, frozenset, deque, bytearray, Mapping


class _Generator(NamedTuple):
    """The fingerprint of a random generator."""

    state: Hashable


class Change(NamedTuple):
    """A name whose value has changed, and whether that is a random generator or a plain number."""

    name: str
    is_generator: bool
    is_number: bool


Snapshot = dict[tuple[int, str], object]
"""A fingerprint for each name, under the id of whatever has that name."""


def _generator(value: Any) -> _Generator | None:
    """The state of a random generator, of a module that has one, or of the one that a method belongs to."""
    value = getattr(value, "__self__", value) if callable(value) and inspect.isroutine(value) else value
    if isinstance(value, ModuleType) and value.__name__.split(".")[0] == "numpy":
        value = getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None)
    if value is random or isinstance(value, Random):
        return _Generator(None if isinstance(value, SystemRandom) else hash(value.getstate()))
    if type(value).__module__.startswith("numpy.random"):
        state = value.bit_generator.state if hasattr(value, "bit_generator") else value.get_state()
        return _Generator(pickle.dumps(state))  # It may hold an array, which `==` cannot compare.
    return None


def _fingerprint(value: object) -> object:
    """Changes when a value does. Of something large it has only the sizes, and the parts that are nearest the top."""
    if type(value) in _CODE or isinstance(value, type):  # Most names are these, and what they hold has its own names.
        return [type(value)]
    if isinstance(value, int | float):
        return value if value == value else "not a number"
    if type(value) in ATOMS:
        return [repr(value)]
    if type(value) is tuple and ATOMS.issuperset(map(type, value)):
        return [(len(value), list(value[:_LOOK_AT]))]
    if generator := _generator(value):
        return generator
    marks: list[object] = []
    waiting = deque([value])
    while waiting and len(marks) < _LOOK_AT_IN_ALL:
        part = waiting.popleft()
        if type(part) in ATOMS or isinstance(part, (count, Enum)):
            marks.append(repr(part))
        elif isinstance(part, _COLLECTIONS):
            inner = list(islice(part, _LOOK_AT))
            if isinstance(part, Mapping):
                inner += islice(part.values(), _LOOK_AT)
            marks.append((len(part), [each for each in inner if type(each) in ATOMS]))
            waiting.extend(each for each in inner if type(each) not in ATOMS)
        elif is_users_object(part):
            waiting.append(attributes_of(part))
        elif type(part).__module__ == "numpy" and hasattr(part, "flat"):
            marks.append(part.flat[:_LOOK_AT].tobytes())
        elif generator := _generator(part):
            marks.append(generator)
        else:
            marks.append(type(part))
    return marks


def _generators_in(fingerprint: object) -> list[_Generator]:
    parts = fingerprint if isinstance(fingerprint, list) else [fingerprint]
    return [part for part in parts if isinstance(part, _Generator)]


class Memory:
    """The globals, classes, closures and objects that a game and its strategies can reach."""

    def __init__(self, game: object, roots: Iterable[object]) -> None:
        self._walk = partial(Reach, game, list(roots))
        self._reach = reach = self._walk()
        self.functions = reach.functions
        self._not_copied = reach.objects
        self._fresh_looks = _FRESH_LOOKS
        self.first = self.snapshot()
        """As it was before any game was played."""
        self._saved_at_first = Saved(reach)
        self._seconds_afresh = 0.0

    def _values(self) -> dict[tuple[int, str], object]:
        values: dict[tuple[int, str], object] = {}
        for namespace in self._reach.namespaces:
            if members := namespace.members():  # Most are functions that have no attributes.
                for name in namespace.names.intersection(members):
                    values[id(namespace.owner), name] = members[name]
        for name, cell in self._reach.cells:
            values[id(cell), name] = contents_of(cell)
        return values

    def __bool__(self) -> bool:
        """Whether there is anything that could be changed in place."""
        has_iterator = any(isinstance(value, Iterator) for value in self._values().values())
        return bool(has_iterator or self._reach.containers or not all(map(is_fixed, self._reach.objects.values())))

    def reach_now(self) -> Reach:
        """All that can be reached now, which may be more than at first: a pack may be made when it is first needed."""
        return self._walk()

    def snapshot(self) -> Snapshot:
        """Something to compare with later."""
        return {key: _fingerprint(value) for key, value in self._values().items()}

    def changes(self, before: Snapshot) -> list[Change]:
        """What has changed since a snapshot."""
        changed = []
        for (owner, name), now in self.snapshot().items():
            if (then := before.get((owner, name))) != now:
                generators = _generators_in(then)
                is_generator = any(each.state for each in generators) and generators != _generators_in(now)
                changed.append(Change(name, is_generator, isinstance(then, int | float)))
        return sorted(changed, key=lambda change: change.name)

    def is_worth_forgetting(self) -> bool:
        """Whether the code has stored anything, and is quick enough at working it out again."""
        if self._seconds_afresh:  # It has stored something before, though forgetting may have emptied a cache since.
            return self._seconds_afresh < _SECONDS_AFRESH
        return bool(self.full_caches() or self.changes(self.first))

    @contextmanager
    def put_back(self) -> Iterator[None]:
        """A block after which all that the code stored in it is gone."""
        now = Saved(self._reach)
        try:
            yield
        finally:
            now.restore()

    @contextmanager
    def as_at_first(self) -> Iterator[None]:
        """A block in which all that the code has stored is forgotten. That changes no result if it is only a cache."""
        began = process_time()
        try:
            with self.put_back():
                self._saved_at_first.restore()
                for cached in self._reach.caches:
                    cached.cache_clear()
                yield
        finally:
            self._seconds_afresh += process_time() - began

    def preserved(self, value: _Value) -> _Value:
        """A value as it is now, out of the reach of later changes.

        Objects that outlive a game are not copied, so that `is` still knows them. The rules may not change those.
        """
        if is_fixed(value):
            return value
        if self._fresh_looks:  # The rules may make a pack of cards only when they first need it.
            self._fresh_looks -= 1
            self._not_copied = self._walk(into_caches=True).objects
        try:
            whole: Any = tuple(value) if isinstance(value, KeysView | ValuesView | ItemsView) else value
            # `deepcopy` takes whatever is in its memo for a copy that it has made already.
            return copy.deepcopy(whole, ChainMap({}, self._not_copied))  # type: ignore[arg-type, no-any-return]
        except (TypeError, RecursionError):  # A generator or an open file has no copy.
            return value

    @cached_property
    def tells_look_alikes_apart(self) -> bool:
        """Whether two values with the same contents may not be the same: to `is` or `id`, or to a class's `==`."""
        has_no_equality = any(map(is_frozen_without_equality, self._reach.met.values()))
        return has_no_equality or any(map(compares_objects, self.functions))

    @cached_property
    def unique(self) -> Mapping[int, object]:
        """By their ids, the objects that outlive a game, and that the rules can tell from others just like them."""
        objects = self._reach.objects
        if self.tells_look_alikes_apart:
            return objects
        return {key: each for key, each in objects.items() if each.__class__.__eq__ is object.__eq__}

    def kind_of(self, item: object) -> Hashable:
        """Equal for items that can stand for one another: they are alike, will stay so, and `is` is never used."""
        if type(item) in ATOMS:
            return likeness(item)
        if not self.tells_look_alikes_apart and (is_fixed(item) or id(item) in self._not_copied):
            with suppress(Changeable):
                return identity(item)
        return Changeable, id(item)

    def full_caches(self) -> list[str]:
        """The names of the user's functions under `@cache` that have stored something."""
        return [cached.__name__ for cached in self._reach.caches if cached.cache_info().currsize]
