"""The blocks that pages are made of. Users' text is only ever data, so it cannot be read as markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from oddsmith._exact.theory import Theory
from oddsmith._explain.steps import Math, Power, Ratio, Step, Symbol, number
from oddsmith._rules.faults import calling
from oddsmith._rules.game import Game, View
from oddsmith._show.charts import Spec
from oddsmith._show.maths import math_text
from oddsmith._show.numbers import counted, estimate_texts, fraction, kind_text, theory_text
from oddsmith._show.pictures import inline
from oddsmith._study.answers import Answer
from oddsmith._study.histograms import value_in_words
from oddsmith._values import fraction_text, harmless, shortened

Block = dict[str, Any]
_MOST_ROWS, _MOST_LINES, _MOST_COLUMNS, _ACROSS = 26, 12, 13, 12


def block(kind: str, **parts: Any) -> Block:
    return {"kind": kind, **parts}


def line(parts: Math | str, *, bold: bool = False) -> Block:
    """Words and mathematics."""

    def part(each: str | Ratio | Symbol | Power) -> Any:
        if isinstance(each, Ratio) and each.bottom != 1 and len(text := math_text((each,))) < 70:
            return {"top": fraction_text(each.top), "bottom": fraction_text(each.bottom), "alt": text}
        if isinstance(each, Power):
            return {"base": part(each.base), "power": str(each.exponent)}
        if isinstance(each, Symbol):
            return {"letter": each.letter, "index": harmless(each.index)}
        return harmless(each) if isinstance(each, str) else shortened(math_text((each,)), 70)

    return block("line", parts=list(map(part, (parts,) if isinstance(parts, str) else parts)), bold=bold)


def note(text: str) -> Block:
    return block("note", text=harmless(text))


def table(rows: Iterable[Iterable[Math | str]], marked: Iterable[tuple[int, int]] = ()) -> Block:
    """The first row is its header."""
    marks = set(marked)
    cells = [[line(cell, bold=(down, at) in marks) for at, cell in enumerate(row)] for down, row in enumerate(rows)]
    return block("table", rows=[row + [line("")] * (len(cells[0]) - len(row)) for row in cells])


def figure(svg: str, twin: str, height: float) -> Block:
    """A picture at most so many centimetres high, in a font that Typst carries within it."""
    svg = re.sub(r' font-family="[^"]*"', "", svg).replace("<svg", '<svg font-family="Libertinus Serif"', 1)
    svg = svg if "xmlns=" in svg else svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return block("figure", svg=harmless(svg), alt=" ".join(twin.split()) or "The position", height=height)


def position(game: Game, view: View, height: float) -> list[Block]:
    """The game's picture, or else its text."""
    if view.state is None:
        return []
    twin = harmless(calling(game.describe, view))
    svg = str(inline(str(calling(game.picture, view) or ""), twin))
    return [figure(svg, twin, height)] if svg else [block("code", text=twin)] if twin else []


def chart(spec: Spec, twin: str, height: float) -> Block:
    import vl_convert

    return figure(vl_convert.vegalite_to_svg(spec | {"width": 300, "height": 170}), twin, height)


def theory_parts(theory: Theory, longest: int = 40) -> Math:
    """`244/495 ≈ 0.492929`, with the fraction typeset."""
    if theory.fraction is None or theory.fraction.denominator == 1 or not fraction(theory, longest):
        return (theory_text(theory, longest),)
    return number(theory.fraction), theory_text(theory).partition(" ")[2]


def answer_blocks(label: str, answer: Answer | str) -> Iterator[Block]:
    """An answer, which always says what kind it is."""
    if isinstance(answer, str) or not (answer.theory or answer.simulated):
        yield note(f"{label}: no answer. {answer if isinstance(answer, str) else answer.reason}")
        return
    if answer.reason and answer._is_withdrawn:
        yield line(answer.reason, bold=True)
    kind = (
        kind_text(answer.theory).partition(" (")[0]
        if answer.theory
        else f"estimated from {counted(answer.trials or 0, 'game')}"
    )
    if answer.table is not None:
        chances = {value: chance.value or 0.0 for value, chance in answer.table.items()}
        likeliest = set(sorted(chances, key=chances.__getitem__, reverse=True)[: 5 * _ACROSS])
        shown = [(value_in_words(value), f"{chance:.3f}") for value, chance in chances.items() if value in likeliest]
        yield line(f"{label} ({kind}, rounded{'; the likeliest values' * (len(shown) < len(chances))})", bold=True)
        for first in range(0, len(shown), _ACROSS):
            yield table(zip(("Value", "Chance"), *shown[first : first + _ACROSS], strict=True))
    elif answer.theory:
        yield line((f"{label}:", *theory_parts(answer.theory), f"({kind})"), bold=True)
    elif answer.simulated:
        value, interval = estimate_texts(answer.simulated)
        yield line(f"{label}: about {value} ({kind}; 95% interval {interval})", bold=True)
    yield from map(note, answer.notes)


def step_blocks(steps: Sequence[Step]) -> Iterator[Block]:
    """Worked steps. A very long table or list is cut, and says so."""
    for step in steps:
        yield block("step", title=harmless(step.title), text=harmless(step.text))
        if step.table:
            yield table((row[:_MOST_COLUMNS] for row in step.table[:_MOST_ROWS]), step.marked)
        yield from map(line, step.lines[:_MOST_LINES])
        if (
            len(step.table) > _MOST_ROWS
            or len(step.lines) > _MOST_LINES
            or (step.table and len(step.table[0]) > _MOST_COLUMNS)
        ):
            yield note("The rest is left out here. The lab's Theory tab has it all.")
