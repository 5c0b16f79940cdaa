"""Follows each secret through a program, to find one that would have to last into another turn.

Everyone can see a game's state, so at the head of a loop no name that is still needed may depend on a secret that has
not been shown to everyone. A name depends on the secrets that it was worked out from, and on those that decided whether
it was set. A bag depends on what was secretly drawn from it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from oddsmith._errors import SheetMistake
from oddsmith._rulesheets.play.needs import needed_names, pruned, reads, with_tallies, writes
from oddsmith._rulesheets.play.play_mistakes import said
from oddsmith._rulesheets.play.program import Check, Head, Jump, Program, Stop, Tally
from oddsmith._rulesheets.syntax import Choose, Draw, Roll, Show, is_secret

_NEXT_LOOP = "the next loop"
"""Stands among the names for where the next turn begins. No name has a space in it."""


class _Secret(NamedTuple):
    """What a secret step gave. Once its name has been set again, showing that name no longer shows it."""

    line: int
    name: str
    is_held: bool = True


_Depends = frozenset[tuple[str | int, _Secret]]
"""Each name with each secret that it may depend on. The place of a Check stands for whether that held."""


def places_after_a_secret(program: Program) -> set[int]:
    """The orders that a turn may reach once it has had a secret. It must go on to the head of a loop, or to the end."""
    return _until_a_head(program, [place for place, order in program.reached.items() if is_secret(order)])[0]


def _until_a_head(program: Program, starts: list[int]) -> tuple[set[int], set[int]]:
    """The orders that may follow some others in one turn, and the heads at which that turn may end."""
    places: set[int] = set()
    heads: set[int] = set()
    waiting = list(starts)
    while waiting:
        for place in set(program.following(waiting.pop())) - places:
            if isinstance(program.orders[place], Head):
                heads.add(place)
            else:
                places.add(place)
                waiting.append(place)
    return places, heads


def check_secrets(written: Program) -> None:
    """Raise a mistake for a secret that outlasts its round, or for a Show of something that is never a secret."""
    program = with_tallies(pruned(written, keeps_rolls=True))
    needed, depends = needed_names(program), _dependences(program)
    ever_secret = {name for each in depends.values() for name, _ in each}
    for place, order in program.reached.items():
        if isinstance(order, Show) and order.line:
            for name in order.names:
                if name not in ever_secret:
                    raise _no_secret(program, order, name)
        if isinstance(order, Head):
            kept = [(str(name), secret) for name, secret in depends[place] if name in {*needed[place], _NEXT_LOOP}]
            if kept:
                name, secret = min(kept, key=lambda each: (each[0] != each[1].name, each[0] in program.bags, each))
                raise _outlasts(program, order, name, secret)


def _dependences(program: Program) -> dict[int, _Depends]:
    """What depends on what, just before each order. Works forwards until nothing changes."""
    found: dict[int, _Depends] = dict.fromkeys(program.reached, frozenset())
    waiting = set(program.reached)
    while waiting:
        place = min(waiting)
        waiting.remove(place)
        after = _after(program, place, found[place])
        for following in program.following(place):
            if not after <= found[following]:
                found[following] |= after
                waiting.add(following)
    return found


def _after(program: Program, place: int, before: _Depends) -> _Depends:
    order = program.orders[place]
    if isinstance(order, Head):
        return frozenset()
    if isinstance(order, Show) and not order.player:
        return frozenset(
            (name, secret)
            for name, secret in before
            if name not in order.names and not (secret.is_held and secret.name in order.names)
        )
    if isinstance(order, Jump | Show | Stop | Tally):
        return before
    deciding = {secret for check, secret in before if isinstance(check, int) and place in _guarded(program, check)}
    used = deciding | {secret for name, secret in before if name in reads(order)}
    if isinstance(order, Check):
        decided: list[str | int] = [place, _NEXT_LOOP] if _steers(program, place, order) else [place]
        return before | {(name, secret) for name in decided for secret in used}
    changed = writes(order)
    new = {name: set(used) for name in changed}
    if isinstance(order, Roll | Draw | Choose) and not order.is_secret:
        new[order.name] = deciding  # Everyone sees it, whatever it came from.
    pairs = [(name, secret) for name, secret in before if name not in changed]
    pairs += [(name, secret) for name, secrets in new.items() for secret in secrets]
    after = {(name, secret._replace(is_held=False) if secret.name in changed else secret) for name, secret in pairs}
    if isinstance(order, Roll | Draw | Choose) and order.is_secret:
        after |= {(name, _Secret(order.line, order.name)) for name in changed}
    return frozenset(after)


def _guarded(program: Program, place: int) -> range:
    check = program.orders[place]
    assert isinstance(check, Check)
    return check.guards


def _steers(program: Program, place: int, check: Check) -> bool:
    """Whether a test decides at which of several loops the next turn begins."""
    inside = [program.orders[each] for each in check.guards]
    has_a_way = any(isinstance(each, Head) or (isinstance(each, Jump) and each.leaves) for each in inside)
    return has_a_way and len(_until_a_head(program, [place])[1]) > 1


def _no_secret(program: Program, show: Show, name: str) -> SheetMistake:
    lines = [each.line for each in program.orders if isinstance(each, Roll | Draw | Choose) and each.name == name]
    cure = f"To keep it secret until here, put 'secretly' in line {lines[0]}." if lines else "Take this step out."
    return SheetMistake(show.line, f"Everyone has seen {said(name)} already. {cure}")


def _outlasts(program: Program, head: Head, name: str, secret: _Secret) -> SheetMistake:
    """It is put at the secret's own line."""
    is_inside = any(order.line == secret.line for order in map(program.orders.__getitem__, head.body))
    goes_on = f"the Repeat on line {head.line} {'goes round again' if is_inside else 'begins'}"
    if name not in (*program.sheet.names, *program.bags):  # It counts the rounds of a loop.
        name = _NEXT_LOOP
    hidden, cures = said(secret.name), list(_cures(program, name, secret, is_inside=is_inside))
    if name == secret.name:
        problem = f"{hidden.capitalize()} would still be a secret when {goes_on}, and it is needed after that."
    elif name in program.bags:
        problem = f"What is left in {said(name)} would give {hidden} away when {goes_on}."
    elif name == _NEXT_LOOP:
        problem = f"{hidden.capitalize()} is still a secret when it decides whether {goes_on}."
    else:
        problem = f"{said(name).capitalize()} depends on {hidden}, which is still a secret when {goes_on}."
    return SheetMistake(secret.line, f"{problem} A secret can last for one round only. {', or '.join(cures)}.")


def _cures(program: Program, name: str, secret: _Secret, *, is_inside: bool) -> Iterator[str]:
    where = "at the end of the round" if is_inside else "before the Repeat"
    if name in program.bags:
        yield f"Add the step “Refill {said(name)}” {where}"
        yield "show everything that was drawn from it"
        return
    yield f"Add the step “Show {said(secret.name if name == _NEXT_LOOP else name)}” {where}"
    if not is_inside:
        yield "write the rounds out one after another with no Repeat"
