"""The worked steps behind an answer."""

from collections.abc import Iterator, Sequence

from oddsmith._explain.steps import Step
from oddsmith._show.document import Block, Equations, Formula, Paragraph, Section, Styled, Table, Text, Working
from oddsmith._show.layouts.room import Room
from oddsmith._words import remarks

_TIGHT_ROWS, _TIGHT_COLUMNS, _TIGHT_LINES = 26, 13, 12


def working(steps: Sequence[Step], room: Room) -> Working:
    """Numbered steps. Where room is tight, a very long table or list is cut, and says so."""
    return Working([Section(list(_step(step, room)), step.title) for step in steps])


def _step(step: Step, room: Room) -> Iterator[Block]:
    table, lines = step.table, step.lines
    if room.is_tight:
        table, lines = tuple(row[:_TIGHT_COLUMNS] for row in table[:_TIGHT_ROWS]), lines[:_TIGHT_LINES]

    def cell(row: int, column: int) -> Text:
        formula = Formula(table[row][column])
        return Styled(formula, "marked") if (row, column) in step.marked else formula

    if step.text:
        yield Paragraph(step.text)
    if table:
        header, *rows = ([cell(row, column) for column in range(len(cells))] for row, cells in enumerate(table))
        yield Table(step.title, header, rows, "compact")
    if lines:
        yield Equations(f"{step.title}: equations", lines)
    if (table, lines) != (step.table, step.lines):
        yield Paragraph(remarks.WORKING_IS_CUT, "note")
