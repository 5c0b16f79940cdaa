"""Finds the mistakes that show in a sheet before it is played."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from oddsmith._rulesheets import limits
from oddsmith._rulesheets.mistakes import Slip, at_line
from oddsmith._rulesheets.play.secrets import check_secrets
from oddsmith._rulesheets.play.translation import translated
from oddsmith._rulesheets.syntax import (
    Change,
    Draw,
    Finish,
    If,
    Leave,
    Put,
    Refill,
    Remove,
    Repeat,
    Set,
    Setter,
    Sheet,
    Show,
    Step,
    Thing,
    WithPlayer,
    expressions_of,
    is_secret,
    may_leave,
    walk,
)
from oddsmith._rulesheets.text.asks import check_ask
from oddsmith._rulesheets.text.mysteries import check_mysteries
from oddsmith._rulesheets.text.names import is_slip_for, misspelt, quoted
from oddsmith._rulesheets.text.scope import Scope
from oddsmith._rulesheets.text.sorts import check_sorts
from oddsmith._rulesheets.text.writer import Writer
from oddsmith._rulesheets.things import NotOne, contents
from oddsmith._values import Number, in_words


def check_names(sheet: Sheet) -> None:
    """What must hold before any expression can be read."""
    if len(sheet.names) + len(sheet.rules) + len(sheet.things) > limits.NAMES:
        raise Slip(f"A sheet may have {limits.NAMES} names, rules and things, and this has more.")
    if len(sheet.players) > limits.PLAYERS:
        raise Slip(f"A game may have {limits.PLAYERS} players, and this has more.", line=_line_of(sheet, "players"))
    rules = {rule.name for rule in sheet.rules}
    for step in walk(sheet.steps):
        if isinstance(step, Setter) and step.name in rules:
            problem = f"{quoted(step.name)} is a rule, so no step can change it. Use a new name here."
            advice = f"To start that name from the rule, write 'Set my_{step.name} to {step.name}' first."
            raise Slip(f"{problem} {advice}" if isinstance(step, Change) else problem, line=step.line)


def check_whole(sheet: Sheet, scope: Scope) -> None:
    """What must hold before the game can be played."""
    if not sheet.steps:
        raise Slip("This game has no steps yet. Start with one such as 'Roll die as face'.")
    _check_things(sheet)
    _check_players(sheet)
    _check_shown_names(sheet)
    check_sorts(sheet, scope)
    _check_flow(sheet.steps, is_in_a_loop=False)
    _check_results(sheet, scope)
    _check_spellings(sheet)
    for mystery in sheet.mysteries:
        hideable = [each.name for each in sheet.things if each.kind != "deck"]
        if mystery.thing not in hideable:
            with at_line(mystery.line):
                problem = f"No bag, die, coin or spinner with a line of its own is called {quoted(mystery.thing)}."
                raise misspelt(problem, mystery.thing, hideable)
    check_mysteries(sheet)
    if any(is_secret(step) or isinstance(step, Show) for step in walk(sheet.steps)):
        check_secrets(translated(sheet, sheet.rule_values))
    for ask in sheet.asks:
        with at_line(ask.line):
            check_ask(ask.text, sheet, scope, _outcomes(sheet))


def _line_of(sheet: Sheet, heading: str) -> int:
    return next((line.line for each, line in sheet.headings if each == heading), 0)


def _check_things(sheet: Sheet) -> None:
    items, in_bags = 0, Fraction(0)
    for thing in sheet.things:
        weights = _checked_weights(sheet, thing)
        items += len(weights)
        in_bags += sum(weights) if thing.kind == "bag" else 0
        if items > limits.ALL_ITEMS:
            raise Slip(f"A sheet may have {limits.ALL_ITEMS:,} items in all, and this has more.", line=thing.line)
        if in_bags > limits.BAG:
            raise Slip(f"The bags may hold {limits.BAG:,} items in all, and these hold more.", line=thing.line)


def _checked_weights(sheet: Sheet, thing: Thing) -> list[Number]:
    try:
        found = contents(thing, sheet.rule_values)
    except NotOne as mistake:
        last = replace(thing.items[-1], weight=None, is_rest=True)
        cure = Writer(sheet).thing(replace(thing, items=(*thing.items[:-1], last)))
        raise Slip(mistake.problem, ("", cure), line=thing.line) from None
    only = thing.items[0].value.detail if len(thing.items) == 1 else None
    if isinstance(only, str) and " " in only and thing.kind != "bag":
        raise Slip("Put commas between the items.", (only, ", ".join(only.split())), line=thing.line)
    return [weight for _, weight in found]


def _check_players(sheet: Sheet) -> None:
    for step in walk(sheet.steps):
        if isinstance(step, WithPlayer) and step.player and step.player not in sheet.players:
            problem = f"{quoted(step.player)} is not one of the players, who are: {', '.join(sheet.players)}."
            meant = sorted(sheet.players, key=lambda player: not is_slip_for(step.player or "", player))
            cures = [("you choose", f"{meant[0].title()} chooses"), (step.player, meant[0].title())]
            raise Slip(problem, *cures, line=step.line)


def _check_shown_names(sheet: Sheet) -> None:
    secrets = [step.name for step in walk(sheet.steps) if isinstance(step, Setter) and is_secret(step)]
    for step in (each for each in walk(sheet.steps) if isinstance(each, Show)):
        for name in step.names:
            if name not in sheet.names:
                who, _, rest = name.partition("_")
                if who in sheet.players and rest in sheet.names:
                    raise Slip("Say who sees it with 'to'.", (name, f"{rest} to {who.title()}"), line=step.line)
                slip = misspelt(f"No step sets {quoted(name)}.", name, sheet.names, "Say which names to show.")
                every = [("", f"Show {in_words(dict.fromkeys(secrets))}")] if secrets and not step.player else []
                raise Slip(slip.problem, *slip.cures, *every, line=step.line)


def _check_flow(steps: Sequence[Step], *, is_in_a_loop: bool) -> None:
    for step, after in zip(steps, [*steps[1:], None], strict=False):
        if isinstance(step, Leave) and not is_in_a_loop:
            raise Slip("This is not inside a Repeat, so there is nothing to stop.", line=step.line)
        for block in step.branches if isinstance(step, If) else [step] if isinstance(step, Repeat) else []:
            _check_flow(block.steps, is_in_a_loop=is_in_a_loop or isinstance(step, Repeat))
        if isinstance(step, Repeat):
            _check_way_out(step)
        is_harmless = isinstance(after, Finish) and (after.outcome == "end" or isinstance(step, If | Repeat))
        if after and never_goes_on(step) and not is_harmless:
            problem = f"No game can reach this step, because none goes on from the step on line {step.line}."
            raise Slip(problem, line=after.line)


def never_goes_on(step: Step) -> bool:
    """Whether no game gets past a step, going by its form."""
    if isinstance(step, If):
        is_complete = step.branches[-1].condition is None
        return is_complete and all(any(map(never_goes_on, branch.steps)) for branch in step.branches)
    if isinstance(step, Repeat):
        return not (step.times or step.until or may_leave(step.steps))
    return isinstance(step, Finish | Leave)


def _check_way_out(loop: Repeat) -> None:
    inside = list(walk(loop.steps))
    has_exit = any(isinstance(step, Finish) for step in inside) or may_leave(loop.steps)
    if loop.times or has_exit:
        return
    if loop.until is None:
        problem = (
            "This would repeat for ever, so the game never ends. Put a line such as 'Until face is 6' after its steps."
        )
        raise Slip(problem, line=loop.line)
    changed = {step.name for step in inside if isinstance(step, Setter)}
    changed |= {step.thing for step in inside if isinstance(step, Draw | Put | Remove | Refill)}
    if not loop.until.names & changed:
        names = " or ".join(sorted(loop.until.names)) or "this"
        problem = f"No step inside the Repeat changes {names}, so it could go on for ever and the game never ends."
        cures = [(name, new) for name in loop.until.names for new in sorted(changed) if is_slip_for(name, new)]
        raise Slip(problem, *cures, line=loop.closing.line)


def _outcomes(sheet: Sheet) -> list[str]:
    """The results that come from how the game ends."""
    endings = [step for step in walk(sheet.steps) if isinstance(step, Finish) and step.outcome != "end"]
    return (["win"] if endings else []) + (["winner"] if any(step.player for step in endings) else [])


def _check_results(sheet: Sheet, scope: Scope) -> None:
    outcomes, rules = _outcomes(sheet), [rule.name for rule in sheet.rules]
    for step in walk(sheet.steps):
        if isinstance(step, Setter) and step.name in outcomes:
            problem = f"{quoted(step.name)} records who wins this game, so this step needs another name."
            raise Slip(problem, line=step.line)
    known = [*(name for name in scope.holds if name not in rules), *outcomes]
    wanted = [(name, _line_of(sheet, "results")) for name in sheet.results]
    for name, line in [*wanted, *([(sheet.goal.name, sheet.goal.line)] if sheet.goal else [])]:
        with at_line(line):
            if name in rules:
                raise Slip(
                    f"{quoted(name)} is a rule, which is the same in every game. Name something that a step sets."
                )
            if name not in known:
                advice = (
                    "Add a step that says Win or Lose." if name == "win" else "Add a step that does, or leave it out."
                )
                raise misspelt(f"No step sets {quoted(name)}.", name, known, advice)
    if sheet.goal and (holds := scope.holds.get(sheet.goal.name)) and (holds.is_list or holds.sorts == {"text"}):
        raise Slip(f"{quoted(sheet.goal.name)} is not a number, so it cannot be high or low.", line=sheet.goal.line)


def _check_spellings(sheet: Sheet) -> None:
    """A name that nothing reads or records, and that is one slip away from a count which is used."""
    used = {*sheet.results, *(name for _, expression, _ in expressions_of(sheet.steps) for name in expression.names)}
    used |= {sheet.goal.name} if sheet.goal else set()
    counts = [step for step in walk(sheet.steps) if isinstance(step, Set | Change)]
    for step in counts if sheet.results else ():
        if step.name not in used and not any(step.name in ask.text.lower() for ask in sheet.asks):
            for meant in sorted(used.intersection(each.name for each in counts)):
                if is_slip_for(step.name, meant):
                    problem = f"{quoted(step.name)} is never used. Did you mean {quoted(meant)}?"
                    raise Slip(problem, (step.name, meant), line=step.line)
