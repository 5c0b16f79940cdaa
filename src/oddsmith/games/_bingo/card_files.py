"""Reads Bingo cards as people keep them, or says why a file's cards cannot be played."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from oddsmith import OddsmithError
from oddsmith.files import Row, read_rows
from oddsmith.games._bingo import card_kinds
from oddsmith.games._bingo.card_layouts import Problem, Reader, Square, card_problems, number_in
from oddsmith.games._bingo.rules import FREE, Card

__all__ = ["card_problems", "read_cards"]  # Copies of Bingo from the first release's editor import both from here.


@dataclass(frozen=True)
class _Fit:
    """The cards that one layout finds, and the mistakes on them."""

    cards: list[list[Square]]
    problems: list[Problem]


def read_cards(path: Path, size: int, per_column: int, centre: int | None, most: int) -> tuple[Card, ...]:
    """The cards in a file. An error says what kind of cards they are instead, or else names the card and the cell."""
    reader = Reader(path, size, per_column, centre)
    rows = [_without_frills(row) for row in read_rows(path, megabytes=20)]
    try:
        fit = _best_fit(reader, rows, most)
    except OddsmithError as error:
        raise OddsmithError(card_kinds.other_kind(reader, rows) or str(error)) from None
    cards, problems = fit.cards, fit.problems
    if len(cards) > most:
        raise OddsmithError(f"{path} has {len(cards):,} cards, and the limit is {most:,}.")
    if larger := card_kinds.larger_cards(reader, rows):
        raise OddsmithError(larger)
    if problems:
        is_a_slip = len(problems) * 10 <= len(cards) * size**2
        kind = None if is_a_slip else card_kinds.other_kind(reader, rows)
        raise OddsmithError(kind or card_kinds.ignored_columns(reader, cards, problems) or _first_of(path, problems))
    return tuple(
        tuple(FREE if square == centre else number_in(text) or FREE for square, (text, _) in enumerate(card))
        for card in cards
    )


def _best_fit(reader: Reader, rows: list[Row], most: int) -> _Fit:
    """The first layout with no mistakes, or else the one with fewest to a card. Too many cards are not checked."""
    misfits, errors = [], []
    for arranged in _arrangements(reader, rows):
        try:
            for cards in reader.layouts(arranged):
                fit = _Fit(cards, reader.problems(cards) if len(cards) <= most else [])
                if not fit.problems:
                    return fit
                misfits.append(fit)
        except OddsmithError as error:
            errors.append(error)
    if not misfits:
        raise errors[0]
    return min(misfits, key=lambda fit: len(fit.problems) / len(fit.cards))


def _arrangements(reader: Reader, rows: list[Row]) -> Iterator[list[Row]]:
    if headed := reader.under_headers(rows):
        yield headed
    yield rows
    if unstacked := reader.unstacked(rows):
        yield unstacked


def _first_of(path: Path, problems: list[Problem]) -> str:
    first, others = f"{path}, {problems[0].words}", len(problems) - 1
    if others == 1:
        return f"{first} There is 1 more mistake."
    return f"{first} There are {others:,} more mistakes." if others else first


def _without_frills(row: Row) -> Row:
    """Drop the brackets of a calculator's matrix, and the second word of FREE SPACE."""
    cells = [cell.strip("[]{}") for cell in row.cells]
    if not row.aligned:
        cells = [cell for cell in cells if cell and cell.lower() not in ("space", "square")]
    return row._replace(cells=cells)
