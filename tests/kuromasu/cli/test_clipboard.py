"""Against a real X clipboard, on a display of the test's own."""

import os
import signal
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import kuromasu
from kuromasu.cli import paste
from tests.support.compare import looks_same

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs an X server")

XCLIP = ["xclip", "-selection", "clipboard", "-target"]


@pytest.fixture
def copy(monkeypatch):
    words = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        yield lambda data, kind: subprocess.run([*XCLIP, kind], input=data, check=True, **quiet)
        server.terminate()


def pasted(kind="image/png"):
    return subprocess.run([*XCLIP, kind, "-out"], capture_output=True, check=True, timeout=30).stdout


def test_nothing_then_a_game_id_then_a_screenshot(command, copy, shot, label):
    assert "holds no picture" in command("solve", "--clipboard").err
    copy(b"3x2:4d2", "UTF8_STRING")
    assert command("solve", "--clipboard", "--json").records[0]["solution"] == ["...", ".#."]
    copy(shot.read_bytes(), "image/png")
    assert command("solve", "--clipboard", "--json").records[0]["solution"] == label("range-dark")["solution"]
    assert "clipboard.solved.png" in os.listdir()


def test_the_screenshot_on_the_clipboard_becomes_the_answered_one_and_outlives_the_program(copy, shot):
    copy(shot.read_bytes(), "image/png")
    words = [sys.executable, "-m", "kuromasu", "solve", "--clipboard", "--copy"]
    assert subprocess.run(words, capture_output=True, timeout=120).returncode == 0
    assert looks_same(Image.open(BytesIO(pasted())), kuromasu.solve(shot).draw())
    assert os.listdir() == [shot.name]


def test_a_copy_takes_the_drawing_options_and_may_go_with_a_file(command, copy):
    assert command("hint", "3x2:4d2", "--copy", "--caption", "--color", "red", "-o", "a.png").code == 0
    assert Image.open(BytesIO(pasted())).tobytes() == Image.open("a.png").tobytes()
    assert "holds one picture" in command("solve", "3x2:4d2", "3x2:4d2", "--copy").err


def test_an_uncertain_picture_stays_on_the_clipboard(command, copy, samples):
    copy(original := (samples / "cut-off.png").read_bytes(), "image/png")
    done = command("solve", "--clipboard", "--copy")
    assert done.code == 1 and "left as it was" in done.err and pasted() == original


@pytest.mark.parametrize(
    ("kind", "lead"), [("text/uri-list", "# a comment\r\n"), ("x-special/gnome-copied-files", "copy\n")]
)
def test_copied_files_are_taken_under_their_own_names(command, copy, here, kind, lead):
    files = [here / "più 100% #1.txt", here / "b.txt"]
    for file in files:
        file.write_text("4 . .\n. . 2\n")
    copy((lead + "\r\n".join(file.as_uri() for file in files)).encode(), kind)
    records = command("solve", "--clipboard", "--json", "--jobs", 1).records
    assert [(Path(record["input"]), record["status"]) for record in records] == [(file, "solved") for file in files]


@pytest.mark.parametrize("title", ["P1 2 3", "%!PS-Adobe-3.0 EPSF-3.0"])
def test_text_that_begins_like_a_rare_picture_format_is_text(command, copy, title):
    copy(f"{title} puzzle\n\n4 . .\n. . 2\n".encode(), "UTF8_STRING")
    assert command("solve", "--clipboard", "--json").records[0]["solution"] == ["...", ".#."]


def test_a_spreadsheets_cells_are_taken_as_text_and_not_as_their_picture(copy, monkeypatch):
    picture = Image.new("RGB", (9, 9))
    monkeypatch.setattr(paste, "_picture", lambda: picture)  # xclip can offer only one form at a time.
    copy(b"4\t\t\n\t\t2\n", "UTF8_STRING")
    assert paste._paste() == "4\t\t\n\t\t2\n"
    copy(b"https://example.org/puzzle.png", "UTF8_STRING")  # A browser offers this beside a copied picture.
    assert paste._paste() is picture


def test_an_owner_that_hangs_costs_a_time_out(command, copy, monkeypatch):
    monkeypatch.setattr(paste, "PATIENCE", 1)
    monkeypatch.setattr(paste, "START", 1)
    with subprocess.Popen([*XCLIP, "UTF8_STRING", "-quiet"], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as owner:
        try:
            owner.stdin.write(b"3x2:4d2")
            owner.stdin.close()
            owner.stderr.readline()  # it says that it is waiting
            assert pasted("UTF8_STRING") == b"3x2:4d2"
            owner.send_signal(signal.SIGSTOP)
            done = command("solve", "--clipboard")
        finally:
            owner.kill()
    assert done.code == 2 and "did not answer" in done.err


def test_without_a_display_the_answer_is_still_printed(command, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    done = command("solve", "3x2:4d2", "--copy")
    assert done.code == 2 and "Solved" in done.out and "could not put" in done.err


@pytest.mark.parametrize("words", ["--clipboard", "3x2:4d2 --copy"])
def test_without_a_tool_it_says_what_to_install(command, monkeypatch, words):
    monkeypatch.setenv("PATH", "")
    done = command("solve", *words.split())
    assert done.code == 2 and "xclip" in done.err
