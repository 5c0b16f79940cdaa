"""The games with secrets that have been played one after another, kept so that a person's habits can be found."""

import re
import zlib
from typing import NamedTuple

_FORMAT, _MOST_CHARACTERS = 1, 2_000
_GAME = re.compile(r"([0-9]{1,19}),([01]),([^,]*)")


class PastGame(NamedTuple):
    """A finished game's seed, whether two partners had swapped roles for it, and its steps as its address had them."""

    seed: int
    swapped: bool
    moves: str

    def written(self) -> str:
        return f"{self.seed},{self.swapped:d},{self.moves}"


class PastGames(NamedTuple):
    """It travels in Play's address as `1,KEY/SEED,SWAPPED,MOVES/…`, the oldest game first.

    Its `key` stands for the rules and the seats, without which the games could not be played again.
    """

    key: int
    games: tuple[PastGame, ...] = ()

    @staticmethod
    def read(text: str, about: str) -> "PastGames":
        """The games in an address. If they are damaged, or are `about` something else, there are none."""
        key = zlib.crc32(about.encode())
        head, *rest = text.split("/")
        found = [game for each in rest if (game := _GAME.fullmatch(each))]
        if head != f"{_FORMAT},{key}" or len(found) < len(rest) or len(text) > _MOST_CHARACTERS:
            return PastGames(key)
        return PastGames(key, tuple(PastGame(int(game[1]), game[2] == "1", game[3]) for game in found))

    def written(self) -> str | None:
        """As `read` reads it, unless it is empty."""
        return "/".join([f"{_FORMAT},{self.key}", *(game.written() for game in self.games)]) if self.games else None

    def after(self, game: PastGame) -> "PastGames":
        """With one more game. The oldest make way once the address would be too long."""
        longer = self._replace(games=(*self.games, game))
        while len(longer.written() or "") > _MOST_CHARACTERS:
            longer = longer._replace(games=longer.games[1:])
        return longer
