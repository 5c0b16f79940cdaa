"""The list of games, and one game's rules, results, strategies and questions."""

from collections.abc import Iterator, Mapping

from oddsmith._rules.game import Game, View, name_of, own_sheet, rule_fields, rules_in_play, rules_of
from oddsmith._show.document import Block, Paragraph, Section, Table, Title, strong
from oddsmith._show.layouts.media import Medium
from oddsmith._show.layouts.plays import position
from oddsmith._show.records import Record
from oddsmith._show.words import told
from oddsmith._values import shortened, written
from oddsmith._words import remarks

_COLUMNS = {
    "rules": {"name": "Rule (--set)", "value": "Now", "help": "Meaning", "takes": "Takes"},
    "state": {"name": "State field (--at)", "value": "At the start", "takes": "Takes"},
    "results": {"name": "Result", "help": "Meaning"},
    "strategies": {"name": "Strategy (--strategy)", "players": "For", "help": "Meaning"},
    "questions": {"question": "Standard question", "label": "Meaning"},
}
"""For each list in a game's record, the heading of each key."""


def games_blocks(games: Mapping[str, type[Game]]) -> Iterator[Block]:
    """Each game's name and description."""
    yield Table("Games", ["Game", ""], [[strong(name), told(game)] for name, game in games.items()])
    yield Paragraph(remarks.HOW_TO_SEE_A_GAME, "note")


def game_blocks(kind: type[Game], record: Record) -> Iterator[Block]:
    """One game in full, from its record."""
    players = f"Players: {', '.join(record['players'])}."
    if record["goal"]:
        players += f" Goal: {record['goal']}."
    name = record["game"] if own_sheet(kind) is None else name_of(kind)
    yield Section([Paragraph((strong(name), "   ", record["about"])), Paragraph(players)])
    for section, columns in _COLUMNS.items():
        if rows := [[_cell(entry, key) for key in columns] for entry in record[section]]:
            yield Table(section, list(columns.values()), rows)


def _cell(entry: Record, key: str) -> str:
    value = entry[key] or entry["sentence"] if key == "label" else entry[key]
    return shortened(written(value), 200) if value or key == "value" else ""


def game_card(game: Game, start: View, medium: Medium) -> Iterator[Block]:
    """A game's description and rules, and one position that it can start from."""
    values = rules_of(game) | rules_in_play(game)
    yield Title(name_of(type(game)))
    yield Paragraph(told(type(game)))
    yield from position(game, start, medium)
    rows = [[name, written(values[name]), rule.help] for name, rule in rule_fields(type(game)).items()]
    yield Table("Rules", ["Rule", "Now", "Meaning"], rows)
