"""A recording that was made in bulk gives the rows of the plain rules, game for game."""

from fractions import Fraction

import pytest
from making import Pig, game

from oddsmith import Budget, End, OddsmithError, games
from oddsmith._sampling import walker, whole_table
from oddsmith._sampling.direct import Direct
from oddsmith._sampling.threads import Threads
from oddsmith._sampling.whole_table import recorded_whole
from oddsmith._study.engine import Engine
from oddsmith._study.sample import compiled_simulator

AT_RANDOM = {"first": "random", "second": "random"}


def rows(batch):
    distinct = [(fields, {name: total for name, total in tallies if total}) for fields, tallies in batch.rows]
    return [distinct[index] for index in batch.order]


def played(made, strategies=None, at=None, budget=None):
    engine = Engine.of(made, strategies, at, budget)
    return Direct(engine.setup, engine.seats, 3)


def assert_same_in_bulk(direct, trials=300):
    whole = recorded_whole(direct.setup, direct.seats)
    fast = walker.Walker.of(direct, whole, Threads(), lambda: 0)
    assert rows(fast.batch(0, trials, True)) == rows(direct.batch(0, trials, True))
    return fast


def racing(step):
    """A race to 12, in which `step` gives each turn's move."""

    def turn(state, table):
        place, turns = state
        table.tally("odd", Fraction(1, 3) if place % 2 else -1)
        place += step(place, table)
        return End(x=place % 3) if place >= 12 or turns == 5 else (place, turns + 1)

    return game(turn, lambda table: (table.roll(3), 0))


STEPS = {
    "a die": lambda place, table: table.roll(),
    "dice that depend on the position": lambda place, table: (
        table.roll(4) if place < 5 else table.roll(3) + table.flip()
    ),
    "a second die after some faces": lambda place, table: table.roll(2) + (table.roll(3) > place and table.roll(5)),
    "sorted dice": lambda place, table: table.dice(3, 3, sort=True)[1],
    "weights, some of them 0": lambda place, table: table.pick({0: 0, 1: 2, 2: 0, 3: 5, 4: 0}),
    "fine weights": lambda place, table: table.pick({1: 999, 2: 0, 3: 1000}) + table.flip(0.123),
    "a weight of a whole word": lambda place, table: 1 + table.flip(Fraction(2**31 + 1, 2**32)),
    "like items": lambda place, table: table.pick([1, 3, 1]) + sum(table.draw([0, 1, 1, 2], 2)),
    "sums": lambda place, table: table.total(2, 3) + table.count(3, Fraction(1, 3)),
    "choices of one": lambda place, table: table.roll(1) + table.pick({1: 0, 2: 5}),
    "turns with no chance": lambda place, table: 1 if place % 4 else table.roll(),
    "random moves": lambda place, table: table.choose("player", (1, 4, 1, 2)),
}


@pytest.mark.parametrize("name", STEPS)
def test_each_kind_of_call(name):
    fast = assert_same_in_bulk(played(racing(STEPS[name])))
    assert fast._ended == 300  # None had to be played directly.


@pytest.mark.parametrize("weight", [0, 3, 10**9])
def test_a_mixed_strategy(weight):
    mixed = {"player": lambda decision: {1: weight, 2: 1} if decision.state[0] < 6 else 4}
    assert_same_in_bulk(played(racing(STEPS["random moves"]), mixed))


def test_games_that_are_cut_off_or_never_use_chance_again():
    assert_same_in_bulk(played(racing(STEPS["turns with no chance"]), budget=Budget(turns=4)))
    stuck = game(lambda state, table: state if state > 4 else End() if table.flip() else state + 2)
    assert_same_in_bulk(played(stuck, budget=Budget(turns=200)), 60)


def test_a_starting_position():
    assert_same_in_bulk(played(games.Pig(target=15, hold_at=7), {"first": "hold", "second": "random"}, {"second": 4}))


def test_a_large_recording_is_walked_in_its_packed_copy():
    fast = assert_same_in_bulk(played(Pig(target=30), AT_RANDOM))
    assert len(fast._recording.packed) == fast._recording.used > 2**17


@pytest.mark.parametrize(
    ("step", "budget"),
    [
        (STEPS["a die"], Budget(states=10)),
        (lambda place, table: table.pick({1: 3**50, 2: 2**80}), Budget()),
        (lambda place, table: table.count(40) // 9, Budget()),
        (lambda place, table: table.roll(hidden=True) * 0 + 1, Budget()),
    ],
    ids=["too many positions", "weights of several words", "too many ways", "a secret"],
)
def test_what_cannot_be_recorded_in_bulk(step, budget):
    direct = played(racing(step), budget=budget)
    assert recorded_whole(direct.setup, direct.seats) is None


@pytest.mark.parametrize(("target", "goal", "is_worth_it"), [(25, 10**6, True), (25, 1000, False), (70, 1000, True)])
def test_only_a_long_run_or_one_with_many_new_turns_goes_to_bulk(target, goal, is_worth_it):
    engine = Engine.of(Pig(target=target), AT_RANDOM)
    direct = Direct(engine.setup, engine.seats, 3)
    fast = compiled_simulator(engine, direct, None, lambda: goal)
    assert rows(fast.batch(0, 1000, True)) == rows(direct.batch(0, 1000, True))
    assert (fast._recording.turns == 0) == is_worth_it


def test_a_mistake_that_bulk_meets_is_left_for_a_game_to_report(monkeypatch):
    def turn(state, table):
        left, right = state
        left, right = left + table.roll(), right + table.roll()
        return End(x=1 // (left * right - 100 * 60)) if left >= 100 else (left, right)

    engine, tried = Engine.of(game(turn, lambda _: (0, 0))), []
    monkeypatch.setattr(whole_table, "recorded_whole", lambda *given: tried.append(recorded_whole(*given)))
    with pytest.raises(OddsmithError, match="ZeroDivisionError"):
        compiled_simulator(engine, Direct(engine.setup, engine.seats, 1), None, lambda: 10**7).batch(0, 10**5, False)
    assert tried == [None]
