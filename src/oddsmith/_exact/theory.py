"""An answer from theory, which is either exact or bounded."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from oddsmith._exact.amounts import Amount, Interval, Unlimited
from oddsmith._rules.turns import Turn
from oddsmith._values import Result, as_float, fraction_text, shortened


@dataclass(frozen=True, repr=False)
class Theory:
    """Exact: `fraction` is the answer, unless `value` is infinite. Bounded: the answer is within `error` of `value`.

    For Dist, `table` gives the chance of each value, `tail` the chance of the rest, and `value` is None. For Min and
    Max, `witness` is a game that reaches the value. In a game with no end to its paths or its positions, `cut_off` is
    the most that the chance of the games that were not followed can be, which `error` allows for.
    """

    kind: Literal["exact", "bounded"]
    value: float | None
    fraction: Fraction | None = None
    error: float = 0
    table: Mapping[Result, "Theory"] | None = field(default=None, hash=False)
    tail: "Theory | None" = None
    witness: tuple[Turn, ...] | None = field(default=None, hash=False)
    cut_off: float = 0

    def __repr__(self) -> str:
        if self.table is not None:
            return f"Theory({self.kind}, a table of {len(self.table)} values)"
        told = self.value if self.fraction is None else shortened(fraction_text(self.fraction))
        if self.error:
            return f"Theory({self.kind}, {told} ± {self.error:.1g})"
        return f"Theory({self.kind}, {told})"


def theory_of(amount: Unlimited, witness: tuple[Turn, ...] | None = None) -> Theory:
    """A number, an interval or an infinity as an answer."""
    if isinstance(amount, Interval):
        value = as_float(Fraction(amount.low + amount.high) / 2)
        if math.isinf(value):
            return Theory("bounded", value, error=math.inf)
        # The error is measured from the rounded value, and is rounded up, so that the bound still holds.
        error = max(amount.high - Fraction(value), Fraction(value) - amount.low)
        return Theory("bounded", value, error=math.nextafter(as_float(error), math.inf), witness=witness)
    if isinstance(amount, float):
        return Theory("exact", amount)
    return Theory("exact", as_float(amount), Fraction(amount), witness=witness)


def table_of(rows: Mapping[Result, Amount], tail: Amount = 0) -> Theory:
    """A distribution as an answer."""
    table, rest = {value: theory_of(chance) for value, chance in rows.items()}, theory_of(tail)
    error = max(each.error for each in (*table.values(), rest))
    return Theory("bounded" if error else "exact", None, error=error, table=table, tail=rest)
