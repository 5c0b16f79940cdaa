"""A sheet with its rules filled in, as a flat list of orders. Each analysis takes a program and gives a better one.

An order is one of the sheet's own simple steps, or one of the kinds below. Play goes from each to the next, unless
it says otherwise.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from oddsmith._questions.syntax import Expression
from oddsmith._rulesheets.play.bags import Bag, Item
from oddsmith._rulesheets.syntax import Change, Choose, Draw, Line, Put, Refill, Remove, Roll, Set, Sheet, Show
from oddsmith._values import Number


@dataclass(frozen=True)
class Check(Line):
    """Goes to `otherwise` unless the condition holds. That matters only to the orders that it `guards`."""

    condition: Expression
    otherwise: int
    guards: range


@dataclass(frozen=True)
class Jump(Line):
    """Goes to another order. One that `leaves` a loop is the sheet's own step, and not just the end of a block."""

    to: int
    leaves: bool = False


@dataclass(frozen=True)
class Rounds(Line):
    """Sets the name that counts down a loop's rounds."""

    name: str
    value: Expression


@dataclass(frozen=True)
class Head(Line):
    """The start of a round of a loop, where a turn ends. The loop's `body` runs from here to its last order."""

    body: range
    is_counted: bool


@dataclass(frozen=True)
class Tally(Line):
    """Adds to some results, in place of a name that no step reads."""

    results: tuple[str, ...]
    amount: Expression


@dataclass(frozen=True)
class Stop(Line):
    """Ends the game, with a formula for each result. One that is a tally has its formula added to it."""

    results: Mapping[str, Expression]


@dataclass(frozen=True)
class Shift:
    """Counters that may all be lowered by a multiple of `period`, so long as they stay above any `floor`."""

    names: tuple[str, ...]
    floor: Number | None
    period: int
    owed: Mapping[str, Number]
    """What each tally gains for every 1 that they are lowered by."""


Simple = Roll | Draw | Put | Remove | Refill | Set | Change | Choose | Show
Order = Simple | Check | Jump | Rounds | Head | Tally | Stop
Contents = tuple[tuple[Item, Number], ...]
"""The different items of a die, coin or spinner, with their weights."""


@dataclass(frozen=True, eq=False)
class Program:
    """No order ever moves: one that is left out becomes a jump to the next."""

    sheet: Sheet
    orders: tuple[Order, ...]
    wheels: Mapping[str, Contents]
    """What each Roll's thing can give."""
    bags: Mapping[str, Bag]
    """Each bag when it is full, by the name that holds it."""
    first_values: Mapping[str, object]
    """What each name and bag starts as."""
    most_paths: int = 1
    """Once a turn has more paths than this, it ends before its next roll, draw or choice."""
    tallies: frozenset[str] = frozenset()
    """The results that are added up along the way."""
    derived: Mapping[str, str] = field(default_factory=dict)
    shifts: Mapping[int, tuple[Shift, ...]] = field(default_factory=dict)
    """By the place at which a turn ends."""
    ceilings: Mapping[str, int] = field(default_factory=dict)
    """For some bags, the most copies of an item that are worth keeping."""
    asked: frozenset[str] = frozenset()
    """The results that are parts of a question, and so are worked out as a question would."""

    def following(self, place: int) -> tuple[int, ...]:
        """Where play can go next."""
        match self.orders[place]:
            case Stop():
                return ()
            case Jump(to=to):
                return (to,)
            case Check(otherwise=otherwise):
                return place + 1, otherwise
        return (place + 1,)

    @cached_property
    def reached(self) -> dict[int, Order]:
        """The orders that play may get to, by their places."""
        places, waiting = {0}, [0]
        while waiting:
            fresh = set(self.following(waiting.pop())) - places
            places |= fresh
            waiting += fresh
        return {place: self.orders[place] for place in sorted(places)}

    @cached_property
    def stops(self) -> dict[int, Stop]:
        """The ways in which the game may end."""
        return {place: order for place, order in self.reached.items() if isinstance(order, Stop)}

    @cached_property
    def counters(self) -> frozenset[str]:
        """The names that are added to or subtracted from inside a loop."""
        looped = {place for order in self.reached.values() if isinstance(order, Head) for place in order.body}
        changes = [
            order for place, order in self.reached.items() if place in looped and isinstance(order, Set | Change)
        ]
        countdowns = {order.name for order in self.orders if isinstance(order, Rounds)}
        return frozenset(order.name for order in changes if order.name in new_value(order).names) - countdowns

    def with_orders(self, changed: Mapping[int, Order]) -> "Program":
        """The same, with the orders at some places replaced."""
        return replace(self, orders=tuple(changed.get(place, order) for place, order in enumerate(self.orders)))


def name_of(name: str) -> Expression:
    """A name, as an expression."""
    return Expression("name", detail=name)


def new_value(order: Set | Change | Rounds) -> Expression:
    """What an order leaves in its name."""
    if isinstance(order, Change):
        return Expression("arithmetic", (name_of(order.name), order.amount), (order.sign,))
    return order.value


def expressions_of(order: Order) -> Iterator[Expression]:
    """All that an order works out."""
    parts: list[Expression | None] = []
    match order:
        case Set() | Change() | Rounds():
            parts = [new_value(order)]
        case Roll():
            parts = [order.times]
        case Draw():
            parts = [order.count]
        case Put():
            parts = [order.item, order.count]
        case Remove():
            parts = [order.item]
        case Choose():
            parts = [part for option in order.options for part in (option.value, option.last)]
        case Show():
            parts = [name_of(name) for name in order.names]
        case Check():
            parts = [order.condition]
        case Tally():
            parts = [order.amount]
        case Stop():
            parts = list(order.results.values())
    return (part for part in parts if part is not None)


def rewritten(expression: Expression, instead: Callable[[Expression], Expression | None]) -> Expression:
    """An expression with each largest part replaced for which `instead` gives another."""
    other = instead(expression)
    if other is not None:
        return other
    return expression._replace(parts=tuple(rewritten(part, instead) for part in expression.parts))


def substituted(expression: Expression, meanings: Mapping[str, Expression]) -> Expression:
    """An expression with some of its names replaced."""
    return rewritten(expression, lambda part: meanings.get(part.detail) if part.kind == "name" else None)


def unused(name: str, taken: Mapping[str, object]) -> str:
    """A name for something that the sheet has no name for."""
    while name in taken:
        name += "_"
    return name
