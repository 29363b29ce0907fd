"""The routes. They are described in docs/web.md."""

import mimetypes
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from functools import partial

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kuromasu.errors import KuromasuError
from kuromasu.messages import LANGUAGES
from kuromasu.options import Options
from kuromasu.source import NO_SOURCE
from kuromasu.web import jobs, protocol
from kuromasu.web.cache import VIEWFINDER_BYTES, VIEWFINDER_SECONDS, hold, new_cache
from kuromasu.web.dispatch import WARM_UP, reply_to
from kuromasu.web.guard import AccessCheck
from kuromasu.web.jobs.query import parse
from kuromasu.web.uploads import Admission, upload
from kuromasu.workers.pool import Job, Pool


def create_app(defaults: Options, *, workers: int, token: str | None = None, hosts: Iterable[str] = ()) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers refuse for a module.

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with closing(Pool(workers, serving=True)) as pool:
            app.state.pool, app.state.admission, app.state.defaults = pool, Admission(workers), defaults
            app.state.boards, app.state.viewfinders = new_cache(), new_cache(VIEWFINDER_BYTES, VIEWFINDER_SECONDS)
            pool.submit(WARM_UP)
            yield

    routes = [
        *(_route(name, job, command) for name, (job, command) in protocol.ROUTES.items()),
        Route("/api/settings", lambda _: JSONResponse(protocol.settings())),
        Mount("/", StaticFiles(packages=[("kuromasu.web", "static")], html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(AccessCheck, hosts=hosts, token=token)], lifespan=lifespan)


def _route(name: str, job: str, command: str | None) -> Route:
    async def endpoint(request: Request) -> Response:
        state, input_name = request.app.state, "upload"
        try:
            query = parse(request.scope["query_string"].decode("latin-1"), command, state.defaults)
            input_name, seconds = query.name, protocol.seconds_allowed(query.options)
            cache = state.viewfinders if job == "frame" else state.boards
            with state.admission.place(request):
                source = NO_SOURCE if job == "play" else protocol.uploaded(query.name, await upload(request))
                if job in ("play", "frame") and (held := cache.get(query.ticket)):
                    hold(cache, {query.ticket: held})  # This restarts its time in the cache.
                    query = replace(query, held=held)
                elif job == "play":
                    return JSONResponse(None)  # The page then sends its file again.
                reply = await reply_to(request, state.pool, Job(partial(jobs.run, job, source, query), seconds=seconds))
            hold(cache, reply.hold)
            return Response(reply.body, headers=reply.headers, media_type=reply.media_type)
        except TimeoutError:
            return _failure(request, input_name, KuromasuError("request-timeout", seconds=seconds))
        except KuromasuError as error:
            return _failure(request, input_name, error)
        except ClientDisconnect:
            return Response(status_code=400)

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def _failure(request: Request, name: str, error: KuromasuError) -> Response:
    lang = request.query_params.get("lang", "")
    lang = lang if lang in LANGUAGES else request.app.state.defaults.lang
    records, http = protocol.failure(request.scope["path"].removeprefix("/api/"), name, error, lang)
    return JSONResponse(records, http, {"Retry-After": "1"} if http == 503 else None)
