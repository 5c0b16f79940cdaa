"""The verdict on one result, which must agree with the figures and the chart beside it."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from oddsmith._views.histograms import Bar
from oddsmith._words import verdicts as words

UNUSUAL, MORE_THAN_CHANCE = 0.05, 0.01
"""The p-values below which a gap is a little unusual, and more than chance explains."""


class Level(StrEnum):
    """How unusual a result is."""

    UNTESTED = "untested"
    USUAL = "usual"
    A_LITTLE_UNUSUAL = "a-little-unusual"
    MORE_THAN_CHANCE = "more-than-chance"
    BAD_RECORDS = "bad-records"


class Verdict(NamedTuple):
    """The `headline` is one sentence, and the `detail` is any that follow it."""

    level: Level
    headline: str
    detail: str = ""

    @property
    def text(self) -> str:
        return f"{self.headline} {self.detail}".rstrip()


class HeadedValue(NamedTuple):
    """The one value, out of several, whose chance is in the heading. The `p_value` is that of its count alone."""

    label: str
    p_value: float
    is_high: bool


class Evidence(NamedTuple):
    """What is known about the games that were tested. `mean_p_value` is None for a result that has no mean."""

    p_value: float
    mean_p_value: float | None
    observed: float | None
    expected: float | None
    bars: Sequence[Bar]
    is_of_all_values: bool
    """Whether `p_value` is from the counts of several values, and not from the one figure that is in the heading."""
    headed: HeadedValue | None

    @property
    def mean_gap(self) -> float:
        """How far the mean is above what was expected; 0 unless it is about two standard errors out or more."""
        if self.observed is None or self.expected is None or self.mean_p_value is None or self.mean_p_value >= UNUSUAL:
            return 0
        return self.observed - self.expected


def verdict(evidence: Evidence | None, games: int, impossible: int, far_off: int) -> Verdict:
    """`impossible` and `far_off` count the games that were left out of the test, though not out of the figures."""
    if not (impossible or far_off):
        return _on_tested_games(evidence) if evidence else Verdict(Level.UNTESTED, words.NOTHING_TO_TEST)
    if evidence is None or (impossible + far_off) * 2 > games:
        detail = words.NO_VERDICT
    elif evidence.p_value >= UNUSUAL:
        detail = words.other_games_are_usual(evidence.observed, of_all_values=evidence.is_of_all_values)
    elif evidence.observed is None:
        detail = _on_tested_games(evidence).text
    else:
        detail = f"{words.figure_of_other_games(evidence.observed)} {_on_tested_games(evidence).text}"
    return Verdict(Level.BAD_RECORDS, words.check_the_records(games, impossible, far_off), detail)


def _on_tested_games(evidence: Evidence) -> Verdict:
    p_value, of_all_values, headed = evidence.p_value, evidence.is_of_all_values, evidence.headed
    if p_value < MORE_THAN_CHANCE:
        detail = f"{_what_differs(evidence)} {words.CHECK_RULES_AND_RECORDS}"
        return Verdict(Level.MORE_THAN_CHANCE, words.more_than_chance(p_value, of_all_values=of_all_values), detail)
    if p_value < UNUSUAL:
        detail = f"{_what_differs(evidence)} {words.MORE_GAMES_WOULD_TELL}"
        return Verdict(Level.A_LITTLE_UNUSUAL, words.a_little_unusual(p_value, of_all_values=of_all_values), detail)
    detail = words.how_often_such_a_gap(p_value, of_all_values=of_all_values)
    if evidence.mean_gap:
        detail += f" {words.mean_leans(is_high=evidence.mean_gap > 0)}"
    elif headed and headed.p_value < UNUSUAL:
        detail += f" {words.value_leans(headed.label, is_high=headed.is_high)}"
    return Verdict(Level.USUAL, words.CHANCE_EXPLAINS, detail)


def _what_differs(evidence: Evidence) -> str:
    gaps = _widest_gaps(evidence.bars)
    if evidence.observed is None or evidence.expected is None:
        return words.counts_differ(gaps)
    if evidence.headed and evidence.headed.p_value >= UNUSUAL:
        return f"{words.value_is_no_surprise(evidence.headed.label)} {words.values_that_differ_most(gaps)}"
    if evidence.mean_p_value is None:
        return words.both_values(gaps) if len(evidence.bars) <= 2 else words.values_that_differ_most(gaps)
    if evidence.mean_gap:
        return words.mean_is_off(gaps, is_high=evidence.mean_gap > 0)
    return f"{words.MEAN_IS_NO_SURPRISE} {words.counts_differ(gaps)}"


def _widest_gaps(bars: Sequence[Bar]) -> list[words.Gap]:
    """The values that came up most often, and then least often, for their chances."""
    games = sum(bar.games for bar in bars)

    def expected(bar: Bar) -> float:
        return (bar.chance or 0) * games

    most_first = sorted(
        bars, key=lambda bar: (bar.games - expected(bar)) / math.sqrt(expected(bar) + 0.5), reverse=True
    )
    many = [bar for bar in most_first if bar.games > bar.high][:2] or most_first[:1]
    few = [bar for bar in reversed(most_first) if bar.games < bar.low][:2] or most_first[-1:]
    return [words.Gap(bar.label, bar.games, expected(bar)) for bar in dict.fromkeys([*many, *few])]
