"""The pupils' pages: joining, entering real results, playing, and claiming a win."""

import re
import secrets
from dataclasses import replace

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from oddsmith._class.entries import Entry
from oddsmith._errors import OddsmithError, find
from oddsmith._rulesheets.display.guesses import Guess, Step
from oddsmith._server.rooms import calls, mysteries, predictions, work
from oddsmith._server.rooms.admission import put_under
from oddsmith._server.rooms.door import Closed, remember
from oddsmith._server.rooms.figures import followed
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.kinds import KINDS
from oddsmith._server.rooms.names import name_for
from oddsmith._server.rooms.store import HIDDEN, MOST_PUPILS, Pupil, Room
from oddsmith._show.histograms import histogram
from oddsmith._values import Results, shortened
from oddsmith._web.app import respond
from oddsmith._web.visits import Reply, Visit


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


def _need_playing_alone(room: Room) -> None:
    if room.mode:
        raise OddsmithError("In this room the class plays together.")


async def in_room(hub: Hub, request: Request, visit: Visit) -> Reply:
    """Nothing but what every reply says of the visitor's access, so that any page can see when a room changes it."""
    return Reply("")


async def home(hub: Hub, request: Request, visit: Visit) -> Response:
    """A new device gets its token before it joins, so that a repeated Join makes only one pupil."""
    code = visit.values.get("code") or visit.get("code")
    try:
        room, pupil = await _room(hub, request, code)
    except HTTPException as error:
        body = visit.render("rooms/join.html", rooms=[], code=shortened(code, 20), mistake=error.detail)
        return respond(request, visit, Reply(body, "Join a room", status=error.status_code))
    response = put_under(respond(request, visit, _home(room, pupil, visit)), room)
    return remember(response, "device", request.cookies.get("device") or secrets.token_urlsafe(24))


def _home(room: Room, pupil: Pupil | None, visit: Visit, address: str = "", **values: object) -> Reply:
    values = {"room": room, "pupil": pupil, "turn": None, "address": address, **values}
    return Reply(visit.render("rooms/pupil.html", **values), f"{room.title}: room", address or f"/class/{room.code}")


async def join(hub: Hub, request: Request, visit: Visit) -> Reply:
    """A paused room lets pupils in. Their page says that it is paused, and wakes up when the teacher resumes."""
    room, _ = await _room(hub, request, visit.values["code"])
    if not (device := request.cookies.get("device")):
        raise OddsmithError("This browser has cookies turned off, and a room needs one to know you by.")
    places = MOST_PUPILS
    if room.calling:
        room, dealt = await hub.dealt(room)
        places = len(dealt.round.cards)
    if hub.store.pupil(room, device) is None:
        number = len(hub.store.pupils(room)) + 1
        if number > places:
            raise OddsmithError("This room is full.")
        pupil = Pupil(number, name_for(number, room.seed_for()), removed=False)
        with hub.store.changing(None):
            hub.store.admit(room, device, pupil.number, pupil.name)
            if room.mode and (joined := KINDS[room.mode].joined):
                joined(hub, room, pupil)
        hub.changed(room)
    return _home(room, hub.store.pupil(room, device), visit)


async def live(hub: Hub, request: Request, visit: Visit) -> Reply:
    """The part of a pupil's page that changes. It is empty if nothing has, since the version in `since`."""
    room, pupil = _member(hub, request)
    if not (predicting := predictions.card(hub, room, visit, pupil)):
        return await _live(hub, room, pupil, visit)
    in_full = replace(visit, query=tuple(pair for pair in visit.query if pair[0] != "since"))
    return Reply(f"{predicting}{(await _live(hub, room, pupil, in_full)).body!s}")


async def _live(hub: Hub, room: Room, pupil: Pupil, visit: Visit) -> Reply:
    if visit.get("since") == str(room.version):
        return Reply("")
    if room.mode:
        return Reply(await KINDS[room.mode].on_a_device(hub, room, pupil, visit))
    if room.mystery:
        return Reply(str(await mysteries.on_a_device(hub, room, pupil)))
    if room.calling:
        room, dealt = await hub.dealt(room)
        shared, card = calls.values(hub.store, room, dealt.round), dealt.round.card(pupil.number)
        return Reply(visit.render("rooms/card.html", room=room, pupil=pupil, card=card, **shared))
    following = await followed(hub, room)
    facts, title = following.question, following.charted.expected.title
    needed = [await hub.facts(room, name) for name in facts.asked.needs]
    mine, everyones = following.counts(hub, room, pupil), following.counts(hub, room)
    is_revealed = room.settings.is_revealed  # Theory's marks then take the place of the pupil's own, which are alike.
    made = following.bars(everyones, None if is_revealed else mine, theory=is_revealed)
    last = _last_real_entry(hub, room, pupil)
    saved = last.results if last else {}
    values = {
        "needed": needed,
        "mine": following.observed(mine),
        "everyones": following.observed(everyones),
        "bars": made,
        "title": title,
        "chart": histogram(made, title, dots=True, own=True),
        "last": last,
        "saved": [(await hub.facts(room, name)).expected.words_for(value) for name, value in saved.items()],
    }
    return Reply(visit.render("rooms/own.html", room=room, facts=facts, **values))


def _last_real_entry(hub: Hub, room: Room, pupil: Pupil) -> Entry | None:
    """A pupil's last entry, if it was typed in. Only that one can be taken back."""
    return next((entry for entry in hub.store.entries(room, 1, pupil.number) if entry.source == "real"), None)


async def events(hub: Hub, request: Request, visit: Visit) -> Response:
    room, pupil = _member(hub, request)
    return hub.events(room, "stage", pupil=pupil.number if room.mode else 0)


async def move(hub: Hub, request: Request, visit: Visit) -> Reply:
    """A move, a vote or a choice, in a room that plays together. The device sends it again until it hears back."""
    room, pupil = _member(hub, request)
    if not room.mode:
        raise OddsmithError("There is no such game in this room.")
    _need_open(room)
    await KINDS[room.mode].move(hub, room, pupil, visit)
    hub.changed(room)
    return Reply("")


async def predict(hub: Hub, request: Request, visit: Visit) -> Reply:
    room, pupil = _member(hub, request)
    predictions.predict(hub, room, pupil, visit)
    hub.changed(room)
    return Reply("")


async def enter(hub: Hub, request: Request, visit: Visit) -> Reply:
    """A result from real dice. The device chooses the `key`, and sends it again until it hears back."""
    room, pupil = _member(hub, request)
    _need_playing_alone(room)
    key = f"real {visit.get('key')}"
    if room.calling or not re.fullmatch(r"real [\w-]{1,64}", key):
        raise OddsmithError("Type a result first.")
    if not hub.store.has(room, pupil, key):
        results = await _results_entered(hub, room, visit)
        room, pupil = _member(hub, request)
        _need_open(room)
        hub.store.enter(room, pupil, key, "real", results)
        hub.changed(room)
    return Reply("")


async def _results_entered(hub: Hub, room: Room, visit: Visit) -> Results:
    """One result comes as `result` and `value`. Several come as `tapped.NAME` or `typed.NAME`, and typing wins."""
    facts = await hub.facts(room)
    fields = [key for key, _ in visit.query if key.startswith(("tapped.", "typed."))]
    names = dict.fromkeys(field.partition(".")[2] for field in fields)
    if not names:
        only = await hub.facts(room, find("result", visit.get("result", facts.asked.needs[0]), facts.names))
        return {only.asked.name: only.value_entered(visit.get("value"), is_tapped=bool(visit.get("tapped")))}
    results = {}
    for name in names:
        each = await hub.facts(room, find("result", name, facts.names))
        typed, tapped = visit.get(f"typed.{name}"), visit.get(f"tapped.{name}")
        if not (typed or tapped):
            raise OddsmithError(f"Choose {facts.names[each.asked.name]} too, and save the game again.")
        results[each.asked.name] = each.value_entered(typed or tapped, is_tapped=not typed)
    return results


async def take_back(hub: Hub, request: Request, visit: Visit) -> Reply:
    room, pupil = _member(hub, request)
    _need_open(room)
    entry = _last_real_entry(hub, room, pupil)
    if entry and str(entry.id) == visit.get("entry"):
        hub.store.remove(room, entry=entry.id)
        hub.changed(room)
    return Reply("")


async def play(hub: Hub, request: Request, visit: Visit) -> Reply:
    """A pupil's next game. Games count in order, so one that went badly cannot be skipped. Posting it enters it."""
    room, pupil = _member(hub, request)
    _need_playing_alone(room)
    following = hub.store.made(room, pupil, "device") + 1
    number = visit.whole("game", following, following)
    if room.calling or not number:
        raise OddsmithError("There is no such game in this room.")
    query = ("seed", str(room.seed_for(pupil.number, number))), ("moves", visit.get("moves")), ("of", room.result)
    if re.search(r"(^|\.)(t|%)", visit.get("moves")):
        raise OddsmithError("Here the dice come from the room.")
    reply = await hub.work(work.played, room, work.PupilsGame(room.code, number), *query)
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
    """A pupil's claim of a win, in the `round` that their page shows."""
    room, _ = _member(hub, request)
    if not room.calling:
        raise OddsmithError("That game is over.")
    _, dealt = await hub.dealt(room)
    room, pupil = _member(hub, request)
    _need_open(room)
    if visit.get("round") != str(room.round):
        raise OddsmithError("That game is over.")
    calls.claim(hub.store, room, dealt.round, pupil)
    hub.changed(room)
    return Reply("")


def _guesser(hub: Hub, request: Request) -> tuple[Room, Pupil]:
    """A member of a room whose mystery is still to be guessed."""
    room, pupil = _member(hub, request)
    if room.mystery != HIDDEN:
        raise OddsmithError("There is no mystery here now.")
    _need_open(room)
    return room, pupil


async def draw(hub: Hub, request: Request, visit: Visit) -> Reply:
    """Play so many more `games` of a mystery."""
    games = await mysteries.next_games(hub, *_guesser(hub, request), visit.whole("games", 1, 100))
    room, pupil = _guesser(hub, request)
    for key, results in games.items():
        hub.store.enter(room, pupil, key, "device", results)
    hub.changed(room)
    return Reply("")


async def guess(hub: Hub, request: Request, visit: Visit) -> Reply:
    """Change a pupil's guess by one `step`."""
    room, _ = _guesser(hub, request)
    await mysteries.check_step(hub, room, step := Step.read(visit.get("step")))
    room, pupil = _guesser(hub, request)
    hub.store.guess(room, pupil, Guess.read(hub.store.guesses(room).get(pupil.number)).stepped(step).stored())
    hub.changed(room)
    return Reply("")
