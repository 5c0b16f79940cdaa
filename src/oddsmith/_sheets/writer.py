"""Streams rows to a .csv or .xlsx file in the forms that Excel and Minitab read back as they were meant."""

import codecs
import csv
import io
import math
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from oddsmith._errors import OddsmithError
from oddsmith._sheets.scratch_files import replacing
from oddsmith._values import as_float, written

if TYPE_CHECKING:
    from xlsxwriter.worksheet import Worksheet

XLSX_ROWS = 1_048_575
"""The most rows that fit under the header of a worksheet."""
_XLSX_COLUMNS, _XLSX_TEXT = 16_384, 32_767
Cell = int | float | str | None
Prepared = str | list[Cell]
"""A row that is ready to be written: a line of a .csv file, or the cells of an .xlsx one."""


class Sheet(Protocol):
    """A file being written. A row that repeats need be prepared only once."""

    def prepare(self, values: Iterable[object]) -> Prepared: ...

    def add(self, rows: Iterable[Prepared]) -> None: ...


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
def sheet(path: Path, header: Sequence[str]) -> Iterator[Sheet]:
    """A new sheet under a header. It replaces `path` only if the block succeeds."""
    with replacing(path) as scratch, (_xlsx if path.suffix.lower() == ".xlsx" else _csv)(scratch) as writer:
        writer.add([writer.prepare(header)])
        yield writer


class _Csv:
    def __init__(self, file: io.TextIOBase) -> None:
        self.file = file
        self.ascii = True

    def prepare(self, values: Iterable[object]) -> str:
        line = io.StringIO()
        csv.writer(line).writerow(map(self._defused, values))
        self.ascii = self.ascii and line.getvalue().isascii()
        return line.getvalue()

    @staticmethod
    def _defused(value: object) -> Cell:
        """An apostrophe keeps text from being run as a formula."""
        text = cell(value)
        risky = isinstance(text, str) and (text.lstrip()[:1] in ("=", "+", "-", "@") or text[:1] in ("\t", "\r"))
        return f"'{text}" if risky else text

    def add(self, rows: Iterable[Prepared]) -> None:
        self.file.write("".join(cast(Iterable[str], rows)))


@contextmanager
def _csv(path: Path) -> Iterator[Sheet]:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        yield (writer := _Csv(file))
    if not writer.ascii:  # Excel needs a byte-order mark to read accents; other programs are happier without one.
        with path.rename(path.with_suffix(".bare")).open("rb") as bare, path.open("wb") as marked:
            marked.write(codecs.BOM_UTF8)
            shutil.copyfileobj(bare, marked)


class _Xlsx:
    def __init__(self, worksheet: "Worksheet") -> None:
        self.worksheet = worksheet
        self.rows = 0

    def prepare(self, values: Iterable[object]) -> list[Cell]:
        cells = list(map(cell, values))
        if len(cells) > _XLSX_COLUMNS or any(isinstance(each, str) and len(each) > _XLSX_TEXT for each in cells):
            raise OddsmithError("These results are too many or too long for an .xlsx file. Use a .csv file.")
        return cells

    def add(self, rows: Iterable[Prepared]) -> None:
        for cells in rows:
            for column, value in enumerate(cells):
                if isinstance(value, str):
                    self.worksheet.write_string(self.rows, column, value)
                    if not self.rows:
                        self.worksheet.set_column(column, column, max(10, len(value) + 2))
                elif value is not None:
                    self.worksheet.write_number(self.rows, column, value)
            self.rows += 1


@contextmanager
def _xlsx(path: Path) -> Iterator[Sheet]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    workbook = Workbook(path, {"constant_memory": True, "tmpdir": path.parent})
    worksheet = workbook.add_worksheet("Results")
    worksheet.set_row(0, None, workbook.add_format({"bold": True}))
    worksheet.freeze_panes(1, 0)
    try:
        yield _Xlsx(worksheet)
        workbook.close()
    except FileCreateError as error:
        raise error.args[0] from None
    finally:
        worksheet.row_data_fh.close()
