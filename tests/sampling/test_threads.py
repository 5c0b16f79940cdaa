"""Workers are threads where a kernel plays the games, and processes where Python does."""

import gc
import threading
import weakref
from itertools import chain

import pytest
from making import experiment, game

from oddsmith import End, games, simulate
from oddsmith._progress import listening
from oddsmith._sampling import runs, walker
from oddsmith._sampling.direct import Direct
from oddsmith._sampling.threads import Threads, threads_for
from oddsmith._sampling.turn_table import Recording
from oddsmith._study.engine import Engine
from oddsmith._study.sample import compiled_simulator


@pytest.mark.parametrize("count", [1, 2, 7])
@pytest.mark.parametrize(("total", "most"), [(1, 1), (5, 1), (3, 1000), (999, 1000), (1001, 1000), (10_000, 64)])
def test_pieces_cover_every_game_once_and_none_is_too_long(count, total, most):
    pieces = Threads(count).pieces(total, most)
    assert list(chain(*pieces)) == list(range(total))
    assert all(0 < len(piece) <= most for piece in pieces)


def climbing(state, table):
    assert threading.current_thread() is threading.main_thread()
    table.tally("turns")
    return End(x=state % 3) if state > 300 else state + table.roll(40)


@pytest.mark.parametrize("made", [games.Craps(), games.Bingo(cards=2), game(climbing)], ids=["craps", "bingo", "own"])
@pytest.mark.parametrize("workers", [2, 5])
def test_threads_change_no_row(made, workers, monkeypatch):
    monkeypatch.setattr(walker, "_WORDS_A_PIECE", 3000)
    monkeypatch.setattr(walker, "_TIMES_TO_UNFOLD", (2**12,))
    monkeypatch.setattr(walker, "_WORDS_FOR_A_SLOT", 1 / 4)
    engine = Engine.of(made)
    direct = Direct(engine.setup, engine.seats, 4)
    alone = compiled_simulator(engine, direct).batch(0, 20_000, True)
    with threads_for(workers) as threads:
        shared = compiled_simulator(engine, direct, threads, lambda: 10**9)
        in_order, counted = shared.batch(0, 20_000, True), shared.batch(0, 20_000, False)
    assert [in_order.rows[index] for index in in_order.order] == [alone.rows[index] for index in alone.order]
    assert dict(zip(counted.rows, counted.counts, strict=True)) == dict(zip(alone.rows, alone.counts, strict=True))


@pytest.fixture
def handed_over(monkeypatch):
    """The games that each run gave to processes."""
    handed, shared_batches = [], runs.shared_batches

    def noting(recipe, these, *others, **named):
        handed.append(these)
        return shared_batches(recipe, these, *others, **named)

    monkeypatch.setattr(runs, "shared_batches", noting)
    return handed


def test_a_run_in_a_kernel_stays_on_threads_and_leaves_none_behind(handed_over):
    before = threading.active_count()
    sample = simulate(games.Craps(), 5_000_000, seed=1, workers=2)
    assert sample.ask("E(rolls)").value == simulate(games.Craps(), 5_000_000, seed=1).ask("E(rolls)").value
    assert (handed_over, threading.active_count()) == ([], before)


@pytest.mark.usefixtures("in_processes")
def test_a_run_in_python_goes_to_processes(handed_over):
    made = experiment(lambda table: table.roll(10**30) % 1000)
    sample = simulate(made, 500, seed=1, workers=2)
    assert sample._counts == simulate(made, 500, seed=1)._counts
    assert [(these.start < 10, these.stop) for these in handed_over] == [(True, 500)]


def test_ctrl_c_ends_the_threads():
    def interrupt(stage, done, total):
        if done >= 3_000_000:
            raise KeyboardInterrupt

    before = threading.active_count()
    with listening(interrupt), pytest.raises(KeyboardInterrupt) as stop:
        simulate(games.Craps(), 10**9, seed=1, workers=3)
    assert 3_000_000 <= stop.value.sample.trials < 10**8
    assert threading.active_count() == before


def test_a_recording_is_freed_as_its_run_ends(monkeypatch):
    recordings, begin = [], Recording.begin
    monkeypatch.setattr(Recording, "begin", lambda self: recordings.append(weakref.ref(self)) or begin(self))
    monkeypatch.setattr(runs, "worth_compiling", lambda seconds: True)
    gc.disable()
    try:
        simulate(games.Craps(), 100_000, seed=1)
        assert [each() for each in recordings] == [None]
    finally:
        gc.enable()
