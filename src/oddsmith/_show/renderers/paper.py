"""A document as a PDF. Its blocks go to `paper.typ` as JSON, so that no text is ever read as Typst's markup."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, assert_never

from oddsmith._explain.diagrams import Cell, Grid
from oddsmith._explain.terms import Power, Ratio, Symbol
from oddsmith._long_calls import interruptibly
from oddsmith._show import document as doc
from oddsmith._show.maths import math_text, unstacked
from oddsmith._show.pictures import inline, standalone
from oddsmith._show.renderers.figures import CHART_SIZE, picture_of
from oddsmith._show.renderers.widths import in_strips
from oddsmith._values import fraction_text, harmless

PAPERS = {"letter": "us-letter", "a4": "a4"}
"""Typst's name for each size of paper."""
_TEMPLATE = Path(__file__).with_name("paper.typ")
_MOST_MISSING = 10
_SURE_TO_HAVE_GLYPHS = "“”’–−≈×÷≤≥·"
_Json = str | float | Sequence["_Json"] | Mapping[str, "_Json"]


class Pdf(NamedTuple):
    """A file, and the first few of its letters that no font has, which are printed as boxes."""

    data: bytes
    missing_letters: Sequence[str]


def typeset(blocks: Iterable[doc.Block], title: str, footer: str = "", paper: str = "letter") -> Pdf:
    """Set a document in pages."""
    source = _source(blocks, title, footer, paper)
    unusual = sorted({letter for letter in source if letter > "\u017f" and letter not in _SURE_TO_HAVE_GLYPHS})
    missing = _without_glyphs(unusual)[:_MOST_MISSING]
    return Pdf(_compiled(source, is_strict=not missing), missing)


def _source(blocks: Iterable[doc.Block], title: str, footer: str, paper: str) -> str:
    whole = {"title": title, "footer": footer, "paper": PAPERS[paper], "blocks": _blocks(blocks)}
    return json.dumps(whole, ensure_ascii=False)


def _compiled(source: str, *, is_strict: bool) -> bytes:
    """When strict, Typst holds the file to PDF/UA, the standard for screen readers, which allows no missing glyph."""
    import typst

    inputs = {"data": source.encode(errors="replace").decode()}
    template = _TEMPLATE.read_bytes()
    pdf: bytes = interruptibly(
        lambda: typst.compile(template, sys_inputs=inputs, pdf_standards=["ua-1"] if is_strict else [])
    )
    return pdf


def _without_glyphs(letters: list[str]) -> list[str]:
    """The letters that no font has. They are found by halving, since Typst stops at the first."""
    import typst

    if not letters:
        return []
    try:
        _compiled(_source([doc.Paragraph(" ".join(letters))], "Letters", "", "a4"), is_strict=True)
    except typst.TypstError:
        if len(letters) == 1:
            return letters
        half = len(letters) // 2
        first = _without_glyphs(letters[:half])
        return first if len(first) >= _MOST_MISSING else first + _without_glyphs(letters[half:])
    return []


def _blocks(blocks: Iterable[doc.Block]) -> list[_Json]:
    return [_block(block) for block in blocks]


def _block(block: doc.Block) -> _Json:
    match block:
        case doc.Title(text, aside, has_name_line):
            return {"kind": "title", "text": _text(text), "aside": _text(aside), "has_name_line": has_name_line}
        case doc.Heading(text):
            return {"kind": "heading", "text": _text(text)}
        case doc.Paragraph(text, tone):
            return {"kind": "paragraph", "text": _text(text), "tone": tone}
        case doc.Preformatted(text):
            return {"kind": "preformatted", "text": _text(text)}
        case doc.Items(items, is_numbered):
            return {"kind": "items", "items": _texts(items), "is_numbered": is_numbered}
        case doc.Equations(lines=lines):
            return _block(doc.Section([doc.Paragraph(doc.Formula(line)) for line in lines]))
        case doc.Table():
            return {"kind": "section", "title": "", "blocks": [_table(strip) for strip in in_strips(block)]}
        case doc.Chart(spec, twin, height):
            import vl_convert

            return _figure(vl_convert.vegalite_to_svg(spec | CHART_SIZE), twin, height)
        case doc.Picture(svg, twin, height):
            if shapes := inline(svg, harmless(twin)):
                return _figure(str(shapes), twin, height)
            return _block(doc.Preformatted(twin))
        case doc.TreeDiagram(_, drawn) | doc.StateDiagram(_, drawn):
            picture = picture_of(drawn)
            return _figure(picture.svg, picture.twin, picture.height)
        case doc.GridDiagram(grid=grid):
            return _grid(grid)
        case doc.Figures(twin=twin):
            return _block(doc.Paragraph(twin))
        case doc.AnswerSpace(lines, look):
            return {"kind": "space", "lines": lines, "look": look}
        case doc.Cards(cards, across, down):
            return {"kind": "cards", "cards": [_card(card) for card in cards], "across": across, "down": down}
        case doc.Section(blocks, title, stays_with_next):
            return {"kind": "section", "title": _text(title), "blocks": _blocks(blocks), "sticks": stays_with_next}
        case doc.Working(steps):
            return {"kind": "working", "steps": _blocks(steps)}
        case doc.Exercise(number, text, below, figure):
            parts = {"below": _blocks(below), "figure": _blocks(figure)}
            return {"kind": "exercise", "number": number, "text": _text(text), **parts}
        case doc.Fold(blocks=blocks):
            return _block(doc.Section(blocks))
        case doc.Beside(left, right):
            return {"kind": "beside", "left": _blocks(left), "right": _blocks(right)}
        case doc.Gallery(blocks):
            return {"kind": "gallery", "blocks": _blocks(blocks)}
        case doc.Columns(count, blocks):
            return {"kind": "columns", "count": count, "blocks": _blocks(blocks)}
        case _:
            assert_never(block)


def _table(table: doc.Table) -> _Json:
    rows = []
    for number, row in enumerate(table.rows):
        padded = [*row, *("" for _ in table.header[len(row) :])]
        rows.append([_cell(cell, number in table.shaded_rows) for cell in padded])
    return {"kind": "table", "look": table.look, "header": _texts(table.header), "rows": rows}


def _cell(text: doc.Text, is_in_shaded_row: bool) -> _Json:
    is_marked = isinstance(text, doc.Styled) and text.style == "marked"
    return {"text": _text(text), "is_shaded": is_marked or is_in_shaded_row}


def _grid(grid: Grid) -> _Json:
    def square(cell: Cell | None) -> _Json:
        if cell is None:
            return {"text": "", "note": "", "mark": "void"}
        return {"text": _text(cell.text), "note": _text(cell.note), "mark": cell.mark}

    return {
        "kind": "grid",
        "row_title": _text(grid.row_title),
        "column_title": _text(grid.column_title),
        "row_names": _texts(grid.row_names),
        "column_names": _texts(grid.column_names),
        "cells": [[square(cell) for cell in row] for row in grid.cells],
        "has_totals": grid.has_totals,
    }


def _card(card: doc.Card) -> _Json:
    words = {"caption": _text(card.caption), "aside": _text(card.aside)}
    return {"headings": _texts(card.headings), "rows": [_texts(row) for row in card.rows], **words}


def _figure(svg: str, twin: str, height: float) -> _Json:
    """A picture, in a font that Typst carries within it."""
    svg = re.sub(r' font-family="[^"]*"', "", svg).replace("<svg", '<svg font-family="Libertinus Serif"', 1)
    alt = " ".join(harmless(twin).split()) or "The position"
    return {"kind": "figure", "svg": harmless(standalone(svg)), "alt": alt, "height": height}


def _texts(texts: Iterable[doc.Text]) -> list[_Json]:
    return [_text(text) for text in texts]


def _text(text: doc.Text) -> _Json:
    match text:
        case str():
            return harmless(text)
        case doc.Formula(parts):
            return {"formula": [_term(part) for part in parts]}
        case doc.Styled(inner, style):
            return {"style": style, "text": _text(inner)}
        case tuple():
            return _texts(text)
        case _:
            assert_never(text)


def _term(part: str | Ratio | Symbol | Power) -> _Json:
    match part:
        case str():
            return harmless(part)
        case Ratio(top, bottom):
            stacked = {"top": fraction_text(top), "bottom": fraction_text(bottom), "alt": math_text((part,))}
            return unstacked(part) or stacked
        case Power(base, exponent):
            return {"base": _term(base), "power": str(exponent)}
        case Symbol(letter, index):
            return {"letter": harmless(letter), "index": harmless(index)}
        case _:
            assert_never(part)
