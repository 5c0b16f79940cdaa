"""What is said of the games that a room has pooled."""


def game_of(pupil: str) -> str:
    """Where a game came from, in place of a sheet's row."""
    return f"a game of {pupil}’s"


def left_out(games: int) -> str:
    """The warning about games that were cut off."""
    if games == 1:
        return "Left out, for going on too long: 1 game."
    return f"Left out, for going on too long: {games:,} games."
