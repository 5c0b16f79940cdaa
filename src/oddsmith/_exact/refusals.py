"""What theory says when a turn is too large to list, with advice that fits that turn."""

from collections.abc import Sequence

from oddsmith._budget import flag_hint
from oddsmith._errors import OverBudget
from oddsmith._rules.chances import Chance, Dice
from oddsmith._rules.faults import Place, Recursion, quoted
from oddsmith._rules.picks import Draw
from oddsmith._rules.setup import Setup

_SMALLER = "  Smaller numbers in the game's rules may bring it within reach."
_STEP_BY_STEP = "Take one step in each turn, and return a state that holds only what the rest of the game needs."
_SORT = "If the order of the dice, or of what is drawn, does not matter, add sort=True."


def _sorted_count(chance: Chance) -> int | None:
    """How many outcomes a call would have with sort=True, if that would change anything."""
    if not isinstance(chance, Dice | Draw) or chance.sort or chance.number < 2:
        return None
    if isinstance(chance, Dice):
        return Dice(chance.number, chance.sides, True).count()
    return Draw(chance.items, chance.number, True).count()


def _too_many(setup: Setup, size: str, most: int, place: Place | None, advice: str) -> OverBudget:
    problem = f"One turn has {size} paths, and the limit is {most:,}{flag_hint('turn_paths')}.\n"
    return OverBudget(problem + (_SMALLER if setup.has_built_in_rules else f"{quoted(place)}  {advice}"))


def too_many_outcomes(setup: Setup, most: int, chance: Chance, place: Place | None) -> OverBudget:
    """The refusal of one call that has too many outcomes by itself."""
    count, if_sorted = chance.count(), _sorted_count(chance)
    if if_sorted is not None and if_sorted <= most:
        advice = f"{_SORT} That leaves {if_sorted:,}."
    elif isinstance(chance, Dice | Draw) and chance.number > 1:
        advice = _STEP_BY_STEP
    else:
        advice = "Ask the table only for what matters: `table.flip(p)` gives a yes or a no in two paths."
    return _too_many(setup, f"{count:,}" if count < 10**15 else f"more than {most:,}", most, place, advice)


def too_many_paths(setup: Setup, most: int, calls: Sequence[Chance], place: Place | None = None) -> OverBudget:
    """The refusal of a turn whose calls have too many outcomes between them."""
    can_sort = any(_sorted_count(chance) is not None for chance in calls)
    advice = f"{_STEP_BY_STEP} {_SORT}" if can_sort else _STEP_BY_STEP
    return _too_many(setup, f"more than {most:,}", most, place, advice)


def too_many_calls(setup: Setup, place: Place | None) -> OverBudget:
    """The refusal of a path that goes on and on."""
    problem = f"One turn made more than {setup.budget.turn_calls:,} table calls{flag_hint('turn_calls')}"
    if setup.has_built_in_rules:
        return OverBudget(f"{problem}.\n{_SMALLER}")
    return OverBudget(
        f"{problem}, so its paths may be endless.\n{quoted(place)}"
        "  In place of a loop, return the state to repeat the turn."
    )


def endless_recursion(fault: Recursion) -> OverBudget:
    """The refusal of a function that rolls and calls itself, which is sound, but has no last path."""
    return OverBudget(
        f"`{fault.function}` can call itself again and again, so the paths through this turn may be endless.\n"
        f"{quoted(fault.place)}  In place of that call, return the state to repeat the turn, and keep any running "
        "total with `table.tally`."
    )
