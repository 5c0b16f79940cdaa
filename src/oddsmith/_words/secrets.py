"""What is said about games with secrets: the notes on an answer, and why a mix is best."""

DEPENDS_ON_THE_MIX = (
    "This answer depends on which best strategy is played, and there are several that are equally safe. Oddsmith plays "
    "the one that gains most from random moves, and if that still leaves a choice, the most even one."
)
MAY_DEPEND_ON_THE_MIX = (
    "There are several best strategies that are equally safe, and this answer may depend on which one is played."
)


def second_sees_first(first: str, second: str, *, is_a_sheet: bool) -> str:
    cure = f'write "{first} secretly chooses from …" and the same for {second}'
    return (
        f"{first} chooses and then {second} does, so {second} sees the move that {first} has made. If they are meant "
        f"to choose at the same time, {cure if is_a_sheet else 'give both of those calls `hidden=True`'}."
    )
