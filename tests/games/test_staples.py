"""The classroom staples, each against a formula or a separate computation."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb, factorial, perm, prod

import numpy as np
import pytest

from oddsmith import OddsmithError, ask, simulate, sweep
from oddsmith.games import (
    Birthday,
    Cards,
    Coins,
    Collector,
    Dice,
    HorseRace,
    Ladders,
    Marbles,
    MontyHall,
    Numbers,
    Pig,
    Spinner,
)

F = Fraction


@pytest.mark.parametrize(
    ("game", "question", "answer"),
    [
        (Coins(coins=10, chance=0.3), "P(heads = 4)", comb(10, 4) * F(3, 10) ** 4 * F(7, 10) ** 6),
        (Coins(coins=100), "P(heads >= 60)", F(sum(comb(100, k) for k in range(60, 101)), 2**100)),
        (Coins(), "P(heads = 3 | coin1 = 1)", F(1, 4)),
        (Dice(dice=3), "P(total = 9)", F(25, 216)),
        (Dice(dice=3), "P(total = 10)", F(27, 216)),
        (Dice(weights=(1, 1, 1, 1, 1, 3)), "P(die1 = die2)", F(5 + 9, 64)),
        (Marbles(marbles=(5, 3, 2), draws=4), "P(red = 2)", F(comb(5, 2) * comb(5, 2), comb(10, 4))),
        (Marbles(marbles=(5, 3, 2), draws=4, replace=True), "P(green = 1)", 4 * F(1, 5) * F(4, 5) ** 3),
        (Marbles(), "P(last = red | first = red)", F(2, 4)),
        (Marbles(), "P(first != red)", F(2, 5)),
        (Marbles(marbles=(10**6, 1)), "P(first = blue)", F(1, 10**6 + 1)),
        (Spinner(weights=(3, 2, 1), spins=4), "P(section1 = 2 and section2 = 1)", 12 * F(1, 4) * F(1, 3) * F(1, 6)),
        (Cards(), "P(aces >= 1)", 1 - F(comb(48, 2), comb(52, 2))),
        (Cards(deck=32, replace=True), "P(alike = 2)", F(1, 8)),
        (Cards(decks=2), "P(card1 = card2)", F(1, 103)),
        (Numbers(draws=3, high=12, replace=False), "E(largest)", F(3 * 13, 4)),
        (Numbers(draws=3, low=0, high=9), "P(different = 3)", F(72, 100)),
        (Pig(target=10), "P(win)", F(7776, 10961)),
        (MontyHall(), "P(win)", F(2, 3)),
        (MontyHall(doors=6, opened=2), "P(win)", F(5, 6 * 3)),
        (Birthday(), "P(shared)", 1 - F(perm(365, 23), 365**23)),
        (Birthday(people=9, days=7), "P(shared)", 1),
        (Collector(), "E(boxes)", F(147, 10)),
        (Collector(kinds=50), "E(boxes)", sum(F(50, k) for k in range(1, 51))),
        (Collector(), "P(boxes = 6)", F(factorial(6), 6**6)),
        (Ladders(), "Min(turns)", 7),
    ],
)
def test_known_answers(game, question, answer):
    assert ask(game, question).fraction == answer


def test_dice_against_counting_and_each_die_is_a_column():
    counts = Counter(map(sum, product(range(1, 5), repeat=3)))
    table = ask(Dice(dice=3, sides=4), "Dist(total)").table
    assert {total: chance.fraction for total, chance in table.items()} == {t: F(n, 64) for t, n in counts.items()}
    for row in simulate(Dice(dice=3), 20, seed=1).rows():
        assert list(row) == ["die1", "die2", "die3", "total"]
        assert row["die1"] + row["die2"] + row["die3"] == row["total"]


def test_unequal_toys_against_inclusion_and_exclusion():
    weights = (5, 3, 2, 1)
    mean = sum((-1) ** (k + 1) * F(11, sum(some)) for k in range(1, 5) for some in combinations(weights, k))
    assert ask(Collector(kinds=4, weights=weights), "E(boxes)").fraction == mean


def pig_by_value_iteration(target):
    states = [(i, j, k) for i in range(target) for j in range(target) for k in range(target - i)]
    value = dict.fromkeys(states, 0.0)
    for _ in range(100):
        for i, j, k in reversed(states):
            roll = (1 - value[j, i, 0] + sum(value.get((i, j, k + die), 1) for die in range(2, 7))) / 6
            value[i, j, k] = max(roll, 1 - value[j, i + k, 0]) if k else roll
    return value[0, 0, 0]


def test_pig_to_20():
    chance = ask(Pig(target=20), "P(win)").value
    assert round(chance, 6) == 0.615559
    assert chance == pytest.approx(pig_by_value_iteration(20), abs=1e-9)


def test_holding_at_n_can_be_swept_and_never_beats_best_play():
    swept = sweep(Pig(target=12), "P(win)", {"hold_at": [2, 6, 12]}, strategies={"first": "hold", "second": "exploit"})
    chances = [cell.fraction for cell in swept]
    assert chances[0] < chances[1] < chances[2] <= ask(Pig(target=12), "P(win)").fraction


@pytest.mark.parametrize(("sides", "length"), [(3, 3), (6, 2)])
def test_the_horse_race_against_a_race_in_continuous_time(sides, length):
    """Horse h steps at the rate p[h], on its own; it wins if its last step comes while the others still lack theirs."""
    rates = {total: F(n, sides**2) for total, n in Counter(map(sum, product(range(1, sides + 1), repeat=2))).items()}

    def chance(horse):
        others = ([rate**n / factorial(n) for n in range(length)] for each, rate in rates.items() if each != horse)
        behind = prod(map(np.polynomial.Polynomial, others)).coef
        last_step = rates[horse] ** length / factorial(length - 1)
        return float(sum(term * factorial(n + length - 1) for n, term in enumerate(behind)) * last_step)

    table = ask(HorseRace(length, sides), "Dist(winner)").table
    assert {horse: each.value for horse, each in table.items()} == pytest.approx({h: chance(h) for h in rates})


@pytest.mark.parametrize("exact", [True, False])
def test_ladders_against_a_dense_solve(exact):
    game = Ladders(exact=exact)
    moves = np.zeros((100, 106))
    for square, die in product(range(100), range(1, 7)):
        moves[square, square if exact and square + die > 100 else dict(game.jumps).get(square + die, square + die)] += 1
    means = np.linalg.solve(np.eye(100) - moves[:, :100] / 6, np.ones(100))
    assert ask(game, "E(turns)").value == pytest.approx(means[0], rel=1e-11)


@pytest.mark.parametrize(
    ("kind", "rules", "told"),
    [
        (Dice, {"weights": (1, 2)}, "each of the 6 sides"),
        (Spinner, {"weights": (0, 0)}, "above 0"),
        (Marbles, {"draws": 6}, "only 5 marbles"),
        (Cards, {"draws": 53}, "only 52 cards"),
        (Numbers, {"low": 5, "high": 4}, "too few numbers"),
        (MontyHall, {"opened": 2}, "at most 1"),
        (Collector, {"weights": (1, 1)}, "each of the 6 kinds"),
        (Ladders, {"jumps": ((3, 9), (3, 12))}, "same square"),
    ],
)
def test_impossible_rules(kind, rules, told):
    with pytest.raises(OddsmithError, match=told):
        kind(**rules)
