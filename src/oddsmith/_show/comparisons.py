"""A comparison in a terminal, as JSON and as a chart."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from oddsmith._class.comparison import Compared, Comparison
from oddsmith._show.charts import Spec
from oddsmith._show.histograms import histogram
from oddsmith._show.numbers import counted, decimal, kind_text, theory_text
from oddsmith._show.readings import reading_record, reading_tables
from oddsmith._values import harmless

if TYPE_CHECKING:
    from rich.console import RenderableType

_BAR = 30


def figures(result: Compared) -> tuple[str, str, str]:
    """What was observed, what was expected, and the test, in words."""
    observed = "–" if result.observed is None else decimal(result.observed, 4)
    if result.theory:
        expected = f"{theory_text(result.theory, 24)} ({kind_text(result.theory).partition(' (')[0]})"
    else:
        expected = "–" if result.expected is None else f"about {decimal(result.expected, 3)} (simulated)"
    p_value = result.p_value
    p_text = "" if p_value is None else "p < 0.001; " if p_value < 0.001 else f"p = {p_value:.2g}; "
    return observed, expected, p_text + result.test


def comparison_tables(comparison: Comparison) -> Iterator["RenderableType"]:
    """A table for each result, with a bar for what was seen and a mark at what was expected."""
    from oddsmith._show.tables import grid, plain

    for reading in comparison.readings:
        yield from reading_tables(reading)
    if comparison.notes:
        yield plain("\n".join(comparison.notes) + "\n", "dim")
    yield from (plain(f"{warning}\n", "bold yellow") for warning in comparison.warnings)
    for result in comparison:
        observed, expected, test = figures(result)
        yield plain(f"{result._words}, over {counted(result.trials, 'game')}", "bold")
        yield plain(f"Observed {observed}. Expected {expected}.")
        yield from (plain(result.verdict), plain(f"{test}\n", "dim"))
        table = grid(result.name, "Observed", "Expected", "Usual range", "█ observed   │ expected")
        tallest = max(max(bar.games, (bar.chance or 0) * result.trials) for bar in result._bars)
        for bar in result._bars:
            mean = (bar.chance or 0) * result.trials
            drawn, at = ("█" * round(_BAR * bar.games / tallest)).ljust(_BAR + 1), round(_BAR * mean / tallest)
            cells = bar.label, f"{bar.games:,}", f"{mean:,.1f}", f"{bar.low:,} to {bar.high:,}"
            table.add_row(*map(plain, cells), plain(f"{drawn[:at]}│{drawn[at + 1 :]}", "cyan"))
        yield from (table, plain(""))


def comparison_record(comparison: Comparison) -> dict[str, Any]:
    """The keys that `compare --json` adds."""
    keys = "name", "trials", "observed", "expected", "p_value", "test", "verdict", "impossible", "far_off", "shift"
    results = [
        {
            **{key: getattr(result, key) for key in keys},
            "measure": result._words,
            "kind": result.theory.kind if result.theory else "estimated",
            "counts": [{"value": value, "count": count} for value, count in result.counts.items()],
        }
        for result in comparison
    ]
    return {
        "readings": list(map(reading_record, comparison.readings)),
        "trials": comparison.trials,
        "results": results,
        "warnings": comparison.warnings,
        "notes": comparison.notes,
    }


def comparison_chart(comparison: Comparison) -> Spec:
    """One histogram under another."""
    charts = [histogram(result._bars, result.name) for result in comparison]
    shared = {key: charts[0][key] for key in ("$schema", "config", "background", "padding")}
    key = "Bars: observed. Diamonds: expected, with the range that chance explains."
    panels = [
        {name: part for name, part in each.items() if name not in shared}
        | {"title": {"text": harmless(f"{result.name}: {figures(result)[2]}"), "subtitle": key, "fontSize": 13}}
        for result, each in zip(comparison, charts, strict=True)
    ]
    return {**shared, "padding": 16, "vconcat": panels}
