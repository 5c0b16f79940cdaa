"""What must hold of every built-in game."""

from pathlib import Path

import pytest

from oddsmith import ask, games, simulate
from oddsmith._rules.plays import view_after
from oddsmith._rules.turns import retold

HERE = Path(__file__).parent
pytestmark = pytest.mark.parametrize("name", games.__all__)
SMALLER = {"RowCall": {"size": 3}, "Pig": {"target": 12}, "HorseRace": {"sides": 3}}
"""Rules that make a large game quick enough to test."""


def made(name):
    return getattr(games, name)(**SMALLER.get(name, {}))


def playthrough(name):
    """Three seeded games of random play, with the last position of each drawn."""
    game = made(name)
    sample = simulate(game, 3, seed=2024, strategies=dict.fromkeys(game.players, "random"))
    plays = [sample.replay(index) for index in range(3)]
    told = ([*retold(play, most=12), game.describe(view_after(sample._engine.setup, play))] for play in plays)
    return "\n\n".join("\n".join(lines) for lines in told) + "\n"


def test_the_recorded_playthrough_is_unchanged(name):
    """Seeds are stored on paper and in links, so a difference here breaks a promise: do not just record it again."""
    assert playthrough(name) == (HERE / "playthroughs" / f"{name.lower()}.txt").read_text(encoding="utf-8")


def test_simulation_agrees_with_theory(name):
    answers = [answer for answer in ask(made(name), trials=1500, seed=1) if answer.theory]
    assert answers
    for answer in answers:
        pairs = [(answer.theory, answer.simulated)]
        if answer.table:
            pairs = [
                (answer.table[value], seen) for value, seen in answer.simulated.table.items() if value in answer.table
            ]
        for theory, seen in pairs:
            slack = min(seen.high - seen.low, 10**6) * 0.6
            assert seen.low - slack <= theory.value <= seen.high + slack, answer.question


def test_it_describes_itself(name, oddsmith):
    record = oddsmith("games", name.lower(), "--json").json
    assert record["about"]
    assert all(entry["help"] for part in ("rules", "results", "strategies") for entry in record[part])
    assert (HERE.parents[1] / "docs" / "games" / f"{name.lower()}.md").exists()
