"""Positions, and which cells can be taken from one. Cells are numbered from 0 in reading order."""

from collections.abc import Container
from typing import NamedTuple

Board = tuple[tuple[int, ...], ...]


class Position(NamedTuple):
    board: Board
    taken: tuple[int, ...] = ()
    """In order of cell number, so that a position does not depend on how it was reached."""
    last: int | None = None

    @property
    def mover(self) -> str:
        return "AB"[len(self.taken) % 2]

    def worth(self, cell: int) -> int:
        row, column = divmod(cell, len(self.board[0]))
        return self.board[row][column]


def within_reach(rows: int, columns: int, taken: Container[int], last: int | None) -> list[int]:
    """The bottom row to begin with; then the last cell's row and column, as far as the first taken cell each way."""
    if last is None:
        return list(range((rows - 1) * columns, rows * columns))
    left = last - last % columns
    up, down = range(last - columns, -1, -columns), range(last + columns, rows * columns, columns)
    cells = []
    for way in (up, range(last - 1, left - 1, -1), range(last + 1, left + columns), down):
        for cell in way:
            if cell in taken:
                break
            cells.append(cell)
    return sorted(cells)
