"""Everything outside the state that a game's code could remember between turns, and whether it does."""

import ast
import inspect
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count, islice
from random import Random, SystemRandom
from types import CodeType, FunctionType, ModuleType
from typing import Any

from oddsmith._rules.faults import is_users
from oddsmith._values import ATOMS

_LOOK_AT = 300
RANDOM = "a random generator"


@lru_cache(maxsize=256)
def tree_of(function: FunctionType) -> ast.AST | None:
    """A function's syntax, unless it has no source to read, as when typed at a prompt."""
    with suppress(OSError, SyntaxError, TypeError):
        source = inspect.getsource(function)
        return ast.parse("if True:\n" + source if source[0].isspace() else source)
    return None


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _fingerprint(value: Any, depth: int = 2) -> Any:
    """Changes when a value does. Of a large collection it has only the size and the beginning."""
    if isinstance(value, count | float):
        return repr(value)
    if type(value) in ATOMS:
        return value
    if isinstance(value, Random):
        return RANDOM, None if isinstance(value, SystemRandom) else hash(value.getstate())
    if hasattr(value, "bit_generator") or type(value).__name__ == "RandomState":
        return RANDOM, repr(value.bit_generator.state if hasattr(value, "bit_generator") else value.get_state())
    if isinstance(value, list | tuple | set | frozenset | deque | bytearray | Mapping):
        parts = islice(value.items() if isinstance(value, Mapping) else value, _LOOK_AT if depth else 0)
        return len(value), [_fingerprint(part, depth - (not isinstance(value, Mapping))) for part in parts]
    if depth and hasattr(value, "__dict__") and not (callable(value) or isinstance(value, ModuleType)):
        return _fingerprint(vars(value), depth - 1)
    return type(value)


class Memory:
    """The globals, attributes, closures and default arguments that some of the user's functions can reach."""

    def __init__(self, game: object, roots: Iterable[Any]) -> None:
        self.functions: list[FunctionType] = []
        self._places: list[tuple[str, Callable[[], Any]]] = []
        self._game = game
        for root in roots:
            self._follow(root)
        self._empty = [
            (name, held) for name, read in self._places if isinstance(held := read(), dict | list | set) and not held
        ]
        self._numbers = [(name, read, read()) for name, read in self._places if isinstance(read(), int | float)]
        if any("random" in _names(function.__code__) for function in self.functions):
            self._places.append(
                ("numpy.random", lambda: getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None))
            )

    def _follow(self, member: Any) -> None:
        function = getattr(member, "fget", None) or getattr(member, "__func__", member)
        function = inspect.unwrap(function) if callable(function) else function
        if (
            not isinstance(function, FunctionType)
            or function in self.functions
            or not is_users(function.__code__.co_filename)
        ):
            return
        self.functions.append(function)
        code, missing = function.__code__, object()
        places: list[tuple[str, Callable[[], Any]]] = []
        for name in dict.fromkeys(_names(code)):
            places.append((name, partial(function.__globals__.get, name, missing)))
            places.append((name, partial(inspect.getattr_static, self._game, name, missing)))
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            places.append((name, partial(getattr, cell, "cell_contents")))
        defaults = zip(code.co_varnames[: code.co_argcount][::-1], (function.__defaults__ or ())[::-1], strict=False)
        places += [(name, partial(lambda value: value, default)) for name, default in defaults]
        for name, read in places:
            with suppress(ValueError):  # A closure's cell may be empty.
                if (value := read()) is not missing:
                    self._follow(value)
                    if not (callable(value) or isinstance(value, ModuleType | property)):
                        self._places.append((name, read))

    def __bool__(self) -> bool:
        """Whether there is anything that could be changed in place."""
        return any(isinstance(read(), list | dict | set | deque | Iterator) for _, read in self._places)

    def forget(self) -> None:
        """Empty whatever began empty and is consulted. That changes no result if it is only a cache."""
        for name, held in self._empty:
            if held and self.is_consulted(name):
                held.clear()

    def changed_number(self) -> str | None:
        """The name of a number that the code has changed, and consults. No cache does that."""
        return next((name for name, read, was in self._numbers if read() != was and self.is_consulted(name)), None)

    def snapshot(self) -> list[Any]:
        """Something to compare with later."""
        return [_fingerprint(read()) for _, read in self._places]

    def changes(self, before: list[Any]) -> dict[str, bool]:
        """The names of what has changed since a snapshot, and whether each is a random generator."""
        pairs = zip(self._places, before, self.snapshot(), strict=True)
        return {name: isinstance(now, tuple) and now[0] is RANDOM for (name, _), then, now in pairs if then != now}

    def is_consulted(self, name: str) -> bool:
        """Whether the code ever looks at a name, and does not just add to it as it would to a log."""
        for function in self.functions:
            tree = tree_of(function)
            if tree is None:
                return True
            written: set[ast.AST] = set()
            for node in ast.walk(tree):
                match node:
                    case ast.AugAssign(target=target) | ast.Expr(value=ast.Call(func=ast.Attribute(value=target))):
                        written |= {target, getattr(target, "value", target)}
                    case ast.Name(id=used, ctx=ast.Load()) | ast.Attribute(attr=used, ctx=ast.Load()):
                        if used == name and node not in written:
                            return True
        return False
