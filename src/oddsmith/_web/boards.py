"""A position as part of a page."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from oddsmith._rules.faults import calling
from oddsmith._rules.game import Game, View
from oddsmith._rules.turns import Turn
from oddsmith._show.document import Badge
from oddsmith._show.pictures import inline
from oddsmith._show.positions import position_text
from oddsmith._values import harmless
from oddsmith.pictures import die, picture

_MOST_DICE, _ROOM = 10, 68


class Board(NamedTuple):
    """`picture` is empty for a game that draws none. Then `dice` shows the last roll, if there was one."""

    text: str
    picture: Markup
    dice: Markup


def board(game: Game, view: View, turns: Sequence[Turn] = (), badges: Sequence[Badge] = ()) -> Board:
    """What the players see."""
    if view.state is None:
        return Board("", Markup(), _dice(turns))
    text = harmless(position_text(game, view))
    drawn = inline(str(calling(game.picture, view) or ""), text, badges)
    return Board(text, drawn, Markup() if drawn else _dice(turns))


def _dice(turns: Sequence[Turn]) -> Markup:
    """The dice that were seen in the last turn, or in the one before if the last has only just begun."""
    events = next((turn.events for turn in reversed(turns[-2:]) if turn.events), ())
    faces: list[int] = []
    for event in events:
        if event.call in ("roll", "dice") and not event.hidden:
            faces += event.value if isinstance(event.value, tuple) else [event.value]
    if not 0 < len(faces) <= _MOST_DICE:
        return Markup()
    shapes = (die(_ROOM * (place + 0.5), _ROOM / 2, face) for place, face in enumerate(faces))
    return inline(picture(_ROOM * len(faces), _ROOM, "", *shapes), f"Dice: {', '.join(map(str, faces))}")
