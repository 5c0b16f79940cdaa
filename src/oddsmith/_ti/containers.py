"""The calculator's .8xp and .83p programs, .8xl lists and .8xm matrices, as the TI Link Protocol Guide has them.

tivars knows the tokens. The rest is done here, since it lets a damaged file through and writes lists' names wrongly.
"""

import re
import struct
import warnings
from pathlib import Path
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._ti.values import REAL_LIST, Matrix, Value

_SIGNATURES, _HEADER = (b"**TI83F*", b"**TI83**"), 55
LIST, MATRIX, PROGRAMS = 1, 2, (5, 6)
_THETA = "["


class Entry(NamedTuple):
    kind: int
    name: str
    data: bytes


def is_container(data: bytes) -> bool:
    return data.startswith(b"**TI")


def entries(data: bytes, path: Path) -> list[Entry]:
    """The variables in a file, once its length and checksum are found to be right."""

    def bad(why: str) -> OddsmithError:
        return OddsmithError(f"Cannot read {path}: {why}.")

    if not data.startswith(_SIGNATURES):
        raise bad("it is not for a TI-83 or TI-84")
    size = int.from_bytes(data[_HEADER - 2 : _HEADER], "little")
    body, found = data[_HEADER : _HEADER + size], []
    if len(data) < _HEADER + size + 2:
        raise bad("it has been cut short")
    if sum(body) % 2**16 != int.from_bytes(data[_HEADER + size :][:2], "little"):
        raise bad("its checksum is wrong, so it is damaged")
    while body:
        head, length = struct.unpack("<HH", body[:4].ljust(4))
        if head not in (11, 13) or len(body) < head + 4 + length or length < 2:
            raise bad("it is damaged")
        name = body[5:13].rstrip(b"\0").decode("latin-1").replace(_THETA, "θ")
        found.append(Entry(body[4], name, body[head + 4 : head + 4 + length]))
        body = body[head + 4 + length :]
    return found


def _container(kind: int, name: bytes, data: bytes) -> bytes:
    body = struct.pack("<HHB8sBBH", 13, len(data), kind, name, 0, 0, len(data)) + data
    head = struct.pack("<8s3s42sH", _SIGNATURES[0], b"\x1a\n\0", b"Made by Oddsmith", len(body))
    return head + body + struct.pack("<H", sum(body) % 2**16)


def listing_of(entry: Entry, path: Path) -> str:
    """A program as text."""
    from tivars.tokenizer import decode

    code = entry.data[2 : 2 + int.from_bytes(entry.data[:2], "little")]
    if code.startswith((b"\xbb\x6d", b"\xef\x7b", b"\xef\x69")):
        raise OddsmithError(f"Cannot run {path}: it is an assembly program, not TI-BASIC.")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            texts = [token.langs["en"].display for token in decode(code)[0]]
        except (KeyError, ValueError, IndexError):
            raise OddsmithError(f"Cannot read {path}: it holds something that is not TI-BASIC.") from None
    # The letter L before a digit is not a list, and the letter E between digits is not an exponent.
    pieces = re.split(r'("[^"→\n]*"?|(?:ʟ|prgm|Lbl |Goto )\w+)', "".join(texts))
    pieces[::2] = [re.sub(r"(?<=[LE])(?=[-⁻+]?[0-9])", " ", piece) for piece in pieces[::2]]
    return "".join(pieces).replace("₁₀^(", "10^(")


def program_file(name: str, listing: str) -> bytes:
    """From a listing that is spelled as the calculator shows it."""
    from tivars.tokenizer import encode

    code = encode(listing.rstrip("\n"))[0]
    return _container(PROGRAMS[0], name.replace("θ", _THETA).encode(), struct.pack("<H", len(code)) + code)


def _real(number: float) -> bytes:
    """A sign, a power of ten, and fourteen digits of four bits each."""
    digits, _, power = f"{abs(number):.13e}".partition("e")
    return bytes([0x80 * (number < 0), 0x80 + int(power)]) + bytes.fromhex(digits.replace(".", ""))


def value_of(entry: Entry, path: Path) -> Value:
    """A list or a matrix."""
    count = entry.data[0] * entry.data[1] if entry.kind == MATRIX else int.from_bytes(entry.data[:2], "little")
    reals = [entry.data[at : at + 9] for at in range(2, len(entry.data), 9)][:count]
    if len(reals) < count or not all(
        len(real) == 9 and real[2:].hex().isdecimal() and 28 < real[1] < 228 for real in reals
    ):
        raise OddsmithError(f"Cannot read {path}: its numbers are damaged.")
    numbers = [float(f"{'-' * (real[0] >> 7)}{real[2:].hex()}e{real[1] - 0x80 - 13}") for real in reals]
    width = entry.data[0] or 1
    return Matrix([numbers[at : at + width] for at in range(0, count, width)]) if entry.kind == MATRIX else numbers


def value_file(name: str, value: Value) -> bytes:
    """A list such as `L6` or `ʟDICE`, or a matrix such as `[A]`."""
    if isinstance(value, Matrix):
        if value.shape[0] * value.shape[1] > 7_000:
            raise OddsmithError(f"{name} is too large for a calculator's file. Save it as .csv.")
        data = bytes(value.shape[::-1]) + b"".join(_real(number) for row in value.rows for number in row)
        return _container(MATRIX, bytes([0x5C, ord(name[1]) - ord("A")]), data)
    if len(value) > REAL_LIST:
        raise OddsmithError(f"{name} has {len(value):,} entries, and a calculator holds {REAL_LIST}. Save it as .csv.")
    own = name[1:].replace("θ", _THETA).encode() if name[0] == "ʟ" else bytes([int(name[1]) - 1])
    return _container(LIST, b"\x5d" + own, struct.pack("<H", len(value)) + b"".join(map(_real, value)))
