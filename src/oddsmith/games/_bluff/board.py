"""The two cards of Bluff and what has been said, as one player or an onlooker sees them."""

from typing import NamedTuple

from oddsmith import View, pictures

_WIDTH, _PANEL = 392, 180
_INKS = {"first": "#b34d00", "second": "#00695c"}
_SPOKEN = {"dare": "I dare you!", "wait": "I'll wait.", "accept": "I accept.", "give up": "I give up."}


class _Seat(NamedTuple):
    player: str
    card: int | None
    """None while the viewer has not seen it."""
    said: list[str]


def _seats(view: View) -> list[_Seat]:
    """A turn shows the viewer's own card, then the moves, which alternate, and at last both cards as a pair."""
    moves = [each for each in view.seen if isinstance(each, str)]
    cards: dict[str, int] = {}
    if view.seen and isinstance(view.seen[-1], tuple):
        cards = dict(zip(_INKS, view.seen[-1], strict=True))
    elif view.seen and view.viewer:
        cards = {view.viewer: view.seen[0]}
    return [_Seat(player, cards.get(player), moves[place::2]) for place, player in enumerate(_INKS)]


def _caption(view: View, points: int, extra: int) -> str:
    if view.results:
        lead = view.results["lead"]
        winner = "First" if lead > 0 else "Second"
        if view.results["darer"] == "nobody" or view.results["accepted"]:
            return f"{winner} has the higher card, and scores {abs(lead)}."
        return f"{winner} scores {abs(lead)}{', with a bluff!' if view.results['bluff'] else ' for the dare.'}"
    if "dare" in view.seen:
        return f"Play for {points + extra}, or let them have {points}?"
    return f"The higher card scores {points}, or {points + extra} after a dare."


def in_text(view: View, points: int, extra: int) -> str:
    """All that the picture shows."""
    lines = []
    for player, card, said in _seats(view):
        held = "a card face down" if card is None else f"card {card}"
        lines.append(" ".join([f"{player.capitalize()} has {held}.", *(f"“{_SPOKEN[move]}”" for move in said)]))
    return "\n".join([*lines, _caption(view, points, extra)])


def picture(view: View, cards: int, points: int, extra: int) -> str:
    """The deck's numbers, a panel for each player, and the moves to click."""
    deck = ", ".join(map(str, range(1, cards + 1)))
    parts = [pictures.label(_WIDTH / 2, 16, f"The deck: {deck}", 15, pictures.FAINT)]
    for left, (player, card, said) in zip((10, 202), _seats(view), strict=True):
        middle, ink = left + _PANEL / 2, _INKS[player]
        is_choosing = view.decision is not None and view.decision.player == player
        parts.append(pictures.box(left, 32, _PANEL, 190, pictures.PALE, ink, 3 if is_choosing else 1))
        parts.append(pictures.label(middle, 50, player.capitalize(), 17, ink, bold=True))
        parts.append(_card_back(middle, 108, ink) if card is None else pictures.card(middle, 108, card))
        for line, move in enumerate(said):
            top = 157 + 30 * line
            parts.append(pictures.box(middle - 56, top, 112, 25, pictures.GOLD if move == "dare" else "white"))
            parts.append(pictures.label(middle, top + 12.5, _SPOKEN[move], 15))
    parts.append(pictures.label(_WIDTH / 2, 242, _caption(view, points, extra), 16, bold=True))
    for left, move in zip((46, 202), view.decision.options if view.decision else (), strict=False):
        button = pictures.box(left, 262, 144, 58, pictures.TINT, pictures.ACCENT, 3)
        button += pictures.label(left + 72, 285, _SPOKEN.get(move, move), 17, bold=True)
        parts.append(pictures.playable(button, view, move))
    return pictures.picture(_WIDTH, 328, in_text(view, points, extra), *parts)


def _card_back(x: float, y: float, ink: str) -> str:
    back = pictures.box(x - 28, y - 39, 56, 78, ink, pictures.INK, 1.5)
    back += pictures.box(x - 22, y - 33, 44, 66, "none", "white", 1.5)
    return back + pictures.label(x, y, "?", 30, "white", bold=True)
