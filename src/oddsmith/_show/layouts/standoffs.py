"""A turn with secrets: its payoff table, each mix as a spinner, the graph of lines, and why no one can do better."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from textwrap import wrap

from oddsmith import pictures
from oddsmith._exact.theory import Theory
from oddsmith._rules.game import Game, View
from oddsmith._rules.turns import is_blank
from oddsmith._show.document import Block, Chart, Fold, Gallery, Paragraph, Picture, Section, Table, Text, notes, strong
from oddsmith._show.layouts.media import Medium
from oddsmith._show.layouts.plays import position
from oddsmith._show.layouts.values import short_value
from oddsmith._show.mix_charts import lines_chart
from oddsmith._study.answers import PayoffTable, SolvedDecision, Standoff
from oddsmith._study.standoffs import situation
from oddsmith._values import shortened
from oddsmith._words import secrets as words
from oddsmith._words.labels import capitalised, within_a_sentence
from oddsmith._words.secret_play import how_often

_MOST_SPINNERS, _MOST_ROWS_UNFOLDED, _MOST_IN_A_KEY = 6, 14, 12
_LONGEST_HEADING, _LONGEST_HEADER, _LONGEST_LINE = 30, 64, 44


def standoff_blocks(game: Game, standoff: Standoff, goal: str, medium: Medium) -> Iterator[Block]:
    """`goal` is what the values are of, as in `The average lead`."""
    assert game.goal is not None
    players, is_high_good = [capitalised(player) for player in game.players], game.goal.sign > 0
    table, plans = _with_short_names(players, standoff.table) if standoff.table else (None, [])
    if not standoff.is_the_start:
        yield Paragraph(words.ONE_MOMENT)
        if not is_blank(standoff.state):
            yield from position(game, View(standoff.state), medium)
    if table:
        yield _payoffs(players, table, plans, within_a_sentence(goal), is_high_good=is_high_good)
    yield from _mixes(game, _in_one_order(standoff.decisions), medium)
    for seat in (0, 1) if table and medium.draws else ():
        if table and len(table.ways[seat]) == 2 and len(table.ways[1 - seat]) > 1:
            yield _graph(players, seat, table, standoff.value, goal, wants_high=is_high_good != bool(seat))
    if len(standoff.decisions) > len(players):
        yield Section([Paragraph(words.IDLE_LEFT_OUT, "note")])  # Or it would head every piece taken for a report.
    is_mixed = any(_is_mixed(each) for each in standoff.decisions)
    value = short_value(standoff.value)
    reasons: list[Block] = [
        Paragraph(words.makes_sure(players, seat, within_a_sentence(goal), value, is_high_good != bool(seat)))
        for seat in (0, 1)
    ]
    reasons.append(Paragraph(words.nobody_can_do_better(is_exact=standoff.value.kind == "exact", is_mixed=is_mixed)))
    yield Section(reasons, words.WHY)


def _with_short_names(players: Sequence[str], table: PayoffTable) -> tuple[PayoffTable, list[str]]:
    """Ways of playing that take long to say become plan A, plan B and so on, with a line each to say what they are."""
    named, plans = list(table.ways), []
    for seat, ways in enumerate(table.ways):
        lengths = [len(way.words) for way in ways]
        if max(lengths) > _LONGEST_HEADING or (seat and sum(lengths) > _LONGEST_HEADER):
            names = [words.plan_called(seat, number) for number in range(len(ways))]
            named[seat] = [way._replace(words=name) for way, name in zip(ways, names, strict=True)]
            plans += [words.plan_told(players[seat], name, way.words) for way, name in zip(ways, names, strict=True)]
    return table._replace(ways=(named[0], named[1])), plans


def _in_one_order(decisions: Sequence[SolvedDecision]) -> list[SolvedDecision]:
    """Each with its moves in the order in which they were first met, so that a move keeps its colour."""
    first_met = list(dict.fromkeys(move.words for each in decisions for move in each.moves))
    return [
        replace(each, moves=tuple(sorted(each.moves, key=lambda move: first_met.index(move.words))))
        for each in decisions
    ]


def _payoffs(
    players: Sequence[str], table: PayoffTable, plans: Sequence[str], goal: str, *, is_high_good: bool
) -> Section:
    rows, columns = table.ways
    header: list[Text] = [words.corner(*players), *(way.words for way in columns), words.against_the_mix(players[1])]
    body: list[list[Text]] = [
        [way.words, *map(short_value, cells), strong(short_value(way.value))]
        for way, cells in zip(rows, table.cells, strict=True)
    ]
    body.append([words.against_the_mix(players[0]), *(strong(short_value(way.value)) for way in columns), ""])
    told = words.about_the_table(players, goal, is_high_good=is_high_good, is_whole=table.is_whole)
    return Section([Paragraph(told), Table(words.PAYOFFS, header, body, "numbers"), *notes(plans)], words.PAYOFFS)


def _is_mixed(solved: SolvedDecision) -> bool:
    return sum(move.best for move in solved.moves) > 1


def _mixes(game: Game, decisions: Sequence[SolvedDecision], medium: Medium) -> Iterator[Block]:
    for player in game.players:
        own, name = [each for each in decisions if each.player == player], capitalised(player)
        if not own:
            continue
        mixed = [each for each in own if _is_mixed(each)]
        blocks: list[Block] = []
        if mixed and medium.draws:
            blocks.append(Gallery([_spinner(game, each) for each in mixed[:_MOST_SPINNERS]]))
        if len(own) > 1 or not blocks:
            listed = _what_to_do(game, name, own, medium)
            blocks += listed if len(own) <= _MOST_ROWS_UNFOLDED else [Fold(words.every_choice_of(name), listed)]
        yield Section(blocks, words.best_mix_of(name))


def _shares(solved: SolvedDecision) -> list[tuple[str, Fraction | float]]:
    return [(move.words, move.chance) for move in solved.moves if move.chance]


def _what_to_do(game: Game, player: str, decisions: Sequence[SolvedDecision], medium: Medium) -> list[Block]:
    """A row for each decision, with those that need a spinner first if there is no room for all."""
    shown = decisions if len(decisions) <= medium.values else sorted(decisions, key=_is_mixed, reverse=True)
    rows = [(situation(game, each.decision), words.mix_told(_shares(each))) for each in shown[: medium.values]]
    if len(rows) == 1 and not rows[0][0]:
        return [Paragraph(capitalised(rows[0][1]) + ".")]
    cells = [[capitalised(when) or words.AT_FIRST, what] for when, what in rows]
    blocks: list[Block] = [Table(words.best_mix_of(player), words.WHEN_AND_WHAT, cells)]
    if len(decisions) > len(rows):
        blocks.append(Paragraph(words.more_choices(len(rows), len(decisions)), "note"))
    return blocks


def _spinner(game: Game, solved: SolvedDecision) -> Picture:
    """The spinner under its situation, with a key beside it."""
    shares, when = _shares(solved), situation(game, solved.decision)
    names = [name for name, _ in shares]
    heading = wrap(capitalised(when), _LONGEST_LINE, max_lines=3, placeholder=" …")
    top = 12 + 22 * len(heading)
    parts = [pictures.spinner(110, top + 100, [share for _, share in shares], names=names)]
    parts += [pictures.label(220, 14 + 22 * row, line, 17, bold=True) for row, line in enumerate(heading)]
    keyed, colours = shares[:_MOST_IN_A_KEY], pictures.colours(names)
    for row, (name, share) in enumerate(keyed):
        y = top + 100 + (row - (len(keyed) - 1) / 2) * min(48, 200 / len(keyed))
        if len(keyed) > 4:
            key = pictures.label(244, y, f"{shortened(name, 10)}: {how_often(share)}", 12)
        else:
            key = pictures.label(244, y - 10, shortened(name, 22), bold=True)
            key += pictures.label(244, y + 10, how_often(share))
        parts += [pictures.disc(228, y, 7, colours[name]), f'<g text-anchor="start">{key}</g>']
    twin = words.spinner_told(capitalised(solved.player), when, shares)
    return Picture(pictures.picture(440, top + 208, twin, *parts), twin, 3.5)


def _graph(
    players: Sequence[str], seat: int, table: PayoffTable, value: Theory, goal: str, *, wants_high: bool
) -> Section:
    """What each of the other player's ways gives, as this player slides from one of their two ways to the other."""
    (first, second), others = table.ways[seat], table.ways[1 - seat]
    cells = table.cells if seat else list(zip(*table.cells, strict=True))
    ends = {way.words: (_number(row[1]), _number(row[0])) for way, row in zip(others, cells, strict=True)}
    best = float(first.share), _number(value)
    titles = words.graph_titles(players[seat], players[1 - seat], first.words, goal)
    told = words.about_the_graph(players[seat], players[1 - seat], first.words, second.words, first.share, wants_high)
    chart = Chart(
        lines_chart(ends, best, titles, is_floor=wants_high), words.graph_told(players[1 - seat], first.words, ends)
    )
    return Section([Paragraph(told), chart], words.graph_of(players[seat]))


def _number(theory: Theory) -> float:
    return theory.value or 0
