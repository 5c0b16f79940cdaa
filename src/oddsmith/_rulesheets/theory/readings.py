"""What a program ever reads of the things that come up, so that outcomes which it cannot tell apart can be one.

A name's `likeness` is the value of every largest expression that uses nothing but that name, and bags that
never change, such as a lottery ticket. A list's `readings` are the summaries that are taken of it. The invariant: if
two outcomes have the same likeness, or the same readings, then every later step does the same with either.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from oddsmith._questions.cards import is_card, rank_and_suit
from oddsmith._questions.syntax import Expression
from oddsmith._rulesheets.play.bags import Bag, Item
from oddsmith._rulesheets.play.formulas import formula
from oddsmith._rulesheets.play.needs import writes
from oddsmith._rulesheets.play.play_mistakes import BadStep
from oddsmith._rulesheets.play.program import Order, Program, Stop, expressions_of, name_of
from oddsmith._rulesheets.syntax import Draw, Put, Remove, Set

Likeness = Callable[[Item], Hashable]
_MISTAKE = ("a mistake",)
_ITEMS_IN_A_PART = 20
_MOST_COMPARED = 200_000
"""Past this many items times parts of expressions, items are taken to be all different."""


class Reading(NamedTuple):
    """One thing that is read of a list: a summary, all its items in any order (`sorted`), or the `whole` of it."""

    kind: str
    wanted: object = None
    """The item that is counted, or the place of the one that is read."""
    side: str = ""
    """`ranks` or `suits`, if only that is read of each card."""

    @property
    def is_in_order(self) -> bool:
        """Whether the order of the items matters to it."""
        return self.kind in ("run", "run of", "item", "whole")

    def of_item(self, item: Item) -> Hashable:
        """All that matters of one item."""
        if self.side:
            if not is_card(item):
                return _MISTAKE
            item = rank_and_suit(item)[self.side == "suits"]
        return item == self.wanted if self.kind in ("count", "run of") else item


class Readings:
    """What one program reads."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._uses: dict[str, list[tuple[Order, Expression]]] = {name: [] for name in program.first_values}
        for order in program.reached.values():
            for expression in expressions_of(order):
                for name in expression.names:
                    self._uses[name].append((order, expression))
        used = {getattr(order, "thing", None) for order in program.reached.values()}
        self._fixed = {name: bag for name, bag in program.bags.items() if name not in used}

    def of_list(self, name: str, bag: str = "") -> tuple[Reading, ...]:
        """A list's readings. With `bag`, they leave out the putting back of its items in that bag."""
        found: list[Reading] = []
        for order, expression in self._uses_of(name, bag):
            is_moved = isinstance(order, Put | Remove) and expression == name_of(name)
            found += [Reading("sorted")] if is_moved else _readings_in(expression, name)
        return tuple(dict.fromkeys(found))

    def of_item(self, name: str, items: int, bag: str = "", *, passed_on: bool = False) -> Likeness:
        """The likeness of a name that holds one of so many items. A value that it passes on has its new name's."""
        tests: list[Likeness] = []
        parts = 0
        for order, expression in self._uses_of(name, bag):
            for part in _parts_about(expression, name, self._fixed):
                parts += sum(self._fixed[bag].size for bag in part.names - {name}) // _ITEMS_IN_A_PART
                parts += sum(1 for _ in part.walk())
                is_asked = isinstance(order, Stop) and bool(self._program.asked)
                test = _value_of(part, name, self._fixed, is_asked)
                if isinstance(order, Set) and part is expression and order.name != name and not passed_on:
                    test = _then(test, self.of_item(order.name, items, passed_on=True))
                tests.append(test)
        if items * parts > _MOST_COMPARED:
            return lambda item: item
        return lambda item: tuple([test(item) for test in tests])

    def _uses_of(self, name: str, bag: str) -> list[tuple[Order, Expression]]:
        setters = [order for order in self._program.reached.values() if name in writes(order)]
        is_always_from_bag = all(isinstance(order, Draw) and order.thing == bag for order in setters)
        return [
            (order, expression)
            for order, expression in self._uses[name]
            if not (
                is_always_from_bag and isinstance(order, Put) and order.thing == bag and _is_put_as_it_is(order, name)
            )
        ]

    def of_bag(self, bag: str) -> Likeness:
        """The likeness of a bag's items, however they are drawn or looked at."""
        orders, size = self._program.reached.values(), len(self._program.bags[bag].counts)
        is_searched = any(isinstance(order, Remove) and order.thing == bag for order in orders)
        if is_searched or any(reading.is_in_order for reading in self.of_list(bag)):
            return lambda item: item
        draws = {(order.name, bool(order.count)) for order in orders if isinstance(order, Draw) and order.thing == bag}
        tests: list[Likeness] = [reading.of_item for reading in self.of_list(bag)]
        for name, is_list in draws:
            tests += [each.of_item for each in self.of_list(name, bag)] if is_list else [self.of_item(name, size, bag)]
        if size * len(tests) > _MOST_COMPARED:
            return lambda item: item
        return lambda item: tuple([test(item) for test in tests])


def with_plainer_bags(program: Program) -> tuple[Program, dict[str, dict[Item, list[Item]]]]:
    """Each bag with one item standing for all that are like it, and for each bag the items that each stands for."""
    readings, bags, members = Readings(program), dict(program.bags), {}
    for name in {order.thing for order in program.reached.values() if isinstance(order, Draw)}:
        counts = program.bags[name].counts
        members[name] = alike(list(counts), readings.of_bag(name))
        bags[name] = Bag.full([(first, sum(map(counts.__getitem__, each))) for first, each in members[name].items()])
    return replace(program, bags=bags, first_values={**program.first_values, **bags}), members


def alike(items: list[Item], likeness: Likeness) -> dict[Item, list[Item]]:
    """Items in groups of those that are alike, each under its first."""
    groups: dict[Hashable, list[Item]] = {}
    for item in items:
        groups.setdefault(likeness(item), []).append(item)
    return {group[0]: group for group in groups.values()}


def _is_put_as_it_is(put: Put, name: str) -> bool:
    return put.item == name_of(name) and not (put.count and name in put.count.names)


def _parts_about(expression: Expression, name: str, fixed: Mapping[str, Bag]) -> Iterator[Expression]:
    if expression.names - fixed.keys() == {name}:
        yield expression
    elif name in expression.names:
        for part in expression.parts:
            yield from _parts_about(part, name, fixed)


def _value_of(part: Expression, name: str, fixed: Mapping[str, Bag], may_be_asked: bool) -> Likeness:
    value_of = formula(part)

    def value(item: Item) -> Hashable:
        try:
            found: Hashable = value_of({**fixed, name: item})
        except BadStep:
            return (*_MISTAKE, item) if may_be_asked else _MISTAKE  # In a question it may still have a value.
        return found

    return value


def _then(first: Likeness, second: Callable[..., Hashable]) -> Likeness:
    return lambda item: value if isinstance(value := first(item), tuple) else second(value)


def _readings_in(expression: Expression, name: str) -> Iterator[Reading]:
    kind, parts, detail = expression
    if (side := _side_of(expression, name)) is not None:
        yield Reading("whole", side=side)
    elif kind == "summary" and detail in ("ranks", "suits") and (place := _place_read(parts[0], name)):
        yield Reading("item", place, detail)
    elif kind == "summary" and (side := _side_of(parts[-1], name)) is not None:
        if detail == "size":  # The length is known, so all that can vary is whether each item is a card.
            yield Reading("count", side=side)
        elif len(parts) == 1:
            yield Reading(detail, side=side)
        elif parts[0].kind == "value":
            yield Reading(detail, parts[0].detail, side)
        else:
            yield Reading("sorted" if detail == "count" else "whole", side=side)
            yield from _readings_in(parts[0], name)
    else:
        for part in parts:
            yield from _readings_in(part, name)


def _side_of(expression: Expression, name: str) -> str | None:
    """`ranks` or `suits` for those of the list, nothing for the list itself, and None for anything else."""
    if expression == name_of(name):
        return ""
    is_a_side = expression.kind == "summary" and expression.detail in ("ranks", "suits")
    return str(expression.detail) if is_a_side and expression.parts[0] == name_of(name) else None


def _place_read(expression: Expression, name: str) -> object:
    """The 2 of `item 2 of name`."""
    kind, parts, detail = expression
    is_an_item = (kind, detail) == ("summary", "item") and parts[1] == name_of(name) and parts[0].kind == "value"
    return parts[0].detail if is_an_item else None
