"""Best play: the value of the goal at every position, and of each move at any decision.

The goal, times its sign, is split into parts that `solver` can take:

    goal = endless score + Σ factor × tally + payoff at the end.

The first is what a game that never ends scores apart from its tallies. The sum is a reward on each edge. With the sign
in it, the first player always maximizes and the second always minimizes.

The graph keeps no record of which move an edge stands for. So to value a move, its turn is listed again, and the values
of the positions that it leads to are averaged back up through the turn's tree. In a turn with secrets, that is the
tree that one player faces, with the other's strategy as part of chance.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from cachetools import FIFOCache

from oddsmith._errors import NoTheory
from oddsmith._exact.amounts import Amount, Interval, Unlimited, ends_of
from oddsmith._exact.bounds import Bounds
from oddsmith._exact.chains import DOWN, UP, Endless, NoLimit, absorbing
from oddsmith._exact.explorer import Explorer
from oddsmith._exact.float_errors import float_slack
from oddsmith._exact.goals import need_a_value
from oddsmith._exact.graph import Gain, Graph
from oddsmith._exact.meter import Meter, TooMuchWork
from oddsmith._exact.polynomials import Undecided, terms_of, unknown
from oddsmith._exact.secrets.turns import Mix, SecretTurn
from oddsmith._exact.secrets.values import MixesByNode, SecretValues
from oddsmith._exact.solver import Solution
from oddsmith._exact.turn_tree import Branch, Fork, Listing
from oddsmith._questions.evaluation import evaluate, in_endless_play
from oddsmith._questions.syntax import Expression
from oddsmith._rules.faults import unrepeatable
from oddsmith._rules.setup import CARRIED, Setup
from oddsmith._rules.strategies import Decision, recall
from oddsmith._rules.turns import Outcome, Position
from oddsmith._rules.weights import whole_weights
from oddsmith._values import Number
from oddsmith._words import no_theory

_REMEMBERED_TURNS, _REMEMBERED_CHOICES = 500, 200_000
_OFF_THE_GRAPH = -1
_FINEST_SPINNER = 2**31
"""A mix that no exact answer rests on is played to this many parts, since the kernel cannot simulate a finer one."""


class Worth(NamedTuple):
    """What a move is worth to the first player, who always maximizes here. `fate` is as in `chains`."""

    drift: Number
    mean: Amount
    fate: int = 0


class Plan:
    """The solved graph of an Explorer. Players without seats in it play their best."""

    def __init__(self, explorer: Explorer, goal: Expression, like: "Plan | None" = None) -> None:
        """Given the plan for the same game to be `like`, this one plays other mixes that are just as good."""
        self.explorer, self.goal = explorer, goal
        self.setup: Setup = explorer.setup
        self.graph = graph = explorer.graph
        assert self.setup.goal is not None
        self._sign = self.setup.goal.sign
        self._turns: FIFOCache[int, dict[Hashable, Fork] | SecretTurn] = FIFOCache(_REMEMBERED_TURNS)
        self._chosen: FIFOCache[Hashable, list[int]] = FIFOCache(_REMEMBERED_CHOICES)
        self._played: FIFOCache[tuple[int, int], Mix] = FIFOCache(_REMEMBERED_TURNS)
        self._factors, self._endless_score, payoffs = self._scoring()
        self.solution: Solution | None = None
        """None if best play could only be bounded."""
        self._bounds: Bounds | SecretValues
        self.secrets: SecretValues | None = like.secrets if like else None
        self.mixes: MixesByNode = {}
        if explorer.secret_turns:
            gains = [self.reward(gain) for gain in graph.gains]
            self._bounds = self.secrets = self.secrets or SecretValues(explorer, self._node_of, gains, payoffs)
            self.mixes = self.secrets.other_mixes if like else self.secrets.mixes
            if not self.secrets.is_exact:
                return
            self.graph = graph = self.secrets.as_played(self.mixes)  # It has the same values, and no secrets.
        rewards = graph.per_edge(self.reward)
        # Floats such as log(6) in the goal cannot prove a tie, any more than solving in floats can.
        if not (slack := float_slack(goal, graph)):
            with suppress(TooMuchWork):
                self.solution = Solution(graph, rewards, payoffs, Meter(self.setup.budget.work))
        if self.solution is None:
            loose = {node: Interval(-slack, slack) + payoff for node, payoff in payoffs.items()} if slack else payoffs
            self._bounds = Bounds(graph, rewards, loose, self.setup.budget.work)

    def _scoring(self) -> tuple[dict[str, Number], Number, dict[int, Number]]:
        """The goal as a weighted sum of the tallies, a constant, and a further amount at each end."""
        setup, graph, goal = self.setup, self.graph, self.goal
        tallies = goal.names & self.explorer.schema.tallies
        unknowns = {name: unknown(name) for name in tallies}
        try:
            endless = terms_of(evaluate(in_endless_play(goal, tallies), unknowns) * self._sign)
        except (NoTheory, Undecided):
            endless = {(CARRIED,): 1}  # It depends on the tallies, in a way that is no sum.
        if setup.carried and endless.keys() - {()}:  # The totals are in the positions, and count only at an end.
            if graph.can_go_on_for_ever():
                raise NoTheory(no_theory.GOAL_IN_ENDLESS_PLAY)
            endless = {}
        base = endless.get((), 0)
        payoffs = {}
        for node in graph.ends:
            fields = {name.removeprefix(CARRIED): value for name, value in graph.label[node].results.items()}
            payoffs[node] = terms_of(need_a_value(setup, goal, unknowns | fields) * self._sign).get((), 0) - base
        return {monomial[0]: factor for monomial, factor in endless.items() if monomial}, base, payoffs

    def reward(self, gain: Gain) -> Number:
        """What some tallies add to the first player's aim."""
        return sum(factor * gain.get(name, 0) for name, factor in self._factors.items())

    @cached_property
    def chain(self) -> Graph:
        """The game as it goes when the best moves are played, ties being split evenly."""
        if self.solution is None:
            raise NoTheory(
                no_theory.MIXES_BOUND_ONLY_THE_GOAL if self.secrets else no_theory.FLOATS_BOUND_ONLY_THE_GOAL
            )
        return absorbing(self.graph.restricted(self.solution.best_edges))

    @cached_property
    def _fates(self) -> Mapping[int, int]:
        """Where endless best play takes the goal without limit, from each node at which it does."""
        graph, solution = self.graph, self.solution
        if solution is None or not self._factors or not solution.may_stay:
            return {}
        chain = graph.restricted(solution.best_edges, range(len(graph)))
        fates: dict[int, int] = {}
        for nodes in chain.components:
            fate = 0
            if chain.is_closed(nodes):
                fate = Endless(chain, nodes).fate(self._factors, solution.meter)
            elif fates:
                for node in nodes:
                    for edge in chain.edges(node):
                        fate |= fates.get(chain.target[edge], 0)
            if fate:
                fates.update(dict.fromkeys(nodes, fate))
        return fates

    def _worth_of_node(self, node: int) -> Worth:
        if self.solution is None:
            return Worth(0, self._bounds[node])
        return Worth(self.solution.drift[node], self.solution.mean[node], self._fates.get(node, 0))

    def goal_mean(self, worth: Worth | None = None) -> Unlimited:
        """The goal's mean from the root, or with a given worth. It may be infinite."""
        worth = worth or self._worth_of_node(0)
        if worth.fate == UP | DOWN:
            raise NoLimit
        if worth.fate:
            return (math.inf if worth.fate == UP else -math.inf) * self._sign
        return (worth.mean + self._endless_score) * self._sign

    def covers(self, position: Position) -> bool:
        """Whether the graph has this position."""
        return self.explorer.find(position) is not None

    def worths(self, decision: Decision) -> list[Worth]:
        """The worth of each option, as far as the player who decides can know it."""
        if exits := self.explorer.exits(decision):
            worths = [self.worth_of_exit(node, gain) for node, gain in exits.edges]
            return [worth._replace(mean=worth.mean + self.reward(exits.tallies)) for worth in worths]
        turn = self.turn_at(decision._position)
        if isinstance(turn, SecretTurn):
            other = 1 - self.setup.players.index(decision.player)
            fork: Fork | None = turn.faced_from(decision, self.mix_in(turn, other))
        else:
            fork = turn.get(recall(decision))
        if fork is None:
            raise unrepeatable()
        return [self._worth_of_branch(branch) for branch in fork.branches]

    def turn_at(self, position: Position) -> dict[Hashable, Fork] | SecretTurn:
        """A turn's decisions. The turn is listed again, which costs less than keeping every turn."""
        node = self.explorer.find(position)
        if node is None:
            raise unrepeatable()
        if self.secrets and node in self.secrets.turns:
            return self.secrets.turns[node]
        if node not in self._turns:
            listing = Listing(self.setup, {})
            listing.tree(position, self._node_of, self.explorer.gain)
            if listing.has_secrets(position):
                self._turns[node] = SecretTurn(self.setup, position, self._node_of, self.explorer.gain)
            else:
                self._turns[node] = {recall(fork.decision): fork for fork in listing.forks}
        return self._turns[node]

    def mix_in(self, turn: SecretTurn, seat: int) -> Mix:
        """How a player plays a turn with secrets, whether by this plan or by a strategy of their own."""
        if turn.node in self.mixes:
            return self.mixes[turn.node][seat]
        if (key := (turn.node, seat)) not in self._played:
            weigh = self.explorer.listing.seats.get(self.setup.players[seat], self.weights)
            self._played[key] = turn.played_by(seat, weigh) if weigh else turn.at_random(seat)
        return self._played[key]

    def worth_of_exit(self, node: int, gain: int) -> Worth:
        """The worth of going on to a node with some gain."""
        if node == _OFF_THE_GRAPH:
            raise unrepeatable()
        worth = self._worth_of_node(node)
        return worth._replace(mean=worth.mean + self.reward(self.graph.gains[gain])) if gain else worth

    def _node_of(self, outcome: Outcome) -> int:
        node = self.explorer.find(outcome)
        # Only a move that a seated player never makes leads off the graph.
        return _OFF_THE_GRAPH if node is None else node

    def weights(self, decision: Decision) -> list[int]:
        """This plan as a seat: 1 for each best move and 0 for the rest, or in a turn with secrets its mix."""
        key = self.explorer.find(decision._position), recall(decision)
        try:
            return self._chosen[key]
        except KeyError:
            pass
        if mix := self.mix(decision):
            chosen = list(whole_weights(mix))
            if self.solution is None and sum(chosen) > _FINEST_SPINNER:
                chosen = [math.ceil(chance * _FINEST_SPINNER) for chance in mix]
        elif self._is_unforeseen(decision):
            chosen = [1] * len(decision.options)
        else:
            chosen = self.ties(decision.player, self.worths(decision))
        self._chosen[key] = chosen
        return chosen

    def _is_unforeseen(self, decision: Decision) -> bool:
        """Whether a decision has secrets, and the other player's strategy never leads to it. Any move will then do."""
        if self.explorer.merges_paths:  # Which it does only in a game with no secrets.
            return False
        turn = self.turn_at(decision._position)
        other = 1 - self.setup.players.index(decision.player)
        return isinstance(turn, SecretTurn) and not turn.can_lead_to(decision, self.mix_in(turn, other))

    def mix(self, decision: Decision) -> list[Number] | None:
        """The chance of each option, if this plan is for both players and the decision's turn has secrets."""
        if not self.secrets or not (turn := self.secrets.turns.get(self._node_of(decision._position))):
            return None
        seat, choice = turn.find(decision)
        return [self.mixes[turn.node][seat][line] for line in choice.lines]

    def ties(self, player: str, worths: Sequence[Worth]) -> list[int]:
        """1 for each worth that no other is certainly better than, for this player."""
        sign = -1 if self.setup.players.index(player) else 1
        spans = [sorted((worth.drift * sign, end * sign) for end in ends_of(worth.mean)) for worth in worths]
        assured = max(low for low, _ in spans)  # What some move is sure to be worth.
        return [int(high >= assured) for _, high in spans]

    def _worth_of_branch(self, branch: Branch) -> Worth:
        parts = []
        for (target, gain, bottom), top in branch.items():
            worth = self._worth_of_fork(target) if isinstance(target, Fork) else self.worth_of_exit(target, gain)
            parts.append((Fraction(top, bottom), worth))
        return _blend(parts)

    def _worth_of_fork(self, fork: Fork) -> Worth:
        decision, seats = fork.decision, self.explorer.listing.seats
        if decision.player in seats:
            seat = seats[decision.player]
            weighted = zip(seat(decision) if seat else [1] * len(fork.branches), fork.branches, strict=True)
            return _blend([(weight, self._worth_of_branch(branch)) for weight, branch in weighted if weight])
        worths = [self._worth_of_branch(branch) for branch in fork.branches]
        if self.solution is None:
            pick = min if self.setup.players.index(decision.player) else max
            lows, highs = zip(*(ends_of(worth.mean) for worth in worths), strict=True)
            return Worth(0, Interval(pick(lows), pick(highs)))
        ties = self.ties(decision.player, worths)
        return _blend([(1, worth) for tie, worth in zip(ties, worths, strict=True) if tie])


def _blend(parts: Sequence[tuple[Number, Worth]]) -> Worth:
    """The weighted average of some worths."""
    if len(parts) == 1:
        return parts[0][1]
    total = Fraction(sum(weight for weight, _ in parts))
    drift: Number = 0
    mean: Amount = 0
    fate = 0
    for weight, worth in parts:
        drift += worth.drift * weight
        mean += worth.mean * weight
        fate |= worth.fate
    return Worth(drift / total, mean / total, fate)
