import json
import textwrap
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from oddsmith._cli.main import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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


@pytest.fixture
def game_file(tmp_path):
    """Saves a game's source, after a first line that imports everything."""

    def save(source, name="game.py"):
        path = tmp_path / name
        path.write_text("from oddsmith import *; from typing import *\n" + textwrap.dedent(source).lstrip("\n"))
        return path

    return save
