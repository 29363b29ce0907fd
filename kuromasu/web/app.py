"""The routes. They are described in docs/web.md."""

import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial

import anyio
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kuromasu.errors import InputError, KuromasuError, OutputError, UsageError
from kuromasu.messages import LANGUAGES, catalogue
from kuromasu.options import Options
from kuromasu.pipeline.workers import Workers
from kuromasu.result import Result
from kuromasu.source import from_bytes
from kuromasu.web import jobs
from kuromasu.web.desk import MAX_UPLOAD_MB, Desk, upload
from kuromasu.web.guard import Guard
from kuromasu.web.query import COMMANDS, parse
from kuromasu.web.wording import for_page

READING_SECONDS = 30  # for a request, on top of twice its puzzle's time-out: `check` and `hint` solve twice
HTTP_STATUS = {"busy": 503, "upload-too-large": 413, "upload-stalled": 408, "request-timeout": 504}
WORDS = "page."  # the catalogue's keys that the page's scripts use


def create_app(defaults: Options, *, workers: int, token: str | None = None, hosts: Iterable[str] = ()) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, and browsers refuse such a module

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with closing(Workers(workers)) as pool:
            app.state.workers, app.state.desk, app.state.defaults = pool, Desk(workers), defaults
            async with anyio.create_task_group() as beside:
                beside.start_soon(_warm_up, pool)
                yield
                beside.cancel_scope.cancel()

    routes = [
        *(Route(f"/api/{command}", _doing(jobs.records, command), methods=["POST"]) for command in COMMANDS),
        Route("/api/picture", _doing(jobs.picture), methods=["POST"]),
        Route("/api/report", _doing(jobs.report), methods=["POST"]),
        Route("/api/view", _doing(jobs.view), methods=["POST"]),
        Route("/api/settings", _settings),
        Mount("/", StaticFiles(packages=[("kuromasu.web", "static")], html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, hosts=hosts, token=token)], lifespan=lifespan)


async def _warm_up(workers: Workers) -> None:
    with suppress(KuromasuError):
        await workers.call(jobs.warm_up)


async def _settings(request: Request) -> Response:
    words = {
        lang: {key.removeprefix(WORDS): text for key, text in catalogue(lang).items() if key.startswith(WORDS)}
        for lang in LANGUAGES
    }
    return JSONResponse({"words": words, "limit": MAX_UPLOAD_MB})


def _doing(job: jobs.Job, command: str | None = None) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        state, name = request.app.state, "upload"
        try:
            query = parse(request.query_params, command, state.defaults)
            name, seconds = query.name, 2 * query.options.timeout + READING_SECONDS
            with state.desk.place(request):
                source = from_bytes(name, await upload(request))
                reply = await state.workers.call(partial(job, source, query), seconds)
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
        return JSONResponse({"error": for_page(error.message(lang), lang)})
    record = Result(input=name, status="timeout" if http == 504 else "error", message=error.message(lang)).record()
    return JSONResponse([record], http, {"Retry-After": "1"} if http == 503 else None)
