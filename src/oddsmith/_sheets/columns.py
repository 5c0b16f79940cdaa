"""What one column of a table looks like, and what the person has said that it holds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from oddsmith._errors import spelled
from oddsmith._sheets.choices import Use
from oddsmith._sheets.games import is_not_recorded
from oddsmith._sheets.headings import SUMS, Sense, names_a_share_of_the_class, sense_of, stem, words_in
from oddsmith._sheets.looks import Looks
from oddsmith._sheets.rows import Row
from oddsmith._sheets.spellings import count_in, plainly
from oddsmith._sheets.table import Table
from oddsmith._sheets.values import SheetResult
from oddsmith._values import shortened

Role = SheetResult | Use
ROWS_THAT_SHOW_ORDER = 5
"""Fewer games than this can easily come out in rising order by chance."""
_SENSES = {
    Use.COUNT: Sense.COUNT,
    Use.WINS: Sense.WINS,
    Use.LOSSES: Sense.LOSSES,
    Use.GAMES: Sense.GAMES,
    Use.PUPIL: Sense.PUPIL,
    Use.SKIP: Sense.NOTE,
}
_LETTERS = {"f": Sense.COUNT, "n": Sense.GAMES}
"""What a letter means in statistics, unless the columns are groups that go by the alphabet."""


@dataclass(eq=False)
class Column:
    """`cells` are those of the rows that look like results. `named` is the result that the heading names."""

    at: int
    key: str
    title: str
    cells: list[str]
    has_data: bool
    """Whether its first cell is a number or a value of some result."""
    sense: Sense
    named: SheetResult | None = None
    chosen: Role | None = None

    def __str__(self) -> str:
        return f"“{shortened(self.title, 30)}”" if self.title else f"column {self.at + 1}"

    def count_in(self, row: Row) -> int:
        """Its cell in any row of the table as a count, or 0 if it is not one."""
        return count_in(row.cell(self.at)) or 0

    @cached_property
    def texts(self) -> list[str]:
        return [text for text in self.cells if text]

    @cached_property
    def counts(self) -> list[int]:
        """Each cell as a count, with 0 for one that is not."""
        return [count_in(text) or 0 for text in self.cells]

    @cached_property
    def holds_counts(self) -> bool:
        """Whether more than half of its cells are counts. The others are named as mistakes if it is used."""
        return sum(count_in(text) is not None for text in self.texts) * 2 > len(self.texts)

    @cached_property
    def numbers(self) -> list[int]:
        """The cells that are whole numbers, written in figures."""
        return [count for text in self.texts if text[0].isdecimal() and (count := count_in(text)) is not None]

    @cached_property
    def counts_up(self) -> bool:
        """Whether it goes 1, 2, 3, perhaps starting again for each pupil, as the numbers of games do."""
        numbers = self.numbers
        if len(numbers) < 2 or len(numbers) * 10 < len(self.texts) * 8 or (numbers[0] > 1 and len(numbers) < 15):
            return False
        may_restart = len(numbers) > ROWS_THAT_SHOW_ORDER
        steps = [
            after == before + 1 or (may_restart and after == 1 and before > 2) for before, after in pairwise(numbers)
        ]
        return steps.count(False) * 10 <= len(steps)

    @cached_property
    def is_distinct(self) -> bool:
        """Whether no value comes twice, as in the first column of a tally."""
        return len(set(map(str.casefold, self.texts))) == len(self.texts) > 1

    @cached_property
    def is_in_order(self) -> bool:
        """Whether its numbers only rise, or only fall."""
        return len(self.numbers) > 1 and self.numbers in (sorted(self.numbers), sorted(self.numbers, reverse=True))

    @property
    def rises_throughout(self) -> bool:
        """Whether its numbers never fall, over more rows than chance would put in order."""
        return len(self.numbers) > ROWS_THAT_SHOW_ORDER and self.numbers == sorted(self.numbers)

    @cached_property
    def repeats_a_list(self) -> bool:
        """Whether it goes through the same values again and again, as tallies that are set under each other do."""
        values = list(dict.fromkeys(self.texts))
        return len(values) > 3 and self.texts == values * (len(self.texts) // len(values))

    @property
    def numbers_the_games(self) -> bool:
        """Whether it only numbers the rows, though its heading may be “Games”."""
        return not self.chosen and self.counts_up and len(self.numbers) > 3 and self.sense is not Sense.COUNT

    @property
    def is_plural(self) -> bool:
        """Whether its heading speaks of several games, as “Wins” and “Games won” do and “Win?” does not."""
        is_one = "?" in self.title or words_in(self.title) in (("win",), ("won",))
        return not is_one and self.sense is not Sense.VALUE

    def lists_every_value(self, result: SheetResult) -> bool:
        """Whether it has each value that a result can be, once and in order, as the first column of a tally does."""
        is_listed = self.is_distinct and (self.is_in_order or not self.numbers)
        return is_listed and set(map(result.value_in, self.texts)) == set(result.odds.chances)

    def holds_names(self, *, is_first: bool) -> bool:
        """Whether its heading says that it holds pupils, or it is a first column of words that are no result's."""
        if not self.texts or self.named:
            return False
        return self.sense is Sense.PUPIL or (is_first and self.sense is Sense.UNKNOWN and not self.has_data)

    def counts_many_yeses(self, result: SheetResult) -> bool:
        """Whether it has numbers such as 4 and 6, for a result that is only ever a yes or a no."""
        return bool(self.numbers) and sum(each > 1 for each in self.numbers) * 4 > len(self.texts) and result.is_two_way

    def holds(self, result: SheetResult) -> bool:
        """Whether at least half of its cells are written as values of a result."""
        written = sum(result.is_written(game) for text in self.texts for game in result.games_in(text)[:1])
        return written * 2 >= len(self.texts) > 0

    def impossible(self, result: SheetResult) -> int:
        """How many of its cells the rules cannot give."""
        return sum(not all(map(result.is_possible, result.games_in(text))) for text in self.texts)

    def is_mostly_impossible(self, result: SheetResult) -> bool:
        return self.impossible(result) * 2 > len(self.texts)

    def adds_up(self, others: Sequence["Column"]) -> bool:
        """Whether each cell is the sum of two or more other columns."""
        sums = row_sums(others)
        return len(others) > 1 and len(self.cells) > 1 and any(sums) and self.counts == sums

    def follows_from(self, counts: "Column", values: "Column") -> bool:
        """Whether it is a running total, a percentage or a product of a tally's counts, and so counts no new games."""
        total = sum(counts.counts)
        if len(self.cells) < 3 or total < 20:
            return False
        products = [value * count for value, count in zip(values.counts, counts.counts, strict=True)]
        is_percent = all(abs(a - 100 * b / total) < 1 for a, b in zip(self.counts, counts.counts, strict=True))
        is_even_share = len(set(self.counts)) == 1 and abs(sum(self.counts) - total) < len(self.cells)
        return is_percent or is_even_share or self.counts in (list(accumulate(counts.counts)), products, counts.counts)


def row_sums(columns: Iterable[Column]) -> list[int]:
    return [sum(row) for row in zip(*(column.counts for column in columns), strict=True)]


def is_series(columns: Sequence[Column]) -> bool:
    """Whether the headings differ only by a number or a letter, as “Group 1” and “Group 2” do."""
    return len({(bool(column.title), stem(column.title)) for column in columns}) == 1


def _named(title: str, results: Sequence[SheetResult]) -> SheetResult | None:
    if not title or title.isdecimal() or "%" in title:
        return None
    best = max(results, key=lambda result: result.kind.is_called(title))
    if best.kind.is_called(title):
        return best
    if plainly(title) in SUMS or (sense_of(title) is Sense.TOTAL and not names_a_share_of_the_class(title)):
        return next((result for result in results if plainly(result.name) == "total"), None)
    return None


def _letters(at: int) -> str:
    """A spreadsheet's name for a column: A to Z, then AA."""
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def roles_by_name(results: Sequence[SheetResult]) -> dict[str, Role]:
    """All that a column may hold, as an option would say it."""
    by_name = {result.name: result for result in results}
    return {**by_name, **{use.spelled_beside(list(by_name)): use for use in Use}}


def column_called(key: str, columns: Sequence[Column]) -> Column | None:
    """The column that an option names, by its heading, its letter, or as `col3`."""
    title = spelled(key, [column.title for column in columns if column.title])
    by_title = (column for column in columns if column.key == key or column.title == title)
    by_place = (column for column in columns if key.upper() in (_letters(column.at), f"COL{column.at + 1}"))
    return next(by_title, None) or next(by_place, None)


def columns_of(table: Table, rows: list[Row], looks: Looks, chosen: Mapping[str, Role]) -> list[Column]:
    """Each column that has a heading or a cell. A role that the person has chosen overrides the heading."""
    titles = table.header.cells if table.header else [""] * max((len(row.cells) for row in rows), default=0)
    letters = {} if "E" in titles else _LETTERS
    columns = []
    for at, title in enumerate(titles):
        cells = ["" if is_not_recorded(text := row.cell(at)) else text for row in rows]
        if title or any(cells):
            is_handy = 0 < len(title) < 40 and "=" not in title and title[0] != "-" and titles.count(title) == 1
            key = title if is_handy else f"col{at + 1}"
            has_data = looks.is_data(next(filter(None, cells), ""))
            sense = letters.get(title.lower(), sense_of(title))
            columns.append(Column(at, key, title, cells, has_data, sense, _named(title, looks.results)))
    for key, role in chosen.items():
        if column := column_called(key, columns):
            column.chosen = role
            column.named, column.sense = (None, _SENSES[role]) if isinstance(role, Use) else (role, Sense.VALUE)
    return columns
