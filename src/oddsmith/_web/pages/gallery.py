"""The first page: every game, with its picture."""

from contextlib import suppress

from markupsafe import Markup

from oddsmith._errors import OddsmithError
from oddsmith._rules.game import Game
from oddsmith._rules.plays import play, views_of
from oddsmith._rules.setup import Setup
from oddsmith._sampling.stream import Stream
from oddsmith._show.words import title_of, told
from oddsmith._web.boards import board
from oddsmith._web.lab import BUDGET, Lab
from oddsmith._web.visits import Reply, Visit
from oddsmith.games import _FOUNDING


def _picture(kind: type[Game]) -> Markup:
    """A position from well into one game."""
    with suppress(OddsmithError):
        setup = Setup.of(kind(), None, BUDGET)
        turns = play(setup, dict.fromkeys(setup.players), Stream(12), turns=60).turns
        views = list(views_of(setup, turns))
        return board(setup.game, views[-1 if len(views) < 5 else len(views) * 2 // 3]).picture
    return Markup()


def gallery(lab: Lab, visit: Visit) -> Reply:
    cards = lab.keeping("gallery", lambda: {n: (title_of(k), told(k), _picture(k)) for n, k in lab.games.items()})
    others = [name for name in cards if name not in (*lab.own, *_FOUNDING)]
    shelves = {"Your own games": lab.own, "Four games to start with": _FOUNDING, "More games and experiments": others}
    return Reply(visit.render("gallery.html", cards=cards, shelves=shelves))
