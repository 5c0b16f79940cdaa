"""Reads one line as a plain step. Its expressions are left as typed, since they need the sheet's names."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from oddsmith._questions.syntax import Expression
from oddsmith._rulesheets.mistakes import Slip
from oddsmith._rulesheets.syntax import (
    COIN,
    DIE,
    Change,
    Choose,
    Draw,
    Finish,
    Item,
    Leave,
    Put,
    Refill,
    Remove,
    Roll,
    Set,
    Step,
    Thing,
)
from oddsmith._rulesheets.text.lines import parts_of
from oddsmith._rulesheets.text.names import guess_for, key_of, misspelt, name_from, quoted
from oddsmith._rulesheets.text.secret_words import Secret, secret_in, secretly, show_in, slip_about_secrets

VERBS = {"die": "Roll", "coin": "Flip", "spinner": "Spin"}
_SHAPES = {
    **{verb: f"{verb.title()} die as face" for verb in ("roll", "throw")},
    **{verb: f"{verb.title()} coin as side" for verb in ("flip", "toss")},
    "spin": "Spin wheel as colour",
    **dict.fromkeys(("draw", "pick", "deal", "take"), "Draw from bag as first"),
    "put": "Put ball in urn",
    "remove": "Remove ball from urn",
    "refill": "Refill urn",
    "set": "Set score to 10",
    "add": "Add 1 to score",
    "subtract": "Subtract 1 from score",
    "multiply": "Multiply score by 2",
    "divide": "Divide score by 2",
    **dict.fromkeys(("you", "choose"), "You choose from roll, stop as move"),
    **{verb: f"{verb.title()} card" for verb in ("show", "reveal")},
    "secretly": "Secretly roll die as face",
    "repeat": "Repeat 6 times:",
    "if": "If face is 6: Win",
    "while": "While score is less than 10:",
    "until": "Until face is 6",
    "otherwise": "Otherwise: Lose",
    **dict.fromkeys(("win", "lose", "end"), ""),
    "game": "Game: Two dice",
    "about": "About: The higher number wins.",
    "rule": "Rule cost: 5",
    "die": "Die red: 1 to 8",
    "coin": "Coin shot: hit (70%), miss (rest)",
    "spinner": "Spinner wheel: red, red, blue",
    "bag": "Bag box: milk (6), dark (4)",
    "deck": "Deck pack",
    "players": "Players: red, blue",
    "results": "Results: score, rolls",
    "goal": "Goal: high score",
    "ask": "Ask: chance that you win",
    "mystery": "Mystery: box",
}
"""Each word that a line can start with, and such a line."""
_REWORDINGS = (
    (r"(\w+) ?\+= ?(.+)", r"Add \2 to \1"),
    (r"(\w+) ?-= ?(.+)", r"Subtract \2 from \1"),
    (r"(?:set )?(\w+) (?:is|as|becomes) (.+)", r"Set \1 to \2"),
    (r"(?:you )?(?:win|get|gain|score) (.+?)(?: points?)?", r"Add \1 to points"),
    (r"(?:you )?(?:lose|pay) (.+?)(?: points?)?", r"Subtract \1 from points"),
    (r"(add .+) (?:from|on|into|in|too) (.+)", r"\1 to \2"),
    (r"(subtract .+) (?:to|off|form|of) (.+)", r"\1 from \2"),
    (r"(draw(?: \S+)?) (?:form |of |out of )?(\w+ as .+)", r"\1 from \2"),
    (r"(.+ chooses?) (?!from )(.+ as .+)", r"\1 from \2"),
    (r"((?:roll|flip|toss|spin|draw|.+ chooses?) .+) (?:for|into|to|called) (\w+)", r"\1 as \2"),
    (r"(?:roll|throw) .+", r"\g<0> as face"),
    (r"(?:flip|toss) .+", r"\g<0> as side"),
    (r"(?:spin|draw|pick|deal) .+", r"\g<0> as result"),
    (r".+ chooses? .+", r"\g<0> as move"),
    (r"(\w+)(.* chooses?) (?:from )?(.+)", r"\1\2 from \3 as \1 move"),
    (r"(set \w+) (.+)", r"\1 to \2"),
    (r"(repeat [^:]+?)(:.*)?", r"\1 times\2"),
    (r"((?:rule|die|coin|spinner|bag) \w+|game|about|players|results|goal|ask|mystery)[ ;=-]+(.+)", r"\1: \2"),
    (r"stop|finish|quit", "End"),
)
"""Common slips, and what to try instead."""
_BACK = (
    r",? (?:(?:and |then |and then )?put (?:it|them|them all) back|and replace (?:it|them)"
    r"|(with replacement|(?:and put|putting) (?:each|each one|it) back(?: each time)?)"
    r"|(without replacement|without putting (?:it|them) back))"
)
_PLURALS = {"dice": "die", "coins": "coin", "spinners": "spinner"}


def unread(text: str) -> Expression:
    """An expression that is still as it was typed."""
    return Expression("word", detail=text)


class Sentences:
    """Reads the plain steps of a sheet that has these things. Unless it `has_secrets`, "secretly" is just a word."""

    def __init__(self, things: Sequence[Thing], *, has_secrets: bool) -> None:
        self._has_secrets = has_secrets
        self.things: Mapping[str, Thing] = {each.name: each for each in (DIE, COIN, *things)}
        self._draws: list[Draw] = []
        self._forms: list[tuple[str, Callable[..., Step | None]]] = [
            (r"(?:you |i )?wins?(?: the game)?", lambda: Finish("win")),
            (r"(?:you |i )?loses?(?: the game)?", lambda: Finish("lose")),
            (r"end|(?:end|stop) (?:the )?game|game over|(?:it is a |it's a )?tie|(?:nobody|no one) wins", self._end),
            (r"stop repeating|leave the loop|break", Leave),
            (r"(roll|throw|flip|toss|spin) (.+?) (?:as|and call (?:it|them)) (.+)", self._roll),
            (r"(?:draw|pick|deal|take) (?:(.+?) )??(?:from|out of) (.+)", self._draw),
            (r"(?:put|return) (.+?)(?: back)? (?:in|into|to) ((?:\w+ ){0,3}\w+)", self._put),
            (r"(?:put|return) (.+) back", self._put_back),
            (r"(?:remove|take|take out) (.+?) (?:away from|from|out of) ((?:\w+ ){0,3}\w+)", self._remove),
            (r"refill (.+)", lambda bag: Refill(self._bag(bag).name)),
            (r"(?:set|let) (.+?)(?: to | equal to | be | ?= ?)(.+)", self._set),
            (r"add (.+) to (.+)", self._add),
            (r"subtract (.+) from (.+)", lambda amount, name: _change(name, "-", amount)),
            (r"increase (.+?) by (.+)", lambda name, amount: _change(name, "+", amount)),
            (r"(?:decrease|reduce) (.+?) by (.+)", lambda name, amount: _change(name, "-", amount)),
            (r"multiply (.+?) by (.+)", lambda name, amount: _change(name, "*", amount)),
            (r"divide (.+?) by (.+)", lambda name, amount: _change(name, "/", amount)),
            (r"(?:((?:\w+ ){0,2}\w+) )?(?:chooses?|picks?) (?:from|between|one of):? (.+) as (.+)", self._choose),
            (r"((?:\w+ ){0,2}\w+) wins(?: the game)?", lambda player: Finish("win", name_from(player))),
            (r"((?:\w+ ){0,2}\w+) loses(?: the game)?", lambda player: Finish("lose", name_from(player))),
            (r"(\w+) ?= ?(.+)", self._set),
            (r"double (.+)", lambda name: _change(name, "*", "2")),
            (r"halve (.+)", lambda name: _change(name, "/", "2")),
        ]

    def step(self, text: str) -> Step:
        """One line, or what follows the colon of an If."""
        if self._has_secrets and (secret := secret_in(text)):
            return self._secret_step(text, secret)
        try:
            step = self._open_step(text)
        except Slip as slip:
            raise slip_about_secrets(text) or slip from None
        if step := step or show_in(text):
            return step
        raise slip_about_secrets(text) or not_a_step(text)

    def _open_step(self, text: str) -> Step | None:
        """The first form that fits."""
        for pattern, make in self._forms:
            if (parts := parts_of(pattern, text)) is not None and (step := make(*parts)):
                return step
        return None

    def _secret_step(self, text: str, secret: Secret) -> Step:
        plain, player = secret
        source = parts_of(r".*\bpicks? .*?from (.+?) as .+", text)
        if source and player is None and " chooses " in plain and self._found(source[0]):
            problem = "Say 'draws' to take one at random, or 'chooses' to look and decide."
            raise Slip(problem, ("picks", "draws"), ("pick", "draw"))
        try:
            step = self._open_step(plain)
            if step is None:
                raise not_a_step(plain)
        except Slip as slip:
            who = player and player.replace("_", " ").capitalize()
            cures = [(text, secretly(new, who)) if old in ("", plain) else (old, new) for old, new in slip.cures]
            raise slip_about_secrets(text) or Slip(slip.problem, *cures) from None
        if isinstance(step, Roll | Draw):
            return replace(step, is_secret=True, player=player)
        if not isinstance(step, Choose):
            raise Slip("Only a choice, a roll or a draw can be secret. What is worked out from one is secret too.")
        if player not in (None, step.player):
            raise Slip("Only whoever makes a secret choice sees it. To let another player see it, add a Show step.")
        return replace(step, is_secret=True)

    def _end(self) -> Step:
        return Finish("end")

    def _set(self, name: str, value: str) -> Step:
        return Set(name_from(name), unread(value))

    def _add(self, amount: str, name: str) -> Step:
        thing = self.things.get(key_of(name))
        return self._put(amount, name) if thing and thing.kind not in VERBS else _change(name, "+", amount)

    def _choose(self, player: str, options: str, name: str) -> Step:
        return Choose(name_from(player or "you"), (Item(unread(options)),), name_from(name))

    def _roll(self, verb: str, what: str, name: str) -> Step:
        thing, times = self._rolled(what)
        if thing.kind not in VERBS:
            problem = f"{thing.name} is a {thing.kind}, so you draw from it."
            raise Slip(problem, (f"{verb} {what}", " ".join(filter(None, ("Draw", times, "from", thing.name)))))
        return Roll(thing.name, name_from(name), unread(times) if times else None)

    def _rolled(self, what: str) -> tuple[Thing, str]:
        """`the die`, `die 3 times`, `die twice` or `3 dice`, as a thing and how many times."""
        if thing := self._found(what):
            return thing, ""
        words = re.sub(r"(?i) twice$", " 2 times", re.sub(r"(?i) once$", " 1 time", what)).split()
        is_repeated = len(words) > 2 and words[-1].lower() in ("time", "times")
        for size in range(min(len(words) - 1 - is_repeated, 5), 0, -1):
            if is_repeated and (thing := self._found(" ".join(words[:size]))):
                return thing, " ".join(words[size:-1])
            if not is_repeated and (thing := self._found(" ".join(words[-size:]), may_be_many=True)):
                return thing, " ".join(words[:-size])
        if self._found(words[0]):
            problem = "Say how many times in this way: Roll die 3 times as dice"
            raise Slip(problem, (what, f"{what} times"), (words[-1], "times"))
        named = [word for word in words if word.lower() not in ("the", "a", "an") and not word.isdigit()] or words
        raise self._unknown(named[0], "die, coin or spinner", f"Die {named[0]}: 1 to 6")

    def _found(self, words: str, *, may_be_many: bool = False) -> Thing | None:
        """A thing by its name, as in `red` or `the red die`; or by its kind, if it is the only one of that kind."""
        for key in (key_of(words), key_of(re.sub(r"(?i)^(?:an?|one) ", "", words))):
            if key in self.things:
                return self.things[key]
            name, _, last = key.rpartition("_")
            kind = _PLURALS.get(last, last) if may_be_many or last == "dice" else last
            if key == "dice" and not may_be_many and words.lower() != "a dice":
                raise Slip("Say how many dice.", (words, "2 dice"), (words, "die"))
            alike = [each for each in self.things.values() if each.kind == kind and name in ("", each.name)]
            thing = self.things.get(f"{name}_{kind}".lstrip("_")) or (alike[0] if len(alike) == 1 else None)
            if thing or (may_be_many and (thing := self.things.get(key.removesuffix("s")))):
                return thing
        return None

    def _unknown(self, words: str, what: str, line: str) -> Slip:
        advice = f"Give it a line of its own, such as {quoted(line)}."
        return misspelt(f"There is no {what} called {quoted(words)}.", words, self.things, advice)

    def _bag(self, words: str) -> Thing:
        thing = self._found(words)
        if thing is None:
            name = key_of(words)
            line = f"Deck {name}" if name in ("deck", "pack", "cards") else f"Bag {name}: red (3), blue (2)"
            raise self._unknown(words, "bag or deck", line)
        if thing.kind in VERBS:
            raise Slip(f"{thing.name} is a {thing.kind}. Only a bag or a deck has items that go in and out.")
        return thing

    def _draw(self, count: str, rest: str) -> Step | None:
        back: Literal["never", "each", "after"] = "never"
        if said := parts_of(rf"(.+?){_BACK}(,? as .+)?", rest):
            rest = f"{said[0]} {said[3].lstrip(', ')}".strip()
            back = "each" if said[1] else "never" if said[2] else "after"
        parts = parts_of(r"(.+?) (?:as|and call (?:it|them)) (.+)", rest)
        if parts is None:
            return None
        if (thing := self._found(parts[0])) and thing.kind in VERBS:
            verb, times = VERBS[thing.kind], f" {count} times" if count else ""
            problem = f"{thing.name} is a {thing.kind}, so you {verb.lower()} it."
            raise Slip(problem, ("", f"{verb} {thing.name}{times} as {parts[1]}"))
        self._draws.append(Draw(self._bag(parts[0]).name, name_from(parts[1]), unread(count) if count else None, back))
        return self._draws[-1]

    def _put(self, item: str, bag: str) -> Step:
        if item.lower() in ("it", "them") and self._draws:
            item = self._draws[-1].name
        return Put(unread(item), self._bag(bag).name)

    def _put_back(self, item: str) -> Step:
        is_last = item.lower() in ("it", "them")
        draws = self._draws[-1:] if is_last else [each for each in self._draws if each.name == key_of(item)]
        if len({each.thing for each in draws}) != 1:
            cures = [("back", f"in {each.name}") for each in self.things.values() if each.kind not in VERBS]
            raise Slip("Say which bag it goes back in.", *cures)
        return Put(unread(draws[-1].name), draws[-1].thing)

    def _remove(self, item: str, bag: str) -> Step:
        if self._found(bag) is None and not guess_for(key_of(bag), self.things.keys() - {"die", "coin"}):
            return _change(bag, "-", item)
        return Remove(unread(item), self._bag(bag).name)


def _change(name: str, sign: Literal["+", "-", "*", "/"], amount: str) -> Step:
    return Change(name_from(name), sign, unread(re.sub(r"(?i)(?<=[0-9]) points?$", "", amount)))


def not_a_step(text: str) -> Slip:
    """The slip for a line that has no known form."""
    first = re.split(r"[ :]", text)[0]
    cures = [
        (text, match.expand(cure))
        for pattern, cure in _REWORDINGS
        if (match := re.fullmatch(pattern, text, re.IGNORECASE))
    ]
    if re.fullmatch(r"(?i)end ?(?:if|repeat|while)", text):
        return Slip("A block ends where its indent does, so this line is not needed.")
    if parts_of(r"(?:show|reveal|turn (?:them )?over)(?: them)?", text) is not None:
        return Slip("Say which names to show, as in: Show mine and yours")
    if first.lower() == "shuffle":
        return Slip("Every draw is at random, so there is no need to shuffle. To put everything back, use Refill.")
    if shape := _SHAPES.get(first.lower()):
        return Slip(f"A line that starts with {quoted(first)} looks like this: {shape}", *cures)
    if first.lower() in _SHAPES:
        return Slip(f"{quoted(first)} ends the game, and has nothing after it.", *cures)
    if parts_of(r"(?:\w+ ){1,4}chooses? .+", text) is not None:
        return Slip("A choice looks like this: Red chooses from roll, stop as move", *cures)
    if guess := guess_for(first, _SHAPES):
        cures.insert(0, (first, guess.title()))
    for word in text.split()[1:3]:
        if guess := guess_for(word, ("chooses", "wins", "loses")):
            cures.append((word, guess))
    return Slip(f"No step starts with {quoted(first)}. Steps start with words such as Roll, Draw, Set or If.", *cures)
