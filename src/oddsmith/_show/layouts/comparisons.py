"""Results that people bring, beside theory."""

from collections.abc import Iterator, Sequence

from oddsmith._class.results import Compared, Comparison
from oddsmith._show import document as doc
from oddsmith._show.charts import Spec, stacked
from oddsmith._show.histograms import histogram
from oddsmith._show.layouts.media import Medium
from oddsmith._show.layouts.readings import reading_section
from oddsmith._show.layouts.runs import chance_text, share_text
from oddsmith._show.layouts.values import theory_text
from oddsmith._show.numbers import decimal, kind_name, percent, pupils_kind
from oddsmith._views import histograms
from oddsmith._words import remarks, simulations
from oddsmith._words.labels import counted
from oddsmith._words.verdicts import HOW_IT_WAS_TESTED

_LONGEST_FRACTION, _LONGEST_BAR = 24, 30
_OPEN_CHARTS = 12
"""Later results have a chart that the lab draws only when it is opened."""


def comparison_blocks(comparison: Comparison, medium: Medium) -> Iterator[doc.Block]:
    """How the file was read, what to beware of, and each result."""
    yield from (reading_section(reading, medium) for reading in comparison.readings)
    yield from comparison_remarks(comparison)
    for number, result in enumerate(comparison, 1):
        yield result_block(result, number, medium)


def comparison_remarks(comparison: Comparison) -> list[doc.Block]:
    """The notes and warnings that are about all of the results."""
    return [*doc.notes(comparison.notes), *(doc.Paragraph(warning, "caution") for warning in comparison.warnings)]


def result_block(result: Compared, number: int, medium: Medium, after_verdict: doc.Document = ()) -> doc.Block:
    """One result's figures and verdict, beside its histogram."""
    verdict = doc.Paragraph((doc.strong(result._verdict.headline), " ", result._verdict.detail))
    test = doc.Fold(HOW_IT_WAS_TESTED, [doc.Paragraph(_test(result), "note")], f"test-{number}", is_twin=True)
    words = doc.Section(
        [_figures(result, medium), verdict, test, *after_verdict],
        f"{result._words}, over {counted(result.trials, 'game')}",
    )
    counts = counts_fold(result._bars, result._title, f"bars-{number}")
    if not medium.draws:
        return doc.Beside([words], [counts])
    chart: list[doc.Block] = [
        doc.Chart(histogram(result._bars, result._title), remarks.chart_twin("histogram", result._title), height=4.2),
        doc.Paragraph((doc.Styled("◆", "key"), f" {remarks.KEY_TO_DIAMONDS}"), "note"),
    ]
    if medium.is_tight:  # The page has the key to its charts further up.
        return doc.Beside([words], chart[:1])
    if number > _OPEN_CHARTS:
        chart = [doc.Fold("Show the chart", chart, f"chart-{number}")]
    return doc.Beside([words], [*chart, counts])


def observed_block(result: Compared, bars: Sequence[histograms.Bar], number: int, below: doc.Document) -> doc.Block:
    """One result's own figure and histogram, with nothing of what was expected."""
    seen = _observed(result)
    figure = doc.Paragraph((f"{seen.label}: ", doc.strong(seen.value)))
    words = doc.Section([figure, *below], f"{result._words}, over {counted(result.trials, 'game')}")
    chart = doc.Chart(histogram(bars, result._title), remarks.chart_twin("histogram", result._title), height=4.2)
    return doc.Beside([words], [chart, counts_fold(bars, result._title, f"bars-{number}")])


def code_fold(code: str | None, id: str) -> list[doc.Block]:
    """A pupil's results as a code to hand in, if they have one."""
    return [doc.Fold("A code to give your teacher", [doc.Paragraph(code, "code")], id)] if code else []


def _figures(result: Compared, medium: Medium) -> doc.Figures:
    seen, expected = _observed(result), _expected(result, medium)
    kind = f" ({expected.detail})" if expected.detail else ""
    return doc.Figures(seen, expected, ("Your games give ", seen.value, ". Expected: ", expected.value, f"{kind}."))


def _observed(result: Compared) -> doc.Tile:
    if result._hits is not None:
        return doc.Tile(simulations.out_of(result._hits, result.trials), share_text(result._hits, result.trials))
    average = "–" if result.observed is None else decimal(result.observed, 4)
    return doc.Tile(simulations.figure_in("E", result.trials), average)


def _expected(result: Compared, medium: Medium) -> doc.Tile:
    kind = pupils_kind if medium.is_for_pupils else kind_name
    is_share = result._hits is not None
    if result.theory and result.theory.value is not None and is_share:
        return doc.Tile("Expected", chance_text(result.theory), kind(result.theory))
    if result.theory:
        return doc.Tile("Expected", theory_text(result.theory, _LONGEST_FRACTION), kind(result.theory))
    if result.expected is None:
        return doc.Tile("Expected", "–")
    roughly = percent(result.expected) if is_share else decimal(result.expected, 3)
    return doc.Tile("Expected", f"about {roughly}", "simulated")


def _test(result: Compared) -> str:
    if result.p_value is None:
        return result.test
    if result.p_value < 0.001:
        return f"p < 0.001; {result.test}"
    return f"p = {result.p_value:.2g}; {result.test}"


def counts_fold(bars: Sequence[histograms.Bar], name: str, id: str, others: str = "") -> doc.Fold:
    """The table behind a histogram. `others` heads the counts of its second set of games, if it has one."""
    games = sum(bar.games for bar in bars)
    header = [name, "Observed"]
    if any(bar.chance is not None for bar in bars):
        header += ["Expected", "Usual range"]
    if any(bar.others is not None for bar in bars):
        header.append(others)
    tallest = max((max(bar.games, (bar.chance or 0) * games) for bar in bars), default=0) or 1
    rows, drawn = [], []
    for bar in bars:
        row = [bar.label, f"{bar.games:,}"]
        if bar.chance is not None:
            row += [_expected_count(bar.chance * games), f"{bar.low:,} to {bar.high:,}"]
        if bar.others is not None:
            row.append(f"{bar.others:,}")
        rows.append(row)
        drawn.append(doc.Bar(0, _LONGEST_BAR * bar.games / tallest, _LONGEST_BAR * (bar.chance or 0) * games / tallest))
    table = doc.Table("Counts", header, rows, bars=drawn, bars_key="█ observed   │ expected")
    return doc.Fold("As a table", [table], id, is_twin=True)


def _expected_count(count: float) -> str:
    """To one place, unless that would make a value look impossible."""
    return decimal(count, 2) if 0 < count < 0.05 else f"{count:,.1f}"


def comparison_chart(comparison: Comparison) -> Spec:
    """One histogram under another, to be saved as a file."""
    panels = {f"{result._words}: {_test(result)}": histogram(result._bars, result._title) for result in comparison}
    return stacked(panels, remarks.KEY_TO_BARS_AND_DIAMONDS)
