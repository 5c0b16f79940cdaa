"""The small functions that a game's Python may need. A file gets only those that it calls."""

from collections.abc import Iterable

from oddsmith._questions.cards import is_card, rank_and_suit
from oddsmith._rulesheets.python.text import fitted, literal
from oddsmith._rulesheets.things import CARDS

IMPORTS = {
    "Counter": "collections",
    "Fraction": "fractions",
    "groupby": "itertools",
    "isqrt": "math",
    "prod": "math",
    "NamedTuple": "typing",
    **dict.fromkeys(("End", "Game", "Words", "hook", "maximize", "minimize"), "oddsmith"),
}
_SOURCE = '''
def without(bag, items):
    """The bag with one of each of these items taken out."""
    left = list(bag)
    for item in items:
        if item in left:
            left.remove(item)
    return tuple(left)


def put_in(bag, items, order=()):
    """The bag with these items too. It is kept sorted, so that two bags with the same items are one position."""

    def place(item):
        return order.index(item) if item in order else len(order), isinstance(item, str), item

    return tuple(sorted((*bag, *items), key=place))


def gathered(*pairs):
    """Each item with its weight. If two items turn out to be the same, their weights are added."""
    weights = Counter()
    for item, weight in pairs:
        weights[item] += weight
    return weights


def roll_many(table, die, times, hidden=False):
    """Some rolls of a die. If it is an ordinary one, they are all made at once."""
    faces = [face for face in die if die[face]]
    if faces == list(range(1, len(faces) + 1)) and all(die[face] == 1 for face in faces):
        return table.dice(times, len(faces), hidden=hidden)
    return tuple(table.pick(die, hidden=hidden) for _ in range(times))


def longest_run(items):
    """The most times in a row that any one item comes up."""
    return max((len(list(run)) for _, run in groupby(items)), default=0)


def longest_run_of(wanted, items):
    """The most times in a row that this item comes up."""
    return max((len(list(run)) for item, run in groupby(items) if item == wanted), default=0)


def most_alike(items):
    """How many there are of the commonest item."""
    return max(Counter(items).values(), default=0)


def nth(place, items):
    """An item of a list, counting from 1. Python counts from 0."""
    if place not in range(1, len(items) + 1):
        raise ValueError(f"There is no item {place}.")
    return items[int(place) - 1]


def is_prime(number):
    """Whether a number has just two factors: 1 and itself."""
    if number < 2 or number % 1 != 0:
        return False
    return all(number % factor != 0 for factor in range(2, isqrt(int(number)) + 1))


def is_multiple(number, factor):
    """Whether a number is a multiple of another. The only multiple of 0 is 0."""
    return number == 0 if factor == 0 else number % factor == 0


def whole(number):
    """A fraction such as 6/2, as the whole number that it must be."""
    if number % 1 != 0:
        raise ValueError(f"{number} is not a whole number.")
    return int(number)


def listed(value):
    """One item counts as a list of one."""
    return value if isinstance(value, tuple) else (value,)


def one_or_all(items):
    """A list of one is just its item."""
    return items[0] if isinstance(items, tuple) and len(items) == 1 else items


def ranks_of(cards):
    """The rank of each card."""
    return tuple(rank_of(card) for card in cards) if isinstance(cards, tuple) else rank_of(cards)


def suits_of(cards):
    """The suit of each card."""
    return tuple(suit_of(card) for card in cards) if isinstance(cards, tuple) else suit_of(cards)


def rank_of(card):
    """A number from 2 to 10, or J, Q, K or A."""
    rank = card[:-1]
    return int(rank) if rank.isdigit() else rank


def suit_of(card):
    """The suit of a card such as QH, in full."""
    return {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}[card[-1]]
'''
FUNCTIONS = {each[4 : each.index("(")]: each for each in _SOURCE.strip().split("\n\n\n")}
"""Each comes before any that it calls."""


def functions_for(texts: Iterable[str]) -> dict[str, str]:
    """The functions for a sheet with these words. Cards such as `queen of hearts` are looked up."""
    cards = {text: rank_and_suit(text) for text in texts if is_card(text) and text not in CARDS}
    functions = dict(FUNCTIONS)
    for part, name in enumerate(("rank_of", "suit_of") if cards else ()):
        pairs = ", ".join(f"{literal(card)}: {literal(parts[part])}" for card, parts in cards.items())
        head, told, *body = FUNCTIONS[name].split("\n")
        lookup = [*fitted(f"    named = {{{pairs}}}"), "    if card in named:", "        return named[card]"]
        functions[name] = "\n".join([head, told, *lookup, *body])
    return functions
