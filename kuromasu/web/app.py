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

from kuromasu.errors import InputError, KuromasuError, OutputError, UsageError
from kuromasu.messages import LANGUAGES, catalogue, word
from kuromasu.options import Options
from kuromasu.result import bare_result
from kuromasu.source import NO_SOURCE
from kuromasu.web import jobs
from kuromasu.web.cache import VIEWFINDER_BYTES, VIEWFINDER_SECONDS, hold, new_cache
from kuromasu.web.dispatch import WARM_UP, reply_to
from kuromasu.web.guard import AccessCheck
from kuromasu.web.jobs.query import COMMANDS, parse
from kuromasu.web.uploads import MAX_UPLOAD_MB, Admission, upload, uploaded
from kuromasu.workers.pool import Job, Pool

READING_SECONDS = 30  # A request gets at least this long, on top of the time for solving.
HTTP_STATUS = {"busy": 503, "upload-too-large": 413, "upload-stalled": 408, "request-timeout": 504, "page-timeout": 504}
WORDS = "page"  # the area of the catalogue that the page's scripts use
PAGE_JOBS = ("view", "play", "download", "frame")  # Only the page uses these, so their errors name its buttons.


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
        *(_route(command, "records", command) for command in COMMANDS),
        *(_route(job, job) for job in ("picture", "report", *PAGE_JOBS)),
        _route("walkthrough", "picture", "walkthrough"),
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


def _route(name: str, job: str, command: str | None = None) -> Route:
    async def endpoint(request: Request) -> Response:
        state, input_name = request.app.state, "upload"
        try:
            query = parse(request.scope["query_string"].decode("latin-1"), command, state.defaults)
            input_name, seconds = query.name, _seconds(query.options)
            cache = state.viewfinders if job == "frame" else state.boards
            with state.admission.place(request):
                source = NO_SOURCE if job == "play" else uploaded(query.name, await upload(request))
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


def _seconds(options: Options) -> float:
    """A request's time limit has the puzzle's time-out twice, since `check` and `hint` first solve and then explain."""
    return 2 * options.timeout + max(READING_SECONDS, options.page_timeout)


def _failure(request: Request, name: str, error: KuromasuError) -> Response:
    lang = request.query_params.get("lang", "")
    lang = lang if lang in LANGUAGES else request.app.state.defaults.lang
    http = HTTP_STATUS.get(error.key, 400 if isinstance(error, InputError | UsageError | OutputError) else 500)
    message = word(error.text, lang, on_page=request.scope["path"].removeprefix("/api/") in PAGE_JOBS)
    record = bare_result(name, "timeout" if http == 504 else "error", message, lang).record()
    return JSONResponse([record], http, {"Retry-After": "1"} if http == 503 else None)
