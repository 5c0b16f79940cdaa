"""One sheet of a file, ready to be read by any plan: how it looks under one, and how to ask about it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from oddsmith._sheets.choices import Choices, ColumnRead, Offer, Reading, RowRead, UnclearSheet, Use
from oddsmith._sheets.columns import Column, Role
from oddsmith._sheets.labels import Labels
from oddsmith._sheets.plans import Plan
from oddsmith._sheets.rows import Row, Sheet
from oddsmith._sheets.table import Table
from oddsmith._sheets.values import SheetResult
from oddsmith._values import shortened
from oddsmith._words import sheets as words

ROWS_SHOWN = 8


@dataclass(frozen=True)
class Source:
    """One sheet of a file, with its table found and its columns described."""

    path: Path
    sheet: Sheet
    table: Table
    labels: Labels
    columns: Sequence[Column]
    results: Sequence[SheetResult]
    choices: Choices

    def spelled(self, role: Role) -> str:
        """What a column holds, as an option would say it."""
        return role.spelled_beside([each.name for each in self.results]) if isinstance(role, Use) else role.name

    def reading(self, plan: Plan | None = None) -> Reading:
        """The table's columns, its first rows and its last, before any game is read."""
        body = [row for row in self.table.body if any(row.cells)]
        return Reading(
            sheet=self.sheet.name,
            layout=plan.layout if plan else None,
            sideways=bool(self.table.turned),
            header=self.table.header.where if self.table.header else None,
            columns=tuple(self._column_read(column, plan) for column in self.columns),
            rows=tuple(self.shown(row) for row in (*body[:ROWS_SHOWN], *body[ROWS_SHOWN:][-1:])),
            result=plan.sole_result if plan else None,
        )

    def _column_read(self, column: Column, plan: Plan | None) -> ColumnRead:
        role = plan.roles.get(column, Use.SKIP) if plan else column.chosen
        if role is None:
            return ColumnRead(column.key, column.title, "", "")
        if plan and plan.result and column in plan.values:
            meaning = words.games_with(plan.result.name, plan.values[column])
        else:
            meaning = role.words
        return ColumnRead(column.key, column.title, self.spelled(role), meaning)

    def shown(self, row: Row, why: str = "") -> RowRead:
        """A row's cells under the table's columns."""
        return RowRead(row.where, tuple(shortened(row.cell(column.at), 60) for column in self.columns), why)

    def unclear(
        self, question: str, offers: Iterable[Offer] = (), plan: Plan | None = None, row: Row | None = None
    ) -> UnclearSheet:
        """A question, with the sheet as it would be read by a plan, and with the `row` in question shown."""
        reading = self.reading(plan)
        if row and all(each.where != row.where for each in reading.rows):
            reading = replace(reading, rows=(*reading.rows[:ROWS_SHOWN], self.shown(row)))
        return UnclearSheet(question, list(offers), reading)
