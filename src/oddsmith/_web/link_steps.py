"""A match's steps as an address holds them, with a dot between each and the next.

In a game with secrets the address must not show them. So it leaves out the computer's moves, which the seed gives
again (`_study/match.py`). Where people share a screen, each of their moves is veiled too: it is `v` and six hexadecimal
digits, which are the option's number XOR a draw from the seed. That hides it from a glance, and from nothing more.
"""

import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from oddsmith._sampling.stream import Stream
from oddsmith._study.match import AFTER_THE_COMPUTER, GO, TYPED, Match, misfit

_VEILED = re.compile(r"v([0-9a-f]{6})")


def _veil(seed: int, place: int) -> int:
    """For the step at this place in the address. No game has a negative number, so these streams are unused."""
    return Stream(seed, -1 - place).below(16**6)


def read_steps(text: str, seed: int) -> list[str]:
    """The steps in an address, as `Match.of` takes them."""
    steps, leaves_some_out = [], False
    for place, step in enumerate(unquote(each) for each in text.split(".") if each):
        if veiled := _VEILED.fullmatch(step):
            step = f"{AFTER_THE_COMPUTER}{int(veiled[1], 16) ^ _veil(seed, place)}"
        if leaves_some_out and step.isdecimal():
            raise misfit()
        leaves_some_out = leaves_some_out or step.startswith(AFTER_THE_COMPUTER)
        steps.append(step)
    return steps


def written_steps(match: Match, given: Sequence[str], upto: int | None = None, more: Sequence[str] = ()) -> str:
    """A match's steps up to some point, and then some `more`. The match was made from the `given` ones."""
    steps = [*match.steps[:upto], *more]
    if match.keeps_secrets:
        steps = [*_without_secrets(match, given, upto), *map(_after_the_computer, more)]
    return ".".join(quote(step, safe=" ").replace(".", "%2E") for step in steps)


def _after_the_computer(step: str) -> str:
    return step if step.startswith(TYPED) else AFTER_THE_COMPUTER + step


def _without_secrets(match: Match, given: Sequence[str], upto: int | None) -> list[str]:
    pauses = set(match.pauses)
    computers = {at for at, step in enumerate(match.steps) if step.isdecimal() and at not in pauses}
    spelled_out = _spelled_out(given, computers)
    steps = list(given[:spelled_out][:upto])
    for at, step in enumerate(match.steps[spelled_out:upto], spelled_out):
        if at in computers:
            continue
        if step.isdecimal() and len(match.terms.people) > 1:
            steps.append(f"v{int(step) ^ _veil(match.terms.seed, len(steps)):06x}")
        else:
            steps.append(_after_the_computer(step))
    return steps


def _spelled_out(given: Sequence[str], computers: set[int]) -> int:
    """How many steps must stay as they were given, because they name a move of the computer's by its number."""
    count = 0
    for at, step in enumerate(given):
        if step.startswith(AFTER_THE_COMPUTER):
            break
        if at in computers and step != GO and not step.startswith(TYPED):
            count = at + 1
    return count
