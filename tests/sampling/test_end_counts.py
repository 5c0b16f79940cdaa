"""Games that are only counted, in an unfolded recording, are the games that the rules play."""

from collections import Counter
from fractions import Fraction

import numpy
import pytest
from making import experiment, game

from oddsmith import Budget, End, games
from oddsmith._sampling import end_counts, unfolded_table, walker, words
from oddsmith._sampling.direct import Direct
from oddsmith._sampling.stream import Stream
from oddsmith._study.engine import Engine
from oddsmith._study.sample import compiled_simulator


@pytest.fixture(autouse=True)
def unfolding_early(monkeypatch):
    monkeypatch.setattr(walker, "_TIMES_TO_UNFOLD", (2**12,))
    monkeypatch.setattr(walker, "_WORDS_FOR_A_SLOT", 1 / 8)


def walking(made, budget=None, seed=2**64 - 3):
    engine = Engine.of(made, None, None, budget)
    direct = Direct(engine.setup, engine.seats, seed)
    fast = compiled_simulator(engine, direct, None, lambda: 10**9)
    fast.batch(0, 20_000, False)
    return direct, fast


def tally_of(batch):
    counts = Counter()
    for (fields, tallies), count in zip(batch.rows, batch.counts, strict=True):
        counts[fields, frozenset((name, total) for name, total in tallies if total)] += count
    return counts


def wandering(state, table):
    table.tally("halves", table.pick({Fraction(1, 2): 1, -1: 2}))
    return End(x=state) if table.roll(4) > 1 else 1 - state


def resting(state, table):
    table.tally("turns")
    return state - 1 if state > 1 else End() if state else table.pick([0, 1, 5])


GAMES = {
    "craps": (games.Craps(), 2),
    "one word": (experiment(lambda table: table.total(2)), 1),
    "three words": (experiment(lambda table: (table.flip(), table.roll(3), table.roll(5))), 2),
    "too wide for two words a step": (experiment(lambda table: table.roll(3) + table.roll(1500) % 2), 1),
    "searched weights": (experiment(lambda table: table.flip(Fraction(37, 300)) + table.pick({0: 1, 2: 0, 4: 4})), 2),
    "tallies in fractions": (game(wandering), 2),
    "turns with no chance": (game(resting), 2),
    "sometimes too wide": (experiment(lambda table: table.roll(200) == 1 and table.roll(10**30) % 3), 1),
}


@pytest.mark.parametrize("name", GAMES)
def test_counted_games_are_those_of_the_rules(name):
    made, words_a_step = GAMES[name]
    direct, fast = walking(made)
    for first, trials in [(10**12, end_counts._LANES + 13), (7, 1), (99, 9)]:
        assert tally_of(fast.batch(first, first + trials, False)) == tally_of(
            direct.batch(first, first + trials, False)
        )
    assert fast._unfolded.words == words_a_step


def test_many_games_are_counted_as_they_are_walked():
    _, fast = walking(games.Craps())
    assert tally_of(fast.batch(0, 10**6, False)) == tally_of(fast.batch(0, 10**6, True))


def test_games_that_leave_the_table_are_cut_off_as_usual(monkeypatch):
    monkeypatch.setattr(unfolded_table, "_ENOUGH", 0.5)
    direct, fast = walking(games.Craps(), Budget(turns=5))
    counts = tally_of(fast.batch(0, 3000, False))
    assert counts == tally_of(direct.batch(0, 3000, False))
    assert fast._unfolded and any(fields is None for fields, _ in counts)


def test_a_game_that_is_too_large_is_not_unfolded():
    _, fast = walking(games.Ladders(squares=300))
    fast.batch(0, 10, False)
    assert fast._unfolded is None


def test_a_choice_that_the_high_half_gets_wrong_is_put_right():
    """Only about one game in two million is like this, so it must be looked for."""
    sides, seed = numpy.uint64(3_000), 1
    keys = words.mix(numpy.uint64(Stream(seed).key) + numpy.arange(1, 6_000_000, dtype=numpy.uint64) * words.GAMMA)
    rough = words.high_half(keys + words.GAMMA) * sides >> words.HALF
    index = int(numpy.flatnonzero(rough != words.below(words.mix(keys + words.GAMMA), sides - words.ONE))[0])
    direct, fast = walking(experiment(lambda table: table.roll(3_000) % 2), seed=seed)
    assert tally_of(fast.batch(index - 20, index + 9, False)) == tally_of(direct.batch(index - 20, index + 9, False))
    assert fast._unfolded


def test_a_key_gives_back_its_game():
    numbers = [0, 1, 77, 2**40]
    keys = numpy.array([Stream(5, number).counter for number in numbers], numpy.uint64)
    assert words.games_with(keys, numpy.uint64(Stream(5).key)).tolist() == numbers
