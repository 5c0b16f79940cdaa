"""A verdict agrees with the figures beside it, and says what differs."""

import random
from collections import Counter

import pytest

from oddsmith import Budget, End, Game
from oddsmith._class import expectations
from oddsmith._class.comparison import comparison
from oddsmith._class.expectations import expected_of
from oddsmith._class.judgement import compared
from oddsmith._class.significance import mean_gap
from oddsmith._class.verdicts import Level
from oddsmith._sheets.games import Games
from oddsmith._study.engine import Engine
from oddsmith.games import Craps, Dice


class Wheel(Game):
    def turn(self, state, table):
        return End(colour=table.pick(["blue", "green", "red", "white"]))


DIE, CRAPS, WHEEL = Engine.of(Dice(dice=1)), Engine.of(Craps()), Engine.of(Wheel())


def test_an_equal_mean_with_unequal_counts():
    result = compared(expected_of(DIE, "total"), {1: 30, 6: 30})
    assert result.observed == result.expected
    assert "The average alone would be no surprise" in result.verdict
    assert "“1” came up 30 times (expected about 10)" in result.verdict
    assert "never came up" in result.verdict


@pytest.mark.parametrize(("counts", "way"), [({5: 20, 6: 30, 1: 2}, "high"), ({1: 30, 2: 20, 6: 2}, "low")])
def test_a_mean_that_is_off_is_named(counts, way):
    assert f"The average is too {way}" in compared(expected_of(DIE, "total"), counts).verdict


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        ([25, 31, 22, 22], "Taking all the values together, gaps at least this large come up in about 57% of classes."),
        ([35, 22, 22, 21], "of classes. The count of “blue” alone is on the high side."),
        ([25, 36, 14, 25], "unusual: taking all the values together, chance gives gaps this large in about 1 class"),
        ([25, 60, 5, 10], "fewer than 1 class in 1,000. The count of “blue” alone would be no surprise."),
    ],
)
def test_a_test_of_every_value_is_not_told_as_a_test_of_the_one_in_the_heading(counts, said):
    result = compared(expected_of(WHEEL, "colour"), dict(zip(["blue", "green", "red", "white"], counts, strict=True)))
    assert "blue" in result._words and said in result.verdict


def test_a_verdict_says_whether_it_is_on_all_the_values_or_on_the_figure_above_it():
    assert "Taking all the values together" in compared(expected_of(DIE, "total"), {1: 2, 3: 2, 6: 1}).verdict
    assert "Taking all the values together" in compared(expected_of(DIE, "total"), {1: 2, 3: 2, 7: 1}).verdict
    assert "A gap at least this large" in compared(expected_of(CRAPS, "win"), {True: 14, False: 16}).verdict
    by_the_mean = compared(expected_of(CRAPS, "rolls"), {1: 7, 2: 4, 3: 3, 4: 2, 5: 1, 26: 1, 27: 1, 28: 1})
    assert "of the mean" in by_the_mean.test and "a gap this large" in by_the_mean.verdict


def test_too_many_wins():
    assert (
        "“Won” came up 45 times (expected about 25)"
        in compared(expected_of(CRAPS, "win"), {True: 45, False: 5}).verdict
    )


@pytest.mark.parametrize("odd", [10**99, 500, 41, 0, 500.5])
def test_one_wild_game_is_never_explained_by_chance(odd):
    result = compared(expected_of(CRAPS, "rolls"), {1: 7, 2: 4, 3: 3, 4: 2, 6: 2, 9: 1, odd: 1})
    assert (*result.impossible, *result.far_off) == (odd,)
    assert result.verdict.startswith("Check the records first")
    assert "Chance explains" not in result.verdict


def test_long_games_that_the_groups_of_the_test_would_hide():
    counts = {1: 7, 2: 4, 3: 3, 4: 2, 5: 1}
    result = compared(expected_of(CRAPS, "rolls"), counts | {26: 1, 27: 1, 28: 1})
    assert result.p_value < 0.01
    assert "The average is too high" in result.verdict
    assert "on the high side" in compared(expected_of(CRAPS, "rolls"), counts | {19: 3}).verdict


def test_wild_cells_are_named_by_row(oddsmith, tmp_path):
    (tmp_path / "class.csv").write_text("rolls\n1e99\n500.5\n3\n")
    found = oddsmith("compare", "craps", tmp_path / "class.csv", "--json").json
    assert "rolls = 500.5 (line 3)" in found["warnings"][0]
    assert "rolls = 1e+99 (line 2)" in found["warnings"][1]
    assert "There is no verdict" in found["results"][0]["verdict"]


@pytest.mark.parametrize("chances", [{0: 0.999, 1000: 0.001}, {value: 0.5**value for value in range(1, 30)}])
@pytest.mark.parametrize("games", [3, 300])
def test_the_test_of_the_mean_does_not_cry_wolf(chances, games):
    draw = random.Random(1)
    classes = [Counter(draw.choices(list(chances), chances.values(), k=games)) for _ in range(300)]
    assert sum(mean_gap(counts, chances).test.p_value < 0.01 for counts in classes) <= 7


@pytest.mark.parametrize(
    ("counts", "level", "headline"),
    [
        ({True: 25, False: 25}, Level.USUAL, "Chance explains this."),
        ({True: 33, False: 17}, Level.A_LITTLE_UNUSUAL, "This is a little unusual"),
        ({True: 45, False: 5}, Level.MORE_THAN_CHANCE, "This is more than chance explains"),
        ({True: 25, False: 25, 7: 1}, Level.BAD_RECORDS, "Check the records first"),
    ],
)
def test_a_verdict_comes_as_data_too(counts, level, headline):
    result = compared(expected_of(CRAPS, "win"), counts)
    assert result._verdict.level is level
    assert result._verdict.headline.startswith(headline)
    assert result.verdict == f"{result._verdict.headline} {result._verdict.detail}"


def test_a_simulation_is_kept_only_if_it_is_whole(monkeypatch):
    engine, games = Engine.of(Craps(), budget=Budget(paths=1)), Games(["win", "rolls"])
    games.add((True, 1), "line 1")
    sizes, simulate = [30, 19_999, 20_000], expectations.quick_sample
    monkeypatch.setattr(expectations, "quick_sample", lambda engine, *_: simulate(engine, sizes.pop(0), 0, None))
    short = comparison(engine, games)
    assert all("against 30 simulated games" in result.test for result in short)
    assert "only 30 simulated games" in short.warnings[0]
    assert [expected_of(engine, "rolls").simulated for _ in range(3)] == [19_999, 20_000, 20_000]
