"""The report, opened from disk in Chromium."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

ODD_NAME = '<b>a&"b #1.png'
BROKEN_IMAGES = """() => Promise.all([...document.images].map((image) => {
    image.loading = "eager";
    return image.decode().then(() => [], () => [image.src]);
})).then((found) => found.flat())"""


@pytest.fixture(scope="module")
def report(tmp_path_factory, samples, label):
    """On a picture that is solved, one whose label differs in a cell, one with no grid, and a damaged file."""
    folder = tmp_path_factory.mktemp("pictures")
    for name in (ODD_NAME, "differs.png"):
        shutil.copy(samples / "range-dark.png", folder / name)
    puzzle = label("range-dark.png")
    puzzle["clues"][0] = "10 9 6 . . ."
    (folder / "differs.json").write_text(json.dumps({"puzzles": [puzzle]}))
    Image.new("RGB", (300, 200), "white").save(folder / "plain.png")
    (folder / "truncated.png").write_bytes((samples / "range-dark.png").read_bytes()[:2000])
    words = [sys.executable, "-m", "kuromasu", "debug", ".", "-o", "re #port", "--lang", "en"]
    assert subprocess.run(words, cwd=folder, capture_output=True).returncode == 2
    return folder / "re #port"


def test_every_page_is_whole_and_names_stay_text(visit, report, device):
    names = ["differs.png", "truncated.png", "plain.png", ODD_NAME]
    with visit((report / "index.html").as_uri(), report.as_uri(), device) as page:
        expect(page.locator(".cases .name")).to_have_text([f"./{name}" for name in names])  # failures first
        assert (page.locator("img").count(), page.evaluate(BROKEN_IMAGES)) == (3, [])
        for name, least_images in zip(names, (8, 0, 4, 8), strict=True):
            page.get_by_text(f"./{name}").click()
            expect(page.locator("h1 .name")).to_have_text(f"./{name}")
            page.wait_for_load_state()
            assert page.locator("img").count() >= least_images and page.evaluate(BROKEN_IMAGES) == []
            assert page.locator("h1 b").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
            page.get_by_text("All inputs").click()
            expect(page.locator(".cases").first).to_be_visible()
            page.evaluate(BROKEN_IMAGES)  # or leaving would cut their loading short


def test_the_stage_and_the_cell_at_fault_are_on_the_first_screen(visit, report, device):
    with visit((report / "differs/index.html").as_uri(), report.as_uri(), device) as page:
        suspect = page.locator(".problem .cell")
        expect(suspect).to_be_in_viewport()
        expect(suspect).to_contain_text("r1c2")
        expect(suspect).to_contain_text("N 4")
        expect(suspect).to_contain_text("label: 9")
        expect(suspect.get_by_role("img", name="differs from the label")).to_be_visible()
        page.get_by_role("link", name="Cells", exact=True).click()
        expect(page.locator(".fault h3")).to_be_in_viewport()
        expect(page.locator(".fault .cell")).to_have_count(60)


def test_what_changed_comes_first_with_its_cells_before_and_after(visit, report, device, command):
    inputs = [report.parent / name for name in ("differs.png", ODD_NAME)]
    assert command("debug", *inputs, "-o", "new", "--compare", report, "--set", "r1c2=9", "--jobs", 1).code == 1
    with visit(Path("new/index.html").resolve().as_uri(), Path("new").resolve().as_uri(), device) as page:
        expect(page.locator(".change .pill")).to_have_text(["Worse", "Better"])
        expect(page.locator(".change .name")).to_have_text([str(path) for path in inputs[::-1]])
        expect(page.locator(".change").first.locator(".pair strong")).to_have_text(["4", "9"])
        expect(page.locator(".change").first).to_be_in_viewport()
