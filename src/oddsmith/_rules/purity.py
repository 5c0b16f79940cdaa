"""Watches the rules for what would make an answer silently wrong: chance from elsewhere, and a memory of their own."""

import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from random import Random
from types import FrameType
from typing import Any, NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._rules.code_search import is_consulted, line_naming
from oddsmith._rules.faults import Fault, Place, Unrepeatable, Unsteady, is_ours, is_users
from oddsmith._rules.memory import Memory, Snapshot
from oddsmith._words import rule_mistakes


def _notice_random(frame: FrameType | None, event: str, called: object) -> None:
    if event == "c_call" and (called is os.urandom or isinstance(getattr(called, "__self__", None), Random)):
        # A library may be between the rules and the generator. Oddsmith's own use of one is no fault of theirs.
        while frame and not is_ours(frame.f_code.co_filename):
            if is_users(frame.f_code.co_filename):
                raise Unsteady(*rule_mistakes.OWN_GENERATOR, Place(frame.f_code.co_filename, frame.f_lineno))
            frame = frame.f_back


@contextmanager
def _profiled(hook: Callable[[FrameType, str, object], None]) -> Iterator[None]:
    """Have Python report calls and returns to a hook, unless a real profiler is at work."""
    earlier = sys.getprofile()
    if earlier is not None and not callable(earlier):
        yield
        return
    sys.setprofile(hook)
    try:
        yield
    finally:
        sys.setprofile(earlier)


@contextmanager
def settling_rules(place: Place | None) -> Iterator[None]:
    """A block that makes a game. If it uses `random` with no seed of its own, it makes a different one each time."""
    before = random.getstate()
    yield
    if random.getstate() != before and place:
        raise Unsteady(*rule_mistakes.RANDOM_SET_UP, place)


def forbidding_random() -> AbstractContextManager[None]:
    """A block in which the user's code raises a Fault if it uses `random`. It runs several times more slowly."""
    return _profiled(_notice_random)


class Remembered(NamedTuple):
    """A fault, and which of some replays showed it."""

    replay: int
    fault: Fault


def memory_fault(memory: Memory, replays: Iterable[Callable[[], object]]) -> Remembered | None:
    """The first replay of a turn already played that changes something which the rules go on to consult.

    A cache changes only the first time, so it passes.
    """
    for index, replay in enumerate(replays):
        before = memory.snapshot()
        with suppress(OddsmithError):
            replay()
        for name, is_generator, _ in memory.changes(before):
            if is_generator:
                return Remembered(index, Unsteady(*rule_mistakes.OWN_GENERATOR, _blame(memory, name, replay)))
            if is_consulted(memory.functions, name):
                return Remembered(index, Unsteady(*rule_mistakes.remembers(name), _blame(memory, name, replay)))
    return None


def sure_faults(memory: Memory, lately: Snapshot, at_first: Snapshot) -> Iterator[Fault]:
    """Changes that no cache would make: to a random generator since `lately`, or ever to a number that is consulted."""
    for change in memory.changes(lately):
        if change.is_generator:
            yield Unsteady(*rule_mistakes.OWN_GENERATOR, line_naming(memory.functions, change.name))
    for change in memory.changes(at_first):
        if change.is_number and is_consulted(memory.functions, change.name):
            yield Unsteady(*rule_mistakes.remembers(change.name), line_naming(memory.functions, change.name))


def name_suspects(fault: Unrepeatable, memory: Memory) -> None:
    """Add to a fault whatever the rules have changed outside the state and go on to consult."""
    changed = dict.fromkeys(change.name for change in memory.changes(memory.first))
    consulted = [name for name in changed if is_consulted(memory.functions, name)]
    if names := [*consulted, *memory.full_caches()]:
        fault.problem += f" {rule_mistakes.suspects(names[:4])}"
        fault.place = fault.place or line_naming(memory.functions, names[0])


def _blame(memory: Memory, name: str, replay: Callable[[], object]) -> Place | None:
    before = memory.snapshot()
    return line_that(lambda: any(change.name == name for change in memory.changes(before)), replay)


def line_that(has_happened: Callable[[], bool], replay: Callable[[], object]) -> Place | None:
    """The line of the user's code after which something has first happened."""
    passed: list[Place] = []
    found: list[Place] = []

    def step(frame: FrameType, event: str, _: object) -> Any:
        if found or not is_users(frame.f_code.co_filename):
            return None
        if passed and has_happened():
            found.append(passed[-1])
        elif event == "line":
            passed[:] = [Place(frame.f_code.co_filename, frame.f_lineno)]
        return step

    earlier = sys.gettrace()
    sys.settrace(step)
    try:
        with suppress(OddsmithError):
            replay()
    finally:
        sys.settrace(earlier)
    return found[0] if found else None


def returned_at(replay: Callable[[], object]) -> Place | None:
    """The last line at which the user's code returns."""
    returns: list[Place] = []

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and is_users(frame.f_code.co_filename):
            returns[:] = [Place(frame.f_code.co_filename, frame.f_lineno)]

    with _profiled(note), suppress(OddsmithError):
        replay()
    return returns[0] if returns else None
