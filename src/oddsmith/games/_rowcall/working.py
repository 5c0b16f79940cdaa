"""Row Call's shortcuts, explained."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from oddsmith._explain.sample_spaces import in_brief
from oddsmith._explain.steps import Step, equal, number, rows
from oddsmith._questions.evaluation import evaluate
from oddsmith._questions.syntax import Query
from oddsmith._study.answers import SolvedDecision

if TYPE_CHECKING:
    from oddsmith.games._rowcall.rules import RowCall

PLAYING_OUT = Step(
    "Play it out",
    "Go through the game a move at a time, keeping the chance of each margin at each position. Where a player has "
    "several moves that their strategy likes equally, share the chance between them. Add up the games that end.",
)


def search_step(opening: SolvedDecision) -> Step:
    """How best play is found, with what it makes of the first move."""
    text = (
        "Think backwards. A trapped player loses the penalty. Anywhere else, a move is worth its cell, less the most "
        "that the other player can make from there, and the mover takes the best. The search skips a move as soon as "
        "one reply shows it to be worse than another, which changes no value."
    )
    values = ((move.words, number((move.theory and move.theory.fraction) or 0)) for move in opening.moves)
    marked = frozenset((row, 1) for row, move in enumerate(opening.moves, 1) if move.best)
    return Step("Search for best play", text, rows((f"{opening.player}'s move", "Margin in the end"), *values), marked)


def certain_margin_step(margin: int, query: Query) -> Step:
    """What the one margin that best play gives makes of the question."""
    value = in_brief(evaluate(query.subject, {"margin": margin}))
    text = f"With best play nothing is left to chance, and the margin is always {margin}."
    if query.subject.kind != "name":
        text += f" So {query.typed[0]} is always {value}."
    return Step("Back to the question", text)


def longest_game_step(results: Mapping[str, Any]) -> Step:
    """How the most moves are found."""
    return Step(
        "The longest trap",
        "The cells' worth makes no difference to which moves are allowed. Search for the longest game that traps A, "
        f"and the longest that traps B. The longer has {results['moves']} moves, and traps {results['trapped']}.",
    )


def longest_trap_steps(game: "RowCall", results: Mapping[str, Any]) -> list[Step]:
    """Why the extreme game is a longest one, and its score."""
    moves, trapped = results["moves"], results["trapped"]
    mine, theirs = (moves + 1) // 2, moves // 2
    penalty = -game.penalty if trapped == "A" else game.penalty
    lucky = mine * game.high - theirs * game.low + penalty == results["margin"]
    first, second = (game.high, game.low) if lucky else (game.low, game.high)
    scores = (number(mine), "×", number(first), "−", number(theirs), "×", number(second))
    line = equal(
        ("margin",), (*scores, "−" if trapped == "A" else "+", number(game.penalty)), (number(results["margin"]),)
    )
    return [
        Step("The luckiest board", "At the extreme, one player takes only the highest cells and the other the lowest."),
        Step(
            "The longest trap",
            "Every further pair of moves widens the gap, so search for the longest game that traps A, and the longest "
            f"that traps B. The extreme one has {moves} moves, {mine} by A and {theirs} by B, and traps {trapped}.",
            lines=(line,),
        ),
    ]
