"""Puts together a table that was cut into parts to fit a page, as in “Roll, Result, Roll, Result”."""

from oddsmith._sheets.rows import Row


def under_each_other(header: Row, body: list[Row]) -> tuple[Row, list[Row]]:
    """The header and rows with each part below the one before, or as they are if the table is in one piece.

    Parts that begin with the same values or names are left alone, since one may include the other's games.
    """
    titled = [at for at, title in enumerate(header.cells) if title]
    starts = [at for at in titled if header.cells[at] == header.cells[titled[0]]]
    if not header.aligned or len(starts) < 2:
        return header, body
    spans = [slice(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    titles = {"\n".join(header.cells[span]).rstrip() for span in spans}
    labels = [{row.cell(start) for row in body} - {""} for start in starts]
    are_apart = sum(map(len, labels)) == len(set[str]().union(*labels))
    if len(titles) > 1 or len(titled) == len(starts) or not are_apart:
        return header, body
    rows = [
        row._replace(where=_in_part(row.where, number), cells=row.cells[span])
        for number, span in enumerate(spans, 1)
        for row in body
        if any(row.cells[span])
    ]
    return header._replace(cells=header.cells[spans[0]]), rows


def _in_part(where: str, number: int) -> str:
    """`sheet A, part 2, row 5`."""
    sheet, comma, row = where.rpartition(", ")
    return f"{sheet}{comma}part {number}, {row}"
