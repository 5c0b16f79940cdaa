"""The lab as a process: a second start, a failed accept, Ctrl-C, a closed window and a killed server."""

import asyncio
import os
import signal
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import httpx2 as httpx
import psutil
import pytest
from browsing import ODDSMITH, OWN_GAMES, Server
from devices import Device
from pooling import finished

from oddsmith._server.lab_note import leaving, link_in
from oddsmith._server.listeners import Listener, listening_socket


@contextmanager
def in_a_terminal(folder, *words):
    """A lab in a process group of its own, with its complaints kept."""
    with Server(folder, *words, start_new_session=True, stderr=subprocess.PIPE) as server:
        try:
            yield server
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.process.pid, signal.SIGKILL)
            server.process.stderr.close()


def complaints(server):
    """Every worker holds the pipe, so this returns only when all of them have ended."""
    return server.process.communicate(timeout=100)[1]


@pytest.mark.parametrize("signals", [[signal.SIGINT], [signal.SIGINT] * 2, [signal.SIGHUP]], ids=str)
def test_ctrl_c_or_closing_the_window_with_a_room_open_ends_everything_quietly(tmp_path, signals):
    with in_a_terminal(tmp_path) as server:
        teacher = Device(server)
        code = teacher.opens()
        with teacher.client.stream("GET", f"/room/{code}/events"):
            for each in signals:
                os.killpg(server.process.pid, each)
                time.sleep(0.02)
            assert (complaints(server), server.process.returncode) == ("", 0)
    assert [file.name for file in (tmp_path / "data").iterdir()] == ["rooms.sqlite"]


def test_ctrl_c_while_the_workers_are_still_starting_is_quiet(tmp_path):
    with in_a_terminal(tmp_path) as server:
        while len(psutil.Process(server.process.pid).children()) < 2:
            time.sleep(0.01)
        time.sleep(0.1)
        os.killpg(server.process.pid, signal.SIGINT)
        assert complaints(server) == ""


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_worker_in_endless_rules_ends_with_the_server(tmp_path, ending):
    (tmp_path / "own.py").write_text(OWN_GAMES.replace("    pass", "    Path('spun').touch()"))
    with (
        in_a_terminal(tmp_path, "own.py") as server,
        closing(HTTPConnection(server.address.removeprefix("http://"))) as browser,
    ):
        browser.request("GET", "/games/stuck/play?set.spin=true")
        while not (tmp_path / "spun").exists():
            time.sleep(0.02)
        server.process.send_signal(ending)
        assert "Traceback" not in complaints(server)


def test_a_failed_accept_does_not_end_the_listening():
    class Greeting(asyncio.Protocol):
        def connection_made(self, transport):
            transport.write(b"hello")
            transport.close()

    async def greeted():
        loop = asyncio.get_running_loop()
        failures, accept = [OSError(22, "The specified network name is no longer available")] * 2, loop.sock_accept

        async def failing(listening):
            if failures:
                raise failures.pop()
            return await accept(listening)

        loop.sock_accept = failing
        listener = Listener(listening_socket("127.0.0.1", [0]), Greeting)
        reader, writer = await asyncio.open_connection(listener.host, listener.port)
        heard = await reader.read()
        writer.close()
        await listener.close()
        return heard, failures

    assert finished(greeted()) == (b"hello", [])


def test_a_second_start_opens_the_running_lab_in_the_browser(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" > opened\n')
    browser.chmod(0o700)
    with Server(tmp_path, port=None) as first:
        options = {"cwd": tmp_path, "env": os.environ | {"BROWSER": str(browser)}, "timeout": 100}
        second = subprocess.run([*ODDSMITH, "serve", "--data", "data"], capture_output=True, text=True, **options)
        assert (second.returncode, (tmp_path / "opened").read_text().strip()) == (0, first.teacher)
        assert "already running" in second.stdout
        assert httpx.get(first.teacher, trust_env=False).status_code == 307


def test_a_note_is_private_and_one_from_a_lab_that_has_gone_is_ignored(tmp_path):
    note = tmp_path / "note.json"
    with leaving(note, "a link"):
        assert (link_in(note), note.stat().st_mode & 0o077) == ("a link", 0)
        whole = note.read_text()
    assert not note.exists()
    for text in whole.replace('"started": ', '"started": 1'), whole[:20], "[]", "":
        note.write_text(text)
        assert link_in(note) is None


def test_a_class_can_hold_more_connections_than_the_system_allows_at_first(tmp_path):
    resource = pytest.importorskip("resource")
    limits = 64, resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with (
        Server(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limits)) as server,
        ExitStack() as held,
    ):
        for _ in range(100):
            connection = held.enter_context(
                closing(HTTPConnection(server.address.removeprefix("http://"), timeout=100))
            )
            connection.request("GET", "/static/logo.svg")
            assert connection.getresponse().status == 200
