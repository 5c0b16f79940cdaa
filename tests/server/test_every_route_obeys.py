"""Walks every route of a lab that is open to the class, looking for keys, theory and hints in whatever comes back."""

import html
import io
import re
import zipfile
from contextlib import closing
from itertools import product
from urllib.parse import parse_qsl, urlsplit

import pytest
from devices import Device
from pypdf import PdfReader
from starlette.testclient import TestClient

from oddsmith._rulesheets.links import pack
from oddsmith._server import server
from oddsmith._server.rooms.door import Door
from oddsmith._server.rooms.store import Store
from oddsmith._server.switch import Switch
from oddsmith._web.app import Here
from oddsmith._web.lab import Lab, Source
from oddsmith._web.pupils_link import Offered, PupilsLink

GAME = """
from oddsmith import End, Game, Question, hook, maximize
from oddsmith.lessons import Lesson, Task

class Marked(Game):
    sides: int = 31
    goal = maximize("win")
    def turn(self, state, table):
        if table.choose("player", ["go", "stop"]) == "stop":
            return End(win=False)
        return End(win=table.roll(self.sides) <= 13 and table.roll(37) <= 7)
    @hook
    def lesson(self, table):
        task = Task("How likely is a win?", [Question("P(win)")], look_for="Lookforword")
        return Lesson({"Work it out": [task]}, ["win"], mistakes=["Mistakeword"])
"""
SHEET = """Game: Marked
Spinner left: 1 to 31
Spinner right: 1 to 37
Spin left as first
Spin right as second
Set win to first <= 13 and second <= 7
"""
MARKS = {
    "keys": r"Lookforword|Mistakeword",
    "theory": r"\b1,?147\b|Usual range|Best move",
    "hints": r'class="worth"|given away',
}
"""The chance of a win is 91/1147."""
QUERY = {
    "seed": 1,
    "n": 20,
    "theory": 1,
    "hints": 1,
    "of": "P(win)",
    "q": "P(win)",
    "vary": "sides",
    "over": "31",
    "samples": 3,
    "size": 1,
    "from": 1,
    "result": "win",
    "sheet": pack(SHEET),
}
MORE = {"/games/{game}/review": {"moves": "1"}}
"""What some routes need before they give anything."""
BODIES = {"/games/{game}/compared": "win\nyes\nno\nno\n", "/build": SHEET, "/pupils": SHEET}
PARTS = {
    "game": ["marked"],
    "kind": ["handout", "key", "KEY", "report", "board"],
    "form": ["pdf", "docx", "print"],
    "suffix": ["csv", "xlsx", "html"],
    "name": ["lab.css"],
    "key": ["wrong"],
    "secret": ["wrong"],
}
GIVES = {
    "/games/{game}/play": "theory hints",
    "/games/{game}/review": "theory hints",
    "/games/{game}/simulate": "theory",
    "/games/{game}/simple": "theory",
    "/games/{game}/samples": "theory",
    "/games/{game}/workbook.xlsx": "theory",
    "/games/{game}/macro.mac": "theory",
    "/games/{game}/chosen": "theory",
    "/games/{game}/answer": "theory",
    "/games/{game}/working": "theory",
    "/games/{game}/strategy": "theory",
    "/games/{game}/best-moves": "theory",
    "/games/{game}/witness": "theory",
    "/games/{game}/whatif": "theory",
    "/games/{game}/compared": "theory",
    "/games/{game}/lesson": "keys",
    "/games/{game}/key": "keys theory",
    "/games/{game}/{kind}.{form}": "keys theory",
    "/games/{game}/worksheet": "keys",
    "/games/{game}/worksheet-answer": "keys theory",
    "/games/{game}/worksheet-{kind}.{form}": "keys theory",
    "/games/{game}": "theory hints",
    "/build/glance": "theory",
}
"""What the walk finds on each route for the teacher, which shows that it would find a leak there too."""
GIVES_NONE = """
    / /start /pupils /pupils/qr.{suffix} /text /static/{name}
    /games/{game}/trials.{suffix} /games/{game}/question /games/{game}/theory /games/{game}/position
    /games/{game}/mystery /games/{game}/class /games/{game}/habits
    /build /build/trial /build/python /build/game.py /calculator /calculator/run /calculator/listing
    /report /report/opened /report/pieces /report/report.{form} /worksheet
""".split()  # noqa: SIM905
NOT_FOR_THE_TEACHER = ("/room", "/class", "/in-room", "/teach", "/joining", "/games/{game}/rooms")
"""A pupil is sent down these too. The teacher is not, since she would delete the room or work the switch."""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    door = Door(shared=True, address="http://127.0.0.2")
    with pytest.MonkeyPatch.context() as patch, closing(Store(tmp_path_factory.mktemp("routes"))) as store:
        patch.setattr(server, "Pool", lambda sources: Here(Lab(sources)))
        patch.setattr("oddsmith._paper.reports._TRIALS", 20)
        app = server.lab_app([Source("marked.py", GAME)], store, Switch(door, "127.0.0.2", 80))
        app.state.key = door.key
        yield app


def device(app, *, is_teacher=False):
    cookies = {"teacher": app.state.key} if is_teacher else None
    return Device(client=TestClient(app, base_url="http://127.0.0.2", cookies=cookies))


def routes_of(app):
    """A stream of events holds only a count and never ends, and the chart library is no page."""
    return [route for route in app.routes if not route.path.endswith(("/events", "/vega.js"))]


def words_in(reply):
    _, _, body = reply.content.partition(b"\n")
    if body.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(body)).pages)
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as file:
            parts = [
                file.read(name).decode() for name in file.namelist() if name.endswith(("document.xml", "Strings.xml"))
            ]
        return re.sub("<[^>]*>", " ", " ".join(parts))
    return html.unescape(reply.content.decode(errors="replace"))


def found_on(route, visitor, code="", **more):
    """The marks that a route gives, for any of the values in its path."""
    names = re.findall(r"{(\w+)}", route.path)
    found = set()
    for method, *values in product(route.methods - {"HEAD"}, *((PARTS | {"code": [code]})[name] for name in names)):
        reply = visitor.client.request(
            method,
            route.path.format(**dict(zip(names, values, strict=True))),
            params=QUERY | MORE.get(route.path, {}) | more,
            content=BODIES.get(route.path, "") if method == "POST" else None,
            headers={"X-Lab": "1"},
        )
        words = words_in(reply)
        found |= {mark for mark, pattern in MARKS.items() if re.search(pattern, words)}
    return found


def walk(routes, visitor, code="", **more):
    found = {}
    for route in routes:
        found.setdefault(route.path, set()).update(found_on(route, visitor, code, **more))
    return {path: marks for path, marks in found.items() if marks}


def test_every_route_is_accounted_for(app):
    """If this fails for a new route, make the route obey `visit.access`, and then list it here with what it gives."""
    paths = {route.path for route in routes_of(app) if not route.path.startswith(NOT_FOR_THE_TEACHER)}
    assert paths == {*GIVES, *GIVES_NONE}


def test_the_teacher_is_given_everything(app):
    routes = [route for route in routes_of(app) if not route.path.startswith(NOT_FOR_THE_TEACHER)]
    assert walk(routes, device(app, is_teacher=True)) == {path: set(marks.split()) for path, marks in GIVES.items()}


def test_no_route_gives_a_pupil_a_key_whatever_link_they_bring(app):
    code = device(app, is_teacher=True).opens("marked")
    pupil, hides_nothing = device(app).joins(code), PupilsLink((Offered("marked"),)).packed()
    found = walk(routes_of(app), pupil, code)
    assert "theory" in found["/games/{game}/chosen"]
    assert not [path for path, marks in found.items() if "keys" in marks]
    giving_keys = [route for route in routes_of(app) if "keys" in GIVES.get(route.path, "")]
    assert not any("keys" in marks for marks in walk(giving_keys, pupil, code, pupils=hides_nothing).values())


def test_no_route_gives_theory_or_hints_in_a_room_that_hides_the_theory(app):
    teacher = device(app, is_teacher=True)
    code, link = teacher.opens("marked"), PupilsLink((Offered("marked"),), hidden=frozenset({"theory"}))
    assert teacher.send("POST", f"/room/{code}/pupils", choices=link.packed()) == 200
    assert walk(routes_of(app), device(app).joins(code), code) == {}


def test_hints_can_be_hidden_alone(app):
    link = PupilsLink((Offered("marked"),), hidden=frozenset({"hints"})).packed()
    routes = [route for route in routes_of(app) if route.path.endswith(("/play", "/review", "/chosen"))]
    assert walk(routes, device(app), "NONE", pupils=link) == {"/games/{game}/chosen": {"theory"}}


def test_a_pupil_who_brings_the_teachers_own_worksheet_gets_no_key(app):
    teacher = device(app, is_teacher=True)
    teacher.send("GET", "/games/marked/worksheet")
    worksheet = dict(parse_qsl(urlsplit(teacher.reply["address"]).query))["w"]
    routes = [route for route in routes_of(app) if "worksheet" in route.path]
    assert walk(routes, teacher, w=worksheet, view="key")["/games/{game}/worksheet-answer"] == {"keys", "theory"}
    assert walk(routes, device(app), w=worksheet, view="key") == {}
