"""One question as a class follows it: a value for each game, a single number to estimate, and what theory says."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from oddsmith._errors import OddsmithError, spelled
from oddsmith._exact.theory import Theory, theory_of
from oddsmith._questions import syntax
from oddsmith._questions.evaluation import DividedByZero, evaluate, holds
from oddsmith._questions.schema import Schema
from oddsmith._questions.syntax import Expression, Query, UnboundQuery, compared, constant
from oddsmith._questions.vocabulary import word_for
from oddsmith._questions.writer import write_question
from oddsmith._rules.faults import Fault
from oddsmith._sampling.direct import Row
from oddsmith._sampling.estimates import Estimate, NoEstimate, Z, estimate
from oddsmith._study.cache import kept
from oddsmith._study.cross_check import dispute
from oddsmith._study.engine import Engine
from oddsmith._study.sentences import fairness, sentence
from oddsmith._study.standard_questions import own_questions, result_questions
from oddsmith._values import Result, Results, order, tidy
from oddsmith._views.histograms import Missing, chances_in, is_number, usual_counts
from oddsmith._views.possible_values import example_games, quick_table

_PATHS_TO_FIND_THE_LIKELIEST, _WORK_TO_FIND_THE_LIKELIEST = 50_000, 1_000_000


def result_names(engine: Engine) -> list[str]:
    """Every result, starting with the one that the game's first question is about."""
    names = engine.schema.names
    if not names:
        raise OddsmithError("This game has no results. Give it one, as in `End(win=True)`.")
    about: list[str] = []
    with suppress(OddsmithError):  # A question with a mistake is refused when it is asked.
        first = (own_questions(engine) or result_questions(engine))[0]
        about = results_in(engine.schema, engine.bind(first.text, engine.schema).subject)[:1]
    return sorted(names, key=lambda name: name not in about)


def _typical(engine: Engine, subject: Expression, examples: Sequence[Result]) -> Result:
    """The first of a few values. Of many, the likeliest if theory can soon tell, or else the first that was seen."""
    if len(examples) <= 4:
        return min(examples, key=order)
    theory = quick_table(engine, subject, _PATHS_TO_FIND_THE_LIKELIEST, _WORK_TO_FIND_THE_LIKELIEST)
    chances: dict[Result, float] = {
        value: each.value or 0 for value, each in ((theory and theory.table) or {}).items() if value is not None
    }
    return max([examples[0], *chances], key=lambda value: chances.get(value, 0))


class Quantity(NamedTuple):
    """The mean of a number, the chance of a yes, or for any other value the chance of the one that is `wanted`."""

    name: str
    help: str
    words: str
    """What is being estimated, such as `The average number of rolls`."""
    is_mean: bool
    wanted: Result
    has_condition: bool = False
    """Whether the value None stands for a game that does not meet the question's condition."""

    def counted(self, counts: Mapping[Any, int]) -> dict[Any, int]:
        """The counts of those games that meet the question's condition, as no game that was cut off does."""
        left_out = (None, Missing.CUT_OFF) if self.has_condition else ()
        return {value: count for value, count in counts.items() if value not in left_out}

    def estimate(self, counts: Mapping[Any, int], seed: int = 0) -> Estimate | None:
        """From how often each value came up. A mean leaves out games that have no number for it."""
        values: Counter[Result] = Counter()
        for value, count in self.counted(counts).items():
            if is_number(value) or not self.is_mean:
                values[value if self.is_mean else value == self.wanted] += count
        return estimate_from(Query("", "E", Expression("name", detail="x")), values, seed)


def estimate_from(query: Query, counts: Mapping[Result, int], seed: int) -> Estimate | None:
    """For a question about one name, from how often that had each value."""
    rows: dict[Row, int] = {(((query.subject.detail, value),), ()): count for value, count in counts.items()}
    with suppress(NoEstimate):
        return estimate(query, rows, seed, frozenset())
    return None


@kept
def _theory_or_reason(engine: Engine, query: Query) -> Theory | str:
    try:
        return engine.theory(query)
    except Fault:
        raise
    except OddsmithError as error:
        return str(error)


def result_meant(schema: Schema, expression: Expression) -> str | None:
    """The result that a bound expression is, if it is nothing more."""
    if expression.kind == "name":
        return str(expression.detail)
    return next((name for name in schema.derived if schema.meaning(name) == expression), None)


def results_in(schema: Schema, expression: Expression) -> list[str]:
    """The results that a bound expression mentions. A derived one counts, and not those that it is made of."""
    if name := result_meant(schema, expression):
        return [name]
    return list(dict.fromkeys(name for part in expression.parts for name in results_in(schema, part)))


def value_given(subject: Expression, given: Expression | None, results: Results, *, is_event: bool) -> Result:
    """The value that one game gives a question: a yes or no for an event, and None if it fails the condition."""
    if not holds(given, results):
        return None
    value: Result = holds(subject, results) if is_event else evaluate(subject, results)
    return tidy(value) if isinstance(value, Fraction) else value


def _with_a_value(subject: Expression, given: Expression | None) -> Expression:
    has_value = compared(subject, "!=", constant(None))
    return Expression("and", (given, has_value)) if given else has_value


class Measure:
    """A question, a result's name, or by default the game's first result. It never changes, and is cheap to make.

    Each game gives it one value: a yes or no for a chance, and otherwise the value of what the question is about.
    A game that does not meet the question's condition gives None. One that has no value cannot be told from it, so
    having a value is then part of the condition.
    """

    def __init__(self, engine: Engine, text: str | None = None, warning: str | None = None) -> None:
        """A `warning` says that a simulation has ruled out theory's answers. The measure then has none."""
        names, schema = result_names(engine), engine.schema
        self.engine, self._warning, self._setup = engine, warning, engine.setup.knowing(schema)
        result = spelled(text, names) if text else names[0]
        self.name = result or str(text).strip()
        """What an address calls this measure."""
        asked = None if result else engine.bind(self.name, schema)
        self._subject = asked.subject if asked else schema.meaning(self.name)
        self._given = asked.given if asked else None
        self._is_chance = asked is not None and asked.measure == "P"

        is_yes_or_no = schema.is_yes_or_no(self._subject)
        examples = [value for value in schema.examples(self._subject) if value is not None]
        is_event = is_yes_or_no or self._is_chance
        is_label = result_meant(schema, self._subject) in engine.vocabulary.labels
        is_left_as_label = is_label and (asked is None or asked.measure in ("Dist", "Count"))
        self.is_mean = not is_event and not is_left_as_label and all(map(is_number, examples))
        self._examples = None if self.is_mean or is_event else examples
        self.query = asked or self._usual_query(is_event)
        self._skips_blanks = bool(self._given) and not self._is_chance and None in schema.examples(self._subject)
        if self._skips_blanks:
            self._given = _with_a_value(self._subject, self._given)

        self.result = result
        """The result whose own values this measure takes, if there is one."""
        if asked and not asked.given and is_event == is_yes_or_no:
            self.result = result_meant(schema, self._subject)

    @cached_property
    def _wanted(self) -> Result:
        return True if self._examples is None else _typical(self.engine, self._subject, self._real(self._examples))

    def _real(self, examples: Sequence[Result]) -> Sequence[Result]:
        """The schema's examples take every tally as 0, which may never happen. Games give ones that do."""
        if self._subject.names <= set(self.engine.schema.fields):
            return examples
        seen = (evaluate(self._subject, results) for results in example_games(self.engine))
        return [value for value in dict.fromkeys(seen) if value is not None] or examples

    def _usual_query(self, is_event: bool) -> Query:
        """The question that a result's bare name stands for."""
        measure: syntax.Measure = "Dist"
        if is_event:
            measure = "P"
        elif self.is_mean:
            measure = "E"
        return Query(f"{measure}({word_for(self.name).detail})", measure, self._subject)

    @property
    def question(self) -> str:
        """The question in full, as `ask` and `sweep` take it."""
        return self.query.text

    @property
    def sentence(self) -> str:
        """The question in a pupil's words."""
        return sentence(self.engine, self.question)

    @cached_property
    def asked(self) -> UnboundQuery:
        """The question as it was read, from which parts of it can be put into words."""
        asked = self.engine.read(self.question)
        return asked._replace(given=_with_a_value(asked.subject, asked.given)) if self._skips_blanks else asked

    @property
    def event(self) -> Expression:
        """As it was read, the event whose chance is estimated. For a mean it is just what is averaged."""
        if self._wanted is True:
            return self.asked.subject
        return compared(self.asked.subject, "=", constant(self._wanted))

    @cached_property
    def quantity(self) -> Quantity:
        """The single number that games give an estimate of."""
        kind: syntax.Measure = "E" if self.is_mean else "P"
        words = self.sentence
        if self.query.measure != kind:
            words = sentence(self.engine, write_question(UnboundQuery("", kind, self.event, self.asked.given)))
        name = self.result or self.name
        told = self.engine.game.results.get(name) or name
        return Quantity(name, told, words, self.is_mean, self._wanted, self._given is not None)

    @cached_property
    def charted(self) -> str | None:
        """The result whose bars show this measure: itself, or the only one that a chance's event is about."""
        if self.result or not self._is_chance:
            return self.result
        return self._only_result_in(self._subject)

    @cached_property
    def sole_result(self) -> str | None:
        """The result whose values are enough to answer the question, condition and all, if one is."""
        return self.result or self._only_result_in(self._subject, self._given)

    def _only_result_in(self, *parts: Expression | None) -> str | None:
        about = {name for part in parts if part for name in results_in(self.engine.schema, part)}
        return about.pop() if len(about) == 1 else None

    def results_of(self, row: Row) -> Results | None:
        """Every result of one simulated game, unless it was cut off."""
        fields, tallies = row
        return None if fields is None else self._setup.row(dict(fields), dict(tallies))

    def value_in(self, row: Row) -> Result | Missing:
        """The value that one simulated game gives."""
        results = self.results_of(row)
        return Missing.CUT_OFF if results is None else self.value_of(results)

    def value_of(self, results: Results) -> Result:
        """The value that one finished game gives."""
        if self.result:
            return results[self.result]
        return value_given(self._subject, self._given, results, is_event=self._is_chance)

    def _ask(self, measure: syntax.Measure, subject: Expression, given: Expression | None) -> Theory | str:
        return self._warning or _theory_or_reason(self.engine, Query(self.question, measure, subject, given))

    @property
    def answer(self) -> Theory | str:
        """Theory's answer to the question as it was asked, or the reason why it has none."""
        return self._ask(self.query.measure, self._subject, self._given)

    def table_of(self, name: str) -> Theory | None:
        """The chance of each value of any result, among the games that meet the question's condition."""
        found = self._ask("Dist", self.engine.schema.meaning(name), self.query.given)
        return found if isinstance(found, Theory) else None

    @cached_property
    def table(self) -> Theory | None:
        """The chance of each value, among the games that meet the question's condition."""
        if self._is_chance and not self.result:
            return self._yes_or_no_table()
        found = self._ask("Dist", self._subject, self._applies if self._given else None)
        return found if isinstance(found, Theory) else None

    def _yes_or_no_table(self) -> Theory | None:
        """Two chances are exact in many games where a table of them would have a tail."""
        yes = self._ask("P", self._subject, self._given)
        no = self._ask("P", Expression("not", (self._subject,)), self._given)
        if isinstance(yes, str) or isinstance(no, str):
            return None
        table: dict[Result, Theory] = {value: each for value, each in ((False, no), (True, yes)) if each.fraction != 0}
        error = max(yes.error, no.error)
        kind: Literal["exact", "bounded"] = "bounded" if error else "exact"
        return Theory(kind, None, error=error, table=table, tail=theory_of(0), cut_off=yes.cut_off)

    @cached_property
    def _applies(self) -> Expression | None:
        """The condition for a mean, which also leaves out any games that have no value for it."""
        found = self._ask("Dist", self._subject, self._given)
        has_blanks = isinstance(found, Theory) and None in chances_in(found)
        return _with_a_value(self._subject, self._given) if has_blanks else self._given

    @cached_property
    def _chance_or_mean(self) -> Theory | str:
        if self.is_mean:
            return self._ask("E", self._subject, self._applies)
        event = self._subject if self._wanted is True else compared(self._subject, "=", constant(self._wanted))
        return self._ask("P", event, self._given)

    @property
    def theory(self) -> Theory | None:
        """The number that is being estimated."""
        return self._chance_or_mean if isinstance(self._chance_or_mean, Theory) else None

    @property
    def reason(self) -> str | None:
        """Why there is no `theory`."""
        return self._chance_or_mean if isinstance(self._chance_or_mean, str) else None

    def fairness(self, theory: Theory | None, estimate: Estimate | None = None) -> str:
        """For a score, whether these answers for its average make the game fair. Its chart has that average too."""
        return fairness(
            self.query._replace(measure="E") if self.query.measure == "Dist" else self.query, theory, estimate
        )

    @property
    def is_withdrawn(self) -> bool:
        """Whether theory had an answer that the simulation ruled out. The `reason` is then a warning."""
        return self._warning is not None

    @cached_property
    def _spread(self) -> float:
        spread = self._ask("SD", self._subject, self._applies)
        return math.inf if isinstance(spread, str) or spread.value is None else spread.value

    def checked_against(self, counts: Mapping[Any, int]) -> "Measure":
        """This measure; or one with its theory withdrawn, if games with these values all but rule that out."""
        if Missing.CUT_OFF in counts:
            return self
        warning, counts = None, self.quantity.counted(counts)
        if self.table:
            warning = dispute(self.engine, Query(self.name, "Dist", self._subject), self.table, counts)
        if self.theory and self.is_mean and not warning:
            numbers = {value: count for value, count in counts.items() if is_number(value)}
            warning = dispute(self.engine, Query(self.name, "E", self._subject, self._applies), self.theory, numbers)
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


def tried_measure(engine: Engine, text: str) -> Measure:
    """A measure that has been tried on a few games, so that one such as `P(total)` is refused at once.

    A perfect player moves at random in those games, and so may reach a division by zero that best play never does.
    """
    measure = Measure(engine, text)
    if text and not measure.result:
        with engine.marking_numbers(text), suppress(DividedByZero) if engine.solvers else nullcontext():
            for results in example_games(engine):
                measure.value_of(results)
    return measure
