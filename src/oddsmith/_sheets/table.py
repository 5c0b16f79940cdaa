"""Finds the table in a sheet: where it starts below any titles, its header, and whether it runs sideways."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, dropwhile, islice, pairwise, takewhile, zip_longest
from statistics import median_high

from oddsmith._errors import OddsmithError
from oddsmith._sheets.choices import Choices, is_among
from oddsmith._sheets.headings import Sense, is_only_a_summary, sense_of
from oddsmith._sheets.parts import under_each_other
from oddsmith._sheets.rows import Row, is_sentence
from oddsmith._sheets.spellings import count_in, plainly
from oddsmith._sheets.values import Result, is_outcome_word

_ROWS_TO_JUDGE_BY, _ROWS_OF_SHAPE = 10_000, 300
_HEAD_A_ROW = (Sense.VALUE, Sense.GAMES, Sense.COUNT, Sense.NUMBERING, Sense.ONE_GO)
_NUMBER = re.compile(r"['\"]?[-+−]?[\d.,/ ]*\d[\d.,]*(e[-+]?\d+)?\s?%?|\d+ (out )?of \d+", re.IGNORECASE)


@dataclass
class Table:
    """`body` is the first rows under the header, by which the layout is judged, and `rest` is any after them."""

    above: list[Row]
    header: Row | None
    body: list[Row]
    rest: Iterator[Row]
    turned: list[Row] = field(default_factory=list)
    """If the table runs sideways, the sheet's rows that have become its columns."""

    @property
    def is_long(self) -> bool:
        """Whether it may go on past its `body`."""
        return len(self.body) * 3 > _ROWS_TO_JUDGE_BY

    def title(self, at: int) -> str:
        """A column's heading, or nothing."""
        return self.header.cell(at) if self.header else ""

    def place(self, row: Row, at: int) -> str:
        """Where a cell is in the sheet."""
        if self.turned:
            return f"{self.turned[at].where}, {row.where.rpartition(', ')[2]}"
        return f"{row.where}, column {at + 1}" if len(row.cells) > 1 else row.where


def filled(row: Row) -> list[str]:
    """The cells that are not empty."""
    return [text for text in row.cells if text]


class Finder:
    """Tells results from the words around them. `results` are those that the sheet may hold."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.results = results
        self._is_data: dict[str, bool] = {}
        self._is_name: dict[str, bool] = {}

    def is_data(self, text: str) -> bool:
        """Whether a cell is a number, a tally's strokes or a value of some result."""
        if text not in self._is_data:
            is_number = bool(_NUMBER.fullmatch(text[:500])) or count_in(text) is not None
            is_run = bool(re.fullmatch(r"[WL]+", text))
            self._is_data[text] = (
                is_number or is_run or ("?" not in text and any(each.is_written(text) for each in self.results))
            )
        return self._is_data[text]

    def names_a_result(self, text: str) -> bool:
        """Whether a cell is the name or the meaning of a result."""
        if text not in self._is_name:
            self._is_name[text] = not text.isdecimal() and any(each.kind.is_called(text) for each in self.results)
        return self._is_name[text]

    def _is_heading(self, text: str) -> bool:
        return bool(text) and (sense_of(text) is not Sense.UNKNOWN or self.names_a_result(text))

    def table(self, rows: Iterator[Row], choices: Choices) -> Table:
        """The table in one sheet's rows."""
        everything = list(islice(rows, _ROWS_TO_JUDGE_BY))
        head = [row for row in everything if any(row.cells)]
        rest = (row for row in rows if any(row.cells))
        head = head or list(islice(rest, _ROWS_TO_JUDGE_BY))
        if choices.sideways and choices.header is not None:
            return self._turned(head, rest, self._start(head), choices)
        if choices.header is None:
            start = self._start(head)
            header = self._header(head, start)
        else:
            header = self._chosen_header(head, choices.header)
            start = header or 0
        top = start if header is None else header
        if choices.sideways or (choices.sideways is None and choices.header is None and self._runs_across(head, top)):
            return self._turned(head, rest, top, choices)
        table = self._upright(head, rest, top, header is not None)
        _keep_gaps(table, everything)
        if table.header and not table.is_long:
            table.header, table.body = under_each_other(table.header, table.body)
        return table

    @staticmethod
    def _chosen_header(head: list[Row], number: int) -> int | None:
        found = next((at for at, row in enumerate(head) if is_among(row.where, [number])), None)
        if found is None and number:
            raise OddsmithError(f"Row {number} cannot be the header, because there is nothing in it.")
        return found

    def _upright(self, head: list[Row], rest: Iterator[Row], top: int, has_header: bool) -> Table:
        if not has_header:
            return Table(head[:top], None, list(map(self._bare, head[top:])), map(self._bare, rest))
        header, body = head[top], head[top + 1 :]
        has_tuples = any(isinstance(each, tuple) for result in self.results for each in result.kind.examples)
        is_one_title = has_tuples and self.names_a_result(" ".join(header.cells))
        if not header.aligned and body and (is_one_title or median_high(len(row.cells) for row in body) == 1):
            if not all(map(self.names_a_result, header.cells)):
                header = _joined(header)
        elif len(header.cells) == 1 and not header.aligned and not has_tuples:  # A title over rows of several games.
            return Table(head[: top + 1], None, list(map(self._bare, body)), map(self._bare, rest))
        if len(header.cells) == 1:
            return Table(head[:top], header, list(map(_joined, body)), map(_joined, rest))
        return Table(head[:top], header, body, rest)

    def _bare(self, row: Row) -> Row:
        """A row with no header, without the brackets of a list or the number of a numbered line."""
        if not row.aligned and len(self.results) == 1 and tuple in map(type, self.results[0].kind.examples):
            return _joined(row)
        is_numbered = len(row.cells) == 2 and re.fullmatch(r"\d+[.)]", row.cells[0])
        return row._replace(cells=[_unwrapped(text) for text in (row.cells[1:] if is_numbered else row.cells)])

    def _turned(self, head: list[Row], rest: Iterator[Row], top: int, choices: Choices) -> Table:
        rows = list(chain(head[top:], rest))
        if len(rows) == 1:
            rows = [self._bare(rows[0])]
        sheet = "".join(rows[0].where.rpartition(", ")[:2]) if rows else ""
        columns = zip_longest(*(row.cells for row in rows), fillvalue="")
        turned = [Row(f"{sheet}column {at}", list(cells)) for at, cells in enumerate(columns, 1) if any(cells)]
        if choices.header is not None:
            header = self._chosen_header(turned, choices.header)
        else:
            header = 0 if self._start(turned) else None
        if header is None:
            return Table(head[:top], None, turned, iter(()), rows)
        return Table(head[:top] + turned[:header], turned[header], turned[header + 1 :], iter(()), rows)

    def _has_data(self, row: Row) -> bool:
        cells = filled(self._bare(row))[:50]
        data = list(filter(self.is_data, cells))
        if not row.aligned:  # The words of a sentence are cells here, and one of them may be a number.
            return len(data) * 2 >= len(cells) > 0 or (bool(data) and not is_sentence(" ".join(cells)))
        return bool(data)

    def _start(self, head: list[Row]) -> int:
        """The place of the first row of results, or of a header made of values."""
        widths = [len(filled(row)) for row in islice(filter(self._has_data, head), _ROWS_OF_SHAPE)]
        width = median_high(widths) if widths else 1
        for at, row in enumerate(head):
            below = head[at + 1 : at + _ROWS_OF_SHAPE]
            if self._has_data(row) and not self._is_words(row, below) and not self._is_preamble(row, below, width):
                return at
        return len(head)

    def _has_figures(self, row: Row) -> bool:
        """Whether a row has numbers, other than in a box that stands apart from a run of headings."""
        first_run = list(takewhile(bool, dropwhile(lambda text: not text, row.cells)))
        cells = first_run if sum(map(self._is_heading, first_run[:50])) > 1 else row.cells
        return any(map(_NUMBER.fullmatch, cells))

    def _is_words(self, row: Row, below: list[Row]) -> bool:
        """Whether a row is a header, though a cell such as “Win” or “No” could be a game."""
        if self._has_figures(row):
            return False
        if any(self._is_heading(text) and not self.is_data(text) for text in row.cells):
            is_sideways = len(filled(row)) > 2 and all(map(self.is_data, filled(row)[1:]))
            return not is_sideways or any(_NUMBER.fullmatch(text) for other in below[:1] for text in other.cells)
        if len(below) > 1 and any(
            text and all(_NUMBER.fullmatch(each.cell(at)) for each in below[:3]) for at, text in enumerate(row.cells)
        ):
            return True
        doubtful = [at for at, text in enumerate(row.cells) if self.is_data(text)]
        under = [other.cell(at) for other in below for at in doubtful if other.cell(at)]
        if all(is_outcome_word(row.cells[at]) for at in doubtful):
            return bool(under) and not any(map(is_outcome_word, under))
        return bool(under) and all(count_in(text) is not None for text in under) and max(map(len, under)) > 0

    def _is_preamble(self, row: Row, below: list[Row], width: int) -> bool:
        """Whether a row with a number in it, such as “Period, 3” or a numbered step, comes before the real header."""
        cells = filled(row)
        if len(cells) >= width - 1 and len(cells) > 2 and self._has_values_as_headings(row):
            return False
        if len(cells) >= width > 2 and not self._is_heading(cells[0]) and all(map(self.is_data, cells[1:])):
            return False  # These are a pupil's games, even if the next pupil's happen to count up like headings.
        is_words = not all(map(self.is_data, cells))
        is_narrow = len(cells) < width
        is_title = not self.is_data(cells[-1]) or (len(cells) == 2 and cells[0].isalpha())  # Or “Group 3”.
        if not row.aligned and is_words and len(cells) > width and is_title:
            return True
        is_setting = len(cells) == 2 and _names_a_setting(cells[0])
        for other in below:
            if self._is_header(other, width):
                return is_setting or is_narrow or (is_words and other is below[0]) or is_sentence(" ".join(cells))
            label, *others = filled(other)
            is_full = len(others) + 1 >= width and self._has_data(other) and all(map(self.is_data, others))
            if is_full and not _names_a_setting(label):
                break
        return is_setting and (is_narrow or width == 1 or sense_of(cells[0]) is Sense.NOTE)

    def _is_header(self, row: Row, width: int) -> bool:
        cells = filled(row)
        if self._has_values_as_headings(row):
            return len(cells) >= width - 1
        has_headings = any(self._is_heading(text) and not self.is_data(text) for text in cells)
        return has_headings and not self._has_figures(row) and len(cells) >= min(width, 2)

    def _has_values_as_headings(self, row: Row) -> bool:
        """Whether a row counts up, as in “Group, 1, 2, 3”."""
        cells = filled(row)
        numbers = [int(text) for text in cells if text.isdecimal() and len(text) < 10]
        if len(numbers) < 2 or any(after <= before for before, after in pairwise(numbers)):
            return False
        corner = next(chain(reversed(row.cells[: row.cells.index(next(filter(str.isdecimal, cells)))]), ["0"]))
        if corner and self._is_heading(corner) and not self.is_data(corner):
            return not is_only_a_summary(corner) or len(numbers) > 3
        is_consecutive = numbers[-1] - numbers[0] == len(numbers) - 1
        return len(numbers) >= 6 or (is_consecutive and len(numbers) >= (4 if corner else 3))

    def _header(self, head: list[Row], start: int) -> int | None:
        """The row above the results that heads the most columns, or the first row if it is made of values."""
        if start == len(head):
            return next((at for at, row in enumerate(head) if any(map(self.names_a_result, row.cells))), None)
        used = {at for row in head[start : start + 20] for at, text in enumerate(row.cells[:2000]) if text}

        def fit(at: int) -> tuple[int, int]:
            row = head[at]
            if not row.aligned and len(used) == 1:
                row = _joined(row)
            titles = [row.cell(each) for each in used if row.cell(each)]
            known = sum(map(self.names_a_result, titles)) + sum(
                self._is_heading(each) and len(each) < 30 for each in titles
            )
            is_uneven = not row.aligned and len(row.cells) not in (1, len(head[start].cells))
            is_title = len(titles) * 2 <= len(used) and not known and bool(row.cell(min(used)))
            return (0 if is_uneven or is_title else len(titles) + known), at

        wordy = [at for at in range(max(0, start - 5), start) if not self._has_figures(head[at])]
        best = max(wordy, key=fit, default=None)
        if best is not None and not fit(best)[0]:
            best = None
        if start + 1 < len(head) and self._has_values_as_headings(head[start]):
            numbered = [at for at, text in enumerate(head[start].cells) if text.isdecimal()]
            if best is None or not all(head[best].cell(at) for at in numbered):
                return start
        if best is not None and len(used) > 1 and filled(head[best]) == [head[best].cell(min(used))]:
            # One word over several columns is a title, unless it names a result whose cells have decimal commas.
            is_named = self.names_a_result(filled(head[best])[0])
            is_split = len(head[best].cells) > 1 or len(_joined(head[start]).cells) == 1
            return best if (is_named and is_split) or not head[best].aligned else None
        return best

    def _lists_games_and_wins(self, rows: list[Row]) -> bool:
        """Whether one row gives the games and another the wins, as in “Games, 20” above “Wins, 9”."""
        labels = [cells[0] for cells in map(filled, rows) if len(cells) > 1 and all(map(str.isdecimal, cells[1:]))]
        played = [each for each in labels if sense_of(each) in (Sense.GAMES, Sense.TOTAL) or each in ("N", "n")]
        sides = [each for each in labels if is_outcome_word(each) or sense_of(each) in (Sense.WINS, Sense.LOSSES)]
        return len(played) == len(sides) == 1 and len(labels) < 4

    def _runs_across(self, head: list[Row], top: int) -> bool:
        """Whether the headings go down the first column, or the sheet is one long row."""
        rows = head[top : top + 20]
        if len(rows) == 1:
            return not self._is_words(rows[0], []) and any(map(self.is_data, filled(self._bare(rows[0]))[1:]))
        if self._lists_games_and_wins(rows):
            return True
        for at, row in enumerate(rows):
            label, *cells = filled(row)
            data = [text for text in cells if self.is_data(text)]
            if len(data) < 2 or any(not (self.is_data(text) or self._is_heading(text)) for text in cells):
                continue
            if is_outcome_word(label) and any(map(is_outcome_word, cells)):
                continue
            if at == 0 and _NUMBER.fullmatch(filled(rows[1])[0]):
                continue
            if at == 0 and not all(self.is_data(text) or is_only_a_summary(text) for text in cells):
                continue
            if at > 0 and _numbers_games(filled(row)):
                return True
            if self.names_a_result(label) and (at < 2 or not is_only_a_summary(label)):
                is_one_value = (
                    at > 0
                    and self.is_data(label)
                    and any(self.is_data(filled(each)[0]) for each in rows if each is not row)
                )
                return not is_one_value
            if at > 0 and not self.is_data(label) and sense_of(label) in _HEAD_A_ROW:
                unknown = [each for each in rows[1:] if not self._is_heading(filled(each)[0])]
                if sense_of(label) is Sense.VALUE and len(unknown) * 2 >= len(rows[1:]):
                    continue  # Among the names of teams, “Blue side” is one more.
                return not is_only_a_summary(label) or at == 1
        return False


def _numbers_games(cells: list[str]) -> bool:
    """Whether a row, after any label, goes from 1 to 5 or more, perhaps once for each pupil."""
    numbers = cells if cells[0] == "1" else cells[1:]
    longest = [str(number + 1) for number in range(len(set(numbers)))]
    return len(longest) > 4 and numbers == longest * (len(numbers) // len(longest))


def _unwrapped(text: str) -> str:
    """A cell without the brackets of a list, or the colon of “6: 14”."""
    text = text.strip("{}[],;")
    return text.removesuffix(":") if text[:1].isdecimal() else text


def _names_a_setting(label: str) -> bool:
    """Whether a row that starts so is about the sheet, as “Period, 3” and “Rolls each:, 20” are."""
    return label.endswith(":") or sense_of(label) is Sense.NOTE


def _joined(row: Row) -> Row:
    """A row of a table with one column, whose cell was split at its spaces or at a decimal comma."""
    if not row.aligned:
        return row._replace(cells=[" ".join(row.cells)])
    return row._replace(cells=[",".join(row.cells)]) if re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)) else row


def _keep_gaps(table: Table, rows: list[Row]) -> None:
    """In a single column, an empty row between games may be a loss, unless every other row is empty."""
    if len(table.body) < 2 or any(len(filled(row)) > 1 for row in table.body):
        return
    games = {row.where: row for row in table.body}
    places = [at for at, row in enumerate(rows) if row.where in games]
    if {after - before for before, after in pairwise(places)} != {2} and places:
        table.body = [games.get(row.where, row) for row in rows[places[0] : places[-1] + 1]]


def is_header_again(row: Row, header: Row | None) -> bool:
    """Whether a row repeats the header, as where several pupils' tables are pasted together."""
    if header is None or all(map(is_outcome_word, filled(header))) and len(header.cells) == 1:  # noqa: RUF021
        return False
    return list(map(plainly, filled(row))) == list(map(plainly, filled(header)))
