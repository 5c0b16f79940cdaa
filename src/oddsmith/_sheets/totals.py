"""Finds the rows of a table that are not games: totals, remarks, and the header again."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from oddsmith._sheets.choices import Choices, Layout, Use, is_among
from oddsmith._sheets.columns import Column
from oddsmith._sheets.headings import TOTALS, Sense, is_only_a_summary, rule_in, sense_of, words_in
from oddsmith._sheets.plans import Plan
from oddsmith._sheets.rows import Row, is_sentence
from oddsmith._sheets.spellings import count_in, plainly, word_set
from oddsmith._sheets.table import Finder, Table, filled, is_header_again

A_TOTAL = "a total"
WORKED_OUT = "a figure worked out from the games"
_EXTREMES = frozenset({"max", "min"})
_RECORDS = word_set("shortest longest lowest highest smallest largest biggest fewest most least quickest slowest")
_EXAMPLES = word_set("example e.g. beispiel exemple ejemplo esempio exemplo voorbeeld przykład пример")
_AWAY = word_set("absent absente away sick ill krank fehlt ausente assente afwezig")
_RARE = 0.001
RuleHere = Callable[[str, str], str | None]
"""From a rule's name and a value for it, the game's own value if that is different."""


class Played(NamedTuple):
    """How the game is played for theory, which a sheet's rows may contradict."""

    rule_here: RuleHere
    strategies: Mapping[str, bool]
    """Whether theory assumes each of the game's own strategies. It is empty where any way of playing will do."""


class OtherRule(NamedTuple):
    """A rule's value in a row of the sheet, and in the game that it is compared with."""

    name: str
    played: str
    here: str


class Labels:
    """Leaves out the rows that say what they are, and those that the person has named."""

    def __init__(self, table: Table, finder: Finder, choices: Choices, played: Played) -> None:
        self.table, self.finder, self.choices = table, finder, choices
        self._first_title = plainly(filled(table.header)[0]) if table.header else None
        self._rule_here = cache(played.rule_here)
        rows = [*table.body, *filter(None, [table.header])] if played.strategies else []
        texts = {text.casefold() for row in rows for text in row.cells}
        named = [name for name in played.strategies if name.casefold() in texts and not finder.is_data(name)]
        self.strategies = named if len(named) > 1 else []
        """The strategies that the table sets side by side, such as Stay and Switch."""
        self.other_strategies = [name for name in self.strategies if not played.strategies[name]]
        titles = table.header.cells if table.header else []
        self._rules = {at: name for at, title in enumerate(titles) if (name := rule_in(title))}
        self._is_plain: dict[str, bool] = {}

    def why_left_out(self, row: Row) -> str:
        """The reason, or nothing for a row that may hold games."""
        if self.choices.skip and is_among(row.where, self.choices.skip):
            return "you asked"
        if self._rules and (other := self.other_rule(row)) and not self.is_kept(row):
            return f"played with {other.name} = {other.played}"
        for name in self.other_strategies:
            if name.casefold() in map(str.casefold, row.cells) and not self.is_kept(row):
                return f"played with the strategy {name}"
        label = next(filter(None, row.cells), "")
        if label not in self._is_plain:
            self._is_plain[label] = not label or (self.finder.is_data(label) and plainly(label) != self._first_title)
        if self._is_plain[label] or self.is_kept(row):
            return ""
        if is_header_again(row, self.table.header):
            return "the header again"
        if self.finder.is_data(label):
            return ""
        beside = filled(row)[1:]
        if len(beside) == 1 and not self.finder.is_data(beside[0]) and sense_of(beside[0]) is Sense.WORKED_OUT:
            return ""  # The header of another table, whose rows must not be taken for games.
        if is_only_a_summary(label) or (beside and plainly(beside[0]) in TOTALS):
            return WORKED_OUT if sense_of(label) is Sense.WORKED_OUT else A_TOTAL
        if (plainly(label) in _EXTREMES and self._has_both_extremes) or _RECORDS.intersection(words_in(label)[:1]):
            return WORKED_OUT
        if plainly(label) in _EXAMPLES:
            return "an example"
        if any(plainly(text) in _AWAY for text in beside) and not any(map(self.finder.is_data, beside)):
            return "absent"
        return "a remark" if self._is_a_remark(row) else ""

    @cached_property
    def _has_both_extremes(self) -> bool:
        """Max or Min alone is a pupil."""
        return {plainly(text) for row in self.table.body for text in filled(row)[:1]} >= _EXTREMES

    def _is_a_remark(self, row: Row) -> bool:
        text = filled(row)[0] if row.aligned else " ".join(row.cells)
        if text.startswith(("# ", "//", "```", "---", ":--", "===")) or (text.endswith("?") and is_sentence(text)):
            return True
        is_alone = len(filled(row)) == 1 or not (row.aligned or self.finder.is_data(row.cells[-1]))
        if not is_alone or text[0].isdigit():
            return False
        # In a table of several columns, a lone cell of words is a title such as “Group B”.
        is_wide = row.aligned and len((self.table.header or row).cells) > 1
        return is_sentence(text) or (is_wide and (" " in text or sense_of(text) in (Sense.NOTE, Sense.PUPIL)))

    def other_rule(self, row: Row) -> OtherRule | None:
        """The first rule that a row says it was played with, and that the game does not have."""
        for at, name in self._rules.items():
            text = row.cell(at).removeprefix("'")
            if text and not rule_in(text) and (here := self._rule_here(name, text)) is not None:
                return OtherRule(name, text, here)
        return None

    def is_kept(self, row: Row) -> bool:
        """Whether the person has said that a row holds games."""
        return bool(self.choices.keep) and is_among(row.where, self.choices.keep)


def without_last_sum(rows: list[Row], finder: Finder) -> list[Row]:
    """The rows by which to judge a layout: without a last one that has no number first and adds up the others."""
    if len(rows) < 3:
        return rows
    *above, last = rows
    first = next(at for at, text in enumerate(above[0].cells) if text)
    figures = {at: count for at, text in enumerate(last.cells[:50]) if (count := count_in(text)) is not None}
    sums = sum(count == sum(count_in(row.cell(at)) or 0 for row in above) for at, count in figures.items())
    return above if not finder.is_data(last.cell(first)) and sums * 2 >= len(figures) > 0 else rows


@dataclass
class Sums:
    """The places of the rows that are totals by their figures alone, and the first row that may or may not be."""

    totals: set[str] = field(default_factory=set)
    doubtful: Row | None = None


def find_sums(rows: Sequence[Row], plan: Plan, columns: Sequence[Column], labels: Labels) -> Sums:
    """Sets each row against the sum of the rows above it, or of those since the last total, or for the first, below."""
    is_games = plan.layout in (Layout.GAMES, Layout.LIST)
    added = list(plan.results) if is_games else plan.counted
    naming = next((c for c in columns if c not in added and len(c.texts) * 2 > len(c.cells)), None)
    figures = [[_figure(row.cell(column.at), column, plan) for column in added] for row in rows]
    found, above, section = Sums(), _Running(len(added)), _Running(len(added))
    below = _Running(len(added))
    for own in figures[1:]:
        below.add(own)
    unlabelled = sum(not row.cell(naming.at) for row in rows) if naming else len(rows)
    for at, (row, own) in enumerate(zip(rows, figures, strict=True)):
        is_last, label = at == len(rows) - 1, row.cell(naming.at) if naming else ""
        summed = max(each.rows if each.sums == own else 0 for each in ((below,) if at == 0 else (above, section)))
        is_sum = summed > 1 and any(own)
        is_marked = bool(set(words_in(label)) & TOTALS) or (not label and unlabelled * 3 <= len(rows))
        is_total: bool | None = False
        if labels.is_kept(row):
            pass
        elif plan.layout is Layout.TALLY:
            is_total = is_sum and not any(result.is_possible(row.cell(c.at)) for c, result in plan.results.items())
        elif is_games:
            if is_sum and (is_marked or is_last or at == 0):
                is_total = True if _is_rare(row, plan) else (None if is_marked and is_last else False)
            elif is_last and not label and unlabelled == 1 and above.rows > 1:
                is_mean = all(abs(figure - sum_ / at) <= 0.5 for figure, sum_ in zip(own, above.sums, strict=True))
                is_total = None if is_mean and max(own) > 1 else False
        elif is_sum:
            may_be_a_pupil = summed == 2 or (at == 0 and summed == 3 and label.isalpha())
            is_total = None if may_be_a_pupil and not is_marked and len(added) < 3 else True
        elif any(own) and above.rows > 1:
            is_as_large = above.rows > 2 and sum(own) >= 0.8 * sum(above.sums)
            if (is_last and (is_marked or is_as_large)) or (is_marked and label):
                is_total = None
        if is_total is None:
            found.doubtful = found.doubtful or row
        if is_total:
            found.totals.add(row.where)
            section = _Running(len(added))
        else:
            above.add(own)
            section.add(own)
    return found


class _Running:
    """The sums of some rows, column by column."""

    def __init__(self, width: int) -> None:
        self.rows, self.sums = 0, [0] * width

    def add(self, figures: Sequence[int]) -> None:
        self.rows += any(figures)
        self.sums = [sum_ + figure for sum_, figure in zip(self.sums, figures, strict=True)]


def _figure(text: str, column: Column, plan: Plan) -> int:
    """A cell as a spreadsheet would add it up, with 1 for a yes."""
    role = plan.roles[column]
    value = None if isinstance(role, Use) else role.value_in(text)
    return int(value) if isinstance(value, int) else count_in(text) or 0


def _is_rare(row: Row, plan: Plan) -> bool:
    """Whether a row has a value that one game cannot give, or hardly ever does."""
    for column, result in plan.results.items():
        value = result.value_in(text := row.cell(column.at))
        larger = (
            chance
            for each, chance in result.odds.chances.items()
            if isinstance(each, int) and isinstance(value, int) and each >= value
        )
        if count_in(text) and (not result.is_possible(text) or sum(larger) < _RARE):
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
        games = sum(count_in(row.cell(column.at)) or 0 for column in plan.counted)
        surplus[values] += -games if values in last else games
        last.setdefault(values, row)
    is_repeated = len(last) > 1 and len(rows) > 2 * len(last) and not any(surplus.values())
    return list(reversed(last.values())) if is_repeated else []


def are_running_totals(plan: Plan) -> bool:
    """Whether wins out of games look like one experiment, written down again every so many games."""
    if plan.layout not in (Layout.WINS, Layout.COUNTS) or plan.having(Use.PUPIL):
        return False
    counted = [column.counts for column in plan.counted]
    sizes = [sum(row) for row in zip(*counted, strict=True)]
    rises = all(before < after for before, after in pairwise(sizes))
    return len(sizes) > 2 and rises and all(counts == sorted(counts) for counts in counted)
