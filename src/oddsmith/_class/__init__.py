"""A class's own results: pooling them, comparing them with theory, and result codes.

`comparison.py` is the verb, and the place to start. It gets `Games` from a sheet (the package `_sheets`) or from
result codes (`codes.py`), and then for each result:

    expectations.py   what theory, or else a short simulation, expects
    judgement.py      sets aside impossible values, and tests the rest (`significance.py` has the tests)
    verdicts.py       says how unusual the gap is, and what differs
    results.py        `Compared` and `Comparison`, which hold all this

`repeats.py` warns of copied runs. A code is laid out in `code_format.py` and found in text by `code_search.py`, and
`fingerprints.py` tells which scenario, and which version of a user's game, it is for.
"""
