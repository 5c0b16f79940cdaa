"""The rules of Spies."""

from dataclasses import field
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Annotated, Literal, NamedTuple

from oddsmith import Decision, End, Game, Table, maximize, strategy

Posts = tuple[int, ...]
"""The entrance at which each guard stands, in the order of COLOURS."""
COLOURS = ("red", "green", "blue", "yellow", "purple", "orange", "pink", "brown", "grey", "black", "white", "teal")


class Position(NamedTuple):
    step: Annotated[int, "Steps that the spy has taken"]
    spy: Annotated[int, "The spy’s column"]
    guards: Annotated[Posts, "Where the guards stand"]
    mover: Annotated[Literal["spy", "guards"], "Who moves next"]


class BothMoves(NamedTuple):
    spy: int
    guards: Posts


class SpiesRules(Game):
    """A spy steps towards a wall and must slip through an entrance, while dice move the guards along it."""

    entrances: Annotated[int, (1, 40), "Entrances in the wall, numbered from 0"] = 7
    guards: Annotated[Posts, (0, None), "The entrances at which the guards start"] = (1, 3, 5)
    steps: Annotated[int, (1, 40), "Steps that the spy takes to reach the wall"] = 3
    follow: Annotated[bool, "A guard may step into an entrance that another is leaving"] = False
    variation: Annotated[bool, "A second player commands the guards, after seeing the dice"] = False
    secret: Annotated[bool, "No dice: the spy and one guard move at once, in secret"] = field(
        default=False, metadata={"extra": True}
    )

    players = ("spy", "guards")
    goal = maximize("enters")

    def start(self, table: Table) -> Position:
        return Position(step=0, spy=self.entrances // 2, guards=self.guards, mover="spy")

    def turn(self, state: Position, table: Table) -> Position | End:
        step, spy, guards, mover = state
        if mover == "spy":
            columns = [column for column in (spy - 1, spy, spy + 1) if 0 <= column < self.entrances]
            if step + 1 == self.steps:
                columns = [column for column in columns if column not in guards]
            if not columns:
                return self._end(None, guards)
            prompt = f"Step {step + 1} of {self.steps}: to which column?"
            column = table.choose("spy", columns, hidden=self.secret, prompt=prompt)
            if self.secret:
                return self._guards_guess(step + 1, column, guards, table)
            return Position(step + 1, column, guards, "guards")
        dice = table.dice(len(guards), prompt=self._dice_order)
        wanted = targets(guards, dice, self.entrances)
        last = step == self.steps
        rolled = wanted if last else blocked(guards, wanted, self.follow)
        if self.variation:
            options = (rolled, *(() if last else one_let_in(guards, wanted, self.follow)), *self._extras(state, dice))
            rolled = table.choose("guards", options, prompt="Where do the guards go?")
        return self._end(spy, rolled) if last else Position(step, spy, rolled, "spy")

    def _guards_guess(self, step: int, spy: int, guards: Posts, table: Table) -> Position | End:
        """The guards choose without knowing the spy's step, and then both moves are shown."""
        posts = table.choose("guards", one_step(guards, self.entrances), hidden=True, prompt="Which guard moves?")
        table.show(BothMoves(spy, posts))
        return self._end(spy, posts) if step == self.steps else Position(step, spy, posts, "spy")

    @cached_property
    def _dice_order(self) -> str:
        return f"There is one for each guard, in this order: {', '.join(COLOURS[: len(self.guards)])}"

    def _extras(self, state: Position, dice: tuple[int, ...]) -> tuple[Posts, ...]:
        """What triples and doubles allow in the variation."""
        if len(set(dice)) == 1:
            return blockade(state.spy, self.entrances)
        for first, second in combinations(range(3), 2):
            if dice[first] == dice[second]:
                return dashes(state.guards, first, self.entrances) + dashes(state.guards, second, self.entrances)
        return ()

    def _end(self, entrance: int | None, guards: Posts) -> End:
        enters = entrance is not None and entrance not in guards
        by_colour = dict(zip(COLOURS, guards, strict=False))
        return End(enters=enters, entrance=entrance, **by_colour, posts=tuple(sorted(guards)))

    @strategy(player="spy")
    def edge(self, decision: Decision) -> dict[int, int]:
        """Head for the nearer end of the wall, and finish at the free entrance with the fewest guards next to it."""
        return self._heading(decision, 1)

    @strategy(player="spy")
    def middle(self, decision: Decision) -> dict[int, int]:
        """Keep to the middle, and finish at the free entrance with the fewest guards next to it."""
        return self._heading(decision, -1)

    def _heading(self, decision: Decision, outwards: int) -> dict[int, int]:
        last = decision.state.step + 1 == self.steps

        def merit(column: int) -> tuple[int, int]:
            near = neighbours(column, decision.state.guards) if last else 0
            return -near, outwards * abs(2 * column - (self.entrances - 1))

        return {column: merit(column) == max(map(merit, decision.options)) for column in decision.options}

    @property
    def results(self) -> dict[str, str]:
        return {
            "enters": "The spy gets in",
            "entrance": "Where the spy reached the wall",
            **{colour: f"Where the {colour} guard ends up" for colour in COLOURS[: len(self.guards)]},
            "posts": "Where the guards end up, colours aside",
        }


def targets(guards: Posts, dice: tuple[int, ...], entrances: int) -> Posts:
    """1-2 is one entrance left, 3-4 is stay and 5-6 is one right. A guard who would leave the wall stays."""
    return tuple(
        [min(max(post + (die - 1) // 2 - 1, 0), entrances - 1) for post, die in zip(guards, dice, strict=True)]
    )


@lru_cache(maxsize=50_000)
def blocked(guards: Posts, wanted: Posts, follow: bool) -> Posts:
    """Where the guards end up when no two may share an entrance.

    Two who want the same entrance both stay, and so do two who would swap. So does one who wants an entrance that
    holds a guard; with `follow`, only if that guard ends up staying.
    """
    moves = dict(zip(guards, wanted, strict=True))
    staying = {
        post
        for post, target in moves.items()
        if wanted.count(target) > 1 or moves.get(target) == post or (target in guards and not follow)
    }
    while held := {post for post, target in moves.items() if target in staying} - staying:
        staying |= held
    return tuple([post if post in staying else target for post, target in moves.items()])


@lru_cache(maxsize=50_000)
def one_let_in(guards: Posts, wanted: Posts, follow: bool) -> tuple[Posts, ...]:
    """The variation: of two guards who want the same free entrance, either may take it while the other stays."""
    return tuple(
        blocked(guards, moved(wanted, waits, guards[waits]), follow)
        for pair in combinations(range(len(guards)), 2)
        if wanted[pair[0]] == wanted[pair[1]] and wanted[pair[0]] not in guards
        for waits in pair
    )


def blockade(spy: int, entrances: int) -> tuple[Posts, ...]:
    """The variation, on three equal faces: green faces the spy, with red and blue on either side, if there is room."""
    return ((spy - 1, spy, spy + 1),) if 0 < spy < entrances - 1 else ()


@lru_cache(maxsize=50_000)
def dashes(guards: Posts, guard: int, entrances: int) -> tuple[Posts, ...]:
    """The variation, on two equal faces: one of those guards goes any distance, but not onto or past another."""
    post = guards[guard]
    left = max([other for other in guards if other < post], default=-1)
    right = min([other for other in guards if other > post], default=entrances)
    return tuple(moved(guards, guard, target) for target in range(left + 1, right) if target != post)


def one_step(guards: Posts, entrances: int) -> list[Posts]:
    """With secret moves: all stay, or one guard steps to a free entrance beside his own."""
    options = [guards]
    for guard, post in enumerate(guards):
        free = [target for target in (post - 1, post + 1) if 0 <= target < entrances and target not in guards]
        options += [moved(guards, guard, target) for target in free]
    return options


def moved(guards: Posts, guard: int, target: int) -> Posts:
    """The same posts, with one guard somewhere else."""
    return (*guards[:guard], target, *guards[guard + 1 :])


def neighbours(entrance: int, guards: Posts) -> int:
    """How many guards are one step from an entrance."""
    return sum(abs(post - entrance) == 1 for post in guards)
