"""`oddsmith serve`."""

import asyncio
import ipaddress
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path

from platformdirs import user_data_path
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddsmith._errors import OddsmithError
from oddsmith._server.lab_note import leaving, link_in, note_for
from oddsmith._server.listeners import CannotListen, WebServer, listening_socket, ports_from, web_address
from oddsmith._server.pool import Pool
from oddsmith._server.rooms.admission import admission
from oddsmith._server.rooms.door import Door
from oddsmith._server.rooms.routes import room_routes
from oddsmith._server.rooms.store import Store
from oddsmith._server.switch import Doorkeeper, Switch
from oddsmith._server.switch_pages import switch_routes
from oddsmith._server.worker import unheard
from oddsmith._web.app import HEADERS, application
from oddsmith._web.lab import Lab, Source
from oddsmith._web.pages.files import chart_library
from oddsmith._web.visits import Reply, Visit

USUAL_PORT = 8360


def lab_app(sources: Sequence[Source], store: Store, switch: Switch) -> Starlette:
    """The app with its workers."""
    pool, door = Pool(sources), switch.door
    library: list[asyncio.Future[Reply]] = []

    @asynccontextmanager
    async def running(_: Starlette) -> AsyncIterator[None]:
        async with pool:
            # As a long page, it leaves the first worker for the gallery.
            library.append(asyncio.ensure_future(pool.run(chart_library, Visit("/"), unheard, is_long=True)))
            yield
            library[0].cancel()
        store.close()

    async def charts(_: Request) -> Response:
        reply = await asyncio.shield(library[0])
        keeping = "max-age=86400" if reply.status == 200 else "no-store"
        return Response(reply.body, reply.status, HEADERS | {"Cache-Control": keeping}, reply.media)

    # A film's frames are nearly alike, so a long one shrinks to a small part of its size.
    compression = Middleware(GZipMiddleware, minimum_size=10_000, compresslevel=4)
    routes = [Route("/static/vega.js", charts), *switch_routes(switch), *room_routes(store, pool, door)]
    middleware = [Middleware(Doorkeeper, door), compression]
    return application(pool, routes, middleware, lifespan=running, standing_of=admission(store, door))


def serve(
    sources: Sequence[Source],
    host: str,
    port: int | None,
    data: str | None,
    open_browser: bool,
    say: Callable[[str], None],
) -> None:
    """Run the lab until Ctrl-C. If the same lab is already running, only open it in the browser."""
    Lab(sources)  # A file that cannot be loaded is reported now.
    store = Store(Path(data).expanduser() if data else user_data_path("oddsmith", appauthor=False))
    note = note_for(sources, store.path) if (host, port) == ("127.0.0.1", None) else None
    if note and open_browser and (link := link_in(note)):
        say(f"Oddsmith is already running, in another window. Opening it in your browser: {link}")
        webbrowser.open(link)
        return
    try:
        listening = listening_socket(host, ports_from(USUAL_PORT) if port is None else [port])
    except CannotListen as error:
        raise OddsmithError(f"{error} Try another --port or --host.") from None
    bound, port = ipaddress.ip_address(listening.getsockname()[0]), listening.getsockname()[1]
    own = ipaddress.ip_address("::1" if bound.version == 6 else "127.0.0.1")
    address = web_address(str(own if bound.is_unspecified else bound), port)
    door = Door(shared=bound != own, address=address)
    switch, teachers = Switch(door, str(bound), port), f"{address}/teacher/{door.key}"
    switch.server = WebServer(lab_app(sources, store, switch))
    with leaving(note, teachers) if note else nullcontext(), suppress(KeyboardInterrupt):
        say(f"Oddsmith is running at {address}/")
        if door.shared:
            for_class = [web_address(each.host, port) for each in switch.networks] or [address]
            say(f"Give the class this address: {' or '.join(f'{each}/' for each in for_class)}")
        else:
            say('Only this computer can reach it until you click "Let pupils join" there.')
        if trouble := store.database.trouble():
            say(f"{trouble} It is {store.path}, and --data names another folder. Only rooms need it.")
        say(f"Your own link, for opening and finding rooms (keep it to yourself): {teachers}")
        say("Keep this window open. To stop Oddsmith, close it or press Ctrl-C.")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[teachers], daemon=True).start()
        switch.server.run([listening])
