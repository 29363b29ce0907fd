"""Pages and tools that would take for ever."""

import json
import os
import signal
import subprocess
import sys
import time
import zlib
from pathlib import Path

import psutil
import pypdfium2 as pdfium
import pytest

import kuromasu
from vision import deadline, inference
from vision.recognise import tesseract

PROGRAM = [sys.executable, "-m", "kuromasu"]


def endless_pdf():
    """Forms within forms, which paint the page 80,000 times."""
    contents = [b"/F Do", *[b"/F Do " * 20] * 3, b"/G gs " + b"0 0 600 800 re f " * 10]
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Kids[3 0 R]/Count 1>>"]
    objects.append(
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</XObject<</F 5 0 R>>>>>>"
    )
    for number, content in enumerate(contents, 4):
        inner = b"/XObject<</F %d 0 R>>" % (number + 1) if b"Do" in content else b"/ExtGState<</G<</ca 0.5/BM/Hue>>>>"
        data = zlib.compress(content)
        head = b"<</Subtype/Form/BBox[0 0 600 800]/Resources<<%s>>/Filter/FlateDecode/Length %d>>" % (inner, len(data))
        objects.append(head + b"stream\n" + data + b"\nendstream")
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


@pytest.fixture
def endless(here):
    Path("endless.pdf").write_bytes(endless_pdf())
    return "endless.pdf"


@pytest.fixture
def hung_tesseract(here, monkeypatch):
    """It notes each start in the file that is returned."""
    Path("bin").mkdir()
    Path("bin/tesseract").write_text(f"#!/bin/sh\necho $$ >> {here}/starts\nexec sleep 100\n")
    Path("bin/tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", f"{here}/bin{os.pathsep}{os.environ['PATH']}")
    return here / "starts"


def test_a_page_that_runs_out_of_time_costs_only_itself(command, endless, samples):
    book = pdfium.PdfDocument.new()
    for source in (endless, samples / "four-puzzles.pdf"):
        book.import_pages(pdfium.PdfDocument(source))
    book.save("book.pdf")
    children = psutil.Process().children()
    done = command("solve", "book.pdf", "3x2:4d2", "--page-timeout", 10, "--reader", "network", "--json", "--jobs", 1)
    told = [(record["page"], record["status"]) for record in done.records]
    assert told == [(1, "timeout"), *[(2, "solved")] * 4, (1, "solved")] and done.code == 1
    assert "--page-timeout" in done.records[0]["message"] and len(pdfium.PdfDocument("book.solved.pdf")) == 2
    assert set(psutil.Process().children()) <= set(children)


@pytest.mark.parametrize("options", [{}, {"puzzle": 1}, {"puzzle": "largest"}, {"clues": {"r1c1": 4}}])
def test_python_has_the_limit_too(endless, options):
    result = kuromasu.solve(endless, page_timeout=0.5, **options)
    assert (result.status, result.page, result.ok) == ("timeout", 1, False)


def test_reading_has_the_limit_and_leaves_no_tesseract_behind(shot, hung_tesseract):
    kuromasu.read(shot, reader="network")  # so that no import is timed
    assert kuromasu.solve(shot, page_timeout=5).status == "timeout"
    assert not any(
        psutil.pid_exists(int(pid)) and psutil.Process(int(pid)).status() != "zombie"
        for pid in hung_tesseract.read_text().split()
    )


def test_work_that_overruns_is_stopped_and_not_just_left(shot, monkeypatch):
    """The clock jumps past the limit during the first pass of a network, and no second one is made."""
    now, passes, real = [0.0], [], inference._network
    monkeypatch.setattr(deadline, "monotonic", lambda: now[0])

    def network(weights):
        passes.append(weights)
        now[0] += 100
        return real(weights)

    monkeypatch.setattr(inference, "_network", network)
    assert kuromasu.solve(shot, page_timeout=60).status == "timeout" and len(passes) == 1


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("busy_with", ["workers.worker", "sleep"])
def test_one_signal_stops_a_lone_input_and_leaves_nothing(endless, shot, hung_tesseract, here, how, busy_with):
    (scratch := here / "scratch").mkdir()
    words = [*PROGRAM, endless if busy_with == "workers.worker" else shot]
    with subprocess.Popen(words, stderr=subprocess.PIPE, env=os.environ | {"TMPDIR": str(scratch)}) as process:
        family = []
        while process.poll() is None and not any(busy_with in " ".join(child.cmdline()) for child in family):
            time.sleep(0.1)
            family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        assert process.wait(30) == 130 and process.stderr.read().count(b"\n") == 1
    assert all(child.status() == "zombie" for child in psutil.wait_procs(family, 2)[1]) and os.listdir(scratch) == []


@pytest.mark.parametrize("module", ["kuromasu.messages", "solver", "kuromasu.cli.work"])
def test_ctrl_c_during_start_up_gives_no_traceback(module):
    code = (
        "import os, runpy, sys\n"
        f"sys.addaudithook(lambda what, args: what == 'import' and args[0] == {module!r} and os.kill(os.getpid(), 2))\n"
        "runpy.run_module('kuromasu', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", code, "3x2:4d2"], capture_output=True, text=True)
    assert done.returncode == 130 and done.stderr.count("\n") <= 1


@pytest.mark.filterwarnings("ignore:Tesseract")
def test_a_hung_tesseract_is_waited_for_once(command, shot, hung_tesseract, monkeypatch):
    monkeypatch.setattr(tesseract, "TIMEOUT", 0.1)
    done = command("solve", shot, shot, shot, "--json", "--no-image", "--jobs", 1)
    assert [record["status"] for record in done.records] == ["solved"] * 3
    assert len(hung_tesseract.read_text().split()) == done.err.count("did not answer") == 1


@pytest.mark.parametrize("name", [b"a[1] *'\"&<b", b"caf\xe9\x01"])
def test_tesseract_works_with_any_tmpdir_and_leaves_nothing_there(shot, here, label, name):
    os.mkdir(scratch := os.path.join(os.fsencode(here), name))
    words = [*PROGRAM, "read", shot, "--reader", "tesseract", "--json"]
    done = subprocess.run(words, capture_output=True, env=os.environb | {b"TMPDIR": scratch})
    assert json.loads(done.stdout)["clues"] == label("range-dark")["clues"] and os.listdir(scratch) == []
