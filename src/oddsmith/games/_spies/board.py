"""The Spies board, and its moves, in text and as a picture."""

from itertools import product
from typing import Any

from oddsmith import Decision, View
from oddsmith.games import _svg as svg
from oddsmith.games._spies.guards import COLOURS

_LETTERS = dict(zip(COLOURS, "RGBYPOINEKWT", strict=True))
_HUES = "#c62828 #2e7d32 #1565c0 #9a7b00 #6a1b9a #d95f00 #c2185b #6d4c41 #616161 #000000 #78909c #00796b"
_PAINTS = dict(zip(COLOURS, _HUES.split(), strict=True))
_SQUARE = 56


def drawn(view: View, entrances: int, steps: int) -> str:
    """The spy (S) walks down the page to the wall. A * marks each square that he can step to."""
    step, spy, _, _ = view.state
    guards = _guards(view)
    open_to_spy = view.decision.options if view.decision and view.decision.player == "spy" else ()

    def square(row: int, column: int) -> str:
        posted = [_LETTERS[colour] for colour, post in zip(COLOURS, guards, strict=False) if post == column]
        marks = "S" * ((row, column) == (step, spy)) + "".join(posted if row == steps else ())
        return marks or ("*" if row == step + 1 and column in open_to_spy else " " if row == steps else ".")

    lines = [" " + " ".join(square(row, column).center(3) for column in range(entrances)) for row in range(steps)]
    lines.append("[" + "|".join(square(steps, column).center(3) for column in range(entrances)) + "]")
    lines.append(" " + " ".join(str(column).center(3) for column in range(entrances)))
    if view.results:
        caught = "The spy is caught!" if step == steps else "Every entrance in reach is guarded: the spy is caught!"
        lines.append("The spy gets in!" if view.results["enters"] else caught)
    elif view.seen:
        lines.append("Dice: " + ", ".join(f"{name} {die}" for name, die in zip(COLOURS, view.seen[0], strict=False)))
    return "\n".join(line.rstrip() for line in lines)


def move_in_words(decision: Decision, move: Any) -> str:
    """`left to column 2`, or `red to 0, blue to 6`."""
    if decision.player == "spy":
        return f"{('straight on', 'right', 'left')[move - decision.state.spy]} to column {move}"
    changes = zip(COLOURS, decision.state.guards, move, strict=False)
    return ", ".join(f"{colour} to {after}" for colour, before, after in changes if after != before) or "all stay"


def picture(view: View, entrances: int, steps: int) -> str:
    """The same as SVG."""
    step, spy, _, _ = view.state
    guards, options = _guards(view), view.decision.options if view.decision and view.decision.player == "spy" else ()
    parts, wall = [], 8 + steps * _SQUARE
    parts.append(svg.box(4, wall - 2, entrances * _SQUARE + 8, _SQUARE + 4, "#6b5b4b", "none"))
    for row, column in product(range(steps + 1), range(entrances)):
        option = options.index(column) if row == step + 1 and column in options else None
        style = (svg.PALE, svg.LINE, 1) if option is None else (svg.TINT, svg.ACCENT, 3)
        square = svg.box(11 + column * _SQUARE, 11 + row * _SQUARE, _SQUARE - 6, _SQUARE - 6, *style)
        parts.append(svg.playable(square, option))
    standing = [(step, spy, "#1f2933", "S")]
    standing += [
        (steps, post, _PAINTS[colour], _LETTERS[colour]) for colour, post in zip(COLOURS, guards, strict=False)
    ]
    for row, column, paint, letter in standing:
        sharing = [each[3] for each in standing if each[:2] == (row, column)]
        shift = (sharing.index(letter) - (len(sharing) - 1) / 2) * 36 / len(sharing)
        radius = 18 if len(sharing) == 1 else 12
        parts.append(svg.token(8 + (column + 0.5) * _SQUARE + shift, 8 + (row + 0.5) * _SQUARE, radius, paint, letter))
    parts += [svg.label(8 + (column + 0.5) * _SQUARE, wall + _SQUARE + 16, column, 14) for column in range(entrances)]
    latest = view.seen or (view.earlier[-1] if view.earlier else ())
    dice = latest[0] if latest and isinstance(latest[0], tuple) else ()
    width, height = max(entrances * _SQUARE, len(guards) * 96) + 16, wall + _SQUARE + 80
    for at, colour in enumerate(COLOURS[: len(guards)]):
        x, y = width / 2 + (at - len(guards) / 2) * 96, wall + _SQUARE + 52
        parts.append(svg.label(x + 14, y, _LETTERS[colour], 16, _PAINTS[colour], bold=True))
        parts.append(svg.die(x + 26, y - 19, dice[at], 38, _PAINTS[colour]) if dice else svg.blank(x + 45, y, 38))
        parts.append(svg.label(x + 77, y, "←•→"[(dice[at] - 1) // 2], 18, _PAINTS[colour]) if dice else "")
    return svg.drawing(width, height, drawn(view, entrances, steps), *parts)


def _guards(view: View) -> tuple[int, ...]:
    """Where the guards stand, after their last move if the game has ended."""
    guards: tuple[int, ...] = view.state.guards
    return tuple(view.results[colour] for colour in COLOURS[: len(guards)]) if view.results else guards
