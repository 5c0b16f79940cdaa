"""Every question of every template, against a calculation that shares nothing with Oddsmith."""

from collections import Counter
from fractions import Fraction as F
from itertools import groupby, product
from math import comb, prod

import pytest

from oddsmith import ask
from oddsmith._rulesheets.games import game_of
from oddsmith._rulesheets.templates import templates


def shares(values):
    counts = Counter(values)
    return {value: F(count, counts.total()) for value, count in counts.items()}


def mean(chances):
    return sum(value * chance for value, chance in chances.items())


def two_spinners():
    totals = shares(map(sum, product(range(1, 4), range(1, 5))))
    return [totals, totals[2] + totals[4] + totals[6], F(3, 12), mean(totals)]


def marbles():
    return [F(4 * 3 + 3 * 2, 7 * 6), F(4 * 3, 7 * 6), F(3, 6), F(4, 7)]


def mystery_bag():
    return [{"red": F(1, 2), "blue": F(3, 10), "yellow": F(1, 5)}]


def carnival():
    profits = shares(prize - 3 for prize in [0, 0, 0, 0, 2, 2, 2, 5, 5, 10])
    return [mean(profits), F(3, 10), profits]


def is_it_fair():
    gaps = shares(abs(one - other) for one, other in product(range(6), repeat=2))
    return [gaps[0] + gaps[1] + gaps[2], gaps[3] + gaps[4] + gaps[5], gaps]


def free_throws():
    streaks = Counter()
    for shots in product((0, 1), repeat=8):
        longest = max(sum(run) for _, run in groupby(shots))
        streaks[longest] += prod(F(3 if hit else 2, 5) for hit in shots)
    return [sum(streaks[length] for length in range(4, 9)), dict(streaks), F(24, 5)]


def cereal_boxes():
    def within(boxes):
        return sum((-1) ** missed * comb(4, missed) * F(4 - missed, 4) ** boxes for missed in range(5))

    table = {boxes: within(boxes) - within(boxes - 1) for boxes in range(4, 12)}
    return [sum(F(4, left) for left in range(1, 5)), within(6), table]


def quiz():
    scores = {right: comb(5, right) * F(3 ** (5 - right), 4**5) for right in range(6)}
    return [scores[3] + scores[4] + scores[5], scores, F(5, 4)]


def first_to():
    def wins_in(rounds, chance):
        return comb(rounds - 1, 2) * chance**3 * (1 - chance) ** (rounds - 3)

    lengths = {rounds: wins_in(rounds, F(3, 5)) + wins_in(rounds, F(2, 5)) for rounds in (3, 4, 5)}
    return [sum(wins_in(rounds, F(3, 5)) for rounds in lengths), mean(lengths), lengths]


def false_positives():
    """Of 200 people, 10 are ill and 9 of those test positive, as do 19 of the 190 who are well."""
    return [F(9, 9 + 19), F(9 + 19, 200), F(1, 1 + 171)]


def push_your_luck():
    def drawing(points, tokens):
        ends = Counter({0: F(2, len(tokens) + 2)})
        for at, token in enumerate(tokens):
            stopping, going_on = {points + token: 1}, drawing(points + token, tokens[:at] + tokens[at + 1 :])
            assert mean(stopping) != mean(going_on), "a tie would leave the chance of each score open"
            for score, chance in max(going_on, stopping, key=mean).items():
                ends[score] += F(chance, len(tokens) + 2)
        return dict(ends)

    points = drawing(0, (1, 1, 1, 3, 3, 5))
    return [mean(points), points[0], points]


def secret_fingers():
    """Against 1 finger with chance p, the two replies are worth 3 - 5p and 7p - 4. They are equal when p is 7/12."""
    one = F(7, 12)
    return [3 - 5 * one, 2 * one * (1 - one)]


def bluff():
    """With these chances, Blue gains nothing by looking more or less often, nor Red by bluffing more or less."""
    bluffs, looks = F(1, 3), F(2, 3)
    points = {2: looks / 2, 1: (1 + bluffs) * (1 - looks) / 2, -1: (1 - bluffs) / 2, -2: bluffs * looks / 2}
    return [mean(points), points]


@pytest.mark.parametrize("name", templates())
def test_a_template_has_the_right_answers(name):
    game = game_of(templates()[name])()
    assert game.__doc__
    assert bool(list(game.what_ifs())) == (name != "mystery-bag")
    for question, expected in zip(game.questions, globals()[name.replace("-", "_")](), strict=True):
        answer = ask(game, question, trials=0)
        if isinstance(expected, dict):
            found = {value: theory.fraction for value, theory in answer.theory.table.items()}
            assert {value: found[value] for value in expected} == expected, question
        else:
            assert answer.fraction == expected, question
