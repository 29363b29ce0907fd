"""The core runs with nothing but numpy, OpenCV and the standard library, as it must in a browser."""

import ast
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = ("kuromasu", "solver", "vision")

# This makes every other library unimportable, and refuses threads, processes and files outside the installation.
BARE_PYTHON = f"""
import json, os, sys, threading
import cv2, numpy as np

content = sys.stdin.buffer.read()

class OnlyTheCore:
    def find_spec(self, name, *_):
        if name.partition(".")[0] not in {{*sys.stdlib_module_names, "cv2", "numpy", *{PACKAGES}}}:
            raise ImportError(name)

def refuse(event, arguments):
    installed = (sys.prefix, sys.base_prefix, *(os.path.join({str(ROOT)!r}, name) for name in {PACKAGES}))
    assert event not in ("subprocess.Popen", "os.fork", "os.posix_spawn", "os.system", "socket.socket"), event
    assert event != "open" or isinstance(arguments[0], int) or str(arguments[0]).startswith(installed), arguments

def decoded(data):
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)[..., ::-1].copy()

sys.meta_path.insert(0, OnlyTheCore())
sys.addaudithook(refuse)
threading.Thread.start = None
"""

FROM_PIXELS = """
from kuromasu.options import Options
from kuromasu.pipeline.board import Board
from kuromasu.present.shapes import overlay_shapes
from vision.io.page import Page
from vision.scan import scan

page = Page(1, decoded(content))
(reading,) = scan(page.pixels, reader="network").readings
board = Board.on_page(page, reading, Options())
result = board.run("solve")
print(json.dumps([result.solution, len(overlay_shapes(result.drawing)), board.run("hint").status]))
"""

# The decoders are replaced, as a browser would replace them.
THE_PAGES_JOBS = """
from dataclasses import replace
from types import SimpleNamespace
from kuromasu.load import codecs
from kuromasu.options import Options
from kuromasu.source import NO_SOURCE, from_bytes
from kuromasu.web import jobs
from kuromasu.web.jobs.query import parse
from vision.io.page import Page

page = Page(1, decoded(content))
codecs.open_document = lambda _: SimpleNamespace(page_count=1, page=lambda _: page, close=lambda: None)
codecs.camera_frame = lambda _: cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)
codecs.preview = lambda *_: b""

def run(job, query, held=None):
    query = replace(parse(query, None, Options(reader="network")), held=held)
    *_, reply = jobs.run(job, NO_SOURCE if job == "play" else from_bytes("photo", content), query)
    return json.loads(reply.body), next(iter(reply.hold.values()), None)

_, board = run("view", "")
played, _ = run("play", "command=solve", board)
_, viewfinder = run("frame", "command=solve")
tracked, _ = run("frame", "command=solve", viewfinder)
print(json.dumps([played["record"]["solution"], len(played["shapes"]), len(tracked["shapes"]), tracked["read"]]))
"""


def in_bare_python(script, photo):
    done = subprocess.run([sys.executable, "-c", BARE_PYTHON + script], input=photo.read_bytes(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def test_a_photo_is_solved_with_no_other_library(samples, label):
    solution = label("photo.jpg")["solution"]
    assert in_bare_python(FROM_PIXELS, samples / "photo.jpg") == [solution, "".join(solution).count("#"), "hint"]


def test_the_jobs_of_the_page_need_only_a_decoder(samples, label):
    solution = label("photo.jpg")["solution"]
    shaded = "".join(solution).count("#")
    assert in_bare_python(THE_PAGES_JOBS, samples / "photo.jpg") == [solution, shaded, shaded, False]


@pytest.mark.parametrize(
    "script", ["import PIL", "threading.Thread().start()", "os.system('')", f"open({str(ROOT / 'README.md')!r})"]
)
def test_bare_python_refuses_what_the_core_must_not_do(samples, script):
    with pytest.raises(AssertionError):
        in_bare_python(f"{script}\nprint(1)", samples / "photo.jpg")


def test_no_two_classes_have_one_name():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []
