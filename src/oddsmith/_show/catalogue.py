"""What there is to know about a game before playing it, as JSON: its rules, results, strategies and questions."""

from collections.abc import Mapping

from oddsmith._rules.fields import field_of
from oddsmith._rules.game import Game, rule_fields, rules_in_play
from oddsmith._rules.plays import play
from oddsmith._rules.turns import state_of
from oddsmith._sampling.stream import Stream
from oddsmith._show.records import Record
from oddsmith._show.words import strategies_told, told
from oddsmith._study.ask import own_questions, result_questions
from oddsmith._study.engine import Engine
from oddsmith._values import named_parts


def games_record(games: Mapping[str, type[Game]]) -> Record:
    """Each game's name and description."""
    return {"games": [{"name": name, "about": told(game)} for name, game in games.items()]}


def game_record(engine: Engine) -> Record:
    """One game in full."""
    game, setup = engine.game, engine.setup
    values = rules_in_play(game)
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
            {"question": question.text, "label": question.label}
            for question in own_questions(engine) or result_questions(engine)
        ],
    }
