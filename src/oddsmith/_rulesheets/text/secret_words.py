"""The ways of saying that a step is secret, and of showing a secret. Without them, a step is an ordinary sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from oddsmith._rulesheets.mistakes import Slip
from oddsmith._rulesheets.syntax import Show
from oddsmith._rulesheets.text.lines import masked, parts_of
from oddsmith._rulesheets.text.names import is_slip_for, key_of, name_from, quoted

_WHO = r"(?:\w+ ){0,2}?\w+"
_SECRETLY = r"secretly|privately|in secret|in private"
_CHANCE = r"roll|throw|flip|toss|spin|draw|deal|take|pick"
_SEES = r"(?:can |may )?(?:sees?|knows?|looks? at)(?: it| them)?"
_UNSEEN = r"face[ -]down|hidden|unseen|without (?:looking|showing(?: \w+){0,3})|(?:and )?(?:hides?|keeps?) (?:it|them)"
_NOBODY = r"no ?one|no-one|nobody|neither player"
_EVERYONE = ("everyone", "everybody", "all", "all_players", "both", "both_players", "each_other", "table")
_AT_ONCE = r"at the same time|at once|simultaneously|together"
_EVERY_PLAYER = r"(?:both|each|every|everyone|all)\b.* (?:chooses?|picks?|draws?|rolls?) .+"
_HIDING = r"(?:hide|cover) .+|.*secretly .*(?:set|add|put)s? .+|(?:keep .+|.+ is|.+ is a) (?:secret|hidden)"
_ONE_EACH = "For players who act at the same time, give each a line that starts like 'Red secretly chooses'."
_ENDINGS = (
    rf"(?:which |that |so |and |but )?only ({_WHO}) {_SEES}",
    rf"(?:which |that |so |and |but )?(?:{_NOBODY}) (?:else )?{_SEES}()",
    rf"(?:and )?(?:seen|show it|show them|shown) (?:only (?:by|to)|(?:by|to) only) ({_WHO})",
    rf"(?:and )?(?:seen|show it|show them|shown) (?:by|to) ({_WHO}) (?:only|alone)",
    rf"for ({_WHO})(?:'s eyes)? (?:only|alone)",
    rf"(?:{_SECRETLY}|{_UNSEEN})(?: secret| hidden)?()",
)
"""What may close a secret step. Each has one group, for the player who sees it."""
MAY_BE_SECRET = re.compile(
    r"(?i)secret|\bse?c\w+y|privat|only|alone|face[ -]down|hid|unseen|without|no[ -]?one|nobody|neither"
)
"""A sheet with none of these has no secrets, however it is read."""


class Secret(NamedTuple):
    """A secret step as an open one, and the player who is said to see it."""

    plain: str
    player: str | None


def secret_in(text: str) -> Secret | None:
    """None for a step that does not say that it is secret."""
    _need_right_spelling(text)
    plain, seer = re.sub(r"(?i) and calls (?:it|them) ", " as ", text), ""
    unchanged = plain
    for ending in _ENDINGS:
        if said := parts_of(rf"(.+ (?:as|call it|call them) .+?)(?:, ?| \(| - | ){ending}\)?", plain):
            plain, seer = said
            break
    is_a_choice = re.search(r"(?i)\bchooses?\b", plain) is not None  # "Face down" may be one of its options.
    words = _SECRETLY if is_a_choice else rf"{_SECRETLY}|face[ -]down"
    if (said := parts_of(rf"(?:(.*?),? )??(?:{words}),? (.+)", plain)) and _has_a_call(said):
        plain = " ".join(filter(None, said))
    if said := parts_of(r"(.*\b(?:chooses?|picks?|draws?|takes?|deals?) )an? (?:secret|hidden|private) (.+)", plain):
        plain = f"{said[0]} a {said[1]}"
    if plain == unchanged:
        return None
    if parts_of(_EVERY_PLAYER, plain) is not None:
        raise Slip(_ONE_EACH)
    plain, doer = _as_an_order(plain)
    if doer and seer and key_of(doer) != key_of(seer):
        raise Slip(f"Only whoever takes a secret sees it. To let {seer} see it too, add a Show step.")
    return Secret(plain, name_from(seer or doer) if seer or doer else None)


def _need_right_spelling(text: str) -> None:
    """Otherwise the word would be taken for part of a player's name, and the step for an open one."""
    if said := parts_of(rf"(?:{_WHO} )?(\w+) (?:{_CHANCE}|choose)(?:e?s)? .+", text):
        word = said[0].lower()
        if word != "secretly" and (is_slip_for(word, "secretly") or re.fullmatch(r"secr[ei]t(?:e?l+e?y)?", word)):
            raise Slip(f"Did you mean 'secretly' for {quoted(said[0])}?", (said[0], "secretly"))


def _has_a_call(halves: list[str]) -> bool:
    """Whether the words on either side of "secretly" make a roll, a draw or a choice, and it is not in their name."""
    is_in_the_name = re.search(r"(?i)\bas\b", masked(halves[0])) is not None
    return (
        not is_in_the_name and re.search(rf"(?i)\b(?:{_CHANCE}|choose|dealt)(?:e?s)?\b", " ".join(halves)) is not None
    )


def _as_an_order(text: str) -> tuple[str, str]:
    """`Draw from pack as card` and `Red`, for `Red draws from pack as card`. A choice keeps its player."""
    if said := parts_of(rf"({_WHO}) (?:chooses?|picks?) an? \w+ ((?:from|between) .+)", text):
        return f"{said[0]} chooses {said[1]}", ""
    if parts_of(rf"{_WHO} (?:chooses?|picks?) .+", text) is not None:
        return text, ""
    if said := parts_of(rf"deal (.*?) ?(?:to|for) ({_WHO}) (from .+)", text):
        return " ".join(filter(None, ("Deal", said[0], said[2]))), said[1]
    if said := parts_of(rf"((?:deal|draw) .*?from .+?) (?:to|for) ({_WHO}) (as .+)", text):
        return f"{said[0]} {said[2]}", said[1]
    if said := parts_of(rf"deal ({_WHO}) ((?:an?|one|[0-9]+) .*?from .+)", text):
        return f"Deal {said[1]}", said[0]
    is_an_order = parts_of(rf"(?:{_CHANCE}) .+", text) is not None
    if not is_an_order and (said := parts_of(rf"({_WHO}) (?:({_CHANCE})(?:e?s)?|is dealt|are dealt) (.+)", text)):
        return f"{said[1].title() or 'Deal'} {said[2]}", said[0]
    return text, ""


def secretly(order: str, player: str | None) -> str:
    """A step that is in the words of an open one, made secret. A roll or a draw is seen by the `player`, if any."""
    if said := parts_of(rf"(?:({_WHO}) )?(chooses? .+)", order):
        return f"{said[0] or 'You'} secretly {said[1]}"
    verb, _, rest = order.partition(" ")
    if player is None:
        return f"Secretly {verb.lower()} {rest}"
    ending = "" if player.lower() in ("you", "i") else "es" if verb.lower() == "toss" else "s"
    return f"{player} secretly {verb.lower()}{ending} {rest}"


def show_in(text: str) -> Show | None:
    """`Show card`, `Turn over a and b`, `Show card to Red`, `Red looks at card` and the like."""
    shows = r"(?:show|reveal|announce|uncover|turn over|turn up|tell)"
    if said := parts_of(rf"(?:tell|show) (everyone|everybody|you|{_WHO}(?= the )) (.+)", text):
        who, what = said
    elif said := parts_of(rf"(?:{_WHO} )??{shows}s? (.+?)(?: (?:only )?to (?:only )?({_WHO})(?: only| alone)?)?", text):
        what, who = said
    elif said := parts_of(rf"(?:{_WHO} )??turns? (?:over (.+)|(.+) (?:over|face up))", text):
        what, who = said[0] or said[1], ""
    elif said := parts_of(rf"(?:only |let )?({_WHO}) (?:can |may )?(?:sees?|(?:looks?|peeks?) at) (.+)", text):
        who, what = said
    else:
        return None
    parts = (
        re.sub(r"(?i)^(?:both|his|her|their) (?=\w)", "", part.strip()) for part in re.split(r"(?i),? and |,", what)
    )
    try:
        names = tuple(dict.fromkeys(name_from(part) for part in parts if part))
    except Slip:
        raise Slip("Only a name can be shown. Set a name to this first, and then show that name.") from None
    return Show(names, None if key_of(who) in ("", *_EVERYONE) else name_from(who)) if names else None


def slip_about_secrets(text: str) -> Slip | None:
    """The slip for a line that cannot be read, if it seems to be about a secret."""
    both = rf"({_WHO}) and ({_WHO}) (?:each |both )?(?:(?:{_SECRETLY}) )?(?:chooses?|picks?) (.+?)(?: as (.+))?"
    if said := parts_of(both, text):
        return Slip(_ONE_EACH, *((text, lines) for lines in _a_line_each(*said)))
    if parts_of(rf"{_EVERY_PLAYER}|.*\b(?:chooses?|picks?) .*\b(?:{_AT_ONCE})|(?:{_AT_ONCE})\b.*", text) is not None:
        return Slip(_ONE_EACH)
    order, doer = _as_an_order(text)
    if doer and " as " in order.lower() and not MAY_BE_SECRET.search(text):
        problem = f"Say who sees it. With 'secretly', only {doer} does. With no player's name, everyone does."
        return Slip(problem, (text, secretly(order, doer)))
    if parts_of(_HIDING, text) is not None:
        return Slip("To keep something secret, put 'secretly' in the step that chooses, rolls or draws it.")
    return None


def _a_line_each(one: str, other: str, options: str, names: str) -> Iterator[str]:
    options = re.sub(rf"(?i)^from |,? (?:{_AT_ONCE}|{_SECRETLY})$", "", options)
    called = re.split(r"(?i) and |, ", re.sub(rf"(?i),? (?:{_AT_ONCE})$", "", names))
    if len(called) != 2:
        called = [f"{player.lower()} {names or 'move'}" for player in (one, other)]
    lines = (f"{who} secretly chooses from {options} as {name}" for who, name in zip((one, other), called, strict=True))
    yield "\n".join(lines)
