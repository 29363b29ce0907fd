"""A plain static host for the built site, on loopback and under a sub-path, and a browser that has installed it."""

import json
import mimetypes
import threading
from base64 import b64decode, b64encode
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from kuromasu.site.assemble import site_files
from tests.kuromasu.conftest import NO_BACKGROUND_NETWORKING, PATIENCE, chromium_on_path

SUB_PATH = "/some/where/"
# Calls one of the engine's routes, as the page does. Bodies cross to the browser and back in Base64.
SEND = """async ([route, query, base64]) => {
    const {send} = await import(new URL("backend.js", document.querySelector("script[type=module]").src));
    if (base64 !== null) window.lastBody = Uint8Array.fromBase64(base64);
    const task = {signal: new AbortController().signal, progress() {}};
    const {status, body} = await send(route, new URLSearchParams(query), window.lastBody, task);
    return [status, body.type, new Uint8Array(await body.arrayBuffer()).toBase64()];
}"""

built = cache(site_files)  # `make site` has left the slow steps' results in build/.


class Host(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.asked, self.url = files, [], f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.before_sending = lambda path: True  # It may wait. If it gives False, the reply breaks off halfway.

    def stop(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.removeprefix(SUB_PATH) or "index.html"
        self.server.asked.append(path)
        if (content := self.server.files.get(path.partition("?")[0])) is None:
            return self.send_error(404)
        is_whole = self.server.before_sending(path)
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content if is_whole else content[: len(content) // 2])

    def log_message(self, *_):
        pass


@contextmanager
def hosting(files=None):
    host = Host(files or built())
    threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield host
    finally:
        host.stop()


class InstalledApp:
    """A Chromium profile that has visited the site once. The host has stopped since, so all later use is offline."""

    def __init__(self, profile):
        self._profile, self.url = profile, None

    @contextmanager
    def device(self, chromium, args=(), **settings):
        """Starts the browser, with no saved puzzles."""
        launch = {"executable_path": chromium_on_path(), "args": [*NO_BACKGROUND_NETWORKING, *args]}
        with chromium.launch_persistent_context(self._profile, **launch, **settings) as device:
            device.set_default_timeout(PATIENCE)
            (blank,) = device.pages
            if not self.url:
                with hosting() as host:
                    blank.goto(host.url)
                    wait_until_installed(blank)
                    blank.goto("about:blank")
                self.url = host.url
            stored = {"origin": self.url.removesuffix(SUB_PATH), "storageTypes": "indexeddb,local_storage"}
            device.new_cdp_session(blank).send("Storage.clearDataForOrigin", stored)
            yield device


def wait_until_installed(page):
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=3 * PATIENCE)


@dataclass(frozen=True)
class Sent:
    status: int
    type: str
    body: bytes

    def json(self):
        return json.loads(self.body)


def send(page, route, query="", content=b""):
    return _sent(*page.evaluate(SEND, [route, query, b64encode(content).decode()]))


def send_again(page, route, query=""):
    """Sends the last content, which the page still has."""
    return _sent(*page.evaluate(SEND, [route, query, None]))


def _sent(status, media_type, base64):
    return Sent(status, media_type, b64decode(base64))
