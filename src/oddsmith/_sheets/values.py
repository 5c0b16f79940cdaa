"""One of a game's results, as the reader of a sheet needs it: what its cells say, and whether the rules allow that."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Protocol

from oddsmith._sheets.headings import Sense, sense_of, stem, words_in
from oddsmith._sheets.spellings import LOSSES, WINS, Kind, Unreadable, plainly, word_set
from oddsmith._values import Result

_HEADS = word_set("h head heads k kopf wappen face cara testa kop orzeł krona орёл")
_TAILS = word_set("t tail tails z zahl pile cruz sello croce coroa munt reszka klave решка")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SPELLED = {word + end: at for at, word in enumerate(_NUMBER_WORDS) for end in ("", "es" if word == "six" else "s")}
_NUMBERED_THINGS = word_set("section sector horse door entrance square")
"""“Horse 7” is a value of a result about horses, whereas “Coin 2” is only the second coin."""
_FEW_TEXTS = 8
_DIE_FACES = {face: at for at, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}


class Odds(Protocol):
    """What theory or a simulation says of a result. It is an `Expectation`, which is in a layer above."""

    @property
    def chances(self) -> Mapping[Result, float]: ...
    @property
    def largest(self) -> float | None: ...
    def allows(self, value: Result) -> bool: ...


def is_outcome_word(text: str) -> bool:
    """Whether a word such as Win or Heads could be a heading as well as a game."""
    return len(text) > 1 and "?" not in text and plainly(text) in WINS | LOSSES | _HEADS | _TAILS


def _tosses(text: str) -> list[bool]:
    """Whether each coin in “Heads”, “HTH” or “H, T” is heads. It is empty for any other text."""
    words = list(text.lower()) if re.fullmatch(r"(?i)[ht]+", text) else words_in(text)
    if re.search(r"\d", text) or not all(word in _HEADS | _TAILS for word in words):
        return []
    return [word in _HEADS for word in words]


class SheetResult:
    """One result that a sheet may hold. Its odds are worked out only when first needed, since that can take seconds."""

    def __init__(self, kind: Kind, odds: Callable[[], Odds]) -> None:
        self.kind, self.name, self._odds = kind, kind.name, odds
        self.words = kind.name
        self.read = cache(self._read)
        sides = [word for word in words_in(f"{kind.name} {kind.help}") if word in ("head", "heads", "tail", "tails")]
        self._counts_heads = sides[0] in _HEADS if sides else None
        """True if the result counts heads, False if it counts tails, and None if it is not about coins."""
        self._texts = [each for each in kind.examples if isinstance(each, str)]

    @cached_property
    def odds(self) -> Odds:
        return self._odds()

    @cached_property
    def is_two_way(self) -> bool:
        """Whether it is a yes or a no, or a count that is only ever 1 or 0."""
        return self.kind.is_yes_or_no or (self.odds.largest == 1 and set(self.odds.chances) <= {0, 1})

    @cached_property
    def may_not_apply(self) -> bool:
        """Whether some games have no value for it, which an empty cell then stands for."""
        return None in self.kind.examples or None in self.odds.chances

    @cached_property
    def _other_texts(self) -> set[str]:
        """Where there are many words, such as cards, the few games that gave the examples will have missed some."""
        many = self.odds.chances if len(self._texts) > _FEW_TEXTS else ()
        return {each.casefold() for each in many if isinstance(each, str)}

    def yes_or_no(self, is_yes: bool) -> Result:
        """One of the values of a two-way result."""
        return is_yes if self.kind.is_yes_or_no else int(is_yes)

    def _read(self, text: str) -> Result:
        """The value in a cell, None for an empty one, or Unreadable."""
        tosses = _tosses(text)
        if self._texts:
            alike = [each for each in self._texts if tosses and _tosses(each) == tosses]
            return alike[0] if len(alike) == 1 else self.kind.read(text)
        if self._counts_heads is not None and tosses:
            return self._coins(tosses)
        if self._counts_heads is not None and plainly(text) == "f":
            raise Unreadable("could be false or a face of the coin. Write heads and tails, or 1 and 0")
        try:
            return self.kind.read(text)
        except Unreadable:
            if (value := self._in_words(text)) is None:
                raise
            return value

    def _coins(self, tosses: list[bool]) -> Result:
        most = 1 if self.is_two_way else self.odds.largest
        if most is not None and (len(tosses) < most or most == 1 < len(tosses)):
            coins = "1 coin" if len(tosses) == 1 else f"{len(tosses)} coins"
            raise Unreadable(f"shows {coins}, but with these rules {self.name} goes up to {most}. Check the rules")
        count = tosses.count(bool(self._counts_heads))
        return self.yes_or_no(count == 1) if self.is_two_way else count

    def _in_words(self, text: str) -> Result:
        """A number written as “Six”, “⚅”, “6s”, “Face 6” or “2 heads”."""
        if self.kind.is_yes_or_no:
            return None
        if (number := _DIE_FACES.get(text, _SPELLED.get(plainly(text)))) is not None:
            return number
        found = re.fullmatch(r"[^\d<>≤≥+#-]*(\d{1,9})[^\d+%]*", text)
        rest = " ".join(word for word in stem(text).split() if word != "of")
        if sense_of(rest) is Sense.ONE_GO and text[-1].isdecimal():  # “Roll 3” is the third roll.
            return None
        is_own_word = self.kind.is_called(rest) or (sense_of(rest) is Sense.VALUE and " " not in rest)
        is_own_word = is_own_word or (rest in _NUMBERED_THINGS and rest in self.kind.help.casefold())
        return int(found[1]) if found and (is_own_word or re.fullmatch(r"\d+['’]?s", text)) else None

    def is_written(self, text: str) -> bool:
        """Whether some text is plainly a value of this result, allowed or not."""
        if self._counts_heads is not None and _tosses(text):
            return True
        try:
            value = self.read(text)
        except Unreadable:
            return False
        if value is None:
            return False
        if isinstance(value, tuple) and value not in self.kind.examples:
            return bool(value) and not any(isinstance(part, str) for part in value)
        if isinstance(value, str) or self.kind.types == {str}:
            return value in self.kind.examples or str(value).casefold() in self._other_texts
        return True

    def value_in(self, text: str) -> Result:
        """The value that some text plainly is, or None."""
        try:
            return self.read(text) if self.is_written(text) else None
        except Unreadable:
            return None

    def is_possible(self, text: str) -> bool:
        """Whether some text is a value that the rules allow."""
        value = self.value_in(text)
        return value is not None and (self.odds.allows(value) or str(value).casefold() in self._other_texts)

    def games_in(self, text: str) -> list[str]:
        """The games in one cell: several for a run such as “HTTH” or “WLLW” of a two-way result."""
        is_a_run = re.fullmatch(r"(?i)[ht ]{2,}|[wl ]{2,}", text) and not self._texts and self.is_two_way
        return list(text.replace(" ", "")) if is_a_run else [text]

    def heading_value(self, heading: str) -> Result:
        """The value whose count a heading such as “6”, “Total of 7” or “Number of heads” announces, or None."""
        bare = re.sub(r"(?i)^(number of|no\.? of|# ?of|how many|total( of)?|rolled an?)\s+", "", heading)
        return self.value_in(bare) if bare else None


def only_result(results: Sequence[SheetResult], chosen: str | None) -> SheetResult | None:
    """The one result that is wanted, if the person has chosen one or the game has no other."""
    return next((each for each in results if each.name == chosen or len(results) == 1), None)


def wins_and_games(text: str) -> tuple[int, int] | None:
    """The two numbers of “3/10” or “3 out of 10”."""
    found = re.fullmatch(r"(?i)(\d{1,9}) ?(?:/|of|out of) ?(\d{1,9})", text)
    return (int(found[1]), int(found[2])) if found else None
