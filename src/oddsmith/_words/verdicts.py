"""What is said of one result of a class's games: how it was tested, how unusual it is, and what differs."""

from collections.abc import Sequence
from typing import NamedTuple

from oddsmith._values import in_words
from oddsmith._words.labels import capitalised

NOTHING_TO_TEST = "There is nothing that can be tested."
NO_VERDICT = "Check the rules too, and how the file was read. There is no verdict."
CHANCE_EXPLAINS = "Chance explains this."
MORE_GAMES_WOULD_TELL = "More games would tell."
CHECK_RULES_AND_RECORDS = "Check the rules and the records."
MEAN_IS_NO_SURPRISE = "The average alone would be no surprise."
_ALL_VALUES = "taking all the values together"
"""The heading over a verdict names one figure, so a verdict on the whole table of counts must say that it is."""

HOW_IT_WAS_TESTED = "How this was tested"
NO_TEST = "no test"
EXACT_BINOMIAL_TEST = "exact binomial test"
BINOMIAL_TEST = "binomial test"
NORMAL_TEST = "normal test of the mean"
CHERNOFF_BOUND = "Chernoff's bound on the mean"
TEST_OF_THE_MEAN = "test of the mean"


def chi_squared_test(groups: int) -> str:
    return f"chi-squared test on {groups} groups"


def how_tested(test: str, *, simulated_games: int | None, simulated_classes: int | None, left_out: int) -> str:
    """A test's name, followed by whatever qualifies it."""
    parts = [test]
    if simulated_games:
        parts.append(f"against {simulated_games:,} simulated games")
    if simulated_classes:
        parts.append(f"with {simulated_classes:,} simulated classes")
    if left_out:
        parts.append(f"without {left_out:,} of the games")
    return ", ".join(parts)


def check_the_records(games: int, impossible: int, far_off: int) -> str:
    faults = []
    if impossible:
        faults.append(f"the rules cannot give {_some_results(impossible, games)}")
    if far_off == 1:
        faults.append(f"{_some_results(far_off, games)} is far beyond what chance gives")
    elif far_off:
        faults.append(f"{_some_results(far_off, games)} are far beyond what chance gives")
    return f"Check the records first: {in_words(faults)}."


def _some_results(count: int, games: int) -> str:
    if count < games:
        return f"{count:,} of these {games:,} results"
    return "this result" if games == 1 else f"all {games:,} of these results"


def other_games_are_usual(observed: float | None, *, of_all_values: bool) -> str:
    if observed is None:
        return "In the other games the gap is no larger than chance often gives."
    if of_all_values:
        usual = f"{capitalised(_ALL_VALUES)}, their gaps are no larger than chance often gives."
        return f"{figure_of_other_games(observed)} {usual}"
    return f"The other games give {observed:.4g}, and that gap is no larger than chance often gives."


def figure_of_other_games(observed: float) -> str:
    return f"The other games give {observed:.4g}."


def how_often_such_a_gap(p_value: float, *, of_all_values: bool) -> str:
    classes = "nearly every class" if p_value > 0.95 else f"about {p_value:.0%} of classes"
    if of_all_values:
        return f"{capitalised(_ALL_VALUES)}, gaps at least this large come up in {classes}."
    return f"A gap at least this large comes up in {classes}."


def mean_leans(*, is_high: bool) -> str:
    return f"The average alone is on the {'high' if is_high else 'low'} side."


def value_leans(label: str, *, is_high: bool) -> str:
    return f"The count of “{label}” alone is on the {'high' if is_high else 'low'} side."


def value_is_no_surprise(label: str) -> str:
    return f"The count of “{label}” alone would be no surprise."


def a_little_unusual(p_value: float, *, of_all_values: bool) -> str:
    if of_all_values:
        return f"This is a little unusual: {_ALL_VALUES}, chance gives gaps this large in {_how_rarely(p_value)}."
    return f"This is a little unusual: chance gives a gap this large in {_how_rarely(p_value)}."


def more_than_chance(p_value: float, *, of_all_values: bool) -> str:
    if of_all_values:
        return f"This is more than chance explains: {_ALL_VALUES}, it gives gaps this large in {_how_rarely(p_value)}."
    return f"This is more than chance explains: it gives a gap this large in {_how_rarely(p_value)}."


def _how_rarely(p_value: float) -> str:
    return "fewer than 1 class in 1,000" if p_value < 0.001 else f"about 1 class in {1 / p_value:.0f}"


class Gap(NamedTuple):
    """How often a value came up, and how often it was expected to."""

    label: str
    games: int
    expected: float


def counts_differ(gaps: Sequence[Gap]) -> str:
    return f"What differs is how often each value came up: {_listed(gaps)}."


def both_values(gaps: Sequence[Gap]) -> str:
    return f"Here {_listed(gaps)}."


def values_that_differ_most(gaps: Sequence[Gap]) -> str:
    return f"Of all the values, these differ most: {_listed(gaps)}."


def mean_is_off(gaps: Sequence[Gap], *, is_high: bool) -> str:
    if is_high:
        return f"The average is too high: {_listed(gaps)}."
    return f"The average is too low: {_listed(gaps)}."


def _listed(gaps: Sequence[Gap]) -> str:
    return in_words(map(_gap, gaps))


def _gap(gap: Gap) -> str:
    if gap.expected >= 10:
        expected = f"{gap.expected:,.0f}"
    elif gap.expected >= 0.01:
        expected = f"{gap.expected:.2g}"
    else:
        expected = "0"
    if gap.games == 0:
        return f"“{gap.label}” never came up (expected about {expected})"
    if gap.games == 1:
        return f"“{gap.label}” came up once (expected about {expected})"
    return f"“{gap.label}” came up {gap.games:,} times (expected about {expected})"
