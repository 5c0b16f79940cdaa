"""The smallest game that gives some of a sheet's results their true chances. It is for theory, and is never played.

Whatever those results do not depend on is left out, closing sums are derived, counters are tallied or lowered, and
outcomes that no step can tell apart are one. It uses the stream in its own way, so no row may ever come from it.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from oddsmith import End, Game, Prompt, Table
from oddsmith._errors import spelled
from oddsmith._questions.cards import is_card, rank_and_suit
from oddsmith._questions.parser import parse_expression
from oddsmith._questions.schema import Word
from oddsmith._questions.syntax import Expression, constant
from oddsmith._questions.writer import write_expression
from oddsmith._rulesheets.play.bags import Bag, Item
from oddsmith._rulesheets.play.machine import Call, Machine, Prompts, Turn
from oddsmith._rulesheets.play.needs import pruned, with_tallies
from oddsmith._rulesheets.play.play_mistakes import PastLimit, runs_away, too_many_leftovers
from oddsmith._rulesheets.play.program import Head, Order, Program, name_of, rewritten, substituted
from oddsmith._rulesheets.play.states import State
from oddsmith._rulesheets.results import goal_for, goal_of, players_of, recorded
from oddsmith._rulesheets.syntax import Draw, Roll
from oddsmith._rulesheets.theory.albums import ceilings, holders_of
from oddsmith._rulesheets.theory.closings import with_derived
from oddsmith._rulesheets.theory.folds import cases
from oddsmith._rulesheets.theory.leftovers import draw_with_too_many_leftovers
from oddsmith._rulesheets.theory.readings import Reading, Readings, alike, with_plainer_bags
from oddsmith._rulesheets.theory.runaways import bounds
from oddsmith._rulesheets.theory.shifts import with_shifts
from oddsmith._values import Number, in_words, order, written
from oddsmith._words.labels import capitalised

_MOST_NAMED, _MOST_OUTCOMES_KEPT = 3, 200_000
_Outcomes = tuple[dict[Hashable, Number], dict[Hashable, Sequence[Item]]]
"""The weight of each outcome by what it is called in a diagram, and the items that stand for it."""


def smaller_program(program: Program, wanted: Mapping[str, str]) -> Program:
    """The program whose results are the formulas wanted, with the goal."""
    results, (goal, _) = recorded(program.sheet), goal_of(program.sheet) or ("", True)
    formulas = {name: _read(text, results) for name, text in wanted.items()}
    if goal:
        formulas.setdefault(goal, name_of(goal))
    stops: dict[int, Order] = {}
    for place, stop in program.stops.items():
        meanings = {name: substituted(each, stop.results) for name, each in formulas.items()}
        stops[place] = replace(stop, results=meanings)
    asked = frozenset(name for name, text in wanted.items() if text not in results)
    program = pruned(replace(program.with_orders(stops), asked=asked), keeps_rolls=False)
    program = with_derived(program, kept_plain=asked | {goal})
    program = with_shifts(with_tallies(program), everywhere=True)
    return replace(program, ceilings=ceilings(program))


def _read(text: str, results: Sequence[str]) -> Expression:
    def bound(part: Expression) -> Expression | None:
        if part.kind != "word":
            return None
        name = spelled(part.detail, results)
        return constant(Word(part.detail)) if name is None else name_of(name)

    return name_of(text) if text in results else rewritten(parse_expression(text), bound)


class SmallerGame(Game):
    # Its one rule is its machine, which has the sheet's rules filled in.
    machine: Machine

    @property
    def players(self) -> Sequence[str]:
        return players_of(self.machine.program.sheet)

    @property
    def goal(self) -> Any:
        return goal_for(self.machine.program.sheet)

    @property
    def results(self) -> Mapping[str, str]:
        return {name: "" for stop in self.machine.program.stops.values() for name in stop.results}

    @property
    def derived(self) -> Mapping[str, str]:
        return self.machine.program.derived

    def start(self, table: Table) -> State | End:
        return self.machine.play(self.machine.first_turn(table))

    def turn(self, state: State, table: Table) -> State | End:
        return self.machine.play(self.machine.turn_at(state, table))


class SmallerMachine(Machine):
    """Rolls and draws only what the program can tell apart, each list in one call."""

    ends_turns_without_chance = True

    def __init__(self, program: Program, lines: Sequence[str], prompts: Prompts) -> None:
        program, self._members = with_plainer_bags(program)
        self._readings = Readings(program)
        self._kept: LRUCache[Hashable, _Outcomes] = LRUCache(_MOST_OUTCOMES_KEPT, lambda each: len(each[0]))
        super().__init__(program, lines, prompts)
        self._bounds = bounds(program)
        self._hopeless: Draw | None = None
        self._hopeless = draw_with_too_many_leftovers(self)  # Which plays a few games, and must not be stopped.

    def turn_at(self, state: State, table: Table) -> Turn:
        if draw := self._hopeless:
            raise self.mistake(draw.line, too_many_leftovers(draw.thing), PastLimit)
        turn = super().turn_at(state, table)
        order = self.program.orders[turn.place]
        if isinstance(order, Head) and not order.is_counted:
            for name, bound in self._bounds.items():
                value = turn.values.get(name)
                size = value.size if isinstance(value, Bag) else value
                if isinstance(size, Number) and not -bound <= size <= bound:
                    raise self.mistake(order.line, runs_away(name), PastLimit)
        return turn

    def roller(self, roll: Roll, place: int) -> Callable[[Turn, int], Sequence[Item]]:
        weights = dict(self.program.wheels[roll.thing])
        if holders := holders_of(self.program, roll.thing):
            others = sorted(holders & self.needed[place + 1] - {roll.name})
            return lambda turn, _: self._picked(turn, roll, _of_groups(_by_past(weights, others, turn), weights, {}))
        if roll.times is None:
            groups = alike(list(weights), self._readings.of_item(roll.name, len(weights)))
            if len(groups) == len(weights):
                return super().roller(roll, place)
            outcomes = _of_groups(groups, weights, {})
            return lambda turn, _: self._picked(turn, roll, outcomes)
        readings = self._readings.of_list(roll.name)
        if Reading("whole") in readings:
            return super().roller(roll, place)
        return lambda turn, times: self._folded(turn, roll, (place, times), weights, times, readings)

    def drawer(self, draw: Draw, place: int) -> Callable[[Turn, Bag, int], Sequence[Item]]:
        is_bag_needed = draw.back == "never" and draw.thing in self.needed[place + 1]
        members = self._members[draw.thing]
        readings = self._readings.of_list(draw.name)
        if draw.count is None or Reading("whole") in readings:
            if draw.count is not None or all(len(each) == 1 for each in members.values()):
                return super().drawer(draw, place)
            return lambda turn, bag, _: self._picked(turn, draw, self._one_from(draw.thing, bag))
        if is_bag_needed:
            readings = (*readings, Reading("sorted"))
        return lambda turn, bag, count: self._folded(turn, draw, (place, bag.text, count), bag.counts, count, readings)

    def _one_from(self, name: str, bag: Bag) -> _Outcomes:
        if (key := (name, bag.text)) not in self._kept:
            self._kept[key] = _of_groups({item: [item] for item in bag.counts}, bag.counts, self._members[name])
        return self._kept[key]

    def _folded(
        self,
        turn: Turn,
        step: Call,
        key: Hashable,
        weights: Mapping[Item, Any],
        length: int,
        readings: Sequence[Reading],
    ) -> Sequence[Item]:
        outcomes = self._kept.get(key)
        if outcomes is None:
            found = cases(weights, length, readings, is_drawn=isinstance(step, Draw) and step.back != "each")
            found.sort(key=lambda case: order(case.values))
            names = _all_different([_called(case.values, case.example) for case in found])
            outcomes = (
                {name: case.weight for name, case in zip(names, found, strict=True)},
                {name: case.example for name, case in zip(names, found, strict=True)},
            )
            if len(found) <= _MOST_OUTCOMES_KEPT:
                self._kept[key] = outcomes
        return self._picked(turn, step, outcomes, _heading(step.name, readings))

    def _picked(self, turn: Turn, step: Call, outcomes: _Outcomes, heading: str = "") -> Sequence[Item]:
        weights, items = outcomes
        if len(weights) == 1:
            return next(iter(items.values()))
        turn.branch(len(weights))
        return items[turn.table.pick(weights, prompt=heading or self._prompts(step))]


def _by_past(items: Collection[Item], holders: Sequence[str], turn: Turn) -> dict[Item, list[Item]]:
    """Items that can be swapped, in groups of those that the same names and albums hold equally often."""
    held = [turn.values[name] for name in holders]
    counts = [each.counts if isinstance(each, Bag) else {each: 1} for each in held]
    turn.steps += len(items) // 2
    return alike(list(items), lambda item: tuple([each.get(item, 0) for each in counts]))


def _of_groups(
    groups: Mapping[Item, Sequence[Item]], weights: Mapping[Item, Any], members: Mapping[Item, Sequence[Item]]
) -> _Outcomes:
    """`members` has the items of a bag for which each of those in the groups stands."""
    everyone = [[each for item in group for each in members.get(item, [item])] for group in groups.values()]
    names = _all_different([_name_of_group(group) for group in everyone])
    return (
        {name: sum(weights[item] for item in group) for name, group in zip(names, groups.values(), strict=True)},
        {name: [first] for name, first in zip(names, groups, strict=True)},
    )


def _name_of_group(items: Sequence[Item]) -> Hashable:
    """`6`, `1 or 2`, `3 to 6`, `hearts` or `other`."""
    if len(items) <= _MOST_NAMED:
        return items[0] if len(items) == 1 else in_words(items, "or")
    if isinstance(first := items[0], int) and list(items) == list(range(first, first + len(items))):
        return f"{first} to {items[-1]}"
    if all(map(is_card, items)):
        for side in zip(*map(rank_and_suit, items), strict=True):
            if len(values := dict.fromkeys(side)) <= _MOST_NAMED:
                return in_words(values, "or")
    return "other"


def _called(values: Sequence[Hashable], example: Sequence[Item]) -> Hashable:
    """A list by its readings: `7`, or `3, 2`. Where those are all its items, by an example."""
    if any(isinstance(value, frozenset | tuple) for value in values):
        return f"like {', '.join(map(written, example[:12]))}"
    return values[0] if len(values) == 1 else ", ".join(map(written, values))


def _all_different(names: Sequence[Hashable]) -> list[Hashable]:
    """Names that clash are numbered, since outcomes of the same name would be taken for one."""
    if len(set(names)) == len(names):
        return list(names)
    return [f"{written(name)} ({number})" for number, name in enumerate(names, 1)]


def _heading(name: str, readings: Sequence[Reading]) -> str:
    """What a diagram says over the outcomes of a list, such as `Total of dice`."""
    parts = []
    for kind, wanted, side in readings:
        items = Expression("summary", (name_of(name),), side) if side else name_of(name)
        if kind in ("count", "run of", "item") and wanted is not None:
            items = Expression("summary", (constant(wanted), items), kind)
        elif kind not in ("count", "run of", "item", "sorted", "whole"):
            items = Expression("summary", (items,), kind)
        parts.append(write_expression(items).replace('"', "").replace("_", " "))
    heading = capitalised(", ".join(part.removeprefix("the ") for part in parts))
    return Prompt(heading, heading=heading)
