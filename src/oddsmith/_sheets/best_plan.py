"""Settles on the one plan that fits a table best, or asks which is meant.

Each layout proposes plans, and says how well each fits the headings and the cells. Theory only rules a plan out or
casts doubt on it. It never picks the plan whose verdict would be best: where two fit equally, the person is asked.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from oddsmith._sheets.choices import Choices, Layout, Offer, UnclearSheet, Use
from oddsmith._sheets.columns import Column
from oddsmith._sheets.count_plans import counts_plans, wins_plans
from oddsmith._sheets.game_plans import game_plans
from oddsmith._sheets.headings import Sense
from oddsmith._sheets.plans import Clues, Fit, Plan
from oddsmith._sheets.rows import Row
from oddsmith._sheets.source import Source
from oddsmith._sheets.spellings import plainly
from oddsmith._sheets.tally_plans import tally_plans
from oddsmith._sheets.values import SheetResult, only_result
from oddsmith._values import in_words, shortened
from oddsmith._words.audience import has_flags
from oddsmith._words.sheets import equation

_MOST_OFFERS = 6


class NoResults(UnclearSheet):
    """A sheet in which no results were found. It is left out if another sheet has some."""


def best_plan(source: Source) -> Plan:
    """The one plan that fits best and obeys the person's choices. If there is no such plan, the person is asked."""
    _refuse_a_table_without_games(source)
    choices, place = source.choices, _place(source)
    chosen = [column for column in source.columns if column.chosen not in (None, Use.SKIP, Use.PUPIL)]
    every = _plans(source, choices)
    plans = [plan for plan in every if all(column in plan.roles for column in chosen)]
    if choices.layout:
        layout = Layout(choices.layout)
        alike = [plan for plan in plans if plan.layout.lists_games and layout.lists_games]
        plans = [plan for plan in plans if plan.layout is layout] or alike
    if not plans:
        raise _no_plan(source, every)
    plan, *rivals = best = _best_of(plans)
    is_settled = choices.layout or all(column in chosen or role is Use.PUPIL for column, role in plan.roles.items())
    if rivals or (plan.fit < Fit.PLAUSIBLE and not is_settled):
        if not rivals and (lack := _missing_counts(source, plan)):
            raise source.unclear(f"{place}: {lack}. Add the numbers of games, or check the rules.")
        raise source.unclear(f"{place} {_doubt(best)}", [_offer(source, each, choices) for each in best[:_MOST_OFFERS]])
    results = list(plan.results.values())
    for column, result in plan.results.items():
        if plan.layout is Layout.GAMES and results.count(result) > 1:
            question = f"{place}: {column} heads more than one column. Keep one, or put the games under each other."
            raise source.unclear(question, plan=plan)
    return plan


def _plans(source: Source, choices: Choices) -> list[Plan]:
    """The plans for the whole table or, where a tally stands beside other results, the best for each part."""
    columns, results, only = source.columns, source.results, only_result(source.results, choices.result)
    groups = _side_by_side(columns)
    if len(groups) > 1 and any(column.title for column in columns) and not any(column.chosen for column in columns):
        best = [plan for group in groups for plan in _best_of(_proposed(Clues(group, results, only)))]
        best = [plan for plan in best if plan.fit > Fit.DOUBTFUL]
        is_apart = any(not one.roles.keys() & other.roles.keys() for one, other in pairwise(best))
        if is_apart and any(plan.counted for plan in best):
            return [replace(plan, fit=Fit.PLAUSIBLE) for plan in best]
    return _proposed(Clues(columns, results, only))


def _best_of(plans: Sequence[Plan]) -> list[Plan]:
    return [plan for plan in plans if plan.fit == max(each.fit for each in plans)]


def _proposed(clues: Clues) -> list[Plan]:
    plans = [*counts_plans(clues), *wins_plans(clues), *tally_plans(clues), *game_plans(clues)]
    if any(plan.layout is Layout.COUNTS and plan.fit is Fit.SURE for plan in plans):  # The others use only some of it.
        plans = [plan if plan.layout is Layout.COUNTS else replace(plan, fit=Fit.DOUBTFUL) for plan in plans]
    pupils = sorted(clues.pupils, key=lambda column: not column.chosen)
    for plan in plans:
        if names := next((column for column in pupils if column not in plan.roles), None):
            plan.roles[names] = Use.PUPIL
    return plans


def _side_by_side(columns: Sequence[Column]) -> list[list[Column]]:
    """The columns in groups, parted where a column is wholly empty."""
    groups = [list(columns[:1])]
    for before, column in pairwise(columns):
        if column.at > before.at + 1:
            groups.append([])
        groups[-1].append(column)
    return groups


def _refuse_a_table_without_games(source: Source) -> None:
    labels, table, place = source.labels, source.table, _place(source)
    if labels.strategies and labels.strategies == labels.other_strategies:
        raise NoResults(
            f"{place} has games that were played in different ways: {in_words(labels.strategies)}. "
            "Give the player one of those strategies, and only its games will be compared."
        )
    if any(column.texts for column in source.columns):
        return
    if other := next(filter(None, map(labels.other_rule, table.body)), None):
        flag = "--set " if has_flags() else ""
        raise NoResults(
            f"{place}: these games were played with {other.name} = {other.played}, but the game here has "
            f"{other.name} = {other.here}. Set that rule, as in {flag}{other.name}={other.played}."
        )
    if table.above and not table.header:
        raise NoResults(f"{place} has no games in it: {_example(table.above[-1])}.")
    raise NoResults(f"{place} has no games in it.")


def _missing_counts(source: Source, plan: Plan) -> str | None:
    """Why a doubtful table lacks the numbers of games, if it does. No answer could supply them."""
    for column, result in reversed(plan.results.items()):
        if column.counts_many_yeses(result):
            return f"{column} counts many games in each row, but no column says out of how many games"
    for column in source.columns:
        if not plan.counted and column.texts and (column.sense is Sense.WORKED_OUT or "%" in column.texts[0]):
            return f"{column} holds shares or worked-out figures, which do not say how many games there were"
    return None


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
    sheet = source.table.body[0].where.sheet if source.table.body else ""
    return f"{source.path}, sheet {sheet}" if sheet else str(source.path)


def _no_plan(source: Source, others: Sequence[Plan]) -> UnclearSheet:
    """Why no plan will do. The `others` are those that the person's choices have ruled out."""
    place, choices = _place(source), source.choices
    named = list(dict.fromkeys(column.named for column in source.columns if column.named))
    result = only_result(source.results, choices.result) or next(iter(named), None)
    if result is None and not others:
        return _which_result(source)
    if result is None or choices.layout or choices.columns:
        wanted = f"as {Layout(choices.layout).words}" if choices.layout else "with only these columns"
        offers = [_offer(source, plan, replace(choices, layout=None, columns={})) for plan in others[:_MOST_OFFERS]]
        return source.unclear(f"{place} cannot be read {wanted}. Say what each column holds.", offers)
    for column in source.columns:
        if column.sense is Sense.LOSSES and result.kind.is_yes_or_no:
            return source.unclear(
                f"{place}: {column} may be the opposite of {result.name}. Record {result.name} itself."
            )
    row = next(row for row in reversed(source.table.body) if any(row.cells))
    wanted = "yes or no, W or L, or 1 or 0" if result.kind.is_yes_or_no else "one for each game, or a tally"
    question = f"{place} has no column of {result.name} in it: {_example(row)}. Give {wanted}."
    return _asking_for_a_result(source, question, [each for each in named if each is not result])


def _which_result(source: Source) -> NoResults:
    has_wins = any(column.sense is Sense.WINS for column in source.columns)
    able = [each for each in source.results if has_wins and each.kind.is_yes_or_no]
    able += [each for each in source.results if each not in able and any(c.holds(each) for c in source.columns)]
    names = in_words([result.name for result in source.results], "or")
    how = ", as in --as RESULT" if has_flags() else " under “It holds”"
    question = (
        f"{_place(source)} has no header that names a result: {names}. Add one, or say which result this is{how}."
    )
    kinds = [each.kind for each in able[:_MOST_OFFERS]]
    unclear = [kind for kind in kinds if kind.help and plainly(kind.help) != plainly(kind.name)]
    if unclear:
        question += f" Here {in_words(f'{kind.name} means “{kind.help}”' for kind in unclear)}."
    return _asking_for_a_result(source, question, able)


def _asking_for_a_result(source: Source, question: str, results: Sequence[SheetResult]) -> NoResults:
    offers = [Offer(f"It holds {each.name}", replace(source.choices, result=each.name)) for each in results]
    return NoResults(question, offers[:_MOST_OFFERS], source.reading())


def _example(row: Row) -> str:
    return f"{row.where} has {shortened(' '.join(row.filled), 30)!r}"


def _offer(source: Source, plan: Plan, choices: Choices) -> Offer:
    """A plan in words, with the fewest further choices that settle on it."""
    used = {column: role for column, role in plan.roles.items() if role is not Use.PUPIL}
    groups: dict[str, list[str]] = {}
    for column, role in used.items():
        groups.setdefault(role.words, []).append(str(column))
    parts = [f"{role} in {shortened(in_words(columns), 70)}" for role, columns in groups.items()]
    choices = replace(choices, layout=plan.layout.value, result=plan.result.name if plan.result else choices.result)
    if sum(other.layout is plan.layout for other in _plans(source, choices)) > 1:
        columns = {column.key: source.spelled(role) for column, role in used.items()}
        choices = replace(choices, columns={**choices.columns, **columns})
    return Offer(f"{plan.layout.words.capitalize()}: {_first_count(plan) or '; '.join(parts)}", choices)


def _first_count(plan: Plan) -> str:
    """What a cell would mean as a count under a value, which is clearer than a list of the columns."""
    for column, value in plan.values.items():
        if plan.result and column.texts and len(set(plan.values.values())) == len(plan.values):
            cell, meaning = shortened(column.texts[0], 20), equation(plan.result.name, value)
            return f"the {cell} under {column} is how many games had {meaning}"
    return ""
