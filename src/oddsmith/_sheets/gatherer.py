"""Reads the games out of a table by one plan, and records how it did so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from oddsmith._progress import report
from oddsmith._sheets.choices import GameRead, Layout, Reading, RowRead, Use
from oddsmith._sheets.columns import Column
from oddsmith._sheets.doubts import Doubts
from oddsmith._sheets.games import ABSENT, Games, Value, Values, is_not_recorded
from oddsmith._sheets.headings import Sense, games_in
from oddsmith._sheets.plans import Plan
from oddsmith._sheets.rows import Row
from oddsmith._sheets.source import ROWS_SHOWN, Source
from oddsmith._sheets.spellings import Unreadable, count_in, read_count
from oddsmith._sheets.values import wins_and_games
from oddsmith._values import shortened
from oddsmith._words import sheets as words
from oddsmith._words.class_results import Few

_GAMES_SHOWN, _LEFT_OUT_SHOWN = 6, 50


class Gatherer:
    """Adds one table's games to `games`."""

    def __init__(self, source: Source, plan: Plan, games: Games) -> None:
        self.source, self.plan, self.games = source, plan, games
        self.table, self.choices = source.table, source.choices
        self.doubts = Doubts(source, plan)
        self._results, self._counts = plan.results, plan.having(Use.COUNT)
        unused = [column for column in source.columns if column not in plan.roles]
        self._ends = next((column for column in unused if column.title.casefold() == "ends"), None)
        self._totals = next((column for column in unused if column.sense is Sense.TOTAL), None)
        self._cross_means = _meaning_of_a_cross(list(self._results))
        self._reasons = self.doubts.rows_left_out()
        self._blank_is_no = self.doubts.columns_where_blank_is_no(self._rows_with(""))
        self._known: dict[tuple[str, ...], Values] = {}
        self._pupil = ""
        self._first: list[GameRead] = []
        self._left_out: list[RowRead] = []
        self._rows_left_out = 0
        self._zeros: list[str] = []

    def gather(self) -> Reading:
        """Read every row, or raise UnclearSheet at the first that needs a person."""
        before, pupils, counted = self.games.trials, self.plan.having(Use.PUPIL), self.plan.counted
        self._check_totals()
        for row in self.table.above:
            self._leave_out(row, words.ABOVE_THE_HEADER if self.table.header else words.ABOVE_THE_GAMES, is_title=True)
        read_row = {
            Layout.GAMES: self._game,
            Layout.LIST: self._cells,
            Layout.TALLY: self._tally,
            Layout.COUNTS: self._counted_values,
            Layout.WINS: self._wins,
        }[self.plan.layout]
        for done, row in enumerate(self._rows()):
            if not done % 20_000:
                report("Reading rows", done)
            if pupils:  # A name may be written only beside its first game.
                self._pupil = row.cell(pupils[0].at) or self._pupil
            if self.plan.result and not any(row.cell(column.at) for column in counted):
                self._leave_out(row, words.NO_RESULT)
            elif why := read_row(row):
                self._leave_out(row, why)
        if self._zeros:
            self.games.notes.append(words.empty_cells(Few.of(self._zeros)))
        reading, why_of = self.source.reading(self.plan), {row.where: row.why for row in self._left_out}
        return replace(
            reading,
            rows=tuple(row._replace(why=why_of.get(row.where, "")) for row in reading.rows),
            trials=self.games.trials - before,
            first_games=tuple(self._first),
            left_out=tuple(self._left_out),
            rows_left_out=self._rows_left_out,
        )

    def _rows_with(self, reason: str) -> list[Row]:
        return [row for row in self.table.body if self._reasons[row.where] == reason]

    def _rows(self) -> Iterator[Row]:
        """The rows that may hold games."""
        titles = len(self.table.header.cells) if self.table.header else 0
        width = titles or self.source.columns[-1].at + 1
        for row in chain(self.table.body, self.table.rest):
            why = self._reasons[row.where] if row.where in self._reasons else self.source.labels.why_left_out(row)
            if why:
                self._leave_out(row, why)
            elif any(row.cells[width:]) or (not row.aligned and 0 < len(row.cells) < titles):
                raise self.doubts.wrong_width(row, width)
            elif any(row.cells) or self._blank_is_no:
                yield row

    def _check_totals(self) -> None:
        """Say where the sheet's own totals are not the sums of the counts that were read."""
        rows, totals = self._rows_with(""), self._rows_with(words.A_TOTAL)
        for column in self.plan.counted:
            added = sum(map(column.count_in, rows))
            stated = [count for row in totals if (count := count_in(row.cell(column.at))) is not None]
            if stated and added not in (*stated, sum(stated)):
                self.games.notes.append(words.wrong_column_total(totals[-1].where, stated[-1], str(column), added))
        if self._totals and len(self._counts) > 1:
            for row in rows:
                added, text = sum(column.count_in(row) for column in self._counts), row.cell(self._totals.at)
                if count_in(text) not in (None, added):
                    self.games.notes.append(words.wrong_row_total(row.where, text, added))
                    break

    def _leave_out(self, row: Row, why: str, *, is_title: bool = False) -> None:
        self.games.skip(row.where, why)
        self._rows_left_out += 1
        if is_title and len(self._left_out) < ROWS_SHOWN:
            self._left_out.append(RowRead(row.where, (shortened(" ".join(row.filled), 60),), why))
        elif not is_title and len(self._left_out) < _LEFT_OUT_SHOWN:
            self._left_out.append(self.source.shown(row, why))

    def _add(self, values: Values, where: str, times: int | None = None, pupil: str = "") -> None:
        self.games.add(values, where, times, pupil)
        if len(self._first) < _GAMES_SHOWN and times != 0:
            self._first.append(GameRead(where, self.games.results_in(values), times or 1))

    # One cell

    def _value(self, row: Row, column: Column, text: str) -> Value:
        result = self._results[column]
        if is_not_recorded(text):
            return ABSENT
        if not text and column in self._blank_is_no:
            return result.yes_or_no(False)
        if text in ("x", "X") and result.is_two_way and self._cross_means is not None:
            return result.yes_or_no(self._cross_means)
        try:
            value = result.read(text)
        except Unreadable as cause:
            raise self.doubts.mistake(row, column, cause) from None
        return ABSENT if value is None and not result.may_not_apply else value

    def _count(self, row: Row, column: Column, *, must_ask: bool = False) -> int | None:
        """A cell's count, or None for an empty cell that was not recorded."""
        if (text := row.cell(column.at)) not in ("", "-", "–"):
            if re.fullmatch("1{3,}", text) and all(set(each) <= set("1|/Il卌 ") for each in column.texts[:50]):
                raise self.doubts.mistake(row, column, "could be a number or a tally's strokes. Write strokes as |")
            try:
                return read_count(text)
            except Unreadable as cause:
                raise self.doubts.mistake(row, column, cause) from None
        if self.choices.blank == "skip":
            return None
        if self.choices.blank is None and (must_ask or self.source.sheet.hides_errors):
            raise self.doubts.blank_question(row, column, "0")
        self._zeros.append(self.table.place(row, column.at))
        return 0

    # One row, in each layout. Each adds the row's games, or else gives the reason to leave it out.

    def _values(self, row: Row) -> Values:
        """The results in a row, or () if it has none. Rows repeat, so each different one is read only once."""
        texts = tuple([row.cell(column.at) for column in self._results])
        if self._blank_is_no and not all(row.cell(column.at) for column in self._blank_is_no):
            self._zeros.append(row.where)
        if texts not in self._known:
            found = {each.name: self._value(row, column, row.cell(column.at)) for column, each in self._results.items()}
            self._known[texts] = () if set(found.values()) == {ABSENT} else self.games.values_of(found)
        return self._known[texts]

    def _game(self, row: Row) -> str | None:
        if self._ends and row.cell(self._ends.at).casefold() in ("0", "false", "no"):
            return words.CUT_OFF
        column = next(iter(self._results))
        text = row.cell(column.at)
        if len(self._results) == 1 and len(text) > 1 and len(self._results[column].games_in(text)) > 1:
            return self._cells(row)
        if not (values := self._values(row)):
            return words.NO_RESULT
        self._add(values, self.table.place(row, column.at) if self.table.turned else row.where, pupil=self._pupil)
        return None

    def _cells(self, row: Row) -> str | None:
        before = self.games.trials
        for column, result in self._results.items():
            where, text = self.table.place(row, column.at), row.cell(column.at)
            if not text and column not in self._blank_is_no:
                continue
            if not text:
                self._zeros.append(where)
            pupil = self._pupil or (f"column {column.at + 1} ({column.title})" if column.title else "")
            for game in result.games_in(text):
                if (value := self._value(row, column, game)) is not ABSENT:
                    self._add(self.games.values_of({result.name: value}), where, pupil=pupil)
        return words.NO_RESULT if self.games.trials == before else None

    def _tally(self, row: Row) -> str | None:
        if not (values := self._values(row)):
            return words.NO_RESULT
        counts = [self._count(row, column) for column in self._counts]
        if all(count is None for count in counts):
            return words.NOT_RECORDED
        self._add(values, row.where, sum(filter(None, counts)))
        return None

    def _counted_values(self, row: Row) -> str | None:
        assert self.plan.result
        # Beside “7 heads”, an empty cell for tails is more likely to be forgotten than to be 0.
        has_many = any(column.count_in(row) > 1 and row.cell(column.at).isdecimal() for column in self._counts)
        counts = [self._count(row, column, must_ask=has_many and len(self._counts) == 2) for column in self._counts]
        if None in counts:
            return words.NOT_RECORDED
        for column, count in zip(self._counts, counts, strict=True):
            values = self.games.values_of({self.plan.result.name: self.plan.values[column]})
            self._add(values, self.table.place(row, column.at), count)
        return None

    def _wins(self, row: Row) -> str | None:
        result, played = self.plan.result, self.plan.having(Use.GAMES)
        (column,) = self.plan.having(Use.WINS, Use.LOSSES)
        assert result
        if played and not row.cell(played[0].at):
            raise self.doubts.mistake(row, played[0], "is empty, so the number of games is not known")
        games = self._count(row, played[0]) if played else games_in(column.title)
        hits: int | None
        if both := wins_and_games(row.cell(column.at)):
            hits, games = both
        else:
            hits = self._count(row, column, must_ask=games != 0)
        if hits is None or games is None:
            return words.NOT_RECORDED
        if hits > games:
            raise self.doubts.mistake(row, column, f"is more than the {games} games of that row")
        wins = hits if self.plan.roles[column] is Use.WINS else games - hits
        for is_win, count in ((True, wins), (False, games - wins)):
            self._add(self.games.values_of({result.name: result.yes_or_no(is_win)}), row.where, count)
        return None


def _meaning_of_a_cross(columns: Sequence[Column]) -> bool | None:
    """An x is a yes where it is the only mark, and a no beside ticks."""
    marks = {text.casefold() for column in columns for text in column.texts if not text.isdecimal()}
    if marks == {"x"}:
        return True
    return False if marks & set("✓✔√") else None
