"""Charts, as Vega-Lite specifications: plain data that a browser or notebook draws, or vl-convert saves."""

import math
from fractions import Fraction
from pathlib import Path
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._sheets.scratch_files import replacing
from oddsmith._show.numbers import decimal
from oddsmith._study.answers import Answer, Cell, Sweep
from oddsmith._values import as_float, harmless, shortened, written

Spec = dict[str, Any]
BLUE, ORANGE, INK = "#1f5fa8", "#b84a10", "#222222"
_STYLE = {
    "font": "Helvetica, Arial, Liberation Sans, sans-serif",
    "view": {"stroke": None},
    "axis": {"labelFontSize": 12, "titleFontSize": 13, "gridColor": "#e8e8e8"},
    "legend": {"labelFontSize": 12, "titleFontSize": 12},
    "title": {"fontSize": 16, "anchor": "start", "subtitleFontSize": 12, "subtitleColor": "#555555", "offset": 14},
}
_SOURCES = {"exact": "exact", "bounded": "bounded", "estimated": "simulated, with 95% interval"}


def _label(value: Any) -> str:
    return harmless(shortened(written(value), 30)).replace("\n", " ")


def chart(rows: list[Spec], **parts: Any) -> Spec:
    """A chart in the house style."""
    schema = "https://vega.github.io/schema/vega-lite/v5.json"
    return {"$schema": schema, "data": {"values": rows}, "config": _STYLE, "background": "white", "padding": 6, **parts}


def _chart(title: str, subtitle: list[str], rows: list[Spec], **parts: Any) -> Spec:
    heading = {
        "text": harmless(shortened(title, 90)),
        "subtitle": [harmless(shortened(line, 110)) for line in subtitle],
    }
    return chart(rows, title=heading, padding=16, **parts)


def save_chart(spec: Spec, path: Path) -> None:
    """As an .svg or .png file."""
    import vl_convert

    if path.suffix.lower() not in (".svg", ".png"):
        raise OddsmithError(f"Cannot write {path}: a chart's name must end in .svg or .png.")
    with replacing(path) as scratch:
        is_svg = path.suffix.lower() == ".svg"
        scratch.write_bytes(
            vl_convert.vegalite_to_svg(spec).encode() if is_svg else vl_convert.vegalite_to_png(spec, scale=2)
        )


def _finite(number: float | None) -> float | None:
    return number if number is not None and math.isfinite(number) else None


def sweep_chart(sweep: Sweep) -> Spec:
    """A line chart for one rule, and a heat map for two."""
    fixed = "  ·  ".join(
        f"{name}={_label(value)}" for name, value in {**sweep.fixed, **sweep.at}.items() if value is not None
    )
    title = f"{type(sweep.game).__name__}: {sweep.question}"
    return (_line if len(sweep.vary) == 1 else _heat_map)(sweep, title, [fixed] if fixed else [])


def _line(sweep: Sweep, title: str, subtitle: list[str]) -> Spec:
    ((name, values),) = sweep.vary.items()
    numeric = all(isinstance(value, int | Fraction) and not isinstance(value, bool) for value in values)
    rows = [
        {
            "x": as_float(value) if numeric else _label(value),
            "y": _finite(cell.value),
            "low": _finite(cell.low) if cell.kind == "estimated" else None,
            "high": _finite(cell.high) if cell.kind == "estimated" else None,
            "source": _SOURCES.get(cell.kind or ""),
        }
        for value, cell in zip(values, sweep.rows, strict=True)
    ]
    if missing := [_label(value) for value, row in zip(values, rows, strict=True) if row["y"] is None]:
        subtitle = [*subtitle, f"No finite value for {name} = {', '.join(missing)}"]
    x: Spec = {"field": "x", "title": name, "type": "nominal", "sort": None, "axis": {"labelAngle": 0}}
    if numeric:
        whole = {"tickMinStep": 1, "format": "d"} if all(value.denominator == 1 for value in values) else {}
        x = {
            "field": "x",
            "title": name,
            "type": "quantitative",
            "scale": {"zero": False, "nice": False, "padding": 12},
            "axis": whole,
        }
    y = {"field": "y", "type": "quantitative", "title": shortened(sweep.question, 50), "scale": {"zero": False}}
    sources = [source for source in _SOURCES.values() if any(row["source"] == source for row in rows)]
    by_source = {"field": "source", "type": "nominal", "title": None, "legend": {"orient": "bottom", "labelLimit": 300}}
    colours = [ORANGE if source.startswith("simulated") else BLUE for source in sources]
    points = {
        "y": y,
        "color": {**by_source, "scale": {"domain": sources, "range": colours}},
        "shape": {**by_source, "scale": {"domain": sources}},
    }
    interval = {"y": {**y, "field": "low"}, "y2": {"field": "high"}}
    whiskers = {"mark": {"type": "rule", "color": ORANGE}, "encoding": interval}
    layers = [
        *([{"mark": {"type": "line", "color": "#9db4cf"}, "encoding": {"y": y}}] if numeric else []),
        *[whiskers] * any(row["low"] is not None for row in rows),
        {
            "mark": {"type": "point", "filled": True, "opacity": 1, "size": 70 if len(rows) < 60 else 16},
            "encoding": points,
        },
    ]
    return _chart(title, subtitle, rows, width=560, height=320, encoding={"x": x}, layer=layers)


def distribution_chart(answer: Answer) -> Spec:
    """A bar for each value, with the simulation as points if the bars are theory's."""
    bars = {value: chance.value or 0.0 for value, chance in (answer.table or {}).items()}
    shown = {
        value
        for value in sorted(bars, key=bars.__getitem__, reverse=True)[:80]
        if bars[value] > 1e-4 * max(bars.values())
    }
    seen = (answer.theory and answer.simulated and answer.simulated.table) or {}
    rows = [{"x": _label(v), "y": bars[v], "seen": seen[v].value if v in seen else None} for v in bars if v in shown]
    x = {"field": "x", "type": "ordinal", "sort": None, "title": None, "axis": {"labelAngle": 0, "labelOverlap": True}}
    y = {"field": "y", "type": "quantitative", "title": "chance"}
    layers = [
        {"mark": {"type": "bar", "color": BLUE}, "encoding": {"y": y}},
        {
            "mark": {"type": "point", "color": ORANGE, "filled": True, "opacity": 1},
            "encoding": {"y": {**y, "field": "seen"}},
        },
    ]
    key = f"Bars: {'simulated' if answer.kind == 'estimated' else answer.kind}." + " Points: simulated." * bool(seen)
    return _chart(
        answer.label or answer.question,
        [key],
        rows,
        width=520,
        height=220,
        encoding={"x": x},
        layer=layers[: 1 + bool(seen)],
    )


def _in_a_square(cell: Cell) -> str:
    if cell.value is None:
        return "–"
    text = decimal(cell.value, 3).replace("infinite", "∞")
    text = text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text
    return "~" + text if cell.kind == "estimated" else text


def _heat_map(sweep: Sweep, title: str, subtitle: list[str]) -> Spec:
    (down, downs), (across, acrosses) = sweep.vary.items()
    finite = [cell.value for cell in sweep.rows if cell.value is not None and math.isfinite(cell.value)] or [0.0]
    low, high = min(finite), max(finite)

    def is_dark(value: float | None) -> bool:
        if value is None or low == high:
            return False
        return value / (high if value > 0 else low) > 0.6 if low < 0 < high else (value - low) / (high - low) > 0.55

    rows = [
        {
            "y": _label(cell.varied[down]),
            "x": _label(cell.varied[across]),
            "value": _finite(cell.value),
            "text": _in_a_square(cell),
            "dark": is_dark(_finite(cell.value)),
        }
        for cell in sweep.rows
    ]
    marks = {"~": "~ simulated", "–": "– no answer"}
    key = [meaning for mark, meaning in marks.items() if any(str(row["text"]).startswith(mark) for row in rows)]
    roomy = len(acrosses) <= 20 and len(downs) <= 30
    scale = {"scheme": "blueorange", "reverse": True, "domainMid": 0} if low < 0 < high else {"scheme": "blues"}
    colour = {"field": "value", "type": "quantitative", "title": None, "scale": scale}
    ink = {"condition": {"test": "datum.dark", "value": "white"}, "value": INK}
    layers = [
        {"mark": {"type": "rect", "stroke": "white", "strokeWidth": int(roomy)}, "encoding": {"color": colour}},
        *([{"mark": {"type": "text", "fontSize": 13}, "encoding": {"text": {"field": "text"}, "color": ink}}] * roomy),
    ]
    axis = {"labelAngle": 0, "labelOverlap": True, "ticks": False, "domain": False, "labelPadding": 6}
    encoding = {
        place: {"field": place, "title": name, "type": "ordinal", "sort": list(map(_label, values)), "axis": axis}
        for place, name, values in (("x", across, acrosses), ("y", down, downs))
    }
    size = {"width": {"step": 60}, "height": {"step": 40}} if roomy else {"width": 640, "height": 480}
    return _chart(
        title, [*subtitle, *(["  ·  ".join(key)] if key else [])], rows, encoding=encoding, layer=layers, **size
    )
