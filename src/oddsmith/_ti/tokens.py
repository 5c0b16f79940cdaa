"""Cuts a listing into statements, and a statement into tokens, however it was typed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from oddsmith._ti.functions import FUNCTIONS
from oddsmith._ti.values import Error
from oddsmith._values import shortened

DRAWING = (
    r"ClrDraw|DispGraph|DispTable|Trace|Axes(On|Off)|Grid(On|Off|Dot|Line)|Label(On|Off)|Coord(On|Off)|Expr(On|Off)|"
    r"Fn(On|Off)|Plots(On|Off)|Z(oom(Stat|Fit|Sto|Rcl| In| Out)|Standard|Square|Integer|Decimal|Trig|Previous)|"
    r"Horizontal|Vertical|(Store|Recall)(Pic|GDB)|Draw(F|Inv)|Background(On|Off)|BorderColor|Func$|Full$|"
    r"(Line|Text|TextColor|Circle|Shade\w*|Tangent|Plot[123]|GraphStyle|GraphColor|P(t|xl)-(On|Off|Change))\s*\("
)
_COMMAND = re.compile(
    rf"(?P<drawing>{DRAWING})|(?P<opening>For|Output|Menu|Fill|SortA|SortD|IS>|DS<)\s*\(|"
    r"(?P<alone>Then|Else|End|Stop|Return|ClrHome|ClrAllLists|Float|Normal|Real|Radian|Degree)$|"
    r"(?P<leading>If|While|Repeat|Lbl|Goto|prgm|Disp|Input|Prompt|Pause|DelVar|ClrList|SetUpEditor|Fix|Wait)",
    re.IGNORECASE,
)
_SPELLINGS = str.maketrans("“”„″₀₁₂₃₄₅₆₇₈₉−–‾×÷ΘѲ∟⌊ₗ𝑒", '""""0123456789--⁻*/θθʟʟʟe')
_PIECE = re.compile(r'"[^"→\n]*"|"(?:(?!->|=>)[^→\n])*|//.*|[^":/]+|.')
_CALLS = "|".join([*FUNCTIONS, "randint", "randintnorep", "randbin", "randnorm", "seq", "expr", "sin", "cos", "tan"])
_TOKEN = re.compile(
    rf"""\s*(?:
    (?P<string>"[^"→]*"|"(?:(?!->|=>)[^→])*)
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[ᴇE][-⁻+]?[0-9]+)?|ᴇ[-⁻]?[0-9]+)
    |(?P<call>(?i:{_CALLS})|√)\s*\(
    |(?P<word>and|xor|or|nCr|nPr|Ans|rand|getKey|►Frac|►Dec|>Frac|▶Frac|π
        |(?<![A-Za-z])(?i:and|xor|or|ncr|npr|ans|rand|getkey|pi)(?![A-Za-z]))
    |(?P<list>[Ll][1-6](?![0-9])|(?:ʟ|\|L|\\L|l(?=[A-Z]))[A-Zθ][A-Z0-9θ]{{0,4}})
    |(?P<matrix>\[[A-Ja-j]\])
    |(?P<text>(?i:Str)[0-9])
    |(?P<variable>[XY](?:min|max|scl)|Xres|Δ[XY]|(?i:theta)|[A-Zθ](?![a-z]{{2}})
        |[A-Zθ](?=and|x?or|nCr|nPr|rand|(?i:{_CALLS})\()|[a-z](?![A-Za-z]))
    |(?P<sign>->|=>|=/=|!=|<>|<=|>=|⁻¹|[-+*/^=≠<>≤≥→!²³ᵀ⁻~(){{}}\[\],])
    |(?P<other>[^\W\d][\w►]*\(?|\S))""",
    re.VERBOSE,
)
_SAME = {"->": "→", "=>": "→", "=/=": "≠", "!=": "≠", "<>": "≠", "<=": "≤", ">=": "≥", "~": "⁻", "√": "sqrt", "pi": "π"}
_SAME |= {">frac": "►frac", "▶frac": "►frac", "THETA": "θ", "Θ": "θ"}


class Token(NamedTuple):
    """A list is `L1` or `ʟNAME`. A call, a word or a sign is in lower case."""

    kind: str
    text: str


class Statement(NamedTuple):
    """`command` is in lower case: empty for an expression or a store, and "drawing" for any on the graph screen."""

    line: int
    text: str
    command: str
    rest: str


def statements(listing: str) -> Iterator[Statement]:
    """Nothing is refused here: as on the calculator, a mistake counts only when it is reached."""
    for number, line in enumerate(listing.translate(_SPELLINGS).split("\n"), 1):
        if re.match(r"(?i)\s*:?\s*(PROGRAM\s*:|PROGRAM \w+\s*$|```)", line):
            continue
        texts = [""]
        for piece in _PIECE.findall(line):
            if piece == ":":
                texts.append("")
            elif not piece.startswith("//"):
                texts[-1] += piece
        for text in filter(str.strip, texts):
            text = text.strip() if text.count('"') % 2 == 0 else text.lstrip()
            yield statement(number, text)


def statement(line: int, text: str) -> Statement:
    if not (found := _COMMAND.match(text)):
        return Statement(line, text, "", text)
    command = "drawing" if found["drawing"] else found["opening"] or found["alone"] or found["leading"]
    return Statement(line, text, command.lower(), text[found.end() :].lstrip())


def unsupported(what: str) -> Error:
    return Error("Not supported", f"Oddsmith does not know {shortened(what, 40)!r}. See the manual for what it runs.")


def tokens(text: str) -> list[Token]:
    if statistics := re.match(r"(?i)[12]-(Var ?Stats|Prop\w+|Samp\w+)", text):
        raise unsupported(statistics[0])
    found = []
    for match in _TOKEN.finditer(text.translate(_SPELLINGS)):
        kind = match.lastgroup or ""
        word = match[kind]
        if kind == "other":
            if word[0].isalpha() or not word.isascii():
                raise unsupported(word)
            raise Error("SYNTAX", f"{word!r} cannot be used here.")
        if kind == "string":
            found.append(Token(kind, word[1:].removesuffix('"')))
            continue
        if kind == "list":
            word = word.upper() if word[1].isdigit() else "ʟ" + word[1 + (word[0] in "|\\") :]
        elif kind == "variable" and word == "e":
            kind = "word"
        elif kind in ("matrix", "variable"):
            word = word.upper()
        else:
            word = word.capitalize() if kind == "text" else word.lower()
        found.append(Token(kind, _SAME.get(word, word)))
    return found
