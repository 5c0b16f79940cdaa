"""Mathematics as text, and as MathML."""

from html import escape

from oddsmith._exact.theory import Theory
from oddsmith._explain.steps import Math, Power, Ratio, Symbol, number
from oddsmith._show.numbers import fraction, theory_text
from oddsmith._values import fraction_text

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIGNS = frozenset("=≈+−×÷()…Σ")


def math_text(line: Math) -> str:
    """`p[point=4] = 3/36 + 27/36 × p[point=4]`."""

    def text(part: str | Ratio | Symbol | Power) -> str:
        if isinstance(part, Ratio):
            return fraction_text(part.top) + (f"/{fraction_text(part.bottom)}" if part.bottom != 1 else "")
        if isinstance(part, Power):
            return f"({text(part.base)})" + str(part.exponent).translate(_SUPERSCRIPTS)
        return part if isinstance(part, str) else part.letter + (f"[{part.index}]" if part.index else "")

    return " ".join(map(text, line)).replace("( ", "(").replace(" )", ")")


def math_markup(line: Math) -> str:
    """The same as MathML, which browsers typeset by themselves. Plain words stay plain."""

    def markup(part: str | Ratio | Symbol | Power) -> str:
        if isinstance(part, Ratio):
            top, bottom = (f"<mn>{fraction_text(abs(each))}</mn>" for each in (part.top, part.bottom))
            return "<mo>−</mo>" * (part.top < 0) + (top if part.bottom == 1 else f"<mfrac>{top}{bottom}</mfrac>")
        if isinstance(part, Power):
            return f"<msup><mrow><mo>(</mo>{markup(part.base)}<mo>)</mo></mrow><mn>{part.exponent}</mn></msup>"
        if isinstance(part, Symbol):
            letter = f"<mi>{escape(part.letter)}</mi>"
            return f"<msub>{letter}<mtext>{escape(part.index)}</mtext></msub>" if part.index else letter
        return f"<mo>{part}</mo>" if part in _SIGNS else f"<mtext>{escape(part)}</mtext>"

    if all(isinstance(part, str) for part in line):
        return escape(math_text(line))
    return f'<math displaystyle="true">{"".join(map(markup, line))}</math>'


def theory_markup(theory: Theory | None, longest: int = 48) -> str:
    """An answer, with its fraction typeset."""
    if theory is None:
        return "–"
    if theory.fraction is None or not fraction(theory, longest) or theory.fraction.denominator == 1:
        return escape(theory_text(theory, longest))
    return math_markup((number(theory.fraction),)) + escape(" " + theory_text(theory).partition(" ")[2])
