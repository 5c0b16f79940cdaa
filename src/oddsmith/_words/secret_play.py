"""What is said to people who play a game with secrets, or who play each other at one screen."""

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


def share_of_the_mix(percent: str, *, is_rounded: bool) -> str:
    """How often best play makes a move."""
    if is_rounded:
        return f"about {percent} of the time"
    return {"0%": "never", "100%": "always"}.get(percent, f"{percent} of the time")
