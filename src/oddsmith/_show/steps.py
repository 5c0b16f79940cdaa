"""Worked steps in a terminal, and as JSON."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from oddsmith._explain.steps import Step
from oddsmith._show.maths import math_text
from oddsmith._show.tables import grid, plain


def steps_text(steps: Sequence[Step]) -> Iterator[RenderableType]:
    """Numbered steps. A marked cell is in brackets, as well as in colour."""
    for count, step in enumerate(steps, 1):
        yield plain(f"{count}. {step.title}", "bold")
        parts: list[RenderableType] = [plain(step.text)] if step.text else []
        if step.table:
            table = grid(*map(math_text, step.table[0]))
            for row, cells in enumerate(step.table[1:], 1):
                texts = enumerate(map(math_text, cells))
                table.add_row(
                    *(plain(f"[{t}]", "bold green") if (row, at) in step.marked else plain(t) for at, t in texts)
                )
            parts.append(table)
        parts += [Padding(plain(math_text(line)), (0, 0, 0, 2)) for line in step.lines]
        yield from (Padding(part, (0, 0, 0, 3)) for part in parts)
        yield Text()


def steps_record(steps: Sequence[Step]) -> list[dict[str, object]]:
    """Each part is text, or has `top` and `bottom`, `letter` and `index`, or `base` and `exponent`."""
    return [{**vars(step), "marked": sorted(step.marked), "plain": list(map(math_text, step.lines))} for step in steps]
