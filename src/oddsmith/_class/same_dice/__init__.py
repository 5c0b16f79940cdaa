"""The same dice for everyone: a class plays a push-your-luck game, and each pupil only decides when to stop.

Every pupil has a Match of their own, which is given the class's rolls for as long as the pupil goes on. No game says
which of its moves stops, or where its rounds end, so these are found by trying the rules.

    spots.py       reads the points at any moment of a turn, and looks ahead from there
    luck.py        finds the move that stops, the score and the rolls that lose, or says why a game does not suit
    race.py        a race to a target as a game for one, in which any other players never score
    hands.py       one player's game, as it is given rolls and choices
    class_game.py  the steps of a class's game, and how they keep all the hands in step
    limited.py     a game with a limit on its pot, for best play where the pot could grow for ever
    rivals.py      what strategies would have scored on the same dice, and over many games
"""
