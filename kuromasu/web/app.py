"""The routes. They are described in docs/web.md."""

import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, closing
from functools import partial

import anyio.to_thread
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kuromasu.errors import InputError, KuromasuError, OutputError, UsageError
from kuromasu.messages import (
    LANGUAGES,
    catalogue,
    word,
)
from kuromasu.options import Options
from kuromasu.pipeline.job import Job, once
from kuromasu.pipeline.pool import Pool
from kuromasu.result import bare_result
from kuromasu.source import from_bytes
from kuromasu.web import jobs
from kuromasu.web.admission import MAX_UPLOAD_MB, Admission, upload
from kuromasu.web.guard import Guard
from kuromasu.web.query import COMMANDS, parse

READING_SECONDS = 30  # for a request, on top of twice its puzzle's time-out: `check` and `hint` solve, and then explain
HTTP_STATUS = {"busy": 503, "upload-too-large": 413, "upload-stalled": 408, "request-timeout": 504}
WORDS = "page."  # the catalogue's keys that the page's scripts use


def create_app(defaults: Options, *, workers: int, token: str | None = None, hosts: Iterable[str] = ()) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, and browsers refuse such a module

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with closing(Pool(workers, serving=True)) as pool:
            app.state.pool, app.state.admission, app.state.defaults = pool, Admission(workers), defaults
            pool.submit(Job(once(jobs.warm_up)))
            yield

    routes = [
        *(Route(f"/api/{command}", _doing(jobs.records, command), methods=["POST"]) for command in COMMANDS),
        Route("/api/picture", _doing(jobs.picture), methods=["POST"]),
        Route("/api/report", _doing(jobs.report), methods=["POST"]),
        Route("/api/view", _doing(jobs.view), methods=["POST"]),
        Route("/api/settings", _settings),
        Mount("/", StaticFiles(packages=[("kuromasu.web", "static")], html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, hosts=hosts, token=token)], lifespan=lifespan)


async def _reply(pool: Pool, job: Job[jobs.Reply]) -> jobs.Reply:
    """If this is cancelled, so is the job."""
    handle = pool.submit(job)
    own_thread = anyio.CapacityLimiter(1)  # the shared ones serve the page's files
    try:
        (reply,) = await anyio.to_thread.run_sync(lambda: list(handle), abandon_on_cancel=True, limiter=own_thread)
        return reply
    finally:
        handle.cancel()


async def _settings(request: Request) -> Response:
    words = {
        lang: {key.removeprefix(WORDS): text for key, text in catalogue(lang).items() if key.startswith(WORDS)}
        for lang in LANGUAGES
    }
    return JSONResponse({"words": words, "limit": MAX_UPLOAD_MB})


def _doing(job: jobs.RouteJob, command: str | None = None) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        state, name = request.app.state, "upload"
        try:
            query = parse(request.query_params, command, state.defaults)
            name, seconds = query.name, 2 * query.options.timeout + READING_SECONDS
            with state.admission.place(request):
                source = from_bytes(name, await upload(request))
                reply = await _reply(state.pool, Job(once(partial(job, source, query)), seconds=seconds))
            return Response(reply.body, media_type=reply.media_type)
        except TimeoutError:
            return _failure(request, name, KuromasuError("request-timeout", seconds=seconds), for_view=job is jobs.view)
        except KuromasuError as error:
            return _failure(request, name, error, for_view=job is jobs.view)
        except ClientDisconnect:
            return Response(status_code=400)

    return endpoint


def _failure(request: Request, name: str, error: KuromasuError, *, for_view: bool) -> Response:
    lang = request.query_params.get("lang", "")
    lang = lang if lang in LANGUAGES else request.app.state.defaults.lang
    http = HTTP_STATUS.get(error.key, 400 if isinstance(error, InputError | UsageError | OutputError) else 500)
    if for_view and http != 503:  # to the page, a bad file is one more thing to show
        return JSONResponse({"error": word(error.text, lang, on_page=True)})
    record = bare_result(name, "timeout" if http == 504 else "error", error.text, lang).record()
    return JSONResponse([record], http, {"Retry-After": "1"} if http == 503 else None)
