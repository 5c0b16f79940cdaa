"""Roughly how many ways some steps can go, with the rules as the sheet has them. It decides how they are written."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property

from oddsmith._questions.syntax import Expression
from oddsmith._rulesheets.play.formulas import formula
from oddsmith._rulesheets.play.play_mistakes import BadStep
from oddsmith._rulesheets.syntax import (
    Choose,
    Draw,
    If,
    Remove,
    Repeat,
    Roll,
    Set,
    Sheet,
    Step,
    expressions_of,
    how_many,
    walk,
)
from oddsmith._rulesheets.things import contents
from oddsmith._values import Number, Result

FEW = 5_000
"""So many ways are quick to list in one turn."""
WORTH_SHORTENING = 36
"""A list with more ways than two dice have is sorted or added up, where it can be."""
_COUNTLESS, _A_GUESS = 10**12, 3
_IN_ORDER = ("item", "run", "run of")


class Sizes:
    """The sheet's Results line must be complete. `sums` are the names of the lists that are rolled as one number."""

    def __init__(self, sheet: Sheet, sums: Collection[str] = ()) -> None:
        self._sheet, self._sums = sheet, sums
        self.rules = sheet.rule_values
        self._weights: dict[str, dict[Result, Number]] = {}
        self._ways_of: dict[int, int] = {}
        self._parts = {thing.name: self._part_needed(thing.name) for thing in sheet.things if thing.kind == "deck"}

    def weights(self, thing: str) -> dict[Result, Number]:
        """A thing's different items, with their weights."""
        if thing not in self._weights:
            weights: dict[Result, Number] = {}
            for item, weight in contents(self._sheet.thing(thing), self.rules):
                weights[item] = weights.get(item, 0) + weight
            self._weights[thing] = {item: weight for item, weight in weights.items() if weight}
        return self._weights[thing]

    def is_plain_die(self, thing: str) -> bool:
        """Whether the table rolls it as a die: its faces are 1, 2, 3 and so on."""
        faces = list(self.weights(thing).items())
        return self._sheet.thing(thing).kind == "die" and faces == [(face + 1, 1) for face in range(len(faces))]

    def count(self, expression: Expression | None) -> int | None:
        """How many, if that depends on nothing but the rules."""
        if expression is None:
            return 1
        with suppress(BadStep):
            if expression.names <= self.rules.keys() and isinstance(count := formula(expression)(self.rules), int):
                return max(count, 0)
        return None

    @cached_property
    def _readers(self) -> dict[str, list[Expression | None]]:
        readers: dict[str, list[Expression | None]] = {name: [None] for name in self._sheet.results}

        def visit(part: Expression, around: Expression | None) -> None:
            if part.kind == "name":
                readers.setdefault(part.detail, []).append(around)
            for inner in part.parts:
                visit(inner, part if part.kind == "summary" and inner is part.parts[-1] else None)

        for _, expression, _ in expressions_of(self._sheet.steps):
            visit(expression, None)
        return readers

    def readers(self, name: str) -> list[Expression | None]:
        """The summary around each use of a name. It is None for any other use, such as being a result."""
        return self._readers.get(name, [])

    def is_unordered(self, name: str) -> bool:
        """Whether nothing depends on the order of a list."""
        if not all(each and each.detail not in _IN_ORDER for each in self.readers(name)):
            return False
        cards = [each for each in self.readers(name) if each and each.detail in ("ranks", "suits")]
        steps = [step for step in walk(self._sheet.steps) if isinstance(step, Set)]
        around = [part for _, whole, _ in expressions_of(self._sheet.steps) for part in whole.walk()] if cards else []
        counted = [
            part.parts[-1]
            for part in around
            if part.kind == "summary" and part.detail not in (*_IN_ORDER, "ranks", "suits")
        ]
        copies = [step for step in steps if step.value in cards and self._is_only_counted(step.name)]
        return len(cards) == sum(each in cards for each in counted) + len(copies)

    def _is_only_counted(self, name: str) -> bool:
        return all(each and each.detail not in (*_IN_ORDER, "ranks", "suits") for each in self.readers(name))

    def is_an_album(self, bag: str) -> bool:
        """Whether all that matters about a bag is how many kinds it holds, so that doubles need not be kept."""
        uses = [step for step in walk(self._sheet.steps) if isinstance(step, Draw | Remove) and step.thing == bag]
        return not uses and all(each and each.detail == "kinds" for each in self.readers(bag))

    def is_sorted(self, step: Roll | Draw) -> bool:
        """Whether a list is worth sorting, and can be."""
        can_be = self.is_plain_die(step.thing) if isinstance(step, Roll) else step.back != "each"
        return can_be and self.ways_in_order(step) > WORTH_SHORTENING and self.is_unordered(step.name)

    def ways_in_order(self, step: Roll | Draw) -> int:
        """For a list that is neither sorted nor cut down."""
        return _power(max(len(self.weights(step.thing)), 2), self._how_many(step))

    def _how_many(self, step: Roll | Draw) -> int:
        count = self.count(how_many(step))
        return _A_GUESS if count is None else count

    def part_needed(self, deck: str) -> str | None:
        """`ranks` or `suits`, if a deck has many hands and nothing else is read. The same places are then drawn."""
        return self._parts.get(deck)

    def _part_needed(self, deck: str) -> str | None:
        """A deck lies in order of rank, so taking out a rank leaves the ranks that taking out the card would. That is
        not so for suits, so those serve only if nothing is drawn from what is left.
        """
        steps = list(walk(self._sheet.steps))
        uses = [step for step in steps if getattr(step, "thing", None) == deck]
        draws = [step for step in uses if isinstance(step, Draw)]
        names = {step.name for step in draws}
        looped = [inner for step in steps if isinstance(step, Repeat) for inner in walk(step.steps) if inner in draws]
        if self.readers(deck) or any(hasattr(each, "item") for each in uses):
            return None
        if any(getattr(step, "name", None) in names and step not in draws for step in steps):
            return None
        if not looped and math.prod(map(self.ways_in_order, draws)) <= FEW:
            return None
        parts = {each and each.detail for name in names for each in self.readers(name)}
        is_always_full = all(step.back != "never" for step in draws) or (len(draws) == 1 and not looped)
        return "ranks" if parts == {"ranks"} else "suits" if parts == {"suits"} and is_always_full else None

    def ways(self, steps: Sequence[Step], apart: frozenset[int] = frozenset()) -> int:
        """Leaving out the loops that are `apart`, by their `id`."""
        return min(math.prod(self._ways(step, apart) for step in steps if id(step) not in apart), _COUNTLESS)

    def _ways_of_a_call(self, step: Roll | Draw) -> int:
        kinds, count = max(len(self.weights(step.thing)), 2), self._how_many(step)
        if step.name in self._sums:
            return max(2, count * (kinds - 1) + 1)
        kinds = {"ranks": 13, "suits": 4, None: kinds}[self.part_needed(step.thing)]
        if not self.is_sorted(step):
            return max(2, _power(kinds, count))
        are_different = isinstance(step, Draw) and kinds == sum(self.weights(step.thing).values())
        among = kinds if are_different else kinds + count - 1
        return max(2, min(math.comb(among, max(0, min(count, among - count, 40))), _COUNTLESS))

    def _ways(self, step: Step, apart: frozenset[int]) -> int:
        match step:
            case Roll() | Draw():
                if id(step) not in self._ways_of:
                    self._ways_of[id(step)] = self._ways_of_a_call(step)
                return self._ways_of[id(step)]
            case Choose():
                return sum((self.count(each.last) or _A_GUESS) if each.last else 1 for each in step.options) + 1
            case If():
                return max(self.ways(branch.steps, apart) for branch in step.branches)
            case Repeat():
                rounds = self.count(step.times) if step.times else None
                return _power(self.ways(step.steps, apart), _COUNTLESS if rounds is None else rounds)
        return 1


def _power(ways: int, times: int) -> int:
    return int(min(ways ** min(times, 40), _COUNTLESS))
