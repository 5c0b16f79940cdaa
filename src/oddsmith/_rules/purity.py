"""Watches the rules for what would make an answer silently wrong: chance from elsewhere, and a memory of their own."""

import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from types import FrameType
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._rules.faults import Fault, Place, Unrepeatable, Unsteady, is_ours, is_users
from oddsmith._rules.memory import Memory, Snapshot
from oddsmith._values import in_words


def used_random(place: Place | None) -> Fault:
    """The fault of getting chance from anywhere but the table."""
    return Unsteady(
        "The rules use a random generator of their own, which Oddsmith can neither list nor repeat.",
        "Use the table: `table.roll()`, `table.flip(p)`, `table.pick(options)` or `table.draw(items, k)`. A strategy "
        "that mixes its moves returns `{option: weight}`.",
        place,
    )


def _notice_random(frame: FrameType | None, event: str, called: Any) -> None:
    if event == "c_call" and (called is os.urandom or isinstance(getattr(called, "__self__", None), Random)):
        while frame and not is_ours(frame.f_code.co_filename):
            if is_users(frame.f_code.co_filename):
                raise used_random(Place(frame.f_code.co_filename, frame.f_lineno))
            frame = frame.f_back


@contextmanager
def _profiled(hook: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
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
        raise Unsteady(
            "The game uses `random` while it is being set up, so its rules are different each time.",
            "Deal in `start`, with `table.draw` or `table.pick`. For one fixed deal, use `random.Random(1)`.",
            place,
        )


def forbidding_random() -> Any:
    """A block in which the user's code raises a Fault if it uses `random`. It runs several times more slowly."""
    return _profiled(_notice_random)


def memory_faults(memory: Memory, replays: Iterable[Callable[[], object]]) -> Iterator[tuple[int, Fault]]:
    """Which replays of turns already played change something that the rules go on to consult, and how.

    A cache changes only the first time, so it passes.
    """
    for index, replay in enumerate(replays):
        before = memory.snapshot()
        with suppress(OddsmithError):
            replay()
        for name, is_generator, _ in memory.changes(before):
            if is_generator:
                yield index, used_random(_blame(memory, name, replay))
            elif memory.is_consulted(name):
                yield index, remembers(name, _blame(memory, name, replay))


def sure_faults(memory: Memory, lately: Snapshot, at_first: Snapshot) -> Iterator[Fault]:
    """Changes that no cache would make: to a random generator since `lately`, or ever to a number that is consulted."""
    for change in memory.changes(lately):
        if change.is_generator:
            yield used_random(memory.line_naming(change.name))
    for change in memory.changes(at_first):
        if change.is_number and memory.is_consulted(change.name):
            yield remembers(change.name, memory.line_naming(change.name))


def name_suspects(fault: Unrepeatable, memory: Memory) -> None:
    """Add to a fault whatever the rules have changed outside the state and go on to consult."""
    changed = dict.fromkeys(change.name for change in memory.changes(memory.first))
    if names := [*filter(memory.is_consulted, changed), *memory.full_caches()]:
        suspects = in_words(f"`{name}`" for name in names[:4])
        fault.problem += f" The rules keep something in {suspects} from one game to the next."
        fault.place = fault.place or memory.line_naming(names[0])


def remembers(name: str, place: Place | None) -> Fault:
    """The fault of keeping something outside the state."""
    return Unsteady(
        f"The rules keep something in `{name}` from one turn, and one game, to the next. So the same outcomes may "
        "give different results.",
        "Put it in the state that the turn returns, or count it with `table.tally`.",
        place,
    )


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
