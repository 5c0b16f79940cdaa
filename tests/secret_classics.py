"""Games with secrets whose values are published, or can be found by hand."""

from collections import Counter
from typing import NamedTuple

from making import game

from oddsmith import End, Game, maximize

PLAYERS = ("red", "blue")


def table_game(rows, **declared):
    """Both choose at once, and `rows[red][blue]` is what red gains."""

    def turn(_, table):
        red = table.choose("red", range(len(rows)), hidden=True)
        blue = table.choose("blue", range(len(rows[0])), hidden=True)
        return End(gain=rows[red][blue], red_move=red, blue_move=blue)

    return game(turn, **{"players": PLAYERS, "goal": maximize("gain")} | declared)


def looping_game(tables):
    """As `table_game`, at position 0 first. A cell such as "2" goes on to that position, and a tuple is a fair pick."""

    def turn(state, table):
        rows = tables[state]
        red = table.choose("red", range(len(rows)), hidden=True)
        blue = table.choose("blue", range(len(rows[0])), hidden=True)
        table.show((red, blue))
        cell = rows[red][blue]
        cell = cell[table.roll(len(cell)) - 1] if isinstance(cell, tuple) else cell
        return int(cell) if isinstance(cell, str) else End(gain=cell)

    return game(turn, players=PLAYERS, goal=maximize("gain"))


class Kuhn(Game):
    """Kuhn (1950): each has one card, and there is one round of raising."""

    cards: int = 3

    players = PLAYERS
    goal = maximize("gain")

    def turn(self, state, table):
        cards = table.draw(range(self.cards), 2, hidden=True)
        for player, card in zip(PLAYERS, cards, strict=True):
            table.show(card, to=player)
        sign = 1 if cards[0] > cards[1] else -1
        for raiser, other, prize in (("red", "blue", 1), ("blue", "red", -1)):
            if table.choose(raiser, ("check", "raise")) == "raise":
                called = table.choose(other, ("fold", "call")) == "call"
                return End(gain=2 * sign if called else prize, called=called)
        return End(gain=sign, called=False)


class LeHer(Game):
    """Waldegrave's game of 1713. Red may force a swap, blue may then cut a new card, and a king stops either."""

    players = PLAYERS
    goal = maximize("win")

    def turn(self, state, table):
        deck = Counter(dict.fromkeys(range(1, 14), 4))
        red, blue = table.draw(deck, 2, hidden=True)
        table.show(red, to="red")
        table.show(blue, to="blue")
        left = deck - Counter([red, blue])
        if table.choose("red", ("keep", "swap")) == "swap" and blue != 13:
            table.show(blue, to="red")
            table.show(red, to="blue")
            red, blue = blue, red
        if table.choose("blue", ("keep", "cut")) == "cut":
            cut = table.pick(left, hidden=True)
            blue = blue if cut == 13 else cut
        return End(win=red > blue)


class Guns(NamedTuple):
    red: int = 0
    blue: int = 0


class Duel(Game):
    """Load, block or shoot. A shot wins against someone who is loading, and a full gun cannot be blocked."""

    full: int = 3

    players = PLAYERS
    goal = maximize("gain")

    def start(self, table):
        return Guns()

    def turn(self, guns, table):
        moves = [
            table.choose(player, ("load", "block", "shoot") if shots else ("load", "block"), hidden=True)
            for player, shots in zip(PLAYERS, guns, strict=True)
        ]
        table.show(tuple(moves))
        hits = [
            moves[me] == "shoot" and (moves[1 - me] == "load" or guns[me] == self.full > guns[1 - me]) for me in (0, 1)
        ]
        if any(hits):
            return End(gain=hits[0] - hits[1])
        change = {"load": 1, "block": 0, "shoot": -1}
        return Guns(*(min(self.full, shots + change[move]) for shots, move in zip(guns, moves, strict=True)))


class Goofspiel(Game):
    """Both bid a card in secret for each prize, and the prizes come up in random order."""

    cards: int = 3

    players = PLAYERS
    goal = maximize("lead")

    def start(self, table):
        return (tuple(range(1, self.cards + 1)),) * 3

    def turn(self, state, table):
        if not state[0]:
            return End()
        played = (
            table.pick(state[0]),
            table.choose("red", state[1], hidden=True),
            table.choose("blue", state[2], hidden=True),
        )
        table.show(played)
        prize, red, blue = played
        table.tally("lead", prize * ((red > blue) - (red < blue)))
        return tuple(tuple(card for card in pile if card != gone) for pile, gone in zip(state, played, strict=True))


class Leduc(Game):
    """Leduc hold'em (Southey and others, 2005): six cards, two rounds of raising, and a shared card between them."""

    players = PLAYERS
    goal = maximize("gain")

    def turn(self, state, table):
        deck = Counter({1: 2, 2: 2, 3: 2})
        cards = table.draw(deck, 2, hidden=True)
        for player, card in zip(PLAYERS, cards, strict=True):
            table.show(card, to=player)
        put_in, shared = [1, 1], None
        for stake in (2, 4):
            if stake == 4:
                shared = table.pick(deck - Counter(cards))
            seat, raises, moves = 0, 0, 0
            while True:
                options = ["call", *["fold"] * (put_in[seat] < put_in[1 - seat]), *["raise"] * (raises < 2)]
                move = table.choose(PLAYERS[seat], options)
                if move == "fold":
                    return End(gain=put_in[1] if seat else -put_in[0])
                put_in[seat] = put_in[1 - seat] + stake * (move == "raise")
                if move == "call" and moves:
                    break
                seat, raises, moves = 1 - seat, raises + (move == "raise"), moves + 1
        red, blue = ((card == shared, card) for card in cards)
        return End(gain=put_in[0] * ((red > blue) - (red < blue)))
