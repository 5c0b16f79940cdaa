"""The same tasks in NumPy, Storm and OpenSpiel."""

import tempfile
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any

import numpy
from boards import grids, jumps


def craps(games: int) -> object:
    """Blocks that fit in the cache, one small draw for both dice, and only the unfinished games in each round."""
    random = numpy.random.Generator(numpy.random.SFC64(1))
    totals = numpy.add.outer(numpy.arange(1, 7), numpy.arange(1, 7)).astype(numpy.uint8).ravel()
    wins = rolls = 0
    for first in range(0, games, 2**17):
        points = totals.take(random.integers(36, size=min(2**17, games - first), dtype=numpy.uint16))
        rolls += len(points)
        wins += numpy.count_nonzero((points == 7) | (points == 11))
        points = points.compress((points > 3) & (points < 11) & (points != 7))
        while len(points):
            rolled = totals.take(random.integers(36, size=len(points), dtype=numpy.uint16))
            rolls += len(points)
            made = rolled == points
            wins += numpy.count_nonzero(made)
            points = points.compress(~made & (rolled != 7))
    return [wins / games, rolls / games]


def bingo(games: int) -> object:
    """Every card is alike, so one will do. Shuffle the numbers; a line is complete when its last one is called."""
    random = numpy.random.Generator(numpy.random.SFC64(1))
    calls = 0
    for first in range(0, games, 2**12):
        numbers = numpy.tile(numpy.arange(1, 76, dtype=numpy.uint8), (min(2**12, games - first), 1))
        calls += int(_first_line(random.permuted(numbers, axis=1)[:, :25].T).sum())
    return calls / games


def _first_line(times: Any) -> Any:
    card = times.copy().reshape(5, 5, -1)
    card[2, 2] = 0
    diagonals = [card[range(5), order].max(0) for order in (range(5), range(4, -1, -1))]
    return numpy.minimum.reduce([card.max(0).min(0), card.max(1).min(0), *diagonals])


def bingo_with_no_shuffle(games: int) -> object:
    """Give each number a random time, and count those up to the first line."""
    random = numpy.random.Generator(numpy.random.SFC64(1))
    calls = 0
    for first in range(0, games, 2**12):
        times = random.random((75, min(2**12, games - first)), numpy.float32)
        calls += numpy.count_nonzero(times <= _first_line(times[:25]))
    return calls / games


def random_pig(games: int) -> object:
    import pyspiel

    game = pyspiel.load_game("pig", {"winscore": 100, "horizon": 100_000})
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in (0, 1)]
    return sum(pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[0] > 0 for seed in range(games)) / games


def _checked(model: Any, formula: Any) -> Fraction:
    import stormpy

    result = stormpy.model_checking(model, formula, only_initial_states=True)[model.initial_states[0]]
    return Fraction(str(result).split()[0])  # The value is followed by its bounds.


def ladders(squares: int) -> object:
    """Built as a matrix, which is quicker than parsing a command for each square."""
    import stormpy
    from stormpy import Rational, models

    leads_to, sixth = dict(jumps(squares)), Rational("1/6")
    builder = stormpy.datastructures.SparseMatrixBuilder[Rational]()
    for square in range(squares + 1):
        ends = [square if square + die > squares else leads_to.get(square + die, square + die) for die in range(1, 7)]
        for end in sorted(set(ends)):
            builder.add_next_value(square, end, sixth * Rational(ends.count(end)))
    labels = models.StateLabeling(squares + 1)
    for label, state in (("init", 0), ("done", squares)):
        labels.add_label(label)
        labels.add_label_to_state(label, state)
    turns = models.SparseRewardModel[Rational](optional_state_reward_vector=[Rational(1)] * (squares + 1))
    parts = models.SparseModelComponents[Rational](builder.build(), labels, {"turns": turns})
    return _checked(models.SparseDtmc[Rational](parts), stormpy.parse_properties('R=? [F "done"]')[0])


def _prism_program(text: str) -> Any:
    import stormpy

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.prism")).write_text(text)
        return stormpy.parse_prism_program(str(path))


def solitaire_pig(target: int) -> object:
    import stormpy

    rolls = " + ".join(f"1/6:(pot'=min(pot+{die},{target}-score))" for die in range(2, 7))
    text = f"""mdp
    module pig
      score : [0..{target}]; pot : [0..{target}];
      [roll] score+pot<{target} -> 1/6:(pot'=0) + {rolls};
      [hold] score+pot<{target} & pot>0 -> (score'=score+pot) & (pot'=0);
    endmodule
    rewards pot=0 : 1; endrewards
    """
    program = _prism_program(text)
    formulas = stormpy.parse_properties(f"Rmin=? [F score+pot>={target}]", program)
    return _checked(stormpy.build_model[stormpy.Rational](program, formulas), formulas[0])


def pig_positions(target: int) -> object:
    """Storm only builds two-player Pig's positions here, in floats. All the wins of each player are one position."""
    import stormpy

    def moves(player: int, score: str) -> str:
        def after(die: int) -> str:
            wins = f"{score}+pot+{die}>={target}"
            scores = f"(first'={wins} ? 0 : first) & (second'={wins} ? 0 : second)"
            return f"1/6:(won'={wins}) & (pot'={wins} ? 0 : pot+{die}) & {scores}"

        playing, passing = f"!won & mover={player}", f"(mover'={1 - player}) & (pot'=0)"
        return f"""
          [] {playing} -> 1/6:{passing} + {" + ".join(map(after, range(2, 7)))};
          [] {playing} & pot>0 -> {passing} & ({score}'={score}+pot);"""

    text = f"""mdp
    module pig
      won : bool; mover : [0..1]; first : [0..{target}]; second : [0..{target}]; pot : [0..{target}];
      {moves(0, "first")} {moves(1, "second")}
      [] won -> true;
    endmodule
    """
    return stormpy.build_model(_prism_program(text)).nr_states - 2


def best_pig(target: int) -> object:
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game("pig", {"winscore": target, "horizon": 10**6})
    return (
        value_iteration(game, depth_limit=-1, threshold=1e-9, cyclic_game=True)[str(game.new_initial_state())] + 1
    ) / 2


def le_her(ranks: int) -> object:
    """The sequence-form program for the first player, with its matrices built by hand, solved in floats by HiGHS."""
    import numpy as np
    from scipy.optimize import linprog

    # Sequence 0 is empty. The first player has two more for each card; the second, two for each thing they may know.
    cards, size = range(ranks), 4 * ranks
    known: dict[tuple[int, ...], int] = {}
    wins = np.zeros((1 + 2 * ranks, 1 + 2 * (2 * ranks + ranks * ranks)))
    for first, second, swaps in product(cards, cards, (0, 1)):
        dealt = 4 * (4 - (first == second)) / (size * (size - 1))
        is_swapped = swaps and second != ranks - 1
        mine, theirs = (second, first) if is_swapped else (first, second)
        keep = 1 + 2 * known.setdefault((second, swaps, first) if is_swapped else (second, swaps), len(known))
        wins[1 + 2 * first + swaps, keep] += dealt * (mine > theirs)
        for cut in cards:
            chance = (4 - (cut == first) - (cut == second)) / (size - 2)
            wins[1 + 2 * first + swaps, keep + 1] += dealt * chance * (mine > (theirs if cut == ranks - 1 else cut))

    def flows(choices: int) -> "np.ndarray":
        """The empty sequence has weight 1, and each choice's two moves add up to it."""
        pairs = np.hstack([-np.ones((choices, 1)), np.kron(np.eye(choices), [1, 1])])
        return np.vstack([np.eye(1, 1 + 2 * choices), pairs])

    own, other = flows(ranks), flows(len(known))
    found = linprog(
        -np.eye(1, own.shape[1] + len(other), own.shape[1])[0],
        np.hstack([-wins[:, : other.shape[1]].T, other.T]),
        np.zeros(other.shape[1]),
        np.hstack([own, np.zeros((len(own), len(other)))]),
        np.eye(1, len(own))[0],
        [(0, None)] * own.shape[1] + [(None, None)] * len(other),
    )
    return -found.fun


def row_call(boards: int) -> object:
    from open_spiel.python.algorithms.minimax import alpha_beta_search
    from spiel_row_call import RowCall

    return [alpha_beta_search(RowCall(board), maximum_depth=17, maximizing_player_id=0)[0] for board in grids(boards)]
