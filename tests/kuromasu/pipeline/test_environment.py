"""What reading a picture does to the program around it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in for Tesseract is a shell script")

WATCHED = """
import json, os, sys, threading
import cv2, kuromasu

before, started = dict(os.environ), []
threading.setprofile(lambda *_: started.append(1))
status = kuromasu.solve(sys.argv[1]).status
print(json.dumps([status, len(started), sorted(os.environ.keys() - before.keys())]))
"""


def test_python_starts_no_thread_and_adds_only_the_variable_for_tesseract(shot):
    bare = {key: os.environ[key] for key in ("PATH", "PYTHONPATH", "TESSDATA_PREFIX") if key in os.environ}
    done = subprocess.run([sys.executable, "-c", WATCHED, shot], capture_output=True, text=True, env=bare)
    assert json.loads(done.stdout) == ["solved", 0, ["OMP_THREAD_LIMIT"]]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not read this variable")
def test_tesseract_does_not_look_for_libraries_in_the_current_folder(command, shot, here, monkeypatch):
    script = f'#!/bin/sh\necho "$LD_LIBRARY_PATH" > {here}/seen\nexec {shutil.which("tesseract")} "$@"\n'
    Path("tesseract").write_text(script)
    Path("tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", f"{here}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("LD_LIBRARY_PATH", "/usr/lib:.:lib:")
    assert command("read", shot).code == 0
    assert Path("seen").read_text() == "/usr/lib\n"


COUNTED = """
import os, threading
from kuromasu.cli import main

start = threading.Thread.start
threading.Thread.start = lambda thread: (os.write(2, b"<thread>"), start(thread))
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only a forked worker keeps the count")
def test_the_command_starts_two_threads_for_a_lone_picture(shot):
    """One waits on the worker, and one in the worker waits for the command's end."""
    done = subprocess.run([sys.executable, "-c", COUNTED, shot], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("<thread>")) == (0, 2)
