"""Against a real X clipboard, on a display of the test's own."""

import os
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def copy(monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xclip")):
        pytest.skip("needs Xvfb and xclip")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        yield lambda data, kind: subprocess.run(["xclip", "-sel", "clip", "-t", kind], input=data, check=True, **quiet)
        server.terminate()


def test_nothing_then_a_game_id_then_a_screenshot(command, copy, shot, label):
    assert "holds no picture" in command("solve", "--clipboard").err
    copy(b"3x2:4d2", "UTF8_STRING")
    assert command("solve", "--clipboard", "--json").records[0]["solution"] == ["...", ".#."]
    copy(shot.read_bytes(), "image/png")
    assert command("solve", "--clipboard", "--json").records[0]["solution"] == label("range-dark")["solution"]
    assert "clipboard.solved.png" in os.listdir()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems need no tool")
def test_without_a_tool_it_says_what_to_install(command, monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = command("solve", "--clipboard")
    assert done.code == 2 and "xclip" in done.err
