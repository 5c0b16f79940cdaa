"""A whole number that has a value at each of many positions, and behaves as an `int` does at every one of them.

Arithmetic gives another stand-in. Whatever needs one answer, such as a comparison, narrows the batch to the rows that
agree on it, and sets the others aside to be run again. So the rules only ever see real bools, text and floats.
"""

import math
import operator
from collections.abc import Callable, Iterator
from numbers import Number
from typing import Any, NamedTuple, NoReturn

import numpy
from numpy.typing import NDArray

from oddsmith._frontier.doubt import Doubt

Numbers = NDArray[numpy.int64]
LIMIT = 2**62
"""Every number in an array is nearer to 0 than this. A sum that might not be is done in Python's own integers."""
_MOST_COMPARISONS = 5_000
"""`x in range(10**9)` takes one step for an int, but compares a stand-in with every number."""
_Operation = Callable[..., Any]


class Hashed(BaseException):
    """A stand-in was about to become a key, and a dict or a cache would have kept it after its run was over.

    The run must begin again, with plain values in the `fields` that the stand-in was worked out from.
    """

    def __init__(self, fields: frozenset[int]) -> None:
        self.fields = fields


class Batch:
    """The rows that one run of a turn still stands for."""

    def __init__(self, rows: Numbers, set_aside: Callable[[Numbers], None]) -> None:
        self.rows, self._set_aside = rows, set_aside
        self.narrowings: list[Numbers] = []
        """Each time that rows were set aside, the places of those that were kept."""
        self.is_over = False
        self._comparisons = 0

    def truth(self, truths: NDArray[numpy.bool_]) -> bool:
        """The answer that most rows give. The rest are set aside."""
        self._comparisons += 1
        if self._comparisons > _MOST_COMPARISONS:
            raise Doubt("A turn makes too many comparisons.")
        count = int(numpy.count_nonzero(truths))
        answer = 2 * count >= len(truths)
        if 0 < count < len(truths):
            agreeing = truths if answer else ~truths
            self._set_aside(self.rows[~agreeing])
            self._keep(agreeing.nonzero()[0])
        return answer

    def value(self, values: Numbers) -> int:
        """The least of the values. The rows with each other value are set aside."""
        if (values != values[0]).any():
            alike = groups(values)
            kept = next(alike)
            for places in alike:
                self._set_aside(self.rows[places])
            self._keep(kept)
            return int(values[kept[0]])
        return int(values[0])

    def _keep(self, places: Numbers) -> None:
        self.rows = self.rows[places]
        self.narrowings.append(places)


def groups(*columns: Numbers) -> Iterator[Numbers]:
    """The places, in ascending order, of each set of rows that are alike in all the columns."""
    order = numpy.lexsort(columns)
    differs = numpy.any([numpy.diff(column[order]) != 0 for column in columns], axis=0)
    first = 0
    for last in [*(differs.nonzero()[0] + 1).tolist(), len(order)]:
        yield order[first:last]
        first = last


class _Operand(NamedTuple):
    """A number or an array of them, how far from 0 any can be, and the fields that it was worked out from."""

    values: Numbers | int
    size: int
    fields: frozenset[int]


class StandIn:
    """One number for each row of a batch. The methods that it shares with `int` are added below."""

    __slots__ = ("_batch", "_fields", "_narrowed", "_size", "_values")

    def __init__(self, batch: Batch, values: Numbers, size: int, fields: frozenset[int]) -> None:
        self._batch, self._values, self._size, self._fields = batch, values, size, fields
        self._narrowed = len(batch.narrowings)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """This makes `isinstance` and `match` take it for an int."""
        return int

    def __getattr__(self, name: str) -> object:
        getattr(int, name)  # Only an attribute that an int has is worth narrowing the batch for.
        return getattr(_plain(self), name)

    def __hash__(self) -> NoReturn:
        raise Hashed(self._fields)

    def __copy__(self) -> "StandIn":
        return self

    def __deepcopy__(self, _: object) -> "StandIn":
        """`dataclasses.astuple` asks for this. A true copy would have a batch of its own."""
        return self

    def __bool__(self) -> bool:
        return self._batch.truth(values_of(self) != 0)

    def __neg__(self) -> "StandIn":
        return StandIn(self._batch, -values_of(self), self._size, self._fields)

    def __abs__(self) -> "StandIn":
        return StandIn(self._batch, abs(values_of(self)), self._size, self._fields)

    def __divmod__(self, other: Any) -> object:
        return (self // other, self % other) if _is_whole(other) else _one_value(divmod, self, other)


def values_of(stand_in: StandIn) -> Numbers:
    """A stand-in's values at the rows that its batch has now."""
    batch = stand_in._batch
    if batch.is_over:
        raise Doubt("The rules kept a number from an earlier turn.")
    for places in batch.narrowings[stand_in._narrowed :]:
        stand_in._values = stand_in._values[places]
    stand_in._narrowed = len(batch.narrowings)
    return stand_in._values


def _plain(value: Any) -> Any:
    return value._batch.value(values_of(value)) if type(value) is StandIn else value


def _is_whole(value: Any) -> bool:
    return type(value) is StandIn or (type(value) in (int, bool) and -LIMIT < value < LIMIT)


def _operand(value: Any) -> _Operand:
    if type(value) is StandIn:
        return _Operand(values_of(value), value._size, value._fields)
    return _Operand(int(value), abs(value), frozenset())


def _one_value(operation: _Operation, left: object, right: object) -> Any:
    """An operation on plain values. Like an int, a stand-in leaves it to the other side unless that is a number."""
    if not isinstance(left, Number) or not isinstance(right, Number):
        return NotImplemented
    return operation(_plain(left), _plain(right))


def _bitwise_size(left: int, right: int) -> int:
    return 2 * max(left, right) + 1


_SIZES: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.add,
    "mul": operator.mul,
    "floordiv": lambda left, _: left,
    "mod": lambda _, right: right,
    "lshift": lambda left, right: left << right if right < 62 else LIMIT,
    "rshift": lambda left, right: left if right < 62 else LIMIT,
    "and": _bitwise_size,
    "or": _bitwise_size,
    "xor": _bitwise_size,
}
"""For each operation that is done on arrays, how far from 0 its result can be, given how far its operands can be."""


def _calculated(name: str, batch: Batch, left: Any, right: Any) -> object:
    operation = getattr(operator, f"__{name}__")
    if not _is_whole(left) or not _is_whole(right):
        return _one_value(operation, left, right)
    # Python raises an error for these, and NumPy would not.
    if (name in ("floordiv", "mod") and right == 0) or (name in ("lshift", "rshift") and right < 0):
        return _one_value(operation, left, right)
    one, other = _operand(left), _operand(right)
    size = _SIZES[name](one.size, other.size)
    if size >= LIMIT:
        return _one_value(operation, left, right)
    return StandIn(batch, operation(one.values, other.values), size, one.fields | other.fields)


def _add_arithmetic(name: str) -> None:
    setattr(StandIn, f"__{name}__", lambda self, other: _calculated(name, self._batch, self, other))
    setattr(StandIn, f"__r{name}__", lambda self, other: _calculated(name, self._batch, other, self))


def _add_comparison(operation: _Operation) -> None:
    def compare(self: StandIn, other: object) -> object:
        if not _is_whole(other):
            return _one_value(operation, self, other)
        return self._batch.truth(operation(values_of(self), _operand(other).values))

    setattr(StandIn, f"__{operation.__name__}__", compare)


def _add_by_value(name: str, function: _Operation) -> None:
    setattr(StandIn, f"__{name}__", lambda *arguments: function(*map(_plain, arguments)))


def _add_methods() -> None:
    for name in _SIZES:
        _add_arithmetic(name)
    for comparison in (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge):
        _add_comparison(comparison)
    conversions: list[_Operation] = [int, float, str, repr, format, round, math.floor, math.ceil, math.trunc]
    operations: list[_Operation] = [operator.index, operator.pos, operator.invert, operator.truediv, pow]
    for function in conversions + operations:
        _add_by_value(function.__name__, function)
    _add_by_value("rtruediv", lambda right, left: left / right)
    _add_by_value("rpow", lambda right, left: left**right)
    _add_by_value("rdivmod", lambda right, left: divmod(left, right))


_add_methods()
