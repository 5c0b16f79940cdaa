"""A simulation that the clock stopped is smaller than was asked for, so it is never kept as the answer."""

from collections.abc import Callable, Hashable

from oddsmith._study.answers import Answer
from oddsmith._study.engine import Engine


def is_cut_short(answer: Answer, wanted: int) -> bool:
    """Whether an answer has no theory, and fewer simulated games behind it than were wanted."""
    return answer.theory is None and (answer.trials or 0) < wanted


def kept_if_whole(engine: Engine, key: Hashable, wanted: int, work: Callable[[], Answer]) -> Answer:
    """Do some work once, unless its simulation of the `wanted` games was cut short."""
    kept: dict[Hashable, Answer] = engine.keeping("whole answers", dict)
    answer = kept.get(key) or work()
    if not is_cut_short(answer, wanted):
        kept[key] = answer
    return answer
