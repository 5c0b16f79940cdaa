"""Published values, loops, the rule that chooses a mix, and what is refused or noted."""

from fractions import Fraction
from math import sqrt

import pytest
from making import game
from secret_classics import PLAYERS, Duel, Goofspiel, Kuhn, LeHer, looping_game, table_game

from oddsmith import End, OddsmithError, ask, check, maximize, simulate, solve, sweep
from oddsmith._exact.meter import Meter
from oddsmith._study.engine import Engine

GAIN = maximize("gain")
MORRA = [[0, 2, -3, 0], [-2, 0, 0, 3], [3, 0, 0, -4], [0, -3, 4, 0]]


def mixes(made, **options):
    """Each mix by its player and what they have seen."""
    return {
        (each.player, *each.decision.seen): {move.move: move.chance for move in each.moves if move.chance}
        for each in solve(made, **options).decisions
    }


def test_kuhn_poker_has_its_published_value_and_mixes():
    assert ask(Kuhn(), "E(gain)").fraction == Fraction(-1, 18)
    found, third = mixes(Kuhn()), Fraction(1, 3)
    assert found["blue", 0, "check"] == {"raise": third, "check": 2 * third}
    assert found["blue", 1, "raise"] == {"call": third, "fold": 2 * third}
    assert found["red", 2]["raise"] == 3 * found["red", 0]["raise"]


def test_le_her_has_waldegraves_value_mixes_and_table():
    solution = solve(LeHer())
    assert solution.theory.fraction == Fraction(11327, 22100)
    table = solution._standoff.table
    assert [way.share for ways in table.ways for way in ways] == [Fraction(n, 8) for n in (5, 3, 5, 3)]
    assert [cell.fraction * 5525 for row in table.cells for cell in row] == [2834, 2828, 2828, 2838]


def test_secrets_may_come_in_many_turns_with_dice_and_tallies_between():
    assert ask(Goofspiel(), "E(lead)").fraction == 0
    # Matching each prize is the best reply to random bids, and gains (n² − 1) / 6 with n cards (Ross, 1971).
    against_random = ask(Goofspiel(), "E(lead)", strategies={"red": "exploit", "blue": "random"})
    assert against_random.fraction == Fraction(8, 6)


def test_best_plays_its_mix():
    made = table_game([[-2, 3], [3, -4]])
    assert ask(made, "P(blue_move = 0)").fraction == Fraction(7, 12)
    assert simulate(made, 4000, seed=1).ask("P(red_move = 0)").value == pytest.approx(7 / 12, abs=0.025)


def test_exploit_punishes_a_habit_and_sees_no_secret():
    made = table_game([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    assert ask(made, "E(gain)", strategies={"red": lambda _: 0, "blue": "exploit"}).fraction == -1
    assert ask(made, "E(gain)", strategies={"red": "random", "blue": "exploit"}).fraction == 0

    def honest(decision):
        return next(move for move in decision.options if (move in ("raise", "call")) == (decision.seen[0] == 2))

    assert solve(Kuhn(), strategies={"red": honest, "blue": "exploit"}).theory.fraction == Fraction(-1, 3)


def test_exploit_asks_a_strategy_nothing_that_its_own_moves_rule_out():
    """Red always raises, so is never asked whether to call. Blue then calls with all but the lowest card."""
    strategies = {"red": lambda _: "raise", "blue": "exploit"}
    answer = ask(Kuhn(), "P(called)", strategies=strategies, trials=300, seed=1)
    assert answer.fraction == Fraction(2, 3)
    assert answer.simulated.low < 2 / 3 < answer.simulated.high


def test_a_first_move_that_ends_the_game_has_a_value_though_the_strategy_never_makes_it():
    made = game(lambda _, table: End(gain=table.choose("player", (1, 2))), goal=GAIN)
    (first,) = solve(made, strategies={"player": lambda _: 1}).decisions
    assert [move.theory.fraction for move in first.moves] == [1, 2]


def test_another_players_options_are_not_seen():
    def turn(_, table):
        car = table.roll(3, hidden=True)
        first = table.choose("red", (1, 2, 3))
        opened = table.choose("blue", {1, 2, 3} - {car, first})
        return End(gain=int(table.choose("red", {1, 2, 3} - {opened}) == car))

    for host in ("best", "random"):
        strategies = {"red": "exploit", "blue": host}
        assert ask(game(turn, players=PLAYERS, goal=GAIN), "E(gain)", strategies=strategies).fraction == Fraction(2, 3)


def test_a_player_does_not_know_that_the_other_has_peeked():
    def turn(_, table):
        coin = table.choose("red", (0, 1), hidden=True)
        if table.flip(Fraction(1, 3), hidden=True):
            table.show(coin, to="blue")
        return End(gain=int(table.choose("blue", (0, 1)) != coin))

    assert ask(game(turn, players=PLAYERS, goal=GAIN), "E(gain)").fraction == Fraction(1, 3)


# Which of several best mixes.


def test_a_safe_move_that_throws_away_an_opponents_mistake_is_never_played():
    assert mixes(table_game([[0, 0], [0, 1]]))["red",] == {1: 1}


def test_otherwise_the_most_even_mix_is_played():
    assert mixes(table_game([[1, -1], [1, -1], [-1, 1]]))["red",] == {0: 0.25, 1: 0.25, 2: 0.5}


def test_the_mix_does_not_depend_on_the_order_of_the_options():
    backwards = mixes(table_game([row[::-1] for row in MORRA[::-1]]))["red",]
    assert {3 - move: chance for move, chance in backwards.items()} == mixes(table_game(MORRA))["red",]


@pytest.mark.parametrize(
    ("question", "strategies", "depends"),
    [
        ("E(gain)", {}, False),
        ("P(red_move = 0)", {}, False),
        ("P(red_move = 1)", {}, True),
        ("Dist(gain)", {}, False),
        ("Dist(blue_move)", {}, True),
        ("E(gain)", {"blue": "random"}, True),
        ("E(gain)", {"blue": "exploit"}, False),
    ],
)
def test_an_answer_says_when_it_depends_on_the_choice_of_mix(question, strategies, depends):
    answer = ask(table_game(MORRA), question, strategies=strategies)
    assert answer.kind == "exact"
    assert any("depends on which best strategy" in note for note in answer.notes) == depends


def test_a_game_with_one_best_mix_has_no_such_note():
    assert ask(table_game([[-2, 3], [3, -4]]), "P(red_move = 0)").notes == ()


def test_a_sweep_solves_each_game():
    assert [cell.fraction for cell in sweep(Kuhn(), "E(gain)", {"cards": [2, 3]})] == [0, Fraction(-1, 18)]


# Loops.


def test_replaying_ties_is_exact_and_so_are_its_other_answers():
    made = looping_game([[["0", -1, 1], [1, "0", -1], [-1, 1, "0"]]])
    assert ask(made, "E(gain)").fraction == 0
    assert ask(made, "P(gain = 1)").fraction == Fraction(1, 2)


def test_an_irrational_value_is_bounded_and_never_exact():
    made = looping_game([[[(1, "0"), 0], [0, 1]]])  # v = (1 + v) / (3 + v)
    theory = ask(made, "E(gain)").theory
    low, high = Fraction(theory.value) - Fraction(theory.error), Fraction(theory.value) + Fraction(theory.error)
    assert theory.kind == "bounded" and theory.error < 1e-12 and (low + 1) ** 2 <= 2 <= (high + 1) ** 2
    other = ask(made, "P(gain = 1)", trials=2000, seed=1)
    assert other.theory is None and other.value == pytest.approx(sqrt(2) - 1, abs=0.04)
    assert all(type(chance) is float for chance in mixes(made)["red",].values())


def test_a_mix_that_is_only_close_to_best_is_coarse_enough_for_the_kernel():
    made = table_game([[sqrt(2), 0], [0, sqrt(3)]])
    weights = Engine.of(made).seats["red"](solve(made).decisions[0].decision)
    assert sum(weights) <= 2**32
    assert weights[0] / sum(weights) == pytest.approx(sqrt(3) / (sqrt(2) + sqrt(3)), abs=1e-9)


def test_a_value_that_no_strategy_reaches_is_bounded():
    theory = ask(looping_game([[[0, 1], [1, "0"]]]), "E(gain)").theory  # Everett's hide or run, worth 1.
    assert theory.kind == "bounded" and abs(theory.value - 1) <= theory.error < 1e-9


def test_a_mix_that_keeps_the_value_only_by_stalling_is_not_played():
    made = looping_game([[["0", "0", 9], [1, 1, 1]]])
    assert ask(made, "E(gain)").fraction == 1
    assert ask(made, "P(ends)").fraction == 1


def test_a_duel_with_ammunition_is_fair_and_a_bullet_is_an_advantage():
    assert ask(Duel(2), "E(gain)").fraction == 0
    ahead, behind = (ask(Duel(), "E(gain)", at={player: 1}).theory for player in PLAYERS)
    assert 0 < ahead.value < 1 and abs(ahead.value + behind.value) <= ahead.error + behind.error < 1e-12


def test_a_score_that_grows_for_ever_gets_no_number():
    def turn(state, table):
        table.tally("gain", table.choose("red", (0, 1), hidden=True) == table.choose("blue", (0, 1), hidden=True))
        return state

    answer = ask(game(turn, players=PLAYERS, goal=GAIN), "E(gain)", trials=0)
    assert answer.theory is None and "last round" in answer.reason


def test_fractions_that_grow_too_long_are_rounded_outwards():
    def made(rounds):
        def turn(left, table):
            moves = table.choose("red", (0, 1), hidden=True), table.choose("blue", (0, 1), hidden=True)
            table.show(moves)
            if not left or moves[0] != moves[1]:
                return End(gain=int(moves[0] == moves[1]))
            return left - 1 if moves[0] or table.flip() else End(gain=1)

        return game(turn, lambda _: rounds, players=PLAYERS, goal=GAIN)

    value = Fraction(1, 2)
    for _ in range(14):
        value = 1 / (1 / value + 2 / (1 + value))
    theory = ask(made(14), "E(gain)").theory
    assert theory.kind == "bounded" and abs(Fraction(theory.value) - value) <= theory.error < 1e-15
    assert ask(made(5), "E(gain)").kind == "exact"


def test_a_turn_too_large_for_the_linear_program_is_bounded(monkeypatch):
    monkeypatch.setattr(Meter, "lenient", lambda _: Meter(20_000))
    theory = ask(Kuhn(13), "E(gain)").theory
    assert theory.kind == "bounded" and abs(theory.value + 5 / 78) <= theory.error < 0.01


# Refusals and notes.


def keeping_secrets(shows):
    def turn(state, table):
        red = table.choose("red", (0, 1), hidden=True)
        blue = table.choose("blue", (0, 1), hidden=True)
        for player in shows:
            table.show(red + blue, to=player)
        return End(gain=state) if state else 1 + red + blue

    return game(turn, players=PLAYERS, goal=GAIN)


@pytest.mark.parametrize("shows", [(), ("red",)])
@pytest.mark.parametrize("strategies", [{}, {"red": "random", "blue": "random"}])
def test_a_next_state_that_rests_on_a_secret_is_refused_with_the_line_and_a_play(shows, strategies):
    for verb in (
        lambda made: ask(made, "E(gain)", strategies=strategies),
        lambda made: simulate(made, 9, strategies=strategies),
    ):
        with pytest.raises(OddsmithError, match=r"(?s)secret that has not been shown.*line \d+.*red secretly chose"):
            verb(keeping_secrets(shows))


def test_best_play_cannot_read_a_hand_from_the_state_though_it_was_on_offer_to_its_holder():
    def turn(left, table):
        if left:
            return End(gain=int(table.choose("blue", (1, 2, 3)) != left))
        hand = table.draw((1, 2, 3), 2, sort=True, hidden=True)
        return sum(hand) - table.choose("red", hand)

    made = game(turn, players=PLAYERS, goal=GAIN)
    for strategies in ({}, {"red": "random", "blue": "exploit"}):
        with pytest.raises(OddsmithError, match=r"(?s)depends on a hidden outcome.*line \d+.*red chose"):
            ask(made, "E(gain)", strategies=strategies)
    assert ask(made, "E(gain)", strategies=dict.fromkeys(PLAYERS, "random")).fraction == Fraction(2, 3)


def test_a_goal_that_compares_a_tally_needs_the_secrets_behind_it_shown():
    def made(is_shown):
        def turn(done, table):
            red, blue = (table.choose(player, (1, 2), hidden=True) for player in PLAYERS)
            table.show((red, blue) if is_shown else None)
            table.tally("score", red * (red != blue))
            return End() if done == 2 else done + 1

        return game(turn, players=PLAYERS, goal=maximize("won"), derived={"won": "score >= 3"})

    assert ask(made(True), "P(won)").fraction == Fraction(3, 13)
    with pytest.raises(OddsmithError, match=r"(?s)must know the total of 'score'.*line \d+.*red secretly chose"):
        ask(made(False), "P(won)")


@pytest.mark.parametrize("shows", [(None,), PLAYERS])
def test_a_secret_that_everyone_has_seen_may_go_into_the_state(shows):
    assert ask(keeping_secrets(shows), "E(gain)").fraction == 2


def test_best_play_for_three_with_secrets_is_refused_with_the_line_and_a_play():
    def turn(_, table):
        table.roll()
        return End(gain=sum(table.choose(player, (0, 1), hidden=True) for player in "abc"))

    made = game(turn, players=tuple("abc"), goal=GAIN)
    for verb in (solve, lambda made: ask(made, "E(gain)", strategies={"a": "best"})):
        with pytest.raises(OddsmithError, match=r"(?s)3 players with secrets.*hidden=True.*rolled"):
            verb(made)
    assert ask(made, "E(gain)").fraction == Fraction(3, 2)


def test_showing_to_a_stranger_is_a_mistake():
    with pytest.raises(OddsmithError, match=r"table\.show names 'rde'"):
        ask(game(lambda _, table: table.show(1, to="rde"), players=PLAYERS), "P(ends)")


def choosing_openly(between=lambda table: None):
    def turn(_, table):
        red = table.choose("red", (0, 1))
        between(table)
        return End(gain=1 if table.choose("blue", (0, 1)) == red else -1)

    return game(turn, players=PLAYERS, goal=GAIN)


def test_two_open_choices_get_a_note_that_names_the_cure():
    made = choosing_openly()
    for notes in (ask(made, "E(gain)").notes, solve(made).notes, simulate(made, 9).ask("E(gain)").notes):
        (note,) = notes
        assert "blue sees the move that red has made" in note and "`hidden=True`" in note
    assert "hidden=True" in str(check(made))


def test_there_is_no_such_note_once_something_else_has_happened():
    assert ask(choosing_openly(lambda table: table.roll()), "E(gain)").notes == ()
    assert ask(Kuhn(), "E(gain)").notes == ()
