"""Chooses the document for each kind of thing that can be printed."""

from collections.abc import Iterable
from typing import NamedTuple

from oddsmith._lessons.handout import Handout, laid_out
from oddsmith._lessons.versions import LESSON_SEED, versions
from oddsmith._paper.lessons import handouts, key
from oddsmith._paper.orders import Order
from oddsmith._paper.pieces import piece
from oddsmith._paper.reports import report
from oddsmith._sampling.stream import chosen_seed
from oddsmith._show.document import Block, Cards, Document
from oddsmith._show.document_files import check_paper, file_of
from oddsmith._show.words import title_of
from oddsmith._study.engine import Engine
from oddsmith._words import paper
from oddsmith._worksheets.printouts import to_print


class Composed(NamedTuple):
    """A document that is ready for any renderer, with the seed that decided it and what its maker should be told."""

    blocks: Document
    title: str
    seed: int
    warnings: list[str]

    @property
    def footer(self) -> str:
        """What the foot of each page says. Cards have always called their number a seed, and must match old ones."""
        has_cards = any(isinstance(block, Cards) for block in self.blocks)
        return paper.footer(self.title, "seed" if has_cards else "game number", self.seed)


def printed(engine: Engine, order: Order) -> bytes:
    """One PDF."""
    made = composed(engine, order)
    return file_of(made.blocks, "pdf", order.paper, made.title, made.footer).data


def composed(engine: Engine, order: Order) -> Composed:
    """The document that was ordered."""
    check_paper(order.paper)
    is_lesson = order.kind in ("handout", "key")
    seed = LESSON_SEED if is_lesson and order.seed is None else chosen_seed(order.seed)
    warnings: list[str] = []
    blocks: Iterable[Block]
    if is_lesson:
        lessons, warnings = _versions(engine, order, seed)
        blocks = key(engine, lessons) if order.kind == "key" else handouts(engine, lessons, seed)
    elif order.kind == "report":
        blocks = report(engine, order, seed)
    else:
        blocks = piece(engine, order.kind, seed, order.per_page, order.caller)
    return Composed(list(blocks), f"{title_of(type(engine.game))} {order.kind}", seed, warnings)


def _versions(engine: Engine, order: Order, seed: int) -> tuple[list[Handout], list[str]]:
    """Each version of the worksheet, or else of the game's lesson, and what their maker should be told."""
    if order.worksheet:
        lessons, warnings = to_print(engine, order.worksheet, seed, order.versions)
    else:
        lessons, warnings = list(map(laid_out, versions(engine, seed, order.versions, order.question))), []
    if repeats := sum(lesson in lessons[:earlier] for earlier, lesson in enumerate(lessons)):
        warnings.append(paper.repeated_versions(repeats, "worksheet" if order.worksheet else "game"))
    return lessons, warnings
