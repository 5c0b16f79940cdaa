"""The words of a game that is exported as tables, and of the refusals to export one."""

from collections.abc import Iterable, Mapping, Sequence

from oddsmith._values import Results, in_words, shortened
from oddsmith._words.audience import has_flags
from oddsmith._words.labels import ALONE, capitalised, result

MAY_NEVER_END = (
    "This game cannot be exported, because play can reach a position from which it never ends. "
    "Change the rules or the strategies so that it always can end."
)
PLAYS_A_SMALLER_GAME = (
    "This game has too many outcomes to list one by one. So outcomes that are alike for these questions are put "
    "together, and one roll may stand for several dice or cards. The chances are the same."
)
SHOWS_THE_SECRETS = (
    "Every secret is written out here, but each player goes only by what that player has seen. A player who mixes "
    "their moves rolls for one."
)
MIX_TOO_FINE = (
    "This game cannot be exported as it is played now: a player mixes their moves with chances that no die gives "
    "exactly. Give the players other strategies."
)
NO_QUESTION = "There is no question to answer. Give one of your own."
UNSOLVED = "its perfect play has too many positions to work out, though another strategy may fit"
FEWER_RESULTS = "Or ask about one result at a time."
TOO_CLOSE = "too close to tell"
_STRATEGIES = {"best": "perfectly", "exploit": "the best reply", "random": "at random"}


def too_many_moves(most: int) -> str:
    return f"its table of rules would be too long (the limit is {most:,} rows, and fewer if turns have many outcomes)"


def too_many_steps(most: int) -> str:
    return f"one game can take more than {most:,} rolls"


def make_smaller(problem: str, rules: Sequence[tuple[str, str, int]]) -> str:
    """`rules` has the name, the meaning and the value of each rule that is a number."""
    told = f"This game is too large to export: {problem}."
    if not rules:
        return f"{told} Use fewer dice, cards or rounds, or a lower target."
    if has_flags():
        return f"{told} Lower {in_words((f'{name} (now {value:,})' for name, _, value in rules), 'or')} with --set."
    named = (f"“{meaning or name}” (now {value:,})" for name, meaning, value in rules)
    return f"{told} Lower the rule {in_words(named, 'or')}."


def chances_too_fine(most: int) -> str:
    return f"This game cannot be exported: one of its chances needs a die of over {most:,} sides. Use simpler chances."


def too_many_cases(question: str, most: int) -> str:
    return (
        f"{question} cannot be exported: it needs a table of cases, and that would be too long (the limit is {most:,} "
        "rows). Ask about fewer results at once, or make the game smaller."
    )


def has_its_own_rules(question: str) -> str:
    return f"{question} has rules, a position or strategies of its own. Export that game as a file of its own."


def not_recorded(question: str, name: str) -> str:
    return f"{question} cannot be exported, because the exported game does not record {name}."


def left_out(question: str, reason: str) -> str:
    return f"The question {question} is left out. {reason}"


def plays(player: str, strategy: str) -> str:
    who = "The player" if player in ALONE else f"The player “{player}”"
    return f"{who} plays {_STRATEGIES.get(strategy, f'the strategy “{strategy}”')}."


def chooses(player: str, move: str, *, is_secret: bool) -> str:
    if is_secret:
        return f"{'choose' if player in ALONE else player + ':'} {move} in secret"
    return f"choose {move}" if player in ALONE else f"{player}: {move}"


def in_turn(happenings: Iterable[str]) -> str:
    return shortened(", then ".join(filter(None, happenings)), 100)


def any_of(outcomes: Sequence[str]) -> str:
    """`1 or 2`."""
    if len(outcomes) > 4:
        return f"{outcomes[0]} or {len(outcomes) - 1} others"
    return in_words(outcomes, "or")


def position_name(state: str, earlier: Sequence[str], chooser: str, *, is_start: bool) -> str:
    """`Point 4`; or inside a turn, `Point 4, after heads`. A `chooser` is a player who rolls for a choice."""
    if is_start:
        return "Start"
    if state and not any(letter.isalpha() for letter in state):
        state = f"at {state}"
    after = f"after {'; '.join(earlier)}" if earlier else ""
    choosing = "to choose" if chooser in ALONE else chooser and f"{shortened(chooser, 30)} to choose"
    return capitalised(", ".join(filter(None, [shortened(state, 70), shortened(after, 70), choosing])) or "Playing")


def ending_name(fields: Results, said: Mapping[str, str]) -> str:
    """`Won`, or `first red, last blue`. `said` has the words for each field's value."""
    parts = (
        said[name] if isinstance(value, bool) and said[name] != result(value) else f"{name} {said[name]}"
        for name, value in fields.items()
    )
    return shortened(", ".join(parts), 60) or "game over"
