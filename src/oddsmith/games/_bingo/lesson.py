"""The paper's three questions, for one card and for a class."""

from oddsmith import Question

_CLASS = 30


def questions(numbers: int, squares: int, cards: int, limit: int | None, dealt: bool) -> list[Question]:
    """The paper asks about 35 of the 75 numbers; other sizes get the same share."""
    many = [Question("P(winners > 1)", label="Two or more cards have a Bingo")] if cards > 1 else []
    if limit is not None:
        return [
            Question("P(bingo)", label=f"A Bingo within {limit} calls"),
            *many,
            Question("Dist(covered)", label=f"Squares covered after {limit} calls"),
        ]
    late, early, half = round(numbers * 35 / 75), round(numbers * 20 / 75), squares // 2
    calls = early if cards >= 10 else late
    asked = [
        Question("E(calls)", label="Mean calls to a Bingo"),
        Question(f"P(calls <= {calls})", label=f"A Bingo within {calls} calls"),
        Question(f"P(covered = {half})", label=f"{half} squares covered after {late} calls", rules={"limit": late}),
        *many,
    ]
    if cards == 1 and dealt:
        for text, label in (
            ("E(calls)", "mean calls to the first Bingo"),
            (f"P(calls <= {early})", f"a Bingo within {early} calls"),
            ("P(winners > 1)", "a tie"),
        ):
            asked.append(Question(text, label=f"A class of {_CLASS}: {label}", rules={"cards": _CLASS}))
    return asked
