"""The simplex method, in whole numbers. It is written here because a browser has no SciPy, and floats prove nothing.

Every variable is at least 0. A *basic* variable has a row, which says

    0 = Σ row[variable] × variable,    where ONE is the variable that is always 1,

and in which it is the only basic one, with a coefficient below 0. All the others are 0 for now. A pivot lets one of
those grow until a basic one falls to 0, and the two change places.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd
from random import Random

from oddsmith._exact.meter import Meter

Row = dict[int, int]
ONE = 0
_AIM, _NUDGE = -1, -2
"""The thing being maximized; and a vanishingly small constant, which breaks the ties that would make pivots stall."""
_NO_COLUMN = frozenset({ONE, _AIM, _NUDGE})


class Tableau:
    """Some linear constraints, and a point that meets them. Each `maximize` keeps only the points that do best."""

    def __init__(self, sums: Mapping[int, Row], meter: Meter) -> None:
        """Each basic variable is given as a sum of the others, with a constant that is not below 0."""
        self._rows = {basic: {**terms, basic: -1} for basic, terms in sums.items()}
        self._meter, self._random, self._spare = meter, Random(0), _NUDGE
        self._settled: dict[int, Fraction] = {}
        """The variables that now have only one possible value."""

    def value(self, variable: int) -> Fraction:
        """A variable's value at the present point."""
        if row := self._rows.get(variable):
            return Fraction(row.get(ONE, 0), -row[variable])
        return self._settled.get(variable, Fraction(0))

    def is_settled(self, variable: int) -> bool:
        """Whether a variable is known to have the same value at every point that is left."""
        return variable in self._settled

    def maximize(self, terms: Row) -> tuple[Fraction, dict[int, Fraction]]:
        """The most that a sum can be, and how much it would lose for each unit of each variable that must now be 0."""
        aim = {variable: factor for variable, factor in terms.items() if factor} | {_AIM: -1}
        for variable in [each for each in aim if each in self._settled]:
            value = self._settled[variable]
            aim = _without(variable, aim, {variable: -value.denominator, ONE: value.numerator})
        for basic, row in self._rows.items():
            row[_NUDGE] = -row[basic] * self._random.randint(1, 999)
            if basic in aim:
                aim = _without(basic, aim, row)
        while gains := {each: factor for each, factor in aim.items() if factor > 0 and each not in _NO_COLUMN}:
            entering = self._steepest(gains)
            aim = _without(entering, aim, self._pivot(entering))
        losses = {each: Fraction(factor, aim[_AIM]) for each, factor in aim.items() if each not in _NO_COLUMN}
        self._keep_at_zero(set(losses))
        return Fraction(aim.get(ONE, 0), -aim[_AIM]), losses

    def lift(self, shares: Mapping[int, int]) -> Fraction:
        """Find the largest t for which each variable can be at least its share × t, and take that much off each.

        At least one of them can be no larger, and is settled.
        """
        self._spare = lifted = self._spare - 1
        for row in self._rows.values():
            if factor := sum(shares[each] * factor for each, factor in row.items() if each in shares):
                row[lifted] = factor
        return self.maximize({lifted: 1})[0]

    def _steepest(self, gains: Mapping[int, int]) -> int:
        """The variable that gains most for how far it moves the others. Any would do, but this takes fewer pivots."""
        if len(gains) == 1:
            return next(iter(gains))
        moved, work = dict.fromkeys(gains, 1), 0
        for basic, row in self._rows.items():
            size, shared = -row[basic], row.keys() & gains.keys()
            for variable in shared:
                moved[variable] += abs(row[variable] << 20) // size
            work += len(shared) + 3
        self._meter.charge(work / 3, 1)
        return max(gains, key=lambda variable: (gains[variable] << 60) // moved[variable])

    def _pivot(self, entering: int) -> Row:
        """Make a variable basic, in place of the first that its growth brings down to 0."""
        users = [basic for basic, row in self._rows.items() if entering in row]
        leaving, *others = (basic for basic in users if self._rows[basic][entering] < 0)
        for basic in others:
            if _runs_out_sooner(self._rows[basic], self._rows[leaving], entering):
                leaving = basic
        pivot = self._rows[entering] = self._rows.pop(leaving)
        work = 0
        for basic in users:
            if basic != leaving:
                row = self._rows[basic] = _without(entering, self._rows[basic], pivot)
                work += len(row) + 8
        self._meter.charge(work / 3 + len(self._rows) / 10, pivot[entering])
        return pivot

    def _keep_at_zero(self, variables: set[int]) -> None:
        self._settled.update(dict.fromkeys(variables, Fraction(0)))
        for basic, row in list(self._rows.items()):
            for variable in variables.intersection(row):
                del row[variable]
            if len(row.keys() - _NO_COLUMN) == 1:
                self._settled[basic] = self.value(basic)
                del self._rows[basic]
        self._meter.charge(5 + 3 * len(self._rows) + sum(map(len, self._rows.values())) / 5, 1)


def _runs_out_sooner(row: Row, other: Row, entering: int) -> bool:
    mine, theirs = -row[entering], -other[entering]
    if gap := row.get(ONE, 0) * theirs - other.get(ONE, 0) * mine:
        return gap < 0
    return row.get(_NUDGE, 0) * theirs < other.get(_NUDGE, 0) * mine


def _without(variable: int, row: Row, solved: Row) -> Row:
    """A row, in lowest terms, once a variable has been replaced by what another row says that it is."""
    shared = gcd(solved[variable], row[variable])
    scale, factor = -solved[variable] // shared, row[variable] // shared
    if scale != 1:
        row = {each: weight * scale for each, weight in row.items()}
    for each, weight in solved.items():
        if total := row.get(each, 0) + factor * weight:
            row[each] = total
        else:
            row.pop(each, None)
    if (shared := gcd(*row.values())) > 1:
        return {each: weight // shared for each, weight in row.items()}
    return row
