"""What is said of a guess at a mystery."""

from collections.abc import Sequence

from oddsmith._values import in_words

ALL_IS_PUT_BACK = "Everything is put back as it was before each turn."
COMPUTER_CHOOSES = "Here the computer makes every choice, at random."
FITS = "Your guess fits the results."
FITS_BADLY = "Your guess does not fit very well."
DOES_NOT_FIT = "Your guess does not fit the results."
NOT_TESTED = "These results cannot test your guess."
FEW_GAMES = "With so few results, many other guesses fit too."
NO_GUESS = "You did not finish a guess."
NO_RESULTS = "Get some results, and then see how well your guess fits."
CANNOT_BE_PLAYED = (
    "The game cannot be played with this guess. It may need more items, or an item that How to play mentions."
)
GONE_WRONG = "This game has a mistake, such as drawing from an empty bag. The teacher can put it right in the builder."
SEALED = "What is inside this game is a mystery, so this part of the lab is closed."
EXACTLY_RIGHT = "You got it exactly right!"
RIGHT_SHARES = "You got the shares exactly right, though not the numbers."
NOT_QUITE = "How close did you get?"
_MOST_NAMED = 3


def ruled_out(outcomes: Sequence[str], *, is_certain: bool) -> str:
    named = in_words([f"“{each}”" for each in outcomes[:_MOST_NAMED]], "or")
    came_up = "that has come up" if len(outcomes) == 1 else "those have come up"
    return f"It {'can never give' if is_certain else 'would hardly ever give'} {named}, and {came_up}."


def how_often(p_value: float) -> str:
    if p_value > 0.95:
        often = "nearly every time"
    elif p_value >= 0.1:
        often = f"about {p_value:.0%} of the time"
    else:
        often = "less than 1 time in 1,000" if p_value < 0.001 else f"about 1 time in {1 / p_value:.0f}"
    return f"If it were right, the results would be at least this far from it {often}."


def still_empty(things: Sequence[str]) -> str:
    return f"Press + to say what you think {in_words(things)} {'has' if len(things) == 1 else 'have'}."
