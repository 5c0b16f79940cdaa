"""A position in text."""

from dataclasses import replace

from oddsmith._rules.faults import calling
from oddsmith._rules.game import Game, View
from oddsmith._show.pictures import Drawing
from oddsmith._values import written
from oddsmith._words import remarks


def drawing_of(game: Game, view: View) -> Drawing:
    """The game's picture. There is none before the start."""
    return Drawing("" if view.state is None else str(calling(game.picture, view) or ""))


def position_told(game: Game, view: View, drawing: Drawing) -> str:
    """The position in the game's own words, or in its picture's; or failing those, the parts of its state."""
    if view.state is None:
        return ""
    if type(game).describe is Game.describe and drawing.title not in ("", calling(game.describe, view)):
        return drawing.title
    return position_text(game, view)


def position_text(game: Game, view: View) -> str:
    """What `describe` gives, except that a finished game is never passed off as standing where its last turn began.

    A game's own `describe` is told the results and can show the end. The usual one can only list the last state.
    """
    if view.results is None or type(game).describe is not Game.describe:
        return str(calling(game.describe, view))
    before = game.describe(replace(view, tallies={}))
    if not before:
        return str(calling(game.describe, view))
    results = ", ".join(f"{name}: {written(value)}" for name, value in view.results.items())
    return remarks.before_and_after_the_end(before, results)
