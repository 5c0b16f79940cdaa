"""The teacher's pages: opening a room, the projector, and its controls."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from oddsmith._class.facts import SIMULATED
from oddsmith._errors import find
from oddsmith._rulesheets.links import pack
from oddsmith._server.rooms import calls, exports, mysteries, predictions, work
from oddsmith._server.rooms.door import Closed, matches, remember
from oddsmith._server.rooms.figures import followed
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.kind import game_in, unless_shown
from oddsmith._server.rooms.kinds import KINDS
from oddsmith._server.rooms.store import MOST_ENTRIES_EACH, REVEALED, Room
from oddsmith._server.worker import unheard
from oddsmith._show.histograms import histogram
from oddsmith._web.app import HEADERS, respond
from oddsmith._web.lab import SHEET, plain_name
from oddsmith._web.mysteries import MOST_GAMES
from oddsmith._web.pupils_link import PupilsLink
from oddsmith._web.qr_codes import qr_picture
from oddsmith._web.visits import Page, Reply, Visit

_LATEST, _LATEST_CLAIMS = 8, 200


def _room(hub: Hub, request: Request) -> Room:
    room = hub.store.room(request.path_params["code"])
    if not (room and matches(request.cookies.get("room"), room.secret)):
        raise Closed(403, "This needs the room's secret link. If you have used it, the room has been deleted.")
    return room


def _with_secret(response: Response, room: Room) -> Response:
    """The secret goes in a cookie, so that the projector's address bar does not show it to the class."""
    return remember(response, "room", room.secret, f"/room/{room.code}")


async def take_key(hub: Hub, request: Request, visit: Visit) -> Response:
    if not matches(visit.values["key"], hub.door.key):
        raise HTTPException(403, "This link is out of date. Use the one that Oddsmith printed when it last started.")
    return remember(RedirectResponse("/", headers=HEADERS), "teacher", hub.door.key)


async def take_secret(hub: Hub, request: Request, visit: Visit) -> Response:
    if not (room := hub.store.room(secret=visit.values["secret"])):
        raise HTTPException(404, "No room has this link. It may have been deleted.")
    return _with_secret(RedirectResponse(f"/room/{room.code}", headers=HEADERS), room)


async def rooms(hub: Hub, request: Request, visit: Visit) -> Reply:
    own = hub.store.rooms() if hub.door.has_key(request) else []
    return Reply(visit.render("rooms/join.html", rooms=own, code="", mistake=None), "Join a room", "/rooms")


def _opening(visit: Visit) -> Page:
    """The worker's page that checks a new room of the kind that was asked for."""
    if visit.get("mode"):
        return KINDS[find("mode", visit.get("mode"), KINDS)].opening
    return mysteries.checked if visit.get("mystery") else work.checked


def _has_a_pool(room: Room) -> bool:
    """Whether the projector shows the class's games as dots, with their theory and their verdict."""
    return KINDS[room.mode].has_a_pool if room.mode else not (room.calling or room.mystery)


def _one_game(room: Room, visit: Visit) -> Callable[[Hub, Room, Visit], Awaitable[str]] | None:
    """What shows one of a room's games, if that is what was asked for."""
    return KINDS[room.mode].one_game if room.mode and visit.get("game") else None


async def open_room(hub: Hub, request: Request, visit: Visit) -> Reply | Response:
    if not hub.door.is_teacher(request):
        raise HTTPException(
            403, "Only the teacher can open a room. Use the link that Oddsmith printed when it started."
        )
    reply = await hub.runner.run(_opening(visit), visit, unheard)
    if reply.found is None:  # It offers other opponents. Of a refusal, the lab's script would show only the cause.
        return reply._replace(status=200)
    if reply.status != 200:
        raise HTTPException(reply.status, reply.found)
    room = hub.store.open(reply.found)
    return _with_secret(respond(request, visit, await _projector(hub, request, room, replace(visit, query=()))), room)


def _choosing(room: Room, visit: Visit) -> str:
    """The page that chooses what the room's pupils see. It never starts with the room's sheet, which they must not."""
    if room.settings.pupils_link:
        return visit.link("/pupils", [("choices", room.settings.pupils_link), ("room", room.code)])
    game = [] if room.sheet else [("game", room.game), *room.settings.pairs]
    return visit.link("/pupils", [*game, ("room", room.code)])


async def _projector(hub: Hub, request: Request, room: Room, visit: Visit) -> Reply:
    switches = {name: "1" if visit.get(name) == "1" else None for name in ("theory", "simulation")}
    switches |= {name: visit.get(name) or None for name in ("side", "side_of")}

    def link(part: str = "", **changes: int | str | None) -> str:
        return visit.link(f"/room/{room.code}{part}", (switches | changes).items())

    qr = qr_picture(f"{hub.door.address}/class/{room.code}")
    joining = {"door": hub.door, "qr": qr, "may_switch": hub.door.may_switch(request)}
    values = {"link": link, "switches": switches, "choosing": _choosing(room, visit), "has_a_pool": _has_a_pool(room)}
    body = visit.render("rooms/projector.html", room=room, **values, **joining)
    return Reply(body, f"{room.title}: room", link())


async def projector(hub: Hub, request: Request, visit: Visit) -> Reply:
    room = _room(hub, request)
    hub.forget_unfinished(room)
    if _one_game(room, visit):
        number = game_in(hub, room, visit).number
        body = visit.render("rooms/one_game.html", room=room, number=number)
        return Reply(body, f"{room.title}: game {number}", visit.link(f"/room/{room.code}", [("game", number)]))
    return await _projector(hub, request, room, visit)


async def live(hub: Hub, request: Request, visit: Visit) -> Reply:
    """The part of the projector that changes. It is empty if nothing has, since the version in `since`."""
    room = _room(hub, request)
    if one_game := _one_game(room, visit):
        return Reply(unless_shown(await one_game(hub, room, visit), visit))
    if visit.get("since") == str(room.version):
        return Reply("")
    values: dict[str, object] = {}
    try:
        if room.mode:
            # Each part stays if a later one fails: an edited file may be why the game cannot be shown, and partners can
            # play on without theory. The page keeps the version from before, so it looks again after a move meanwhile.
            values["fingerprint"] = (await hub.kept(work.fingerprinted, room, "")).found
            values["together"] = Markup(await KINDS[room.mode].on_the_projector(hub, room, visit))
            if _has_a_pool(room):
                values |= (await _results(hub, request, visit, room))[1]
        elif room.mystery:
            values = {"mystery": await mysteries.on_the_projector(hub, room)}
        else:
            room, values = await (_calls(hub, room) if room.calling else _results(hub, request, visit, room))
    except Closed:
        raise
    except HTTPException as error:
        values["trouble"] = error.detail
    chosen = visit.whole("pupil", 0, 10**6)
    latest = _LATEST_CLAIMS if room.calling else _LATEST
    packed = pack(room.sheet) if room.sheet and not room.mystery else None
    asking = [(SHEET, packed), *room.settings.pairs, ("of", room.result), ("room", room.code)]
    values |= {
        "room": room,
        "predicting": predictions.card(hub, room, visit),
        "predictions_seen": len(predictions.steps_of(hub, room)),
        "has_a_pool": _has_a_pool(room),
        "pupils": [pupil for pupil in hub.store.pupils(room) if not pupil.removed],
        "totals": hub.store.totals(room),
        "entries": [] if room.mode else hub.store.entries(room, MOST_ENTRIES_EACH if chosen else latest, chosen)[::-1],
        "changes": hub.store.changes_to_entries(room),
        "asking": visit.link(f"/games/{room.game}/class", asking),
    }
    return Reply(visit.render("rooms/live.html", **values))


async def _calls(hub: Hub, room: Room) -> tuple[Room, dict[str, object]]:
    """The room as it is now, and what the projector shows of its round."""
    room, dealt = await hub.dealt(room)
    return room, calls.values(hub.store, room, dealt.round) | {"fingerprint": dealt.fingerprint}


async def _results(hub: Hub, request: Request, visit: Visit, room: Room) -> tuple[Room, dict[str, object]]:
    """The room as it is now, and its results beside whichever of theory and simulation are switched on."""
    following = await followed(hub, room)
    simulated = await hub.simulated(room, following.charted.asked.name) if visit.get("simulation") else None
    counts = following.counts(hub, room)
    made = following.bars(counts, simulated, theory=bool(visit.get("theory")))
    return _room(hub, request), {
        "facts": following.question,
        "fingerprint": following.question.fingerprint,
        "bars": made,
        "title": following.charted.expected.title,
        "chart": histogram(made, following.charted.expected.title, dots=True),
        "seen": following.observed(counts),
        "simulated": following.observed(simulated) if simulated else None,
        "games_wanted": SIMULATED,
    }


async def events(hub: Hub, request: Request, visit: Visit) -> Response:
    room = _room(hub, request)
    if game := visit.whole("game", 0, 10**9):
        return hub.events(room, "stage", game=game)
    return hub.events(room, "version", rest=KINDS[room.mode].seconds_between_looks if room.mode else 0)


async def control(hub: Hub, request: Request, visit: Visit) -> Reply:
    """Each field says what things should now be, so a repeated request does no more."""
    room, store = _room(hub, request), hub.store
    if visit.get("paused"):
        store.change(room, paused=visit.whole("paused", 0, 1))
    if visit.get("predictions"):
        await predictions.control(hub, room, visit)
    if visit.get("result") and not room.calling:
        store.change(room, result=(await hub.facts(room, visit.get("result"))).asked.name)
    if visit.get("entry") or visit.get("pupil"):
        store.remove(room, entry=visit.whole("entry", 0, 2**62), pupil=visit.whole("pupil", 0, 2**62))
    if room.mystery and visit.get("most"):
        store.change(room, most_games=visit.whole("most", 0, MOST_GAMES))
    if room.mystery and visit.get("reveal"):
        store.change(room, mystery=REVEALED)
    if room.calling and visit.get("calls"):
        room, dealt = await hub.dealt(room)
        calls.call(store, room, dealt.round, visit.whole("calls", 0, 10**6))
    if room.calling and visit.whole("round", 0, 10**6) == room.round + 1:
        store.change(room, round=room.round + 1, calls=0)
    if room.mode:
        await KINDS[room.mode].control(hub, _room(hub, request), visit)
    hub.changed(room)
    return Reply("")


async def ask(hub: Hub, request: Request, visit: Visit) -> Reply:
    """Take the question that was built on the Class tab, and go back to the projector."""
    await control(hub, request, replace(visit, query=(("result", visit.get("result")),)))
    return await _projector(hub, request, _room(hub, request), replace(visit, query=()))


async def choose_for_pupils(hub: Hub, request: Request, visit: Visit) -> Reply:
    """Keep new `choices`, or say whether the theory is `revealed` for all, and go back to the projector."""
    room = _room(hub, request)
    settings = replace(room.settings, is_revealed=visit.get("revealed") == "1")
    if visit.get("choices"):
        settings = replace(settings, pupils_link=PupilsLink.read(visit.get("choices")).packed())
    hub.store.change(room, settings=settings.stored())
    hub.changed(room)
    query = (("theory", "1" if settings.is_revealed else ""), ("simulation", visit.get("simulation")))
    return await _projector(hub, request, _room(hub, request), replace(visit, query=query))


async def delete(hub: Hub, request: Request, visit: Visit) -> Reply:
    hub.store.delete(room := _room(hub, request))
    hub.changed(room)
    return await rooms(hub, request, visit)


async def export(hub: Hub, request: Request, visit: Visit) -> Reply:
    room = _room(hub, request)
    if visit.values["suffix"] not in ("csv", "xlsx"):
        raise HTTPException(404, "Results come as .csv or .xlsx files.")
    if room.mode and (exported := KINDS[room.mode].exported):
        games = exported(hub, room)
    elif room.calling:
        games = calls.games(hub.store, room, await _cards_heading(hub, room))
    else:
        games = hub.store.entries(room)
    stem = plain_name(room.title) if room.sheet else room.game
    given = exports.Export(f"{stem}-{room.opened}", games, room.settings.rules)
    return await hub.work(exports.exported, room, given, suffix=visit.values["suffix"])


async def _cards_heading(hub: Hub, room: Room) -> str:
    """The heading over the number of cards in play: the game's rule for that, if it has one and its file is here."""
    with suppress(HTTPException):
        _, dealt = await hub.dealt(room)
        if dealt.round.rule:
            return exports.rule_heading(dealt.round.rule)
    return "cards"


async def verdict(hub: Hub, request: Request, visit: Visit) -> Reply:
    """It says which results it has seen, so that the projector can ask again when there are others."""
    room = _room(hub, request)
    changes = hub.store.changes_to_entries(room)
    try:
        if room.calling:
            raise HTTPException(400, "Each called game meets the theory as it ends. To pool them, export them.")
        judged = await hub.work(work.judged, room, hub.store.entries(room), ("of", room.result))
        body = str(judged.body)
    except HTTPException as error:
        body = visit.render("note.html", message=error.detail)
    return Reply(visit.render("rooms/verdict.html", changes=changes, body=Markup(body)))
