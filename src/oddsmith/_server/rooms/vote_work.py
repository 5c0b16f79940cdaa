"""The parts of a room that votes which run the game's rules, and so are done by workers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from oddsmith._class.entries import CUT_OFF
from oddsmith._class.facts import room_question
from oddsmith._class.same_moment import early_decision
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault
from oddsmith._rules.strategies import Decision
from oddsmith._server.rooms import work
from oddsmith._server.rooms.scenes import Shown, laid_out, shown_to, without_telling
from oddsmith._server.rooms.settings import RoomSettings
from oddsmith._server.rooms.vote_record import Sides
from oddsmith._show.words import goal_told
from oddsmith._study.answers import Move
from oddsmith._study.match import Match, Terms
from oddsmith._study.seats import PERSON, rehearse
from oddsmith._study.sights import sight_of
from oddsmith._values import Results
from oddsmith._views.running_score import points_of
from oddsmith._web.boards import Board, board
from oddsmith._web.room_modes import need_suitable
from oddsmith._web.settings import Setting, game_part
from oddsmith._web.visits import Reply
from oddsmith._words.play import no_best_play, no_hints
from oddsmith._words.rooms import NO_VALUES

ONLOOKER, CLASS, TEACHER = "", "class", "teacher"


class Asked(NamedTuple):
    """A game's steps, and any real outcome that has been `typed` after them."""

    number: int
    seed: int
    sides: Sides
    steps: tuple[str, ...]
    typed: str | None = None
    votes: tuple[int, ...] = ()
    """For a review, how many steps came before each vote whose moves are to be valued."""


class Standing(NamedTuple):
    """A game once it needs the class or the teacher."""

    steps: tuple[str, ...]
    turn: int
    shown: Mapping[str, Shown]
    """For ONLOOKER, CLASS and TEACHER. Those of the last two have options if that side has a move to choose."""
    awaited: str | None
    """The side whose decision the rules ask for first. The other may be choosing at the same moment."""
    request: str | None
    """What must be typed in, if the game is waiting for chance."""
    keeps_secrets: bool
    is_secret: bool
    """Whether the decision in hand is for its own side's eyes alone."""
    are_options_public: bool
    """Whether the class's options can be on the projector, since they cannot tell of anything that only it knows."""
    has_teacher: bool
    results: Results | None
    points: tuple[float, float] | None
    """The class's, and the other side's."""


class Review(NamedTuple):
    """A game from its start, and for each vote the class's board and the moves' values, or why there are none."""

    shown: Shown
    turn: int
    boards: Sequence[Board] = ()
    values: Sequence[Sequence[Move]] = ()
    goal: str = ""
    refusal: str | None = None


@game_part
def opening(setting: Setting) -> Reply:
    """The Opening. The teacher chooses the sides on the projector."""
    need_suitable(setting, "vote")
    result = room_question(setting.measure).name
    return Reply("", found=work.opening_of(setting, RoomSettings.of(setting, None), result, "vote"))


@game_part
def opponents(setting: Setting) -> Reply:
    """For each player that the class can be, who can play the others. There is nobody, if they make no choices."""
    found: dict[str, list[str]] = {}
    for player in setting.deciders:
        others = [strategies for other, strategies in setting.deciders.items() if other != player]
        common = [name for name in others[0] if all(name in each for each in others)] if others else []
        found[player] = [PERSON, *(name for name in common if name != "exploit")] if others else []
    return Reply("", found=found)


def _terms(setting: Setting, asked: Asked) -> Terms:
    sides, engine = asked.sides, setting.usual_engine
    others = [player for player in setting.deciders if player != sides.player]
    if sides.opponent == PERSON:
        return Terms(engine, asked.seed, [sides.player, *others], sides.real_dice)
    return Terms(engine.changed(dict.fromkeys(others, sides.opponent)), asked.seed, [sides.player], sides.real_dice)


def _match(terms: Terms, asked: Asked) -> Match:
    try:
        if not asked.steps:
            rehearse(terms.engine, terms.engine.strategies | dict.fromkeys(terms.people, PERSON), asked.seed)
        with without_telling(terms.engine):
            match = Match.of(terms, asked.steps)
            return match if asked.typed is None else match.typed(asked.typed)
    except NoTheory as reason:
        raise OddsmithError(no_best_play(reason)) from None


def _viewers(match: Match) -> dict[str, str | None]:
    """Where the teacher has several players, she sees as the one who is to move."""
    own, *others = match.terms.people
    mover = match.decision.player if match.decision else None
    teachers = mover if mover in others else next(iter(others), None)
    return {ONLOOKER: None if match.keeps_secrets else mover, CLASS: own, TEACHER: teachers}


def _shown(setting: Setting, match: Match, early: Decision | None) -> dict[str, Shown]:
    viewers, number = _viewers(match), setting.visit.given.number
    each = shown_to(dict.fromkeys(viewers.values()), setting.visit, match, number, early, match.terms.people[0])
    return {side: each[viewer] for side, viewer in viewers.items()}


def _points(match: Match) -> tuple[float, float] | None:
    engine, results = match.terms.engine, match.view.results
    points = points_of(engine, results) if results and len(engine.setup.players) == 2 else None
    return points if points is None or match.terms.people[0] == engine.setup.players[0] else (points[1], points[0])


@game_part
def standing(setting: Setting) -> Reply:
    """The Standing of the game that is Asked."""
    match = _match(_terms(setting, setting.visit.given), setting.visit.given)
    own, hidden = match.terms.people[0], [event for event in match.turns[-1].events if event.hidden]
    awaited = None if match.decision is None else CLASS if match.decision.player == own else TEACHER
    found = Standing(
        steps=match.steps,
        turn=len(match.turns) - (match.waiting is not None),
        shown=_shown(setting, match, early_decision(match)),
        awaited=awaited,
        request=match.waiting.request() if isinstance(match.waiting, Chance) else None,
        keeps_secrets=match.keeps_secrets,
        is_secret=match.keeps_secrets and match.is_decision_private,
        are_options_public=not match.keeps_secrets or all(event.player not in (None, own) for event in hidden),
        has_teacher=len(match.terms.people) > 1,
        results=CUT_OFF if match.is_cut_off else match.view.results,
        points=_points(match),
    )
    return Reply("", found=found)


@game_part
def review(setting: Setting) -> Reply:
    """The Review of the game that is Asked, as an onlooker sees it. Once it is over, the class sees its own cards."""
    asked: Asked = setting.visit.given
    terms = _terms(setting, asked)
    match = Match.of(terms, asked.steps)
    shown = laid_out(setting.visit, sight_of(replace(match, resumed=None), None), asked.number)
    found = Review(shown, len(match.turns) - (match.waiting is not None))
    if not asked.votes:
        return Reply("", found=found)
    moments = [Match.of(terms, asked.steps[:steps]) for steps in asked.votes]
    viewer = None if match.waiting and match.keeps_secrets else terms.people[0]
    found = found._replace(boards=[board(terms.engine.game, moment.view_for(viewer)) for moment in moments])
    if not match.has_best_play:
        return Reply("", found=found._replace(refusal=NO_VALUES))
    try:
        values = [moment.hint().moves for moment in moments]
        return Reply("", found=found._replace(values=values, goal=goal_told(terms.engine)))
    except Fault:
        raise
    except OddsmithError as reason:
        return Reply("", found=found._replace(refusal=no_hints(reason)))
