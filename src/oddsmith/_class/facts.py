"""What a room needs to know of the result that it collects: what to expect, and which values a pupil may enter."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from oddsmith._class.expectations import Expectation, expected_of
from oddsmith._class.fingerprints import fingerprint
from oddsmith._errors import OddsmithError
from oddsmith._kernels import working_time
from oddsmith._rules.hooks import how_to_play
from oddsmith._sampling.estimates import Estimate
from oddsmith._sheets.spellings import Unreadable
from oddsmith._study.engine import Engine
from oddsmith._study.histograms import value_in_words
from oddsmith._study.measure import Measure, result_names
from oddsmith._study.run import Run
from oddsmith._study.second_opinion import why_withdrawn
from oddsmith._values import Result, order, packed

SIMULATED = 10_000
_SECONDS_TO_SIMULATE, _MOST_BUTTONS, _LONGEST_TYPED = 4, 16, 100


class Figure(NamedTuple):
    """The mean or the share in so many games."""

    games: int
    estimate: Estimate | None


@dataclass(frozen=True)
class Facts:
    """What to expect of a result, the names of the others, the rules in words, and the game's fingerprint now."""

    expected: Expectation
    names: list[str]
    rules: list[str]
    fingerprint: str
    warning: str | None
    """Why theory's answers were withdrawn, if a simulation ruled them out."""
    awaits_theory: bool = False

    @property
    def buttons(self) -> dict[str, str]:
        """The likeliest values, as they are sent (in JSON, which has one meaning) and as they are shown."""
        chances = self.expected.chances
        values = sorted(self.expected.kind.examples, key=lambda value: (-chances.get(value, 0), order(value)))
        return {packed(value): value_in_words(value) for value in sorted(values[:_MOST_BUTTONS], key=order)}

    def figure(self, counts: Counter[Result]) -> Figure:
        """The figure that some games give."""
        return Figure(counts.total(), self.expected.quantity.estimate(counts))

    def value_entered(self, text: str, *, is_tapped: bool) -> Result:
        """The value of the button that was tapped, or else of what was typed."""
        expected = self.expected
        examples: Collection[Result] = expected.kind.examples
        if is_tapped:
            for example in examples:
                if packed(example) == text:
                    return example
        if not 0 < len(text) <= _LONGEST_TYPED:
            raise OddsmithError(f"Type a result of up to {_LONGEST_TYPED} characters.")
        try:
            value: Result = expected.kind.read(text)
        except Unreadable as cause:
            raise OddsmithError(f"{text!r} {cause}.") from None
        if not expected.allows(value) or (value is None and None not in examples):
            raise OddsmithError(f"The rules cannot give {expected.quantity.name} = {text}. Look again.")
        return value


def facts_about(engine: Engine, name: str) -> Facts:
    """The facts about one result."""
    expected = expected_of(engine, name)
    warning = why_withdrawn(engine) if expected.theory else None
    if warning:
        expected = replace(expected, theory=None, table=None, allowed=None)
    version = fingerprint(type(engine.game)).hex()
    return Facts(expected, result_names(engine), how_to_play(engine.game), version, warning)


def simulated_counts(engine: Engine, name: str) -> Counter[Result]:
    """How often each value of a result came up in SIMULATED games, or in as many as take a few seconds."""
    run, deadline = Run(Measure(engine, name), 0), working_time() + _SECONDS_TO_SIMULATE
    for _ in run.reach(SIMULATED):
        if working_time() > deadline:
            break
    return run.counts


def with_few_states(engine: Engine, states: int) -> Engine:
    """The same scenario, with theory that gives up after so many positions."""
    scenario, budget = engine.scenario, engine.budget
    small = replace(budget, states=min(budget.states, states), paths=min(budget.paths, 10 * states))
    return Engine.of(scenario.game, scenario.strategies, scenario.at, small)
