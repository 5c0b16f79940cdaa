"""One trial, slowly: a game as a row of frames, for `film.js` to play.

A frame is a picture of the table after a few events. The pieces in it that show those events' outcomes are marked as
thrown. Outcomes that the game's picture does not show go on a tray beside it. Nothing here knows how anything moves.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import Markup

from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Game, View
from oddsmith._rules.plays import play, pool_of, views_of, with_prompted
from oddsmith._rules.turns import START, Event, Stage, Turn, state_of
from oddsmith._sampling.stream import Stream
from oddsmith._show.document import Badge, Block, Gallery, Paragraph, Picture, strong
from oddsmith._show.pictures import Drawing, Piece, Throw
from oddsmith._show.positions import drawing_of
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine
from oddsmith._study.sights import Sight
from oddsmith._values import harmless, shortened
from oddsmith._web.boards import Board, board_with
from oddsmith._web.trays import MOST_ON_A_TRAY, Outcome, tray
from oddsmith._words.apparatus import Prompt, apparatus_of
from oddsmith._words.play import SKIPPING, WHOLE_GAME, Reader, outcomes_in, turn_told, verb

_MOST_FRAMES, _FRAMES_BEFORE_A_SKIP, _MOST_THROWN, _TRIED_TURNS = 90, 20, 24, 30
_THROWN = ("roll", "dice", "total", "flip", "count")
_ITEMS = frozenset({"ball", "card", "marble", "die"})
"""The pieces that can show what was picked or drawn."""


class Frame(NamedTuple):
    """The table at one moment. `rolled` is the total of any dice, by which a counter walks along a track."""

    words: str
    board: Board
    tray: Markup
    rolled: int = 0


class Film(NamedTuple):
    """The first frame is where the film starts from. `pictured` has the kinds of piece in the game's picture."""

    frames: Sequence[Frame]
    pictured: frozenset[str]

    def blocks(self, moves: Sequence[str] | None = None) -> list[Block]:
        """The game for a report: how it began, how it stands, and its moves. With `moves`, the film is only its end."""
        first, last = self.frames[0], self.frames[-1]
        shown: list[Block] = [*last.board.pictures()]
        if moves is None and len(self.frames) > 2 and first.board.picture and last.board.picture:
            shown = [Gallery([*first.board.pictures(), *shown])]
        if last.tray and not last.board.picture:
            shown.append(Picture(last.tray, last.words, height=2))
        told = [move for move in ([frame.words for frame in self.frames] if moves is None else moves) if move]
        if len(told) <= 1:
            return [*shown, *map(Paragraph, told)]
        # They run on in one paragraph, since a list would fill a page with one game.
        numbered = ((strong(f"({number})\N{NO-BREAK SPACE}"), f"{move} ") for number, move in enumerate(told, 1))
        return [*shown, Paragraph(tuple(numbered))]


class _Beat(NamedTuple):
    """Events that are shown together, and what the players see after them."""

    events: Sequence[Event]
    view: View
    is_mid_turn: bool = False


class _Shot(NamedTuple):
    """A beat with its picture, the pieces in that which were thrown, and the outcomes that it leaves out."""

    beat: _Beat
    drawing: Drawing
    throws: dict[Element, Throw]
    unshown: Sequence[Outcome]


def film(game: Game, turns: Sequence[tuple[Turn, View]]) -> Film:
    """A whole game, from each of its turns with what the players saw after it. A long game skips to its end.

    It is seen after the fact, so the words tell the players' own secrets as they happen.
    """
    beats = _in_one_throw(game, _from_the_start(game, turns))
    if any(event.seen_by for turn, _ in turns for event in turn.events):
        return _film(game, beats, tells_secrets=True)
    return _film(game, beats, secrets=_secrets_in(turns))


def latest_step(sight: Sight, badges: Sequence[Badge] = (), reader: Reader | None = None) -> Film:
    """What a viewer has seen happen in a match since a person last did something."""
    game = sight.engine.game
    turns = list(zip(sight.turns, sight.views(), strict=True))
    if sight.resumed is None:
        beats = _from_the_start(game, turns)
    else:
        number, seen = sight.resumed
        earlier = _beats(turns, max(0, number - 1), number) + _beats(turns, number, number + 1, upto=seen)
        before = earlier[-1] if earlier else _Beat((), View(None))
        if number == 1 and not seen:
            before = _from_the_start(game, turns[:1])[-1]
        beats = [before, *_beats(turns, number, len(turns), after=seen)]
    beats[-1] = beats[-1]._replace(view=sight.view, is_mid_turn=False)
    beats = list(_in_one_throw(game, beats))
    return _film(game, beats, tells_secrets=sight.tells_secrets, reader=reader, waiting=sight.chance, badges=badges)


@kept
def _some_game(engine: Engine) -> Sequence[tuple[Turn, View]]:
    turns = play(engine.setup, dict.fromkeys(engine.setup.players), Stream(0), turns=_TRIED_TURNS).turns
    return list(zip(turns, views_of(engine.setup, turns), strict=True))


def opening(engine: Engine) -> Film:
    """The apparatus at rest, before any game has been played."""
    whole = _film(engine.game, _from_the_start(engine.game, _some_game(engine))[:3])
    return whole._replace(frames=whole.frames[:1])


def trial_verb(engine: Engine) -> str:
    """The words on a button that plays one whole game: "Spin" if a game is nothing but spins, and so on."""
    turns = _some_game(engine)
    pictured = drawing_of(engine.game, turns[0][1]).kinds
    events = [event for turn, _ in turns for event in turn.events if event.call != "show"]
    used = {apparatus_of(event.call, event.words, event.pool, pictured) for event in events}
    if len(used) != 1 or used & {"question", "slip"} or any(event.player for event in events):
        return WHOLE_GAME
    return verb(used.pop(), sum(len(outcomes_in(event)) for event in events))


def _secrets_in(turns: Sequence[tuple[Turn, View]]) -> list[Event]:
    """They are told only once the game is over."""
    if turns[-1][1].results is None:
        return []
    return [event for event in turns[-1][0].events if event.hidden]


def _from_the_start(game: Game, turns: Sequence[tuple[Turn, View]]) -> list[_Beat]:
    """A game with a picture opens on what was dealt. Any other shows the deal too."""
    start, view = turns[0]
    if start.events and not drawing_of(game, view):
        return [_Beat((), View(None)), *_beats(turns, 0, len(turns))]
    return [_Beat((), view), *_beats(turns, 1, len(turns))]


def _in_one_throw(game: Game, beats: Sequence[_Beat]) -> Sequence[_Beat]:
    """A handful of dice or coins is thrown together, if that is all of the game and its last picture has every one."""
    events = [event for beat in beats[1:] for event in beat.events]
    if len(beats) <= 2 or any(event.hidden or event.call not in _THROWN for event in events):
        return beats
    together = _Beat(events, beats[-1].view)
    throws = _shot(together, drawing_of(game, together.view), Drawing("")).throws
    is_all_shown = throws and len(throws) == sum(len(outcomes_in(event)) for event in events)
    return [beats[0], together] if is_all_shown else beats


def _beats(
    turns: Sequence[tuple[Turn, View]], first: int, end: int, *, after: int = 0, upto: int | None = None
) -> list[_Beat]:
    """The beats of some turns, without the first turn's events up to `after`, or the events past `upto`.

    A decision begins a new beat, so that what the player saw is shown before what they chose.
    """
    beats = []
    for number in range(first, end):
        turn, view = turns[number]
        begin, stop = after if number == first else 0, len(turn.events) if upto is None else upto
        if begin == stop and (upto is not None or turn.outcome is Stage.UNFINISHED):  # The turn has yet to begin.
            continue
        cuts = [at for at in range(begin + 1, stop) if turn.events[at].player]
        for low, high in pairwise([begin, *cuts, stop]):
            if high == len(turn.events) and upto is None:
                beats.append(_Beat(turn.events[low:high], view))
                continue
            before = turns[number - 1][1] if number else View(None, viewer=view.viewer)
            seen = tuple(event.value for event in turn.events[:high] if event.is_seen_by(view.viewer))
            prompted = with_prompted(before.prompted, turn.events[:high])
            so_far = replace(before, state=state_of(turn.position), seen=seen, prompted=prompted)
            beats.append(_Beat(turn.events[low:high], so_far, is_mid_turn=turn.position is not START))
    return beats


def _film(
    game: Game,
    beats: Sequence[_Beat],
    *,
    secrets: Sequence[Event] = (),
    tells_secrets: bool = False,
    reader: Reader | None = None,
    waiting: Chance | None = None,
    badges: Sequence[Badge] = (),
) -> Film:
    """With `tells_secrets`, hidden events are told as they happen. Any `secrets` are told at the end."""
    is_cut = len(beats) > _MOST_FRAMES
    shots = list(_shots(game, [*beats[:_FRAMES_BEFORE_A_SKIP], beats[-1]] if is_cut else beats))
    pictured = frozenset(kind for shot in shots for kind in shot.drawing.kinds)
    at_rest = _at_rest(shots, waiting, pictured)
    frames: list[Frame] = []
    for shot in shots:
        is_first, is_last = not frames, shot is shots[-1]
        words = turn_told(shot.beat.events, secrets=tells_secrets, pictured=pictured, reader=reader)
        if is_last and is_cut:
            words = f"{SKIPPING} {words}"
        if is_last and secrets:
            words = f"{words} {turn_told(secrets, secrets=True, pictured=pictured)}"
        throws = {} if is_first else shot.throws
        shown = board_with(game, shot.beat.view, shot.drawing, badges if is_last else (), throws)
        at_rest = shot.unshown or at_rest
        on_tray = _tray(at_rest, is_thrown=bool(shot.unshown) and not is_first)
        frames.append(Frame(harmless(words), shown, on_tray, _total_rolled(shot.beat.events)))
    return Film(frames, pictured)


def _shots(game: Game, beats: Sequence[_Beat]) -> Iterator[_Shot]:
    before = _Shot(_Beat((), View(None)), Drawing(""), {}, ())
    for beat in beats:
        if beat.is_mid_turn:
            with suppress(Fault):  # A game need not be able to show a moment at which it never waits.
                drawing = drawing_of(game, beat.view)
                board_with(game, beat.view, drawing)
                before = _shot(beat, drawing, before.drawing)
            if before.beat is not beat:
                before = _shot(beat._replace(view=before.beat.view), before.drawing, before.drawing)
        else:
            before = _shot(beat, drawing_of(game, beat.view), before.drawing)
        yield before


def _shot(beat: _Beat, drawing: Drawing, before: Drawing) -> _Shot:
    outcomes, pictured = [], drawing.kinds
    for event in beat.events[-_MOST_THROWN:]:
        if event.player or event.call == "show":
            continue
        apparatus = apparatus_of(event.call, event.words, event.pool, pictured)
        if not event.hidden:
            name = event.words.name if isinstance(event.words, Prompt) else ""
            values = outcomes_in(event)[-_MOST_THROWN:]
            outcomes += [Outcome.of(apparatus, event.pool, value)._replace(name=name) for value in values]
        elif not drawing:
            outcomes.append(Outcome(apparatus, None))
    outcomes = outcomes[-_MOST_THROWN:]
    throws, found = _thrown(outcomes, drawing, before)
    unshown = [each for each in outcomes if each.apparatus not in found and (not drawing or _is_apparatus(each))]
    return _Shot(beat, drawing, throws, unshown[-MOST_ON_A_TRAY:])


def _is_apparatus(outcome: Outcome) -> bool:
    """Whether it is worth showing beside a picture. A game shows its own questions, and what follows its secrets."""
    return outcome.apparatus in ("die", "coin") or (outcome.apparatus != "question" and outcome.pool is not None)


def _thrown(outcomes: Sequence[Outcome], drawing: Drawing, before: Drawing) -> tuple[dict[Element, Throw], set[str]]:
    """The pieces that show these outcomes, and the apparatus that they stand for.

    Where several pieces show the same, one that has changed is preferred, and then the last in the picture. An
    outcome whose part of the picture is named is the last piece in that part to show it.
    """
    unchanged = {piece[:3] for piece in before.pieces}
    last_first = drawing.pieces[::-1]
    pieces = sorted(last_first, key=lambda piece: piece[:3] in unchanged)
    throws: dict[Element, Throw] = {}
    found: set[str] = set()
    for order, outcome in reversed(list(enumerate(outcomes))):
        own = [piece for piece in last_first if outcome.name and piece.name == outcome.name]
        free = [piece for piece in own or pieces if piece.element not in throws]
        showing = [piece for piece in free if _shows(piece, outcome)][:1]
        if outcome.apparatus == "spinner":
            showing += [piece for piece in free if piece.kind == "spinner" and piece.face][:1]
        for piece in showing:
            throws[piece.element] = Throw(order, outcome.pool.size if outcome.pool else 0, outcome.faces)
            found.add(outcome.apparatus)
    return throws, found


def _shows(piece: Piece, outcome: Outcome) -> bool:
    """A ball marked "B 7" shows a 7."""
    if outcome.face is None or not (piece.kind == "coin" if outcome.apparatus == "coin" else piece.kind in _ITEMS):
        return False
    return piece.face == shortened(outcome.face, 60) or outcome.face in piece.face.split()


def _at_rest(shots: Sequence[_Shot], waiting: Chance | None, pictured: frozenset[str]) -> Sequence[Outcome]:
    """What is on the tray until something is thrown there."""
    if first := next((shot.unshown for shot in shots if shot.unshown), None):
        return [outcome._replace(face=None) for outcome in first]
    if waiting is None:
        return []
    pool = pool_of(waiting)
    outcome = Outcome(apparatus_of(waiting.call, waiting.prompt, pool, pictured), pool)
    names = {piece.name for piece in shots[-1].drawing.pieces if piece.name}
    has_a_place = pictured & {"blank", outcome.apparatus} or getattr(waiting.prompt, "name", "") in names
    if shots[-1].drawing and (has_a_place or not _is_apparatus(outcome)):
        return []
    return [outcome] * min(pool.taken, MOST_ON_A_TRAY)


def _tray(outcomes: Sequence[Outcome], *, is_thrown: bool) -> Markup:
    drawing = Drawing(tray(outcomes))
    throws, _found = _thrown(outcomes if is_thrown else (), drawing, Drawing(""))
    return drawing.inline(harmless(", ".join(each.face or "?" for each in outcomes)), throws=throws)


def _total_rolled(events: Sequence[Event]) -> int:
    rolls = [event for event in events if event.call in ("roll", "dice", "total") and not event.hidden]
    return sum(face for event in rolls for face in outcomes_in(event) if isinstance(face, int))
