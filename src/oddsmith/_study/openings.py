"""How a game opens, and what best play does in it: the positions that pages and paper show."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from oddsmith._budget import DEFAULT, Budget
from oddsmith._errors import NoTheory, OddsmithError
from oddsmith._rules.faults import Fault, calling
from oddsmith._rules.game import Game, View
from oddsmith._rules.knowledge import has_a_secret
from oddsmith._rules.plays import play, views_of
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import is_blank
from oddsmith._sampling.stream import Stream
from oddsmith._study.answers import Solution, SolvedDecision
from oddsmith._study.best_play import best_moves, hint
from oddsmith._study.cache import kept
from oddsmith._study.engine import Engine
from oddsmith._study.solve import solution_of
from oddsmith._study.standoffs import situation
from oddsmith._values import parts_to_tell, written
from oddsmith._words.secret_play import how_often


def start_view(setup: Setup, dice: Stream) -> View:
    """One position that a game can start from."""
    return play(setup, {}, dice, turns=0).view


def first_view(game: Game) -> View:
    """The same position every time, to show what a game is like."""
    return start_view(Setup.of(game, None, DEFAULT), Stream(0))


def view_in_play(game: Game, budget: Budget) -> View:
    """A position from well into one game of random moves, or its last if it is short."""
    setup = Setup.of(game, None, budget)
    turns = play(setup, dict.fromkeys(setup.players), Stream(12), turns=60).turns
    views = list(views_of(setup, turns))
    return views[-1] if len(views) < 5 else views[len(views) * 2 // 3]


def shows_a_secret(game: Game, budget: Budget) -> bool:
    """Whether a player has a secret in the first turns of one random game. It is quicker than making an engine."""
    setup = Setup.of(game, None, budget)
    turns = play(setup, dict.fromkeys(setup.players), Stream(12), turns=3).turns
    return any(event.seen_by for turn in turns for event in turn.events)


class Openings(NamedTuple):
    """The first decisions of a game, solved. There is no `solution` if only one of them could be."""

    solution: Solution | None
    decisions: Sequence[SolvedDecision]


@kept
def kept_solution(engine: Engine) -> Solution:
    """The solution, worked out once."""
    return solution_of(engine)


def openings(engine: Engine, seed: int) -> Openings:
    """Every first decision; or, if the game has too many starts for that, the one that a seed leads to."""
    try:
        solution = kept_solution(engine)
    except Fault:
        raise
    except OddsmithError as error:
        first = play(engine.setup, {}, Stream(seed)).waiting
        if not isinstance(first, Decision):
            raise
        try:
            return Openings(None, [hint(engine, first)])
        except NoTheory:
            raise error from None
    return Openings(solution, solution.decisions)


class BestMove(NamedTuple):
    """The moves that tie for best in one decision, in the game's own words."""

    player: str
    position: Mapping[str, Hashable]
    seen: str
    moves: Sequence[str]


def real_choices(engine: Engine, most: int) -> tuple[list[BestMove], int]:
    """The first few decisions with more than one option that best play meets, and how many there are in all."""
    met = {decision: best for decision, best in best_moves(engine).items() if len(decision.options) > 1}
    first = []
    for decision, best in islice(met.items(), most):
        position = {} if is_blank(decision.state) else parts_to_tell(decision.state)
        if position is None:
            position = {"position": decision.state}
        moves = [str(calling(engine.game.describe_move, decision, move)) for move in best]
        if len(best) > 1 and (mix := engine.plan(engine.deciders).mix(decision)):
            moves = [
                f"{move} ({how_often(Fraction(share))})" for move, share in zip(moves, filter(None, mix), strict=True)
            ]
        is_secret = has_a_secret(decision._asked)
        seen = situation(engine.game, decision) if is_secret else "; ".join(map(written, decision.seen))
        first.append(BestMove(decision.player, position, seen, moves))
    return first, len(met)
