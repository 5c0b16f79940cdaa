"""The graph of lines for a player with two options, as a Vega-Lite specification."""

from collections.abc import Mapping
from itertools import combinations

from oddsmith._show.charts import INK, Spec, chart, layer
from oddsmith._values import harmless, shortened
from oddsmith.pictures import GOLD, HUES


def lines_chart(
    ends: Mapping[str, tuple[float, float]], best: tuple[float, float], titles: tuple[str, str, str], *, is_floor: bool
) -> Spec:
    """A line between each pair of `ends`, a band along the lowest of them (or else the highest), and the best point.

    The `titles` are for the two axes and the key.
    """
    across, up, key = (harmless(shortened(title, 60)) for title in titles)
    rows = [
        {"x": x, "y": y, "line": harmless(shortened(name, 70))}
        for name, line in ends.items()
        for x, y in enumerate(line)
    ]
    corners = {0.0, 1.0}
    for (a, b), (c, d) in combinations(ends.values(), 2):
        if (a - c) * (b - d) < 0:  # They cross.
            corners.add((a - c) / (a - c - b + d))
    worst = min if is_floor else max
    band = [{"x": x, "y": worst(left + x * (right - left) for left, right in ends.values())} for x in sorted(corners)]
    x = {"field": "x", "type": "quantitative", "title": across, "axis": {"format": "~%"}, "scale": {"domain": [0, 1]}}
    y = {"field": "y", "type": "quantitative", "title": up, "scale": {"zero": False, "padding": 12}}
    legend = {"orient": "bottom", "labelLimit": 420, "columns": 1 if max(map(len, ends)) > 16 else 4}
    by_line = {"field": "line", "type": "nominal", "title": key, "sort": None, "legend": legend}
    layers = [
        layer({"type": "line", "color": GOLD, "strokeWidth": 11, "strokeJoin": "round"}, band),
        layer(
            {"type": "line", "strokeWidth": 2.5}, color=by_line | {"scale": {"range": list(HUES)}}, strokeDash=by_line
        ),
        layer(
            {"type": "point", "color": INK, "filled": True, "opacity": 1, "size": 150}, [{"x": best[0], "y": best[1]}]
        ),
    ]
    return chart(rows, width=440, height=220, padding=16, encoding={"x": x, "y": y}, layer=layers)
