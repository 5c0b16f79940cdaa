"""Reads the values that a sweep gives a rule."""

import re
from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._rules.fields import Field, read_number
from oddsmith._values import tidy

_RANGE = re.compile(r"([^a-z]+?)\.\.([^a-z]+?)(?:(?::|\.\.)([^a-z]+))?")


def values_for(rule: Field, text: str) -> Iterator[Any]:
    """`4..12`, `0..1:0.25`, `4,6,8`, or a mixture. Values that have commas of their own are parted by semicolons."""
    for part in filter(None, map(str.strip, text.split(";" if ";" in text or rule.is_collection else ","))):
        found = _RANGE.fullmatch(part)
        ends = [read_number(each or "1") for each in found.groups()] if found else [None]
        if None in ends:
            yield part
        else:
            yield from _stepping(part, *ends)


def _stepping(text: str, first: Any, last: Any, step: Any) -> Iterator[Any]:
    if step <= 0 or first > last:
        raise OddsmithError(f"The range {text} is empty. Write the smaller end first, and a step above 0.")
    return map(tidy, takewhile(lambda value: value <= last, count(first, step)))
