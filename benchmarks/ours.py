"""Each task in Oddsmith, through its public interface. A task takes its size, and gives its answer."""

from collections import Counter
from typing import NamedTuple

from boards import grids, jumps

from oddsmith import End, Game, Table, ask, maximize, minimize, simulate, solve
from oddsmith.games import Bingo, Craps, Ladders, Pig, RowCall, Spies


def craps(games: int, workers: int = 1) -> object:
    sample = simulate(Craps(), games, seed=1, workers=workers)
    return [sample.ask(question).value for question in ("P(win)", "E(rolls)")]


def craps_on_two_workers(games: int) -> object:
    return craps(games, 2)


def bingo(games: int) -> object:
    return simulate(Bingo(), games, seed=1).ask("E(calls)").value


class Scores(NamedTuple):
    mover: int = 0
    mine: int = 0
    theirs: int = 0
    pot: int = 0


class OpenPig(Game):
    """Pig as OpenSpiel has it, in which a player may hold before rolling. That changes how random players fare."""

    players = ("first", "second")

    def start(self, table: Table) -> Scores:
        return Scores()

    def turn(self, state: Scores, table: Table) -> Scores | End:
        mover, mine, theirs, pot = state
        if table.choose(self.players[mover], ("roll", "hold")) == "hold":
            return Scores(1 - mover, theirs, mine + pot, 0)
        die = table.roll()
        if die == 1:
            return Scores(1 - mover, theirs, mine, 0)
        return End(win=mover == 0) if mine + pot + die >= 100 else Scores(mover, mine, theirs, pot + die)


def random_pig(games: int) -> object:
    return simulate(OpenPig(), games, seed=1).ask("P(win)").value


def ladders(squares: int) -> object:
    answer = ask(Ladders(squares=squares, jumps=jumps(squares)), "E(turns)")
    return answer.fraction or answer.value


class Solitaire(Game):
    """Pig for one player, who wants to reach the target in the fewest turns."""

    target: int = 100

    goal = minimize("turns")

    def start(self, table: Table) -> tuple[int, int]:
        table.tally("turns")
        return 0, 0

    def turn(self, state: tuple[int, int], table: Table) -> tuple[int, int] | End:
        score, pot = state
        if pot and table.choose("player", ("roll", "hold")) == "hold":
            table.tally("turns")
            return score + pot, 0
        die = table.roll()
        if die == 1:
            table.tally("turns")
            return score, 0
        return End() if score + pot + die >= self.target else (score, pot + die)


def solitaire_pig(target: int) -> object:
    answer = ask(Solitaire(target), "E(turns)")
    return answer.fraction or answer.value


def best_pig(target: int) -> object:
    answer = ask(Pig(target), "P(win)")
    assert answer.error is not None and answer.error < 1e-9
    return answer.value


class LeHer(Game):
    """Each has one card. The first may force a swap, the second may then cut a new card, and a king stops either."""

    ranks: int = 13

    players = ("first", "second")
    goal = maximize("win")

    def turn(self, state: object, table: Table) -> End:
        deck = Counter(dict.fromkeys(range(1, self.ranks + 1), 4))
        first, second = table.draw(deck, 2, hidden=True)
        deck.subtract([first, second])
        table.show(first, to="first")
        table.show(second, to="second")
        if table.choose("first", ("keep", "swap")) == "swap" and second != self.ranks:
            first, second = second, first
            table.show((first, second))
        if table.choose("second", ("keep", "cut")) == "cut" and (cut := table.pick(deck)) != self.ranks:
            second = cut
        return End(win=first > second)


def le_her(ranks: int) -> object:
    answer = ask(LeHer(ranks), "P(win)")
    assert answer.kind == "exact"
    return answer.value


class Climbers(NamedTuple):
    is_reds_turn: bool = True
    red: int = 0
    blue: int = 0
    rope: int = 0


class Climb(Game):
    """Climb by a die until you make camp. A 3 is a fall back to your camp, and a camp on a tenth ledge gains a step."""

    top: int = 100

    players = ("red", "blue")
    goal = maximize("red_wins")

    def start(self, table: Table) -> Climbers:
        return Climbers()

    def turn(self, state: Climbers, table: Table) -> Climbers | End:
        player = "red" if state.is_reds_turn else "blue"
        height = getattr(state, player) + state.rope
        passed = state._replace(is_reds_turn=not state.is_reds_turn, rope=0)
        if state.rope > 0 and table.choose(player, ["climb", "camp"]) == "camp":
            return passed._replace(**{player: min(height + (height % 10 == 0), self.top - 1)})
        die = table.roll()
        if die == 3:
            return passed
        if height + die >= self.top:
            return End(red_wins=state.is_reds_turn)
        return state._replace(rope=state.rope + die)


def best_climb(top: int) -> object:
    answer = ask(Climb(top), "P(red_wins)")
    assert answer.error is not None and answer.error < 1e-9
    return answer.value


def spies(steps: int) -> object:
    return solve(Spies(variation=True, steps=steps)).theory.fraction


def row_call(boards: int) -> object:
    return [int(ask(RowCall(board=board), "E(margin)").value or 0) for board in grids(boards)][:10]
