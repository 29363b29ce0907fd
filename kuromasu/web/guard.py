"""Controls who may talk to the server, and what a browser may do with its replies."""

import re
import secrets
from collections.abc import Iterable

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kuromasu.messages import LANGUAGES, say

OWN_HOSTS = ("localhost", "127.0.0.1", "[::1]")
HEADERS = {
    # Inline styles are for the debug report, which is shown in a frame that runs no scripts.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "frame-src blob:; frame-ancestors 'self'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class AccessCheck:
    """Refuses a foreign Host (DNS rebinding), a foreign Origin (another site's page), and a wrong token."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str], token: str | None) -> None:
        self._app, self._hosts, self._token = app, {*OWN_HOSTS, *hosts}, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["method"] == "POST" else "no-cache"
                MutableHeaders(scope=message).update(HEADERS | {"Cache-Control": caching})
            await send(message)

        await (self._intercept(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _intercept(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if re.sub(r":[0-9]+$", "", host) not in self._hosts:
            return _refusal(request, "foreign-host", 403)
        scheme = request.scope["scheme"]  # Behind a proxy this is http, while the browser uses https.
        if origin is not None and origin.lower() not in (f"{scheme}://{host}", f"https://{host}"):
            return _refusal(request, "foreign-origin", 403)
        if self._token is None:
            return None
        # Cookies are shared between ports, and an http page may not replace an https page's cookie.
        cookie = f"kuromasu-{scheme}-{request.scope['server'][1]}"
        in_address = self._is_token(request.query_params.get("token", ""))
        if in_address and request.method == "GET" and request.scope["path"] == "/":
            response = RedirectResponse("/", 303)  # This takes the token out of the address bar.
            response.set_cookie(cookie, self._token, secure=scheme == "https", httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if in_address or self._is_token(bearer) or self._is_token(request.cookies.get(cookie, "")):
            return None
        return _refusal(request, "no-token", 401, {"WWW-Authenticate": "Bearer"})

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), (self._token or "").encode())


def _refusal(request: Request, key: str, status: int, headers: dict[str, str] | None = None) -> Response:
    lang = request.headers.get("accept-language", "")[:2].lower()
    return PlainTextResponse(say(lang if lang in LANGUAGES else "en", f"error.{key}") + "\n", status, headers)
