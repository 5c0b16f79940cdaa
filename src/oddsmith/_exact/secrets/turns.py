"""A turn with secrets, in sequence form (Koller, Megiddo and von Stengel, 1994).

A *choice* is a decision as its player knows it, on all the paths that they cannot tell apart. A *line* is one player's
own moves so far, and is numbered by the last of them; line 0 has no moves. Players forget nothing within a turn, so
each choice follows just one of their lines. A *mix* gives each line the chance of its last move, and the line's *reach*
is the product of those along it. The mean score is then

    Σ over leaves of  chance × reach of the first player's line × reach of the second's × score,

which is linear in each player's reaches.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from oddsmith._exact.turn_tree import Branch, Fork, Listing
from oddsmith._rules.faults import unrepeatable
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, recall
from oddsmith._rules.turns import Outcome, Position
from oddsmith._values import Number

Mix = Sequence[Number]
Exit = tuple[int, int]
"""The node that a turn leads to, and the index of what it adds to the tallies."""


class Choice(NamedTuple):
    """A decision, the player's line before it, and the line that each of its options makes."""

    fork: Fork
    parent: int
    lines: range


class Leaf(NamedTuple):
    """The paths with the same moves and the same exit. `moves` has the seat and the line of each move, in order."""

    moves: tuple[tuple[int, int], ...]
    lines: tuple[int, int]
    exit: Exit
    weight: int


class Part(NamedTuple):
    """Some of a turn: each player's choices, and the leaves that they lead to."""

    choices: tuple[list[Choice], list[Choice]]
    leaves: list[Leaf]


class Scores(NamedTuple):
    """What one player gets from each pair of lines, their own first. Each is a whole number, `scale` times too big."""

    by_lines: Mapping[tuple[int, int], int]
    scale: int


class SecretTurn:
    """The turn at one position. Each player's `choices` come after the ones that they follow."""

    def __init__(
        self,
        setup: Setup,
        position: Position,
        place: Callable[[Outcome], int],
        gain: Callable[[Mapping[str, Number]], int],
    ) -> None:
        self.players, self.node = setup.players, place(position)
        self.choices: tuple[list[Choice], list[Choice]] = ([], [])
        self.sizes = [1, 1]
        """How many lines each player has."""
        self._by_recall: dict[Hashable, Choice] = {}
        listing, by_fork = Listing(setup, {}), dict[Fork, Choice]()
        tops: Counter[tuple[tuple[tuple[int, int], ...], tuple[int, int], Exit, int]] = Counter()
        for outcome in listing.paths(position):
            moves, lines = [], [0, 0]
            taken, top, bottom = listing.moves()
            for fork, option in taken:
                seat = self.players.index(fork.player)
                if fork not in by_fork:
                    by_fork[fork] = self._choice_for(fork, seat, lines[seat])
                lines[seat] = by_fork[fork].lines[option]
                moves.append((seat, lines[seat]))
            tops[tuple(moves), (lines[0], lines[1]), (place(outcome), gain(listing.tallies)), bottom] += top
        self.total = math.lcm(*{bottom for *_, bottom in tops})
        """What the leaves' weights are out of."""
        self.leaves = [Leaf(*key[:3], top * (self.total // key[3])) for key, top in tops.items()]
        self.exits = list(dict.fromkeys(leaf.exit for leaf in self.leaves))

    def _choice_for(self, fork: Fork, seat: int, parent: int) -> Choice:
        if (key := recall(fork.decision)) not in self._by_recall:
            lines = range(self.sizes[seat], self.sizes[seat] + len(fork.branches))
            self.sizes[seat] = lines.stop
            self._by_recall[key] = Choice(fork.blank(), parent, lines)
            self.choices[seat].append(self._by_recall[key])
        return self._by_recall[key]

    def find(self, decision: Decision) -> tuple[int, Choice]:
        """The seat and the choice that a decision belongs to."""
        if (choice := self._by_recall.get(recall(decision))) is None:
            raise unrepeatable()
        return self.players.index(decision.player), choice

    def mix_of(self, seat: int, weigh: Callable[[Choice], Sequence[Number]]) -> Mix:
        """The mix that gives each choice's options these weights."""
        mix: list[Number] = [1]
        for choice in self.choices[seat]:
            total = sum(weights := weigh(choice))
            mix += [Fraction(weight) / total for weight in weights]
        return mix

    def played_by(self, seat: int, strategy: Callable[[Decision], Sequence[Number]]) -> Mix:
        """A strategy's mix. It is not asked about a choice that its own moves never lead to, and may not foresee."""
        taken = {0}

        def weigh(choice: Choice) -> Sequence[Number]:
            if choice.parent not in taken:
                return [1] * len(choice.lines)
            weights = strategy(choice.fork.decision)
            taken.update(compress(choice.lines, weights))
            return weights

        return self.mix_of(seat, weigh)

    def at_random(self, seat: int) -> Mix:
        """The mix in which every option is as likely as any other."""
        return self.mix_of(seat, lambda choice: [1] * len(choice.lines))

    def reach(self, seat: int, mix: Mix) -> list[Number]:
        """How likely a player is to make all the moves of each line, if chance and the other player let them."""
        reach = list(mix)
        for choice in self.choices[seat]:
            if choice.parent:
                for line in choice.lines:
                    reach[line] *= reach[choice.parent]
        return reach

    def chances(self, first: Mix, second: Mix, among: Sequence[Leaf] = ()) -> dict[Exit, Number]:
        """The chance of each exit that the turn can take, given the two players' reaches; or only by some leaves."""
        weights: dict[Exit, Number] = defaultdict(int)
        for leaf in among or self.leaves:
            if (mine := first[leaf.lines[0]]) and (theirs := second[leaf.lines[1]]):
                weights[leaf.exit] += leaf.weight * mine * theirs
        return {exit_: Fraction(weight) / self.total for exit_, weight in weights.items()}

    def scores(self, seat: int, worth: Callable[[Exit], Number]) -> Scores:
        """The scores of the player in a seat, given what each exit is worth to the first player."""
        worths = {exit_: worth(exit_) for exit_ in self.exits}
        common = math.lcm(*{each.denominator for each in worths.values()})
        whole = {exit_: each.numerator * (common // each.denominator) for exit_, each in worths.items()}
        by_lines: Counter[tuple[int, int]] = Counter()
        for leaf in self.leaves:
            score = leaf.weight * whole[leaf.exit]
            by_lines[leaf.lines[seat], leaf.lines[1 - seat]] += -score if seat else score
        return Scores(by_lines, common * self.total)

    def totals(self, seat: int, scores: Scores, other: Mix) -> list[Number]:
        """What each line adds to a player's scores against a mix, with their best moves after it. Line 0 has it all."""
        reach = self.reach(1 - seat, other)
        common = math.lcm(*{each.denominator for each in reach})
        weights = [int(each * common) for each in reach]
        totals = [0] * self.sizes[seat]
        for (mine, theirs), score in scores.by_lines.items():
            totals[mine] += score * weights[theirs]
        for choice in reversed(self.choices[seat]):
            totals[choice.parent] += max(totals[line] for line in choice.lines)
        return [Fraction(total, common * scores.scale) for total in totals]

    def guarantee(self, seat: int, mix: Mix, worth: Callable[[Exit], Number]) -> Number:
        """The turn's worth to the first player when a mix meets the best reply to it. This is the proof of a mix."""
        reply = self.totals(1 - seat, self.scores(1 - seat, worth), mix)[0]
        return reply if seat else -reply

    @cached_property
    def parts(self) -> list[Part]:
        """The turn, split into games that have no choice in common. Open chance at its start makes several."""
        parts, met = [], set[tuple[int, int]]()
        for start in self.leaves:
            part, waiting = Part(([], []), []), list(start.moves[:1])
            for seat, line in waiting:  # The list grows as new moves are reached.
                if (seat, line) in met:
                    continue
                part.choices[seat].append(choice := self._choice_of[seat, line])
                for move in [(seat, each) for each in choice.lines]:
                    met.add(move)
                    for leaf, at in self._through[move]:
                        waiting += leaf.moves[max(at - 1, 0) : at + 2]
                        if at == 0:
                            part.leaves.append(leaf)
            if part.leaves:
                for choices in part.choices:
                    choices.sort(key=lambda choice: choice.lines.start)
                parts.append(part)
        return parts

    def can_lead_to(self, decision: Decision, other: Mix) -> bool:
        """Whether the other player's mix ever lets a decision come up."""
        seat, choice = self.find(decision)
        ways = (leaf.moves[:at] for leaf, at in self._through[seat, choice.lines.start])
        return any(all(other[line] for who, line in moves if who != seat) for moves in ways)

    # The turn as one player faces it, with the other's mix as part of chance.

    def faced(self, seat: int, other: Mix) -> Branch:
        """The whole turn."""
        reach = self.reach(1 - seat, other)
        return self._tree(seat, [(leaf, 0, leaf.weight * reach[leaf.lines[1 - seat]]) for leaf in self.leaves])

    def faced_from(self, decision: Decision, other: Mix) -> Fork:
        """The turn from a decision on. If the mix never leads there, the other player slipped as little as can be."""
        seat, choice = self.find(decision)
        by_slips = defaultdict(list)
        for line in choice.lines:
            for leaf, at in self._through[seat, line]:
                earlier = [other[move] for who, move in leaf.moves[:at] if who != seat]
                later = [other[move] for who, move in leaf.moves[at:] if who != seat]
                chance = math.prod([*filter(None, earlier), *later], start=Fraction(leaf.weight))
                by_slips[earlier.count(0)].append((leaf, at, chance))
        fork, _, _ = next(iter(self._tree(seat, by_slips[min(by_slips)])))
        assert isinstance(fork, Fork)
        return fork

    @cached_property
    def _through(self) -> Mapping[tuple[int, int], list[tuple[Leaf, int]]]:
        """For each move, the leaves that it leads to, with its place among their moves."""
        through = defaultdict(list)
        for leaf in self.leaves:
            for at, move in enumerate(leaf.moves):
                through[move].append((leaf, at))
        return through

    @cached_property
    def _choice_of(self) -> Mapping[tuple[int, int], Choice]:
        return {(seat, line): choice for seat in (0, 1) for choice in self.choices[seat] for line in choice.lines}

    def _tree(self, seat: int, leaves: Sequence[tuple[Leaf, int, Number]]) -> Branch:
        """Hang each leaf, with its chance, below the player's own moves from the place given."""
        root: Branch = {}
        forks: dict[int, Fork] = {}

        def add(branch: Branch, target: int | Fork, gain: int, chance: Number) -> None:
            key = target, gain, chance.denominator
            branch[key] = branch.get(key, 0) + chance.numerator

        for leaf, since, chance in leaves:
            if not chance:
                continue
            own = [(self._choice_of[move], move[1]) for move in leaf.moves[since:] if move[0] == seat]
            branch = root
            for at, (choice, line) in enumerate(own):
                if choice.lines.start not in forks:
                    forks[choice.lines.start] = choice.fork.blank()
                fork = forks[choice.lines.start]
                # The chance of coming to a decision is that of all the leaves of any one way of playing on from it.
                if all(taken == later.lines.start for later, taken in own[at:]):
                    add(branch, fork, 0, chance)
                branch = fork.branches[line - choice.lines.start]
            add(branch, *leaf.exit, chance)
        return root
