"""Measures states, and says which part of them kept growing when a graph is too large."""

import sys
from collections.abc import Sequence
from typing import Any

from oddsmith._rules.turns import End, state_of
from oddsmith._values import named_parts

_SAMPLE = 4_000


def footprint(value: Any) -> int:
    """Roughly the bytes that a state or End holds. Its parts' parts are often shared, and count for less."""
    if isinstance(value, End):
        return 300 + 60 * len(value.results) + footprint(tuple(value.results.values()))
    parts = value if isinstance(value, tuple | frozenset) else (named_parts(value) or {}).values()
    return sys.getsizeof(value) + sum(sys.getsizeof(part) for part in parts if type(part) is not int or part > 256)


def what_grew(positions: Sequence[Any], carried: Sequence[str]) -> str:
    """A sentence on the fields that took the most new values, from positions in the order they were found."""
    taken: dict[str, list[Any]] = {}
    for position in positions[:: max(1, len(positions) // _SAMPLE)]:
        state = state_of(position)
        totals = zip([f"the goal's tally {name}" for name in carried], position.totals if carried else (), strict=True)
        for name, value in (*(named_parts(state) or _numbered(state)).items(), *totals):
            taken.setdefault(name, []).append(value)
    fresh = {name: len(set(seen[len(seen) // 2 :]) - set(seen[: len(seen) // 2])) for name, seen in taken.items()}
    growing = [name for name, count in fresh.items() if count and count * 4 >= max(fresh.values())]
    if not growing:
        return ""
    return (
        f" In the state, {' and '.join(growing[:3])} kept growing. A count that no rule looks at belongs in "
        "`table.tally`; any other needs a ceiling."
    )


def _numbered(state: Any) -> dict[str, Any]:
    if isinstance(state, tuple) and len(state) < 20:
        return {f"item {index + 1}": part for index, part in enumerate(state)}
    return {"the one value": state}
