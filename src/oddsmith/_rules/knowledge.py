"""Who knows what, in a turn in which something has been hidden.

A player knows what was shown to everyone or to them, their own moves and options, and who made each open move. They do
not know another player's options, which may be that player's cards, nor even that a secret move was made.
"""

from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from oddsmith._rules.identity import likeness

Asked = tuple[tuple[int, str, Hashable, str], ...]
"""The decisions put so far in a turn: for each, how much had been seen, the player, the options and the prompt."""
_ALONE = "seen alone"


class Knowledge(NamedTuple):
    """All that anyone has seen or been asked in a turn."""

    seen: Sequence[object]
    asked: Asked
    private: Mapping[int, str]
    """For each place in `seen` that only one player saw, that player. A secret move has its place before it is made."""

    def of(self, players: Collection[str]) -> tuple[tuple[object, ...], Asked]:
        """What some players have seen and been asked, between them."""
        is_seen = [at not in self.private or self.private[at] in players for at in range(len(self.seen))]
        before = [0, *accumulate(is_seen)]
        asked: list[tuple[int, str, Hashable, str]] = []
        for at, player, options, prompt in self.asked:
            if player in players:
                asked.append((before[at], player, options, prompt))
            elif at not in self.private:
                asked.append((before[at], player, None, ""))
        asked += [(before[at], player, _ALONE, "") for at, player in self.private.items() if player in players]
        return tuple(value for value, was in zip(self.seen, is_seen, strict=True) if was), tuple(asked)

    def looks(self, players: Sequence[str], *, is_solved: bool = False) -> list[Hashable]:
        """How the turn looks to each player. Turns that look the same to any one must lead to the same position.

        If only chance was hidden, the position may tell what a player was offered, unless best play would gain by that.
        """
        if not self.private and not (is_solved and len(players) == 2):
            return [(likeness(tuple(self.seen)), self.asked)]
        known = {player: self.of([player]) for player in players}
        return [(player, likeness(seen), asked) for player, (seen, asked) in known.items()]


def has_a_secret(asked: Asked) -> bool:
    """Whether the player whose own record this is knows, or is about to choose, something that nobody else does."""
    return any(options is _ALONE for _, _, options, _ in asked)


def as_told(seen: Sequence[object], asked: Asked) -> list[tuple[object, str | None, bool]]:
    """Each thing in a player's own record, with whose move it was, if anyone's, and whether they alone saw it."""
    makers = {at: player for at, player, options, _ in asked if options is not _ALONE}
    private = {at for at, _, options, _ in asked if options is _ALONE}
    return [(value, makers.get(at), at in private) for at, value in enumerate(seen)]
