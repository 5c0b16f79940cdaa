"""Past a budget theory stops and says why, and the simulation still comes."""

from typing import NamedTuple

import pytest
from making import Pig, experiment, game

from oddsmith import Budget, End, OddsmithError, ask, simulate, solve


class Walk(NamedTuple):
    lucky: bool
    flips: int


def counting(state, table):
    return End(x=state.flips) if table.flip() else Walk(table.flip(), state.flips + 1)


def until_six(table):
    rolls = 1
    while table.roll() != 6:
        rolls += 1
    return rolls


@pytest.mark.parametrize(
    ("made", "budget", "told"),
    [
        (game(counting, lambda _: Walk(True, 0)), Budget(states=500), ["500 positions", "flips kept", "--max-states"]),
        (game(counting, lambda _: Walk(True, 0)), Budget(paths=500), ["500 paths", "flips kept", "--max-paths"]),
        (experiment(until_six), Budget(), ["return the state to repeat", "while table.roll() != 6", "test_budgets.py"]),
        (
            experiment(lambda table: len(set(table.dice(23, 365)))),
            Budget(),
            ["table.dice(23, 365)", "--max-turn-paths"],
        ),
        (
            experiment(lambda table: len(str([table.roll() for _ in range(30)]))),
            Budget(),
            ["One turn has more", "line"],
        ),
        (experiment(lambda table: table.roll() + table.roll()), Budget(turn_paths=35), ["--max-turn-paths"]),
        (game(lambda n, table: End(x=1) if table.flip() else 2 * n + 1), Budget(megabytes=1), ["--max-megabytes"]),
    ],
)
def test_the_reason_is_given_and_the_simulation_comes(made, budget, told):
    answer = ask(made, "E(x)", budget=budget, trials=50, seed=1)
    assert (answer.theory, answer.kind, answer.trials) == (None, "estimated", 50)
    assert [words for words in told if words not in answer.reason] == []
    assert "lucky" not in answer.reason


def test_a_turn_at_the_limit_is_listed():
    assert (
        ask(experiment(lambda table: table.roll() + table.roll()), "E(x)", budget=Budget(turn_paths=36)).fraction == 7
    )


def test_a_long_thin_turn_is_not_mistaken_for_a_vast_one():
    def first_head(table):
        return table.roll(400) + next((flips for flips in range(60) if table.flip()), 60)

    assert ask(experiment(first_head), "E(x)").kind == "exact"


def test_where_best_play_is_out_of_reach_the_default_players_move_at_random_and_it_is_said():
    answer = ask(Pig(20), "P(win)", budget=Budget(states=100), trials=50, seed=1)
    assert (answer.kind, answer.strategies) == ("estimated", {"first": "random", "second": "random"})
    assert "move at random" in answer.notes[0]
    with pytest.raises(OddsmithError, match="--max-states"):
        simulate(Pig(20), 50, strategies={"first": "best"}, budget=Budget(states=100))
    with pytest.raises(OddsmithError, match="--max-states"):
        solve(Pig(20), budget=Budget(states=100))


def test_best_solves_from_the_position_reached_when_the_whole_game_is_too_large():
    from oddsmith import maximize

    made = game(
        lambda dice, table: End(top=table.choose("player", dice) == max(dice)),
        lambda table: table.dice(20),
        goal=maximize("top"),
    )
    answer = ask(made, "P(top)", trials=100, seed=1)
    assert (answer.kind, answer.value, answer.strategies) == ("estimated", 1, {"player": "best"})
