"""The hook by which a game offers theory a smaller game."""

from fractions import Fraction
from math import comb

import pytest

from oddsmith import End, Game, OddsmithError, ask, hook, simulate


class Heads(Game):
    chance: Fraction = Fraction(1, 2)

    def start(self, table):
        return 0

    def turn(self, tossed, table):
        table.tally("heads", table.flip(self.chance))
        return End() if tossed == 29 else tossed + 1


class Tosses(Game):
    tosses: int = 30
    claimed: Fraction = Fraction(1, 2)

    def turn(self, state, table):
        sides = [table.flip() for _ in range(self.tosses)]
        return End(heads=sum(sides), first=sides[0])

    @hook
    def smaller_game(self, wanted):
        return Heads(self.claimed)


def test_a_large_game_is_answered_and_explained_by_its_smaller_one():
    answer = ask(Tosses(), "P(heads = 15)", explain=True)
    assert answer.fraction == Fraction(comb(30, 15), 2**30) and answer.steps
    assert (ask(Tosses(), "Max(heads)").value, ask(Tosses(), "Max(heads)").witness) == (30, None)
    assert set(next(simulate(Tosses(), 1, seed=1).rows())) == {"heads", "first"}


def test_a_small_game_is_listed_itself():
    assert ask(Tosses(tosses=4), "E(heads)").fraction == 2


def test_a_simulation_of_the_game_itself_withdraws_a_wrong_answer():
    answer = ask(Tosses(claimed=Fraction(1, 3)), "E(heads)", trials=300, seed=1)
    assert answer.theory is None and answer.simulated.value == pytest.approx(15, abs=1)


def test_a_smaller_game_must_have_what_is_wanted():
    with pytest.raises(OddsmithError, match="`smaller_game` gives has no result called 'first'"):
        ask(Tosses(), "P(first)")


def test_a_game_that_plays_differently_does_not_inherit_it():
    class Doubled(Tosses):
        def turn(self, state, table):
            return End(heads=2 * sum(table.dice(30, 2)))

    assert ask(Doubled(), "E(heads)", trials=0).fraction == 90
