"""Streams rows to a .csv or .xlsx file in the forms that Excel and Minitab read back as they were meant."""

import codecs
import csv
import io
import math
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from oddsmith._errors import OddsmithError
from oddsmith._sheets.scratch_files import replacing
from oddsmith._values import as_float, written

XLSX_ROWS = 1_048_575
"""The most rows that fit under the header of a worksheet."""
_XLSX_COLUMNS, _XLSX_TEXT = 16_384, 32_767
Cell = int | float | str | None
_Prepared = TypeVar("_Prepared")


class Sheet(NamedTuple, Generic[_Prepared]):
    """A file being written. `add` takes rows from `prepare`, so a row that repeats need be prepared only once."""

    prepare: Callable[[Iterable[object]], _Prepared]
    add: Callable[[Iterable[_Prepared]], object]


def cell(value: object) -> Cell:
    """Yes and no are 1 and 0, so that they can be averaged. Spreadsheets would take 1/3 for a date, and 1,3 for 1.3."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int | float | Fraction):
        if value in (math.inf, -math.inf):
            return "infinite" if value > 0 else "minus infinite"
        if not math.isfinite(near := as_float(value)):
            return written(value)
        return int(value) if value == int(value) else near
    return written(value).replace(",", " ")


def check_sheet(path: Path, rows: int) -> None:
    """Refuse, before any work is done, a file that could not hold these rows."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise OddsmithError(f"Cannot write {path}: the name must end in .csv or .xlsx.")
    if path.suffix.lower() == ".xlsx" and rows > XLSX_ROWS:
        raise OddsmithError(f"An .xlsx file holds at most {XLSX_ROWS:,} rows, not {rows:,}. Use a .csv file.")


@contextmanager
def sheet(path: Path, header: Sequence[str]) -> Iterator[Sheet[Any]]:
    """A new sheet under a header. It replaces `path` only if the block succeeds."""
    with replacing(path) as scratch, (_xlsx if path.suffix.lower() == ".xlsx" else _csv)(scratch) as opened:
        writer: Sheet[Any] = opened
        writer.add([writer.prepare(header)])
        yield writer


def _defused(value: Cell) -> Cell:
    """An apostrophe keeps text from being run as a formula."""
    is_risky = isinstance(value, str) and (value.lstrip()[:1] in ("=", "+", "-", "@") or value[:1] in ("\t", "\r"))
    return f"'{value}" if is_risky else value


@contextmanager
def _csv(path: Path) -> Iterator[Sheet[str]]:
    is_ascii = True

    def prepare(values: Iterable[object]) -> str:
        nonlocal is_ascii
        line = io.StringIO()
        csv.writer(line).writerow(_defused(cell(value)) for value in values)
        is_ascii = is_ascii and line.getvalue().isascii()
        return line.getvalue()

    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        yield Sheet(prepare, lambda lines: file.write("".join(lines)))
    if not is_ascii:  # Excel needs a byte-order mark to read accents; other programs are happier without one.
        with path.rename(path.with_suffix(".bare")).open("rb") as bare, path.open("wb") as marked:
            marked.write(codecs.BOM_UTF8)
            shutil.copyfileobj(bare, marked)


def _xlsx_cells(values: Iterable[object]) -> list[Cell]:
    cells = list(map(cell, values))
    if len(cells) > _XLSX_COLUMNS or any(isinstance(each, str) and len(each) > _XLSX_TEXT for each in cells):
        raise OddsmithError("These results are too many or too long for an .xlsx file. Use a .csv file.")
    return cells


@contextmanager
def _xlsx(path: Path) -> Iterator[Sheet[list[Cell]]]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    workbook = Workbook(path, {"constant_memory": True, "tmpdir": path.parent})
    worksheet, row_numbers = workbook.add_worksheet("Results"), count()
    worksheet.set_row(0, None, workbook.add_format({"bold": True}))
    worksheet.freeze_panes(1, 0)

    def add(rows: Iterable[list[Cell]]) -> None:
        for cells, row in zip(rows, row_numbers, strict=False):
            for column, value in enumerate(cells):
                if isinstance(value, str):
                    worksheet.write_string(row, column, value)
                    if row == 0:
                        worksheet.set_column(column, column, max(10, len(value) + 2))
                elif value is not None:
                    worksheet.write_number(row, column, value)

    try:
        yield Sheet(_xlsx_cells, add)
        workbook.close()
    except FileCreateError as error:
        raise error.args[0] from None
    finally:
        worksheet.row_data_fh.close()
