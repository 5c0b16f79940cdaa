"""Why theory or best play has no answer, and what may bring one within reach.

A `flag` is what `flag_hint` gives for the limit that was reached. A `where` is the quotation of a line of the rules.
"""

from collections.abc import Sequence

CONDITION_TOO_UNLIKELY = "The condition is too unlikely for its chance to be told from 0 without fractions."
TOO_LONG_FOR_FLOATS = "Fractions would cost too much here, and play can go on too long for floats to prove a bound."
TOO_LARGE_FOR_FLOATS = "Fractions would cost too much here, and the numbers are beyond floats."
NO_LIMIT = (
    "This mean has no limit: some games never end, and the total then keeps going both up and down. "
    "If some games do end, the condition '| ends' keeps only those."
)
NO_SPREAD = "No game ends, and the total grows without limit, so it has no spread."
POWER_TOO_HIGH = "This is too high a power of the tallies."
PRODUCT_OF_ENDLESS_TALLIES = "Some games never end, and this multiplies their endless tallies. Add '| ends'."
NO_VALUE_IN_ENDLESS_PLAY = "Some games never end, and this has no value for them. Add the condition '| ends'."
NO_MEAN_UNLESS_IT_ENDS = "Some games never end, so this has no average. Add “given that ends” to leave them out."
TOO_CLOSE = (
    "A result is a float with no exact meaning, and lies so close to another value that rounding would decide "
    "this. In the rules, use Fraction or round(x, 6)."
)

TRY_SMALLER_RULES = "Smaller numbers in the game's rules may bring it within reach."
TRY_ONE_STEP = "Take one step in each turn, and return a state that holds only what the rest of the game needs."
TRY_A_SMALLER_STATE = (
    "Hardly any two games reach the same state. Keep in it only what the rest of the game needs, such as a count in "
    "place of a list."
)
TRY_A_SUM = "If only a sum matters, `table.total(n, sides)` adds up dice and `table.count(n, p)` counts successes."
TRY_SORTING = "If the order of the dice, or of what is drawn, does not matter, add sort=True."
TRY_A_FLIP = "Ask the table only for what matters: `table.flip(p)` gives a yes or a no in two paths."
WHOLE_STATE = "the one value"
GOAL_IN_ENDLESS_PLAY = "Play can go on for ever, and a goal that does more than add up tallies has no value then."
FLOATS_BOUND_ONLY_THE_GOAL = (
    "Best play was found in floats, which cannot prove two moves equal, so only the goal's mean is bounded."
)
FLOATS_AGAINST_A_STRATEGY = (
    "Best play was found in floats, which cannot prove two moves equal, so its result against another strategy "
    "cannot be bounded."
)
FLOATS_AND_LEGAL_GAMES = "Best play was found in floats, which cannot prove which games it allows."
NO_BOUNDS_IN_A_LOOP = (
    "Play can go round for ever here with secret moves, and no way was found to bound the goal. It may grow without "
    "limit. Give the game a last round, and it can be solved."
)
MIXES_BOUND_ONLY_THE_GOAL = (
    "The best mixes here could not be written as exact fractions, so only the goal's mean is bounded."
)
MEAN_IS_NOT_BOUNDED = (
    "Here a chance can be bounded by following the likeliest games, but not an average or a spread: one very "
    "unlikely game could be worth any amount. The true average may even be infinite, which no simulation would show."
)
CONDITION_MAY_BE_CUT_OFF = "Theory can follow only the likeliest games here, and too few of those meet the condition."
NOT_WORKED_OUT_YET = "Not worked out yet."


def impossible_condition(question: str) -> str:
    return f"{question} has no answer, because its condition cannot happen."


def no_value_in_any_game(question: str) -> str:
    return f"{question} has no answer, because no game ends with a value for it."


def endlessly_many_totals(tallies: Sequence[str]) -> str:
    return f"This depends on {' and '.join(tallies)} in a way that needs each of endlessly many totals."


def rough_tally(tally: str) -> str:
    return f"The tally {tally} adds floats with no exact meaning, so rounding could decide this."


def too_many_states_to_follow(tallies: Sequence[str], flag: str) -> str:
    return f"Following every total of {' and '.join(tallies)} takes too many states{flag}."


def too_many_paths_to_follow(tallies: Sequence[str], flag: str) -> str:
    return f"Following every total of {' and '.join(tallies)} takes too many paths{flag}."


def too_much_arithmetic(limit: int, flag: str) -> str:
    return f"Solving would take more than {limit:,} steps of arithmetic{flag}."


def turn_too_large(paths: int | None, limit: int, flag: str, where: str, advice: str) -> str:
    """`paths` is None if there are too many to count."""
    if paths is None:
        return f"One turn has more than {limit:,} paths, and the limit is {limit:,}{flag}.\n{where}  {advice}"
    return f"One turn has {paths:,} paths, and the limit is {limit:,}{flag}.\n{where}  {advice}"


def sorting_leaves(paths: int) -> str:
    return f"{TRY_SORTING} That leaves {paths:,}."


def too_many_calls_in_built_in_rules(limit: int, flag: str) -> str:
    return f"One turn made more than {limit:,} table calls{flag}.\n  {TRY_SMALLER_RULES}"


def too_many_calls(limit: int, flag: str, where: str) -> str:
    return (
        f"One turn made more than {limit:,} table calls{flag}, so its paths may be endless.\n"
        f"{where}  In place of a loop, return the state to repeat the turn."
    )


def endless_recursion(function: str, where: str) -> str:
    return (
        f"`{function}` can call itself again and again, so the paths through this turn may be endless.\n"
        f"{where}  In place of that call, return the state to repeat the turn, and keep any running "
        "total with `table.tally`."
    )


def needs_fraction(number: float | None, where: str) -> str:
    return (
        f"A chance or weight is the float {number!r}, which may have been rounded, so its exact value is not "
        f"known. Simulation can use it, but theory needs a fraction.\n{where}"
        "  Write it with Fraction: `from fractions import Fraction`, then for example `1 - Fraction(5, 6) ** 6`."
    )


def kept_growing(parts: Sequence[str]) -> str:
    return (
        f"In the state, {' and '.join(parts)} kept growing. A count that no rule looks at belongs in "
        "`table.tally`; any other needs a ceiling."
    )


def kept_taking_new_decimals(parts: Sequence[str]) -> str:
    return (
        f"In the state, {' and '.join(parts)} kept taking new decimals or fractions. Round such a number so that it "
        "has few values, as with `round(price)`, and keep it between two limits."
    )


def item_of_state(number: int) -> str:
    return f"item {number}"


def tally_of_goal(tally: str) -> str:
    return f"the goal's tally {tally}"


def too_many_paths(most: int, flag: str) -> str:
    return f"The game has more than {most:,} paths through its turns{flag}."


def too_many_positions(most: int, flag: str) -> str:
    return f"The game has more than {most:,} positions{flag}."


def positions_never_run_out(flag: str) -> str:
    if flag:
        return f"The game's positions seem never to run out. If they do, raise the limit on them{flag}."
    return "The game's positions seem never to run out."


def sum_too_large(number: int, flag: str, where: str) -> str:
    return (
        f"The chances for {number:,} dice or tries at once are fractions too long to work with{flag}.\n"
        f"{where}  A smaller number may bring it within reach."
    )


def too_much_memory(megabytes: int, flag: str) -> str:
    return f"The game has positions and results that fill more than {megabytes:,} MB{flag}."


def tally_rises_and_falls(name: str) -> str:
    return f"The goal depends on the tally {name}, which rises and falls: keep it in the state."


def cannot_be_solved(why: object) -> str:
    return f"This game cannot be solved. {why}"


def best_play_cannot_be_simulated(why: object) -> str:
    return f"Best play cannot be worked out, so it cannot be simulated either. {why}"
