"""What a game's shortcut is asked, and what it may answer. `_study/shortcuts.py` puts the answers to use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, SupportsIndex

from oddsmith._budget import Budget
from oddsmith._rules.strategies import Decision
from oddsmith._values import Number, Result, Results


class Bounds(Protocol):
    """Two exact numbers between which a chance certainly lies."""

    @property
    def low(self) -> Number: ...
    @property
    def high(self) -> Number: ...


Outcome = tuple[Results, Number | Bounds]
"""The results of a game, and the chance of them."""
Way = Literal["best", "exploit", "random", "other"]
"""How a player plays."""


class OutOf(NamedTuple):
    """A count out of a total, which a step shows as it stands and then in its lowest terms."""

    ways: int
    total: int


Part = str | Number | Bounds | OutOf
"""A word, a sign or a figure in a step. A long fraction is shown as a decimal, and an `=` before it as `≈`."""


@dataclass(frozen=True)
class Step:
    """One step of a shortcut's working: a title and some words, then perhaps a table and lines of mathematics."""

    title: str
    text: str = ""
    _: KW_ONLY
    table: Sequence[Sequence[Part]] = ()
    """The first row is the header."""
    marked: Iterable[tuple[int, int]] = ()
    """The row and column of each cell that counts towards the answer."""
    lines: Sequence[Sequence[Part]] = ()
    final: bool = False
    """Whether this step reaches the answer. If the last one does not, steps that add up the outcomes follow it."""


class Situation(Protocol):
    """How the game is being played."""

    @property
    def at(self) -> Mapping[str, Any]:
        """The fields of the starting position that were set."""

    @property
    def budget(self) -> Budget:
        """The limits on work."""

    @property
    def ways(self) -> Mapping[str, Way]:
        """How each player plays."""

    @property
    def named(self) -> frozenset[str]:
        """The players who were given a strategy. Min, Max and Count range over every legal move of the others."""

    def weights(self, decision: Decision) -> Sequence[int]:
        """The weight that the player's strategy gives to each option."""

    def state_after(self, inputs: Iterable[object]) -> Any:
        """The state that these outcomes and moves lead to, given in the order that the table asks for them."""


class Asked(Protocol):
    """A question: `measure(subject | condition)`."""

    @property
    def text(self) -> str:
        """The whole question."""

    @property
    def measure(self) -> str:
        """P, E, Var, SD, Dist, Min, Max or Count."""

    @property
    def subject(self) -> str:
        """The subject, as it was typed."""

    @property
    def has_condition(self) -> bool:
        """Whether only some games count."""

    @property
    def names(self) -> frozenset[str]:
        """The End fields and tallies that the answer depends on."""

    def is_about(self, result: str) -> bool:
        """Whether the subject is just this result."""

    def value(self, results: Results) -> Result:
        """The subject's value in a game with these results."""


class Games(Protocol):
    """Many games of one seed, played quickly. They must be the very games that the rules play from that seed."""

    def codes(self, first: int, last: int) -> Iterable[SupportsIndex]:
        """A code for the results of each game, from `first` up to `last`, as a list or a NumPy array."""

    def results(self, code: int) -> Results:
        """The End fields and tallies that a code stands for."""


class Shortcut:
    """Faster methods for a game that is too large for the general engine. Each situation gets a new one.

    Every method may be left as it is: wherever one returns None, the general engine takes over. One may also raise
    NoTheory, where the general engine would be of no use either.
    """

    reads_situation: ClassVar[bool] = False
    """Whether `outcomes` and `games` allow for another start, named strategies, and moves that best play would not
    make. If not, they are asked only about the game as it is usually played.
    """
    can_be_listed: ClassVar[bool] = False
    """Whether the general engine can list the game too, only more slowly. If so, its table of best moves is offered."""
    can_use_threads: ClassVar[bool] = False
    """Whether the `codes` of its `games` come from a compiled kernel that several threads may call at once."""

    def outcomes(self, situation: Situation, asked: Asked) -> Iterable[Outcome] | None:
        """Every way in which the game can end, with at least the results that are asked about, and its chance.

        For Min and Max, an outcome that cannot be the extreme may be left out, and any chance above 0 will do.
        """
        return None

    def example(self, situation: Situation, results: Results) -> Iterable[object] | None:
        """The outcomes and moves of a game with the results of one of the `outcomes`, to bear out a Min or a Max."""
        return None

    def steps(self, situation: Situation, asked: Asked) -> Iterable[Step]:
        """The method behind the `outcomes`."""
        return ()

    def values(self, decision: Decision) -> Sequence[Number] | None:
        """For each option, the goal's mean from here on if both players then play their best."""
        return None

    def best(self, decision: Decision) -> Sequence[int] | None:
        """1 for each option that `values` would rank best, and 0 for the rest."""
        return None

    def guide(self, situation: Situation) -> Iterable[str] | None:
        """What the game's `guide` hook says of best play on both sides, found without listing the game."""
        return None

    def games(self, situation: Situation, seed: int) -> Games | None:
        """A faster way to simulate. Only a long run asks for it."""
        return None

    def too_large(self, situation: Situation, deciders: frozenset[str]) -> str | None:
        """Why listing the game, with every move of these players, is sure to pass the budget, if that can be told."""
        return None
