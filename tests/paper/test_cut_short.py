"""Paper says so wherever it rests on a simulation that the clock cut short."""

import re

import pytest

from oddsmith import End, Game, Question
from oddsmith._lessons.answer_key import worked
from oddsmith._paper.orders import Order
from oddsmith._paper.printer import composed
from oddsmith._sampling import runs
from oddsmith._show.layouts.lessons import task_answers
from oddsmith._show.layouts.media import PAPER
from oddsmith._show.renderers.html import lab_html
from oddsmith._study.engine import Engine
from oddsmith.games import RowCall
from oddsmith.lessons import Task


class Vast(Game):
    """It has no theory, since every order of the dice counts."""

    dice: int = 30
    sides: int = 6

    def turn(self, state, table):
        dice = table.dice(self.dice, self.sides)
        return End(high=dice[::2] > dice[1::2], first=table.roll())


@pytest.fixture
def time_for(monkeypatch):
    """Has the clock stop every simulation that it may stop, after so many games."""

    def allow(games):
        def batches(simulator, trials, seconds):
            return runs.batches(simulator, trials if seconds is None else min(games, trials))

        monkeypatch.setattr("oddsmith._study.simulate.batches", batches)

    return allow


def report(**order):
    return lab_html(composed(Engine.of(Vast()), Order("report", "vast.py", seed=1, **order)).blocks)


def test_a_report_says_so_before_anything_else(time_for):
    time_for(6)
    assert "Time ran out, so only 6 of 10,000 games" in report().partition("The game and the questions")[0]
    assert "Time ran out" not in report(trials=6)


@pytest.mark.parametrize("games", [6, 2_500])
def test_so_does_what_a_pupils_own_games_are_set_against(time_for, games, tmp_path):
    time_for(games)
    (data := tmp_path / "mine.csv").write_text("first\n1\n2\n3\n")
    assert f"what is expected rests on only {games:,} simulated games" in report(trials=6, data=data)


@pytest.mark.parametrize(
    "task",
    [
        Task("An answer", [Question("P(high)")]),
        Task("A table of chances", [Question("Dist(first)")]),
        Task("A form", form=[["Dice", "Chance"], ["30", Question("P(high)")]]),
        Task("One rule changed", [Question("P(high)")], vary={"dice": [30, 31]}),
        Task("Two rules changed", [Question("P(high)")], vary={"dice": [30, 31], "sides": [6]}),
    ],
    ids=lambda task: task.text,
)
def test_so_does_every_kind_of_answer_in_a_key(time_for, task):
    time_for(6)
    assert "Time ran out, so only 6 of" in lab_html(task_answers(task, worked(Engine.of(Vast()), task), PAPER))


def test_a_question_that_comes_up_twice_in_a_key_has_one_answer(monkeypatch):
    games = iter([6, 7, 8, 9])
    monkeypatch.setattr(
        "oddsmith._study.simulate.batches", lambda simulator, trials, seconds: runs.batches(simulator, next(games))
    )
    told = lab_html(composed(Engine.of(RowCall()), Order("key", "rowcall")).blocks)
    assert re.findall(r"only (\d) of", told) == ["6", "6", "7", "6"]
