"""One result as a class follows it: a single number to estimate, and what theory says about it."""

import math
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from oddsmith._errors import OddsmithError, find
from oddsmith._exact.theory import Theory
from oddsmith._questions.syntax import Expression, Query
from oddsmith._rules.faults import Fault
from oddsmith._sampling.direct import Row
from oddsmith._sampling.estimates import Estimate, NoEstimate, Z, estimate
from oddsmith._study.ask import own_questions, result_questions
from oddsmith._study.cross_check import dispute
from oddsmith._study.engine import Engine
from oddsmith._study.histograms import Missing, is_number, usual_counts, value_in_words
from oddsmith._values import order


def result_names(engine: Engine) -> list[str]:
    """Every result, starting with the one that the game's first question is about."""
    names = engine.schema.names
    if not names:
        raise OddsmithError("This game has no results. Give it one, as in `End(win=True)`.")
    first = (own_questions(engine) or result_questions(engine))[0].text
    return sorted(names, key=lambda name: f"({name}" not in first)


def _typical(examples: list[Any]) -> Any:
    """The first of a few, or of many the first that was seen."""
    return min(examples, key=order) if len(examples) <= 4 else examples[0]


class Quantity(NamedTuple):
    """The mean of a number, the chance of a yes, or for any other result the chance of one value that is `wanted`."""

    name: str
    help: str
    is_mean: bool
    wanted: Any

    @property
    def words(self) -> str:
        """`The mean of rolls`."""
        if self.is_mean:
            return f"The mean of {self.name}"
        return (
            f"The chance of “{self.help}”"
            if self.wanted is True
            else f"The chance that {self.name} is {value_in_words(self.wanted)}"
        )

    def estimate(self, counts: Mapping[Any, int], seed: int = 0) -> Estimate | None:
        """From how often each value came up. A mean leaves out games that have no number for it."""
        rows: dict[Row, int] = {}
        for value, count in counts.items():
            if is_number(value) or not self.is_mean:
                row = (("x", value if self.is_mean else value == self.wanted),), ()
                rows[row] = rows.get(row, 0) + count
        with suppress(NoEstimate):
            return estimate(Query("", "E", Expression("name", detail="x")), rows, seed, frozenset())
        return None


class Measure:
    """An engine's quantity for one result, or by default for its first."""

    def __init__(self, engine: Engine, name: str | None = None) -> None:
        names = result_names(engine)
        self.engine, self.name = engine, find("result", name, names) if name else names[0]
        self._setup = engine.setup.knowing(engine.schema)
        self._meaning = engine.schema.meaning(self.name)
        examples = [value for value in engine.schema.fields.get(self.name, [0]) if value is not None]
        self.is_mean = not engine.is_yes_or_no(self._meaning) and all(map(is_number, examples))
        self._wanted = True if self.is_mean or engine.is_yes_or_no(self._meaning) else _typical(examples)
        self.quantity = Quantity(self.name, engine.game.results.get(self.name) or self.name, self.is_mean, self._wanted)
        self.reason: str | None = None
        """Why theory has no answer, once it has been asked."""
        self.is_withdrawn = False
        """Whether theory had an answer that the simulation ruled out. The `reason` is then a warning."""

    def value_in(self, row: Row) -> Any:
        """This result in one game."""
        return Missing.CUT_OFF if row[0] is None else self._setup.row(dict(row[0]), dict(row[1]))[self.name]

    def _theory(self, measure: Any, subject: Expression, given: Expression | None = None) -> Theory | None:
        try:
            return self.engine.theory(Query(f"{measure}({self.name})", measure, subject, given))
        except Fault:
            raise
        except OddsmithError as error:
            self.reason = self.reason or str(error)
            return None

    def _compared(self, sign: str, value: Any) -> Expression:
        return Expression("compare", (self._meaning, Expression("value", detail=value)), (sign,))

    @cached_property
    def table(self) -> Theory | None:
        """The chance of each value."""
        return self._theory("Dist", self._meaning)

    @property
    def _applies(self) -> Expression | None:
        """The condition that leaves out games with no value for this result, if there are any."""
        return self._compared("!=", None) if None in ((self.table and self.table.table) or ()) else None

    def _moment(self, measure: str) -> Theory | None:
        return self._theory(measure, self._meaning, self._applies)

    @cached_property
    def theory(self) -> Theory | None:
        """The number that is being estimated."""
        if self.is_mean:
            return self._moment("E")
        return self._theory("P", self._meaning if self._wanted is True else self._compared("=", self._wanted))

    @cached_property
    def _spread(self) -> float:
        spread = self._moment("SD")
        return math.inf if spread is None or spread.value is None else spread.value

    def cross_check(self, counts: Mapping[Any, int]) -> None:
        """Withdraw theory's answers, giving the `reason`, if games with these values all but rule them out."""
        if Missing.CUT_OFF in counts:
            return
        reason = None
        if self.table:
            reason = dispute(self.engine, Query(self.name, "Dist", self._meaning), self.table, counts)
        if self.theory and self.is_mean and not reason:
            numbers = {value: count for value, count in counts.items() if is_number(value)}
            reason = dispute(self.engine, Query(self.name, "E", self._meaning, self._applies), self.theory, numbers)
        if reason:
            self.table, self.theory, self.reason, self.is_withdrawn = None, None, reason, True

    def band(self, games: int) -> tuple[float, float] | None:
        """Where chance puts the estimate from so many games, about 95% of the time."""
        if self.theory is None or self.theory.value is None or not math.isfinite(self.theory.value):
            return None
        if not self.is_mean:
            low, high = usual_counts(min(1.0, max(0.0, self.theory.value)), games)
            return low / games, high / games
        half = Z * self._spread / math.sqrt(games)
        return (self.theory.value - half, self.theory.value + half) if math.isfinite(half) else None
