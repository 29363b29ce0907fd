"""Several pages share one run of Tesseract, and are read as if each had its own."""

import math
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import kuromasu
from kuromasu.pipeline import lookahead
from vision.reading import TesseractError
from vision.recognise import language_data, tesseract

NAMES = "range-dark.png", "puzzlink-one-mistake.png", "range-in-progress.png"


@pytest.fixture
def runs(monkeypatch):
    """The number of pages in each run of Tesseract."""
    monkeypatch.setattr(lookahead, "MOST_SECONDS", math.inf)  # A busy machine must not change the groups.
    sizes, real = [], tesseract._run
    monkeypatch.setattr(tesseract, "_run", lambda images, timeout: sizes.append(len(images)) or real(images, timeout))
    return sizes


@pytest.fixture(scope="module")
def alone(samples):
    return [kuromasu.read(samples / name) for name in NAMES]


def by_tesseract(result):
    return {place: cell.tesseract for place, cell in result.reading.evidence.cells.items() if cell.tesseract}


def test_a_list_of_files_takes_one_run_and_reads_the_same(samples, alone, runs):
    together = kuromasu.read_all([samples / name for name in NAMES])
    assert runs == [3] and together == alone
    assert [*map(by_tesseract, together)] == [*map(by_tesseract, alone)]


def test_the_pages_of_a_document_are_read_in_growing_groups(samples, here, alone, runs):
    first, *others = (Image.open(samples / name).convert("RGB") for name in NAMES)
    first.save("pages.tif", save_all=True, append_images=others)
    read = kuromasu.read_all("pages.tif")
    assert runs == [1, 2] and [(one.page, one.clues) for one in read] == [
        (n, one.clues) for n, one in enumerate(alone, 1)
    ]


def test_the_command_keeps_the_order_and_a_damaged_file_spoils_no_other(command, samples, alone, runs):
    Path("damaged.png").write_bytes((samples / NAMES[0]).read_bytes()[:60])
    good = [samples / name for name in NAMES]
    done = command("read", *good, *good[:2], "damaged.png", "--json", "--jobs", 1)
    assert [record.get("clues") for record in done.records] == [*(one.clues for one in (*alone, *alone[:2])), None]
    assert runs == [1, 2, 2]


def test_a_page_that_breaks_tesseract_loses_only_its_own_second_reader(samples, alone, monkeypatch):
    real, bad = tesseract._run, alone[1].reading.sheet

    def breaking(images, timeout):
        if any(image.shape == bad.shape and (image == bad).all() for image in images):
            raise TesseractError("failed")
        return real(images, timeout)

    monkeypatch.setattr(tesseract, "_run", breaking)
    with pytest.warns(RuntimeWarning):
        read = kuromasu.read_all([samples / name for name in NAMES])
    assert [*map(by_tesseract, read)] == [by_tesseract(alone[0]), {}, by_tesseract(alone[2])]


@pytest.mark.skipif(os.name != "posix", reason="the copy is not used on Windows")
def test_the_quick_starting_data_reads_digits_and_letters_as_the_installed_data_does(alone, monkeypatch):
    if not language_data.quick_starting(shutil.which("tesseract"), os.environ.get("TESSDATA_PREFIX")):
        pytest.skip("this Tesseract's data is used as it is")
    line = Image.new("L", (700, 80), "white")
    ImageDraw.Draw(line).text((20, 20), "Sob, lZ, gB, the quick fox", font_size=36)
    images = [alone[0].reading.sheet, np.asarray(line)]
    quick = tesseract.words_of_each(images, 100)
    monkeypatch.setattr(language_data, "quick_starting", lambda *_: None)
    assert quick == tesseract.words_of_each(images, 100) and any(text.isalpha() for _, text, _ in quick[1])


@pytest.mark.parametrize("content", [b"", b"not language data" * 100])
def test_data_of_another_form_is_left_to_tesseract(here, content):
    Path(language_data.NAME).write_bytes(content)
    assert language_data.quick_starting("tesseract", str(here)) is None
