"""Finds the syntax of a game's function, and compiles a changed copy that can stand in for its code."""

import ast
import builtins
import linecache
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from inspect import getattr_static
from types import CodeType, FunctionType, ModuleType
from typing import Any, cast

from oddsmith._exact.outlooks.hazards import Hazards, name_called
from oddsmith._rules.reach import codes_in

Definition = ast.FunctionDef | ast.Lambda
UNKNOWN = object()
"""What an expression means, if that cannot be known before it is run."""
MARKS = "<the marks>"
"""A constant in changed syntax, which is swapped for the object that takes the marks."""
_LONGEST_CONSTANT = 1_000


@lru_cache(maxsize=32)
def _parsed(source: str) -> ast.Module | None:
    try:
        return ast.parse(source)
    except (SyntaxError, RecursionError):  # A notebook's cell need not be plain Python.
        return None


def _imports(node: ast.AST) -> Iterator[ast.stmt]:
    """Those at the top level of a module. Python compiles a call differently if it is on an imported name."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import | ast.ImportFrom):
            yield child
        elif not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _imports(child)


def _first_line(definition: Definition) -> int:
    return min(node.lineno for node in [definition, *getattr(definition, "decorator_list", ())])


def _workings(code: CodeType) -> tuple[object, ...]:
    constants = [_workings(each) if isinstance(each, CodeType) else (type(each), each) for each in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, code.co_freevars, constants


def _with_marks(code: CodeType, marks: object) -> CodeType:
    constants = [_with_marks(each, marks) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.replace(co_consts=tuple(marks if type(each) is str and each == MARKS else each for each in constants))


def _names_of(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _bindings_in(definition: Definition) -> Counter[str | None]:
    """How many places give each name a value."""
    bindings: Counter[str | None] = Counter()
    for node in ast.walk(definition):
        match node:
            case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store() | ast.Del()):
                bindings[name] += 1
            case ast.alias(name=imported, asname=renamed):
                bindings[renamed or imported.split(".")[0]] += 1
            case _ if bound := getattr(node, "name", None) or getattr(node, "rest", None):
                bindings[bound] += 1
    return bindings


def _only_reads_its_parts(node: ast.AST) -> bool:
    match node:
        case ast.Compare() | ast.BinOp() | ast.Subscript(ctx=ast.Load()) | ast.Attribute(attr="get" | "index"):
            return True
    return False


def _has_changeable_parts(value: ast.expr) -> bool:
    """Whether it has a list inside it, say, which could be taken out and changed."""
    parts = (each for each in ast.walk(value) if each is not value)
    return any(isinstance(each, ast.List | ast.Set | ast.Dict) or _calls_set(each) for each in parts)


def _calls_set(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and name_called(node) == "set"


def _collection(kind: object, arguments: list[Any]) -> object:
    """The value of a call such as `set(range(1, 7))`, or UNKNOWN."""
    with suppress(TypeError, ValueError, OverflowError):
        if kind is range and all(type(each) is int for each in arguments):
            return range(*arguments)
        if kind is set or kind is frozenset or kind is tuple:
            (items,) = arguments
            if type(items) in (range, tuple) and len(items) <= _LONGEST_CONSTANT:
                return cast(type, kind)(items)
    return UNKNOWN


class Source:
    """One function's syntax. Its `definition` is None unless it compiles to the very code that the function has."""

    def __init__(self, function: FunctionType, game: object, hazards: Hazards) -> None:
        self.function, self.game, self.hazards = function, game, hazards
        self._code = code = function.__code__
        self._module = _parsed("".join(linecache.getlines(code.co_filename)))
        nodes = ast.walk(self._module) if self._module else ()
        starting = [node for node in nodes if isinstance(node, Definition) and _first_line(node) == code.co_firstlineno]
        self.definition = next((each for each in starting if self._is_its_own(each)), None)
        self._variables = {
            name for each in codes_in(code) for name in (*each.co_varnames, *each.co_cellvars, *each.co_freevars)
        }
        self.bindings = _bindings_in(self.definition) if self.definition else Counter()
        self.game_name = self._name_of_the_game()
        """What a method of the game calls it, which is nearly always `self`."""
        self._fixed = self._fixed_variables()

    def _is_its_own(self, definition: Definition) -> bool:
        code = self._compiled(definition)
        return code is not None and _workings(code) == _workings(self._code)

    def _compiled(self, definition: Definition) -> CodeType | None:
        assert self._module is not None
        # The function goes inside another, whose arguments give it the variables of its closure.
        outer = ast.parse(f"def outer({', '.join(self._code.co_freevars)}): pass").body[0]
        assert isinstance(outer, ast.FunctionDef)
        if isinstance(definition, ast.Lambda):
            outer.body = [ast.Expr(definition)]
        else:
            is_global = definition.name not in self._code.co_freevars  # So that it can call itself, as it did.
            outer.body = [ast.Global([definition.name]), definition] if is_global else [definition]
        module = ast.fix_missing_locations(ast.Module([*_imports(self._module), outer], []))
        try:
            with warnings.catch_warnings(action="ignore"):
                whole = compile(module, self._code.co_filename, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError):
            return None
        (outer_code,) = (each for each in whole.co_consts if isinstance(each, CodeType))
        return [each for each in outer_code.co_consts if isinstance(each, CodeType)][-1]  # After any in its defaults.

    def changed(self, definition: Definition, marks: object) -> CodeType | None:
        """The code for a changed copy of the definition."""
        code = self._compiled(definition)
        return _with_marks(code, marks) if code and code.co_freevars == self._code.co_freevars else None

    def _name_of_the_game(self) -> str | None:
        is_a_method = any(self.function in vars(kind).values() for kind in type(self.game).__mro__)
        name = self._code.co_varnames[0] if is_a_method and self._code.co_argcount else None
        return name if self.bindings[name] == 1 else None

    def _fixed_variables(self) -> dict[str, ast.expr]:
        """Those that are assigned once, at the top level, and then only compared, calculated with or looked up in."""
        if not isinstance(self.definition, ast.FunctionDef):
            return {}
        nodes = list(ast.walk(self.definition))
        operands = {part for node in filter(_only_reads_its_parts, nodes) for part in ast.iter_child_nodes(node)}
        uses = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
        unfit = {use.id for use in uses if use not in operands} | set(self._code.co_freevars)
        fixed = {}
        for statement in self.definition.body:
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)], value=value) if not _names_of(value) & self._variables - {
                    self.game_name
                }:
                    if self.bindings[name] == 1 and name not in unfit and not _has_changeable_parts(value):
                        fixed[name] = value
        return fixed

    def is_variable(self, name: str) -> bool:
        """Whether a name may mean something different in each call."""
        return name in self._variables and name != self.game_name

    def _if_steady(self, name: str, value: object) -> object:
        """What a global or an attribute holds now, or UNKNOWN if it may hold something else for a moment."""
        is_changed_in_place = isinstance(value, list | set | dict) and id(value) in self.hazards.handled
        return UNKNOWN if is_changed_in_place or name in self.hazards.assigned else value

    def meaning(self, node: ast.expr) -> object:
        """The value of a literal, a global, or an attribute of the game or of a module, or of a name for one of those.

        Anything else is UNKNOWN.
        """
        match node:
            case ast.Name(id=name) if name == self.game_name:
                return self.game
            case ast.Name(id=name) if name in self._fixed:
                return self.meaning(self._fixed[name])
            case ast.Call(func=ast.Name() as function, args=arguments, keywords=[]):
                return _collection(self.meaning(function), [self.meaning(each) for each in arguments])
            case ast.Name(id=name) if name not in self._variables:
                return self._if_steady(name, self.function.__globals__.get(name, vars(builtins).get(name, UNKNOWN)))
            case ast.Attribute(value=value, attr=name):
                owner = self.meaning(value)
                if isinstance(owner, ModuleType):
                    return self._if_steady(name, vars(owner).get(name, UNKNOWN))
                if owner is self.game and not isinstance(getattr_static(owner, name, None), property | cached_property):
                    return self._if_steady(name, getattr(owner, name, UNKNOWN))
                return UNKNOWN
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError):
            return UNKNOWN
