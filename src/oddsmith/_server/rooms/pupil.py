"""The pupils' pages: joining, entering real results, playing, and claiming a Bingo."""

import re
import secrets
from dataclasses import replace
from typing import Any

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from oddsmith._class.expectations import Expectation
from oddsmith._errors import OddsmithError, find
from oddsmith._server.rooms import calls, work
from oddsmith._server.rooms.door import Closed, remember
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.names import name_for
from oddsmith._server.rooms.store import MOST_PUPILS, Pupil, Room
from oddsmith._sheets.spellings import Unreadable
from oddsmith._show.histograms import histogram
from oddsmith._study.histograms import bars
from oddsmith._values import packed, shortened
from oddsmith._web.app import respond
from oddsmith._web.visits import Reply, Visit

_LONGEST_TYPED = 100


def _find(hub: Hub, request: Request, code: str) -> tuple[Room | None, Pupil | None]:
    room = hub.store.room(re.sub(r"[\W_]", "", code).upper())
    pupil = hub.store.pupil(room, request.cookies.get("device", "")) if room else None
    if pupil and pupil.removed:
        raise Closed(403, "The teacher has taken you out of this room.")
    return room, pupil


async def _room(hub: Hub, request: Request, code: str) -> tuple[Room, Pupil | None]:
    """The room with a code that someone has typed. A device that has joined is not held up by others' wrong guesses."""
    room, pupil = _find(hub, request, code)
    if room and pupil:
        return room, pupil
    async with hub.door.trying_a_code(request):
        if room is None:
            raise HTTPException(404, "No room has that code. Check it against the board.")
    return room, None


def _member(hub: Hub, request: Request) -> tuple[Room, Pupil]:
    """The refusal is the same whether or not the room exists. It gives no code away, so it is not counted as a guess,
    and the devices of a deleted room cannot slow down a class that shares their address.
    """
    room, pupil = _find(hub, request, request.path_params["code"])
    if room and pupil:
        return room, pupil
    if "device" not in request.cookies:
        raise Closed(403, "Join this room first.")
    raise Closed(404, "The teacher has deleted this room, or you have not joined it.")


def _need_open(room: Room) -> None:
    if room.paused:
        raise HTTPException(409, "The teacher has paused the room.")


async def home(hub: Hub, request: Request, visit: Visit) -> Response:
    """A new device gets its token before it joins, so that a repeated Join makes only one pupil."""
    code = visit.values.get("code") or visit.get("code")
    try:
        room, pupil = await _room(hub, request, code)
    except HTTPException as error:
        body = visit.render("rooms/join.html", rooms=[], code=shortened(code, 20), mistake=error.detail)
        return respond(request, visit, Reply(body, "Join a room", status=error.status_code))
    response = respond(request, visit, _home(room, pupil, visit))
    return remember(response, "device", request.cookies.get("device") or secrets.token_urlsafe(24))


def _home(room: Room, pupil: Pupil | None, visit: Visit, address: str = "", **values: Any) -> Reply:
    values = {"room": room, "pupil": pupil, "turn": None, "address": address, **values}
    return Reply(visit.render("rooms/pupil.html", **values), f"{room.title}: room", address or f"/class/{room.code}")


async def join(hub: Hub, request: Request, visit: Visit) -> Reply:
    """A paused room lets pupils in. Their page says that it is paused, and wakes up when the teacher resumes."""
    room, _ = await _room(hub, request, visit.values["code"])
    if not (device := request.cookies.get("device")):
        raise OddsmithError("This browser has cookies turned off, and a room needs one to know you by.")
    if hub.store.pupil(room, device) is None:
        number = len(hub.store.pupils(room)) + 1
        if number > (min(MOST_PUPILS, hub.caller(room).most) if room.calling else MOST_PUPILS):
            raise OddsmithError("This room is full.")
        hub.store.admit(room, device, number, name_for(number, room.seed_for()))
        hub.changed(room)
    return _home(room, hub.store.pupil(room, device), visit)


async def live(hub: Hub, request: Request, visit: Visit) -> Reply:
    room, pupil = _member(hub, request)
    if visit.get("since") == str(room.version):
        return Reply("")
    if room.calling:
        card = hub.caller(room).card(pupil.number)
        return Reply(visit.render("rooms/card.html", room=room, pupil=pupil, card=card, **calls.values(hub, room)))
    facts = await hub.facts(room)
    quantity = facts.expected.quantity
    mine, everyones = hub.store.counts(room, room.result, pupil), hub.store.counts(room, room.result)
    made = bars(everyones, None, mine) if everyones else []
    values = {
        "figures": [(counts.total(), quantity.estimate(counts)) for counts in (mine, everyones)],
        "own_games": mine.total(),
        "bars": made,
        "chart": histogram(made, room.result, dots=True, own=True),
        "buttons": facts.buttons,
        "last": hub.store.entries(room, 1, pupil.number),
    }
    return Reply(visit.render("rooms/own.html", room=room, facts=facts, **values))


async def events(hub: Hub, request: Request, visit: Visit) -> Response:
    return hub.events(_member(hub, request)[0], "stage")


def _value_in(visit: Visit, expected: Expectation) -> Any:
    """The value of the button that was tapped, or else of what was typed."""
    text = visit.get("value")
    for value in expected.kind.examples if visit.get("tapped") else ():
        if packed(value) == text:
            return value
    if not 0 < len(text) <= _LONGEST_TYPED:
        raise OddsmithError(f"Type a result of up to {_LONGEST_TYPED} characters.")
    try:
        value = expected.kind.read(text)
    except Unreadable as cause:
        raise OddsmithError(f"{text!r} {cause}.") from None
    if not expected.allows(value) or (value is None and None not in expected.kind.examples):
        raise OddsmithError(f"The rules cannot give {expected.quantity.name} = {text}. Look again.")
    return value


async def enter(hub: Hub, request: Request, visit: Visit) -> Reply:
    """A result from real dice. The device chooses the `key`, and sends it again until it hears back."""
    room, pupil = _member(hub, request)
    key, name = f"real {visit.get('key')}", visit.get("result", room.result)
    if room.calling or not re.fullmatch(r"real [\w-]{1,64}", key):
        raise OddsmithError("Type a result first.")
    if not hub.store.has(room, pupil, key):
        expected = (await hub.facts(room, find("result", name, (await hub.facts(room)).names))).expected
        value = _value_in(visit, expected)
        room, pupil = _member(hub, request)
        _need_open(room)
        hub.store.enter(room, pupil, key, "real", {expected.quantity.name: value})
        hub.changed(room)
    return Reply("")


async def take_back(hub: Hub, request: Request, visit: Visit) -> Reply:
    """A pupil's own last entry, if it was typed in."""
    room, pupil = _member(hub, request)
    _need_open(room)
    for entry in hub.store.entries(room, 1, pupil.number):
        if entry.source == "real" and str(entry.id) == visit.get("entry"):
            hub.store.remove(room, entry=entry.id)
            hub.changed(room)
    return Reply("")


async def play(hub: Hub, request: Request, visit: Visit) -> Reply:
    """A pupil's next game. Games count in order, so one that went badly cannot be skipped. Posting it enters it."""
    room, pupil = _member(hub, request)
    following = hub.store.made(room, pupil, "device") + 1
    number = visit.whole("game", following, following)
    if room.calling or not number:
        raise OddsmithError("There is no such game in this room.")
    query = ("seed", room.seed_for(pupil.number, number)), ("moves", visit.get("moves"))
    if re.search(r"(^|\.)(t|%)", visit.get("moves")):
        raise OddsmithError("Here the dice come from the room.")
    reply = await hub.work(work.played, room, (room.code, number), *query)
    if request.method == "GET":
        if number < following and reply.found is None:  # Back has led into a game that is in. It could not count again.
            return await play(hub, request, replace(visit, query=()))
        board = {"turn": Markup(reply.body), "ended": reply.found is not None, "number": number}
        return _home(room, pupil, visit, reply.address or "", **board)
    room, pupil = _member(hub, request)
    if reply.found is None:
        raise OddsmithError("That game has not ended.")
    if number == following:
        _need_open(room)
        hub.store.enter(room, pupil, f"game {number}", "device", reply.found)
        hub.changed(room)
    return Reply("")


async def claim(hub: Hub, request: Request, visit: Visit) -> Reply:
    room, pupil = _member(hub, request)
    _need_open(room)
    if not room.calling or visit.get("round") != str(room.round):
        raise OddsmithError("That game is over.")
    calls.claim(hub, room, pupil)
    hub.changed(room)
    return Reply("")
