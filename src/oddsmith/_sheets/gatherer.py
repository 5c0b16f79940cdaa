"""Reads the games out of a table by one plan, and records how it did so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from oddsmith._progress import report
from oddsmith._sheets.choices import (
    GameRead,
    Layout,
    Reading,
    RowRead,
    Use,
)
from oddsmith._sheets.columns import Column
from oddsmith._sheets.doubts import Doubts
from oddsmith._sheets.games import ABSENT, Games, Value, Values, is_not_recorded, places
from oddsmith._sheets.headings import Sense, games_in
from oddsmith._sheets.plans import Plan
from oddsmith._sheets.rows import Row
from oddsmith._sheets.source import ROWS_SHOWN, Source
from oddsmith._sheets.spellings import Unreadable, count_in, read_count
from oddsmith._sheets.totals import A_TOTAL
from oddsmith._sheets.values import Result, wins_and_games
from oddsmith._values import shortened

_GAMES_SHOWN, _LEFT_OUT_SHOWN = 6, 50


class Gatherer:
    """Adds one table's games to `games`."""

    def __init__(self, source: Source, plan: Plan, games: Games) -> None:
        self.source, self.plan, self.games = source, plan, games
        self.table, self.choices = source.table, source.choices
        self.doubts = Doubts(source, plan)
        self._first: list[GameRead] = []
        self._left_out: list[RowRead] = []
        self._rows_left_out = 0
        self._zeros: list[str] = []
        self._known: dict[tuple[str, ...], Values] = {}
        self._results, self._pupils = plan.results, plan.having(Use.PUPIL)
        self._counts = plan.having(Use.COUNT)
        self._blank_is_no: set[Column] = set()
        marks = {text.casefold() for column in self._results for text in column.texts if not text.isdecimal()}
        self._cross_means = True if marks == {"x"} else False if marks & set("✓✔√") else None
        """An x is a yes where it is the only mark, and a no beside ticks."""
        self._pupil = ""
        self._ends = next((c.at for c in source.columns if c.title.casefold() == "ends" and c not in plan.roles), None)

    def gather(self) -> Reading:
        """Read every row, or raise UnclearSheet at the first that needs a person."""
        before = self.games.trials
        for row in self.table.above:
            why = "above the header" if self.table.header else "above the first game"
            self._leave_out(row, why, RowRead(row.where, (shortened(" ".join(filter(None, row.cells)), 60),), why))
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
            if self._pupils:  # A name may be written only beside its first game.
                self._pupil = row.cell(self._pupils[0].at) or self._pupil
            read_row(row)
        if self._zeros:
            self.games.notes.append(f"An empty cell was read as 0 or no: {places(self._zeros, len(self._zeros))}.")
        reading, why_of = self.source.reading(self.plan), {row.where: row.why for row in self._left_out}
        return replace(
            reading,
            rows=tuple(row._replace(why=why_of.get(row.where, "")) for row in reading.rows),
            trials=self.games.trials - before,
            first_games=tuple(self._first),
            left_out=tuple(self._left_out),
            rows_left_out=self._rows_left_out,
        )

    def _rows(self) -> Iterator[Row]:
        labels, reasons = self.source.labels, self.doubts.rows_left_out()
        body = [row for row in self.table.body if not reasons[row.where]]
        self._blank_is_no = self.doubts.columns_where_blank_is_no(body)
        self._check_totals(body, [row for row in self.table.body if reasons[row.where] == A_TOTAL])
        width = len(self.table.header.cells) if self.table.header else 0
        last = self.source.columns[-1].at + 1
        for row in chain(self.table.body, self.table.rest):
            if why := reasons[row.where] if row.where in reasons else labels.why_left_out(row):
                self._leave_out(row, why)
            elif any(row.cells[width or last :]) or (not row.aligned and 0 < len(row.cells) < width):
                others = f"the header has {width}" if width else f"the rows above have {last}"
                question = f"{self.source.path}, {row.where} has {len(row.cells)} cells, but {others}."
                raise self.doubts.unclear(
                    f"{question} Look for a missing or stray separator.", [self.doubts.without(row)], row
                )
            elif any(row.cells) or self._blank_is_no:
                yield row

    def _check_totals(self, rows: Sequence[Row], totals: Sequence[Row]) -> None:
        """Say where the sheet's own totals are not the sums of the counts that were read."""
        for column in self.plan.counted:
            added = sum(count_in(row.cell(column.at)) or 0 for row in rows)
            stated = [count for row in totals if (count := count_in(row.cell(column.at))) is not None]
            if stated and added not in (*stated, sum(stated)):
                self.games.notes.append(
                    f"The total in {totals[-1].where} is {stated[-1]:,}, but the counts in {column} "
                    f"add up to {added:,}."
                )
        beside = [c for c in self.source.columns if c.sense is Sense.TOTAL and c not in self.plan.roles]
        for row in rows if beside and len(self._counts) > 1 else ():
            added = sum(count_in(row.cell(column.at)) or 0 for column in self._counts)
            if count_in(text := row.cell(beside[0].at)) not in (None, added):
                self.games.notes.append(f"The total in {row.where} is {text}, but its counts add up to {added:,}.")
                break

    # One row, in each layout.

    def _leave_out(self, row: Row, why: str, shown: RowRead | None = None) -> None:
        self.games.skip([row], why)
        self._rows_left_out += 1
        is_title = shown is not None
        if len(self._left_out) < (ROWS_SHOWN if is_title else _LEFT_OUT_SHOWN):
            self._left_out.append(shown or self.source.shown(row, why))

    def _add(self, values: Values, where: str, times: int | None = None, pupil: str = "") -> None:
        self.games.add(values, where, times, pupil)
        if len(self._first) < _GAMES_SHOWN and times != 0:
            results = {name: value for name, value in zip(self.games.names, values, strict=True) if value is not ABSENT}
            self._first.append(GameRead(where, results, times or 1))

    def _one(self, result: Result, value: Value) -> Values:
        return tuple(value if name == result.name else ABSENT for name in self.games.names)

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

    def _values(self, row: Row) -> Values | None:
        """The results in a row, or None if it has none."""
        texts = tuple([row.cell(column.at) for column in self._results])
        if self._blank_is_no:
            self._zeros += [row.where for column in self._blank_is_no if not row.cell(column.at)][:1]
        if texts not in self._known:
            found = {each.name: self._value(row, c, row.cell(c.at)) for c, each in self._results.items()}
            is_empty = all(value is ABSENT for value in found.values())
            self._known[texts] = () if is_empty else tuple(found.get(name, ABSENT) for name in self.games.names)
        return self._known[texts] or None

    def _game(self, row: Row) -> None:
        if self._ends is not None and row.cell(self._ends).casefold() in ("0", "false", "no"):
            self._leave_out(row, "a game that was cut off")
        elif len(self._results) == 1 and self._has_a_run(row):
            self._cells(row)
        elif values := self._values(row):
            self._add(
                values,
                self.table.place(row, next(iter(self._results)).at) if self.table.turned else row.where,
                pupil=self._pupil,
            )
        else:
            self._leave_out(row, "no result")

    def _has_a_run(self, row: Row) -> bool:
        ((column, result),) = self._results.items()
        return len(text := row.cell(column.at)) > 1 and len(result.games_in(text)) > 1

    def _cells(self, row: Row) -> None:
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
                    self._add(self._one(result, value), where, pupil=pupil)
        if self.games.trials == before:
            self._leave_out(row, "no result")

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

    def _tally(self, row: Row) -> None:
        if not (values := self._values(row)):
            return self._leave_out(row, "no result")
        counts = [self._count(row, column) for column in self._counts]
        if all(count is None for count in counts):
            return self._leave_out(row, "not recorded")
        return self._add(values, row.where, sum(filter(None, counts)))

    def _counted_values(self, row: Row) -> None:
        assert self.plan.result
        if not any(row.cell(column.at) for column in self._counts):
            return self._leave_out(row, "no result")
        must_ask = len(self._counts) == 2 and any(
            (count_in(row.cell(c.at)) or 0) > 1 and row.cell(c.at).isdecimal() for c in self._counts
        )
        counts = [self._count(row, column, must_ask=must_ask) for column in self._counts]
        if None in counts:
            return self._leave_out(row, "not recorded")
        for column, count in zip(self._counts, counts, strict=True):
            self._add(self._one(self.plan.result, self.plan.values[column]), self.table.place(row, column.at), count)
        return None

    def _wins(self, row: Row) -> None:
        result, played = self.plan.result, self.plan.having(Use.GAMES)
        (column,) = self.plan.having(Use.WINS) or self.plan.having(Use.LOSSES)
        assert result
        if not any(row.cell(each.at) for each in (*played, column)):
            return self._leave_out(row, "no result")
        if played and not row.cell(played[0].at):
            raise self.doubts.mistake(row, played[0], "is empty, so the number of games is not known")
        games = self._count(row, played[0]) if played else games_in(column.title)
        hits: int | None
        if both := wins_and_games(row.cell(column.at)):
            hits, games = both
        else:
            hits = self._count(row, column, must_ask=games != 0)
        if hits is None or games is None:
            return self._leave_out(row, "not recorded")
        if hits > games:
            raise self.doubts.mistake(row, column, f"is more than the {games} games of that row")
        wins = hits if self.plan.roles[column] is Use.WINS else games - hits
        self._add(self._one(result, result.yes_or_no(True)), row.where, wins)
        return self._add(self._one(result, result.yes_or_no(False)), row.where, games - wins)
