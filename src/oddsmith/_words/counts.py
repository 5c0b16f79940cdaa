"""A number of things."""


def counted(number: int, thing: str) -> str:
    """`1 game`, `100,000 games`."""
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"
