"""The turns with secrets in which one person had a choice, from the games that they have played."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from oddsmith._exact.amounts import ends_of
from oddsmith._exact.plans import Plan
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import Position, Turn
from oddsmith._study.match import Match
from oddsmith._values import Number
from oddsmith._views.running_score import points_of

Fortune = Literal["win", "loss", "tie"]


class Chosen(NamedTuple):
    """A decision and the move that was made. `mix` has each option's chance in best play, if that is known."""

    decision: Decision
    move: object
    mix: Sequence[Number] | None


class Round(NamedTuple):
    """One such turn. `fortune` is how it went for the person, if that can be told."""

    position: Position
    player: str
    choices: Sequence[Chosen]
    fortune: Fortune | None
    is_whole_game: bool


def rounds_in(match: Match, player: str, plan: Plan | None) -> Iterator[Round]:
    """A player's rounds in a finished match. With a plan, a turn counts only if best play has a mix for it."""
    by_turn: Mapping[int, list[Chosen]] = defaultdict(list)
    for decision, option, _steps, number in match.made:
        if decision.player == player and len(decision.options) > 1:
            mix = plan.mix(decision) if plan else None
            if mix or (not plan and any(event.hidden for event in match.turns[number].events)):
                by_turn[number].append(Chosen(decision, decision.options[option], mix))
    is_whole_game = sum(bool(turn.events) for turn in match.turns) == 1
    for number, choices in by_turn.items():
        turn = match.turns[number]
        lead = _lead_at_the_end(match) if is_whole_game else _lead_gained(turn, plan)
        is_first = player == match.terms.engine.setup.players[0]
        yield Round(turn.position, player, choices, _fortune(lead, is_first=is_first), is_whole_game)


def _lead_at_the_end(match: Match) -> float | None:
    engine, results = match.terms.engine, match.view.results
    points = points_of(engine, results) if results and len(engine.setup.players) == 2 else None
    return points[0] - points[1] if points else None


def _lead_gained(turn: Turn, plan: Plan | None) -> Number | None:
    """How much better the first player stands after a turn than before it. It is 0 if bounds leave that open."""
    if plan is None:
        return None
    before, after = plan.explorer.find(turn.position), plan.explorer.find(turn.outcome)
    if before is None or after is None:
        return None
    gained = plan.worth_of_exit(after, 0).mean + plan.reward(turn.tallies) - plan.worth_of_exit(before, 0).mean
    low, high = ends_of(gained)
    return 0 if low <= 0 <= high else low


def _fortune(lead: Number | float | None, *, is_first: bool) -> Fortune | None:
    if lead is None:
        return None
    if lead == 0:
        return "tie"
    return "win" if (lead > 0) == is_first else "loss"
