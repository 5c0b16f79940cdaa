"""What is said about games with secrets: the notes on an answer, and why a mix is best."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from string import ascii_uppercase

from oddsmith._values import shortened
from oddsmith._words.labels import capitalised
from oddsmith._words.secret_play import how_often

Shares = Sequence[tuple[str, Fraction | float]]
"""Moves in words, each with how often it is made."""

DEPENDS_ON_THE_MIX = (
    "This answer depends on which best strategy is played, and there are several that are equally safe. Oddsmith plays "
    "the one that gains most from random moves, and if that still leaves a choice, the most even one."
)
MAY_DEPEND_ON_THE_MIX = (
    "There are several best strategies that are equally safe, and this answer may depend on which one is played."
)


def second_sees_first(first: str, second: str, *, is_a_sheet: bool) -> str:
    cure = f'write "{first} secretly chooses from …" and the same for {second}'
    return (
        f"{first} chooses and then {second} does, so {second} sees the move that {first} has made. If they are meant "
        f"to choose at the same time, {cure if is_a_sheet else 'give both of those calls `hidden=True`'}."
    )


def three_with_secrets(players: int) -> tuple[str, str]:
    return (
        f"There is no best play for {players} players with secrets, since what is best for one depends on how the "
        "others team up.",
        "Give each player a strategy, or let them play at random, and ask for the chances.",
    )


# A turn with secrets, solved.

PAYOFFS, WHY = "The payoff table", "Why neither side can do better"
ONE_MOMENT = "Here is an early moment at which both players choose with something hidden. Values count from here on."
IDLE_LEFT_OUT = "Cases are left out if best play never leads to them, or if the move makes no difference."
AS_IN_THE_MIX, AT_FIRST, WHEN_AND_WHAT = "the best plan", "At first", ("When", "What to do")


def _owned_by(player: str) -> str:
    """A player may be several people, such as the guards, so no sentence here has one as its subject."""
    return f"{player}'" if player.endswith("s") else f"{player}'s"


def situation(seen: Iterable[tuple[str, str | None, bool]]) -> str:
    """Each thing that was seen comes with the player whose move it was, if any, and whether it was seen alone."""
    parts, follows_a_move = [], False
    for told, maker, is_private in seen:
        text = shortened(told, 40)
        if maker is None:
            text = f"the number {text}" if text.isdigit() else text
            parts.append(f"with {text}" if is_private else f"having seen {text}")
        elif follows_a_move:
            parts[-1] += f" and {capitalised(maker)} chose {text}"
        else:
            parts.append(f"after {capitalised(maker)} chose {text}")
        follows_a_move = maker is not None
    return ", ".join(parts)


def plan_called(seat: int, number: int) -> str:
    return f"plan {number + 1}" if seat else f"plan {ascii_uppercase[number]}"


def plan_told(player: str, name: str, moves: str) -> str:
    return f"{_owned_by(player)} {name}: {moves}."


def move_when(move: str, situation: str) -> str:
    return f"{move} {situation}".rstrip()


def corner(first: str, second: str) -> str:
    return f"{first} ↓   {second} →"


def against_the_mix(player: str) -> str:
    return f"Against {_owned_by(player)} mix"


def about_the_table(players: Sequence[str], goal: str, *, is_high_good: bool, is_whole: bool) -> str:
    first, second = players
    high, low = (first, second) if is_high_good else (second, first)
    told = (
        f"The rows are {_owned_by(first)} choices and the columns are {_owned_by(second)}. Neither side sees the "
        f"other's pick. Each cell is {goal}: high is good for {high}, and low for {low}."
    )
    if is_whole:
        return told
    return f"{told} There are too many ways to play to show them all, so these are just the ones worth mixing."


def best_mix_of(player: str) -> str:
    return f"The best mix for {player}"


def every_choice_of(player: str) -> str:
    return f"What {player} should do in every case"


def mix_told(shares: Shares) -> str:
    if len(shares) == 1:
        return f"always {shares[0][0]}"
    return " or ".join(f"{move} ({how_often(share)})" for move, share in shares)


def spinner_told(player: str, when: str, shares: Shares) -> str:
    return f"A spinner for {player}: {move_when(mix_told(shares), when)}."


def more_choices(shown: int, choices: int) -> str:
    return f"These are {shown} of {choices:,} cases. For any other, play with hints on."


def graph_of(player: str) -> str:
    return f"Finding {_owned_by(player)} mix on a graph"


def graph_titles(player: str, other: str, way: str, goal: str) -> tuple[str, str, str]:
    return f"Share of {way} in {_owned_by(player)} mix", goal, f"{_owned_by(other)} reply"


def about_the_graph(player: str, other: str, way: str, rest: str, share: Fraction | float, wants_high: bool) -> str:
    edge, spot = ("lowest", "highest") if wants_high else ("highest", "lowest")
    return (
        f"At 0% {_owned_by(player)} move is always {rest}, and at 100% it is always {way}. Each line is one "
        f"reply by {other}, who would pick the {edge} line. That is the yellow band. The dot is the band's {spot} "
        f"point, where the move is {way} ({how_often(share)})."
    )


def graph_told(other: str, way: str, ends: Mapping[str, tuple[float, float]]) -> str:
    told = [f"A graph of straight lines, from never playing {way} to always playing it."]
    for name, (left, right) in ends.items():
        told.append(f"With {_owned_by(other)} reply {name}, it goes from {left:.4g} to {right:.4g}.")
    return " ".join(told)


def makes_sure(players: Sequence[str], seat: int, goal: str, value: str, wants_high: bool) -> str:
    player, other = players[seat], players[1 - seat]
    value = value.replace("≈", "about")
    return (
        f"With {_owned_by(player)} best mix, {goal} is {value} or {'more' if wants_high else 'less'} against any play "
        f"by {other}. That holds even if the mix is known."
    )


def nobody_can_do_better(*, is_exact: bool, is_mixed: bool) -> str:
    meet = "the same number" if is_exact else "all but the same number"
    told = f"These are {meet}. So while one side keeps to its mix, the other gains nothing by changing."
    if not is_mixed:
        return f"{told} No spinner is needed here, since being found out costs nothing."
    return f"{told} A habit can be spotted and punished, but nobody can guess a spinner."
