"""What the verbs return. Each result is immutable, and carries the rules and strategies that it is about."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, overload

from oddsmith._display import as_html, as_text, save
from oddsmith._exact.theory import Theory
from oddsmith._explain.steps import Step
from oddsmith._questions.syntax import Measure
from oddsmith._rules.game import Game, Question, View, rules_in_play
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import Turn
from oddsmith._sampling.estimates import Estimate
from oddsmith._values import Result

_Item = TypeVar("_Item")


class Listed(Sequence[_Item]):
    """A result that can be indexed and looped over."""

    def _items(self) -> Sequence[_Item]:
        raise NotImplementedError

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[_Item]: ...
    def __getitem__(self, index: int | slice) -> _Item | Sequence[_Item]:
        return self._items()[index]

    def __len__(self) -> int:
        return len(self._items())


@dataclass(frozen=True, kw_only=True)
class About:
    """A game with its strategies and starting position."""

    game: Game = field(repr=False)
    strategies: Mapping[str, str] = field(repr=False, hash=False)
    at: Mapping[str, Any] = field(repr=False, hash=False)

    @property
    def rules(self) -> dict[str, Any]:
        """The value of each rule."""
        return rules_in_play(self.game)

    def __str__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)


def _outwards(value: float, error: float) -> float:
    """One end of a bound. It goes a step further, since the sum may have been rounded inwards."""
    return math.nextafter(value + error, math.copysign(math.inf, error)) if error else value


@dataclass(frozen=True, kw_only=True)
class Answer(About):
    """One question's answer. Its properties read from `theory` if there is one, and otherwise from `simulated`."""

    question: str
    sentence: str = field(default="", repr=False, compare=False)
    """The question as it was understood, in English."""
    theory: Theory | None = None
    simulated: Estimate | None = None
    reason: str | None = None
    """Why there is no theory."""
    notes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = field(default=(), repr=False)
    """The working, if it was asked for."""
    fairness: str | None = field(default=None, repr=False)
    """For the average of a score, whether the game is fair."""
    _measure: Measure = field(default="P", repr=False, compare=False)
    _asked: Question = field(default=Question(""), repr=False, compare=False)
    _is_withdrawn: bool = field(default=False, repr=False)
    """Whether theory had an answer that the simulation ruled out. The `reason` is then a warning."""

    @property
    def label(self) -> str | None:
        """The question in plain words, if the game gives them."""
        return self._asked.label

    @property
    def kind(self) -> Literal["exact", "bounded", "estimated"] | None:
        """What the answer is; None if there is neither theory nor a simulation."""
        return self._best.kind if self._best else None

    @property
    def value(self) -> float | None:
        """The answer as a float. Dist has a `table` instead."""
        return self._best.value if self._best else None

    @property
    def fraction(self) -> Fraction | None:
        """The answer, if it is exact and finite."""
        return self.theory.fraction if self.theory else None

    @property
    def error(self) -> float | None:
        """The most that `value` can be wrong by; None for an estimate."""
        return self.theory.error if self.theory else None

    @property
    def low(self) -> float | None:
        """The lower end of the bound, or of the 95% interval."""
        if self.theory and self.theory.value is not None:
            return _outwards(self.theory.value, -self.theory.error)
        return self.simulated.low if self.simulated else None

    @property
    def high(self) -> float | None:
        """The upper end of the bound, or of the 95% interval."""
        if self.theory and self.theory.value is not None:
            return _outwards(self.theory.value, self.theory.error)
        return self.simulated.high if self.simulated else None

    @property
    def table(self) -> Mapping[Result, Theory] | Mapping[Result, Estimate] | None:
        """For Dist, the chance of each value."""
        return self._best.table if self._best else None

    @property
    def tail(self) -> Theory | Estimate | None:
        """For Dist, the chance of all that the table leaves out."""
        return self._best.tail if self._best else None

    @property
    def witness(self) -> tuple[Turn, ...] | None:
        """For Min and Max, the turns of a game that reaches the value."""
        return self.theory.witness if self.theory else None

    @property
    def trials(self) -> int | None:
        """How many games were simulated."""
        return self.simulated.trials if self.simulated else None

    @property
    def seed(self) -> int | None:
        """The simulation's seed."""
        return self.simulated.seed if self.simulated else None

    @property
    def _best(self) -> Theory | Estimate | None:
        return self.theory or self.simulated


def is_cut_short(answer: Answer, wanted: int) -> bool:
    """Whether an answer has no theory, and fewer simulated games behind it than were wanted."""
    return answer.theory is None and (answer.trials or 0) < wanted


def own_settings(answer: Answer) -> dict[str, object]:
    """The position and the strategies that belong to an answer's question alone."""
    asked = answer._asked
    strategies = {player: getattr(play, "__name__", play) for player, play in (asked.strategies or {}).items()}
    return {**(asked.at or {}), **strategies}


@dataclass(frozen=True, kw_only=True)
class Answers(About, Listed[Answer]):
    """The answers to several questions, in order. `P(ends)` follows them whenever it is below 1."""

    answers: tuple[Answer, ...]

    def _items(self) -> Sequence[Answer]:
        return self.answers


@dataclass(frozen=True)
class Move:
    """One option, and the goal's mean if it is taken. `theory` is None if that mean has no limit."""

    move: Any
    theory: Theory | None
    best: bool
    words: str
    chance: Fraction | float | None = None
    """In a turn with secrets, how often best play makes this move. It is a float if the mix is only close to best."""


@dataclass(frozen=True)
class SolvedDecision:
    """A decision, with the value of each move."""

    decision: Decision
    moves: tuple[Move, ...]

    @property
    def player(self) -> str:
        """Who decides."""
        return self.decision.player


class Way(NamedTuple):
    """One way of playing a turn, its `share` of the best mix, and the goal's mean against the other's best mix."""

    words: str
    share: Fraction | float
    value: Theory


class PayoffTable(NamedTuple):
    """The goal's mean for each of the first player's `ways` against each of the second's, which may not be all."""

    ways: tuple[Sequence[Way], Sequence[Way]]
    cells: Sequence[Sequence[Theory]]
    is_whole: bool


class Standoff(NamedTuple):
    """A turn with secrets, solved: both players' real choices, as far as best play meets them."""

    state: Any
    is_the_start: bool
    value: Theory
    decisions: Sequence[SolvedDecision]
    table: PayoffTable | None


@dataclass(frozen=True, kw_only=True)
class Solution(About):
    """The goal's mean, and each decision that can be the first of the game.

    If that is in a turn with secrets, so is every other decision that best play meets in the turn.
    """

    theory: Theory
    decisions: tuple[SolvedDecision, ...]
    line: tuple[Turn, ...] | None = field(default=None, hash=False, repr=False)
    """Where chance has no part: one whole game as the strategies play it."""
    notes: tuple[str, ...] = ()
    """What the solution means, in words."""
    _is_chance: bool = field(default=False, repr=False)
    _sentence: str = field(default="", repr=False)
    """What `theory` is the answer to, in English."""
    _standoff: Standoff | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Cell(Answer):
    """One answer of a sweep. If its rules are not `possible`, `reason` says why, and `game` is a neighbour's."""

    varied: Mapping[str, Any] = field(hash=False)
    possible: bool = True

    @property
    def rules(self) -> dict[str, Any]:
        return {**rules_in_play(self.game), **self.varied}


@dataclass(frozen=True, kw_only=True)
class Sweep(About, Listed[Cell]):
    """One question's answers. `rows` has a cell for each combination of values, the last rule changing fastest."""

    question: str
    vary: Mapping[str, tuple[Any, ...]] = field(hash=False)
    rows: tuple[Cell, ...]

    @property
    def sentence(self) -> str:
        """The question as it was understood, in English."""
        return self.rows[0].sentence

    @property
    def fixed(self) -> dict[str, Any]:
        """The rules that are not varied, and are the same in every cell."""
        rules = {name: value for name, value in self.rules.items() if name not in self.vary}
        return {name: value for name, value in rules.items() if all(row.rules[name] == value for row in self.rows)}

    def _items(self) -> Sequence[Cell]:
        return self.rows

    def save(self, path: str | PathLike[str]) -> None:
        """Write a .csv or .xlsx table, or an .svg or .png chart."""
        save(self, Path(path))


@dataclass(frozen=True)
class Finding:
    """One mistake: where it is, a short play that reaches it, and what to write instead."""

    problem: str
    cure: str
    file: str | None
    line: int | None
    play: tuple[Turn, ...] = field(hash=False, repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True)
class Findings(About, Listed[Finding]):
    """The mistakes in a game, in the order of their lines. `notes` say how far the search went."""

    findings: tuple[Finding, ...]
    notes: tuple[str, ...] = ()

    def _items(self) -> Sequence[Finding]:
        return self.findings


@dataclass(frozen=True, kw_only=True)
class Replay(About, Listed[Turn]):
    """One game, turn by turn, with what the players saw after each."""

    turns: tuple[Turn, ...] = field(hash=False)
    views: tuple[View, ...] = field(hash=False, repr=False)

    def _items(self) -> Sequence[Turn]:
        return self.turns
