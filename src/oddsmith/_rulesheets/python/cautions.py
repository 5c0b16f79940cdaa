"""Says where a sheet may have exact answers that its Python cannot give. It goes by estimates."""

import math
from collections.abc import Mapping, Sequence

from oddsmith._budget import DEFAULT
from oddsmith._rulesheets.play.needs import reads, writes
from oddsmith._rulesheets.play.program import Check, Shift
from oddsmith._rulesheets.python.plan import Plan
from oddsmith._rulesheets.python.text import comment
from oddsmith._rulesheets.syntax import Draw, Put, Repeat, Roll, walk
from oddsmith._rulesheets.theory.shifts import with_shifts
from oddsmith._values import in_words


def caution(plan: Plan, state: Sequence[str]) -> list[str]:
    """The comment above the game's class, if it needs one. `state` has the names that are kept between turns."""
    apart = frozenset(map(id, plan.loops))
    blocks = [plan.sheet.steps, *(loop.steps for loop in plan.loops)]
    if max(plan.sizes.ways(block, apart) for block in blocks) > DEFAULT.turn_paths:
        return comment("A turn of this game can go in too many ways to list, so Oddsmith simulates it.")
    shifts = with_shifts(plan.program, everywhere=False).shifts
    growing = {name for loop in plan.loops if loop.times is None for name in _growing(plan, loop, shifts)}
    if names := [plan.locals[name] for name in state if name in growing]:
        told = f"If {in_words(names, 'and')} can grow without limit"
        return comment(f"{told}, Oddsmith will simulate this game, or only bound its answers.")
    for bag, name in plan.bags.items():
        if name in state and _fillings(plan, bag) > DEFAULT.states:
            told = f"There are very many ways to fill {plan.locals[name]}"
            return comment(f"{told}, so Oddsmith may have to simulate.")
    return []


def _growing(plan: Plan, loop: Repeat, shifts: Mapping[int, Sequence[Shift]]) -> set[str]:
    """The counters that a loop never tests or needs only a part of, and the bags that it only adds to."""
    places = plan.places[id(loop)]
    orders = [order for place in places if (order := plan.program.reached.get(place))]
    tested = {name for order in orders if isinstance(order, Check) for name in reads(order)}
    names = {step.thing for step in loop.steps if isinstance(step, Put) and not plan.sizes.is_an_album(step.thing)}
    names -= {order.thing for order in orders if isinstance(order, Draw) and order.back == "never"}
    if not tested & plan.program.bags.keys():
        names |= {name for order in orders for name in writes(order)} & plan.program.counters - tested
    for shift in (each for place in places for each in shifts.get(place, ())):
        is_a_target = len(shift.names) == 1 and loop.until and shift.names[0] in loop.until.names
        names.update(() if is_a_target else shift.names)
    return names


def _fillings(plan: Plan, bag: str) -> int:
    """Any number of each item may be left, and each item that can be rolled may have been put in or not."""
    steps = list(walk(plan.sheet.steps))
    if plan.sizes.part_needed(bag):
        return 5**13
    put = {name for step in steps if isinstance(step, Put) and step.thing == bag for name in step.item.names}
    rolled = [len(plan.sizes.weights(step.thing)) for step in steps if isinstance(step, Roll) and step.name in put]
    return math.prod(int(count) + 1 for count in plan.sizes.weights(bag).values()) << max(rolled, default=0)
