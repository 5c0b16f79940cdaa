"""A plan is one way to read a table. The evidence for the plans is what its headings name, and what is left over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from oddsmith._sheets.choices import Layout, Use
from oddsmith._sheets.columns import ROWS_THAT_SHOW_ORDER, Column, Role, is_series
from oddsmith._sheets.headings import Sense
from oddsmith._sheets.spellings import LOSSES, WINS, plainly
from oddsmith._sheets.values import SheetResult
from oddsmith._values import Result


class Fit(IntEnum):
    """How well a plan fits. The best plan is used only if it is alone, and at least plausible."""

    ON_REQUEST = -1
    """Nothing speaks for it, so it is not offered beside others."""
    DOUBTFUL = 0
    PLAUSIBLE = 1
    SURE = 2


def plausible_if(condition: bool) -> Fit:
    return Fit.PLAUSIBLE if condition else Fit.DOUBTFUL


@dataclass(frozen=True)
class Plan:
    """One way to read a table. `result` is what the counts are counts of, in the layouts with no column of values."""

    layout: Layout
    roles: dict[Column, Role]
    fit: Fit
    result: SheetResult | None = None
    values: Mapping[Column, Result] = field(default_factory=dict)
    """The value that each column counts, where the headings are values."""

    def having(self, *uses: Use) -> list[Column]:
        return [column for column, role in self.roles.items() if role in uses]

    @property
    def counted(self) -> list[Column]:
        """The columns whose cells are numbers of games."""
        return self.having(Use.COUNT, Use.WINS, Use.LOSSES, Use.GAMES)

    @property
    def results(self) -> dict[Column, SheetResult]:
        """The columns that hold a result's values."""
        return {column: role for column, role in self.roles.items() if isinstance(role, SheetResult)}

    @property
    def sole_result(self) -> str | None:
        """The name of the result that the table holds, unless it holds several."""
        held = {self.result} if self.result else set(self.results.values())
        return held.pop().name if len(held) == 1 else None


class Clues:
    """What a table's headings say. `only` is the one result wanted, if the person or the game has settled that."""

    def __init__(self, columns: Sequence[Column], results: Sequence[SheetResult], only: SheetResult | None) -> None:
        self.columns, self.results, self.only = columns, results, only
        self.pupils = [column for column in columns if column.holds_names(is_first=column is columns[0])]
        self.named = self._named_by_heading()
        """The columns that are known to be about a result."""
        self.named |= self._named_by_words()
        self.target = only or next((column.named for column in columns if column.named), None)
        """The result that a column under the class's own heading is taken to hold."""
        self.free = [each for each in columns if each not in self.named and each.texts and not self._is_another(each)]
        """The columns whose use is still open."""

    def holding(self, result: SheetResult) -> list[Column]:
        """The free columns that could be values of a result."""
        return [column for column in self.free if not column.chosen and column.holds(result)]

    def _is_another(self, column: Column) -> bool:
        """Whether a column holds a result that is not wanted."""
        if column.named in (None, self.target) or column.sense in (Sense.TOTAL, Sense.ONE_GO, Sense.COUNT):
            return False
        # “Die 1” beside “Die 2” is one of a series, in a game that has only one die.
        return not any(other.title and not other.named and is_series([column, other]) for other in self.columns)

    def _named_by_heading(self) -> dict[Column, SheetResult]:
        picked = [column.chosen for column in self.columns]
        is_one_of_several = sum(bool(column.named) for column in self.columns) > 1
        named = {}
        for column in self.columns:
            if not (result := column.named):
                continue
            is_numbering = column.sense is Sense.ONE_GO and column.counts_up and len(self.columns) > 1
            if column.sense is Sense.COUNT and len(self.columns) > 1 and column.is_mostly_impossible(result):
                continue  # The game has a result called “count”, but these are a tally's counts.
            is_loose = result.kind.is_called(column.title) == 1 and not column.chosen
            if is_loose and not column.has_data and not column.holds(result) and is_one_of_several:
                continue  # “Winner” has pupils' names, though the game has a result called “winners”.
            is_wanted = self.only in (None, result) and result not in picked
            if column.chosen or (is_wanted and not is_numbering and not self._is_a_sum(column, result)):
                named[column] = result
        return named

    def _named_by_words(self) -> dict[Column, SheetResult]:
        """Wins and losses, under any heading, belong to the result “win”, or to the only one that is a yes or a no."""
        able = [result for result in self.results if result.kind.is_yes_or_no and self.only in (None, result)]
        is_only_one = len(able) == 1
        able = able if is_only_one else [result for result in able if result.kind.is_called("win")]
        if len(able) != 1 or able[0] in self.named.values():
            return {}
        result, is_win = able[0], bool(able[0].kind.is_called("win"))
        named = {}
        for column in self.columns:
            if column.named or column.chosen or not column.texts:
                continue
            is_outcome = is_only_one and column.sense is Sense.VALUE and not column.numbers and column.holds(result)
            is_open = column.sense in (Sense.UNKNOWN, Sense.VALUE)
            has_win_words = is_open and all(plainly(each) in WINS or plainly(each) in LOSSES for each in column.texts)
            if is_outcome or (is_win and (column.sense is Sense.WINS or has_win_words)):
                named[column] = result
        return named

    def _is_a_sum(self, column: Column, result: SheetResult) -> bool:
        """Whether “Total” heads a sum of counts or of games, though the game has a result of that name."""
        others = [each for each in self.columns if each is not column and each.holds_counts]
        if column.sense is not Sense.TOTAL or not others:
            return False
        if any(each.sense is Sense.COUNT and each.at > column.at for each in others):
            return False
        first = others[0]
        if first.at < column.at and first.is_distinct and first.is_in_order and first.sense is not Sense.NUMBERING:
            is_long_list = len(first.texts) >= ROWS_THAT_SHOW_ORDER and not first.impossible(result)
            if first.sense is Sense.VALUE or first.lists_every_value(result) or is_long_list:
                return True  # The first column has a tally's values.
        parts = [each for each in others if each.sense is Sense.UNKNOWN and not each.named]
        return len(parts) > 1 and (column.is_mostly_impossible(result) or all(each.title.isdecimal() for each in parts))
