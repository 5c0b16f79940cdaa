"""A match laid out for one viewer in a room, as plain data that a worker can hand to the server."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from markupsafe import Markup

from oddsmith._class.same_moment import sight_with
from oddsmith._rules.faults import Fault
from oddsmith._rules.plays import play, views_of
from oddsmith._rules.strategies import Decision
from oddsmith._sampling.stream import Stream
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine
from oddsmith._study.match import Match
from oddsmith._study.sights import Sight
from oddsmith._web.boards import board
from oddsmith._web.scenes import scene_of
from oddsmith._web.visits import Visit
from oddsmith._words.play import THE_CLASS, YOU
from oddsmith._words.secret_play import SECRET_MOVE

_MOST_OPTIONS, _TRIED_TURNS = 2000, 20


class Shown(NamedTuple):
    """The `stage` has the board, and the `story` what has happened."""

    stage: Markup
    story: Markup
    verb: str
    """The words on the button that rolls, flips or draws."""
    ending: str
    options: Sequence[str] = ()
    """The moves of a decision that is the viewer's own."""
    prompt: str = ""
    secrecy: str = ""
    """Says that the move will be a secret, if it will."""


@contextmanager
def without_telling(engine: Engine) -> Iterator[None]:
    """A mistake in the rules is usually told with the play that reaches it, which here could hold someone's secrets."""
    try:
        yield
    except Fault as fault:
        if engine.has_secrets:
            fault.play = ()
        raise


def laid_out(visit: Visit, sight: Sight, game: int, called: str = YOU) -> Shown:
    """With no moves. All of it is made from the sight, so it holds no secret of anyone else's."""
    scene = scene_of(sight, called=called)
    stage = visit.render("rooms/stage.html", scene=scene, game=game)
    return Shown(Markup(stage), Markup(visit.render("rooms/story.html", scene=scene)), scene.verb, scene.ending)


def shown_to(
    viewers: Collection[str | None],
    visit: Visit,
    match: Match,
    game: int,
    early: Decision | None,
    class_plays: str = "",
) -> dict[str | None, Shown]:
    """What each viewer sees. Drawing is most of the cost of a move, so it is done once if it is the same for all.

    The player whom the `class_plays` is not called "you", since a pupil may have voted for another move.
    """
    is_alike = not match.keeps_secrets and _looks_the_same_to_all(match.terms.engine)
    found: dict[str | None, Shown] = {}
    shown = None
    for viewer in viewers:
        sight = sight_with(match, viewer, early)
        if shown is None or not is_alike:
            shown = laid_out(visit, sight, game, THE_CLASS if viewer == class_plays else YOU)
        found[viewer] = _with_own_moves(shown, sight)
    return found


def _with_own_moves(shown: Shown, sight: Sight) -> Shown:
    decision = sight.view.decision
    if decision is None or decision.player != sight.view.viewer:
        return shown
    secrecy = SECRET_MOVE if decision.hidden else ""
    return shown._replace(options=sight.options(_MOST_OPTIONS), prompt=decision.prompt, secrecy=secrecy)


@kept
def _looks_the_same_to_all(engine: Engine) -> bool:
    """Whether a game draws and describes itself in the same way from every side, as far as one random game shows."""
    setup = engine.setup
    turns = play(setup, dict.fromkeys(setup.players), Stream(0), turns=_TRIED_TURNS).turns
    boards = [[board(engine.game, view) for view in views_of(setup, turns, side)] for side in (None, *setup.players)]
    return all(each == boards[0] for each in boards)
