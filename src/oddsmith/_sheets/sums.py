"""Finds the rows of a table that are sums of other rows, by their figures alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from oddsmith._sheets.choices import Layout, Use
from oddsmith._sheets.columns import Column, row_sums
from oddsmith._sheets.headings import TOTALS, words_in
from oddsmith._sheets.plans import Plan
from oddsmith._sheets.rows import Row
from oddsmith._sheets.spellings import count_in

_RARE = 0.001


class Total(Enum):
    """Whether a row is a total."""

    YES = auto()
    MAYBE = auto()
    NO = auto()


class _Running:
    """The sums of some rows, column by column. `rows` counts those that have any figure."""

    def __init__(self, width: int, rows: Sequence[list[int]] = ()) -> None:
        self.rows, self.sums = 0, [0] * width
        for figures in rows:
            self.add(figures)

    def add(self, figures: list[int]) -> None:
        self.rows += any(figures)
        self.sums = [sum_ + figure for sum_, figure in zip(self.sums, figures, strict=True)]


class _Suspect(NamedTuple):
    """What is known of a row that may be a total."""

    row: Row
    at: int
    is_last: bool
    label: str
    is_marked: bool
    """Whether its label says total, or it has none though most rows have one."""
    is_only_unlabelled: bool
    figures: list[int]
    sum_of: int
    """How many rows its figures are the sums of; 0 if they are not sums."""
    above: _Running


def totals_among(
    rows: Sequence[Row], plan: Plan, columns: Sequence[Column], is_kept: Callable[[Row], bool]
) -> list[Total]:
    """Sets each row against the sum of the rows above it, or of those since the last total, or for the first, below."""
    added = list(plan.results) if plan.layout.lists_games else plan.counted
    naming = next((each for each in columns if each not in added and len(each.texts) * 2 > len(each.cells)), None)
    labels = [row.cell(naming.at) if naming else "" for row in rows]
    unlabelled = labels.count("")
    figures = [[_figure(row, column, plan) for column in added] for row in rows]
    above, section, below = _Running(len(added)), _Running(len(added)), _Running(len(added), figures[1:])
    judges = {Layout.TALLY: _in_a_tally, Layout.COUNTS: _among_counts, Layout.WINS: _among_counts}
    found = []
    for at, (row, label, own) in enumerate(zip(rows, labels, figures, strict=True)):
        sums = [each.rows for each in ([above, section] if at else [below]) if each.rows > 1 and each.sums == own]
        suspect = _Suspect(
            row,
            at,
            is_last=at == len(rows) - 1,
            label=label,
            is_marked=bool(TOTALS.intersection(words_in(label))) or (not label and unlabelled * 3 <= len(rows)),
            is_only_unlabelled=not label and unlabelled == 1,
            figures=own,
            sum_of=max(sums) if sums and any(own) else 0,
            above=above,
        )
        found.append(Total.NO if is_kept(row) else judges.get(plan.layout, _among_games)(suspect, plan))
        if found[-1] is Total.YES:
            section = _Running(len(added))
        else:
            above.add(own)
            section.add(own)
    return found


def _figure(row: Row, column: Column, plan: Plan) -> int:
    """A cell as a spreadsheet would add it up, with 1 for a yes."""
    role = plan.roles[column]
    value = None if isinstance(role, Use) else role.value_in(row.cell(column.at))
    return int(value) if isinstance(value, int) else column.count_in(row)


def _in_a_tally(suspect: _Suspect, plan: Plan) -> Total:
    """A sum is a total, unless it stands beside a value that a game can give."""
    values = (result.is_possible(suspect.row.cell(column.at)) for column, result in plan.results.items())
    return Total.YES if suspect.sum_of and not any(values) else Total.NO


def _among_games(suspect: _Suspect, plan: Plan) -> Total:
    """One game is often the sum of a few others by chance, so it takes more to make it a total."""
    if suspect.sum_of and (suspect.is_marked or suspect.is_last or suspect.at == 0):
        if _is_rare(suspect.row, plan):
            return Total.YES
        return Total.MAYBE if suspect.is_marked and suspect.is_last else Total.NO
    if suspect.is_last and suspect.is_only_unlabelled and suspect.above.rows > 1 and max(suspect.figures) > 1:
        pairs = zip(suspect.figures, suspect.above.sums, strict=True)
        if all(abs(figure - sum_ / suspect.at) <= 0.5 for figure, sum_ in pairs):  # It is the mean.
            return Total.MAYBE
    return Total.NO


def _among_counts(suspect: _Suspect, plan: Plan) -> Total:
    """A sum is a total, unless it is of so few figures that it may be chance. A total may also be added up wrongly."""
    above = suspect.above
    if suspect.sum_of:
        may_be_a_pupil = suspect.sum_of == 2 or (suspect.at == 0 and suspect.sum_of == 3 and suspect.label.isalpha())
        return Total.MAYBE if may_be_a_pupil and not suspect.is_marked and len(plan.counted) < 3 else Total.YES
    if any(suspect.figures) and above.rows > 1:
        is_as_large = above.rows > 2 and sum(suspect.figures) >= 0.8 * sum(above.sums)
        if (suspect.is_last and (suspect.is_marked or is_as_large)) or (suspect.is_marked and suspect.label):
            return Total.MAYBE
    return Total.NO


def _is_rare(row: Row, plan: Plan) -> bool:
    """Whether a row has a value that one game cannot give, or hardly ever does."""
    for column, result in plan.results.items():
        value = result.value_in(text := row.cell(column.at))
        numbers = {each: chance for each, chance in result.odds.chances.items() if isinstance(each, int)}
        as_large = sum(numbers[each] for each in numbers if each >= value) if isinstance(value, int) else 0
        if count_in(text) and (not result.is_possible(text) or as_large < _RARE):
            return True
    return False


def repeated_tally(rows: Sequence[Row], plan: Plan) -> list[Row]:
    """The last of several tallies that are set under each other, if its counts are the sums of theirs."""
    if plan.layout is not Layout.TALLY:
        return []
    last: dict[tuple[str, ...], Row] = {}
    surplus: Counter[tuple[str, ...]] = Counter()
    for row in reversed(rows):
        values = tuple(row.cell(column.at) for column in plan.results)
        games = sum(column.count_in(row) for column in plan.counted)
        surplus[values] += -games if values in last else games
        last.setdefault(values, row)
    is_repeated = len(last) > 1 and len(rows) > 2 * len(last) and not any(surplus.values())
    return list(reversed(last.values())) if is_repeated else []


def are_running_totals(plan: Plan) -> bool:
    """Whether wins out of games look like one experiment, written down again every so many games."""
    if plan.layout not in (Layout.WINS, Layout.COUNTS) or plan.having(Use.PUPIL):
        return False
    sizes = row_sums(plan.counted)
    rises = all(before < after for before, after in pairwise(sizes))
    return len(sizes) > 2 and rises and all(column.counts == sorted(column.counts) for column in plan.counted)
