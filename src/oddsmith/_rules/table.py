"""The table, through which all chance and all decisions go, and the dealer who stands behind it.

The rules are given a `Table`, and see nothing else. It hands each call to its `Dealer`. There is one kind of dealer
for each way of using the rules: drawing outcomes at random, following a script, or listing every path.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from oddsmith._rules import chances, picks, sums
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault
from oddsmith._rules.identity import Changeable, identity
from oddsmith._rules.picks import Draw, Pick
from oddsmith._rules.turns import Position
from oddsmith._values import ATOMS, Number, as_result, order
from oddsmith._words import turn_mistakes

_Item = TypeVar("_Item")
MakeChance = Callable[..., Chance]
Arguments = tuple[object, ...]
"""A chance call is passed as a maker and its arguments, since a dealer that has met it before need not make it."""
_COMPARABLE = frozenset({tuple, list, range, str, set, frozenset})
"""Collections that a replay can compare with `==`, order included where it matters."""


class Table:
    """Hands a game its dice, coins, cards and decisions.

    With `hidden=True`, no player sees an outcome, and only its maker sees a move. A `prompt` is shown to someone
    who is typing in real outcomes.
    """

    def __init__(self, players: tuple[str, ...], _dealer: "Dealer | None" = None) -> None:
        self._dealer = _dealer or Dealer(players)

    def roll(self, sides: int = 6, *, hidden: bool = False, prompt: str = "") -> int:
        """One die."""
        face: int = self._dealer.chance(chances.dice, (None, sides, False), hidden, prompt)
        return face

    def dice(
        self, n: int, sides: int = 6, *, sort: bool = False, hidden: bool = False, prompt: str = ""
    ) -> tuple[int, ...]:
        """`n` dice. Sorted, they have far fewer cases."""
        faces: tuple[int, ...] = self._dealer.chance(chances.dice, (n, sides, sort), hidden, prompt)
        return faces

    def flip(self, p: float | Fraction = 1 / 2, *, hidden: bool = False, prompt: str = "") -> bool:
        """True with chance `p`."""
        side: bool = self._dealer.chance(picks.flip, (p,), hidden, prompt)
        return side

    def total(self, n: int, sides: int = 6, *, hidden: bool = False, prompt: str = "") -> int:
        """The sum of `n` dice. Theory lists only the sums, so it can take very many."""
        total: int = self._dealer.chance(sums.total, (n, sides), hidden, prompt)
        return total

    def count(self, n: int, p: float | Fraction = 1 / 2, *, hidden: bool = False, prompt: str = "") -> int:
        """How many of `n` tries succeed, each with chance `p`."""
        successes: int = self._dealer.chance(sums.count, (n, p), hidden, prompt)
        return successes

    def pick(self, options: Iterable[_Item], *, hidden: bool = False, prompt: str = "") -> _Item:
        """One item of a collection, or one key of an `{item: weight}` mapping."""
        item: _Item = self._dealer.chance(Pick, (_comparable(options, "pick"),), hidden, prompt)
        return item

    def draw(
        self, items: Iterable[_Item], k: int, *, sort: bool = False, hidden: bool = False, prompt: str = ""
    ) -> tuple[_Item, ...]:
        """`k` items without replacement, in the order drawn unless sorted. A mapping gives `{item: how many}`."""
        drawn: tuple[_Item, ...] = self._dealer.chance(Draw, (_comparable(items, "draw"), k, sort), hidden, prompt)
        return drawn

    def choose(self, player: str, options: Iterable[_Item], *, hidden: bool = False, prompt: str = "") -> _Item:
        """That player's decision, which everyone sees unless it is hidden."""
        offered: tuple[_Item, ...] = options if type(options) is tuple else tuple(picks.listed(options, "choose"))
        return self._dealer.decide(player, offered, prompt, bool(hidden))

    def show(self, value: object, *, to: str | None = None) -> None:
        """Let everyone see a value, or only one player."""
        if to is not None and to not in self._dealer.players:
            raise Fault(*turn_mistakes.no_such_player(to, self._dealer.players, "show"))
        self._dealer.show(value, to)

    def tally(self, name: str, amount: float | Fraction = 1) -> None:
        """Add to a tally: a result that is kept out of the state."""
        if type(amount) is not int or type(name) is not str:
            amount = self._dealer.exact_amount(name, amount)
        tallies = self._dealer.tallies
        tallies[name] = tallies.get(name, 0) + amount


def _comparable(options: Iterable[_Item], call: str) -> Iterable[_Item]:
    return options if type(options) in _COMPARABLE or isinstance(options, Mapping) else picks.listed(options, call)


class Dealer:
    """Answers a table's calls. A subclass defines `chance`, `decide` and `show`; `run_turn` plays a turn with it."""

    def __init__(self, players: tuple[str, ...]) -> None:
        self.players = players
        self.table = Table(players, self)
        self.position: Position = None
        """Where the turn that is being played began."""
        self.tallies: dict[str, Number] = {}
        """What the rules have tallied. Whoever runs the turns decides when to start afresh."""
        self.rough_tallies: set[str] = set()
        """Tallies that were given a float with no exact meaning."""
        self.plain_options: tuple[Any, ...] | None = None
        """The options last found to be distinct plain values. They are usually the very same tuple the next time."""

    def begin(self, position: Position) -> None:
        """Get ready for a turn."""
        self.position = position

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        """An outcome of the chance call `make(*arguments)`."""
        raise NotImplementedError

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> _Item:
        """One of a player's options."""
        raise NotImplementedError

    def show(self, value: object, to: str | None) -> None:
        """Let one player see a value, or with None everyone."""
        raise NotImplementedError

    def exact_amount(self, name: object, amount: object) -> Number:
        """An amount for a tally, as a fraction."""
        number = as_result(amount.item() if hasattr(amount, "item") else amount)
        if not isinstance(name, str) or number is None:
            raise Fault(*turn_mistakes.bad_tally(name, amount))
        if isinstance(number, float):
            self.rough_tallies.add(name)
            return Fraction(number)
        return number

    def offer(self, player: str, options: tuple[_Item, ...], concealed: bool) -> tuple[tuple[_Item, ...], Hashable]:
        """The distinct options and their identity. After anything hidden they are sorted: order could give it away."""
        if player not in self.players:
            raise Fault(*turn_mistakes.no_such_player(player, self.players))
        if options is self.plain_options and not concealed:
            return options, options
        if not options:
            raise Fault(*turn_mistakes.no_options(player))
        if concealed:
            options = tuple(sorted(options, key=order))
        if ATOMS.issuperset(map(type, options)):
            self.plain_options = options if len(set(options)) == len(options) else tuple(dict.fromkeys(options))
            return self.plain_options, self.plain_options
        try:
            distinct = {identity(option, ATOMS): option for option in options}
        except Changeable as error:
            raise Fault(*turn_mistakes.changeable_option(error.args[0])) from None
        return tuple(distinct.values()), tuple(distinct)
