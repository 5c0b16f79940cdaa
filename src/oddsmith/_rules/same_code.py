"""Tells whether a restated function or value is certain to behave as the original does.

The editor's copy of a game restates its rules, and may use the original's shortcut only while they are unchanged. So
every doubt counts as a difference. Comments, docstrings and line numbers are all that is passed over.
"""

import dis
from collections.abc import Mapping
from functools import cached_property
from types import CodeType, FunctionType

from oddsmith._rules.reach import codes_in, contents_of
from oddsmith._values import ATOMS

_ABSENT = object()
_ABOUT_A_CLASS = (
    "__module__",
    "__doc__",
    "__firstlineno__",
    "__annot",
    "__orig_bases__",
    "__classdictcell__",
    "__slotnames__",
)
"""The beginnings of the names under which Python notes where and how a class was written, or how to copy it."""


def is_same(copy: object, original: object) -> bool:
    """Whether two things are alike, along with every function, NamedTuple and constant that they use."""
    return _Comparison().same(copy, original)


class _Comparison:
    def __init__(self) -> None:
        self._begun: set[tuple[FunctionType | type, FunctionType | type]] = set()
        """Pairs that are taken to be alike when they are met again, which lets a function call itself."""

    def same(self, copy: object, original: object) -> bool:
        if copy is original:
            return True
        if type(copy) is not type(original):
            return False
        if type(copy) in ATOMS:
            return repr(copy) == repr(original)
        if isinstance(copy, tuple | list) and isinstance(original, tuple | list) and not hasattr(copy, "__dict__"):
            return len(copy) == len(original) and all(map(self.same, copy, original))
        match copy, original:
            case dict(), dict() if type(copy) is dict:
                return self.same(list(copy.items()), list(original.items()))
            case (FunctionType(), FunctionType()) | (type(), type()) if (copy, original) in self._begun:
                return True
            case FunctionType(), FunctionType():
                self._begun.add((copy, original))
                return _bare(copy) == _bare(original) and self.same(_used_by(copy), _used_by(original))
            case type(), type():
                self._begun.add((copy, original))
                is_named_tuple = copy.__bases__ == original.__bases__ == (tuple,)
                return is_named_tuple and self.same(_members(copy), _members(original))
        inside = _contents(copy)
        return inside is not _ABSENT and self.same(inside, _contents(original))


def _bare(function: FunctionType) -> CodeType:
    """A function's code, without its docstring and without any trace of where it was written."""

    def placeless(code: CodeType) -> CodeType:
        constants = tuple(placeless(each) if isinstance(each, CodeType) else each for each in code.co_consts)
        return code.replace(co_consts=constants, co_filename="", co_qualname="", co_firstlineno=1, co_linetable=b"")

    code = function.__code__
    is_loaded = any(step.opcode in dis.hasconst and step.arg == 0 for step in dis.get_instructions(code))
    if code.co_consts and isinstance(code.co_consts[0], str) and not is_loaded:
        code = code.replace(co_consts=(None, *code.co_consts[1:]))
    return placeless(code)


def _used_by(function: FunctionType) -> list[object]:
    """All that a function's code takes from outside: defaults, marks, variables of closures, and globals."""
    steps = (step for code in codes_in(function.__code__) for step in dis.get_instructions(code))
    names = [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    return [
        function.__defaults__,
        function.__kwdefaults__,
        vars(function),
        [contents_of(cell) for cell in function.__closure__ or ()],
        [function.__globals__.get(name, _ABSENT) for name in names],
    ]


def _members(kind: type) -> Mapping[str, object]:
    return {name: member for name, member in sorted(vars(kind).items()) if not name.startswith(_ABOUT_A_CLASS)}


def _contents(wrapper: object) -> object:
    """What one of Python's own wrappers holds."""
    if type(wrapper) is frozenset:
        return list(wrapper)
    if type(wrapper) is property:
        return wrapper.fget, wrapper.fset
    if type(wrapper) is cached_property:
        return wrapper.func
    kind = type(wrapper)
    if kind in (staticmethod, classmethod) or (kind.__module__, kind.__name__) == ("functools", "_lru_cache_wrapper"):
        return getattr(wrapper, "__wrapped__", _ABSENT)
    if kind.__name__ == "_tuplegetter":  # A field of a NamedTuple.
        return wrapper.__reduce__()
    return _ABSENT
