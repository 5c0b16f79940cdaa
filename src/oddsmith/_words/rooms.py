"""What is said of the kinds of room, of predictions, and of a game in which the class votes."""

from oddsmith._words.labels import counted

ABOUT_PAIRS = "Pupils play in pairs, each on their own device, and every game goes into the class’s results."
ABOUT_VOTES = "The board is on the projector, and the class chooses each move, on devices or by a show of hands."
ABOUT_THE_SAME_DICE = "One roll on the projector counts for all, and each pupil secretly chooses when to stop."

PREDICT_CALLS = "How many calls will it take until someone wins?"
PREDICT_THE_COMMONEST = "In what percent of our games will we get the commonest result?"
PREDICT_ROUNDS = "How many rounds will you need?"
PREDICT_SCORE = "What will your final score be?"

NO_VALUES = "Moves have values only in a game that has a goal, and one or two players."
DRAWN_BY_LOT = "It was a tie, so the move was drawn by lot."
VOTES_KEPT = "The class’s votes stay off this screen until the turn is over, since they could give away a secret."


def not_for_partners(game: str, players: int) -> str:
    return f"Partners need a game for two players, and {game} is for {counted(players, 'player')}."


def nothing_to_vote_on(game: str) -> str:
    return f"Nobody has a move to choose in {game}, so there is nothing to vote on."


def class_result(points: tuple[float, float], *, has_teacher: bool) -> str:
    """Who won, from the class's points and the other side's."""
    own, others = points
    if own == others:
        return "It is a draw."
    if own > others:
        return "The class wins!"
    return "The teacher wins." if has_teacher else "The other side wins."
