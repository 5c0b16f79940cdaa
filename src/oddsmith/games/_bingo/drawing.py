"""Bingo cards, drawn."""

from oddsmith import View
from oddsmith.games import _svg as svg
from oddsmith.games._bingo.patterns import FREE, column_name

_MOST_CARDS, _SQUARE = 3, 46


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


def picture(view: View, size: int) -> str:
    """The same as SVG."""
    called, shown, parts = called_in(view), view.state.cards[: _MOST_CARDS if size <= 5 else 1], []
    side = size * _SQUARE
    for index, card in enumerate(shown):
        left = 8 + index * (side + 16)
        parts.append(svg.box(left + 2, 8, side - 4, 32, svg.INK, "none"))
        parts += [
            svg.label(left + (at + 0.5) * _SQUARE, 24, column_name(at, size), 20, "white", bold=True)
            for at in range(size)
        ]
        for square, number in enumerate(card):
            x, y = left + square % size * _SQUARE, 42 + square // size * _SQUARE
            parts.append(svg.box(x + 2, y + 2, _SQUARE - 4, _SQUARE - 4))
            middle = x + _SQUARE / 2, y + _SQUARE / 2
            covered = number == FREE or number in called
            parts.append(
                svg.token(*middle, 17, svg.ACCENT, number or "★") if covered else svg.label(*middle, number, 18)
            )
    width = len(shown) * (side + 16)
    parts.append(svg.label(width / 2, side + 58, f"Calls: {len(called)}", 14))
    return svg.drawing(width, side + 74, in_text(view, size), *parts)
