"""The general lesson, for a game that has none of its own."""

from collections.abc import Mapping

from oddsmith._values import in_words, written

PREDICT, PLAY, SIMULATE = "Predict", "Play", "Simulate"
WORK_IT_OUT, COMPARE, EXTEND = "Work it out", "Compare", "Extend"
SET_SIDE_BY_SIDE = (
    "Set your guess, your games, the simulation and the theory side by side. Which gaps does chance explain?"
)
CHANGE_A_RULE = "Change one rule. Predict what it will do, and then find out."
FROM_THIS_POSITION = "Answer again, starting from this position."
TO_DISCUSS = ("Which outcomes are equally likely?", "How large a gap from theory would make you doubt the dice?")

_FIND = {
    "P": "Find the chance of {}.",
    "E": "Find the mean of {}.",
    "Var": "Find the variance of {}.",
    "SD": "Find the standard deviation of {}.",
    "Min": "Find the least possible value of {}.",
    "Max": "Find the greatest possible value of {}.",
    "Count": "Find how many values there can be of {}.",
    "Dist": "Find the chance of each value of {}.",
}
_FIND_THE_CHANCE = {
    "<=": "Find the chance that {result} is at most {value}.",
    ">=": "Find the chance that {result} is at least {value}.",
    "=": "Find the chance that {result} is exactly {value}.",
}


def find(measure: str, subject: str, given: str | None) -> str:
    return _FIND[measure].format(f"“{subject}”, given “{given}”" if given else f"“{subject}”")


def find_the_chance(result: str, sign: str, value: object) -> str:
    return _FIND_THE_CHANCE[sign].format(result=result, value=written(value))


def guess(quantity: str) -> str:
    return f"Before you play, guess {_within_a_sentence(quantity)}."


def simulate_and_estimate(quantity: str) -> str:
    return f"Simulate 1,000 games, and estimate {_within_a_sentence(quantity)}."


def _within_a_sentence(heading: str) -> str:
    return heading[0].lower() + heading[1:]


def suppose(settings: Mapping[str, object]) -> str:
    return f"Suppose that {in_words(f'{name} is {written(value)}' for name, value in settings.items())}."


def assume(strategies: Mapping[str, str], *, is_solitaire: bool) -> str:
    ways = (_plays("the player" if is_solitaire else player, name) for player, name in strategies.items())
    return f"Assume that {in_words(ways)}."


def _plays(player: str, strategy: str) -> str:
    if strategy == "best":
        return f"{player} plays perfectly"
    if strategy == "random":
        return f"{player} plays at random"
    return f"{player} plays the strategy “{strategy}”"
