"""A sheet's dice, spinners and bags in Python, and the table calls that use them.

The calls take from a seed's stream just what those in `play/machine.py` do, so one seed gives the same games.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.syntax import ZERO, Expression, constant
from oddsmith._rulesheets.play.program import name_of
from oddsmith._rulesheets.python.expressions import Expressions, Grip
from oddsmith._rulesheets.python.plan import Plan
from oddsmith._rulesheets.python.text import WIDTH, literal, tuple_of
from oddsmith._rulesheets.syntax import Choose, Draw, Item, Roll, Thing

_ONE = constant(1)
_LONGEST_RANGE_IN_FULL = 12
_RANKS = '(*range(2, 11), "J", "Q", "K", "A")'
_DECKS = {
    None: f'tuple(f"{{rank}}{{suit}}" for rank in {_RANKS} for suit in "CDHS")',
    "ranks": f"tuple(rank for rank in {_RANKS} for _ in range(4))",
    "suits": '("clubs", "diamonds", "hearts", "spades") * 13',
}


def call_of(step: Roll | Draw | Choose, method: str, *arguments: str) -> str:
    """A step's call to the table, which is hidden if the step is secret."""
    return f"table.{method}({', '.join([*arguments, *(['hidden=True'] if step.is_secret else [])])})"


class Things:
    """A thing is a constant, or a property if it depends on the rules. It is written only if it is used."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.used: dict[str, str] = {}
        """The Python for each thing, by its name in the sheet."""
        self._bags = {name: bag for bag, name in plan.bags.items()}
        self.say = Expressions(plan, self._spelled)
        self.mentioned: set[str] = set()
        """The names that have been read or set since this was last emptied."""

    def _spelled(self, name: str) -> str:
        if name in self._plan.fields:
            return f"self.{self._plan.fields[name]}"
        if name in self._plan.fixed_bags:
            return self.first_value(name)
        self.mentioned.add(name)
        return self._plan.locals[name]

    def name(self, name: str) -> str:
        """A name or a bag, as the steps call it."""
        return self.say.text(name_of(name))

    def first_value(self, name: str) -> str:
        """What a name or a bag starts as."""
        if name not in self._bags:
            return literal(self._plan.program.first_values[name])
        thing = self._plan.sheet.thing(self._bags[name])
        return self._called(thing) if thing.items or thing.kind == "deck" else "()"

    def _called(self, thing: Thing) -> str:
        plan = self._plan
        if thing.name not in self.used and _uses_rules(thing.items):
            name = f"full_{thing.name}" if thing.kind == "bag" else thing.name
            self.used[thing.name] = "self." + plan.inside.new(name, f"{thing.name}_{thing.kind}")
        elif thing.name not in self.used:
            self.used[thing.name] = plan.outside.new(thing.name.upper())
        return self.used[thing.name]

    def order(self, bag: str) -> str:
        """The last argument of `put_in`: the items on a bag's own line, even any that it starts without."""
        thing = self._plan.sheet.thing(bag)
        if _uses_rules(thing.items) or any(
            item.weight and not self._plan.sizes.count(item.weight) for item in thing.items
        ):
            return f", order={self.say.together(thing.items)}"
        return f", order={self._called(thing)}" if thing.items or thing.kind == "deck" else ""

    def rolled(self, roll: Roll) -> str:
        """The call that rolls, flips or spins."""
        thing, sizes = self._plan.sheet.thing(roll.thing), self._plan.sizes
        times = roll.times and self.say.count(roll.times)
        if roll.times and roll.name in self._plan.sums:
            return self._summed(roll, roll.times)
        if sides := self._sides(thing):
            parts = [times, None if sides == "6" else sides, "sort=True" if times and sizes.is_sorted(roll) else None]
            return call_of(roll, "dice" if times else "roll", *filter(None, parts))
        if times and thing.kind == "die" and _uses_rules(thing.items):
            return f"roll_many(table, {self._called(thing)}, {times}{', hidden=True' if roll.is_secret else ''})"
        is_coin = not _uses_rules(thing.items) and list(sizes.weights(thing.name).items()) == [
            ("heads", 1),
            ("tails", 1),
        ]
        one = (
            f'"heads" if {call_of(roll, "flip")} else "tails"'
            if is_coin
            else call_of(roll, "pick", self._called(thing))
        )
        return f"tuple({one} for _ in range({times}))" if times else one

    def _summed(self, roll: Roll, times: Expression) -> str:
        chance, counts_the_second = self._plan.sums[roll.name]
        if chance is None:
            sides = self._sides(self._plan.sheet.thing(roll.thing))
            return call_of(roll, "total", self.say.count(times), *([sides] if sides and sides != "6" else []))
        is_even = chance == constant(Fraction(1, 2))
        call = call_of(roll, "count", self.say.count(times), *([] if is_even else [self.say.text(chance)]))
        return f"{self.say.count(times, Grip.SUM)} - {call}" if counts_the_second else call

    def _sides(self, thing: Thing) -> str | None:
        """How many sides a die has, if it is an ordinary one whatever the rules."""
        if thing.kind != "die":
            return None
        if not _uses_rules(thing.items):
            return str(len(self._plan.sizes.weights(thing.name))) if self._plan.sizes.is_plain_die(thing.name) else None
        first, *others = thing.items
        is_plain = not others and first == Item(_ONE, first.last)
        return self.say.count(first.last) if is_plain and first.last else None

    def drawn(self, draw: Draw) -> str:
        """The call that draws. It leaves the bag as it is."""
        bag = self.name(self._plan.bags[draw.thing])
        if draw.count is None:
            return call_of(draw, "pick", bag)
        if draw.back == "each":
            return f"tuple({call_of(draw, 'pick', bag)} for _ in range({self.say.count(draw.count)}))"
        sort = ["sort=True"] if self._plan.sizes.is_sorted(draw) else []
        return call_of(draw, "draw", bag, self.say.count(draw.count), *sort)

    def contents(self, thing: Thing) -> str:
        """A bag is a tuple with like items together. Any other thing is a collection, or has weights."""
        if thing.kind == "deck":
            return _DECKS[self._plan.sizes.part_needed(thing.name)]
        is_bag = thing.kind == "bag"
        items = [replace(item, value=_plain(item.value), last=item.last and _plain(item.last)) for item in thing.items]
        needs_weights = thing.kind == "die" and _uses_rules(items)
        if not needs_weights and not any(item.weight or item.is_rest for item in items) and self._are_together(items):
            together = self.say.together(items)
            return f"tuple({together})" if is_bag and together.startswith("range") else together
        pairs = self._with_weights([each for item in items for each in _spread(item)])
        values = [item.value for item, _ in pairs]
        are_plain = all(value.kind == "value" for value in values) and not any(item.last for item, _ in pairs)
        if are_plain and len(set(values)) < len(values) and not _uses_rules(items):
            weights = self._plan.sizes.weights(thing.name)
            pairs = [(Item(constant(value)), constant(weight)) for value, weight in weights.items()]
        elif not are_plain or len(set(values)) < len(values):
            gathered = f"gathered({', '.join(self._pairs(pairs, is_bag=is_bag))})"
            return f"tuple({gathered}.elements())" if is_bag else gathered
        if not is_bag:
            return "{" + ", ".join(f"{self.say.text(item.value)}: {self.say.text(each)}" for item, each in pairs) + "}"
        runs = [
            self.say.together([item]) + ("" if weight == _ONE else f" * {self.say.count(weight, Grip.MINUS)}")
            for item, weight in pairs
        ]
        if len(" + ".join(runs)) <= WIDTH - 30 and sum(run.endswith(",)") for run in runs) <= 2:
            return " + ".join(runs)
        return tuple_of([run[1:-2] if run.endswith(",)") else f"*{run}" for run in runs])

    def _are_together(self, items: Sequence[Item]) -> bool:
        """Whether these items can be picked from as they stand: like ones are side by side, and not all are alike."""
        if len(items) == 1:
            return True
        values = [each.value for item in items for each in _spread(item) if not each.last]
        if any(value.kind != "value" for value in values) or any(each.last for item in items for each in _spread(item)):
            return False
        return 1 < len(set(values)) == len(list(groupby(values)))

    def _with_weights(self, items: Sequence[Item]) -> list[tuple[Item, Expression]]:
        """With `rest` as a sum, or as its value where it does not depend on the rules."""
        given = [_each(item, item.weight or _ONE) for item in items if not item.is_rest]
        sharing = [_each(item, _ONE) for item in items if item.is_rest]
        rest = Expression("arithmetic", (_ONE, *given), ("-",) * len(given))
        if sharing not in ([], [_ONE]):
            shares = Expression("arithmetic", tuple(sharing), ("+",) * (len(sharing) - 1))
            rest = Expression(
                "arithmetic", (rest, constant(len(sharing)) if set(sharing) == {_ONE} else shares), ("/",)
            )
        return [(item, rest if item.is_rest else item.weight or _ONE) for item in items]

    def _pairs(self, pairs: Sequence[tuple[Item, Expression]], *, is_bag: bool) -> Iterator[str]:
        for item, weight in pairs:
            said = self.say.count(weight) if is_bag else self.say.text(weight)
            if item.last:
                yield f"*((item, {said}) for item in {self.say.span(item)})"
            else:
                yield f"({self.say.text(item.value)}, {said})"


def _uses_rules(items: Sequence[Item]) -> bool:
    return any(part.names for item in items for part in (item.value, item.last, item.weight) if part)


def _plain(value: Expression) -> Expression:
    """`-1` is read as a subtraction from 0. This is the number itself."""
    return constant(evaluate(value, {})) if value.is_constant else value


def _spread(item: Item) -> list[Item]:
    """A short range, as its items."""
    first, last = item.value.detail, item.last and item.last.detail
    if not (isinstance(first, int) and isinstance(last, int)) or last - first >= _LONGEST_RANGE_IN_FULL:
        return [item]
    return [replace(item, value=constant(value), last=None) for value in range(first, last + 1)]


def _each(item: Item, weight: Expression) -> Expression:
    """What all the numbers of a range weigh together."""
    if item.last is None:
        return weight
    length = Expression("call", (Expression("arithmetic", (item.last, item.value, _ONE), ("-", "+")), ZERO), "max")
    return length if weight == _ONE else Expression("arithmetic", (length, weight), ("*",))
