"""A class's predictions of one number, and how they are laid out as dots."""

import re
from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from statistics import median
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._values import Number, tidy
from oddsmith._views.histograms import Bar, bars

_LARGEST, _FAR_OUT, _FEWEST_TO_JUDGE = 10**9, 10, 5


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


class Plot(NamedTuple):
    """Predictions that are `far_out` would squeeze all the others into one column, so they are only listed."""

    bars: list[Bar]
    middle: Number
    far_out: list[Number]


def plot_of(predictions: Collection[Number], own: Number | None = None) -> Plot:
    """The dots of one or more predictions, with a pupil's `own` marked."""
    middle = median(map(Fraction, predictions))
    usual_gap = max(median(abs(each - middle) for each in predictions), abs(middle) / 2, Fraction(1))
    can_judge = len(predictions) >= _FEWEST_TO_JUDGE
    far_out = sorted(each for each in predictions if can_judge and abs(each - middle) > _FAR_OUT * usual_gap)
    counts = Counter(each for each in predictions if each not in far_out)
    return Plot(bars(counts, None, {own: 1} if own in counts else None, on_a_line=True), tidy(middle), far_out)
