"""Games with secrets, as a user's file, for the tests of Play."""

SOURCE = '''
from oddsmith import End, Game, maximize

HANDS = ("rock", "paper", "scissors")

def beats(one, other):
    return (0, 1, -1)[(HANDS.index(one) - HANDS.index(other)) % 3]

class Throw(Game):
    """One throw of rock, paper, scissors."""
    players = ("red", "blue")
    goal = maximize("gain")
    def turn(self, state, table):
        red, blue = table.choose("red", HANDS, hidden=True), table.choose("blue", HANDS, hidden=True)
        table.show((red, blue))
        return End(gain=beats(red, blue))

class Throws(Game):
    """Six throws."""
    players = ("red", "blue")
    goal = maximize("gain")
    def start(self, table):
        return 1
    def turn(self, state, table):
        red, blue = table.choose("red", HANDS, hidden=True), table.choose("blue", HANDS, hidden=True)
        table.show((red, blue))
        table.tally("gain", beats(red, blue))
        return End() if state == 6 else state + 1

class Poker(Game):
    """Kuhn's poker."""
    players = ("first", "second")
    goal = maximize("gain")
    def turn(self, state, table):
        mine, yours = table.draw(("jack", "king", "queen"), 2, hidden=True)
        table.show(mine, to="first")
        table.show(yours, to="second")
        higher = 1 if "jqk".index(mine[0]) > "jqk".index(yours[0]) else -1
        if table.choose("first", ("check", "raise")) == "raise":
            return End(gain=2 * higher if table.choose("second", ("fold", "call")) == "call" else 1)
        if table.choose("second", ("check", "raise")) == "check":
            return End(gain=higher)
        return End(gain=2 * higher if table.choose("first", ("fold", "call")) == "call" else -1)

class Telltale(Game):
    """Everything that could give away the sly player's card or move does depend on it."""
    players = ("sly", "guesser")
    goal = maximize("win")
    def start(self, table):
        return "ready"
    def turn(self, state, table):
        table.roll(2)
        card = table.pick(("ant", "bee", "zebra"), hidden=True, prompt="Which card?")
        table.show(card, to="sly")
        table.tally("peeks", len(card))
        if card == "bee":
            table.choose("sly", ("hum", "buzz"), hidden=True)
        said = table.choose("sly", (card, "pass"), prompt=f"You hold the {card}.")
        table.tally("peeks", -len(card))
        return End(win=table.choose("guesser", ("give up", "guess")) == "give up" or said == "pass")
    def describe(self, view):
        return f"{view.seen} {view.earlier} {view.prompted} {dict(view.tallies)} {view.decision}"
    def picture(self, view):
        return f'<svg viewBox="0 0 400 20"><text y="9">{self.describe(view)}</text></svg>'
    def describe_move(self, decision, move):
        return f"{move}, knowing {decision.seen}"

class Hand(Game):
    """Only the options tell the holder her hand."""
    players = ("holder", "guesser")
    def turn(self, state, table):
        table.choose("holder", (table.pick((1, 3), hidden=True), 2))
        return End(guess=table.choose("guesser", (1, 3)))

class Race(Game):
    """Nobody decides anything."""
    players = ("hare", "tortoise")
    def turn(self, state, table):
        return End(winner={1: "tortoise", 2: "nobody"}.get(table.roll(), "hare"))
'''
