"""The few shapes and colours that the built-in games' pictures share."""

from html import escape

INK, PALE, LINE, ACCENT, TINT = "#1f2933", "#f5f7fa", "#b8c2cc", "#1f5fa8", "#dcebfb"
FAINT = "#59636e"
HUES = ("#1f5fa8", "#c25400", "#2e7d32", "#6a1b9a", "#c2185b", "#00796b", "#8a6d00")
"""Colours that white text can be read on."""
_PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}


def element(tag: str, inside: str = "", **attributes: object) -> str:
    """An attribute's underscores become dashes, and one that is None is left out."""
    listed = "".join(
        f' {name.replace("_", "-")}="{escape(str(value))}"' for name, value in attributes.items() if value is not None
    )
    return f"<{tag}{listed}>{inside}</{tag}>"


def drawing(width: float, height: float, told: str, *parts: str) -> str:
    """A whole picture, with its text twin."""
    inside = element("title", escape(told)) + box(0, 0, width, height, "white", "none") + "".join(parts)
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    font = {"font_family": "Helvetica, Arial, sans-serif", "text_anchor": "middle"}
    return element("svg", inside, xmlns="http://www.w3.org/2000/svg", **size, **font)


def box(x: float, y: float, width: float, height: float, fill: str = PALE, stroke: str = LINE, thick: float = 1) -> str:
    """A rounded rectangle, from its top left corner."""
    return element("rect", x=x, y=y, width=width, height=height, rx=6, fill=fill, stroke=stroke, stroke_width=thick)


def label(x: float, y: float, text: object, size: float = 16, fill: str = INK, *, bold: bool = False) -> str:
    """Text, centred on a point."""
    weight = "bold" if bold else None
    return element(
        "text", escape(str(text)), x=x, y=round(y + size * 0.35, 1), font_size=size, fill=fill, font_weight=weight
    )


def disc(x: float, y: float, radius: float, fill: str, stroke: str = "none", thick: float = 1) -> str:
    """A circle."""
    return element("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke, stroke_width=thick)


def path(steps: str, fill: str, stroke: str, thick: float = 1) -> str:
    """Any outline."""
    return element("path", d=steps, fill=fill, stroke=stroke, stroke_width=thick, stroke_linejoin="round")


def blank(x: float, y: float, size: float = 56) -> str:
    """The place for something that has not come up yet, centred on a point."""
    outline = box(x - size / 2, y - size / 2, size, size, "none", LINE, 2)
    return element("g", outline, stroke_dasharray="5 4") + label(x, y, "?", size / 2.2, FAINT)


def token(x: float, y: float, radius: float, fill: str, text: object) -> str:
    """A counter with a letter or number on it."""
    return disc(x, y, radius, fill, "white", 1.5) + label(x, y, text, round(radius * 1.05), "white", bold=True)


def die(x: float, y: float, face: int, size: float = 44, colour: str = INK) -> str:
    """One die, with pips up to six and a number beyond."""
    pips = (
        element("circle", cx=x + size * (1 + at % 3) / 4, cy=y + size * (1 + at // 3) / 4, r=size / 11, fill=colour)
        for at in _PIPS.get(face, ())
    )
    number = "" if face in _PIPS else label(x + size / 2, y + size / 2, face, size / 2.4, colour, bold=True)
    return box(x, y, size, size, "white", colour, 2) + "".join(pips) + number


def playable(inside: str, option: int | None) -> str:
    """Part of a picture that plays an option when clicked, if it has one."""
    return inside if option is None else element("g", inside, data_move=option)
