"""How each of two players does, when both play at random and when both play perfectly."""

from typing import NamedTuple

from oddsmith._class.expectations import Expectations
from oddsmith._exact.theory import Theory
from oddsmith._questions.vocabulary import word_for
from oddsmith._questions.writer import write_value
from oddsmith._study.engine import Engine
from oddsmith._views.measure import Measure


class Scoring(NamedTuple):
    """For each player, the question of how well they do. It goes by the same result as `points_of`."""

    questions: tuple[str, str]
    is_wins: bool
    """Whether they ask for the chance of a win. Otherwise they ask for the average lead in points."""


class Figure(NamedTuple):
    """Theory's answer to one of those questions; or failing that, what so many simulated games gave."""

    theory: Theory | None
    simulated: float | None = None
    games: int | None = None


def scoring_of(engine: Engine) -> Scoring | None:
    """There is none if the game has neither a winner nor a goal."""
    (first, second), goal, schema = engine.setup.players, engine.setup.goal, engine.schema
    if {first, second} & set(schema.fields.get("winner", ())):
        return Scoring((f"P(winner = {write_value(first)})", f"P(winner = {write_value(second)})"), is_wins=True)
    if goal is None:
        has_a_win = "win" in schema.names and engine.is_yes_or_no(schema.meaning("win"))
        return Scoring(("P(win)", "P(not win)"), is_wins=True) if has_a_win else None
    name, is_wins = word_for(goal.result).detail, engine.is_yes_or_no(engine.goal())
    high, low = (f"P({name})", f"P(not {name})") if is_wins else (f"E({name})", f"E(-{name})")
    return Scoring((high, low) if goal.sign > 0 else (low, high), is_wins)


def by_role(engine: Engine, strategy: str) -> list[Figure]:
    """A figure for each player, if both use this strategy."""
    if (scoring := scoring_of(engine)) is None or (strategy == "best" and engine.setup.goal is None):
        return []
    engine = engine.changed(dict.fromkeys(engine.setup.players, strategy))
    figures, expectations = [], Expectations(engine)
    for question in scoring.questions:
        if theory := Measure(engine, question).theory:
            figures.append(Figure(theory))
        else:
            expected = expectations.of(question)
            figures.append(Figure(None, expected.value, expected.simulated))
    return figures
