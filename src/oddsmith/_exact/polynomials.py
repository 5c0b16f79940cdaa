"""A tally whose total is not being followed takes part in an expression as an unknown in a polynomial.

Sums and products of unknowns need no more than that, since their means can be solved for. Anything else, such as a
comparison, either follows from the range that each unknown is known to lie in, or raises Undecided.

The invariant: whatever an operation gives is right for every choice of totals within the `spans`. For example, if
`rolls` is known only to be 4 or more, then `2 * rolls + 1` is a polynomial, `rolls > 2` is True, and `rolls > 6` raises
Undecided, saying that it would be enough to follow `rolls` up to 7.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, NoReturn, TypeAlias

from oddsmith._values import Number, Result

Monomial = tuple[str, ...]
"""The tallies that are multiplied together, sorted, with repeats. The constant term is `()`."""
Algebraic: TypeAlias = "Polynomial | Number | float"
"""A number, which may have unknowns in it."""
Symbolic: TypeAlias = "Result | Polynomial | tuple[Symbolic, ...]"
"""Any result, which may have unknowns in it."""
_HIGHEST_DEGREE = 8


class Span(NamedTuple):
    """The least and the most that something can be. Either may be infinite."""

    low: Number | float
    high: Number | float


EVERYWHERE = Span(-math.inf, math.inf)


class Undecided(Exception):
    """More must be known of some tallies. `needs` gives for each a size past which it would not matter, or None."""

    def __init__(self, needs: Mapping[str, Number | None], span: Span | None = None) -> None:
        self.needs = needs
        self.span = span
        """Where the answer itself lies, if that is known."""


def unknown(tally: str, span: Span = EVERYWHERE) -> "Polynomial":
    """The total of one tally, of which only a span is known."""
    return Polynomial({(tally,): 1}, {tally: span})


def terms_of(value: Algebraic) -> Mapping[Monomial, Number]:
    """The terms of a polynomial or a number."""
    if isinstance(value, Polynomial):
        return value.terms
    return {(): Fraction(value) if isinstance(value, float) else value}


def known(value: Symbolic) -> Result:
    """Give back a value that has no unknowns in it, and raise Undecided for any other."""
    if isinstance(value, Polynomial):
        raise Undecided(dict.fromkeys(value.spans), value.span())
    if isinstance(value, tuple):
        # The span of one part says nothing of where the whole tuple lies, so none is given.
        return tuple(part.undecided() if isinstance(part, Polynomial) else known(part) for part in value)
    return value


class Polynomial:
    """The sum of factor × monomial over `terms`. Arithmetic that cancels every unknown gives a plain number instead."""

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

    def _made_with(self, other: Algebraic, terms: Mapping[Monomial, Number]) -> "Polynomial | Number":
        """The result of arithmetic with `other`, without the terms and the unknowns that cancelled."""
        kept = {monomial: factor for monomial, factor in terms.items() if factor}
        spans = {**self.spans, **other.spans} if isinstance(other, Polynomial) else self.spans
        used = {name: spans[name] for monomial in kept for name in monomial}
        return Polynomial(kept, used) if used else kept.get((), 0)

    def __add__(self, other: Algebraic) -> "Polynomial | Number":
        terms = dict(self.terms)
        for monomial, factor in terms_of(other).items():
            terms[monomial] = terms.get(monomial, 0) + factor
        return self._made_with(other, terms)

    def __mul__(self, other: Algebraic) -> "Polynomial | Number":
        terms: dict[Monomial, Number] = {}
        for mine, factor in self.terms.items():
            for theirs, other_factor in terms_of(other).items():
                monomial = tuple(sorted(mine + theirs))
                terms[monomial] = terms.get(monomial, 0) + factor * other_factor
        product = self._made_with(other, terms)
        if isinstance(product, Polynomial) and product.degree > _HIGHEST_DEGREE:
            product.undecided()
        return product

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Polynomial":
        return Polynomial({monomial: -factor for monomial, factor in self.terms.items()}, self.spans)

    def __sub__(self, other: Algebraic) -> "Polynomial | Number":
        return self + -other

    def __rsub__(self, other: Number | float) -> "Polynomial | Number":
        return -self + other

    def __truediv__(self, other: Algebraic) -> "Polynomial | Number":
        if isinstance(other, Polynomial):
            other.undecided()
        return self * (1 / Fraction(other))

    def __pow__(self, exponent: "Polynomial | int") -> "Polynomial | Number":
        if isinstance(exponent, Polynomial) or not 0 <= exponent <= _HIGHEST_DEGREE:
            self.undecided()
        return 1 if exponent == 0 else self * self ** (exponent - 1)

    def __abs__(self) -> "Polynomial":
        return self if self >= 0 else -self

    def span(self) -> Span:
        """Bounds on its value. Each term is bounded apart from the rest, so they may be wider than they need be."""
        low: Number | float = 0
        high: Number | float = 0
        for monomial, factor in self.terms.items():
            corners: list[Number | float] = [factor]
            for name in monomial:
                # A total is always finite, so 0 times an infinite end is 0.
                corners = [corner * end if corner and end else 0 for corner in corners for end in self.spans[name]]
            low, high = low + min(corners), high + max(corners)
        return Span(low, high)

    def _has_sign(self, other: object, wanted: set[int]) -> bool:
        """Whether the sign of self − other is among those wanted. Raises Undecided if that depends on the totals."""
        if not isinstance(other, Polynomial | int | float | Fraction):
            raise TypeError
        gap = self - other
        if not isinstance(gap, Polynomial):
            return (gap > 0) - (gap < 0) in wanted
        low, high = gap.span()
        possible = {sign for sign, can in ((-1, low < 0), (0, low <= 0 <= high), (1, high > 0)) if can}
        if possible <= wanted:
            return True
        if possible.isdisjoint(wanted):
            return False
        if gap.degree > 1:
            gap.undecided()
        # Past this size, one tally's term outweighs the constant.
        constant = gap.terms.get((), 0)
        raise Undecided({name: int(abs(Fraction(constant, gap.terms[name,]))) + 1 for name in gap.spans})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial | int | float | Fraction) and self._has_sign(other, {0})

    def __lt__(self, other: object) -> bool:
        return self._has_sign(other, {-1})

    def __le__(self, other: object) -> bool:
        return self._has_sign(other, {-1, 0})

    def __gt__(self, other: object) -> bool:
        return self._has_sign(other, {1})

    def __ge__(self, other: object) -> bool:
        return self._has_sign(other, {0, 1})
