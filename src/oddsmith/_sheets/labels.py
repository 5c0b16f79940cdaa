"""Finds the rows of a table that say that they are not games: totals, remarks, and the header again."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from oddsmith._sheets.choices import Choices
from oddsmith._sheets.headings import TOTALS, Sense, is_only_a_summary, rule_in, sense_of, words_in
from oddsmith._sheets.looks import Looks
from oddsmith._sheets.rows import Row, is_sentence
from oddsmith._sheets.spellings import count_in, plainly, word_set
from oddsmith._sheets.table import Table
from oddsmith._sheets.values import is_outcome_word
from oddsmith._words import sheets as words

_EXTREMES = frozenset({"max", "min"})
_RECORDS = word_set("shortest longest lowest highest smallest largest biggest fewest most least quickest slowest")
_EXAMPLES = word_set("example e.g. beispiel exemple ejemplo esempio exemplo voorbeeld przykład пример")
_AWAY = word_set("absent absente away sick ill krank fehlt ausente assente afwezig")


class Assumptions(NamedTuple):
    """How the game is played for theory, which a sheet's rows may contradict."""

    rule_here: Callable[[str, str], str | None]
    """From a rule's name and a value for it, the game's own value if that is different."""
    strategies: Mapping[str, bool]
    """Whether theory assumes each of the game's own strategies. It is empty where any way of playing will do."""


class OtherRule(NamedTuple):
    """A rule's value in a row of the sheet, and in the game that it is compared with."""

    name: str
    played: str
    here: str


class Labels:
    """Leaves out the rows that say what they are, and those that the person has named."""

    def __init__(self, table: Table, looks: Looks, choices: Choices, assumed: Assumptions) -> None:
        self.table, self.looks = table, looks
        self._skip, self._keep = choices.skip, choices.keep
        titles = table.header.cells if table.header else []
        self._first_title = plainly(table.header.filled[0]) if table.header else None
        self._rules = {at: name for at, title in enumerate(titles) if (name := rule_in(title))}
        self._rule_here, self._is_plain = cache(assumed.rule_here), cache(self._is_plain_label)
        self.strategies = _strategies_in(table, looks, assumed)
        self.other_strategies = [name for name in self.strategies if not assumed.strategies[name]]

    def rows_to_judge_by(self) -> list[Row]:
        """The rows that look like games. A table that has nothing but its totals is read from those."""
        body = self.table.body
        rows = [row for row in body if any(row.cells) and not self.why_left_out(row)]
        if len(body) == 1 and self.why_left_out(body[0]) == words.A_TOTAL:
            self._keep = [body[0].where]
            return body
        return rows[:-1] if not self._keep and self._ends_in_a_sum(rows) else rows

    def _ends_in_a_sum(self, rows: list[Row]) -> bool:
        """Whether the last row has no number first, and adds up the others."""
        if len(rows) < 3:
            return False
        *above, last = rows
        first = next(at for at, text in enumerate(above[0].cells) if text)
        figures = {at: count for at, text in enumerate(last.cells[:50]) if (count := count_in(text)) is not None}
        sums = sum(count == sum(count_in(row.cell(at)) or 0 for row in above) for at, count in figures.items())
        return not self.looks.is_data(last.cell(first)) and sums * 2 >= len(figures) > 0

    def is_kept(self, row: Row) -> bool:
        """Whether the person has said that a row holds games."""
        return row.where.is_among(self._keep)

    def why_left_out(self, row: Row) -> str:
        """The reason, or nothing for a row that may hold games."""
        if self._skip and row.where.is_among(self._skip):
            return words.YOU_ASKED
        if self._keep and self.is_kept(row):
            return ""
        if self._rules and (other := self.other_rule(row)):
            return words.other_rule(other.name, other.played)
        for name in self.other_strategies:
            if name.casefold() in map(str.casefold, row.cells):
                return words.other_strategy(name)
        label = next(filter(None, row.cells), "")
        if self._is_plain(label):
            return ""
        if self._is_header_again(row):
            return words.HEADER_AGAIN
        return "" if self.looks.is_data(label) else self._meaning_of_label(row)

    def _is_plain_label(self, label: str) -> bool:
        """Whether a row that starts so needs no closer look, which is so of nearly all the rows of a long file."""
        return not label or (self.looks.is_data(label) and plainly(label) != self._first_title)

    def _is_header_again(self, row: Row) -> bool:
        """Whether a row repeats the header, as where several pupils' tables are pasted together."""
        header = self.table.header
        if header is None or (len(header.cells) == 1 and is_outcome_word(header.cells[0])):
            return False
        return list(map(plainly, row.filled)) == list(map(plainly, header.filled))

    def _meaning_of_label(self, row: Row) -> str:
        label, *beside = row.filled
        if len(beside) == 1 and not self.looks.is_data(beside[0]) and sense_of(beside[0]) is Sense.WORKED_OUT:
            return ""  # The header of another table, whose rows must not be taken for games.
        if is_only_a_summary(label) or (beside and plainly(beside[0]) in TOTALS):
            return words.WORKED_OUT if sense_of(label) is Sense.WORKED_OUT else words.A_TOTAL
        if (plainly(label) in _EXTREMES and self._has_both_extremes) or _RECORDS.intersection(words_in(label)[:1]):
            return words.WORKED_OUT
        if plainly(label) in _EXAMPLES:
            return words.AN_EXAMPLE
        if any(plainly(text) in _AWAY for text in beside) and not any(map(self.looks.is_data, beside)):
            return words.ABSENT
        return words.A_REMARK if self._is_a_remark(row) else ""

    @cached_property
    def _has_both_extremes(self) -> bool:
        """Max or Min alone is a pupil."""
        return {plainly(text) for row in self.table.body for text in row.filled[:1]} >= _EXTREMES

    def _is_a_remark(self, row: Row) -> bool:
        text = row.filled[0] if row.aligned else " ".join(row.cells)
        if text.startswith(("# ", "//", "```", "---", ":--", "===")) or (text.endswith("?") and is_sentence(text)):
            return True
        is_alone = len(row.filled) == 1 or not (row.aligned or self.looks.is_data(row.cells[-1]))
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


def _strategies_in(table: Table, looks: Looks, assumed: Assumptions) -> list[str]:
    """The strategies that a table sets side by side, such as Stay and Switch."""
    if not assumed.strategies:
        return []
    texts = {text.casefold() for row in (*table.body, table.header) if row for text in row.cells}
    named = [name for name in assumed.strategies if name.casefold() in texts and not looks.is_data(name)]
    return named if len(named) > 1 else []
