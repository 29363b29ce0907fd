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
from kuromasu.web.admission import MAX_UPLOAD_MB, Admission, upload
from kuromasu.web.cache import VIEWER_SECONDS, VIEWERS_BYTES, hold, new_cache
from kuromasu.web.dispatch import WARM_UP, reply_to
from kuromasu.web.form import uploaded
from kuromasu.web.guard import AccessCheck
from kuromasu.web.query import COMMANDS, Query, parse
from kuromasu.web.reply import Work, work
from kuromasu.workers.pool import Job, Pool

READING_SECONDS = 30  # the least for a request, on top of its solving
HTTP_STATUS = {"busy": 503, "upload-too-large": 413, "upload-stalled": 408, "request-timeout": 504, "page-timeout": 504}
WORDS = "page"  # the area of the catalogue that the page's scripts use
PAGE_ROUTES = (
    "/api/view",
    "/api/play",
    "/api/download",
    "/api/frame",
)  # their failures speak of buttons, not of options

Prepare = Callable[[Request, Query], Awaitable[Callable[[], Work] | None]]


def create_app(defaults: Options, *, workers: int, token: str | None = None, hosts: Iterable[str] = ()) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, and browsers refuse such a module

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with closing(Pool(workers, serving=True)) as pool:
            app.state.pool, app.state.admission, app.state.defaults = pool, Admission(workers), defaults
            app.state.cache, app.state.viewers = new_cache(), new_cache(VIEWERS_BYTES, VIEWER_SECONDS)
            pool.submit(WARM_UP)
            yield

    routes = [
        *(_route(command, _uploading("records"), command) for command in COMMANDS),
        _route("picture", _uploading("picture")),
        _route("walkthrough", _uploading("picture"), "walkthrough"),
        _route("report", _uploading("report")),
        _route("view", _uploading("view")),
        _route("play", _from_cache),
        _route("frame", _of_viewer),
        _route("download", _uploading("download")),
        Route("/api/settings", _settings),
        Mount("/", StaticFiles(packages=[("kuromasu.web", "static")], html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(AccessCheck, hosts=hosts, token=token)], lifespan=lifespan)


async def _settings(request: Request) -> Response:
    words = {
        lang: {key.removeprefix(f"{WORDS}."): text for key, text in catalogue(lang, WORDS).items()}
        for lang in LANGUAGES
    }
    return JSONResponse({"words": words, "limit": MAX_UPLOAD_MB})


def _uploading(job: str) -> Prepare:
    async def prepare(request: Request, query: Query) -> Callable[[], Work]:
        return partial(work, job, uploaded(query.name, await upload(request)), query)

    return prepare


async def _from_cache(request: Request, query: Query) -> Callable[[], Work] | None:
    if not (grid := request.app.state.cache.get(query.ticket)):
        return None
    hold(request.app.state.cache, {query.ticket: grid})
    return partial(work, "play", grid, query)


async def _of_viewer(request: Request, query: Query) -> Callable[[], Work]:
    frame = from_bytes(query.name, await upload(request))
    return partial(work, "frame", request.app.state.viewers.get(query.ticket), frame, query)


def _route(name: str, prepare: Prepare, command: str | None = None) -> Route:
    async def endpoint(request: Request) -> Response:
        state, input_name = request.app.state, "upload"
        try:
            query = parse(request.query_params, command, state.defaults)
            input_name, seconds = query.name, _seconds(query.options)
            with state.admission.place(request):
                if not (run := await prepare(request, query)):
                    return JSONResponse(None)  # the page then sends its file again
                reply = await reply_to(request, state.pool, Job(run, seconds=seconds))
            hold(state.cache, reply.grids)
            hold(state.viewers, reply.viewers)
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
