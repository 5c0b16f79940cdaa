"""Reads a table of text from a spreadsheet, a delimited file, or columns typed with spaces between."""

import csv
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._files import decoded, read_bytes
from oddsmith._long_calls import interruptibly
from oddsmith._words.sheets import EXPORTED

MEGABYTES = 100
"""The largest file of results."""
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITERS = "\t;|,"
_ERROR_CELL = re.compile(rb' t="e"|value-type="error"')
_HIDDEN_CELLS = re.compile(rb'<(?:\w+:)?(?:row|col) [^>]*hidden="(?:1|true)"|table:visibility="(?:collapse|filter)"')
_TITLE = re.compile(r"[^\W\d][^\t;|,]*")
_THREE_WORDS = re.compile(r"(?:\b[^\W\d]{2,}:? (?:\w )?){2}[^\W\d]{2}")
MOST_ROWS, _MOST_CELLS = 5_000_000, 50_000_000
_ROWS_OF_TITLES = 20
_MOST_UNPACKED = 10
"""How many times its size limit a workbook may be once unzipped."""


class Place(str):
    """Where a row is, as people read it and type it in an option: `line 5`, or `sheet A, part 2, row 5`.

    It has a `sheet` only in a workbook of several, and a `part` only in a table that was cut into parts.
    """

    __slots__ = ("number", "part", "sheet", "unit")
    unit: str
    number: int
    sheet: str
    part: int

    def __new__(cls, unit: str, number: int, sheet: str = "", part: int = 0) -> "Place":
        text = f"part {part}, {unit} {number}" if part else f"{unit} {number}"
        place = str.__new__(cls, f"sheet {sheet}, {text}" if sheet else text)
        place.unit, place.number, place.sheet, place.part = unit, number, sheet, part
        return place

    def __reduce__(self) -> tuple[type["Place"], tuple[str, int, str, int]]:
        return Place, (self.unit, self.number, self.sheet, self.part)

    def in_part(self, part: int) -> "Place":
        return Place(self.unit, self.number, self.sheet, part)

    @property
    def key(self) -> str:
        """The shortest way to name it in `skip` or `keep`."""
        return str(self if self.sheet or self.part else self.number)

    def is_among(self, keys: Sequence[int | str]) -> bool:
        """Whether it is one of some numbers, ranges such as `8-20`, or places in full."""
        for key in keys:
            span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", str(key))
            if key == self or (span and int(span[1]) <= self.number <= int(span[2] or span[1])):
                return True
        return False


class Row(NamedTuple):
    """One row. In a row that is not `aligned`, an empty cell leaves no trace."""

    where: Place
    cells: list[str]
    aligned: bool = True

    @property
    def filled(self) -> list[str]:
        return [text for text in self.cells if text]

    def cell(self, at: int) -> str:
        """The text in a column, which is empty past the end of the row."""
        return self.cells[at] if at < len(self.cells) else ""


class Sheet(NamedTuple):
    """One sheet of a workbook, or the whole of a text file."""

    name: str
    rows: Iterator[Row]
    is_hidden: bool = False
    hides_errors: bool = False
    """Whether a cell that looks empty may hold an error such as #DIV/0!, which calamine gives as empty."""
    hides_cells: bool = False
    """Whether its workbook has hidden rows or columns, which calamine gives like any others."""
    is_exported: bool = False
    """Whether it says that it is one of the sheets that a living workbook simulates with."""


def is_workbook(data: bytes) -> bool:
    """Whether a file is a spreadsheet's own kind, and not text."""
    return data.startswith(_WORKBOOKS)


def read_sheets(path: Path, megabytes: int) -> list[Sheet]:
    """The sheets that have anything in them. The contents decide the format."""
    data = read_bytes(path, megabytes)
    if is_workbook(data):
        return _workbook(data, path, megabytes)
    text = decoded(data, path)
    return [Sheet("", _text(text, path), is_exported=EXPORTED in text[:100_000])]


def read_rows(path: Path, megabytes: int) -> Iterator[Row]:
    """Every row of every sheet that is not hidden or exported, blank rows too, with each cell stripped."""
    for sheet in read_sheets(path, megabytes):
        if not (sheet.is_hidden or sheet.is_exported):
            yield from sheet.rows


def _check_length(rows: int, path: Path) -> None:
    if rows > MOST_ROWS + 100:
        raise OddsmithError(f"Cannot read {path}: it has more than the limit of {MOST_ROWS:,} rows.")


def _stripped(text: str) -> str:
    return text.strip() if text.isascii() else text.strip().strip("\ufeff\u200b").strip()


def _workbook(data: bytes, path: Path, megabytes: int) -> list[Sheet]:
    from zipfile import BadZipFile, ZipFile

    try:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
    except ImportError:  # As in a browser.
        raise OddsmithError(f"{path} needs the installed Oddsmith. Save it as .csv, or paste its cells.") from None
    try:
        hides_errors, hides_cells = True, False  # An old .xls file cannot be searched for either.
        if data.startswith(b"PK"):
            archive = ZipFile(io.BytesIO(data))
            if sum(part.file_size for part in archive.infolist()) > megabytes * _MOST_UNPACKED * 10**6:
                raise OddsmithError(f"Cannot read {path}: it unpacks to more than {megabytes * _MOST_UNPACKED} MB.")
            hides_errors = any(_ERROR_CELL.search(archive.read(part)) for part in archive.infolist())
            hides_cells = any(_HIDDEN_CELLS.search(archive.read(part)) for part in archive.infolist())
        book = interruptibly(lambda: CalamineWorkbook.from_filelike(io.BytesIO(data)))
        sheets = interruptibly(lambda: {name: book.get_sheet_by_name(name) for name in book.sheet_names})
    except (BadZipFile, zlib.error, CalamineError) as error:
        raise OddsmithError(f"Cannot read {path}: it is damaged, locked, or not a spreadsheet ({error}).") from None
    hidden = {each.name for each in book.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
    sheets = {name: each for name, each in sheets.items() if each.height}
    _check_length(sum(each.height for each in sheets.values()), path)

    def rows(name: str) -> Iterator[Row]:
        each = sheets[name]
        if each.height * each.width > _MOST_CELLS:
            raise OddsmithError(f"Cannot read {path}: sheet {name} spans more than {_MOST_CELLS:,} cells.")
        sheet, (top, left) = name if len(sheets) > 1 else "", each.start or (0, 0)
        for number, row in enumerate([*each.to_python(), []], top + 1):
            cells = [str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell) for cell in row]
            yield Row(Place("row", number, sheet), [""] * left + list(map(_stripped, cells)))

    def is_exported(name: str) -> bool:
        return any(EXPORTED in row for row in sheets[name].to_python(nrows=_ROWS_OF_TITLES))

    return [Sheet(name, rows(name), name in hidden, hides_errors, hides_cells, is_exported(name)) for name in sheets]


def is_sentence(text: str) -> bool:
    """Whether some text has three words in a row, as instructions do and results do not."""
    return bool(_THREE_WORDS.search(text[:300]))


def _delimiter(text: str) -> str | None:
    """The mark that parts the cells on most lines of results, or None if spaces do.

    `csv.Sniffer` needs nine lines in ten to be alike, which titles, instructions and uneven lists are not.
    """
    lines = [line.strip(" ") for line in islice(io.StringIO(text[:500_000]), 2_000) if line.strip()]
    short = [line for line in lines if not is_sentence(line) or re.search(r"[\t;|,]\d+$", line)]
    lines = short if len(short) > 1 else lines
    untitled = list(dropwhile(_TITLE.fullmatch, lines))
    lines = untitled if len(untitled) > 1 else lines
    sample = [line for line in lines if re.search(r"\d", line)]
    sample = sample if len(sample) * 3 > len(lines) else lines
    usage = {mark: sum(mark in line for line in sample) for mark in _DELIMITERS}
    if any(re.search(r"\|\|\||[,;\t]\|", line) for line in sample):  # Those are a tally's strokes.
        usage["|"] = 0
    # Decimal commas can be on as many lines as the delimiter, so the comma loses a near tie.
    delimiter = next(mark for mark in _DELIMITERS if usage[mark] >= 0.7 * max(usage.values()))
    return delimiter if usage[delimiter] * 2 > len(sample) else None


def _text(text: str, path: Path) -> Iterator[Row]:
    _check_length(text.count("\n"), path)
    if (delimiter := _delimiter(text)) is None:
        yield from (Row(Place("line", at), line.split(), aligned=False) for at, line in enumerate(io.StringIO(text), 1))
        return
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield Row(Place("line", reader.line_num), list(map(_stripped, cells)))
    except csv.Error as error:
        raise OddsmithError(f"Cannot read {path}: {error}.") from None
