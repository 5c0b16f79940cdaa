"""The pupil's words that a working and its diagrams use, for one question about one game."""

from collections.abc import Sequence

from oddsmith._explain.labels import quantities_in
from oddsmith._explain.position_names import position_names
from oddsmith._explain.stages import Call
from oddsmith._questions.syntax import Expression, Query
from oddsmith._questions.writer import write_value
from oddsmith._rules.turns import Position
from oddsmith._study import sentences
from oddsmith._study.engine import Engine
from oddsmith._values import Result, Results, shortened, written
from oddsmith._words import diagrams as words
from oddsmith._words import outcome_groups
from oddsmith._words.apparatus import Prompt, asks

_MOST_SHOWN = 3


class GameWording:
    """A `Wording`. `positions` is the list in which positions are numbered, and may still be growing."""

    def __init__(self, engine: Engine, query: Query, positions: Sequence[Position] = ()) -> None:
        self._listed_game, engine = engine.game, engine.whole
        self._engine, self._positions = engine, positions
        self.asked = engine.read(query.text)
        self.question = sentences.sentence(engine, query.text)
        self.subject = words.THE_SCORE if query.score else self.phrase(self.asked.subject)
        if query.measure != "P" and not query.score and engine.vocabulary.is_condition(self.asked.subject):
            self.subject = words.whether(self.subject)
        self.given = self.phrase(self.asked.given) if self.asked.given else ""
        self.shown = quantities_in(query.subject) if query.measure == "P" else []
        if len(self.shown) > _MOST_SHOWN or any(map(engine.vocabulary.is_condition, self.shown)):
            self.shown = []

    def phrase(self, quantity: Expression) -> str:
        return sentences.statement(self._engine, quantity)

    def value(self, quantity: Expression, value: Result) -> str:
        return sentences.value_words(self._engine, quantity.detail if quantity.kind == "name" else "", value)

    def outcome(self, call: Call, value: object) -> str:
        if call.kind == "flip" and not asks(call.prompt):
            return words.HEADS if value else words.TAILS
        if isinstance(value, bool):
            return words.YES if value else words.NO
        return shortened(outcome_groups.card(written(value)), 24)

    def heading(self, call: Call, before: Sequence[Call]) -> str:
        if isinstance(call.prompt, Prompt):
            number = 1 + sum(getattr(each.prompt, "heading", None) == call.prompt.heading for each in before)
            return words.given_heading(call.prompt, number, is_a_total=call.kind in ("total", "count"))
        sorts = [(each.kind, each.prompt, each.player) for each in (*before, call)]
        thing = words.thing(call.kind, self._engine.schema.names)
        prompt = "" if call.kind == "dice" else call.prompt  # That is about all the dice, and not this one.
        return words.stage_heading(thing, sorts.count(sorts[-1]), prompt, call.player, is_hidden=call.is_hidden)

    def position(self, number: int, among: Sequence[int]) -> str:
        return position_names(self._listed_game, [self._positions[each] for each in among])[among.index(number)]

    def condition(self, results: Results) -> str:
        if self._listed_game is not self._engine.game and not results.keys() <= set(self._engine.schema.names):
            return ""  # No question can name a result that only the smaller game has.
        return " and ".join(f"{name} is {write_value(value)}" for name, value in results.items())
