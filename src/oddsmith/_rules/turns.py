"""What a turn is made of and how it ends, and the record of one that has been played."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from oddsmith._values import Number, Result, as_result, order, shortened, written
from oddsmith._words import transcripts
from oddsmith._words.apparatus import Pool

_READY = frozenset({int, bool, str, type(None)})


class Stage(Enum):
    """A position that is not a state."""

    START = "start"
    UNFINISHED = "unfinished"


START = Stage.START
Position = Hashable
"""Where a turn begins: START, one of the game's states, or a state that is `Carried` with some totals."""
Outcome = Hashable
"""What a turn leads to: the next position, or an `End`."""


class End:
    """Returned by a turn to finish the game: `End(win=True)`. Every End of a game has the same fields."""

    __slots__ = ("results",)

    def __init__(self, /, *unnamed: object, **results: Any) -> None:
        if unnamed:
            raise TypeError("every result in End needs a name, as in End(win=True)")
        for name, value in results.items():
            if type(value) not in _READY:
                results[name] = _result(name, value)
        self.results: Mapping[str, Any] = results

    def __eq__(self, other: object) -> bool:
        return isinstance(other, End) and self.results == other.results

    def __hash__(self) -> int:
        return hash(frozenset(self.results.items()))

    def __repr__(self) -> str:
        return f"End({', '.join(f'{name}={written(value)}' for name, value in self.results.items())})"


def _result(name: str, value: Any) -> Result:
    """A result in its plain form: a number, yes or no, text, None, or a tuple of these."""
    if type(value) in _READY or (type(value) is tuple and _READY.issuperset(map(type, value))):
        plain: Result = value
        return plain
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, tuple | list | set | frozenset):
        parts = sorted(value, key=order) if isinstance(value, set | frozenset) else value
        return tuple(_result(name, part) for part in parts)
    if hasattr(value, "tolist"):
        return _result(name, value.tolist())
    if (number := as_result(value)) is None:
        raise TypeError(
            f"the result {name} is {shortened(repr(value))}, but a result is a finite number, True or False, text, "
            "None, or a tuple of these"
        )
    return number


class Carried(NamedTuple):
    """A state with the totals of those tallies that best play must know in order to pursue its goal."""

    state: Hashable
    totals: tuple[Number, ...]


def state_of(position: Position) -> Any:
    """The state that the rules see at a position; None before the start."""
    if position is START:
        return None
    return position.state if type(position) is Carried else position


def is_blank(state: object) -> bool:
    """Whether a state says nothing, as in a game with no `start`. The state's own `__eq__` is not asked."""
    return state is None or (isinstance(state, tuple) and not state)


class Event(NamedTuple):
    """One table call and what it gave, as it was at that moment. Every player saw it, unless it is `hidden`.

    Then only those in `seen_by` did: the maker of a secret move, or the player who was shown something.
    A decision also has its `player`, and the move in the game's own `words`. A chance call's `words` are its prompt.
    In a game that is played, and not listed, a chance call has its `pool`, unless that could give away a secret.
    """

    call: str
    value: Any
    hidden: bool = False
    player: str | None = None
    words: str | None = None
    pool: Pool | None = None
    seen_by: tuple[str, ...] = ()
    singles: tuple[int, ...] = ()
    """For `total` and `count` in a game that is played, the dice or coins whose sum is the value."""

    def is_seen_by(self, player: str | None) -> bool:
        """Whether a player saw it. None is an onlooker."""
        return not self.hidden or player in self.seen_by

    def __str__(self) -> str:
        if self.player is not None:
            return transcripts.move(self.player, self.words, self.value, self.hidden)
        if self.seen_by:
            return transcripts.shown_to(self.seen_by[0], self.value)
        return transcripts.outcome(self.call, self.value, self.hidden, self.words)


class Turn(NamedTuple):
    """One turn as it was played. `outcome` is the next position or an End; `tallies` are what the turn added."""

    position: Any
    events: tuple[Event, ...]
    tallies: Mapping[str, Number]
    outcome: Any = Stage.UNFINISHED

    @property
    def size(self) -> int:
        """About how much work it was to play, in table calls."""
        return 1 + sum(1 + len(event.singles) // 50 for event in self.events)


def retold(play: Sequence[Turn], most: int, *, states: bool = True) -> Iterator[str]:
    """A play in words, a line for each turn; the middle of a long one is left out."""
    # A start in which nothing happens is not worth a line, unless it is all that there is.
    numbers = [number for number, turn in enumerate(play) if turn.events or number or len(play) == 1]
    if len(numbers) <= most:
        yield from (_line(number, play[number], states) for number in numbers)
        return
    half = most // 2
    yield from (_line(number, play[number], states) for number in numbers[:half])
    yield transcripts.turns_left_out(len(numbers) - 2 * half)
    yield from (_line(number, play[number], states) for number in numbers[-half:])


def _line(number: int, turn: Turn, with_state: bool) -> str:
    state = state_of(turn.position)
    return transcripts.turn(
        number,
        written(state) if with_state and not is_blank(state) else None,
        [str(event) for event in turn.events],
        repr(turn.outcome) if isinstance(turn.outcome, End) else None,
    )
