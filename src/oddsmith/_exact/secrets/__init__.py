"""Best play where two players have secrets from each other. Between turns the state is public, so each turn with
secrets is a small game of its own, whose leaves are worth what their next positions are.

    turns.py      such a turn as plain data, and what a mix is sure to get in it
    simplex.py    linear programs in whole numbers
    mixes.py      a player's best mix in one turn, and the rule that chooses among equally good ones
    regrets.py    mixes that are only close to best, for a turn that is too large for that
    estimates.py  guesses at the values in a loop, which prove nothing
    loops.py      mixes for a loop, each checked against the best reply to it
    values.py     the whole game, from its ends backwards

The first player, in seat 0, always maximizes. Nothing is exact until the two players' checked guarantees are equal.
"""
