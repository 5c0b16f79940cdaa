"""One worker process: what it does, and the server's end of the pipe to it."""

import asyncio
import multiprocessing
import os
import sys
import tempfile
import time
import traceback
from collections import deque
from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, NamedTuple

import psutil

from oddsmith._collector import collect_seldom
from oddsmith._progress import listening
from oddsmith._server.lifetime import follow_the_server, shielded_from_ctrl_c
from oddsmith._web.lab import Lab, Source
from oddsmith._web.visits import Page, Progress, Reply, Visit, answered, sorry

if TYPE_CHECKING:  # Windows has no ForkServerContext.
    from multiprocessing.context import ForkServerContext, SpawnContext

_LONGEST_FOLDER = 70
"""The fork server's socket is in the temporary folder, and the path of a socket may have only about 100 bytes."""
_MANY_STEPS = 250_000
"""A page that reports so many steps still to do is long, and need not spend any time to show it."""
_SECONDS_BETWEEN_REPORTS = 0.1
_LEAST_SHARE = 0.1
"""A worker is counted as using at least this share of a processor, so that one that only sleeps is noticed too."""


class Signal(Enum):
    """A worker says READY when it has started or stopped, and LONG to ask for a place. The answer is GO_ON or STOP."""

    READY = auto()
    LONG = auto()
    GO_ON = auto()
    STOP = auto()


def unheard(_: Progress | Reply) -> None:
    """Takes the news of a page that nobody is watching."""


class Order(NamedTuple):
    """A page to make."""

    page: Page
    visit: Visit

    @staticmethod
    def of(page: Page, visit: Visit) -> "Order":
        """A visit's `show` cannot be sent to another process, so the worker gives it one of its own."""
        return Order(page, replace(visit, show=unheard))


class Early(NamedTuple):
    """A page that is not yet the last word."""

    reply: Reply


News = Signal | Progress | Early | Reply


class _Cancelled(BaseException):
    pass


def _work(line: Connection, sources: Sequence[Source], scratch: str) -> None:
    """A worker's whole life."""
    follow_the_server()
    collect_seldom()
    sys.stdout, tempfile.tempdir = sys.stderr, scratch
    lab = Lab(sources)
    with suppress(EOFError, OSError):
        line.send(Signal.READY)
        while True:
            if isinstance(order := line.recv(), Order):  # A STOP may come just after its page was finished.
                line.send(_made(line, lab, order))


def _made(line: Connection, lab: Lab, order: Order) -> Reply | Signal:
    """The page, or READY if it was stopped."""
    visit, due, has_asked = order.visit, 0.0, False

    def listen(stage: str, done: int, total: int | None) -> None:
        nonlocal due, has_asked
        if not has_asked and (total or 0) - done >= _MANY_STEPS:
            has_asked = True
            line.send(Signal.LONG)
            if line.recv() is Signal.STOP:
                raise _Cancelled
        if time.monotonic() > due:
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            if line.poll():
                raise _Cancelled
            line.send(Progress(stage, done, total))

    try:
        with listening(listen):
            return answered(order.page, lab, replace(visit, show=lambda reply: line.send(Early(reply))))
    except _Cancelled:
        return Signal.READY
    except Exception:
        traceback.print_exc()
        return sorry(visit, "Oddsmith itself has gone wrong here. The terminal has the details.", 500)


def _context() -> "SpawnContext | ForkServerContext":
    """On Linux, workers are copies of one process that has imported the lab, so each is ready almost at once."""
    if sys.platform != "linux" or len(os.fsencode(tempfile.gettempdir())) > _LONGEST_FOLDER:
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["oddsmith._server.server", "oddsmith._server.preloaded"])
    return context


class Worker:
    """The server's handle on a worker process. `recent` has the rules that it has lately worked on."""

    def __init__(self, sources: Sequence[Source], scratch: str, threads: ThreadPoolExecutor) -> None:
        context = _context()
        self._line, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, sources, scratch), daemon=True)
        with shielded_from_ctrl_c():
            self.process.start()
        theirs.close()
        self._threads = threads
        self._reading: asyncio.Future[News | Exception] | None = None
        self._began, self._used_before = time.monotonic(), 0.0
        self.recent: deque[Hashable] = deque(maxlen=4)

    async def send(self, message: Order | Signal) -> None:
        """Send a message, and for an order or a STOP start counting the `effort` that it takes."""
        if message is not Signal.GO_ON:
            self._began, self._used_before = time.monotonic(), self._processor_seconds()
        await asyncio.get_running_loop().run_in_executor(self._threads, self._line.send, message)

    async def receive(self, seconds: float) -> News | None:
        """The next message, or None if the time runs out first."""
        self._reading = self._reading or asyncio.get_running_loop().run_in_executor(self._threads, self._next)
        await asyncio.wait([self._reading], timeout=seconds)
        if not self._reading.done():
            return None
        message, self._reading = self._reading.result(), None
        if isinstance(message, Exception):
            raise message
        return message

    def _next(self) -> News | Exception:
        try:
            message: News = self._line.recv()
        except (EOFError, OSError) as error:
            return error
        return message

    @property
    def effort(self) -> float:
        """Seconds of work. The clock would not do, since on a busy machine it makes every page look long."""
        return max(self._processor_seconds() - self._used_before, _LEAST_SHARE * (time.monotonic() - self._began))

    def _processor_seconds(self) -> float:
        try:
            times = psutil.Process(self.process.pid).cpu_times()
        except psutil.Error:  # It has died, which the pipe will tell.
            return 0.0
        return float(times.user + times.system)
