"""What the words of a heading or a row's label say, in the main European languages."""

import re
from enum import Enum, auto
from functools import lru_cache

from oddsmith._sheets.spellings import LOSSES, WINS, plainly, word_set


class Sense(Enum):
    """What a heading says that its column holds."""

    UNKNOWN = auto()
    VALUE = auto()
    """Face, Result."""
    COUNT = auto()
    """Frequency, How often."""
    GAMES = auto()
    """Games played, Tosses."""
    WINS = auto()
    LOSSES = auto()
    TOTAL = auto()
    WORKED_OUT = auto()
    """Expected, Percent: figures that nobody observed."""
    NUMBERING = auto()
    """Trial, Roll number."""
    ONE_GO = auto()
    """Roll, Toss: either the number of a go or what it gave."""
    PUPIL = auto()
    NOTE = auto()


STROKES = word_set("tally tallies marks strichliste striche conteo recuento turven")
_COUNTS = STROKES | word_set(
    "count counts frequency frequencies freq times often observed occurrences anzahl häufigkeit oft effectif effectifs "
    "fréquence fois frecuencia veces frequenza volte frequência vezes aantal frequentie keer antal frekvens liczba "
    "częstość četnost počet частота количество раз"
)
_GAMES = word_set(
    "games trials played plays attempts tries rounds tosses flips throws rolls spins draws goes hands races "
    "spiele gespielt versuche würfe parties jouées essais lancers partidas jugadas juegos intentos lanzamientos "
    "tiradas partite giocate lanci jogos spellen gespeeld worpen gry gier игры игр партий бросков"
)
TOTALS = word_set(
    "total totals subtotal altogether overall combined totaal totale totali totaux totales totalt gesamt insgesamt "
    "gesamtsumme zusammen razem ogółem celkem yhteensä összesen toplam итого всего разом σύνολο"
)
SUMS = word_set("sum summe augensumme somme suma somma soma som summa сумма")
_EVERYONE = word_set("all everyone everybody whole_class all_groups all_of_us alle tous todos tutti σ")
_WORKED_OUT = word_set(
    "expected expect theory theoretical predicted prediction predict guess estimate probability relative rel "
    "cumulative cum running percent percentage pct share rate ratio fraction proportion decimal difference diff mean "
    "ideal thought soll average avg median mode range minimum maximum stdev erwartet erwartung vermutung "
    "wahrscheinlichkeit prozent anteil kumuliert mittelwert durchschnitt attendu théorique prévision probabilité "
    "pourcentage cumulé cumulée moyenne esperado esperada teórica predicción probabilidad relativa porcentaje "
    "acumulada media promedio atteso attesa probabilità percentuale média verwacht kans relatieve gemiddelde średnia "
    "среднее вероятность ожидаемое процент"
)
_NUMBERINGS = word_set(
    "trial game round run attempt try go turn experiment row id index versuch spiel runde essai partie intento partida "
    "race hand deal juego ensayo prova partita jogo tentativa poging spel próba gra попытка игра опыт"
)
_GOES = word_set(
    "roll throw toss flip spin draw wurf lancer lanzamiento tirada lancio tiro lançamento worp rzut бросок"
)
_NUMBERS = word_set("number no nr num n numéro número nummer numero номер")
_PUPILS = word_set(
    "name names pupil pupils student students who player group groups team pair partner partners table initials "
    "calculator schüler gruppe nom prénom élève groupe équipe alumno estudiante grupo equipo nome gruppo aluno naam "
    "leerling groep imię uczeń grupa namn elev имя ученик группа"
)
_NOTES = word_set(
    "date day time timestamp email notes note comment comments class period teacher school grade year age source seed "
    "datum zeit klasse classe fecha clase data дата класс"
)
_VALUES = SUMS | word_set(
    "face side result results outcome outcomes score value values rolled landed shown got colour color spots pips "
    "augenzahl augen ergebnis wert seite farbe résultat valeur issue couleur resultado valor risultato valore "
    "faccia uitkomst ogen wynik oczka resultat utfall грань результат значение очки исход"
)
_WHICH = word_set("who which wer qui quién chi")
_FILLERS = word_set("of the a an my our your first last full s de du des der di del grand")
_PARTS = word_set("my me mine our ours us own class whole everyone all")


@lru_cache(maxsize=4096)
def words_in(text: str) -> tuple[str, ...]:
    """The words of a heading, each written plainly, without its numbers."""
    return tuple(map(plainly, re.findall(r"[^\W\d_]+", text[:200])))


@lru_cache(maxsize=4096)
def sense_of(heading: str) -> Sense:
    """The first sense that fits, so that “Expected wins” is worked out and “Games won” is wins."""
    if rule_in(heading):
        return Sense.NOTE
    words, whole = set(words_in(heading)), plainly(heading)
    if "%" in heading or words & _WORKED_OUT or "sofar" in whole:
        return Sense.WORKED_OUT
    if (words & WINS and words & (LOSSES | _WHICH)) or whole == "wl":  # “Win or lose”, or “Who won”.
        return Sense.VALUE
    if words & (WINS | LOSSES):
        return Sense.WINS if words & WINS else Sense.LOSSES
    if words & TOTALS or whole in _EVERYONE or heading == "∑":
        return Sense.GAMES if words & _GAMES else Sense.TOTAL
    if words & _GAMES or whole == "outof":
        return Sense.GAMES
    if words & _COUNTS or whole.startswith("howmany"):
        return Sense.COUNT
    if re.search(r"\d|\w\w[ _-][^\W\d]$", heading):  # One of a series, such as Roll 2 or Group A.
        return Sense.UNKNOWN
    core = words - _FILLERS - _NUMBERS
    is_numbered = bool(words & _NUMBERS) or "#" in heading
    if heading in ("#", "№") or whole in ("no", "nr") or (core and core <= _NUMBERINGS):
        return Sense.NUMBERING
    if core and core <= _GOES:
        return Sense.NUMBERING if is_numbered else Sense.ONE_GO
    if (core and core <= _PUPILS | {"id"}) or whole == "nombre":
        return Sense.PUPIL
    if core and core <= _NOTES:
        return Sense.NOTE
    return Sense.VALUE if words & _VALUES else Sense.UNKNOWN


def rule_in(heading: str) -> str | None:
    """The rule that a heading such as “rule: sides” names. A room's export has a column for each rule it changed."""
    found = re.fullmatch(r"(?i)rule: ?(\w+)", heading)
    return found[1] if found else None


def stem(heading: str) -> str:
    """`group`, from “Group 1” or “Group B”."""
    return " ".join(word for word in words_in(re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", heading)) if len(word) > 1)


def is_only_a_summary(label: str) -> bool:
    """Whether a label says total, mean or the like, and has no word that could make it a team's name."""
    words = set(words_in(label))
    if plainly(label) in _EVERYONE or label in ("%", "∑"):
        return True
    summaries = TOTALS | SUMS | _WORKED_OUT
    return bool(words & summaries) and words <= summaries | _FILLERS | _COUNTS | _GAMES | _PARTS | _PUPILS | WINS


def names_a_share_of_the_class(heading: str) -> bool:
    """Whether a heading such as “My count” or “Class” may count games that another column counts too."""
    return bool(set(words_in(heading)) & _PARTS)


def games_in(heading: str) -> int | None:
    """The 20 of “Wins out of 20”."""
    found = re.search(r"(?i)(?:\b(?:of|in|sur|von|de|su|из) |/ ?)([1-9]\d{0,8})\b", heading)
    return int(found[1]) if found else None
