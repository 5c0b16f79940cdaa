"""One sheet of a file, ready to be read by any plan, and how it looks under one."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from oddsmith._sheets.choices import (
    Choices,
    ColumnRead,
    Reading,
    RowRead,
    Use,
)
from oddsmith._sheets.columns import Column
from oddsmith._sheets.plans import Plan
from oddsmith._sheets.rows import Row, Sheet
from oddsmith._sheets.table import Table
from oddsmith._sheets.totals import Labels
from oddsmith._sheets.values import Result
from oddsmith._values import shortened, written

ROWS_SHOWN = 8


@dataclass(frozen=True)
class Source:
    """One sheet of a file, with its table found and its columns described."""

    path: Path
    sheet: Sheet
    table: Table
    labels: Labels
    columns: Sequence[Column]
    results: Sequence[Result]
    choices: Choices

    def role(self, column: Column, plan: Plan | None) -> str:
        """What a column holds, as an option would say it."""
        role = plan.roles.get(column, Use.SKIP) if plan else column.chosen
        if role is None:
            return ""
        return role.spelled_beside([each.name for each in self.results]) if isinstance(role, Use) else role.name

    def reading(self, plan: Plan | None = None) -> Reading:
        """The table's columns and first rows, before any game is read."""

        def words(column: Column) -> str:
            if plan and plan.result and column in plan.values:
                return f"games with {plan.result.name} = {said(plan.values[column])}"
            role = plan.roles.get(column, Use.SKIP) if plan else column.chosen
            return "" if role is None else role.words if isinstance(role, Use) else role.name

        body = [row for row in self.table.body if any(row.cells)]
        held = {plan.result} if plan and plan.result else set(plan.results.values()) if plan else set()
        return Reading(
            sheet=self.sheet.name,
            layout=plan.layout if plan else None,
            sideways=bool(self.table.turned),
            header=self.table.header.where if self.table.header else None,
            columns=tuple(ColumnRead(c.key, c.title, self.role(c, plan), words(c)) for c in self.columns),
            rows=tuple(self.shown(row) for row in (*body[:ROWS_SHOWN], *body[ROWS_SHOWN:][-1:])),
            result=held.pop().name if len(held) == 1 else None,
        )

    def shown(self, row: Row, why: str = "") -> RowRead:
        """A row's cells under the table's columns."""
        return RowRead(row.where, tuple(shortened(row.cell(column.at), 60) for column in self.columns), why)


def said(value: object) -> str:
    """A value in words, with yes and no for true and false."""
    return ("yes" if value else "no") if isinstance(value, bool) else written(value)
