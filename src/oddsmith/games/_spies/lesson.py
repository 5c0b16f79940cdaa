"""The activity's questions. Its figures are lost, so the positions are rebuilt from its text."""

from collections.abc import Iterator
from itertools import combinations

from oddsmith import Question, Table
from oddsmith.games._lesson_parts import A_GUESS, standards
from oddsmith.games._spies.rules import COLOURS, Position, Posts, SpiesRules
from oddsmith.lessons import Lesson, Task, in_words, seeded_table

_VARIATION = (
    "The guards' player sees the dice and may take the roll, or instead: let in one of two guards who want "
    "the same free entrance (not on the last turn); on doubles, move just one of those two guards any "
    "distance, never onto or past another; or on triples, put green in the spy's column with red and blue on "
    "either side, if there is room."
)
_SECRET_MOVES = (
    "There are no dice. On each turn, both players write down a move in secret, and then show them together.",
    "The spy steps forward, straight or diagonally. The guards' player may move one guard to a free entrance next to "
    "his own, or let them all stay.",
    "The spy's last step must be to an entrance that had no guard as that turn began. The spy is caught if there is "
    "none in reach, or if a guard steps there at the same moment. Otherwise the spy gets in.",
)
_AS_PRINTED = {"entrances": 7, "guards": (1, 3, 5), "steps": 3, "variation": False}


def questions(guards: int, variation: bool) -> list[Question]:
    """The standard questions. The variation has its own question in place of the activity's four."""
    colours = COLOURS[:guards]
    ending = [Question(f"Dist({colour})", label=f"Where the {colour} guard ends up") for colour in colours]
    if variation:
        return [Question("P(enters)", label="The chance that the spy gets in"), *ending]
    apart = " and ".join(f"{one} != {other}" for one, other in combinations(colours, 2))
    return [
        Question("P(enters)", label="The chance that the spy gets in"),
        Question(
            "P(not enters)",
            label="Caught at entrance 4, with the guards at 2, 3 and 5 still to move",
            rules=_AS_PRINTED,
            at={"step": 3, "spy": 4, "guards": (2, 3, 5), "mover": "guards"},
        ),
        Question(
            "P(not enters)",
            label="Caught from column 5 after two steps, with blue at 4 still to move",
            rules=_AS_PRINTED,
            at={"step": 2, "spy": 5, "guards": (1, 3, 4), "mover": "guards"},
        ),
        Question(
            f"Count(posts | {apart})" if 1 < guards < 8 else "Count(posts)",
            label="Ways for the guards to end" + (", all apart" if guards < 8 else ""),
        ),
        Question("P(enters)", label="Gets in by heading for an end", strategies={"spy": "edge"}),
        Question("P(enters)", label="Gets in by keeping to the middle", strategies={"spy": "middle"}),
        Question("P(enters)", label="Gets in by stepping at random", strategies={"spy": "random"}),
        *ending,
    ]


def how_to_play(game: SpiesRules) -> Iterator[str]:
    """The rules as they are now set."""
    posts = in_words(f"{colour} at {post}" for colour, post in zip(COLOURS, game.guards, strict=False))
    yield (
        f"The wall has entrances 0 to {game.entrances - 1}. The guards start with {posts or 'nobody there'}. "
        f"The spy faces entrance {game.entrances // 2}, and reaches the wall on step {game.steps}."
    )
    if game.secret:
        yield from _SECRET_MOVES
        return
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
        yield _VARIATION


def _position(game: SpiesRules, table: Table | None, left: int, spy: int, guards: Posts) -> Position | None:
    """The guards to move, with so many steps left: the printed position if it fits the rules, or else one like it."""
    count = len(game.guards)
    if game.steps <= left or count >= game.entrances:
        return None
    if table is None and count == 3 and game.entrances > 5:
        return Position(game.steps - left, spy, guards, "guards")
    table = table or seeded_table(left)
    for _ in range(50):
        spy, *posts = table.draw(range(game.entrances), count + 1)
        if any(abs(post - spy) == 1 for post in posts):
            break
    return Position(game.steps - left, spy, tuple(sorted(posts)), "guards")


def _position_tasks(game: SpiesRules, table: Table | None) -> Iterator[Task]:
    if last := _position(game, table, 0, 4, (2, 3, 5)):
        yield Task(
            "The spy has reached the wall, and the guards have one turn left. What is the chance that the spy is "
            "caught?",
            [Question("P(not enters)", at=last._asdict())],
            drawn=True,
        )
    if earlier := _position(game, table, 1, 5, (1, 3, 4)):
        yield Task(
            "The spy has one step left, and the guards move first. Where should the spy go? What is then the chance "
            "of being caught?",
            [Question("P(not enters)", at=earlier._asdict())],
            drawn=True,
            best=True,
        )


def lesson(game: SpiesRules, table: Table | None) -> Lesson:
    """The activity's own positions; or with a table, others like them."""
    colours = COLOURS[: len(game.guards)]
    apart = " and ".join(f"{one} != {other}" for one, other in combinations(colours[:7], 2))
    enters = Question("P(enters)", "With best play")
    ways = {"edge": "Heading for an end", "middle": "Keeping to the middle", "random": "Stepping at random"}
    strategies = [Question("P(enters)", words, strategies={"spy": name}) for name, words in ways.items()]
    variation = Question(
        "P(enters)",
        "The spy gets in",
        {"variation": True, **({} if len(colours) == 3 else {"guards": (1, 3, 5), "entrances": 7})},
    )
    finish = "finish, each at a different entrance" if apart else "finish"
    working = [
        *_position_tasks(game, table),
        Task(
            f"In how many ways can the guards {finish}? Ignore their colours.",
            [Question(f"Count(posts | {apart})" if apart else "Count(posts)", "The number of ways")],
        ),
        Task("Describe a good plan for the spy, and say why it works.", [enters, *strategies], best=True, steps=False),
    ]
    return Lesson(
        grade="9 to 12",
        minutes="30 to 45",
        materials=f"For each pair: a board, {len(colours) + 1} counters, and a die of each guard's colour",
        credit="After “Spies Like Us”, a NUMB3RS activity by Texas Instruments and NCTM.",
        standards=standards("HSS-CP.A.2", "HSS-CP.B.7", "HSS-CP.B.9", "HSS-MD.B.7"),
        recorded=["enters", "entrance", *colours[:4]],
        games=8,
        tasks={
            "Predict": [
                Task(
                    "Before you play: out of 100 games, how many do you think a careful spy wins?",
                    [enters],
                    lines=1,
                    steps=False,
                    look_for=A_GUESS,
                ),
                Task(
                    "Which entrance do you think is the safest to aim for? Why?",
                    lines=2,
                    look_for="Any reason that counts the guards who can reach it.",
                ),
            ],
            "Play": [],
            "Simulate": [
                Task(
                    "Pool the class's games, or simulate 1,000. Sketch a chart of where each guard ends up. What shape "
                    "is it, and what does the end of the wall do to it?",
                    [Question(f"Dist({colour})", f"The {colour} guard") for colour in colours[:3]],
                    lines=6,
                    space="axes",
                    steps=False,
                    look_for=(
                        "A rough bell around each start. A guard near an end cannot go past it, so chance piles up "
                        "there."
                    ),
                )
            ],
            "Work it out": working,
            "Compare": [
                Task(
                    "How often did the class's spies get in? Is the gap from best play luck, or a worse plan? How "
                    "could you tell?",
                    [enters],
                    steps=False,
                    look_for=(
                        "In n games, a share is usually within 1/√n of the true chance. A larger gap needs another "
                        "explanation."
                    ),
                )
            ],
            "Extend": [
                Task(
                    f"{_VARIATION} Play this with three guards. Which side would you rather be?",
                    [variation],
                    steps=False,
                )
            ],
        },
        mistakes=["Adding two guards' chances of a catch, which counts twice the rolls on which both arrive."],
        discuss=[
            "Play one game against the whole class first. Stop at each blocked guard, and keep strategy for later.",
            "Why is the chance that two guards both miss a product? Why is the chance that one hits not a sum?",
            "Is an end of the wall always the safest? Set the class's plans beside the best one.",
        ],
        readings=[
            "A guard may not step into an entrance that another is just leaving, unless the rule follow is on.",
            "In the variation there is no blockade at either end of the wall, triples are not also doubles, and a "
            "guard moved on doubles moves at least one entrance.",
            "The source's figures are lost, so its positions are rebuilt from its text.",
        ],
    )
