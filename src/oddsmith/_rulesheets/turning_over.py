"""Adds the Show steps that a sheet with secret choices plainly means. This is a stored format, as sentences are.

A round is one time through a Repeat's steps, or through the sheet's own. A secret choice is turned over once nobody
has more to choose in its round. Choices that several players have made are turned over sooner, at the first step
that settles something between them. A choice that the sheet itself shows is left to that step, and cards are never
turned over unasked.
"""

from collections.abc import Sequence
from dataclasses import replace

from oddsmith._rulesheets.syntax import Change, Choose, If, Repeat, Set, Sheet, Show, Step, expressions_of, walk


def with_turning_over(sheet: Sheet) -> Sheet:
    """The same sheet, with a Show wherever secret choices are turned over. Such a step has no line."""
    steps = list(walk(sheet.steps))
    shown = {name for step in steps if isinstance(step, Show) and not step.player for name in step.names}
    unshown = {step.name for step in steps if isinstance(step, Choose) and step.is_secret} - shown
    return replace(sheet, steps=_round(sheet.steps, unshown)) if unshown else sheet


def _round(steps: Sequence[Step], unshown: set[str]) -> tuple[Step, ...]:
    result: list[Step] = []
    waiting: list[Choose] = []
    makers: dict[str, set[str]] = {}
    """For each name, the players from whose waiting choices it was set."""

    def turn_over() -> None:
        result.append(Show(tuple(dict.fromkeys(choice.name for choice in waiting))))
        waiting.clear()
        makers.clear()

    def makers_of(step: Step) -> set[str]:
        return {player for name in _read_by([step]) for player in makers.get(name, ())}

    for at, step in enumerate(steps):
        is_settled = isinstance(step, If | Change) and len(makers_of(step)) > 1
        if is_settled or (waiting and not _choices_in(steps[at:]) and _are_over(waiting, steps)):
            turn_over()
        result.append(_with_inner_rounds(step, unshown))
        if isinstance(step, Set):
            makers[step.name] = makers_of(step)
        if any(isinstance(each, Repeat) for each in walk([step])):  # No secret outlasts the start of a round.
            waiting.clear()
            makers.clear()
            continue
        for choice in _choices_in([step]):
            if choice.is_secret and choice.name in unshown:
                waiting.append(choice)
                makers.setdefault(choice.name, set()).add(choice.player)
    if waiting and _are_over(waiting, steps):
        turn_over()
    return tuple(result)


def _with_inner_rounds(step: Step, unshown: set[str]) -> Step:
    """A branch with a Repeat in it is a round of its own, since the round around it cannot go on past that."""
    if isinstance(step, Repeat):
        return replace(step, steps=_round(step.steps, unshown))
    if isinstance(step, If) and any(isinstance(each, Repeat) for each in walk([step])):
        branches = (replace(branch, steps=_round(branch.steps, unshown)) for branch in step.branches)
        return replace(step, branches=tuple(branches))
    return step


def _choices_in(steps: Sequence[Step]) -> list[Choose]:
    return [step for step in walk(steps) if isinstance(step, Choose)]


def _read_by(steps: Sequence[Step]) -> set[str]:
    return {name for _, expression, _ in expressions_of(steps) for name in expression.names}


def _are_over(waiting: Sequence[Choose], steps: Sequence[Step]) -> bool:
    """Whether some choices were for this round alone. One player's may be a hiding place that is meant to last.

    So it must be used only against another player's choice, as in `If guess is hand`.
    """
    players = {choice.player for choice in waiting}
    if len(players) > 1:
        return True
    names = {choice.name for choice in waiting}
    answers = {choice.name for choice in _choices_in(steps) if choice.player not in players}
    is_hidden_for_longer = any(choice not in steps for choice in waiting)  # It may be made in the first round only.
    uses = [read for step in steps if (read := _read_by([step])) & names]
    return bool(uses) and not is_hidden_for_longer and all(read & answers for read in uses)
