"""A match laid out for one viewer in a room, as plain data that a worker can hand to the server."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from oddsmith._study.sights import Sight
from oddsmith._web.scenes import scene_of
from oddsmith._web.settings import Setting
from oddsmith._words.secret_play import SECRET_MOVE

_MOST_OPTIONS = 2000


class Shown(NamedTuple):
    """The `stage` has the board, and the `story` how the game ended and what has happened."""

    stage: Markup
    story: Markup
    prompt: str
    options: Sequence[str]
    """The moves of a decision that is the viewer's own."""
    secrecy: str
    """Says that the move will be a secret, if it will."""
    verb: str
    """The words on the button that rolls, flips or draws."""


def shown_to(setting: Setting, sight: Sight, game: int) -> Shown:
    """All of it is made from the sight, so it holds no secret of anyone else's."""
    scene, decision = scene_of(sight), sight.view.decision
    is_own = decision is not None and decision.player == sight.view.viewer
    return Shown(
        stage=Markup(setting.visit.render("rooms/stage.html", scene=scene, game=game)),
        story=Markup(setting.visit.render("rooms/story.html", scene=scene)),
        prompt=decision.prompt if decision and is_own else "",
        options=sight.options(_MOST_OPTIONS) if is_own else [],
        secrecy=SECRET_MOVE if decision and is_own and decision.hidden else "",
        verb=scene.verb,
    )
