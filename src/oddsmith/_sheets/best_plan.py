"""Settles on the one plan that fits a table best, or asks which is meant."""

from collections.abc import Sequence
from dataclasses import replace

from oddsmith._sheets.choices import Choices, Layout, Offer, UnclearSheet, Use
from oddsmith._sheets.headings import Sense
from oddsmith._sheets.layouts import plans_for
from oddsmith._sheets.plans import Fit, Plan
from oddsmith._sheets.rows import Row
from oddsmith._sheets.source import Source, said
from oddsmith._sheets.spellings import plainly
from oddsmith._sheets.table import filled
from oddsmith._sheets.values import Result
from oddsmith._values import in_words, shortened

_MOST_OFFERS = 6


class NoResults(UnclearSheet):
    """A sheet in which no results were found. It is left out if another sheet has some."""


def best_plan(source: Source, only: Result | None) -> Plan:
    """The one plan that fits best and obeys the person's choices. If there is no such plan, the person is asked."""
    choices, place = source.choices, _place(source)
    if source.labels.strategies and source.labels.strategies == source.labels.other_strategies:
        raise NoResults(
            f"{place} has games that were played in different ways: {in_words(source.labels.strategies)}. "
            "Give the player one of those strategies, and only its games will be compared."
        )
    if not any(column.texts for column in source.columns):
        if other := next(filter(None, map(source.labels.other_rule, source.table.body)), None):
            raise NoResults(
                f"{place}: these games were played with {other.name} = {other.played}, but the game here has "
                f"{other.name} = {other.here}. Set that rule, as in --set {other.name}={other.played}."
            )
        if last := next((row for row in reversed(source.table.above) if not source.table.header), None):
            raise NoResults(f"{place} has no games in it: {_example(last)}.")
        raise NoResults(f"{place} has no games in it.")
    chosen = {column: column.chosen for column in source.columns if column.chosen not in (None, Use.SKIP, Use.PUPIL)}
    every = plans_for(source.columns, source.results, only)
    plans = [plan for plan in every if all(column in plan.roles for column in chosen)]
    if choices.layout:
        alike = (Layout.GAMES, Layout.LIST) if choices.layout in (Layout.GAMES, Layout.LIST) else (choices.layout,)
        plans = [plan for plan in plans if plan.layout == choices.layout] or [p for p in plans if p.layout in alike]
    if not plans:
        raise _no_plan(source, only, every)
    fit = max(plan.fit for plan in plans)
    best = [plan for plan in plans if plan.fit == fit]
    is_settled = all(column in chosen or role is Use.PUPIL for column, role in best[0].roles.items())
    if len(best) == 1 and fit < Fit.PLAUSIBLE and not (choices.layout or is_settled):
        _refuse_missing_counts(source, best[0])
    if len(best) > 1 or (fit < Fit.PLAUSIBLE and not (choices.layout or is_settled)):
        offers = [_offer(source, plan) for plan in best[:_MOST_OFFERS]]
        raise UnclearSheet(f"{place} {_doubt(best)}", offers, source.reading())
    (plan,) = best
    results = list(plan.results.values())
    if plan.layout is Layout.GAMES and len(set(results)) < len(results):
        twice = next(column for column, result in plan.results.items() if results.count(result) > 1)
        question = f"{place}: {twice} heads more than one column. Keep one, or put the games under each other."
        raise UnclearSheet(question, [], source.reading(plan))
    return plan


def _refuse_missing_counts(source: Source, plan: Plan) -> None:
    """Say so if a table is doubtful because it lacks the numbers of games, which no answer could supply."""
    lack = ""
    for column, result in plan.results.items():
        if column.counts_many_yeses(result):
            lack = f"{column} counts many games in each row, but no column says out of how many games"
    for column in source.columns:
        if not plan.counted and column.texts and (column.sense is Sense.WORKED_OUT or "%" in column.texts[0]):
            lack = lack or f"{column} holds shares or worked-out figures, which do not say how many games there were"
    if lack:
        question = f"{_place(source)}: {lack}. Add the numbers of games, or check the rules."
        raise UnclearSheet(question, [], source.reading())


def _doubt(plans: Sequence[Plan]) -> str:
    """What is unclear, as the rest of a sentence about the file."""
    if len(plans) == 1:
        return "does not quite fit its headings or these rules. Check the rules. Is this what it holds?"
    layouts = {plan.layout: plan for plan in plans}
    games = layouts.get(Layout.GAMES) or layouts.get(Layout.LIST)
    cause = ""
    if games and Layout.COUNTS in layouts:
        cause = " Each cell could be the result of one game, or a count of games."
    elif games and (tally := layouts.get(Layout.TALLY)):
        values, counts = next(iter(tally.results)), tally.having(Use.COUNT)[0]
        if values.counts_up and values not in games.roles:
            cause = f" Each number in {values} could be a value in a tally, or the number of a game."
        elif counts.title:
            cause = f" {shortened(counts.title, 30)!r} may head the counts of a tally, or something else."
    return f"can be read in more than one way.{cause} Which is meant?"


def _place(source: Source) -> str:
    is_one_of_several = any(row.where.startswith("sheet ") for row in source.table.body[:1])
    return f"{source.path}, sheet {source.sheet.name}" if is_one_of_several else str(source.path)


def _no_plan(source: Source, only: Result | None, others: Sequence[Plan]) -> UnclearSheet:
    place, choices, reading = _place(source), source.choices, source.reading()
    if only is None and not others and not any(column.named for column in source.columns):
        has_wins = any(column.sense is Sense.WINS for column in source.columns)
        able = [each for each in source.results if has_wins and each.kind.is_yes_or_no]
        able += [each for each in source.results if each not in able and any(c.holds(each) for c in source.columns)]
        names = in_words([result.name for result in source.results], "or")
        return NoResults(
            f"{place} has no header that names a result: {names}. Add one, or say which result this is, "
            f"as in --as RESULT.{_meanings(able[:_MOST_OFFERS])}",
            [_holding(choices, each) for each in able[:_MOST_OFFERS]],
            reading,
        )
    if choices.layout or choices.columns:
        loose = replace(source, choices=replace(choices, layout=None, columns={}))
        wanted = f"as {Layout(choices.layout).words}" if choices.layout else "with only these columns"
        question = f"{place} cannot be read {wanted}. Say what each column holds."
        return UnclearSheet(question, [_offer(loose, plan) for plan in others[:_MOST_OFFERS]], reading)
    result = only or next(column.named for column in source.columns if column.named)
    for column in source.columns:
        if column.sense is Sense.LOSSES and result.kind.is_yes_or_no:
            return UnclearSheet(
                f"{place}: {column} may be the opposite of {result.name}. Record {result.name} itself.", [], reading
            )
    row = next(row for row in reversed(source.table.body) if any(row.cells))
    wanted = "yes or no, W or L, or 1 or 0" if result.kind.is_yes_or_no else "one for each game, or a tally"
    named = dict.fromkeys(column.named for column in source.columns if column.named and column.named is not result)
    offers = [_holding(choices, each) for each in named][:_MOST_OFFERS]
    return NoResults(f"{place} has no column of {result.name} in it: {_example(row)}. Give {wanted}.", offers, reading)


def _holding(choices: Choices, result: Result) -> Offer:
    return Offer(f"It holds {result.name}", replace(choices, result=result.name))


def _meanings(results: Sequence[Result]) -> str:
    """A sentence that explains the results' names, after a space, or nothing if they explain themselves."""
    unclear = [each for each in results if each.kind.help and plainly(each.kind.help) != plainly(each.name)]
    parts = [f"{each.name} means “{each.kind.help}”" for each in unclear]
    return f" Here {in_words(parts)}." if parts else ""


def _example(row: Row) -> str:
    return f"{row.where} has {shortened(' '.join(filled(row)), 30)!r}"


def _offer(source: Source, plan: Plan) -> Offer:
    """A plan in words, with the fewest choices that settle on it."""
    used = {column: role for column, role in plan.roles.items() if role is not Use.PUPIL}
    groups: dict[str, list[str]] = {}
    for column, role in used.items():
        groups.setdefault(role.words if isinstance(role, Use) else role.name, []).append(str(column))
    parts = [f"{role} in {shortened(in_words(columns), 70)}" for role, columns in groups.items()]
    choices = replace(source.choices, layout=plan.layout.value)
    if plan.result and plan.result.name != choices.result:
        choices = replace(choices, result=plan.result.name)
    only = next((each for each in source.results if each.name == choices.result or len(source.results) == 1), None)
    if sum(other.layout is plan.layout for other in plans_for(source.columns, source.results, only)) > 1:
        choices = replace(choices, columns={**choices.columns, **{c.key: source.role(c, plan) for c in used}})
    return Offer(f"{plan.layout.words.capitalize()}: {_first_count(plan) or '; '.join(parts)}", choices)


def _first_count(plan: Plan) -> str:
    """What a cell would mean as a count under a value, which is clearer than a list of the columns."""
    for column, value in plan.values.items():
        if plan.result and column.texts and len(set(plan.values.values())) == len(plan.values):
            cell, meaning = shortened(column.texts[0], 20), f"{plan.result.name} = {said(value)}"
            return f"the {cell} under {column} is how many games had {meaning}"
    return ""
