"""Carries each pair's game forward: a worker makes the move, and it is saved before anyone is told of it."""

import asyncio
import time
from typing import NamedTuple
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException

from oddsmith._server.rooms import pair_work
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.moves import Place
from oddsmith._server.rooms.pair_work import Asked, Standing
from oddsmith._server.rooms.pairings import COMPUTER, Pairing, Pairings
from oddsmith._server.rooms.store import Room

SECONDS_TO_WAIT = 45
"""After so long, a pupil may have the computer take a silent partner's place."""
_LOCKS: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()


class Latest(NamedTuple):
    """A game's Standing while these roles are pupils' and so many steps are saved. Losing it costs only time."""

    standing: Standing
    people: tuple[int, ...]
    saved: int
    stage: int
    since: float
    """When the wait for the next move began. It begins again at each new stage of the room, as after a pause."""
    has_failed: bool = False
    """Whether the rules have failed on a move from here. There may be no other move to make."""

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() - self.since >= SECONDS_TO_WAIT


def lock_for(room: Room, game: int) -> asyncio.Lock:
    """Two partners may choose at the same moment, and each request must see what the other has done."""
    return _LOCKS.setdefault((room.code, game), asyncio.Lock())


def is_the_rules_fault(error: HTTPException) -> bool:
    """Whether a worker has refused some work for good, and not because it was busy or the game's file is missing."""
    return error.status_code == 400


def _roles_of_people(pairing: Pairing) -> tuple[int, ...]:
    return tuple(role for role, pupil in enumerate(pairing.pupils) if pupil != COMPUTER)


def early_step(hub: Hub, room: Room, pairing: Pairing, saved: int) -> tuple[int, str] | None:
    """The role of a pupil who has chosen before their turn came, and their step."""
    choices = hub.moves.choices(room, Place(pairing.number, saved))
    return next(((role, choices[pupil].text) for role, pupil in enumerate(pairing.pupils) if pupil in choices), None)


async def latest(hub: Hub, room: Room, pairing: Pairing) -> Latest:
    """Where a game stands. The caller holds its lock."""
    key = room.id, pairing.number
    known: Latest | None = hub.boards.get(key)
    is_same_game = known and hub.moves.is_at(room, Place(pairing.number, known.saved))
    if known is None or not is_same_game or known.people != _roles_of_people(pairing):
        return await advance(hub, room, pairing)
    if known.stage != room.stage:
        known = hub.boards[key] = known._replace(stage=room.stage, since=time.monotonic())
    return known


async def is_stuck(hub: Hub, room: Room, pairing: Pairing) -> bool:
    """Whether a game's rules have failed where it stands, or on a move from there. The caller holds its lock."""
    try:
        return (await latest(hub, room, pairing)).has_failed
    except HTTPException as error:
        if is_the_rules_fault(error):
            return True
        raise


async def advance(hub: Hub, room: Room, pairing: Pairing, steps: tuple[str, ...] = ()) -> Latest:
    """Go on from `steps` that end with a pupil's, or else from those that are saved. The caller holds the game's lock.

    Nothing is saved until a pupil has done something, so a partner who arrives before then gets a new game.
    """
    number, people = pairing.number, _roles_of_people(pairing)
    saved = hub.moves.steps(room, number)
    early = early_step(hub, room, pairing, len(saved))
    asked = Asked(number, room.seed_for(0, number), people, steps or tuple(saved), early)
    standing: Standing = (await hub.work(pair_work.standing, room, asked)).found
    is_begun = bool(saved or steps or standing.results or (early and len(people) == 1))
    if is_begun:
        _save(hub, room, Place(number, len(saved)), standing)
    found = Latest(standing, people, len(standing.steps) if is_begun else 0, room.stage, time.monotonic())
    hub.boards[room.id, number] = found
    return found


def _save(hub: Hub, room: Room, place: Place, standing: Standing) -> None:
    """A game's last move, its points and its entry in the class's pool are one transaction."""
    steps = standing.steps[place.steps :]
    pairing = Pairings(hub, room).numbered(place.game) if standing.results else None
    if steps or (pairing and not pairing.is_over):
        with hub.store.changing(None):
            is_in_time = hub.moves.take(room, place, steps, is_for_all=False)
            if is_in_time and pairing and standing.results:
                hub.games.end(room, place.game, {"points": standing.points})
                _enter(hub, room, pairing, standing)
        hub.nudge(room, game=place.game)
        hub.changed(room)


def _enter(hub: Hub, room: Room, pairing: Pairing, standing: Standing) -> None:
    """The game is entered once, under the first of its pupils."""
    pupils = [pupil for pupil in hub.store.pupils(room) if pupil.number in pairing.people and not pupil.removed]
    if pupils and standing.results:
        hub.store.enter(room, pupils[0], str(pairing.number), "device", standing.results)
