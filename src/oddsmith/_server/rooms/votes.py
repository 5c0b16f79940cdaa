"""A room in which the class votes: its projector, its pupils' devices, and the review of each game's votes."""

from oddsmith._class.entries import Entry
from oddsmith._errors import OddsmithError
from oddsmith._server.rooms import vote_games, vote_work, work
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.kind import Kind, game_in, option_in, place_in, unless_shown
from oddsmith._server.rooms.moves import TEACHERS, Choice
from oddsmith._server.rooms.store import Pupil, Room
from oddsmith._server.rooms.vote_games import VotedGame
from oddsmith._server.rooms.vote_record import Record, Sides, Vote
from oddsmith._server.rooms.vote_work import CLASS, ONLOOKER, TEACHER, Asked, Review
from oddsmith._values import unpacked
from oddsmith._web.visits import Visit
from oddsmith._words import rooms as words


def _score(hub: Hub, room: Room) -> list[float] | None:
    """The class's points and the other side's, in all the finished games that give any."""
    endings = [game.ending for game in hub.games.where(room) if game.ending]
    points = [ending["points"] for ending in endings if ending["points"]]
    return [sum(side) for side in zip(*points, strict=True)] if points else None


def _may_be_seen(vote: Vote, turn: int) -> bool:
    """By an onlooker, or the other side, during the turn with this number."""
    return not vote.is_secret or vote.turn < turn


def _last_vote(game: VotedGame | None, side: str) -> Vote | None:
    if game is None or not game.record.votes:
        return None
    vote = game.record.votes[-1]
    return vote if side == CLASS or _may_be_seen(vote, game.standing.turn) else None


def _side(game: VotedGame | None, visit: Visit) -> str:
    """A `side` is opened for the game `side_of`. If the teacher plays, it closes before the next game's cards show."""
    side = visit.get("side")
    if not (game and game.standing.keeps_secrets and side in (CLASS, TEACHER)):
        return ONLOOKER
    if not game.standing.has_teacher:
        return CLASS if side == CLASS else ONLOOKER
    return side if visit.get("side_of") in ("", str(game.place.game)) else ONLOOKER


async def _on_the_projector(hub: Hub, room: Room, visit: Visit) -> str:
    """It shows an onlooker's view, unless the teacher has asked for one `side`."""
    game = await vote_games.latest(hub, room)
    side = _side(game, visit)
    choices = hub.moves.choices(room, game.place) if game else {}
    values = {
        "side": side,
        "voted": len(choices.keys() - {TEACHERS}),
        "voters": sum(not pupil.removed for pupil in hub.store.pupils(room)),
        "teachers_move": int(choices[TEACHERS].text) if TEACHERS in choices else None,
        "last_vote": _last_vote(game, side),
        "opponents": (await hub.kept(vote_work.opponents, room, "")).found,
        "score": _score(hub, room),
    }
    return visit.render("rooms/vote_class.html", room=room, game=game, vote_words=words, **values)


async def _on_a_device(hub: Hub, room: Room, pupil: Pupil, visit: Visit) -> str:
    game = await vote_games.latest(hub, room)
    values = {
        "mine": hub.moves.choices(room, game.place).get(pupil.number) if game else None,
        "last_vote": _last_vote(game, CLASS),
        "rules": (await hub.kept(work.rules, room, "")).found,
        "score": _score(hub, room),
    }
    return unless_shown(visit.render("rooms/vote_own.html", room=room, game=game, vote_words=words, **values), visit)


async def _move(hub: Hub, room: Room, pupil: Pupil, visit: Visit) -> None:
    """A pupil's vote for a `step`. One that comes after the vote has closed is left out."""
    game = await vote_games.latest(hub, room)
    if game is None or game.place != place_in(visit):
        return
    if not game.is_voting:
        raise OddsmithError("There is no vote just now.")
    option = option_in(visit, game.standing.shown[CLASS].options)
    hub.moves.choose(room, game.place, pupil.number, Choice(str(option), visit.whole("times", 1, 10**6)))


async def _control(hub: Hub, room: Room, visit: Visit) -> None:
    if visit.get("start"):
        await vote_games.start(hub, room, visit)
        return
    game = await vote_games.latest(hub, room) if visit.get("at") else None
    if game is None or game.place != place_in(visit):
        return
    if visit.get("close"):
        await vote_games.close(hub, room, game, visit)
    elif visit.get("undo"):
        vote_games.undo(hub, room, game)
    elif visit.all("typed"):
        await vote_games.type_in(hub, room, game, visit.get("typed"))
    else:
        await vote_games.step(hub, room, game, visit)


async def _one_game(hub: Hub, room: Room, visit: Visit) -> str:
    """A game's replay and its votes, each beside the values of its moves."""
    game = game_in(hub, room, visit)
    record = Record.read(hub.moves.steps(room, game.number))
    asked = Asked(game.number, room.seed_for(0, game.number), Sides(**game.terms), record.steps)
    review: Review = (await hub.kept(vote_work.review, room, asked)).found
    votes = [vote for vote in record.votes if _may_be_seen(vote, review.turn) and len(vote.options) > 1]
    votes = [vote for vote in votes if vote != record.tie]
    if votes and visit.access.hints:
        valued = asked._replace(votes=tuple(vote.steps for vote in votes))
        review = (await hub.kept(vote_work.review, room, valued)).found
    return visit.render("rooms/vote_review.html", number=game.number, record=record, votes=votes, review=review)


def _exported(hub: Hub, room: Room) -> list[Entry]:
    """A row for each game that was finished."""
    entries = []
    for game in hub.games.where(room):
        if game.ending:
            results = {name: unpacked(value) for name, value in game.ending["results"].items()}
            entries.append(Entry(game.number, 0, "The class", "device", results))
    return entries


VOTE = Kind(
    opening=vote_work.opening,
    on_the_projector=_on_the_projector,
    on_a_device=_on_a_device,
    move=_move,
    control=_control,
    has_a_pool=False,
    one_game=_one_game,
    exported=_exported,
)
