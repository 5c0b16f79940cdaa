"""A tally whose total is not being followed takes part in an expression as an unknown in a polynomial.

Sums and products of unknowns need no more than that, since their means can be solved for. Anything else, such as a
comparison, either follows from the range that each unknown is known to lie in, or raises Undecided.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NoReturn

from oddsmith._values import Number

Monomial = tuple[str, ...]
"""The tallies that are multiplied together, sorted, with repeats."""
Span = tuple[Any, Any]
_HIGHEST_DEGREE = 8


class Undecided(Exception):
    """More must be known of some tallies. `needs` gives for each a size past which it would not matter, or None."""

    def __init__(self, needs: Mapping[str, Number | None], span: Span | None = None) -> None:
        self.needs = needs
        self.span = span
        """Where the answer itself lies, if that is known."""


def terms_of(value: Any) -> Mapping[Monomial, Number]:
    """The terms of a polynomial or a number."""
    return value.terms if isinstance(value, Polynomial) else {(): Fraction(value) if type(value) is float else value}


def known(value: Any) -> Any:
    """A value with no unknowns in it, or Undecided."""
    if isinstance(value, Polynomial):
        raise Undecided(dict.fromkeys(value.spans), value.span())
    if isinstance(value, tuple):
        for part in value:
            if isinstance(part, Polynomial):
                part.undecided()
            known(part)
    return value


class Polynomial:
    """Never constant: arithmetic that cancels every unknown gives a plain number."""

    def __init__(self, terms: Mapping[Monomial, Number], spans: Mapping[str, Span]) -> None:
        self.terms = terms
        self.spans = spans

    @property
    def degree(self) -> int:
        """The most unknowns in one term."""
        return max(map(len, self.terms))

    def undecided(self, *_: object) -> NoReturn:
        """Ask for the totals of all its tallies."""
        raise Undecided(dict.fromkeys(self.spans))

    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __rtruediv__ = __rpow__ = undecided

    def _with(self, other: Any, terms: Mapping[Monomial, Number]) -> Any:
        kept = {monomial: factor for monomial, factor in terms.items() if factor}
        spans = {**self.spans, **getattr(other, "spans", {})}
        used = {name: spans[name] for monomial in kept for name in monomial}
        return Polynomial(kept, used) if used else kept.get((), 0)

    def __add__(self, other: Any) -> Any:
        terms = dict(self.terms)
        for monomial, factor in terms_of(other).items():
            terms[monomial] = terms.get(monomial, 0) + factor
        return self._with(other, terms)

    def __mul__(self, other: Any) -> Any:
        terms: dict[Monomial, Number] = {}
        for mine, factor in self.terms.items():
            for theirs, other_factor in terms_of(other).items():
                monomial = tuple(sorted(mine + theirs))
                terms[monomial] = terms.get(monomial, 0) + factor * other_factor
        product = self._with(other, terms)
        if isinstance(product, Polynomial) and product.degree > _HIGHEST_DEGREE:
            product.undecided()
        return product

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: Any) -> Any:
        return self + other * -1

    def __rsub__(self, other: Any) -> Any:
        return self * -1 + other

    def __truediv__(self, other: Any) -> Any:
        return self * (1 / Fraction(other)) if not isinstance(other, Polynomial) else other.undecided()

    def __pow__(self, exponent: Any) -> Any:
        if isinstance(exponent, Polynomial) or not 0 <= exponent <= _HIGHEST_DEGREE:
            self.undecided()
        return math.prod([self] * exponent)

    def __abs__(self) -> Any:
        return self if self >= 0 else self * -1

    def span(self) -> Span:
        """The least and the most that it can be."""
        low = high = 0
        for monomial, factor in self.terms.items():
            corners = [factor]
            for name in monomial:
                corners = [corner * end if corner and end else 0 for corner in corners for end in self.spans[name]]
            low, high = low + min(corners), high + max(corners)  # type: ignore[assignment]
        return low, high

    def _signs(self, other: Any, holding: set[int]) -> bool:
        """Whether the sign of self − other is among those `holding`."""
        if not isinstance(other, Polynomial | int | float | Fraction):
            raise TypeError
        gap = self - other
        low, high = gap.span() if isinstance(gap, Polynomial) else (gap, gap)
        possible = {sign for sign, can in ((-1, low < 0), (0, low <= 0 <= high), (1, high > 0)) if can}
        if possible <= holding or not possible & holding:
            return possible <= holding
        level = abs(gap.terms.get((), 0))
        linear = {name: gap.terms.get((name,)) if gap.degree == 1 else None for name in gap.spans}
        raise Undecided({name: factor and level // abs(factor) + 1 for name, factor in linear.items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial | int | float | Fraction) and self._signs(other, {0})

    def __lt__(self, other: Any) -> bool:
        return self._signs(other, {-1})

    def __le__(self, other: Any) -> bool:
        return self._signs(other, {-1, 0})

    def __gt__(self, other: Any) -> bool:
        return self._signs(other, {1})

    def __ge__(self, other: Any) -> bool:
        return self._signs(other, {0, 1})
