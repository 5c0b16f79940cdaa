"""What a room needs to know of its question, or of a result: what to expect, and which values a pupil may enter."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from oddsmith._class.asked import Asked
from oddsmith._class.expectations import Expectation, expected_of
from oddsmith._class.fingerprints import fingerprint
from oddsmith._errors import OddsmithError
from oddsmith._kernels import working_time
from oddsmith._questions.syntax import Expression
from oddsmith._rules.hooks import how_to_play
from oddsmith._sampling.estimates import Estimate
from oddsmith._sheets.spellings import Unreadable
from oddsmith._study.engine import Engine
from oddsmith._study.second_opinion import why_withdrawn
from oddsmith._study.sentences import phrase, statement
from oddsmith._values import Result, order, packed
from oddsmith._views.histograms import value_in_words
from oddsmith._views.measure import Measure, result_names
from oddsmith._views.run import Run

SIMULATED = 10_000
_SECONDS_TO_SIMULATE, _MOST_BUTTONS, _MOST_PAIRS, _LONGEST_TYPED = 4, 16, 36, 100
_MOST_NEEDED = 12


class Observed(NamedTuple):
    """The mean or the share in so many games."""

    games: int
    estimate: Estimate | None
    hits: int | None
    """In how many games the event happened, if it is a share."""


@dataclass(frozen=True)
class Facts:
    """What to expect of a question, the rules in words, and the game's fingerprint now."""

    expected: Expectation
    asked: Asked
    names: dict[str, str]
    """The phrase for each of the game's results, by its name."""
    yes_and_no: dict[str, dict[bool, str]]
    """For each result that is a yes or no, the statement for either value."""
    rules: list[str]
    fingerprint: str
    warning: str | None
    """Why theory's answers were withdrawn, if a simulation ruled them out."""
    fairness: str = ""
    """For a score, whether theory finds the game fair."""
    is_perfect_play: bool = False
    """Whether theory takes every player to be perfect, as pupils are not."""
    awaits_theory: bool = False

    @property
    def buttons(self) -> dict[str, str]:
        """The likeliest values, as they are sent (in JSON, which has one meaning) and as they are shown."""
        chances = self.expected.chances
        values = sorted(self.expected.kind.examples, key=lambda value: (-chances.get(value, 0), order(value)))
        offered = sorted(values[: self._most_buttons], key=order)
        return {packed(value): self.expected.words_for(value) for value in offered}

    @property
    def _most_buttons(self) -> int:
        """Every throw of two dice has one, as none is likelier than the rest."""
        values = self.expected.kind.examples
        are_pairs = len(values) <= _MOST_PAIRS and all(isinstance(value, tuple) for value in values)
        return _MOST_PAIRS if are_pairs else _MOST_BUTTONS

    @property
    def has_every_button(self) -> bool:
        """Whether the rules can give no value that lacks a button."""
        expected = self.expected
        if expected.kind.is_yes_or_no:
            return True
        is_listed = expected.allowed is not None and not (expected.open_above or expected.open_below)
        return is_listed and len(expected.kind.examples) <= self._most_buttons

    def told(self, name: str, value: Result) -> str:
        """One result of a game, for a list of games: `the total: 7`, or just `you lose`."""
        if isinstance(value, bool) and name in self.yes_and_no:
            return self.yes_and_no[name][value]
        return f"{self.names.get(name, name)}: {value_in_words(value)}"

    def observed(self, counts: Mapping[Result, int]) -> Observed:
        """What some games give."""
        quantity = self.expected.quantity
        hits = None if quantity.is_mean else counts.get(quantity.wanted, 0)
        return Observed(sum(counts.values()), quantity.estimate(counts), hits)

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
    """The facts about a question, or about the result of that name."""
    measure, expected = Measure(engine, name), expected_of(engine, name)
    warning = why_withdrawn(engine) if expected.theory else None
    if warning:
        expected = replace(expected, theory=None, table=None, allowed=None)
    version = fingerprint(type(engine.game)).hex()
    phrases = {result: phrase(engine, result) for result in result_names(engine)}
    is_fair = measure.fairness(expected.theory)
    rules = how_to_play(engine.game)
    is_perfect = engine.setup.goal is not None and set(engine.strategies.values()) == {"best"}
    asked, yes_and_no = room_question(measure), _yes_and_no(engine)
    return Facts(expected, asked, phrases, yes_and_no, rules, version, warning, is_fair, is_perfect)


def _yes_and_no(engine: Engine) -> dict[str, dict[bool, str]]:
    statements = {}
    for name in result_names(engine):
        if engine.is_yes_or_no(engine.schema.meaning(name)):
            word = Expression("word", detail=name)
            statements[name] = {True: statement(engine, word), False: statement(engine, Expression("not", (word,)))}
    return statements


def room_question(measure: Measure) -> Asked:
    """A question as a room puts it to its pupils' games."""
    asked = Asked.of(measure)
    if not asked.needs:
        raise OddsmithError("This question is about none of the game's results, so there is nothing to collect.")
    if len(asked.needs) > _MOST_NEEDED:
        raise OddsmithError(f"A room's question can be about {_MOST_NEEDED} results at most. Ask a simpler one.")
    return asked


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
