"""A request and its reply as plain data, which can go to another process."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from oddsmith._errors import OddsmithError, SheetMistake
from oddsmith._rules.fields import read_number
from oddsmith._show import numbers
from oddsmith._show.document import Chart
from oddsmith._show.layouts.comparisons import code_fold, counts_fold
from oddsmith._show.layouts.runs import chance_text
from oddsmith._show.layouts.values import theory_text
from oddsmith._show.renderers.html import lab_html, text_html
from oddsmith._values import harmless, shortened, written
from oddsmith._views.histograms import value_in_words
from oddsmith._web.access import Access, Hidden
from oddsmith._web.lab import Lab
from oddsmith._web.report.offers import as_one_piece, offer, offering_html, with_key, with_offer
from oddsmith._web.report.origins import counted_in_a_room
from oddsmith._web.steppers import steppers_of
from oddsmith._words.audience import without_flags
from oddsmith._words.labels import counted
from oddsmith._words.menus import player_words
from oddsmith._words.secret_play import how_often

MOST_PASTED = 20_000
"""Characters in a file that a rule takes, since the address must hold them."""
STATIC = Path(__file__).parent / "static"
Pairs = Iterable[tuple[str, object]]


class Reply(NamedTuple):
    """Part of a page, or with a `media` type a file. `address` is what the address bar should then show."""

    body: str | bytes
    title: str = ""
    address: str | None = None
    status: int = 200
    media: str | None = None
    filename: str | None = None
    found: Any = None
    """For the server alone: what the page worked out, or the message that it was refused with."""


class Progress(NamedTuple):
    stage: str
    done: int = 0
    total: int | None = None


class NotFound(OddsmithError):
    """An address that leads nowhere."""


class BrokenSheet(OddsmithError):
    """The rule sheet in an address has a mistake, which the builder can help to put right."""


class Sealed(OddsmithError):
    """The game has a mystery, so it has only the one page that gives nothing away."""


@dataclass(frozen=True)
class Visit:
    """`values` has the parts of the path. Links start with `root`, which is `#` where the lab runs in a browser."""

    path: str
    values: Mapping[str, str] = field(default_factory=dict)
    query: tuple[tuple[str, str], ...] = ()
    body: bytes = b""
    root: str = ""
    given: Any = None
    """Anything else that the server hands to this page."""
    show: Callable[[Reply], None] = lambda _: None
    """Sends a page that is not yet the last word."""
    sheet: str | None = None
    """A room's rule sheet. It is no part of the address, so no link or form on a pupil's page can carry it."""
    access: Access = field(default_factory=Access)
    """Whether this visitor may see keys, theory and hints. `access.py` says how a page obeys it."""

    def get(self, name: str, default: str = "") -> str:
        """The last value given for a name."""
        return dict(self.query).get(name, default).strip()

    def all(self, name: str) -> list[str]:
        """Every value given for a name."""
        return [value for key, value in self.query if key == name]

    def whole(self, name: str, default: int, most: int) -> int:
        """A whole number from 0 to `most`."""
        number = read_number(self.get(name)) if self.get(name) else default
        if not isinstance(number, int) or not 0 <= number <= most:
            raise OddsmithError(f"{name} must be a whole number from 0 to {most:,}, not {shortened(self.get(name))!r}.")
        return number

    def link(self, path: str, pairs: Pairs = ()) -> str:
        """An address in the lab. A pair whose value is None is left out."""
        query = urlencode([(name, value) for name, value in pairs if value is not None], safe=",/")
        return f"{self.root}{path}?{query}" if query else f"{self.root}{path}"

    def render(self, template: str, **values: object) -> str:
        """A template, filled in."""
        return templates().get_template(template).render(visit=self, **values)


Page = Callable[[Lab, Visit], Reply]


def style_sheets() -> list[str]:
    """The frame's comes first, so that those of the lab's parts can add to it."""
    return sorted((path.name for path in STATIC.glob("*.css")), key=lambda name: (name != "lab.css", name))


@cache
def templates() -> Environment:
    made = Environment(
        loader=PackageLoader("oddsmith._web"),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals |= {
        "Chart": Chart,
        "offer": offer,
        "with_key": with_key,
        "counted_in_a_room": counted_in_a_room,
        "counts_fold": counts_fold,
        "code_fold": code_fold,
        "steppers_of": steppers_of,
        "style_sheets": style_sheets,
    }
    made.filters |= {
        "html": offering_html,
        "plain_html": lab_html,
        "as_one_piece": as_one_piece,
        "with_offer": with_offer,
        "text": text_html,
        "written": written,
        "in_words": value_in_words,
        "shortened": shortened,
        "message": harmless,
        "counted": counted,
        "player": player_words,
        "how_often": how_often,
        "decimal": numbers.decimal,
        "percent": numbers.percent,
        "estimate": numbers.estimate_texts,
        "kind": numbers.pupils_kind,
        "commas": "{:,}".format,
        "chance": lambda theory: text_html(chance_text(theory)),
        "briefly": lambda theory: text_html(theory_text(theory, numbers.BRIEF_FRACTION)),
    }
    return made


def fit_to_show(visit: Visit, message: object) -> str:
    """A mistake in a sheet quotes its line, which the pupils in a room must not see. Another error may retell it."""
    mistake = message
    while isinstance(mistake, BaseException) and not isinstance(mistake, SheetMistake):
        mistake = mistake.__context__
    if visit.sheet is None or not isinstance(mistake, SheetMistake):
        return str(message)
    where = f" on line {mistake.line}" if mistake.line else ""
    return f"This game has a mistake{where}. The teacher can put it right in the builder, and open a new room."


def sorry(visit: Visit, message: object, status: int = 400) -> Reply:
    """The page for a link that does not work."""
    told = fit_to_show(visit, message)
    if isinstance(message, Sealed):
        return Reply(visit.render("sealed.html", message=told), "A mystery", status=status, found=told)
    if isinstance(message, Hidden):
        return Reply(visit.render("hidden.html", message=told), "Not just now", status=status, found=told)
    can_be_mended = isinstance(message, BrokenSheet) and visit.access.shows("build")
    body = visit.render("sorry.html", message=told, can_be_mended=can_be_mended)
    return Reply(body, "Something is not right", status=status, found=told)


def answered(page: Page, lab: Lab, visit: Visit) -> Reply:
    """A page's reply, or a friendly one if it has none. Nothing in it names a flag, since the lab has none."""
    try:
        visit.access.admit(visit.path)
        with without_flags():
            return page(lab, visit)
    except Hidden as error:
        return sorry(visit, error, 403)
    except OddsmithError as error:
        return sorry(visit, error, 404 if isinstance(error, NotFound) else 400)
