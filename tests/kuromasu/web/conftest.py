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
