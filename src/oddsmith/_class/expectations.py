"""What to expect of one result, as plain data: its chances, and which values the rules allow at all."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from oddsmith._errors import NoTheory
from oddsmith._exact.theory import Theory
from oddsmith._questions.syntax import Expression, Query
from oddsmith._sheets.spellings import Kind
from oddsmith._study.engine import Engine
from oddsmith._study.histograms import Missing, chances_in, is_number
from oddsmith._study.measure import Measure, Quantity
from oddsmith._study.simulate import Sample, quick_sample

_TRIALS, _SECONDS = 20_000, 4.0
_TRIALS_WORTH_KEEPING = 2_000


@dataclass(frozen=True)
class Expectation:
    """Where there is no theory, `table` is None and `chances` are the shares in so many `simulated` games."""

    quantity: Quantity
    kind: Kind
    theory: Theory | None
    table: Theory | None
    value: float | None
    chances: Mapping[Any, float]
    simulated: int | None
    allowed: frozenset[Any] | None
    """Every value that legal play can give, apart from any beyond an open end; None if that is not known."""
    open_below: bool = False
    open_above: bool = False

    @property
    def largest(self) -> float | None:
        """The largest number that the rules allow, if there is one and it is known."""
        return None if self.open_above else max(filter(is_number, self.allowed or ()), default=None)

    def allows(self, value: Any) -> bool:
        """False only if the rules certainly cannot give this value."""
        if self.allowed is None or value in self.allowed:
            return True
        numbers = list(filter(is_number, self.allowed))
        if not (is_number(value) and numbers):
            return False
        if all(type(each) is int for each in numbers) and value % 1:  # A count goes on in whole numbers.
            return False
        return (self.open_below and value < min(numbers)) or (self.open_above and value > max(numbers))


@dataclass
class _Kept:
    """An engine's expectations, and the simulated games that stand in for theory where there is none."""

    expectations: dict[str, Expectation] = field(default_factory=dict)
    sample: Sample | None = None


def _kept(engine: Engine) -> _Kept:
    return engine.keeping("expectations", _Kept)


def expected_of(engine: Engine, name: str) -> Expectation:
    """What to expect of one of an engine's results."""
    kept = _kept(engine).expectations
    if name not in kept:
        kept[name] = _expectation(Measure(engine, name))
    return kept[name]


def forget_short_sample(engine: Engine) -> int | None:
    """If the clock stopped the simulation after few games, forget it so that it is tried again, and say how few."""
    kept = _kept(engine)
    if kept.sample is None or (trials := kept.sample.trials) >= _TRIALS_WORTH_KEEPING:
        return None
    kept.sample = None
    kept.expectations.clear()
    return trials


def _at_random(engine: Engine) -> Engine:
    """Random play makes every legal move, so it gives every result that the rules can."""
    everyone = dict.fromkeys(engine.plays, "random")
    return engine if engine.plays == everyone else engine.keeping("at random", lambda: engine.changed(everyone))


def _can_be(engine: Engine, name: str, sign: str, value: Any) -> bool:
    parts = engine.schema.meaning(name), Expression("value", detail=value)
    with suppress(NoTheory):
        return engine.theory(Query("", "P", Expression("compare", parts, (sign,)))).fraction != 0
    return True


def _expectation(measure: Measure) -> Expectation:
    """From theory, or else from a few seconds of simulation."""
    engine, name, table = measure.engine, measure.name, measure.table
    chances = chances_in(table)
    value, simulated = measure.theory.value if measure.theory else None, None
    if not chances:
        kept = _kept(engine)
        if kept.sample is None:
            kept.sample = quick_sample(engine, _TRIALS, 0, _SECONDS)
        counts: Counter[Any] = Counter()
        for row, count in kept.sample._counts.items():
            counts[measure.value_in(row)] += count
        counts.pop(Missing.CUT_OFF, None)
        simulated, seen = counts.total(), measure.quantity.estimate(counts)
        chances = {each: count / simulated for each, count in counts.items()}
        value = seen.value if seen and not measure.theory else value
    anyhow = _at_random(engine)
    legal = (measure if anyhow is engine else Measure(anyhow, name)).table
    examples = {*chances, *engine.schema.fields.get(name, ()), *((legal and legal.table) or ())}
    kind = Kind(name, engine.game.results.get(name, ""), examples)
    made = Expectation(measure.quantity, kind, measure.theory, table, value, chances, simulated, None)
    if not (legal and legal.table and legal.tail) or (legal.tail.value and legal.kind != "exact"):
        return made
    made, numbers = replace(made, allowed=frozenset(legal.table)), list(filter(is_number, legal.table))
    if not (legal.tail.value and numbers):
        return made
    return replace(
        made, open_below=_can_be(anyhow, name, "<", min(numbers)), open_above=_can_be(anyhow, name, ">", max(numbers))
    )


def allowed_together(engine: Engine, names: list[str]) -> frozenset[Any] | None:
    """Every combination of these results that legal play can give, if they are few enough to list at once."""
    small = replace(engine.budget, states=min(engine.budget.states, 20_000), paths=min(engine.budget.paths, 200_000))
    anyhow = Engine.of(engine.game, dict.fromkeys(engine.plays, "random"), engine.at, small)
    with suppress(NoTheory):
        subject = Expression("tuple", tuple(map(engine.schema.meaning, names)))
        joint = anyhow.theory(Query("", "Dist", subject))
        if joint.table and joint.tail and not joint.tail.value:
            return frozenset(joint.table)
    return None
