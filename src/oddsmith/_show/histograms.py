"""Charts of results against theory, as Vega-Lite specifications. Theory is always an orange line or diamond."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from oddsmith._show.charts import BLUE, INK, ORANGE, Spec, chart, layer
from oddsmith._study.histograms import Bar
from oddsmith._study.measure import Measure
from oddsmith._study.run import Run
from oddsmith._values import harmless

_BAND = "#f6d9c4"
_MOST_DOTS, _MANY_BARS = 25, 20
_DIAMOND = {"type": "point", "shape": "diamond", "fill": ORANGE, "stroke": "white", "opacity": 1, "strokeWidth": 1}
_RING = {"type": "point", "stroke": INK, "fill": "white", "fillOpacity": 0.6, "opacity": 1, "strokeWidth": 2}
_WIDE_BANDS = 8
"""The band around the first few games is very wide, so it has no say in the height of the chart."""


def histogram(bars: Sequence[Bar], name: str, *, dots: bool = False, own: bool = False) -> Spec:
    """Counts as bars, or with `dots` as a dot for each game while there is room. Whiskers show what chance explains.

    A second set of games is a pupil's `own` among the rest, or else rings, scaled to the same number of games.
    """
    games = sum(bar.games for bar in bars)
    rows = [_row(bar, games) for bar in bars]
    scale = 1 if own else games / max(1, sum(bar.others or 0 for bar in bars))
    others: list[Spec] = [{"x": harmless(bar.label), "y": bar.others * scale} for bar in bars if bar.others]
    tallest = max((max(bar.games, bar.high) for bar in bars), default=0)
    x = {
        "field": "x",
        "type": "ordinal",
        "title": harmless(name),
        "axis": {"labelAngle": 0, "labelOverlap": "greedy", "labelSeparation": 6, "ticks": False, "labelPadding": 6},
        "scale": {"domain": [row["x"] for row in rows], "paddingInner": 0.12 if len(rows) > 6 else 0.4},
    }
    y = {
        "field": "y",
        "type": "quantitative",
        "title": "games",
        "axis": {"tickMinStep": 1, "tickCount": 5, "format": ",d"},
        "scale": {"domain": [0, max(5, tallest * 1.03, *(row["y"] for row in others))]},
    }
    aside: float = 0
    others_mark = _DIAMOND | {"size": 150} if own else _RING | {"size": 110}
    if dots and tallest <= _MOST_DOTS:
        size = min(280 / max(tallest, 12), 420 / max(len(rows), 1)) ** 2 * 0.8
        layers = [layer({"type": "circle", "color": BLUE, "opacity": 1, "size": size}, _one_by_one(rows), y=y)]
        if own:
            others, others_mark = _one_by_one(others), _DIAMOND | {"size": size * 1.3}
        else:
            aside = min(16, 270 / max(len(rows), 1))  # The other marks go beside the dots, and not over them.
    else:
        layers = [layer({"type": "bar", "color": BLUE, "cornerRadiusEnd": 3}, y=y)]
    if others:
        layers.append(layer(others_mark | {"xOffset": -aside}, others, y=y))
    if any(bar.chance is not None for bar in bars):
        layers += _theory_layers(y, aside, is_crowded=len(bars) >= _MANY_BARS)
    return chart(rows, width=460, height=240, encoding={"x": x}, layer=layers)


def _row(bar: Bar, games: int) -> Spec:
    row: Spec = {"x": harmless(bar.label), "y": bar.games}
    if bar.chance is not None:
        row |= {"expected": bar.chance * games, "low": bar.low, "high": bar.high}
    return row


def _one_by_one(rows: Sequence[Spec]) -> list[Spec]:
    """A row for each game, so that the games stack up as dots."""
    return [{"x": row["x"], "y": height} for row in rows for height in range(1, int(row["y"]) + 1)]


def _theory_layers(y: Spec, aside: float, *, is_crowded: bool) -> list[Spec]:
    """A diamond on a whisker, which has a white edge if there is room for one."""

    def whisker(colour: str, width: int) -> Spec:
        mark = {"type": "rule", "color": colour, "strokeWidth": width, "xOffset": aside}
        return layer(mark, y=y | {"field": "low"}, y2={"field": "high"})

    diamond = layer(_DIAMOND | {"size": 45 if is_crowded else 150, "xOffset": aside}, y=y | {"field": "expected"})
    return [whisker(ORANGE, 1), diamond] if is_crowded else [whisker("white", 4), whisker(ORANGE, 2), diamond]


class _Level(NamedTuple):
    """A labelled line across a chart."""

    height: float
    words: str
    colour: str
    dashes: tuple[int, int]


def running_chart(run: Run, measure: Measure, revealed: bool, guess: float | None) -> Spec:
    """The estimate against the number of games, on a scale on which ten, a hundred and a thousand are evenly spaced."""
    rows: list[Spec] = []
    for point in run.path:
        if math.isfinite(point.value):
            rows.append({"x": point.games, "y": point.value})
            if revealed and (band := measure.band(point.counted)):
                rows[-1]["low"], rows[-1]["high"] = band
    levels = []
    truth = measure.theory.value if revealed and measure.theory else None
    if truth is not None and math.isfinite(truth):
        levels.append(_Level(truth, "theory", ORANGE, (1, 0)))
    if guess is not None and math.isfinite(guess):
        levels.append(_Level(guess, "your guess", INK, (6, 4)))
    x = _games_axis(max(10, run.games))
    y = {
        "field": "y",
        "type": "quantitative",
        "title": "mean" if measure.is_mean else "share",
        "axis": {"tickCount": 5},
        "scale": {"domain": _heights(rows, levels) if measure.is_mean else [0, 1], "zero": False, "nice": False},
    }
    layers = []
    if any("low" in row for row in rows):
        area = {"type": "area", "color": _BAND, "clip": True}
        layers.append(layer(area, x=x, y=y | {"field": "low"}, y2={"field": "high"}))
    highest = max(levels, key=lambda level: level.height, default=None)
    for level in levels:
        rule = {"type": "rule", "color": level.colour, "strokeWidth": 2, "strokeDash": list(level.dashes)}
        label = {"type": "text", "text": level.words, "color": level.colour, "fontSize": 13}
        label |= {"align": "right", "x": "width", "dy": -9 if level is highest else 10}
        layers += [layer(mark, [{"y": level.height}], y=y) for mark in (rule, label)]
    line = {"type": "line", "color": BLUE, "strokeWidth": 2.5, "point": {"color": BLUE} if len(rows) <= 20 else False}
    return chart(rows, width=460, height=240, layer=[*layers, layer(line, x=x, y=y)])


def _games_axis(end: int) -> Spec:
    ticks = [10**power for power in range(10) if 10**power <= end]
    return {
        "field": "x",
        "type": "quantitative",
        "title": "games so far",
        "axis": {"values": ticks, "format": "~s" if end > 10**4 else ",d"},
        "scale": {"type": "log", "domain": [1, end], "nice": False},
    }


def _heights(rows: Sequence[Spec], levels: Sequence[_Level]) -> list[float]:
    """The bottom and top of a chart of a mean, with a little to spare."""
    heights = [row["y"] for row in rows] + [level.height for level in levels]
    heights += [row[end] for row in rows[_WIDE_BANDS:] for end in ("low", "high") if end in row]
    low, high = min(heights, default=0), max(heights, default=1)
    spare = (high - low or 1) * 0.06
    return [low - spare, high + spare]
