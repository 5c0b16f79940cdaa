"""A game's lesson in several versions, so that neighbours have different sheets."""

from oddsmith._errors import OddsmithError
from oddsmith._lessons.answer_key import position_of as position_of
from oddsmith._lessons.answer_key import worked as worked
from oddsmith._lessons.general_lesson import general_lesson
from oddsmith._rules.lessons import Lesson
from oddsmith._sampling.stream import Stream
from oddsmith._study.engine import Engine

MOST_VERSIONS, _TRIES = 60, 40


def versions(engine: Engine, seed: int, count: int) -> list[Lesson]:
    """So many lessons, different from each other for as long as the game has different things to ask."""
    if not 1 <= count <= MOST_VERSIONS:
        raise OddsmithError(f"The number of versions must be from 1 to {MOST_VERSIONS}, not {count}.")
    made = [_lesson(engine, None, seed)]
    for version in range(1, count):
        for attempt in range(_TRIES):
            lesson = _lesson(engine, Stream(seed, version * _TRIES + attempt), seed)
            if lesson not in made:
                break
        made.append(lesson)
    return made


def _lesson(engine: Engine, dice: Stream | None, seed: int) -> Lesson:
    """The first version has no dice, so a game's own lesson then asks about its source's positions."""
    if own := vars(type(engine.game)).get("_lesson"):
        lesson: Lesson = own(engine.game, dice)
        return lesson
    return general_lesson(engine, dice or Stream(seed))
