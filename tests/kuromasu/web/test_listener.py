"""The server goes on listening after a failed accept. CI runs this on Windows too, where the default loop would not."""

import subprocess
import sys

import httpx

SERVER = """
import socket
from starlette.responses import PlainTextResponse
from kuromasu.web.server import serve

class Flaky(socket.socket):
    failures = [ConnectionResetError(), OSError(64, "The network name is no longer available")]

    def accept(self):
        if self.failures:
            print("failed", flush=True)
            raise self.failures.pop()
        return super().accept()

async def app(scope, receive, send):
    if scope["type"] == "http":
        await PlainTextResponse("listening")(scope, receive, send)

listener = Flaky()
listener.bind(("127.0.0.1", 0))
listener.listen()
print(listener.getsockname()[1], flush=True)
serve(app, listener, None)
"""


def test_a_failed_accept_does_not_close_the_listener():
    with subprocess.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE, text=True) as server:
        try:
            reply = httpx.get(f"http://127.0.0.1:{int(server.stdout.readline())}", timeout=60, trust_env=False)
        finally:
            server.kill()
        assert (reply.text, server.stdout.read().split()) == ("listening", ["failed"] * 2)
