"""The verb `solve`: the value of the game, and of each move."""

from collections.abc import Hashable, Mapping
from typing import Any

from oddsmith._budget import Budget
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.plans import Plan
from oddsmith._exact.turn_tree import Fork, Listing
from oddsmith._progress import report
from oddsmith._questions.syntax import Query
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Game
from oddsmith._rules.game_files import GameOrSheet, as_game
from oddsmith._rules.hooks import has_hook, hook_of
from oddsmith._rules.plays import play
from oddsmith._rules.seats import Strategies
from oddsmith._rules.strategies import Decision, recall
from oddsmith._rules.turns import START, End, Outcome, Position, Turn
from oddsmith._sampling.stream import Stream
from oddsmith._study.answers import Solution
from oddsmith._study.best_play import best_moves, favoured_side, hint, valued
from oddsmith._study.engine import Engine
from oddsmith._study.graph_answers import need_proved_seats
from oddsmith._study.other_mixes import notes_on_mixes
from oddsmith._study.sample import about
from oddsmith._study.sentences import goal_sentence
from oddsmith._study.standoffs import first_standoff, with_whole_secret_turns
from oddsmith._study.three_with_secrets import refuse_three_with_secrets
from oddsmith._words import no_theory

_LONGEST_LINE = 500


def solve(
    game: GameOrSheet,
    *,
    strategies: Strategies | None = None,
    at: Mapping[str, Any] | None = None,
    budget: Budget | None = None,
) -> Solution:
    """The goal's mean, and at each first decision the goal's mean after each move.

    Players play their best unless `strategies` says otherwise.
    """
    with as_game(game) as chosen:
        return solution_of(Engine.of(chosen, strategies, at, budget))


def solution_of(engine: Engine) -> Solution:
    """As `solve`."""
    if len(engine.setup.players) > 2:
        refuse_three_with_secrets(engine.game, engine.budget)
        raise OddsmithError("Best play needs at most two players. Name their strategies, and use `ask`.")
    try:
        goal = Query(f"The goal ({engine.setup.goal})", "E", engine.goal())
        theory = engine.theory(goal)
        all_decide = engine.deciders == set(engine.plays)
        is_listed = all_decide and not engine.trusted_shortcut and engine.for_theory(goal)[0] is engine
        is_merged = is_listed and engine.explorer(engine.deciders).merges_paths
        decisions, onward = (_decisions_met_first(engine), []) if is_merged else _first_decisions(engine)
        if all_decide:
            solved = tuple(hint(engine, decision) for decision in with_whole_secret_turns(engine, decisions))
        else:
            plan = _plan_from(engine, onward)
            need_proved_seats(plan.explorer)
            solved = tuple(valued(engine, plan, decision) for decision in decisions)
        standoff = first_standoff(engine) if decisions else None
    except NoTheory as reason:
        raise OddsmithError(no_theory.cannot_be_solved(reason)) from None
    is_chance = engine.goal_is_yes_or_no()
    return Solution(
        **about(engine),
        theory=theory,
        decisions=solved,
        line=_line(engine) if decisions else None,
        notes=(
            *engine.notes_on(goal),
            *notes_on_mixes(engine, goal, theory),
            *favoured_side(engine, theory),
            *_advice(engine),
        ),
        _is_chance=is_chance,
        _sentence=goal_sentence(engine, is_chance=is_chance),
        _standoff=standoff,
    )


def _line(engine: Engine) -> tuple[Turn, ...] | None:
    """One game as the strategies play it, if chance has no part in it."""
    turns = play(engine.setup, engine.seats, Stream(0), typed=True, turns=_LONGEST_LINE).turns
    by_chance = any(event.hidden for turn in turns for event in turn.events)
    return turns if isinstance(turns[-1].outcome, End) and not by_chance else None


def _plan_from(engine: Engine, outcomes: list[Outcome]) -> Plan:
    """A plan that also covers first moves which the strategies named would never make."""
    explorer = Explorer(engine.setup, engine.seats_of(engine.plays.keys() - engine.deciders))
    return Plan(explorer.explore([START, *outcomes]), engine.goal())


def _first_decisions(engine: Engine) -> tuple[list[Decision], list[Outcome]]:
    """The decisions that chance alone can lead to, and every position or End that their turns can lead to."""
    listing = Listing(engine.setup, {})
    outcomes: list[Position] = []
    ends: dict[End, None] = {}
    numbers: dict[Hashable, int] = {}

    def place(outcome: Outcome) -> int:
        if isinstance(outcome, End):
            ends.setdefault(outcome)
            return -1
        number = numbers.setdefault(engine.setup.check_state(outcome), len(outcomes))
        if number == len(outcomes):
            outcomes.append(outcome)
        return number

    waiting, decisions = [place(START)], dict[Hashable, Decision]()
    reached: set[int | Fork] = {-1}
    for done, number in enumerate(waiting):
        report("Finding the first decisions", done)
        for target, _, _ in listing.tree(outcomes[number], place, lambda _: 0):
            if target not in reached:
                reached.add(target)
                if isinstance(target, int):
                    waiting.append(target)
                else:  # One player may be unable to tell several apart.
                    decisions.setdefault((number, recall(target.decision)), target.decision)
    return list(decisions.values()), [*outcomes[1:], *ends]


def _decisions_met_first(engine: Engine) -> list[Decision]:
    """The same decisions, in a game with no secrets, without listing the many paths that come after each."""
    decisions: list[Decision] = []

    def stopping(decision: Decision) -> list[int]:
        decisions.append(decision)
        raise Fault("", "")

    listing = Listing(engine.setup, dict.fromkeys(engine.plays, stopping))
    listing.on_fault = lambda _: 0
    waiting: list[Position] = [START]
    reached = set[Hashable]()
    for done, position in enumerate(waiting):
        report("Finding the first decisions", done)
        for outcome in listing.paths(position):
            if not isinstance(outcome, Fault | End) and (mark := engine.setup.check_state(outcome)) not in reached:
                reached.add(mark)
                waiting.append(outcome)
    return decisions


def _advice(engine: Engine) -> list[str]:
    """Best play from start to finish, if the game has a guide that can put it into words."""
    if engine.trusted_shortcut and (lines := engine.trusted_shortcut.guide(engine)) is not None:
        return lines
    if has_hook(engine.game, Game.guide) and (met := best_moves(engine)):
        return list(hook_of(engine.game, Game.guide)(met))
    return []
