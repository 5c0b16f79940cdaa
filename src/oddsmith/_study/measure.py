"""One result as a class follows it: a single number to estimate, and what theory says about it."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from oddsmith._errors import OddsmithError, find
from oddsmith._exact.theory import Theory
from oddsmith._questions import syntax
from oddsmith._questions.syntax import Expression, Query
from oddsmith._rules.faults import Fault
from oddsmith._sampling.direct import Row
from oddsmith._sampling.estimates import Estimate, NoEstimate, Z, estimate
from oddsmith._study.cache import kept
from oddsmith._study.cross_check import dispute
from oddsmith._study.engine import Engine
from oddsmith._study.histograms import Missing, chances_in, is_number, usual_counts, value_in_words
from oddsmith._study.standard_questions import own_questions, result_questions
from oddsmith._values import Result, order
from oddsmith._words import notes


def result_names(engine: Engine) -> list[str]:
    """Every result, starting with the one that the game's first question is about."""
    names = engine.schema.names
    if not names:
        raise OddsmithError("This game has no results. Give it one, as in `End(win=True)`.")
    first = (own_questions(engine) or result_questions(engine))[0].text
    return sorted(names, key=lambda name: f"({name}" not in first)


def _typical(examples: Sequence[Result]) -> Result:
    """The first of a few, or of many the first that was seen."""
    return min(examples, key=order) if len(examples) <= 4 else examples[0]


class Quantity(NamedTuple):
    """The mean of a number, the chance of a yes, or for any other result the chance of one value that is `wanted`."""

    name: str
    help: str
    is_mean: bool
    wanted: Result

    @property
    def words(self) -> str:
        """`The mean of rolls`."""
        if self.is_mean:
            return notes.mean_of(self.name)
        if self.wanted is True:
            return notes.chance_of(self.help)
        return notes.chance_that(self.name, value_in_words(self.wanted))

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


@kept
def _theory_or_reason(engine: Engine, query: Query) -> Theory | str:
    try:
        return engine.theory(query)
    except Fault:
        raise
    except OddsmithError as error:
        return str(error)


class Measure:
    """An engine's quantity for one result, or by default for its first. It never changes, and costs little to make."""

    def __init__(self, engine: Engine, name: str | None = None, warning: str | None = None) -> None:
        """A `warning` says that a simulation has ruled out theory's answers. The measure then has none."""
        names, schema = result_names(engine), engine.schema
        self.engine, self.name, self._warning = engine, find("result", name, names) if name else names[0], warning
        self._setup, self._meaning = engine.setup.knowing(schema), schema.meaning(self.name)
        examples = [value for value in schema.fields.get(self.name, [0]) if value is not None]
        is_yes_or_no = schema.is_yes_or_no(self._meaning)
        self.is_mean = not is_yes_or_no and all(map(is_number, examples))
        wanted = True if self.is_mean or is_yes_or_no else _typical(examples)
        self.quantity = Quantity(self.name, engine.game.results.get(self.name) or self.name, self.is_mean, wanted)

    def value_in(self, row: Row) -> Result | Missing:
        """This result in one game."""
        fields, tallies = row
        return Missing.CUT_OFF if fields is None else self._setup.row(dict(fields), dict(tallies))[self.name]

    def _ask(self, measure: syntax.Measure, subject: Expression, given: Expression | None = None) -> Theory | str:
        return self._warning or _theory_or_reason(
            self.engine, Query(f"{measure}({self.name})", measure, subject, given)
        )

    def _compared(self, sign: str, value: Result) -> Expression:
        return Expression("compare", (self._meaning, Expression("value", detail=value)), (sign,))

    @cached_property
    def table(self) -> Theory | None:
        """The chance of each value."""
        found = self._ask("Dist", self._meaning)
        return found if isinstance(found, Theory) else None

    @property
    def _applies(self) -> Expression | None:
        """The condition that leaves out games with no value for this result, if there are any."""
        return self._compared("!=", None) if None in chances_in(self.table) else None

    @cached_property
    def _answer(self) -> Theory | str:
        if self.is_mean:
            return self._ask("E", self._meaning, self._applies)
        wanted = self.quantity.wanted
        return self._ask("P", self._meaning if wanted is True else self._compared("=", wanted))

    @property
    def theory(self) -> Theory | None:
        """The number that is being estimated."""
        return self._answer if isinstance(self._answer, Theory) else None

    @property
    def reason(self) -> str | None:
        """Why there is no `theory`."""
        return self._answer if isinstance(self._answer, str) else None

    @property
    def is_withdrawn(self) -> bool:
        """Whether theory had an answer that the simulation ruled out. The `reason` is then a warning."""
        return self._warning is not None

    @cached_property
    def _spread(self) -> float:
        spread = self._ask("SD", self._meaning, self._applies)
        return math.inf if isinstance(spread, str) or spread.value is None else spread.value

    def checked_against(self, counts: Mapping[Any, int]) -> "Measure":
        """This measure; or one with its theory withdrawn, if games with these values all but rule that out."""
        if Missing.CUT_OFF in counts:
            return self
        warning = None
        if self.table:
            warning = dispute(self.engine, Query(self.name, "Dist", self._meaning), self.table, counts)
        if self.theory and self.is_mean and not warning:
            numbers = {value: count for value, count in counts.items() if is_number(value)}
            warning = dispute(self.engine, Query(self.name, "E", self._meaning, self._applies), self.theory, numbers)
        return Measure(self.engine, self.name, warning) if warning else self

    def band(self, games: int) -> tuple[float, float] | None:
        """Where chance puts the estimate from so many games, about 95% of the time."""
        if self.theory is None or self.theory.value is None or not math.isfinite(self.theory.value):
            return None
        if not self.is_mean:
            low, high = usual_counts(min(1.0, max(0.0, self.theory.value)), games)
            return low / games, high / games
        half = Z * self._spread / math.sqrt(games)
        return (self.theory.value - half, self.theory.value + half) if math.isfinite(half) else None
