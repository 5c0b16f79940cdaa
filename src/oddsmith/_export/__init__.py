"""Writes a game as a simulation that runs by itself in another program.

verb.py       `export`, which chooses a writer by the file's ending. A writer turns an `Order` into `Written`.
model.py      `model_of(order)`: all that a writer needs, as plain data that knows no other program
tables.py     the rules as lookup tables: positions, dice, and what follows. `table_maker.py` makes them.
scores.py     what one game gives a question: plain arithmetic, or else a table of cases
"""
