"""The game that a class is voting on, and what each of the teacher's presses does to it."""

import random
from collections import Counter
from dataclasses import dataclass

from oddsmith._errors import OddsmithError
from oddsmith._server.rooms import vote_work
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.kind import option_in
from oddsmith._server.rooms.moves import TEACHERS, Choice, Place
from oddsmith._server.rooms.store import MOST_PUPILS, Room
from oddsmith._server.rooms.vote_record import UNDO, Action, Record, Sides, Vote
from oddsmith._server.rooms.vote_work import CLASS, TEACHER, Asked, Standing
from oddsmith._study.match import GO, TYPED
from oddsmith._study.seats import PERSON
from oddsmith._values import packed
from oddsmith._web.visits import Visit


@dataclass(frozen=True)
class VotedGame:
    """A room's latest game, as it stood when it was looked up."""

    asked: Asked
    record: Record
    standing: Standing

    @property
    def place(self) -> Place:
        return Place(self.asked.number, self.record.place)

    @property
    def is_voting(self) -> bool:
        """Whether a vote is open."""
        return bool(self.standing.shown[CLASS].options) and self.record.tie is None

    @property
    def is_at_once(self) -> bool:
        """Whether the teacher chooses a move while the class votes. Hers is kept as a choice until the vote closes."""
        return self.is_voting and self.standing.has_teacher and bool(self.standing.shown[TEACHER].options)

    @property
    def is_drawn_by_lot(self) -> bool:
        """A teacher who plays against the class cannot break a secret vote's tie, or she would know the secret."""
        return self.standing.is_secret and self.standing.has_teacher

    @property
    def can_be_undone(self) -> bool:
        """Only real dice are taken back, since they may have been mistyped. Not if that has shown anyone a secret."""
        steps = self.record.actions[-1].steps
        return bool(steps) and steps[0].startswith(TYPED) and not self.standing.keeps_secrets


async def _standing(hub: Hub, room: Room, asked: Asked) -> Standing:
    standing: Standing = (await hub.kept(vote_work.standing, room, asked)).found
    return standing


async def latest(hub: Hub, room: Room) -> VotedGame | None:
    """There is none until the teacher has started one."""
    if (game := hub.games.numbered(room, hub.games.last_number(room))) is None:
        return None
    record = Record.read(hub.moves.steps(room, game.number))
    asked = Asked(game.number, room.seed_for(0, game.number), Sides(**game.terms), record.steps)
    return VotedGame(asked, record, await _standing(hub, room, asked))


def _save(hub: Hub, room: Room, place: Place, action: Action, standing: Standing) -> None:
    with hub.store.changing(None):
        if hub.moves.take(room, place, [action.stored()]) and standing.results:
            results = {name: packed(value) for name, value in standing.results.items()}
            hub.games.end(room, place.game, {"points": standing.points, "results": results})


async def start(hub: Hub, room: Room, visit: Visit) -> None:
    """Begin the game that comes after `game`, with the class as the player whose number is in `start`."""
    opponents: dict[str, list[str]] = (await hub.kept(vote_work.opponents, room, "")).found
    role, number = visit.whole("start", 0, len(opponents) - 1), visit.whole("game", 0, 10**9) + 1
    player, opponent = list(opponents)[role], visit.get(f"against.{role}", PERSON)
    if opponent != PERSON and opponent not in opponents[player]:
        raise OddsmithError("Choose who plays against the class from the list.")
    sides = Sides(player, opponent, real_dice=bool(visit.get("real")))
    standing = await _standing(hub, room, Asked(number, room.seed_for(0, number), sides, ()))
    if hub.games.last_number(room) + 1 == number:
        with hub.store.changing(room):
            hub.games.begin(room, sides._asdict())
            _save(hub, room, Place(number, 0), Action(standing.steps), standing)


async def _act(
    hub: Hub, room: Room, game: VotedGame, steps: list[str], vote: Vote | None = None, typed: str | None = None
) -> None:
    before = game.asked.steps
    standing = await _standing(hub, room, game.asked._replace(steps=(*before, *steps), typed=typed))
    _save(hub, room, game.place, Action(standing.steps[len(before) :], vote), standing)


async def step(hub: Hub, room: Room, game: VotedGame, visit: Visit) -> None:
    """The teacher's `step`: the lab's dice, her own move, or the class's move after a tie."""
    standing = game.standing
    if standing.request is not None and visit.get("step") == GO:
        await _act(hub, room, game, [GO])
    elif tie := game.record.tie:
        if (option := option_in(visit, tie.options)) not in tie.leaders:
            raise OddsmithError("Choose one of the moves that had the most votes.")
        await _act(hub, room, game, [str(option)])
    elif game.is_at_once:
        option = option_in(visit, standing.shown[TEACHER].options)
        hub.moves.choose(room, game.place, TEACHERS, Choice(str(option), 1))
    elif standing.awaited == TEACHER:
        await _act(hub, room, game, [str(option_in(visit, standing.shown[TEACHER].options))])
    else:
        raise OddsmithError("It is not your move.")


async def type_in(hub: Hub, room: Room, game: VotedGame, text: str) -> None:
    """A real outcome."""
    if not game.asked.sides.real_dice:
        raise OddsmithError("In this game the dice come from the room.")
    await _act(hub, room, game, [], typed=text)


def undo(hub: Hub, room: Room, game: VotedGame) -> None:
    """Take back the real outcome that was typed last."""
    if game.can_be_undone:
        with hub.store.changing(None):
            if hub.moves.take(room, game.place, [UNDO]):
                hub.games.end(room, game.place.game, None)


async def close(hub: Hub, room: Room, game: VotedGame, visit: Visit) -> None:
    """Count the devices' votes with the hands in `hands.OPTION`, and make the winning move if there is just one.

    A vote may be saved while a worker is making the move. It has been acknowledged, so the votes are counted again.
    """
    standing, options = game.standing, game.standing.shown[CLASS].options
    if not game.is_voting:
        raise OddsmithError("There is no vote to close.")
    while hub.moves.is_at(room, game.place):
        choices = hub.moves.choices(room, game.place)
        if game.is_at_once and TEACHERS not in choices:
            raise OddsmithError("Choose your own move before you close the vote.")
        votes = Counter(int(choice.text) for pupil, choice in choices.items() if pupil != TEACHERS)
        counts = [votes[option] + _hands(visit, option) for option in range(len(options))]
        teachers = [choices[TEACHERS].text] if game.is_at_once else []
        first = teachers if standing.awaited == TEACHER else []
        is_secret = standing.is_secret and (standing.has_teacher or not standing.are_options_public)
        vote = Vote(len(standing.steps) + len(first), standing.turn, options, counts, is_secret)
        winner = _winner(room, game, vote)
        steps = [*first, *winner] if first else [*winner, *teachers]
        after = await _standing(hub, room, game.asked._replace(steps=(*standing.steps, *steps)))
        if hub.moves.choices(room, game.place) == choices:
            _save(hub, room, game.place, Action(after.steps[len(standing.steps) :], vote), after)


def _hands(visit: Visit, option: int) -> int:
    try:
        return visit.whole(f"hands.{option}", 0, MOST_PUPILS)
    except OddsmithError:
        raise OddsmithError(f"A count of hands is a whole number from 0 to {MOST_PUPILS}.") from None


def _winner(room: Room, game: VotedGame, vote: Vote) -> list[str]:
    """The class's step, or none if the teacher must break a tie."""
    if len(vote.leaders) == 1:
        return [str(vote.leaders[0])]
    if not game.is_drawn_by_lot:
        return []
    if not any(vote.counts):
        raise OddsmithError("Nobody has voted yet. Wait for the devices, or count a show of hands.")
    return [str(random.Random(room.seed_for(0, *game.place)).choice(vote.leaders))]
