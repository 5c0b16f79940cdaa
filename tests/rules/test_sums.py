"""`table.total` and `table.count` are the single dice and coins added up, wherever a game is used."""

from collections import Counter
from fractions import Fraction

import openpyxl
import pytest
from making import experiment

from oddsmith import OddsmithError, ask, check, export, simulate
from oddsmith._explain.diagrams import Grid
from oddsmith._rules.sums import Count, Total
from oddsmith._study.diagrams import diagrams
from oddsmith._study.engine import Engine
from oddsmith._study.match import Match, Mistyped, Terms
from oddsmith._words.play import turn_told

THIRD = Fraction(1, 3)
SMALL = [
    *(Total(number, sides) for number in range(5) for sides in (1, 2, 3, 6)),
    *(Count(number, chance) for number in (0, 1, 5) for chance in (0, THIRD, 0.5, 1)),
]


@pytest.mark.parametrize("chance", SMALL)
def test_the_weights_are_those_of_the_singles(chance):
    weights = Counter()
    for singles, weight in chance.throws():
        weights[sum(singles)] += weight
    assert dict(chance.outcomes()) == weights
    assert (chance.count(), chance.total) == (len(weights), weights.total())
    assert [sum(chance.example(outcome)) for outcome in weights] == list(weights)


def test_large_sums_are_exact():
    duel = experiment(lambda table: table.total(5, 20) > table.total(5, 20))
    assert ask(duel, "P(x)").fraction == Fraction(125242079809, 256000000000)
    assert ask(experiment(lambda table: table.count(30)), "P(x = 15)").fraction == Fraction(9694845, 67108864)
    assert ask(experiment(lambda table: table.total(100)), "Var(x)").fraction == Fraction(3500, 12)


@pytest.mark.parametrize("number", [2, 15])
def test_a_seed_gives_the_same_games_as_with_single_dice_and_coins(number):
    summed = experiment(lambda table: (table.total(number, 8), table.count(number, THIRD)))
    single = experiment(lambda table: (sum(table.dice(number, 8)), sum(table.flip(THIRD) for _ in range(number))))
    assert simulate(summed, 50, seed=3).columns() == simulate(single, 50, seed=3).columns()


def test_play_takes_and_tells_the_single_dice_and_coins():
    engine = Engine.of(experiment(lambda table: (table.total(3), table.count(3))))
    match = Match.of(Terms(engine, 1, real_dice=True))
    assert match.waiting.request() == "the 3 dice, with spaces between (1 to 6)"
    with pytest.raises(Mistyped):
        match.typed("11")
    match = match.typed("6 1 4")
    with pytest.raises(Mistyped, match="H for heads"):
        match.typed("2")
    match = match.typed("HtH")
    assert match.view.results == {"x": (11, 2)}
    assert turn_told(match.turns[-1].events) == "Rolled 6, 1 and 4. Flipped heads, tails and heads."


def test_a_match_throws_the_singles_from_the_seed():
    summed, single = (
        Match.of(Terms(Engine.of(experiment(outcome)), 5), ["e"]).turns[-1].events[0]
        for outcome in (lambda table: table.total(4), lambda table: table.dice(4))
    )
    assert (summed.singles, summed.value) == (single.value, sum(single.value))


def test_a_small_sum_is_drawn_a_die_at_a_time():
    engine = Engine.of(experiment(lambda table: table.total(2)))
    grid = diagrams(engine, engine.bind("P(x = 7)")).grid.figure
    assert isinstance(grid, Grid)
    assert [len(row) for row in grid.cells] == [6] * 6


@pytest.mark.parametrize(
    "outcome", [lambda table: table.total(5, 20), lambda table: table.count(30), lambda table: table.count(3, THIRD)]
)
def test_sums_are_drawn_explained_checked_and_exported(outcome, tmp_path):
    made = experiment(outcome)
    engine = Engine.of(made)
    assert diagrams(engine, engine.bind("P(x >= 2)")).tree
    assert ask(made, "P(x >= 2)", explain=True).steps
    assert ask(made, "Max(x)").witness[-1].events[0].singles
    assert not check(made)
    export(made, tmp_path / "sum.xlsx", "E(x)", trials=5, seed=1)
    assert openpyxl.load_workbook(tmp_path / "sum.xlsx").sheetnames


@pytest.mark.parametrize(
    ("outcome", "told"),
    [(lambda table: table.total(-1), "number of dice"), (lambda table: table.count(2.5), "number of tries")],
)
def test_a_bad_argument_is_named(outcome, told):
    with pytest.raises(OddsmithError, match=told):
        ask(experiment(outcome), "E(x)")
