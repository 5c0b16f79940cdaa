"""The sets of squares that make a Bingo. Squares are numbered from 0 in reading order."""

import re

Card = tuple[int, ...]
"""A card's numbers in reading order, with 0 for the free square."""
Line = frozenset[int]
FREE = 0


def column_name(column: int, size: int) -> str:
    """B, I, N, G or O on the usual card, and a number on any other."""
    return "BINGO"[column] if size == 5 else str(column + 1)


def winning_lines(pattern: str, size: int, centre: int | None) -> tuple[Line, ...]:
    """Covering any one of these is a Bingo. The free square, if there is one, is left out of them."""
    last, squares = size - 1, range(size * size)
    falling, rising = [at * size + at for at in range(size)], [at * size + last - at for at in range(size)]
    rows, columns = (
        [squares[at * size : (at + 1) * size] for at in range(size)],
        [squares[at::size] for at in range(size)],
    )
    named = {
        "line": [falling, rising, *rows, *columns],
        "corners": [[0, last, last * size, last * size + last]],
        "x": [falling + rising],
        "blackout": [squares],
    }
    lines = named.get(pattern.strip().lower()) or [_drawn(pattern, size)]
    return tuple(dict.fromkeys(frozenset(line) - {centre} for line in lines))  # type: ignore[attr-defined]


def _drawn(pattern: str, size: int) -> list[int]:
    rows = [re.sub(r"[\s,]", "", row) for row in re.split(r"[/;\n]", pattern.strip())]
    example = "/".join(["x" * size, *["x".ljust(size, ".")] * (size - 1)])
    if len(rows) != size or not all(re.fullmatch(rf"[xX#1*.0_oO-]{{{size}}}", row) for row in rows):
        raise ValueError(
            f"pattern must be line, corners, x, blackout, or a drawing of {size} rows of {size} such as {example}."
        )
    marked = [square for square, mark in enumerate("".join(rows)) if mark in "xX#1*"]
    if not marked:
        raise ValueError("the drawn pattern has no squares marked with x.")
    return marked
