"""Answers as JSON. Keys may be added here, but none may be removed or changed."""

import json
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from oddsmith._class.comparison import Comparison
from oddsmith._exact.theory import Theory
from oddsmith._rules.setup import CARRIED
from oddsmith._rules.turns import End, Turn, state_of
from oddsmith._sampling.estimates import Estimate
from oddsmith._study.answers import About, Answer, Answers, Solution, Sweep
from oddsmith._study.ask import summary
from oddsmith._study.simulate import Sample
from oddsmith._values import fraction_text, named_parts, order, written

Record = dict[str, Any]


def dumped(record: Record) -> str:
    """Strict JSON."""
    return json.dumps(data(record), indent=2, allow_nan=False)


def data(value: Any) -> Any:
    """Any value in JSON's terms. Infinity is "inf", and a fraction is text such as "1/3"."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, int | Fraction):
        return int(value) if value.denominator == 1 and abs(int(value)) < 10**300 else fraction_text(value)
    if (parts := value if isinstance(value, Mapping) else named_parts(value)) is not None:
        return {key if isinstance(key, str) else written(key): data(part) for key, part in parts.items()}
    if isinstance(value, tuple | list | set | frozenset):
        return [data(part) for part in (value if isinstance(value, Sequence) else sorted(value, key=order))]
    return written(value)


def about_record(about: About) -> Record:
    """The keys that every command's output begins with."""
    name = type(about.game).__name__.lower()
    return {"game": name, "rules": about.rules, "strategies": about.strategies, "at": about.at}


def record(result: About) -> Record:
    """Any result."""
    whole = about_record(result)
    if isinstance(result, Sample):
        whole |= {"trials": result.trials, "seed": result.seed, "cut_off": result.cut_off}
        result = summary(result)
    if isinstance(result, Answers):
        whole["answers"] = [answer_record(answer) for answer in result]
    if isinstance(result, Comparison):
        from oddsmith._show.comparisons import comparison_record

        whole |= comparison_record(result)
    if isinstance(result, Sweep):
        rows = [{"rules": cell.varied, **answer_record(cell), "possible": cell.possible} for cell in result.rows]
        whole |= {"rules": result.fixed, "question": result.question, "rows": rows}
    if isinstance(result, Solution):
        decisions = [
            {
                **{name: getattr(solved.decision, name) for name in ("player", "prompt", "state", "seen")},
                "moves": [
                    {"move": move.move, "words": move.words, "best": move.best, "theory": _theory(move.theory)}
                    for move in solved.moves
                ],
            }
            for solved in result.decisions
        ]
        whole |= {"goal": str(result.game.goal), "theory": _theory(result.theory), "decisions": decisions}
        whole["line"] = result.line and turn_records(result.line)
        whole["notes"] = [note.strip() for note in result.notes]
    return whole


def answer_record(answer: Answer) -> Record:
    """One answer, with its own label, rules, position and strategies where its question has them."""
    own = {
        name: getattr(answer, name) for name in ("label", "rules", "at", "strategies") if getattr(answer._asked, name)
    }
    whole = {
        "question": answer.question,
        **own,
        "theory": _theory(answer.theory),
        "simulated": _estimate(answer.simulated),
    }
    if answer.theory is None:
        whole["reason"] = answer.reason or "Only a simulation was asked for."
    elif answer.question[:3].lower() in ("min", "max"):
        whole["theory"]["witness"] = answer.witness and turn_records(answer.witness)
    if answer.steps:
        from oddsmith._show.steps import steps_record

        whole["steps"] = steps_record(answer.steps)
    return {**whole, "notes": answer.notes} if answer.notes else whole


def turn_records(turns: Sequence[Turn]) -> list[Record]:
    """A game, turn by turn, beginning with its start."""
    return [
        {
            "state": state_of(turn.position),
            "events": turn.events,
            "tallies": turn.tallies,
            "results": {name: value for name, value in turn.outcome.results.items() if not name.startswith(CARRIED)}
            if isinstance(turn.outcome, End)
            else None,
        }
        for turn in turns
    ]


def _fraction(theory: Theory) -> str | None:
    return None if theory.fraction is None else fraction_text(theory.fraction)


def _theory(theory: Theory | None) -> Any:
    if theory is None:
        return None
    told: Record = {"value": theory.value}
    if theory.table is not None and theory.tail:
        rows = [{"value": value, "chance": p.value, "fraction": _fraction(p)} for value, p in theory.table.items()]
        told = {"table": rows, "tail": theory.tail.value, "tail_fraction": _fraction(theory.tail)}
    elif theory.fraction is not None and theory.value in (math.inf, -math.inf):
        told = {"value": None}  # Finite, but past the largest float: only the fraction can say it.
    return {"kind": theory.kind, **told, "fraction": _fraction(theory), "error": theory.error}


def _estimate(estimate: Estimate | None) -> Record | None:
    if estimate is None:
        return None
    told: Record = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    if estimate.table is not None and estimate.tail:
        rows = [
            {"value": value, "chance": p.value, "low": p.low, "high": p.high} for value, p in estimate.table.items()
        ]
        told = {"table": rows, "tail": estimate.tail.value}
    return {**told, "trials": estimate.trials, "seed": estimate.seed, "counted": estimate.counted}
