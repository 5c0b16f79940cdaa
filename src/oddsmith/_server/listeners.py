"""The lab's listening sockets, which can come and go while it runs, and how it stops.

The lab accepts connections itself, and hands each to uvicorn. On Windows, asyncio's own accepting closes the listening
socket for good if one device gives up while it is connecting (`_start_serving` in `proactor_events.py`). The selector
loop has no such fault, but on Windows it takes only 512 sockets, and each pupil's browser holds up to six.
"""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FrameType
from typing import Any

import uvicorn
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from oddsmith._errors import OddsmithError

_LONGEST_REQUEST, _PORTS_TO_TRY, _LAST_PORT = 200_000, 20, 65535
_SECONDS_AFTER_A_FAILURE = 0.05
_SECONDS_KEPT_OPEN = 15
"""A room's page looks at least every 12 seconds, so it needs no new connection for a look or a move."""
_OPEN_FILES = 8192
_NETNAME_DELETED = 64
"""The error by which Windows says that the other device has gone."""


class CannotListen(OddsmithError):
    """No port could be had at an address. The message ends with the system's reason."""


def ports_from(first: int) -> range:
    """A port, and those to try if it is taken."""
    return range(first, min(first + _PORTS_TO_TRY, _LAST_PORT + 1))


def listening_socket(host: str, ports: Iterable[int]) -> socket.socket:
    """On the first of the ports that is free."""
    for port in ports:
        if not 0 <= port <= _LAST_PORT:
            raise OddsmithError(f"A port is a number from 0 to {_LAST_PORT}, not {port}.")
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, port), family=family, backlog=1024)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each small reply waits 40 ms.
            return listener
        except (OSError, UnicodeError, TypeError) as error:
            cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
    raise CannotListen(f"Cannot listen on {host}, port {port}: {cause}.")


def _allow_many_connections() -> None:
    """Each one is an open file. macOS allows a program only 256 until it asks for more, which one class can use up."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def web_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Listener:
    """Accepts connections on one socket until it is closed."""

    def __init__(self, listening: socket.socket, new_protocol: Callable[[], asyncio.Protocol]) -> None:
        self.host, self.port = listening.getsockname()[:2]
        self._socket, self._new_protocol = listening, new_protocol
        self._socket.setblocking(False)
        self._arriving: set[asyncio.Task[None]] = set()
        self._accepting = asyncio.ensure_future(self._accept())

    async def _accept(self) -> None:
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(self._socket)
            except OSError:  # That device has gone, or there are too many open files just now.
                await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)
                continue
            self._arriving.add(task := asyncio.ensure_future(self._hand_over(connection)))
            task.add_done_callback(self._arriving.discard)

    async def _hand_over(self, connection: socket.socket) -> None:
        try:
            await asyncio.get_running_loop().connect_accepted_socket(self._new_protocol, connection)
        except OSError:
            connection.close()

    async def close(self) -> None:
        """When this returns, every connection that was accepted has been handed over."""
        # A timer runs after the loop has dealt with its sockets. Cancelled sooner, an accept that is due would raise.
        asyncio.get_running_loop().call_later(0, self._accepting.cancel)
        await asyncio.wait([self._accepting])
        self._socket.close()
        await asyncio.gather(*self._arriving)


def _quiet_when_cut_off(app: ASGIApp) -> ASGIApp:
    """A request whose connection has been dropped is no fault, but uvicorn would print a traceback for it."""

    async def quiet(scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect, asyncio.CancelledError):
            await app(scope, receive, send)

    return quiet


def _report_unless_device_left(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio reports a failed accept a second time, from a task of its own."""
    error = context.get("exception")
    if not (isinstance(error, ConnectionError) or getattr(error, "winerror", None) == _NETNAME_DELETED):
        loop.default_exception_handler(context)


class WebServer(uvicorn.Server):
    """Runs an app on the sockets given to `run`, and on any that are given to `listen` later."""

    def __init__(self, app: ASGIApp) -> None:
        config = uvicorn.Config(
            _quiet_when_cut_off(app),
            loop="asyncio",
            http="h11",
            ws="none",
            log_level="error",
            use_colors=False,  # The older console of Windows would print their escape codes.
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=_SECONDS_KEPT_OPEN,
            timeout_graceful_shutdown=5,
            h11_max_incomplete_event_size=_LONGEST_REQUEST,
        )
        super().__init__(config)
        self._listeners: list[Listener] = []

    def _new_protocol(self) -> asyncio.Protocol:
        protocol_class: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return protocol_class(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)

    def listen(self, listening: socket.socket) -> Listener:
        self._listeners.append(listener := Listener(listening, self._new_protocol))
        return listener

    async def hang_up(self, listener: Listener) -> None:
        """Close a socket that listens at one address, and drop every connection that came in by it."""
        self._listeners.remove(listener)
        await listener.close()
        for connection in list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname") == (listener.host, listener.port):
                connection.transport.abort()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        _allow_many_connections()
        asyncio.get_running_loop().set_exception_handler(_report_unless_device_left)
        # Closing a terminal's window sends SIGHUP. Under `nohup` it is ignored, and must stay so.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
            signal.signal(signal.SIGHUP, self.handle_exit)
        await super().startup(sockets=[])
        for each in sockets or []:
            self.listen(each)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A second Ctrl-C does no more than the first. With uvicorn's own, it would skip ending the workers."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A room's streams never end, so nothing is waited for. A pupil's device sends an unsaved result again."""
        while self._listeners:
            await self._listeners.pop().close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)  # Each request must hear that its connection has gone before it is cancelled.
        for request in self.server_state.tasks:
            request.cancel()
        await super().shutdown()
