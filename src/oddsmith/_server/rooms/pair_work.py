"""The parts of a room of pairs that run the game's rules, and so are done by workers.

One piece of work makes a move and lays out both partners' boards, so that neither needs a worker to fetch theirs.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from oddsmith._class.entries import CUT_OFF
from oddsmith._class.roles import by_role, scoring_of
from oddsmith._class.same_moment import early_decision
from oddsmith._rules.strategies import Decision
from oddsmith._server.rooms import work
from oddsmith._server.rooms.scenes import Shown, laid_out, shown_to, without_telling
from oddsmith._study.match import FINISH, Match, Moment, Terms
from oddsmith._study.seats import deciding_players
from oddsmith._study.sights import sight_of
from oddsmith._values import Results
from oddsmith._views.running_score import points_of
from oddsmith._web.room_modes import need_suitable
from oddsmith._web.settings import Setting, game_part
from oddsmith._web.visits import Reply


class Asked(NamedTuple):
    """A game, and what is to be done in it. A role is a player's place among the game's players."""

    number: int
    seed: int
    people: tuple[int, ...]
    """The roles that pupils have."""
    steps: tuple[str, ...]
    early: tuple[int, str] | None = None
    """A role and its step, which was chosen before its turn came."""


class Side(NamedTuple):
    """What one pupil sees, and may do."""

    shown: Shown
    at: int
    """How much they have seen happen. Their requests name this, since a count of steps could give away a secret."""
    is_to_roll: bool
    is_early: bool


class Standing(NamedTuple):
    """A game once it has gone as far as it can without a pupil."""

    steps: tuple[str, ...]
    sides: dict[int, Side]
    awaited: int | None
    results: Results | None
    points: tuple[float, float] | None


class Roles(NamedTuple):
    """The game's players, and whether a game gives them wins, or points, or with None neither."""

    names: Sequence[str]
    is_wins: bool | None
    has_choices: bool


@game_part
def opening(setting: Setting) -> Reply:
    """The Opening. The computer may have to take either role."""
    need_suitable(setting, "pairs")
    return work.checked_for(setting, setting.engine.strategies, mode="pairs")


@game_part
def roles(setting: Setting) -> Reply:
    """The game's Roles."""
    engine, scoring = setting.engine, scoring_of(setting.engine)
    return Reply("", found=Roles(engine.setup.players, scoring.is_wins if scoring else None, bool(setting.deciders)))


@game_part
def figures_by_role(setting: Setting) -> Reply:
    """A Figure for each role, if both use the strategy that is given."""
    return Reply("", found=by_role(setting.engine, setting.visit.given))


def _rollers(terms: Terms) -> list[str]:
    """A pupil whose player has no choices rolls the dice, so as to have a part. Otherwise they roll by themselves."""
    return [player for player in terms.people if player not in deciding_players(terms.engine)]


def _played(terms: Terms, steps: Sequence[str]) -> Match:
    """The match when it next needs a pupil. Its film starts at what a pupil last did."""
    with without_telling(terms.engine):
        if _rollers(terms):
            return Match.of(terms, steps)
        match = Match.of(terms, [*steps, FINISH])
    if not match.made:
        return replace(match, resumed=None)
    last = match.made[-1]
    in_that_turn = sum(made.turns == last.turns for made in match.made)
    moves = [at for at, event in enumerate(match.turns[last.turns].events) if event.player in terms.people]
    return replace(match, resumed=Moment(last.steps, last.turns, moves[in_that_turn - 1]))


def _awaited(match: Match) -> str | None:
    if match.waiting is None:
        return None
    if match.decision:
        return match.decision.player
    rollers = _rollers(match.terms)
    return rollers[len(match.turns) % len(rollers)]


def _side(match: Match, player: str, shown: Shown, early: Decision | None) -> Side:
    is_awaited = _awaited(match) == player
    seen = len(match.turns) + sum(event.is_seen_by(player) for turn in match.turns for event in turn.events)
    return Side(shown, seen, is_awaited and not match.decision, bool(early and early.player == player))


@game_part
def standing(setting: Setting) -> Reply:
    """The Standing of the game that is Asked."""
    asked: Asked = setting.visit.given
    engine, players = setting.engine, setting.engine.setup.players
    terms = Terms(engine, asked.seed, [players[role] for role in asked.people])
    match = _played(terms, asked.steps)
    if asked.early and match.decision and match.decision.player == players[asked.early[0]]:
        match = _played(terms, [*match.steps, asked.early[1]])
    early, awaited, results = early_decision(match), _awaited(match), match.view.results
    shown = shown_to(terms.people, setting.visit, match, asked.number, early)
    found = Standing(
        steps=match.steps,
        sides={role: _side(match, players[role], shown[players[role]], early) for role in asked.people},
        awaited=None if awaited is None else players.index(awaited),
        results=CUT_OFF if match.is_cut_off else results,
        points=None if results is None else points_of(engine, results),
    )
    return Reply("", found=found)


@game_part
def watched(setting: Setting) -> Reply:
    """What an onlooker is Shown of the game that is Asked: its latest step, or once it is over all of it."""
    asked: Asked = setting.visit.given
    match = Match.of(Terms(setting.engine, asked.seed, setting.engine.setup.players), asked.steps)
    sight = sight_of(match if match.waiting else replace(match, resumed=None), None)
    return Reply("", found=laid_out(setting.visit, sight, asked.number))
