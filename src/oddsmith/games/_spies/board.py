"""The Spies board, and its moves, in text and as a picture."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from oddsmith import Decision, View, pictures
from oddsmith.games._spies.rules import COLOURS, Position, Posts, moved

_LETTERS = dict(zip(COLOURS, "RGBYPOINEKWT", strict=True))
_HUES = "#c62828 #2e7d32 #1565c0 #9a7b00 #6a1b9a #d95f00 #c2185b #6d4c41 #616161 #000000 #78909c #00796b"
_PAINTS = dict(zip(COLOURS, _HUES.split(), strict=True))
_ARROWS = {1: "←", 2: "←", 3: "•", 4: "•", 5: "→", 6: "→"}
_SQUARE = 56


class _Counter(NamedTuple):
    row: int
    column: int
    paint: str
    letter: str


def with_secret_moves(view: View) -> View:
    """The board once the moves that the viewer has seen in this turn are made: none, their own, or both."""
    if not view.seen:
        return replace(view, earlier=())
    state, latest = view.state, view.seen[-1]
    if isinstance(latest, int):
        state = state._replace(step=state.step + 1, spy=latest)
    elif hasattr(latest, "spy"):  # The editor's copy of the game has a BothMoves of its own.
        state = state._replace(step=state.step + 1, spy=latest.spy, guards=latest.guards)
    else:
        state = state._replace(guards=latest)
    return replace(view, state=state, seen=(), earlier=())


def drawn(view: View, entrances: int, steps: int) -> str:
    """The spy (S) walks down the page to the wall. A * marks each square that he can step to."""
    counters = _counters(view, steps)

    def square(row: int, column: int) -> str:
        if letters := [each.letter for each in counters if (each.row, each.column) == (row, column)]:
            return "".join(letters)
        if _is_open_to_spy(view, row, column):
            return "*"
        return " " if row == steps else "."

    lines = [" " + " ".join(square(row, column).center(3) for column in range(entrances)) for row in range(steps)]
    lines.append("[" + "|".join(square(steps, column).center(3) for column in range(entrances)) + "]")
    lines.append(" " + " ".join(str(column).center(3) for column in range(entrances)))
    if view.results:
        lines.append(_ending(view))
    elif view.seen:
        lines.append("Dice: " + ", ".join(f"{name} {die}" for name, die in zip(COLOURS, view.seen[0], strict=False)))
    return "\n".join(line.rstrip() for line in lines)


def move_in_words(decision: Decision, move: int | Posts) -> str:
    """`left to column 2`, or `red to 0, blue to 6`."""
    if isinstance(move, int):
        way = {-1: "left", 0: "straight on", 1: "right"}.get(move - decision.state.spy, "over")
        return f"{way} to column {move}"
    changes = zip(COLOURS, decision.state.guards, move, strict=False)
    return ", ".join(f"{colour} to {after}" for colour, before, after in changes if after != before) or "all stay"


def picture(view: View, entrances: int, steps: int, *, has_dice: bool = True) -> str:
    """The board as SVG. Below it are the guards' dice, or else the moves that their player can click."""
    wall = 8 + steps * _SQUARE
    parts = [pictures.box(4, wall - 2, entrances * _SQUARE + 8, _SQUARE + 4, "#6b5b4b", "none")]
    for row, column in product(range(steps + 1), range(entrances)):
        place = 11 + column * _SQUARE, 11 + row * _SQUARE, _SQUARE - 6, _SQUARE - 6
        if _is_open_to_spy(view, row, column):
            square = pictures.playable(pictures.box(*place, pictures.TINT, pictures.ACCENT, 3), view, column)
        else:
            square = pictures.box(*place)
        parts.append(pictures.spot(square, (row, column)))
    counters = _counters(view, steps)
    for counter in counters:
        sharing = [each for each in counters if (each.row, each.column) == (counter.row, counter.column)]
        shift = (sharing.index(counter) - (len(sharing) - 1) / 2) * 36 / len(sharing)
        x, y = 8 + (counter.column + 0.5) * _SQUARE + shift, 8 + (counter.row + 0.5) * _SQUARE
        parts.append(pictures.token(x, y, 18 if len(sharing) == 1 else 12, counter.paint, counter.letter))
    for column in range(entrances):
        parts.append(pictures.label(8 + (column + 0.5) * _SQUARE, wall + _SQUARE + 16, column, 14))
    width = max(entrances * _SQUARE, len(view.state.guards) * 96) + 16
    below = wall + _SQUARE + 52
    parts.append(_dice(view, width / 2, below) if has_dice else _secret_orders(view, width / 2, wall, below))
    return pictures.picture(width, wall + _SQUARE + 80, drawn(view, entrances, steps), *parts)


def clicks(state: Position, entrances: int, steps: int, *, spy_may_be_at_wall: bool) -> Iterator[pictures.Click]:
    """The spy can go on any square, and each guard at any entrance. The spy moves first, and the guards last."""
    for row, column in product(range(steps + 1 if spy_may_be_at_wall else steps), range(entrances)):
        moved_spy = state._replace(step=row, spy=column)
        if row in (0, steps):
            moved_spy = moved_spy._replace(mover="guards" if row else "spy")
        where = f"entrance {column}" if row == steps else f"step {row}, column {column}"
        yield pictures.Click((row, column), f"Put the spy at {where}", moved_spy, "Spy")
    for (guard, colour), column in product(enumerate(COLOURS[: len(state.guards)]), range(entrances)):
        moved_guard = state._replace(guards=moved(state.guards, guard, column))
        words = f"Put the {colour} guard at entrance {column}"
        yield pictures.Click((steps, column), words, moved_guard, f"{colour.capitalize()} guard")


def _dice(view: View, middle: float, y: float) -> str:
    """Each guard's latest die, with the way that it sends him."""
    latest = view.seen or (view.earlier[-1] if view.earlier else ())
    dice = latest[0] if latest and isinstance(latest[0], tuple) else ()
    colours, parts = COLOURS[: len(view.state.guards)], []
    for place, colour in enumerate(colours):
        x, paint = middle + (place - len(colours) / 2) * 96, _PAINTS[colour]
        parts.append(pictures.label(x + 14, y, _LETTERS[colour], 16, paint, bold=True))
        if dice:
            parts.append(pictures.die(x + 45, y, dice[place], 38, paint))
            parts.append(pictures.label(x + 77, y, _ARROWS.get(dice[place], ""), 18, paint))
        else:
            parts.append(pictures.blank(x + 45, y, 38))
    return "".join(parts)


def _secret_orders(view: View, middle: float, wall: float, y: float) -> str:
    """An arrow in each entrance that a guard can step to, on the side that he comes from, and a button to stay."""
    if view.decision is None or view.decision.player != "guards":
        return pictures.label(middle, y, _ending(view) or "Both sides move at once, in secret.", 14, bold=True)
    guards = view.state.guards
    stay = pictures.box(middle - 48, y - 20, 96, 40, pictures.TINT, pictures.ACCENT, 3)
    parts = [pictures.playable(stay + pictures.label(middle, y, "All stay", 16, bold=True), view, guards)]
    for posts in view.decision.options:
        for colour, before, after in zip(COLOURS, guards, posts, strict=False):
            if after != before:
                left = 11 + after * _SQUARE + (0 if after > before else 25)
                arrow = pictures.box(left, wall + 3, 25, _SQUARE - 6, pictures.TINT, _PAINTS[colour], 2)
                arrow += pictures.label(left + 12.5, wall + 28, "→" if after > before else "←", 20, _PAINTS[colour])
                parts.append(pictures.playable(arrow, view, posts))
    return "".join(parts)


def _ending(view: View) -> str:
    if not view.results:
        return ""
    if view.results.get("entrance", 0) is None:
        return "Every entrance in reach is guarded: the spy is caught!"
    return "The spy gets in!" if view.results["enters"] else "The spy is caught!"


def _is_open_to_spy(view: View, row: int, column: int) -> bool:
    if view.decision is None or view.decision.player != "spy":
        return False
    return row == view.state.step + 1 and column in view.decision.options


def _counters(view: View, steps: int) -> list[_Counter]:
    """The spy and then the guards, who have made their last move if the game has ended."""
    counters = [_Counter(view.state.step, view.state.spy, pictures.INK, "S")]
    for colour, post in zip(COLOURS, view.state.guards, strict=False):
        column = view.results[colour] if view.results else post
        counters.append(_Counter(steps, column, _PAINTS[colour], _LETTERS[colour]))
    return counters
