"""Puts together the outcomes of a chance call that the rules cannot tell apart, and gives one real outcome for each.

Several dice or cards are never listed one throw at a time. Their faces or items are sorted into classes that read
alike, and then the throws of those classes are listed: in any order, if the order is never read.
"""

import math
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from oddsmith._exact.outlooks.keys import Keys, NoKey, have_ties
from oddsmith._exact.outlooks.looks import IN_ANY_ORDER, STOPS, WHOLE, Reading, together
from oddsmith._rules.chances import Chance, Dice, Outcomes
from oddsmith._rules.picks import Draw
from oddsmith._rules.sums import Total
from oddsmith._values import order

_MOST_TO_SORT = 100_000


class Groups(NamedTuple):
    """How many groups there are, or at least 2**64, and a way to list each one's outcome and weight."""

    size: int
    outcomes: Callable[[], Outcomes]
    listed_for: Callable[[Any], object] = lambda outcome: outcome
    """Gives the outcome that is listed for any other one's group."""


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
    return Groups(
        len(firsts),
        lambda: zip(firsts.values(), weights.values(), strict=True),
        lambda outcome: firsts.get(Keys(lasting).of(outcome, reading), outcome),
    )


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


class _Classes(NamedTuple):
    """The places of the items that read alike, and whether the order in which items come is never read."""

    places: list[list[int]]
    in_any_order: bool

    def of(self, place: int) -> int:
        return next(number for number, places in enumerate(self.places) if place in places)


def _classes(items: Sequence[object], reading: Reading, lasting: Container[int], sort: bool) -> _Classes:
    """If a sorted throw is read in order, each class must be one stretch of the sorted items, to have a place in it."""
    of_each = _of_each_item(reading)
    item_keys, are_plain = [], True
    for item in items:
        keys = Keys(lasting)
        item_keys.append(keys.of(item, of_each))
        are_plain &= keys.are_plain
    are_plain = are_plain and not have_ties(items, any(look.detail == STOPS for look in reading))
    in_any_order = are_plain and all(look.kind in IN_ANY_ORDER for look in reading)
    if sort and not in_any_order:
        return _Classes([list(stretch) for _, stretch in groupby(range(len(items)), item_keys.__getitem__)], False)
    places: dict[Hashable, list[int]] = {}
    for place, key in enumerate(item_keys):
        places.setdefault(key, []).append(place)
    return _Classes(list(places.values()), in_any_order)


def _of_dice(dice: Dice, reading: Reading, lasting: Container[int]) -> Groups | None:
    number, sides = dice.number, dice.sides
    kinds = {look.kind for look in reading} - {"len", "append"}
    if kinds == {"sum"}:
        total = Total(number, sides)
        return Groups(
            total.count(),
            lambda: ((total.example(each), ways) for each, ways in total.outcomes()),
            lambda faces: total.example(sum(faces)),
        )
    if sides > _MOST_TO_SORT:
        return None
    if kinds in ({"max"}, {"min"}):  # The nth face from the far end is the extreme in n^dice - (n - 1)^dice ways.
        extreme, faces = (max, range(1, sides + 1)) if "max" in kinds else (min, range(sides, 0, -1))
        return Groups(
            sides,
            lambda: (((face,) * number, (at + 1) ** number - at**number) for at, face in enumerate(faces)),
            lambda thrown: (extreme(thrown),) * number,
        )
    classes = _classes(range(1, sides + 1), reading, lasting, dice.sort)
    throws = Dice(number, len(classes.places), dice.sort or classes.in_any_order)
    if throws.count() == dice.count():
        return None

    def least_faces(chosen: Iterable[int]) -> tuple[int, ...]:
        """The classes are in order of these, so a sorted throw stays sorted."""
        return tuple([classes.places[each][0] + 1 for each in (sorted(chosen) if throws.sort else chosen)])

    def outcomes() -> Outcomes:
        for throw, ways in throws.outcomes():
            assert isinstance(throw, tuple)
            chosen = [face - 1 for face in throw]
            yield least_faces(chosen), ways * math.prod([len(classes.places[each]) for each in chosen])

    return Groups(throws.count(), outcomes, lambda thrown: least_faces(classes.of(face - 1) for face in thrown))


def _of_draw(draw: Draw, reading: Reading, lasting: Container[int]) -> Groups | None:
    if len(draw.items) > _MOST_TO_SORT:
        return None
    items = sorted(draw.items, key=order) if draw.sort else draw.items
    classes = _classes(items, reading, lasting, draw.sort)
    hands = Draw(dict(enumerate(map(len, classes.places))), draw.number, draw.sort or classes.in_any_order)
    if hands.count() >= draw.count():
        return None

    def dealt(hand: Any) -> tuple[object, ...]:
        """A different item for each time that a hand has a class."""
        places = [classes.places[each][hand[:at].count(each)] for at, each in enumerate(hand)]
        return tuple([items[place] for place in (sorted(places) if draw.sort else places)])

    def listed_for(drawn: Sequence[object]) -> tuple[object, ...]:
        whole = Keys(lasting).whole
        item_keys = list(map(whole, items))
        hand = [classes.of(item_keys.index(key)) for key in map(whole, drawn) if key in item_keys]
        return dealt(sorted(hand) if hands.sort else hand) if len(hand) == len(drawn) else tuple(drawn)

    return Groups(hands.count(), lambda: ((dealt(hand), ways) for hand, ways in hands.outcomes()), listed_for)
