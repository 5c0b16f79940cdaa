"""Row Call's shortcuts: the search for best play, the results of play on one board, and the longest traps."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from oddsmith._budget import flag_hint
from oddsmith._errors import OverBudget
from oddsmith._exact.outcomes import Results, answer_from
from oddsmith._exact.theory import Theory
from oddsmith._explain.outcome_steps import steps_from
from oddsmith._explain.steps import Step
from oddsmith._progress import report
from oddsmith._questions.syntax import Query
from oddsmith._rules.plays import play, scripted
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import End, Turn
from oddsmith._rules.weights import Weights, needs_fraction
from oddsmith._sampling.stream import Stream
from oddsmith._study.engine import Engine
from oddsmith._study.shortcuts import Shortcut
from oddsmith._study.solve import hint
from oddsmith.games._rowcall import working
from oddsmith.games._rowcall.cells import Position, within_reach
from oddsmith.games._rowcall.search import Search
from oddsmith.games._rowcall.traps import longest_trap

if TYPE_CHECKING:
    from oddsmith.games._rowcall.rules import RowCall


class RowCallShortcut(Shortcut):
    def __init__(self, game: "RowCall") -> None:
        self.game = game
        self._searches: dict[tuple[int, int], Search] = {}
        self._board: object = None
        self._outcomes: list[tuple[Results, Fraction]] | OverBudget | None = None

    def _search(self, state: Position) -> Search:
        shape = len(state.board), len(state.board[0])
        if shape not in self._searches:
            self._searches[shape] = Search(*shape, self.game.penalty)
        if state.board is not self._board:
            self._searches[shape].load([value for row in state.board for value in row])
            self._board = state.board
        return self._searches[shape]

    def values(self, decision: Decision) -> Sequence[int]:
        sign = 1 if decision.player == "A" else -1
        return [sign * gain for gain in self._search(decision.state).values(decision.state.taken, decision.options)]

    def best(self, decision: Decision) -> Sequence[int]:
        _, best = self._search(decision.state).best(decision.state.taken, decision.options)
        return [int(cell in best) for cell in decision.options]

    def theory(self, engine: Engine, query: Query) -> Theory | None:
        start = self._start(engine)
        if query.measure in ("Min", "Max", "Count"):
            return None if self.game.board or engine.named or engine.at else self._extreme(engine, query)
        if start is None or "exploit" in engine.plays.values():
            return None
        if len(engine.solvers) == 2 and query.names <= {"margin"}:
            return answer_from([({"margin": self._value(start)}, 1)], query, lambda _: None)
        if self._outcomes is None:
            try:
                self._outcomes = list(_play_out(engine, start, self.game.penalty))
            except OverBudget as refusal:
                self._outcomes = OverBudget(*refusal.args)
        if isinstance(self._outcomes, OverBudget):
            raise self._outcomes
        return answer_from(self._outcomes, query, lambda _: None)

    def explain(self, engine: Engine, query: Query) -> Sequence[Step] | None:
        theory, start = self.theory(engine, query), self._start(engine)
        if theory is None:
            return None
        if query.subject == engine.schema.meaning("moves") and theory.witness:
            return [working.longest_game_step(_results(theory.witness))]
        if theory.witness or start is None:
            return working.longest_trap_steps(self.game, _results(theory.witness or ()))
        steps = []
        if len(engine.solvers) == 2 and isinstance(opening := play(engine.setup, {}, Stream(0)).waiting, Decision):
            steps.append(working.search_step(hint(engine, opening)))
        if len(engine.solvers) == 2 and query.names <= {"margin"}:
            return [*steps, working.certain_margin_step(self._value(start), query)]
        assert isinstance(self._outcomes, list)  # `theory` has just listed them.
        return [*steps, working.PLAYING_OUT, *steps_from(self._outcomes, query)]

    def _start(self, engine: Engine) -> Position | None:
        """The first position, unless the board is left to chance."""
        game = self.game
        if game.board:
            inputs = []
        elif "board" in engine.at or game.low == game.high:
            inputs = [(1,) * game.size**2]
        else:
            return None
        return scripted(engine.setup, inputs)[0].outcome  # type: ignore[no-any-return]

    def _value(self, state: Position) -> int:
        cells = within_reach(len(state.board), len(state.board[0]), state.taken, state.last)
        gain = self._search(state).best(state.taken, cells)[0] if cells else -self.game.penalty
        return gain if state.mover == "A" else -gain

    def _extreme(self, engine: Engine, query: Query) -> Theory | None:
        """On a random board, the extreme game gives one player only high cells and the other only low ones.

        Every further pair of moves then widens the gap, so it is also as long as a game with that loser can be.
        """
        widening = [engine.schema.meaning(name) for name in ("margin", "comeback")]
        longest = query.measure == "Max" and query.subject == engine.schema.meaning("moves")
        if query.given or query.measure == "Count" or not (longest or query.subject in widening):
            return None
        size, top = self.game.size, self.game.high - self.game.low + 1
        games: list[tuple[Turn, ...]] = []
        for moves in filter(None, (longest_trap(size, parity) for parity in (0, 1))):
            for lucky in (set(moves[0::2]), set(moves[1::2])):
                games.append(
                    scripted(engine.setup, [tuple(top if cell in lucky else 1 for cell in range(size**2)), *moves])
                )
        outcomes = [({**_results(turns), "turns": turns}, 1) for turns in games]
        return answer_from(outcomes, query, lambda results: results["turns"])

    def too_large(self, engine: Engine, free: frozenset[str]) -> str | None:
        game, most = self.game, engine.budget.states
        if self._start(engine) is None:
            # A game that fills the board passes through at least this many positions on each one.
            if (game.high - game.low + 1) ** game.size**2 * (
                game.size**2 if len(free) < 2 else _fewest(game.size, game.size)
            ) > most:
                return (
                    f"Random boards have more than {most:,} positions{flag_hint('states')}. "
                    "For exact answers give one board, as in --set board=8,8/5,1."
                )
        elif len(free) == 2 and not engine.at:
            board = game.board or [[0] * game.size] * game.size
            if _fewest(len(board), len(board[0])) > most:
                return f"This board has more than {most:,} positions{flag_hint('states')}."
        return None


def _fewest(rows: int, columns: int) -> int:
    """A lower bound on the positions of a board: those reached by crossing each row in turn, from the bottom up.

    Entering a row at one end, play can take any of its inner cells on the way to the other end, and then go up.
    """
    return max(rows * columns, 1 << rows * max(0, columns - 2))


def _results(turns: Sequence[Turn]) -> Results:
    assert isinstance(turns[-1].outcome, End)
    tallies = {name: sum(turn.tallies.get(name, 0) for turn in turns) for name in ("margin", "moves")}
    return {**tallies, **turns[-1].outcome.results}


def _play_out(engine: Engine, start: Position, penalty: int) -> Iterator[tuple[Results, Fraction]]:
    """Every result on one board, with its chance: move by move, keeping the chance of each margin at each position."""
    rows, columns = len(start.board), len(start.board[0])
    too_many = OverBudget(
        f"Play on this board reaches more than {engine.budget.states:,} positions{flag_hint('states')}."
    )
    if not any(engine.seats.values()) and not start.taken and _fewest(rows, columns) > engine.budget.states:
        raise too_many
    layer: dict[tuple[tuple[int, ...], int | None], dict[int, int]] = {(tuple(sorted(start.taken)), start.last): {0: 1}}
    whole, positions = 1, 0
    for moves in range(rows * columns + 1):
        mover = "AB"[(len(start.taken) + moves) % 2]
        seat, sign = engine.seats[mover], 1 if mover == "A" else -1
        choices, trapped = {}, defaultdict[int, int](int)
        for (taken, last), margins in layer.items():
            if cells := within_reach(rows, columns, taken, last):
                state = Position(start.board, taken, last)
                weights = seat(Decision(state, mover, tuple(cells), "Which cell?")) if seat else [1] * len(cells)
                if isinstance(weights, Weights) and weights.inexact is not None:
                    raise needs_fraction(weights, None)
                choices[taken, last] = [(cell, weight) for cell, weight in zip(cells, weights, strict=True) if weight]
            else:
                for margin, share in margins.items():
                    trapped[margin - sign * penalty] += share
            if not (positions := positions + 1) % 1024:
                report("Following play", positions)
        for margin, share in trapped.items():
            yield {"margin": margin, "trapped": mover, "moves": moves}, Fraction(share, whole)
        scale = math.lcm(*{sum(weight for _, weight in options) for options in choices.values()})
        following: dict[tuple[tuple[int, ...], int | None], dict[int, int]] = defaultdict(dict)
        for (taken, last), options in choices.items():
            unit = scale // sum(weight for _, weight in options)
            for cell, weight in options:
                gain, margins = sign * start.worth(cell), following[tuple(sorted((*taken, cell))), cell]
                for margin, share in layer[taken, last].items():
                    margins[margin + gain] = margins.get(margin + gain, 0) + share * unit * weight
            if positions + len(following) > engine.budget.states:
                raise too_many
        layer, whole = following, whole * scale
