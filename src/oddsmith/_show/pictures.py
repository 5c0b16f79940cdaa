"""A game's picture, rebuilt from plain shapes so that nothing in it can run or load."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from xml.etree.ElementTree import Element, ParseError, fromstring

from markupsafe import Markup

from oddsmith._show.document import Badge
from oddsmith._values import shortened

_TAGS = re.compile(r"g|rect|circle|ellipse|(poly)?line|polygon|path|text|tspan|defs|(linear|radial)Gradient|stop")
_ATTRIBUTES = re.compile(
    r"[cdfr]?[xy][12]?|r|d|width|height|points|transform|viewBox|offset|opacity|gradient(Units|Transform)|data-move|"
    r"(fill|stroke|font|stop)(-[a-z]+)?|text-anchor|(dominant|alignment)-baseline"
)
_LARGEST, _DEEPEST = 2_000_000, 50


def _attributes(element: Element) -> Iterator[tuple[str, str]]:
    """The attributes that are safe to keep, with the parts of a `style` as attributes of their own."""
    attributes = list(element.attrib.items())
    for declaration in element.get("style", "").split(";"):
        name, _, value = declaration.partition(":")
        attributes.append((name.strip(), value.strip()))
    for name, value in attributes:
        if name == "id":
            yield name, f"picture-{value}"
        elif _ATTRIBUTES.fullmatch(name) and not re.search(r"url\((?!#)|\\", value, re.IGNORECASE):
            yield name, value.replace("url(#", "url(#picture-")


def _rebuilt(element: Element, tag: str, more: Mapping[str, str], badges: Mapping[str, Badge], depth: int = 0) -> str:
    inside = escape(element.text or "")
    children = list(element) if depth < _DEEPEST else []
    for child in children:
        _namespace, _, name = child.tag.rpartition("}")
        if _TAGS.fullmatch(name):
            marks = {}
            if badge := badges.get(child.get("data-move", "")):
                marks = {"data-badge": badge.text, "data-badge-class": "badge best" if badge.is_best else "badge"}
            inside += _rebuilt(child, name, marks, badges, depth + 1)
        inside += escape(child.tail or "")
    listed = "".join(f' {name}="{escape(value)}"' for name, value in {**dict(_attributes(element)), **more}.items())
    return f"<{tag}{listed}>{inside}</{tag}>"


def inline(svg: str, twin: str, badges: Sequence[Badge] = ()) -> Markup:
    """A picture with its text twin, and a badge for each option. It is empty if the picture is not sound SVG."""
    if len(svg) >= _LARGEST or "<!ENTITY" in svg:
        return Markup()
    try:
        root = fromstring(svg)
    except (ParseError, ValueError):
        return Markup()
    box = root.get("viewBox") or f"0 0 {root.get('width', '300')} {root.get('height', '150')}".replace("px", "")
    more = {"viewBox": box, "role": "img", "aria-label": shortened(twin, 1500) or "The position"}
    return Markup(_rebuilt(root, "svg", more, {str(option): badge for option, badge in enumerate(badges)}))


def standalone(svg: str) -> str:
    """A picture with the namespace that it needs outside a page."""
    return svg if "xmlns=" in svg else svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
