"""Puts together the outcomes of a chance call that the rules cannot tell apart, and gives one real outcome for each.

Several dice or cards are never listed one throw at a time. Their faces or items are sorted into classes that read
alike, and then the throws of those classes are listed: in any order, if the order is never read.
"""

import math
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from oddsmith._exact.outlooks.keys import Keys, NoKey
from oddsmith._exact.outlooks.readings import IN_ANY_ORDER, WHOLE, Reading, together
from oddsmith._rules.chances import Chance, Dice, Outcomes
from oddsmith._rules.picks import Draw
from oddsmith._rules.sums import Total
from oddsmith._values import order

_MOST_TO_SORT = 100_000
_Classes = list[list[Any]]


class Groups(NamedTuple):
    """How many groups there are, or at least 2**64, and a way to list each one's outcome and weight."""

    size: int
    outcomes: Callable[[], Outcomes]


def groups_of(chance: Chance, reading: Reading, lasting: Container[int]) -> Groups:
    """The groups of a call's outcomes. Their weights are in proportion to their chances."""
    singly = Groups(chance.count(), chance.outcomes)
    if reading is WHOLE:
        return singly
    try:
        if isinstance(chance, Dice) and chance.call == "dice" and chance.number:
            return _of_dice(chance, reading, lasting) or singly
        if isinstance(chance, Draw):
            return _of_draw(chance, reading, lasting) or singly
        return _gathered(chance.outcomes(), reading, lasting) if singly.size <= _MOST_TO_SORT else singly
    except NoKey:
        return singly


def _gathered(outcomes: Outcomes, reading: Reading, lasting: Container[int]) -> Groups:
    firsts: dict[Hashable, object] = {}
    weights: Counter[Hashable] = Counter()
    for outcome, weight in outcomes:
        key = Keys(lasting).of(outcome, reading)
        firsts.setdefault(key, outcome)
        weights[key] += weight
    return Groups(len(firsts), lambda: zip(firsts.values(), weights.values(), strict=True))


def _of_each_item(reading: Reading) -> Reading:
    """All that a reading of a tuple may read of any one item."""
    parts = []
    for look in reading:
        if look.kind == "item" and isinstance(look.detail, slice):
            parts.append(_of_each_item(look.then))
        elif look.kind in ("each", "bag", "item"):
            parts.append(look.then)
        elif look.kind not in ("len", "append"):
            return WHOLE
    return together(parts)


def _classes(items: Iterable[object], reading: Reading, lasting: Container[int], sort: bool) -> tuple[_Classes, bool]:
    """The items that read alike, and whether their order is never read.

    If a sorted throw is read in order, each class must be one stretch of the sorted items, or it would have no place.
    """
    of_each = _of_each_item(reading)
    keyed, are_plain = [], True
    for item in items:
        keys = Keys(lasting)
        keyed.append((keys.of(item, of_each), item))
        are_plain &= keys.are_plain
    in_any_order = are_plain and all(look.kind in IN_ANY_ORDER for look in reading)
    if sort and not in_any_order:
        return [[item for _, item in stretch] for _, stretch in groupby(keyed, lambda each: each[0])], False
    classes: dict[Hashable, list[Any]] = {}
    for key, item in keyed:
        classes.setdefault(key, []).append(item)
    return list(classes.values()), in_any_order


def _of_dice(dice: Dice, reading: Reading, lasting: Container[int]) -> Groups | None:
    number, sides = dice.number, dice.sides
    kinds = {look.kind for look in reading} - {"len", "append"}
    if kinds == {"sum"}:
        total = Total(number, sides)
        return Groups(total.count(), lambda: ((total.example(each), ways) for each, ways in total.outcomes()))
    if sides > _MOST_TO_SORT:
        return None
    if kinds in ({"max"}, {"min"}):  # The nth face from the far end is the extreme in n^dice - (n - 1)^dice ways.
        faces = range(1, sides + 1) if "max" in kinds else range(sides, 0, -1)
        return Groups(
            sides, lambda: (((face,) * number, (at + 1) ** number - at**number) for at, face in enumerate(faces))
        )
    classes, in_any_order = _classes(range(1, sides + 1), reading, lasting, dice.sort)
    throws = Dice(number, len(classes), dice.sort or in_any_order)
    if throws.count() == dice.count():
        return None

    def outcomes() -> Outcomes:
        for throw, ways in throws.outcomes():
            assert isinstance(throw, tuple)
            chosen = [classes[each - 1] for each in throw]  # The classes are in order of their least faces.
            yield tuple([each[0] for each in chosen]), ways * math.prod(map(len, chosen))

    return Groups(throws.count(), outcomes)


def _of_draw(draw: Draw, reading: Reading, lasting: Container[int]) -> Groups | None:
    if len(draw.items) > _MOST_TO_SORT:
        return None
    items = sorted(draw.items, key=order) if draw.sort else draw.items
    classes, in_any_order = _classes(items, reading, lasting, draw.sort)
    hands = Draw(dict(enumerate(map(len, classes))), draw.number, draw.sort or in_any_order)
    if hands.count() >= draw.count():
        return None
    are_all_single = len(classes) == len(items)

    def outcomes() -> Outcomes:
        for hand, ways in hands.outcomes():
            assert isinstance(hand, tuple)
            cards = [items[each] for each in hand] if are_all_single else _dealt(hand, classes)
            yield tuple(sorted(cards, key=order) if draw.sort else cards), ways

    return Groups(hands.count(), outcomes)


def _dealt(hand: Sequence[int], classes: _Classes) -> list[object]:
    """A different item for each time that a hand has a class."""
    return [classes[each][hand[:at].count(each)] for at, each in enumerate(hand)]
