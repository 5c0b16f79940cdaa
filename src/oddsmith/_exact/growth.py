"""Says which part of the state kept growing when a graph is too large."""

from collections.abc import Hashable, Mapping, Sequence

from oddsmith._rules.identity import likeness
from oddsmith._rules.turns import Carried, state_of
from oddsmith._values import named_parts
from oddsmith._words import no_theory

_SAMPLE = 4_000


def what_grew(positions: Sequence[object], carried: Sequence[str], *, can_edit: bool) -> str:
    """A sentence on the fields that took the most new values, if any, from positions in the order found."""
    if not can_edit:
        return no_theory.TRY_SMALLER_RULES
    taken: dict[str, list[Hashable]] = {}
    for position in positions[:: max(1, len(positions) // _SAMPLE)]:
        parts = dict(_parts_of(state_of(position)))
        if isinstance(position, Carried):
            parts.update(zip(map(no_theory.tally_of_goal, carried), position.totals, strict=True))
        for name, value in parts.items():
            taken.setdefault(name, []).append(likeness(value))
    # A field with a ceiling has shown nearly all its values by half way.
    fresh = {name: len(set(seen[len(seen) // 2 :]) - set(seen[: len(seen) // 2])) for name, seen in taken.items()}
    growing = [name for name, count in fresh.items() if count and count * 4 >= max(fresh.values())]
    return no_theory.kept_growing(growing[:3]) if growing else ""


def _parts_of(state: object) -> Mapping[str, object]:
    if named := named_parts(state):
        return named
    if isinstance(state, tuple) and len(state) < 20:
        return {no_theory.item_of_state(number): part for number, part in enumerate(state, 1)}
    return {no_theory.WHOLE_STATE: state}
