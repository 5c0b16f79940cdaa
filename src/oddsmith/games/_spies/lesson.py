"""The activity's questions. Its figures are lost, so the positions are rebuilt from its text."""

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

from oddsmith import Question
from oddsmith._values import in_words
from oddsmith.games._spies.guards import COLOURS

if TYPE_CHECKING:
    from oddsmith.games._spies.rules import Spies

_AS_PRINTED = {"entrances": 7, "guards": (1, 3, 5), "steps": 3, "variation": False}


def questions(guards: int, variation: bool) -> list[Question]:
    """The standard questions. The variation has its own question in place of the activity's four."""
    colours = COLOURS[:guards]
    ending = [Question(f"Dist({colour})", label=f"Where the {colour} guard ends up") for colour in colours]
    if variation:
        return [Question("P(enters)", label="The spy gets in"), *ending]
    apart = " and ".join(f"{one} != {other}" for one, other in combinations(colours, 2))
    return [
        Question("P(enters)", label="The spy gets in"),
        Question(
            "P(not enters)",
            label="1. Caught at entrance 4, with the guards at 2, 3 and 5 still to move",
            rules=_AS_PRINTED,
            at={"step": 3, "spy": 4, "guards": (2, 3, 5), "mover": "guards"},
        ),
        Question(
            "P(not enters)",
            label="2. Caught from column 5 after two steps, with blue at 4 still to move",
            rules=_AS_PRINTED,
            at={"step": 2, "spy": 5, "guards": (1, 3, 4), "mover": "guards"},
        ),
        Question(
            f"Count(posts | {apart})" if 1 < guards < 8 else "Count(posts)",
            label="3. Ways for the guards to end" + (", all apart" if guards < 8 else ""),
        ),
        Question("P(enters)", label="4. Gets in by heading for an end", strategies={"spy": "edge"}),
        Question("P(enters)", label="4. Gets in by keeping to the middle", strategies={"spy": "middle"}),
        Question("P(enters)", label="4. Gets in by stepping at random", strategies={"spy": "random"}),
        *ending,
    ]


def how_to_play(game: "Spies") -> Iterator[str]:
    """The rules as they are now set."""
    posts = in_words(f"{colour} at {post}" for colour, post in zip(COLOURS, game.guards, strict=False))
    yield (
        f"The wall has entrances 0 to {game.entrances - 1}. The guards start with {posts or 'nobody there'}. "
        f"The spy faces entrance {game.entrances // 2}, and reaches the wall on step {game.steps}."
    )
    yield (
        "The spy takes a step forward, straight or diagonally, and then the guards move. The last step must be to an "
        "entrance with no guard; if there is none in reach, the spy is caught."
    )
    yield "Roll a die for each guard: 1 or 2 is one entrance left, 3 or 4 is stay, and 5 or 6 is one right."
    held = "a guard who is staying" if game.follow else "a guard"
    yield (
        f"A guard stays put if the move would leave the wall, or lead to an entrance that holds {held}. "
        "Two guards who would swap, or who want the same entrance, both stay."
    )
    yield (
        "On their last turn the guards do not block each other. The spy is caught if one of them lands on the spy's "
        "entrance, and otherwise gets in."
    )
    if game.variation:
        yield (
            "The guards' player sees the dice and may take the roll, or instead: let in one of two guards who want "
            "the same free entrance (not on the last turn); on doubles, move just one of those two guards any "
            "distance, never onto or past another; or on triples, put green in the spy's column with red and blue on "
            "either side, if there is room."
        )
