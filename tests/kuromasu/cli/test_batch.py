"""The program as a process, with its workers."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

PROGRAM = [sys.executable, "-m", "kuromasu", "solve", "--json", "--jobs", "2"]

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")


def children(pid):
    return [int(n) for task in Path(f"/proc/{pid}/task").iterdir() for n in (task / "children").read_text().split()]


def alive(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


@pytest.fixture
def stuck(shot, here):
    """A run that has finished its first input, and has a worker waiting on a Tesseract that hangs."""
    Path("p.txt").write_text("4 . .\n. . 2\n")
    Path("tesseract").write_text(f"#!/bin/sh\necho $$ > {here}/hung\nexec sleep 100\n")
    Path("tesseract").chmod(0o755)
    env = os.environ | {"PATH": f"{here}:{os.environ['PATH']}"}
    words = [*PROGRAM, "p.txt", shot, "p.txt", "-o", "out/"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env) as process:
        assert json.loads(process.stdout.readline())["status"] == "solved"  # so records stream
        tesseract = int(until(lambda: Path("hung").exists() and Path("hung").read_text()))
        yield process, tesseract
        process.kill()


def test_records_keep_the_order_of_the_inputs(shot):
    names = [shot.name, *(f"{n}.txt" for n in range(80))]
    for name in names[1:-1]:
        Path(name).write_text("4 . .\n. . 2\n")
    done = subprocess.run([*PROGRAM, *names], capture_output=True, text=True)
    assert [json.loads(line)["input"] for line in done.stdout.splitlines()] == names
    assert done.returncode == 2 and "80 solved, 1 failed" in done.stderr


@on_linux
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_stopping_leaves_no_process_and_keeps_what_was_finished(stuck, how):
    process, tesseract = stuck
    family = [*children(process.pid), tesseract]
    process.send_signal(how)
    _, err = process.communicate(timeout=5)
    assert until(lambda: not any(map(alive, family)))
    assert Path("out/p.solved.png").exists()
    if how == signal.SIGINT:
        assert (process.returncode, err.count("\n")) == (130, 1)
        assert not [name for name in os.listdir("out") if ".solved." not in name]


@on_linux
def test_a_worker_that_dies_costs_only_its_own_input(stuck):
    process, tesseract = stuck
    (worker,) = (pid for pid in children(process.pid) if tesseract in children(pid))
    os.kill(worker, signal.SIGKILL)
    assert [json.loads(line)["status"] for line in process.stdout] == ["error", "solved"]
    assert process.wait() == 2 and until(lambda: not alive(tesseract))


def test_a_closed_pipe_ends_the_run_quietly(here):
    Path("p.txt").write_text("4 . .\n. . 2\n")
    with subprocess.Popen([*PROGRAM, *["p.txt"] * 2000], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_terminal_gets_a_progress_bar(here):
    import termios

    Path("p.txt").write_text("4 . .\n. . 2\n")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    done = subprocess.run([*PROGRAM, "p.txt", "p.txt"], stdout=subprocess.PIPE, stderr=theirs)
    shown = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"0/2" in shown and len(done.stdout.splitlines()) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it has no /dev/stdin")
@pytest.mark.parametrize("name", ["/dev/stdin", "/dev/fd/0"])
def test_a_redirected_file_reaches_workers_that_are_not_forked(here, name):
    Path("p.txt").write_text("4 . .\n. . 2\n")
    unforked = "import numpy; from kuromasu.cli import main; main()"  # Nothing is forked once numpy is loaded.
    with open("p.txt") as file:
        words = [sys.executable, "-c", unforked, *PROGRAM[3:], "p.txt", name]
        done = subprocess.run(words, stdin=file, capture_output=True, text=True)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(record["input"], record["status"]) for record in records] == [("p.txt", "solved"), (name, "solved")]
