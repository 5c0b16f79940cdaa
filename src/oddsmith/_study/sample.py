"""Simulated games, and what plays them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from importlib.util import find_spec
from typing import Any

from oddsmith._exact.theory import Theory
from oddsmith._questions.schema import Schema
from oddsmith._questions.syntax import Query
from oddsmith._rules.game import Question
from oddsmith._rules.plays import views_of
from oddsmith._sampling.direct import Direct, Row
from oddsmith._sampling.estimates import estimate, value_counts
from oddsmith._sampling.runs import Goal, Hastening, Simulator, Watched, batches
from oddsmith._sampling.threads import Threads
from oddsmith._study.answers import About, Answer, Replay
from oddsmith._study.cross_check import dispute
from oddsmith._study.engine import Engine
from oddsmith._study.sentences import fairness, sentence
from oddsmith._values import Result, as_float, written


@dataclass(frozen=True, kw_only=True)
class Sample(About):
    """Simulated games. Only the distinct rows are kept; `rows` plays the games again from the seed."""

    trials: int
    seed: int
    cut_off: int
    """How many games were stopped before they ended."""
    notes: tuple[str, ...] = ()
    _engine: Engine = field(repr=False, compare=False)
    _counts: Mapping[Row, int] = field(repr=False, compare=False)
    _schema: Schema = field(repr=False, compare=False)
    """The game's schema, widened to cover every one of these games."""

    def __len__(self) -> int:
        return self.trials

    def ask(self, question: str) -> Answer:
        """An estimate, with its 95% interval."""
        return self._answer(Question(question), self._engine.bind(question, self._schema))

    def _answer(self, question: Question, query: Query) -> Answer:
        simulated = estimate(query, self._counts, self.seed, self._schema.tallies)
        return replace(
            unanswered(self._engine, question, query),
            simulated=simulated,
            fairness=fairness(query, None, simulated) or None,
            notes=(*self.notes, *filter(None, [simulated.warning])),
        )

    def _dispute(self, query: Query, theory: Theory) -> str | None:
        """Why these games rule out an answer from theory, if they do. Games that were cut off prove nothing."""
        if self.cut_off:
            return None
        counts = value_counts(query, self._counts, self._schema.tallies)
        return dispute(self._engine, query, theory, counts)

    def rows(self) -> Iterator[dict[str, Any]]:
        """Each game's results, in order."""
        for distinct, order in self._batches():
            yield from (dict(distinct[index]) for index in order)

    def columns(self) -> dict[str, list[Any]]:
        """A list for each result, as `pandas.DataFrame` and `polars.DataFrame` take them. Fractions become floats."""
        kinds: dict[str, set[type]] = {}
        for row in self._counts:
            for name, value in results_in(self._schema, row, bool(self.cut_off)).items():
                kinds.setdefault(name, set()).add(type(value))
        columns: dict[str, list[Any]] = {name: [] for name in kinds}
        for distinct, order in self._batches():
            for name, column in columns.items():
                values = [_uniform(results[name], kinds[name] - {type(None)}) for results in distinct]
                column.extend(map(values.__getitem__, order))
        return columns

    def _batches(self) -> Iterator[tuple[list[dict[str, Any]], Sequence[int]]]:
        for batch in batches(simulator(self._engine, self.seed, self.trials), self.trials, ordered=True):
            yield [results_in(self._schema, row, bool(self.cut_off)) for row in batch.rows], batch.order or ()

    def replay(self, index: int) -> Replay:
        """One game, counting from 0."""
        setup = self._engine.setup.knowing(self._schema)
        turns = Direct(setup, self._engine.seats, self.seed).match(range(self.trials)[index]).turns
        views = tuple(view for view in views_of(setup, turns) if view.state is not None)
        return Replay(**about(self._engine), turns=turns, views=views)


def _uniform(value: Any, kinds: set[type]) -> Any:
    """A value in a type that the rest of its column can share."""
    if value is None or (len(kinds) == 1 and Fraction not in kinds):
        return value
    if not kinds <= {bool, int, float, Fraction}:
        return written(value)
    return int(value) if kinds == {bool, int} else as_float(value)


def about(engine: Engine) -> dict[str, Any]:
    """The fields that every result has."""
    return {"game": engine.game, "strategies": engine.strategies, "at": dict(engine.at)}


def unanswered(engine: Engine, question: Question, query: Query) -> Answer:
    """An answer that has only its question so far."""
    said = sentence(engine, query.text)
    return Answer(**about(engine), question=query.text, sentence=said, _measure=query.measure, _asked=question)


def simulator(engine: Engine, seed: int, trials: int, threads: Threads | None = None) -> Hastening:
    """What plays a run of an engine's games. Any `threads` share the work of its kernels."""
    direct = Direct(engine.setup, engine.seats, seed)
    if engine.setup.is_all_built_in:
        return Hastening(direct, partial(compiled_simulator, engine, direct, threads), trials)

    def faster(goal: Goal) -> Simulator | None:
        compiled = compiled_simulator(engine, direct, threads, goal)
        return compiled and Watched(compiled, engine.setup.memory)

    return Hastening(Watched(direct, engine.setup.memory), faster, trials)


def compiled_simulator(
    engine: Engine, direct: Direct, threads: Threads | None = None, goal: Goal = lambda: 0
) -> Simulator | None:
    """The game's own kernel, or a walk over its recorded turns; None if there can be neither."""
    if find_spec("numpy") is None:  # As in a browser.
        return None
    threads = threads or Threads()
    if engine.shortcut and (own := engine.shortcut.simulator(engine, direct.seed, threads)):
        return own
    from oddsmith._sampling.turn_table import Recording

    recorded = Recording(engine.setup, engine.seats, direct.seed)
    if not recorded.begin():
        return None
    from oddsmith._sampling.walker import Walker

    return Walker.of(direct, recorded, threads, goal)


def results_in(schema: Schema, row: Row, with_ends: bool) -> dict[str, Result]:
    """Every result of one game, and if wanted, whether it ended."""
    fields, tallies = row
    results = schema.row(None if fields is None else dict(fields), dict(tallies))
    return {**results, "ends": results.get("ends", fields is not None)} if with_ends else results
