"""Decisions, goals, and the strategies that answer decisions."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, overload

from oddsmith._rules.faults import Fault, Place, as_fault
from oddsmith._rules.identity import likeness
from oddsmith._rules.knowledge import Asked
from oddsmith._rules.purity import returned_at
from oddsmith._rules.weights import Weights, whole_weights
from oddsmith._values import ATOMS
from oddsmith._words import rule_mistakes

_Method = TypeVar("_Method", bound=Callable[..., object])


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice that a player faces. `seen` holds what they have seen in this turn, in order."""

    state: Any
    player: str
    options: tuple[Any, ...]
    prompt: str = ""
    seen: tuple[Any, ...] = ()
    _position: Hashable = field(default=None, repr=False, compare=False)
    _asked: Asked = field(default=(), repr=False, compare=False)
    hidden: bool = field(default=False, repr=False)
    """Whether the move will be a secret."""


def recall(decision: Decision) -> Hashable:
    """All that the player knows of this turn. Decisions at one position with equal recall cannot be told apart."""
    return likeness(decision.seen), decision._asked


Strategy = Callable[[Decision], object]
"""Returns an option, or `{option: weight}`."""
Seat = Callable[[Decision], Sequence[int]] | None
"""A strategy as the tables use it, giving each option a whole-number weight. None plays at random."""


class Goal(NamedTuple):
    """The result whose mean the first player pushes up (`sign` 1) or down (-1), and the second the other way."""

    result: str
    sign: int

    def __str__(self) -> str:
        return f"{'maximize' if self.sign > 0 else 'minimize'} {self.result}"


def maximize(result: str) -> Goal:
    """The goal of making the mean of `result` as large as possible."""
    return Goal(result, 1)


def minimize(result: str) -> Goal:
    """The goal of making the mean of `result` as small as possible."""
    return Goal(result, -1)


@overload
def strategy(method: _Method, /) -> _Method: ...
@overload
def strategy(*, player: str) -> Callable[[_Method], _Method]: ...
def strategy(method: _Method | None = None, /, *, player: str | None = None) -> _Method | Callable[[_Method], _Method]:
    """Mark a game's method as a strategy, for any player or for the one named."""

    def mark(marked: _Method) -> _Method:
        vars(marked)["_strategy_for"] = player
        return marked

    return mark(method) if method else mark


def _option_meant(move: object, options: Sequence[object]) -> int | None:
    """The option that is the move, or just like it, or else equal to it, as (1, 2) is to Cell(1, 2)."""
    for index, option in enumerate(options):
        if option is move or (type(move) in ATOMS and type(option) in ATOMS and option == move):
            return index
    wanted = likeness(move)
    for index, option in enumerate(options):
        if likeness(option) == wanted:
            return index
    for index, option in enumerate(options):
        with suppress(AttributeError):  # A hand-written `__eq__` often raises this on a stranger.
            if option == move:
                return index
    return None


def seat(play: Strategy) -> Seat:
    """Put a strategy at the table, checking each move that it makes."""
    name = getattr(play, "__name__", "given")
    code = getattr(play, "__code__", None)
    defined = Place(code.co_filename, code.co_firstlineno) if code else None

    def index(move: object, decision: Decision) -> int:
        options = decision.options
        if (found := _option_meant(move, options)) is None:
            raise Fault(*rule_mistakes.illegal_move(name, move, options), returned_at(lambda: play(decision)))
        return found

    def weigh(decision: Decision) -> Sequence[int]:
        try:
            moves = play(decision)
            weights = Weights([0] * len(decision.options))
            if not isinstance(moves, Mapping):
                weights[index(moves, decision)] = 1
                return weights
            given = whole_weights(moves.values())
            weights.inexact, weights.caution, weights.place = given.inexact, given.caution, defined
            for move, weight in zip(moves, given, strict=True):
                if weight:
                    weights[index(move, decision)] += weight
            return weights
        except Exception as error:
            if isinstance(error, Fault):
                error.place = error.place or defined
            raise as_fault(error) from None

    return weigh
