"""What there is to know about a game before playing it: its rules, results, strategies and questions."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType
from rich.text import Text

from oddsmith._rules.fields import field_of
from oddsmith._rules.game import Game, rule_fields, rules_in_play
from oddsmith._rules.plays import play
from oddsmith._rules.turns import state_of
from oddsmith._sampling.stream import Stream
from oddsmith._show.records import Record
from oddsmith._show.tables import grid, plain
from oddsmith._show.words import EVERY_GAMES, told
from oddsmith._study.ask import own_questions, result_questions
from oddsmith._study.engine import Engine, strategy_names
from oddsmith._values import named_parts, shortened, written


def games_record(games: Mapping[str, type[Game]]) -> Record:
    """Each game's name and description."""
    return {"games": [{"name": name, "about": told(game)} for name, game in games.items()]}


def games_table(record: Record) -> Iterator[RenderableType]:
    """The list of games."""
    table = grid("Game", "")
    for game in record["games"]:
        table.add_row(plain(game["name"], "bold"), plain(game["about"]))
    yield from (table, plain("\nFor one game's rules, results and strategies: oddsmith games NAME", "dim"))


def game_record(engine: Engine) -> Record:
    """One game in full."""
    game, setup = engine.game, engine.setup
    values = rules_in_play(game)
    start = state_of(play(setup, dict.fromkeys(setup.players), Stream(0), turns=0).turns[0].outcome)
    strategies: dict[str, Record] = {}
    for player in setup.players:
        own = setup.own_strategies(player)
        for name in strategy_names(setup, player):
            about = told(own[name]) if name in own else EVERY_GAMES[name]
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
        "goal": setup.goal and str(setup.goal),
        "strategies": list(strategies.values()),
        "questions": [
            {"question": question.text, "label": question.label}
            for question in own_questions(engine) or result_questions(engine)
        ],
    }


def game_tables(record: Record) -> Iterator[RenderableType]:
    """One game in full."""
    yield Text.assemble(plain(record["game"], "bold"), plain(f"   {record['about']}"))
    yield plain(f"Players: {', '.join(record['players'])}." + (f" Goal: {record['goal']}." if record["goal"] else ""))
    sections = {
        "rules": {"name": "Rule (--set)", "value": "Now", "help": "Meaning", "takes": "Takes"},
        "state": {"name": "State field (--at)", "value": "At the start", "takes": "Takes"},
        "results": {"name": "Result", "help": "Meaning"},
        "strategies": {"name": "Strategy (--strategy)", "players": "For", "help": "Meaning"},
        "questions": {"question": "Standard question", "label": "Meaning"},
    }
    for section, columns in sections.items():
        table = grid(*columns.values())
        for row in record[section]:
            cells = (shortened(written(row[key]), 200) if row[key] or key == "value" else "" for key in columns)
            table.add_row(*map(plain, cells))
        if record[section]:
            yield from (Text(), table)
