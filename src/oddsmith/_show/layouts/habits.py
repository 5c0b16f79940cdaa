"""How predictable a person has been."""

from collections.abc import Iterator

from oddsmith._show.document import Block, Paragraph, Section, Table, Text, strong
from oddsmith._show.layouts.values import theory_text, theory_with_kind
from oddsmith._show.numbers import BRIEF_FRACTION, percent
from oddsmith._views.habit_costs import PERFECT_PLAYERS
from oddsmith._views.habits import Habits, Share
from oddsmith._words import habits as words
from oddsmith._words.habits import Known
from oddsmith._words.labels import capitalised

_MOST_CHOICES, _MOST_NEXT_MOVES = 8, 6
_RARE = PERFECT_PLAYERS // 60
"""Three kinds of habit are looked for. So luck alone makes one of them this rare about one time in twenty."""


def habit_blocks(habits: Habits, *, is_chance: bool) -> Iterator[Block]:
    """The verdict, each move's share, the patterns, and their costs. `is_chance` says that the goal is a yes or no."""
    if not habits.rounds:
        yield Paragraph(words.NO_ROUNDS)
        return
    yield Paragraph(words.played(habits.games, habits.rounds))
    if habits.has_best_play:
        yield from _verdict(habits, is_chance=is_chance)
    yield from _shares(habits)
    if habits.repeats:
        rows = [[words.REPEATED[fortune], *_cells(share)] for fortune, share in habits.repeats.items()]
        yield _titled("How often you made the same move again", ["When", *_headings(habits)], rows)
    if habits.next_moves and len(moves := habits.next_moves[0][1].moves) <= _MOST_NEXT_MOVES:
        rows = [[last, *(f"{share.times:,}" for _, share in after.moves)] for last, after in habits.next_moves]
        yield _titled("What you chose next", ["After", *(move for move, _ in moves)], rows)
    if habits.costs:
        yield from _costs(habits, is_chance=is_chance)


def _titled(title: str, header: list[str], rows: list[list[str]] | list[list[Text]]) -> Section:
    return Section([Table(title, header, rows)], title)


def _headings(habits: Habits) -> list[str]:
    return ["You", "Best mix"] if habits.has_best_play else ["You"]


def _cells(share: Share) -> list[str]:
    own = f"{share.times:,} of {share.of:,} ({percent(share.times / share.of)})"
    return [own] if share.best is None else [own, percent(share.best)]


def _verdict(habits: Habits, *, is_chance: bool) -> Iterator[Block]:
    """It is about the habit that luck explains least, if there is a clear one, and otherwise about the shares."""
    if not habits.costs:
        yield Paragraph(words.TOO_FEW)
        return
    clear = [known for known, cost in habits.costs.items() if cost.look_alikes <= _RARE and cost.in_all.value]
    known = min(clear, key=lambda each: habits.costs[each].look_alikes, default=Known.SHARES)
    cost, games = habits.costs[known], habits.games if habits.is_a_round_a_game else None
    amount = cost.in_all if games else cost.each_round
    if amount.value is None or amount.value <= amount.error:
        yield Paragraph(words.NOTHING_TO_GAIN)
        return
    before, after = words.could_take(known, games, is_chance=is_chance, is_one=amount.fraction == 1)
    yield Paragraph((before, strong(theory_text(amount, BRIEF_FRACTION)), after))
    yield Paragraph(words.MORE_THAN_LUCK if clear else words.MAY_BE_LUCK)


def _shares(habits: Habits) -> Iterator[Block]:
    shown = habits.shares[:_MOST_CHOICES]
    has_seen = any(each.situation for each in shown)
    rows = []
    for each in shown:
        when = [capitalised(each.situation) or words.AT_THE_START] if has_seen else []
        rows += [[*when, move, *_cells(share)] for move, share in each.moves]
    header = ["When", "Move"] if has_seen else ["Move"]
    yield _titled("How often you made each move", [*header, *_headings(habits)], rows)
    if len(habits.shares) > len(shown):
        yield Paragraph(words.others_left_out(len(habits.shares) - len(shown)), "note")


def _costs(habits: Habits, *, is_chance: bool) -> Iterator[Block]:
    rows: list[list[Text]] = [
        [known.value, theory_with_kind(cost.each_round), f"{cost.look_alikes:,} of {PERFECT_PLAYERS:,}"]
        for known, cost in habits.costs.items()
    ]
    header = [
        "If the other player knew",
        words.cost_heading(is_chance=is_chance),
        "Perfect players who look as predictable",
    ]
    yield _titled("What your habits would cost you", header, rows)
    yield Paragraph(words.how_costs_are_found(PERFECT_PLAYERS), "note")
