"""Says how much of a value some code can tell.

A reading is a list of looks, such as "each item, but only whether it is 8 or more". The invariant: two values that
give the same answer to every look are alike to all the code that is given them. Each look holds only for the kinds of
value that `keys.py` tries it on, and any other value is read whole.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Kind = Literal["whole", "test", "item", "field", "others", "each", "bag", "sum", "max", "min", "len", "append"]


class Look(NamedTuple):
    """One thing that code takes from a value, and what is `then` read of that.

    A `test` is a function of a plain value. An `item` has its index or slice, a `field` its name, and `others` the
    names of the fields that it leaves out. `each` goes through the items in order, and `bag` in no order. `append`
    takes nothing, but the list may be longer by the time of the other looks. A `bag` says if it ADDS or STOPS.
    """

    kind: Kind
    detail: Any = None
    then: "Reading" = ()


Reading = tuple[Look, ...]
WHOLE: Reading = (Look("whole"),)
IN_ANY_ORDER = frozenset({"bag", "sum", "max", "min", "len", "append"})
ADDS, STOPS = "adds up the items", "may stop before the last item"
"""Then order still shows in a sum of floats, or in whether an item of an odd kind is reached and causes a fault."""
BAG: Reading = (Look("bag", then=WHOLE),)
_MOST_LOOKS = 20


def together(readings: Iterable[Reading]) -> Reading:
    """What several readings tell between them."""
    looks = tuple([look for reading in readings for look in reading])
    kinds = {look.kind for look in looks}
    return WHOLE if "whole" in kinds or {"append", "item"} <= kinds or len(looks) > _MOST_LOOKS else looks


def in_order(reading: Reading) -> Reading:
    """A reading that tells at least as much, and takes no items as a bag."""
    has_a_bag = any(look.kind == "bag" or in_order(look.then) is not look.then for look in reading)
    return WHOLE if has_a_bag else reading
