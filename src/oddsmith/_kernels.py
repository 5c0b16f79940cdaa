"""Compiles hot loops with Numba, for jobs large enough to repay loading it. Compiling never changes an answer.

A kernel and its helpers must share a file, or Numba's cache goes stale unnoticed. Ctrl-C waits for a kernel to return,
so each is called on a fraction of a second's work at a time.
"""

import sys
import time
from array import array
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from functools import cache
from typing import Any, ParamSpec, SupportsIndex, TypeVar

from oddsmith._long_calls import interruptibly

Kernel = Callable[..., Any]
_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_said: set[str] = set()
_waits: list[float] = []


def working_time() -> float:
    """A clock that stands still while Numba loads or compiles, for judging how fast work goes."""
    return time.perf_counter() - sum(_waits)


@contextmanager
def _waiting() -> Iterator[None]:
    before = time.perf_counter()
    try:
        yield
    finally:
        _waits.append(time.perf_counter() - before)


def worth_compiling(seconds: float) -> bool:
    """Whether a kernel would repay its loading, on work that would take so long in plain Python."""
    return seconds > (0.05 if "numba" in sys.modules else 1.5)


def _say_once(line: str) -> None:
    if line not in _said:
        _said.add(line)
        print(line, file=sys.stderr)


@cache
def _numba() -> Any:
    try:
        with _waiting():
            import numba
            import numba.extending
    except Exception as error:  # A broken install raises more than ImportError.
        _say_once(f"Numba could not be loaded ({type(error).__name__}), so the same results will come more slowly.")
        return None
    extending: Any = numba.extending
    extending.type_callable(prefetch)(lambda _: lambda values, index: numba.void)
    extending.lower_builtin(prefetch, numba.types.Array, numba.types.Integer)(_prefetch_code)
    return numba


def prefetch(values: Sized, index: SupportsIndex) -> None:
    """In a kernel, have the processor start fetching `values[index]` from memory. It changes nothing but the speed."""


def _prefetch_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emit LLVM's prefetch instruction. Numba's own objects have no types to give."""
    from llvmlite import ir

    values = context.make_array(signature.args[0])(context, builder, arguments[0])
    address = builder.bitcast(builder.gep(values.data, arguments[1:]), ir.IntType(8).as_pointer())
    whole = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [address.type, whole, whole, whole])
    to_read, into_every_cache, as_data = whole(0), whole(3), whole(1)
    instruction = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
    builder.call(instruction, [address, to_read, into_every_cache, as_data])
    return context.get_dummy_value()


@cache
def _usable_inside(helper: Kernel) -> None:
    _numba().extending.register_jitable(error_model="numpy")(helper)


@cache
def compiled(kernel: Kernel, *helpers: Kernel) -> Kernel | None:
    """The kernel as machine code, or None where there is no Numba."""
    numba = _numba()
    if numba is None or numba.config.DISABLE_JIT:
        return None
    for helper in helpers:
        _usable_inside(helper)

    def jit(*, keep: bool) -> Any:
        if not keep:
            _say_once("Numba cannot write its cache, so the same results will take a little longer to start.")
        return numba.njit(kernel, cache=keep, nogil=True, error_model="numpy")

    try:
        machine_code = jit(keep=True)
    except RuntimeError:
        machine_code = jit(keep=False)

    def call(*arguments: object) -> object:
        nonlocal machine_code
        if not machine_code.overloads:  # Compile apart from the call, so that the wait is not taken for slow work.
            kinds = tuple(map(numba.typeof, arguments))
            with _waiting():
                try:
                    interruptibly(lambda: _load_or_compile(machine_code, kinds))
                except OSError:
                    machine_code = jit(keep=False)
                    interruptibly(lambda: machine_code.compile(kinds))
        return machine_code(*arguments)

    return call


def _load_or_compile(machine_code: Any, kinds: tuple[object, ...]) -> None:
    """Numba's cache is made of pickles, so a damaged one can raise any error. It is then emptied and made again."""
    try:
        machine_code.compile(kinds)
    except Exception:  # If the fault is in the kernel instead, it comes again.
        machine_code.recompile()
        machine_code.compile(kinds)


def quickest(kernel: Callable[_Arguments, _Value], seconds: float) -> Callable[_Arguments, _Value]:
    """A kernel over arrays, compiled if its work would take so long in plain Python as to repay that."""
    machine_code = compiled(kernel) if worth_compiling(seconds) else None
    if machine_code is None:
        return kernel
    return lambda *arguments, **_: machine_code(*map(shared, arguments))


def shared(values: object) -> Any:
    """An array as NumPy sees it, over the same memory; anything else as it is."""
    import numpy

    return numpy.frombuffer(values, values.typecode) if isinstance(values, array) else values
