"""What is said to people who play a game with secrets, or who play each other at one screen."""

from fractions import Fraction

from oddsmith._words.labels import counted

_MOST_TIMES = 100
PARTNERS = ("Sun", "Moon")
"""Two people at one screen keep these names when they swap roles."""
SECRET_MOVE = "Your move is a secret."
NO_UNDO = "A move cannot be taken back in a game with secrets."
MIX_IT_UP = (
    "In a turn with secrets, a perfect player mixes its moves at random, so that nobody can guess them. "
    "No move in that mix is a mistake."
)


def partner_as(name: str, role: str) -> str:
    return f"{name} ({role})"


def pass_the_device(name: str) -> str:
    return f"Pass the device to {name}"


def look_away(name: str) -> str:
    return f"Only {name} may see what comes next. Everyone else, look away."


def how_often(chance: Fraction | float) -> str:
    """How often best play makes a move. A float is from a mix that is only close to best."""
    if chance in (0, 1):
        return "always" if chance else "never"
    if isinstance(chance, Fraction) and chance.denominator <= _MOST_TIMES:
        return f"{counted(chance.numerator, 'time')} in {chance.denominator}"
    return f"about {float(100 * chance):.3g} times in 100"
