"""What best play makes of one decision, or of the whole game: hints, the best moves, and the side to be."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._exact.chains import NoLimit
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.float_errors import allowing_for_floats
from oddsmith._exact.plans import Plan, Worth
from oddsmith._exact.theory import Theory, theory_of
from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.syntax import Query
from oddsmith._rules.faults import calling
from oddsmith._rules.plays import play
from oddsmith._rules.strategies import Decision
from oddsmith._sampling.stream import Stream
from oddsmith._study.answers import Move, SolvedDecision
from oddsmith._study.engine import Engine
from oddsmith._values import Number
from oddsmith._words import notes

_TURNS_TO_WATCH = 40


def valued(
    engine: Engine, plan: Plan, decision: Decision, so_far: Mapping[str, Number] | None = None
) -> SolvedDecision:
    """The value of each move by a plan, given the tallies of earlier turns."""

    def theory(worth: Worth) -> Theory | None:
        try:
            whole = worth._replace(mean=worth.mean + plan.reward(so_far or {}))
            return theory_of(allowing_for_floats(plan.goal_mean(whole), plan.goal, plan.graph))
        except NoLimit:
            return None

    worths = plan.worths(decision)
    if not (mix := plan.mix(decision)):
        return _solved(engine, decision, map(theory, worths), plan.ties(decision.player, worths))
    moves = _solved(engine, decision, map(theory, worths), plan.weights(decision)).moves
    chances = [Fraction(each) if plan.solution else float(each) for each in mix]
    return SolvedDecision(
        decision, tuple(replace(move, chance=each) for move, each in zip(moves, chances, strict=True))
    )


def _solved(engine: Engine, decision: Decision, values: Iterable[Theory | None], best: Iterable[int]) -> SolvedDecision:
    moves = (
        Move(move, value, bool(tie), str(calling(engine.game.describe_move, decision, move)))
        for move, value, tie in zip(decision.options, values, best, strict=True)
    )
    return SolvedDecision(decision, tuple(moves))


def hint(engine: Engine, decision: Decision, so_far: Mapping[str, Number] | None = None) -> SolvedDecision:
    """The value of each move if both sides play their best from here, given the tallies of earlier turns."""
    goal = engine.goal()
    if len(engine.setup.players) > 2:
        raise OddsmithError("Best play needs at most two players.")
    if engine.trusted_shortcut and (values := engine.trusted_shortcut.values(decision)):
        assert engine.setup.goal is not None
        raises = (engine.setup.goal.sign > 0) == (decision.player == engine.setup.players[0])
        best, earned = (max if raises else min)(values), evaluate(goal, so_far or {})
        return _solved(
            engine, decision, [theory_of(earned + each) for each in values], [each == best for each in values]
        )
    return valued(engine, engine.plan_at(frozenset(engine.plays), decision._position, engine.budget), decision, so_far)


def _both_choose(engine: Engine) -> bool:
    """A shortcut is there to save listing the game, so then a random game is looked at first."""
    if engine.trusted_shortcut:
        turns = play(engine.setup, dict.fromkeys(engine.plays), Stream(0), turns=_TURNS_TO_WATCH).turns
        if engine.deciders <= {event.player for turn in turns for event in turn.events}:
            return True
    listed, _ = engine.for_theory(Query("", "E", engine.goal()))
    return {0, 1} <= set(listed.explorer(engine.deciders).graph.owner)


def favoured_side(engine: Engine, theory: Theory) -> list[str]:
    """Where two players both make choices and the goal is a yes or no: which side would you rather be?"""
    goal, players = engine.setup.goal, engine.setup.players
    if not goal or theory.value is None or len(engine.deciders) != 2 or not engine.goal_is_yes_or_no():
        return []
    if not _both_choose(engine):
        return []
    chance = Fraction(theory.value) if theory.fraction is None else theory.fraction
    first = chance if goal.sign > 0 else 1 - chance
    if abs(first - Fraction(1, 2)) <= theory.error:
        return [notes.EVEN_GAME]
    better, worse = players if first > 0.5 else reversed(players)
    return [notes.favoured_side(better, worse, float(max(first, 1 - first)))]


def best_moves(engine: Engine) -> dict[Decision, list[Any]]:
    """The best moves at each decision that best play reaches; nothing, unless all were proved in fractions."""
    met: dict[Decision, list[Any]] = {}

    def noting(decision: Decision) -> list[int]:
        weights = engine.plan(engine.deciders).weights(decision)
        met[decision] = [option for option, weight in zip(decision.options, weights, strict=True) if weight]
        return weights

    if engine.can_be_listed and engine.deciders == set(engine.plays) and engine.plan(engine.deciders).solution:
        Explorer(
            engine.setup, dict.fromkeys(engine.plays, noting), known=engine.cache.known_turns(engine.setup)
        ).explore()
    return met
