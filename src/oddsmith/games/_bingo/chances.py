"""The chance of a Bingo, by inclusion and exclusion.

Lines that cross columns are included and excluded in every combination. Given a combination, the columns are
independent: each needs some particular squares covered, and must not be full if that would be a Bingo by itself. So

    P(no Bingo) = Σ sign × Π over columns of (P(those squares are covered) − P(the column is full)).
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import mul

from oddsmith.games._bingo.rules import Line
from oddsmith.shortcuts import Interval, OverBudget, flag_hint, report

Chance = int | Fraction | Interval
Tally = dict[int, Counter[int]]
"""For each number of calls: how many sets of called numbers leave a card each chance of having no Bingo."""


@dataclass(frozen=True)
class Layout:
    """The shape of a card, and of its winning lines."""

    size: int
    per_column: int
    centre: int | None
    lines: tuple[Line, ...]

    @property
    def numbers(self) -> int:
        return self.size * self.per_column

    @cached_property
    def columns(self) -> list[Line]:
        """From the outside in, so that columns which mirror each other are next to each other."""
        ordered = sorted(range(self.size), key=lambda column: -abs(2 * column - self.size + 1))
        return [frozenset(range(column, self.size**2, self.size)) - {self.centre} for column in ordered]

    @property
    def squares(self) -> list[int]:
        return [square for square in range(self.size**2) if square != self.centre]

    @cached_property
    def terms(self) -> dict[tuple[int, ...], int]:
        """The sum above: for each count of squares needed in every column, the total of its signs."""
        unions = [(0, 1)]
        for line in self.lines:
            if line not in self.columns:
                mask = sum(1 << square for square in line)
                unions += [(union | mask, -sign) for union, sign in unions]
        masks = [sum(1 << square for square in column) for column in self.columns]
        terms: Counter[tuple[int, ...]] = Counter()
        for union, sign in unions:
            terms[tuple([(union & mask).bit_count() for mask in masks])] += sign
        return {needs: sign for needs, sign in terms.items() if sign}

    @cached_property
    def bingo_with(self) -> list[Fraction]:
        """The chance of a Bingo when so many of a card's squares, taken at random, are covered."""
        squares = len(self.squares)
        needing: Counter[int] = Counter()
        for needs, sign in self.terms.items():
            product = Counter({0: sign})
            for column, need in zip(self.columns, needs, strict=True):
                factor = [(need, 1), (len(column), -1)] if column in self.lines else [(need, 1)]
                before, product = product, Counter()
                for total, count in before.items():
                    for more, flip in factor:
                        product[total + more] += count * flip
            needing.update(product)
        chances = []
        for covered in range(squares + 1):
            terms = (
                sign * math.comb(squares - need, covered - need) for need, sign in needing.items() if need <= covered
            )
            chances.append(1 - Fraction(sum(terms), math.comb(squares, covered)))
        return chances


@lru_cache(maxsize=2)
def _tally(layout: Layout, work: int) -> tuple[Tally, int]:
    """Go through every count of called numbers in every column. The chances are numerators over the int returned.

    Taking a column at a time, counts that leave the same sum to be worked out are merged, which finds a pattern's
    symmetries without being told them.
    """
    each, needs = layout.per_column, list(layout.terms)
    partial: dict[tuple[int, tuple[int, ...]], int] = {(0, tuple(layout.terms.values())): 1}
    whole = 1
    for number, column in enumerate(layout.columns):
        report("Counting calls, column by column", number, layout.size)
        if (work := work - len(partial) * (each + 1) * (len(needs) + 10) // 5) < 0:
            raise OverBudget(f"Many cards of this size would take too many steps of arithmetic{flag_hint('work')}.")
        most = len(column) if column in layout.lines else max(need[0] for need in needs)
        rests = list(dict.fromkeys(need[1:] for need in needs))
        members = [[index for index, need in enumerate(needs) if need[1:] == rest] for rest in rests]
        full = [math.perm(called, most) if column in layout.lines else 0 for called in range(each + 1)]
        factors = [
            [math.perm(called, need[0]) * math.perm(each - need[0], most - need[0]) - full[called] for need in needs]
            for called in range(each + 1)
        ]
        shared = math.gcd(math.perm(each, most), *[factor for row in factors for factor in row])
        following: dict[tuple[int, tuple[int, ...]], int] = defaultdict(int)
        for called, row in enumerate(factors):
            ways, row = math.comb(each, called), [factor // shared for factor in row]
            for (calls, sums), count in partial.items():
                products = list(map(mul, sums, row))
                merged = (
                    [sum(products)] if len(rests) == 1 else [sum([products[i] for i in group]) for group in members]
                )
                following[calls + called, tuple(merged)] += count * ways
        partial, needs, whole = following, rests, whole * math.perm(each, most) // shared
    tally: Tally = defaultdict(Counter)
    for (calls, (chance,)), count in partial.items():
        tally[calls][chance] += count
    return tally, whole


@lru_cache(maxsize=4)
def still_waiting(layout: Layout, cards: int, work: int) -> list[Chance]:
    """After each number of calls, the chance that none of so many random cards has a Bingo.

    Cards share the calls, so they are not independent; but they are once it is known how many numbers of each column
    are out. The answer is in fractions if that is quick, and otherwise bounded.
    """
    if not any(layout.terms) or frozenset() in layout.lines:
        return [0] * (layout.numbers + 1)
    tally, whole = _tally(layout, work)
    quick = sum(map(len, tally.values())) * (1 + (cards * whole.bit_length() / 1200) ** 1.6) < work / 25
    chances: list[Chance] = []
    for calls in range(layout.numbers + 1):
        report("Adding up the calls", calls, layout.numbers)
        sets = math.comb(layout.numbers, calls)
        if quick:
            chances.append(
                Fraction(sum(count * top**cards for top, count in tally[calls].items()), sets * whole**cards)
            )
        else:
            chances.append(_in_floats(tally[calls], sets, whole, cards))
    return chances


def _in_floats(tally: Counter[int], sets: int, whole: int, cards: int) -> Chance:
    """Each power is exp(x), where x is good to a few roundings; so the power is good to a few, times 1 + |x|."""
    if tally.keys() <= {0} or tally.keys() == {whole}:
        return int(whole in tally)
    terms, errors = [], [1e-300]
    for top, count in tally.items():
        if share := top / whole:
            exponent = cards * (math.log(share) if share < 0.5 else math.log1p((top - whole) / whole))
            terms.append(count / sets * math.exp(exponent))
            errors.append(terms[-1] * (1 - exponent) * 2.0**-49)
    total, error = Fraction(math.fsum(terms)), Fraction(math.fsum(errors))
    return Interval(max(total - error, Fraction(0)), min(total + error, Fraction(1)))
