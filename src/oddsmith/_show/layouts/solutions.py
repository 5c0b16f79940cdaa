"""Best play: its value, and the value of each move."""

from collections.abc import Iterable, Iterator, Sequence

from oddsmith._rules.game import Game, View
from oddsmith._show.document import Badge, Beside, Block, Paragraph, Section, Styled, Table, Text, faint, strong
from oddsmith._show.layouts.media import Medium
from oddsmith._show.layouts.plays import position, turns_told
from oddsmith._show.layouts.standoffs import standoff_blocks
from oddsmith._show.layouts.values import theory_text
from oddsmith._show.numbers import (
    BRIEF_FRACTION,
    LONGEST_FRACTION,
    decimal,
    digits_of,
    is_about_zero,
    kind_text,
    short_fraction,
)
from oddsmith._study.answers import Move, Solution, SolvedDecision
from oddsmith._study.openings import BestMove
from oddsmith._values import written
from oddsmith._words import remarks, secret_play


def goal_formula(game: Game, *, is_chance: bool) -> str:
    """`P(enters)` or `E(margin)`."""
    assert game.goal is not None
    return f"P({game.goal.result})" if is_chance else f"E({game.goal.result})"


def solution_blocks(solution: Solution, medium: Medium) -> Iterator[Block]:
    """The goal's mean, each first decision, a whole game if chance has no part in it, and the advice."""
    game = solution.game
    goal = goal_formula(game, is_chance=solution._is_chance)
    is_best = set(solution.strategies.values()) == {"best"}
    assert game.goal is not None
    wishes = remarks.who_wants_what(solution._sentence, game.players, is_high_good=game.goal.sign > 0)
    lead = "With best play" if is_best else "With these strategies"
    yield Section([Paragraph((f"{lead}: {goal} ", _equals(solution))), Paragraph(wishes, "note")])
    yield from first_moves(solution, goal, medium)
    if not solution.decisions:
        yield Paragraph(remarks.NO_DECISIONS)
    if solution.line:
        title = "The best line:" if is_best else "One game with these strategies:"
        yield Section([turns_told(game, solution.line)], title)
    yield from advice(solution.notes)


def _equals(solution: Solution) -> Text:
    """The value with its sign, which is ≈ unless what follows it is exact."""
    theory, kind = solution.theory, faint("   ", kind_text(solution.theory))
    if short_fraction(theory) is None:
        digits = digits_of(theory)
        return f"{digits.sign} ", strong(digits.text), kind
    return "= ", strong(theory_text(theory)), kind


def first_moves(solution: Solution, goal: str, medium: Medium) -> Iterator[Block]:
    """The first decisions that are open, and the first turn with secrets."""
    standoff = solution._standoff
    decisions = [each for each in solution.decisions if not standoff or each.moves[0].chance is None]
    yield from decision_blocks(solution.game, decisions, goal, medium)
    if standoff:
        yield from standoff_blocks(solution.game, standoff, solution._sentence, medium)


def decision_blocks(game: Game, decisions: Sequence[SolvedDecision], goal: str, medium: Medium) -> Iterator[Block]:
    """Each decision's position, beside the value of each of its moves."""
    for number, solved in enumerate(decisions[: medium.positions], 1):
        decision = solved.decision
        view = View(decision.state, decision.seen, {}, decision, viewer=decision.player)
        title = remarks.to_move(decision.player, [written(each) for each in decision.seen], decision.prompt)
        moves = Section([moves_table(solved, goal, medium, f"Moves, position {number}")], title)
        picture = position(game, view, medium, badges=badges(solved.moves))
        yield Beside(picture, [moves]) if picture else moves
    if len(decisions) > medium.positions:
        yield Paragraph(remarks.more_openings(medium.positions, len(decisions)), "note")


def moves_table(solved: SolvedDecision, goal: str, medium: Medium, label: str = "Moves") -> Table:
    """Each move with the goal's mean after it."""
    longest = BRIEF_FRACTION if medium.is_for_pupils and not medium.is_tight else LONGEST_FRACTION
    rows = [
        [
            move.words,
            theory_text(move.theory, longest) if move.theory else "no limit",
            _mark_of(move),
        ]
        for move in solved.moves
    ]
    has_a_mix = solved.moves[0].chance is not None
    best = frozenset(row for row, move in enumerate(solved.moves) if move.best)
    return Table(label, ["Move", goal, "Best mix" if has_a_mix else ""], rows, shaded_rows=best)


def _mark_of(move: Move) -> Text:
    mark = "best" if move.chance is None else secret_play.how_often(move.chance)
    if move.best:
        return Styled(mark, "best")
    return "" if move.chance is None else mark


def badges(moves: Sequence[Move]) -> list[Badge]:
    """Each move's value in a few characters, with a star on the best."""

    def badge(move: Move) -> Badge:
        value = "?"
        if move.theory and move.theory.value is not None:
            value = "0" if is_about_zero(move.theory) else decimal(move.theory.value, 3)
        return Badge(f"★ {value}" if move.best else value, move.best)

    return [badge(move) for move in moves]


def advice(lines: Iterable[str]) -> list[Block]:
    """What a solution means. A game's guide indents the lines that belong under the one before."""
    paragraphs = [Paragraph(line.strip(), "plain" if line == line.lstrip() else "indented") for line in lines]
    return [Section(paragraphs)] if paragraphs else []


def best_moves_blocks(best: Sequence[BestMove], decisions: int) -> Iterator[Block]:
    """The best move in some of so many decisions, with a column for whatever tells them apart."""
    if not best:
        yield Paragraph(remarks.NO_PROVED_MOVES, "caution")
        return
    places = [
        {
            "Who": each.player,
            **{name: written(value) for name, value in each.position.items()},
            "Just seen": each.seen,
        }
        for each in best
    ]
    columns = list(dict.fromkeys(name for place in places for name, text in place.items() if text))
    rows = [
        [*(place.get(name, "") for name in columns), " or ".join(each.moves)]
        for place, each in zip(places, best, strict=True)
    ]
    yield Table("Best moves", [*columns, "Best move"], rows)
    if decisions > len(rows):
        yield Paragraph(remarks.more_best_moves(len(rows), decisions), "note")
