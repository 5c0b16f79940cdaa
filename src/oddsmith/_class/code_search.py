"""Finds result codes in text that has been through a chat, an email or a pupil's own typing."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from oddsmith._class.code_format import LONGEST, leading_code

_GAP = r"[\s\->_*=]"
"""What gets between a code's letters: spaces, line breaks, dashes, an email's quoting and a chat's emphasis."""
_PREFIX = re.compile(rf"O ?D ?D ?S(?={_GAP}*[0O])", re.IGNORECASE)
_GROUP = re.compile(rf"{_GAP}*([0-9A-Za-z]+)")
_MIXED_GROUP = r"(?=[0-9]{0,4}[A-Z])(?=[A-Z]{0,4}[0-9])[0-9A-Z]{5}"
_DAMAGED_START = re.compile(rf"(?i)ODDS(?: ?- ?[0O][4-9AB][0-9A-Z]| ?- ?{_MIXED_GROUP}| +{_MIXED_GROUP} +\w{{5}}\b)")
_DAMAGED_PART = re.compile(rf"(?i)\bODDS-(?![A-Z]{{3}})|{_MIXED_GROUP}(?: ?- ?\w{{5}} ?-| {_MIXED_GROUP} \w{{5}}\b)")


class Line(NamedTuple):
    """The codes that begin on one line, and whatever else is written on it."""

    number: int
    codes: list[bytes]
    rest: str

    @property
    def is_damaged(self) -> bool:
        """Whether the rest holds something that was meant for a code."""
        return bool(_DAMAGED_START.search(self.rest) or _DAMAGED_PART.search(self.rest))


class _Found(NamedTuple):
    start: int
    end: int
    data: bytes


def _plain_character(found: re.Match[str]) -> str:
    character = found[0]
    category = unicodedata.category(character)
    if category in ("Cf", "Mn"):  # Invisible characters, and marks that take no room of their own.
        return ""
    return "-" if category == "Pd" or character in "−⁃" else character


def _plain(text: str) -> str:
    """Text with ordinary letters, spaces and dashes in place of their typographic cousins."""
    return re.sub(r"[^\x00-\x7f]", _plain_character, unicodedata.normalize("NFKC", text))


def _groups(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    while group := _GROUP.match(text, start, end):
        yield group
        start = group.end()


def _whole_codes(text: str) -> Iterator[_Found]:
    # A code that is written correctly has no letter O, so it cannot run past the next ODDS.
    prefixes = list(_PREFIX.finditer(text))
    for prefix, following in zip_longest(prefixes, prefixes[1:]):
        groups = list(islice(_groups(text, prefix.end(), following.start() if following else len(text)), LONGEST))
        if found := leading_code([group[1] for group in groups]):
            data, taken = found
            yield _Found(prefix.start(), groups[taken - 1].end(), data)


def has_codes(text: str) -> bool:
    """Whether text is a list of codes, whole or damaged, and not a sheet that happens to speak of odds."""
    text = _plain(text)
    return bool(_DAMAGED_START.search(text)) or any(_whole_codes(text))


def lines_of_codes(text: str) -> list[Line]:
    """Each line that is not blank. A code that runs over several lines belongs to its first."""
    text, number, done = _plain(text), 1, 0
    codes: dict[int, list[bytes]] = {}
    rest = []
    for code in _whole_codes(text):
        number += text.count("\n", done, code.start)
        codes.setdefault(number, []).append(code.data)
        breaks = text.count("\n", code.start, code.end)
        rest += [text[done : code.start], " ", "\n" * breaks]
        number, done = number + breaks, code.end
    others = "".join([*rest, text[done:]]).split("\n")
    lines = (Line(number, codes.get(number, []), other.strip()) for number, other in enumerate(others, 1))
    return [line for line in lines if line.codes or line.rest]
