"""SKUNK's shortcut, held to a plain calculation and to the general engine."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from oddsmith import End, ask, solve
from oddsmith._errors import OddsmithError
from oddsmith._rules.plays import scripted
from oddsmith._study.engine import Engine
from oddsmith.games import Skunk
from oddsmith.games._skunk.rules import SkunkRules


def best_average(rounds=5, sides=6, wipe_out=True, at=(1, 0, 0), most=60):
    """In floats, a throw at a time. Nobody may roll with a pot past `most`, which is far beyond any that pays."""

    @cache
    def worth(number, banked, pot):
        if number > rounds:
            return banked
        stopping = worth(number + 1, banked + pot, 0) if pot else 0
        if pot > most:
            return stopping
        rolling = 0
        for one, other in product(range(1, sides + 1), repeat=2):
            if one > 1 and other > 1:
                rolling += worth(number, banked, pot + one + other)
            else:
                rolling += worth(number + 1, 0 if one == other and wipe_out else banked, 0)
        return max(stopping, rolling / sides**2)

    return worth(*at)


@pytest.mark.parametrize("rules", [{}, {"wipe_out": False, "rounds": 2}, {"sides": 3, "rounds": 3}, {"rounds": 1}])
def test_best_play_matches_a_plain_calculation(rules):
    theory = ask(Skunk(**rules), "E(score)", trials=0).theory
    assert theory.fraction is not None
    assert theory.value == pytest.approx(best_average(**rules), abs=1e-10)


@pytest.mark.parametrize(("banked", "best"), [(0, "roll"), (80, "stop")])
def test_a_large_bank_makes_the_same_pot_too_risky(banked, best):
    solution = solve(Skunk(), at={"round": 5, "banked": banked, "pot": 14})
    assert [move.move for move in solution.decisions[0].moves if move.best] == [best]
    assert solution.theory.value == pytest.approx(best_average(at=(5, banked, 14)))


def test_an_exact_tie_is_a_tie():
    """Here one more roll gains 200/36, and loses (11 × 12 + 68)/36."""
    (decision,) = solve(Skunk(), at={"round": 5, "banked": 68, "pot": 12}).decisions
    assert [(move.best, move.theory.fraction) for move in decision.moves] == [(True, 80), (True, 80)]


def mixed(decision):
    return {"roll": 1, "stop": 2} if decision.state.pot < 12 else "stop"


@pytest.mark.parametrize("play", ["timid", "hold", mixed])
@pytest.mark.parametrize("at", [{}, {"round": 2, "banked": 7, "pot": 5}])
def test_fixed_strategies_match_the_general_engine(play, at):
    def table(kind):
        theory = ask(kind(rounds=3, sides=4, stop_at=11), "Dist(score)", strategies={"player": play}, at=at).table
        return {score: chance.fraction for score, chance in theory.items()}

    assert table(Skunk) == table(SkunkRules)


def test_one_timid_round_is_worth_what_the_good_rolls_add():
    assert ask(Skunk(rounds=1), "E(score)", strategies={"player": "timid"}).fraction == Fraction(200, 36)


@pytest.mark.parametrize(("wipe_out", "score"), [(True, 4), (False, 15)])
def test_a_single_one_loses_the_pot_and_a_double_loses_everything(wipe_out, score):
    rounds = [(5, 6), "stop"], [(3, 3), "roll", (1, 4)], [(2, 3), "roll", (1, 1)], [(2, 2), "stop"], [(6, 1)]
    turns = scripted(Engine.of(Skunk(wipe_out=wipe_out)).setup, [step for steps in rounds for step in steps])
    assert turns[-1].outcome == End(score=score)


def test_random_play_has_no_theory_since_it_has_no_largest_score():
    answer = ask(Skunk(), "E(score)", strategies={"player": "random"}, trials=100, seed=1)
    assert answer.theory is None
    assert answer.simulated.counted == 100


@pytest.mark.parametrize("at", [{"round": 6}, {"pot": -1}, {"banked": 5}])
def test_a_position_that_cannot_occur_is_refused(at):
    with pytest.raises(OddsmithError, match="cannot occur"):
        ask(Skunk(), "E(score)", at=at)
