"""Judges one result's counts: sets aside the values that cannot be believed, and tests the rest."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import accumulate

from oddsmith._class.expectations import Expectation, numbers_in
from oddsmith._class.results import Compared
from oddsmith._class.significance import Test, binomial, fit, mean_gap
from oddsmith._class.verdicts import MORE_THAN_CHANCE, UNUSUAL, Evidence, HeadedValue, verdict
from oddsmith._values import Result, order
from oddsmith._views.histograms import bars
from oddsmith._words import verdicts as words

_HARDLY_EVER = 0.001
_GAMES_TO_SHOW_A_SHIFT = 10


def compared(expected: Expectation, counts: Mapping[Result, int]) -> Compared:
    """One result's counts against what is expected. Impossible and far-off values are left out of the test alone."""
    possible = {value: count for value, count in counts.items() if expected.allows(value)}
    far_off = _far_off(expected, possible)
    believed = {value: count for value, count in possible.items() if value not in far_off}
    trials = sum(counts.values())
    impossible, left_out = trials - sum(possible.values()), trials - sum(believed.values())
    p_value: float | None
    if believed and expected.chances:
        test, evidence = _tested(expected, believed)
        method, p_value = test.in_words(left_out), test.p_value
    else:
        evidence, method = None, words.NO_TEST
        p_value = None if believed else 0.0
    if impossible * 10 > trials:
        shift = _shift(expected, counts, 0.0)
    else:
        shift = _shift(expected, counts, evidence.p_value) if evidence else 0
    found = verdict(evidence, trials, impossible, left_out - impossible)
    return Compared(
        name=expected.quantity.name,
        trials=trials,
        observed=expected.figure_in(counts),
        expected=expected.value,
        p_value=p_value,
        test=method,
        verdict=found.text,
        theory=expected.theory,
        counts={value: counts[value] for value in sorted(counts, key=order)},
        impossible=tuple(sorted(counts.keys() - possible.keys(), key=order)),
        far_off=tuple(sorted(far_off)),
        shift=shift,
        _verdict=found,
        _words=expected.quantity.words,
        _title=expected.title,
        _hits=None if expected.quantity.is_mean else counts.get(expected.quantity.wanted, 0),
        _bars=bars(counts, expected.chances, words=expected.words_for),
    )


def _tested(expected: Expectation, counts: Mapping[Result, int]) -> tuple[Test, Evidence]:
    """The test of the counts or, where that misses a mean that is far out, the test of the mean."""
    test, by_curve = fit(counts, expected.chances, expected.simulated), None
    is_of_all_values = len(expected.chances.keys() | counts.keys()) > 2
    headed = _headed_value(expected, counts) if is_of_all_values else None
    numbers, chances = numbers_in(counts), numbers_in(expected.chances)
    if expected.quantity.is_mean and numbers and chances:
        by_curve, of_mean = mean_gap(numbers, chances)
        if expected.simulated:  # The simulated games are a sample too, and may have missed a rare value.
            of_mean = of_mean._replace(p_value=max(of_mean.p_value, sum(numbers.values()) / expected.simulated))
        # The mean is a second look at the same games, so it overrules the counts only on stronger evidence.
        if test.p_value >= UNUSUAL and of_mean.p_value < MORE_THAN_CHANCE:
            test, is_of_all_values = of_mean, False
    observed = expected.figure_in(counts)
    shown = bars(counts, expected.chances, words=expected.words_for)
    return test, Evidence(test.p_value, by_curve, observed, expected.value, shown, is_of_all_values, headed)


def _headed_value(expected: Expectation, counts: Mapping[Result, int]) -> HeadedValue | None:
    """There is none if the heading is about a mean."""
    quantity, chance = expected.quantity, expected.value
    if quantity.is_mean or chance is None:
        return None
    hits, games = counts.get(quantity.wanted, 0), sum(quantity.counted(counts).values())
    return HeadedValue(expected.words_for(quantity.wanted), binomial(hits, games, chance), hits > games * chance)


def _far_off(expected: Expectation, counts: Mapping[Result, int]) -> set[float]:
    """The values that are too far out to believe: fewer than one class in 1,000 would have any game so far out.

    Among very many games, the chance that the table leaves unlisted is too large to prove that. So a value is also far
    off if it is past the listed ones by ten times their range.
    """
    chances = numbers_in(expected.chances)
    if math.fsum(chances.values()) < 0.5:
        return set()
    games = sum(counts.values())
    unlisted = 3 / expected.simulated if expected.simulated else max(0.0, 1 - math.fsum(expected.chances.values()))
    listed = sorted(chances)
    below = [0.0, *accumulate(chances[value] for value in listed)]
    reach = 10 * (listed[-1] - listed[0] + 1)

    def is_far(value: float) -> bool:
        if not chances.get(value) and value in (expected.allowed or ()):
            return False  # Only another way of playing gives this value, so it says something of the play.
        tail = min(below[bisect_right(listed, value)], below[-1] - below[bisect_left(listed, value)])
        is_past = not listed[0] - reach <= value <= listed[-1] + reach
        return is_past or 2 * games * (tail + unlisted) < _HARDLY_EVER

    return set(filter(is_far, numbers_in(counts)))


def _shift(expected: Expectation, counts: Mapping[Result, int], p_value: float) -> int:
    """1 or -1 if whole numbers that fit badly fit far better once that is taken from each, and otherwise 0."""
    whole = {value: count for value, count in counts.items() if type(value) is int}
    if p_value >= UNUSUAL or len(whole) < len(counts) or sum(counts.values()) < _GAMES_TO_SHOW_A_SHIFT:
        return 0
    for shift in (1, -1):
        moved: dict[Result, int] = {value - shift: count for value, count in whole.items()}
        if all(map(expected.allows, moved)):
            better = fit(moved, expected.chances, expected.simulated).p_value
            enough = 20 * p_value if better >= UNUSUAL else max(_HARDLY_EVER, 1000 * p_value)
            if better >= enough:
                return shift
    return 0
