"""Things to play with: boards, a game's own pieces, and numbered cards with a call sheet."""

from collections.abc import Iterator

from oddsmith._class.rounds import DealtCard, Round, deal
from oddsmith._errors import OddsmithError
from oddsmith._paper.parts import rules_list
from oddsmith._progress import report
from oddsmith._rules.checked_pieces import KEPT_NAMES, activity_of, pieces_of
from oddsmith._rules.game import Game, View
from oddsmith._rules.pieces import Piece
from oddsmith._sampling.stream import Stream
from oddsmith._show.document import Block, Card, Cards, Columns, Gallery, Paragraph, Picture, Table, Title, strong
from oddsmith._show.layouts.media import PAPER
from oddsmith._show.layouts.plays import position
from oddsmith._show.words import title_of
from oddsmith._study.engine import Engine
from oddsmith._study.openings import start_view
from oddsmith._values import in_words, shortened

MOST_CARDS, _BOARDS, _MOST_CARDS_FOR_COLUMNS = 5_000, 6, 60
_ALONE, _AMONG_OTHERS = 13.5, 5.9
"""A picture's height in centimetres."""
_ACROSS_AND_DOWN = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}


def piece(engine: Engine, name: str, seed: int, per_page: int, with_caller: bool) -> Iterator[Block]:
    """One of the game's own pieces, or else the board that any game with a picture has."""
    pieces = pieces_of(engine.game)
    if name in pieces:
        yield from _sheet(pieces[name])
        if pieces[name].cards:
            dealt = _dealt(engine.game, seed, pieces[name].cards)
            yield _cards(dealt, seed, per_page)
            if with_caller:
                yield from _call_sheet(dealt)
    elif name == "board":
        yield from _boards(engine, seed)
    else:
        names = in_words(dict.fromkeys([*KEPT_NAMES, "board", *pieces]), "or")
        raise OddsmithError(f"{title_of(type(engine.game))} has no {shortened(name)!r} to print. Try {names}.")


def _boards(engine: Engine, seed: int) -> Iterator[Block]:
    """One large board; or where the start is dealt, a sheet of different ones."""
    game = engine.game
    starts = (start_view(engine.setup, Stream(seed, at)).state for at in range(_BOARDS))
    states = list(dict.fromkeys(starts))
    height = _ALONE if len(states) == 1 else _AMONG_OTHERS
    drawn = [each for state in states for each in position(game, View(state), PAPER, height)]
    if not drawn:
        raise OddsmithError("This game has no board to print. Give it a `picture`.")
    yield Title(title_of(type(game)))
    yield Gallery(drawn) if len(drawn) > 1 else drawn[0]
    yield rules_list(engine)


def _sheet(piece: Piece) -> Iterator[Block]:
    """All of a piece but its cards. If it has nothing else, the cards need no page before them."""
    title = str(piece.title)
    if piece.text or piece.pictures or piece.table or not piece.cards:
        yield Title(title)
    if piece.text:
        yield Paragraph(str(piece.text))
    if len(piece.pictures) == 1:
        yield Picture(str(piece.pictures[0]), title, _ALONE)
    elif piece.pictures:
        yield Gallery([Picture(str(svg), title, _AMONG_OTHERS) for svg in piece.pictures])
    if piece.table:
        header, *rows = ([str(cell) for cell in row] for row in piece.table)
        yield Table(title, header, rows, "form")


def _dealt(game: Game, seed: int, count: int) -> Round:
    if count > MOST_CARDS:
        raise OddsmithError(f"At most {MOST_CARDS:,} cards can be printed at once, not {count:,}.")
    activity = activity_of(game)
    assert activity is not None  # Or `pieces_of` would have left the piece out.
    dealt = deal(activity, seed, count)
    dealt.card(count)  # Which refuses if there are not so many.
    report("Dealing cards", count, count)
    return dealt


def _cards(dealt: Round, seed: int, per_page: int) -> Cards:
    if per_page not in _ACROSS_AND_DOWN:
        raise OddsmithError(f"A page holds 1, 2, 4 or 6 cards, not {per_page}.")
    cards = [Card(dealt.columns, _squares(card), f"Card {at}", f"Seed {seed}") for at, card in dealt.cards.items()]
    return Cards(cards, *_ACROSS_AND_DOWN[per_page])


def _squares(card: DealtCard) -> list[list[str]]:
    return [["FREE" if square is None else str(square) for square in row] for row in card.rows]


def _call_sheet(dealt: Round) -> Iterator[Block]:
    winners, words = dealt.winners(), dealt.words
    first = min(winners)
    yield Title("Call sheet", "For the caller only")
    yield Paragraph(strong(words.first_win(first, winners[first])))
    yield Paragraph(words.how_to_call(), "note")
    rows = [
        [str(at), dealt.spoken[call], ", ".join(map(str, winners.get(at, ())))]
        for at, call in enumerate(dealt.calls, 1)
    ]
    calls = Table("Calls", ["Call", words.heading, "Cards"], rows, "long", shaded_rows=frozenset({first - 1}))
    yield Columns(3 if len(dealt.cards) <= _MOST_CARDS_FOR_COLUMNS else 1, [calls])
