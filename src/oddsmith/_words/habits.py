"""How predictable a person has been, in words."""

from enum import Enum

from oddsmith._words.labels import counted

TITLE = "How predictable were you?"
NO_ROUNDS = "You had no choice to make in a round with secrets. Play again."
TOO_FEW = "A habit shows only when the same choice has come up at least twice. Play again, and your games will add up."
NOTHING_TO_GAIN = "A player who knew how often you make each move could have won nothing extra from you."
MORE_THAN_LUCK = "A perfect player hardly ever looks this predictable, so this is probably a real habit."
MAY_BE_LUCK = (
    "But this could be luck. Even a perfect player can look this predictable in so few rounds, "
    "so they prove little. Play more, and your games will add up."
)
AT_THE_START = "At the start of a round"
REPEATED = {None: "In all", "win": "After a win", "loss": "After a loss", "tie": "After a tie"}


class Known(Enum):
    """What an opponent knows of a person's habits."""

    SHARES = "How often you make each move"
    LAST_MOVE = "What you do after each move"
    LAST_ROUND = "What you do after each move, and after a win, a loss or a tie"


def played(games: int, rounds: int) -> str:
    if games == rounds:
        return f"This is from {counted(games, 'game')}."
    return f"This is from {counted(rounds, 'round')} with secrets, in {counted(games, 'game')}."


def others_left_out(count: int) -> str:
    return f"The table leaves out {counted(count, 'other choice')} that came up no more often."


def could_take(known: Known, games: int | None, *, is_chance: bool, is_one: bool) -> tuple[str, str]:
    """The words before and after an amount, which is for so many games, or else for each round."""
    player = f"A player who knew {known.value.lower()} could expect to"
    if games is None and is_chance:
        return f"{player} cut your chance of winning by ", " in a single round."
    unit = "game" if is_chance else "point"
    when = "in each round" if games is None else f"in those {games:,} games"
    return f"{player} win ", f" more {unit if is_one else unit + 's'} from you {when} than a perfect player would."


def cost_heading(*, is_chance: bool) -> str:
    return "Chance of winning that you lose in a round" if is_chance else "Points that you lose in a round"


def how_costs_are_found(perfect_players: int) -> str:
    return (
        "Each cost is an average. It sets your habits against the best reply to them for one round, with perfect play "
        "after that. Where you showed no habit, you are taken to play the best mix. The last column is an estimate, "
        f"from {perfect_players:,} simulated perfect players who faced the same choices as you."
    )
