"""Reads the results that people bring, from every sheet of a file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from oddsmith._errors import OddsmithError, find, unknown
from oddsmith._sheets.best_plan import NoResults, best_plan
from oddsmith._sheets.choices import BLANKS, Choices, Layout, Offer, UnclearSheet, Use, is_among
from oddsmith._sheets.columns import column_called, columns_of
from oddsmith._sheets.games import ABSENT, Games
from oddsmith._sheets.gatherer import Gatherer
from oddsmith._sheets.rows import Sheet, read_sheets
from oddsmith._sheets.source import Source
from oddsmith._sheets.table import Finder
from oddsmith._sheets.totals import A_TOTAL, Labels, Played, without_last_sum
from oddsmith._sheets.values import Result
from oddsmith._values import in_words

MEGABYTES = 100


def read_games(path: Path, results: Sequence[Result], choices: Choices, played: Played) -> Games:
    """The games in a file, with a record of how each sheet was read."""
    choices = _checked(choices, results)
    only = next((each for each in results if each.name == choices.result or len(results) == 1), None)
    picked = set(choices.columns.values())
    games = Games([each.name for each in results if only in (None, each) or each.name in picked])
    sheets = read_sheets(path, MEGABYTES)
    wanted = [find("sheet", name, [sheet.name for sheet in sheets if sheet.name]) for name in choices.sheets]
    sources, failures = [], {}
    for sheet in sheets:
        if sheet.name in wanted or not (wanted or sheet.is_hidden):
            sources.append(_source(path, sheet, results, choices, played))
        else:
            games.notes.append(f"Sheet {sheet.name} {'was not chosen' if wanted else 'is hidden'}, and was left out.")
    for key in choices.columns:
        if not any(column_called(key, source.columns) for source in sources):
            raise unknown("column", key, [column.key for source in sources for column in source.columns] or ["none"])
    _check_rows_exist(path, sources, choices)
    tallies: dict[str, Counter[tuple[str, object]]] = {}
    for source in sources:
        before = _tally_of(games)
        try:
            games.readings.append(Gatherer(source, best_plan(source, only), games).gather())
        except NoResults as failure:
            failures[source.sheet.name] = failure
        except UnclearSheet as unclear:
            others = [each.sheet.name for each in sources if each is not source]
            if others:
                unclear.offers += (Offer(f"Leave out sheet {source.sheet.name}", replace(choices, sheets=others)),)
            raise
        else:
            tallies[source.sheet.name] = _tally_of(games) - before
    if not games.counts:
        raise next(iter(failures.values()), None) or OddsmithError(
            " ".join([f"{path} has no games in it.", *games.remarks()])
        )
    if len(tallies) > 1 and not wanted:
        _refuse_summaries(path, games, tallies, choices)
    if any(sheet.hides_cells for sheet in sheets):
        games.notes.append("This file has hidden rows or columns. Hiding a cell does not keep it from being read.")
    games.notes += [f"No results were found in sheet {sheet}, so it was left out." for sheet in failures]
    return games


def _checked(choices: Choices, results: Sequence[Result]) -> Choices:
    """The choices, each spelled as the reader spells it."""
    names = [result.name for result in results]
    roles = [*names, *(use.spelled_beside(names) for use in Use)]
    for row in (*choices.skip, *choices.keep):
        if not str(row).rpartition(" ")[2].replace("-", "", 1).isdecimal():
            raise OddsmithError(f"{row!r} is not a row. Give its number, or a range such as 8-20.")
    return replace(
        choices,
        result=choices.result and find("result", choices.result, names),
        layout=choices.layout and find("layout", choices.layout, [layout.value for layout in Layout]),
        blank=choices.blank and find("meaning of an empty cell", choices.blank, BLANKS),
        columns={str(key): find("result or use of a column", role, roles) for key, role in choices.columns.items()},
    )


def _check_rows_exist(path: Path, sources: Sequence[Source], choices: Choices) -> None:
    tables = [source.table for source in sources]
    if any(table.is_long for table in tables):
        return
    for key in (*choices.skip, *choices.keep):
        if not any(is_among(row.where, [key]) for table in tables for row in (*table.above, *table.body)):
            raise OddsmithError(f"{path} has no row {key} among its results.")


def _source(path: Path, sheet: Sheet, results: Sequence[Result], choices: Choices, played: Played) -> Source:
    finder = Finder(results)
    table = finder.table(sheet.rows, choices)
    labels = Labels(table, finder, choices, played)
    rows = [row for row in table.body if any(row.cells) and not labels.why_left_out(row)]
    if not rows and len(table.body) == 1 and labels.why_left_out(table.body[0]) == A_TOTAL:  # The totals alone.
        rows, labels.choices = table.body, replace(choices, keep=[table.body[0].where])
    if not choices.keep:
        rows = without_last_sum(rows, finder)
    unused = Use.SKIP.spelled_beside([result.name for result in results])
    chosen = {**dict.fromkeys(labels.other_strategies, unused), **choices.columns}
    return Source(path, sheet, table, labels, columns_of(table, rows, finder, chosen), results, choices)


def _tally_of(games: Games) -> Counter[tuple[str, object]]:
    """How often each result has had each value."""
    tally: Counter[tuple[str, object]] = Counter()
    for values, count in games.counts.items():
        for name, value in zip(games.names, values, strict=True):
            if value is not ABSENT:
                tally[name, value] += count
    return tally


def _refuse_summaries(
    path: Path, games: Games, tallies: dict[str, Counter[tuple[str, object]]], choices: Choices
) -> None:
    """Ask before pooling sheets of which one may only sum up, or copy, the others."""
    layouts = {reading.sheet: reading.layout in (Layout.GAMES, Layout.LIST) for reading in games.readings}
    for name, own in reversed(tallies.items()):
        others = [other for other in tallies if other != name]
        rest = sum((tallies[other] for other in others), Counter[tuple[str, object]]())
        names = {result for result, _ in own}
        is_sum = own.total() > 5 and own == Counter({key: count for key, count in rest.items() if key[0] in names})
        is_other_shape = not layouts[name] and any(layouts[other] for other in others)
        if is_sum or is_other_shape:
            offers = [
                Offer(f"Leave out sheet {name}", replace(choices, sheets=others)),
                Offer(f"Read only sheet {name}", replace(choices, sheets=[name])),
                Offer("The sheets hold different games: read them all", replace(choices, sheets=list(tallies))),
            ]
            raise UnclearSheet(f"{path}: sheet {name} may hold the same games as {in_words(others)}.", offers)
