"""Puts the spy's best moves, as the solver found them, into words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from oddsmith import Decision
from oddsmith.games._spies.board import move_in_words
from oddsmith.games._spies.rules import neighbours
from oddsmith.lessons import in_words

_MOST_EXCEPTIONS = 12
Best = Mapping[Decision, Sequence[int]]


def plan_in_words(best: Best, steps: int) -> Iterator[str]:
    """A line for each step and column, from the best moves at every decision that best play reaches."""
    spys = [decision for decision in best if decision.player == "spy"]
    spys.sort(key=lambda decision: (decision.state.step, decision.state.spy, decision.state.guards))
    if spys:
        yield "The spy's best plan:"
    for step, group in groupby(spys, key=lambda decision: decision.state.step + 1):
        decisions = list(group)
        if step == steps and len(decisions) > 1 and all(_quietest(each) <= set(best[each]) for each in decisions):
            yield f"  Step {step}: take the free entrance with the fewest guards next to it."
            continue
        for column, here in groupby(decisions, key=lambda decision: decision.state.spy):
            yield f"  Step {step}, from column {column}: {_rule(list(here), best)}"


def _quietest(decision: Decision) -> set[int]:
    near = {column: neighbours(column, decision.state.guards) for column in decision.options}
    return {column for column in near if near[column] == min(near.values())}


def _rule(decisions: list[Decision], best: Best) -> str:
    """The move that is most often best, and the guards' positions that call for another."""
    often = Counter(move for decision in decisions for move in best[decision])
    always = [move for move in sorted(often) if often[move] == len(decisions)]
    if always:
        return f"go {' or '.join(move_in_words(decisions[0], move) for move in always)}."
    ((usual, _),) = often.most_common(1)
    rule = f"usually go {move_in_words(decisions[0], usual)}."
    exceptions = [decision for decision in decisions if usual not in best[decision]]
    if len(exceptions) > _MOST_EXCEPTIONS:
        return f"{rule} In {len(exceptions)} of the guards' {len(decisions)} positions another move is better."
    for move in sorted({best[decision][0] for decision in exceptions}):
        posts = ["-".join(map(str, each.state.guards)) for each in exceptions if best[each][0] == move]
        rule += f" But go {move_in_words(decisions[0], move)} if the guards stand at {in_words(posts, 'or')}."
    return rule
