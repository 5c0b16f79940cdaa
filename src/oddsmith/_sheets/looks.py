"""What the cells and rows of a sheet look like, before it is known where the table is."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import dropwhile, pairwise, takewhile

from oddsmith._sheets.headings import Sense, is_only_a_summary, sense_of
from oddsmith._sheets.rows import Row, is_sentence
from oddsmith._sheets.spellings import count_in
from oddsmith._sheets.values import SheetResult, is_outcome_word

_NUMBER = re.compile(r"['\"]?[-+−]?[\d.,/ ]*\d[\d.,]*(e[-+]?\d+)?\s?%?|\d+ (out )?of \d+", re.IGNORECASE)
_HEAD_A_ROW = (Sense.VALUE, Sense.GAMES, Sense.COUNT, Sense.NUMBERING, Sense.ONE_GO)


class Looks:
    """Tells results from the words around them. `results` are those that the sheet may hold."""

    def __init__(self, results: Sequence[SheetResult]) -> None:
        self.results = results
        self.has_tuples = any(isinstance(each, tuple) for result in results for each in result.kind.examples)
        self.is_data, self.names_a_result = cache(self._is_data), cache(self._names_a_result)

    # Cells

    def _is_data(self, text: str) -> bool:
        """Whether a cell is a number, a tally's strokes or a value of some result."""
        if _NUMBER.fullmatch(text[:500]) or count_in(text) is not None or re.fullmatch(r"[WL]+", text):
            return True
        return "?" not in text and any(each.is_written(text) for each in self.results)

    def _names_a_result(self, text: str) -> bool:
        """Whether a cell is the name or the meaning of a result."""
        return not text.isdecimal() and any(each.kind.is_called(text) for each in self.results)

    def is_heading(self, text: str) -> bool:
        """Whether a cell has the words of a heading, though one such as “Win” may be a game too."""
        return bool(text) and (sense_of(text) is not Sense.UNKNOWN or self.names_a_result(text))

    def _is_only_a_heading(self, text: str) -> bool:
        return self.is_heading(text) and not self.is_data(text)

    # Rows

    def bare(self, row: Row) -> Row:
        """A row with no header, without the brackets of a list or the number of a numbered line."""
        if not row.aligned and len(self.results) == 1 and tuple in map(type, self.results[0].kind.examples):
            return joined(row)
        is_numbered = len(row.cells) == 2 and re.fullmatch(r"\d+[.)]", row.cells[0])
        return row._replace(cells=[_unwrapped(text) for text in (row.cells[1:] if is_numbered else row.cells)])

    def has_data(self, row: Row) -> bool:
        cells = self.bare(row).filled[:50]
        data = list(filter(self.is_data, cells))
        if data and not row.aligned:  # The words of a sentence are cells here, and one of them may be a number.
            return len(data) * 2 >= len(cells) or not is_sentence(" ".join(cells))
        return bool(data)

    def has_figures(self, row: Row) -> bool:
        """Whether a row has numbers, other than in a box that stands apart from a run of headings."""
        first_run = list(takewhile(bool, dropwhile(lambda text: not text, row.cells)))
        cells = first_run if sum(map(self.is_heading, first_run[:50])) > 1 else row.cells
        return any(map(_NUMBER.fullmatch, cells))

    def is_words(self, row: Row, below: list[Row]) -> bool:
        """Whether a row is a header, though a cell such as “Win” or “No” could be a game."""
        if self.has_figures(row):
            return False
        if any(map(self._is_only_a_heading, row.cells)):
            is_sideways = len(row.filled) > 2 and all(map(self.is_data, row.filled[1:]))
            return not is_sideways or (bool(below) and any(map(_NUMBER.fullmatch, below[0].cells)))
        titled = [at for at, text in enumerate(row.cells) if text]
        if len(below) > 1 and any(all(_NUMBER.fullmatch(each.cell(at)) for each in below[:3]) for at in titled):
            return True
        doubtful = [at for at, text in enumerate(row.cells) if self.is_data(text)]
        under = [other.cell(at) for other in below for at in doubtful if other.cell(at)]
        if not under:
            return False
        if all(is_outcome_word(row.cells[at]) for at in doubtful):
            return not any(map(is_outcome_word, under))
        return all(count_in(text) is not None for text in under)

    def is_preamble(self, row: Row, below: list[Row], width: int) -> bool:
        """Whether a row with a number in it, such as “Period, 3” or a numbered step, comes before the real header."""
        cells = row.filled
        if len(cells) >= width - 1 and len(cells) > 2 and self.has_values_as_headings(row):
            return False
        if len(cells) >= width > 2 and not self.is_heading(cells[0]) and all(map(self.is_data, cells[1:])):
            return False  # These are a pupil's games, even if the next pupil's happen to count up like headings.
        has_words = not all(map(self.is_data, cells))
        is_narrow = len(cells) < width
        is_title = not self.is_data(cells[-1]) or (len(cells) == 2 and cells[0].isalpha())  # Or “Group 3”.
        if not row.aligned and has_words and len(cells) > width and is_title:
            return True
        is_setting = len(cells) == 2 and _names_a_setting(cells[0])
        for other in below:
            if self._is_header(other, width):
                return is_setting or is_narrow or (has_words and other is below[0]) or is_sentence(" ".join(cells))
            label, *others = other.filled
            is_full = len(others) + 1 >= width and self.has_data(other) and all(map(self.is_data, others))
            if is_full and not _names_a_setting(label):
                break
        return is_setting and (is_narrow or width == 1 or sense_of(cells[0]) is Sense.NOTE)

    def _is_header(self, row: Row, width: int) -> bool:
        cells = row.filled
        if self.has_values_as_headings(row):
            return len(cells) >= width - 1
        return any(map(self._is_only_a_heading, cells)) and not self.has_figures(row) and len(cells) >= min(width, 2)

    def has_values_as_headings(self, row: Row) -> bool:
        """Whether a row counts up, as in “Group, 1, 2, 3”."""
        numbers = [int(text) for text in row.cells if text.isdecimal() and len(text) < 10]
        if len(numbers) < 2 or any(after <= before for before, after in pairwise(numbers)):
            return False
        first = next(at for at, text in enumerate(row.cells) if text.isdecimal())
        corner = row.cells[first - 1] if first else None
        if corner and self._is_only_a_heading(corner):
            return not is_only_a_summary(corner) or len(numbers) > 3
        is_consecutive = numbers[-1] - numbers[0] == len(numbers) - 1
        return len(numbers) >= 6 or (is_consecutive and len(numbers) >= (3 if corner == "" else 4))

    # Tables

    def runs_across(self, rows: list[Row]) -> bool:
        """Whether the headings of a table's first rows go down the first column, or the table is one long row."""
        if len(rows) == 1:
            return not self.is_words(rows[0], []) and any(map(self.is_data, self.bare(rows[0]).filled[1:]))
        if _lists_games_and_wins(rows):
            return True
        for at, row in enumerate(rows):
            if not self._may_be_a_turned_column(rows, at):
                continue
            label = row.filled[0]
            if at > 0 and _numbers_games(row.filled):
                return True
            if self.names_a_result(label) and (at < 2 or not is_only_a_summary(label)):
                other_labels = [each.filled[0] for each in rows if each is not row]
                is_one_value = at > 0 and self.is_data(label) and any(map(self.is_data, other_labels))
                return not is_one_value
            if at > 0 and not self.is_data(label) and sense_of(label) in _HEAD_A_ROW:
                unknown = [each for each in rows[1:] if not self.is_heading(each.filled[0])]
                if sense_of(label) is Sense.VALUE and len(unknown) * 2 >= len(rows[1:]):
                    continue  # Among the names of teams, “Blue side” is one more.
                return not is_only_a_summary(label) or at == 1
        return False

    def _may_be_a_turned_column(self, rows: list[Row], at: int) -> bool:
        """Whether a row is a label and then several results, and so can show which way its table runs."""
        label, *cells = rows[at].filled
        others = [text for text in cells if not self.is_data(text)]
        if len(cells) - len(others) < 2 or not all(map(self.is_heading, others)):
            return False
        if is_outcome_word(label) and any(map(is_outcome_word, cells)):
            return False
        return at > 0 or (not _NUMBER.fullmatch(rows[1].filled[0]) and all(map(is_only_a_summary, others)))


def joined(row: Row) -> Row:
    """A row of a table with one column, whose cell was split at its spaces or at a decimal comma."""
    if not row.aligned:
        return row._replace(cells=[" ".join(row.cells)])
    return row._replace(cells=[",".join(row.cells)]) if re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)) else row


def _unwrapped(text: str) -> str:
    """A cell without the brackets of a list, or the colon of “6: 14”."""
    text = text.strip("{}[],;")
    return text.removesuffix(":") if text[:1].isdecimal() else text


def _names_a_setting(label: str) -> bool:
    """Whether a row that starts so is about the sheet, as “Period, 3” and “Rolls each:, 20” are."""
    return label.endswith(":") or sense_of(label) is Sense.NOTE


def _lists_games_and_wins(rows: list[Row]) -> bool:
    """Whether one row gives the games and another the wins, as in “Games, 20” above “Wins, 9”."""
    labels = [row.filled[0] for row in rows if len(row.filled) > 1 and all(map(str.isdecimal, row.filled[1:]))]
    played = [each for each in labels if sense_of(each) in (Sense.GAMES, Sense.TOTAL) or each in ("N", "n")]
    sides = [each for each in labels if is_outcome_word(each) or sense_of(each) in (Sense.WINS, Sense.LOSSES)]
    return len(played) == len(sides) == 1 and len(labels) < 4


def _numbers_games(cells: list[str]) -> bool:
    """Whether a row, after any label, goes from 1 to 5 or more, perhaps once for each pupil."""
    numbers = cells if cells[0] == "1" else cells[1:]
    longest = [str(number + 1) for number in range(len(set(numbers)))]
    return len(longest) > 4 and numbers == longest * (len(numbers) // len(longest))
