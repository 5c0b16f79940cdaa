"""The verb `solve`: the value of the game, and of each move."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._exact.chains import NoLimit
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.float_errors import allowing_for_floats
from oddsmith._exact.plans import Plan, Worth
from oddsmith._exact.theory import Theory, theory_of
from oddsmith._exact.turn_tree import Fork, Listing
from oddsmith._progress import report
from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.syntax import Query
from oddsmith._rules.faults import calling
from oddsmith._rules.game import Game
from oddsmith._rules.hooks import has_hook, hook_of
from oddsmith._rules.plays import play
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import START, End, Outcome, Position, Turn
from oddsmith._sampling.stream import Stream
from oddsmith._study.answers import Move, Solution, SolvedDecision
from oddsmith._study.engine import Engine, need_proved_seats
from oddsmith._study.scenario import Strategies
from oddsmith._study.simulate import about
from oddsmith._values import Number
from oddsmith._words import notes, reasons

_LONGEST_LINE = 500


def solve(
    game: Game,
    *,
    strategies: Strategies | None = None,
    at: Mapping[str, Any] | None = None,
    budget: Budget | None = None,
) -> Solution:
    """The goal's mean, and at each first decision the goal's mean after each move.

    Players play their best unless `strategies` says otherwise.
    """
    return solution_of(Engine.of(game, strategies, at, budget))


def solution_of(engine: Engine) -> Solution:
    """As `solve`."""
    if len(engine.setup.players) > 2:
        raise OddsmithError("Best play needs at most two players. Name their strategies, and use `ask`.")
    try:
        goal = Query(f"The goal ({engine.setup.goal})", "E", engine.goal())
        theory = engine.theory(goal)
        decisions, onward = _first_decisions(engine)
        if engine.deciders == set(engine.plays):
            solved = tuple(hint(engine, decision) for decision in decisions)
        else:
            plan = _plan_from(engine, onward)
            need_proved_seats(plan.explorer)
            solved = tuple(_valued(engine, plan, decision) for decision in decisions)
    except NoTheory as reason:
        raise OddsmithError(reasons.cannot_be_solved(reason)) from None
    return Solution(
        **about(engine),
        theory=theory,
        decisions=solved,
        line=_line(engine) if decisions else None,
        notes=(*engine.notes_on(goal), *favoured_side(engine, theory), *_advice(engine)),
        _is_chance=engine.listed_schema().is_yes_or_no(goal.subject),
    )


def _line(engine: Engine) -> tuple[Turn, ...] | None:
    """One game as the strategies play it, if chance has no part in it."""
    turns = play(engine.setup, engine.seats, Stream(0), typed=True, turns=_LONGEST_LINE).turns
    by_chance = any(event.hidden for turn in turns for event in turn.events)
    return turns if isinstance(turns[-1].outcome, End) and not by_chance else None


def _plan_from(engine: Engine, positions: list[Position]) -> Plan:
    """A plan that also covers first moves which the strategies named would never make."""
    explorer = Explorer(engine.setup, engine.seats_of(engine.plays.keys() - engine.deciders))
    return Plan(explorer.explore([START, *positions]), engine.goal())


def _first_decisions(engine: Engine) -> tuple[list[Decision], list[Position]]:
    """The decisions that chance alone can lead to, and every position that their turns can end in."""
    listing = Listing(engine.setup, {})
    outcomes: list[Position] = []
    numbers: dict[Hashable, int] = {}

    def place(outcome: Outcome) -> int:
        if isinstance(outcome, End):
            return -1
        number = numbers.setdefault(engine.setup.check_state(outcome), len(outcomes))
        if number == len(outcomes):
            outcomes.append(outcome)
        return number

    waiting, decisions = [place(START)], []
    reached: set[int | Fork] = {-1}
    for done, number in enumerate(waiting):
        report("Finding the first decisions", done)
        for target, _, _ in listing.tree(outcomes[number], place, lambda _: 0):
            if target not in reached:
                reached.add(target)
                if isinstance(target, int):
                    waiting.append(target)
                else:
                    decisions.append(target.decision)
    return decisions, outcomes[1:]


def _valued(
    engine: Engine, plan: Plan, decision: Decision, so_far: Mapping[str, Number] | None = None
) -> SolvedDecision:
    def theory(worth: Worth) -> Theory | None:
        try:
            whole = worth._replace(mean=worth.mean + plan.reward(so_far or {}))
            return theory_of(allowing_for_floats(plan.goal_mean(whole), plan.goal, plan.graph))
        except NoLimit:
            return None

    worths = plan.worths(decision)
    return _solved(engine, decision, map(theory, worths), plan.ties(decision.player, worths))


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
    if engine.shortcut and (values := engine.shortcut.values(decision)):
        assert engine.setup.goal is not None
        raises = (engine.setup.goal.sign > 0) == (decision.player == engine.setup.players[0])
        best, earned = (max if raises else min)(values), evaluate(goal, so_far or {})
        return _solved(
            engine, decision, [theory_of(earned + each) for each in values], [each == best for each in values]
        )
    return _valued(engine, engine.plan_at(frozenset(engine.plays), decision._position, engine.budget), decision, so_far)


def favoured_side(engine: Engine, theory: Theory) -> list[str]:
    """Where two players both make choices and the goal is a yes or no: which side would you rather be?"""
    goal, players = engine.setup.goal, engine.setup.players
    if (
        not goal
        or theory.value is None
        or len(engine.deciders) != 2
        or not engine.listed_schema().is_yes_or_no(engine.goal())
    ):
        return []
    if not {0, 1} <= set(engine.explorer(engine.deciders).graph.owner):
        return []
    chance = Fraction(theory.value) if theory.fraction is None else theory.fraction
    first = chance if goal.sign > 0 else 1 - chance
    if abs(first - Fraction(1, 2)) <= theory.error:
        return [notes.EVEN_GAME]
    better, worse = players if first > 0.5 else reversed(players)
    return [notes.favoured_side(better, worse, float(max(first, 1 - first)))]


def _advice(engine: Engine) -> list[str]:
    """Best play from start to finish, if the game has a guide that can put it into words."""
    if has_hook(engine.game, Game.guide) and (met := best_moves(engine)):
        return list(hook_of(engine.game, Game.guide)(met))
    return []


def best_moves(engine: Engine) -> dict[Decision, list[Any]]:
    """The best moves at each decision that best play reaches; nothing, unless all were proved in fractions."""
    met: dict[Decision, list[Any]] = {}

    def noting(decision: Decision) -> list[int]:
        weights = engine.plan(engine.deciders).weights(decision)
        met[decision] = [option for option, weight in zip(decision.options, weights, strict=True) if weight]
        return weights

    if not engine.shortcut and engine.deciders == set(engine.plays) and engine.plan(engine.deciders).solution:
        Explorer(engine.setup, dict.fromkeys(engine.plays, noting)).explore()
    return met
