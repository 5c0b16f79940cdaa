"""Bingo for a class: what is called, how a card is dealt, what wins, and the words for them."""

from oddsmith import Table
from oddsmith.games._bingo import board
from oddsmith.games._bingo.board import column_name
from oddsmith.games._bingo.rules import FREE, BingoRules, Card
from oddsmith.lessons import ClassActivity


def class_activity(game: BingoRules) -> ClassActivity:
    """Printed cards and rooms hold only a seed, so the order of the calls here, and the deal, must never change."""
    columns = [column_name(column, game.size) for column in range(game.size)]
    each, aim = game.per_column, _aim(game)
    calls = {heading: range(column * each + 1, (column + 1) * each + 1) for column, heading in enumerate(columns)}

    def deal(table: Table) -> list[int | None]:
        return _squares(game._deal(table))

    def spoken(number: int | str) -> str:
        return f"{columns[(int(number) - 1) // each]} {number}" if game.size == 5 else str(number)

    return ClassActivity(
        calls=calls,
        cards=[_squares(card) for card in game.cards_in_card_file] or deal,
        columns=columns,
        lines=game._lines,
        aim=aim,
        picture=board.aim(game.size, game._lines, game._centre, aim),
        win="Bingo",
        spoken=spoken,
        result="calls",
        rule="cards",
        refusal=_refusal(game),
    )


def _squares(card: Card) -> list[int | None]:
    return [None if number == FREE else number for number in card]


def _aim(game: BingoRules) -> str:
    if len(game._lines) > 1:
        return "Cover a whole row, column or diagonal."
    if all(square in game._lines[0] or square == game._centre for square in range(game.size**2)):
        return "Cover the whole card."
    return "Cover every yellow square."


def _refusal(game: BingoRules) -> str:
    if game.card_file is None and game.limit is None:
        return ""
    rule = "limit" if game.card_file is None else "card_file"
    return f"A called game deals its own cards and goes on to a Bingo, so clear the rule {rule}."
