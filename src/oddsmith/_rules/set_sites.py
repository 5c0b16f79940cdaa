"""Runs a game's code with the sets that it goes through put in an order of our choosing.

Python offers no way to change a set's order within one run. So each of the game's functions is compiled again, with a
call wrapped round every expression whose order could matter, and that code stands in for its own for a while.
"""

import ast
import builtins
import linecache
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import lru_cache
from io import StringIO
from types import CodeType, FunctionType, ModuleType

from oddsmith._rules.faults import Place, calling
from oddsmith._rules.game import Game
from oddsmith._rules.game_files import MODULE_PREFIX
from oddsmith._rules.reach import codes_in

Arrangement = Callable[[Place, frozenset[Hashable]], Sequence[Hashable]]
"""Gives the order in which the code at a place goes through a set."""
_IN_ORDER, _POPPED_FROM = "__oddsmith_in_order__", "__oddsmith_popped_from__"
_TAKE_IN_ORDER = frozenset(
    {
        *("list", "tuple", "iter", "enumerate", "zip", "map", "filter", "min", "max", "sorted", "dict", "sum"),
        *("join", "extend", "fromkeys", "deque", "Counter", "reduce", "accumulate", "chain", "cycle", "islice"),
        *("product", "combinations", "combinations_with_replacement", "permutations", "pairwise", "zip_longest"),
    }
)
"""Functions of Python's own whose answer can depend on the order of what they are given."""


class _Wrapper(ast.NodeTransformer):
    """Turns `for name in names` into `for name in in_order(names, file, line)`, and so on."""

    def __init__(self, file: str) -> None:
        self._file = file

    def _wrapped(self, value: ast.expr, hook: str = _IN_ORDER) -> ast.expr:
        if isinstance(value, ast.Starred):
            return value
        arguments = [value, ast.Constant(self._file), ast.Constant(value.lineno)]
        return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), arguments, []), value)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = self._wrapped(node.iter)
            case ast.Starred(ctx=ast.Load()) | ast.YieldFrom() | ast.AugAssign(op=ast.Add()):
                node.value = self._wrapped(node.value)
            case ast.Assign(targets=[ast.Tuple() | ast.List()]):
                node.value = self._wrapped(node.value)
            case ast.Call(func=ast.Attribute(attr="pop") as method, args=[]):
                method.value = self._wrapped(method.value, _POPPED_FROM)
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in _TAKE_IN_ORDER:
                node.args = [self._wrapped(argument) for argument in node.args]
        return node


def _signature(code: CodeType) -> tuple[object, ...]:
    return code.co_qualname, code.co_firstlineno, code.co_varnames[: code.co_argcount], code.co_freevars


def _source(file: str) -> str:
    return "".join(linecache.getlines(file))


@lru_cache(maxsize=32)
def _wrapped_module(file: str, source: str) -> CodeType | None:
    try:
        tree = ast.fix_missing_locations(_Wrapper(file).visit(ast.parse(source)))
        return compile(tree, file, "exec", dont_inherit=True)
    except (SyntaxError, RecursionError):  # A notebook's cell need not be plain Python.
        return None


def _wrapped_code(code: CodeType) -> CodeType:
    """The new code for a function; or its own, where two lambdas on one line cannot be told apart."""
    module = _wrapped_module(code.co_filename, _source(code.co_filename))
    found = [each for each in codes_in(module) if _signature(each) == _signature(code)] if module else []
    return found[0] if len(found) == 1 else code


@lru_cache(maxsize=32)
def _mentions_a_set(source: str) -> bool:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Set() | ast.SetComp() | ast.Name(id="set" | "frozenset"):
                return True
    return False


def read_again(game: type[Game]) -> type[Game] | None:
    """A game from a fresh reading of its file, so that `arranging_sets` reaches a line such as `NAMES = list({...})`.

    There is none unless Oddsmith read the file in the first place, and it has a set in it.
    """
    module = sys.modules.get(game.__module__)
    if module is None or not module.__name__.startswith(MODULE_PREFIX):
        return None
    file = str(module.__file__)
    code = _wrapped_module(file, _source(file))
    if code is None or not _mentions_a_set(_source(file)):
        return None
    again = ModuleType(module.__name__)
    again.__file__ = file
    with redirect_stdout(StringIO()):  # What the file prints has been printed once.
        calling(exec, code, vars(again))
    return vars(again).get(game.__name__)


class _Ordered(frozenset[Hashable]):
    """A set that is gone through in a given order."""

    order: Sequence[Hashable]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.order)


class _Popper:
    """Stands in for a set in `items.pop()`."""

    def __init__(self, items: set[Hashable], first: Hashable) -> None:
        self._items, self._first = items, first

    def pop(self) -> object:
        self._items.remove(self._first)
        return self._first


@contextmanager
def arranging_sets(functions: Iterable[FunctionType], arrangement: Arrangement) -> Iterator[None]:
    """A block in which these functions go through each set as `arrangement` says."""

    def in_order(value: object, file: str, line: int) -> object:
        if not isinstance(value, set | frozenset) or not value:
            return value
        ordered = _Ordered(value)
        ordered.order = arrangement(Place(file, line), frozenset(value))
        return ordered

    def popped_from(value: object, file: str, line: int) -> object:
        if not isinstance(value, set) or not value:
            return value
        return _Popper(value, arrangement(Place(file, line), frozenset(value))[0])

    originals = {function: function.__code__ for function in functions}
    vars(builtins).update({_IN_ORDER: in_order, _POPPED_FROM: popped_from})
    try:
        for function, code in originals.items():
            function.__code__ = _wrapped_code(code)
        yield
    finally:
        for function, code in originals.items():
            function.__code__ = code
        # A function that was made inside the block, and kept, still calls the hooks.
        vars(builtins).update(dict.fromkeys([_IN_ORDER, _POPPED_FROM], _as_it_is))


def _as_it_is(value: object, file: str, line: int) -> object:
    return value
