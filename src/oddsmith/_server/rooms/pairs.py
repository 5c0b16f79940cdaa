"""A room of pairs, as its pupils meet it. `pair_projector.py` has the teacher's side."""

from starlette.exceptions import HTTPException

from oddsmith._errors import OddsmithError
from oddsmith._server.rooms import pair_projector, pair_work, work
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.kind import Kind, option_in, unless_shown
from oddsmith._server.rooms.moves import Choice, Place
from oddsmith._server.rooms.pair_games import (
    Latest,
    advance,
    early_step,
    is_stuck,
    is_the_rules_fault,
    latest,
    lock_for,
)
from oddsmith._server.rooms.pairings import Pairing, Pairings
from oddsmith._server.rooms.store import Pupil, Room
from oddsmith._study.match import GO
from oddsmith._web.visits import Visit

_GAMES_BEFORE_A_SWAP = 3
"""After so many games in one role, the button that swaps roles comes first."""


def _joined(hub: Hub, room: Room, pupil: Pupil) -> None:
    Pairings(hub, room).seat(pupil.number)


def _is_overdue(pairing: Pairing, now: Latest, pupil: Pupil) -> bool:
    """Whether a pupil has waited long for their partner."""
    awaited = now.standing.awaited
    return awaited is not None and pairing.pupils[awaited] != pupil.number and now.is_overdue


async def _on_a_device(hub: Hub, room: Room, pupil: Pupil, visit: Visit) -> str:
    pairings = Pairings(hub, room)
    roles = (await hub.kept(pair_work.roles, room, "")).found
    if (current := pairings.of(pupil.number)) is None:
        return unless_shown(visit.render("rooms/pair_away.html", room=room), visit)
    number = current.follows if current.follows and current.lagging == pupil.number else current.number
    async with lock_for(room, number):
        pairing = pairings.numbered(number)
        try:
            now = await latest(hub, room, pairing) if pairing and pupil.number in pairing.pupils else None
        except HTTPException as error:
            if not is_the_rules_fault(error):
                raise
            stuck = visit.render("rooms/pair_stuck.html", room=room, pairing=pairing, trouble=error.detail)
            return unless_shown(stuck, visit)
    if now is None or pairing is None:  # The pupil was moved while another request had the lock.
        return await _on_a_device(hub, room, pupil, visit)
    if now.standing.results and not pairing.is_over:
        pairing = pairings.numbered(number) or pairing
    role = pairing.pupils.index(pupil.number)
    early = early_step(hub, room, pairing, now.saved) if now.standing.sides[role].is_early else None
    values = {
        "pairing": pairing,
        "following": current if current.number != number else None,
        "roles": roles,
        "role": role,
        "names": hub.store.names(room, [*pairing.people, *current.people, pairing.away or 0]),
        "is_partner_away": pairing.away is not None and pairings.is_away(pairing.away),
        "standing": now.standing,
        "chosen": int(early[1]) if early else None,
        "is_overdue": _is_overdue(pairing, now, pupil) and not room.paused,
        "is_stuck": now.has_failed and not room.paused,
        "should_swap": pairing.games_in_role >= _GAMES_BEFORE_A_SWAP,
        "expected": await pair_projector.expected(hub, room) if room.settings.is_revealed else None,
        "rules": (await hub.kept(work.rules, room, "")).found,
    }
    return unless_shown(visit.render("rooms/pair_own.html", room=room, pupil=pupil, **values), visit)


async def _move(hub: Hub, room: Room, pupil: Pupil, visit: Visit) -> None:
    """A `step` in the game, or something to `do` about it. A request for a game that the pupil has left is late."""
    pairings, number, doing = Pairings(hub, room), visit.whole("game", 0, 10**9), visit.get("do")
    async with lock_for(room, number):
        pairing = pairings.of(pupil.number)
        if pairing is None:
            if doing == "come back":
                pairings.seat(pupil.number)
        elif doing in ("again", "swap"):
            _go_on(pairings, pairing, number, pupil, swapping=doing == "swap")
        elif pairing.number == number and doing == "take over":
            await _take_over(hub, room, pairing, pupil, visit)
        elif pairing.number == number and doing == "start afresh":
            if await is_stuck(hub, room, pairing) and pairings.of(pupil.number) == pairing:
                pairings.start_afresh(pairing)
        elif pairing.number == number and not doing:
            await _take_step(hub, room, pairing, pupil, visit)


def _go_on(pairings: Pairings, pairing: Pairing, finished: int, pupil: Pupil, *, swapping: bool) -> None:
    """The first partner to press decides whether they swap."""
    if pairing.follows == finished and pairing.lagging == pupil.number:
        pairings.catch_up(pairing)
    elif pairing.number == finished and pairing.is_over:
        pairings.play_again(pairing, pupil.number, swapping=swapping)


async def _take_over(hub: Hub, room: Room, pairing: Pairing, pupil: Pupil, visit: Visit) -> None:
    """Nothing happens if the partner has moved since the button was offered."""
    now, pairings = await latest(hub, room, pairing), Pairings(hub, room)
    is_same_wait = visit.get("at") == str(now.standing.sides[pairing.pupils.index(pupil.number)].at)
    if is_same_wait and _is_overdue(pairing, now, pupil) and pairings.of(pupil.number) == pairing:
        pairings.unseat(next(other for other in pairing.people if other != pupil.number), may_come_back=True)


async def _take_step(hub: Hub, room: Room, pairing: Pairing, pupil: Pupil, visit: Visit) -> None:
    now, role = await latest(hub, room, pairing), pairing.pupils.index(pupil.number)
    side, at = now.standing.sides[role], visit.whole("at", 0, 10**9)
    if at < side.at:
        return
    if at > side.at or not (side.is_to_roll or side.shown.options):
        raise OddsmithError("It is not your turn.")
    if side.is_to_roll and visit.get("step") != GO:
        raise OddsmithError("Here the dice come from the room.")
    step = GO if side.is_to_roll else str(option_in(visit, side.shown.options))
    if side.is_early:
        hub.moves.choose(room, Place(pairing.number, now.saved), pupil.number, Choice(step, 1), is_news=False)
        return
    try:
        await advance(hub, room, pairing, (*now.standing.steps, step))
    except HTTPException as error:
        hub.boards[room.id, pairing.number] = now._replace(has_failed=now.has_failed or is_the_rules_fault(error))
        raise
    finally:
        for partner in set(pairing.people) - {pupil.number}:
            hub.nudge(room, pupil=partner)


PAIRS = Kind(
    opening=pair_work.opening,
    on_the_projector=pair_projector.on_the_projector,
    on_a_device=_on_a_device,
    move=_move,
    control=pair_projector.control,
    seconds_between_looks=1,
    joined=_joined,
    one_game=pair_projector.one_game,
    exported=pair_projector.exported,
)
