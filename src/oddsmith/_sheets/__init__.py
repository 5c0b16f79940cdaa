"""People's spreadsheets: reading the games in them however they are laid out, and writing rows.

`results.py` reads a file, and is the place to start. Each of its sheets goes through these steps:

    rows.py        bytes become rows of text
    table.py       the table is found among any titles, by how its rows look (`looks.py`)
    labels.py      rows that say that they are totals, remarks or the like are set aside
    columns.py     each column is described. With the table they make a `Source` (`source.py`).
    best_plan.py   each layout proposes plans (`plans.py`, `*_plans.py`). The best is taken, or the person is asked.
    gatherer.py    the games are read by that plan into `Games` (`games.py`). It asks the questions in `doubts.py`
                   about empty cells, and about rows that may be `sums.py` of the others.

To ask is to raise `UnclearSheet`, whose offers are the `Choices` (`choices.py`) that would settle it. The words that
people use are in `spellings.py` (cells), `headings.py`, and `values.py` (the values of one game's results).
`writer.py` and `scratch_files.py` write files.
"""
