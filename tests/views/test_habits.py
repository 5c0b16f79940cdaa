"""What habits cost, against figures worked out by hand and against the engine's own best reply."""

from fractions import Fraction

import pytest
from secret_play_games import SOURCE

from oddsmith import End, Game, ask, maximize, solve
from oddsmith._study.engine import Engine
from oddsmith._study.match import Match, Terms
from oddsmith._views.habits import habits_of
from oddsmith._web.lab import Lab, Source
from oddsmith._words.habits import Known

GAMES = Lab([Source("secrets.py", SOURCE)]).games
HANDS = {"r": "rock", "p": "paper", "s": "scissors"}


def played(engine, player, seed, choose):
    match = Match.of(Terms(engine, seed, [player]))
    while match.decision:
        match = match.move(match.decision.options.index(choose(match.decision)))
    return match, player


def throws(hands, player="red"):
    engine = Engine.of(GAMES["throw"]())
    return habits_of(
        engine, [played(engine, player, at, lambda _, hand=hand: HANDS[hand]) for at, hand in enumerate(hands)]
    )


@pytest.mark.parametrize("player", ["red", "blue"])
@pytest.mark.parametrize(
    ("hands", "by_shares", "by_last_move"),
    [("rrrrrr", 6, 6), ("rpsrpsrps", 0, 9), ("rrrrrp", 5, 5), ("rprprp", 3, 6)],
)
def test_the_cost_is_what_the_best_reply_wins(player, hands, by_shares, by_last_move):
    costs = throws(hands, player).costs
    assert (costs[Known.SHARES].in_all.fraction, costs[Known.LAST_MOVE].in_all.fraction) == (by_shares, by_last_move)
    assert costs[Known.SHARES].each_round.fraction == Fraction(by_shares, len(hands))


def test_a_few_rounds_prove_little():
    assert not throws("r").costs
    assert throws("rr").costs[Known.SHARES].look_alikes == pytest.approx(500 / 3, abs=35)
    assert throws("r" * 10).costs[Known.SHARES].look_alikes == 0
    cycle = throws("rps" * 4).costs
    assert (cycle[Known.SHARES].look_alikes, cycle[Known.LAST_MOVE].look_alikes) == (500, 0)


def test_one_long_game_shows_what_follows_a_win():
    engine, hands = Engine.of(GAMES["throws"]()), iter("rrpsss")
    match, _ = game = played(engine, "red", 4, lambda _: HANDS[next(hands)])
    gains = [turn.tallies.get("gain", 0) for turn in match.turns[1:-1]]
    repeats = habits_of(engine, [game]).repeats
    assert repeats[None] == (3, 5, Fraction(1, 3))
    for fortune, gain in [("win", 1), ("loss", -1), ("tie", 0)]:
        again = [same for each, same in zip(gains, [1, 0, 0, 1, 1], strict=True) if each == gain]
        assert repeats.get(fortune, (0, 0))[:2] == (sum(again), len(again))


@pytest.mark.parametrize(("player", "other", "sign"), [("first", "second", 1), ("second", "first", -1)])
def test_never_bluffing_costs_what_exploit_wins(player, other, sign):
    def honest(decision):
        is_bold = decision.seen[0] == "king"
        return next(move for move in decision.options if (move in ("raise", "call")) == is_bold)

    engine = Engine.of(GAMES["poker"](), {other: "random"})
    cost = habits_of(engine, [played(engine, player, seed, honest) for seed in range(80)]).costs[Known.SHARES]
    exploited = ask(GAMES["poker"](), "E(gain)", strategies={player: honest, other: "exploit"}).theory.fraction
    assert cost.each_round.fraction == sign * (Fraction(-1, 18) - exploited) > 0


class Standoff(Game):
    """Its value is irrational."""

    players = ("one", "two")
    goal = maximize("gain")

    def turn(self, state, table):
        moves = table.choose("one", "ab", hidden=True) + table.choose("two", "ab", hidden=True)
        table.show(moves)
        if moves == "aa" and table.flip():
            return state
        return End(gain={"aa": 2, "bb": 1}.get(moves, 0))


def test_a_cost_is_not_called_exact_where_best_play_is_only_bounded():
    engine = Engine.of(Standoff())
    value = solve(Standoff()).theory
    cost = habits_of(engine, [played(engine, "one", seed, lambda _: "b") for seed in range(3)]).costs[Known.SHARES]
    assert (value.kind, cost.each_round.kind) == ("bounded", "bounded")
    assert cost.each_round.value == pytest.approx(value.value)
