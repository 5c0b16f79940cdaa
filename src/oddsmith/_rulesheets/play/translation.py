"""Lays a sheet's steps out as a program, just as they are written."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from oddsmith._errors import SheetMistake
from oddsmith._questions.syntax import ZERO, Expression, compared, constant, negated
from oddsmith._rulesheets.play.bags import Bag, Item
from oddsmith._rulesheets.play.formulas import formula
from oddsmith._rulesheets.play.play_mistakes import BadStep, not_an_item
from oddsmith._rulesheets.play.program import (
    Check,
    Contents,
    Head,
    Jump,
    Order,
    Program,
    Rounds,
    Simple,
    Stop,
    name_of,
    unused,
)
from oddsmith._rulesheets.results import ending, recorded
from oddsmith._rulesheets.syntax import (
    Change,
    Draw,
    Finish,
    If,
    Leave,
    Put,
    Refill,
    Remove,
    Repeat,
    Roll,
    Set,
    Sheet,
    Show,
    Step,
    walk,
)
from oddsmith._rulesheets.things import contents
from oddsmith._rulesheets.turning_over import with_turning_over
from oddsmith._values import Number

_Part = TypeVar("_Part", Expression, Expression | None)
_UNSET = Jump(-1)


def translated(sheet: Sheet, rules: Mapping[str, Number]) -> Program:
    """The program for one value of each rule. Every result is worked out at the end."""
    return laid_out(with_turning_over(sheet), rules)[0]


def laid_out(sheet: Sheet, rules: Mapping[str, Number]) -> tuple[Program, dict[int, range]]:
    """The program, and the places of each step's orders, by the step's `id`."""
    layout = _Layout(sheet, rules)
    layout.add_all(sheet.steps)
    layout.add(Finish("end", line=max((step.line for step in walk(sheet.steps)), default=0)))
    return Program(sheet, tuple(layout.orders), layout.wheels, layout.bags, layout.first_values), layout.places


def bag_names(sheet: Sheet) -> dict[str, str]:
    """The name that holds each bag. It is the bag's own, unless a step sets that name too."""
    names, bags = dict.fromkeys(sheet.names), [thing.name for thing in sheet.things if thing.kind in ("bag", "deck")]
    return {bag: unused(f"{bag}_holds", names | dict.fromkeys(bags)) if bag in names else bag for bag in bags}


def _first_value(sheet: Sheet, name: str) -> int:
    """Every name starts at 0, which is a no if the name is only ever set to a yes or a no."""
    setters = [step for step in walk(sheet.steps) if getattr(step, "name", None) == name]
    is_yes_or_no = all(
        isinstance(step, Set) and (step.value.is_event or isinstance(step.value.detail, bool)) for step in setters
    )
    return False if is_yes_or_no else 0


class _Layout:
    """Each jump is first laid as `_UNSET`, and filled in once its target is known."""

    def __init__(self, sheet: Sheet, rules: Mapping[str, Number]) -> None:
        self._sheet, self._rules, self._results = sheet, rules, recorded(sheet)
        self._bag_names = bag_names(sheet)
        self._leaving: list[list[int]] = []
        """For each loop that is being laid, the places of the steps that leave it."""
        self._countdowns: dict[int, str] = {}
        self.orders: list[Order] = []
        self.places: dict[int, range] = {}
        self.wheels: dict[str, Contents] = {}
        self.bags = {name: self._full(bag) for bag, name in self._bag_names.items()}
        self.first_values: dict[str, object] = {name: _first_value(sheet, name) for name in sheet.names}
        self.first_values.update(self.bags)

    def _contents(self, name: str) -> Iterator[tuple[Item, Number]]:
        thing = self._sheet.thing(name)
        for item, weight in contents(thing, self._rules):
            if not isinstance(item, Item) or isinstance(item, bool):
                raise SheetMistake(thing.line, str(not_an_item(item)))
            yield item, weight

    def _full(self, bag: str) -> Bag:
        try:
            return Bag.full([(item, int(count)) for item, count in self._contents(bag)])
        except BadStep as slip:
            raise SheetMistake(self._sheet.thing(bag).line, str(slip)) from None

    def _gathered(self, thing: str) -> Contents:
        weights: dict[Item, Number] = {}
        for item, weight in self._contents(thing):
            weights[item] = weights.get(item, 0) + weight
        return tuple((item, weight) for item, weight in weights.items() if weight)

    def _filled(self, part: _Part) -> _Part:
        """An expression with the rules' values in it, and any sums on those already done."""
        if part is None:
            return None
        if part.kind == "name" and part.detail in self._rules:
            return constant(self._rules[part.detail])
        filled = part._replace(parts=tuple(self._filled(each) for each in part.parts))
        if filled.kind in ("arithmetic", "power") and not filled.names:
            with suppress(BadStep):  # It is a mistake only if play gets there.
                return constant(formula(filled)({}))
        return filled

    def _reserve(self) -> int:
        self.orders.append(_UNSET)
        return len(self.orders) - 1

    def add_all(self, steps: Sequence[Step]) -> None:
        for step in steps:
            first = len(self.orders)
            self.add(step)
            self.places[id(step)] = range(first, len(self.orders))

    def add(self, step: Step) -> None:
        match step:
            case If():
                self._add_branches(step)
            case Repeat():
                self._add_loop(step)
            case Leave():
                self._leaving[-1].append(self._reserve())
            case Finish():
                ended = {name: constant(value) for name, value in ending(self._sheet, step).items()}
                self.orders.append(
                    Stop({name: ended.get(name, name_of(name)) for name in self._results}, line=step.line)
                )
            case _:
                self.orders.append(self._simple(step))

    def _simple(self, step: Simple) -> Order:
        filled = self._filled
        match step:
            case Roll():
                if step.thing not in self.wheels:
                    self.wheels[step.thing] = self._gathered(step.thing)
                return replace(step, times=filled(step.times))
            case Draw():
                return replace(step, thing=self._bag_names[step.thing], count=filled(step.count))
            case Put():
                return replace(
                    step, thing=self._bag_names[step.thing], item=filled(step.item), count=filled(step.count)
                )
            case Remove():
                return replace(step, thing=self._bag_names[step.thing], item=filled(step.item))
            case Refill():
                return replace(step, thing=self._bag_names[step.thing])
            case Set():
                return replace(step, value=filled(step.value))
            case Change():
                return replace(step, amount=filled(step.amount))
            case Show():
                return step
        options = (replace(option, value=filled(option.value), last=filled(option.last)) for option in step.options)
        return replace(step, options=tuple(options))

    def _add_branches(self, step: If) -> None:
        laid = []
        for branch in step.branches:
            first = self._reserve()
            self.add_all(branch.steps)
            laid.append((branch, first, self._reserve()))
        end = len(self.orders)
        for branch, first, last in laid:
            self.orders[last] = Jump(end)
            if branch.condition is None:
                self.orders[first] = Jump(first + 1)
            else:
                self.orders[first] = Check(
                    self._filled(branch.condition), last + 1, range(first, end), line=branch.line
                )

    def _add_loop(self, step: Repeat) -> None:
        """Every test comes before the head, so that a turn ends there only if there is to be another round."""
        checks: dict[int, tuple[Expression, int]] = {}
        go_on = None if step.until is None else (negated(self._filled(step.until)), step.closing.line or step.line)
        left = "" if step.times is None else self._countdown()
        if step.times is not None:
            self.orders.append(Rounds(left, self._filled(step.times), line=step.line))
        top = len(self.orders)
        if left:
            checks[self._reserve()] = compared(name_of(left), ">", ZERO), step.line
        if go_on and step.tests_first:
            checks[self._reserve()] = go_on
        head = self._reserve()
        if left:
            self.orders.append(Change(left, "-", constant(1), line=step.line))
        self._leaving.append([])
        self.add_all(step.steps)
        if go_on and not step.tests_first:
            checks[self._reserve()] = go_on
        self.orders.append(Jump(top, line=step.line))
        end = len(self.orders)
        self.orders[head] = Head(range(head, end), is_counted=bool(left), line=step.line)
        for place, (condition, line) in checks.items():
            self.orders[place] = Check(condition, end, range(top, end), line=line)
        for place in self._leaving.pop():
            self.orders[place] = Jump(end, leaves=True)

    def _countdown(self) -> str:
        """Loops that are equally deep never overlap, so they share a name."""
        depth = len(self._leaving)
        if depth not in self._countdowns:
            name = f"rounds_left_{len(self._countdowns) + 1}" if self._countdowns else "rounds_left"
            self._countdowns[depth] = name = unused(name, self.first_values)
            self.first_values[name] = 0
        return self._countdowns[depth]
