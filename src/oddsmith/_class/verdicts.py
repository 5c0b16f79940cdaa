"""The verdict on one result, in words that agree with the figures and the chart beside it."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from oddsmith._study.histograms import Bar
from oddsmith._values import in_words

UNUSUAL, VERY_UNUSUAL = 0.05, 0.001


class Evidence(NamedTuple):
    """What is known about the games that were tested. `mean_p_value` is None for a result that has no mean."""

    p_value: float
    mean_p_value: float | None
    observed: float | None
    expected: float | None
    bars: Sequence[Bar]


def verdict(evidence: Evidence | None, games: int, impossible: int, far_off: int) -> str:
    """`impossible` and `far_off` count the games that were left out of the test, though not out of the figures."""
    if not (impossible or far_off):
        return _on_tested_games(evidence) if evidence else "There is nothing that can be tested."
    faults = []
    if impossible:
        faults.append(f"the rules cannot give {_some(impossible, games)}")
    if far_off:
        faults.append(f"{_some(far_off, games)} {'is' if far_off == 1 else 'are'} far beyond what chance gives")
    opening = f"Check the records first: {in_words(faults)}."
    if evidence is None or (impossible + far_off) * 2 > games:
        return f"{opening} Check the rules too, and how the file was read. There is no verdict."
    figure = "" if evidence.observed is None else f" the observed figure is {evidence.observed:.4g}, and"
    if evidence.p_value >= UNUSUAL:
        return f"{opening} In the other games{figure} the gap is no larger than chance often gives."
    others = "" if evidence.observed is None else f" In the other games the observed figure is {evidence.observed:.4g}."
    return f"{opening}{others} {_on_tested_games(evidence)}"


def _some(count: int, games: int) -> str:
    if count == games:
        return "this result" if games == 1 else f"all {games:,} of these results"
    return f"{count:,} of these {games:,} results"


def _on_tested_games(evidence: Evidence) -> str:
    p_value = evidence.p_value
    if p_value >= UNUSUAL:
        often = "in nearly every class" if p_value > 0.95 else f"in about {p_value:.0%} of classes"
        explained = f"Chance explains this. A gap at least this large comes up {often}."
        if way := _way_of_the_mean(evidence):
            return f"{explained} That is the gap in all the counts: the mean alone is on the {way} side."
        return explained
    if p_value >= 0.01:
        return (
            f"This is a little unusual: chance gives a gap this large in about 1 class in {1 / p_value:.0f}. "
            f"{_what_differs(evidence)}More games would tell."
        )
    often = f"about 1 class in {1 / p_value:.0f}" if p_value >= VERY_UNUSUAL else "fewer than 1 class in 1,000"
    return (
        f"This is more than chance explains: it gives a gap this large in {often}. "
        f"{_what_differs(evidence)}Check the rules and the records."
    )


def _way_of_the_mean(evidence: Evidence) -> str | None:
    """`high` or `low`, if the mean is about two standard errors out or more."""
    if evidence.observed is None or evidence.expected is None or evidence.mean_p_value is None:
        return None
    if evidence.mean_p_value >= UNUSUAL:
        return None
    return "high" if evidence.observed > evidence.expected else "low"


def _what_differs(evidence: Evidence) -> str:
    """The mean, if it is off, and the values that came up most often and least often for their chances."""
    games = sum(bar.games for bar in evidence.bars)

    def gap(bar: Bar) -> float:
        expected = (bar.chance or 0) * games
        return (bar.games - expected) / math.sqrt(expected + 0.5)

    def told(bar: Bar) -> str:
        times = {0: "never came up", 1: "came up once"}.get(bar.games, f"came up {bar.games:,} times")
        expected = (bar.chance or 0) * games
        about = f"{expected:,.0f}" if expected >= 10 else f"{expected:.2g}" if expected >= 0.01 else "0"
        return f"“{bar.label}” {times} (expected about {about})"

    most_first = sorted(evidence.bars, key=gap, reverse=True)
    many = [bar for bar in most_first if bar.games > bar.high][:2] or most_first[:1]
    few = [bar for bar in reversed(most_first) if bar.games < bar.low][:2] or most_first[-1:]
    values = in_words(map(told, dict.fromkeys([*many, *few])))
    if evidence.observed is None or evidence.expected is None:
        return f"What differs is how often each value came up: {values}. "
    if evidence.mean_p_value is None:
        return f"Here {values}. " if len(evidence.bars) <= 2 else f"Of all the values, these differ most: {values}. "
    if way := _way_of_the_mean(evidence):
        return f"The mean is too {way}: {values}. "
    return f"The mean alone would be no surprise. What differs is how often each value came up: {values}. "


def far_off_values(chances: Mapping[float, float], values: Iterable[float], games: int, unlisted: float) -> list[float]:
    """The values that are too far out to believe: fewer than one class in 1,000 would have any game so far out.

    `unlisted` is the most chance that the numbers missing from `chances` may have. Among very many games that proves
    nothing, so a value is also far off if it is past the listed ones by ten times their range.
    """
    if not chances:
        return []
    listed = sorted(chances)
    below = [0.0, *accumulate(chances[value] for value in listed)]
    reach = 10 * (listed[-1] - listed[0] + 1)

    def is_far(value: float) -> bool:
        tail = min(below[bisect_right(listed, value)], below[-1] - below[bisect_left(listed, value)])
        is_past = not listed[0] - reach <= value <= listed[-1] + reach
        return is_past or 2 * games * (tail + unlisted) < VERY_UNUSUAL

    return list(filter(is_far, values))
