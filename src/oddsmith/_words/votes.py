"""What is said of a game in which the class votes."""

DRAWN_BY_LOT = "It was a tie, so the move was drawn by lot."
VOTES_KEPT = "The class’s votes stay off this screen until the turn is over, since they could give away a secret."


def class_result(points: tuple[float, float], *, has_teacher: bool) -> str:
    """Who won, from the class's points and the other side's."""
    own, others = points
    if own == others:
        return "It is a draw."
    if own > others:
        return "The class wins!"
    return "The teacher wins." if has_teacher else "The other side wins."
