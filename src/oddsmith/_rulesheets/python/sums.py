"""Finds the lists that Python can ask the table for as one number, with `table.total` or `table.count`.

Those calls use a seed's stream just as the single dice or coins do.
"""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from oddsmith._questions.syntax import Expression, constant
from oddsmith._rulesheets.play.needs import needed_names
from oddsmith._rulesheets.play.program import name_of
from oddsmith._rulesheets.play.translation import translated
from oddsmith._rulesheets.python.rewrites import with_meanings
from oddsmith._rulesheets.python.sizes import WORTH_SHORTENING, Sizes
from oddsmith._rulesheets.syntax import Item, Roll, Sheet, Thing, walk


class Sum(NamedTuple):
    """How a list's one summary is rolled. It is the total of some dice, unless it has the `chance` of a first item."""

    chance: Expression | None = None
    counts_the_second: bool = False


def with_sums(sheet: Sheet) -> tuple[Sheet, Mapping[str, Sum]]:
    """The names of such lists, and the sheet in which each of those names stands for its summary."""
    sizes = Sizes(sheet)
    unset = needed_names(translated(sheet, sizes.rules))[0]
    sums, meanings = {}, {}
    for name in sheet.names:
        roll, *others = (each for each in walk(sheet.steps) if getattr(each, "name", None) == name)
        if others or name in unset or not isinstance(roll, Roll) or roll.times is None:
            continue
        summary, *other_readers = set(sizes.readers(name)) or {None}
        if other_readers or summary is None or sizes.ways_in_order(roll) <= WORTH_SHORTENING:
            continue
        if found := _sum_for(summary, sheet.thing(roll.thing), sizes):
            sums[name], meanings[summary] = found, name_of(name)
    return replace(sheet, steps=with_meanings(sheet.steps, meanings)), sums


def _sum_for(summary: Expression, thing: Thing, sizes: Sizes) -> Sum | None:
    parts = [part for item in thing.items for part in (item.value, item.last, item.weight) if part]
    uses_rules = any(part.names for part in parts)
    if summary.detail == "total":
        stays_plain = not uses_rules or thing.items == (Item(constant(1), thing.items[0].last),)
        return Sum() if sizes.is_plain_die(thing.name) and stays_plain else None
    if summary.detail != "count" or len(thing.items) != 2 or sizes.is_plain_die(thing.name):
        return None
    first, second = thing.items
    are_two_values = all(item.value.kind == "value" and not item.last for item in thing.items)
    if not are_two_values or first.value == second.value or summary.parts[0] not in (first.value, second.value):
        return None
    counts_the_second = summary.parts[0] == second.value
    if not uses_rules:
        weights = sizes.weights(thing.name)
        return Sum(constant(Fraction(weights.get(first.value.detail, 0), sum(weights.values()))), counts_the_second)
    return Sum(first.weight, counts_the_second) if first.weight and second.is_rest else None
