"""A class's predictions of one number, and how they are laid out as dots."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from statistics import median
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._values import Number, tidy

_LARGEST, _FAR_OUT, _FEWEST_TO_JUDGE = 10**9, 10, 5
_DOTS_ACROSS = 30


def read_prediction(text: str, *, is_percent: bool) -> Number:
    """A number as a pupil types it: `40`, `40%`, `3.5`, `3,5` or `1,200`."""
    typed = text.strip().removesuffix("%").strip().replace("−", "-")
    has_thousands = re.fullmatch(r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", typed)
    typed = typed.replace(",", "" if has_thousands else ".")
    if not re.fullmatch(r"-?([0-9]{1,15}\.?[0-9]{0,15}|\.[0-9]{1,15})", typed):
        raise OddsmithError("Type a number, such as 40 or 3.5.")
    number = Fraction(typed)
    if is_percent and not 0 <= number <= 100:
        raise OddsmithError("Type a percent from 0 to 100.")
    if abs(number) > _LARGEST:
        raise OddsmithError(f"Type a number up to {_LARGEST:,}.")
    return tidy(number)


class Stack(NamedTuple):
    """Predictions that are too close to lie side by side. Their dots stand over the middle one."""

    at: Fraction
    predictions: list[Number]


class Plot(NamedTuple):
    """Predictions that are `far_out` would squeeze all the others into one stack, so they are only listed."""

    stacks: list[Stack]
    middle: Number
    far_out: list[Number]
    counts: dict[Number, int]
    """How many pupils made each prediction, from the lowest up."""


def plot_of(predictions: Collection[Number]) -> Plot:
    """The dots of one or more predictions."""
    middle = median(map(Fraction, predictions))
    usual_gap = max(median(abs(each - middle) for each in predictions), abs(middle) / 2, Fraction(1))
    can_judge = len(predictions) >= _FEWEST_TO_JUDGE
    in_order = sorted(predictions)
    far_out = [each for each in in_order if can_judge and abs(each - middle) > _FAR_OUT * usual_gap]
    stacks = _stacks([each for each in in_order if each not in far_out])
    return Plot(stacks, tidy(middle), far_out, Counter(in_order))


def _stacks(in_order: Sequence[Number]) -> list[Stack]:
    """A stack takes every prediction that is within a dot's width of its lowest."""
    width = Fraction(in_order[-1] - in_order[0]) / _DOTS_ACROSS
    groups: list[list[Number]] = []
    for prediction in in_order:
        if groups and prediction - groups[-1][0] <= width:
            groups[-1].append(prediction)
        else:
            groups.append([prediction])
    return [Stack(median(map(Fraction, group)), group) for group in groups]
