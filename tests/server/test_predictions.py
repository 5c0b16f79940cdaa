"""Predictions, in every kind of room."""

import re
import sqlite3
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest
from devices import Device, started

from oddsmith._class.predictions import plot_of, read_prediction
from oddsmith._errors import OddsmithError
from oddsmith._rulesheets.links import pack
from oddsmith._show.prediction_charts import predictions_chart

MYSTERY = pack("Game: Sweets\nBag jar: toffee (2), green\nMystery: jar\nDraw from jar as sweet\n")
ROOMS = [
    ("craps", {"result": "P(win)"}, "The chance that you win"),
    ("craps", {"result": "rolls"}, "The average number of rolls"),
    ("bingo", {"calling": 1}, "How many calls"),
    ("sheet", {"sheet": MYSTERY, "mystery": 1}, "commonest result"),
    ("skunk", {"mode": "shared"}, "final score"),
    ("pig", {"mode": "pairs", "set.target": 5}, "first player wins"),
    ("montyhall", {"mode": "vote"}, "The chance"),
]


def shown(device, address, **query):
    assert device.send("GET", f"{address}/live", **query) == 200
    return device.words()


@pytest.mark.parametrize(("game", "query", "question"), ROOMS)
def test_predictions_stay_hidden_until_they_are_revealed(server, game, query, question):
    teacher = Device(server)
    code = teacher.opens(game, **query)
    room, own, pupils = f"/room/{code}", f"/class/{code}", [Device(server).joins(code) for _ in range(3)]
    assert "Ask for predictions" in shown(teacher, room)
    assert [teacher.send("POST", f"{room}/control", predictions="ask 0", paused=1) for _ in range(2)] == [200] * 2
    assert question in shown(pupils[0], own)
    for number, value, times in ((0, "12", 1), (0, "37.25", 2), (0, "12", 1), (1, "61.75", 1)):
        assert pupils[number].send("POST", f"{own}/predict", at=1, times=times, value=value) == 200
    assert "You predicted 37.25" in shown(pupils[0], own) and "2 predictions so far" in shown(teacher, room)
    assert "61.75" not in pupils[0].text + teacher.text and "toffee" not in pupils[0].text

    teacher.send("POST", f"{room}/control", predictions="reveal 1")
    assert pupils[2].send("POST", f"{own}/predict", at=1, times=1, value=99) == 200
    assert "middle prediction is 49.5" in shown(teacher, room) and "predicted-dots" in teacher.text
    assert "Yours is 37.25" in shown(pupils[0], own)
    for request in ("away 2", "ask 0", "reveal 1"):
        teacher.send("POST", f"{room}/control", predictions=request)
    assert "redict" not in shown(pupils[0], own, since="")
    with closing(sqlite3.connect(server.folder / "data" / "rooms.sqlite")) as db:
        query = "SELECT step FROM steps JOIN rooms ON rooms.id = room WHERE code = ? AND steps.game = 0 ORDER BY place"
        (asked,), *rest = db.execute(query, [code])
    assert asked.split()[0] in ("ask", "percent") and rest == [("reveal",), ("away",)]


def test_a_teachers_own_question_stays_text_and_starts_afresh(server):
    teacher = Device(server)
    code = teacher.opens("craps")
    pupil = Device(server).joins(code)
    teacher.send("POST", f"/room/{code}/control", predictions="ask 0")
    pupil.send("POST", f"/class/{code}/predict", at=1, times=1, value=50)
    teacher.send("POST", f"/room/{code}/control", predictions="ask 1", question="<i>Sevens</i>?", percent=1)
    page = pupil.client.get(f"/class/{code}/live").text
    assert "&lt;i&gt;Sevens" in page and "You predicted" not in page
    assert pupil.send("POST", f"/class/{code}/predict", at=2, times=1, value=101) == 400 and "0 to 100" in pupil.text


def test_a_room_of_format_1_can_be_asked(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as db:
        db.executescript(Path(__file__).with_name("rooms_format_1.sql").read_text(encoding="utf-8"))
        code, secret = db.execute("SELECT code, secret FROM rooms WHERE NOT calling").fetchone()
    with started(tmp_path) as teacher:
        teacher.send("GET", f"/teach/{secret}")
        assert "Ask for predictions" in shown(teacher, f"/room/{code}")
        teacher.send("POST", f"/room/{code}/control", predictions="ask 0")
        assert "0 predictions so far" in shown(teacher, f"/room/{code}")


@pytest.mark.parametrize(
    ("typed", "number"), [(" 40 % ", 40), ("3,5", Fraction(7, 2)), ("1,200", 1200), ("−.5", Fraction(-1, 2))]
)
def test_a_number_is_read_as_pupils_type_it(typed, number):
    assert read_prediction(typed, is_percent=False) == number


@pytest.mark.parametrize("typed", ["", "hello", "1e999", "nan", "1/0", "9" * 14, "9" * 5000])
def test_anything_else_is_refused(typed):
    with pytest.raises(OddsmithError, match="Type a number"):
        read_prediction(typed, is_percent=False)


def stacked(plot):
    return {stack.at: len(stack.predictions) for stack in plot.stacks}


def test_one_wild_prediction_does_not_squash_the_dots():
    plot = plot_of([3, 4, 4, 5, 9, 999_999])
    assert (stacked(plot), plot.far_out) == ({3: 1, 4: 2, 5: 1, 9: 1}, [999_999])


def test_predictions_that_are_too_close_share_a_stack_but_not_a_row_of_the_table():
    plot = plot_of([90, Fraction("49.5"), 50, 50, 10])
    assert stacked(plot) == {10: 1, 50: 3, 90: 1}
    assert list(plot.counts.items()) == [(10, 1), (Fraction("49.5"), 1), (50, 2), (90, 1)]


@pytest.mark.parametrize(
    ("predictions", "labels"),
    [(["2", "3.5", "10"], "2 3 4 5 6 7 8 9 10"), (["10", "33.3", "70"], "10 20 30 40 50 60 70"), (["4"], "3 4 5")],
)
def test_the_number_line_has_a_few_round_labels(predictions, labels):
    numbers = [read_prediction(each, is_percent=False) for each in predictions]
    chart = predictions_chart(plot_of(numbers), "Prediction", numbers[0])
    picture = pytest.importorskip("vl_convert").vegalite_to_svg(chart)
    assert " ".join(re.findall(r">([^<>]+)</text>", picture)).startswith(f"{labels} Prediction")


def test_a_class_predicts_in_browsers(server, tabs):
    teacher = tabs(f"{server.address}/games/craps/class").click("#open-room")
    code = teacher.text("#code").replace(" ", "")
    phone = {"viewport": {"width": 390, "height": 740}}
    pupils = [tabs(f"{server.address}/class/{code}", **phone).click("#join") for _ in range(2)]
    teacher.click("#ask-for-predictions")
    for pupil, value in zip(pupils, ("30", "60"), strict=True):
        pupil.type("#predictions [name=value]", value).page.wait_for_selector(f"#my-prediction:has-text('{value}%')")
    teacher.page.wait_for_selector("#predicted:has-text('2 predictions')")
    teacher.click("#reveal-predictions")
    for tab in (teacher, pupils[0]):
        tab.page.wait_for_selector("#predicted-dots svg")
        assert "45%" in tab.text("#middle-prediction") and not tab.violations() and not tab.overflows()
    teacher.click("#put-predictions-away")
    pupils[1].page.wait_for_selector("#predictions", state="detached")
