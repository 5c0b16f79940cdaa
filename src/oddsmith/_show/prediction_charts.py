"""A class's predictions as dots over a number line."""

from oddsmith._class.predictions import Plot
from oddsmith._show.charts import BLUE, ORANGE, Spec, chart, layer
from oddsmith._values import Number

_HEIGHT, _FEWEST_ROWS, _MOST_TICKS = 170, 5, 8
_NARROWEST_DOT, _WIDEST_DOT = 6, 14


def predictions_chart(plot: Plot, title: str, own: Number | None) -> Spec:
    """A pupil's `own` prediction is a diamond, at the top of its stack."""
    dots: list[Spec] = []
    diamonds: list[Spec] = []
    for stack in plot.stacks:
        dots += [{"x": float(stack.at), "y": row + 1} for row in range(len(stack.predictions))]
        if own in stack.predictions:
            diamonds.append(dots.pop())
    rows = max(_FEWEST_ROWS, *(len(stack.predictions) + 1 for stack in plot.stacks))
    across = max(_NARROWEST_DOT, min(_WIDEST_DOT, _HEIGHT / rows))
    y = {
        "field": "y",
        "type": "quantitative",
        "title": "pupils",
        "axis": {"tickMinStep": 1, "tickCount": 5, "format": ",d"},
        "scale": {"domain": [0, rows]},
    }
    dot = {"type": "circle", "color": BLUE, "opacity": 1, "size": across**2}
    diamond = {"type": "point", "shape": "diamond", "fill": ORANGE, "stroke": "white", "opacity": 1, "size": 360}
    encoding = {"x": _number_line(plot, title), "y": y}
    return chart(dots, width=460, height=_HEIGHT, encoding=encoding, layer=[layer(dot), layer(diamond, diamonds)])


def _number_line(plot: Plot, title: str) -> Spec:
    """Its labels are a few round numbers, whatever was predicted."""
    low, high = float(plot.stacks[0].predictions[0]), float(plot.stacks[-1].predictions[-1])
    spare = (high - low) / 25 or 1
    axis: Spec = {"tickCount": _MOST_TICKS, "grid": False, "labelOverlap": "parity", "labelSeparation": 8}
    if all(isinstance(each, int) for each in plot.counts):
        axis["tickCount"] = min(_MOST_TICKS, round(high - low + 2 * spare))  # So no tick is at a half.
    scale = {"domain": [low - spare, high + spare], "zero": False, "nice": False}
    return {"field": "x", "type": "quantitative", "title": title, "axis": axis | {"format": ",~f"}, "scale": scale}
