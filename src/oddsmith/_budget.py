"""The limits on how much work one request may do."""

from dataclasses import dataclass, field, fields

from oddsmith._errors import OddsmithError
from oddsmith._words.audience import has_flags


def _limit(default: int, meaning: str) -> int:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Limits on work. On the command line each is a flag: `turn_paths` is `--max-turn-paths`."""

    states: int = _limit(1_100_000, "positions that theory may list")
    paths: int = _limit(8_000_000, "paths through turns that theory may follow, in all")
    turn_paths: int = _limit(3_000_000, "paths through any one turn")
    turn_calls: int = _limit(1_000, "table calls on one path through a turn, for theory")
    megabytes: int = _limit(800, "megabytes that the listed states and results may fill")
    work: int = _limit(5_000_000, "steps of arithmetic in fractions, before an answer is bounded instead")
    turns: int = _limit(100_000, "turns in a simulated game, or table calls in one turn, before it is cut off")
    trials: int = _limit(10**9, "games in one simulation")
    cells: int = _limit(10_000, "cells in one sweep")
    question_length: int = _limit(1_000, "characters in a question")
    question_depth: int = _limit(40, "brackets inside brackets in a question")

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            if type(value) is not int or value < 1:
                raise OddsmithError(f"{flag(each.name)} must be a whole number, 1 or more, not {value!r}.")


def flag(limit: str) -> str:
    """The command-line flag that sets a limit."""
    return "--max-" + limit.replace("_", "-")


def flag_hint(limit: str) -> str:
    """` (--max-states)`, to follow the mention of a limit, for a reader who can raise it."""
    return f" ({flag(limit)})" if has_flags() else ""


DEFAULT = Budget()
