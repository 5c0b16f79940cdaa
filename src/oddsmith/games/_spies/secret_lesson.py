"""The questions and the lesson of Spies when both sides move at once: what is a secret worth?"""

from oddsmith import Question, Table
from oddsmith.games._lesson_parts import A_GUESS, filled_form, short_task, standards, varied
from oddsmith.games._spies.rules import Posts, SpiesRules
from oddsmith.lessons import Lesson, Task

_USUAL = {"entrances": 7, "guards": (1, 3, 5), "steps": 3}
_PERFECT = {"spy": "best", "guards": "best"}
_HABITS = {"edge": "Heading for an end", "middle": "Keeping to the middle", "random": "Stepping at random"}


def _against_habits() -> list[Question]:
    return [
        Question("P(enters)", f"{words}, if the guards know it", strategies={"spy": name, "guards": "exploit"})
        for name, words in _HABITS.items()
    ]


def questions() -> list[Question]:
    """The standard questions."""
    return [Question("P(enters)", "The chance that the spy gets in"), *_against_habits()]


def _last_step(game: SpiesRules, text: str, spy: int, guards: Posts, look_for: str) -> Task:
    """A position on the usual board, so that it exists whatever the rules."""
    is_usual = (game.entrances, len(game.guards), game.steps) == (7, 3, 3)
    at = {"step": 2, "spy": spy, "guards": guards, "mover": "spy"}
    return short_task(
        text if is_usual else f"Take the board that is drawn here. {text}",
        [Question("P(enters)", "The spy gets in, if both play perfectly", _USUAL, at, _PERFECT)],
        drawn=True,
        best=True,
        look_for=look_for,
    )


def lesson(game: SpiesRules, table: Table | None) -> Lesson:
    """Later versions have other positions to work out."""
    enters = Question("P(enters)", "If both play perfectly", strategies=_PERFECT)
    two_ways = varied(table, (3, (1, 3, 5)), [(1, (1, 3, 5)), (5, (1, 3, 5)), (2, (0, 2, 5)), (4, (1, 4, 6))])
    three_ways = varied(table, (3, (0, 1, 5)), [(3, (1, 5, 6)), (2, (0, 4, 6)), (4, (0, 2, 6))])
    walks = range(1, 5)
    by_steps = [Question("P(enters)", None, {**_USUAL, "steps": steps}, None, _PERFECT) for steps in walks]
    return Lesson(
        title="What is a secret worth?",
        opening="The guards have thrown away their dice. Now they try to outguess the spy, and both move at once.",
        grade="9 to 12",
        minutes="45",
        materials=f"For each pair: a board, {len(game.guards) + 1} counters, and scrap paper for the secret moves",
        credit="A new rule for “Spies Like Us”, a NUMB3RS activity by Texas Instruments and NCTM.",
        standards=standards("HSS-CP.B.8", "HSS-MD.B.5", "HSS-MD.B.7"),
        recorded=["enters", "entrance"],
        games=8,
        tasks={
            "Predict": [
                short_task("Out of 100 games, how many do you think the spy wins?", [enters], lines=1, look_for=A_GUESS)
            ],
            "Play": [],
            "Simulate": [
                short_task(
                    "In the lab, open Simulate. Under Players, give the guards the best reply, so that they know the "
                    "spy's habit. Try each way of playing the spy. Why does a good plan against dice do badly now?",
                    _against_habits(),
                    look_for="Dice never learn. A player who knows where the spy is going can wait there.",
                )
            ],
            "Work it out": [
                _last_step(
                    game,
                    "The spy has one step left. Make a table of the spy's moves against the guards' moves, and mark "
                    "each catch. How should the spy choose? What is then the chance of getting in?",
                    *two_ways,
                    "Two entrances are free, and the guards can shut either but not both. The spy should flip a coin.",
                ),
                _last_step(
                    game,
                    "Here too the spy has one step left. Does the spy need to keep this step a secret? Why?",
                    *three_ways,
                    "No. No guard can reach the entrance straight ahead, so it is safe even if the guards know.",
                ),
                short_task(
                    "Go back to the first of those positions. Who wins if the spy must show the move first? Who wins "
                    "if the guards must?",
                    lines=2,
                    look_for="Whoever sees the other's move wins every time. Only the secret makes it a contest.",
                ),
            ],
            "Change a rule": [
                short_task(
                    "Take seven entrances, with guards at 1, 3 and 5. Does a longer walk help the spy? Predict, and "
                    "then find each chance in the lab, with perfect players.",
                    lines=1,
                    form=filled_form("Steps to the wall", walks, {"The spy gets in": by_steps}),
                    look_for="There is no steady trend. Each step gives the spy more room, and the guards more time.",
                )
            ],
        },
        mistakes=["“There must be one best move.” A move that is always made can be guessed, and then it is not best."],
        discuss=[
            "Why can the spy tell the guards “I will flip a coin”, and lose nothing?",
            "Why might real guards choose their rounds at random?",
        ],
    )
