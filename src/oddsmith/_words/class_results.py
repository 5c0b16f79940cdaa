"""The warnings and notes on a class's games, whether they came from a file, a room or result codes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddsmith._values import in_words
from oddsmith._words.labels import capitalised, counted

MOST_NAMED = 4
_KINDS_OF_PLAY = {"best": "perfect play", "random": "random play", "exploit": "the best reply"}


class Few(NamedTuple):
    """The first few of so many places, pupils or values."""

    first: Sequence[str]
    total: int

    @staticmethod
    def of(everything: Sequence[str]) -> "Few":
        return Few(everything, len(everything))

    def __str__(self) -> str:
        """`line 3, line 9 and 5 more`, or with semicolons between places that have commas in them."""
        parts = list(self.first[:MOST_NAMED])
        separator = "; " if any(", " in part for part in parts) else None
        if self.total > len(parts):
            parts.append(f"{self.total - len(parts):,} more")
        return separator.join(parts) if separator else in_words(parts)


def as_in_a_cell(value: object) -> str | None:
    """500.5 and 1e+99, not 1001/2 and a hundred digits; None for a value that no cell would show as a decimal."""
    if isinstance(value, bool) or not isinstance(value, int | Fraction):
        return None
    if abs(float(value)) > 10**12 or 10**6 % value.denominator == 0:
        return f"{float(value):.12g}"
    return None


def not_recorded(result: str, where: Few) -> str:
    return f"“{result}” was not recorded in {where}."


NO_GAME_HAS_A_SAY = "None of these games has a say in your question."


def value_title(quantity: str, *, is_event: bool, is_score: bool) -> str:
    """What a question's value for one game is called. The `quantity` is a phrase, such as `the total of the dice`."""
    if is_event:
        return "Did it happen?"
    return "Points" if is_score else capitalised(quantity)


def own_answers(*, is_event: bool) -> str:
    """What a sheet holds, if it holds the answers to the question."""
    return "a yes or no for my question" if is_event else "the value for my question"


def cannot_answer(needs: Sequence[str]) -> str:
    return f"These games cannot answer your question. For that, write down {in_words(needs)} for each game."


def too_little_recorded(games: int, needs: Sequence[str]) -> str:
    return f"Your question needs {in_words(needs)}, so it leaves out {counted(games, 'game')}."


def met_the_condition(met: int, games: int) -> str:
    return f"Your question counts only the games that meet its condition: {met:,} of {games:,}."


def assumed_strategies(strategies: Mapping[str, str]) -> str:
    players: dict[str, list[str]] = {}
    for player, name in strategies.items():
        players.setdefault(_KINDS_OF_PLAY.get(name, f"the plan “{name}”"), []).append(player)
    ways = in_words(f"{way} by {in_words(named)}" for way, named in players.items())
    return f"Theory assumes {ways}. People who play another way will get other results."


def few_simulated_games(games: int) -> str:
    return f"Time ran out, so what is expected rests on only {games:,} simulated games. Try again for more."


def many_tests(results: int) -> str:
    return f"With {results} results tested, one may well look a little unusual by chance."


def impossible_values(result: str, values: Few, where: Few) -> str:
    return f"Impossible: the rules cannot give {result} = {values} ({where}). The test leaves those games out."


def far_off_values(result: str, values: Few, where: Few) -> str:
    return f"Far off: chance hardly ever gives {result} = {values} ({where}). The test leaves those games out."


def shifted_by_one(result: str, *, is_high: bool) -> str:
    if is_high:
        fault = f"every value of {result} looks one too high. They fit the theory once 1 is taken from each."
    else:
        fault = f"every value of {result} looks one too low. They fit the theory once 1 is added to each."
    return f"Shifted by one: {fault} Look for a count that starts in the wrong place."


def impossible_together(where: Few) -> str:
    return f"Impossible: no one game can give all the results in {where}."


_SAME_SEED = (
    "That is too alike to be chance. Calculators that start from the same seed do this: store a different number in "
    "rand on each."
)


def same_opening(pupils: Few, games: int) -> str:
    return f"Identical runs: {pupils} begin with the same {games} games. {_SAME_SEED}"


def run_comes_again(games: int, first: str, second: str) -> str:
    return f"Identical runs: at least {games} games from {first} come again from {second}. {_SAME_SEED}"


def codes_checked_against_each_other(game: str) -> str:
    return f"This {game} is not in a file, so the codes were checked only against each other."


def version_not_checked(game: str, lines: Few) -> str:
    return (
        "Not checked: a code from an older Oddsmith, or from a built-in game, cannot show that it is for this "
        f"version of {game}. Make sure of {lines}."
    )


def repeated_code(where: str, first: str, *, is_real: bool) -> str:
    if is_real:
        advice = "If two pupils really got the same results, type “count again” beside the second code."
    else:
        advice = "Pupils who simulate need different game numbers (seeds)."
    return f"Repeated: {where} has the games of {first} again. They count once. {advice}"


def same_tallies(groups: Sequence[Few]) -> str:
    return (
        f"The same tally was entered separately, and counts each time: {'; '.join(map(str, groups))}. "
        "If those are the same games, keep only one of the codes."
    )


def game_of(pupil: str) -> str:
    """Where a game came from, in place of a sheet's row."""
    return f"a game of {pupil}’s"


def left_out(games: int) -> str:
    """The warning about games that were cut off."""
    if games == 1:
        return "Left out, for going on too long: 1 game."
    return f"Left out, for going on too long: {games:,} games."
