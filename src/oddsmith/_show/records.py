"""Results and games as JSON. Keys may be added here, but none may be removed or changed."""

import json
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from oddsmith._class.results import Comparison
from oddsmith._exact.theory import Theory
from oddsmith._explain.steps import Step
from oddsmith._rules.fields import field_of
from oddsmith._rules.game import Game, rule_fields, rules_in_play, rules_of
from oddsmith._rules.plays import play
from oddsmith._rules.setup import CARRIED
from oddsmith._rules.turns import End, Turn, state_of
from oddsmith._sampling.estimates import Estimate
from oddsmith._sampling.stream import Stream
from oddsmith._sheets.choices import Reading, UnclearSheet
from oddsmith._show.maths import math_text
from oddsmith._show.words import strategies_told, told
from oddsmith._study.answers import About, Answer, Answers, Finding, Move, Solution, Sweep
from oddsmith._study.ask import summary
from oddsmith._study.engine import Engine
from oddsmith._study.sample import Sample
from oddsmith._study.sentences import sentence
from oddsmith._study.standard_questions import own_questions, result_questions
from oddsmith._values import fraction_text, named_parts, order, written
from oddsmith._words import remarks

Record = dict[str, Any]
"""What is to become a JSON object. Its values may be anything that a game holds."""
Json = bool | int | float | str | list["Json"] | dict[str, "Json"] | None


def dumped(record: Record) -> str:
    """Strict JSON."""
    return json.dumps(data(record), indent=2, allow_nan=False)


def data(value: object) -> Json:
    """Any value in JSON's terms. Infinity is "inf", and a fraction is text such as "1/3"."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, int | Fraction):
        return int(value) if value.denominator == 1 and abs(int(value)) < 10**300 else fraction_text(value)
    parts = value if isinstance(value, Mapping) else named_parts(value)
    if parts is not None:
        return {key if isinstance(key, str) else written(key): data(part) for key, part in parts.items()}
    if isinstance(value, set | frozenset):
        return data(sorted(value, key=order))
    if isinstance(value, tuple | list):
        return [data(part) for part in value]
    return written(value)


def about_record(about: About) -> Record:
    """The keys that every command's output begins with."""
    name = type(about.game).__name__.lower()
    return {"game": name, "rules": about.rules, "strategies": about.strategies, "at": about.at}


def record(result: About) -> Record:
    """Any result of `ask`, `simulate`, `solve`, `sweep` or `compare`."""
    whole = about_record(result)
    match result:
        case Sample():
            whole |= {"trials": result.trials, "seed": result.seed, "cut_off": result.cut_off}
            whole["answers"] = [answer_record(answer) for answer in summary(result)]
        case Answers():
            whole["answers"] = [answer_record(answer) for answer in result]
        case Solution():
            whole |= _solution(result)
        case Sweep():
            rows = [{"rules": cell.varied, **answer_record(cell), "possible": cell.possible} for cell in result]
            whole |= {"rules": result.fixed, "question": result.question, "sentence": result.sentence, "rows": rows}
        case Comparison():
            whole |= _comparison(result)
    return whole


def _picked(thing: object, *names: str) -> Record:
    return {name: getattr(thing, name) for name in names}


def answer_record(answer: Answer) -> Record:
    """One answer, with its own label, rules, position and strategies where its question has them."""
    own = (name for name in ("label", "rules", "at", "strategies") if getattr(answer._asked, name))
    whole = _picked(answer, "question", "sentence", *own)
    whole |= {"theory": _theory(answer.theory), "simulated": _estimate(answer.simulated)}
    if answer.theory is None:
        whole["reason"] = answer.reason or remarks.ONLY_SIMULATED
    elif answer._measure in ("Min", "Max"):
        whole["theory"]["witness"] = turn_records(answer.witness) if answer.witness else None
    if answer.fairness:
        whole["fairness"] = answer.fairness
    if answer.steps:
        whole["steps"] = [_step(step) for step in answer.steps]
    if answer.notes:
        whole["notes"] = answer.notes
    return whole


def _step(step: Step) -> Record:
    """Each part is text, or has `top` and `bottom`, `letter` and `index`, or `base` and `exponent`."""
    parts = _picked(step, "title", "text", "table", "lines")
    return {**parts, "marked": sorted(step.marked), "plain": [math_text(line) for line in step.lines]}


def _move(move: Move) -> Record:
    record = _picked(move, "move", "words", "best") | {"theory": _theory(move.theory)}
    if move.chance is not None:
        fraction = fraction_text(move.chance) if isinstance(move.chance, Fraction) else None
        record["chance"] = {"value": float(move.chance), "fraction": fraction}
    return record


def _solution(solution: Solution) -> Record:
    decisions = [
        _picked(solved.decision, "player", "prompt", "state", "seen") | {"moves": list(map(_move, solved.moves))}
        for solved in solution.decisions
    ]
    return {
        "goal": str(solution.game.goal),
        "theory": _theory(solution.theory),
        "decisions": decisions,
        "line": turn_records(solution.line) if solution.line else None,
        "notes": [note.strip() for note in solution.notes],
    }


def _comparison(comparison: Comparison) -> Record:
    keys = "name", "trials", "observed", "expected", "p_value", "test", "verdict", "impossible", "far_off", "shift"
    results = [
        {
            **_picked(result, *keys),
            "measure": result._words,
            "kind": result.theory.kind if result.theory else "estimated",
            "counts": [{"value": value, "count": count} for value, count in result.counts.items()],
        }
        for result in comparison
    ]
    return {
        "readings": [_reading(reading) for reading in comparison.readings],
        "trials": comparison.trials,
        "results": results,
        **_picked(comparison, "warnings", "notes"),
    }


def _reading(reading: Reading) -> Record:
    return {
        "sheet": reading.sheet or None,
        "layout": reading.layout.value if reading.layout else None,
        **_picked(reading, "sideways", "header"),
        "columns": [column._asdict() for column in reading.columns],
        "trials": reading.trials,
        "first_games": [game._asdict() for game in reading.first_games],
        "left_out": [row._asdict() for row in reading.left_out],
        "rows_left_out": reading.rows_left_out,
    }


def question_record(unclear: UnclearSheet) -> Record:
    """What `compare --json` prints in place of a verdict."""
    offers = [{"words": each.words, "flags": each.choices.flags(), "options": each.options} for each in unclear.offers]
    return {"question": unclear.question, "offers": offers}


def findings_record(game: str, findings: Sequence[Finding], notes: Sequence[str]) -> Record:
    """The mistakes that `check` found."""
    told = [_picked(each, "problem", "cure", "file", "line") | {"play": turn_records(each.play)} for each in findings]
    return {"game": game, "findings": told, "notes": notes}


def turn_records(turns: Sequence[Turn]) -> list[Record]:
    """A game, turn by turn, beginning with its start."""
    return [
        {"state": state_of(turn.position), "events": turn.events, "tallies": turn.tallies, "results": _results(turn)}
        for turn in turns
    ]


def _results(turn: Turn) -> Record | None:
    if not isinstance(turn.outcome, End):
        return None
    return {name: value for name, value in turn.outcome.results.items() if not name.startswith(CARRIED)}


def _fraction(theory: Theory) -> str | None:
    return None if theory.fraction is None else fraction_text(theory.fraction)


def _theory(theory: Theory | None) -> Record | None:
    if theory is None:
        return None
    told: Record = {"value": theory.value}
    if theory.table is not None and theory.tail:
        rows = [{"value": value, "chance": p.value, "fraction": _fraction(p)} for value, p in theory.table.items()]
        told = {"table": rows, "tail": theory.tail.value, "tail_fraction": _fraction(theory.tail)}
    elif theory.fraction is not None and theory.value in (math.inf, -math.inf):
        told = {"value": None}  # Finite, but past the largest float: only the fraction can say it.
    cut_off = {"cut_off": theory.cut_off} if theory.cut_off else {}
    return {"kind": theory.kind, **told, "fraction": _fraction(theory), "error": theory.error, **cut_off}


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


def games_record(games: Mapping[str, type[Game]]) -> Record:
    """Each game's name and description."""
    return {"games": [{"name": name, "about": told(game)} for name, game in games.items()]}


def game_record(engine: Engine) -> Record:
    """One game in full."""
    game, setup = engine.game, engine.setup
    values = rules_of(game) | rules_in_play(game)
    start = state_of(play(setup, dict.fromkeys(setup.players), Stream(0), turns=0).turns[0].outcome)
    strategies: dict[str, Record] = {}
    for player in setup.players:
        for name, about in strategies_told(game, player).items():
            strategies.setdefault(name, {"name": name, "help": about, "players": []})["players"].append(player)
    return {
        "game": type(game).__name__.lower(),
        "about": told(type(game)),
        "rules": [
            {
                "name": name,
                "value": values[name],
                "takes": rule.wanted,
                "low": rule.low,
                "high": rule.high,
                "help": rule.help,
            }
            for name, rule in rule_fields(type(game)).items()
        ],
        "state": [
            {"name": name, "value": value, "takes": field_of(type(start), name).wanted}
            for name, value in (named_parts(start) or {}).items()
        ],
        "results": [
            {"name": name, "help": game.results.get(name) or game.derived.get(name, "")} for name in engine.schema.names
        ],
        "players": setup.players,
        "goal": str(setup.goal) if setup.goal else None,
        "strategies": list(strategies.values()),
        "questions": [
            {"question": question.text, "label": question.label, "sentence": sentence(engine, question)}
            for question in own_questions(engine) or result_questions(engine)
        ],
    }
