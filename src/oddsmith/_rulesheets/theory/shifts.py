"""Keeps a counter from growing without limit, where steps test it but do not need all of it.

`If rolls is more than 3` cannot tell 4 rolls from 40, `If turn is even` needs only the last bit, and `Until red - blue
is 2` only a difference. So at the head of a loop some counters may all be lowered by the same amount s.

The invariant: the game goes on from the lowered state just as it would have, and each result ends up lower by
slope × s, which is tallied at once. To prove that, every path from the head is followed, with each name's `Drift`: by
how many times s it is too low. A test must have no drift, or compare a number that is above the floor in both games
with a constant that is not.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from oddsmith._questions.syntax import Expression
from oddsmith._rulesheets.play.kinds_of_names import is_never_negative, is_number, never_negative, numbers_of
from oddsmith._rulesheets.play.needs import needed_names, writes
from oddsmith._rulesheets.play.program import Head, Program, Shift, Stop, expressions_of, new_value
from oddsmith._rulesheets.syntax import Change, Draw, Roll, Set
from oddsmith._values import Number, tidy

_MOST_STEPS_IN_A_PROOF, _MOST_STEPS_IN_ALL, _LONGEST_PERIOD = 2_000, 30_000, 10**6


class Drift(NamedTuple):
    """How a value in the lowered game differs from the true one."""

    slope: Number = 0
    is_high: bool = False
    """Whether both are above the floor."""


_Drifts = Mapping[str, Drift]
"""The names whose slope is not 0."""


class _Differs(Exception):
    """The lowered game might go differently."""


def with_shifts(program: Program, *, everywhere: bool) -> Program:
    """The program with every shift that can be proved. A result that one of them lowers becomes a tally.

    A loop with no count needs them most. `everywhere` adds counted loops, and each later roll or draw of a round.
    """
    search = _Search(program)
    shifts = {
        place: found
        for place, head in program.reached.items()
        if isinstance(head, Head) and (everywhere or not head.is_counted) and (found := search.shifts_at(place))
    }
    for head in list(shifts) if everywhere else ():
        calls = [place for place in search.body_of(head) if isinstance(program.reached.get(place), Roll | Draw)]
        shifts |= {place: found for place in calls[1:] if place not in shifts and (found := search.shifts_at(place))}
    owed = {result for found in shifts.values() for shift in found for result in shift.owed}
    return replace(program, shifts=shifts, tallies=program.tallies | owed)


class _Search:
    """What is known of one program, and how much work has gone into it."""

    def __init__(self, program: Program) -> None:
        self.program, self.needed = program, needed_names(program)
        self.numbers, self.never_negative = numbers_of(program), never_negative(program)
        self.steps = 0

    def body_of(self, head: int) -> range:
        loop = self.program.orders[head]
        assert isinstance(loop, Head)
        return loop.body

    def shifts_at(self, head: int) -> tuple[Shift, ...]:
        """Each counter is tried alone. Those that fail are tried with the others that they are used with."""
        counters = sorted(self.program.counters & self.needed[head] & self.numbers)
        shifts = list(self._proved(head, [(name,) for name in counters]))
        failed = set(counters).difference(*(shift.names for shift in shifts))
        return (*shifts, *self._proved(head, self._used_together(failed)))

    def _proved(self, head: int, groups: Iterable[tuple[str, ...]]) -> Iterator[Shift]:
        for group in groups:
            with suppress(_Differs):
                yield _Proof(self).shift(head, group)

    def _used_together(self, names: set[str]) -> list[tuple[str, ...]]:
        groups: list[set[str]] = []
        for order in self.program.reached.values():
            for part in (part for each in expressions_of(order) for part in each.walk()):
                if part.kind in ("compare", "arithmetic") and len(together := names & part.names) > 1:
                    together = together.union(*(group for group in groups if group & together))
                    groups = [*(group for group in groups if not group & together), together]
        return [tuple(sorted(group)) for group in groups]


class _Proof:
    """One try at a shift. It gathers the floor and the period that the shift will need."""

    def __init__(self, search: _Search) -> None:
        self._search, self._program = search, search.program
        self._floor: Number | None = None
        self._period = 1

    def shift(self, head: int, names: tuple[str, ...]) -> Shift:
        waiting = [(head, frozenset((name, Drift(1, is_high=True)) for name in names))]
        met, endings = set(waiting), set()
        while waiting:
            place, pairs = waiting.pop()
            order, drifts = self._program.orders[place], dict(pairs)
            self._search.steps += 1
            if len(met) > _MOST_STEPS_IN_A_PROOF or self._search.steps > _MOST_STEPS_IN_ALL:
                raise _Differs
            if isinstance(order, Stop):
                slopes = {result: self._drift(each, drifts).slope for result, each in order.results.items()}
                endings.add(tuple((result, slope) for result, slope in slopes.items() if slope))
            elif isinstance(order, Set | Change):
                drifts[order.name] = self._drift(new_value(order), drifts)
            else:
                self._need_no_drift(expressions_of(order), drifts)
                drifts.update(dict.fromkeys(writes(order), Drift()))
            for following in self._program.following(place):
                needed = self._search.needed[following]
                step = following, frozenset(each for each in drifts.items() if each[1].slope and each[0] in needed)
                if step not in met:
                    met.add(step)
                    waiting.append(step)
        return Shift(names, self._floor, self._period, self._owed(endings))

    def _owed(self, endings: set[tuple[tuple[str, Number], ...]]) -> dict[str, Number]:
        """The slopes must be the same however the game ends, and only a number can be tallied."""
        if len(endings) > 1:
            raise _Differs
        owed = dict(next(iter(endings), ()))
        formulas = [stop.results[result] for stop in self._program.stops.values() for result in owed]
        if not all(is_number(each, self._search.numbers) for each in formulas):
            raise _Differs
        return owed

    def _need_no_drift(self, expressions: Iterable[Expression], drifts: _Drifts) -> None:
        if any(self._drift(each, drifts).slope for each in expressions):
            raise _Differs

    def _drift(self, expression: Expression, drifts: _Drifts) -> Drift:
        kind, parts, detail = expression
        if kind == "name":
            return drifts.get(detail, Drift())
        if expression.names.isdisjoint(drifts):
            return Drift()
        if kind == "arithmetic":
            left = parts[0] if len(parts) == 2 else Expression(kind, parts[:-1], detail[:-1])
            return self._of_arithmetic(left, detail[-1], parts[-1], drifts)
        if (kind, detail) in (("call", "min"), ("call", "max")):
            return self._of_extreme(parts, drifts)
        if (kind, detail) in (("summary", "smallest"), ("summary", "largest")) and parts[0].kind == "tuple":
            return self._of_extreme(parts[0].parts, drifts)
        if kind == "compare":
            for left, right in pairwise(parts):
                self._need_same_order(left, right, drifts)
        elif kind == "test" and detail != "prime" and (slope := self._drift(parts[0], drifts).slope):
            self._need_period(slope, _constant(parts[1]) if detail == "multiple" else 2)
        else:
            self._need_no_drift(parts, drifts)
        return Drift()

    def _of_arithmetic(self, left: Expression, sign: str, right: Expression, drifts: _Drifts) -> Drift:
        one, other = self._drift(left, drifts), self._drift(right, drifts)
        if not (one.slope or other.slope):
            return Drift()
        if sign == "-":
            return Drift(one.slope - other.slope)
        if sign == "+":
            lifts = [
                drift.is_high or (not drift.slope and is_never_negative(part, self._search.never_negative))
                for part, drift in ((left, one), (right, other))
            ]
            return Drift(one.slope + other.slope, all(lifts))
        if sign == "*":
            drift, factor = (one, _constant(right)) if one.slope else (other, _constant(left))
            return Drift(drift.slope * factor, drift.is_high and factor >= 1)
        if sign == "/" and (divisor := _constant(right)):
            return Drift(tidy(Fraction(one.slope, divisor)))
        if sign != "%":
            raise _Differs
        self._need_period(one.slope, _constant(right))
        return Drift()

    def _of_extreme(self, parts: Sequence[Expression], drifts: _Drifts) -> Drift:
        each = [self._drift(part, drifts) for part in parts]
        if len({drift.slope for drift in each}) > 1:
            raise _Differs
        return Drift(each[0].slope, bool(each[0].slope) and all(drift.is_high for drift in each))

    def _need_same_order(self, left: Expression, right: Expression, drifts: _Drifts) -> None:
        one, other = self._drift(left, drifts), self._drift(right, drifts)
        if one.slope == other.slope:
            return
        drift, bar = (one, right) if one.slope else (other, left)
        if not drift.is_high:
            raise _Differs
        self._floor = max(self._floor or 0, _constant(bar))

    def _need_period(self, slope: Number, divisor: Number) -> None:
        """slope × s must be a multiple of the divisor."""
        if not divisor:
            raise _Differs
        self._period = math.lcm(self._period, Fraction(slope, divisor).denominator)
        if self._period > _LONGEST_PERIOD:
            raise _Differs


def _constant(expression: Expression) -> Number:
    if expression.kind != "value" or not isinstance(expression.detail, int | Fraction):
        raise _Differs
    number: Number = expression.detail
    return number
