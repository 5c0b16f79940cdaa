"""Makes pages in worker processes, so that no game's work can hold up the event loop or another pupil.

A page that takes more than a moment becomes heavy: its worker's priority drops, and it needs one of a few places. If
they are all taken it is stopped, and starts again when one is free. So some workers are always left for quick pages.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import tempfile
import time
import traceback
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

from oddsmith._progress import listening
from oddsmith._web.app import Tell
from oddsmith._web.lab import Lab, Source
from oddsmith._web.visits import Page, Progress, Reply, Visit, answered, sorry

SECONDS = 120
"""The longest that one page may take."""
_QUICK_SECONDS, _SECONDS_TO_STOP, _QUICK_WORKERS, _MOST_WAITING = 1.5, 1.0, 3, 400
_READY, _STOP, _STOPPED = "ready", "stop", "stopped"


class _Cancelled(BaseException):
    pass


def _work(line: Connection, sources: Sequence[Source], scratch: str) -> None:
    """A worker's whole life. It sends Progress, a page that is not final in a list, and then a Reply or _STOPPED."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout, tempfile.tempdir = sys.stderr, scratch
    lab, due = Lab(sources), 0.0

    def listen(stage: str, done: int, total: int | None) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.1
            if line.poll():
                raise _Cancelled
            line.send(Progress(stage, done, total))

    with suppress(EOFError, OSError), listening(listen):
        line.send(_READY)
        while True:
            if (job := line.recv()) == _STOP:
                continue
            page, visit = job[0], Visit(**job[1])
            try:
                reply: Any = answered(page, lab, replace(visit, show=lambda early: line.send([early])))
            except _Cancelled:
                reply = _STOPPED
            except Exception:
                traceback.print_exc()
                reply = sorry(visit, "Oddsmith itself has gone wrong here. The terminal has the details.", 500)
            line.send(reply)


class _Worker:
    def __init__(self, sources: Sequence[Source], scratch: str, threads: ThreadPoolExecutor) -> None:
        context = multiprocessing.get_context("spawn")
        self._line, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, sources, scratch), daemon=True)
        self.process.start()
        theirs.close()
        self._threads, self.lowered = threads, False
        self._reading: asyncio.Future[Any] | None = None
        self.recent: deque[Any] = deque(maxlen=4)

    async def send(self, message: Any) -> None:
        await asyncio.get_running_loop().run_in_executor(self._threads, self._line.send, message)

    async def receive(self, seconds: float | None = None) -> Any:
        """The next message, or None if the time runs out first."""
        self._reading = self._reading or asyncio.get_running_loop().run_in_executor(self._threads, self._next)
        if not (await asyncio.wait([self._reading], timeout=seconds))[0]:
            return None
        message, self._reading = self._reading.result(), None
        if isinstance(message, Exception):
            raise message
        return message

    def _next(self) -> Any:
        try:
            return self._line.recv()
        except (EOFError, OSError) as error:
            return error

    def lower(self) -> None:
        self.lowered = True
        with suppress(AttributeError, OSError):  # Windows has no such call.
            os.setpriority(os.PRIO_PROCESS, self.process.pid or 0, 15)


class Pool:
    """A Runner. Use it with `async with`."""

    root = ""

    def __init__(self, sources: Sequence[Source] = (), heavy: int | None = None) -> None:
        heavy = heavy or max(2, min(6, os.cpu_count() or 1))
        self._sources, self._most = sources, heavy + _QUICK_WORKERS
        self._heavy, self._free = asyncio.Semaphore(heavy), asyncio.Semaphore(0)
        self._workers: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._chores: set[asyncio.Task[None]] = set()
        self._threads, self._waiting = ThreadPoolExecutor(2 * self._most + 2), 0

    async def __aenter__(self) -> "Pool":
        self._scratch = tempfile.TemporaryDirectory(prefix="oddsmith-", ignore_cleanup_errors=True)
        self._hire()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._most = 0
        for chore in self._chores:
            chore.cancel()
        for worker in list(self._workers):
            self._dismiss(worker)
            worker.process.join()
        self._threads.shutdown()
        self._scratch.cleanup()

    def _later(self, chore: Any) -> None:
        self._chores.add(task := asyncio.ensure_future(chore))
        task.add_done_callback(self._chores.discard)

    def _hire(self) -> None:
        """Start a spare, if there is none and none is on its way."""
        if not self._idle and len(self._workers) < self._most and all(worker.recent for worker in self._workers):
            self._workers.add(worker := _Worker(self._sources, self._scratch.name, self._threads))
            self._later(self._take_back(worker, None))

    def _dismiss(self, worker: _Worker) -> None:
        worker.process.kill()
        self._workers.discard(worker)

    async def _take_back(self, worker: _Worker, seconds: float | None) -> None:
        """Wait for a worker to start; or give it some seconds to stop, and end it if it does not."""
        with suppress(EOFError, OSError, TimeoutError):
            async with asyncio.timeout(seconds):
                if seconds:
                    await worker.send(_STOP)
                while isinstance(await worker.receive(), Progress | list):
                    pass
            return self._rest(worker)
        self._dismiss(worker)
        await asyncio.sleep(0 if seconds else 1)
        return self._hire()

    def _rest(self, worker: _Worker) -> None:
        self._idle.append(worker)
        self._free.release()

    async def _worker_for(self, visit: Visit) -> _Worker:
        """Best is one that has lately worked on the same rules, since it has kept that work."""
        await self._free.acquire()
        key = visit.values.get("game"), [pair for pair in visit.query if pair[0].startswith("set.")]
        worker = max(self._idle, key=lambda each: (key in each.recent, not each.lowered))
        self._idle.remove(worker)
        if not worker.process.is_alive():
            self._dismiss(worker)
            self._hire()
            return await self._worker_for(visit)
        if key not in worker.recent:
            worker.recent.append(key)
        self._hire()
        return worker

    async def run(self, page: Page, visit: Visit, tell: Tell) -> Reply:
        """A page's reply. `tell` hears of its progress."""
        if self._waiting >= _MOST_WAITING:
            return sorry(visit, "The lab is very busy. Try again in a moment.", 503)
        self._waiting += 1
        try:
            if reply := await self._attempt(page, visit, tell, has_place=False):
                return reply
            tell(Progress("Waiting for other people's long jobs"))
            async with self._heavy:
                reply = await self._attempt(page, visit, tell, has_place=True)
            assert reply is not None
            return reply
        finally:
            self._waiting -= 1

    async def _attempt(self, page: Page, visit: Visit, tell: Tell, *, has_place: bool) -> Reply | None:
        """None if the page turns out to be heavy while there is no place for it."""
        worker = await self._worker_for(visit)
        began, took_place, news = time.monotonic(), False, None
        try:
            await worker.send((page, {name: value for name, value in vars(visit).items() if name != "show"}))
            while not isinstance(news := await worker.receive(0.2), Reply):
                if news:
                    tell(news[0] if isinstance(news, list) else news)
                spent = time.monotonic() - began
                if spent > SECONDS:
                    return sorry(visit, f"This was stopped after {SECONDS} seconds. Try smaller rules.", 503)
                if spent > _QUICK_SECONDS and not (has_place or took_place):
                    if self._heavy.locked():
                        return None
                    took_place = await self._heavy.acquire()
                if has_place or took_place:
                    worker.lower()
            return news
        except (EOFError, OSError):
            return sorry(visit, "The work stopped unexpectedly, perhaps for want of memory. Try smaller rules.", 503)
        finally:
            if took_place:
                self._heavy.release()
            if isinstance(news, Reply):
                self._rest(worker)
            else:
                self._later(self._take_back(worker, _SECONDS_TO_STOP))
