"""Result codes: one pupil's tally of one result, short enough to paste into a chat. People keep them, so this stays.

A code is `ODDS-` and Crockford's base 32 of: the format (1), three bytes of a hash of the rules, three of the result's
name, four that tell this run from any other, the tally, and three of a checksum. The tally is pairs of variable-length
numbers, a value and its count. A value's lowest two bits say what it is: 0 a whole number, 1 no, yes or none, or 2 the
length of some JSON that follows.
"""

import base64
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from oddsmith._errors import OddsmithError
from oddsmith._files import read_bytes
from oddsmith._rules.game import changed_rules
from oddsmith._sheets.games import ABSENT, Games
from oddsmith._sheets.reading import Row
from oddsmith._study.histograms import Missing
from oddsmith._study.measuring import result_names
from oddsmith._study.study import Study
from oddsmith._values import order, packed, unpacked, written

_FORMAT, _WORDS, _LONGEST = 1, (False, True, None), 600
_USUAL, _CROCKFORD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE = re.compile(r"(?i)\bODDS((?:[-–][0-9A-Z]+)+)")


def _hash(thing: object, size: int) -> bytes:
    return hashlib.sha256(thing if isinstance(thing, bytes) else str(thing).encode(errors="replace")).digest()[:size]


def _rules(study: Study) -> bytes:
    """Only what differs from the usual, so that a rule added later changes no code."""
    changed = changed_rules(study.game).items()
    rules = {
        name: _hash(read_bytes(value, 20), 8).hex() if isinstance(value, Path) else written(value)
        for name, value in changed
    }
    seats, at = (
        {player: study.strategies[player] for player in study.named},
        {n: written(v) for n, v in study.setup.at.items()},
    )
    return _hash(json.dumps([type(study.game).__name__, rules, seats, at], sort_keys=True), 3)


def _number(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _number(number // 128)


def code_for(study: Study, name: str, counts: Mapping[Any, int], run: object) -> str | None:
    """Codes with the same `run`, such as a seed, count as the same games. There is none if it would be too long."""
    data = bytes([_FORMAT]) + _rules(study) + _hash(name, 3) + _hash(run, 4)
    if len(counts) > _LONGEST or Missing.CUT_OFF in counts:
        return None
    for value in sorted(counts, key=order):
        if value is None or isinstance(value, bool):
            data += _number(4 * _WORDS.index(value) + 1)
        elif isinstance(value, int) and abs(value) < 2**64:
            data += _number(4 * (2 * value if value >= 0 else -2 * value - 1))
        else:
            data += _number(4 * len(text := packed(value).encode()) + 2) + text
        data += _number(counts[value])
    letters = base64.b32encode(data + _hash(data, 3)).decode().rstrip("=").translate(str.maketrans(_USUAL, _CROCKFORD))
    return "-".join(["ODDS", *re.findall(".{1,5}", letters)]) if len(letters) <= _LONGEST else None


def has_codes(text: str) -> bool:
    return bool(_CODE.search(text))


def _tally(data: bytes) -> Counter[Any]:
    rest, counts = iter(data), Counter[Any]()

    def numbers() -> Iterator[int]:
        number = shift = 0
        for byte in rest:
            number, shift = number | byte % 128 << shift, shift + 7
            if byte < 128:
                yield number
                number = shift = 0

    for head in (read := numbers()):
        size, kind = divmod(head, 4)
        whole = size // 2 if size % 2 == 0 else -(size + 1) // 2
        value = whole if kind == 0 else _WORDS[size] if kind == 1 else unpacked(bytes(islice(rest, size)).decode())
        counts[value] += next(read)
    return counts


def _bytes(code: str) -> bytes:
    letters = re.sub("[-–]", "", code.upper()).translate(str.maketrans("OIL", "011"))
    usual = letters.translate(str.maketrans(_CROCKFORD, _USUAL))
    data = base64.b32decode(usual + "=" * (-len(usual) % 8))
    is_same = base64.b32encode(data).decode().rstrip("=") == usual and "U" not in letters
    if not (is_same and 14 <= len(data) <= _LONGEST and _hash(data[:-3], 3) == data[-3:]):
        raise ValueError
    return data[:-3]


def games_in_codes(study: Study, text: str, path: Path) -> Games:
    """Pool the codes in some text. Each line has one or more, perhaps beside a name."""
    games, seen, problems, rules = Games(result_names(study)), dict[bytes, int](), [], _rules(study)
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not (has_codes(line) or re.search(r"(\w{5}-){2}", line)):
            games.skip([Row(f"line {number}", [])], "it has no code")
            continue
        for code in _CODE.findall(line) or [""] * bool(line.strip()):
            try:
                data = _bytes(code)
                counts = _tally(data[11:]) if data[0] == _FORMAT else None
            except (ValueError, LookupError, StopIteration, TypeError, ArithmeticError):
                problems.append(f"line {number}: this code is mistyped or incomplete.")
                continue
            names = [name for name in games.names if _hash(name, 3) == data[4:7]]
            if counts is None or data[1:4] != rules or not names:
                why = "from a newer Oddsmith" if counts is None else "for another game, or other rules or strategies"
                problems.append(f"line {number}: this code is {why}.")
            elif data[4:11] in seen:
                games.warnings.append(
                    f"Repeated: line {number} has the games of line {seen[data[4:11]]} again. They count once."
                )
            else:
                seen[data[4:11]] = number
                for value, count in counts.items():
                    games.add(
                        tuple(value if name == names[0] else ABSENT for name in games.names), f"line {number}", count
                    )
    if problems:
        raise OddsmithError("\n".join(f"{path}, {problem}" for problem in problems[:20]))
    return games
