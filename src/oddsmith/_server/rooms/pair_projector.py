"""A room of pairs, as its teacher meets it: who is playing, the results by role, and any game to watch again."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from oddsmith._class.entries import Entry
from oddsmith._class.roles import Figure
from oddsmith._errors import OddsmithError
from oddsmith._server.rooms import pair_work
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.kind import game_in
from oddsmith._server.rooms.pair_work import Asked, Roles
from oddsmith._server.rooms.pairings import COMPUTER, Pairing, Pairings
from oddsmith._server.rooms.store import Room
from oddsmith._web.visits import Visit

_LATEST = 8
_THE_COMPUTER = {COMPUTER: "the computer"}


class RoleResult(NamedTuple):
    """How one role has done in the class's games: its share of the wins, or its average lead."""

    wins: int
    average: float


async def expected(hub: Hub, room: Room) -> dict[str, Sequence[Figure] | None]:
    """Each role's figure in random play and in perfect play. It is None while a worker is still finding it."""
    names = "random", "best"
    replies = await asyncio.gather(*(hub.found_so_far(pair_work.figures_by_role, room, name) for name in names))
    return {name: None if reply is None else reply.found or [] for name, reply in zip(names, replies, strict=True)}


def _by_role(roles: Roles, leads: Counter[float]) -> list[RoleResult]:
    if not (games := leads.total()):
        return []
    results = []
    for sign in (1, -1):
        wins = sum(count for lead, count in leads.items() if sign * lead > 0)
        points = sum(sign * lead * count for lead, count in leads.items())
        results.append(RoleResult(wins, (wins if roles.is_wins else points) / games))
    return results


def _first_to_join(pairing: Pairing) -> int:
    """The list of pairs is in this order, so that a row stays in its place when its partners begin another game."""
    return min(pairing.people)


async def on_the_projector(hub: Hub, room: Room, visit: Visit) -> str:
    """The list of finished games has the latest few, or all those of one `pupil`."""
    roles: Roles = (await hub.kept(pair_work.roles, room, "")).found
    pairings, chosen = Pairings(hub, room), visit.whole("pupil", 0, 10**6)
    current, leads = pairings.current(), pairings.leads()
    pupils, playing = hub.store.pupils(room), {pupil for pairing in current for pupil in pairing.people}
    values = {
        "roles": roles,
        "current": sorted(current, key=_first_to_join),
        "names": {pupil.number: pupil.name for pupil in pupils} | _THE_COMPUTER,
        "away": [pupil for pupil in pupils if not pupil.removed and pupil.number not in playing],
        "scored": leads.total(),
        "results": _by_role(roles, leads),
        "expected": await expected(hub, room) if visit.get("theory") and visit.access.theory else None,
        "finished": pairings.pooled(pupil=chosen) if chosen else pairings.pooled(latest=_LATEST),
    }
    return visit.render("rooms/pair_class.html", room=room, **values)


async def one_game(hub: Hub, room: Room, visit: Visit) -> str:
    """An onlooker's view of one game. It follows a game that is going on, and replays one that is over."""
    pairing = Pairing.read(game_in(hub, room, visit))
    asked = Asked(pairing.number, room.seed_for(0, pairing.number), (), tuple(hub.moves.steps(room, pairing.number)))
    values = {
        "shown": (await hub.kept(pair_work.watched, room, asked)).found,
        "roles": (await hub.kept(pair_work.roles, room, "")).found,
        "names": hub.store.names(room, pairing.people) | _THE_COMPUTER,
    }
    return visit.render("rooms/pair_game.html", pairing=pairing, **values)


async def control(hub: Hub, room: Room, visit: Visit) -> None:
    """Pair the two who are ticked as `partner`, `mix` everyone, or say whether partners are chosen `by_teacher`."""
    pairings = Pairings(hub, room)
    if removed := visit.whole("pupil", 0, 2**62):
        with hub.store.changing(room):
            pairings.unseat(removed)
            for entry in pairings.pooled(pupil=removed):
                hub.store.remove(room, entry=entry)
    if visit.get("by_teacher"):
        hub.store.change(room, is_paired_by_teacher=visit.whole("by_teacher", 0, 1))
    if visit.whole("mix", 0, 10**9) == room.round + 1:
        pairings.mix()
    if visit.get("pair"):
        present = [pupil.number for pupil in hub.store.pupils(room) if not pupil.removed]
        ticked = [number for number in present if str(number) in visit.all("partner")]
        if len(ticked) not in (1, 2):
            raise OddsmithError("Tick two names to make them partners, or one name to play the computer.")
        pairings.pair(ticked)


def exported(hub: Hub, room: Room) -> list[Entry]:
    """Each game is named for both partners, in the order of their roles."""
    names = {pupil.number: pupil.name for pupil in hub.store.pupils(room)} | _THE_COMPUTER
    pooled = Pairings(hub, room).pooled()
    partners = {entry: " and ".join(names[pupil] for pupil in game.pupils) for entry, game in pooled.items()}
    return [replace(entry, name=partners[entry.id]) for entry in hub.store.entries(room)]
