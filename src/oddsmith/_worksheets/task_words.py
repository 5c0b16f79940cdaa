"""Keeps a teacher's words and the numbers of a question together. It never guesses: in any doubt, it gives None."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

_TOKEN = re.compile(r"(\d+(?:[.,]\d+)*|[^\W\d]+)")
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
"""“One” is left out, since it is so often no number."""


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def _number(token: str) -> str | None:
    if token.lower() in _NUMBER_WORDS:
        return str(_NUMBER_WORDS.index(token.lower()) + 2)
    return token if token[0].isdigit() else None


def numbers_in(text: str) -> list[str]:
    """Each number in turn, in digits."""
    return [number for number in map(_number, _tokens(text)) if number]


def same_numbers(one: str, other: str) -> bool:
    """Whether two texts name the same numbers, however often. Their order counts, as in "3 red and 1 blue"."""
    return list(dict.fromkeys(numbers_in(one))) == list(dict.fromkeys(numbers_in(other)))


def only_number_changed(before: str, after: str) -> tuple[str, str] | None:
    """The old number and the new, if one became the other wherever it stood, and no other word was touched."""
    old, new = _tokens(before), _tokens(after)
    changes = {(_number(was), _number(now)) for was, now in zip(old, new, strict=False) if was != now}
    if len(old) != len(new) or len(changes) != 1:
        return None
    ((was, now),) = changes
    return (was, now) if was and now and was not in numbers_in(after) else None


def with_number(text: str, old: str, new: str) -> str:
    """A text with one number in place of another. The digits at the end of a name, as in `die1`, are no number."""
    return re.sub(rf"(?<!\w)(?<!\d[.,]){re.escape(old)}(?!\w|[.,]\d)", new, text)


def carried(own: str, before: str, after: str) -> str | None:
    """Her `own` wording of `before`, changed in the same way as `before` changes to `after`.

    Each word that changes must be in her wording as often as in the original. A number of her own might depend on
    those that change, so there must be none.
    """
    if own == before:
        return after
    becomes = _changes(before, after)
    if becomes is None or not set(numbers_in(own)) <= set(numbers_in(before)):
        return None
    counts = Counter(_tokens(own))
    if any(counts[old] != len(news) for old, news in becomes.items()):
        return None
    # Where like words change in different ways, only their order tells them apart.
    if any(len(set(news)) > 1 for news in becomes.values()) and _sequence(own, becomes) != _sequence(before, becomes):
        return None
    waiting = {old: iter(news) for old, news in becomes.items()}
    return _TOKEN.sub(lambda found: next(waiting[found[0]]) if found[0] in waiting else found[0], own)


def _changes(before: str, after: str) -> dict[str, list[str]] | None:
    """For each word that changes anywhere, what it becomes at each place. None unless words are only swapped."""
    if _TOKEN.sub("", before) != _TOKEN.sub("", after):
        return None
    old, new = _tokens(before), _tokens(after)
    if len(old) != len(new):
        return None
    becomes = defaultdict(list)
    for was, now in zip(old, new, strict=True):
        becomes[was].append(now)
    return {was: news for was, news in becomes.items() if set(news) != {was}}


def _sequence(text: str, changing: dict[str, list[str]]) -> list[str]:
    """The changing words of a text, each with the word before it."""
    return [f"{last} {token}" for last, token in pairwise(["", *_tokens(text)]) if token in changing]
