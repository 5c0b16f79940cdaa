"""A class on the same dice: the hands stay in step, and the strategies' figures are right."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import oddsmith
from oddsmith import End, Game, ask, games, maximize
from oddsmith._class.same_dice.class_game import after, choice_step, class_game, labs_throw, rehearsed
from oddsmith._class.same_dice.hands import Status, hands_of
from oddsmith._class.same_dice.luck import Form, Unsuitable
from oddsmith._class.same_dice.rivals import averages_of, rivals_of
from oddsmith._class.same_dice.scoreboard import scoreboard_of
from oddsmith._rulesheets.games import game_of
from oddsmith._study.engine import Engine

SHEETS = Path(__file__).with_name("push_your_luck")
TEMPLATE = Path(oddsmith.__file__).parent / "_rulesheets" / "templates" / "push-your-luck.odds"


class Harvest(Game):
    """A user's own game, with a whole round in each turn, a tally for its score, and words of its own."""

    goal = maximize("apples")

    def start(self, table):
        return 0

    def turn(self, day, table):
        basket = 0
        while (apples := table.total(2, 3)) != 2:
            basket += apples
            table.show(basket)
            if table.choose("player", ["nach Hause", "weiter"] if basket < 12 else ["nach Hause"]) == "nach Hause":
                table.tally("apples", basket)
                break
        return End() if day else 1


class Greedy(Game):
    """A user's own game, whose state is a plain tuple."""

    goal = maximize("score")

    def start(self, table):
        return 2, 0, 0

    def turn(self, state, table):
        rounds_left, score, pot = state
        if pot and table.choose("player", ["bank", "more"]) == "bank":
            score += pot
        elif (die := table.roll(4)) != 4:
            return rounds_left, score, min(pot + die, 9)
        return (rounds_left - 1, score, 0) if rounds_left > 1 else End(score=score)


class Duel(Game):
    """Pig as a user might write it, with both scores in one tuple."""

    players = ("red", "blue")

    def start(self, table):
        return 0, (0, 0), 0

    def turn(self, state, table):
        mover, scores, pot = state
        if pot and table.choose(self.players[mover], ["roll", "hold"]) == "hold":
            return 1 - mover, tuple(score + pot * (at == mover) for at, score in enumerate(scores)), 0
        if (die := table.roll()) == 1:
            return 1 - mover, scores, 0
        return End(winner=self.players[mover]) if scores[mover] + pot + die >= 12 else (mover, scores, pot + die)


@cache
def engine_of(name):
    own = {"harvest": Harvest(), "greedy": Greedy(), "duel": Duel()}
    made = {"skunk": games.Skunk(rounds=3), "pig": games.Pig(target=12), **own}.get(name)
    return Engine.of(made or oddsmith.load(TEMPLATE if name == "template" else SHEETS / f"{name}.odds")())


def played(name, *steps):
    return class_game(hands_of(engine_of(name)), steps)


def rounds_of(game, *pupils):
    return [game.hand(pupil).rounds for pupil in pupils]


@cache
def averages(name):
    return {name: average.theory and average.theory.fraction for name, average in averages_of(engine_of(name)).items()}


@pytest.mark.parametrize(
    ("name", "form", "stop", "rounds"),
    [
        ("skunk", Form.ROUNDS, "stop", 3),
        ("pig", Form.RACE, "hold", None),
        ("harvest", Form.ROUNDS, "nach Hause", 2),
        ("greedy", Form.ROUNDS, "bank", 2),
        ("duel", Form.RACE, "hold", None),
        ("template", Form.ONE_ROUND, "stop", 5),
        ("rounds", Form.ROUNDS, "stop", 3),
        ("while", Form.ROUNDS, "stop", 3),
        ("choose-first", Form.ROUNDS, "sit", 2),
        ("race", Form.RACE, "hold", None),
        ("alone", Form.RACE, "stop", None),
    ],
)
def test_the_rounds_and_the_move_that_stops_are_found(name, form, stop, rounds):
    luck = hands_of(engine_of(name)).luck
    assert (luck.form, luck.stop, rehearsed(engine_of(name))) == (form, stop, rounds)


def test_those_who_stop_sit_out_the_rest_of_the_round_and_come_back_together():
    first = ["r3 4", "c1 2", "r5 5", "c2", "r1 6"]
    game = played("skunk", *first[:4])
    assert [game.hand(pupil).status for pupil in (1, 2, 3)] == [Status.STOPPED, Status.ROLLING, Status.STOPPED]
    game = played("skunk", *first, "r2 2", "c2 3", "r6 6", "c", "r3 3", "c1", "r1 1")
    assert rounds_of(game, 1, 2, 3) == [(17, 4, -21), (0, 16, 6), (7, 16, 6)]
    assert [game.hand(pupil).points for pupil in (1, 2, 3)] == [0, 22, 29]
    assert [len(rolls) for rolls in game.rounds] == [3, 2, 2]


def test_a_pupil_who_never_answers_or_comes_late_has_stopped_at_each_first_chance():
    game = played("skunk", "r3 4", "c1", "r1 2", "r2 3", "c1 9", "r4 4")
    assert (game.hand(5).rounds, game.hand(9).rounds, game.hand(9).pot) == ((7, 5), (7,), 13)


def test_a_pupil_who_has_stopped_cannot_get_back_into_the_round():
    game = played("skunk", "r3 4", "c1", "r2 2", "c1 2", "r6 6")
    assert (game.hand(1).pot, game.hand(2).rounds) == (23, (7,))


def test_a_score_is_found_in_a_state_whose_parts_have_no_names():
    game = played("greedy", "r3", "c1", "r4", "r2", "c1", "r3", "c")
    assert (rounds_of(game, 1, 2), game.hand(1).points) == ([(0, 5), (3, 2)], 5)


@pytest.mark.parametrize("name", ["pig", "race", "duel"])
def test_in_a_game_for_two_the_pupils_race_each_other(name):
    game = played(name, "r5", "c1 2", "r3", "c2", "r1", "r4", "c2", "r6", "c2", "r2", "r2", "c")
    assert rounds_of(game, 1, 2, 3) == [(8, None), (0, None), (5, 4, 2)]
    lines = scoreboard_of(engine_of(name), game).lines({3: "Cy", 2: "Bo", 1: "Al"})
    assert [(line.place, line.name) for line in lines] == [(1, "Bo"), (1, "Al"), (3, "Cy")]


def test_a_game_that_ends_on_stopping_is_played_again_each_round_with_a_full_bag():
    game = played("template", "r5", "c1", "rbomb", "r5", "c1", "r3", "c")
    assert (rounds_of(game, 1, 2), game.hand(2).points) == ([(0, 8), (5, 5)], 10)


def test_a_throw_may_be_two_rolls_and_the_score_may_be_added_in_a_later_turn():
    game = played("while", "r3", "r4", "c1", "r1")
    assert (game.hand(1).status, game.hand(2).points) == (Status.ROLLING, 7)
    assert rounds_of(played("while", "r3", "r4", "c1", "r1", "r6", "r2", "r2", "c"), 1, 2) == [(0, 4), (7, 4)]


def test_a_round_may_open_with_a_choice():
    game = played("choose-first", "c1 2", "r5", "c2", "r0")
    assert (rounds_of(game, 1, 2, 3), game.is_choosing) == ([(5,), (0,), (0,)], True)


def test_a_limit_in_the_rules_stops_a_pupil_without_asking():
    game = played("alone", "r6", "c1", "r3")
    assert (rounds_of(game, 1, 2), len(game.rounds)) == ([(9,), (6,)], 2)


def test_ending_early_keeps_each_pot_and_leaves_out_later_pupils():
    game = played("skunk", "r3 4", "c1", "r2 2", "e2")
    lines = scoreboard_of(engine_of("skunk"), game).lines({1: "Al", 2: "Bo", 3: "Cy"})
    assert [(line.name, line.hand.points) for line in lines] == [("Al", 11), ("Bo", 7)]


def whole_game(name, seed, goes_on):
    """One pupil with the lab's dice."""
    hands, game = hands_of(engine_of(name)), played(name)
    while game.is_choosing or game.is_rolling:
        going = [1] if game.is_choosing and goes_on(game.hand(1)) else []
        for step in [choice_step(going)] if game.is_choosing else labs_throw(hands, game, seed):
            game = after(hands, game, step)
    return after(hands, game, "e1")


@pytest.mark.parametrize("seed", range(4))
def test_a_strategy_that_outlasts_the_class_gets_the_rolls_that_the_class_would_have_had(seed):
    timid, bold = whole_game("skunk", seed, lambda _: False), whole_game("skunk", seed, lambda hand: hand.pot < 40)
    rivals, extra = rivals_of(engine_of("skunk"), timid, seed)
    rounds = {name: hand.rounds for name, hand in rivals.items()}
    assert (rounds["Stop at the first chance"], rounds["Stop at 40"]) == (timid.hand(1).rounds, bold.hand(1).rounds)
    for shared, more, all_of_them in zip(timid.rounds, extra, bold.rounds, strict=True):
        assert (*shared, *more)[: len(all_of_them)] == all_of_them


def test_strategies_play_the_real_dice_that_were_typed():
    game = played("skunk", "r6 6", "c1", "r4 4", "c1", "r1 3", "r1 5", "r5 4", "c1", "r1 1", "e1")
    rivals, extra = rivals_of(engine_of("skunk"), game, 0)
    rounds = {name: hand.rounds for name, hand in rivals.items()}
    assert (rounds["Stop at the first chance"], rounds["Stop at 10"]) == ((12, 0, 9), (12, 0, -12))
    assert (rounds["Perfect player"], rounds["Stop at 40"], any(extra)) == ((20, 0, -20), (0, 0, 0), False)


def test_the_averages_are_the_games_own():
    def own(name, result, **strategies):
        return ask(engine_of(name).game, f"E({result})", strategies=strategies).fraction

    assert averages("skunk")["Stop at 20"] == own("skunk", "score", player="hold")
    assert averages("skunk")["Perfect player"] == own("skunk", "score")
    assert averages("template")["Perfect player"] == 5 * own("template", "points")
    assert averages("alone")["Perfect player"] == own("alone", "turns")
    assert averages("alone")["Toss a coin to decide"] == own("alone", "turns", you="random")
    assert averages("harvest")["Stop at the first chance"] == 2 * Fraction(34, 9)


@pytest.mark.parametrize("name", ["pig", "race"])
def test_the_best_race_matches_value_iteration(name):
    further = dict.fromkeys(((score, pot) for score in range(12) for pot in range(12 - score)), 0.0)
    for _ in range(150):
        for score, pot in further:
            rolling = (1 + further[score, 0] + sum(further.get((score, pot + die), 0) for die in range(2, 7))) / 6
            further[score, pot] = min(rolling, 1 + further[score + pot, 0]) if pot else rolling
    assert float(averages(name)["Perfect player"]) == pytest.approx(1 + further[0, 0])


def with_a_forced_roll(name):
    text = (SHEETS / f"{name}.odds").read_text(encoding="utf-8")
    return text.replace("You choose from", "If face is 6: Set move to roll\n        Otherwise: You choose from")


def test_a_roll_that_forces_another_does_not_end_the_round():
    hands = hands_of(Engine.of(game_of(with_a_forced_roll("rounds"))()))
    game = class_game(hands, ["r6", "r2", "c1", "r6", "r3", "c", "r6", "r1"])
    assert (rounds_of(game, 1, 2), [len(rolls) for rolls in game.rounds]) == ([(17, 0), (8, 0)], [4, 2, 0])


ROUNDS = (SHEETS / "rounds.odds").read_text(encoding="utf-8")


def test_a_game_of_rounds_may_end_in_a_win_or_a_loss():
    sheet = ROUNDS.replace("Results: score\nGoal: high score\n", "") + "Win if score is at least 12\nLose\n"
    engine = Engine.of(game_of(sheet)())
    game = class_game(hands_of(engine), ["r5", "c2", "r6", "c", "r1", "r2", "c"])
    board = scoreboard_of(engine, game)
    assert [(line.name, board.score(line.hand)) for line in board.lines({1: "Al", 2: "Bo"})] == [
        ("Bo", "Won"),
        ("Al", "Lost"),
    ]


ENDLESS = """
Results: points
Goal: high points
Repeat:
    Roll die as face
    If face is 1:
        Set points to 0
        End
    Add face to points
    You choose from roll, stop as move
Until move is stop
"""


@pytest.mark.parametrize(
    ("sheet", "rounds"), [(ENDLESS, 5), (ROUNDS.replace(" or pot is at least 30", ""), 3)], ids=["one round", "rounds"]
)
def test_a_pot_that_can_grow_for_ever_has_a_perfect_player_with_a_limit(sheet, rounds, monkeypatch):
    @cache
    def worth(pot):
        return Fraction(pot) if pot > 100 else max(Fraction(pot), sum(worth(pot + die) for die in range(2, 7)) / 6)

    monkeypatch.setattr("oddsmith._class.same_dice.rivals._MOST_STATES", 12_000)
    engine = Engine.of(game_of(sheet)())
    best = averages_of(engine)["Perfect player"]
    assert (best.theory.fraction, best.limit) == (rounds * worth(0), 40)
    game = class_game(hands_of(engine), ["r6", "c1", "r6", "c1", "r6", "c1", "r3", "c1", "r1", "e1"])
    assert rivals_of(engine, game, 0).hands["Perfect player"].rounds[0] == 21


def test_a_perfect_player_who_would_go_on_stops_at_the_limit():
    engine = Engine.of(game_of(ENDLESS.replace("Set points to 0", "Double points"))())
    assert averages_of(engine)["Perfect player"].limit == 320
    game = class_game(hands_of(engine), ["r5", "c1"] * 65 + ["r1", "e1"])
    assert rivals_of(engine, game, 0).hands["Perfect player"].rounds[0] == 320


def test_a_game_that_can_be_solved_gets_no_limit():
    assert averages_of(engine_of("template"))["Perfect player"].limit is None


UNSUITABLE = [
    (games.Craps(), "nothing to choose"),
    (games.RowCall(), "other choices"),
    (games.OddsEvens(), "has secrets"),
    ("You choose from heads, tails as call\nFlip coin as side\nWin if side is call", "no move that stops"),
    ("Bag sack: 1 to 6 (9)\n" + ROUNDS.replace("Roll die", "Draw from sack"), "refill that"),
    (with_a_forced_roll("alone"), "in step"),
]


@pytest.mark.parametrize(("game", "cause"), UNSUITABLE)
def test_an_unsuitable_game_is_refused_with_the_cause(game, cause):
    with pytest.raises(Unsuitable, match=cause):
        rehearsed(Engine.of(game_of(game)() if isinstance(game, str) else game))
