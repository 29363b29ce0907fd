"""`train`, and `--weights`. The tests that really train need PyTorch: `make test-train`."""

import json
import re
import shutil
import struct
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from starlette.testclient import TestClient

import kuromasu
from kuromasu.cli import train
from kuromasu.evaluate.examples import training_examples
from kuromasu.load.sources import from_file
from kuromasu.messages import say
from kuromasu.options import checked
from kuromasu.web.app import create_app
from vision.detect.network import SIDES_WEIGHTS
from vision.recognise.network import HEADS, WEIGHTS, classify
from vision.training.tuning.labelled import centred
from vision.training.tuning.legibility import defeats_tesseract
from vision.training.tuning.rehearsal import roboto
from vision.tuning import FORMAT_KEY, Accuracy, Tuned


def stating(format):
    """The shipped network, with one more entry of metadata."""
    entry = b"\n" + bytes([len(FORMAT_KEY)]) + FORMAT_KEY.encode() + b"\x12\x01" + format.encode()
    return WEIGHTS.read_bytes() + b"\x72" + bytes([len(entry)]) + entry


@pytest.fixture
def sevens(here):
    """The shipped network, but sure that every number ends in 7."""
    data = WEIGHTS.read_bytes()
    (bias,) = re.finditer(re.escape(b"\x08%c" % sum(HEADS.values())) + rb"\x10\x01B.{1,40}?J\xac\x01", data, re.S)
    at = bias.end() + 4 * (HEADS["kind"] + HEADS["tens"] + 7)
    Path("sevens.onnx").write_bytes(data[:at] + struct.pack("<f", 1e3) + data[at + 4 :])
    return "sevens.onnx"


def units(clues):
    return {clue[-1] for row in clues for clue in row.split()} - {"."}


def test_other_weights_name_the_digits_everywhere(command, shot, sevens):
    options = {"weights": sevens, "reader": "network"}
    assert units(kuromasu.read(shot, **options).clues) == {"7"}
    assert kuromasu.debug(shot, **options).result.status != "solved"
    for words in (["read"], ["debug", "--read", "-o", "out"]):
        done = command(*words, shot, "--json", "--weights", sevens, "--reader", "network")
        assert units(done.records[0]["clues"]) == {"7"}
    with TestClient(create_app(checked(options), workers=1), base_url="http://127.0.0.1") as client:
        assert units(client.post("/api/read", content=shot.read_bytes()).json()[0]["clues"]) == {"7"}
        assert client.post("/api/solve?weights=sevens.onnx", content=shot.read_bytes()).status_code == 400


def test_weights_that_were_written_again_are_read_again(shot, sevens):
    assert units(kuromasu.read(shot, weights=sevens).clues) == {"7"}
    Path(sevens).write_bytes(stating("1"))
    assert kuromasu.solve(shot, weights=sevens).status == "solved"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "not an ONNX network"),
        (lambda: b"hello", "not an ONNX network"),
        (lambda: WEIGHTS.read_bytes()[:100_000], "not an ONNX network"),
        (SIDES_WEIGHTS.read_bytes, "not one that reads cells"),
        (lambda: stating("2"), "another version"),
        (None, "no file of weights"),
    ],
)
def test_weights_that_do_not_fit_are_refused(command, data, cause):
    if data:
        Path("my.onnx").write_bytes(data())
    for words in (["solve", "2x1:2a"], ["serve", "--port", 0]):
        done = command(*words, "--weights", "my.onnx")
        assert (done.code, done.err.count("\n")) == (2, 1) and cause in done.err
    with pytest.raises(kuromasu.UsageError, match=cause):
        kuromasu.solve("2x1:2a", weights="my.onnx")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([".", "-o", WEIGHTS], "never overwritten"),
        ([".", "-o", "link.onnx"], "never overwritten"),
        ([".", "-o", "shot.png"], "ends in .onnx"),
        (["absent", "-o", "my.onnx"], "not a folder"),
        ([".", "-o", "my.onnx", "--font", "shot.png"], "not a font"),
        ([".", "-o", "my.onnx", "--steps", "0"], "steps"),
        ([".", "-o", "my.onnx"], 'pip install "kuromasu[train]"'),
    ],
)
def test_train_refuses_with_the_way_out(command, shot, monkeypatch, words, cause):
    monkeypatch.setitem(sys.modules, "torch", None)
    Path("link.onnx").symlink_to(WEIGHTS)
    done = command("train", *words)
    assert (done.code, done.err.count("\n")) == (2, 1) and cause in done.err and not Path("my.onnx").exists()


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_a_label_with_no_corners_is_laid_on_its_picture_the_right_side_up(shot, label, turn):
    Image.open(shot).rotate(turn, expand=True).save(shot)
    Path("shot.json").write_text(
        json.dumps({"puzzles": [{"clues": label("range-dark.png")["clues"], "hidden": [[1, 1]]}]})
    )
    (grid,), notes = training_examples(from_file("shot.png"))
    numbered = grid.numbers >= 0
    assert (notes, numbered.sum()) == ([], 13)
    assert np.array_equal(classify(centred(grid.crops[numbered])).numbers.argmax(axis=1), grid.numbers[numbered])


def test_another_pictures_label_teaches_nothing(shot):
    Path("shot.json").write_text(json.dumps({"puzzles": [{"clues": [". . . 7 . 8"] * 10}]}))
    grids, (note,) = training_examples(from_file("shot.png"))
    assert (grids, note.key) == ([], "train.not-found")


@pytest.fixture
def lessons(monkeypatch):
    """What the command hands to the training loop, which alone needs PyTorch, and here reports a loss."""
    given = {}

    def tune(taught, kept_aside, fonts, *, steps, seed, **_):
        given.update(taught=len(taught), kept_aside=len(kept_aside), fonts=fonts, steps=steps, seed=seed)
        return Tuned(stating("1"), {"pictures": Accuracy(numbers=3, before=3, after=2)}, True)

    monkeypatch.setattr(train, "EXTRA_PACKAGES", ())
    monkeypatch.setattr(train, "tune", tune)
    return given


def test_train_keeps_a_picture_aside_names_what_it_cannot_use_and_tells_of_a_loss(command, samples, lessons):
    for name in "abc":
        shutil.copy(samples / "range-dark.png", f"{name}.png")
        shutil.copy(samples / "range-dark.json", f"{name}.json")
    shutil.copy("a.png", "unlabelled.png")
    Path("c.json").write_text("{")
    done = command("train", ".", "-o", "new/my.onnx", "--steps", 7, "--seed", 3)
    assert lessons == {"taught": 1, "kept_aside": 1, "fonts": [], "steps": 7, "seed": 3}
    assert done.code == 2 and "100.0% right before and 66.6%" in done.out
    assert "unlabelled.png" in done.err and "c.json" in done.err and say("en", "train.worse") in done.err
    assert Path("new/my.onnx").read_bytes() == stating("1")


def test_one_picture_is_too_few(command, shot, samples, lessons):
    shutil.copy(samples / "range-dark.json", "shot.json")
    done = command("train", ".", "-o", "my.onnx")
    assert done.code == 2 and "at least two" in done.err


@pytest.mark.torch
def test_train_learns_what_the_labels_say_and_keeps_the_rest(command, samples, label):
    """The labels call this typeface's 4 a 7, which the shipped reader would never do."""
    Path("mine").mkdir()
    puzzle = label("range-dark.png")
    clues = [row.replace("4", "7") for row in puzzle["clues"]]
    for name in "ab":
        shutil.copy(samples / "range-dark.png", f"mine/{name}.png")
        Path(f"mine/{name}.json").write_text(json.dumps({"puzzles": [{"clues": clues, "corners": puzzle["corners"]}]}))
    done = command("train", "mine", "-o", "new/my.onnx", "--steps", 80, "--jobs", 1)
    (before, after), (knew, knows) = (
        map(float, pair) for pair in re.findall(r"([\d.]+)% right before and ([\d.]+)%", done.out)
    )
    assert done.code == 0 and before < 95 < after and knows > knew - 10
    assert FORMAT_KEY.encode() in Path("new/my.onnx").read_bytes()
    assert kuromasu.read("mine/a.png", weights="new/my.onnx", reader="network").clues == clues


def face(weight):
    return next(path for path in roboto().faces if path.stem == f"Roboto-{weight}")


@pytest.mark.torch
def test_a_font_alone_will_do(command):
    done = command("train", ".", "-o", "my.onnx", "--font", face("Thin"), "--steps", 2, "--jobs", 1)
    assert done.code == 0 and "in your fonts" in done.out and Path("my.onnx").exists()


def test_tesseract_is_asked_whether_it_can_read_the_typeface(shot, label):
    clues = label("range-dark.png")["clues"]
    for written, misnamed in (("4", 0), ("77", sum(row.split().count("4") for row in clues))):
        rows = [" ".join(written if clue == "4" else clue for clue in row.split()) for row in clues]
        Path("shot.json").write_text(json.dumps({"puzzles": [{"clues": rows}]}))
        assert training_examples(from_file("shot.png"))[0][0].misreadings.misnamed == misnamed
    assert not defeats_tesseract(face("Regular"))
