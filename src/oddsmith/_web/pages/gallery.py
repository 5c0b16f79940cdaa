"""The first page: every game, with its picture."""

from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from oddsmith._errors import OddsmithError
from oddsmith._rules.game import Game
from oddsmith._rulesheets.games import is_a_simple_sheet, mystery_of
from oddsmith._rulesheets.links import unpack
from oddsmith._rulesheets.text.mysteries import cover_of
from oddsmith._show.words import title_of, told
from oddsmith._study.cache import kept
from oddsmith._study.openings import shows_a_secret, view_in_play
from oddsmith._views.experiments import is_experiment
from oddsmith._web.boards import board
from oddsmith._web.lab import BUDGET, SHEET, Lab
from oddsmith._web.mysteries import Scene
from oddsmith._web.pages.build import SOME_THINGS, pictures_of
from oddsmith._web.pupils_link import Offered, PupilsLink
from oddsmith._web.visits import Reply, Visit
from oddsmith.games import _FOUNDING


class _Card(NamedTuple):
    title: str
    about: str
    picture: Markup
    view: str
    """Where the game opens."""
    has_secrets: bool = False


@kept
def card_of(lab: Lab, kind: type[Game]) -> _Card:
    if sheet := mystery_of(kind):
        return _Card(title_of(kind), told(kind), Scene(cover_of(sheet), {}).covered[0], "mystery")
    picture, view, has_secrets = Markup(), "play", False
    with suppress(OddsmithError):  # A game with a mistake is still listed, and its own page says what is wrong.
        game = kind()
        picture = board(game, view_in_play(game, BUDGET)).picture
        if is_a_simple_sheet(kind) or is_experiment(game, BUDGET):
            view = "simple"
        has_secrets = shows_a_secret(game, BUDGET)
    return _Card(title_of(kind), told(kind), picture, view, has_secrets)


class _Linked(NamedTuple):
    card: _Card
    link: str


def _linked(lab: Lab, visit: Visit, game: Offered) -> _Linked:
    card = card_of(lab, game.kind_in(lab))
    return _Linked(card, visit.link(f"/games/{game.name}/{visit.access.opening_view(card.view)}", game.pairs))


def _usual_shelves(lab: Lab, visit: Visit) -> dict[str, list[_Linked]]:
    """The user's own games come first, and then those to start with."""
    cards = {name: _linked(lab, visit, Offered(name)) for name in lab.games}
    others = [each for name, each in cards.items() if name not in (*lab.own, *_FOUNDING)]
    return {
        "Your own games": [cards[name] for name in lab.own],
        "Four games to start with": [cards[name] for name in _FOUNDING],
        "Roll, flip, spin and draw": [each for each in others if each.card.view == "simple"],
        "More games and puzzles": [each for each in others if each.card.view != "simple" and not each.card.has_secrets],
        "Games with secrets": [each for each in others if each.card.view != "simple" and each.card.has_secrets],
    }


def _chosen(lab: Lab, visit: Visit, link: PupilsLink) -> list[_Linked]:
    """A game from a file that this lab was not started with is left out."""
    return [_linked(lab, visit, game) for game in link.games if game.sheet or game.name in lab.games]


def gallery(lab: Lab, visit: Visit) -> Reply:
    """Every game, or those of a pupils' link."""
    link = visit.access.link
    shelves = {"Your teacher’s choice": _chosen(lab, visit, link)} if link else _usual_shelves(lab, visit)
    missing = sum(not game.sheet and game.name not in lab.games for game in link.games) if link else 0
    return Reply(visit.render("gallery.html", shelves=shelves, missing=missing, building=pictures_of(SOME_THINGS)))


def start(lab: Lab, visit: Visit) -> Reply:
    """Where a pupils' link leads: to its worksheet `w`, or to its game if it has only one, or else to the gallery."""
    link = visit.access.link
    if link is None:
        raise OddsmithError("The end of this pupils’ link is missing. Ask for the link again, and copy all of it.")
    if packed := visit.get("w"):
        from oddsmith._worksheets import file  # Imported here, so that the first page need not wait for it.

        game = file.read(unpack(packed, "worksheet")).game or SHEET
        onward = visit.link(f"/games/{game}/worksheet", [("view", "pupil"), ("w", packed)])
        return Reply(visit.render("going_on.html", onward=onward, title="your worksheet"))
    games = _chosen(lab, visit, link)
    if len(games) == len(link.games) == 1:
        return Reply(visit.render("going_on.html", onward=games[0].link, title=games[0].card.title))
    return gallery(lab, visit)._replace(address=visit.link("/"))
