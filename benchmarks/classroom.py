"""Three loads that a class puts on the lab, both on loopback.

    python benchmarks/classroom.py [room] [pairs] [millions]

`room`: 200 pupils send 20 results a second in all, first on a quiet lab and then beside a heavy solve. Each pupil holds
an event stream open and refreshes their page, as the lab's script does. A result's delay runs from just before it is
sent until the projector has fetched a page that counts it. Drawing it is not included.

`pairs`: 200 pupils play in 100 pairs, with the projector open. Whoever is to move thinks for 1 to 5 seconds, and a pair
that finishes swaps roles and plays again. A move's delay runs from just before it is sent until the partner has heard
of it on their event stream and fetched a board that shows it. Drawing it is not included. The game is Row Call on 6×6
cells, where each move passes the turn, and then Pig. A move is lost if the partner never got it, or if it was
acknowledged and is not in the rooms file once the lab has been killed.

`millions`: 30 pupils each add a million games at the same moment, while another asks for Play pages, one after
another. The lab is new for each game, so the load includes starting workers and loading Numba.
"""

import argparse
import asyncio
import json
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import httpx2 as httpx

PUPILS, A_SECOND, SECONDS, REFRESH_SECONDS = 200, 20, 20, 10
HEAVY = "/games/rowcall/strategy?set.size=6&seed={}"
PAIRS_SECONDS, THINKING_SECONDS = 40, (1, 5)
PAIRS_GAMES = {"rowcall": {"set.size": 6, "as.A": "random", "as.B": "random"}, "pig": {}}
SIMULATING, MILLIONS_SECONDS, MILLIONS_GAMES = 30, 15, ("craps", "pig")


class Device:
    def __init__(self, address: str) -> None:
        # The lab closes a connection that is idle for 15 seconds. A browser then asks again, but httpx would fail.
        limits = httpx.Limits(keepalive_expiry=12)
        self.client = httpx.AsyncClient(
            base_url=address, headers={"X-Lab": "1"}, timeout=150, limits=limits, verify=False, trust_env=False
        )
        self.version = ""

    async def send(self, method: str, path: str, **query: object) -> tuple[dict, str]:
        line, _, body = (await self.client.request(method, path, params=query)).content.partition(b"\n")
        reply = json.loads(line)
        assert reply["status"] == 200, body
        return reply, body.decode()

    async def look(self, page: str) -> str:
        _, body = await self.send("GET", f"{page}/live", since=self.version)
        self.version = re.search(r'data-version="(\w*)', body)[1] if body else self.version
        return body

    async def listen(self, page: str, news: asyncio.Event) -> None:
        async with self.client.stream("GET", f"{page}/events") as stream:
            async for _ in stream.aiter_raw():
                news.set()


async def project(teacher: Device, page: str, shown: list[float]) -> None:
    """`shown[i]` is when the projector first had more than i games."""
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(teacher.listen(page, news := asyncio.Event()))
        while await news.wait():
            news.clear()
            if games := re.search(r'id="games">([\d,]+)', await teacher.look(page)):
                shown += [time.perf_counter()] * (int(games[1].replace(",", "")) - len(shown))


async def attend(pupil: Device, page: str, wait: float) -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(pupil.listen(page, asyncio.Event()))
        while True:
            await asyncio.sleep(wait)
            await pupil.look(page)
            wait = REFRESH_SECONDS


async def solve(device: Device) -> None:
    for seed in count():
        await device.client.get(HEAVY.format(seed))


async def lesson(address: str, heavy: bool) -> str:
    teacher, pupils = Device(address), [Device(address) for _ in range(PUPILS)]
    projector = (await teacher.send("POST", "/games/craps/rooms", result="rolls"))[0]["address"]
    page = projector.replace("/room/", "/class/")
    for pupil in pupils:
        await pupil.send("GET", page)
        await pupil.send("POST", f"{page}/join")
    await teacher.look(projector)
    sent, shown = list[float](), list[float]()
    staying = [project(teacher, projector, shown), *([solve(Device(address))] if heavy else [])]
    staying += [attend(pupil, page, REFRESH_SECONDS * at / PUPILS) for at, pupil in enumerate(pupils)]
    tasks = list(map(asyncio.create_task, staying))

    async def enter(number: int) -> None:
        await asyncio.sleep(4 + number / A_SECOND)
        sent.append(time.perf_counter())
        await pupils[number % PUPILS].send("POST", f"{page}/enter", key=number, value=1 + number % 9)
        await pupils[number % PUPILS].look(page)

    await asyncio.gather(*map(enter, range(A_SECOND * SECONDS)))
    await asyncio.sleep(1)
    assert sum(task.cancel() for task in tasks) == len(tasks), "A pupil, the projector or the solve failed."
    stored = (await teacher.send("GET", f"{projector}/results.csv"))[1].count("\n") - 1
    delays = [1000 * (then - now) for now, then in zip(sent, shown, strict=True)]
    cells = (
        len(sent),
        len(sent) - stored,
        f"{statistics.median(delays):.0f} ms",
        f"{statistics.quantiles(delays, n=20)[-1]:.0f} ms",
    )
    return f"| {'Solving 6×6 Row Call' if heavy else 'Nothing'} | {' | '.join(map(str, cells))} |"


class Partner(Device):
    """A pupil who keeps their page up to date as the lab's script does, and presses what is on it."""

    def __init__(self, address: str, page: str) -> None:
        super().__init__(address)
        self.page, self.body, self.news, self.changed = page, "", asyncio.Event(), asyncio.Condition()

    async def follow(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.listen(self.page, self.news))
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.news.wait(), REFRESH_SECONDS)
                self.news.clear()
                self.body = await self.look(self.page) or self.body
                async with self.changed:
                    self.changed.notify_all()

    @property
    def place(self) -> tuple[int, ...]:
        """The game on the page, and how far it has got."""
        return tuple(map(int, re.search(r'data-film="(\d+)/(\d+)-(\d+)', self.body).groups())) if self.body else ()

    async def shows_more_than(self, place: tuple[int, ...]) -> None:
        async with self.changed:
            await self.changed.wait_for(lambda: self.place > place)

    async def press(self, **fields: object) -> None:
        form = dict(re.findall(r'name="(game|at)" value="(\d+)"', self.body))
        await self.send("POST", f"{self.page}/move", **form, **fields)
        self.news.set()


async def play(pair: list[Partner], dice: random.Random, delays: list[float], made: list[tuple[int, str]]) -> None:
    """Each move that is acknowledged goes in `made`, with its game."""
    await asyncio.gather(*(pupil.shows_more_than(()) for pupil in pair))
    ends = time.perf_counter() + PAIRS_SECONDS
    while time.perf_counter() < ends:
        await asyncio.sleep(dice.uniform(*THINKING_SECONDS))
        mover, partner = sorted(pair, key=lambda pupil: 'name="step"' not in pupil.body)
        place, steps = mover.place, re.findall(r'name="step" value="(\d+)"', mover.body)
        if not steps:
            for pupil in pair:
                await pupil.press(do="swap")
        else:
            began, step = time.perf_counter(), dice.choice(steps)
            arrival = asyncio.create_task(partner.shows_more_than(place))
            arrival.add_done_callback(lambda _, began=began: delays.append(1000 * (time.perf_counter() - began)))
            await mover.press(step=step)
            made.append((place[0], step))
            await arrival
        await asyncio.gather(*(pupil.shows_more_than(place) for pupil in pair))


async def in_pairs(address: str, game: str) -> tuple[list[float], list[tuple[int, str]]]:
    """Each move's delay, and the moves that were made."""
    teacher, delays, made = Device(address), list[float](), list[tuple[int, str]]()
    projector = (await teacher.send("POST", f"/games/{game}/rooms", mode="pairs", **PAIRS_GAMES[game]))[0]["address"]
    pupils = [Partner(address, projector.replace("/room/", "/class/")) for _ in range(PUPILS)]
    for pupil in pupils:
        await pupil.send("GET", pupil.page)
        await pupil.send("POST", f"{pupil.page}/join")
    while 'data-version=""' in await teacher.look(projector):  # The theory is worked out while the class settles.
        await asyncio.sleep(1)
    for pupil in pupils:
        pupil.body = await pupil.look(pupil.page)
    tasks = list(map(asyncio.create_task, [project(teacher, projector, []), *(pupil.follow() for pupil in pupils)]))
    await asyncio.sleep(3)
    await asyncio.gather(*(play(pupils[at : at + 2], random.Random(at), delays, made) for at in range(0, PUPILS, 2)))
    assert sum(task.cancel() for task in tasks) == len(tasks), "A pupil or the projector failed."
    return delays, made


def pairs(game: str) -> str:
    with tempfile.TemporaryDirectory() as data:
        with lab_in(data) as (address, server):
            delays, made = asyncio.run(asyncio.wait_for(in_pairs(address, game), 300))
            server.kill()
        with closing(sqlite3.connect(Path(data, "rooms.sqlite"))) as db:
            stored = Counter(db.execute("SELECT game, step FROM steps"))
    lost = max((Counter(made) - stored).total(), len(made) - len(delays))
    median, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    return f"| {game} | {len(made):,} | {lost} | {median:.0f} ms | {slow:.0f} ms |"


async def millions(address: str, game: str) -> str:
    """Simulations that are still going after MILLIONS_SECONDS are given up."""
    player, pupils = Device(address), [Device(address) for _ in range(SIMULATING)]

    async def last_status(device: Device, path: str) -> int:
        content = (await device.client.get(path)).content
        while not (head := json.loads(content.partition(b"\n")[0])).get("last"):
            content = content.partition(b"\n")[2][head["length"] :]
        return head["status"]

    await asyncio.sleep(5)  # As when the teacher starts the lab before the lesson.
    await asyncio.gather(*(last_status(pupil, f"/games/{game}/simulate") for pupil in pupils))
    await last_status(player, "/games/craps/play")
    paths = [f"/games/{game}/simulate?n=1000000&seed={seed}" for seed in range(SIMULATING)]
    runs = [asyncio.create_task(last_status(pupil, path)) for pupil, path in zip(pupils, paths, strict=True)]
    began, waits = time.perf_counter(), list[float]()
    while not all(run.done() for run in runs) and time.perf_counter() < began + MILLIONS_SECONDS:
        await asyncio.sleep(0.1)
        asked = time.perf_counter()
        assert await last_status(player, f"/games/craps/play?seed={len(waits)}&moves=g") == 200
        waits.append(1000 * (time.perf_counter() - asked))
    finished = sum(run.done() and run.result() == 200 for run in runs)
    for run in runs:
        run.cancel()
    done = f"{finished} in {time.perf_counter() - began:.1f} s"
    return f"| {game} | {done} | {len(waits)} | {statistics.median(waits):.0f} ms | {max(waits):.0f} ms |"


@contextmanager
def lab_in(data: str) -> Iterator[tuple[str, subprocess.Popen]]:
    """The address and the process of a new lab, which keeps its rooms in this folder."""
    words = [sys.executable, "-m", "oddsmith", "serve", "--no-open", "--port", "0", "--data", data]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[\d.]+:\d+", server.stdout.readline())[0], server
        finally:
            server.terminate()


@contextmanager
def lab() -> Iterator[str]:
    """The address of a new lab."""
    with tempfile.TemporaryDirectory() as data, lab_in(data) as (address, _):
        yield address


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the lab under a class's load.")
    parser.add_argument("loads", nargs="*", help="room, pairs, millions, or by default all")
    loads = parser.parse_args().loads or ["room", "pairs", "millions"]
    if unknown := set(loads) - {"room", "pairs", "millions"}:
        parser.error(f"there is no load called {unknown.pop()}")
    if "room" in loads:
        print("| Also running | Results | Lost | Median delay | 95th percentile |\n|---|---|---|---|---|")
        with lab() as address:
            for heavy in (False, True):
                print(asyncio.run(asyncio.wait_for(lesson(address, heavy), 180)), flush=True)
    if "pairs" in loads:
        print("| Game | Moves | Lost | Median delay | 95th percentile |\n|---|---|---|---|---|")
        for game in PAIRS_GAMES:
            print(pairs(game), flush=True)
    if "millions" in loads:
        print("| Game | Millions finished | Play pages | Median wait | Longest wait |\n|---|---|---|---|---|")
        for game in MILLIONS_GAMES:
            with lab() as address:
                print(asyncio.run(asyncio.wait_for(millions(address, game), 180)), flush=True)


if __name__ == "__main__":
    main()
