"""The plain values that games deal in: making them exact, ordering and writing them."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from numbers import Integral, Rational, Real
from typing import Any

Number = int | Fraction
Result = bool | int | Fraction | float | str | tuple["Result", ...] | None
"""The value of one result in one game."""
Results = Mapping[str, Result]
"""One game's results, by name."""
ATOMS: frozenset[type] = frozenset({int, str, bool, type(None), float, Fraction, bytes, range})


def tidy(number: Number) -> Number:
    """A whole fraction as an int."""
    return number.numerator if number.denominator == 1 else number


@lru_cache(maxsize=4096)
def meant(number: float) -> Number | None:
    """The short decimal or simple fraction that a float stands for, if there is one."""
    if not math.isfinite(number):
        return None
    binary = Fraction(number)
    for candidate in (round(binary, 8), binary.limit_denominator(10_000)):
        if abs(candidate - binary) * 10**14 <= abs(binary):
            return tidy(candidate)
    return None


def as_number(value: object) -> Number | float | None:
    """Any kind of finite number as an int or Fraction; a float that stands for neither stays a float."""
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Fraction) or (isinstance(value, Decimal) and value.is_finite()):
        return tidy(Fraction(value))
    if isinstance(value, Real) and math.isfinite(value):
        exact = meant(float(value))
        return float(value) if exact is None else exact
    return None


def as_result(value: object) -> Number | float | None:
    """As `as_number`, but a large float is not rounded: among those, any one lies close to some short decimal."""
    number = as_number(value)
    if isinstance(value, Real) and not isinstance(value, Rational) and isinstance(number, int | Fraction):
        crowding = number.denominator if 10**8 % number.denominator == 0 else number.denominator**2
        if max(number, -number) * crowding > (10**13 if number == value and crowding == 1 else 10**9):
            return float(value)
    return number


def too_close(one: Any, other: Any) -> bool:
    """Whether rounding, in a float with no exact meaning, could have decided which of two numbers is larger."""
    if float not in (type(one), type(other)) or not all(isinstance(each, Real) for each in (one, other)):
        return False
    return math.isclose(as_float(one), as_float(other), rel_tol=1e-12, abs_tol=1e-12)


def as_float(number: Number | float) -> float:
    """The nearest float, which past about 1e308 is an infinity."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def attributes_of(value: Any) -> dict[str, Any]:
    """An object's attributes, whether it keeps them in slots or not, without those that are cached properties."""
    state: Any = object.__getstate__(value) if hasattr(value, "__dict__") or hasattr(value, "__slots__") else None
    in_dict, in_slots = state if isinstance(state, tuple) else (state, None)
    attributes = {**(in_dict or {}), **(in_slots or {})}
    cached = _cached_properties(value.__class__)
    return {name: attributes[name] for name in sorted(attributes) if name not in cached}


@lru_cache(maxsize=1024)
def _cached_properties(kind: type) -> frozenset[str]:
    members = (member for base in kind.__mro__ for member in vars(base).items())
    return frozenset(name for name, member in members if isinstance(member, cached_property))


def order(value: Any, within: tuple[int, ...] = ()) -> tuple[Any, ...]:
    """A sort key that puts any plain values in one total order, whatever their hashes.

    `within` has the ids of the objects that hold this value, since objects can hold one another in a ring.
    """
    if type(value) is int or type(value) is str:  # Most are, and the tests below are slow.
        return (0 if type(value) is int else 1, value)
    if type(value) is tuple:
        return (2, tuple([order(part, within) for part in value]), "tuple")
    if isinstance(value, Enum):
        names = list(type(value).__members__)  # A mixture of flags is not among them.
        return (5, type(value).__name__, names.index(value.name) if value.name in names else len(names) + value.value)
    if isinstance(value, int | float | Fraction | Decimal | Real):
        return (0, value)
    if isinstance(value, str):
        return (1, value)
    if isinstance(value, tuple | list):
        return (2, tuple([order(part, within) for part in value]), type(value).__name__)
    if isinstance(value, set | frozenset):
        return (3, tuple(sorted(order(part, within) for part in value)))
    if value is None or id(value) in within:
        return (9,)
    within = (*within, id(value))
    if is_dataclass(value) and not isinstance(value, type):
        return (4, type(value).__name__, tuple(order(getattr(value, each.name), within) for each in fields(value)))
    if hasattr(value, "__qualname__"):
        return (6, value.__qualname__)
    return (7, type(value).__name__, order(list(attributes_of(value).items()) or repr(value), within))


def named_parts(value: Any) -> dict[str, Any] | None:
    """The fields of a named tuple or dataclass."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if is_dataclass(value) and not isinstance(value, type):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    return None


def bookmark_of(state: object) -> str | None:
    """The field that only says how far through the rules a state is, as the line of a rule sheet does."""
    return getattr(type(state), "_bookmark", None)


def parts_to_tell(state: object) -> dict[str, Any] | None:
    """As `named_parts`, but a state with a bookmark goes without that, and without the fields that it is not using."""
    parts, bookmark = named_parts(state), bookmark_of(state)
    if parts is None or bookmark is None:
        return parts
    return {name: value for name, value in parts.items() if name != bookmark and value is not None}


def fraction_text(number: Number) -> str:
    """`244/495` or `-4`, at any length: `str` refuses an int of more than 4,300 digits, and Decimal does not."""
    top = str(Decimal(number.numerator))
    return top if number.denominator == 1 else f"{top}/{Decimal(number.denominator)}"


def written(value: Any) -> str:
    """A value as it is typed on the command line: `1,3,5`, `8,8/5,1`, `true`, `1/3`."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, int | Fraction):
        return fraction_text(value)
    if (parts := named_parts(value)) is not None:
        return f"{type(value).__name__}({', '.join(f'{name}={written(part)}' for name, part in parts.items())})"
    if isinstance(value, set | frozenset):
        value = sorted(value, key=order)
    if isinstance(value, tuple | list):
        grid = any(isinstance(part, tuple | list) for part in value)
        return ("/" if grid else ",").join(map(written, value)) or "()"
    if str(value) == object.__repr__(value):  # Which gives only an address.
        plain = (f"{name}={written(part)}" for name, part in attributes_of(value).items() if type(part) in ATOMS)
        return f"{type(value).__name__}({', '.join(plain)})"
    return str(getattr(value, "__name__", value))


def in_words(values: Iterable[Any], joiner: str = "and") -> str:
    """`2, 3 or 12`."""
    texts = list(map(written, values))
    return f" {joiner} ".join(filter(None, (", ".join(texts[:-1]), *texts[-1:])))


def shortened(text: str, most: int = 80) -> str:
    """Text cut to fit in a message."""
    return text if len(text) <= most else text[: most - 3] + "..."


def harmless(text: object) -> str:
    """Text with no control codes, which a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", str(text))


def packed(value: Any) -> str:
    """A result as JSON. Rooms and result codes hold this, so it must never change."""
    return json.dumps(value, default=lambda fraction: {"fraction": str(fraction)})


def unpacked(text: str) -> Any:
    """The reverse of `packed`."""

    def restored(value: Any) -> Any:
        if isinstance(value, list):
            return tuple(map(restored, value))
        return Fraction(value["fraction"]) if isinstance(value, dict) else value

    return restored(json.loads(text))
