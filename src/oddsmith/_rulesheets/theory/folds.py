"""Counts the ways in which a list can come out, as far as its readings can tell, without listing them.

A list is built up a piece at a time. Each reading keeps a short `so_far`, and lists whose readings have the same
`so_far` are counted together, since whatever follows will do the same to both. One of them is kept as an example.
So 100 tosses that are read for their longest run take a few thousand cases at each toss, and not 2¹⁰⁰.

The invariant: the weights are in proportion to the chances, and an example has the readings of all that it stands for.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from oddsmith._progress import check_time
from oddsmith._questions.cards import is_card
from oddsmith._rulesheets.play import play_mistakes as slips
from oddsmith._rulesheets.play.bags import Item
from oddsmith._rulesheets.play.formulas import sized
from oddsmith._rulesheets.theory.readings import Reading, alike
from oddsmith._values import Number

_MOST_WORK, _COST_OF_A_NEW_MOVE, _ITEMS_IN_A_STEP, _BITS_IN_A_STEP = 4_000_000, 3, 20, 2_000
_BY_VALUE, _OF_NUMBERS = ("kinds", "alike", "sorted"), ("total", "product", "largest", "smallest")
_Example = tuple["_Example", Item, int] | None
"""An earlier list, and so many of one more item."""
_SoFar = tuple[Any, ...]
_Key = TypeVar("_Key")


@dataclass(slots=True)
class _Count:
    """The weight of the lists that are counted together, and one of them."""

    weight: int
    example: _Example


_ByLength = dict[tuple[int, _SoFar], _Count]


class Case(NamedTuple):
    """One way in which the readings can come out."""

    values: tuple[Hashable, ...]
    weight: int
    example: tuple[Item, ...]


def cases(weights: Mapping[Item, Number], length: int, readings: Sequence[Reading], *, is_drawn: bool) -> list[Case]:
    """The cases for so many rolls, or for so many items drawn from a bag that has these counts."""
    readings = [_safe(reading, weights) for reading in readings]
    groups = alike(list(weights), lambda item: tuple(reading.of_item(item) for reading in readings))
    scale = math.lcm(*(weight.denominator for weight in weights.values()))
    whole = {first: int(sum(map(weights.__getitem__, group)) * scale) for first, group in groups.items()}
    keeps_every_item = any(each.kind in ("sorted", "whole") and not each.side for each in readings)
    if keeps_every_item and math.comb(len(whole), min(length, len(whole))) * _ITEMS_IN_A_STEP > _MOST_WORK:
        raise slips.too_many_lists()  # As the count itself would, but only after some seconds.
    fold = _Fold(whole, length, readings, is_drawn)
    is_quicker_by_kind = is_drawn or len(whole) <= 2 or any(reading.kind in _BY_VALUE for reading in readings)
    return fold.by_kind() if is_quicker_by_kind and not any(each.is_in_order for each in readings) else fold.in_order()


def _safe(reading: Reading, items: Mapping[Item, Number]) -> Reading:
    """A word has no total and a joker no suit. The step that asks for one must be given them, so that it can say so."""
    if reading.side and not all(map(is_card, items)):
        return Reading("whole" if reading.is_in_order else "sorted")
    has_words = reading.kind in _OF_NUMBERS and not all(isinstance(reading.of_item(item), Number) for item in items)
    return reading._replace(kind="sorted") if has_words else reading


def _first(reading: Reading) -> Hashable:
    firsts = {"total": 0, "count": 0, "product": 1, "run": (None, 0, 0), "run of": (0, 0), "item": (0, None)}
    return (0, frozenset()) if reading.kind in _BY_VALUE else {**firsts, "whole": ()}.get(reading.kind)


def _after(reading: Reading, so_far: Any, value: Any, times: int) -> Any:
    """A reading's `so_far` after so many more of one value. One that depends on order gets them one at a time."""
    match reading.kind:
        case "total" | "count":
            return so_far + value * times
        case "product":
            for _ in range(times):
                so_far = sized(so_far * value)
        case "largest" | "smallest":
            so_far = value if so_far is None else (max if reading.kind == "largest" else min)(so_far, value)
        case "run":
            last, run, longest = so_far
            run = run + 1 if value == last else 1
            return value, run, max(run, longest)
        case "run of":
            run = so_far[0] + 1 if value else 0
            return run, max(run, so_far[1])
        case "item":
            place, found = so_far
            if place != reading.wanted:
                return place + 1, value if place + 1 == reading.wanted else found
        case "whole":
            return (*so_far, value)
        case _:  # What the values that are over with have given, and the count of each value that may come again.
            counts = dict(so_far[1])
            counts[value] = 1 if reading.kind == "kinds" else counts.get(value, 0) + times
            return so_far[0], frozenset(counts.items())
    return so_far


def _settled(reading: Reading, so_far: Any, over: set[Hashable] | None) -> Any:
    """A `so_far` once some values, or all, will not come again."""
    if reading.kind not in ("kinds", "alike"):
        return so_far
    counts = [count for value, count in so_far[1] if over is None or value in over]
    given = so_far[0] + len(counts) if reading.kind == "kinds" else max([so_far[0], *counts])
    return given, frozenset(each for each in so_far[1] if over is not None and each[0] not in over)


def _last(reading: Reading, so_far: Any) -> Any:
    if reading.kind in ("kinds", "alike"):
        return _settled(reading, so_far, None)[0]
    return so_far[-1] if reading.kind in ("run", "run of", "item", "sorted") else so_far


class _Fold:
    """One count, with its limit on work."""

    def __init__(self, weights: Mapping[Item, int], length: int, readings: Sequence[Reading], is_drawn: bool) -> None:
        self._weights, self._length, self._readings, self._is_drawn = weights, length, readings, is_drawn
        self._values = {item: [reading.of_item(item) for reading in readings] for item in weights}
        self._first: _SoFar = tuple(map(_first, readings))
        self._cost = 1 + length * sum(weights.values()).bit_length() // _BITS_IN_A_STEP
        """Of one step, which is more when the weights are long."""
        self._work = 0

    def _charge(self, steps: int) -> None:
        self._work += steps
        if self._work > _MOST_WORK:
            raise slips.too_many_lists()

    def _with(self, so_far: _SoFar, item: Item, times: int) -> _SoFar:
        check_time()
        self._charge(_COST_OF_A_NEW_MOVE * (1 + len(so_far)))
        parts = zip(self._readings, so_far, self._values[item], strict=True)
        return tuple([_after(reading, each, value, times) for reading, each, value in parts])

    def in_order(self) -> list[Case]:
        """An item at a time. A case is numbered when first met, and its moves are worked out only once."""
        left = tuple(self._weights.values()) if self._is_drawn else ()
        met: list[tuple[_SoFar, tuple[int, ...]]] = [(self._first, left)]
        numbers = {met[0]: 0}
        moves: dict[int, list[tuple[int, Item, int]]] = {}
        now = {0: _Count(1, None)}
        for _ in range(self._length):
            self._charge(len(now) * len(self._weights) * self._cost)
            later: dict[int, _Count] = {}
            for number, count in now.items():
                if number not in moves:
                    moves[number] = []
                    for case, item, ways in self._moves(*met[number]):
                        if numbers.setdefault(case, len(met)) == len(met):
                            met.append(case)
                        moves[number].append((numbers[case], item, ways))
                for target, item, ways in moves[number]:
                    if target in later:
                        later[target].weight += count.weight * ways
                    else:
                        later[target] = _Count(count.weight * ways, (count.example, item, 1))
            now = later
        return self._finished((met[number][0], count) for number, count in now.items())

    def _moves(
        self, so_far: _SoFar, left: tuple[int, ...]
    ) -> Iterator[tuple[tuple[_SoFar, tuple[int, ...]], Item, int]]:
        for at, (item, weight) in enumerate(self._weights.items()):
            if not self._is_drawn:
                yield (self._with(so_far, item, 1), left), item, weight
            elif left[at]:
                self._charge(len(left) // _ITEMS_IN_A_STEP)
                yield (self._with(so_far, item, 1), (*left[:at], left[at] - 1, *left[at + 1 :])), item, left[at]

    def by_kind(self) -> list[Case]:
        """A kind of item at a time, choosing how many of it there are. A case is its length and its `so_far`.

        Of m kinds that could change places, it matters only that some j come up, which they can in C(m, j) ways.
        So the 365 birthdays take no more steps than there are people.
        """
        now = {(0, self._first): _Count(1, None)}
        to_come = Counter(pair for values in self._values.values() for pair in enumerate(values))
        room = sum(self._weights.values())
        for group in self._groups():
            room -= sum(map(self._weights.__getitem__, group))
            least = self._length - room if self._is_drawn else (0 if room else self._length)
            to_come.subtract(pair for item in group for pair in enumerate(self._values[item]))
            later: _ByLength = {}
            for used in range(min(len(group), self._length) + 1):
                item = group[max(used, 1) - 1]
                if used:
                    now = self._with_some(now, item, least if used == len(group) else 0)
                over = [{value} if not to_come[at, value] else set() for at, value in enumerate(self._values[item])]
                settled = self._without_open_counts(now, over)
                if used:
                    now = settled
                for (length, so_far), count in settled.items():
                    if length >= least:
                        _add(later, (length, so_far), count.weight * math.comb(len(group), used), count.example)
            now = later
        return self._finished((so_far, count) for (_, so_far), count in now.items())

    def _groups(self) -> list[list[Item]]:
        """Kinds that could change places. Those that share a value come together, so that it is soon over with."""
        by_value = [at for at, reading in enumerate(self._readings) if reading.kind in ("kinds", "alike")]
        sharing = Counter((at, values[at]) for values in self._values.values() for at in by_value)

        def role(item: Item) -> Hashable:
            if any(sharing[at, self._values[item][at]] > 1 for at in by_value):
                return item
            return self._weights[item], *(value for at, value in enumerate(self._values[item]) if at not in by_value)

        widest = max(by_value, key=lambda at: sum(place == at for place, _ in sharing), default=None)
        runs = alike(list(self._weights), lambda item: widest is None or self._values[item][widest])
        return list(alike([item for run in runs.values() for item in run], role).values())

    def _with_some(self, now: _ByLength, item: Item, least: int) -> _ByLength:
        """The cases with one or more of an item added, so as to be at least so long."""
        later: _ByLength = {}
        moves: dict[Hashable, _SoFar] = {}
        size = self._weights[item]
        for (length, so_far), count in now.items():
            free = self._length - length
            choices = range(max(1, least - length), (min(free, size) if self._is_drawn else free) + 1)
            self._charge(2 * len(choices) * self._cost**2)
            for times in choices:
                if (so_far, times) not in moves:
                    moves[so_far, times] = self._with(so_far, item, times)
                ways = math.comb(size, times) if self._is_drawn else math.comb(free, times) * size**times
                _add(later, (length + times, moves[so_far, times]), count.weight * ways, (count.example, item, times))
        return later

    def _without_open_counts(self, now: _ByLength, over: Sequence[set[Hashable]]) -> _ByLength:
        self._charge(len(now))
        if not any(
            values and each.kind in ("kinds", "alike") for each, values in zip(self._readings, over, strict=True)
        ):
            return now
        later: _ByLength = {}
        self._charge(len(now) * _COST_OF_A_NEW_MOVE * len(over))
        for (length, so_far), count in now.items():
            _add(later, (length, tuple(map(_settled, self._readings, so_far, over))), count.weight, count.example)
        return later

    def _finished(self, ends: Iterator[tuple[_SoFar, _Count]]) -> list[Case]:
        merged: dict[tuple[Hashable, ...], _Count] = {}
        for so_far, count in ends:
            _add(merged, tuple(map(_last, self._readings, so_far)), count.weight, count.example)
        self._charge(len(merged) * (_ITEMS_IN_A_STEP + self._length // _ITEMS_IN_A_STEP))
        return [Case(values, count.weight, _listed(count.example)) for values, count in merged.items()]


def _add(cases: dict[_Key, _Count], key: _Key, weight: int, example: _Example) -> None:
    cases.setdefault(key, _Count(0, example)).weight += weight


def _listed(example: _Example) -> tuple[Item, ...]:
    items: list[Item] = []
    while example:
        example, item, times = example
        items += [item] * times
    return tuple(reversed(items))
