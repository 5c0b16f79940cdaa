import subprocess
import sys
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddsmith import OddsmithError, ask, simulate, solve, sweep
from oddsmith.games import RowCall
from oddsmith.games._rowcall import search
from oddsmith.games._rowcall.rules import within_reach
from oddsmith.games._rowcall.shortcut import _fewest

PAPER = "8,8,9,10/5,1,3,9/10,3,2,3/2,1,4,2"


class Plain(RowCall):
    """Overriding a method turns the shortcut off."""

    def turn(self, state, table):
        return super().turn(state, table)


def boards(most, values):
    shapes = [(rows, columns) for rows in range(1, 8) for columns in range(1, 8) if rows * columns <= most]
    return st.sampled_from(shapes).flatmap(lambda shape: st.tuples(*[st.tuples(*[values] * shape[1])] * shape[0]))


@pytest.mark.parametrize(
    ("rules", "both", "question", "answer"),
    [
        ({"board": PAPER}, "best", "E(margin)", "-4"),
        ({"board": PAPER, "penalty": 0}, "best", "E(margin)", "2"),
        ({"board": PAPER}, "greedy", "E(margin)", "-15/2"),
        ({"board": PAPER}, "random", "P(comeback > 0)", "571365233117/8062156800000"),
        ({"size": 2}, "best", "P(margin > 0)", "33/500"),
        ({"board": "4,7,8,6,4/6,7,3,10,2/3,8,1,10,4/7,1,7,3,7/2,9,8,10,3"}, "best", "E(margin)", "6"),
    ],
)
def test_known_answers(rules, both, question, answer):
    assert ask(RowCall(**rules), question, strategies={"A": both, "B": both}).fraction == Fraction(answer)


def test_the_papers_table():
    swept = sweep(RowCall(), "Max(comeback)", {"size": range(1, 9), "high": range(1, 9)})
    assert {cell.kind for cell in swept} == {"exact"}
    smallest = [
        min((c.rules["high"] for c in swept if c.rules["size"] == n and c.value > 0), default=None) for n in range(1, 9)
    ]
    assert smallest == [None, 7, 4, 3, 2, 2, 2, 2]


def test_the_witness_is_a_real_trap():
    answer = ask(RowCall(size=8), "Max(comeback)")
    assert sum(turn.tallies.get("moves", 0) for turn in answer.witness) == 64
    assert sum(turn.tallies.get("margin", 0) for turn in answer.witness) == answer.fraction == 32 * 9 - 10
    assert answer.witness[-1].outcome.results == {"trapped": "A"}


@pytest.mark.parametrize("rules", [{"size": 1}, {"size": 2, "low": -2, "high": 0}, {"size": 3, "low": -4, "high": -4}])
def test_extremes_equal_the_plain_rules(rules):
    questions = ["Max(comeback)", "Min(comeback)", "Max(margin)", "Min(margin)", "Max(moves)"]
    quick, plain = ([answer.fraction for answer in ask(kind(**rules), questions)] for kind in (RowCall, Plain))
    assert quick == plain


@settings(max_examples=25)
@given(boards(8, st.integers(-2, 3)), st.integers(-3, 10), st.sampled_from(["best", "greedy", "random"]))
def test_the_shortcut_equals_the_plain_rules(board, penalty, opponent):
    quick, plain = RowCall(board=board, penalty=penalty), Plain(board=board, penalty=penalty)
    assert solve(quick).decisions == solve(plain).decisions
    strategies = {"B": opponent}
    tables = (ask(game, "Dist((margin, trapped, moves))", strategies=strategies).table for game in (quick, plain))
    assert next(tables) == next(tables)
    rows = (list(simulate(game, 10, seed=1, strategies=strategies).rows()) for game in (quick, plain))
    assert next(rows) == next(rows)


@pytest.mark.parametrize("steps_so_far", [-(10**9), 10**9], ids=["python", "compiled"])
@settings(max_examples=40)
@given(board=boards(12, st.integers(-9, 9) | st.integers(-(10**12), 10**12)), scale=st.sampled_from([1, 1, 10**20]))
def test_the_search_equals_plain_minimax(steps_so_far, board, scale):
    rows, columns, cells = len(board), len(board[0]), [value * scale for row in board for value in row]

    @cache
    def gain(taken, cell):
        replies = within_reach(rows, columns, taken | {cell}, cell)
        return cells[cell] - max((gain(taken | {cell}, reply) for reply in replies), default=-10)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search.Search, "steps_in_python", steps_so_far)
        searcher = search.Search(rows, columns, 10)
        searcher.load(cells)
        first = within_reach(rows, columns, (), None)
        assert searcher.values((), first) == [gain(frozenset(), cell) for cell in first]


@pytest.mark.parametrize("shape", [(1, 6), (6, 1), (2, 5), (3, 4), (4, 3)])
def test_the_count_that_refuses_a_board_is_never_too_high(shape):
    layer, count = {(frozenset(), None)}, 0
    while layer:
        count += len(layer)
        layer = {(taken | {cell}, cell) for taken, last in layer for cell in within_reach(*shape, taken, last)}
    assert _fewest(*shape) <= count


def test_a_small_board_needs_no_numpy():
    code = f"import sys, oddsmith.games; oddsmith.solve(oddsmith.games.RowCall(board={PAPER!r}))"
    code += "; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_best_play_on_random_boards_agrees_with_a_separate_computation():
    sample = simulate(RowCall(), 1500, seed=1)
    for question, known in (("P(margin > 0)", 0.347), ("P(margin = 0)", 0.116), ("E(margin)", -0.67)):
        answer = sample.ask(question)
        assert abs(answer.value - known) < (answer.high - answer.low) * 0.75
    assert simulate(RowCall(size=3), 1000, seed=1).ask("P(margin > 0)").value == pytest.approx(0.98, abs=0.015)


def test_a_large_board_is_refused_but_still_played():
    with pytest.raises(OddsmithError, match="up to 36 cells"):
        solve(RowCall(board=[[1, 2, 3, 4, 5, 6, 7]] * 7))
    assert len(simulate(RowCall(size=9), 5, strategies={"A": "greedy", "B": "random"})) == 5


@pytest.mark.parametrize(("rules", "told"), [({"board": "1,2/3"}, "row 2"), ({"low": 11}, "more than high")])
def test_impossible_rules(rules, told):
    with pytest.raises(OddsmithError, match=told):
        RowCall(**rules)
