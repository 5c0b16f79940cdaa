"""A game that is too large is refused after little work, and one that is within the budget never is."""

from fractions import Fraction

import pytest
from making import Pig, game

from oddsmith import Budget, End, ask
from oddsmith._exact import cut_off
from oddsmith._exact.census import Census
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.refusals import what_grew
from oddsmith._study.engine import Engine

BUDGET = Budget(states=10_000, paths=200_000)


def census_of(made, budget=BUDGET):
    engine = Engine.of(made, budget=budget)
    return Census(engine.setup, dict.fromkeys(engine.setup.players))


@pytest.fixture
def listed(monkeypatch):
    """For each turn that is listed in the plain way, the budget of that listing."""
    budgets, expand = [], Explorer.expand
    monkeypatch.setattr(Explorer, "expand", lambda self, node: budgets.append(self.budget) or expand(self, node))
    return budgets


def ends_by_chance(level, table):
    return End(x=level > 2) if table.flip() else level * 0.9 + table.roll()


def ends_at_a_threshold(level, table):
    return End(x=True) if level > 0.9 else (level + table.roll() / 6) / 2


def seldom_rains(level, table):
    return End(x=True) if level > 9 else level * 0.9 + table.flip(Fraction(1, 100))


def until_an_ace(deck, table):
    card = table.pick(deck)
    return End(x=len(deck) > 40) if card < 4 else tuple(each for each in deck if each != card)


def shares(price, table):
    """Rounding makes its prices all different, but slowly, so that short games often meet."""
    price *= table.pick([0.9, 1.1])
    return price if 50 < price < 200 else End(x=price > 100)


def race(places, table):
    places = tuple(place + table.roll() for place in places)
    return End(x=places[0] == max(places)) if max(places) >= 100 else places


@pytest.mark.parametrize(
    ("turn", "start"),
    [
        (ends_by_chance, 0.0),
        (ends_at_a_threshold, 0.0),
        (seldom_rains, 0.0),
        (until_an_ace, tuple(range(52))),
        (shares, 100.0),
    ],
)
def test_too_many_positions_are_found_in_few_turns(turn, start):
    census = census_of(game(turn, lambda _: start))
    assert census.finds_too_many_positions()
    assert census.turns < 30_000


def test_too_many_paths_are_found_in_few_turns():
    census = census_of(game(race, lambda _: (0, 0, 0)))
    assert census.finds_too_many_paths()
    assert census.turns < 6_000


@pytest.mark.parametrize(
    "made",
    [
        game(lambda _, table: table.roll(BUDGET.states), lambda _: 1),
        game(lambda count, table: End(x=1) if count == BUDGET.states - 1 else count + 1),
        game(lambda flips, table: End(x=1) if len(flips) == 12 else flips + table.pick("HT"), lambda _: ""),
        game(lambda level, table: level * 0.9 + table.roll() if table.flip(0) else End(x=1)),
    ],
    ids=["all equally likely", "one long game", "a history", "an outcome with no chance"],
)
def test_positions_that_only_just_fit_are_not_too_many(made):
    assert not census_of(made).finds_too_many_positions()


def test_a_few_wide_turns_are_not_taken_for_all_of_them():
    def turn(count, table):
        if count < 10:
            table.dice(3)
        return End(x=1) if count == 5_000 else count + 1

    assert not census_of(game(turn)).finds_too_many_paths()


def test_an_ordinary_game_is_let_through_after_few_turns():
    census = census_of(Pig(20), Budget())
    assert not (census.finds_too_many_positions() or census.finds_too_many_paths())
    assert census.turns < 10_000


def test_a_state_that_grows_long_is_not_followed_far():
    census = census_of(game(lambda row, table: End(x=1) if len(row) == 9_000 else (*row, 0), lambda _: ()))
    assert not census.finds_too_many_positions()
    assert census.turns < 1_000


def test_the_refusal_says_what_grew_and_the_simulation_comes(listed, monkeypatch):
    monkeypatch.setattr(cut_off, "_MOST_RUNS", 500)
    answer = ask(game(ends_at_a_threshold), "E(x)", budget=BUDGET, trials=20, seed=1)
    assert (answer.kind, answer.trials) == ("estimated", 20)
    assert "10,000 positions" in answer.reason
    assert "kept taking new decimals" in answer.reason
    assert BUDGET not in listed


def test_a_game_that_is_refused_has_its_chances_bounded_if_it_nearly_always_ends_soon():
    def turn(level, table):
        return End(x=level == 0) if table.flip(Fraction(999_999, 10**6)) else level * 0.9 + table.roll()

    theory = ask(game(turn), "P(x)", budget=BUDGET, trials=0).theory
    assert theory.kind == "bounded"
    assert abs(Fraction(theory.value) - Fraction(999_999, 10**6)) <= theory.error


def test_a_game_that_outlasts_the_trial_games_is_listed_only_once(listed):
    made = game(lambda count, table: End(x=count) if count == 900 else count + 1)
    assert ask(made, "E(x)", trials=0).fraction == 900
    assert len(listed) < 2 * 900


@pytest.mark.parametrize(
    ("positions", "advice"),
    [
        ([(step % 3, 1 / step) for step in range(1, 40)], "item 2 kept taking new decimals or fractions. Round"),
        ([Fraction(1, 2**step) for step in range(40)], "kept taking new decimals"),
        ([2.0**step for step in range(40)], "kept growing"),
        ([(step, step % 2 / 2) for step in range(40)], "item 1 kept growing"),
    ],
)
def test_the_advice_is_to_round_only_what_is_not_whole(positions, advice):
    assert advice in what_grew(positions, [], can_edit=True)
