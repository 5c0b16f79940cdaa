import json
import textwrap
from typing import NamedTuple

import pytest
from browsing import OWN_GAMES, Server, Tab, launched
from classroom import Classroom
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright
from starlette.testclient import TestClient

from oddsmith._cli.main import main
from oddsmith._collector import collect_seldom
from oddsmith._study.cache import Cache
from oddsmith._web.app import Here, application
from oddsmith._web.lab import Lab, Source

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def _group(item):
    """Tests in one group run in one process, so that what they share is started only once."""
    if item.path.parent.name == "site":
        return "1 site"
    if "server" in item.fixturenames:
        return "2 server"
    if "lab" in item.fixturenames:
        return "2 without a server"
    if "shared_work" in item.fixturenames:
        return "3 shared work"
    return f"4 {item.path.parent.name} {item.path.stem}"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The long groups go first, so that the short ones can fill the gaps at the end."""
    items.sort(key=_group)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group(item)))


def pytest_configure():
    collect_seldom()


def pytest_collection_finish():
    collect_seldom()  # Again, now that the tests have been imported too.


class Done(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def oddsmith(capsys, monkeypatch):
    """Runs the command in this process."""
    monkeypatch.setenv("COLUMNS", "120")

    def run(*words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as leaving:
            code = leaving.code
        return Done(code, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    """Which mistakes a test finds must not depend on how slow the machine is."""
    monkeypatch.setattr("oddsmith._study.survey._SECONDS", 60)
    monkeypatch.setattr("oddsmith._rules.memory._SECONDS_AFRESH", 60)


@pytest.fixture(scope="session")
def _shared_cache():
    return Cache()


@pytest.fixture
def shared_work(_shared_cache, monkeypatch):
    """The verbs keep their work in one cache, as the lab's pages do, so that a large game is listed only once.

    It is not for a test that patches the engine, or that does the same work twice to compare the results.
    """
    monkeypatch.setattr("oddsmith._study.engine.Cache", lambda: _shared_cache)


@pytest.fixture
def game_file(tmp_path):
    """Saves a game's source, after a first line that imports everything."""

    def save(source, name="game.py"):
        path = tmp_path / name
        path.write_text("from oddsmith import *; from typing import *\n" + textwrap.dedent(source).lstrip("\n"))
        return path

    return save


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launched(playwright)


@pytest.fixture
def tabs(browser):
    """Opens tabs that share nothing. A console error in any of them fails the test."""
    opened = []

    def tab(address, **options):
        opened.append(Tab(browser, address, **options))
        return opened[-1]

    yield tab
    errors = [error for each in opened for error in each.errors]
    for each in opened:
        each.page.context.close()
    assert not errors, "\n".join(errors)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "own.py").write_text(OWN_GAMES, encoding="utf-8")
    with Server(folder, folder / "own.py") as running:
        yield running


@pytest.fixture(scope="session")
def lab():
    """A client of the app, whose pages are made in this process."""
    with TestClient(application(Here(Lab([Source("own.py", OWN_GAMES)])))) as client:
        yield client


@pytest.fixture
def classroom(tmp_path):
    """A lab with rooms, in this process, for a teacher and pupils who play together."""
    with Classroom(tmp_path).running() as running:
        yield running


@pytest.fixture
def in_processes(monkeypatch):
    """With workers, even a short run goes to processes after its first few games."""
    monkeypatch.setattr("oddsmith._sampling.runs._SECONDS_TO_JUDGE_THREADS_BY", 0)
    monkeypatch.setattr("oddsmith._sampling.runs._SECONDS_TO_REPAY_PROCESSES", 0)
