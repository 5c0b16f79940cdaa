"""The first turn with secrets that best play meets, as pupils are shown it: both mixes, and a payoff table."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice

from oddsmith._errors import OverBudget
from oddsmith._exact.amounts import total
from oddsmith._exact.chains import NoLimit
from oddsmith._exact.float_errors import allowing_for_floats
from oddsmith._exact.plans import Plan, Worth
from oddsmith._exact.secrets.turns import Choice, Leaf, Mix, SecretTurn
from oddsmith._exact.theory import Theory, theory_of
from oddsmith._rules.faults import calling
from oddsmith._rules.game import Game
from oddsmith._rules.knowledge import as_told
from oddsmith._rules.strategies import Decision, recall
from oddsmith._rules.turns import state_of
from oddsmith._study.answers import PayoffTable, Standoff, Way
from oddsmith._study.best_play import valued
from oddsmith._study.engine import Engine
from oddsmith._values import order
from oddsmith._words import secrets as words
from oddsmith._words.play import shown_told

_MOST_WAYS, _MOST_LOOKED_AT = 12, 12
_Picks = tuple[tuple[Choice, int], ...]
"""One way of playing: the line taken at each of some choices."""


def situation(game: Game, decision: Decision) -> str:
    """What a player knows at a decision: `with card 8, after Red chose keep`."""
    seen = []
    for value, maker, is_private in as_told(decision.seen, decision._asked):
        told = calling(game.describe_secret, value) if is_private and maker is None else shown_told(value)
        seen.append((str(told), maker, is_private))
    return words.situation(seen)


def _whole_plan(engine: Engine) -> Plan | None:
    """The plan in which two players both play their best, if the game is small enough to have one."""
    with suppress(OverBudget):
        return None if engine.trusted_shortcut or len(engine.deciders) < 2 else engine.plan(engine.deciders)
    return None


def with_whole_secret_turns(engine: Engine, decisions: Sequence[Decision]) -> Sequence[Decision]:
    """Some decisions, and in a turn with secrets every other that best play meets, since none comes plainly first."""
    if not decisions or not (plan := _whole_plan(engine)) or not plan.secrets:
        return decisions
    by_node = defaultdict[int | None, dict[Hashable, Decision]](dict)
    for decision in decisions:
        by_node[plan.explorer.find(decision._position)][recall(decision)] = decision
    for node, turn in plan.secrets.turns.items():
        for choices in _Part(plan, turn, turn.leaves).reached if node in by_node else ():
            by_node[node].update({recall(choice.fork.decision): choice.fork.decision for choice in choices})
    return [decision for here in by_node.values() for decision in here.values()]


def first_standoff(engine: Engine) -> Standoff | None:
    """The first that calls for a spinner, if one comes early. Both players must be playing their best."""
    if not (plan := _whole_plan(engine)):
        return None
    parts = list(islice(_parts_in_play(plan), _MOST_LOOKED_AT))
    with suppress(NoLimit):
        return next((part for part in parts if part.is_mixed()), parts[0]).standoff(engine) if parts else None
    return None


def _parts_in_play(plan: Plan) -> Iterator["_Part"]:
    """A part of each secret turn that best play reaches, nearest the start first."""
    if not plan.secrets:
        return
    graph, seen, waiting = plan.secrets.as_played(plan.mixes), {0}, [0]
    for node in waiting:  # The list grows as new nodes are reached.
        if (turn := plan.secrets.turns.get(node)) and (leaves := _Part(plan, turn, turn.leaves).first_part()):
            yield _Part(plan, turn, leaves)
        for edge in plan.solution.best_edges(node) if plan.solution and graph.owner[node] >= 0 else graph.edges(node):
            if (target := graph.target[edge]) not in seen:
                seen.add(target)
                waiting.append(target)


class _Part:
    """Some of a turn's leaves, with both players' best mixes."""

    def __init__(self, plan: Plan, turn: SecretTurn, leaves: Sequence[Leaf]) -> None:
        self._plan, self._turn, self._leaves = plan, turn, leaves
        self._mixes = plan.mixes[turn.node]
        first, second = (turn.reach(*each) for each in enumerate(self._mixes))
        self._played = [leaf for leaf in leaves if first[leaf.lines[0]] and second[leaf.lines[1]]]
        self.reached = self._choices_on(self._played)

    def _choices_on(self, leaves: Sequence[Leaf]) -> list[list[Choice]]:
        moves = {move for leaf in leaves for move in leaf.moves}
        return [
            [choice for choice in choices if any((seat, line) in moves for line in choice.lines)]
            for seat, choices in enumerate(self._turn.choices)
        ]

    def first_part(self) -> list[Leaf]:
        """The leaves of the first of the turn's parts in which best play has both players move."""
        both_move = {leaf for leaf in self._played if all(leaf.lines)}
        return next((part.leaves for part in self._turn.parts if not both_move.isdisjoint(part.leaves)), [])

    @cached_property
    def _real(self) -> list[list[Choice]]:
        """The choices that best play reaches, without those in which the move makes no difference."""
        return [self._without_idle(seat, self.reached[seat]) for seat in (0, 1)]

    def _without_idle(self, seat: int, choices: list[Choice]) -> list[Choice]:
        assert self._plan.secrets is not None
        scores = defaultdict[int, dict[int, int]](dict)
        for (mine, theirs), score in self._turn.scores(seat, partial(self._plan.secrets.worth, seat)).by_lines.items():
            scores[mine][theirs] = score
        parents = {choice.parent for choice in self._turn.choices[seat]}

        def is_idle(choice: Choice) -> bool:
            return all(line not in parents and scores[line] == scores[choice.lines.start] for line in choice.lines)

        return [choice for choice in choices if not is_idle(choice)] or choices

    def is_mixed(self) -> bool:
        """Whether either player needs a spinner."""
        lines = ((seat, line) for seat in (0, 1) for choice in self._real[seat] for line in choice.lines)
        return any(0 < self._mixes[seat][line] < 1 for seat, line in lines)

    def standoff(self, engine: Engine) -> Standoff:
        """This part, with its values."""
        decisions = [choice.fork.decision for choices in self._real for choice in choices if len(choice.lines) > 1]
        decisions.sort(key=lambda decision: [order(value) for value in decision.seen])
        return Standoff(
            state=state_of(self._plan.graph.label[self._turn.node]),
            is_the_start=self._is_the_start(),
            value=self._value(*self._mixes),
            decisions=[valued(engine, self._plan, decision) for decision in decisions],
            table=self._table(engine),
        )

    def _is_the_start(self) -> bool:
        graph = self._plan.explorer.graph
        is_first = self._turn.node == 0 or {graph.target[edge] for edge in graph.edges(0)} == {self._turn.node}
        return is_first and len(self._leaves) == len(self._turn.leaves)

    def _value(self, *mixes: Mix) -> Theory:
        """The goal's mean in this part of the turn."""
        plan, turn = self._plan, self._turn
        first, second = (turn.reach(*each) for each in enumerate(mixes))
        chances = turn.chances(first, second, self._leaves)
        worths = [(chance, plan.worth_of_exit(*exit_)) for exit_, chance in chances.items()]
        if any(worth.fate for _, worth in worths):
            raise NoLimit
        mean = total(worth.mean * chance for chance, worth in worths) / Fraction(sum(chances.values()))
        return theory_of(allowing_for_floats(plan.goal_mean(Worth(0, mean)), plan.goal, plan.graph))

    def _table(self, engine: Engine) -> PayoffTable | None:
        """Of every way of playing if there are few; otherwise of those that the best mixes are made of."""
        for is_whole in (True, False):
            choices = self._choices_on(self._leaves) if is_whole else self._real
            rows, columns = (list(islice(self._ways(seat, choices[seat], is_whole), _MOST_WAYS + 1)) for seat in (0, 1))
            if max(len(rows), len(columns)) <= _MOST_WAYS and len(rows) * len(columns) > 1:
                break
        else:
            return None
        first = [self._way(engine, 0, picks, rows) for picks in rows]
        places = {way.words: at for at, way in enumerate(first)}  # After a secret move, options are offered sorted.
        columns = sorted(columns, key=lambda picks: places.get(self._words(engine, picks, columns), len(places)))
        second = [self._way(engine, 1, picks, columns) for picks in columns]
        cells = [[self._value(self._pure(0, row), self._pure(1, column)) for column in columns] for row in rows]
        return PayoffTable((first, second), cells, is_whole)

    def _ways(self, seat: int, choices: Sequence[Choice], is_whole: bool) -> Iterator[_Picks]:
        """Each way of making the choices that a player's own earlier moves leave open."""
        waiting: list[tuple[int, _Picks]] = [(0, ())]
        while waiting:
            at, picks = waiting.pop()
            taken = {0, *(line for _, line in picks)}
            at = next((later for later in range(at, len(choices)) if choices[later].parent in taken), len(choices))
            if at == len(choices):
                yield picks
                continue
            lines = [line for line in choices[at].lines if is_whole or self._mixes[seat][line]]
            waiting += [(at + 1, (*picks, (choices[at], line))) for line in reversed(lines)]

    def _pure(self, seat: int, picks: _Picks) -> Mix:
        mix = list(self._mixes[seat])
        for choice, taken in picks:
            for line in choice.lines:
                mix[line] = int(line == taken)
        return mix

    def _way(self, engine: Engine, seat: int, picks: _Picks, among: Sequence[_Picks]) -> Way:
        share = math.prod((self._mixes[seat][line] for _, line in picks), start=Fraction(1))
        mixes = [self._pure(seat, picks) if each == seat else self._mixes[each] for each in (0, 1)]
        return Way(
            self._words(engine, picks, among), share if self._plan.solution else float(share), self._value(*mixes)
        )

    @staticmethod
    def _words(engine: Engine, picks: _Picks, among: Sequence[_Picks]) -> str:
        """A way of playing, by the moves that it does not share with all the others."""
        told = []
        for choice, line in picks:
            if len(among) == 1 and len(picks) > 1:
                return words.AS_IN_THE_MIX
            if len(among) == 1 or any(each is choice and other != line for way in among for each, other in way):
                decision = choice.fork.decision
                move = calling(engine.game.describe_move, decision, decision.options[line - choice.lines.start])
                told.append(words.move_when(str(move), situation(engine.game, decision)))
        return "; ".join(told)
