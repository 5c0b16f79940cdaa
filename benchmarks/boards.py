"""The boards that both sides are given."""

from random import Random


def jumps(squares: int) -> tuple[tuple[int, int], ...]:
    """A ladder or snake, of up to 60 squares, on every fifth square or so."""
    random = Random(1)
    feet = sorted(random.sample(range(1, squares), squares // 5))
    return tuple((foot, min(squares, max(1, foot + random.randint(-60, 60)))) for foot in feet)


def grids(count: int, size: int = 4) -> list[tuple[tuple[int, ...], ...]]:
    """Row Call boards with cells from 1 to 10."""
    random = Random(1)
    return [tuple(tuple(random.randint(1, 10) for _ in range(size)) for _ in range(size)) for _ in range(count)]
