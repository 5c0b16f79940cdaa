"""Finds what a game's functions do, anywhere, that would make a reading of any one of them unsafe.

Rules may change a global between two table calls and change it back, which no stop would see. And they may make
something that a mere look changes, and hand it to a function that cannot know. Both are judged by name, and so are
found too often rather than too seldom.
"""

import ast
import dis
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import NamedTuple

from oddsmith._rules.code_search import tree_of
from oddsmith._rules.reach import codes_in, names_in

TABLE_CALLS = ("roll", "dice", "total", "flip", "count", "pick", "draw", "choose")
_TAKE_IT_ALL = frozenset(
    {"all", "any", "Counter", "dict", "frozenset", "join", "len", "list", "max", "min", "set", "sorted", "sum", "tuple"}
)
_MAKE_ITERATORS = frozenset({"enumerate", "filter", "iter", "map", "reversed", "zip"})
_ONLY_READ = frozenset({"copy", "count", "get", "index", "intersection", "items", "keys", "union", "values"})
_ASSIGNMENTS = frozenset({"STORE_GLOBAL", "DELETE_GLOBAL", "STORE_ATTR", "DELETE_ATTR"})
_ANSWER_A_LOOK = frozenset({"__contains__", "__getitem__", "__iter__", "__missing__", "__next__"})


class Hazards(NamedTuple):
    """The names are those of globals and of attributes, whatever they belong to."""

    assigned: frozenset[str]
    """The names that may be given another value."""
    handled: frozenset[str]
    """The names whose values may be changed in place, if they are lists, sets or dicts."""
    has_touchy_values: bool
    """Whether `in` or an index may change something, as it does an iterator or a defaultdict."""


def hazards_of(functions: Sequence[FunctionType]) -> Hazards:
    """Those of all of a game's functions together."""
    assigned: set[str] = set()
    handled: set[str] = set()
    is_touchy = False
    for function in functions:
        steps = (step for code in codes_in(function.__code__) for step in dis.get_instructions(code))
        assigned.update(step.argval for step in steps if step.opname in _ASSIGNMENTS)
        tree = tree_of(function)
        is_touchy |= tree is None or function.__name__ in _ANSWER_A_LOOK
        if tree is None:
            handled.update(names_in(function.__code__))
            continue
        for parent in ast.walk(tree):
            for node in ast.iter_child_nodes(parent):
                name = _name_read(node)
                if name and not _is_only_read(node, parent):
                    handled.add(name)
                is_touchy |= name == "defaultdict" or isinstance(node, ast.Yield | ast.YieldFrom)
                is_touchy |= _makes_an_iterator(node, function) and not _is_gone_through(node, parent)
    return Hazards(frozenset(assigned), frozenset(handled), is_touchy)


def name_called(call: ast.Call) -> str | None:
    """`roll`, for `table.roll()`."""
    return _name_read(call.func)


def _name_read(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name, ctx=ast.Load()):
            return name
    return None


def _is_gone_through(node: ast.AST, parent: ast.AST) -> bool:
    """Whether a value goes straight to a loop, or to a function that takes only its items."""
    if isinstance(parent, ast.Call):
        name = name_called(parent)
        return node in parent.args and (name in _TAKE_IT_ALL or name in _MAKE_ITERATORS or name in TABLE_CALLS)
    return isinstance(parent, ast.For | ast.comprehension | ast.Starred)


def _is_only_read(node: ast.AST, parent: ast.AST) -> bool:
    match parent:
        case ast.Compare() | ast.BinOp() | ast.Subscript(ctx=ast.Load()):
            return True
        case ast.Attribute(attr=method):
            return method in _ONLY_READ
    return _is_gone_through(node, parent)


def _makes_an_iterator(node: ast.AST, function: FunctionType) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name)):
            module = getattr(function.__globals__.get(name), "__module__", None)
            return name in _MAKE_ITERATORS or module == "itertools"
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name))):
            owner = function.__globals__.get(name)
            return isinstance(owner, ModuleType) and owner.__name__ == "itertools"
    return isinstance(node, ast.GeneratorExp)
