"""Times Oddsmith beside its peers, and prints the tables of docs/performance.md.

    python benchmarks/run.py [--only races|growth] [--processor] [NAME ...]

A NAME is part of a row's title, such as `craps` or "random pig". With none, every row is run, in about six minutes.

Each side runs in a process of its own, on one thread. It first does a small job, which loads its libraries and compiled
code. The sides take turns, so that a slow spell of the machine falls on both, and each keeps its best time.
"""

import argparse
import io
import json
import math
import os
import resource
import subprocess
import sys
import tarfile
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple


class Side(NamedTuple):
    task: str
    warm_up: int
    size: int
    module: str = "ours"
    commit: str = ""
    """An earlier commit of Oddsmith to run the task with, which needs Git and the history."""


def peer(task: str, warm_up: int, size: int) -> Side:
    return Side(task, warm_up, size, "peers")


class Race(NamedTuple):
    """With a `unit`, the sides may do different amounts of work, and their rates are compared."""

    work: str
    ours: Side
    peer: str
    theirs: Side
    tolerance: float = 0
    unit: str = ""


M, EARLIER = 10**6, "a51bd76"
RACES = [
    Race("Simulate craps", Side("craps", M, 100 * M), "NumPy", peer("craps", M, 100 * M), 2e-3, "games"),
    Race(
        "Craps on two workers",
        Side("craps_on_two_workers", M, 1000 * M),
        "Oddsmith on one",
        Side("craps", M, 1000 * M),
        0,
        "games",
    ),
    Race("Simulate one-card Bingo", Side("bingo", M, 10 * M), "NumPy", peer("bingo", 9, 5 * M), 0.03, "games"),
    Race(
        "Simulate one-card Bingo",
        Side("bingo", M, 10 * M),
        "NumPy, no shuffle",
        peer("bingo_with_no_shuffle", 9, 10 * M),
        0.03,
        "games",
    ),
    Race(
        "Random Pig, a million games",
        Side("random_pig", 20_000, M),
        "OpenSpiel",
        peer("random_pig", 9, M // 2),
        4e-3,
        "games",
    ),
    Race("Exact ladders, 1,000 squares", Side("ladders", 50, 1000), "Storm", peer("ladders", 50, 1000)),
    Race("Exact solitaire Pig to 100", Side("solitaire_pig", 9, 100), "Storm", peer("solitaire_pig", 9, 100)),
    Race("Best two-player Pig to 30", Side("best_pig", 9, 30), "OpenSpiel", peer("best_pig", 5, 30), 1e-6),
    Race(
        "Best two-player Pig to 100, with its bound",
        Side("best_pig", 41, 100),
        "Storm, only building it",
        peer("pig_positions", 41, 100),
        math.inf,  # One gives a chance, and the other a count of positions.
    ),
    Race(
        "A user's own two-player game of that size",
        Side("best_climb", 41, 100),
        f"Oddsmith at {EARLIER}",
        Side("best_climb", 41, 100, commit=EARLIER),
        1e-9,
    ),
    Race(
        "Solve the Spies variation", Side("spies", 1, 3), f"Oddsmith at {EARLIER}", Side("spies", 1, 3, commit=EARLIER)
    ),
    Race("Solve Le Her", Side("le_her", 3, 13), "SciPy, in floats", peer("le_her", 3, 13), 1e-7),
    Race("Solve 4×4 Row Call", Side("row_call", 200, 1000), "OpenSpiel", peer("row_call", 1, 10), 0, "boards"),
]
GROWTH = [
    ("Craps, games", Side("craps", M, 100 * M), 1000 * M),
    ("Craps on two workers, games", Side("craps_on_two_workers", M, 100 * M), 1000 * M),
    ("Bingo, games", Side("bingo", M, M), 10 * M),
    ("Random Pig, games", Side("random_pig", 20_000, M), 10 * M),
    ("Ladders, squares", Side("ladders", 50, 100), 1000),
    ("Solitaire Pig, target (positions grow as its square)", Side("solitaire_pig", 9, 32), 100),
    ("Two-player Pig, target (as its cube)", Side("best_pig", 41, 46), 100),
    ("Row Call, boards", Side("row_call", 200, 1000), 10_000),
]
MOST_ROUNDS, ENOUGH_SECONDS = 5, 15
_measured: dict[Side, list[dict[str, Any]]] = {}


def processor_time() -> float:
    """With that of any worker processes that have ended."""
    return time.process_time() + os.times().children_user + os.times().children_system


def use_commit(commit: str, folder: str) -> None:
    """Have `import oddsmith` give the source as it was at a commit."""
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=Path(__file__).parent.parent)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    sys.path.insert(0, str(Path(folder, "src")))


def measure_here(side: Side, by_processor: bool) -> None:
    clock = processor_time if by_processor else time.perf_counter
    task = getattr(import_module(side.module), side.task)
    task(side.warm_up)
    began = clock()
    answer = task(side.size)
    seconds = clock() - began
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    peak /= 2**20 if sys.platform == "darwin" else 2**10
    answers = answer if isinstance(answer, list) else [answer]
    print(json.dumps({"seconds": seconds, "megabytes": peak, "answer": answers}, default=str))


def measure(*sides: Side) -> list[dict[str, Any]]:
    """Each side's best run. One that has been measured before is not run again."""
    fresh = {side: _measured.setdefault(side, []) for side in sides if side not in _measured}
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
    enough = time.monotonic() + ENOUGH_SECONDS
    for _ in range(MOST_ROUNDS):
        for side, runs in fresh.items():
            words = [sys.executable, __file__, *sys.argv[1:], "--one", json.dumps(side)]
            printed = subprocess.check_output(words, env=os.environ | one_thread, text=True)
            runs.append(json.loads(printed.splitlines()[-1]))
        if time.monotonic() > enough:
            break
    return [min(_measured[side], key=lambda run: run["seconds"]) for side in sides]


def told(run: dict[str, Any], size: int, unit: str = "") -> str:
    rate = size / run["seconds"]
    speed = f"{rate / M:.3g} M {unit}/s" if rate > M else f"{float(f'{rate:.3g}'):,g} {unit}/s"
    return (speed if unit else f"{run['seconds']:.3g} s") + f", {run['megabytes']:,.0f} MB"


def race(each: Race) -> str:
    ours, theirs = measure(each.ours, each.theirs)
    for mine, other in zip(ours["answer"], theirs["answer"], strict=True):
        if mine != other and not (each.tolerance and abs(mine - other) <= each.tolerance):
            raise SystemExit(f"{each.work}: Oddsmith says {mine}, but {each.peer} says {other}.")
    ratio = theirs["seconds"] / ours["seconds"] * each.ours.size / each.theirs.size
    cells = told(ours, each.ours.size, each.unit), each.peer, told(theirs, each.theirs.size, each.unit)
    return f"| {each.work} | {' | '.join(cells)} | {float(f'{ratio:.3g}'):,g}× |"


def growth(work: str, small: Side, size: int) -> str:
    before, after = measure(small, small._replace(size=size))
    cells = f"{small.size:,}: {told(before, 1)}", f"{size:,}: {told(after, 1)}"
    return f"| {work} | {' | '.join(cells)} | {after['seconds'] / before['seconds']:.3g}× |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Oddsmith beside its peers.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="part of the title of the rows to run")
    parser.add_argument("--only", choices=("races", "growth"), help="print just one of the two tables")
    parser.add_argument("--processor", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--one", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.one:
        side = Side(*json.loads(given.one))
        with tempfile.TemporaryDirectory() as folder:
            if side.commit:
                use_commit(side.commit, folder)
            measure_here(side, given.processor)
        return
    titles = list(dict.fromkeys(work for work, *_ in [*RACES, *GROWTH]))
    chosen: set[str] = set()
    for name in given.names or [""]:
        matching = {title for title in titles if name.casefold() in title.casefold()}
        if not matching:
            raise SystemExit("\n  ".join([f"No row's title has {name!r} in it. The rows are:", *titles]))
        chosen |= matching
    if given.only != "growth":
        print("| Work | Oddsmith | Peer | Its result | Our speed over its |\n|---|---|---|---|---|")
        for each in RACES:
            if each.work in chosen:
                print(race(each), flush=True)
    if given.only != "races":
        print("\n| Work | Size | Ten times the size | Time grows |\n|---|---|---|---|")
        for work, side, size in GROWTH:
            if work in chosen:
                print(growth(work, side, size), flush=True)


if __name__ == "__main__":
    main()
