"""Outcomes that are typed in mean what they mean on the table."""

import io
import json

import pytest

from oddsmith import games, simulate
from oddsmith._study.engine import Engine
from oddsmith._study.match import Match, Terms


@pytest.fixture
def typing(oddsmith, monkeypatch):
    def play(name, lines, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        done = oddsmith("play", name, "--real-dice", "--seed", 1, "--json", *words)
        return json.loads(done.out)["results"], done.err

    return play


@pytest.mark.parametrize("toys", ["6 6 6 6 6 6 5 4 3 2 1", "1 2 3 4 5 6", "6 5 4 3 2 1", "2 2 1 1 6 3 3 5 4"])
def test_a_toy_that_comes_twice_is_one_kind(typing, toys):
    assert typing("collector", toys.split())[0] == {"boxes": len(toys.split())}
    steps = [f"t{toy}" for toy in toys.split()]
    assert Match.of(Terms(Engine.of(games.Collector()), 1, real_dice=True), steps).view.results == {"boxes": len(steps)}


@pytest.mark.parametrize("kinds", [1, 2, 6, 25])
def test_a_replayed_collector_shows_real_toys_and_gives_its_row(kinds):
    sample = simulate(games.Collector(kinds=kinds), 30, seed=7)
    for index, row in enumerate(sample.rows()):
        toys = [turn.events[0].value for turn in sample.replay(index).turns[1:]]
        assert (len(toys), len(set(toys)), len(set(toys[:-1]))) == (row["boxes"], kinds, kinds - 1)


def test_a_subclass_with_its_own_turn_keeps_the_states_that_it_knows():
    class TwoAtOnce(games.Collector):
        def turn(self, have, table):
            return super().turn(min(have + 1, self.kinds - 1), table)

    assert simulate(TwoAtOnce(), 1, seed=1).replay(0).turns[0].outcome == 0


def test_a_total_is_not_taken_for_two_dice(typing):
    results, told = typing("craps", ["11", "56"])
    assert results == {"win": True, "rolls": 1}
    assert "11 could be a total" in told
    in_an_old_link = Match.of(Terms(Engine.of(games.Craps()), 1, real_dice=True), ["t11"])
    assert in_an_old_link.view.results["win"] is False


def test_birthday_says_what_its_yes_means(typing):
    results, told = typing("birthday", ["1", "no", "yes"])
    assert results == {"shared": True, "asked": 3}
    assert "same birthday" in told
    assert "heads" not in told


def test_the_host_is_not_typed_in_since_that_would_give_the_prize_away(typing):
    for first in "123":
        results, told = typing("montyhall", [first, first])
        assert (results["switched"], "drawn" in told) == (False, False)


def test_any_number_of_a_long_range_can_be_typed(typing):
    for replace in ("true", "false"):
        lines = ["9999999", "5"] if replace == "true" else ["5, 5", "9999999, 5"]
        results, _ = typing("numbers", lines, "--set", "high=10000000", "--set", f"replace={replace}")
        assert results["total"] == 10000004
