"""Worked steps in text, in MathML, and as JSON."""

from collections.abc import Iterator, Sequence
from html import escape

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from oddsmith._exact.steps import Math, Power, Ratio, Step, Symbol
from oddsmith._show.tables import grid, plain
from oddsmith._values import fraction_text

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIGNS = frozenset("=≈+−×÷()…Σ")


def math_text(line: Math) -> str:
    """`p[point=4] = 3/36 + 27/36 × p[point=4]`."""

    def text(part: str | Ratio | Symbol | Power) -> str:
        if isinstance(part, Ratio):
            return fraction_text(part.top) + (f"/{fraction_text(part.bottom)}" if part.bottom != 1 else "")
        if isinstance(part, Power):
            return f"({text(part.base)})" + str(part.exponent).translate(_SUPERSCRIPTS)
        return part if isinstance(part, str) else part.letter + (f"[{part.index}]" if part.index else "")

    return " ".join(map(text, line)).replace("( ", "(").replace(" )", ")")


def math_markup(line: Math) -> str:
    """The same as MathML, which browsers typeset by themselves. Plain words stay plain."""

    def markup(part: str | Ratio | Symbol | Power) -> str:
        if isinstance(part, Ratio):
            top, bottom = (f"<mn>{fraction_text(abs(each))}</mn>" for each in (part.top, part.bottom))
            return "<mo>−</mo>" * (part.top < 0) + (top if part.bottom == 1 else f"<mfrac>{top}{bottom}</mfrac>")
        if isinstance(part, Power):
            return f"<msup><mrow><mo>(</mo>{markup(part.base)}<mo>)</mo></mrow><mn>{part.exponent}</mn></msup>"
        if isinstance(part, Symbol):
            letter = f"<mi>{escape(part.letter)}</mi>"
            return f"<msub>{letter}<mtext>{escape(part.index)}</mtext></msub>" if part.index else letter
        return f"<mo>{part}</mo>" if part in _SIGNS else f"<mtext>{escape(part)}</mtext>"

    if all(isinstance(part, str) for part in line):
        return escape(math_text(line))
    return f'<math displaystyle="true">{"".join(map(markup, line))}</math>'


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
