"""Bingo cards, drawn."""

from oddsmith import View
from oddsmith.games._bingo.patterns import FREE, column_name

_MOST_CARDS = 3


def called_in(view: View) -> frozenset[int]:
    """Every number called, the one that ended the game included."""
    return view.state.called | frozenset(view.seen)  # type: ignore[no-any-return]


def in_text(view: View, size: int) -> str:
    """The first few cards side by side, with covered numbers in brackets."""
    cards, called = view.state.cards, called_in(view)
    width = max(2, len(str(max(cards[0]))))

    def square(number: int) -> str:
        text = "*" if number == FREE else str(number)
        return f"[{text:>{width}}]" if number == FREE or number in called else f" {text:>{width}} "

    shown = cards[: _MOST_CARDS if size <= 5 else 1]
    header = "".join(f" {column_name(column, size):>{width}} " for column in range(size))
    rows = [["".join(map(square, card[row * size : (row + 1) * size])) for card in shown] for row in range(size)]
    lines = ["    ".join(parts).rstrip() for parts in ([header] * len(shown), *rows)]
    if len(cards) > len(shown):
        lines.append(f"... and {len(cards) - len(shown):,} more.")
    if view.results:
        winners = view.results["winners"]
        who = "No Bingo" if not winners else "Bingo" if len(cards) == 1 else f"Bingo on {winners} of the cards"
        lines.append(f"{who} after {len(called)} calls.")
    elif called:
        lines.append(f"Calls so far: {len(called)}.")
    return "\n".join(lines)
