"""A game's goal, and which tallies best play must know the totals of in order to pursue it."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from oddsmith._errors import OddsmithError
from oddsmith._exact.polynomials import Algebraic, Symbolic
from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.schema import Schema, UnknownResult
from oddsmith._questions.syntax import Expression
from oddsmith._rules.declarations import assigned
from oddsmith._rules.faults import Fault
from oddsmith._rules.setup import Setup
from oddsmith._values import Number
from oddsmith._words import turn_mistakes


def goal_of(setup: Setup, schema: Schema) -> Expression:
    """The goal's result, bound."""
    if setup.goal is None:
        raise OddsmithError(
            'This game has no goal, so there is no best play. Give it one, such as `goal = maximize("win")`, '
            "or use `ask` for its chances."
        )
    try:
        return schema.meaning(setup.goal.result)
    except UnknownResult as error:
        raise Fault(*turn_mistakes.unknown_goal(error), assigned("goal", setup.defined)) from None


def need_a_value(setup: Setup, goal: Expression, results: Mapping[str, Symbolic]) -> Algebraic:
    """The goal's value in one game, which must be a number."""
    value: Symbolic = evaluate(goal, results)
    if value is None or isinstance(value, str | tuple):
        raise Fault(*turn_mistakes.goal_without_number(setup.goal, value), assigned("goal", setup.defined))
    return value


def carried_tallies(goal: Expression, fields: Iterable[str], falling: Collection[str]) -> dict[str, Number | None]:
    """None of them if the goal only adds them up. Otherwise each, with any total past which it need not go."""
    tallies = goal.names - set(fields)
    if _additive(goal, tallies):
        return {}
    return {name: None if name in falling else _ceiling(goal, name) for name in sorted(tallies)}


def _additive(part: Expression, tallies: frozenset[str]) -> bool:
    """Whether the tallies are only added and scaled by constants. Then what has been earned cannot change a move."""
    if part.kind == "name" or not part.names & tallies:
        return True
    if part.kind != "arithmetic" or not all(_additive(each, tallies) for each in part.parts):
        return False
    if set(part.detail) <= {"+", "-"}:
        return True
    signs_before_names = [sign for sign, each in zip(("*", *part.detail), part.parts, strict=True) if each.names]
    return set(part.detail) <= {"*", "/"} and signs_before_names == ["*"]


def _ceiling(part: Expression, name: str) -> Number | None:
    """A total past every constant that the tally is compared with; None if it is used in any other way."""
    if part.kind == "name":
        return None if part.detail == name else 0
    if part.kind == "compare" and part.names == {name} and all(each.kind in ("name", "value") for each in part.parts):
        constants: list[Number] = [each.detail for each in part.parts if isinstance(each.detail, int | Fraction)]
        return max([0, *constants]) + 1
    ceilings = [_ceiling(each, name) for each in part.parts]
    return None if None in ceilings else max(filter(None, ceilings), default=0)
