from fractions import Fraction

import pytest

from oddsmith import ask
from oddsmith.games import Craps


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("P(win)", "244/495"),
        ("P(rolls = 1)", "1/3"),
        ("E(rolls)", "557/165"),
        ("Var(rolls)", "245672/27225"),
        ("P(win | rolls > 1)", "67/165"),
        ("P(rolls > 10)", "31834146749495/914039610015744"),
    ],
)
def test_known_answers(question, answer):
    assert ask(Craps(), question).fraction == Fraction(answer)


@pytest.mark.parametrize("sides", range(1, 13))
def test_the_textbook_formula_for_any_dice(sides):
    ways = {total: sides - abs(total - sides - 1) for total in range(2, 2 * sides + 1)}
    chance = sum(
        Fraction(count, sides**2) * (1 if total in (7, 11) else Fraction(count, count + ways.get(7, 0)))
        for total, count in ways.items()
        if total not in (2, 3, 12)
    )
    assert ask(Craps(sides), "P(win)").fraction == chance


def test_from_a_point():
    assert ask(Craps(), "P(win)", at={"point": 4}).fraction == Fraction(1, 3)


def test_a_point_that_is_the_out_total_wins():
    assert ask(Craps(out=8), "P(win)", at={"point": 8}).fraction == 1
