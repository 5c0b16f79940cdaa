"""What must hold of every built-in game."""

import math
from pathlib import Path

import pytest
from scipy.stats import chi2

from oddsmith import ask, games, simulate
from oddsmith._rules.plays import view_after
from oddsmith._rules.turns import retold

HERE = Path(__file__).parent
every_game = pytest.mark.parametrize("name", games.__all__)
SMALLER = {"RowCall": {"size": 3}, "Pig": {"target": 12}, "HorseRace": {"sides": 3}}
"""Rules that make a large game quick enough to test."""
TRIALS = 500_000
FEWER_TRIALS = {"RowCall": 1_500, "Bingo": 30_000}
"""For the games that take longest to simulate."""


def made(name):
    return getattr(games, name)(**SMALLER.get(name, {}))


def playthrough(name):
    """Three seeded games of random play, with the last position of each drawn."""
    game = made(name)
    sample = simulate(game, 3, seed=2024, strategies=dict.fromkeys(game.players, "random"))
    plays = [sample.replay(index) for index in range(3)]
    told = ([*retold(play, most=12), game.describe(view_after(sample._engine.setup, play))] for play in plays)
    return "\n\n".join("\n".join(lines) for lines in told) + "\n"


@every_game
def test_the_recorded_playthrough_is_unchanged(name):
    """Seeds are stored on paper and in links, so a difference here breaks a promise: do not just record it again."""
    assert playthrough(name) == (HERE / "playthroughs" / f"{name.lower()}.txt").read_text(encoding="utf-8")


def is_near(theory, seen):
    """Whether an estimate is within 3.3 standard errors of theory, as 999 in 1,000 are."""
    if math.isinf(seen.high - seen.low):  # A Min, Max or Count: the games cannot go beyond the truth.
        return seen.low <= theory.value <= seen.high
    slack = (seen.high - seen.low) / 2 * (3.3 / 1.96 - 1) + theory.error
    return seen.low - slack <= theory.value <= seen.high + slack


def fits(theory, seen):
    """Pearson's test at 1 in 1,000, with the rare values pooled. A value that theory rules out fails it at once."""
    counts = {value: round(share.value * seen.counted) for value, share in seen.table.items()}
    expected = {value: chance.value * seen.counted for value, chance in theory.table.items()}
    if counts.keys() - expected.keys() and not theory.tail.value:
        return False
    common = [value for value in expected if expected[value] >= 10]
    cells = [(counts.get(value, 0), expected[value]) for value in common]
    if len(common) < len(expected) or theory.tail.value:
        cells.append((seen.counted - sum(count for count, _ in cells), seen.counted - sum(map(expected.get, common))))
    return chi2.sf(sum((count - mean) ** 2 / mean for count, mean in cells), max(1, len(cells) - 1)) > 0.001


def agree(theory, seen):
    return is_near(theory, seen) if theory.table is None else fits(theory, seen)


def disagreements(game, trials):
    """The questions whose simulation does not match their theory, or was so far off that theory was withdrawn."""
    answers = [answer for answer in ask(game, trials=trials, seed=1) if answer.theory or answer._is_withdrawn]
    assert answers
    return [each.question for each in answers if each._is_withdrawn or not agree(each.theory, each.simulated)]


@every_game
@pytest.mark.usefixtures("shared_work")
def test_simulation_agrees_with_theory(name):
    assert disagreements(made(name), FEWER_TRIALS.get(name, TRIALS)) == []


def test_simulation_agrees_with_theory_on_one_row_call_board():
    """On random boards, only the extremes have a theory."""
    assert disagreements(games.RowCall(board="8,1,3/5,5,2/9,4,6"), TRIALS) == []


@pytest.mark.parametrize("question", ["P(heads = 3)", "E(heads)", "Dist(heads)"])
def test_a_coin_that_is_off_by_half_a_percent_would_be_seen(question):
    theory = ask(games.Coins(), question).theory
    fair, bent = (simulate(games.Coins(chance=chance), TRIALS, seed=1) for chance in ("1/2", "101/200"))
    assert agree(theory, fair.ask(question).simulated)
    assert not agree(theory, bent.ask(question).simulated)


@every_game
def test_it_describes_itself(name, oddsmith):
    record = oddsmith("games", name.lower(), "--json").json
    assert record["about"]
    assert all(entry["help"] for part in ("rules", "results", "strategies") for entry in record[part])
    assert (HERE.parents[1] / "docs" / "games" / f"{name.lower()}.md").exists()
