"""A simulation that grows a few games at a time, keeping its estimate at points along the way."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from oddsmith._kernels import working_time
from oddsmith._progress import report
from oddsmith._rules.faults import Fault
from oddsmith._sampling.direct import Direct
from oddsmith._study.measure import Measure
from oddsmith._study.sample import simulator

_BATCH_SECONDS = 0.15


class Point(NamedTuple):
    """The estimate after so many games, of which `counted` had a say in it."""

    games: int
    counted: int
    value: float


def _next_mark(games: int) -> int:
    """Every game up to 30, and then steps of a few percent through round numbers."""
    digits = str(games)
    leading = int(digits[:2])
    step: int = 10 ** max(0, len(digits) - 2)
    if leading >= 60:
        step *= 5
    elif leading >= 30:
        step *= 2
    return (games // step + 1) * step


class Run:
    """The first `games` games of one seed. Keeping a run only saves playing them again: `reach` goes to any number."""

    def __init__(self, measure: Measure, seed: int) -> None:
        self.measure, self.seed, self.games = measure, seed, 0
        self.counts: Counter[Any] = Counter()
        self._marks: list[Point] = []
        self.cautions = measure.engine.survey()
        self._simulator = simulator(measure.engine, seed, 0)
        self.direct = Direct(measure.engine.setup.knowing(measure.engine.schema), measure.engine.seats, seed)

    def reach(self, games: int) -> Iterator[None]:
        """Play up to so many games, pausing after each batch. It may be abandoned at any time."""
        if games < self.games:
            self.games, self.counts, self._marks = 0, Counter(), []
        self._simulator.trials, size = games, 1
        while self.games < games:
            mark = _next_mark(self.games)
            last, before = min(games, mark, self.games + size), working_time()
            try:
                batch = self._simulator.batch(self.games, last, False)
            except Fault as fault:
                raise self.measure.engine.shortest(fault) from None
            pace = (working_time() - before) / (last - self.games)
            size = max(1, min(size * 4, int(_BATCH_SECONDS / max(pace, 1e-9))))
            for value, count in zip(list(map(self.measure.value_in, batch.rows)), batch.counts, strict=True):
                self.counts[value] += count
            self.games = last
            if last == mark:
                self._marks += self._now()
            report("Simulating", last, games)
            yield

    def _now(self) -> list[Point]:
        seen = self.measure.quantity.estimate(self.counts)
        return [Point(self.games, seen.counted, seen.value)] if seen and seen.value is not None else []

    @property
    def path(self) -> list[Point]:
        """The estimate on the way here."""
        return list(dict.fromkeys([*self._marks, *self._now()]))
