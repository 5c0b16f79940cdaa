"""A game's goal, and which tallies best play must know the totals of in order to pursue it."""

import math
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.schema import UnknownResult
from oddsmith._questions.syntax import Expression
from oddsmith._rules.declarations import assigned
from oddsmith._rules.faults import Fault
from oddsmith._rules.setup import Setup


def goal_of(setup: Setup) -> Expression:
    """The goal's result, bound."""
    if setup.goal is None:
        raise OddsmithError(
            'This game has no goal, so there is no best play. Give it one, such as `goal = maximize("win")`, '
            "or use `ask` for its chances."
        )
    try:
        return setup.schema.meaning(setup.goal.result)
    except UnknownResult as error:
        cure = "Name a field of End, a tally or a derived result."
        raise Fault(f"The goal has a mistake. {error}", cure, assigned("goal", setup.defined)) from None


def need_a_value(setup: Setup, goal: Expression, results: Mapping[str, Any]) -> Any:
    """The goal's value in one game, which must be a number."""
    value = evaluate(goal, results)
    if value is None or isinstance(value, str | tuple):
        problem = f"The goal is to {setup.goal}, but in some games that result is {value!r}."
        raise Fault(problem, "Give it a number, or a yes or no, in every End.", assigned("goal", setup.defined))
    return value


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
