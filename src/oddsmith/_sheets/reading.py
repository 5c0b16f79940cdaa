"""Reads a table of text from a spreadsheet, a delimited file, or columns typed with spaces between."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._files import decoded, read_bytes

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITERS = "\t;|,"
_MOST_UNPACKED = 20
"""How many times its size limit a workbook may be once unzipped."""


class Row(NamedTuple):
    """One row. In a row that is not `aligned`, an empty cell leaves no trace."""

    where: str
    cells: list[str]
    aligned: bool = True


def is_workbook(data: bytes) -> bool:
    """Whether a file is a spreadsheet's own kind, and not text."""
    return data.startswith(_WORKBOOKS)


def read_rows(path: Path, megabytes: int) -> list[Row]:
    """Every row of every sheet, blank ones too, with each cell stripped. The contents decide the format."""
    data = read_bytes(path, megabytes)
    if is_workbook(data):
        return list(_workbook(data, path, megabytes))
    try:
        return list(_text(decoded(data, path)))
    except csv.Error as error:
        raise OddsmithError(f"Cannot read {path}: {error}.") from None


def _stripped(text: str) -> str:
    return text.strip().strip("\ufeff\u200b").strip()


def _workbook(data: bytes, path: Path, megabytes: int) -> Iterator[Row]:
    from zipfile import BadZipFile, ZipFile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        parts = ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
        if sum(part.file_size for part in parts) > megabytes * _MOST_UNPACKED * 10**6:
            raise OddsmithError(f"Cannot read {path}: it unpacks to more than {megabytes * _MOST_UNPACKED} MB.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
    except (BadZipFile, CalamineError) as error:
        raise OddsmithError(f"Cannot read {path}: it is damaged, locked, or not a spreadsheet ({error}).") from None
    for name, rows in sheets.items():
        sheet = f"sheet {name}, " if sum(map(bool, sheets.values())) > 1 else ""
        for number, row in enumerate([*rows, []], 1):
            cells = [str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell) for cell in row]
            yield Row(f"{sheet}row {number}", list(map(_stripped, cells)))


def _text(text: str) -> Iterator[Row]:
    lines = text.split("\n")
    # The delimiter is on the most lines. Decimal commas can be on as many, so the comma loses a near tie.
    sample = [line.strip(" ") for line in lines[:2_000] if re.search(r"\d", line)]
    usage = {mark: sum(mark in line for line in sample) for mark in _DELIMITERS}
    delimiter = next(mark for mark in _DELIMITERS if usage[mark] >= 0.7 * max(usage.values()))
    if usage[delimiter] * 2 <= len(sample):
        yield from (Row(f"line {number}", line.split(), aligned=False) for number, line in enumerate(lines, 1))
        return
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        yield Row(f"line {reader.line_num}", list(map(_stripped, cells)))
