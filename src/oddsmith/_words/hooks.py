"""What is said on behalf of a game's hooks: for a shortcut that tells no method, and before borrowed words."""

LISTED_TITLE = "List the outcomes"
LISTED = "The game has its own shortcut, which gives every way that it can end, with the chance of each."


def borrowed_rules(original: str) -> str:
    """Goes before the original's how to play."""
    return (
        f"This game changes the rules of {original}, so some of what follows may not hold. {original} goes like this:"
    )


def borrowed_lesson(original: str) -> str:
    """A note for the teacher."""
    return (
        f"This lesson was written for {original}, and this game changes the rules. Every answer in the key is worked "
        "out for this game, but check that the tasks still make sense."
    )
