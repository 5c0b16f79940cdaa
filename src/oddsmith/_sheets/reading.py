"""Reads a table of text from a spreadsheet, a delimited file, or columns typed with spaces between."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._files import decoded, read_bytes

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITERS = "\t;|,"
MOST_ROWS, _MOST_CELLS = 5_000_000, 50_000_000
_MOST_UNPACKED = 10
"""How many times its size limit a workbook may be once unzipped."""


class Row(NamedTuple):
    """One row. In a row that is not `aligned`, an empty cell leaves no trace."""

    where: str
    cells: list[str]
    aligned: bool = True
    sheet: str = ""


def is_workbook(data: bytes) -> bool:
    """Whether a file is a spreadsheet's own kind, and not text."""
    return data.startswith(_WORKBOOKS)


def read_rows(path: Path, megabytes: int) -> Iterator[Row]:
    """Every row of every sheet, blank ones too, with each cell stripped. The contents decide the format."""
    data = read_bytes(path, megabytes)
    try:
        yield from _workbook(data, path, megabytes) if is_workbook(data) else _text(decoded(data, path), path)
    except csv.Error as error:
        raise OddsmithError(f"Cannot read {path}: {error}.") from None


def _too_long(path: Path) -> OddsmithError:
    return OddsmithError(f"Cannot read {path}: it has more than the limit of {MOST_ROWS:,} rows.")


def _stripped(text: str) -> str:
    return text.strip() if text.isascii() else text.strip().strip("\ufeff\u200b").strip()


def _workbook(data: bytes, path: Path, megabytes: int) -> Iterator[Row]:
    from zipfile import BadZipFile, ZipFile

    try:
        from python_calamine import CalamineError, CalamineWorkbook
    except ImportError:  # As in a browser.
        raise OddsmithError(f"{path} needs the installed Oddsmith. Save it as .csv, or paste its cells.") from None
    try:
        parts = ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
        if sum(part.file_size for part in parts) > megabytes * _MOST_UNPACKED * 10**6:
            raise OddsmithError(f"Cannot read {path}: it unpacks to more than {megabytes * _MOST_UNPACKED} MB.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: book.get_sheet_by_name(name) for name in book.sheet_names}
    except (BadZipFile, CalamineError) as error:
        raise OddsmithError(f"Cannot read {path}: it is damaged, locked, or not a spreadsheet ({error}).") from None
    sheets = {name: each for name, each in sheets.items() if each.height}
    if sum(each.height for each in sheets.values()) > MOST_ROWS + 100:
        raise _too_long(path)
    for name, each in sheets.items():
        if each.height * each.width > _MOST_CELLS:
            raise OddsmithError(f"Cannot read {path}: sheet {name} spans more than {_MOST_CELLS:,} cells.")
        sheet, (top, left) = f"sheet {name}, " if len(sheets) > 1 else "", each.start or (0, 0)
        for number, row in enumerate([*each.to_python(), []], top + 1):
            cells = [str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell) for cell in row]
            yield Row(f"{sheet}row {number}", [""] * left + list(map(_stripped, cells)), sheet=name)


def _text(text: str, path: Path) -> Iterator[Row]:
    if text.count("\n") > MOST_ROWS + 100:
        raise _too_long(path)
    # The delimiter is on the most lines. Decimal commas can be on as many, so the comma loses a near tie.
    lines = [line.strip(" ") for line in islice(io.StringIO(text[:500_000]), 2_000) if line.strip()]
    sample = [line for line in lines if re.search(r"\d", line)]
    sample = sample if len(sample) * 3 > len(lines) else lines
    usage = {mark: sum(mark in line for line in sample) for mark in _DELIMITERS}
    usage["|"] *= not any(re.search(r"\|\|\||[,;\t]\|", line) for line in sample)  # Those are a tally's strokes.
    delimiter = next(mark for mark in _DELIMITERS if usage[mark] >= 0.7 * max(usage.values()))
    if usage[delimiter] * 2 <= len(sample):
        yield from (Row(f"line {at}", line.split(), aligned=False) for at, line in enumerate(io.StringIO(text), 1))
        return
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        yield Row(f"line {reader.line_num}", list(map(_stripped, cells)))
