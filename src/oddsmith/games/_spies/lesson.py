"""The activity's questions. Its figures are lost, so the positions are rebuilt from its text."""

from itertools import combinations

from oddsmith import Question
from oddsmith.games._spies.guards import COLOURS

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
