"""A room in which the projector calls numbers, and each pupil has a card."""

from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.store import Entry, Pupil, Room


def winners(hub: Hub, room: Room) -> list[Entry]:
    """This round's good claims. While there is one, no more numbers are called."""
    return [entry for entry in hub.store.entries(room, 100) if entry.results["round"] == room.round]


def call(hub: Hub, room: Room, calls: int) -> None:
    """Make the call with this number, if it is the next one: so a repeated request calls once."""
    if calls == room.calls + 1 <= len(hub.caller(room).calls) and not (room.paused or winners(hub, room)):
        hub.store.change(room, calls=calls)


def claim(hub: Hub, room: Room, pupil: Pupil) -> None:
    """Check a card against the calls so far."""
    caller = hub.caller(room)
    if caller.wins_at(pupil.number) > room.calls:
        raise OddsmithError("Not yet: the numbers called so far do not make a Bingo on your card.")
    times = [caller.wins_at(each.number) for each in hub.store.pupils(room) if not each.removed]
    results = {"round": room.round, "calls": room.calls, "cards": len(times), "earliest": min(times)}
    hub.store.enter(room, pupil, f"round {room.round}", "claim", results)


def values(hub: Hub, room: Room) -> dict[str, Any]:
    """What every page of such a room shows."""
    caller = hub.caller(room)
    return {"caller": caller, "called": caller.calls[: room.calls], "winners": winners(hub, room)}
