"""The ways in which people lay Bingo cards out in rows and columns.

The numbers themselves show the layout, since each belongs to one column. So every likely layout is tried, and the one
that fits is taken. If none does, the one that fits best says which cell is wrong.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from oddsmith import OddsmithError
from oddsmith.files import Row
from oddsmith.games._bingo.board import column_name
from oddsmith.games._bingo.rules import FREE

_NUMBER = re.compile(r"'?\+?(\d{1,9}([.,]\d*)?([eE]\+?\d{1,2})?)")
_AS_CALLED = re.compile(r"([BINGObingo])[ -]?(\d\d?)")
_FREE_MARKS = re.compile(r"'?(|0+([.,]0*)?|free( ?(space|square))?!?|f|x|[*★☆_-]+)", re.IGNORECASE)
_MOST_LABELS = 2


class Square(NamedTuple):
    """What is written in a square, and where in the file."""

    text: str
    where: str


class Problem(NamedTuple):
    """A mistake on a card, with words that say where it is and what is wrong."""

    card: int
    words: str


def quoted(text: str) -> str:
    """The text of a square, short enough for a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")


def number_in(text: str) -> int | None:
    """The whole number in a square, which may be written as it is called: B12 or N-31."""
    if called := _AS_CALLED.fullmatch(text):
        is_under_its_letter = (int(called[2]) - 1) // 15 == "BINGO".find(called[1].upper())
        return int(called[2]) if is_under_its_letter else None
    found = _NUMBER.fullmatch(text)
    number = float(found[1].replace(",", ".")) if found else 0.5
    return int(number) if number.is_integer() else None


def is_word(text: str) -> bool:
    """Whether a square holds something other than a number or the mark of a free square."""
    return number_in(text) is None and not _FREE_MARKS.fullmatch(text)


def card_problems(texts: Sequence[str], size: int, per_column: int, centre: int | None) -> dict[int, str]:
    """What is wrong with each square of a card that has something wrong."""
    problems, seen = {}, set()
    for square, text in enumerate(texts):
        number, column = number_in(text), square % size
        low, high = column * per_column + 1, (column + 1) * per_column
        if square == centre and not number:
            continue
        if "free" in text.lower() and centre not in (None, square):
            problems[square] = "only the centre square can be free."
        elif number is None or number == FREE:
            found = f"{quoted(text)} is not a number on a card" if text else "the square is empty"
            is_middle = square * 2 + 1 == size**2 and centre is None
            problems[square] = f"{found}, and these rules have no free square." if is_middle else f"{found}."
        elif number > size * per_column:
            problems[square] = f"{number} is never called, since the numbers go up to {size * per_column}."
        elif not low <= number <= high:
            problems[square] = f"{number} is in the wrong column, which takes {low} to {high}."
        elif number in seen:
            problems[square] = f"{number} is on the card twice."
        seen.add(number)
    return problems


@dataclass(frozen=True)
class Reader:
    """Looks for cards of one shape in a file's rows."""

    path: Path
    size: int
    per_column: int
    centre: int | None

    def is_data(self, row: Row) -> bool:
        """Titles, headers and labels such as "Card 3" have fewer numbers than words."""
        numbers = sum(number_in(cell) is not None for cell in row.cells)
        words = sum(map(is_word, row.cells))
        return numbers >= min(2, self.size) and numbers >= words and not "".join(row.cells[:1]).startswith("# ")

    def squares(self, row: Row, end: int, width: int, free_at: int | None, *, gap: bool) -> list[Square]:
        """The last `width` cells before `end`. A free square that was left out altogether is put back."""
        cells = (row.cells + [""] * end)[:end]
        if free_at is not None and (gap or not row.aligned):
            cut = len(cells) - (width - free_at - 1)
            text = "".join(cells[max(0, cut - 1) : cut])
            in_centre_column = ((number_in(text) or 0) - 1) // self.per_column == self.size // 2
            if gap or (number_in(text) and not in_centre_column):
                cells.insert(max(0, cut), "")
        if sum(number_in(cell) is not None for cell in cells[:-width]) > _MOST_LABELS:
            raise OddsmithError(
                f"{self.path}, {row.where} has too many numbers. Give {self.size} to a row with one card under "
                "another, or one whole card to a row."
            )
        return [Square(text, row.where) for text in ([""] * width + cells)[-width:]]

    def under_headers(self, rows: list[Row]) -> list[Row]:
        """Only the columns headed B, I, N, G, O (or B1 to O5), in that order. Nothing if there is no such header."""
        if self.size != 5:
            return []
        headers = list("BINGO"), [f"{letter}{row}" for row in range(1, 6) for letter in "BINGO"]
        columns, kept = [], []
        for row in rows:
            titles = [cell.upper() for cell in row.cells]
            if row.aligned and titles and not self.is_data(row):
                for header in headers:
                    if all(titles.count(title) == 1 for title in header):
                        columns = list(map(titles.index, header))
            kept.append(row._replace(cells=["".join(row.cells[at : at + 1]) for at in columns] or row.cells))
        return kept if columns and any(map(self.is_data, kept)) else []

    def layouts(self, lines: list[Row]) -> Iterator[list[list[Square]]]:
        """Each way in which the rows might hold cards, the likeliest first."""
        blocks = [list(block) for is_data, block in groupby(lines, self.is_data) if is_data]
        size, rows = self.size, [row for block in blocks for row in block]
        if not rows:
            raise OddsmithError(
                f"{self.path} has no cards in it. Give {size} numbers to a row, or a whole card to a row."
            )
        lengths = [max(at for at, cell in enumerate(row.cells, 1) if number_in(cell) is not None) for row in rows]
        usual = Counter(lengths).most_common(1)[0][0]
        numbers = Counter(sum(number_in(cell) is not None for cell in row.cells) for row in rows).most_common(1)[0][0]
        # A row is a whole card if it has all a card's numbers, but for the free square and a slip or two.
        flat = size > 1 and numbers >= max(4, size**2 - 3)
        if not flat:
            self.need_whole_cards(blocks)
        for labels in range(_MOST_LABELS + 1):
            ends = [(usual if row.aligned else length) - labels for row, length in zip(rows, lengths, strict=True)]
            if not flat:
                middle = [size // 2 if self.centre and at % size == size // 2 else None for at in range(len(rows))]
                parts = [
                    self.squares(*each, gap=False) for each in zip(rows, ends, [size] * len(rows), middle, strict=True)
                ]
                cards = [
                    [square for part in parts[at : at + size] for square in part] for at in range(0, len(rows), size)
                ]
                yield from (cards, self.turned(cards))
                continue
            for gap in (False, True):
                cards = [
                    self.squares(row, end, size**2, self.centre, gap=gap) for row, end in zip(rows, ends, strict=True)
                ]
                yield from (cards, self.turned(cards))

    def turned(self, cards: list[list[Square]]) -> list[list[Square]]:
        """Cards that were written a column at a time, put in reading order."""
        return [[card[at % self.size * self.size + at // self.size] for at in range(self.size**2)] for card in cards]

    def unstacked(self, lines: list[Row]) -> list[Row]:
        """Cards that stand side by side, put one under another in reading order. Nothing if they do not."""
        size, rows = self.size, list(filter(self.is_data, lines))
        columns = sorted({at for row in rows for at, cell in enumerate(row.cells) if number_in(cell)})
        if size == 1 or len(columns) <= size or len(columns) % size or len(rows) % size:
            return []
        found = []
        for top in range(0, len(rows), size):
            for left in range(0, len(columns), size):
                card = [
                    Row(row.where, ["".join(row.cells[at : at + 1]) for at in columns[left : left + size]])
                    for row in rows[top : top + size]
                ]
                if any(cell for row in card for cell in row.cells):
                    found += card
        return found

    def need_whole_cards(self, blocks: list[list[Row]]) -> None:
        """Blank lines and headers show which card is short, unless they come between every pair of rows."""
        rows = [row for block in blocks for row in block]
        if len(rows) % self.size == 0:
            return
        if not any(len(block) % self.size == 0 for block in blocks):
            blocks = [rows]
        cards = 0
        for block in blocks:
            cards += len(block) // self.size
            if extra := len(block) % self.size:
                raise OddsmithError(
                    f"{self.path}: card {cards + 1}, which ends at {block[-1].where}, has {extra} "
                    f"{'rows' if extra > 1 else 'row'} of numbers, but a card has {self.size}."
                )

    def problems(self, cards: list[list[Square]]) -> list[Problem]:
        """Every mistake on these cards, in order."""
        found = []
        for number, card in enumerate(cards, 1):
            texts = [square.text for square in card]
            for square, wrong in card_problems(texts, self.size, self.per_column, self.centre).items():
                row, column = divmod(square, self.size)
                place = f"{card[square].where}: card {number}, row {row + 1}, column {column_name(column, self.size)}"
                found.append(Problem(number, f"{place}: {wrong}"))
        return found
