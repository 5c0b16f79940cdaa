"""Chooses the blocks for a kind of PDF, and has Typst set them."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._lessons.versions import versions
from oddsmith._paper import lessons, pieces, reports
from oddsmith._paper.blocks import Block
from oddsmith._sampling.stream import chosen_seed
from oddsmith._sheets.choices import Choices
from oddsmith._show.words import title_of
from oddsmith._study.engine import Engine
from oddsmith._values import in_words

KINDS, PAPERS = ("handout", "key", "board", "cards", "report"), {"letter": "us-letter", "a4": "a4"}
LESSON_SEED = 1
"""A handout and its key must match even when they are made with no seed."""
_TEMPLATE = Path(__file__).with_name("paper.typ")


class Order(NamedTuple):
    """`game` is the game's name on the command line."""

    kind: str
    game: str
    paper: str = "letter"
    seed: int | None = None
    versions: int = 1
    per_page: int = 4
    caller: bool = False
    data: Path | None = None
    choices: Choices = Choices()
    trials: int | None = None


class Printed(NamedTuple):
    pdf: bytes
    seed: int
    warnings: list[str]


def printed(engine: Engine, order: Order) -> Printed:
    """One PDF."""
    if order.kind not in KINDS or order.paper not in PAPERS:
        raise OddsmithError(f"Print a {in_words(KINDS, 'or')}, on {in_words(PAPERS, 'or')} paper.")
    is_lesson, warnings = order.kind in ("handout", "key"), []
    seed = LESSON_SEED if is_lesson and order.seed is None else chosen_seed(order.seed)
    if is_lesson:
        made = versions(engine, seed, order.versions)
        if repeats := sum(lesson in made[:at] for at, lesson in enumerate(made)):
            warnings.append(f"This game has too few different questions, so {repeats} of the versions repeat others.")
        blocks = lessons.key(engine, made) if order.kind == "key" else lessons.handouts(engine, made, seed)
    elif order.kind == "report":
        blocks = reports.report(engine, order.game, seed, order.trials, order.data, order.choices)
    else:
        blocks = (
            pieces.boards(engine, seed)
            if order.kind == "board"
            else pieces.cards(engine, seed, order.per_page, order.caller)
        )
    title = f"{title_of(type(engine.game))} {order.kind}"
    document = {
        "title": title,
        "paper": PAPERS[order.paper],
        "footer": f"Oddsmith · {title} · seed {seed}",
        "blocks": list(blocks),
    }
    if missing := _without_glyphs(json.dumps(document, ensure_ascii=False)):
        told = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:10])
        warnings.append(
            f"No font on this computer has a glyph for {told}, so a box is printed there. Install one that has."
        )
    return Printed(_set(document, strictly=not missing), seed, warnings)


def _set(document: dict[str, Any], *, strictly: bool) -> bytes:
    """Strictly, Typst holds the file to PDF/UA, the standard for screen readers, which allows no missing glyph."""
    import typst

    data = {"data": json.dumps(document, ensure_ascii=False).encode(errors="replace").decode()}
    pdf: bytes = typst.compile(_TEMPLATE.read_bytes(), sys_inputs=data, pdf_standards=["ua-1"] * strictly)
    return pdf


def _without_glyphs(text: str) -> list[str]:
    """Found by halving, since Typst stops at the first."""
    import typst

    def search(letters: list[str]) -> list[str]:
        blocks: list[Block] = [{"kind": "note", "text": " ".join(letters)}]
        try:
            _set({"title": "Letters", "paper": "a4", "footer": "", "blocks": blocks}, strictly=True)
        except typst.TypstError:
            half = len(letters) // 2
            first = search(letters[:half]) if half else letters
            return first + (search(letters[half:]) if half and len(first) < 10 else [])
        return []

    unusual = sorted({each for each in text if each > "\u017f" and each not in "“”’–−≈×÷≤≥·"})
    return search(unusual) if unusual else []
