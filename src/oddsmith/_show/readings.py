"""How a sheet was read, and the question about one that is unclear, in words and as JSON."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from oddsmith._class.comparison import briefly
from oddsmith._sheets.choices import ColumnRead, GameRead, Layout, Reading, UnclearSheet
from oddsmith._show.numbers import counted
from oddsmith._values import in_words, shortened

if TYPE_CHECKING:
    from rich.console import RenderableType

_WIDEST = 10


def layout_line(reading: Reading) -> str:
    """`Read as a tally, with a row for each value: 60 games.`"""
    subject = f"Sheet {reading.sheet} was read" if reading.sheet else "Read"
    way = "sideways, as" if reading.sideways else "as"
    return (
        f"{subject} {way} {reading.layout.words if reading.layout else 'unclear'}: {counted(reading.trials, 'game')}."
    )


def _heading(column: ColumnRead) -> str:
    return f"“{shortened(column.heading, 30)}”" if column.heading else column.key.replace("col", "column ")


def _columns_line(reading: Reading) -> str:
    parts = []
    for words, alike in groupby(reading.columns, key=lambda column: column.words):
        headings = list(map(_heading, alike))
        parts.append(f"{in_words(headings) if len(headings) < 5 else f'{headings[0]} to {headings[-1]}'}: {words}")
    return f"{'Rows' if reading.sideways else 'Columns'}: {'; '.join(parts)}."


def game_text(game: GameRead, layout: Layout | None = None) -> str:
    """`9 games with total = 1`, or just `win = yes, rolls = 4` in a layout that lists games one by one."""
    results = shortened(", ".join(f"{name} = {briefly(value)}" for name, value in game.results.items()), 70)
    return results if layout in (Layout.GAMES, Layout.LIST) else f"{counted(game.times, 'game')} with {results}"


def reading_lines(reading: Reading) -> list[str]:
    """The layout, the columns and the first games. A comparison's notes name the rows that were left out."""
    first = "; ".join(f"{game_text(game, reading.layout)} ({game.where})" for game in reading.first_games[:3])
    return [layout_line(reading), _columns_line(reading), f"First games: {first or 'none'}."]


def reading_tables(reading: Reading) -> Iterator["RenderableType"]:
    """A reading, as it comes before the verdict."""
    from oddsmith._show.tables import plain

    layout, *others = reading_lines(reading)
    yield plain(layout, "bold")
    yield from map(plain, others)
    yield plain("If that is wrong, see --layout and --column in `oddsmith compare --help`.\n", "dim")


def sheet_tables(reading: Reading | None) -> Iterator["RenderableType"]:
    """The first rows of a sheet, to go above a question about it."""
    from oddsmith._show.tables import grid, plain

    if reading and reading.rows:
        table = grid("", *(shortened(column.key, 24) for column in reading.columns[:_WIDEST]))
        for row in reading.rows:
            table.add_row(plain(row.where, "dim"), *map(plain, row.cells[:_WIDEST]))
        yield from (table, plain(""))


def reading_record(reading: Reading) -> dict[str, object]:
    """One of the `readings` of `compare --json`."""
    return {
        "sheet": reading.sheet or None,
        "layout": reading.layout.value if reading.layout else None,
        "sideways": reading.sideways,
        "header": reading.header,
        "columns": [column._asdict() for column in reading.columns],
        "trials": reading.trials,
        "first_games": [game._asdict() for game in reading.first_games],
        "left_out": [row._asdict() for row in reading.left_out],
        "rows_left_out": reading.rows_left_out,
    }


def question_record(unclear: UnclearSheet) -> dict[str, object]:
    """What `compare --json` prints in place of a verdict."""
    offers = [{"words": each.words, "flags": each.choices.flags(), "options": each.options} for each in unclear.offers]
    return {"question": unclear.question, "offers": offers}
