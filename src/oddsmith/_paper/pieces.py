"""Things to play with: boards, and numbered cards with a call sheet."""

from collections.abc import Iterator
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._paper.parts import rules_list
from oddsmith._progress import report
from oddsmith._rules.game import Game, View
from oddsmith._rules.plays import play
from oddsmith._sampling.stream import Stream
from oddsmith._show.document import Block, Card, Cards, Columns, Gallery, Paragraph, Table, Title, strong
from oddsmith._show.layouts.plays import position
from oddsmith._show.layouts.room import PAPER
from oddsmith._show.words import title_of
from oddsmith._study.engine import Engine
from oddsmith._values import in_words

MOST_CARDS, _BOARDS = 5_000, 6
_ACROSS_AND_DOWN = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}


def offered(game: Game) -> dict[str, str]:
    """The name of each of a game's own pieces, with the words for its button."""
    return {"cards": "Cards"} if hasattr(game, "_caller") else {}


def piece(engine: Engine, kind: str, seed: int, per_page: int, with_caller: bool) -> Iterator[Block]:
    """A board, or one of the game's own pieces."""
    if kind not in ("board", "cards"):
        raise OddsmithError("Print a handout, key, board, cards or report.")
    return boards(engine, seed) if kind == "board" else cards(engine, seed, per_page, with_caller)


def boards(engine: Engine, seed: int) -> Iterator[Block]:
    """One large board; or where the start is dealt, a sheet of different ones."""
    game = engine.game
    starts = (play(engine.setup, {}, Stream(seed, at), turns=0).view.state for at in range(_BOARDS))
    states = list(dict.fromkeys(starts))
    drawn = [each for state in states for each in position(game, View(state), PAPER, 13.5 if len(states) == 1 else 5.9)]
    if not drawn:
        raise OddsmithError("This game has no board to print. Give it a `picture`.")
    yield Title(title_of(type(game)))
    yield Gallery(drawn) if len(drawn) > 1 else drawn[0]
    yield rules_list(engine)


def cards(engine: Engine, seed: int, per_page: int, with_caller: bool) -> Iterator[Block]:
    """Exactly as many as the rules have in play."""
    game: Any = engine.game
    if not hasattr(game, "_caller"):
        raise OddsmithError("Only Bingo has cards to print. Try a handout or a board.")
    if per_page not in _ACROSS_AND_DOWN:
        raise OddsmithError(f"A page holds 1, 2, 4 or 6 cards, not {per_page}.")
    caller, count = game._caller(seed), len(game._own_cards) or game.cards
    if count > MOST_CARDS:
        raise OddsmithError(f"At most {MOST_CARDS:,} cards can be printed at once, not {count:,}.")
    caller.card(count)
    report("Dealing cards", count, count)
    across, down = _ACROSS_AND_DOWN[per_page]
    dealt = [[str(number or "FREE") for number in caller.card(at + 1)] for at in range(count)]
    size = len(caller.headings)
    grids = ([squares[at : at + size] for at in range(0, len(squares), size)] for squares in dealt)
    yield Cards(
        [Card(caller.headings, rows, f"Card {at}", f"Seed {seed}") for at, rows in enumerate(grids, 1)], across, down
    )
    if not with_caller:
        return
    winners: dict[int, list[int]] = {}
    for card in range(1, count + 1):
        winners.setdefault(caller.wins_at(card), []).append(card)
    first = min(winners)
    yield Title("Call sheet", "For the caller only")
    which = "cards" if len(winners[first]) > 1 else "card"
    yield Paragraph(strong(f"The first Bingo comes on call {first}, for {which} {in_words(winners[first])}."))
    yield Paragraph(
        "Call the numbers in this order. Beside each are the cards that get their first Bingo on it.", "note"
    )
    rows = [
        [str(at), caller.spoken(number), ", ".join(map(str, winners.get(at, ())))]
        for at, number in enumerate(caller.calls, 1)
    ]
    calls = Table("Calls", ["Call", "Number", "Cards"], rows, "long", shaded_rows=frozenset({first - 1}))
    yield Columns(3 if count <= 60 else 1, [calls])
