"""Which of a room's pages is at which address."""

from collections.abc import Awaitable, Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddsmith._errors import OddsmithError
from oddsmith._server.rooms import pupil, teacher
from oddsmith._server.rooms.admission import start_route
from oddsmith._server.rooms.database import Unusable
from oddsmith._server.rooms.door import Closed, Door, need_own_site
from oddsmith._server.rooms.hub import Hub
from oddsmith._server.rooms.store import Store
from oddsmith._web.app import Runner, respond, visit_of
from oddsmith._web.visits import Reply, Visit

Handler = Callable[[Hub, Request, Visit], Awaitable[Reply | Response]]
_ROUTES: list[tuple[str, str, Handler]] = [
    ("GET", "/teacher/{key}", teacher.take_key),
    ("GET", "/teach/{secret}", teacher.take_secret),
    ("GET", "/rooms", teacher.rooms),
    ("POST", "/games/{game}/rooms", teacher.open_room),
    ("GET", "/room/{code}", teacher.projector),
    ("GET", "/room/{code}/live", teacher.live),
    ("GET", "/room/{code}/events", teacher.events),
    ("GET", "/room/{code}/verdict", teacher.verdict),
    ("GET", "/room/{code}/results.{suffix}", teacher.export),
    ("POST", "/room/{code}/control", teacher.control),
    ("POST", "/room/{code}/ask", teacher.ask),
    ("POST", "/room/{code}/pupils", teacher.choose_for_pupils),
    ("POST", "/room/{code}/delete", teacher.delete),
    ("GET", "/in-room", pupil.in_room),
    ("GET", "/class", pupil.home),
    ("GET", "/class/{code}", pupil.home),
    ("POST", "/class/{code}/join", pupil.join),
    ("GET", "/class/{code}/live", pupil.live),
    ("GET", "/class/{code}/events", pupil.events),
    ("GET POST", "/class/{code}/play", pupil.play),
    ("POST", "/class/{code}/move", pupil.move),
    ("POST", "/class/{code}/enter", pupil.enter),
    ("POST", "/class/{code}/take-back", pupil.take_back),
    ("POST", "/class/{code}/claim", pupil.claim),
    ("POST", "/class/{code}/draw", pupil.draw),
    ("POST", "/class/{code}/predict", pupil.predict),
    ("POST", "/class/{code}/guess", pupil.guess),
]


def room_routes(store: Store, runner: Runner, door: Door) -> list[Route]:
    hub = Hub(store, runner, door)

    def endpoint(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def serve(request: Request) -> Response:
            if request.method == "POST":
                need_own_site(request)
            visit = await visit_of(request)
            try:
                reply = await handler(hub, request, visit)
            except OddsmithError as error:
                raise HTTPException(400, str(error)) from None
            except Closed as closed:
                body = visit.render("rooms/closed.html", message=closed.detail)
                reply = Reply(body, "This room is closed", status=closed.status_code)
            except Unusable as cause:  # With this status a device keeps its result, and tries again.
                path = store.path if door.is_teacher(request) else None
                body = visit.render("rooms/unusable.html", cause=cause, path=path)
                reply = Reply(body, "Rooms are not working", status=503)
            return respond(request, visit, reply) if isinstance(reply, Reply) else reply

        return serve

    routes = [Route(path, endpoint(handler), methods=methods.split()) for methods, path, handler in _ROUTES]
    return [start_route(runner), *routes]
