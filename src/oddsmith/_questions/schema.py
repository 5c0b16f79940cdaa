"""The names that a game's questions may use, and what each name in a question refers to."""

from collections.abc import Iterable, Mapping
from typing import Any

from oddsmith._errors import OddsmithError, nearest, spelled, unknown
from oddsmith._questions.syntax import ENDS, Expression, Query

_CONSTANTS = {"true": True, "yes": True, "false": False, "no": False, "none": None}
_EXAMPLES = 200  # How many different values of each result are remembered.


class UnknownResult(OddsmithError):
    """A name that is not a result, as far as the schema has seen."""


class Word(str):
    """A bare word such as the `a` of `trapped = a`, which matches text in any letter case."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and self.casefold() == other.casefold()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.casefold())


class Schema:
    """A game's results. Rules are plain Python, so those that are not declared are learnt by watching play."""

    def __init__(self, declared: Iterable[str], derived: Mapping[str, Expression], players: Iterable[str]) -> None:
        self.declared = list(declared)
        self.derived = dict(derived)
        self.players = list(players)
        self.fields: dict[str, dict[Any, None]] = {}
        """Each field of End, with some of its values."""
        self.tallies: set[str] = set()

    def learn(self, fields: Mapping[str, Any], tallies: Iterable[str] = ()) -> None:
        """Take note of one game's End and tallies."""
        for name, value in fields.items():
            examples = self.fields.setdefault(name, {})
            if len(examples) < _EXAMPLES or value is None:
                examples[value] = None
        self.tallies.update(tallies)

    @property
    def names(self) -> list[str]:
        """Every result, in the order in which they are shown."""
        return list(dict.fromkeys([*self.declared, *self.fields, *sorted(self.tallies), *self.derived]))

    def bind(self, query: Query) -> Query:
        """The question in terms of End's fields and the tallies alone, each spelled as the game spells it."""
        given = query.given and self._bind(query.given, ())
        return query._replace(subject=self._bind(query.subject, ()), given=given)

    def meaning(self, name: str) -> Expression:
        """One result, bound."""
        return self._bind(Expression("name", detail=name), ())

    def doubts(self, query: Query) -> list[str]:
        """Notes on the bare words of a bound question that look like slips."""
        words = [node.detail for part in (query.subject, query.given) if part for node in part.walk()]
        texts = self._texts()
        return [
            f"No game was seen to give {str(word)!r}. Did you mean {guess!r}?"
            for word in words
            if isinstance(word, Word) and word not in texts and (guess := nearest(word, texts))
        ]

    def _texts(self) -> list[str]:
        seen = [value for examples in self.fields.values() for value in examples]
        quoted = [node.detail for each in self.derived.values() for node in each.walk() if node.kind == "value"]
        inner = [part for value in seen if isinstance(value, tuple) for part in value]
        return [value for value in (*seen, *inner, *quoted, *self.players) if isinstance(value, str)]

    def _may_be_text(self, expression: Expression) -> bool:
        name = spelled(expression.detail, self.fields) if expression.kind == "name" else None
        values = [value for value in self.fields.get(name or "", [0]) if value is not None]
        return not values or any(isinstance(value, str) for value in values)

    def _bind(self, expression: Expression, inside: tuple[str, ...], words: str = "none") -> Expression:
        """`words` says which bare words may stand here for text: "none", the "known" ones, or "any"."""
        kind, parts, detail = expression
        if kind == "name":
            return self._resolve(detail, inside, words)
        allowed = ["none"] * len(parts)
        if kind == "compare" and set(detail) <= {"=", "!="}:
            allowed = ["any" if any(map(self._may_be_text, parts)) else "known"] * len(parts)
        elif kind in ("if", "tuple"):
            allowed = ["none" if kind == "if" else "known", *["known"] * (len(parts) - 1)]
        bound = (self._bind(part, inside, each) for part, each in zip(parts, allowed, strict=True))
        expression = expression._replace(parts=tuple(bound))
        if kind == "compare" and detail in (("=",), ("!=",)):
            return self._or_as_text(expression)
        if kind == "not" and expression.parts == (ENDS,):
            raise OddsmithError(
                "Questions count only games that end. Ask P(ends): the rest is the chance of not ending."
            )
        return expression

    def _or_as_text(self, comparison: Expression) -> Expression:
        """In `first = red`, `red` may be both a count and a colour. Text never equals a number, so try it as both."""
        for text, other in (comparison.parts, comparison.parts[::-1]):
            if other.kind == "name" and self._may_be_text(text) and not self._may_be_text(other):
                as_text = comparison._replace(parts=(text, Expression("value", detail=Word(other.detail))))
                return Expression("or" if comparison.detail == ("=",) else "and", (as_text, comparison))
        return comparison

    def _resolve(self, word: str, inside: tuple[str, ...], words: str) -> Expression:
        texts = self._texts() if words != "none" else []
        # In `trapped = A`, the text 'A' is a better match than a result called 'a'.
        name = None if word in texts and word not in self.names else spelled(word, self.names)
        if name in inside:
            raise OddsmithError(f"The derived result {name!r} is defined in terms of itself.")
        if name in self.derived:
            return self._bind(self.derived[name], (*inside, name))
        if name is not None:
            return Expression("name", detail=name)
        if text := spelled(word, texts):
            return Expression("value", detail=text)
        if word.lower() in _CONSTANTS:
            return Expression("value", detail=_CONSTANTS[word.lower()])
        if word.lower() == "ends":
            return ENDS
        if words == "any":
            return Expression("value", detail=Word(word))
        where = f"In the derived result {inside[-1]!r}: " if inside else ""
        raise UnknownResult(where + str(unknown("result", word, self.names)))
