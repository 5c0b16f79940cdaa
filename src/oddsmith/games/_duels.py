"""The picture of a game in which two players show a hand at the same moment, round after round.

Such a game's state is the rounds played and the two last moves. A turn is two secret moves, which are then shown as a
pair. Each player's points are the tally `PLAYER_points`, and `lead` is their difference. In a race to some points, the
state starts with both players' points in place of the rounds played, and they are tallied at the end.
"""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from oddsmith import View, pictures
from oddsmith.games._lesson_parts import counted

_Move = TypeVar("_Move")
_WIDTH, _PANEL, _BUTTON = 392, 180, 68


class Side(NamedTuple):
    """A player, with a strong colour and a pale one."""

    player: str
    ink: str
    tint: str


_HIDDEN = Side("", pictures.FAINT, "#dde3ea")
_ON_OFFER = Side("", pictures.ACCENT, "white")


def _placed(part: str, x: float, y: float, scale: float) -> str:
    return f'<g transform="translate({x} {y}) scale({scale})">{part}</g>'


def hand(fingers: int, side: Side) -> str:
    """A glove, 100 high about (0, 0), with so many fingers up. The fifth is the thumb."""

    def outlined(x: float, y: float, width: float, height: float) -> str:
        return pictures.box(x, y, width, height, side.tint, side.ink, 2.5)

    tips = (-44, -50, -45, -34)
    parts = [outlined(-26 + 13 * place, tip, 13, 50) for place, tip in enumerate(tips[:fingers])]
    if fingers == 5:
        parts.append(pictures.path("M-22 30L-47 4Q-51 -3 -45 -6T-36 -4L-22 10Z", side.tint, side.ink, 2.5))
    parts.append(pictures.path("M-26 -6H26V20Q26 36 12 38H-12Q-26 36 -26 20Z", side.tint, side.ink, 2.5))
    parts += [outlined(-26 + 13 * place, -15, 13, 26) for place in range(fingers, 4)]
    if fingers < 5:
        parts.append(outlined(-31, 8, 34, 13))
    return "".join(parts) + pictures.box(-19, 37, 38, 13, side.ink, "none")


class Duel(NamedTuple, Generic[_Move]):
    """What one such game looks like."""

    sides: tuple[Side, Side]
    rounds: int
    options: Sequence[_Move]
    drawn: Callable[[_Move, Side], str]
    """A move as a part, 100 high about (0, 0)."""
    named: Callable[[_Move], str]
    verdict: Callable[[_Move, _Move], str]
    """Who scores what in a round, and why."""
    first_to: int = 0
    """The points that win, if the game is a race."""

    def describe(self, view: View) -> str:
        """All that the picture shows, in words."""
        lines = [self._heading(view)]
        for side, move in zip(self.sides, self._moves(view), strict=True):
            shown = "hand closed" if move is None else self.named(move)
            lines.append(f"{self._score(view, side)} ({shown})")
        return "\n".join([*lines, self._caption(view)])

    def picture(self, view: View) -> str:
        """A panel for each player's hand, and the moves to click. A move that the viewer has not seen is a fist."""
        parts = [pictures.label(_WIDTH / 2, 16, self._heading(view), 15, pictures.FAINT)]
        for left, side, move in zip((10, 202), self.sides, self._moves(view), strict=True):
            middle = left + _PANEL / 2
            is_choosing = view.decision is not None and view.decision.player == side.player
            parts.append(pictures.box(left, 32, _PANEL, 168, pictures.PALE, side.ink, 3 if is_choosing else 1))
            parts.append(pictures.label(middle, 50, self._score(view, side), 17, side.ink, bold=True))
            if move is None:
                parts.append(_placed(hand(0, _HIDDEN), middle, 106, 1.15))
                parts.append(pictures.label(middle + 52, 92, "?", 34, pictures.FAINT, bold=True))
            else:
                parts.append(_placed(self.drawn(move, side), middle, 118, 1))
            parts.append(pictures.label(middle, 184, "secret" if move is None else self.named(move), 15))
        parts.append(pictures.label(_WIDTH / 2, 220, self._caption(view), 16, bold=True))
        for place, option in enumerate(self.options):
            x = _WIDTH / 2 + (place - (len(self.options) - 1) / 2) * (_BUTTON + 8)
            parts.append(pictures.playable(self._button(x, option, is_open=view.decision is not None), view, option))
        return pictures.picture(_WIDTH, 328, self.describe(view), *parts)

    def _button(self, x: float, option: _Move, *, is_open: bool) -> str:
        fill, rim, thick = (pictures.TINT, pictures.ACCENT, 3) if is_open else ("white", pictures.LINE, 1)
        frame = pictures.box(x - _BUTTON / 2, 240, _BUTTON, 80, fill, rim, thick)
        shape = _placed(self.drawn(option, _ON_OFFER if is_open else _HIDDEN), x, 271, 0.5)
        return frame + shape + pictures.label(x, 308, self.named(option), 13)

    def _moves(self, view: View) -> tuple[_Move | None, _Move | None]:
        """This round's moves, as far as the viewer has seen them. Until one is seen, the last round's stay on show."""
        if not view.seen:
            *_, one, other = view.state
            return one or None, other or None
        latest = view.seen[-1]
        if isinstance(latest, tuple):
            return latest[0], latest[1]
        return (latest, None) if view.viewer == self.sides[0].player else (None, latest)

    def _heading(self, view: View) -> str:
        played = view.state[0]
        if view.results:
            lead = view.results["lead"]
            return f"{self.sides[lead < 0].player.capitalize()} wins the game" if lead else "The game is tied"
        if self.first_to:
            return f"First to {counted(self.first_to, 'point')}"
        if self.rounds == 1:
            return "One round"
        if played and not view.seen:
            return f"That was round {played} of {self.rounds}"
        return f"Round {played + 1} of {self.rounds}"

    def _caption(self, view: View) -> str:
        one, other = self._moves(view)
        return "Both choose in secret." if one is None or other is None else self.verdict(one, other)

    def _score(self, view: View, side: Side) -> str:
        is_racing = self.first_to and not view.results
        points = view.state[self.sides.index(side)] if is_racing else view.tallies.get(f"{side.player}_points", 0)
        return f"{side.player.capitalize()}: {counted(points, 'point')}"
