"""Single values as parts of a line."""

from collections.abc import Mapping

from oddsmith._exact.theory import Theory
from oddsmith._explain.steps import number
from oddsmith._show.document import Formula, Styled, Text, strong
from oddsmith._show.numbers import LONGEST_FRACTION, decimal, digits_of, pupils_kind, short_fraction
from oddsmith._values import fraction_text, shortened, written

_LONGEST_IN_A_CELL = 11


def theory_text(theory: Theory | None, longest: int = LONGEST_FRACTION) -> Text:
    """`244/495 ≈ 0.492929` with the fraction typeset, `35`, or `≈ 3.003958209`."""
    if theory is None:
        return "–"
    fraction, digits = short_fraction(theory, longest), digits_of(theory)
    if fraction is None or fraction_text(fraction) == digits.text:
        return f"≈ {digits.text}" if digits.is_rounded else digits.text
    return Formula((number(fraction),)), f" {digits.sign} {digits.text}"


def theory_with_kind(theory: Theory) -> Text:
    """An answer in bold, with a badge that says whether it is exact."""
    return strong(theory_text(theory)), " ", Styled(pupils_kind(theory), "theory")


def settings(values: Mapping[str, object]) -> str:
    """`sides=6  wins=7,11`."""
    return "  ".join(f"{name}={shortened(written(value), 120)}" for name, value in values.items())


def short_value(theory: Theory) -> str:
    """`1/12`, `-3` or `≈ 0.4142`, for a cell of a table or the middle of a sentence."""
    if (fraction := short_fraction(theory, _LONGEST_IN_A_CELL)) is not None:
        return fraction_text(fraction)
    return f"≈ {decimal(round(theory.value or 0, 12) or 0, 5)}"
