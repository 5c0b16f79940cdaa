"""Finds the header among a sheet's first rows. A title may name a result too, and "Win" may be a name or a game."""

from collections.abc import Sequence
from contextlib import suppress

from oddsmith._sheets.reading import Row
from oddsmith._sheets.spellings import COUNTS, LABELS, LOSSES, PUPILS, TOTALS, VERDICTS, WINS, Kind, Unreadable, plainly

COUNT = Kind("count", "", [0])
Columns = dict[int, Kind]


def cell(row: Row, at: int | None) -> str:
    return row.cells[at] if at is not None and at < len(row.cells) else ""


def reads(kind: Kind, text: str) -> bool:
    """Whether some text is plainly a value of a result."""
    with suppress(Unreadable):
        return bool(text) and (not isinstance(value := kind.read(text), str) or value in kind.examples)
    return False


def _is_win_or_loss(text: str) -> bool:
    return plainly(text) in WINS | LOSSES


def named(row: Row, kinds: Sequence[Kind]) -> Columns:
    """The results that a row names, if it is a header."""
    found: Columns = {}
    cells = row.cells if row.aligned or len(row.cells) > 8 else [*row.cells, " ".join(row.cells)]
    for kind in kinds:
        fits = [kind.is_called(title) if title else 0 for title in cells[:2000]]
        if len(cells) > len(row.cells) and fits[-1]:  # Several words that are one title.
            return {0: kind}
        if kind.name == "total" and "sum" in (words := list(map(plainly, cells[:2000]))):
            fits = [2 * (word == "sum") for word in words]  # Beside a sum, a total is a count.
        best = max(fits)
        found |= {at: kind for at, fit in enumerate(fits) if fit == best > 0 and (fit == 2 or at not in found)}
    verdicts = [kind for kind in kinds if kind.is_yes_or_no and kind not in found.values()]
    if len(verdicts) == 1:
        found = {at: verdicts[0] for at, title in enumerate(row.cells) if plainly(title) in VERDICTS} | found
    return found


def _is_a_game(head: Sequence[Row], at: int, columns: Columns) -> bool:
    """Whether a row that seems to name a result is really one of the games."""
    row = head[at]
    if len({kind.name for kind in columns.values()}) > 1 or any(
        plainly(each) in COUNTS | PUPILS | LABELS for each in row.cells
    ):
        return False
    has_numbers = any(reads(COUNT, text) for text in row.cells)
    if not _is_win_or_loss(cell(row, column := min(columns))):
        return has_numbers and at > 0 and any(reads(COUNT, text) for text in head[at - 1].cells)
    others = (cell(other, column) for other in head if other is not row)
    return has_numbers or len(head) == 1 < len(row.cells) or any(map(_is_win_or_loss, others))


def header_in(head: Sequence[Row], kinds: Sequence[Kind], *, may_be_bare: bool) -> tuple[int, Columns] | None:
    """The header's place and its results: the last of the best rows before the first game."""
    start, columns = 0, Columns()
    for at, row in enumerate(head):
        found = named(row, kinds)
        is_richer = len({kind.name for kind in found.values()}) > len({kind.name for kind in columns.values()})
        if not is_richer and any(reads(kind, cell(row, column)) for column, kind in columns.items()):
            break
        is_alone = len(row.cells) == 1 and not may_be_bare
        if found and len(found) >= len(columns) and (is_alone or not _is_a_game(head, at, found)):
            start, columns = at, found
    return (start, columns) if columns else None


def is_sideways(row: Row, kinds: Sequence[Kind], only: Kind | None) -> bool:
    """Whether a row is a result's name, followed by its values."""
    first, *rest = filter(None, row.cells)
    kind = next(
        (kind for kind in kinds if kind.is_called(first)), only if plainly(first) in ("value", "values") else None
    )
    if not kind or len(rest) < 2 or (_is_win_or_loss(first) and any(map(_is_win_or_loss, rest))):
        return False
    return reads(kind, rest[0]) and all(reads(kind, text) or plainly(text) in TOTALS for text in rest)
