"""Finds what a program needs: the names that still matter at each order, and the orders that matter at all.

The invariant: two games that are at the same order, and agree on the names needed there, have the same futures. So a
state holds only those names, and an order that sets a name which nothing needs can be left out.

Leaving orders out never changes whether the game ends, who is asked to choose, what is shown, or whether a bag runs
out.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from oddsmith._questions.syntax import ZERO, Expression
from oddsmith._rulesheets.play.program import (
    Check,
    Head,
    Jump,
    Order,
    Program,
    Rounds,
    Stop,
    Tally,
    expressions_of,
    name_of,
)
from oddsmith._rulesheets.syntax import Change, Choose, Draw, Put, Refill, Remove, Roll, Set, Show

Names = frozenset[str]


def reads(order: Order) -> Names:
    """The names and bags whose values an order uses."""
    bag = [order.thing] if isinstance(order, Draw | Put | Remove) else []
    return frozenset(bag).union(*(expression.names for expression in expressions_of(order)))


def writes(order: Order) -> Names:
    """The names and bags that an order changes."""
    if isinstance(order, Draw) and order.back == "never":
        return frozenset({order.name, order.thing})
    if isinstance(order, Roll | Draw | Set | Change | Choose | Rounds):
        return frozenset({order.name})
    return frozenset({order.thing} if isinstance(order, Put | Remove | Refill) else ())


def needed_names(program: Program) -> dict[int, Names]:
    """For each order that play may reach, the names that it or a later one reads before setting them."""
    return _needs(program, program.reached.keys())[0]


def _needs(program: Program, kept: Collection[int]) -> tuple[dict[int, Names], set[int]]:
    """Works backwards until nothing changes. An order's reads count once it is kept, or sets a name that is needed."""
    places = list(reversed(program.reached))
    read = {place: reads(program.orders[place]) for place in places}
    written = {place: writes(program.orders[place]) for place in places}
    needed: dict[int, Names] = dict.fromkeys(places, frozenset())
    kept, is_changing = set(kept), True
    while is_changing:
        is_changing = False
        for place in places:
            order = program.orders[place]
            later = frozenset[str]().union(*(needed[each] for each in program.following(place)))
            matters = bool(written[place] & later) or (isinstance(order, Check) and not kept.isdisjoint(order.guards))
            if matters and place not in kept:
                kept.add(place)
                is_changing = True
            names = (later - written[place]) | read[place] if place in kept else later
            if names != needed[place]:
                needed[place], is_changing = names, True
    return needed, kept


def pruned(program: Program, *, keeps_rolls: bool, keeps_bags: bool = False) -> Program:
    """Without the orders that no result depends on.

    A game that is played `keeps_rolls`, as they use the stream. One that `keeps_bags` can show every change to them.
    """

    def is_always_kept(order: Order) -> bool:
        if isinstance(order, Head):
            return not order.is_counted
        if isinstance(order, Jump):
            return order.leaves
        if isinstance(order, Put | Remove | Refill):
            return keeps_bags
        return isinstance(order, Stop | Draw | Choose | Show | Tally) or (keeps_rolls and isinstance(order, Roll))

    _, kept = _needs(program, [place for place, order in program.reached.items() if is_always_kept(order)])
    return program.with_orders(
        {
            place: Jump(order.otherwise if isinstance(order, Check) else place + 1)
            for place, order in program.reached.items()
            if place not in kept and not isinstance(order, Jump | Head)
        }
    )


def with_tallies(program: Program) -> Program:
    """A counter that is only ever added to, and only read as a result, is tallied and kept out of the state."""
    for name in sorted(program.counters):
        results = _results_that_are(program, name)
        uses = {
            place: order
            for place, order in program.reached.items()
            if name in reads(order) | writes(order) and not isinstance(order, Stop)
        }
        amounts = {place: amount_added(order, name) for place, order in uses.items()}
        if not results or None in amounts.values():
            continue
        changed: dict[int, Order] = {
            place: Tally(results, amount, line=uses[place].line) for place, amount in amounts.items() if amount
        }
        for place, stop in program.stops.items():
            changed[place] = replace(stop, results={**stop.results, **dict.fromkeys(results, ZERO)})
        program = replace(program.with_orders(changed), tallies=program.tallies.union(results))
    return program


def _results_that_are(program: Program, name: str) -> tuple[str, ...]:
    """The results that are just this name however the game ends. There are none if any other result uses it."""
    formulas: list[Mapping[str, Expression]] = [stop.results for stop in program.stops.values()]
    results = tuple(dict.fromkeys(result for each in formulas for result in each if name in each[result].names))
    return results if all(each[result] == name_of(name) for each in formulas for result in results) else ()


def amount_added(order: Order, name: str) -> Expression | None:
    """What an order adds to a name, if that is all that it does with it."""
    if not isinstance(order, Set | Change) or order.name != name:
        return None
    (value,) = expressions_of(order)
    if value.kind != "arithmetic" or value.parts[0] != name_of(name) or not set(value.detail) <= {"+", "-"}:
        return None
    amount = value._replace(parts=(ZERO, *value.parts[1:]))
    return None if name in amount.names else amount
