"""The real server, as a process of its own. It listens and is reached on loopback alone, with --lan too."""

import os
import re
import signal
import ssl
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from tests.kuromasu.conftest import DEVICES, PATIENCE
from tests.support.finder import fake_camera, with_camera
from tests.support.site import InstalledApp

LAN_ADDRESS = "192.0.2.7"  # one for examples: it is only printed
ON_LOOPBACK = f"""
from kuromasu import cli
from kuromasu.web import lan, launch
launch.EVERYWHERE, lan.addresses = launch.LOOPBACK, lambda: ["{LAN_ADDRESS}"]
cli.main()
"""


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    port: int
    printed: str
    client: httpx.Client
    folder: Path  # its current folder, and the one for its temporary files

    @property
    def url(self):
        return f"{self.client.base_url.scheme}://127.0.0.1:{self.port}/"

    @property
    def token(self):
        return re.search(r"token=([\w-]{22})\n", self.printed)[1]


@pytest.fixture(scope="session")
def start(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")

    @contextmanager
    def started(*options):
        folder = tmp_path_factory.mktemp("server")
        program = ["-c", ON_LOOPBACK] if "--lan" in options else ["-m", "kuromasu"]
        words = [sys.executable, *program, "serve", "--port", "0", "--jobs", "1", "--lang", "en", *options]
        env = os.environ | {"TMPDIR": str(folder), "XDG_DATA_HOME": str(data), "PYTHONIOENCODING": "utf-8"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(words, cwd=folder, env=env, **pipes) as process:
            try:
                printed = ""
                while "Ctrl-C" not in printed and (line := process.stdout.readline()):
                    printed += line
                url, port = re.search(r"(https?://127\.0\.0\.1:(\d+))", printed).groups()
                trusted = ssl.create_default_context(cafile=next(data.rglob("*.pem"), None))
                with httpx.Client(base_url=url, verify=trusted, timeout=120, trust_env=False) as client:
                    client.get("/")
                    yield Server(process, int(port), printed, client, folder)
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


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both"):
        metafunc.parametrize("backend", ["serve", "site"])


@pytest.fixture
def backend():
    """A test that is marked `both` runs on the static site too. BACKEND=site runs the others there instead."""
    return os.environ.get("BACKEND", "serve")


@pytest.fixture(scope="session")
def installed_app(tmp_path_factory):
    return InstalledApp(tmp_path_factory.mktemp("profile"))


@pytest.fixture
def phone(request, browser, backend):
    """A small phone. Its requests may fail, but no script may, and the page must fit and ask nothing of outside."""
    troubles = []
    settings = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
    settings |= {"locale": "en-GB", "reduced_motion": "reduce"}
    home = request.getfixturevalue("server" if backend == "serve" else "installed_app")
    with (
        browser.new_context(**settings)
        if backend == "serve"
        else home.device(browser.browser_type, **settings) as device
    ):
        device.set_default_timeout(PATIENCE)
        device.on("weberror", lambda error: troubles.append(error.error))
        device.on("console", lambda message: print(message.text))  # The site's engine logs its tracebacks.
        device.on("request", lambda r: r.url.startswith((home.url, "data:", "blob:")) or troubles.append(r.url))
        page = device.new_page()
        page.goto(home.url)
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert troubles == []


@pytest.fixture
def filming(request, browser, backend, tmp_path):
    """Opens the page on a phone whose camera shows these frames."""

    @contextmanager
    def on_the_server(frames):
        with with_camera(browser.browser_type, tmp_path, frames) as page:
            page.goto(request.getfixturevalue("server").url)
            yield page

    @contextmanager
    def on_the_site(frames):
        app, settings = request.getfixturevalue("installed_app"), {"locale": "en-GB", "permissions": ["camera"]}
        with app.device(browser.browser_type, fake_camera(tmp_path, frames), **DEVICES["phone"], **settings) as device:
            (page := device.new_page()).goto(app.url)
            yield page

    return on_the_server if backend == "serve" else on_the_site
