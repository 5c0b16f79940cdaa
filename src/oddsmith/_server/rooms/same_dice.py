"""A room with the same dice for everyone. The room's `round` numbers its games, whose steps `class_game.py` defines.

A choice is closed by a step of its own, which names those who go on and is taken before any roll is made. So every
choice that was acknowledged is in that step, none can be made once the roll is known, and no page shows one earlier.
"""

import json
from collections.abc import Sequence
from contextlib import suppress

from markupsafe import Markup
from starlette.exceptions import HTTPException

from oddsmith._class.same_dice.class_game import BACK, END, ROLL, Roll, choice_step
from oddsmith._class.same_dice.hands import Status
from oddsmith._class.same_dice.scoreboard import Line, Scoreboard
from oddsmith._errors import OddsmithError
from oddsmith._server.rooms import same_dice_work as work
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.kind import Kind, place_in
from oddsmith._server.rooms.moves import Choice, Place
from oddsmith._server.rooms.store import Pupil, Room
from oddsmith._show.pictures import inline
from oddsmith._values import harmless
from oddsmith._web.trays import MOST_ON_A_TRAY, Outcome, tray
from oddsmith._web.visits import Visit
from oddsmith._words.rooms import PREDICT_ROUNDS, PREDICT_SCORE
from oddsmith._words.same_dice import BEST

GO, STOP = "go", "stop"


async def _board(hub: Hub, room: Room, steps: Sequence[str]) -> Scoreboard:
    board: Scoreboard = (await hub.kept(work.scored, room, json.dumps(steps))).found
    return board


def _lines(hub: Hub, room: Room, board: Scoreboard) -> list[Line]:
    return board.lines({pupil.number: pupil.name for pupil in hub.store.pupils(room) if not pupil.removed})


def _outcomes(roll: Roll) -> list[Outcome]:
    if not roll.outcomes:
        return [Outcome(roll.apparatus, roll.pool)] * min(roll.pool.taken, MOST_ON_A_TRAY)
    return [Outcome.of(roll.apparatus, roll.pool, each) for each in roll.outcomes[-MOST_ON_A_TRAY:]]


def _told(roll: Roll) -> str:
    return harmless(", ".join(outcome.face or "?" for outcome in _outcomes(roll)))


def _picture(board: Scoreboard) -> Markup:
    """The latest roll; or before the first, the place for it."""
    roll = next((rolls[-1] for rolls in reversed(board.game.rounds) if rolls), board.coming)
    return inline(tray(_outcomes(roll)), _told(roll)) if roll else Markup()


async def _values(hub: Hub, room: Room) -> tuple[list[str], Scoreboard, dict[str, object]]:
    """The steps of the game, how it stands, and what every page shows of it."""
    steps = hub.moves.steps(room, room.round)
    board, place = await _board(hub, room, steps), Place(room.round, len(steps))
    values = {"room": room, "board": board, "place": place, "lines": _lines(hub, room, board), "Status": Status}
    return steps, board, values | {"picture": _picture(board), "told": _told}


def _ends_with_a_roll(steps: Sequence[str]) -> bool:
    return bool(steps) and steps[-1].startswith(ROLL)


def _ending(room: Room, steps: Sequence[str]) -> str:
    """What a worker is given, to find the rivals of a game that is over."""
    return json.dumps([room.seed_for(0, room.round), steps])


async def on_the_projector(hub: Hub, room: Room, visit: Visit) -> str:
    """It says how many have chosen, but not who or what. The averages are slow to find, so they are begun early."""
    steps, board, values = await _values(hub, room)
    values["may_take_back"] = _ends_with_a_roll(steps)
    values["chosen"] = len(hub.moves.choices(room, Place(room.round, len(steps))))
    averages = await hub.found_so_far(work.averaged, room, "", may_wait=False) if steps else None
    rivals = None
    if board.game.is_over:
        rivals = await hub.found_so_far(work.rivalled, room, _ending(room, steps), may_wait=False)
    values |= {"averages": averages and averages.found, "rivals": rivals and rivals.found, "best": BEST}
    return visit.render("rooms/same_dice_class.html", is_working=averages is None or rivals is None, **values)


async def on_a_device(hub: Hub, room: Room, pupil: Pupil, visit: Visit) -> str:
    """Of the choices that are still open, it has only the pupil's own."""
    steps, _, values = await _values(hub, room)
    mine = hub.moves.choices(room, Place(room.round, len(steps))).get(pupil.number)
    return visit.render("rooms/same_dice_own.html", pupil=pupil, mine=mine, **values)


def _steps_at(hub: Hub, room: Room, place: Place) -> list[str] | None:
    """The game's steps, unless a request for this place is repeated or late."""
    steps = hub.moves.steps(room, room.round)
    return steps if place == (room.round, len(steps)) else None


async def move(hub: Hub, room: Room, pupil: Pupil, visit: Visit) -> None:
    """A pupil's `choice`. They may change it until the teacher closes the choices."""
    place = place_in(visit)
    if visit.get("choice") not in (GO, STOP):
        raise OddsmithError("Choose whether to go on or to stop.")
    if (steps := _steps_at(hub, room, place)) is None:
        return
    game = (await _board(hub, room, steps)).game
    if not game.is_choosing or game.hand(pupil.number).status is not Status.CHOOSING:
        raise OddsmithError("You have nothing to choose just now.")
    hub.moves.choose(room, place, pupil.number, Choice(visit.get("choice"), visit.whole("times", 1, 10**6)))


async def control(hub: Hub, room: Room, visit: Visit) -> None:
    """The teacher's `step` is `roll`, with what was `typed` if the dice are real, `back`, `close`, `end` or `again`."""
    step, place = visit.get("step"), place_in(visit)
    if not step or (steps := _steps_at(hub, room, place)) is None:
        return
    board = await _board(hub, room, steps)
    if board.game.is_over:
        if step == "again":
            hub.store.change(room, round=place.game + 1)
    elif step == "end":
        await _end(hub, room, steps)
    elif step == "back" and _ends_with_a_roll(steps):
        hub.moves.take(room, place, [BACK])
    elif room.paused:
        raise OddsmithError("The room is paused. Resume it first.")
    elif step == "close":
        await _go_on(hub, room, steps, board, None)
    elif step == "roll":
        if visit.all("typed") and not visit.get("typed").strip():
            raise OddsmithError("Type what came up first.")
        await _go_on(hub, room, steps, board, visit.get("typed").strip())


async def _go_on(hub: Hub, room: Room, steps: list[str], board: Scoreboard, typed: str | None) -> None:
    """Close any choice, and then roll unless `typed` is None. If everyone stops, the round ends with no roll."""

    def took(more: list[str]) -> bool:
        if not hub.moves.take(room, Place(room.round, len(steps)), more):
            return False
        steps.extend(more)
        return True

    if board.game.is_choosing:
        if typed:
            raise OddsmithError("Close the choices before you roll real dice.")
        choices = hub.moves.choices(room, Place(room.round, len(steps)))
        if not took([choice_step(pupil for pupil, choice in choices.items() if choice.text == GO)]):
            return
        board = await _board(hub, room, steps)
        typed = None if board.game.just_out else typed
    if typed is not None and board.game.is_rolling:
        rolling = work.Rolling(steps, room.seed_for(0, room.round), typed)
        if not took((await hub.work(work.rolled, room, rolling)).found):
            return
        board = await _board(hub, room, steps)
    hands = [line.hand for line in _lines(hub, room, board)] or board.game.hands.values()
    if not board.trouble and all(hand.status is Status.FINISHED for hand in hands):
        await _end(hub, room, steps)


async def _end(hub: Hub, room: Room, steps: list[str]) -> None:
    """End the game, and enter the result of each pupil who has finished it.

    The projector looks again when it has its reply. So every page is told at once, but the reply waits for the rivals.
    """
    pupils = {pupil.number: pupil for pupil in hub.store.pupils(room)}
    step = END + str(len(pupils))
    board = await _board(hub, room, [*steps, step])
    with hub.store.changing(room):
        if not hub.moves.take(room, Place(room.round, len(steps)), [step]):
            return
        for line in _lines(hub, room, board):
            if line.hand.status is Status.FINISHED:
                result = line.hand.points if line.hand.result is None else line.hand.result
                results = {"game": room.round, room.result: result}
                hub.store.enter(room, pupils[line.pupil], f"game {room.round}", "device", results)
    hub.changed(room)
    with suppress(HTTPException):
        await hub.kept(work.averaged, room, "")
        await hub.kept(work.rivalled, room, _ending(room, [*steps, step]))


def _prediction(room: Room) -> str:
    return PREDICT_ROUNDS if room.result == work.ROUNDS else PREDICT_SCORE


SAME_DICE = Kind(work.opening, on_the_projector, on_a_device, move, control, has_a_pool=False, prediction=_prediction)
