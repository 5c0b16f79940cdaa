"""The functions that draw random numbers. Given a last argument `count`, each draws a list."""

from collections.abc import Callable
from functools import partial

from oddsmith._ti.matrices import side
from oddsmith._ti.memory import Memory
from oddsmith._ti.values import LONGEST_LIST, Matrix, Value, chance, each, number, whole


def _drawn(memory: Memory, draw: Callable[[], float], count: Value | None, cost: int = 1) -> Value:
    length = 1 if count is None else whole(count, 1, LONGEST_LIST, "How many to draw")
    memory.fits(length)
    memory.spend(length * (cost - 1))
    return draw() if count is None else [draw() for _ in range(length)]


def _end(value: Value) -> int:
    return whole(value, -1e12, 1e12, "Each end")


def uniform(memory: Memory, count: Value | None = None) -> Value:
    return _drawn(memory, memory.generator.rand, count)


def integer(memory: Memory, low: Value, high: Value, count: Value | None = None) -> Value:
    if count is None and isinstance(low, float) and isinstance(high, float):
        return memory.generator.integer(_end(low), _end(high))
    if count is None:
        return each(lambda first, last: memory.generator.integer(_end(first), _end(last)), low, high)
    return _drawn(memory, partial(memory.generator.integer, _end(low), _end(high)), count)


def no_repeats(memory: Memory, low: Value, high: Value, count: Value | None = None) -> Value:
    memory.fits(size := abs(_end(high) - _end(low)) + 1)
    length = size if count is None else whole(count, 1, size, "How many to draw")
    return memory.generator.shuffled(_end(low), _end(high))[:length]


def binomial(memory: Memory, trials: Value, win: Value, count: Value | None = None) -> Value:
    n = whole(trials, 1, 1e9, "The number of trials")
    return _drawn(memory, partial(memory.generator.binomial, n, chance(win)), count, n)


def normal(memory: Memory, mean: Value, spread: Value, count: Value | None = None) -> Value:
    return _drawn(memory, partial(memory.generator.normal, number(mean), number(spread)), count)


def random_matrix(memory: Memory, rows: Value, columns: Value) -> Matrix:
    """Whole numbers from ⁻9 to 9. The calculator fills in the last cell first."""
    height, width = side(rows), side(columns)
    cells = [memory.generator.integer(-9, 9) for _ in range(height * width)][::-1]
    return Matrix(cells[at : at + width] for at in range(0, len(cells), width))
