"""Sets the pace of Python's garbage collector, in processes that are Oddsmith's own. A user's program keeps its own."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_seldom() -> None:
    """Call it when the imports are done and before a game is loaded.

    Imports and theory make millions of small objects and little garbage. At its usual pace the collector would keep
    going over them, and once more as the process ends.
    """
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
