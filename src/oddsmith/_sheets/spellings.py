"""How people write values, in the main European languages."""

import re
import unicodedata
from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from oddsmith._sheets.writer import cell
from oddsmith._values import Number, Result, as_result, tidy


def plainly(text: str) -> str:
    """Lower case, with no accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def word_set(text: str) -> frozenset[str]:
    """Words with spaces between, each written plainly. An underscore joins the words of a phrase."""
    return frozenset(map(plainly, text.split()))


_YES = word_set(
    "1 y yes w win wins won t true ja j oui o sí s sim tak ano da да так igen kyllä ναι wahr waar vrai verdadero "
    "verdadeiro vero prawda pravda sant sann sand tosi igaz истина істина αληθές adevărat doğru evet gewonnen gagné"
)
_NO = word_set(
    "0 n no l lose loses lost loss losses f false nein nee non não nie ne nej nei nu нет ні nem ei όχι falsch onwaar "
    "faux falso fałsz nepravda falskt falsk usann epätosi hamis ложь хибність ψευδές fals yanlış hayır verloren perdu"
)
WINS = word_set(
    "win wins won victories success successes sieg siege gewonnen gewinne gagné gagnés gagnée gagnées victoire "
    "victoires ganado ganados ganada ganadas victoria victorias vinto vinte vittoria vittorie vitória vitórias ganhou "
    "winst wygrana wygrane vinst vinster победа победы побед выигрыш"
)
LOSSES = word_set(
    "lose loses lost loss losses defeats failure failures caught niederlage niederlagen verloren perdu perdus perdue "
    "perdues défaite défaites perdido perdidos perdida perdidas derrota derrotas perso perse sconfitta sconfitte "
    "perdeu verlies przegrana przegrane förlust förluster поражение поражения поражений проигрыш"
)
_TICKS = dict.fromkeys("✓✔☑✅√", True) | dict.fromkeys("✗✘☐❌", False)
_LARGEST = 10**150
"""The square of a value, which a spread needs, must fit in a float."""
_NOTHING = word_set("none na null nan does_not_apply")
_PART_OF_A_TUPLE = re.compile(r"[^\s,;()\[\]{}]+")
_ERROR = re.compile(r"#[^\W\d][\w/ ]*[!?]|#N/?[AVD]|#{3,}|Err:\d+")
_DECIMAL = re.compile(r"([-+]?)(\d*)(?:([.,])(\d*))?(e[-+]?\d{1,3})?")


class Unreadable(Exception):
    """A cell's text is not a value of its kind; `args[0]` says why."""


def read_decimal(text: str, *, whole: bool) -> Number | float | None:
    """A number, with a decimal point or comma. Among `whole` numbers, 1,000 could mean two things."""
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)", "", unicodedata.normalize("NFKC", text)).replace("−", "-").lower()
    if re.fullmatch(r"-?\d{1,15}/[1-9]\d{0,14}", text):
        return tidy(Fraction(text))
    if re.fullmatch(r"-?[1-9]\d{0,2}(?:(?:,\d{3}){2,}|(?:\.\d{3}){2,})", text):
        text = re.sub(r"[.,]", "", text)
    found = _DECIMAL.fullmatch(text) if len(text) < 400 else None
    if not found or not (found[2] or found[4]):
        return None
    if whole and re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", text):
        raise Unreadable(f"could be {text.replace(found[3], '')} or a decimal. Write it with no thousands separator")
    exact = tidy(Fraction(text.replace(",", ".")))
    return exact if len(found[4] or "") < 9 else as_result(float(text.replace(",", ".")))


class Kind(NamedTuple):
    """What a result's column may hold. `examples` are values that it is known to take."""

    name: str
    help: str
    examples: Collection[Result]

    @property
    def types(self) -> set[type]:
        return {type(value) for value in self.examples if value is not None}

    @property
    def is_yes_or_no(self) -> bool:
        return self.types == {bool}

    def is_called(self, title: str) -> int:
        """2 for a header that is its name or its meaning, 1 for one such as `Number of rolls (count)`, or else 0."""
        name = plainly(self.name)
        if plainly(title) in (name, plainly(self.help) or name):
            return 2
        bare = plainly(re.sub(r"(?i)\(.*\)|^\s*(number of|no\.? of|num\b|how many|did you|# ?of)", "", title))
        others = WINS if name in WINS else ()
        return int(bool(bare) and bare in (name, name + "s", name.removesuffix("s"), *others))

    def read(self, text: str) -> Result:
        """The value in a cell, or None if it says that the result does not apply."""
        text = text.strip('"').removeprefix("'").strip()
        parts = _PART_OF_A_TUPLE.findall(text)
        known = {_folded(str(cell(each))): each for each in self.examples if type(each) in (str, tuple)}
        for spelling in (_folded(text), _folded(" ".join(parts) or "()")):
            if spelling in known:
                return text if text in self.examples else known[spelling]
        if _ERROR.fullmatch(text):
            raise Unreadable("is a spreadsheet's error. Mend the cell, or leave its row out")
        if plainly(text) in _NOTHING or text in ("", "-", "–"):
            return None
        if self.is_yes_or_no:
            return _read_yes_or_no(text)
        if any(isinstance(each, tuple) for each in self.examples):
            return tuple(part if (number := read_decimal(part, whole=False)) is None else number for part in parts)
        if (number := read_decimal(text, whole=self.types <= {int})) is not None:
            if not -_LARGEST <= number <= _LARGEST:
                raise Unreadable("is too large a number")
            return number
        if known:
            return text
        if re.match(r"[<>≤≥]|\d+\s*(\+|[-–]\s*\d|or )", text):
            raise Unreadable("stands for several values. Give each value a row of its own")
        raise Unreadable("is too large a number" if re.fullmatch(r"(?i)\d+(e\+?\d+)?", text) else "is not a number")


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _read_yes_or_no(text: str) -> bool:
    number, word = read_decimal(text, whole=False), plainly(text)
    if number in (0, 1):
        return number == 1
    if number is None and word in _YES | _NO | WINS | LOSSES:
        return word in _YES | WINS and word != "1"
    if (tick := text.removesuffix("\ufe0f")) in _TICKS:
        return _TICKS[tick]
    raise Unreadable("is not a yes or a no. Write yes/no, W/L, 1/0 or TRUE/FALSE")


def read_count(text: str) -> int:
    """How many games a cell counts: a whole number, a tally's strokes, or a tick for one."""
    if re.fullmatch(r"[|/Il卌 ]+|[xX✓✔√ ]+", text):
        return len(text.replace(" ", "")) + 4 * text.count("卌")
    count = 0 if text in ("-", "–") else Kind("count", "", [0]).read(text)
    if not isinstance(count, int) or count < 0:
        raise Unreadable("is not a count of games. Give a whole number, 0 or more")
    return count


@lru_cache(maxsize=4096)
def count_in(text: str) -> int | None:
    """As `read_count`, but None for a cell that is empty or is not a count."""
    try:
        return read_count(text)
    except Unreadable:
        return None
