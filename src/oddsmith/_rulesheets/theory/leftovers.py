"""Spots a bag that can be left in far too many ways to list, as when a whole deck is turned up and every card matters.

If a bag is only ever drawn from, the chance of leaving some given items in it is at most that of dealing the others at
once. So if one game in ten reaches contents that have a chance below 1/n, there are some n/10 positions or more.
A wrong guess here can cost an exact answer, but never makes one wrong.
"""

import math

from oddsmith._rulesheets.play.bags import Bag
from oddsmith._rulesheets.play.endless import random_positions
from oddsmith._rulesheets.play.machine import Machine
from oddsmith._rulesheets.play.needs import writes
from oddsmith._rulesheets.syntax import Draw

_GAMES, _ENOUGH_GAMES, _MOST_STEPS, _FAR_TOO_MANY, _LARGEST_BAG = 32, 3, 2_000, 10**7, 1_000


def draw_with_too_many_leftovers(machine: Machine) -> Draw | None:
    """A draw from such a bag, if there is one."""
    program = machine.program
    for name, full in program.bags.items():
        orders = [order for order in program.reached.values() if name in writes(order)]
        draws = [order for order in orders if isinstance(order, Draw)]
        if not draws or draws != orders or name not in machine.states.names or full.size > _LARGEST_BAG:
            continue
        if math.prod(count + 1 for count in full.counts.values()) < _FAR_TOO_MANY:
            continue
        rare = [
            any(name in values and _is_rare(full, values[name]) for values in game)
            for game in random_positions(machine, _GAMES, _MOST_STEPS)
        ]
        if sum(rare) >= _ENOUGH_GAMES:
            return draws[0]
    return None


def _is_rare(full: Bag, left: Bag) -> bool:
    ways = math.prod(math.comb(full.counts[item], count) for item, count in left.counts.items())
    return math.comb(full.size, left.size) > ways * _FAR_TOO_MANY
