"""The verb `simulate`, and the sample that it returns."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oddsmith._budget import Budget, flag_hint
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._rules.faults import Fault
from oddsmith._rules.game_files import GameOrSheet, as_game
from oddsmith._rules.seats import Strategies
from oddsmith._rules.setup import Setup
from oddsmith._sampling.direct import Batch, Row
from oddsmith._sampling.runs import Simulator, batches, batches_on_workers, checked_workers, shared_batches
from oddsmith._sampling.stream import chosen_seed
from oddsmith._study.cache import Cache
from oddsmith._study.engine import Engine
from oddsmith._study.sample import Sample, about, results_in, simulator
from oddsmith._study.scenario import Scenario
from oddsmith._words import no_theory, notes

if TYPE_CHECKING:
    from concurrent.futures import Executor

Batches = Callable[[Engine, bool], Generator[Batch, None, None]]
"""Plays an engine's games, with or without keeping their order."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a simulation. `sample` has the games finished by then, if any."""

    def __init__(self, sample: Sample | None) -> None:
        super().__init__()
        self.sample = sample


def _simulator_for(scenario: Scenario, seed: int, trials: int) -> Simulator:
    """A worker is sent only the scenario, and makes an engine of its own."""
    return simulator(Engine(scenario, Cache()), seed, trials)


def checked_trials(trials: object, budget: Budget, least: int) -> int:
    """A number of trials, refused at once if it is past the limit."""
    whole = isinstance(trials, Integral) or (isinstance(trials, float) and trials.is_integer())
    if not whole or (count := int(trials)) < least:  # type: ignore[call-overload]
        raise OddsmithError(f"The number of trials must be a whole number, {least} or more, not {trials!r}.")
    if count > budget.trials:
        raise OddsmithError(f"That is more trials than the limit of {budget.trials:,}{flag_hint('trials')}.")
    return count  # type: ignore[no-any-return]


def simulate(
    game: GameOrSheet,
    trials: int,
    *,
    seed: int | None = None,
    strategies: Strategies | None = None,
    at: Mapping[str, Any] | None = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    out: str | PathLike[str] | None = None,
    budget: Budget | None = None,
) -> Sample:
    """Play many games. Game i depends only on the rules, the strategies, the seed and i.

    `workers` is how many cores to use, or with an `executor`, how many it has. `out` is a .csv or .xlsx file to
    write, with a row for each game.
    """
    with as_game(game) as chosen:
        return simulate_engine(Engine.of(chosen, strategies, at, budget), trials, seed, workers, executor, out)


def simulate_engine(
    engine: Engine,
    trials: int,
    seed: int | None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    out: str | PathLike[str] | None = None,
) -> Sample:
    """As `simulate`."""
    trials, seed = checked_trials(trials, engine.budget, 1), chosen_seed(seed)
    workers = checked_workers(workers)

    def run(engine: Engine, ordered: bool) -> Generator[Batch, None, None]:
        recipe = partial(_simulator_for, engine.scenario, seed, trials)
        if executor is not None:
            return shared_batches(recipe, range(trials), workers or 8, executor, ordered=ordered)
        if workers is None or workers == 1:
            return batches(simulator(engine, seed, trials), trials, ordered=ordered)
        return batches_on_workers(partial(simulator, engine, seed, trials), recipe, trials, workers, ordered=ordered)

    if out is not None:
        from oddsmith._sheets.writer import check_sheet

        check_sheet(Path(out), trials)
    return sample_of(engine, seed, run, None if out is None else Path(out))


def quick_sample(engine: Engine, trials: int, seed: int, seconds: float | None) -> Sample:
    """A sample made in this process, and cut short after `seconds` if they are given. Then a note says so."""
    sample = sample_of(
        engine, seed, lambda engine, _: batches(simulator(engine, seed, trials), trials, seconds=seconds), None
    )
    if sample.trials == trials:
        return sample
    return replace(sample, notes=(*sample.notes, notes.time_ran_out(sample.trials, trials)))


class _Gathered:
    """The distinct rows of a run so far, and the schema that covers them."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self.schema = setup, setup.schema
        self.counts: Counter[Row] = Counter()

    def add(self, batch: Batch) -> None:
        counts = self.counts
        for fields, tallies in (row for row in batch.rows if row not in counts):
            self.schema = self._setup.widened(self.schema, None if fields is None else dict(fields), dict(tallies))
        # In one call, which Ctrl-C cannot split.
        dict.update(counts, {row: counts[row] + count for row, count in zip(batch.rows, batch.counts, strict=True)})

    @property
    def cut_off(self) -> int:
        return sum(count for (fields, _), count in self.counts.items() if fields is None)


def sample_of(engine: Engine, seed: int, run: Batches, out: Path | None, remarks: tuple[str, ...] = ()) -> Sample:
    """Gather a run. Where best play is only the default and cannot be worked out, those players move at random."""
    gathered = _Gathered(engine.setup)

    def sample() -> Sample:
        games, cut_off, told = gathered.counts.total(), gathered.cut_off, [*cautions, *remarks]
        if cut_off:
            told.append(notes.games_cut_off(cut_off, games, engine.budget.turns, flag_hint("turns")))
        return Sample(
            **about(engine),
            trials=games,
            seed=seed,
            cut_off=cut_off,
            notes=tuple(told),
            _engine=engine,
            _counts=gathered.counts,
            _schema=gathered.schema,
        )

    try:
        cautions = engine.survey()
        if out is None:
            with closing(run(engine, False)) as source:
                for batch in source:
                    gathered.add(batch)
        else:
            _write(partial(run, engine, True), out, gathered)
    except KeyboardInterrupt:
        raise Interrupted(sample() if gathered.counts else None) from None
    except Fault as fault:
        raise engine.shortest(fault) from None
    except NoTheory as reason:
        if engine.solvers & engine.named.keys():
            raise NoTheory(no_theory.best_play_cannot_be_simulated(reason)) from None
        at_random = engine.changed(dict.fromkeys(engine.solvers, "random"))
        return sample_of(at_random, seed, run, out, (notes.random_in_place_of_best(reason),))
    return sample()


class _NewColumn(Exception):
    """A result has turned up that the header lacks."""


def _write(run: Callable[[], Generator[Batch, None, None]], out: Path, gathered: _Gathered) -> None:
    """Stream the rows to a file. If a rare result turns up late, start again with it: the games will be the same."""
    from oddsmith._sheets.writer import sheet

    with_ends = False
    while True:
        gathered.counts.clear()
        header = list(dict.fromkeys([*gathered.schema.names, "ends"] if with_ends else gathered.schema.names))
        with suppress(_NewColumn), sheet(out, header) as file, closing(run()) as source:
            for batch in source:
                gathered.add(batch)
                with_ends = with_ends or any(fields is None for fields, _ in batch.rows)
                distinct = [results_in(gathered.schema, row, with_ends) for row in batch.rows]
                if list(distinct[0]) != header:
                    raise _NewColumn
                lines = [file.prepare(results.values()) for results in distinct]
                file.add(map(lines.__getitem__, batch.order or ()))
            return
