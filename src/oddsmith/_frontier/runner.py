"""Runs a turn at many positions at once, with a stand-in for each whole number in the state.

A job is some rows, and the steps that they have taken so far. Running it follows one path to the end of the turn. On
the way it makes new jobs: for the rows that a comparison sets aside, and for the other outcomes of each new call. So

    each path from each position belongs to exactly one job that is waiting, or to one `Path` that has been found.

Every `Path` is then run again with plain values, at its first row and its last.
"""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import is_dataclass
from typing import NamedTuple

import numpy

from oddsmith._errors import OddsmithError
from oddsmith._frontier.calls import BatchDealer, Steps
from oddsmith._frontier.doubt import Doubt
from oddsmith._frontier.forms import Form, split
from oddsmith._frontier.safe_code import Vetting
from oddsmith._frontier.stand_ins import Batch, Hashed, Numbers, StandIn, groups, values_of
from oddsmith._rules import strategies
from oddsmith._rules.cautions import Cautions
from oddsmith._rules.faults import is_users
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.turns import End, Outcome, Position
from oddsmith._values import Number

FREE_JOBS, _PATHS_TO_A_JOB = 4_000, 30
"""A job costs about as much as so many plain paths. The first are free, since every game begins with few positions."""
_MOST_PATHS_AT_ONCE = 4_000_000


class Path(NamedTuple):
    """One way through the turn, which these `rows` all have. Row i of `numbers` fills `form` for `rows[i]`."""

    rows: Numbers
    steps: Steps
    tallies: Mapping[str, Number]
    form: Form
    numbers: Numbers
    end: End | None


class _Job(NamedTuple):
    rows: Numbers
    steps: Steps
    plain: frozenset[int]
    """The fields that are the same in all the rows, and are given to the rules as real ints."""


class Runner:
    """Get one from `running`. A player with a seat is followed as chance is, and any other has a free decision."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat]) -> None:
        self._setup, self._vetting = setup, Vetting()
        self._dealer = BatchDealer(setup, seats, self._put_off)
        self._checker = BatchDealer(setup, seats, _no_further_call)
        self._waiting: list[_Job] = []
        self._jobs, self._paths = 0, 0

    @property
    def cautions(self) -> Cautions:
        """Notes on what the paths so far have done that is allowed, but may be a slip."""
        return self._dealer.cautions

    def paths(self, form: Form, numbers: Numbers) -> list[Path]:
        """Every path from the positions that the rows of `numbers` make. Each row meets its own in odometer order."""
        self._form, self._numbers = form, numbers
        self._columns = list(numpy.ascontiguousarray(numbers.T))
        self._sizes = [int(abs(column).max()) for column in self._columns]
        self._add(_Job(numpy.arange(len(numbers)), (), frozenset()))
        found, most = [], self._paths + _MOST_PATHS_AT_ONCE
        while self._waiting:
            try:
                path = self._run(self._waiting.pop())
                if path:
                    self._check(path, 0)
                    self._check(path, -1)
                    self._paths += len(path.rows)
                    found.append(path)
            except OddsmithError as error:
                raise Doubt("The rules may have a mistake.") from error
            if self._paths > most:
                raise Doubt("These positions have too many paths to hold at once.")
        return sorted(found, key=lambda path: [step.index for step in path.steps])

    def _add(self, job: _Job) -> None:
        self._jobs += 1
        if self._jobs > FREE_JOBS + self._paths // _PATHS_TO_A_JOB:
            raise Doubt("Too few positions go the same way.")
        self._waiting.append(job)

    def _put_off(self, steps: Steps) -> None:
        self._add(_Job(self._batch.rows, steps, self._plain))

    def _set_aside(self, rows: Numbers) -> None:
        self._add(_Job(rows, self._dealer.steps, self._plain))

    def _run(self, job: _Job) -> Path | None:
        """None if the job had to be shared out among new ones."""
        dealer = self._dealer
        self._batch = batch = Batch(job.rows, self._set_aside)
        dealer.steps, self._plain = job.steps, job.plain
        position = self._form.filled(self._field(field, job) for field in range(self._form.width))
        try:
            with self._vetting.watching():
                outcome = run_turn(self._setup, position, dealer)
            return self._path(outcome)
        except Hashed as hashed:
            for places in groups(*[self._columns[field][batch.rows] for field in hashed.fields]):
                self._add(_Job(batch.rows[places], dealer.steps, job.plain | hashed.fields))
            return None
        finally:
            batch.is_over = True

    def _field(self, field: int, job: _Job) -> StandIn | int:
        column = self._columns[field]
        if field in job.plain:
            return int(column[job.rows[0]])
        return StandIn(self._batch, column[job.rows], self._sizes[field], frozenset([field]))

    def _path(self, outcome: Outcome) -> Path:
        dealer, rows = self._dealer, self._batch.rows
        if dealer.rough_tallies:
            raise Doubt("A tally was given a float with no exact meaning.")
        form, parts = split(outcome)
        numbers = numpy.empty((len(rows), form.width), numpy.int64, order="F")  # Each field is written in one piece.
        for field, part in enumerate(parts):
            numbers[:, field] = values_of(part) if type(part) is StandIn else part
        return Path(rows, dealer.steps, dealer.tallies, form, numbers, outcome if type(outcome) is End else None)

    def _check(self, path: Path, place: int) -> None:
        """Run a path with plain values at one of its rows, which must give the same and leave the state as it was."""
        checker, numbers = self._checker, self._numbers[path.rows[place]].tolist()
        position: Position = self._form.filled(numbers)
        checker.steps = path.steps
        outcome = run_turn(self._setup, position, checker)
        plainly = checker.depth, checker.tallies, split(outcome), split(position)
        expected = len(path.steps), path.tallies, (path.form, path.numbers[place].tolist()), (self._form, numbers)
        if plainly != expected:
            raise Doubt("A path went another way with plain values.")


def _no_further_call(steps: Steps) -> None:
    raise Doubt("A path made more calls with plain values.")


@contextmanager
def running(setup: Setup, seats: Mapping[str, Seat]) -> Iterator[Runner]:
    """A runner, whose paths can be trusted only once this block has ended with no Doubt.

    Whatever the rules store meanwhile is put back as it was, so that no stand-in is left among their things.
    """
    code = getattr(setup.game.turn, "__code__", None)
    if code is None or not is_users(code.co_filename):
        raise Doubt("The turn is not written in Python by the game's author.")
    if any(seat and seat.__module__ != strategies.__name__ for seat in seats.values()):
        raise Doubt("A player's moves come from solving the game.")
    memory = setup.memory
    if any(isinstance(each, tuple) or is_dataclass(each) for each in memory.unique.values()):
        raise Doubt("The rules can tell apart states that look alike.")
    before, generator = memory.snapshot(), random.getstate()
    with memory.put_back():
        yield Runner(setup, seats)
        if memory.changes(before) or random.getstate() != generator:
            raise Doubt("The rules changed something outside the state.")
