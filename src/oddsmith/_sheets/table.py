"""Finds the table in a sheet: where it starts below any titles, its header, and whether it runs sideways."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest
from statistics import median_high

from oddsmith._errors import OddsmithError
from oddsmith._sheets.choices import Choices
from oddsmith._sheets.looks import Looks, joined
from oddsmith._sheets.rows import Place, Row

_ROWS_TO_JUDGE_BY, _ROWS_OF_SHAPE, _FIRST_ROWS = 10_000, 300, 20


@dataclass
class Table:
    """`body` is the first rows under the header, by which the layout is judged, and `rest` is any after them."""

    above: list[Row]
    header: Row | None
    body: list[Row]
    rest: Iterable[Row] = ()
    turned: Sequence[Row] = ()
    """If the table runs sideways, the sheet's rows that have become its columns."""

    @property
    def is_long(self) -> bool:
        """Whether it may go on past its `body`."""
        return len(self.body) * 3 > _ROWS_TO_JUDGE_BY

    def place(self, row: Row, at: int) -> str:
        """Where a cell is in the sheet."""
        if self.turned:
            return f"{self.turned[at].where}, column {row.where.number}"
        return f"{row.where}, column {at + 1}" if len(row.cells) > 1 else row.where


def table_in(rows: Iterator[Row], looks: Looks, choices: Choices) -> Table:
    """The table in one sheet's rows. It is judged by the `head` of the sheet, and the `rest` is read only later."""
    with_gaps = list(islice(rows, _ROWS_TO_JUDGE_BY))
    rest = (row for row in rows if any(row.cells))
    head = [row for row in with_gaps if any(row.cells)] or list(islice(rest, _ROWS_TO_JUDGE_BY))
    if choices.header is None:
        start = _start(head, looks)
        header = _header(head, start, looks)
    elif choices.sideways:  # The header that was chosen is a column.
        start, header = _start(head, looks), None
    else:
        start, header = 0, _chosen_header(head, choices.header)
    top = start if header is None else header
    is_open = choices.sideways is None and choices.header is None
    if choices.sideways or (is_open and looks.runs_across(head[top : top + _FIRST_ROWS])):
        return _turned(head[:top], [*head[top:], *rest], looks, choices.header)
    if header is None:
        table = Table(head[:top], None, list(map(looks.bare, head[top:])), map(looks.bare, rest))
    else:
        table = _with_header(head[:top], head[top], head[top + 1 :], rest, looks)
    _keep_gaps(table, with_gaps)
    _stack_parts(table)
    return table


def _start(rows: list[Row], looks: Looks) -> int:
    """The place of the first row of results, or of a header made of values."""
    widths = [len(row.filled) for row in islice(filter(looks.has_data, rows), _ROWS_OF_SHAPE)]
    width = median_high(widths) if widths else 1
    for at, row in enumerate(rows):
        below = rows[at + 1 : at + _ROWS_OF_SHAPE]
        if looks.has_data(row) and not looks.is_words(row, below) and not looks.is_preamble(row, below, width):
            return at
    return len(rows)


def _chosen_header(rows: list[Row], number: int) -> int | None:
    """The place of the row that the person has named. Row 0 means that there is no header."""
    found = next((at for at, row in enumerate(rows) if row.where.is_among([number])), None)
    if found is None and number:
        raise OddsmithError(f"Row {number} cannot be the header, because there is nothing in it.")
    return found


def _header(rows: list[Row], start: int, looks: Looks) -> int | None:
    """The row above the results that heads the most columns, or the first row if it is made of values."""
    if start == len(rows):
        return next((at for at, row in enumerate(rows) if any(map(looks.names_a_result, row.cells))), None)
    first = rows[start]
    used = {at for row in rows[start : start + _FIRST_ROWS] for at, text in enumerate(row.cells[:2000]) if text}
    wordy = [at for at in reversed(range(max(0, start - 5), start)) if not looks.has_figures(rows[at])]
    scores = {at: score for at in wordy if (score := _score_as_header(rows[at], first, used, looks))}
    best = max(scores, key=scores.__getitem__, default=None)
    if start + 1 < len(rows) and looks.has_values_as_headings(first):
        numbered = [at for at, text in enumerate(first.cells) if text.isdecimal()]
        if best is None or not all(rows[best].cell(at) for at in numbered):
            return start
    if best is not None and rows[best].aligned and len(used) > 1 and rows[best].filled == [rows[best].cell(min(used))]:
        # One word over several columns is a title, unless it names a result whose cells have decimal commas.
        is_split = len(rows[best].cells) > 1 or len(joined(first).cells) == 1
        return best if looks.names_a_result(rows[best].filled[0]) and is_split else None
    return best


def _score_as_header(row: Row, first: Row, used: set[int], looks: Looks) -> int:
    """A point for each column in use that a row has a title for, and more for the titles that are understood."""
    if not row.aligned and len(used) == 1:
        row = joined(row)
    titles = [row.cell(at) for at in used if row.cell(at)]
    known = sum(map(looks.names_a_result, titles)) + sum(looks.is_heading(each) and len(each) < 30 for each in titles)
    is_uneven = not row.aligned and len(row.cells) not in (1, len(first.cells))
    is_title = len(titles) * 2 <= len(used) and not known and bool(row.cell(min(used)))
    return 0 if is_uneven or is_title else len(titles) + known


def _with_header(above: list[Row], header: Row, body: list[Row], rest: Iterator[Row], looks: Looks) -> Table:
    if not header.aligned:
        is_one_title = looks.has_tuples and looks.names_a_result(" ".join(header.cells))
        if body and (is_one_title or median_high(len(row.cells) for row in body) == 1):
            if not all(map(looks.names_a_result, header.cells)):
                header = joined(header)
        elif len(header.cells) == 1 and not looks.has_tuples:  # A title over rows of several games.
            return Table([*above, header], None, list(map(looks.bare, body)), map(looks.bare, rest))
    if len(header.cells) == 1:
        return Table(above, header, list(map(joined, body)), map(joined, rest))
    return Table(above, header, body, rest)


def _turned(above: list[Row], rows: list[Row], looks: Looks, chosen_header: int | None) -> Table:
    """A table that runs sideways, with its rows and columns swapped."""
    if len(rows) == 1:
        rows = [looks.bare(rows[0])]
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    turned = [
        Row(Place("column", number, rows[0].where.sheet), list(cells))
        for number, cells in enumerate(columns, 1)
        if any(cells)
    ]
    if chosen_header is not None:
        header = _chosen_header(turned, chosen_header)
    else:
        header = 0 if _start(turned, looks) else None
    if header is None:
        return Table(above, None, turned, turned=rows)
    return Table(above + turned[:header], turned[header], turned[header + 1 :], turned=rows)


def _keep_gaps(table: Table, with_gaps: list[Row]) -> None:
    """In a single column, an empty row between games may be a loss, unless every other row is empty."""
    if len(table.body) < 2 or any(len(row.filled) > 1 for row in table.body):
        return
    games = {row.where: row for row in table.body}
    places = [at for at, row in enumerate(with_gaps) if row.where in games]
    if places and {after - before for before, after in pairwise(places)} != {2}:
        table.body = [games.get(row.where, row) for row in with_gaps[places[0] : places[-1] + 1]]


def _stack_parts(table: Table) -> None:
    """Puts together a table that was cut into parts to fit a page, as in “Roll, Result, Roll, Result”.

    Parts that begin with the same values or names are left alone, since one may include the other's games.
    """
    header, body = table.header, table.body
    if header is None or not header.aligned or table.is_long:
        return
    first = header.filled[0]
    starts = [at for at, title in enumerate(header.cells) if title == first]
    if len(starts) < 2 or len(starts) == len(header.filled):
        return
    spans = [slice(start, end) for start, end in zip_longest(starts, starts[1:])]
    titles = {"\n".join(header.cells[span]).rstrip() for span in spans}
    labels = [label for start in starts for label in {row.cell(start) for row in body} if label]
    if len(titles) == 1 and len(set(labels)) == len(labels):
        table.header = header._replace(cells=header.cells[spans[0]])
        table.body = [
            Row(row.where.in_part(part), row.cells[span])
            for part, span in enumerate(spans, 1)
            for row in body
            if any(row.cells[span])
        ]
