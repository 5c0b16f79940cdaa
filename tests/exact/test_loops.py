"""Endless play, stalling, infinite means, and answers too costly for fractions."""

import math
from fractions import Fraction

import pytest
from making import Pig, experiment, game

from oddsmith import Budget, End, OddsmithError, ask, maximize, minimize, solve
from oddsmith.games import Craps


def wait_or_pay(state, table):
    if table.choose("player", ("pay", "wait")) == "wait":
        return state
    table.tally("cost")
    return End(paid=True)


def test_a_free_wait_makes_the_least_cost_zero():
    answers = ask(game(wait_or_pay, goal=minimize("cost")), ["E(cost)"])
    assert [(answer.question, answer.fraction) for answer in answers] == [("E(cost)", 0), ("P(ends)", 0)]
    assert ask(game(wait_or_pay, goal=minimize("cost")), "E(cost)", budget=Budget(work=1)).value == pytest.approx(0)


def test_splitting_ties_with_a_free_wait_still_finishes():
    made = game(wait_or_pay, goal=maximize("paid"))
    assert [move.best for move in solve(made).decisions[0].moves] == [True, True]
    assert ask(made, "P(ends)").fraction == 1


def stuck_half_the_time(step):
    def turn(state, table):
        if state == 0:
            table.tally("fee", 3)
            return End(win=True) if table.flip() else 1
        table.tally("steps", step(table))
        return 1

    return game(turn)


def test_endless_play_scores_its_tallies_and_nothing_more():
    made = stuck_half_the_time(lambda table: 1)
    answers = ask(made, ["P(win)", "P(not win)", "E(win)", "E(fee)", "E(steps | ends)", "Var(fee + win)"])
    assert [answer.fraction for answer in answers] == [Fraction(1, 2), 0, Fraction(1, 2), 3, 0, Fraction(1, 4), 0.5]
    assert [ask(made, question).value for question in ("E(steps)", "E(-steps)", "SD(steps)")] == [
        math.inf,
        -math.inf,
        math.inf,
    ]
    assert ask(made, "Dist(win)").tail.fraction == Fraction(1, 2)


def test_a_drifting_total_is_infinite_and_one_with_no_limit_is_refused():
    assert ask(stuck_half_the_time(lambda table: table.pick((-2, 1))), "E(steps)").value == -math.inf
    with pytest.raises(OddsmithError, match="no limit"):
        ask(stuck_half_the_time(lambda table: table.pick((-1, 1))), "E(steps)")


@pytest.mark.parametrize(("target", "chance"), [(10, Fraction(7776, 10961)), (2, Fraction(6, 7))])
def test_two_player_pig(target, chance):
    assert ask(Pig(target), "P(win)").fraction == chance


def test_under_a_float_solved_best_only_the_goal_is_bounded():
    goal, other = ask(Pig(), ["P(win)", "Var(win)"], budget=Budget(work=1), trials=200, seed=1)
    assert goal.kind == "bounded"
    assert abs(Fraction(goal.value) - Fraction(7776, 10961)) <= goal.error < 1e-11
    assert (other.kind, other.theory) == ("estimated", None)
    assert "floats" in other.reason
    against_random = ask(Pig(), "P(win)", strategies={"second": "random"}, budget=Budget(work=1), trials=0)
    assert against_random.theory is None


def test_slow_leaks_do_not_fool_the_bounds():
    """Sweeps here change by a ten-millionth, long before they are near the answer."""

    def turn(state, table):
        return End(win=table.flip(0.3)) if table.flip(1e-7) else 1 - state

    answer = ask(game(turn), "P(win)", budget=Budget(work=1))
    assert answer.kind == "bounded"
    assert abs(answer.value - 0.3) <= answer.error < 1e-6


@pytest.mark.parametrize(("work", "kind"), [(10**7, "exact"), (1, "bounded")])
def test_gamblers_ruin(work, kind):
    def turn(state, table):
        table.tally("bets")
        state += 1 if table.flip() else -1
        return End(win=state > 0) if state in (-100, 200) else state

    win, bets, spread = ask(game(turn), ["P(win)", "E(bets)", "Var(bets)"], budget=Budget(work=work))
    for answer, truth in ((win, Fraction(1, 3)), (bets, 20_000), (spread, Fraction(20_000 * 49_998, 3))):
        assert answer.kind == kind
        assert abs((answer.fraction or Fraction(answer.value)) - truth) <= answer.error <= truth / 10**8


def test_an_event_that_needs_endless_totals_is_bounded():
    def turn(state, table):
        table.tally("flips")
        return End() if table.flip() else state

    answer = ask(game(turn), "P(flips % 2 = 1)")
    assert answer.kind == "bounded"
    assert abs(Fraction(answer.value) - Fraction(2, 3)) <= answer.error < 1e-12
    assert ask(game(turn), "E(1 / flips)", seed=1, trials=100).kind == "estimated"


def test_an_endless_table_is_cut_and_the_rest_is_one_tail():
    answer = ask(Craps(), "Dist(rolls)")
    assert answer.kind == "exact"
    assert answer.table[2].fraction == Fraction(61, 324)
    assert answer.tail.fraction == ask(Craps(), f"P(rolls > {max(answer.table)})").fraction < 1e-6
    assert sum(chance.fraction for chance in answer.table.values()) + answer.tail.fraction == 1


def test_extremes_in_a_loop():
    assert ask(Craps(), "Max(rolls)").value == ask(Craps(), "Count(rolls)").value == math.inf
    assert ask(Craps(), "Count(rolls | rolls < 5)").fraction == 4
    shortest = ask(Craps(), "Min(rolls | win and rolls > 2)")
    assert (shortest.fraction, len(shortest.witness), shortest.witness[-1].outcome) == (3, 4, End(win=True))


def test_a_goal_that_is_not_a_sum_of_tallies():
    def turn(state, table):
        table.tally("score", 1 if table.choose("player", ("safe", "bold")) == "safe" else 3 * table.flip(0.25))
        return End() if state else 1

    made = game(turn, derived={"win": "score >= 4"}, goal=maximize("win"))
    assert ask(made, "P(win)").fraction == Fraction(1, 4)
    assert ask(made, "P(win)", trials=2000, seed=1).simulated.value == pytest.approx(0.25, abs=0.03)


def test_an_irrational_result_is_never_called_exact():
    answer = ask(experiment(lambda table: math.sqrt(table.roll())), "E(x)")
    assert answer.kind == "bounded"
    assert answer.value == pytest.approx(sum(map(math.sqrt, range(1, 7))) / 6)
    assert ask(experiment(lambda table: table.roll() / 10), "E(x)").fraction == Fraction(7, 20)


def test_a_rational_spread_is_exact():
    assert ask(experiment(lambda table: table.flip()), "SD(x)").fraction == Fraction(1, 2)
    assert ask(experiment(lambda table: table.roll()), "SD(x)").kind == "bounded"


@pytest.mark.parametrize("question", ["P(x = 0)", "P(x > 0)", "P(x // 1 = 0)"])
def test_rounding_never_decides_an_event(question):
    answer = ask(experiment(lambda table: 0.1 * table.roll() - 0.3), question, trials=100, seed=1)
    assert (answer.kind, "rounding" in answer.reason) == (None, True)
    assert ask(experiment(lambda table: math.sqrt(table.roll())), "P(x > 1.5)").fraction == Fraction(2, 3)


def test_a_large_float_is_not_taken_for_a_decimal():
    assert ask(experiment(lambda _: math.exp(15)), "E(x)").kind == "bounded"
    assert ask(experiment(lambda _: 1234567.89), "E(x)").fraction == Fraction(123456789, 100)


def test_floats_in_the_goal_prove_no_tie():
    def turn(_, table):
        bet = table.choose("player", (False, True))
        return End(bet=bet, joy=math.log(table.pick((3, 12)) if bet else 6))

    joy, bet = ask(game(turn, goal=maximize("joy")), ["E(joy)", "P(bet)"], trials=400, seed=1)
    assert (joy.kind, bet.kind) == ("bounded", "estimated")
    assert bet.value == pytest.approx(0.5, abs=0.1)


def test_a_goal_that_compares_a_tally_in_a_loop():
    def turn(state, table):
        if table.choose("player", ("go", "stop")) == "stop":
            return End()
        table.tally("score")
        return End() if table.flip(0.2) else state

    assert ask(game(turn, derived={"ok": "score >= 3"}, goal=maximize("ok")), "P(ok)").fraction == Fraction(16, 25)


def test_a_goal_that_has_no_value_in_endless_play_gets_no_theory():
    def turn(state, table):
        if not state:
            state = table.choose("player", (1, 5))
            table.tally("cost", state)
        return End() if state == 1 else state

    answer = ask(game(turn, derived={"pay": "max(cost, 0)"}, goal=minimize("pay")), "E(pay)", trials=0)
    assert (answer.theory, "for ever" in answer.reason) == (None, True)
