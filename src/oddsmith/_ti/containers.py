"""The calculator's files, as the TI Link Protocol Guide has them: programs, lists, matrices and groups of these.

tivars knows the tokens. The rest is done here, since it lets a damaged file through and writes lists' names wrongly.
"""

import io
import math
import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from oddsmith._errors import OddsmithError
from oddsmith._ti import listings
from oddsmith._ti.memory import REAL_LIST
from oddsmith._ti.values import Matrix, Value, rounded

_SIGNATURES, _HEADER = (b"**TI83F*", b"**TI83**"), 55
_NAME_END = 13
"""Where an entry's name ends. A calculator with an archive puts two more bytes next: a version and the archive flag."""
LIST, MATRIX, STRING, PROGRAMS = 1, 2, 4, (5, 6)
_COMPLEX_LIST, _APP_VARIABLE, _GROUP = 0x0D, 0x15, 0x17
_DECIMALS, _TIMES_PI, _RADICAL, _COMPLEX = (0, 0x0E, 0x18), (0x20, 0x21), 0x1C, (0x0C, 0x1B, 0x1D, 0x1E, 0x1F)
_NUMBERS = (*_DECIMALS, *_TIMES_PI, _RADICAL, *_COMPLEX)
DATA = (LIST, MATRIX, STRING, *_NUMBERS)
_KIND_BITS, _NUMBER_SIZE = 0x3F, 9
_THETA = "["
CONTAINER, BUNDLE = b"**TI", b"PK\x03\x04"
"""How each kind of file starts."""
_BUNDLED, _LARGEST_BUNDLE = re.compile(r"(?i)(?!__MACOSX).*\.8[x3][pglmns]"), 10**6


class Entry(NamedTuple):
    kind: int
    label: bytes
    data: bytes

    @property
    def name(self) -> str:
        """As a program would spell it, such as `CRAPS`, `L1`, `ʟDICE`, `[A]` or `Str1`."""
        first, second = self.label.ljust(2, b"\0")[:2]
        if first == 0x5C and second < 10:
            return f"[{'ABCDEFGHIJ'[second]}]"
        if first == 0xAA and second < 10:
            return f"Str{(second + 1) % 10}"
        if first == 0x5D and second < 6:
            return f"L{second + 1}"
        letters = self.label.lstrip(b"\x5d\xeb").partition(b"\0")[0].decode("latin-1").replace(_THETA, "θ").strip()
        is_own_list = self.kind == LIST and not re.fullmatch("L[1-6]", letters)
        return f"ʟ{letters}" if is_own_list else letters


def bundled_entries(data: bytes, path: Path) -> list[Entry]:
    """The variables in a .b84 bundle, a .tig group, or any other zip of a calculator's files."""
    try:
        with ZipFile(io.BytesIO(data)) as bundle:
            members = [member for member in bundle.infolist() if _BUNDLED.fullmatch(member.filename)]
            if sum(member.file_size for member in members) > _LARGEST_BUNDLE:
                raise _unreadable(path, "unpacked, it is larger than the limit of 1 MB")
            files = [bundle.open(member).read(member.file_size) for member in members]
    except (BadZipFile, EOFError, RuntimeError, ValueError, OSError, zlib.error):
        raise _unreadable(path, "it is a zip file that is damaged or locked") from None
    if not files:
        raise _unreadable(path, "it is not plain text, and has no calculator's file inside it")
    return [entry for file in files for entry in entries(file, path)]


def _unreadable(path: Path, why: str = "it is damaged") -> OddsmithError:
    return OddsmithError(f"Cannot read {path}: {why}.")


def _word(data: bytes, at: int = 0) -> int:
    return int.from_bytes(data[at : at + 2], "little")


def entries(data: bytes, path: Path) -> list[Entry]:
    """The variables in a file, with those of its groups, once its length and checksum are found to be right."""
    if not data.startswith(_SIGNATURES):
        raise _unreadable(path, "it is not for a TI-83 or TI-84")
    end = _HEADER + _word(data, _HEADER - 2)
    if len(data) < end + 2:
        raise _unreadable(path, "it has been cut short")
    body, found, flags = data[_HEADER:end], [], 0
    total = sum(body)
    while body:
        # An entry gives its length twice. The second follows the flags, which not every header's size admits to.
        length = _word(body, 2)
        choices = (_NAME_END + 2, _NAME_END) if _word(body) > 11 else (_NAME_END, _NAME_END + 2)
        start = next((at + 2 for at in choices if _word(body, at) == length), choices[0] + 2)
        if length < 2 or len(body) < start + length:
            raise _unreadable(path)
        flags += sum(body[_NAME_END : start - 2])
        found.append(_out_of_archive(Entry(body[4] & _KIND_BITS, body[5:_NAME_END], body[start : start + length])))
        body = body[start + length :]
    # A file marked as archived after it was summed has a checksum that leaves the flags out, or the archive's flag.
    if (total - _word(data, end)) % 2**16 not in (0, flags, flags & ~0x7F):
        raise _unreadable(path, "its checksum is wrong, so it is damaged")
    return [each for entry in found for each in (_members(entry, path) if entry.kind == _GROUP else [entry])]


def _size(kind: int, data: bytes) -> int:
    """How many bytes a variable of this kind takes, going by the first of them."""
    if kind in _NUMBERS:
        return _NUMBER_SIZE * (2 if kind in _COMPLEX else 1)
    if kind == MATRIX:
        return 2 + _NUMBER_SIZE * math.prod(data[:2])
    return 2 + _word(data) * {LIST: _NUMBER_SIZE, _COMPLEX_LIST: 2 * _NUMBER_SIZE}.get(kind, 1)


def _out_of_archive(entry: Entry) -> Entry:
    """In the archive, a variable is stored after a record that ends with its name. A raw copy still has that record."""
    if _size(entry.kind, entry.data) != len(entry.data):
        name = entry.label[:2] + entry.label[2:].partition(b"\0")[0]
        before, found, after = entry.data[:20].partition(name.rstrip(b"\0"))
        for padding in range(3 if found and after else 0):
            data = entry.data[len(before + found) + padding :]
            if _size(entry.kind, data) == len(data):
                return entry._replace(data=data)
    return entry


def _members(group: Entry, path: Path) -> Iterator[Entry]:
    """In a group made on the calculator, each variable follows six bytes that start with its kind, and its name."""
    data, at = _sized(group, path), 0
    while at < len(data):
        kind, at = data[at] & _KIND_BITS, at + 6
        name_length = 3
        if kind in (LIST, _COMPLEX_LIST, *PROGRAMS, _APP_VARIABLE, _GROUP):
            name_length, at = sum(data[at : at + 1]), at + 1
        label, at = data[at : at + name_length], at + name_length
        size = _size(kind, data[at : at + 2])
        if at + size > len(data):
            raise _unreadable(path, "its group is damaged")
        # The last byte of a list's name says which formula is attached to it.
        yield Entry(kind, label[:-1] if kind == LIST else label, data[at : at + size])
        at += size


def _sized(entry: Entry, path: Path) -> bytes:
    """The contents of a program, a string or a group, which start with their length."""
    if _word(entry.data) > len(entry.data):
        raise _unreadable(path)
    return entry.data[2 : 2 + _word(entry.data)]


def _container(kind: int, name: bytes, data: bytes) -> bytes:
    body = struct.pack("<HHB8sBBH", 13, len(data), kind, name, 0, 0, len(data)) + data
    head = struct.pack("<8s3s42sH", _SIGNATURES[0], b"\x1a\n\0", b"Made by Oddsmith", len(body))
    return head + body + struct.pack("<H", sum(body) % 2**16)


def is_assembly(entry: Entry) -> bool:
    return entry.data.startswith((b"\xbb\x6d", b"\xef\x7b", b"\xef\x69"), 2)


def listing_of(entry: Entry, path: Path) -> str:
    """A program as text."""
    try:
        return listings.listing_of(_sized(entry, path))
    except (KeyError, ValueError, IndexError):
        raise _unreadable(path, "it holds something that is not TI-BASIC") from None


def program_file(name: str, listing: str) -> bytes:
    """From a listing that is spelled as the calculator shows it."""
    from tivars.tokenizer import encode

    code = encode(listing.rstrip("\n"))[0]
    return _container(PROGRAMS[0], name.replace("θ", _THETA).encode(), struct.pack("<H", len(code)) + code)


def _real(number: float) -> bytes:
    """A sign, a power of ten, and fourteen digits of four bits each."""
    digits, _, power = f"{abs(number):.13e}".partition("e")
    return bytes([0x80 if number < 0 else 0, 0x80 + int(power)]) + bytes.fromhex(digits.replace(".", ""))


def _number(real: bytes, entry: Entry, path: Path) -> float:
    if len(real) < _NUMBER_SIZE or not (real[2:].hex().isdecimal() and (28 < real[1] < 228 or not any(real[1:]))):
        raise _unreadable(path, f"the numbers of {entry.name} are damaged")
    kind = real[0] & _KIND_BITS
    if kind == _RADICAL or kind in _COMPLEX:
        raise _unreadable(path, f"{entry.name} holds a complex number or a surd")
    size = float(f"{real[2:].hex()}e{real[1] - 0x80 - 13}") * (math.pi if kind in _TIMES_PI else 1)
    return rounded(-size if real[0] & 0x80 else size)


def value_of(entry: Entry, path: Path) -> Value:
    """A number, a string, a list or a matrix."""
    if entry.kind in _NUMBERS:
        return _number(entry.data[:_NUMBER_SIZE], entry, path)
    if entry.kind == STRING:
        return listings.text_of(_sized(entry, path))
    starts = range(2, _size(entry.kind, entry.data), _NUMBER_SIZE)
    numbers = [_number(entry.data[at : at + _NUMBER_SIZE], entry, path) for at in starts]
    if entry.kind == LIST:
        return numbers
    width = entry.data[0] or 1
    return Matrix(numbers[at : at + width] for at in range(0, len(numbers), width))


def value_file(name: str, value: list[float] | Matrix) -> bytes:
    """A list such as `L6` or `ʟDICE`, or a matrix such as `[A]`."""
    if isinstance(value, Matrix):
        if value.height * value.width > 7_000:
            raise OddsmithError(f"{name} is too large for a calculator's file. Save it as .csv.")
        data = bytes([value.width, value.height]) + b"".join(_real(cell) for row in value.rows for cell in row)
        return _container(MATRIX, bytes([0x5C, ord(name[1]) - ord("A")]), data)
    if len(value) > REAL_LIST:
        raise OddsmithError(f"{name} has {len(value):,} entries, and a calculator holds {REAL_LIST}. Save it as .csv.")
    own = name[1:].replace("θ", _THETA).encode() if name[0] == "ʟ" else bytes([int(name[1]) - 1])
    return _container(LIST, b"\x5d" + own, struct.pack("<H", len(value)) + b"".join(map(_real, value)))
