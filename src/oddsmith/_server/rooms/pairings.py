"""Who plays whom in a room of pairs. Nobody waits for a partner, since the computer sits in any empty seat.

Each pupil has one game, whose number is in the `pupils` table. A pupil with none has been away.
"""

import json
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from oddsmith._server.rooms.games import StoredGame
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.store import Room

COMPUTER = 0
_POOL = "entries CROSS JOIN games WHERE entries.room = ?1 AND removed = 0 AND games.room = ?1 AND number = key"
"""Each entry with its game. An entry's key is its game's number."""


@dataclass(frozen=True)
class Pairing:
    """One game between two partners. All but its `number` and its ending are stored as its terms."""

    pupils: Sequence[int]
    """Who has each role, in the order of the game's players: a pupil's number, or COMPUTER."""
    earlier_games: int = 0
    """How many games these partners had finished before this one."""
    games_in_role: int = 1
    earlier_points: Sequence[float] = (0, 0)
    away: int | None = None
    """The pupil for whom the computer is standing in."""
    former: Sequence[int] = ()
    """Pupils who have left this game, and so may know one side's secrets."""
    follows: int | None = None
    lagging: int | None = None
    """A pupil who is still looking at the end of the game that this one `follows`."""
    number: int = 0
    is_over: bool = False
    points: Sequence[float] | None = None

    @staticmethod
    def read(game: StoredGame) -> "Pairing":
        points = game.ending["points"] if game.ending else None
        return Pairing(**game.terms, number=game.number, is_over=game.ending is not None, points=points)

    @property
    def terms(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if name not in ("number", "is_over", "points")}

    @property
    def people(self) -> list[int]:
        """The pupils, without the computer."""
        return [pupil for pupil in self.pupils if pupil != COMPUTER]

    @property
    def score(self) -> list[float]:
        """The running score of whoever has each role now."""
        return [before + now for before, now in zip(self.earlier_points, self.points or (0, 0), strict=True)]

    def with_pupil(self, new: int, in_place_of: int) -> "Pairing":
        return replace(self, pupils=[new if pupil == in_place_of else pupil for pupil in self.pupils])


class Pairings:
    """A room's pairings. Each change is one transaction, and is news to the pupils in it."""

    def __init__(self, hub: Hub, room: Room) -> None:
        self._hub, self._room = hub, room

    def numbered(self, number: int) -> Pairing | None:
        game = self._hub.games.numbered(self._room, number)
        return Pairing.read(game) if game else None

    def of(self, pupil: int) -> Pairing | None:
        """A pupil's game, unless they have been away."""
        condition = "number = (SELECT game FROM pupils WHERE room = ?1 AND number = ?2)"
        return next(map(Pairing.read, self._hub.games.where(self._room, condition, pupil)), None)

    def is_away(self, pupil: int) -> bool:
        """Whether a pupil is still in the room, but in no game."""
        query = "SELECT 1 FROM pupils WHERE room = ? AND number = ? AND game IS NULL AND NOT removed"
        return bool(self._hub.store.database.rows(query, self._room.id, pupil))

    def current(self) -> list[Pairing]:
        """The games that pupils are in."""
        games = self._hub.games.where(self._room, "number IN (SELECT game FROM pupils WHERE room = ?1)")
        return list(map(Pairing.read, games))

    def pooled(self, *, pupil: int = 0, latest: int = -1) -> dict[int, Pairing]:
        """The games in the class's pool, or one pupil's, by their entries. The latest comes first."""
        query = f"""
            SELECT id, number, terms, ending FROM {_POOL}
            AND ?2 IN (0, json_extract(terms, '$.pupils[0]'), json_extract(terms, '$.pupils[1]'))
            ORDER BY id DESC LIMIT ?3"""
        rows = self._hub.store.database.rows(query, self._room.id, pupil, latest)
        return {entry: Pairing.read(StoredGame.read(*game)) for entry, *game in rows}

    def leads(self) -> Counter[float]:
        """How often the first role was ahead by each number of points, in the games in the pool that give points."""
        leads: Counter[float] = Counter()
        query = f"SELECT ending, count(*) FROM {_POOL} GROUP BY ending"
        for ending, count in self._hub.store.database.rows(query, self._room.id):
            if points := json.loads(ending)["points"]:
                leads[points[0] - points[1]] += count
        return leads

    def _save(self, pairing: Pairing) -> None:
        """A pairing with no number is a new game."""
        hub, room, number = self._hub, self._room, pairing.number
        with hub.store.changing(room) as db:
            if number:
                hub.games.change_terms(room, number, pairing.terms)
            else:
                number = hub.games.begin(room, pairing.terms)
            for pupil in pairing.people:
                db.execute("UPDATE pupils SET game = ? WHERE room = ? AND number = ?", (number, room.id, pupil))
                hub.nudge(room, pupil=pupil)

    def seat(self, pupil: int) -> None:
        """Find a game for a pupil who has just joined or come back: their old one, or else one against the computer."""
        free = [pairing for pairing in self.current() if COMPUTER in pairing.pupils]
        own = [pairing for pairing in free if pairing.away == pupil]
        others = [pairing for pairing in free if pupil not in pairing.former]
        if own:
            self._come_back(replace(own[0].with_pupil(pupil, COMPUTER), away=None), pupil)
        elif others and not self._room.is_paired_by_teacher:
            self._join(min(others, key=lambda pairing: pairing.away is not None), pupil)
        else:
            self._save(Pairing([pupil, COMPUTER]))

    def _come_back(self, pairing: Pairing, pupil: int) -> None:
        if pairing.is_over:
            self.play_again(pairing, pupil, swapping=False)
        else:
            self._save(pairing)

    def _join(self, pairing: Pairing, pupil: int) -> None:
        """A game that is under way goes on, so that no move is lost. The score starts afresh."""
        partners = Pairing(pairing.with_pupil(pupil, COMPUTER).pupils)
        if pairing.is_over:
            self._save(replace(partners, follows=pairing.number, lagging=pairing.people[0]))
        elif self._hub.moves.steps(self._room, pairing.number):
            self._save(replace(partners, number=pairing.number, former=pairing.former))
        else:
            self._save(partners)

    def unseat(self, pupil: int, *, may_come_back: bool = False) -> None:
        """The computer takes a pupil's place. A finished game keeps its players, so a new one follows it."""
        if (pairing := self.of(pupil)) is None:
            return
        with self._hub.store.changing(self._room) as db:
            db.execute("UPDATE pupils SET game = NULL WHERE room = ? AND number = ?", (self._room.id, pupil))
            self._hub.nudge(self._room, pupil=pupil)
            left = replace(pairing.with_pupil(COMPUTER, pupil), away=pupil if may_come_back else None)
            if left.people and pairing.is_over:
                self._save(Pairing(left.pupils, follows=pairing.number, lagging=left.people[0]))
            elif left.people:
                lagging = None if pairing.lagging == pupil else pairing.lagging
                self._save(replace(left, former=[*pairing.former, pupil], lagging=lagging))

    def pair(self, pupils: Sequence[int]) -> None:
        """Begin a game for two pupils, or for one against the computer, unless they are playing together already."""
        present = self.of(pupils[0])
        if present and sorted(present.people) == sorted(pupils):
            return
        with self._hub.store.changing(self._room):
            for pupil in pupils:
                self.unseat(pupil)
            self._save(Pairing([*pupils, COMPUTER][:2]))

    def mix(self) -> None:
        """Draw new partners for all who are not away. The room's `round` counts the draws."""
        room = self._room
        pupils = sorted(pupil for pairing in self.current() for pupil in pairing.people)
        random.Random(room.seed_for(room.round)).shuffle(pupils)
        with self._hub.store.changing(room):
            self._hub.store.change(room, round=room.round + 1)
            for first in range(0, len(pupils), 2):
                self.pair(pupils[first : first + 2])

    def play_again(self, pairing: Pairing, pupil: int, *, swapping: bool) -> None:
        """Begin the partners' next game. The other one joins it when they have seen how this one ended."""
        order = -1 if swapping else 1
        following = Pairing(
            pupils=pairing.pupils[::order],
            earlier_games=pairing.earlier_games + 1,
            games_in_role=1 if swapping else pairing.games_in_role + 1,
            earlier_points=pairing.score[::order],
            away=pairing.away,
            follows=pairing.number,
            lagging=next((other for other in pairing.people if other != pupil), None),
        )
        self._save(following)

    def start_afresh(self, pairing: Pairing) -> None:
        """Leave a game unfinished, and begin another with the same roles and score."""
        self._save(replace(pairing, number=0, former=(), follows=None, lagging=None))

    def catch_up(self, pairing: Pairing) -> None:
        """The pupil who was lagging has moved on to this game."""
        self._save(replace(pairing, lagging=None))
