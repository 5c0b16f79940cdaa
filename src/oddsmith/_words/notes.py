"""The notes that go with an answer, a solution, a simulation or a check."""

import math
from fractions import Fraction

from oddsmith._values import as_float, shortened, written

ENDS_LABEL = "The game ends at all"
INFINITE_BESIDE_SIMULATION = "The true value is infinite, so the simulated one and its interval mean little."
NO_SPREAD_SEEN = "Every simulated game gave the same value, so the interval knows nothing of rarer ones."
EVEN_GAME = "With best play on both sides the game is even: neither side is the better one to be."
TOO_LARGE = "The simulated results are too large to average."
HEAVY_TAIL = "A few extreme games make up most of the spread (a heavy tail), so do not trust this interval."
_ONE_IN = "a thousand", "a million", "a billion", "a trillion"


def at_line(note: str, file: str, line: int) -> str:
    return f"{note} ({file}, line {line})"


def unseen_text(word: str, guess: str) -> str:
    return f"No game was seen to give {word!r}. Did you mean {guess!r}?"


def result_and_not_value(name: str, word: str) -> str:
    return f"Here {word!r} is the result of that name. To ask about the value, write '{name} is {word}'."


def may_not_end(chance_of_ending: float) -> str:
    if not chance_of_ending:
        return "No game ends."
    return f"Some games never end: P(ends) is about {chance_of_ending:.6g}."


def likeliest_games(cut_off: float) -> str:
    zeros = math.floor(-math.log10(cut_off))
    rarity = _ONE_IN[min(zeros // 3, len(_ONE_IN)) - 1] if zeros >= 3 else "a hundred"
    return (
        "There is no end to the ways that this game can go, so theory followed only the likeliest. The games that it "
        f"left out happen less than one time in {rarity}, so the answer is not exact, but is no further off than that."
    )


def favoured_side(better: str, worse: str, share: float) -> str:
    return (
        f"With best play on both sides, you would rather be {better}: "
        f"{share:.1%} of games go that side's way, against {1 - share:.1%} for {worse}."
    )


def theory_meanwhile(answer: Fraction) -> str:
    is_short = max(abs(answer.numerator), answer.denominator) < 10**6
    return f"Theory gives {answer}" if is_short else f"Theory gives about {as_float(answer):.6g}"


def time_ran_out(games: int, wanted: int) -> str:
    return f"Time ran out, so only {games:,} of {wanted:,} games were simulated."


def games_cut_off(cut_off: int, games: int, turns: int, flag: str) -> str:
    return (
        f"{cut_off:,} of the {games:,} simulated games did not end, and were cut off after {turns:,} turns or table "
        f"calls{flag}. Only their tallies up to then are counted."
    )


def random_in_place_of_best(why: object) -> str:
    return f"Best play cannot be worked out, so the simulated players move at random. {why}"


def followed_all(paths: int, positions: int) -> str:
    if positions == 1:
        return f"Followed all {paths:,} paths, through 1 position."
    return f"Followed all {paths:,} paths, through {positions:,} positions."


def followed_some(paths: int, why: object) -> str:
    return f"Followed the first {paths:,} paths, as far as checking goes. {why}"


def unmarked_hook(name: str) -> str:
    return f"Nothing uses the method `{name}`. If it is meant as a hook, write `@hook` above it."


def played_twice(games: int) -> str:
    if games == 1:
        return "Played 1 whole game, twice each."
    return f"Played {games:,} whole games, twice each."


def figure_withdrawn(question: str, theory: float, seen: float, games: int) -> str:
    return _withdrawn(f"For {question}, theory gave {theory:.6g}, but {games:,} simulated games gave {seen:.6g}.")


def chance_withdrawn(question: str, value: object, chance: float, count: int, games: int) -> str:
    return _withdrawn(
        f"For {question}, theory gave {shortened(written(value), 40)} a chance of {chance:.6g}, but it came up in "
        f"{count:,} of {games:,} simulated games."
    )


def _withdrawn(clash: str) -> str:
    return (
        f"WARNING: THEORY AND SIMULATION DISAGREE, so theory's answers for this game are withdrawn. {clash} "
        "Chance cannot explain that. Either the rules depend on something besides their state and the table (the "
        "clock, a file, a value kept between games), or a shortcut or Oddsmith has a fault. The simulation is in "
        "doubt too."
    )


def none_met_the_condition(trials: int) -> str:
    return f"None of the {trials:,} simulated games met the condition."


def none_had_a_value(trials: int) -> str:
    return f"None of the {trials:,} simulated games ended with a value for it."
