"""A game in one file of its own brings its lesson, picture, shortcut and printable piece to every front end.

The static site has its turn in tests/site/test_own_game.py.
"""

import base64
import io
import re
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest
from browsing import Server
from devices import Device
from pypdf import PdfReader

from oddsmith import ask, simulate
from oddsmith._rules.game_files import load

FILE = Path(__file__).with_name("lighthouse.py")
HALF = Fraction(comb(40, 20), 2**40)
RULES, TASK = "Keep watch for 40 nights.", "How likely is the lamp to be lit on at most 1 of the nights?"
KEY = "41 1099511627776"


def words_in(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).split())


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lighthouse"), FILE) as running:
        yield running


def test_it_uses_public_names_only():
    assert not re.search(r"oddsmith[\w.]*\._|import.* _", FILE.read_text(encoding="utf-8"))


@pytest.mark.usefixtures("in_processes")
def test_python_and_a_notebook():
    game = load(FILE)()
    answers = [
        ask(game, each, trials=0).fraction for each in ("E(lit)", "Var(lit)", "Max(lit)", "P(lit = 0 | lit < 2)")
    ]
    assert answers == [20, 10, 40, Fraction(1, 41)]
    answer = ask(game, "P(lit = 20)", explain=True, seed=1, trials=2_000)
    assert (answer.kind, answer.fraction) == ("exact", HALF)
    assert str(HALF.denominator) in answer._repr_html_() and "its own shortcut" in answer._repr_html_()
    drawn = re.findall(r'src="data:image/svg\+xml;base64,([^"]*)"', game._repr_html_())
    assert "The lamp" in base64.b64decode(drawn[0]).decode()
    assert list(simulate(game, 50, seed=1, workers=2).rows()) == list(simulate(game, 50, seed=1, workers=1).rows())


def test_the_command_line(oddsmith, tmp_path):
    assert str(HALF) in oddsmith("ask", FILE, "--trials", 0).out
    played = oddsmith("play", FILE, "--seed", 1)
    assert played.code == 0 and f"lit: {next(simulate(load(FILE)(), 1, seed=1).rows())['lit']}" in played.out

    def printed(what):
        assert oddsmith("print", what, FILE, "--out", tmp_path / f"{what}.pdf").code == 0
        return words_in((tmp_path / f"{what}.pdf").read_bytes())

    handout = printed("handout")
    assert RULES in handout and TASK in handout and "The lamp" in handout
    assert KEY in printed("key").replace("/", " ")
    assert "wheel Spin this if you have no coin. 12" in printed("wheel")


def test_the_installed_lab(served):
    teacher = Device(served)

    def page(address, **query):
        assert teacher.send("GET", f"/games/lighthouse/{address}", **query) == 200, teacher.text
        return teacher.words()

    assert "The lamp" in page("play", seed=1, moves="e") and RULES in teacher.text
    answer = teacher.client.get("/games/lighthouse/answer", params={"q": "P(lit = 20)"}).text
    assert str(HALF.numerator) in answer and str(HALF.denominator) in answer
    assert "A longer watch" in page("whatif")
    assert TASK in page("lesson") and 'id="print-wheel"' in teacher.text
    assert "Spin this" in words_in(teacher.client.get("/games/lighthouse/wheel.pdf").content)
    assert KEY in words_in(teacher.client.get("/games/lighthouse/key.pdf").content).replace("/", " ")


def test_a_room(served):
    teacher = Device(served)
    code = teacher.opens("lighthouse", result="lit")
    pupil = Device(served).joins(code)
    assert pupil.send("GET", f"/class/{code}/play", game=1, moves="e") == 200 and "The lamp" in pupil.text
    assert pupil.send("POST", f"/class/{code}/play", game=1, moves="e") == 200
    assert pupil.send("POST", f"/class/{code}/enter", key="a", value=41) == 400 and "cannot give lit = 41" in pupil.text
    assert pupil.send("POST", f"/class/{code}/enter", key="b", value=19) == 200
    assert len(teacher.exported(code)) == 2
    assert "Expected 20 exact" in teacher.verdict(code)
