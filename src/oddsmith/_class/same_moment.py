"""Lets two people on two devices choose at the same moment, although the rules ask one of them first."""

from contextlib import suppress
from dataclasses import replace

from oddsmith._rules.faults import Fault
from oddsmith._rules.identity import likeness
from oddsmith._rules.strategies import Decision, recall
from oddsmith._study.match import Match
from oddsmith._study.sights import Sight, sight_of

_MOST_OPTIONS = 64
"""Each option of the secret move is tried, so past this many the other person waits their turn."""


def early_decision(match: Match) -> Decision | None:
    """The other person's next decision, if it will be just the same whichever secret move is made now.

    They must have seen all of the turn so far. Otherwise being asked early, or not, could tell them something.
    """
    secret, people = match.decision, match.terms.people
    if not (secret and secret.hidden and len(people) == 2 and len(secret.options) <= _MOST_OPTIONS):
        return None
    other = next(player for player in people if player != secret.player)
    if not all(event.is_seen_by(other) for event in match.turns[-1].events):
        return None
    looks, decision = set(), None
    for option in range(len(secret.options)):
        decision = _straight_after(match, option)
        if decision is None or decision.player != other:
            return None
        looks.add((recall(decision), likeness(decision.options), decision.hidden))
    return decision if len(looks) == 1 else None


def _straight_after(match: Match, option: int) -> Decision | None:
    """The decision that follows a move in the same turn, if nothing happens in between."""
    with suppress(Fault):  # A mistake in the rules is told only if the move is really made.
        after = match.move(option)
        if len(after.turns) == len(match.turns) and len(after.turns[-1].events) == len(match.turns[-1].events) + 1:
            return after.decision
    return None


def sight_with(match: Match, viewer: str | None, early: Decision | None) -> Sight:
    """What a viewer may see of a match, with the early decision if that is theirs."""
    sight = sight_of(match, viewer)
    if early and early.player == viewer:
        return replace(sight, view=replace(sight.view, decision=early))
    return sight
