"""The kernels give the rows of the plain rules, game for game."""

import subprocess
import sys
from fractions import Fraction
from itertools import chain, count, cycle, repeat

import numpy
import pytest
from making import experiment, game

from oddsmith import Budget, End, OddsmithError, games, simulate
from oddsmith._kernels import compiled
from oddsmith._sampling import coded, lanes, walker, words
from oddsmith._sampling.direct import Direct
from oddsmith._sampling.stream import Stream
from oddsmith._sampling.turn_table import Recording
from oddsmith._study.engine import Engine
from oddsmith._study.sample import compiled_simulator


def both(made, strategies=None, at=None, budget=None, seed=2**64 - 3):
    engine = Engine.of(made, strategies, at, budget)
    direct = Direct(engine.setup, engine.seats, seed)
    return direct, compiled_simulator(engine, direct)


def assert_same(direct, fast, first=10**12, trials=300):
    def rows(batch):
        assert batch.counts == [list(batch.order).count(index) for index in range(len(batch.rows))]
        distinct = [(fields, {name: n for name, n in tallies if n}) for fields, tallies in batch.rows]
        return [distinct[index] for index in batch.order]

    for begin in (0, first):
        assert rows(fast.batch(begin, begin + trials, True)) == rows(direct.batch(begin, begin + trials, True))


@pytest.mark.parametrize("name", games.__all__)
def test_every_built_in_game(name):
    smaller = {"Pig": {"target": 12}, "RowCall": {"board": "8,1,3/5,5,2/9,4,6"}}.get(name, {})
    assert_same(*both(getattr(games, name)(**smaller)))


def until_six(table):
    return next(rolls for rolls in count() if table.roll() == 6)


def tallying(state, table):
    table.tally("parts", table.pick([Fraction(1, 2), Fraction(-2, 3), 0, 2**64, 2**0.5]))
    table.tally(f"side{table.roll(3)}")
    return End(x=state) if table.flip() else 1 - state


def certain_for_a_while(state, table):
    table.tally("turns")
    return state - 1 if state > 1 else End() if state else table.pick([1, 5, 80])


AWKWARD = {
    "endless paths": experiment(until_six),
    "endless states": game(lambda n, table: End(x=n) if table.flip(0.1) else n + 1),
    "fine weights": experiment(lambda table: (table.flip(0.12345678), table.pick({1: 999, 2: 0, 3: 1000, 4: 7}))),
    "a weight of a whole word": experiment(lambda table: table.flip(Fraction(2**31 + 1, 2**32))),
    "sometimes too wide": experiment(lambda table: table.flip(0.05) and table.roll(10**30) % 3),
    "choices of one": experiment(lambda table: (table.roll(1), table.pick({1: 0, 2: 5}), table.roll())),
    "awkward tallies": game(tallying),
    "turns with no chance": game(certain_for_a_while),
    "too large for the cache": game(tallying, lambda table: table.roll(100_000) % 2),
    "equal states of two classes": game(
        lambda state, table: End(x=repr(state), die=table.roll()), lambda table: (table.flip(0.1) or 1,)
    ),
    "sums": experiment(lambda table: (table.total(3), table.total(5, 8) // 9, table.count(4, Fraction(1, 3)))),
    "weights of several words": experiment(
        lambda table: (table.flip(0.3) and table.pick({1: 3**50, 2: 2**80}), table.roll())
    ),
    "no chance at all": experiment(lambda _: 1),
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("budget", [Budget(), Budget(turns=7), Budget(states=3)], ids=["free", "cut off", "full"])
def test_awkward_games(name, budget):
    pairs = (both(AWKWARD[name], budget=budget, seed=seed) for seed in range(20))
    assert_same(*next(pair for pair in pairs if pair[1]))


def busy(state, table):
    options = ("b", "a", "b", "c")
    for _ in range(table.roll(3)):
        table.show(table.choose("player", options))
    table.tally("total", table.roll(2000) + table.roll(hidden=table.flip()))
    return End(x=table.choose("player", options)) if table.flip() else state


@pytest.mark.parametrize("turns", [*range(3, 14), 1000])
def test_the_quick_table_agrees_with_play_move_by_move(turns):
    direct, _ = both(game(busy), {"player": "random"}, budget=Budget(turns=turns))
    for index in range(60):
        played = direct.match(index).turns
        fields, tallies = direct.row(index)
        assert fields == (tuple(played[-1].outcome.results.items()) if type(played[-1].outcome) is End else None)
        assert dict(tallies).get("total", 0) == sum(turn.tallies.get("total", 0) for turn in played)


def test_rules_that_change_their_dice_are_refused(monkeypatch):
    sides = cycle([2, 3, 5])
    engine = Engine.of(experiment(lambda table: table.roll(4) + table.roll()), None, None, None)
    monkeypatch.setattr(
        type(engine.game), "turn", lambda _, state, table: End(x=table.roll(next(sides)) + table.roll())
    )
    with pytest.raises(OddsmithError, match="different things"):
        compiled_simulator(engine, Direct(engine.setup, engine.seats, 1)).batch(0, 1000, False)


def test_rules_that_change_an_earlier_die_of_a_turn_are_refused(monkeypatch):
    engine = Engine.of(experiment(lambda table: table.roll()), None, None, None)
    sides = chain([2], repeat(3))
    monkeypatch.setattr(
        type(engine.game), "turn", lambda _, state, table: End(x=[table.roll(n) for n in (next(sides), 2, 2)][-1])
    )
    recorded = Recording(engine.setup, engine.seats, 1)
    assert recorded.begin()
    slot = next(slot for slot in (3, 4) if not recorded.slots[2 * slot])  # The second die's other face.
    with pytest.raises(OddsmithError, match="different things"):
        recorded.record([(slot, 2, 2, [0, (slot - 3) * 2**63, 0], 0)])


def test_strategies_and_positions():
    assert_same(*both(games.Pig(target=15, hold_at=7), {"first": "hold", "second": "random"}, {"second": 4}))


def pennies(state, table):
    mine = table.choose("first", ("heads", "tails"), hidden=True)
    table.show(table.roll(3, hidden=True), to="second")
    theirs = table.choose("second", ("heads", "tails", "edge"), hidden=True)
    table.show((mine, theirs))
    table.tally("rounds")
    return End(x=mine) if mine == theirs else state


@pytest.mark.parametrize("weight", [2, 1000, 2**32 - 1, 2**32, 3**90])
def test_hidden_moves_and_mixed_strategies(weight):
    made = game(pennies, players=("first", "second"))
    mixed = {"second": lambda decision: {"heads": weight, "tails": 1} if decision.seen[0] == 1 else "tails"}
    pairs = (both(made, mixed, seed=seed) for seed in range(20))
    assert_same(*next(pair for pair in pairs if pair[1]))


def test_a_run_of_many_chunks(monkeypatch):
    monkeypatch.setattr(walker, "_CHUNK_BITS", 15)
    assert_same(*both(games.Craps()), trials=2**15 + lanes._LANES + 99)


def test_a_game_that_cannot_be_recorded_is_played_directly():
    assert both(games.RowCall(), {"A": "random", "B": "random"})[1] is None


def test_a_rare_changeable_state_is_still_reported():
    made = game(lambda state, table: [1] if state == 0 and table.roll(5000) == 1 else End(x=1), lambda _: 0)
    with pytest.raises(OddsmithError, match=r"The state \[1\] is or holds a list"):
        both(made)[1].batch(0, 10**5, False)


def test_a_rare_mistake_is_still_reported():
    made = experiment(lambda table: 1 // (table.roll(300) * table.roll(300) - 7))
    with pytest.raises(OddsmithError, match="ZeroDivisionError"):
        both(made)[1].batch(0, 10**6, False)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"cards": 7},
        {"cards": 20},
        {"cards": 20, "limit": 17},
        {"cards": 3, "limit": 40},
        {"limit": 0},
        {"limit": 75, "pattern": "blackout"},
        {"free": False, "pattern": "x", "cards": 2},
        {"size": 1, "per_column": 1},
        {"size": 1, "per_column": 1, "free": False},
        {"size": 3, "per_column": 3, "cards": 4},
        {"size": 8, "per_column": 30, "pattern": "corners"},
        {"size": 2, "per_column": 63, "pattern": "blackout"},
    ],
    ids=str,
)
def test_bingo(rules):
    direct, fast = both(games.Bingo(**rules))
    assert type(fast.games).__name__ == "Hall"
    assert_same(direct, fast, trials=135 if len(direct.setup.game._numbers) < 100 else 10)


@pytest.mark.parametrize("cards", [1, 8])
def test_bingo_games_that_need_more_calls_than_usual(cards):
    direct, fast = both(games.Bingo(cards=cards))
    fast.games.codes(0, 600)
    calls = [dict(fields)["calls"] for fields, _ in direct.batch(0, 150, False).rows]
    assert max(calls) > fast.games._usual_calls
    assert_same(direct, fast, trials=150)


def test_a_shortcut_is_asked_for_a_moments_games_at_a_time(monkeypatch):
    _, fast = both(games.Bingo())
    asked, codes, clock = [], fast.games.codes, [0.0]

    def slow_codes(first, last):
        asked.append(last - first)
        clock[0] += (last - first) / 1000
        return codes(first, last)

    monkeypatch.setattr(fast.games, "codes", slow_codes)
    monkeypatch.setattr(coded, "thread_time", lambda: clock[0])
    assert sum(fast.batch(0, 5000, False).counts) == sum(asked) == 5000
    assert 100 < max(asked) <= 150


def test_bingo_with_your_own_cards(tmp_path):
    (tmp_path / "cards.txt").write_text("1 4 7 2 FREE 8 3 5 9\n3 6 7 1 FREE 9 2 4 8\n")
    assert_same(*both(games.Bingo(size=3, per_column=3, card_file=tmp_path / "cards.txt")))


def test_a_long_run_takes_to_the_kernel_by_itself(monkeypatch):
    walked, batch = [], walker.Walker.batch

    def counted(walker, first, last, ordered):
        walked.append(last - first)
        return batch(walker, first, last, ordered)

    monkeypatch.setattr(walker.Walker, "batch", counted)
    sample = simulate(games.Craps(), 3_000_000, seed=1)
    assert sum(walked) > 2_900_000
    assert sample.ask("P(win)").low - 1e-3 < 244 / 495 < sample.ask("P(win)").high + 1e-3
    assert sample.trials == 3_000_000


@pytest.mark.parametrize(
    ("breakage", "told"),
    [
        ("sys.modules['numba'] = None", "could not be loaded"),
        ("import numba.core.caching as c; c.CacheImpl._locator_classes = []", "cannot write its cache"),
    ],
)
def test_without_numba_or_its_cache_the_same_rows_come(breakage, told):
    script = f"""import sys; {breakage}
from oddsmith import simulate, games, _sampling
_sampling.runs.worth_compiling = lambda _: True
print(list(simulate(games.Craps(), 3000, seed=1).rows()))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == f"{list(simulate(games.Craps(), 3000, seed=1).rows())}\n"
    assert told in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("total", [2, 75, 2**20, 2**28 + 1, 2**32])
def test_a_rough_choice_is_right_unless_it_says_that_it_is_unsure(total):
    counters, last = numpy.arange(100_000, dtype=numpy.uint64) * words.GAMMA, numpy.uint64(total - 1)
    choices, unsure = words.roughly(counters, last)
    assert ((choices == words.below(words.mix(counters), last)) | (unsure > 0)).all()
    assert (unsure > 0).mean() <= total / 2**30


@pytest.mark.parametrize("total", [1, 2, 75, 2**11, 2**11 + 1, 2**32])
def test_choices_in_bulk_are_those_of_the_stream(total):
    """Small batches, so that some are made from the top bits alone, and some have a doubt and are made again."""
    choose = compiled(words.choose_for_all, words.high_half, words.below, words.mix)
    keys = words.mix(numpy.arange(1, 200_001, dtype=numpy.uint64))
    choices, halves = numpy.empty(len(keys), numpy.int64), numpy.empty(100, numpy.uint32)
    for first in range(0, len(keys), 100):
        choose(keys[first : first + 100], words.GAMMA, total, halves, choices[first : first + 100])
    assert choices.tolist() == words.below(words.mix(keys + words.GAMMA), numpy.uint64(total - 1)).tolist()


def test_a_game_in_which_the_rough_choice_is_wrong_still_gets_its_row():
    """Only about one game in a million is like this, so it must be looked for."""
    sides, seed = 5_000, 1
    keys = words.mix(numpy.uint64(Stream(seed).key) + numpy.arange(1, 4_000_000, dtype=numpy.uint64) * words.GAMMA)
    first_counters, last = keys + words.GAMMA, numpy.uint64(sides - 1)
    is_wrong = words.roughly(first_counters, last)[0] != words.below(words.mix(first_counters), last)
    index = int(numpy.flatnonzero(is_wrong)[0])
    direct, fast = both(experiment(lambda table: table.roll(sides) % 2), seed=seed)
    # A game is played directly if its slot is blank, or if it is the first in a batch to have its result.
    fast.batch(0, 20 * sides, False)
    assert_same(direct, fast, first=index - 20, trials=21)
