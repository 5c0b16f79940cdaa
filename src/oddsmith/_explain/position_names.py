"""Short names for positions, made from the fields that tell them apart."""

from collections.abc import Sequence
from typing import NamedTuple

from oddsmith._rules.turns import state_of
from oddsmith._values import named_parts, written


class PositionName(NamedTuple):
    """`point=4`, which names a field; or just `4`. The text is empty if all the positions are alike."""

    text: str
    names_a_field: bool


def position_names(positions: Sequence[object]) -> list[PositionName]:
    """Name each position by what tells it from the others."""
    states = [state_of(position) for position in positions]
    parts = [named_parts(state) or {"": state} for state in states]
    differing = {field for each in parts for field in each if any(other.get(field) != each[field] for other in parts)}
    has_several_kinds = len(set(map(type, states))) > 1
    names = []
    for state, each in zip(states, parts, strict=True):
        fields = [field for field in each if field in differing]
        words = [f"{field}={written(each[field])}" if field else written(state) for field in fields]
        if has_several_kinds:
            words.insert(0, type(state).__name__)
        names.append(PositionName(" ".join(words), any(fields)))
    return names
