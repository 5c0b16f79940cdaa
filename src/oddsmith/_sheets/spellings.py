"""How people write headers and values, in the main European languages."""

import re
import unicodedata
from collections.abc import Collection
from fractions import Fraction
from typing import Any, NamedTuple

from oddsmith._sheets.writing import cell
from oddsmith._values import Number, as_result, tidy


def plainly(text: str) -> str:
    """Lower case, with no accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _words(text: str) -> frozenset[str]:
    return frozenset(map(plainly, text.split()))


_YES = _words(
    "1 y yes w win wins won t true ja j oui o sí s sim tak ano da да так igen kyllä ναι wahr waar vrai verdadero "
    "verdadeiro vero prawda pravda sant sann sand tosi igaz истина істина αληθές adevărat doğru evet gewonnen gagné"
)
_NO = _words(
    "0 n no l lose loses lost loss losses f false nein nee non não nie ne nej nei nu нет ні nem ei όχι falsch onwaar "
    "faux falso fałsz nepravda falskt falsk usann epätosi hamis ложь хибність ψευδές fals yanlış hayır verloren perdu"
)
WINS, LOSSES = _words("win wins won"), _words("lose loses lost loss losses caught")
_TICKS = dict.fromkeys("✓✔☑✅", True) | dict.fromkeys("✗✘☐❌", False)
COUNTS = _words(
    "count counts frequency frequencies freq f tally times games trials number_of_games how_many how_often observed "
    "anzahl häufigkeit effectif fréquence frecuencia frequenza frequência aantal antal liczba"
)
TOTALS = _words(
    "total totals grand_total sum mean average avg all totaal totale totalt gesamt summe somme suma somma soma razem "
    "mittelwert moyenne media promedio gemiddelde итого"
)
PUPILS = _words(
    "name names pupil student who player group team pair your_name first_name student_name pupil_name calculator "
    "schüler nom prénom élève nombre alumno nome naam leerling"
)
LABELS = _words(
    "game trial no nr number n id row round run date time timestamp email notes note comment comments class"
)
VERDICTS = _words("result outcome ergebnis résultat resultado risultato win_lose win_loss w_l")
_NOTHING = _words("none na null nan does_not_apply")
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
    examples: Collection[Any]

    @property
    def is_yes_or_no(self) -> bool:
        return {type(value) for value in self.examples} - {type(None)} == {bool}

    @property
    def is_whole(self) -> bool:
        return {type(value) for value in self.examples} - {type(None)} <= {int}

    def is_called(self, title: str) -> int:
        """2 for a header that is its name or its meaning, 1 for one such as `Number of rolls (count)`, or else 0."""
        name = plainly(self.name)
        if plainly(title) in (name, plainly(self.help) or name):
            return 2
        bare = plainly(re.sub(r"(?i)\(.*\)|^\s*(number of|no\.? of|num\b|how many|did you|# ?of)", "", title))
        others = {"win": ("won",)}.get(name, ())
        return int(bool(bare) and bare in (name, name + "s", name.removesuffix("s"), *others))

    def read(self, text: str) -> Any:
        """The value in a cell that is not empty."""
        text = text.strip('"').removeprefix("'").strip()
        known = {
            " ".join(str(cell(each)).casefold().split()): each for each in self.examples if type(each) in (str, tuple)
        }
        for spelling in (text, " ".join(re.findall(r"[^\s,;()\[\]{}]+", text)) or "()"):
            if (key := " ".join(spelling.casefold().split())) in known:
                return text if text in self.examples else known[key]
        if plainly(text) in _NOTHING or text in ("", "-", "–"):
            return None
        if self.is_yes_or_no:
            number = read_decimal(text, whole=False)
            if number in (0, 1) or (number is None and plainly(text) in _YES | _NO):
                return bool(number) or plainly(text) in _YES - {"1"}
            if text in _TICKS:
                return _TICKS[text]
            raise Unreadable("is not a yes or a no. Write yes/no, W/L, 1/0 or TRUE/FALSE")
        if any(isinstance(each, tuple) for each in self.examples):
            parts = re.findall(r"[^\s,;()\[\]{}]+", text)
            return tuple(part if (number := read_decimal(part, whole=False)) is None else number for part in parts)
        if (number := read_decimal(text, whole=self.is_whole)) is not None:
            return number
        if known:
            return text
        if re.match(r"[<>≤≥]|\d+\s*(\+|[-–]\s*\d|or )", text):
            raise Unreadable("stands for several values. Give each value a row of its own")
        raise Unreadable("is not a number")
