"""Charts of results against theory, as Vega-Lite specifications. Theory is always an orange line or diamond."""

import math
from collections.abc import Sequence

from oddsmith._show.charts import BLUE, INK, ORANGE, Spec, chart
from oddsmith._study.histograms import Bar
from oddsmith._study.run import Run
from oddsmith._values import harmless

_BAND = "#f6d9c4"
_MOST_DOTS = 25


def histogram(bars: Sequence[Bar], name: str, *, dots: bool = False, own: bool = False) -> Spec:
    """Counts as bars, or with `dots` as a dot for each game while there is room. Whiskers show what chance explains.

    A second set of games is a pupil's `own` among the rest, or else rings, scaled to the same number of games.
    """
    games = sum(bar.games for bar in bars)
    rows = [
        {"x": harmless(bar.label), "y": bar.games}
        | ({} if bar.chance is None else {"expected": bar.chance * games, "low": bar.low, "high": bar.high})
        for bar in bars
    ]
    axis = {"labelAngle": 0, "labelOverlap": "greedy", "labelSeparation": 6, "ticks": False, "labelPadding": 6}
    x = {"field": "x", "type": "ordinal", "title": harmless(name), "axis": axis}
    x["scale"] = {"domain": [row["x"] for row in rows], "paddingInner": 0.12 if len(rows) > 6 else 0.4}
    y: Spec = {
        "field": "y",
        "type": "quantitative",
        "title": "games",
        "axis": {"tickMinStep": 1, "tickCount": 5, "format": ",d"},
    }
    tallest = max((max(bar.games, bar.high) for bar in bars), default=0)
    y["scale"] = {"domain": [0, max(5, tallest * 1.03)]}
    seen: Spec = {"mark": {"type": "bar", "color": BLUE, "cornerRadiusEnd": 3}, "encoding": {"y": y}}
    if dots and tallest <= _MOST_DOTS:
        each = [{"x": row["x"], "y": at + 1} for row, bar in zip(rows, bars, strict=True) for at in range(bar.games)]
        size = min(280 / max(tallest, 12), 420 / max(len(rows), 1)) ** 2 * 0.8
        mark = {"type": "circle", "color": BLUE, "opacity": 1, "size": size}
        seen = {"data": {"values": each}, "mark": mark, "encoding": {"y": y}}
    whisker = {"y": {**y, "field": "low"}, "y2": {"field": "high"}}
    diamond = {"type": "point", "shape": "diamond", "fill": ORANGE, "stroke": "white", "opacity": 1, "strokeWidth": 1}
    theory: list[Spec] = [
        {"mark": {"type": "rule", "color": "white", "strokeWidth": 4}, "encoding": whisker},
        {"mark": {"type": "rule", "color": ORANGE, "strokeWidth": 2 if len(rows) < 20 else 1}, "encoding": whisker},
        {"mark": diamond | {"size": 150 if len(rows) < 20 else 45}, "encoding": {"y": {**y, "field": "expected"}}},
    ]
    aside = min(16, 270 / (len(rows) or 1)) * ("data" in seen and not own)  # Beside the dots, and not over them.
    for layer in theory:
        layer["mark"]["xOffset"] = aside
    scale = 1 if own else games / max(1, sum(bar.others or 0 for bar in bars))
    second: list[Spec] = [
        {"x": row["x"], "y": bar.others * scale} for row, bar in zip(rows, bars, strict=True) if bar.others
    ]
    ring = {
        "type": "point",
        "stroke": INK,
        "fill": "white",
        "fillOpacity": 0.6,
        "opacity": 1,
        "size": 110,
        "strokeWidth": 2,
    }
    if own and "data" in seen:
        second = [{"x": each["x"], "y": at + 1} for each in second for at in range(int(each["y"]))]
        ring = diamond | {"size": seen["mark"]["size"] * 1.3}
    elif own:
        ring = diamond | {"size": 150}
    y["scale"]["domain"][1] = max([y["scale"]["domain"][1], *(each["y"] for each in second)])
    beside = [{"data": {"values": second}, "mark": ring | {"xOffset": -aside}, "encoding": {"y": y}}] if second else []
    layers = [seen, *beside, *(theory[len(rows) >= 20 :] if any(bar.chance is not None for bar in bars) else ())]
    return chart(rows, width=460, height=240, encoding={"x": x}, layer=layers)


def running_chart(run: Run, revealed: bool, guess: float | None) -> Spec:
    """The estimate against the number of games, on a scale on which ten, a hundred and a thousand are evenly spaced."""
    measure, path = run.measure, [point for point in run.path if math.isfinite(point.value)]
    rows: list[Spec] = [{"x": point.games, "y": point.value} for point in path]
    for row, point in zip(rows, path, strict=True):
        if revealed and (band := measure.band(point.counted)):
            row["low"], row["high"] = band
    truth = measure.theory.value if revealed and measure.theory else None
    lines = [(truth, "theory", ORANGE, [1, 0]), (guess, "your guess", INK, [6, 4])]
    lines = [line for line in lines if line[0] is not None and math.isfinite(line[0])]
    heights = [row[key] for at, row in enumerate(rows) for key in ("y", *("low", "high") * (at >= 8)) if key in row]
    heights += [line[0] for line in lines]
    low, high = (min(heights, default=0), max(heights, default=1)) if measure.is_mean else (0, 1)
    spare = (high - low or 1) * 0.06 * measure.is_mean
    end = max(10, run.games)
    ticks = {"values": [10**power for power in range(10) if 10**power <= end], "format": "~s" if end > 10**4 else ",d"}
    x: Spec = {"field": "x", "type": "quantitative", "title": "games so far", "axis": ticks}
    x["scale"] = {"type": "log", "domain": [1, end], "nice": False}
    y: Spec = {
        "field": "y",
        "type": "quantitative",
        "title": "mean" if measure.is_mean else "share",
        "axis": {"tickCount": 5},
    }
    y["scale"] = {"domain": [low - spare, high + spare], "zero": False, "nice": False}
    band_encoding = {"x": x, "y": {**y, "field": "low"}, "y2": {"field": "high"}}
    layers: list[Spec] = [{"mark": {"type": "area", "color": _BAND, "clip": True}, "encoding": band_encoding}]
    layers = layers if any("low" in row for row in rows) else []
    for at, (height, words, colour, dashes) in enumerate(lines):
        own = {"data": {"values": [{"y": height}]}, "encoding": {"y": y}}
        place = {
            "align": "right",
            "x": "width",
            "dy": -9 if height == max(heights[-len(lines) :]) and not (at and height == truth) else 10,
        }
        layers.append({**own, "mark": {"type": "rule", "color": colour, "strokeWidth": 2, "strokeDash": dashes}})
        layers.append({**own, "mark": {"type": "text", "text": words, "color": colour, "fontSize": 13, **place}})
    line = {"type": "line", "color": BLUE, "strokeWidth": 2.5, "point": {"color": BLUE} if len(rows) <= 20 else False}
    return chart(rows, width=460, height=240, layer=[*layers, {"mark": line, "encoding": {"x": x, "y": y}}])
