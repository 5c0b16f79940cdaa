"""A position as part of a page. A game's picture is rebuilt from plain shapes, so nothing in it can run or load."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from markupsafe import Markup

from oddsmith._rules.faults import calling
from oddsmith._rules.game import Game, View
from oddsmith._rules.turns import Event, Turn
from oddsmith._values import harmless, shortened
from oddsmith.games._svg import die, drawing

_TAGS = re.compile(r"g|rect|circle|ellipse|(poly)?line|polygon|path|text|tspan|defs|(linear|radial)Gradient|stop")
_ATTRIBUTES = re.compile(
    r"[cdfr]?[xy][12]?|r|d|width|height|points|transform|viewBox|offset|opacity|gradient(Units|Transform)|data-move|"
    r"(fill|stroke|font|stop)(-[a-z]+)?|text-anchor|(dominant|alignment)-baseline"
)
_LARGEST, _DEEPEST = 2_000_000, 50


class Board(NamedTuple):
    """`picture` is empty for a game that draws none. Then `dice` shows the last roll, if there was one."""

    text: str
    picture: Markup
    dice: Markup


def _attributes(element: Element) -> Iterator[tuple[str, str]]:
    styles = (part.partition(":")[::2] for part in element.get("style", "").split(";"))
    for name, value in (*element.attrib.items(), *((name.strip(), value.strip()) for name, value in styles)):
        if name == "id":
            yield name, f"picture-{value}"
        elif _ATTRIBUTES.fullmatch(name) and not re.search(r"url\((?!#)|\\", value, re.IGNORECASE):
            yield name, value.replace("url(#", "url(#picture-")


def _rebuilt(element: Element, tag: str, more: Mapping[str, str], badges: Mapping[str, str], depth: int = 0) -> str:
    inside = escape(element.text or "")
    for child in element if depth < _DEEPEST else ():
        if (name := child.tag.rpartition("}")[2]) and _TAGS.fullmatch(name):
            badge = badges.get(child.get("data-move", ""))
            inside += _rebuilt(child, name, {"data-badge": badge} if badge else {}, badges, depth + 1)
        inside += escape(child.tail or "")
    listed = "".join(f' {name}="{escape(value)}"' for name, value in {**dict(_attributes(element)), **more}.items())
    return f"<{tag}{listed}>{inside}</{tag}>"


def inline(svg: str, twin: str, badges: Sequence[str] = ()) -> Markup:
    """A picture with its text twin, and a badge for each option. It is empty if the picture is not sound SVG."""
    try:
        root = fromstring(svg if len(svg) < _LARGEST and "<!ENTITY" not in svg else "")
    except (ParseError, ValueError):
        return Markup()
    box = root.get("viewBox") or f"0 0 {root.get('width', '300')} {root.get('height', '150')}".replace("px", "")
    more = {"viewBox": box, "role": "img", "aria-label": shortened(twin, 1500) or "The position"}
    return Markup(_rebuilt(root, "svg", more, {str(option): badge for option, badge in enumerate(badges)}))


def board(game: Game, view: View, turns: Sequence[Turn] = (), badges: Sequence[str] = ()) -> Board:
    """What the players see."""
    if view.state is None:
        return Board("", Markup(), _dice(turns))
    text = harmless(calling(game.describe, view))
    picture = inline(str(calling(game.picture, view) or ""), text, badges)
    return Board(text, picture, Markup() if picture else _dice(turns))


def _dice(turns: Sequence[Turn]) -> Markup:
    events = next((turn.events for turn in turns[:-3:-1] if turn.events), ())
    rolls = [event.value for event in events if event.call in ("roll", "dice") and not event.hidden]
    faces = [face for roll in rolls for face in (roll if isinstance(roll, tuple) else (roll,))]
    if not 0 < len(faces) <= 10:
        return Markup()
    shapes = (die(4 + 68 * at, 4, face, 60) for at, face in enumerate(faces))
    return inline(drawing(68 * len(faces), 68, "", *shapes), f"Dice: {', '.join(map(str, faces))}")


def narrated(turn: Turn, *, secrets: bool = False) -> str:
    """A turn in a sentence."""

    def words(event: Event) -> str:
        return "something is decided in secret" if event.hidden and not secrets else str(event)

    text = shortened(", ".join(map(words, turn.events[:40])), 240)
    return text and (text if turn.events[0].player else text[0].upper() + text[1:]) + "."
