"""What Python users see and take away."""

import inspect
import re
import subprocess
import sys
from base64 import b64decode
from fractions import Fraction
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from making import experiment

import oddsmith
from oddsmith import View, ask, check, compare, games, simulate, solve, sweep


def pictures(shown):
    found = re.findall(r'src="data:image/svg\+xml;base64,([^"]*)"', shown._repr_html_())
    return [ElementTree.fromstring(b64decode(each)) for each in found]


def test_fractions_are_typeset():
    html = ask(games.Craps(), "P(win)", explain=True)._repr_html_()
    assert "<mfrac><mn>244</mn><mn>495</mn></mfrac>" in html
    assert "<mfrac><mn>27</mn><mn>36</mn></mfrac>" in html


def test_a_notebook_shows_the_figures_that_print_does(tmp_path):
    (tmp_path / "games.csv").write_text("win\nyes\nno\nno\nno\n")
    figures = {
        "0.492929": ask(games.Craps(), "P(win)"),
        "0.166667": ask(games.Dice(), "Dist(total)"),
        "0.5375": sweep(games.Craps(), "P(win)", {"sides": [4, 5]}),
        "row 2, column 2": solve(games.RowCall(board="8,8/5,1")),
        "25%": compare(games.Craps(), tmp_path / "games.csv"),
    }
    for figure, result in figures.items():
        text = re.sub(r"<style>.*</style>|<[^>]*>", " ", result._repr_html_(), flags=re.DOTALL)
        assert figure in str(result) and figure in text
        assert "exact" in text and "--" not in text


def test_tables_and_sweeps_have_charts():
    assert len(pictures(ask(games.Dice(), "Dist(total)", trials=100, seed=1))) == 1
    assert len(pictures(sweep(games.Craps(), "P(win)", {"sides": [4, 5]}))) == 1


@pytest.mark.parametrize("game", [games.Craps(), games.Spies(), games.Bingo(), games.RowCall(size=3)], ids=type)
def test_positions_are_pictures_with_text_twins(game):
    assert len(pictures(game)) == 1
    drawn = pictures(simulate(game, 1, seed=1).replay(0))
    assert len(drawn) > 1
    assert all(picture.find("{*}title").text for picture in drawn)


@pytest.mark.parametrize("game", [games.Spies(), games.RowCall(board="8,8/5,1")], ids=type)
def test_each_move_can_be_clicked(game):
    decision = solve(game).decisions[0].decision
    picture = game.picture(View(decision.state, decision.seen, {}, decision))
    assert sorted(map(int, re.findall(r'data-move="(\d+)"', picture))) == list(range(len(decision.options)))


def test_users_text_stays_text():
    nasty = "<script>alert(1)</script>"
    made = experiment(lambda table: table.pick([nasty, "b"]), results={"x": nasty}, describe=lambda *_: nasty)
    sample = simulate(made, 10, seed=1)
    for shown in (made, ask(made, explain=True), sample, sample.replay(0), check(experiment(lambda _: int(nasty)))):
        assert "<script" not in shown._repr_html_()
        assert "&lt;script" in shown._repr_html_()


def test_each_column_has_one_type():
    sample = simulate(experiment(lambda table: table.pick([1, Fraction(1, 2), None])), 30, seed=1)
    assert sample.columns() == {"x": [row["x"] for row in sample.rows()]}
    assert set(map(type, sample.columns()["x"])) == {float, type(None)}


def test_a_game_with_no_file_works_with_workers():
    cell = """
from typing import NamedTuple
from oddsmith import *
from oddsmith._sampling import runs
runs._SECONDS_TO_JUDGE_THREADS_BY = runs._SECONDS_TO_REPAY_PROCESSES = 0
class Spot(NamedTuple):
    n: int
class Mine(Game):
    def start(self, table): return Spot(0)
    def turn(self, state, table): return End(n=state.n) if table.flip() else Spot(state.n + 1)
print(len({str(simulate(Mine(), 500, seed=1, workers=workers).ask("E(n)").simulated) for workers in (1, 2)}))
"""
    assert subprocess.run([sys.executable, "-c", cell], capture_output=True, text=True).stdout == "1\n"


def public_functions():
    """Each public function, and each public method and property of a public class."""
    for name in oddsmith.__all__:
        thing = getattr(oddsmith, name)
        members = inspect.getmembers_static(thing) if inspect.isclass(thing) else [(name, thing)]
        for member_name, member in members:
            function = member.fget if isinstance(member, property) else member
            is_ours = inspect.isfunction(function) and function.__module__.startswith("oddsmith")
            if is_ours and not member_name.startswith("_"):
                yield function


def test_a_users_type_checker_finds_a_type_for_every_argument_and_result():
    assert files("oddsmith").joinpath("py.typed").is_file()
    functions = set(public_functions())
    assert {ask, oddsmith.Table.roll, oddsmith.Answer.value.fget} <= functions
    for function in functions:
        needed = {*inspect.signature(function).parameters, "return"} - {"self"}
        assert needed <= function.__annotations__.keys(), function.__qualname__
