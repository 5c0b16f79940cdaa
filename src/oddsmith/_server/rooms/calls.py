"""A room in which the projector calls numbers, and each pupil has a card."""

from dataclasses import replace
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._server.rooms.exports import rule_heading
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.store import Entry, Pupil, Room
from oddsmith._show.pictures import inline
from oddsmith._values import in_words


def winners(hub: Hub, room: Room) -> list[Entry]:
    """This round's good claims. While there is one, no more numbers are called."""
    return [entry for entry in hub.store.entries(room, 100) if entry.results["round"] == room.round]


def call(hub: Hub, room: Room, calls: int) -> None:
    """Make the call with this number, if it is the next one: so a repeated request calls once."""
    if calls == room.calls + 1 <= len(hub.caller(room).calls) and not (room.paused or winners(hub, room)):
        hub.store.change(room, calls=calls)


def claim(hub: Hub, room: Room, pupil: Pupil) -> None:
    """Check a card against the calls so far. A pupil has one claim in a round, and another if that one is removed."""
    if any(entry.results["round"] == room.round for entry in hub.store.entries(room, 1, pupil.number)):
        return
    caller = hub.caller(room)
    if caller.wins_at(pupil.number) > room.calls:
        raise OddsmithError("Not yet: the numbers called so far do not make a Bingo on your card.")
    times = [caller.wins_at(each.number) for each in hub.store.pupils(room) if not each.removed]
    results = {"round": room.round, "calls": room.calls, "cards": len(times), "earliest": min(times)}
    hub.store.enter(room, pupil, f"claim {hub.store.made(room, pupil) + 1}", "claim", results)


def games(hub: Hub, room: Room) -> list[Entry]:
    """A game for each round that was won, however many pupils claimed it. As in the theory, it ended on the first
    call that gave any card a win, and it was played with as many cards as there were pupils.
    """
    rounds: dict[int, list[Entry]] = {}
    for entry in hub.store.entries(room):
        rounds.setdefault(entry.results["round"], []).append(entry)
    found = []
    for number, claims in rounds.items():
        first = claims[0].results
        results = {"round": number, room.result: first["earliest"], "claimed on": first["calls"]}
        for name, text in hub.caller(room).rules_for(first["cards"]).items():
            results[rule_heading(name)] = text
        found.append(replace(claims[0], name=in_words([claim.name for claim in claims]), results=results))
    return found


def values(hub: Hub, room: Room) -> dict[str, Any]:
    """What every page of such a room shows."""
    caller = hub.caller(room)
    return {
        "caller": caller,
        "aim_picture": inline(caller.aim_picture, caller.aim),
        "called": caller.calls[: room.calls],
        "winners": winners(hub, room),
    }
