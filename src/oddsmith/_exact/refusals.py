"""What theory says when a turn or a game is too large to list, with advice that fits it."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from oddsmith._budget import Budget, flag_hint
from oddsmith._errors import Boundless, OverBudget
from oddsmith._rules.chances import Chance, Dice
from oddsmith._rules.faults import Place, Recursion, quoted
from oddsmith._rules.identity import likeness
from oddsmith._rules.picks import Draw
from oddsmith._rules.setup import Setup
from oddsmith._rules.sums import Sum
from oddsmith._rules.turns import Carried, state_of
from oddsmith._values import named_parts
from oddsmith._words import no_theory

_MOST_WORTH_COUNTING = 10**15
_BITS_TO_A_MEGABYTE = 10**5
"""Of weights. Solving holds many numbers for each one, all of them as long."""


class TurnTooLarge(OverBudget):
    """One turn has too many paths, or too long a path."""


class _EndlessTurn(TurnTooLarge, Boundless):
    pass


def too_heavy(chance: Chance, budget: Budget) -> bool:
    """Whether the weights of a sum's outcomes are too long to hold and add, as for a million coins."""
    return (
        isinstance(chance, Sum) and chance.count() * chance.total.bit_length() > budget.megabytes * _BITS_TO_A_MEGABYTE
    )


def _sorted_count(chance: Chance) -> int | None:
    """How many outcomes a call would have with sort=True, if that would change anything."""
    if not isinstance(chance, Dice | Draw) or chance.sort or chance.number < 2:
        return None
    if isinstance(chance, Dice):
        return Dice(chance.number, chance.sides, True).count()
    return Draw(chance.items, chance.number, True).count()


def _too_many(setup: Setup, paths: int | None, most: int, place: Place | None, advice: str) -> OverBudget:
    if setup.has_built_in_rules:  # Nobody can edit those, so the line and the advice would be of no use.
        place, advice = None, no_theory.TRY_SMALLER_RULES
    return TurnTooLarge(no_theory.turn_too_large(paths, most, flag_hint("turn_paths"), quoted(place), advice))


def too_many_outcomes(setup: Setup, most: int, chance: Chance, place: Place | None) -> OverBudget:
    """The refusal of one call that has too many outcomes by itself."""
    count, if_sorted = chance.count(), _sorted_count(chance)
    if if_sorted is not None and 1 < if_sorted <= most:
        advice = no_theory.sorting_leaves(if_sorted)
    elif isinstance(chance, Dice | Draw) and chance.number > 1:
        advice = no_theory.TRY_ONE_STEP
    else:
        advice = no_theory.TRY_A_FLIP
    return _too_many(setup, count if count < _MOST_WORTH_COUNTING else None, most, place, advice)


def too_many_paths(setup: Setup, most: int, calls: Sequence[Chance], place: Place | None = None) -> OverBudget:
    """The refusal of a turn whose calls have too many outcomes between them."""
    can_sort = any(_sorted_count(chance) is not None for chance in calls)
    advice = f"{no_theory.TRY_ONE_STEP} {no_theory.TRY_SORTING}" if can_sort else no_theory.TRY_ONE_STEP
    if sum(chance.call in ("roll", "dice", "flip") for chance in calls) > 1:
        advice = f"{advice} {no_theory.TRY_A_SUM}"
    return _too_many(setup, None, most, place, advice)


def too_many_calls(setup: Setup, place: Place | None) -> OverBudget:
    """The refusal of a path that goes on and on."""
    limit, flag = setup.budget.turn_calls, flag_hint("turn_calls")
    if setup.has_built_in_rules:
        return _EndlessTurn(no_theory.too_many_calls_in_built_in_rules(limit, flag))
    return _EndlessTurn(no_theory.too_many_calls(limit, flag, quoted(place)))


def endless_recursion(fault: Recursion) -> OverBudget:
    """The refusal of a function that rolls and calls itself, which is sound, but has no last path."""
    return _EndlessTurn(no_theory.endless_recursion(fault.function, quoted(fault.place)))


def sum_too_large(chance: Chance, place: Place | None) -> OverBudget:
    """The refusal of a call that is `too_heavy`."""
    assert isinstance(chance, Sum)
    return OverBudget(no_theory.sum_too_large(chance.number, flag_hint("megabytes"), quoted(place)))


def no_ceiling(setup: Setup, records: Sequence[object]) -> Boundless:
    """The refusal of positions that go on growing. `records` has some, each larger than the one before."""
    grew = what_grew(records, list(setup.carried), can_edit=not setup.has_built_in_rules)
    return Boundless(f"{no_theory.positions_never_run_out(flag_hint('states'))} {grew}".rstrip())


def seen_to_have_too_many_positions(setup: Setup, positions: Sequence[object]) -> Boundless:
    """The refusal of a game that random play has shown to pass the limit. `positions` are its first ones.

    It is Boundless because the rest may be so unlikely that a chance can still be bounded.
    """
    grew = what_grew(positions, list(setup.carried), can_edit=not setup.has_built_in_rules)
    too_many = no_theory.too_many_positions(setup.budget.states, flag_hint("states"))
    return Boundless(f"{too_many} {grew or no_theory.TRY_A_SMALLER_STATE}")


def seen_to_have_too_many_paths(setup: Setup, positions: Sequence[object]) -> Boundless:
    """As `seen_to_have_too_many_positions`, for the limit on the paths through all the turns."""
    grew = what_grew(positions, list(setup.carried), can_edit=not setup.has_built_in_rules)
    too_many = no_theory.too_many_paths(setup.budget.paths, flag_hint("paths"))
    return Boundless(f"{too_many} {grew or no_theory.TRY_ONE_STEP}")


def what_grew(positions: Sequence[object], carried: Sequence[str], *, can_edit: bool) -> str:
    """A sentence on the fields that took the most new values, if any, from a sample in the order found."""
    if not can_edit:
        return no_theory.TRY_SMALLER_RULES
    taken: dict[str, list[Hashable]] = {}
    not_whole: set[str] = set()
    for position in positions:
        parts = dict(_parts_of(state_of(position)))
        if isinstance(position, Carried):
            parts.update(zip(map(no_theory.tally_of_goal, carried), position.totals, strict=True))
        for name, value in parts.items():
            taken.setdefault(name, []).append(likeness(value))
            if isinstance(value, float | Fraction) and value % 1:
                not_whole.add(name)
    # A field with a ceiling has shown nearly all its values by half way.
    fresh = {name: len(set(seen[len(seen) // 2 :]) - set(seen[: len(seen) // 2])) for name, seen in taken.items()}
    growing = [name for name, count in fresh.items() if count and count * 4 >= max(fresh.values())]
    if unrounded := [name for name in growing if name in not_whole]:
        return no_theory.kept_taking_new_decimals(unrounded[:3])
    return no_theory.kept_growing(growing[:3]) if growing else ""


def _parts_of(state: object) -> Mapping[str, object]:
    if named := named_parts(state):
        return named
    if isinstance(state, tuple) and len(state) < 20:
        return {no_theory.item_of_state(number): part for number, part in enumerate(state, 1)}
    return {no_theory.WHOLE_STATE: state}
