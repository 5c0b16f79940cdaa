"""Knows a constant that is plain enough to be tried on a value ahead of time, and a look-up or a test with one."""

import ast
import copy
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from oddsmith._exact.outlooks.sources import Source
from oddsmith._values import ATOMS

CHEAP_SIGNS = ast.Add | ast.Sub | ast.Mod | ast.FloorDiv


def is_plain(value: object) -> bool:
    """Whether a constant is made of nothing but numbers and text, and holds nothing that could be changed."""
    if type(value) in (tuple, list, set, frozenset, dict):
        assert isinstance(value, Iterable)
        items = value.items() if isinstance(value, dict) else value
        return all(type(item) not in (list, set, dict) and is_plain(item) for item in items)
    return type(value) in ATOMS


def index_of(node: ast.expr, source: Source) -> int | slice | None:
    """The index or slice that an expression is, if it is made of constant whole numbers."""
    if not isinstance(node, ast.Slice):
        index = source.meaning(node)
        return index if type(index) is int else None
    ends = [each and source.meaning(each) for each in (node.lower, node.upper, node.step)]
    return slice(*ends) if all(each is None or type(each) is int for each in ends) else None


class LookUp(NamedTuple):
    """`POINTS[rank]`, `POINTS.get(rank, 0)` or `RANKS.index(rank)`, in which `rank` is the `key`."""

    key: ast.expr
    find: Callable[[object], object]
    gives_one_kind: bool
    """Whether all that it can give are whole numbers, or all are text."""


def look_up(node: ast.AST, source: Source) -> LookUp | None:
    """The look-up that an expression is, if it is one."""
    match node:
        case ast.Subscript(value=owner, slice=key, ctx=ast.Load()) if not isinstance(key, ast.Slice):
            method, others = "__getitem__", []
        case ast.Call(func=ast.Attribute(value=owner, attr="get" | "index" as method), args=[key, *rest], keywords=[]):
            others = list(map(source.meaning, rest))
        case _:
            return None
    constant: Any = source.meaning(owner)
    if isinstance(key, ast.Starred) or not (is_plain(constant) and is_plain(others) and hasattr(constant, method)):
        return None
    if method == "index" or isinstance(constant, range):
        found: list[object] = [0]
    elif method == "get":
        found = [*constant.values(), *(others or [None])]
    else:
        found = list(constant.values() if isinstance(constant, dict) else constant)
    find = getattr(constant, method)
    return LookUp(key, lambda value: find(value, *others), set(map(type, found)) in ({int}, {str}))


def as_a_test(node: ast.expr, parent: ast.Compare | ast.BinOp, source: Source) -> Callable[[object], object] | None:
    """A sum or a comparison as a function of one part, if all its other parts are constants."""
    constants: dict[str, object] = {}

    def named(part: ast.expr) -> ast.Name:
        name = "value" if part is node else f"constant{len(constants)}"
        if part is not node:
            constants[name] = source.meaning(part)
        return ast.Name(name, ast.Load())

    body = copy.copy(parent)
    body.left = named(body.left)
    if isinstance(body, ast.BinOp):
        body.right = named(body.right)
    else:
        body.comparators = list(map(named, body.comparators))
    if not all(map(is_plain, constants.values())):
        return None
    function = ast.parse("lambda value: None", mode="eval")
    assert isinstance(function.body, ast.Lambda)
    function.body.body = body
    test: Callable[[object], object] = eval(compile(ast.fix_missing_locations(function), "<string>", "eval"), constants)
    return test
