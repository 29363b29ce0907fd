"""The routes. They are described in docs/web.md."""

import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, closing
from functools import partial

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kuromasu.errors import InputError, KuromasuError, OutputError, UsageError
from kuromasu.messages import LANGUAGES, catalogue, word
from kuromasu.options import Options
from kuromasu.result import bare_result
from kuromasu.source import from_bytes
from kuromasu.web import jobs
from kuromasu.web.admission import MAX_UPLOAD_MB, Admission, upload
from kuromasu.web.cache import Cache
from kuromasu.web.dispatch import reply_to
from kuromasu.web.guard import Guard
from kuromasu.web.query import COMMANDS, Query, parse
from kuromasu.workers.job import Job, once
from kuromasu.workers.pool import Pool

READING_SECONDS = 30  # the least for a request, on top of its solving
HTTP_STATUS = {"busy": 503, "upload-too-large": 413, "upload-stalled": 408, "request-timeout": 504, "page-timeout": 504}
WORDS = "page."  # the catalogue's keys that the page's scripts use
PAGE_ROUTES = ("/api/view", "/api/play", "/api/download")  # their failures speak of buttons, not of options

Prepare = Callable[[Request, Query], Awaitable[Callable[[], jobs.Work] | None]]


def create_app(defaults: Options, *, workers: int, token: str | None = None, hosts: Iterable[str] = ()) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, and browsers refuse such a module

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with closing(Pool(workers, serving=True)) as pool:
            app.state.pool, app.state.admission, app.state.defaults = pool, Admission(workers), defaults
            app.state.cache = Cache()
            pool.submit(Job(once(jobs.warm_up)))
            yield

    routes = [
        *(_route(command, _uploading(jobs.records), command) for command in COMMANDS),
        _route("picture", _uploading(jobs.picture)),
        _route("walkthrough", _uploading(jobs.picture), "walkthrough"),
        _route("report", _uploading(jobs.report)),
        _route("view", _uploading(jobs.view)),
        _route("play", _from_cache),
        _route("download", _uploading(jobs.download)),
        Route("/api/settings", _settings),
        Mount("/", StaticFiles(packages=[("kuromasu.web", "static")], html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, hosts=hosts, token=token)], lifespan=lifespan)


async def _settings(request: Request) -> Response:
    words = {
        lang: {key.removeprefix(WORDS): text for key, text in catalogue(lang).items() if key.startswith(WORDS)}
        for lang in LANGUAGES
    }
    return JSONResponse({"words": words, "limit": MAX_UPLOAD_MB})


def _uploading(job: jobs.RouteJob) -> Prepare:
    async def prepare(request: Request, query: Query) -> Callable[[], jobs.Work]:
        return partial(job, from_bytes(query.name, await upload(request)), query)

    return prepare


async def _from_cache(request: Request, query: Query) -> Callable[[], jobs.Work] | None:
    grid = request.app.state.cache.get(query.ticket)
    return partial(jobs.play, grid, query) if grid else None


def _route(name: str, prepare: Prepare, command: str | None = None) -> Route:
    async def endpoint(request: Request) -> Response:
        state, input_name = request.app.state, "upload"
        try:
            query = parse(request.query_params, command, state.defaults)
            input_name, seconds = query.name, _seconds(query.options)
            with state.admission.place(request):
                if not (work := await prepare(request, query)):
                    return JSONResponse(None)  # the page then sends its file again
                reply = await reply_to(request, state.pool, Job(work, seconds_each=seconds))
            state.cache.put(reply.grids)
            return Response(reply.body, headers=reply.headers, media_type=reply.media_type)
        except TimeoutError:
            return _failure(request, input_name, KuromasuError("request-timeout", seconds=seconds))
        except KuromasuError as error:
            return _failure(request, input_name, error)
        except ClientDisconnect:
            return Response(status_code=400)

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def _seconds(options: Options) -> float:
    """Twice the puzzle's time-out, as `check` and `hint` solve, and then explain."""
    return 2 * options.timeout + max(READING_SECONDS, options.page_timeout)


def _failure(request: Request, name: str, error: KuromasuError) -> Response:
    lang = request.query_params.get("lang", "")
    lang = lang if lang in LANGUAGES else request.app.state.defaults.lang
    http = HTTP_STATUS.get(error.key, 400 if isinstance(error, InputError | UsageError | OutputError) else 500)
    message = word(error.text, lang, on_page=request.scope["path"] in PAGE_ROUTES)
    record = bare_result(name, "timeout" if http == 504 else "error", message, lang).record()
    return JSONResponse([record], http, {"Retry-After": "1"} if http == 503 else None)
