"""Listing many positions at once makes the very graph that the plain listing makes, or else leaves it to that."""

import random
import sys
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import pytest
from random_games import random_game

from oddsmith import Budget, End, Game, OddsmithError, _kernels, ask, maximize, solve
from oddsmith._errors import OverBudget
from oddsmith._exact import explorer
from oddsmith._exact.bulk import BulkListing
from oddsmith._exact.explorer import Explorer
from oddsmith._frontier import runner
from oddsmith._frontier.doubt import Doubt
from oddsmith._rules.identity import likeness
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import seat
from oddsmith._rules.turns import START
from oddsmith._study.engine import Engine
from oddsmith.games import Pig

pytest.importorskip("numba")


def in_full(graph):
    columns = graph.owner, graph.begin, graph.stop, graph.target, graph.gain, graph.weight
    return [*map(list, columns), graph.gains, [likeness(label) for label in graph.label[:]]]


def in_bulk(setup, seats):
    return BulkListing(setup, seats, setup.budget, [START], START)


def need_the_same_graph(setup, seats):
    bulk, plain = in_bulk(setup, seats), Explorer(setup, seats).explore()
    assert in_full(bulk.graph) == in_full(plain.graph)
    assert (bulk.schema.fields, bulk.schema.tallies) == (plain.schema.fields, plain.schema.tallies)
    assert set(bulk.cautions) == set(plain.listing.cautions)
    assert list(bulk.positions()) == plain.positions
    for node in [*plain.positions, *plain.graph.ends]:
        assert bulk.find(plain.graph.label[node]) == node


def seated(game, seed):
    ways = [{}, {"one": None}, {"two": seat(game.own)}, {"one": seat(game.own), "two": None}]
    return Setup.of(game, None, Budget()), ways[seed % 4]


@pytest.fixture
def patient(monkeypatch):
    """The runner goes on however few positions go the same way."""
    monkeypatch.setattr(runner, "FREE_JOBS", 10**9)


@pytest.fixture
def tries(monkeypatch):
    """Every game is tried in bulk at once. Gives whether each try worked."""
    worked, listed = [], Explorer._listed_in_bulk

    def noted(self):
        worked.append(True)  # It has worked too if it raises OverBudget.
        worked[-1] = listed(self)
        return worked[-1]

    monkeypatch.setattr(Explorer, "_listed_in_bulk", noted)
    monkeypatch.setattr(explorer, "_PATHS_BEFORE_BULK", 0)
    monkeypatch.setattr(explorer, "_WAITING_FOR_BULK", 0)
    monkeypatch.setattr(explorer, "worth_compiling", lambda _: True)
    return worked


@pytest.mark.usefixtures("patient")
@pytest.mark.parametrize("seed", range(40))
def test_a_random_game_has_the_same_graph(seed, tmp_path):
    need_the_same_graph(*seated(random_game(seed, tmp_path), seed))


@pytest.mark.usefixtures("patient")
def test_a_random_game_with_traps_has_the_same_graph_or_is_doubted(tmp_path):
    doubted = 0
    for seed in range(100, 130):
        try:
            need_the_same_graph(*seated(random_game(seed, tmp_path, has_traps=True), seed))
        except Doubt:
            doubted += 1
    assert 15 < doubted < 30


@pytest.mark.parametrize("strategies", [{}, {"first": "hold"}, {"first": "hold", "second": "random"}])
def test_pig_has_the_same_graph(strategies):
    engine = Engine.of(Pig(12, hold_at=5), strategies)
    need_the_same_graph(engine.setup, engine.seats_of(strategies))


class Place(NamedTuple):
    far: int
    turns: int


class Walk(Game):
    """Five rolls. `odd` is called at each position, and what it gives is added to the distance."""

    def start(self, table):
        return Place(0, 0)

    def turn(self, state, table):
        far = state.far + self.odd(state, table) + table.roll()
        return End(far=far) if state.turns == 4 else Place(far, state.turns + 1)

    def odd(self, state, table):
        return 0


def walk(odd):
    return type("Odd", (Walk,), {"odd": staticmethod(odd)})()


def mean_far(game):
    return ask(game, "E(far)", trials=0).fraction


def test_a_test_of_type_that_matters_only_in_the_middle_of_a_frontier_is_seen(tries):
    game = walk(lambda state, _: (type(state.far) is int) * (state.far * (24 - state.far) // 144))
    assert mean_far(game) > Fraction(35, 2)  # Only a distance of 12 earns anything.
    assert tries == [False]


@pytest.mark.usefixtures("patient")
def test_numbers_too_large_for_an_array_are_exact(tries):
    game = walk(lambda state, _: state.far * (2**40 - 1))
    assert ask(game, "E(far)", at={"turns": 1}, trials=0).fraction == Fraction(7, 2) * (1 + 2**40 + 2**80 + 2**120)
    assert tries == [True]


def test_the_rules_keep_no_stand_in(tries):
    log = []

    def logging(state, table):
        log.append(state.far + 1)
        return 0

    assert mean_far(walk(logging)) == Fraction(35, 2)
    assert tries == [False]
    assert {type(each) for each in log} == {int}


def by_zero(state, table):
    return 0 // (state.far - 24)


def own_chance(state, table):
    return random.randrange(2) * 0 if state.far == 24 else 0


def no_options(state, table):
    return table.choose("player", range(24 - state.far)[:1])


def rare_tally(state, table):
    if state.far == 24:
        table.tally("far")
    return 0


@pytest.mark.parametrize("odd", [by_zero, own_chance, no_options, rare_tally])
def test_a_mistake_is_told_just_as_it_is_without_bulk(odd, request):
    def mistake():
        with pytest.raises(OddsmithError) as caught:
            Explorer(Setup.of(walk(odd), None, Budget()), {"player": None}).explore()
        return str(caught.value)

    plainly, tries = mistake(), request.getfixturevalue("tries")
    assert (mistake(), tries) == (plainly, [False])
    assert "test_bulk.py, line" in plainly or odd is rare_tally
    assert "far=24" in plainly


def test_a_state_that_is_changed_in_place_is_found(tries):
    @dataclass(frozen=True)
    class Square:
        number: int

    class Changing(Game):
        def start(self, table):
            return Square(0)

        def turn(self, state, table):
            if state.number == 5:
                object.__setattr__(state, "number", 6)
            return End() if state.number > 7 else Square(state.number + table.roll(2))

    with pytest.raises(Doubt, match="another way"):
        in_bulk(Setup.of(Changing(), None, Budget()), {})


@pytest.mark.parametrize(
    "odd",
    [
        lambda state, table: table.roll(hidden=True) * 0,
        lambda state, table: table.choose("player", (0, 1), hidden=True) * 0,
        lambda state, table: table.show(1, to="player") or 0,
        lambda state, table: table.flip(0.5**0.5),
        lambda state, table: table.tally("roots", 2**0.5) or 0,
        lambda state, table: sum(1 for _ in iter(table.flip, False)),
        lambda state, table: -1 - state.far in range(10**12),
    ],
)
def test_secrets_doubtful_floats_and_long_loops_are_left_to_the_plain_listing(odd):
    with pytest.raises(Doubt):
        in_bulk(Setup.of(walk(odd), None, Budget()), {})


def test_a_caution_far_from_the_start_is_kept(tries):
    game = walk(lambda state, table: table.pick({0: 0.5, 1: 0.4}) if state.far == 24 else 0)
    assert any("add up to" in note for note in ask(game, "E(far)", trials=0).notes)
    assert tries == [True]


def test_a_strategy_whose_code_is_not_the_users_is_not_given_stand_ins():
    play = eval("lambda decision: int(type(decision.state.far) is int and decision.state.far == 12)", {})
    game = walk(lambda state, table: table.choose("player", (0, 1)))
    with pytest.raises(Doubt, match="library"):
        in_bulk(Setup.of(game, None, Budget()), {"player": seat(play)})


def test_a_frontier_with_too_many_paths_is_given_up(monkeypatch):
    monkeypatch.setattr(runner, "_MOST_PATHS_AT_ONCE", 50)
    with pytest.raises(Doubt, match="too many paths"):
        in_bulk(Setup.of(Walk(), None, Budget()), {})


def test_a_long_thin_game_is_given_up(monkeypatch):
    class Thin(Game):
        def start(self, table):
            return 0

        def turn(self, state, table):
            return state + 1 if table.flip() else End()

    monkeypatch.setattr(runner, "FREE_JOBS", 50)
    with pytest.raises(Doubt, match="Too few"):
        in_bulk(Setup.of(Thin(), None, Budget()), {})


def test_what_grew_is_still_named(tries):
    class Growing(Walk):
        def turn(self, state, table):
            return Place(state.far + table.roll(20), 0) if table.flip() else End(far=0)

    with pytest.raises(OverBudget, match=r"more than 200 .*\bfar\b"):
        Explorer(Setup.of(Growing(), None, Budget(states=200)), {}).explore()
    assert tries == [True]


class Threshold(Walk):
    """Its goal needs a tally to be carried with the state."""

    derived = {"enough": "points >= 3"}
    goal = maximize("enough")

    def odd(self, state, table):
        table.tally("points", table.roll(2) - 1 if table.choose("player", (0, 1)) else state.far % 2)
        return 0


@pytest.mark.usefixtures("patient")
@pytest.mark.parametrize(
    "work",
    [
        lambda: solve(Pig(10), at={"pot": 3}),
        lambda: solve(Pig(10), at={"pot": 3}, budget=Budget(work=1)),
        lambda: ask(Pig(10), "P(win)", strategies={"first": "exploit", "second": "random"}, trials=50, seed=1),
        lambda: ask(Walk(), "Max(far)"),
        lambda: ask(Walk(), "Dist(far)", trials=0),
        lambda: solve(Threshold()),
    ],
)
def test_answers_moves_and_witnesses_are_the_same(work, request):
    plainly, tries = work(), request.getfixturevalue("tries")
    again = work()
    assert (str(again), again.theory) == (str(plainly), plainly.theory)
    assert True in tries


def test_without_numpy_the_plain_listing_goes_on(tries, monkeypatch):
    monkeypatch.setitem(sys.modules, "oddsmith._exact.bulk", None)
    assert (mean_far(Walk()), tries) == (Fraction(35, 2), [False])


def test_without_numba_the_plain_listing_goes_on(tries, monkeypatch):
    monkeypatch.setattr(_kernels, "_numba", lambda: None)
    _kernels.compiled.cache_clear()
    try:
        assert (mean_far(Walk()), tries) == (Fraction(35, 2), [False])
    finally:
        _kernels.compiled.cache_clear()


class Piles(Game):
    def turn(self, state, table):
        piles = [[1], [2]]
        mine = table.pick(piles)
        piles[0].append(3)
        return End(size=len(mine))


def test_a_list_that_is_picked_is_the_rules_own_and_no_copy(tries):
    assert ask(Piles(), "P(size = 2)", trials=0).fraction == Fraction(1, 2)
    with pytest.raises(Doubt, match="could be changed"):
        in_bulk(Setup.of(Piles(), None, Budget()), {})
