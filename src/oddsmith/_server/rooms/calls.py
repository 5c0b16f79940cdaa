"""A room with a class activity: the projector calls things, and each pupil has a card."""

from dataclasses import replace
from typing import NamedTuple

from oddsmith._class.entries import Entry
from oddsmith._class.rounds import Round
from oddsmith._errors import OddsmithError
from oddsmith._server.rooms.store import Pupil, Room, Store
from oddsmith._show.pictures import inline
from oddsmith._values import in_words

_FITS_A_BALL = 5
"""Characters. Longer calls, and words, are shown in smaller type."""


class Claim(NamedTuple):
    """A good claim, under the names that it is stored with.

    It was made in a `round` after so many `calls`, with so many `cards` in play. The first of those cards to have a win
    had it on the call `earliest`.
    """

    round: int
    calls: int
    cards: int
    earliest: int


def _claim_in(entry: Entry) -> Claim:
    return Claim._make(entry.results[name] for name in Claim._fields)


def _winners(store: Store, room: Room) -> list[Entry]:
    """This round's good claims. While there is one, nothing more is called."""
    return [entry for entry in store.entries(room, 100) if _claim_in(entry).round == room.round]


def call(store: Store, room: Room, dealt: Round, calls: int) -> None:
    """Make the call with this number, if it is the next one: so a repeated request calls once."""
    if calls == room.calls + 1 <= len(dealt.calls) and not (room.paused or _winners(store, room)):
        store.change(room, calls=calls)


def claim(store: Store, room: Room, dealt: Round, pupil: Pupil) -> None:
    """Check a card against the calls so far. A pupil has one claim in a round, and another if that one is removed."""
    if any(_claim_in(entry).round == room.round for entry in store.entries(room, 1, pupil.number)):
        return
    if dealt.card(pupil.number).wins_at > room.calls:
        raise OddsmithError(dealt.words.not_yet())
    cards = [each.number for each in store.pupils(room) if not each.removed]
    made = Claim(room.round, room.calls, len(cards), dealt.first_win(cards))
    store.enter(room, pupil, f"claim {store.made(room, pupil) + 1}", "claim", made._asdict())


def games(store: Store, room: Room, cards_heading: str) -> list[Entry]:
    """A game for each round that was won, however many pupils claimed it. As in the theory, it ended on the first
    call that gave any card a win, and it was played with as many cards as there were pupils.
    """
    rounds: dict[int, list[Entry]] = {}
    for entry in store.entries(room):
        rounds.setdefault(_claim_in(entry).round, []).append(entry)
    found = []
    for entries in rounds.values():
        won = _claim_in(entries[0])
        results = {"round": won.round, room.result: won.earliest, "claimed on": won.calls, cards_heading: won.cards}
        found.append(replace(entries[0], name=in_words([entry.name for entry in entries]), results=results))
    return found


def values(store: Store, room: Room, dealt: Round) -> dict[str, object]:
    """What every page of such a room shows."""
    return {
        "dealt": dealt,
        "words": dealt.words,
        "aim_picture": inline(dealt.picture, dealt.aim),
        "is_wordy": any(isinstance(call, str) or len(said) > _FITS_A_BALL for call, said in dealt.spoken.items()),
        "called": dealt.calls[: room.calls],
        "winners": _winners(store, room),
    }
