"""Rules, strategies, positions and files."""

import dataclasses
from fractions import Fraction
from typing import Annotated, Literal

import pytest
from making import game

from oddsmith import End, Game, OddsmithError, Question, ask, maximize, solve, strategy
from oddsmith.games import Craps, Spies


class Everything(Game):
    count: Annotated[int, (1, 9), "How many"] = 2
    size: Annotated[int, range(2, 5)] = 2
    chance: Annotated[float, (0, 1)] = 0.3
    on: bool = False
    colour: Literal["red", "blue"] = "red"
    row: tuple[int, ...] = (1,)
    prizes: list[Fraction] = [1, 2]
    board: tuple[tuple[int, ...], ...] | None = None
    name: str = "x"

    def turn(self, state, table):
        return End(win=table.flip(self.chance))


@pytest.mark.parametrize(
    ("rule", "given", "value"),
    [
        ("count", " 9 ", 9),
        ("chance", 0.1, Fraction(1, 10)),
        ("chance", "1/3", Fraction(1, 3)),
        ("chance", "12.5%", Fraction(1, 8)),
        ("on", "Yes", True),
        ("colour", "BLUE", "blue"),
        ("row", "1, 3,-5", (1, 3, -5)),
        ("row", "(4,)", (4,)),
        ("row", "", ()),
        ("row", [1, 2], (1, 2)),
        ("prizes", "1/2,0.25", (Fraction(1, 2), Fraction(1, 4))),
        ("board", "8,8/5,1", ((8, 8), (5, 1))),
        ("board", "none", None),
        ("name", "1,2", "1,2"),
    ],
)
def test_a_rule_is_read_into_its_type(rule, given, value):
    read = getattr(Everything(**{rule: given}), rule)
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ({"count": 10}, "count cannot be 10: it must be a whole number, from 1 to 9"),
        ({"count": 2.5}, "whole number"),
        ({"count": True}, "whole number"),
        ({"size": 5}, "from 2 to 4"),
        ({"chance": "1/0"}, "a number"),
        ({"chance": "1e999999999"}, "a number"),
        ({"on": "maybe"}, "true or false"),
        ({"colour": "green"}, "one of red, blue"),
        ({"row": "1,,2"}, "list of whole numbers"),
        ({"cuont": 1}, "Did you mean 'count'"),
    ],
)
def test_a_bad_rule_is_refused(rules, told):
    with pytest.raises(OddsmithError, match=told):
        Everything(**rules)


def test_a_game_is_a_frozen_dataclass():
    assert Everything().chance == Fraction(3, 10)
    assert {Craps(8), dataclasses.replace(Craps(), sides=8)} == {Craps(sides=8)}
    with pytest.raises(dataclasses.FrozenInstanceError):
        Craps().sides = 4


def test_a_subclass_may_give_a_rule_a_new_default():
    class Larger(Craps):
        sides = 8

    assert ask(Larger(), "P(win)").fraction == Fraction(322577, 640640)
    with pytest.raises(OddsmithError, match="from 1 to 1000"):
        Larger(sides=0)


class Guess(Game):
    favourite: int = 1

    players = ("hider", "seeker")
    goal = maximize("safe")

    def turn(self, state, table):
        return End(safe=table.choose("hider", (1, 2, 3)) != table.choose("seeker", (1, 2, 3)))

    @strategy
    def habit(self, decision):
        return {self.favourite: 0.75, 3: 0.25}


@pytest.mark.parametrize(
    ("strategies", "chance"),
    [
        ({}, 0),
        ({"seeker": "random"}, Fraction(2, 3)),
        ({"seeker": "habit"}, Fraction(2, 3)),
        ({"hider": "exploit", "seeker": "habit"}, 1),
        ({"hider": "habit", "seeker": "habit"}, Fraction(3, 8)),
        ({"hider": "exploit", "seeker": lambda decision: decision.seen[0]}, 0),
    ],
)
def test_strategies(strategies, chance):
    answer = ask(Guess(), "P(safe)", strategies=strategies, trials=1000, seed=1)
    assert answer.fraction == solve(Guess(), strategies=strategies).theory.fraction == chance
    assert answer.simulated.value == pytest.approx(float(chance), abs=0.05)


def test_solve_values_moves_that_a_named_strategy_would_not_make():
    moves = solve(Guess(), strategies={"hider": lambda _: 1, "seeker": "habit"}).decisions[0].moves
    assert [(move.theory.fraction, move.best) for move in moves] == [(0.25, False), (1, True), (0.75, False)]


def test_extremes_are_over_all_legal_play_unless_a_strategy_is_named():
    assert ask(Guess(), "Max(safe)").fraction == 1
    assert ask(Guess(), "Max(safe)", strategies={"seeker": "best"}).fraction == 0


@pytest.mark.parametrize(
    ("made", "strategies", "told"),
    [
        (Guess(), {"hider": "habbit"}, "Did you mean 'habit'"),
        (Guess(), {"hyder": "best"}, "Did you mean 'hider'"),
        (Guess(), {"hider": "exploit", "seeker": "exploit"}, "Both players"),
        (Craps(), {"player": "best"}, "no `goal`"),
        (Spies(), {"guards": "edge"}, "no strategy for guards"),
    ],
)
def test_a_bad_strategy_is_refused(made, strategies, told):
    with pytest.raises(OddsmithError, match=told):
        ask(made, strategies=strategies)


def test_at_runs_the_start_and_clears_the_tallies():
    class Late(Craps):
        def start(self, table):
            table.tally("rolls", 100)
            return super().start(table)

    assert ask(Late(), "E(rolls)", at={"point": 4}).fraction == 4
    assert ask(Late(), "E(rolls)").fraction == 100 + Fraction(557, 165)


def test_a_tally_that_is_never_added_to_is_zero():
    class Never(Game):
        def turn(self, state, table):
            if table.roll() > 6:
                table.tally("sevens")
            return End()

    assert ask(Never(), "E(sevens)").fraction == 0


def test_the_standard_questions_default_to_one_for_each_result():
    def turn(_, table):
        table.tally("high score", 2)
        return End(win=table.flip(), side=table.pick("AB"), rare=None if table.flip(0.0001) else 1)

    asked = [answer.question for answer in ask(game(turn, derived={"lose": "not win"}))]
    assert asked == ["P(win)", "Dist(side)", "E(rare | rare != none)", "E(high_score)", "P(lose)"]


def test_a_question_may_bring_its_own_rules_and_position():
    answer = ask(Craps(), Question("P(win)", label="Eight", rules={"sides": 8}, at={"point": 16}))
    assert (answer.label, answer.rules["sides"], answer.fraction) == ("Eight", 8, Fraction(1, 7))


COIN = """from oddsmith import *
class Coin(Game):
    'Pile ou façe.'
    def turn(self, state, table):
        return End(x=table.flip())
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_loads_however_it_was_saved(oddsmith, tmp_path, encoding):
    path = tmp_path / "my game.py"
    path.write_bytes(COIN.replace("\n", "\r\n").encode(encoding))
    assert oddsmith("games", path, "--json").json["about"] == "Pile ou façe."


def test_a_file_with_several_games_needs_a_name(oddsmith, game_file):
    path = game_file(COIN + "class Other(Coin): pass\n")
    assert "several games: Coin, Other" in oddsmith("ask", path).err
    assert oddsmith("ask", f"{path}:Other", "--trials", 0, "--json").json["game"] == "other"
    assert "Did you mean 'Other'" in oddsmith("ask", f"{path}:Othre").err


def test_postponed_annotations_are_resolved(oddsmith, tmp_path):
    path = tmp_path / "late.py"
    path.write_text(
        "from __future__ import annotations\nfrom typing import Annotated\n"
        + COIN.replace("'Pile ou façe.'", "p: Annotated[float, (0, 1)] = 0.5")
    )
    assert "from 0 to 1" in oddsmith("ask", path, "--set", "p=2").err
