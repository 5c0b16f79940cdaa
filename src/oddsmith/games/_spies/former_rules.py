"""The turn of Spies from before it had secret moves. It is never run: stored copies of the game are known by it."""

from oddsmith import End, Table
from oddsmith.games._spies.rules import Position, SpiesRules, blocked, one_let_in, targets


class FormerRules(SpiesRules):
    """Do not change this. If the rules with dice ever change, delete it."""

    def turn(self, state: Position, table: Table) -> Position | End:
        step, spy, guards, mover = state
        if mover == "spy":
            columns = [column for column in (spy - 1, spy, spy + 1) if 0 <= column < self.entrances]
            if step + 1 == self.steps:
                columns = [column for column in columns if column not in guards]
            if not columns:
                return self._end(None, guards)
            column = table.choose("spy", columns, prompt=f"Step {step + 1} of {self.steps}: to which column?")
            return Position(step + 1, column, guards, "guards")
        dice = table.dice(len(guards), prompt=self._dice_order)
        wanted = targets(guards, dice, self.entrances)
        last = step == self.steps
        rolled = wanted if last else blocked(guards, wanted, self.follow)
        if self.variation:
            options = (rolled, *(() if last else one_let_in(guards, wanted, self.follow)), *self._extras(state, dice))
            rolled = table.choose("guards", options, prompt="Where do the guards go?")
        return self._end(spy, rolled) if last else Position(step, spy, rolled, "spy")
