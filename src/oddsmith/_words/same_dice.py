"""The words of a room in which everyone has the same dice."""

from oddsmith._values import Number, written
from oddsmith._words.labels import counted

_NEEDS = "The same dice for everyone need a game in which you either go on or stop"
NO_CHOICE = f"{_NEEDS}. In this game there is nothing to choose."
NOT_TWO_MOVES = f"{_NEEDS}. This game has other choices."
NO_WAY_TO_STOP = (
    f"{_NEEDS}. Here Oddsmith finds no move that stops: one that at once ends the game or adds a pot to your score, "
    "while the other rolls again."
)
SECRETS = "This game has secrets, and the class's dice are on the projector for all to see."
NOT_A_RACE = (
    "Each pupil plays alone with the class's dice. So a game for several players must be a race, in which they take "
    "turns until one has enough points."
)
NOT_FROM_THE_START = "The same dice for everyone start at the beginning of a game. Take away the starting position."
NO_SCORE = "This game needs a result that is a number, or a yes or no, for the scoreboard."
DIFFERENT_DICE = (
    "In this game, pupils who stop at different times then need different dice or bags, so one roll cannot count for "
    "all. If it has a bag, refill that at the start of each round."
)
OUT_OF_STEP = (
    "In this game the pupils' rounds would not stay in step. Each roll must either lead to a choice or end the round, "
    "and each round must start with an empty pot."
)
TOO_LONG = "This game has gone on too long. Start a new one."
NO_LONGER_FITS = "These rolls no longer fit the game's rules. Put its file back, or open a new room."

RACING = "In this room you all take your turns at once, and race to finish in the fewest rounds."
WON, LOST = "Won", "Lost"
AT_ONCE, AT_RANDOM, BEST = "Stop at the first chance", "Toss a coin to decide", "Perfect player"


def finished_in(rounds: int) -> str:
    return f"✓ {counted(rounds, 'round')}"


def stop_at(pot: Number) -> str:
    return f"Stop at {written(pot)}"


def own_strategy(name: str) -> str:
    return f"The game’s plan “{name.replace('_', ' ')}”"


def each_round_is_a_game(rounds: int | None) -> str:
    return f"In this room each of {rounds} rounds is one such game, and your results are added up."
