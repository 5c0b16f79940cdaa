"""Finds what a game's functions do, anywhere, that would make a reading of any one of them unsafe.

Rules may change a global between two table calls and change it back, which no stop would see. They may make something
that a mere look changes, and hand it to a function that cannot know. And a property or a sign such as `<` may run code
of theirs that changes something. All are judged by name, and so are found too often rather than too seldom.
"""

import ast
import dis
from collections import deque
from collections.abc import Container, Iterator
from functools import cached_property
from types import BuiltinMethodType, FunctionType, ModuleType
from typing import NamedTuple

from oddsmith._rules.code_search import tree_of
from oddsmith._rules.reach import Reach, codes_in, contents_of, names_in
from oddsmith._values import attributes_of

TABLE_CALLS = ("roll", "dice", "total", "flip", "count", "pick", "draw", "choose")
_TAKE_IT_ALL = frozenset(
    {"all", "any", "Counter", "dict", "frozenset", "join", "len", "list", "max", "min", "set", "sorted", "sum", "tuple"}
)
_MAKE_ITERATORS = frozenset({"enumerate", "filter", "iter", "map", "reversed", "zip"})
_ONLY_READ = frozenset({"copy", "count", "get", "index", "intersection", "items", "keys", "union", "values"})
_ASSIGNMENTS = frozenset({"STORE_GLOBAL", "DELETE_GLOBAL", "STORE_ATTR", "DELETE_ATTR"})
_ANSWER_A_LOOK = frozenset({"__contains__", "__getitem__", "__iter__", "__missing__", "__next__"})
_SET_UP_AN_OBJECT = frozenset({"__init__", "__post_init__"})
_CALLED_IN_SIGHT = _SET_UP_AN_OBJECT | {"__new__", "__call__"}
_CHANGE_NOTHING = _TAKE_IT_ALL | _ONLY_READ | {"abs", "bool", "hash", "int", "isinstance", "range", "str"}
_JOINS = frozenset({"__add__", "__radd__", "__getattribute__", "__del__"})
_ASSIGN_ANY_NAME = frozenset({"setattr", "delattr", "__setattr__", "__dict__", "globals", "vars", "exec", "eval"})


class Hazards(NamedTuple):
    """The names are those of globals and of attributes, whatever they belong to."""

    assigned: frozenset[str]
    """The names that may be given another value."""
    reassigned: frozenset[str]
    """The same, but without the attributes that are only set as an object is made."""
    handled: frozenset[int]
    """The ids of the values that may be changed in place, if they are lists, sets or dicts."""
    has_touchy_values: bool
    """Whether `in` or an index may change something, as it does an iterator or a defaultdict."""
    has_unseen_changes: bool
    """Whether an expression with no call in it may change something, through a property or the like of `__lt__`."""


def means_what_it_says(function: FunctionType) -> bool:
    """It does not if it gives a new meaning to a sign such as `+`, or can assign a name without spelling it out."""
    names = set(names_in(function.__code__))
    if function.__name__ in _SET_UP_AN_OBJECT:
        names.discard("__setattr__")  # Which is how a frozen dataclass sets a field of its own.
    return function.__name__ not in _JOINS and not names & _ASSIGN_ANY_NAME


def hazards_of(reach: Reach) -> Hazards:
    """Those of all of a game's functions together."""
    own = {function.__name__ for function in reach.functions}
    assigned: set[str] = set()
    reassigned: set[str] = set()
    handled: set[str] = set()
    is_touchy = False
    for function in reach.functions:
        steps = (step for code in codes_in(function.__code__) for step in dis.get_instructions(code))
        names = {step.argval for step in steps if step.opname in _ASSIGNMENTS}
        assigned |= names
        if function.__name__ not in _SET_UP_AN_OBJECT:
            reassigned |= names
        tree = tree_of(function)
        is_touchy |= tree is None or function.__name__ in _ANSWER_A_LOOK
        if tree is None or "getattr" in names_in(function.__code__):
            handled.update(names_in(function.__code__, quoted=True))
        if tree is None:
            continue
        for parent in ast.walk(tree):
            for node in ast.iter_child_nodes(parent):
                name = _name_read(node)
                if name and not _is_only_read(node, parent, own):
                    handled.add(name)
                is_touchy |= name == "defaultdict" or isinstance(node, ast.Yield | ast.YieldFrom)
                is_touchy |= _makes_an_iterator(node, function) and not _is_gone_through(node, parent, own)
    return Hazards(
        frozenset(assigned),
        frozenset(reassigned),
        handled=frozenset(map(id, _in_hand(reach, handled))),
        has_touchy_values=is_touchy,
        has_unseen_changes=any(is_touchy or _may_change_something(each, own) for each in _run_unseen(reach)),
    )


def _run_unseen(reach: Reach) -> Iterator[FunctionType]:
    """The game's functions that Python runs with no call in sight."""
    members = [each for space in reach.namespaces if isinstance(space.owner, type) for each in space.members().items()]
    for name, member in members:
        if isinstance(member, property):
            member = member.fget
        elif isinstance(member, cached_property):
            member = member.func
        elif not name.startswith("__") or name in _CALLED_IN_SIGHT:
            continue
        if isinstance(member, FunctionType) and member in reach.functions:
            yield member


def _may_change_something(function: FunctionType, own: Container[str]) -> bool:
    """It may unless it only reads, sets its own variables, and calls what is known to change nothing."""
    tree = tree_of(function)
    if tree is None:
        return True
    for node in ast.walk(tree):
        match node:
            case ast.Global() | ast.Nonlocal() | ast.AugAssign():
                return True
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                return True
            case ast.Call() if (name := name_called(node)) not in _CHANGE_NOTHING or name in own:
                return True
    return False


def _in_hand(reach: Reach, names: Container[str]) -> Iterator[object]:
    """The values that have one of these names, and those that can be got at with no name of their own."""
    for namespace in reach.namespaces:
        yield from (value for name, value in namespace.members().items() if name in names)
    yield from (contents_of(cell) for _, cell in reach.cells)
    for each in reach.objects.values():
        yield from attributes_of(each).values()
    for each in reach.met.values():
        if isinstance(each, list | tuple | deque | dict):
            yield from each.values() if isinstance(each, dict) else each
        elif isinstance(each, BuiltinMethodType):
            yield each.__self__


def name_called(call: ast.Call) -> str | None:
    """`roll`, for `table.roll()`."""
    return _name_read(call.func)


def _name_read(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name, ctx=ast.Load()):
            return name
    return None


def _is_gone_through(node: ast.AST, parent: ast.AST, own: Container[str]) -> bool:
    """Whether a value goes straight to a loop, or to a function that takes only its items.

    A function of the game's `own` may have the name of such a one, and do anything.
    """
    if isinstance(parent, ast.Call):
        name = name_called(parent)
        takes_items = name in _TAKE_IT_ALL or name in _MAKE_ITERATORS or name in TABLE_CALLS
        return node in parent.args and takes_items and name not in own
    return isinstance(parent, ast.For | ast.comprehension | ast.Starred)


def _is_only_read(node: ast.AST, parent: ast.AST, own: Container[str]) -> bool:
    match parent:
        case ast.Compare() | ast.BinOp() | ast.Subscript(ctx=ast.Load()):
            return True
        case ast.Attribute(attr=method):
            return method in _ONLY_READ
    return _is_gone_through(node, parent, own)


def _makes_an_iterator(node: ast.AST, function: FunctionType) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name)):
            module = getattr(function.__globals__.get(name), "__module__", None)
            return name in _MAKE_ITERATORS or module == "itertools"
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name))):
            owner = function.__globals__.get(name)
            return isinstance(owner, ModuleType) and owner.__name__ == "itertools"
    return isinstance(node, ast.GeneratorExp)
