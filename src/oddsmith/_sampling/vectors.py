"""Eight words at once, for a kernel that must say for itself what is done in bulk. Importing this loads Numba.

The compiler turns a plain loop into vector instructions only if the whole loop allows it. With these, one loop can mix
vector work with lookups, and the processor then does both at the same time. LLVM fits them to any processor.

In a kernel, a vector has `+`, `*`, `^`, `&` and `>>`, with a vector or a word on the right. Each function's body says
what it means. Those meanings never change, so kernels in any file may share them.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba.extending
import numpy
from llvmlite import ir
from numpy import uint32, uint64

from oddsmith._sampling.words import Words

WIDTH = 8
_extending: Any = numba.extending
_types: Any = numba.types
"""Numba's own objects have no types to give."""
_WORDS, _HALVES = ir.VectorType(ir.IntType(64), WIDTH), ir.VectorType(ir.IntType(32), 2 * WIDTH)


def load(words: Words, at: uint64) -> Words:
    """The vector that begins at an index."""
    return words[int(at) : int(at) + WIDTH].copy()


def store(words: Words, at: uint64, vector: Words) -> None:
    """Write a vector, beginning at an index."""
    words[int(at) : int(at) + WIDTH] = vector


def lesser_halves(one: Words, other: Words) -> Words:
    """The lesser of each pair of 32-bit halves."""
    return numpy.minimum(one.view(uint32), other.view(uint32)).view(uint64)


class _VectorType(_types.Type):  # type: ignore[misc]
    """A vector, as Numba's type checker knows it."""


_VECTOR = _VectorType("vector")
_extending.register_model(_VectorType)(lambda manager, kind: _extending.models.PrimitiveModel(manager, kind, _WORDS))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    words = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(words.data, [arguments[1]]), _WORDS.as_pointer())


def _load_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_address(context, builder, signature, arguments), align=8)


def _store_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    builder.store(arguments[2], _address(context, builder, signature, arguments), align=8)
    return context.get_dummy_value()


def _lesser_halves_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    one, other = (builder.bitcast(vector, _HALVES) for vector in arguments)
    return builder.bitcast(builder.select(builder.icmp_unsigned("<", one, other), one, other), _WORDS)


def _teach_operator(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = arguments
        if right.type != _WORDS:  # A word goes into the first lane, and is copied from there to all.
            alone = builder.insert_element(_WORDS(None), right, ir.IntType(32)(0))
            right = builder.shuffle_vector(alone, alone, ir.VectorType(ir.IntType(32), WIDTH)(None))
        return getattr(builder, instruction)(left, right)

    _extending.type_callable(operation)(lambda _: lambda left, right: _VECTOR if left == _VECTOR else None)
    for right in (_VECTOR, _types.uint64):
        _extending.lower_builtin(operation, _VECTOR, right)(code)


_extending.type_callable(load)(lambda _: lambda words, at: _VECTOR)
_extending.lower_builtin(load, _types.Array, _types.Integer)(_load_code)
_extending.type_callable(store)(lambda _: lambda words, at, vector: _types.void)
_extending.lower_builtin(store, _types.Array, _types.Integer, _VECTOR)(_store_code)
_extending.type_callable(lesser_halves)(lambda _: lambda one, other: _VECTOR)
_extending.lower_builtin(lesser_halves, _VECTOR, _VECTOR)(_lesser_halves_code)
_teach_operator(operator.add, "add")
_teach_operator(operator.mul, "mul")
_teach_operator(operator.xor, "xor")
_teach_operator(operator.and_, "and_")
_teach_operator(operator.rshift, "lshr")
