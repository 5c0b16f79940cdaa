"""Drawing playing cards: its rules, with a picture and a lesson."""

from collections.abc import Iterator, Mapping

from oddsmith import Game, Table, View, Words, hook, pictures
from oddsmith.games._cards.rules import SUITS, CardsRules
from oddsmith.games._lesson_parts import counted
from oddsmith.games._sheet_parts import drawing, several, sheet
from oddsmith.lessons import Lesson, WhatIf


class Cards(CardsRules):
    __doc__ = CardsRules.__doc__

    def picture(self, view: View) -> str:
        return pictures.row(pictures.so_far(view), self.draws, pictures.card)

    @hook
    def how_to_play(self) -> Iterator[str]:
        yield f"Shuffle {counted(self.decks, 'deck')} of {self.deck} cards. A quarter of the cards are in each suit."
        if self.draws == 1:
            yield "Draw one card."
        else:
            yield f"Draw {self.draws} cards, one at a time."
            yield "Put each back and shuffle before you draw the next." if self.replace else "Keep each one out."

    @hook
    def words(self) -> dict[str, Words]:
        pack = {card: card for card in self._pack}
        words = {
            **{f"card{number}": Words(values=pack) for number in range(1, self.draws + 1)},
            "faces": Words(unit=("picture card", "picture cards")),
            "alike": Words("the largest number of one rank"),
        }
        if self.draws == 2:
            return {**words, "alike >= 2": Words("you draw a pair", "you do not draw a pair", name="a pair")}
        return {**words, "alike >= 2": Words("at least two cards have the same rank", "all the ranks are different")}

    @hook
    def what_ifs(self) -> Iterator[WhatIf]:
        yield WhatIf("Put back, or keep out", "P(alike >= 2)", {"replace": "no,yes"})
        yield WhatIf("A pair, with more decks", "P(alike >= 2)", {"decks": "1..3"})

    @hook
    def rule_sheet(self) -> str:
        drawn = several(*drawing("pack", replace=self.replace), self.draws, name="card", rule="draws", items="hand")
        if len(drawn.names) > 1:  # Theory is much quicker with one hand, of which it reads only ranks or suits.
            _, draw = drawing("pack", replace=self.replace)
            each = [f"Set {name} to item {place} of hand" for place, name in enumerate(drawn.names, 1)]
            drawn = drawn._replace(steps=[draw.format(count=self.draws, name="hand"), *each], items="hand")
        cards = [card if self.decks == 1 else f"{card} ({self.decks})" for card in dict.fromkeys(self._pack)]
        pack = "Deck pack" if len(self._pack) == self.deck == 52 else f"Bag pack: {', '.join(cards)}"
        ranks = f"ranks of {drawn.items}"
        counts = {
            **{suit: f'count of "{suit}" in suits of {drawn.items}' for suit in SUITS},
            "aces": f'count of "A" in {ranks}',
            "faces": " + ".join(f'count of "{rank}" in {ranks}' for rank in "JQK"),
            "alike": f"most alike in {ranks}",
        }
        steps = [*drawn.steps, *(f"Set {name} to {count}" for name, count in counts.items())]
        return sheet("Cards", [*drawn.rules, pack], [*counts, *drawn.names], CardsRules.questions, steps)

    @hook
    def smaller_game(self, wanted: Mapping[str, str]) -> Game | None:
        from oddsmith.games._cards.smaller import Piles

        if not wanted.keys() <= self.results.keys():
            return None
        return Piles(pack=self._pack, draws=self.draws, replace=self.replace, wanted=tuple(wanted))

    @hook
    def lesson(self, table: Table | None) -> Lesson:
        from oddsmith.games._cards.lesson import lesson

        return lesson(self, table)
