"""The real server, as a process of its own. Every test connects to it on loopback."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from tests.kuromasu.conftest import PATIENCE


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    port: int
    printed: str
    client: httpx.Client
    folder: Path  # its current folder, and the one for its temporary files

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"


@pytest.fixture(scope="session")
def start(tmp_path_factory):
    @contextmanager
    def started(*options):
        folder = tmp_path_factory.mktemp("server")
        words = [sys.executable, "-m", "kuromasu", "serve", "--port", "0", "--jobs", "1", "--lang", "en", *options]
        env = os.environ | {"TMPDIR": str(folder), "PYTHONIOENCODING": "utf-8"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(words, cwd=folder, env=env, **pipes) as process:
            try:
                printed = ""
                while "Ctrl-C" not in printed and (line := process.stdout.readline()):
                    printed += line
                port = int(re.search(r"127\.0\.0\.1:(\d+)", printed)[1])
                with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client:
                    client.get("/")
                    yield Server(process, port, printed, client, folder)
                process.send_signal(signal.SIGINT)
                _, errors = process.communicate(timeout=30)
            finally:
                process.kill()
        assert process.returncode == 0 and "Traceback" not in errors, errors
        assert list(folder.iterdir()) == []

    return started


@pytest.fixture(scope="session")
def server(start):
    with start() as running:
        yield running


@pytest.fixture
def phone(browser, server):
    """A small phone. Its requests may fail, but no script may, and the page must fit and ask nothing of outside."""
    troubles = []
    settings = {"is_mobile": True, "has_touch": True, "locale": "en-GB", "reduced_motion": "reduce"}
    with browser.new_context(viewport={"width": 360, "height": 640}, **settings) as device:
        device.set_default_timeout(PATIENCE)
        device.on("weberror", lambda error: troubles.append(error.error))
        device.on("request", lambda r: r.url.startswith((server.url, "data:", "blob:")) or troubles.append(r.url))
        page = device.new_page()
        page.goto(server.url)
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert troubles == []
