"""Finds and saves all that a game's code can reach from outside a turn: its functions, and what they could keep."""

import copy
import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import NamedTuple, Protocol, TypeGuard

from oddsmith._rules.faults import is_built_in, is_users, is_users_class
from oddsmith._values import ATOMS, attributes_of

Container = list[object] | dict[object, object] | set[object] | deque[object]
_MOST_OBJECTS = 50_000


class _CacheInfo(Protocol):
    @property
    def currsize(self) -> int: ...


class Cached(Protocol):
    """A function under `@cache` or `@lru_cache`."""

    __name__: str
    __wrapped__: object

    def cache_info(self) -> _CacheInfo: ...
    def cache_clear(self) -> None: ...


class Namespace(NamedTuple):
    """A module's globals, or a class, a function or the game; and those of its names that the code uses."""

    owner: object
    names: set[str]

    def members(self) -> Mapping[str, object]:
        """All that the owner has now, used or not."""
        return self.owner if isinstance(self.owner, dict) else vars(self.owner)

    def used_members(self) -> dict[str, object]:
        """Each of those names that has a value now, with that value."""
        members = self.members()
        return {name: members[name] for name in sorted(members.keys() & self.names)}


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Some code, and that of every function, class and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def names_in(code: CodeType, *, quoted: bool = False) -> Iterator[str]:
    """The globals and attributes that some code uses; with `quoted`, also any that it might give to `getattr`."""
    for inner in codes_in(code):
        yield from inner.co_names
        if quoted:
            yield from (text for text in inner.co_consts if isinstance(text, str) and text.isidentifier())


def is_users_object(value: object) -> bool:
    """Whether a value is an instance of one of the user's classes, or a bag of attributes."""
    kind: type = value.__class__
    return not isinstance(value, type) and (is_users_class(kind) or kind is SimpleNamespace)


class Reach:
    """A walk outwards from the game and its strategies, through the user's own code and data."""

    def __init__(self, game: object, roots: Iterable[object], *, into_caches: bool = False) -> None:
        self.functions: list[FunctionType] = []
        self.namespaces: list[Namespace] = []
        self.cells: list[tuple[str, CellType]] = []
        """The variables of closures. Each default argument is put in a cell too."""
        self.containers: list[Container] = []
        self.caches: list[Cached] = []
        self.objects: dict[int, object] = {}
        """Every instance of the user's classes but the game, by its id."""
        self._game, self._into_caches = game, into_caches
        self._attributes: set[str] = set()
        """Every name that any of the functions uses. The namespaces share this one set, and so see it grow."""
        self._globals: dict[int, Namespace] = {}
        self.met: dict[int, object] = {}
        """Everything that was reached, by its id."""
        self._waiting: deque[object] = deque()
        self._meet([*roots, game])
        while self._waiting:
            while self._waiting:
                self._visit(self._waiting.popleft())
            # A function that was found late may use more of a class that was found early.
            for namespace in self.namespaces:
                self._meet(namespace.used_members().values())

    def _meet(self, values: Iterable[object]) -> None:
        for value in values:
            if type(value) not in ATOMS and id(value) not in self.met:
                if len(self.met) >= _MOST_OBJECTS and not callable(value):
                    return
                self.met[id(value)] = value
                self._waiting.append(value)

    def _visit(self, value: object) -> None:
        if isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, type):
            self._visit_class(value)
        elif isinstance(value, ModuleType):
            if is_users(getattr(value, "__file__", None) or "<frozen>"):
                self.namespaces.append(Namespace(vars(value), self._attributes))
        elif value is self._game:
            self.namespaces.append(Namespace(vars(value), self._attributes))
            self._meet([type(value)])
        else:
            self._visit_data(value)

    def _visit_function(self, function: FunctionType) -> None:
        self._meet([getattr(function, "__wrapped__", None)])
        code = function.__code__
        if not is_users(code.co_filename):
            return
        self.functions.append(function)
        self._attributes.update(names_in(code, quoted=True))
        if id(function.__globals__) not in self._globals:
            self.namespaces.append(
                self._globals.setdefault(id(function.__globals__), Namespace(function.__globals__, set()))
            )
        self._globals[id(function.__globals__)].names.update(names_in(code))
        self.namespaces.append(Namespace(function, self._attributes))
        # Defaults belong to the last arguments, so the two are paired from the end.
        positional = zip(code.co_varnames[: code.co_argcount][::-1], (function.__defaults__ or ())[::-1], strict=False)
        defaults = [*positional, *(function.__kwdefaults__ or {}).items()]
        cells = [*zip(code.co_freevars, function.__closure__ or (), strict=True)]
        cells += [(name, CellType(default)) for name, default in defaults]
        self.cells += cells
        self._meet(contents_of(cell) for _, cell in cells)

    def _visit_class(self, kind: type) -> None:
        if not is_users_class(kind):
            return
        self.namespaces.append(Namespace(kind, self._attributes))
        self._meet(kind.__bases__)
        if not isinstance(self._game, kind):  # Python calls methods such as `__init__` without their being named.
            self._meet(member for name, member in vars(kind).items() if name.startswith("__") and callable(member))

    def _visit_data(self, value: object) -> None:
        if isinstance(value, list | dict | set | deque):
            self.containers.append(value)
        if isinstance(value, list | dict | set | deque | tuple | frozenset):
            self._meet([*value, *value.values()] if isinstance(value, dict) else value)
        if is_users_object(value):
            self.objects[id(value)] = value
            self._meet([type(value), *attributes_of(value).values()])
        elif isinstance(value, MethodType):
            self._meet([value.__func__, value.__self__])
        elif isinstance(value, property):
            self._meet([value.fget, value.fset])
        elif isinstance(value, cached_property):
            self._meet([value.func])
        elif isinstance(value, partial):
            self._meet([value.func, value.args, value.keywords])
        elif isinstance(value, staticmethod | classmethod):
            self._meet([value.__func__])
        elif _is_cached(value):
            code = getattr(value.__wrapped__, "__code__", None)
            if code and is_users(code.co_filename) and not is_built_in(code.co_filename):
                self.caches.append(value)
            self._meet(gc.get_referents(value) if self._into_caches else [value.__wrapped__])


def _is_cached(value: object) -> TypeGuard[Cached]:
    return hasattr(type(value), "cache_info")


def contents_of(cell: CellType) -> object:
    """What a closure's variable holds, or None before it has been set."""
    try:
        return cell.cell_contents
    except ValueError:
        return None


class Saved:
    """What each container, object, namespace and closure held at one moment."""

    def __init__(self, reach: Reach) -> None:
        self._containers = [(each, copy.copy(each)) for each in reach.containers]
        self._objects = [(each, attributes_of(each)) for each in reach.objects.values()]
        self._namespaces = [(each, each.used_members()) for each in reach.namespaces]
        self._cells = [(cell, contents_of(cell)) for _, cell in reach.cells]

    def restore(self) -> None:
        """Put it all back, in place, since the game's code holds these very objects."""
        for container, contents in self._containers:
            _refill(container, contents)
        for thing, attributes in self._objects:
            # Through `object`, to get past a frozen dataclass or the user's own `__setattr__`.
            assign, delete = partial(object.__setattr__, thing), partial(object.__delattr__, thing)
            _put_back(attributes, attributes_of(thing), assign, delete)
        for namespace, members in self._namespaces:
            owner, now = namespace.owner, namespace.used_members()
            if isinstance(owner, dict):
                _put_back(members, now, owner.__setitem__, owner.__delitem__)
            else:
                _put_back(members, now, partial(setattr, owner), partial(delattr, owner))
        for cell, value in self._cells:
            if contents_of(cell) is not value:
                cell.cell_contents = value


def _refill(container: Container, contents: Container) -> None:
    if isinstance(container, set):
        if container != contents:  # Filling it again could change its order.
            container.clear()
            container.update(contents)
        return
    container.clear()
    if not isinstance(container, dict):
        container.extend(contents)
    elif isinstance(contents, dict):
        for key, value in contents.items():  # Not `update`, which for a Counter means something else.
            container[key] = value


def _put_back(
    then: Mapping[str, object],
    now: Mapping[str, object],
    assign: Callable[[str, object], None],
    delete: Callable[[str], None],
) -> None:
    for name in now.keys() - then.keys():
        delete(name)
    for name, value in then.items():
        if name not in now or now[name] is not value:
            assign(name, value)
