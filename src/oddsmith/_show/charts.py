"""Charts, as Vega-Lite specifications: plain data that a browser or notebook draws, or vl-convert saves."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from oddsmith._rules.game import name_of
from oddsmith._sampling.estimates import Estimate
from oddsmith._show.numbers import decimal
from oddsmith._study.answers import Cell, Sweep
from oddsmith._values import Result, as_float, harmless, shortened, written
from oddsmith._words import remarks

Spec = dict[str, Any]
"""Part of a Vega-Lite specification, which is JSON."""
BLUE, ORANGE, INK, GREY = "#1f5fa8", "#b84a10", "#222222", "#8795a6"
MOST_BARS = 80
_FRAME = {
    "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
    "background": "white",
    "padding": 6,
    "config": {
        "font": "Helvetica, Arial, Liberation Sans, sans-serif",
        "view": {"stroke": None},
        "axis": {"labelFontSize": 12, "titleFontSize": 13, "gridColor": "#e8e8e8"},
        "legend": {"labelFontSize": 12, "titleFontSize": 12},
        "title": {"fontSize": 16, "anchor": "start", "subtitleFontSize": 12, "subtitleColor": "#555555", "offset": 14},
    },
}
_SOURCES = {"exact": "exact", "bounded": "bounded", "estimated": "simulated, with 95% interval"}


def chart(rows: Sequence[Spec], **parts: object) -> Spec:
    """A chart in the house style."""
    return {**_FRAME, "data": {"values": rows}, **parts}


def layer(mark: Spec, rows: Sequence[Spec] | None = None, **encoding: Spec) -> Spec:
    """One kind of mark, drawn from the chart's rows or from some of its own."""
    drawn: Spec = {"mark": mark, "encoding": encoding}
    if rows is not None:
        drawn["data"] = {"values": rows}
    return drawn


def stacked(charts: Mapping[str, Spec], key: str) -> Spec:
    """One chart under another, each with its title and the same key."""
    panels = []
    for title, each in charts.items():
        panel = {name: part for name, part in each.items() if name not in _FRAME}
        panels.append(panel | {"title": {"text": harmless(title), "subtitle": key, "fontSize": 13}})
    return {**_FRAME, "padding": 16, "vconcat": panels}


def _label(value: object) -> str:
    return harmless(shortened(written(value), 30)).replace("\n", " ")


def _finite(number: float | None) -> float | None:
    return number if number is not None and math.isfinite(number) else None


def distribution_chart(chances: Mapping[Result, float], seen: Mapping[Result, Estimate]) -> Spec:
    """A bar for the chance of each value, and a point for the share of simulated games in which it was `seen`."""
    rows = [
        {"x": _label(value), "y": chance, "seen": seen[value].value if value in seen else None}
        for value, chance in chances.items()
    ]
    x = {"field": "x", "type": "ordinal", "sort": None, "title": None, "axis": {"labelAngle": 0, "labelOverlap": True}}
    y = {"field": "y", "type": "quantitative", "title": "chance", "axis": {"format": "~%"}}
    layers = [layer({"type": "bar", "color": BLUE}, y=y)]
    if seen:
        layers.append(layer({"type": "point", "color": ORANGE, "filled": True, "opacity": 1}, y=y | {"field": "seen"}))
    return chart(rows, width=520, height=160, padding=16, encoding={"x": x}, layer=layers)


def unfinished_chart(chances: Mapping[Result, float], bars: int) -> Spec:
    """Axes that suit some chances, with only the first few `bars` drawn. The others are nowhere in its data."""
    drawn = distribution_chart({value: chances[value] if at < bars else 0 for at, value in enumerate(chances)}, {})
    top = min(1, math.ceil(max(chances.values(), default=1) * 20) / 20)
    drawn["layer"][0]["encoding"]["y"]["scale"] = {"domain": [0, top]}
    return drawn


def sweep_chart(
    sweep: Sweep, *, has_title: bool = True, question: str = "", rules: Mapping[str, str] | None = None
) -> Spec:
    """A line chart for one rule, and a heat map for two. The axes may have words for the `question` and `rules`."""
    titles = {name: harmless(shortened((rules or {}).get(name, name), 50)) for name in sweep.vary}
    is_line, question = len(sweep.vary) == 1, question or sweep.sentence or sweep.question
    drawn = _line_chart(sweep, question, titles) if is_line else _heat_map(sweep, titles)
    if has_title:
        fixed = (f"{name}={_label(value)}" for name, value in {**sweep.fixed, **sweep.at}.items() if value is not None)
        subtitle = "  ·  ".join(fixed), _key_to_line_chart(sweep) if is_line else _key_to_heat_map(sweep)
        drawn["title"] = {
            "text": harmless(shortened(f"{name_of(type(sweep.game))}: {question}", 90)),
            "subtitle": [harmless(shortened(line, 110)) for line in subtitle if line],
        }
    return drawn


def _key_to_line_chart(sweep: Sweep) -> str:
    (name,) = sweep.vary
    missing = [_label(cell.varied[name]) for cell in sweep if _finite(cell.value) is None]
    return remarks.no_finite_value(name, missing) if missing else ""


def _line_chart(sweep: Sweep, question: str, titles: Mapping[str, str]) -> Spec:
    ((name, values),) = sweep.vary.items()
    is_numeric = all(isinstance(value, int | Fraction) and not isinstance(value, bool) for value in values)
    rows = [
        {
            "x": as_float(value) if is_numeric else _label(value),
            "y": _finite(cell.value),
            "low": _finite(cell.low) if cell.kind == "estimated" else None,
            "high": _finite(cell.high) if cell.kind == "estimated" else None,
            "source": _SOURCES.get(cell.kind or ""),
        }
        for value, cell in zip(values, sweep.rows, strict=True)
    ]
    x: Spec = {"field": "x", "title": titles[name]}
    y = {"field": "y", "type": "quantitative", "title": shortened(question, 50), "scale": {"zero": False}}
    if all(cell._measure == "P" for cell in sweep):
        y["axis"] = {"format": "~%"}
    layers = []
    if is_numeric:
        axis = {"tickMinStep": 1, "format": "d"} if all(value.denominator == 1 for value in values) else {}
        x |= {"type": "quantitative", "scale": {"zero": False, "nice": False, "padding": 12}, "axis": axis}
        layers.append(layer({"type": "line", "color": "#9db4cf"}, y=y))
    else:
        x |= {"type": "nominal", "sort": None, "axis": {"labelAngle": 0}}
    if any(row["low"] is not None for row in rows):
        layers.append(layer({"type": "rule", "color": ORANGE}, y=y | {"field": "low"}, y2={"field": "high"}))
    kinds = [kind for kind in _SOURCES if any(cell.kind == kind for cell in sweep)]
    sources = [_SOURCES[kind] for kind in kinds]
    colours = [ORANGE if kind == "estimated" else BLUE for kind in kinds]
    by_source = {"field": "source", "type": "nominal", "title": None, "legend": {"orient": "bottom", "labelLimit": 300}}
    points = layer(
        {"type": "point", "filled": True, "opacity": 1, "size": 70 if len(rows) < 60 else 16},
        y=y,
        color={**by_source, "scale": {"domain": sources, "range": colours}},
        shape={**by_source, "scale": {"domain": sources}},
    )
    return chart(rows, width=560, height=320, padding=16, encoding={"x": x}, layer=[*layers, points])


def _key_to_heat_map(sweep: Sweep) -> str:
    meanings = []
    if any(cell.kind == "estimated" for cell in sweep):
        meanings.append("~ simulated")
    if any(cell.value is None for cell in sweep):
        meanings.append("– no answer")
    return "  ·  ".join(meanings)


def _in_a_square(cell: Cell) -> str:
    if cell.value is None:
        return "–"
    text = {math.inf: "∞", -math.inf: "-∞"}.get(cell.value) or decimal(cell.value, 3)
    if "." in text and "e" not in text:
        text = text.rstrip("0").rstrip(".")
    return f"~{text}" if cell.kind == "estimated" else text


def _heat_map(sweep: Sweep, titles: Mapping[str, str]) -> Spec:
    (down, downs), (across, acrosses) = sweep.vary.items()
    finite = [cell.value for cell in sweep if cell.value is not None and math.isfinite(cell.value)]
    low, high = min(finite, default=0), max(finite, default=0)
    has_both_signs = low < 0 < high

    def is_dark(value: float | None) -> bool:
        if value is None or low == high:
            return False
        if has_both_signs:
            return value / (high if value > 0 else low) > 0.6
        return (value - low) / (high - low) > 0.55

    rows = [
        {
            "y": _label(cell.varied[down]),
            "x": _label(cell.varied[across]),
            "value": _finite(cell.value),
            "text": _in_a_square(cell),
            "dark": is_dark(_finite(cell.value)),
        }
        for cell in sweep
    ]
    is_roomy = len(acrosses) <= 20 and len(downs) <= 30
    scale = {"scheme": "blueorange", "reverse": True, "domainMid": 0} if has_both_signs else {"scheme": "blues"}
    colour = {"field": "value", "type": "quantitative", "title": None, "scale": scale}
    layers = [layer({"type": "rect", "stroke": "white", "strokeWidth": int(is_roomy)}, color=colour)]
    if is_roomy:
        ink = {"condition": {"test": "datum.dark", "value": "white"}, "value": INK}
        layers.append(layer({"type": "text", "fontSize": 13}, text={"field": "text"}, color=ink))
    axis = {"labelAngle": 0, "labelOverlap": True, "ticks": False, "domain": False, "labelPadding": 6}
    encoding = {
        place: {"field": place, "title": title, "type": "ordinal", "sort": list(map(_label, values)), "axis": axis}
        for place, title, values in (("x", titles[across], acrosses), ("y", titles[down], downs))
    }
    size = {"width": {"step": 60}, "height": {"step": 40}} if is_roomy else {"width": 640, "height": 480}
    return chart(rows, padding=16, encoding=encoding, layer=layers, **size)
