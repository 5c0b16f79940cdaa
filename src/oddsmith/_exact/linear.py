"""Sparse linear equations, solved by eliminating one unknown at a time.

There is one row for each unknown i, and it says

    0 = constants[i] + Σⱼ rows[i][j] × x[j].

To eliminate x[i], write its row as  pivot × x[i] = the rest of the row,  where pivot = −rows[i][i], and substitute that
into every other row that uses x[i]. When all are gone, each row has only unknowns that went later than its own, so
the values are found in the reverse order.

The rows come from nodes that play is sure to leave in the end. So every pivot is above 0 in whatever order the unknowns
go, and the order is chosen only to keep the rows short.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import TypeVar

from oddsmith._exact.meter import Meter
from oddsmith._values import Number

_Entry = TypeVar("_Entry", int, float)
_WORTH_REDUCING = 2**20
_UNIT = -1
"""The column of a row that holds its constant. It is treated as one more unknown, whose value is given."""


def weighted_sum(terms: Iterable[tuple[int, Number]], divisor: int) -> Number:
    """The sum of weight × value, over `divisor`. Reducing once, at the end, is several times quicker than Fraction."""
    top, bottom = 0, 1
    for weight, value in terms:
        if value:
            denominator = value.denominator
            if denominator == bottom:
                top += weight * value.numerator
            else:
                shared = gcd(bottom, denominator)
                top = top * (denominator // shared) + weight * value.numerator * (bottom // shared)
                bottom *= denominator // shared
    return Fraction(top, bottom * divisor) if top else 0


def solve_exactly(rows: dict[int, dict[int, int]], constants: Mapping[int, Number], meter: Meter) -> dict[int, Number]:
    """Solve rows of whole numbers. The rows are used up.

    They stay whole throughout, because reducing a row at a time is several times quicker than Fraction. For that the
    constants are multiplied by their common denominator, and the unit is divided by it.
    """
    bottom = lcm(*{constant.denominator for constant in constants.values()})
    for unknown, row in rows.items():
        if constant := constants[unknown]:
            row[_UNIT] = constant.numerator * (bottom // constant.denominator)
    values: dict[int, Number] = {}
    counts = {_UNIT: (1, bottom)}  # Each value, out of what `bottom` was when it was found.
    for unknown, pivot in _eliminated(rows, _substituted_exactly, meter):
        top = 0
        for other, weight in rows[unknown].items():
            count, out_of = counts[other]
            top += weight * (count if out_of == bottom else count * (bottom // out_of))
        count, left_over = divmod(top, pivot)
        if left_over:  # This is rare, since the first value's denominator serves for nearly all.
            shared = gcd(left_over, pivot)
            count, bottom = top // shared, bottom * (pivot // shared)
        counts[unknown] = count, bottom
        values[unknown] = Fraction(count, bottom) if count else 0
        meter.charge(1 + len(rows[unknown]) / 2, values[unknown])
    return values


def solve_in_floats(
    rows: dict[int, dict[int, float]], constants: Mapping[int, float], meter: Meter
) -> dict[int, float]:
    """Solve rows of floats. The rows are used up. The values are rounded, so the caller must prove its own bound."""
    for unknown, row in rows.items():
        if constant := constants[unknown]:
            row[_UNIT] = constant
    values = {_UNIT: 1.0}
    for unknown, pivot in _eliminated(rows, _substituted_in_floats, meter):
        values[unknown] = sum([weight * values[other] for other, weight in rows[unknown].items()]) / pivot
        meter.charge(1 + len(rows[unknown]) / 2, values[unknown])
    del values[_UNIT]
    return values


def _eliminated(
    rows: dict[int, dict[int, _Entry]],
    substituted: Callable[[dict[int, _Entry], _Entry, _Entry, dict[int, _Entry]], dict[int, _Entry]],
    meter: Meter,
) -> Iterator[tuple[int, _Entry]]:
    """Eliminate every unknown, and give each with its pivot, the last one first.

    The next to go is always the one that makes the fewest new terms (Markowitz's rule).
    """
    users: dict[int, set[int]] = {unknown: set() for unknown in (*rows, _UNIT)}  # The rows that each unknown is in.
    for unknown, row in rows.items():
        for other in row:
            users[other].add(unknown)
    fills = {unknown: (len(users[unknown]) - 1) * len(row) for unknown, row in rows.items()}
    queue = sorted((fill, unknown) for unknown, fill in fills.items())
    pivots = []
    while fills:
        fill, unknown = heapq.heappop(queue)
        if fills.get(unknown) != fill:  # It has gone, or has been queued again since.
            continue
        del fills[unknown]
        row = rows[unknown]
        for other in row:
            users[other].remove(unknown)
        pivot = -row.pop(unknown)
        pivots.append((unknown, pivot))
        for user in users[unknown]:
            for other in row.keys() - rows[user].keys():
                users[other].add(user)
            factor = rows[user].pop(unknown)
            rows[user] = substituted(rows[user], factor, pivot, row)
            meter.charge(1 + len(rows[user]) / 4, rows[user][user])
        for other in users[unknown].union(row):
            if other in fills and (fill := (len(users[other]) - 1) * len(rows[other])) != fills[other]:
                fills[other] = fill
                heapq.heappush(queue, (fill, other))
    return reversed(pivots)


def _substituted_exactly(theirs: dict[int, int], factor: int, pivot: int, row: dict[int, int]) -> dict[int, int]:
    """pivot × theirs + factor × row, in lowest terms if that is likely to make it much shorter."""
    shared = gcd(pivot, factor)
    scale, factor = pivot // shared, factor // shared
    if scale != 1:
        theirs = {other: weight * scale for other, weight in theirs.items()}
    for other, weight in row.items():
        theirs[other] = theirs.get(other, 0) + factor * weight
    if scale > _WORTH_REDUCING and (shared := gcd(*theirs.values())) > 1:
        return {other: weight // shared for other, weight in theirs.items()}
    return theirs


def _substituted_in_floats(
    theirs: dict[int, float], factor: float, pivot: float, row: dict[int, float]
) -> dict[int, float]:
    """theirs + factor / pivot × row."""
    factor /= pivot
    for other, weight in row.items():
        theirs[other] = theirs.get(other, 0) + factor * weight
    return theirs
