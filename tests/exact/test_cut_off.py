"""A game with no end to its paths or positions has its chances bounded, and nothing claimed about its means."""

import json
from fractions import Fraction

import pytest
from making import experiment, game

from oddsmith import Budget, End, ask, maximize
from oddsmith._exact.growth import growth_of
from oddsmith._study.engine import Engine


def explode(table):
    die = table.roll()
    return die + explode(table) if die == 6 else die


def until_six(table):
    rolls = 1
    while table.roll() != 6:
        rolls += 1
    return rolls


def walk(place, table):
    place += 1 if table.flip(Fraction(1, 3)) else -1
    table.tally("steps")
    return End(x=1) if place == 0 else place


def until_two_sixes(state, table):
    """Its largest position is often one at which the game is over."""
    total, sixes = state
    if sixes == 2:
        return End(x=total)
    die = table.roll()
    return total + die, sixes + (die == 6)


PETERSBURG = game(lambda pot, table: End(x=pot) if table.flip() else 2 * pot, lambda _: 2)
SQUARING = game(lambda pot, table: End(x=pot > 100) if table.flip() else pot * pot, lambda _: 2)


def holds(theory, chance):
    return theory.kind == "bounded" and abs(Fraction(theory.value) - chance) <= theory.error < 1e-6


@pytest.mark.parametrize(
    ("made", "question", "chance"),
    [
        (PETERSBURG, "P(x >= 64)", Fraction(1, 32)),
        (PETERSBURG, "P(x = 2 ^ 400)", Fraction(1, 2**400)),
        (PETERSBURG, "P(x = 8 | x > 2)", Fraction(1, 4)),
        (game(until_two_sixes, lambda _: (0, 0)), "P(x <= 13)", Fraction(1, 36) + Fraction(2, 216)),
        (SQUARING, "P(x)", Fraction(1, 8)),
        (experiment(explode), "P(x >= 10)", Fraction(1, 12)),
        (experiment(until_six), "P(x > 3)", Fraction(5, 6) ** 3),
        (game(walk, lambda _: 1), "P(steps = 3)", Fraction(4, 27)),
    ],
)
def test_a_chance_is_bounded_by_what_was_cut_off(made, question, chance):
    answer = ask(made, question, trials=0, explain=True)
    assert holds(answer.theory, chance)
    assert (answer.fraction, answer.theory.cut_off > 0) == (None, True)
    assert "followed only the likeliest" in answer.notes[0]
    assert "follow the likeliest first" in answer.steps[0].text


def test_a_table_is_bounded_row_by_row():
    theory = ask(PETERSBURG, "Dist(x)", trials=200, seed=1).theory
    assert all(holds(chance, Fraction(1, prize)) for prize, chance in theory.table.items())
    assert holds(theory.tail, Fraction(1, max(theory.table)))


@pytest.mark.parametrize("question", ["E(x)", "SD(x)"])
@pytest.mark.parametrize(("made", "grew"), [(PETERSBURG, "kept growing"), (experiment(explode), "call itself")])
def test_a_mean_is_said_not_to_be_bounded_and_is_simulated(made, grew, question):
    answer = ask(made, question, trials=50, seed=1)
    assert (answer.theory, answer.kind) == (None, "estimated")
    assert "but not an average" in answer.reason
    assert grew in answer.reason


def test_a_condition_that_only_games_left_out_could_meet_is_not_called_impossible():
    answer = ask(PETERSBURG, "P(x > 2 | x > 2 ^ 900)", trials=0)
    assert "too few of those meet the condition" in answer.reason


def test_a_walk_that_may_never_come_back_has_no_bound():
    away = game(lambda at, table: End(x=1) if at == 0 else at + (1 if table.flip(0.75) else -1), lambda _: 1)
    assert "never to run out" in ask(away, "P(x = 1)", trials=0).reason


def test_a_family_that_grows_until_its_turn_is_too_long_is_seen_to_have_no_ceiling():
    def generation(size, table):
        return sum(table.pick([0, 1, 2]) for _ in range(size)) or End(x=1)

    engine = Engine.of(game(generation, lambda _: 1))
    assert growth_of(engine.setup, engine.seats).has_no_ceiling


def test_a_bag_that_keeps_growing_is_followed_only_while_it_is_small():
    def urn(reds, table):
        return reds + 1 if table.pick(["red"] * reds + ["blue"]) == "red" else End(x=reds)

    theory = ask(game(urn, lambda _: 1), "P(x <= 3)", trials=0).theory
    assert abs(Fraction(theory.value) - Fraction(3, 4)) <= theory.error < 1e-3
    assert 1 / theory.cut_off < 5_000  # Which is how many marbles the largest bag had.


def test_best_play_has_no_bound():
    def turn(pot, table):
        if table.choose("player", ("stop", "go")) == "stop":
            return End(x=pot)
        return End(x=0) if table.flip() else 3 * pot

    assert ask(game(turn, lambda _: 1, goal=maximize("x")), "P(x > 0)", trials=0).theory is None


def test_a_long_game_with_a_ceiling_is_still_exact():
    made = game(lambda count, table: End(x=count) if count == 80 * 80 else count + 1)
    assert ask(made, "E(x)", trials=0).fraction == 6400


def test_raising_the_limit_lists_a_game_whose_ceiling_was_not_seen():
    def turn(count, table):
        side = 35
        return End(x=count) if count == side**3 else count + 1

    assert "--max-states" in ask(game(turn), "E(x)", trials=0).reason
    assert ask(game(turn), "E(x)", trials=0, budget=Budget(states=2_000_000)).fraction == 35**3


def test_positions_that_hardly_ever_repeat_are_refused_without_being_listed():
    def emptying(bag, table):
        return bag - set(table.draw(bag, 2)) or End(x=1)

    made = game(emptying, lambda _: frozenset(range(30)))
    assert "more than 1,100,000 positions" in ask(made, "E(x)", trials=0).reason


def test_json_says_how_much_was_cut_off(oddsmith, tmp_path):
    steps = "Set prize to 2\nRepeat:\n Flip coin as side\n If side is heads: End\n Set prize to prize * 2\n"
    (sheet := tmp_path / "doubling.odds").write_text(f"Game: Doubling\nResults: prize\n{steps}")
    theory = json.loads(oddsmith("ask", sheet, "P(prize >= 64)", "--trials", "0", "--json").out)["answers"][0]["theory"]
    assert (theory["kind"], theory["fraction"], theory["value"]) == ("bounded", None, 1 / 32)
    assert 0 < theory["cut_off"] < 1e-17
