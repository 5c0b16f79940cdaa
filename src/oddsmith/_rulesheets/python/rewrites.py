"""Rewrites a sheet into one that plays the same games, and whose Python theory can solve."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from oddsmith._questions.syntax import ZERO, Expression, compared, constant
from oddsmith._rulesheets.play.needs import needed_names
from oddsmith._rulesheets.play.program import name_of, rewritten, unused
from oddsmith._rulesheets.play.translation import translated
from oddsmith._rulesheets.python.sizes import FEW, Sizes
from oddsmith._rulesheets.syntax import (
    Branch,
    Change,
    Draw,
    Finish,
    If,
    Item,
    Repeat,
    Roll,
    Set,
    Sheet,
    Step,
    how_many,
    walk,
)
from oddsmith._rulesheets.text.scope import LANGUAGE
from oddsmith._rulesheets.text.writer import Writer

ONE = constant(1)
_MOST_PARTS = 20
_WORDS = {"total": "total", "product": "product", "count": "count", "run": "longest", "run of": "longest"}
"""The summaries that can be kept up an item at a time, and a word for each."""


def with_long_lists_as_loops(sheet: Sheet) -> Sheet:
    """100 tosses become a loop that keeps only what is read from them. Dice are left, as they are rolled at once."""
    sizes = Sizes(sheet)
    unset = needed_names(translated(sheet, sizes.rules))[0]
    for name in sheet.names:
        step, *others = (each for each in walk(sheet.steps) if getattr(each, "name", None) == name)
        if others or name in unset or not isinstance(step, Roll | Draw) or sizes.ways_in_order(step) <= FEW:
            continue
        thing = sheet.thing(step.thing)
        is_one_at_a_time = not sizes.is_plain_die(step.thing) if isinstance(step, Roll) else step.back == "each"
        may_become_plain = thing.kind == "die" and any(part.names for item in thing.items for part in _parts(item))
        summaries = [each for each in sizes.readers(name) if each and _can_be_kept_up(each, sizes)]
        if is_one_at_a_time and not may_become_plain and summaries and summaries == sizes.readers(name):
            sheet = _as_a_loop(sheet, step, list(dict.fromkeys(summaries)))
    return sheet


def _parts(item: Item) -> list[Expression]:
    return [part for part in (item.value, item.last, item.weight) if part]


def _can_be_kept_up(summary: Expression, sizes: Sizes) -> bool:
    return summary.detail in _WORDS and all(part.names <= sizes.rules.keys() for part in summary.parts[:-1])


def _as_a_loop(sheet: Sheet, roll: Roll | Draw, summaries: Sequence[Expression]) -> Sheet:
    """A summary that the next steps give a name to is kept in that name."""
    taken = dict.fromkeys([*sheet.names, *sheet.results, *(rule.name for rule in sheet.rules)])
    taken |= dict.fromkeys(thing.name for thing in sheet.things)
    times = how_many(roll) or ONE

    def fresh(word: str) -> str:
        taken[name := unused(word, taken)] = None
        return name

    setters = Counter(getattr(step, "name", None) for step in walk(sheet.steps))
    block = next(each for each in _blocks(sheet.steps) if any(step is roll for step in each))
    names: dict[Expression, str] = {}
    changes: dict[int, list[Step]] = {}
    for step in block[[id(each) for each in block].index(id(roll)) + 1 :]:
        if not isinstance(step, Set) or step.value not in summaries or step.value in names:
            break
        if setters[step.name] == 1 and step.name not in times.names:
            names[step.value], changes[id(step)] = step.name, []
    item = fresh("side" if sheet.thing(roll.thing).kind == "coin" else "item")
    steps: list[Step] = [Roll(roll.thing, item) if isinstance(roll, Roll) else Draw(roll.thing, item, back="each")]
    for summary in summaries:
        names[summary] = names.get(summary) or fresh(f"{roll.name}_{_WORDS[summary.detail]}")
        steps += _keeping_up(summary, names[summary], name_of(item), fresh)
    is_looped = any(isinstance(loop, Repeat) and roll in walk(loop.steps) for loop in walk(sheet.steps))
    kept = dict.fromkeys(step.name for step in walk(steps) if isinstance(step, Set | Change))
    products = [name for summary, name in names.items() if summary.detail == "product"]
    unset = [name for name in kept if not is_looped and (name in sheet.names or sheet.steps[0] is roll)]
    firsts = [Set(name, ONE if name in products else ZERO) for name in kept if name in products or name not in unset]
    told = f"# {Writer(sheet).step(roll)}. That is too many cases to list at once, so it takes a turn for each."
    changes[id(roll)] = [*firsts, Repeat(tuple(steps), times, above=(*roll.above, roll.beside, told))]
    meanings = {summary: name_of(name) for summary, name in names.items()}
    return replace(sheet, steps=with_meanings(_changed(sheet.steps, changes), meanings))


def _keeping_up(summary: Expression, name: str, item: Expression, fresh: Callable[[str], str]) -> list[Step]:
    if summary.detail in ("total", "product"):
        return [Change(name, "+" if summary.detail == "total" else "*", item)]
    if summary.detail == "count":
        return [If((Branch(compared(item, "=", summary.parts[0]), (Change(name, "+", ONE),)),))]
    run = fresh("run")
    longer = Expression("arithmetic", (name_of(run), ONE), ("+",))
    best = Set(name, Expression("call", (name_of(name), name_of(run)), "max"))
    if summary.detail == "run of":
        return [Set(run, Expression("if", (compared(item, "=", summary.parts[0]), longer, ZERO))), best]
    last = fresh("last")
    return [Set(run, Expression("if", (compared(item, "=", name_of(last)), longer, ONE))), Set(last, item), best]


def with_closing_sums_derived(sheet: Sheet) -> tuple[Sheet, dict[str, Set]]:
    """Takes out a step such as `Set profit to 2 * rolls - cost`, which would keep `rolls` in the state for ever.

    It becomes a derived result, and the names that it reads become results, so that a counter can be a tally.
    The invariant: every game that ends has passed that step, and has changed none of those names since.
    """
    sizes, steps = Sizes(sheet), list(walk(sheet.steps))
    setters = Counter(getattr(step, "name", "") for step in steps)
    added = Counter(step.name for step in steps if isinstance(step, Change) and step.sign in "+-")
    endless = [inner for step in steps if isinstance(step, Repeat) and not step.times for inner in walk(step.steps)]
    counters = {step.name for step in endless if isinstance(step, Change) and added[step.name] == setters[step.name]}
    derived: dict[str, Set] = {}
    for at, step in enumerate(sheet.steps):
        if any(isinstance(each, Finish) for each in walk(sheet.steps[:at])):
            break
        if not isinstance(step, Set) or setters[step.name] > 1 or sizes.readers(step.name) != [None]:
            continue
        later = {getattr(each, "name", "") for each in walk(sheet.steps[at:])}
        names = step.value.names - sizes.rules.keys()
        are_plain = all(name.isascii() and name not in LANGUAGE - {"total"} for name in names)
        is_a_sum = all(part.kind in ("value", "name", "arithmetic", "power") for part in step.value.walk())
        can_be_asked = are_plain and is_a_sum and sum(1 for _ in step.value.walk()) <= _MOST_PARTS
        if step.name in sheet.results and names & counters and can_be_asked and not names & later:
            derived[step.name] = step
    read = [name for name in sheet.names if any(name in step.value.names for step in derived.values())]
    kept = tuple(step for step in sheet.steps if step not in derived.values())
    return replace(sheet, steps=kept, results=tuple(dict.fromkeys([*sheet.results, *read]))), derived


def _blocks(steps: tuple[Step, ...]) -> list[tuple[Step, ...]]:
    holders = [each for step in walk(steps) for each in (step.branches if isinstance(step, If) else [step])]
    return [steps, *(each.steps for each in holders if isinstance(each, Branch | Repeat))]


def _changed(steps: Sequence[Step], changes: Mapping[int, Sequence[Step]]) -> tuple[Step, ...]:
    """With other steps in place of some, which are given by their `id`."""
    result: list[Step] = []
    for step in steps:
        if isinstance(step, Repeat):
            result.append(replace(step, steps=_changed(step.steps, changes)))
        elif isinstance(step, If):
            branches = (replace(branch, steps=_changed(branch.steps, changes)) for branch in step.branches)
            result.append(replace(step, branches=tuple(branches)))
        else:
            result += changes.get(id(step), [step])
    return tuple(result)


def with_meanings(part: Any, meanings: Mapping[Expression, Expression]) -> Any:
    """Any part of a sheet's steps, with some expressions replaced."""
    if isinstance(part, Expression):
        return rewritten(part, meanings.get)
    if isinstance(part, tuple):
        return tuple(with_meanings(each, meanings) for each in part)
    if isinstance(part, Step | Branch | Item):
        return replace(part, **{field: with_meanings(value, meanings) for field, value in vars(part).items()})
    return part
