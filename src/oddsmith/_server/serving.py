"""`oddsmith serve`."""

import asyncio
import ipaddress
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddsmith._errors import OddsmithError
from oddsmith._server.pool import Pool
from oddsmith._web.app import HEADERS, application
from oddsmith._web.lab import Lab, Source
from oddsmith._web.pages.files import chart_library
from oddsmith._web.visits import Reply, Visit

USUAL_PORT = 8360
_LONGEST_REQUEST = 200_000


def listening_socket(host: str, port: int | None) -> socket.socket:
    """On the port given; or else the usual one, or the next that is free."""
    if port is not None and not 0 <= port <= 65535:
        raise OddsmithError(f"A port is a number from 0 to 65535, not {port}.")
    for each in range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]:
        try:
            return socket.create_server(
                (host, each), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
            )
        except (OSError, UnicodeError, TypeError) as error:
            cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
    raise OddsmithError(f"Cannot listen on {host}, port {each}: {cause}. Try another --port or --host.")


def lab_app(sources: Sequence[Source], *, shared: bool) -> Starlette:
    """The app with its workers. Unless it is `shared`, it answers only to this computer's own names for itself."""
    pool = Pool(sources)
    library: list[asyncio.Future[Reply]] = []

    @asynccontextmanager
    async def running(_: Starlette) -> AsyncIterator[None]:
        async with pool:
            library.append(asyncio.ensure_future(pool.run(chart_library, Visit("/"), lambda _: None)))
            yield
            library[0].cancel()

    async def charts(_: Request) -> Response:
        reply = await asyncio.shield(library[0])
        return Response(reply.body, reply.status, HEADERS | {"Cache-Control": "max-age=86400"}, reply.media)

    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=["*"] if shared else ["localhost", "127.0.0.1", "[::1]"])
    return application(pool, [Route("/static/vega.js", charts)], [hosts], lifespan=running)


def serve(
    sources: Sequence[Source], host: str, port: int | None, open_browser: bool, say: Callable[[str], None]
) -> None:
    """Run the lab until Ctrl-C."""
    Lab(sources)  # A file that cannot be loaded is reported now.
    listener = listening_socket(host, port)
    bound, port = ipaddress.ip_address(listener.getsockname()[0]), listener.getsockname()[1]
    here = "127.0.0.1" if bound.is_unspecified else f"[{bound}]" if bound.version == 6 else bound
    address = f"http://{here}:{port}/"
    app = lab_app(sources, shared=str(bound) not in ("127.0.0.1", "::1"))
    say(f"Oddsmith is running at {address}\nPress Ctrl-C to stop it.")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    quiet = {"log_level": "error", "access_log": False, "server_header": False, "proxy_headers": False}
    limits = {"timeout_graceful_shutdown": 1, "h11_max_incomplete_event_size": _LONGEST_REQUEST}
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, http="h11", ws="none", **quiet, **limits)).run([listener])  # type: ignore[arg-type]
