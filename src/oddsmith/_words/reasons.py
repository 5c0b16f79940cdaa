"""Why theory, or best play, has no answer. A `flag` is the hint that names the flag which raises a limit, if any."""

GOAL_IN_ENDLESS_PLAY = "Play can go on for ever, and a goal that does more than add up tallies has no value then."
FLOATS_BOUND_ONLY_THE_GOAL = (
    "Best play was found in floats, which cannot prove two moves equal, so only the goal's mean is bounded."
)
FLOATS_AGAINST_A_STRATEGY = (
    "Best play was found in floats, which cannot prove two moves equal, so its result against another strategy "
    "cannot be bounded."
)
FLOATS_AND_LEGAL_GAMES = "Best play was found in floats, which cannot prove which games it allows."
NOT_WORKED_OUT_YET = "Not worked out yet."


def too_many_paths(most: int, flag: str) -> str:
    return f"The game has more than {most:,} paths through its turns{flag}."


def too_many_positions(most: int, flag: str) -> str:
    return f"The game has more than {most:,} positions{flag}."


def too_much_memory(megabytes: int, flag: str) -> str:
    return f"The game has positions and results that fill more than {megabytes:,} MB{flag}."


def tally_rises_and_falls(name: str) -> str:
    return f"The goal depends on the tally {name}, which rises and falls: keep it in the state."


def cannot_be_solved(why: object) -> str:
    return f"This game cannot be solved. {why}"


def best_play_cannot_be_simulated(why: object) -> str:
    return f"Best play cannot be worked out, so it cannot be simulated either. {why}"
