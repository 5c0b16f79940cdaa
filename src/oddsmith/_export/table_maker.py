"""Makes a game's lookup tables from the same listing of its turns that theory uses."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from oddsmith._errors import OddsmithError, OverBudget
from oddsmith._explain.position_names import position_names
from oddsmith._explain.stages import Arm, Call, Exit, Stage, Stages, TooLarge
from oddsmith._export.tables import CUT_OFF_BELOW, Ending, Move, Position, Tables
from oddsmith._progress import report
from oddsmith._rules.game import rule_fields
from oddsmith._rules.setup import CARRIED
from oddsmith._rules.turns import End
from oddsmith._study.engine import Engine
from oddsmith._study.sentences import value_words
from oddsmith._values import Number, Results, packed, tidy, written
from oddsmith._words import diagrams, exports
from oddsmith._words.apparatus import asks

MOST_PATHS, MOST_MOVES, MOST_STEPS, MOST_SIDES = 80_000, 25_000, 800, 10**9
_LARGEST_FACTOR = 1_000
_MARGIN = 0.999999
"""Allows for far more than the rounding in a sum of chances."""


class TooBig(OddsmithError):
    """The game does not fit in tables. The text says what to make smaller."""


def tables_of(engine: Engine, names: Collection[str] | None = None) -> Tables:
    """The game as its strategies play it. Given `names`, only those results are kept."""
    try:
        if engine.trusted_shortcut and engine.trusted_shortcut.too_large(engine, frozenset()):
            raise TooLarge
        lister = _Lister(engine, names)
        steps, cut_off = _steps(lister)
    except (TooLarge, OverBudget) as error:
        is_unsolved = engine.solvers and isinstance(error, OverBudget)
        raise too_big(engine, exports.UNSOLVED if is_unsolved else exports.too_many_moves(MOST_MOVES)) from None
    if cut_off < CUT_OFF_BELOW:
        return Tables(lister.positions(), lister.endings(), steps, cut_off)
    if not _can_always_end(lister.positions()):
        raise OddsmithError(exports.MAY_NEVER_END)
    raise too_big(engine, exports.too_many_steps(MOST_STEPS))


def too_big(engine: Engine, problem: str) -> TooBig:
    """A refusal that names the rules whose numbers could be lowered."""
    game = engine.whole.game
    numbers = {name: rule.help for name, rule in rule_fields(type(game)).items() if type(getattr(game, name)) is int}
    rules = [(name, meaning, getattr(game, name)) for name, meaning in numbers.items() if getattr(game, name) > 1]
    return TooBig(exports.make_smaller(problem, rules))


class _Landing(NamedTuple):
    """Where play is once all that is certain has happened: at a stage, or at the game's end."""

    at: Stage | End
    turn: int
    """The number of the game's position at which this turn began."""
    words: tuple[str, ...]
    adds: Mapping[str, Number]
    is_new_turn: bool


class _Waiting(NamedTuple):
    """A stage that is to be a position, with what has come up in its turn so far."""

    stage: Stage
    turn: int
    earlier: tuple[str, ...]


class _Lister:
    """Lists each position when a game first needs it, so a game may have endlessly many if the rest are unlikely.

    Until it is known how many positions there are, ending number n is held as the place ~n.
    """

    def __init__(self, engine: Engine, names: Collection[str] | None) -> None:
        self._engine, self._names = engine, names
        self._stages = Stages(engine.setup, engine.seats, MOST_PATHS)
        self._waiting: list[_Waiting] = []
        self._numbers: dict[Hashable, int] = {}
        self._endings: dict[str, tuple[int, Results]] = {}
        self._shapes: dict[Hashable, int] = {}
        self._shape_of: dict[Stage, int] = {}
        self._listed: dict[int, Position] = {}
        self._moves = 0
        start = self._landing(Exit(0, {}), 0)
        if isinstance(start.at, Stage) and not (start.words or start.adds):
            self._place(start, (), ())
        else:  # Something happens before the first roll, so it takes a die with one side.
            self._waiting.append(_Waiting(Stage(Call("roll", 1), [Arm(1, 1, Exit(0, {}))]), 0, ()))

    def onward(self, number: int) -> list[tuple[int, float]]:
        """List a position, and give each position that it leads to, with the chance."""
        position = self._listed[number] = self._position(number, self._waiting[number])
        self._moves += len(position.moves)
        if self._moves > MOST_MOVES:
            raise TooLarge
        report("Listing the rules", self._moves)
        chances = zip(position.moves, _chances(position), strict=True)
        return [(move.to, chance) for move, chance in chances if move.to >= 0]

    def positions(self) -> tuple[Position, ...]:
        """All that have been reached. One that has not been listed has no moves."""
        positions = []
        for number, name in enumerate(self._position_names()):
            _, dice, sides, moves = self._listed.get(number, Position("", 1, 1, ()))
            placed = (move if move.to >= 0 else move._replace(to=len(self._waiting) + ~move.to) for move in moves)
            positions.append(Position(name, dice, sides, tuple(placed)))
        return tuple(positions)

    def endings(self) -> tuple[Ending, ...]:
        """All that have been reached."""
        return tuple(Ending(self._ending_name(fields), fields) for _, fields in self._endings.values())

    def _landing(self, at: Stage | Exit, turn: int) -> _Landing:
        words: list[str] = []
        adds: dict[str, Number] = {}
        passed: set[int] = set()
        while isinstance(at, Exit) or len(at.arms) == 1:
            if isinstance(at, Stage):
                words.append(_said(at.call, at.arms[0].value))
                at = at.arms[0].to
                continue
            for name, amount in at.tallies.items():
                if self._is_kept(name):
                    adds[name] = tidy(adds.get(name, 0) + amount)
            if isinstance(at.to, End):
                return _Landing(at.to, turn, tuple(words), adds, False)
            if at.to in passed:
                raise OddsmithError(exports.MAY_NEVER_END)
            passed.add(turn := at.to)
            at = self._stages.turn(turn)
        return _Landing(at, turn, tuple(words), adds, bool(passed))

    def _is_kept(self, name: str) -> bool:
        return not name.startswith(CARRIED) if self._names is None else name in self._names

    def _place(self, landing: _Landing, key: Hashable, earlier: tuple[str, ...]) -> int:
        """A stage inside a turn is known by the `key` of the way to it."""
        if isinstance(landing.at, End):
            fields = {name: value for name, value in landing.at.results.items() if self._is_kept(name)}
            return ~self._endings.setdefault(packed(sorted(fields.items())), (len(self._endings), fields))[0]
        if landing.is_new_turn:
            key, earlier = landing.turn, ()
        if key not in self._numbers:
            self._numbers[key] = len(self._waiting)
            self._waiting.append(_Waiting(landing.at, landing.turn, earlier))
        return self._numbers[key]

    def _shape(self, at: Stage | Exit) -> Hashable:
        """Equal for two parts of a turn from which play goes on in just the same way."""
        if isinstance(at, Exit):
            to = packed(sorted(at.to.results.items())) if isinstance(at.to, End) else at.to
            return to, frozenset(at.tallies.items())
        if at not in self._shape_of:
            shape = at.call, tuple((written(arm.value), arm.ways, self._shape(arm.to)) for arm in at.arms)
            self._shape_of[at] = self._shapes.setdefault(shape, len(self._shapes))
        return self._shape_of[at]

    def _sums(self, stage: Stage) -> tuple[int, dict[int, Stage | Exit]]:
        """How many dice are rolled here of which only the sum matters, and where each sum leads."""
        dice, sums = 1, _faces(stage)
        best = dice, sums
        while stage.call.kind == "dice":
            further: dict[int, Stage | Exit] = {}
            for total, at in sums.items():
                if not (isinstance(at, Stage) and at.call == stage.call and len(_faces(at)) == len(stage.arms)):
                    return best
                for face, to in _faces(at).items():
                    if self._shape(further.setdefault(total + face, to)) != self._shape(to):
                        return best
            dice, sums = dice + 1, further
            if all(not (isinstance(at, Stage) and at.call == stage.call) for at in sums.values()):
                best = dice, sums
        return best

    def _position(self, number: int, waiting: _Waiting) -> Position:
        stage = waiting.stage
        if _faces(stage):
            (dice, sums), sides = self._sums(stage), len(stage.arms)
            arms = [(str(total), "", 1, sums[total]) for total in sorted(sums)]
        else:
            dice, sides = 1, _sides_for(stage)
            arms = [(said, said, ways, to) for said, ways, to in _on_a_die(stage, sides)]
        shapes = [self._shape(to) if isinstance(to, Stage) else None for *_, to in arms]
        labels: dict[Hashable, list[str]] = defaultdict(list)
        for shape, (label, *_) in zip(shapes, arms, strict=True):
            labels[shape].append(label)
        moves, low = [], dice
        for shape, (_, said, ways, to) in zip(shapes, arms, strict=True):
            landing = self._landing(to, waiting.turn)
            place = self._place(landing, (number, shape), (*waiting.earlier, exports.any_of(labels[shape])))
            adds = {name: amount for name, amount in landing.adds.items() if amount}
            moves.append(Move(low, low + ways - 1, exports.in_turn([said, *landing.words]), place, adds))
            low += ways
        return Position("", dice, sides, tuple(_joined(moves)))

    def _position_names(self) -> list[str]:
        turns = list(dict.fromkeys(each.turn for each in self._waiting if each.turn))
        told = position_names(self._engine.game, [self._stages.positions[turn] for turn in turns])
        names = dict(zip(turns, told, strict=True))
        return [
            exports.position_name(names.get(each.turn, ""), each.earlier, each.stage.call.player, is_start=not number)
            for number, each in enumerate(self._waiting)
        ]

    def _ending_name(self, fields: Results) -> str:
        said = {name: value_words(self._engine.whole, name, value) for name, value in fields.items()}
        return exports.ending_name(fields, said)


def _faces(stage: Stage) -> dict[int, Stage | Exit]:
    """Where each face leads, if a stage is an ordinary die. Otherwise nothing."""
    faces = {arm.value: arm.to for arm in stage.arms if type(arm.value) is int and arm.ways == stage.arms[0].ways}
    is_a_die = not stage.call.player and faces.keys() == set(range(1, len(stage.arms) + 1))
    return faces if is_a_die else {}


def _sides_for(stage: Stage) -> int:
    """A side for each way. If those are too many, as they are for 100 coins, each side stands for an equal share."""
    ways = sum(arm.ways for arm in stage.arms)
    if ways <= MOST_SIDES:
        return ways
    sides = 1
    for factor in range(2, _LARGEST_FACTOR):
        while sides * factor <= MOST_SIDES and ways % (sides * factor) == 0:
            sides *= factor
    if sides == 1:
        raise OddsmithError(exports.MIX_TOO_FINE if stage.call.player else exports.chances_too_fine(MOST_SIDES))
    return sides


def _on_a_die(stage: Stage, sides: int) -> Iterator[tuple[str, int, Stage | Exit]]:
    """Share a die's sides among the outcomes, in order: the words, how many sides, and what follows.

    A side whose share of the ways holds several outcomes leads to another roll between them, so no chance is rounded.
    """
    share = sum(arm.ways for arm in stage.arms) // sides
    sharing: list[Arm] = []
    room = 0  # What is left of the side that they share.
    for arm in stage.arms:
        if taken := min(arm.ways, room):
            sharing.append(arm._replace(ways=taken))
            room -= taken
            if not room:
                yield exports.TOO_CLOSE, 1, Stage(stage.call, sharing)
        whole, rest = divmod(arm.ways - taken, share)
        if whole:
            yield _said(stage.call, arm.value), whole, arm.to
        if rest:
            sharing, room = [arm._replace(ways=rest)], share - rest


def _said(call: Call, value: object) -> str:
    if call.player:
        return exports.chooses(call.player, written(value), is_secret=call.is_hidden)
    if call.kind == "flip" and not asks(call.prompt):
        return diagrams.HEADS if value else diagrams.TAILS
    if isinstance(value, bool):
        return diagrams.YES if value else diagrams.NO
    return written(value)


def _joined(moves: Sequence[Move]) -> Iterator[Move]:
    """Neighbours that do the same become one move."""
    for _, run in groupby(moves, lambda move: (move.words, move.to, move.adds)):
        alike = list(run)
        yield alike[0]._replace(high=alike[-1].high)


def _can_always_end(positions: Sequence[Position]) -> bool:
    """Whether an ending, or a position that has not been listed, can be reached from every position."""
    sources: dict[int, set[int]] = defaultdict(set)
    for number, position in enumerate(positions):
        for place in [move.to for move in position.moves] or [len(positions)]:
            sources[min(place, len(positions))].add(number)
    reached, newest = set[int](), {len(positions)}
    while newest:
        reached |= newest
        newest = {source for place in newest for source in sources[place]} - reached
    return len(reached) > len(positions)


def _chances(position: Position) -> list[float]:
    """The chance of each move."""
    if position.dice == 1:
        return [(move.high - move.low + 1) / position.sides for move in position.moves]
    ways = [1]  # ways[total] counts the rolls, of the dice so far, that have that total.
    for _ in range(position.dice):
        ways = [sum(ways[max(0, total - position.sides) : total]) for total in range(len(ways) + position.sides)]
    return [sum(ways[move.low : move.high + 1]) / sum(ways) for move in position.moves]


def _steps(lister: _Lister) -> tuple[tuple[tuple[int, ...], ...], float]:
    """Follow the chance of being at each position, step by step, until next to none is left or the steps run out."""
    onward = cache(lister.onward)
    steps: list[tuple[int, ...]] = []
    chances = {0: 1.0}
    while sum(chances.values()) >= CUT_OFF_BELOW * _MARGIN and len(steps) < MOST_STEPS:
        report("Counting the steps of a game", len(steps))
        steps.append(tuple(sorted(chances)))
        before, chances = chances, defaultdict(float)
        for number in steps[-1]:
            for to, share in onward(number):
                chances[to] += before[number] * share
    return tuple(steps), sum(chances.values())
