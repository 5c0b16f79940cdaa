"""A sweep as a table in the terminal, as JSON, and as a file."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from oddsmith._errors import OddsmithError
from oddsmith._sheets.scratch_files import check_writable
from oddsmith._show.charts import save_chart, sweep_chart
from oddsmith._show.numbers import counted, decimal, estimate_texts, fraction, kind_text, theory_text
from oddsmith._show.tables import grid, plain
from oddsmith._show.words import settings
from oddsmith._study.answers import Cell, Sweep
from oddsmith._values import fraction_text, shortened, written

_BAR, _WIDEST, _MOST_REMARKS = 24, 10, 6


def sweep_tables(sweep: Sweep) -> Iterator[RenderableType]:
    """The answers, and below them why any cell has no theory."""
    yield plain(sweep.question, "bold")
    yield from (_list if len(sweep.vary) == 1 else _matrix)(sweep)
    remarks: dict[str, list[Cell]] = {}
    for cell in sweep.rows:
        reason = cell.reason and ("No theory. " * cell.possible + cell.reason)
        for remark in filter(None, (reason, *cell.notes)):
            remarks.setdefault(remark, []).append(cell)
    for remark, cells in list(remarks.items())[:_MOST_REMARKS]:
        others = f" and {counted(len(cells) - 1, 'other cell')}" if len(cells) > 1 else ""
        yield plain(f"\n{settings(cells[0].varied)}{others}: {remark}")
    if len(remarks) > _MOST_REMARKS:
        yield plain(f"\nThere are {len(remarks) - _MOST_REMARKS} more such notes: see --json.")
    for seed in {cell.seed for cell in sweep.rows} - {None}:
        yield plain(f"\nSimulated with seed {seed}.", "dim")


def _list(sweep: Sweep) -> Iterator[RenderableType]:
    (name,) = sweep.vary
    values = [0.0, *(cell.value for cell in sweep.rows if cell.value is not None and math.isfinite(cell.value))]
    low, span = min(values), max(values) - min(values) or 1
    table = grid(name, "Answer", "Kind", "")
    for cell in sweep.rows:
        answer, kind, bar = "-", "no answer" if cell.possible else "impossible", ""
        if cell.theory:
            answer, kind = theory_text(cell.theory, 24), kind_text(cell.theory).partition(" (")[0]
        elif cell.simulated:
            answer, interval = estimate_texts(cell.simulated)
            kind = f"simulated: {interval}, {counted(cell.simulated.trials, 'game')}"
        if cell.value is not None and math.isfinite(cell.value):
            first, last = sorted(round(_BAR * (end - low) / span) for end in (0, cell.value))
            bar = " " * first + "█" * (last - first)
        table.add_row(
            plain(shortened(written(cell.varied[name]), 40)),
            plain(answer),
            plain(kind, "dim"),
            Text(bar, "cyan", no_wrap=True),
        )
    yield table


def _briefly(cell: Cell) -> str:
    if cell.theory and cell.value is not None:
        return fraction(cell.theory, 9) or decimal(cell.value, 4) + "b" * (cell.kind == "bounded")
    return "~" + estimate_texts(cell.simulated)[0] if cell.simulated else "-"


def _matrix(sweep: Sweep) -> Iterator[RenderableType]:
    (down, downs), (across, acrosses) = sweep.vary.items()
    for first in range(0, len(acrosses), _WIDEST):
        columns = range(first, min(first + _WIDEST, len(acrosses)))
        table = grid(f"{down} \\ {across}", *(written(acrosses[column]) for column in columns))
        for column in table.columns[1:]:
            column.justify = "right"
        for row, value in enumerate(downs):
            cells = (_briefly(sweep.rows[row * len(acrosses) + column]) for column in columns)
            table.add_row(plain(written(value), "bold"), *map(plain, cells))
        yield from (table, Text())
    kinds = {cell.kind for cell in sweep.rows}
    key = {"bounded": "b is bounded", "estimated": "~ is simulated (--json has the intervals)", None: "- has no answer"}
    marked = [meaning for kind, meaning in key.items() if kind in kinds]
    exact = ["the rest are exact" if marked else "Every cell is exact"] if "exact" in kinds else []
    yield plain("; ".join([*marked, *exact]) + ".", "dim")


def check_sweep_file(path: Path) -> None:
    """Refuse a file before the sweep is run."""
    if path.suffix.lower() not in (".csv", ".xlsx", ".svg", ".png"):
        raise OddsmithError(f"Cannot write {path}: the name must end in .csv, .xlsx, .svg or .png.")
    check_writable(path)


def save_sweep(sweep: Sweep, path: Path) -> None:
    """A row for each cell, or a chart."""
    check_sweep_file(path)
    if path.suffix.lower() in (".svg", ".png"):
        save_chart(sweep_chart(sweep), path)
        return
    from oddsmith._sheets.writer import sheet

    header = [*sweep.vary, sweep.question, "kind", "numerator", "denominator", "low", "high", "trials", "seed", "note"]
    with sheet(path, header) as file:
        file.add([file.prepare(_row(cell)) for cell in sweep.rows])


def _row(cell: Cell) -> list[Any]:
    """A fraction takes two columns, since a spreadsheet reads 1/3 as a date. One that it would round is left out."""
    exact = cell.fraction
    parts = exact.as_integer_ratio() if exact is not None and len(fraction_text(exact)) <= 15 else (None, None)
    ends = (None, None) if cell.kind == "exact" else (cell.low, cell.high)
    kind = cell.kind or ("no answer" if cell.possible else "impossible")
    note = " ".join(" ".join(filter(None, (cell.reason, *cell.notes))).split())
    return [*cell.varied.values(), cell.value, kind, *parts, *ends, cell.trials, cell.seed, note or None]
