"""A process's first Tesseract is started before its sheet exists."""

import os
import shutil
from pathlib import Path

import numpy as np
import psutil
import pytest

from tests.support.apps import draw
from vision.recognise import tesseract
from vision.recognise.standby import Standby
from vision.scan import scan

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in for Tesseract is a shell script")


@pytest.fixture
def picture(label):
    return draw(label("range-dark.png")["clues"])


@pytest.fixture
def wrap(here, monkeypatch):
    """Puts a script before the real Tesseract, as in a new process. It notes where each one's input comes from."""
    real, children = shutil.which("tesseract"), psutil.Process().children()
    monkeypatch.setattr(tesseract, "_standby", Standby())
    monkeypatch.setenv("PATH", f"{here}{os.pathsep}{os.environ['PATH']}")

    def wrap(first=":"):
        Path("tesseract").write_text(f'#!/bin/sh\necho "${{1##*/}}" >> {here}/inputs\n{first}\nexec {real} "$@"\n')
        Path("tesseract").chmod(0o755)
        return lambda: Path("inputs").read_text().split()

    yield wrap
    assert set(psutil.Process().children()) <= set(children)


def said(found):
    return [cell.tesseract for row in found.readings[0].cells for cell in row if cell.tesseract]


def test_it_says_what_a_later_call_says(wrap, picture):
    inputs = wrap()
    first, second = said(scan(picture)), said(scan(picture))
    assert first and first == second and inputs() == ["stdin", "sheet.png"]


def test_a_tesseract_that_takes_no_standard_input_still_reads(wrap, picture):
    inputs = wrap('[ "$1" = stdin ] && exit 1')
    found = scan(picture)
    assert said(found) and found.tesseract_trouble is None and inputs() == ["stdin", "sheet.png"]


def test_one_that_hangs_is_stopped_and_not_asked_again(wrap, picture, monkeypatch):
    inputs = wrap("exec sleep 100")
    monkeypatch.setattr(tesseract, "TIMEOUT", 0.1)
    assert [scan(picture).tesseract_trouble.kind for _ in range(2)] == ["hung"] * 2 and inputs() == ["stdin"]


def test_none_is_left_waiting_where_there_is_no_grid(wrap):
    wrap()
    assert not scan(np.full((300, 300, 3), 255, np.uint8)).readings and tesseract._standby.started


def test_none_is_left_waiting_after_an_error(wrap, picture):
    wrap()
    with pytest.raises(FileNotFoundError):
        scan(picture, weights=Path("absent.onnx"))
    assert tesseract._standby.started


def test_the_network_alone_starts_none(wrap, picture):
    wrap()
    assert scan(picture, reader="network").readings and not tesseract._standby.started
