"""A sheet's game with its picture, its words and its hooks.

What is inside a thing is shown only by `picture`, `describe` and `how_to_play`. `words` lists its items, and
`rule_sheet` and `printable_pieces` give it away whole.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from oddsmith import Decision, OddsmithError, Question, Table, View, Words, hook
from oddsmith._questions.writer import write_value
from oddsmith._rulesheets import pupil_words
from oddsmith._rulesheets.display import offers
from oddsmith._rulesheets.display.drawings import Contents, spinner_to_cut_out
from oddsmith._rulesheets.display.instructions import instructions, is_only_emptied, materials
from oddsmith._rulesheets.display.secret_cards import A_SECRET, secret_cards, secret_steps
from oddsmith._rulesheets.display.table_picture import NOT_YET, Scene, items_from, table_picture, table_told
from oddsmith._rulesheets.play.machine import Call
from oddsmith._rulesheets.play.moments import Moment
from oddsmith._rulesheets.sheet_game import SheetGame
from oddsmith._rulesheets.syntax import Change, Choose, Draw, Roll, Rule, Set, Thing, expressions_of, walk
from oddsmith._rulesheets.text.lines import physical_lines
from oddsmith._rulesheets.text.reader import read_scope
from oddsmith._rulesheets.text.scope import Holds
from oddsmith._rulesheets.text.writer import write_sheet
from oddsmith._rulesheets.things import CARDS, contents
from oddsmith._values import Number, Result, written
from oddsmith._words.labels import capitalised
from oddsmith._words.outcome_groups import card
from oddsmith._words.paper import plain_value
from oddsmith.lessons import Lesson, Piece, WhatIf

_MOST_WHAT_IFS = 6


class ShownGame(SheetGame):
    @cached_property
    def results(self) -> Mapping[str, str]:
        """A yes or no has no heading, since a description of one is taken for a statement."""
        holds = self._holds
        headed = {name for name in self._sheet.names if "flag" not in holds[name].sorts} | {"winner"}
        return {name: pupil_words.heading_for(self._sheet, name) if name in headed else "" for name in super().results}

    @cached_property
    def questions(self) -> Sequence[str | Question]:
        return super().questions or offers.questions_for(self._sheet, self._holds)

    def picture(self, view: View) -> str:
        return table_picture(self._table(view))

    def describe(self, view: View) -> str:
        return table_told(self._table(view))

    def describe_move(self, decision: Decision, move: Any) -> str:
        return card(written(move))

    @hook
    def how_to_play(self) -> Iterator[str]:
        return instructions(self._sheet, self._rule_values)

    @hook
    def words(self) -> Mapping[str, Words]:
        words = pupil_words.words_of(self._sheet)
        for name, holds in self._holds.items():
            if texts := sorted(holds.texts.difference(CARDS)):  # A question may name one that is too rare to be seen.
                said = words.get(name, Words())
                values: dict[Result, str] = {text: text for text in texts}
                if holds.sorts == {"text"} and not holds.is_list and name in self._sheet.names:
                    values[0] = "not reached"  # What a name holds if no step has set it.
                words[name] = replace(said, values={**values, **said.values})
        return words

    @hook
    def what_ifs(self) -> Iterator[WhatIf]:
        texts = [each for each in self.questions if isinstance(each, str)]
        question = next((text for text in texts if not text.lower().startswith("dist")), "".join(texts[:1]))
        for rule in self._sheet.rules[:_MOST_WHAT_IFS] if question else ():
            field, now = self._rule_fields[rule.name], self._rule_values[rule.name]
            near = offers.values_near(now, is_a_chance=0 <= now <= 1 and not rule.text.isdigit())
            values = [value for value in near if self._allows(field, value)]
            if len(values) > 1:
                yield WhatIf(offers.varying(rule.name, now), question, {field: offers.as_typed(values)})

    @hook
    def lesson(self, table: Table | None) -> Lesson:
        """It has no tasks of its own, and so gets the general ones."""
        return Lesson({}, (), materials=materials(self._sheet))

    @hook
    def printable_pieces(self) -> Mapping[str, Piece]:
        spinners = [thing for thing in self._sheet.things if thing.kind == "spinner"]
        if not spinners:
            return {}
        drawn = [spinner_to_cut_out(thing, contents(thing, self._rule_values)) for thing in spinners]
        text = "Hold a paper clip at the middle with the point of a pencil, and flick it."
        return {"spinners": Piece("Spinners", text=text, pictures=drawn)}

    @hook
    def rule_sheet(self) -> str:
        sheet, values = self._sheet, self._rule_values
        if all(rule.value == values[rule.name] for rule in sheet.rules):
            return self._sheet_text or ""
        return write_sheet(replace(sheet, rules=tuple(_set_to(rule, values[rule.name]) for rule in sheet.rules)))

    def _prompt(self, step: Call) -> str:
        own = next(each for each in walk(self._sheet.steps) if each.line == step.line and type(each) is type(step))
        assert isinstance(own, Call)
        return pupil_words.question_for(own) if isinstance(own, Choose) else pupil_words.prompt_for(self._sheet, own)

    def _part_in_words(self, name: str, value: object) -> str:
        """A line as the step that is on it, and a bag as what it holds."""
        program = self._machine.program
        if name in program.bags:
            return _listed(program.bags[name].read(value).counts) if isinstance(value, str) else "As at the start"
        if name in self._machine.states.names:
            return ""
        line = next(program.orders[place].line for place, each in self._machine.states.lines.items() if each == value)
        return f"{physical_lines(self._sheet_text or '')[line - 1].strip().rstrip(':')} (line {line})"

    @property
    def _holds(self) -> Mapping[str, Holds]:
        return _holds_in(self._sheet_text or "")

    def _allows(self, field: str, value: Number) -> bool:
        with suppress(OddsmithError):
            return bool(replace(self, **{field: value}))
        return False

    def _table(self, view: View) -> Scene:
        moment = self._moment(view)
        bags = {thing.name: self._left_in(thing, moment, view) for thing in self._sheet.things if thing.kind == "bag"}
        next_used = moment.waiting.thing if isinstance(moment.waiting, Roll | Draw) else ""
        scores = dict(self._scores(moment, view))
        secrets = list(secret_cards(self._sheet, moment, view))
        emptied = {card.step.thing for card in secrets if isinstance(card.step, Draw) and card.step.back == "never"}
        unsure = moment.unknown | (emptied - moment.bags.keys())
        verdict = self._verdict(view)
        return Scene(self._sheet, self._rule_values, view, bags, scores, next_used, verdict, secrets, unsure)

    def _left_in(self, bag: Thing, moment: Moment, view: View) -> Contents:
        """The game forgets a bag that it will not use again. That has what it began with, less what was seen to go."""
        if bag.name in moment.bags:
            return list(moment.bags[bag.name].counts.items())
        left: Counter[Result] = Counter()
        for item, count in contents(bag, self._rule_values):
            left[item] += int(count)
        if is_only_emptied(self._sheet, bag):
            left -= Counter(item.value for item in items_from(view, bag))
        return list(left.items())

    @cached_property
    def _score_names(self) -> dict[str, bool]:
        """The names that are worked out and make a difference, each with whether it is ever added to."""
        secrets = secret_steps(self._sheet)
        steps = [
            step for step in walk(self._sheet.steps) if isinstance(step, Set | Change) and step.name not in secrets
        ]
        read = {name for _, expression, _ in expressions_of(self._sheet.steps) for name in expression.names}
        names = dict.fromkeys(step.name for step in steps if step.name in read or step.name in self.results)
        return {name: any(isinstance(step, Change) and step.name == name for step in steps) for name in names}

    def _scores(self, moment: Moment, view: View) -> Iterator[tuple[str, str]]:
        """Each score's heading and value."""
        known, results = {**moment.names, **(view.results or {})}, view.results or {}
        for name, is_added_to in self._score_names.items():
            value = known.get(name)
            is_unset = value is None or not (value or is_added_to or name in results)
            missing = A_SECRET if name in moment.unknown and value is None else NOT_YET
            yield pupil_words.heading_for(self._sheet, name), missing if is_unset else plain_value(value)

    def _verdict(self, view: View) -> str | None:
        if pupil_words.winners(self._sheet):
            return capitalised(pupil_words.wins(view.results["winner"])) if view.results else ""
        if "win" not in self.results or "win" in self._sheet.names:
            return None
        return ("You win" if view.results["win"] else "You lose") if view.results else ""


@lru_cache(maxsize=64)
def _holds_in(text: str) -> Mapping[str, Holds]:
    return read_scope(text).holds


def _listed(counts: Mapping[Any, int]) -> str:
    """`1, 1, 3`, or `5 of red, 2 of blue`."""
    if max(counts.values(), default=0) <= 2:
        return ", ".join(written(item) for item in Counter(counts).elements()) or "Nothing"
    return ", ".join(f"{count} of {written(item)}" for item, count in counts.items())


def _set_to(rule: Rule, value: Number) -> Rule:
    """A rule with another value, which is a percentage or a decimal if it was one before."""
    if value == rule.value:
        return rule
    percent = write_value(Fraction(value * 100))
    if rule.text.endswith("%") and "/" not in percent:
        return replace(rule, text=f"{percent}%")
    return replace(rule, text=written(value) if "/" in rule.text else write_value(value))
