"""The Row Call board, drawn."""

from oddsmith import View


def scores(view: View, penalty: int) -> tuple[int, int] | None:
    """A's and B's points, if the tallies go back to the first move."""
    state, margin = view.state, view.tallies.get("margin", 0)
    if view.tallies.get("moves", 0) != len(state.taken):
        return None
    both = sum(map(state.worth, state.taken)) - (penalty if view.results else 0)
    return (both + margin) // 2, (both - margin) // 2


def in_text(view: View, penalty: int) -> str:
    """A cell in reach is in brackets, the last one taken is @, and the others taken are dots."""
    state = view.state
    columns, options = len(state.board[0]), view.decision.options if view.decision else ()
    width = max(len(str(value)) for row in state.board for value in row)

    def square(cell: int) -> str:
        text = "@" if cell == state.last else "." if cell in state.taken else str(state.worth(cell))
        return f"[{text:>{width}}]" if cell in options else f" {text:>{width}} "

    lines = [" ".join(square(row * columns + at) for at in range(columns)).rstrip() for row in range(len(state.board))]
    if state.taken and (points := scores(view, penalty)):
        lines.append(f"A has {points[0]}, B has {points[1]}.")
    if view.results:
        margin = view.results["margin"]
        outcome = f"{'A' if margin > 0 else 'B'} wins by {abs(margin)}" if margin else "It is a draw"
        lines.append(f"{view.results['trapped']} is trapped, which costs {penalty}. {outcome}.")
    return "\n".join(lines)
