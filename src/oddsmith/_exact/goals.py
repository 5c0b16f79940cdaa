"""Which tallies best play must know the totals of, in order to pursue its goal."""

import math
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any

from oddsmith._questions.syntax import Expression


def carried_tallies(goal: Expression, fields: Iterable[str], falling: Collection[str]) -> dict[str, Any]:
    """None of them if the goal only adds them up. Otherwise each, with a total above which it need not be followed."""
    tallies = goal.names - set(fields)
    if _additive(goal, tallies):
        return {}
    return {name: math.inf if name in falling else _ceiling(goal, name) for name in sorted(tallies)}


def _additive(part: Expression, tallies: frozenset[str]) -> bool:
    if part.kind == "name" or not part.names & tallies:
        return True
    if part.kind != "arithmetic" or not all(_additive(each, tallies) for each in part.parts):
        return False
    varying = [index for index, each in enumerate(part.parts) if each.names]
    scaled = set(part.detail) <= {"*", "/"} and len(varying) == 1 and ("*", *part.detail)[varying[0]] == "*"
    return set(part.detail) <= {"+", "-"} or scaled


def _ceiling(part: Expression, name: str) -> Any:
    """A total past every constant that the tally is compared with; infinite if it is used in any other way."""
    if part.kind == "name":
        return math.inf if part.detail == name else 0
    if part.kind == "compare" and part.names == {name} and all(each.kind in ("name", "value") for each in part.parts):
        return max([0, *(each.detail for each in part.parts if isinstance(each.detail, int | Fraction))]) + 1
    return max((_ceiling(each, name) for each in part.parts), default=0)
