"""Runs a game's functions with their marks in place, and reads the outlook at a table call from their frames."""

import ast
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from operator import length_hint
from types import CodeType, FrameType, FunctionType, GeneratorType
from typing import Any, NamedTuple, TypeVar

from oddsmith._exact.outlooks.flow import Flow, can_follow
from oddsmith._exact.outlooks.hazards import TABLE_CALLS, hazards_of, means_what_it_says
from oddsmith._exact.outlooks.keys import Keys, NoKey
from oddsmith._exact.outlooks.looks import Look, Reading
from oddsmith._exact.outlooks.readings import Reader
from oddsmith._exact.outlooks.sites import Marker, Site, may_deal
from oddsmith._exact.outlooks.sources import Source
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.table import Table

_Value = TypeVar("_Value")
_REFEREE, _TABLE = run_turn.__code__.co_filename, Table.roll.__code__.co_filename
_RANGE_ITERATOR = type(iter(range(0)))
_ONLY_THE_SUM = (Look("sum"),)
_UNSET = "not set yet", None


class OutlookKey(NamedTuple):
    """The number of a table call's site, what the call asks for, and what is in each frame that waits on it."""

    site: int
    asked: Hashable
    frames: tuple[Hashable, ...]


class Outlook(NamedTuple):
    """A key for all that the rest of the turn depends on, and what that reads of the call's own outcome."""

    key: OutlookKey
    reading: Reading
    rolls: int = 1
    """More, if the call is the first of so many rolls that are only added up. The reading is then of them all."""


def _dealing_names(sources: Iterable[Source]) -> set[str]:
    """The names of the table's calls, and of the game's functions that seem to lead to them."""
    nodes = (node for source in sources if source.definition for node in ast.walk(source.definition))
    calls = {
        node: [each for each in ast.walk(node) if isinstance(each, ast.Call)]
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    }
    names, size = set(TABLE_CALLS), 0
    while len(names) > size:
        size = len(names)
        names.update([node.name for node, made in calls.items() if any(may_deal(each, names) for each in made)])
    return names


def _code_of(function: object) -> CodeType | None:
    plain = getattr(function, "__func__", function)
    return plain.__code__ if isinstance(plain, FunctionType) else None


class Marks:
    """The marked code of one game. It calls `call`, `gather`, `hold`, `loop` and `spread`, as `sites.py` describes."""

    def __init__(self, setup: Setup) -> None:
        self._game = setup.game
        reach = setup.memory.reach_now()
        self.lasting = reach.met
        self._sites: list[Site] = []
        self._codes: dict[FunctionType, CodeType] = {}
        self.held: dict[tuple[FrameType, int], object] = {}
        if all(map(means_what_it_says, reach.functions)) and not setup.memory.tells_look_alikes_apart:
            hazards = hazards_of(reach)
            self._mark([Source(function, setup.game, hazards) for function in reach.functions])

    def __bool__(self) -> bool:
        """Whether any table call could have an outlook."""
        return bool(self._codes)

    def _mark(self, sources: list[Source]) -> None:
        readers: dict[FunctionType, Reader] = {}
        for source in sources:
            if source.definition and can_follow(source.definition):
                readers[source.function] = Reader(source.definition, Flow(source.definition, source), readers)
        dealing = _dealing_names(sources)
        for function, reader in readers.items():
            source = reader.flow.source
            marked = Marker(reader, dealing, self._sites).marked(source)
            if marked and (code := source.changed(marked, self)):
                self._codes[function] = code

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """A block in which the game runs its marked code."""
        originals = {function: function.__code__ for function in self._codes}
        try:
            for function, code in self._codes.items():
                function.__code__ = code
            yield
        finally:
            for function, code in originals.items():
                function.__code__ = code
            self.held.clear()

    def call(self, number: int, function: Callable[..., _Value], /, *arguments: object, **named: object) -> _Value:
        return function(*arguments, **named)

    def gather(self, number: int, generator: "GeneratorType[object, None, None]") -> list[object]:
        stops_at = self._sites[number].stops_at
        items: list[object] = []
        for item in generator:
            if stops_at is None:
                items.append(item)
            elif bool(item) is stops_at:
                return [stops_at]
        return items

    def hold(self, mark: int, value: _Value) -> _Value:
        self.held[sys._getframe(1), mark] = value
        return value

    def loop(self, mark: int, items: Iterable[object]) -> Iterator[object]:
        iterator = self.held[sys._getframe(1), mark] = iter(items)
        return iterator

    def spread(self, mark: int, items: Iterable[object]) -> tuple[object, ...]:
        row = self.held[sys._getframe(1), mark] = tuple(items)
        return row

    def outlook(self, asked: object) -> Outlook | None:
        """The outlook at the table call that is being made, which has `asked` for something; or None if it has none."""
        frame = sys._getframe(1)
        while frame.f_back and frame.f_code.co_filename != _TABLE:
            frame = frame.f_back
        keys = Keys(self.lasting)
        try:
            waiting = list(self._waiting_on(frame))
            asked_key, frames = keys.whole(asked), tuple([self._key(keys, *each) for each in waiting])
        except (NoKey, RecursionError):
            return None
        call, caller = waiting[0]
        key = OutlookKey(call["number"], asked_key, frames)
        rolls = self._rolls_in_a_total(waiting) if frame.f_code is Table.roll.__code__ else 1
        if rolls > 1:
            return Outlook(key, _ONLY_THE_SUM, rolls)
        return Outlook(key, self._site(call).given(caller.f_locals).value)

    def _site(self, mark: dict[str, Any]) -> Site:
        return self._sites[int(mark["number"])]

    def _rolls_in_a_total(self, waiting: list[tuple[dict[str, Any], FrameType]]) -> int:
        """How many rolls, from this one on, will only be added up."""
        (call, frame), *outer = waiting
        to_come = None
        if self._site(call).adds_to_a_total:
            loop, total = (self.held[frame, number] for number, _ in self._site(call).held[-2:])
            to_come = loop if type(total) is int else None
        elif outer and self._site(outer[0][0]).is_a_total:
            gathering, frame = outer[0]
            to_come = self.held[frame, self._site(gathering).held[-1][0]]
        return 1 + length_hint(to_come) if type(to_come) is _RANGE_ITERATOR else 1

    def _waiting_on(self, frame: FrameType) -> Iterator[tuple[dict[str, Any], FrameType]]:
        """Each of the game's frames, from the table out to the referee, with the variables of the mark that it is in.

        Raises NoKey unless each was called straight from the next, since anything between them may hold something.
        """
        while (mark := frame.f_back) and mark.f_code.co_filename != _REFEREE:
            if mark.f_code is Marks.call.__code__:
                is_straight = _code_of(mark.f_locals["function"]) is frame.f_code
            else:
                is_straight = mark.f_code is Marks.gather.__code__ and mark.f_locals["generator"].gi_frame is frame
            if not is_straight or mark.f_back is None or mark.f_locals["self"] is not self:
                raise NoKey
            frame = mark.f_back
            yield mark.f_locals, frame
        if not any(frame.f_code is _code_of(each) for each in (self._game.turn, self._game.start)):
            raise NoKey

    def _key(self, keys: Keys, mark: dict[str, Any], frame: FrameType) -> Hashable:
        variables = frame.f_locals
        site = self._site(mark).given(variables)
        if site.game_name and variables.get(site.game_name, self._game) is not self._game:
            raise NoKey
        return (
            mark["number"],
            keys.cells(mark.get("function")),
            *[keys.of(variables[name], reading) if name in variables else _UNSET for name, reading in site.variables],
            *[keys.of(self.held[frame, number], reading) for number, reading in site.held],
            keys.of(mark["items"], site.value) if "items" in mark else None,
        )
