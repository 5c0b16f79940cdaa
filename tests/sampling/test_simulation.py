import math
from concurrent.futures import ThreadPoolExecutor

import pytest
from making import experiment, game

from oddsmith import Budget, End, OddsmithError, ask, simulate
from oddsmith._sampling.estimates import student, wilson
from oddsmith._sampling.stream import GAMMA, Stream, mix
from oddsmith.games import Craps, Spies


def test_the_mixer_is_splitmix64():
    """The first outputs from the seed 0, as published for the generator."""
    assert [mix(GAMMA * step % 2**64) for step in (1, 2, 3)] == [
        0xE220A8397B1DCDAF,
        0x6E789E6AA1B965F4,
        0x06C45D188009454F,
    ]


def test_the_stream_is_as_the_architecture_page_defines_it():
    key = mix((mix(5 + GAMMA) + 8 * GAMMA) % 2**64)
    words = [mix((key + step * GAMMA) % 2**64) for step in (1, 2, 3)]
    stream = Stream(5, 7)
    assert [stream.below(1), stream.below(36), stream.below(2**40)] == [
        0,
        words[0] * 36 >> 64,
        (words[1] << 64 | words[2]) * 2**40 >> 128,
    ]


def test_a_short_run_is_the_beginning_of_a_long_one():
    assert list(simulate(Craps(), 100, seed=4).rows()) == list(simulate(Craps(), 1500, seed=4).rows())[:100]
    assert list(simulate(Craps(), 100, seed=4).rows()) != list(simulate(Craps(), 100, seed=5).rows())


@pytest.mark.usefixtures("shared_work")
def test_any_row_replays_move_by_move():
    sample = simulate(Spies(), 30, seed=1)
    assert [sample.replay(index)[-1].outcome.results for index in range(30)] == list(sample.rows())


@pytest.mark.usefixtures("in_processes")
def test_workers_change_no_row(oddsmith, game_file, tmp_path):
    path = game_file("""
        from functools import cache
        class Here(NamedTuple):
            left: int
        @cache
        def moves(left):
            return range(1, min(left, 3) + 1)
        class Nim(Game):
            goal = minimize("turns")
            def start(self, table):
                return Here(table.roll(20))
            def turn(self, state, table):
                table.tally("turns")
                left = state.left - table.choose("player", moves(state.left)) * table.flip()
                return Here(left) if left else End(last=state.left)
    """)
    for workers in (1, 2):
        done = oddsmith(
            "simulate", path, "--trials", 3000, "--seed", 1, "--workers", workers, "--out", tmp_path / f"{workers}.csv"
        )
        assert done.code == 0, done.err
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "2.csv").read_bytes()


def test_any_executor_will_do():
    with ThreadPoolExecutor(2) as executor:
        shared = simulate(Spies(), 500, seed=1, executor=executor)
    assert shared.ask("Dist(posts)").table == simulate(Spies(), 500, seed=1).ask("Dist(posts)").table


def test_a_summary_keeps_distinct_rows_only():
    assert len(simulate(experiment(lambda table: table.roll()), 5000, seed=1)._counts) == 6


def test_wilsons_interval_matches_published_figures():
    """Newcombe (1998), "Two-sided confidence intervals for the single proportion", method 3."""
    assert wilson(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(0, 20)[1:] == pytest.approx((0, 0.1611), abs=5e-5)


def test_students_t_matches_the_tables():
    assert [student(n) for n in (1, 2, 3, 10, 1000)] == pytest.approx([12.706, 4.303, 3.182, 2.228, 1.962], rel=2e-3)


@pytest.mark.parametrize("question", ["P(x = 6)", "E(x)", "Var(x)"])
@pytest.mark.usefixtures("shared_work")
def test_intervals_hold_the_truth_about_95_times_in_100(question):
    made = experiment(lambda table: table.roll())
    truth = ask(made, question).value
    estimates = [simulate(made, 100, seed=seed).ask(question) for seed in range(200)]
    assert 180 <= sum(each.low <= truth <= each.high for each in estimates) <= 198


@pytest.mark.parametrize("inside_one_turn", [False, True])
def test_a_game_that_does_not_end_is_cut_off_and_counted(inside_one_turn):
    def turn(stuck, table):
        while stuck and inside_one_turn:
            table.roll()
        return stuck or End(win=True)

    sample = simulate(game(turn, lambda table: table.flip()), 100, seed=1, budget=Budget(turns=50))
    assert 35 < sample.cut_off < 65
    assert sample.ask("P(win)").value == sample.ask("P(ends)").value == 1 - sample.cut_off / 100
    assert f"{sample.cut_off} of the 100 simulated games did not end" in str(sample)
    assert sum(row == {"win": None, "ends": False} for row in sample.rows()) == sample.cut_off


@pytest.mark.usefixtures("shared_work")
def test_a_heavy_tail_is_flagged():
    st_petersburg = game(lambda flips, table: End(prize=2**flips) if table.flip() else flips + 1)
    assert all("heavy tail" in simulate(st_petersburg, 5000, seed=seed).ask("E(prize)").notes[0] for seed in range(5))
    assert simulate(Craps(), 5000, seed=1).ask("E(rolls)").notes == ()


def test_one_game_gives_no_interval_for_a_mean():
    assert simulate(Craps(), 1, seed=1).ask("E(rolls)").high == math.inf


@pytest.mark.parametrize(
    "options",
    [{"trials": 0}, {"trials": 1.5}, {"trials": 10**9 + 1}, {"trials": 1, "seed": -1}, {"trials": 1, "workers": 0}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(OddsmithError):
        simulate(Craps(), **options)


def test_a_question_about_a_game_with_many_results_in_any_order():
    def turn(_, table):
        faces = [(f"die{at}", face) for at, face in enumerate(table.dice(30))]
        faces = faces if table.flip() else faces[::-1]
        for name, face in faces:
            if face > 1:
                table.tally(f"high_{name}", face)
        return End(**dict(faces))

    sample = simulate(game(turn), 200, seed=1)
    chosen = [row["die3"] + row["high_die9"] for row in sample.rows() if row["die28"] > 2]
    assert sample.ask("E(die3 + high_die9 | die28 > 2)").value == pytest.approx(sum(chosen) / len(chosen))
