"""What a person's habits would cost them against a player who knew them.

A *situation* is a decision as far as best play cares: what was seen, the options, and their best mix. A *clue* is
something about the round before, such as the person's move in it. Their *habit* in a situation, given a clue, is the
share of each move that they made there. Where they never met it with that clue, their habit without the clue stands
in. A situation that came up only once shows no habit, and gets the best mix. The cost of a round is

    its value with best play  -  its value when the habits meet the best reply to them,

with best play after that round on both sides. It is exact for those habits. But habits are read from few rounds, and a
perfect player seems to have some too, so each cost comes with how often that happens.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from oddsmith._exact.amounts import Amount, Interval, ends_of, total
from oddsmith._exact.float_errors import allowing_for_floats
from oddsmith._exact.plans import Plan
from oddsmith._exact.secrets.turns import Choice, SecretTurn
from oddsmith._exact.theory import Theory, theory_of
from oddsmith._rules.identity import likeness
from oddsmith._rules.strategies import Decision
from oddsmith._sampling.stream import Stream
from oddsmith._values import Number
from oddsmith._views.secret_rounds import Round

PERFECT_PLAYERS = 500
"""How many are simulated, to see how predictable they look."""
_NO_CLUE = None


class _Situation(NamedTuple):
    seen: Hashable
    mix: frozenset[tuple[Hashable, Number]]

    @staticmethod
    def of(decision: Decision, mix: Sequence[Number]) -> "_Situation":
        """The options have no order here, so that the two sides of a symmetrical game share their situations."""
        return _Situation(likeness(decision.seen), frozenset(zip(map(likeness, decision.options), mix, strict=True)))


_Habits = Mapping[tuple[_Situation, Hashable], Counter[Hashable]]
"""How often each move was made in a situation, with a clue."""


class Cost(NamedTuple):
    """The mean cost of a round, the cost of all the rounds, and how many perfect players look as predictable."""

    each_round: Theory
    in_all: Theory
    look_alikes: int


def cost_of_habits(plan: Plan, rounds: Sequence[Round], clues: Sequence[Hashable] | None = None) -> Cost | None:
    """The cost against a player who knows each round's clue; or None if no choice came up twice with the same clue."""
    plain = {key: moves for key, moves in _habits(rounds, [_NO_CLUE] * len(rounds)).items() if moves.total() > 1}
    habits = plain
    if clues:
        habits = {key: moves for key, moves in _habits(rounds, clues).items() if (key[0], _NO_CLUE) in plain}
    if not any(moves.total() > 1 for moves in habits.values()):
        return None
    alike = Counter(
        (plan.explorer.find(each.position), each.player, clues[at] if clues else _NO_CLUE)
        for at, each in enumerate(rounds)
    )
    assert plan.secrets is not None
    costs = []
    for (node, player, clue), times in alike.items():
        assert node is not None
        seat = plan.setup.players.index(player)
        costs.append(_cost_of_round(plan, plan.secrets.turns[node], seat, {**plain, **habits}, clue) * times)
    in_all = total(costs)
    each_round = in_all * Fraction(1, len(rounds))
    theories = (theory_of(allowing_for_floats(each, plan.goal, plan.graph)) for each in (each_round, in_all))
    return Cost(next(theories), next(theories), _look_alikes(habits))


def _habits(rounds: Sequence[Round], clues: Sequence[Hashable]) -> _Habits:
    counts: _Habits = defaultdict(Counter)
    for each, clue in zip(rounds, clues, strict=True):
        for decision, move, mix in each.choices:
            assert mix is not None
            counts[_Situation.of(decision, mix), clue][likeness(move)] += 1
    return counts


def _cost_of_round(plan: Plan, turn: SecretTurn, seat: int, habits: _Habits, clue: Hashable) -> Amount:
    best = plan.mixes[turn.node][seat]

    def weigh(choice: Choice) -> Sequence[Number]:
        decision, mix = choice.fork.decision, [best[line] for line in choice.lines]
        situation = _Situation.of(decision, mix)
        habit = habits.get((situation, clue)) or habits.get((situation, _NO_CLUE))
        return [habit[likeness(move)] for move in decision.options] if habit else mix

    habitual = turn.mix_of(seat, weigh)
    # A turn is worth more if what follows it is, so bounds on what follows give bounds on the turn.
    ends = {exit_: ends_of(plan.worth_of_exit(*exit_).mean) for exit_ in turn.exits}
    low = turn.guarantee(seat, habitual, lambda exit_: ends[exit_][0])
    high = turn.guarantee(seat, habitual, lambda exit_: ends[exit_][1])
    against_the_reply: Amount = low if low == high else Interval(low, high)
    return (plan.worth_of_exit(turn.node, 0).mean - against_the_reply) * (-1 if seat else 1)


def _look_alikes(habits: _Habits) -> int:
    """How many perfect players, in the same situations, stray at least as far from the best mix."""
    cells = []
    for (situation, _clue), counts in habits.items():
        mix = sorted(situation.mix, key=lambda pair: pair[1])  # In an order that no hash decides.
        cells.append(([float(chance) for _, chance in mix], [counts[move] for move, _ in mix]))
    own = sum(_straying(chances, counts) for chances, counts in cells)
    stream = Stream(0)
    others = (
        sum(_straying(chances, _drawn(stream, chances, sum(counts))) for chances, counts in cells)
        for _ in range(PERFECT_PLAYERS)
    )
    return sum(other >= own - 1e-9 for other in others)


def _straying(chances: Sequence[float], counts: Sequence[int]) -> float:
    """Half the G statistic, Σ count × log(count / expected). A move that the mix never makes is infinitely far."""
    pairs = [(count, chance * sum(counts)) for chance, count in zip(chances, counts, strict=True) if count]
    return sum(count * math.log(count / expected) if expected else math.inf for count, expected in pairs)


def _drawn(stream: Stream, chances: Sequence[float], times: int) -> list[int]:
    running = list(accumulate(round(chance * 2**30) for chance in chances))
    counts = Counter(stream.among(running) for _ in range(times))
    return [counts[move] for move in range(len(chances))]
