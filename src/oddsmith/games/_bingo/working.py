"""Bingo's shortcuts, explained."""

import math
from collections.abc import Iterator
from fractions import Fraction

from oddsmith._exact.steps import Ratio, Step, reducing, rows
from oddsmith._questions.syntax import Query
from oddsmith.games._bingo.counting import Layout

_MOST_ROWS = 22


def method(layout: Layout, cards: int, limit: int | None, query: Query) -> Iterator[Step]:
    """The steps behind a question about so many cards."""
    squares, numbers = len(layout.squares), layout.numbers
    if limit is None or query.names & {"bingo", "winners"}:
        possible = [covered for covered, chance in enumerate(layout.bingo_with) if chance]
        listed = possible[: min(_MOST_ROWS, layout.bingo_with.index(Fraction(1)) - possible[0] + 1)]
        ratios = (Ratio(int(layout.bingo_with[m] * math.comb(squares, m)), math.comb(squares, m)) for m in listed)
        yield Step(
            "When a card has a Bingo",
            f"A card has {squares} numbers. Of all the ways to cover m of them, count those that complete one of its "
            f"{len(layout.lines)} winning lines: add the ways for each line, take away those for each pair of lines, "
            "add back those for each three, and so on. This is inclusion and exclusion.",
            rows(
                ("Squares covered", "Ways with a Bingo, out of all ways"),
                *((str(m), reducing(ratio)) for m, ratio in zip(listed, ratios, strict=True)),
            ),
        )
    if cards > 1:
        yield Step(
            "Many cards hear the same calls",
            "So they are not independent, and 1 − (1 − p)ⁿ would be wrong. But once it is known how many numbers of "
            "each column are out, random cards are independent. For each such count, find one card's chance q of "
            f"having no Bingo, as above. Then all {cards:,} have none with chance q to the power {cards:,}.",
        )
        yield Step("Add up", "Weigh each count by its chance, to get the chance of no Bingo yet after each call.")
        return
    calls = "k" if limit is None else limit
    yield Step(
        "How many squares the calls cover",
        f"Any {calls} of the {numbers} numbers are as likely to be called as any other {calls}. Choose m from the "
        "card's numbers and the rest from the others. C(n, r) is the number of ways to choose r things from n.",
        lines=(
            (
                "P(m covered)",
                "=",
                f"C({squares}, m)",
                "×",
                f"C({numbers - squares}, {calls} − m)",
                "÷",
                f"C({numbers}, {calls})",
            ),
        ),
    )
    if limit is None or query.names & {"bingo", "winners"}:
        yield Step(
            "Add up",
            "The chance that the first Bingo comes on one call is then the step from the call before."
            * (limit is None),
            lines=((f"P(a Bingo within {calls} calls)", "=", "Σ", "P(m covered)", "×", "P(a Bingo with m covered)"),),
        )
