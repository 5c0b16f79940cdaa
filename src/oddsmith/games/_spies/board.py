"""The Spies board, and its moves, in text."""

from typing import Any

from oddsmith import Decision, View
from oddsmith.games._spies.guards import COLOURS

_LETTERS = dict(zip(COLOURS, "RGBYPOINEKWT", strict=True))


def drawn(view: View, entrances: int, steps: int) -> str:
    """The spy (S) walks down the page to the wall. A * marks each square that he can step to."""
    step, spy, guards, _ = view.state
    if view.results:
        guards = tuple(view.results[colour] for colour in COLOURS[: len(guards)])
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
