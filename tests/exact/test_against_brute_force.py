"""Small random games, held against oracles that share no code with the solver."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from making import game

from oddsmith import Budget, End, OddsmithError, ask, maximize, minimize, simulate, solve
from oddsmith._study.cache import Cache

PLAYERS = ("A", "B")
ALMOST_ONE = 1 - Fraction(1, 10**40)
_WORK = Cache()


@st.composite
def tables(draw, gains=(0, 0, 0, 1, 2), deciders=2, loops=True):
    """For each state, its owner and options. An option lists (weight, gain, next state or (prize,))."""
    size = draw(st.integers(1, 4))
    table = []
    for state in range(size):
        onward = list(range(0 if loops else state + 1, size)) * 2 + [(-2,), (0,), (3,)]
        outcome = st.tuples(st.integers(1, 3), st.sampled_from(gains), st.sampled_from(onward))
        options = st.lists(st.lists(outcome, min_size=1, max_size=3), min_size=1, max_size=3 if deciders else 1)
        table.append((draw(st.integers(0, max(0, deciders - 1))), draw(options)))
    return table


def game_of(table, **declared):
    _WORK.clear()

    def turn(state, dealer):
        owner, options = table[state]
        option = options[dealer.choose(PLAYERS[owner], range(len(options)))]
        _, gain, onward = option[dealer.pick({index: outcome[0] for index, outcome in enumerate(option)})]
        dealer.tally("points", gain)
        return End(prize=onward[0]) if isinstance(onward, tuple) else onward

    results = {"points": "", "prize": ""}
    return game(turn, players=PLAYERS, results=results, derived={"total": "points + prize"}, **declared)


def discounted(table, moves):
    """Gaussian elimination on the whole matrix. A discount this slight changes a finite total by less than 1e-30."""
    size = len(table)
    rows = [[Fraction(i == j) for j in range(size + 1)] for i in range(size)]
    for state, row in enumerate(rows):
        option = table[state][1][moves[state]]
        for weight, gain, onward in option:
            chance = Fraction(weight, sum(outcome[0] for outcome in option))
            row[size] += chance * (gain + (onward[0] if isinstance(onward, tuple) else 0))
            if not isinstance(onward, tuple):
                row[onward] -= chance * ALMOST_ONE
    for pivot in reversed(range(size)):
        for row in rows[:pivot]:
            factor = row[pivot] / rows[pivot][pivot]
            row[:] = [mine - factor * theirs for mine, theirs in zip(row, rows[pivot], strict=True)]
    return rows[0][size] / rows[0][0]


def minimax(table, sign):
    """Try every way for A to play against every way for B."""
    replies = {}
    for moves in product(*(range(len(options)) for _, options in table)):
        own = tuple(move for move, (owner, _) in zip(moves, table, strict=True) if owner == 0)
        replies.setdefault(own, []).append(discounted(table, moves) * sign)
    value = max(map(min, replies.values())) * sign
    return math.copysign(math.inf, value) if abs(value) > 10**20 else value


def agrees(theory, truth):
    if math.isinf(truth):
        return theory.value == truth
    found = Fraction(theory.value) if theory.fraction is None else theory.fraction
    return abs(found - truth) <= Fraction(theory.error) + Fraction(1, 10**30)


@pytest.fixture(autouse=True)
def _less_setting_up(monkeypatch):
    """The search for mistakes in the rules would take most of the time, and these tests are about the solvers."""
    monkeypatch.setattr("oddsmith._study.trial._GAMES", 2)
    monkeypatch.setattr("oddsmith._study.trial._TURNS", 10)
    monkeypatch.setattr("oddsmith._study.set_order._TURNS_TO_GLANCE", 10)
    monkeypatch.setattr("oddsmith._study.engine.Cache", lambda: _WORK)


@settings(max_examples=400)
@given(st.one_of(tables(), tables(deciders=1), tables(gains=(0,)), tables(gains=(0, 0, -1))), st.sampled_from([1, -1]))
def test_best_play_with_loops_and_stalls(table, sign):
    made = game_of(table, goal=(maximize if sign > 0 else minimize)("total"))
    truth = minimax(table, sign)
    solution = solve(made)
    assert solution.theory.kind == "exact"
    assert agrees(solution.theory, truth)
    assert all(agrees(move.theory, truth) for move in solution.decisions[0].moves if move.best)
    # Not the goal itself, so this comes from following the best moves, with ties split evenly.
    assert agrees(ask(made, "E(total + 0)").theory, truth)
    assert agrees(ask(made, "E(total)", strategies={"B": "exploit"}).theory, truth)


@settings(max_examples=300)
@given(tables(gains=(-2, -1, 0, 0, 1, 2)))
def test_gains_and_losses_give_the_right_mean_or_a_refusal(table):
    try:
        theory = ask(game_of(table, goal=maximize("total")), "E(total)").theory
    except OddsmithError as error:
        assert "no limit" in str(error) and can_go_on_for_ever(table)
    else:
        assert agrees(theory, minimax(table, 1))


@settings(max_examples=150)
@given(tables(gains=(-1, 0, 0, 1)))
def test_a_bound_in_floats_holds_the_truth(table):
    made = game_of(table, goal=maximize("total"))
    try:
        theory = ask(made, "E(total)", budget=Budget(work=1), trials=0).theory
    except OddsmithError as error:
        assert "no limit" in str(error) and can_go_on_for_ever(table)
        return
    if theory is None:
        assert can_go_on_for_ever(table)  # Floats may give up only where play need never end.
    else:
        assert agrees(theory, minimax(table, 1))
        assert theory.error < 1e-9


def can_go_on_for_ever(table):
    """Whether there are states in each of which some option is sure to lead to one of them again."""
    safe = set(range(len(table)))
    for _ in table:
        safe = {at for at in safe if any(all(each[2] in safe for each in option) for option in table[at][1])}
    return bool(safe)


def endings(table, turns):
    """The chance of each (points, prize) within so many turns of random play, and the chance that play goes on."""
    ended, going = Counter(), Counter({(0, 0): Fraction(1)})
    for _ in range(turns):
        before, going = going, Counter()
        for (state, points), chance in before.items():
            options = table[state][1]
            for option in options:
                for weight, gain, onward in option:
                    share = chance * weight / sum(outcome[0] for outcome in option) / len(options)
                    if isinstance(onward, tuple):
                        ended[points + gain, onward[0]] += share
                    else:
                        going[onward, points + gain] += share
    return ended, going.total()


@settings(max_examples=120)
@given(tables(gains=(-1, 0, 1, 2, Fraction(1, 2)), loops=False), st.sampled_from([1, 10**7]))
def test_every_question_without_loops(table, work):
    made, (ended, _) = game_of(table), endings(table, 4)

    def theory(question):
        return ask(made, question, budget=Budget(work=work)).theory

    def mean(function):
        return sum(chance * function(*row) for row, chance in ended.items())

    assert agrees(theory("P(points > prize)"), mean(lambda points, prize: points > prize))
    assert agrees(theory("E(points * prize - abs(points))"), mean(lambda points, prize: points * prize - abs(points)))
    assert agrees(theory("Var(total)"), mean(lambda *row: sum(row) ** 2) - mean(lambda *row: sum(row)) ** 2)
    assert theory("Max(points * prize)").fraction == max(points * prize for points, prize in ended)
    assert theory("Min(total)").fraction == min(map(sum, ended))
    assert theory("Count(points)").fraction == len({points for points, _ in ended})
    listed = theory("Dist(points)").table
    assert listed.keys() == {points for points, _ in ended}
    assert all(agrees(listed[value], mean(lambda points, _: points == value)) for value in listed)  # noqa: B023
    if share := mean(lambda points, _: points % 2 == 0):
        assert agrees(theory("E(total | points % 2 = 0)"), mean(lambda a, b: (a + b) * (a % 2 == 0)) / share)
    else:
        with pytest.raises(OddsmithError, match="cannot happen"):
            theory("E(total | points % 2 = 0)")


@settings(max_examples=100)
@given(tables(deciders=0))
def test_events_on_a_tally_with_loops(table):
    made, (ended, going) = game_of(table), endings(table, 25)
    for question, event in (
        ("P(points <= 3)", lambda points, _: points <= 3),
        ("P(points > 2 and prize = 3)", lambda points, prize: points > 2 and prize == 3),
        ("P(ends)", lambda *_: True),
    ):
        so_far = sum(chance for row, chance in ended.items() if event(*row))
        assert so_far <= ask(made, question).fraction <= so_far + going
    if ended:
        least = ask(made, "Min(points)")
        assert least.fraction == min(points for points, _ in ended)
        assert sum(turn.tallies.get("points", 0) for turn in least.witness) == least.fraction


@settings(max_examples=25)
@given(tables(loops=False))
def test_simulated_best_play_matches_theory(table):
    made = game_of(table, goal=maximize("total"))
    estimate = simulate(made, 1500, seed=1).ask("E(total)")
    assert abs(estimate.value - ask(made, "E(total)").value) <= (estimate.high - estimate.low) * 1.1 + 1e-9
