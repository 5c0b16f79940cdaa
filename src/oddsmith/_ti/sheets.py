"""A list or a matrix from a spreadsheet or a text file."""

import re
from pathlib import Path

from oddsmith._errors import OddsmithError
from oddsmith._sheets.rows import Row, read_sheets
from oddsmith._sheets.spellings import Unreadable, read_decimal
from oddsmith._ti.values import Matrix, Value, rounded
from oddsmith._values import as_float, shortened

_NOT_A_TITLE = re.compile(r"(?i)#[A-Z/0]+[!?]?|nan|inf|n/a|[-\d.,]+(;[-\d.,]*)+")
_DECIMAL_COMMA = re.compile(r"-?(0,\d+|\d+,(\d\d?|\d{4,}))")
_FREE_SQUARES = ("free", "*")


def read_numbers(path: Path, kind: str) -> Value:
    """`kind` is that of the variable to be filled: "list", "matrix", or another, which takes what the file holds."""
    found = {}
    for sheet in read_sheets(path, megabytes=20):
        if not sheet.is_hidden and (rows := _numbers(list(sheet.rows), path, kind)):
            if sheet.hides_errors:
                raise OddsmithError(f"{path} may have an error such as #DIV/0! in a cell. Save it as .csv to see.")
            found[sheet.name] = rows
    if not found:
        raise OddsmithError(f"{path} has no numbers in it.")
    if len(found) > 1:
        raise OddsmithError(f"{path} has numbers on {len(found)} sheets. Save the one that you want as .csv.")
    (rows,) = found.values()
    width = max(map(len, rows.values()))
    is_grid = len(rows) > 1 and width > 1
    if is_grid and kind == "list":
        raise OddsmithError(f"{path} has several rows and columns. A list needs one row, or one column.")
    if not is_grid and kind != "matrix":
        return [number for row in rows.values() for number in row]
    for where, row in rows.items():
        if len(row) < width:
            raise OddsmithError(f"{path}, {where}: this row has {len(row)} of the matrix's {width} numbers.")
    return Matrix(rows.values())


def _numbers(rows: list[Row], path: Path, kind: str) -> dict[str, list[float]]:
    """The rows below any titles, by their places. In a matrix, a blank cell or a Bingo card's free square is 0."""
    has_decimal_commas = any(_DECIMAL_COMMA.fullmatch(text) for row in rows for text in row.cells)
    found: dict[str, list[float]] = {}
    for row in rows:
        where = f"{path}, {row.where}"
        texts = [text.strip('[]{}"`') for text in row.cells]
        while texts and not texts[-1]:
            texts.pop()
        numbers = [_number(text, where, has_decimal_commas) for text in texts]
        if not found and all(number is None for number in numbers) and not any(map(_NOT_A_TITLE.fullmatch, texts)):
            continue
        for text, number in zip(texts, numbers, strict=True):
            if text and number is None and (kind == "list" or text.lower() not in _FREE_SQUARES):
                raise OddsmithError(f"{where}: {shortened(text, 30)!r} is not a number.")
        if texts:
            found[row.where] = [number or 0.0 for number in numbers if number is not None or kind != "list"]
    return found


def _number(text: str, where: str, has_decimal_commas: bool) -> float | None:
    """1,200 could mean two things, unless other cells show that a comma is this file's decimal point."""
    try:
        number = read_decimal(text, whole="," in text and not has_decimal_commas)
    except Unreadable as cause:
        raise OddsmithError(f"{where}: {text!r} {cause}.") from None
    return None if number is None else rounded(as_float(number))
