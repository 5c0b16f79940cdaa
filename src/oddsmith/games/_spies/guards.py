"""Where a roll of the dice can take the guards."""

from functools import lru_cache
from itertools import combinations

Posts = tuple[int, ...]
"""The entrance at which each guard stands, in the order of COLOURS."""
COLOURS = ("red", "green", "blue", "yellow", "purple", "orange", "pink", "brown", "grey", "black", "white", "teal")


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


def moved(guards: Posts, guard: int, target: int) -> Posts:
    """The same posts, with one guard somewhere else."""
    return (*guards[:guard], target, *guards[guard + 1 :])


def neighbours(entrance: int, guards: Posts) -> int:
    """How many guards are one step from an entrance."""
    return sum(abs(post - entrance) == 1 for post in guards)
