from fractions import Fraction

import pytest
from making import game

from oddsmith import End, OddsmithError, ask, maximize, simulate, solve

WIN = maximize("win")


def monty_hall(_, table):
    car = table.roll(3, hidden=True)
    first = table.choose("player", (1, 2, 3))
    opened = table.pick({1, 2, 3} - {car, first})
    return End(win=table.choose("player", {1, 2, 3} - {opened}) == car)


def test_best_play_wins_monty_hall_two_times_in_three():
    assert ask(game(monty_hall, goal=WIN), "P(win)").fraction == Fraction(2, 3)
    assert simulate(game(monty_hall, goal=WIN), 2000, seed=1).ask("P(win)").value == pytest.approx(2 / 3, abs=0.04)
    assert len(solve(game(monty_hall, goal=WIN)).decisions) == 1


@pytest.mark.parametrize("strategy", ["best", lambda decision: decision.options[0]])
def test_the_order_of_the_options_gives_nothing_away(strategy):
    def turn(_, table):
        prize = table.roll(2, hidden=True)
        return End(win=table.choose("player", (prize, 3 - prize)) == prize)

    answer = ask(game(turn, goal=WIN), "P(win)", strategies={"player": strategy}, trials=500, seed=1)
    assert answer.fraction == Fraction(1, 2)
    assert answer.simulated.high < 0.6


def test_what_is_shown_can_be_used():
    def turn(_, table):
        die = table.roll(hidden=True)
        table.show(die % 2)
        return End(win=table.choose("player", range(1, 7)) == die)

    assert ask(game(turn, goal=WIN), "P(win)").fraction == Fraction(1, 3)
    assert [each.decision.seen for each in solve(game(turn, goal=WIN)).decisions] == [(1,), (0,)]


def test_a_hidden_outcome_may_not_reach_the_state():
    made = game(lambda state, table: End(win=table.choose("player", (1, 2)) == state), lambda t: t.roll(2, hidden=True))
    with pytest.raises(OddsmithError, match=r"[Dd]raw it when it is revealed"):
        ask(made, "P(win)")


def test_two_choices_are_not_simultaneous():
    def rock_paper_scissors(_, table):
        return End(win=(table.choose("A", range(3)) - table.choose("B", range(3))) % 3 == 1)

    assert ask(game(rock_paper_scissors, players=("A", "B"), goal=WIN), "P(win)").fraction == 0
