"""No command loses a file that was there before."""

import errno
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from contextlib import chdir, suppress
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import kuromasu
from kuromasu import OutputError
from kuromasu.cli import program, targets
from kuromasu.cli.inputs import Input
from kuromasu.output.files import Guard, always, remove_unfinished
from vision.draw.look import PLAIN

ONE, OTHER = "4 . .\n. . 2\n", ". . 4\n2 . .\n"


def put(name, content=ONE):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def mode(name):
    return stat.S_IMODE(os.stat(name).st_mode)


def outputs(done):
    return [record.get("output") for record in done.records]


@pytest.mark.parametrize(
    ("trouble", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "Full"), OutputError)]
)
def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(here, trouble, raised):
    def half(file):
        file.write(b"half")
        raise trouble

    with pytest.raises(raised):
        Guard(may_replace=always).write(put("out.png", "old"), half)
    assert os.listdir() == ["out.png"] and Path("out.png").read_bytes() == b"old"


@pytest.mark.parametrize("links", [True, False])
def test_a_file_that_turns_up_during_the_write_is_kept(here, monkeypatch, links):
    def no_link(*_):
        raise OSError(errno.EPERM, "as on FAT")

    if not links:
        monkeypatch.setattr(os, "link", no_link)
    assert Guard().write("a", lambda file: (put("a", "theirs"), file.write(b"ours")), ["b"]) == "b"
    with pytest.raises(OutputError, match="--overwrite"):
        Guard().write("c", lambda file: put("c", "theirs"))
    assert {name: Path(name).read_text() for name in os.listdir()} == {"a": "theirs", "b": "ours", "c": "theirs"}


def test_a_pipe_is_written_to_and_not_replaced(here):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        Guard().write("pipe", b"new")
        assert reader.read() == b"new"
    assert Path("pipe").is_fifo()


def test_only_a_killed_process_s_own_part_is_cleared_away(here):
    put(".kuromasu-12-ab.part"), put(".kuromasu-123-ab.part")
    remove_unfinished("out.png", 12)
    assert os.listdir() == [".kuromasu-123-ab.part"]


def test_a_named_file_is_replaced_only_with_overwrite_and_keeps_its_permissions(command):
    os.chmod(put("first.png", "an original"), 0o600)
    done = command("solve", "-o", "first.png", put("second.txt"), "--json")
    assert (done.code, done.records[0]["status"], outputs(done)) == (2, "error", [None])
    assert "--overwrite" in done.records[0]["message"] and Path("first.png").read_text() == "an original"
    os.symlink("first.png", "link.png")
    assert command("solve", "-o", "link.png", "second.txt", "--overwrite").code == 0
    assert Path("link.png").is_symlink() and Image.open("first.png").format == "PNG" and mode("first.png") == 0o600


@pytest.mark.parametrize(
    "words",
    [["solve", "-o", f"a.{kind}"] for kind in ("png", "jpg", "svg", "pdf", "tif")]
    + [["walkthrough", "-o", out] for out in ("a.gif", "a.pdf", "a.html", "frames/")],
)
def test_the_same_command_again_finds_its_own_bytes_and_changes_nothing(command, here, words):
    assert command(*words, put("p.txt")).code == 0
    before = snapshot(here)
    assert command(*words, "p.txt").code == 0 and snapshot(here) == before


@pytest.mark.parametrize("piped", [False, True])
def test_standard_input_s_file_is_never_written(here, piped):
    words = [sys.executable, "-m", "kuromasu", "solve", "-", "-o", put("in.png"), "--overwrite"]
    with open("in.png", "rb") as file:
        done = subprocess.run(words, capture_output=True, **({"input": ONE.encode()} if piped else {"stdin": file}))
    assert (done.returncode, Path("in.png").read_text()) == (2, ONE) and b"is an input" in done.stderr


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_not_written_by_way_of_a_link(command, link):
    link(put("a.txt"), "link.png")
    assert "is an input" in command("solve", "a.txt", "-o", "link.png", "--overwrite").err
    link("a.txt", "b.solved.png")
    done = command("solve", put("b.txt", OTHER), "a.txt", "-o", "./", "--overwrite", "--json", "--jobs", 1)
    assert outputs(done) == ["./b-2.solved.png", "./a.solved.png"] and Path("a.txt").read_text() == ONE


def test_a_chosen_name_that_is_taken_gives_way_to_the_next(command):
    solve = ["solve", "--view", "clean", "--json"]
    os.chmod(put("x.solved.png", "mine"), 0o600)
    os.symlink(put("private", "mine too"), "x-2.solved.png")
    os.symlink("nowhere", "x-3.solved.png")
    names = [outputs(command(*solve, name)) for name in (put("a/x.txt"), put("b/x.txt", OTHER), "b/x.txt")]
    assert names == [["x-4.solved.png"], ["x-5.solved.png"], ["x-5.solved.png"]] and not os.path.exists("nowhere")
    assert (Path("x.solved.png").read_text(), mode("x.solved.png")) == ("mine", 0o600)
    assert Path("private").read_text() == "mine too"
    assert outputs(command(*solve, "a/x.txt", "--overwrite")) == ["x.solved.png"]


def test_every_page_s_record_names_the_file_that_was_written(command, shot):
    Image.open(shot).save("book.tif", save_all=True, append_images=[Image.open(shot)])
    solve = ["solve", "book.tif", "--reader", "network", "--json"]
    put("book.solved.tif", "mine")
    assert outputs(command(*solve)) == ["book-2.solved.tif"] * 2
    assert outputs(command(*solve, "-o", "book.solved.tif")) == [None] * 2


def test_a_pdf_that_is_solved_again_is_not_written_again(command, samples):
    solve = ["solve", samples / "four-puzzles.pdf", "--puzzle", 1, "--caption", "--reader", "network"]
    assert command(*solve).code == command(*solve).code == 0 and os.listdir() == ["four-puzzles.solved.pdf"]
    assert len(pdfium.PdfDocument("four-puzzles.solved.pdf")) == 1


def test_naming_many_inputs_of_one_name_looks_at_each_name_a_few_times(here, monkeypatch):
    looked, real = [], os.path.realpath
    monkeypatch.setattr(os.path, "realpath", lambda name: looked.append(name) or real(name))
    planned = targets.plan([Input(f"{n}/x.txt", "x") for n in range(500)], "solve", "out/", PLAIN, Guard(), json=False)
    assert len({target.name for target in planned}) == 500 and len(looked) <= 3 * 500


def test_frames_move_on_as_a_set_and_remove_nothing(command):
    put("frames/x.step-99.png", "mine")
    command("walkthrough", put("a/x.txt"), "-o", "frames")
    first = snapshot(Path("frames"))
    done = command("walkthrough", put("b/x.txt", OTHER), "-o", "frames")
    assert "frames/x-2.step-01.png" in done.err and first.items() < snapshot(Path("frames")).items()
    assert len(os.listdir("frames")) == 2 * len(first) - 1
    command("walkthrough", "b/x.txt", "-o", "frames", "--overwrite")
    assert Path("frames/x.step-01.png").read_bytes() == Path("frames/x-2.step-01.png").read_bytes()
    assert Path("frames/x.step-99.png").read_text() == "mine"


@pytest.mark.parametrize("name", ["thumbnail.jpg", "8-result.png", "7-cells.png"])
def test_a_report_replaces_only_what_a_report_wrote(command, name):
    assert command("debug", put("x.txt"), "-o", "out").code == 0
    before = Path("out/x/8-result.png").read_bytes()
    assert command("debug", put("x.txt", OTHER), "-o", "out").code == 0
    assert Path("out/x/8-result.png").read_bytes() != before
    put(f"out/x/{name}", "mine")
    assert command("debug", "x.txt", "-o", "out").code == 0
    assert Path(f"out/x/{name}").read_text() == "mine" and Path("out/x-2/8-result.png").exists()


def test_a_report_with_no_receipts_is_replaced_and_one_that_was_edited_is_not(command):
    command("debug", put("x.txt"), "-o", "out")
    shutil.rmtree("out/.receipts-1")
    assert command("debug", put("y.txt"), "-o", "out").code == 0
    assert json.loads(Path("out/summary.json").read_text())["files"][0]["input"] == "y.txt"
    put("out/index.html", edited := Path("out/index.html").read_bytes() + b"<p>My notes")
    assert command("debug", "x.txt", "-o", "out").code == 2 and Path("out/index.html").read_bytes() == edited


def test_train_keeps_earlier_weights(command):
    done = command("train", ".", "-o", put("my.onnx", "earlier"))
    assert done.code == 2 and "--overwrite" in done.err and Path("my.onnx").read_text() == "earlier"


def test_python_replaces_any_file_but_the_source(shot):
    os.chmod(put("a.png", "old"), 0o640)
    assert Image.open(kuromasu.solve(ONE).save("a.png")).format == "PNG" and mode("a.png") == 0o640
    original = shot.read_bytes()
    with open(shot, "r+b") as file:
        for source, target in ((Image.open(shot), shot), (file, shot), (shot, file)):
            with pytest.raises(OutputError, match="never overwritten"):
                kuromasu.read(source, reader="network").save(target)
    assert shot.read_bytes() == original


def test_a_reading_that_is_not_settled_is_not_converted(samples):
    result = kuromasu.solve(samples / "cut-off.png", reader="network")
    with pytest.raises(kuromasu.KuromasuError, match="not settled"):
        result.convert("puzzlink")
    assert result.clues and not result.settled


def snapshot(folder):
    """Each file's content or target, permissions and identity."""
    files = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return {
        str(path): (os.readlink(path) if path.is_symlink() else path.read_bytes(), *path.lstat()[:2]) for path in files
    }


INPUTS = ["x.txt", "x.png", "a/x.txt", "x.solved.png"]
NAMES = [
    *INPUTS,
    "x-2.solved.png",
    "x.hint.png",
    "x.walkthrough.gif",
    "x.json",
    "y.png",
    "y.gif",
    "y.pdf",
    "index.html",
]
NAMES += ["a/x.solved.png", "a/x.step-01.png", "a/x.step-99.png", "a/summary.json", "x/thumbnail.jpg", "x/8-result.png"]
COMMANDS = [
    ["solve", "--view", "clean"],
    ["hint"],
    ["read"],
    ["walkthrough"],
    ["key"],
    ["debug"],
    ["debug", "--save-label"],
]
entries = st.tuples(st.sampled_from(NAMES), st.sampled_from(["file", "link", "symlink"]), st.sampled_from(NAMES))
runs = st.tuples(
    st.sampled_from(COMMANDS),
    st.lists(st.sampled_from(INPUTS), min_size=1, max_size=2),
    st.sampled_from([None, ".", "a/", "x/", "x.png", "y.png", "y.gif", "y.pdf", "x.solved.png"]),
    st.booleans(),
)


def test_random_commands_leave_every_earlier_file_as_it_was(here, monkeypatch):
    """With --overwrite, that is asked of the inputs. A report may replace only what a report wrote."""
    monkeypatch.setenv("KUROMASU_TRACEBACK", "1")
    wrote = []

    @settings(max_examples=60)
    @given(st.lists(entries, min_size=4, max_size=14), st.lists(runs, min_size=1, max_size=3))
    def check(entries, runs):
        with chdir(folder := Path(tempfile.mkdtemp(dir=here))):
            put("a/x.txt", OTHER), put("x.txt")
            for name, kind, other in entries:
                Path(name).parent.mkdir(exist_ok=True)
                with suppress(OSError):
                    if kind != "file":
                        getattr(os, kind)(folder / other, name)
                    elif not os.path.lexists(name):
                        os.chmod(put(name, f"{ONE}\n# {name}\n"), 0o600)
            of_reports = set()
            for words, inputs, out, overwrite in runs:
                before, reports = snapshot(folder), words[0] == "debug"
                more = ["-o", "y.pdf"] if words == ["key"] else ["-o", out or "."] if out or reports else []
                program.run([*words, *inputs, *more, "--jobs", "1", *["--overwrite"] * (overwrite and not reports)])
                after = snapshot(folder)
                wrote.append(after != before)
                kept = before.keys() - of_reports if reports else before.keys()
                if overwrite and not reports:
                    kept &= {os.path.realpath(name) for name in inputs}
                assert {name: after.get(name) for name in kept} == {name: before[name] for name in kept}
                assert not [name for name in after if name.endswith(".part")]
                if reports:
                    of_reports |= {name for name in after.keys() - before.keys() if not name.endswith("x.json")}

    check()
    assert sum(wrote) > len(wrote) / 4  # Commands that all failed would leave every file alone too.
