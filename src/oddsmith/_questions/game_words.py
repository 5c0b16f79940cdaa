"""Makes a game's vocabulary from its `words` hook. What that leaves out is guessed from names and descriptions."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from oddsmith._questions.cards import is_card
from oddsmith._questions.parser import has_no_phrases, parse_expression
from oddsmith._questions.schema import Schema, UnknownResult
from oddsmith._questions.vocabulary import NO_GAME, WINS, Event, Vocabulary, spaced, word_for
from oddsmith._values import Result
from oddsmith._words.labels import within_a_sentence
from oddsmith._words.outcome_groups import card

_LONGEST_DESCRIPTION = 9
"""In words. A longer one would swamp the sentence around it."""
_ORDINALS = {"1": "first", "2": "second", "3": "third", "4": "fourth", "5": "fifth", "6": "sixth"}
_PLURAL = re.compile(r"[a-z]{2,}s(?<!ss)(?<!us)(?<!is)(?<!ings)(?<!has)(?<!was)(?<!does)")
_STARTS_A_STATEMENT = re.compile(
    r"(the|an?|you|your|it|there|some\w*|every\w*|no|nobody|all|both|each|one|two|three|at least|exactly) \S+ ?\S"
)


@dataclass(frozen=True)
class Words:
    """What a result, or an event such as `die1 = die2`, is called in a sentence. Each part may be left out."""

    said: str = ""
    """For a value, a phrase: `the first die`. For an event or a yes, a statement: `you win`."""
    opposite: str = ""
    """The statement for when an event does not happen: `you lose`."""
    name: str = ""
    """A noun for an event: `a double`."""
    unit: tuple[str, str] | None = None
    """What a number counts, as one and as many: `("roll", "rolls")`."""
    values: Mapping[Any, str] = field(default_factory=dict)
    """Words for a result's values: `{True: "Won", False: "Lost"}`."""
    is_label: bool = False
    """Whether a number only names something, as a horse's does. It is then averaged only if a question says so."""


_A_DOUBLE = {"die1 = die2": Words("you roll a double", "you do not roll a double", name="a double")}


def vocabulary_of(
    schema: Schema, descriptions: Mapping[str, str], given: Mapping[str, Words], wanted: str
) -> Vocabulary:
    """`wanted` is the result that the first player tries to make high, if there is one.

    Words for a result that the game lacks are passed over, since its results may depend on its rules.
    """
    examples = {name: schema.examples_of(name) for name in schema.names}
    flags = {name for name, values in examples.items() if {type(value) for value in values} - {type(None)} == {bool}}
    flags |= {name for name in schema.names if name in given and given[name].opposite}
    phrases, units, values, events = {}, {}, {}, []
    for name in schema.names:
        told = _lowered(str(descriptions.get(name) or ""))
        if name in flags:
            winner = "you" if len(schema.players) == 1 else schema.players[0] if name == wanted else ""
            words = _for_a_flag(name, told, given.get(name, Words()), winner)
            events.append(Event(name, word_for(name), words.said, words.opposite, words.name))
        else:
            words = _for_a_value(name, told, given.get(name, Words()), examples)
            phrases[name] = words.said
        if words.unit:
            units[name] = words.unit
        values[name] = _with_card_names(words.values, examples[name])
    uses = Counter(phrases.values())  # Two results with one description must be told apart.
    phrases = {name: phrase if uses[phrase] == 1 else name for name, phrase in phrases.items()}
    texts = frozenset(text.casefold() for text in schema.texts)
    labels = frozenset(name for name, words in given.items() if words.is_label)
    plain = Vocabulary(
        schema.names, frozenset(flags), schema.tallies, examples, texts, phrases, units, values, tuple(events), labels
    )
    conditions = {key: words for key, words in given.items() if key not in schema.names and not key.isidentifier()}
    if not given and "die3" not in schema.names and "double" not in schema.names:
        conditions = _A_DOUBLE
    for condition, words in conditions.items():
        # As in a question, a formula needs no vocabulary. So it is read only once, however the rules are varied.
        expression = parse_expression(condition, vocabulary=NO_GAME if has_no_phrases(condition) else plain)
        with suppress(UnknownResult):
            if (words.said or words.name) and schema.bound(expression).names:
                said = words.said or f"there is {words.name}"
                events.append(Event(condition, expression, said, words.opposite, words.name))
    return replace(plain, events=tuple(events))


def _lowered(description: str) -> str:
    """A description as part of a sentence, or nothing if it would not fit in one."""
    text = description.strip().removesuffix(".")
    if len(text.split()) > _LONGEST_DESCRIPTION or not re.fullmatch(r"(A |[^\W\d][a-z]+\b)[\w '’-]*", text):
        return ""
    return within_a_sentence(text)


def _for_a_flag(name: str, told: str, words: Words, winner: str) -> Words:
    """`winner` is whose win a result called `win` would be, if that is known."""
    is_a_win = bool(winner) and name.casefold() in WINS
    if is_a_win and winner == "you" and not words.values:
        words = replace(words, values={True: "Won", False: "Lost"})
    told = re.sub(r"^(whether|if|true if|yes if) ", "", told)
    if words.said or words.name:
        return replace(words, said=words.said or f"there is {words.name}")
    if is_a_win and winner == "you":
        return replace(words, said="you win", opposite=words.opposite or "you lose")
    if is_a_win and not told:
        return replace(words, said=f"{winner} wins", opposite=words.opposite or f"{winner} does not win")
    if re.fullmatch(r"an? \S+", told):
        return replace(words, said=f"there is {told}", name=told)
    if _STARTS_A_STATEMENT.match(told):
        return replace(words, said=told)
    return replace(
        words, said=f"“{spaced(name)}” happens", opposite=words.opposite or f"“{spaced(name)}” does not happen"
    )


def _for_a_value(name: str, told: str, words: Words, examples: Mapping[str, Collection[Result]]) -> Words:
    if words.said or words.unit:
        return replace(words, said=words.said or f"the number of {words.unit[1] if words.unit else ''}")
    noun = spaced(name)
    thing, _, number = noun.rpartition(" ")
    if thing and number in _ORDINALS and not _PLURAL.fullmatch(thing):
        is_alone = number == "1" and f"{name[:-1]}2" not in examples
        return replace(words, said=f"the {thing}" if is_alone else f"the {_ORDINALS[number]} {thing}")
    is_a_count = not any(isinstance(value, str | tuple) for value in examples[name])
    if is_a_count and is_plural(noun):
        return replace(words, said=f"the number of {noun}", unit=(singular(noun), noun))
    things = re.sub(r"^(the number of|number of|how many) ", "", told)
    if is_a_count and things and _PLURAL.fullmatch(things.split()[0]):
        return replace(words, said=f"the number of {things}")
    if told.startswith("the "):
        return replace(words, said=told)
    return replace(words, said=noun if noun[-1].isdigit() or len(noun) == 1 else f"the {noun}")


def _with_card_names(values: Mapping[Any, str], examples: Collection[Result]) -> Mapping[Any, str]:
    """`the queen of hearts` for `QH`, if a result is always a card and the game has no other words for it."""
    cards = [*(each for each in examples if each is not None), *values]
    if not all(map(is_card, cards)) or any(each != said for each, said in values.items()):
        return values
    return {each: f"the {card(each)}" for each in map(str, cards) if card(each) != each}


def is_plural(noun: str) -> bool:
    """Whether the last word looks like one, as `rolls` does and `bonus` does not."""
    return _PLURAL.fullmatch(noun.rpartition(" ")[2]) is not None


def singular(plural: str) -> str:
    """`box`, for `boxes`."""
    if re.search(r"(x|ch|sh|ss)es$", plural):
        return plural[:-2]
    return re.sub(r"(?<=\w\w)ies$", "y", plural).removesuffix("s")
