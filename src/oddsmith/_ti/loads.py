"""Fills a variable before a run: from typed values, a calculator's file, a spreadsheet or a text file."""

import re
from pathlib import Path

from oddsmith._errors import OddsmithError
from oddsmith._files import read_bytes
from oddsmith._sheets.rows import Row, read_sheets
from oddsmith._sheets.spellings import Unreadable, read_decimal
from oddsmith._ti import containers
from oddsmith._ti.expressions import evaluated
from oddsmith._ti.files import variable
from oddsmith._ti.memory import Memory, kind_of
from oddsmith._ti.values import Error, Matrix, Value, rounded
from oddsmith._values import as_float, shortened

_NOT_A_TITLE = re.compile(r"(?i)#[A-Z/0]+[!?]?|nan|inf|n/a|[-\d.,]+(;[-\d.,]*)+")
_DECIMAL_COMMA = re.compile(r"-?(0,\d+|\d+,(\d\d?|\d{4,}))")
_FREE_SQUARES = ("free", "*")


def load(memory: Memory, typed_name: str, given: Path | str) -> None:
    """Give a variable the contents of a file, or typed values."""
    name = variable(typed_name)
    kind = kind_of(name)
    try:
        value = _from_file(given, name) if isinstance(given, Path) else _typed(given, kind, memory)
        if kind == "variable" and isinstance(value, Matrix):
            name = variable(f"[{name}]")
        if kind == "variable" and isinstance(value, list):
            raise Error("DATA TYPE", "A letter holds one number, written with no comma. For a list, use L1 to L6.")
        memory.store(name, [value] if kind == "list" and isinstance(value, float) else value)
    except Error as error:
        raise OddsmithError(f"Cannot load {typed_name}. {error.explanation}") from None
    except (ArithmeticError, ValueError, RecursionError):
        raise OddsmithError(f"Cannot load {typed_name}: a value is out of range.") from None


def _typed(text: str, kind: str, memory: Memory) -> Value:
    """An expression, or one of the short forms `1..6`, `3x4`, `1,2,3` and `1,2/3,4`."""
    if kind == "text":
        return text.strip('"')
    if size := re.fullmatch(r"\s*(\d\d?)\s*[x×]\s*(\d\d?)\s*", text):
        return Matrix([[0.0] * int(size[2]) for _ in range(int(size[1]))])
    if span := re.fullmatch(r"\s*(-?\d+)\s*(?:\.\.\.?|…)\s*(-?\d+)\s*", text):
        text = f"seq(X,X,{span[1]},{span[2]})"
    elif re.fullmatch(r"[-\d.,\s/;]+", text):
        if kind == "matrix" or (kind == "variable" and "/" in text and "," in text):
            text = "[[" + "][".join(map(_with_commas, re.split(r"[/;]", text))) + "]]"
        elif "," in _with_commas(text):
            text = "{" + _with_commas(text) + "}"
    return evaluated(text, memory)


def _with_commas(row: str) -> str:
    return re.sub(r"[,\s]+", ",", row.strip(" ,"))


def _from_file(path: Path, name: str) -> Value:
    """Of a calculator's file, its only variable, or else the one of this name."""
    data = read_bytes(path, megabytes=20)
    if not data.startswith(containers.CONTAINER):
        return _from_sheet(path, kind_of(name))
    found = {entry.name: entry for entry in containers.entries(data, path) if entry.kind in containers.DATA}
    if not found:
        raise OddsmithError(f"{path} holds no list or matrix of real numbers.")
    if len(found) > 1 and name not in found:
        raise OddsmithError(f"{path} holds {shortened(', '.join(found), 200)}, but no {name}.")
    return containers.value_of(found.get(name) or next(iter(found.values())), path)


def _from_sheet(path: Path, kind: str) -> Value:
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
