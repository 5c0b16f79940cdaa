"""Cuts an expression into tokens, however it was typed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from oddsmith._ti.functions import FUNCTIONS
from oddsmith._ti.spellings import STATISTICS, STRING, respelled
from oddsmith._ti.values import Error
from oddsmith._values import shortened


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_CALLS = _any_of([*FUNCTIONS, "seq", "σ", "expr"])
_STATISTIC = rf"(?!Q[13][0-9.])(?:{_any_of(STATISTICS)})"
_TOKEN = re.compile(
    rf"""\s*(?:
    (?P<string>{STRING})
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[ᴇE][-⁻+]?[0-9]+)?|ᴇ[-⁻]?[0-9]+|(?<![A-Zθ])E99(?![0-9]))
    |(?P<call>(?i:{_CALLS}))\s*\(
    |(?P<statistic>{_STATISTIC})
    |(?P<word>and|xor|or|nCr|nPr|Ans|rand|getKey|►(?i:Frac|Dec)|π|𝑒
        |(?:(?<=,)|(?<=,\s))(?:LEFT|CENTER|RIGHT)(?=\s*(?:[)→]|$))
        |(?<![A-Za-z])(?i:and|xor|or|ncr|npr|ans|rand|getkey|pi)(?![A-Za-z]))
    |(?P<list>[Ll][1-6](?![0-9])|(?:ʟ|l(?=[A-Z]))[A-Zθ][A-Z0-9θ]{{0,4}})
    |(?P<matrix>\[[A-Ja-j]\])
    |(?P<equation>Y[0-9](?![0-9.]))
    |(?P<text>(?i:Str)[0-9])
    |(?P<variable>[XY](?:min|max|scl)|Xres|Δ[XY]|(?i:theta)|[A-Zθ](?![a-z]{{2}})
        |[A-Zθ](?=and|x?or|nCr|nPr|rand|(?i:{_CALLS})\()|[A-Zθn](?={_STATISTIC})|[a-z](?![A-Za-z]))
    |(?P<sign>⁻¹|ˣ√|[-+*/^=≠<>≤≥→!²³ᵀ°ʳ%⁻(){{}}\[\],])
    |(?P<other>[^\W\d][\w►]*\(?|\S))""",
    re.VERBOSE,
)
_SAME = {"pi": "π", "e": "𝑒", "THETA": "θ", "Θ": "θ"}


class Token(NamedTuple):
    """A list is `L1` or `ʟNAME`. A call, a word or a sign is in lower case. `typed` is as it stood in the program."""

    kind: str
    text: str
    typed: str = ""


def _unsupported(what: str) -> Error:
    return Error("Not supported", f"Oddsmith does not know {shortened(what, 40)!r}. See the manual for what it runs.")


def tokens(text: str) -> list[Token]:
    if command := re.match(r"(?i)[12]-(Prop|Samp)\w+|[ZT]-Test|Med-Med|ANOVA(?=\()", text):
        raise _unsupported(command[0])
    return [_token(match.lastgroup or "", match[match.lastgroup or 0]) for match in _TOKEN.finditer(respelled(text))]


def _token(kind: str, typed: str) -> Token:
    if kind == "other":
        if typed[0].isalpha() or not typed.isascii():
            raise _unsupported(typed)
        raise Error("SYNTAX", f"{typed!r} cannot be used here.")
    if kind == "string":
        return Token(kind, typed[1:].removesuffix('"'), typed)
    if kind == "statistic":
        return Token(kind, STATISTICS[typed], typed)
    if kind == "list":
        text = typed.upper() if typed[1].isdigit() else f"ʟ{typed[1:]}"
    elif typed == "e":
        kind, text = "word", typed
    elif kind in ("matrix", "variable", "equation"):
        text = typed.upper()
    elif kind == "text":
        text = typed.capitalize()
    else:
        text = typed.lower()
    return Token(kind, _SAME.get(text, text), typed)
