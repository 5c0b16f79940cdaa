"""Lists a turn that has too many paths, by following only once all the paths that have the same outlook.

An outlook is all that the rest of a turn can depend on, at one table call. Thirty coins have 2³⁰ paths, but after ten
of them the outlook is only "twenty to go, and so many heads". The rules always run on plain values.

    hazards.py    what the rules do elsewhere that could spoil a reading, such as changing a global for a moment
    sources.py    finds a function's syntax, and compiles a changed copy of it
    flow.py       which uses of a function's variables can still come after each call
    constants.py  the constants that can be tried on a value ahead of time, such as a table of points
    looks.py      what can be read of a value: all of it, or only `die >= 8`, or only the sum of a list
    readings.py   which of those looks a variable's uses take
    order.py      whether they can tell in what order some items came
    sites.py      plans where to mark the code, so that what Python holds in the middle of a line can be seen
    marks.py      runs the marked code, and reads an outlook from its frames
    keys.py       turns values, as far as they are read, into something to compare
    groups.py     puts together the outcomes of a call that the rules cannot tell apart
    runs.py       the dealer that runs a turn as far as its next call
    explorer.py   makes the graph, and checks it against random plays of the unmarked rules

Wherever one of these does not understand the code, it takes all of a value to matter, or gives no outlook at all. That
costs time, and never changes an answer.
"""
