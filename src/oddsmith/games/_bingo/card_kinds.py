"""Recognises the cards of other kinds of Bingo, so that a file of them is refused for the true reason."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from oddsmith import OddsmithError
from oddsmith.files import Row
from oddsmith.games._bingo.board import column_name
from oddsmith.games._bingo.card_layouts import Problem, Reader, Square, is_word, number_in, quoted
from oddsmith.lessons import in_words

_SAMPLE = 300
"""Rows that are enough to show what kind of file this is."""
_LARGEST_SIZE, _MOST_PER_COLUMN = 15, 100


def other_kind(reader: Reader, rows: list[Row]) -> str | None:
    """What a file holds instead of cards for these rules, if that can be told."""
    return (
        _words(reader, rows)
        or _other_rules(reader, rows, _likely_sizes(reader, rows))
        or _ninety_ball(reader, rows)
        or _short_rows(reader, rows)
    )


def larger_cards(reader: Reader, rows: list[Row]) -> str | None:
    """Larger cards can pass for smaller ones with a column of labels. Says so, if that is what has happened."""
    return _other_rules(reader, rows, [size for size in _likely_sizes(reader, rows) if size > reader.size])


def ignored_columns(reader: Reader, cards: list[list[Square]], problems: list[Problem]) -> str | None:
    """Says so if cards were filled in with no regard to each column's range, which a slip or two does not show."""
    size, per_column = reader.size, reader.per_column

    def strays(card: list[Square]) -> int:
        numbers = (number_in(text) for text, _ in card)
        return sum((number - 1) // per_column != square % size for square, number in enumerate(numbers) if number)

    mixed = [number for number, card in enumerate(cards, 1) if strays(card) > max(2, size**2 / 3)]
    if not mixed:
        return None
    which = f"card {mixed[0]}" if len(mixed) == 1 else f"{len(mixed):,} of its {len(cards):,} cards"
    ranges = in_words(
        f"{column_name(column, size)} takes {column * per_column + 1} to {(column + 1) * per_column}"
        for column in range(size)
    )
    example = next(problem for problem in problems if problem.card == mixed[0])
    return (
        f"{reader.path} ignores the column ranges on {which}. In this Bingo each column has its own numbers: column "
        f"{ranges}. Cards with any number in any square cannot be played. "
        f"The first mistake is in {example.words}"
    )


def _numbers(row: Row) -> list[int]:
    return [number for number in map(number_in, row.cells) if number]


def _sample(reader: Reader, rows: list[Row]) -> list[list[int]]:
    return [_numbers(row) for row in islice(filter(reader.is_data, rows), _SAMPLE)]


def _words(reader: Reader, rows: list[Row]) -> str | None:
    """A title or a header is words too, so the rows of words must make up most of the file."""
    rows = list(islice((row for row in rows if any(row.cells)), _SAMPLE))
    wordy = [
        row
        for row in rows
        if sum(map(is_word, row.cells)) >= 2 and not reader.is_data(row) and "".join(row.cells).upper() != "BINGO"
    ]
    if sum(is_word(cell) for row in wordy for cell in row.cells) < 8 or len(wordy) <= 2 * len(_sample(reader, rows)):
        return None
    row = wordy[len(wordy) // 2]
    word = [cell for cell in row.cells if is_word(cell)][-1]
    return (
        f"{reader.path} has words or other signs where a card has whole numbers, such as {quoted(word)} in "
        f"{row.where}. This Bingo calls only numbers. Give each word a number, from 1 to {reader.per_column} in the "
        f"first column, {reader.per_column + 1} to {2 * reader.per_column} in the next, and so on."
    )


def _ninety_ball(reader: Reader, rows: list[Row]) -> str | None:
    """A ticket's columns hold 1 to 9, 10 to 19, and so on up to 80 to 90. Some makers start each at 1, 11, 21."""

    def is_ticket_row(numbers: list[int]) -> bool:
        return max(numbers) <= 90 and any(
            all(min((left - shift) // 10, 8) < min((right - shift) // 10, 8) for left, right in pairwise(numbers))
            for shift in (0, 1)
        )

    def is_card_row(numbers: list[int]) -> bool:
        return all((number - 1) // reader.per_column == column for column, number in enumerate(numbers))

    sample = _sample(reader, rows)
    fives, in_rising_order = [], 0
    for numbers in sample:
        if len(numbers) in (5, 6):  # The first of six is the ticket's own number.
            fives.append(numbers[-5:])
        elif len(numbers) in (15, 16):
            ticket = numbers[-15:]
            fives += [ticket[:5], ticket[5:10], ticket[10:]]
            in_rising_order += ticket == sorted(set(ticket)) and 75 < ticket[-1] <= 90
    fitting = sum(map(is_ticket_row, fives)) + 3 * in_rising_order
    if len(fives) < max(3, 0.9 * len(sample)) or fitting < 0.8 * len(fives):
        return None
    if sum(map(is_card_row, fives)) * 2 > len(fives):
        return None
    return (
        f"{reader.path} holds tickets for 90-ball Bingo, which have 15 numbers in 3 rows of 9 squares. This Bingo is "
        f"played on square cards with a number in every square, now {reader.size} by {reader.size} with the numbers "
        f"1 to {reader.size * reader.per_column}. No change of its rules can play 90-ball tickets."
    )


def _short_rows(reader: Reader, rows: list[Row]) -> str | None:
    sample = _sample(reader, rows)
    longest = max(map(len, sample), default=0)
    if len(sample) < reader.size or longest >= reader.size:
        return None
    return (
        f"{reader.path} has at most {longest} numbers in a row, but a card has {reader.size} columns. "
        "Look for a column that is missing or empty."
    )


def _likely_sizes(reader: Reader, rows: list[Row]) -> list[int]:
    """The sizes that the usual count of numbers in a row suggests, as one row of a card or as a whole card."""
    lengths = Counter(map(len, _sample(reader, rows)))
    if not lengths:
        return []
    usual = lengths.most_common(1)[0][0]
    whole = [size for size in range(3, _LARGEST_SIZE + 1) if abs(size**2 - usual) <= 1]
    labelled = [reader.size] if usual == reader.size + 1 else []
    return [size for size in (*whole, usual, *labelled) if 2 <= size <= _LARGEST_SIZE]


def _per_column(cards: list[list[Square]], size: int) -> int | None:
    """A length for each column's range that every number fits: a round one if there is one."""
    least, most = size, _MOST_PER_COLUMN
    for card in cards:
        for square, (text, _) in enumerate(card):
            if number := number_in(text):
                column = square % size
                least = max(least, math.ceil(number / (column + 1)))
                most = min(most, (number - 1) // column) if column else most
        if least > most:
            return None
    return next((length for length in range(least, most + 1) if length % 5 == 0), least)


def _other_rules(reader: Reader, rows: list[Row], sizes: list[int]) -> str | None:
    """The rules under which the whole file reads with no mistake, if there are any."""
    for size in sizes:
        centre = size**2 // 2 if size % 2 else None
        other = replace(reader, size=size, centre=centre)
        with suppress(OddsmithError):
            for cards in other.layouts(rows):
                per_column = _per_column(cards, size)
                if per_column and not replace(other, per_column=per_column).problems(cards):
                    return _advice(reader, size, per_column)
    return None


def _advice(reader: Reader, size: int, per_column: int) -> str | None:
    rules = {"size": size, "per_column": per_column}
    changes = [f"{name} to {value}" for name, value in rules.items() if value != getattr(reader, name)]
    if not changes:
        return None
    return (
        f"{reader.path} holds {size} by {size} cards with the numbers 1 to {size * per_column}, but these rules are "
        f"for {reader.size} by {reader.size} cards with the numbers 1 to {reader.size * reader.per_column}. "
        f"Set {in_words(changes)}."
    )
