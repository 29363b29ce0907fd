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
        page.get_by_role("link", name="A digit, by both readers", exact=True).click()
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


def typed(page, crop, text):
    crop.click()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def saved_label(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Save {name}").click()
    assert download.value.suggested_filename == name
    download.value.save_as(name)
    return json.loads(Path(name).read_text())


def test_a_label_is_corrected_by_clicking_a_crop(visit, report, device, command, label):
    with visit((report / "differs/index.html").as_uri(), report.as_uri(), device) as page:
        typed(page, page.locator(".problem .crop"), "x")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.get_by_role("textbox").fill(" ４ ")
        page.keyboard.press("Enter")
        expect(page.locator('.reading[data-read="4"] [title="r1c2"]')).to_have_attribute("data-true", "4")
        (puzzle,) = saved_label(page, "differs.json")["puzzles"]
    true = label("range-dark.png")
    assert puzzle == {key: true[key] for key in true if key != "count"} | {"solution": "auto"}
    assert command("debug", shutil.copy(report.parent / "differs.png", "."), "-o", "out").code == 0


def test_a_game_shows_its_legend_and_its_crops_by_reading_and_gets_a_new_label(visit, command, samples, label):
    name = shutil.copy(samples / "range-in-progress.png", "<script>.png")
    command("debug", name, "-o", "out")
    marks = label("range-in-progress.png")["marks"]
    shaded, dotted = ("".join(marks).count(mark) for mark in "#o")
    with visit(Path("out/index.html").resolve().as_uri(), Path("out").resolve().as_uri()) as page:
        rows = page.locator(".looks tr:has(.crop)")
        assert sorted(tuple(row.locator("td").all_inner_texts()[1:]) for row in rows.all()) == sorted(
            [(str(shaded), "shaded"), (str(dotted), "unshaded")]
        )
        expect(page.locator(".readings .crop")).to_have_count(54)
        expect(page.locator('.reading[data-read="#"] .crop')).to_have_count(shaded)
        typed(page, page.locator('.readings [title="r1c1"]'), "O")
        with page.expect_download() as download:
            page.locator("#label-bar button").click()
        download.value.save_as("<script>.json")
    assert json.loads(Path("<script>.json").read_text())["puzzles"][0]["marks"] == ["o" + marks[0][1:], *marks[1:]]
    assert "r1c1 (unshaded read as unmarked)" in command("debug", name, "-o", "out").out
