"""200 pupils send 20 results a second in all to a room on loopback, first on a quiet lab and then beside a heavy solve.

    python benchmarks/classroom.py

Each pupil holds an event stream open and refreshes their page, as the lab's script does. A result's delay runs from
just before it is sent until the projector has fetched a page that counts it. Drawing it is not included.
"""

import asyncio
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import count

import httpx2 as httpx

PUPILS, A_SECOND, SECONDS, REFRESH_SECONDS = 200, 20, 20, 10
HEAVY = "/games/rowcall/strategy?set.size=6&seed={}"


class Device:
    def __init__(self, address: str) -> None:
        self.client = httpx.AsyncClient(
            base_url=address, headers={"X-Lab": "1"}, timeout=150, verify=False, trust_env=False
        )
        self.version = ""

    async def send(self, method: str, path: str, **query: object) -> tuple[dict, str]:
        line, _, body = (await self.client.request(method, path, params=query)).content.partition(b"\n")
        reply = json.loads(line)
        assert reply["status"] == 200, body
        return reply, body.decode()

    async def look(self, page: str) -> str:
        _, body = await self.send("GET", f"{page}/live", since=self.version)
        self.version = re.search(r'data-version="(\d+)', body)[1] if body else self.version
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


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        words = [sys.executable, "-m", "oddsmith", "serve", "--no-open", "--port", "0", "--data", data]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://[\d.]+:\d+", server.stdout.readline())[0]
                print("| Also running | Results | Lost | Median delay | 95th percentile |\n|---|---|---|---|---|")
                for heavy in (False, True):
                    print(asyncio.run(asyncio.wait_for(lesson(address, heavy), 180)), flush=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
