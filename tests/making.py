"""Small games that many tests share."""

from typing import NamedTuple

from oddsmith import End, Game, maximize


def game(turn, start=None, **declared):
    """A game from a function of (state, table), starting at 0 unless `start` says otherwise."""
    members = {
        "turn": lambda _, state, table: turn(state, table),
        "start": lambda _, table: start(table) if start else 0,
    }
    return type("Made", (Game,), members | declared)()


def experiment(outcome, **declared):
    """A game of one step, whose result `x` is a function of the table."""
    return game(lambda _, table: End(x=outcome(table)), **declared)


class Scores(NamedTuple):
    mover: int = 0
    mine: int = 0
    theirs: int = 0
    pot: int = 0


class Pig(Game):
    target: int = 10

    players = ("first", "second")
    goal = maximize("win")

    def start(self, table):
        return Scores()

    def turn(self, state, table):
        mover, mine, theirs, pot = state
        if table.choose(self.players[mover], ("roll", "hold")) == "hold":
            return Scores(1 - mover, theirs, mine + pot)
        die = table.roll()
        if die == 1:
            return Scores(1 - mover, theirs, mine)
        if mine + pot + die >= self.target:
            return End(win=mover == 0)
        return Scores(mover, mine, theirs, pot + die)
