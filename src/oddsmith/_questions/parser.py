"""Reads a whole question, in words or as a formula, by recursive descent."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import islice, pairwise
from typing import TypeVar, get_args

from oddsmith._budget import DEFAULT, Budget, flag_hint
from oddsmith._errors import OddsmithError
from oddsmith._questions import grammar
from oddsmith._questions.conditions import ConditionReader
from oddsmith._questions.mistakes import Mismatch
from oddsmith._questions.quantities import CLOSERS
from oddsmith._questions.syntax import Expression, Measure, Payment, UnboundQuery, points_of
from oddsmith._questions.tokens import Token, tokens_of
from oddsmith._questions.vocabulary import NO_GAME, Vocabulary
from oddsmith._questions.writer import write_expression

_MEASURES = {measure.lower() for measure in get_args(Measure)}
_Read = TypeVar("_Read")


def parse_question(text: str, budget: Budget = DEFAULT, vocabulary: Vocabulary = NO_GAME) -> UnboundQuery:
    """Read `P(win | rolls > 1)`, `the average number of rolls`, `pay 2, win 10 on a double` and their like."""
    return _question(_checked(text, budget), budget.question_depth, vocabulary)


@lru_cache(maxsize=256)
def _question(text: str, deepest: int, vocabulary: Vocabulary) -> UnboundQuery:
    parser = _Parser(text, tokens_of(text), vocabulary, deepest)
    query = _read(parser, parser.question)
    _need_small(parser.text, query.subject, query.given)
    if query.typed[0]:
        return query
    subject, given = (write_expression(part) if part else "" for part in (query.subject, query.given))
    return query._replace(typed=("score" if query.score else subject, given))


def parse_expression(text: str, budget: Budget = DEFAULT, vocabulary: Vocabulary = NO_GAME) -> Expression:
    """Read `margin if trapped = A else -margin`, `total of dice is 7 or 11` and their like."""
    return _expression(_checked(text, budget), budget.question_depth, vocabulary)


@lru_cache(maxsize=256)
def _expression(text: str, deepest: int, vocabulary: Vocabulary) -> Expression:
    parser = _Parser(text, tokens_of(text), vocabulary, deepest)
    expression = _read(parser, parser.whole_expression)
    _need_small(parser.text, expression)
    return expression


def parse_words(text: str, tokens: Sequence[Token], vocabulary: Vocabulary, deepest: int) -> Expression:
    """Read an expression that is part of a sentence, from tokens that the caller may have marked as names or text."""
    parser = _Parser(text, tokens, vocabulary, deepest)
    parser.is_formula = False
    return _read(parser, parser.whole_expression)


def opens_as_formula(text: str) -> bool:
    """Whether a question opens as `P(` and its like do."""
    keys = [token.key for token in tokens_of(text.strip()[:20])]
    return len(keys) > 1 and keys[0] in _MEASURES and keys[1] in CLOSERS


def is_formula(text: str, budget: Budget = DEFAULT) -> bool:
    """Whether a question has no words side by side, and so can be read without knowing the game."""
    return has_no_phrases(text, budget) and opens_as_formula(text)


def has_no_phrases(text: str, budget: Budget = DEFAULT) -> bool:
    """Whether there is a sign between every two words, as in `margin > 0`."""
    return all("sign" in (one.kind, other.kind) for one, other in pairwise(tokens_of(_checked(text, budget))))


def _checked(text: str, budget: Budget) -> str:
    if not isinstance(text, str):
        raise OddsmithError(f'A question is text, such as "P(win)", not {text!r}.')
    if len(text) > budget.question_length:
        raise OddsmithError(
            f"This question has {len(text):,} characters, and the limit is {budget.question_length:,}"
            f"{flag_hint('question_length')}."
        )
    return text.strip()


def _read(parser: "_Parser", whole: Callable[[], _Read]) -> _Read:
    try:
        return whole()
    except Mismatch as mismatch:
        further = parser.furthest
        raise (further if further and further.start > mismatch.start else mismatch) from None
    except RecursionError:
        raise OddsmithError("This question is nested too deeply to read.") from None


def _need_small(text: str, *expressions: Expression | None) -> None:
    """A list of values repeats its subject, so lists of lists could double the work at every bracket."""
    most = 20_000 + 20 * len(text)
    if any(next(islice(each.walk(), most, None), None) for each in expressions if each):
        raise OddsmithError("This question has too many lists inside lists to work out.")


class _Parser(ConditionReader):
    _is_in_a_score = False

    def whole_expression(self) -> Expression:
        expression = self.expression()
        self._need_end()
        return expression

    def _need_end(self) -> None:
        if self.next.kind != "end":
            raise self.expected("")

    def question(self) -> UnboundQuery:
        """The first reading that fits. An opening may be shorter than it looks, since `value` could be a result."""
        self.take(grammar.COURTESIES)
        self.skip("the")
        start = self.at
        readings: list[Callable[[], UnboundQuery]] = []
        for measure, end in grammar.OPENINGS.matches(self.keys, start):
            if self.keys[end] in CLOSERS:
                readings.append(partial(self._in_brackets, measure, end))
            if not opens_as_formula(self.text):
                readings.append(partial(self._after_opening, measure, end))
        if self.keys[start] == "count" and self.keys[start + 1] in CLOSERS:
            readings.append(partial(self._in_brackets, "Count", start + 1))
        readings += [partial(self._after_opening, None, end) for _, end in grammar.HOW_OFTEN.matches(self.keys, start)]
        if self.take(grammar.IS_IT_FAIR) or grammar.VERBS.matches(self.keys, start):
            readings.append(partial(self._score, "E", self.at))
        for reading in readings:
            self._atoms.clear()
            self._is_in_a_score = False
            if query := self.attempt(reading):
                return query
        if self.furthest and self.furthest.start > self.tokens[start].start:
            raise self.furthest
        problem = "It must start with what to find, such as 'chance that', 'average', 'how often' or 'P('."
        raise self.mistake(problem, start)

    def _in_brackets(self, measure: Measure, opener: int) -> UnboundQuery:
        self.at, self.is_formula = opener + 1, opens_as_formula(self.text)
        subject = self.expression()
        typed = [self._since(opener + 1), ""]
        given = None
        if self.take(grammar.GIVEN, self._starts_given):
            start = self.at
            given, typed[1] = self.expression(), self._since(start)
        self.need(CLOSERS[self.keys[opener]])
        self.skip("?", ".")
        self._need_end()
        return UnboundQuery(self.text, measure, subject, given, typed=(typed[0], typed[1]))

    def _since(self, start: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[self.at - 1].end]

    def _starts_given(self, at: int) -> bool:
        """In `given that is 3`, `that` is a name."""
        return self.keys[at - 1] != "that" or self.starts_signed_value(at) or self.keys[at] == "not"

    def _after_opening(self, measure: Measure | None, start: int) -> UnboundQuery:
        """With no `measure`, the question is "how often"."""
        self.at, self.is_formula = start, False
        if measure != "P" and self.take(grammar.A_SCORE, self._starts_verb) is not None:
            return self._score(measure or "Dist", self.at)
        is_combination = measure == "Dist" and self.take(grammar.COMBINATION) is not None
        subject = self._list() if is_combination else self.expression()
        if measure is None:
            both_ways = self.take(grammar.AND_HOW_OFTEN_NOT)
            is_chance = self.vocabulary.is_condition(subject) and not both_ways
            measure = "P" if is_chance else "Dist"
        if measure in grammar.CLOSINGS:
            self.take(grammar.CLOSINGS[measure])
        return self._finished(UnboundQuery(self.text, measure, subject))

    def _finished(self, query: UnboundQuery) -> UnboundQuery:
        start = self.at
        given = self.expression() if self.take(grammar.GIVEN, self._starts_given) else None
        if query.score and given and self.keys[start + (self.keys[start] == ",")] in ("if", "when"):
            problem = "Each part of a score starts with 'win', 'lose' or 'pay', and has one condition."
            raise self.mistake(f"{problem} To count only some games, write 'given that'.", start)
        self.skip("?", ".")
        self._need_end()
        conditions = [query.subject if query.measure == "P" else None, given, *(each.when for each in query.score)]
        for condition in filter(None, conditions):
            self._need_yes_or_no(condition)
        if query.measure not in ("P", "Count", "Dist"):
            self._need_number(query.subject)
        return query._replace(given=given)

    # What a question in words is refused for at once. In a formula, these wait until a game has such a value.

    def _need_yes_or_no(self, condition: Expression) -> None:
        if condition.kind in ("and", "or", "not"):
            for part in condition.parts:
                self._need_yes_or_no(part)
            return
        name = self.vocabulary.name_of(condition)
        if name and name not in self.vocabulary.flags:
            values = {*self.vocabulary.examples.get(name, ()), *self.vocabulary.values.get(name, ())}
            if not values <= {0, 1, None} or (not values and name in self.vocabulary.tallies):
                self._refuse(condition, "This is not a yes or a no. Say what it should be.")
        elif condition.is_constant and not isinstance(condition.detail, bool):
            self._refuse(condition, "This is not a yes or a no. Say which result should have this value.")

    def _need_number(self, subject: Expression) -> None:
        examples = self.vocabulary.examples.get(self.vocabulary.name_of(subject) or "", ())
        if examples and all(isinstance(value, str | tuple) for value in examples):
            self._refuse(subject, "This is not a number. Ask how often each of its values comes up.")

    def _refuse(self, part: Expression, problem: str) -> None:
        start, end = next(((start, end) for each, start, end in self.places if each is part), (0, self.at))
        raise self.mistake(problem, start, end)

    # Scores.

    def _starts_verb(self, at: int) -> bool:
        ends = (end for _, end in grammar.VERBS.matches(self.keys, at))
        return any(self.starts_value(end) or self.keys[end] == "-" for end in ends)

    def starts_payment(self, at: int) -> bool:
        if not self._is_in_a_score or self.brackets:
            return False
        if self.keys[at : at + 2] == ["you", "get"]:  # As in `you get a double`, which is a condition.
            return False
        return self._starts_verb(at + (self.keys[at] in ("otherwise", "else")))

    def _score(self, measure: Measure, start: int) -> UnboundQuery:
        self.at, self.is_formula, self._is_in_a_score = start, False, True
        score = [self._payment([])]
        while self.take(grammar.BETWEEN_PAYMENTS, self._starts_next) or self._starts_next(self.at):
            score.append(self._payment(score))
        return self._finished(UnboundQuery(self.text, measure, points_of(score), score=tuple(score)))

    def _starts_next(self, at: int) -> bool:
        return self.keys[at] in ("otherwise", "else") or bool(grammar.VERBS.matches(self.keys, at))

    def _payment(self, earlier: list[Payment]) -> Payment:
        start = self.at
        otherwise = bool(self.take(grammar.OTHERWISE))
        verb = self.take(grammar.VERBS)
        if verb is None:
            raise self.expected("'pay', 'win' or 'lose'")
        points = self.sum()
        self.take(grammar.POINTS)
        if self.take(grammar.FOR_EACH):
            points = Expression("arithmetic", (points, self.thing() or self.sum()), ("*",))
        when = None
        if self.keys[self.at : self.at + 2] == ["if", "not"] and self._ends_value(self.at + 2):
            self.at, otherwise = self.at + 2, True
        elif self.take(grammar.ON):
            when = self.condition()
        elif self.next.key == "otherwise" and not self._starts_verb(self.at + 1):
            self.at, otherwise = self.at + 1, True
        if otherwise and not any(each.when for each in earlier):
            raise self.mistake("'otherwise' needs an earlier part of the score that has a condition.", start, self.at)
        return Payment(verb, points, when, otherwise)
