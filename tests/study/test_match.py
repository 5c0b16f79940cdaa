"""One game, a step at a time."""

from fractions import Fraction

import pytest

from oddsmith import End, Game, OddsmithError, games, maximize, simulate
from oddsmith._study.engine import Engine
from oddsmith._study.match import FINISH, Match, Mistyped, Notation, Terms
from oddsmith._study.sights import sight_of


class KeepOrRoll(Game):
    goal = maximize("score")

    def turn(self, state, table):
        die = table.roll()
        return End(score=die if table.choose("player", ["keep", "again"]) == "keep" else table.roll())

    def describe(self, view):
        return f"Table\nScore: {view.results['score']}" if view.results else "Table"


@pytest.fixture(params=list(Notation))
def start(request):
    return Match.of(Terms(Engine.of(KeepOrRoll()), 1, ["player"], real_dice=True, notation=request.param))


def test_each_step_gives_a_new_match_and_undo_gives_the_old_one(start):
    rolled = start.typed("2")
    kept, again = rolled.move(0), rolled.move(1).typed("5")
    assert (start.steps, start.decision, sight_of(rolled, None).options(9)) == ((), None, ["keep", "again"])
    assert (kept.view.results, again.view.results) == ({"score": 2}, {"score": 5})
    assert (kept.undo().steps, again.undo().undo().undo().steps, start.undo()) == (("t2",), (), start)


def test_a_step_that_does_not_fit_is_refused(start):
    for match, text in ((start, "7"), (start.typed("2"), "3")):
        with pytest.raises(Mistyped):
            match.typed(text)
    for match, option in ((start, 0), (start.typed("2"), 2), (start.typed("2").move(0), 0)):
        with pytest.raises(OddsmithError, match="link"):
            match.move(option)


def test_a_hint_and_the_review_agree_with_the_mean_of_a_die(start):
    rolled = start.typed("2")
    assert [(move.theory.fraction, move.best) for move in rolled.hint().moves] == [(2, False), (Fraction(7, 2), True)]
    assert [regret.lost for option in (0, 1) for regret in rolled.move(option).review()] == [Fraction(3, 2), 0]


def test_the_ending_is_what_the_game_says_only_once_it_is_over(start):
    assert [sight_of(each, None).ending() for each in (start.typed("2"), start.typed("2").move(0))] == [
        None,
        "Score: 2",
    ]
    for silent in (games.HorseRace(), games.Dice()):
        assert sight_of(Match.of(Terms(Engine.of(silent), 1), [FINISH]), None).ending() is None


def test_the_terminal_plays_a_simulations_first_game_and_a_link_outlasts_a_change_of_seats():
    game, seats = games.Pig(target=20), {"first": "random", "second": "random"}
    engine = Engine.of(game, seats)
    watched = Match.of(Terms(engine, 5, notation=Notation.TERMINAL))
    assert watched.turns == simulate(game, 1, seed=5, strategies=seats).replay(0).turns
    linked = Match.of(Terms(engine, 5), [FINISH])
    assert Match.of(Terms(engine, 5, ["first", "second"]), linked.steps).turns == linked.turns != watched.turns
