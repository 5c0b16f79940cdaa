"""Every way in which a table could be read.

Each layout proposes plans, and says how well each fits the headings and the cells. Theory only rules a plan out or
casts doubt on it. It never picks the plan whose verdict would be best: where two fit equally, the person is asked.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from oddsmith._sheets.choices import Layout, Use
from oddsmith._sheets.columns import Column
from oddsmith._sheets.count_plans import counts_plans, wins_plans
from oddsmith._sheets.game_plans import game_plans
from oddsmith._sheets.plans import Clues, Fit, Plan
from oddsmith._sheets.tally_plans import tally_plans
from oddsmith._sheets.values import SheetResult


def plans_for(columns: Sequence[Column], results: Sequence[SheetResult], only: SheetResult | None) -> list[Plan]:
    """The plans for the whole table or, where a tally stands beside other results, the best for each part."""
    groups = _side_by_side(columns)
    if len(groups) > 1 and any(column.title for column in columns) and not any(column.chosen for column in columns):
        best = [plan for group in groups for plan in best_of(_plans(Clues(group, results, only)))]
        best = [plan for plan in best if plan.fit > Fit.DOUBTFUL]
        is_apart = any(not one.roles.keys() & other.roles.keys() for one, other in pairwise(best))
        if is_apart and any(plan.counted for plan in best):
            return [replace(plan, fit=Fit.PLAUSIBLE) for plan in best]
    return _plans(Clues(columns, results, only))


def best_of(plans: Sequence[Plan]) -> list[Plan]:
    """Those that fit best."""
    return [plan for plan in plans if plan.fit == max(each.fit for each in plans)]


def _plans(clues: Clues) -> list[Plan]:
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
