"""Some libraries have no wheels for some computers. Oddsmith installs there, and works without them."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from oddsmith import _kernels
from oddsmith._sampling import runs
from oddsmith._sampling.direct import Direct
from oddsmith._study.engine import Engine
from oddsmith._study.sample import simulator
from oddsmith.games import _BUILT_IN

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OPTIONAL = {"deflate", "numba", "typst", "vl-convert-python"}


@pytest.mark.parametrize(
    ("system", "machine", "left_out"),
    [
        ("win32", "AMD64", set()),
        ("win32", "ARM64", OPTIONAL),
        ("win32", "x86", OPTIONAL),
        ("darwin", "arm64", set()),
        ("darwin", "x86_64", {"numba"}),
        ("linux", "x86_64", set()),
        ("linux", "aarch64", set()),
    ],
)
def test_no_computer_is_asked_for_a_library_that_it_cannot_have(system, machine, left_out):
    computer = {"sys_platform": system, "platform_machine": machine}
    marked = [each for each in map(Requirement, PROJECT["dependencies"]) if each.marker]
    assert {each.name for each in marked} == OPTIONAL  # The set-up goes on without any library that has a marker.
    assert {each.name for each in marked if not each.marker.evaluate(computer)} == left_out


@pytest.mark.usefixtures("shared_work")
@pytest.mark.parametrize("name", _BUILT_IN)
def test_a_run_that_wants_numba_and_has_none_gives_the_same_rows(name, monkeypatch):
    engine = Engine.of(_BUILT_IN[name]())
    direct, endless_run = Direct(engine.setup, engine.seats, 1), simulator(engine, 1, 10**15)
    monkeypatch.setattr(runs, "_SECONDS_TO_JUDGE_BY", 0)
    monkeypatch.setattr(_kernels, "_numba", lambda: None)
    _kernels.compiled.cache_clear()
    try:
        for first in (0, 3, 6):  # It times the second batch, and looks for a faster way before the third.
            assert endless_run.batch(first, first + 3, True).rows == direct.batch(first, first + 3, True).rows
    finally:
        _kernels.compiled.cache_clear()


@pytest.mark.parametrize(
    ("library", "words"),
    [
        ("typst", ["print", "handout", "dice", "--out", "dice.pdf"]),
        ("vl_convert", ["print", "handout", "dice", "--out", "dice.docx"]),
        ("vl_convert", ["sweep", "craps", "P(win)", "--vary", "out=6,7", "--out", "chart.png"]),
    ],
)
def test_what_needs_a_missing_library_says_so(library, words, oddsmith, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, library, None)
    for name in [name for name in sys.modules if name.startswith("oddsmith._show.renderers.word")]:
        monkeypatch.delitem(sys.modules, name)
    done = oddsmith(*words)
    assert done.code == 2
    assert f"needs the library {library}" in done.err
    assert list(tmp_path.iterdir()) == []


_DAMAGING = """
import pathlib, numba
from oddsmith._kernels import compiled

def double(number):
    return 2 * number

def afresh():
    compiled.cache_clear()
    return compiled(double)(21)

afresh()
for pattern, damage in [("*.nbi", b""), ("*.nbc", b""), ("*.nbi", b"nonsense"), ("*.nbc", bytes(500))]:
    (file,) = pathlib.Path("cache").rglob(pattern)
    file.write_bytes(damage)
    answer = afresh()
    again = numba.njit(double, cache=True, nogil=True, error_model="numpy")
    again(1)
    print(answer, sum(again.stats.cache_hits.values()))
"""


def test_a_damaged_numba_cache_is_made_again(tmp_path):
    pytest.importorskip("numba")
    (tmp_path / "damaging.py").write_text(_DAMAGING, encoding="utf-8")
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    done = subprocess.run([sys.executable, "damaging.py"], cwd=tmp_path, env=environment, capture_output=True)
    assert (done.stdout.split(), done.stderr) == ([b"42", b"1"] * 4, b"")
