"""What Download makes, and what it calls it."""

import gc
import json
from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

import kuromasu
from kuromasu.options import Options
from kuromasu.source import from_bytes
from kuromasu.web import jobs
from kuromasu.web.jobs.query import parse
from tests.kuromasu.web.player import (
    TYPED,
    answer,
    bring,
    button,
    cell,
    change,
    file_of,
    picture_of,
    press,
    reload,
    saved,
    settled,
    type_in,
)
from tests.support.compare import looks_same
from vision.draw.layers import GRAPHITE
from vision.reading import Reading

SHARING = """
    navigator.canShare = () => true;
    navigator.share = async ({files: [file]}) => {
        if (!window.refused) throw (window.refused = new DOMException("", "NotAllowedError"));
        window.shared = [file.name, file.type];
    };
"""


@pytest.fixture(scope="module")
def puzzles(samples):
    labels = json.loads((samples / "four-puzzles.json").read_text(encoding="utf-8"))["puzzles"]
    found = kuromasu.solve_all(samples / "four-puzzles.pdf")
    return [label | {"corners": result.corners} for label, result in zip(labels, found, strict=True)]


def answered(download, puzzles):
    """The numbers of the puzzles that are shaded in a PDF. Each must be shaded just as its solution is."""
    with pypdfium2.PdfDocument(download.path()) as pdf:
        pixels = pdf[0].render(rev_byteorder=True).to_numpy().astype(int)
    found = []
    for number, puzzle in enumerate(puzzles, 1):
        solution, ((left, top), _, (right, bottom), _) = puzzle["solution"], puzzle["corners"]
        ys = np.linspace(top, bottom, 2 * len(solution) + 1)[1::2].astype(int)
        xs = np.linspace(left, right, 4 * len(solution[0]) + 1)[1::4].astype(int)  # beside a corrected clue's ink
        shading = ["".join("#" if pixels[y, x, 2] > pixels[y, x, 0] + 60 else "." for x in xs) for y in ys]
        if "#" in "".join(shading):
            assert shading == solution
            found.append(number)
    return found


def test_each_puzzle_of_a_pdf_keeps_its_answer_and_they_are_downloaded_together(phone, samples, puzzles):
    bring(phone, samples / "four-puzzles.pdf")
    for number in (1, 2, 4):
        press(phone, f"Puzzle {number}", "Solve")
        settled(phone, "solved")
    reload(phone)
    press(phone, "Puzzle 2")
    settled(phone, "solved")
    assert answer(phone) == puzzles[1]["solution"]

    for what, numbers in (("The puzzles that I", [1, 2, 4]), ("This puzzle", [2]), ("Every puzzle", [1, 2, 3, 4])):
        press(phone, "Download")
        phone.get_by_label(what).check()
        phone.get_by_role("combobox", name="View").select_option(label="Whole picture")
        download = saved(phone)
        assert (download.suggested_filename, answered(download, puzzles)) == ("four-puzzles.solved.pdf", numbers)


@pytest.mark.both
def test_a_puzzle_that_was_only_marked_is_drawn_among_the_files_results(phone, samples, puzzles):
    bring(phone, samples / "four-puzzles.pdf")
    press(phone, "Puzzle 1", "Solve")
    settled(phone, "solved")
    press(phone, "Puzzle 3")
    solution, ((left, top), _, (right, bottom), _) = puzzles[2]["solution"], puzzles[2]["corners"]
    row, col = next((r, line.index("#")) for r, line in enumerate(solution) if "#" in line)
    cell(phone, row + 1, col + 1).tap()
    press(phone, "Puzzle 1", "Download")
    phone.get_by_label("The puzzles that I marked or asked about (2)").check()
    download = saved(phone)
    with pypdfium2.PdfDocument(download.path()) as pdf:
        pixels = pdf[0].render(rev_byteorder=True).to_numpy()
    x, y = left + (right - left) * (col + 0.5) / len(solution[0]), top + (bottom - top) * (row + 0.5) / len(solution)
    assert tuple(pixels[int(y), int(x), :3]) == pytest.approx(GRAPHITE, abs=6)
    assert download.suggested_filename == "four-puzzles.marked.pdf"


def test_every_puzzle_takes_the_corrections_and_says_what_is_unsolved(phone, samples, puzzles):
    bring(phone, samples / "four-puzzles.pdf")
    press(phone, "Puzzle 3")
    change(phone, 1, 1, "1")
    change(phone, 1, 2, "1")
    press(phone, "Puzzle 1", "Download")
    phone.get_by_label("Every puzzle").check()
    download = saved(phone)
    assert (download.suggested_filename, answered(download, puzzles)) == ("four-puzzles.marked.pdf", [1, 2, 4])
    expect(phone.get_by_role("alert")).to_contain_text("could not be solved for sure: 1")


@pytest.mark.parametrize(
    ("name", "command", "tag"),
    [
        ("range-dark", None, "read"),
        ("range-dark", "Hint", "hint"),
        ("range-dark", "Check", "checked"),
        ("misprint", "Solve", "marked"),
    ],
)
def test_a_file_is_called_solved_only_when_it_is(phone, samples, name, command, tag):
    bring(phone, samples / f"{name}.png")
    if command:
        press(phone, command)
        expect(button(phone, command)).to_have_attribute("aria-pressed", "true")
    press(phone, "Download")
    assert saved(phone).suggested_filename == f"{name}.{tag}.png"


def test_one_hint_from_a_booklet_is_that_grid_alone(phone):
    bring(phone, file_of(*[picture_of(["4 . .", ". . 2", ". 3 ."])] * 3, file_format="PDF"), "book.pdf")
    press(phone, "Solve")
    settled(phone, "solved|multiple|no-solution")
    press(phone, "Next page")
    settled(phone, "read")
    change(phone, 3, 2, "Empty")
    press(phone, "Hint")
    expect(button(phone, "Hint")).to_have_attribute("aria-pressed", "true")
    press(phone, "Download")
    download = saved(phone)
    with pypdfium2.PdfDocument(download.path()) as pdf:
        assert (download.suggested_filename, len(pdf)) == ("book.hint.pdf", 1)


@pytest.mark.parametrize("command", ["Check", "Hint"])
def test_corrections_and_marks_are_in_the_picture_as_on_the_screen(phone, samples, label, command):
    true = label("range-dark.png")
    picture = Image.open(samples / "range-dark.png").convert("RGB")
    picture.paste(picture.crop((146, 78, 194, 126)), (90, 78))  # the 6 of r1c3, over the 4 of r1c2
    bring(phone, file_of(picture, file_format="PNG"))
    for row, col, choice in ((1, 2, "4"), (1, 5, "Shaded"), (10, 1, "Unshaded")):
        change(phone, row, col, choice)
    press(phone, command)
    settled(phone, "on-track|hint")
    press(phone, "Download")
    drawn = Image.open(saved(phone).path()).convert("RGB")

    (left, top), _, (right, _), _ = true["corners"]
    side = (right - left) / 6
    for row, col in ((1, 2), (1, 5), (10, 1)):
        on_screen = Image.open(BytesIO(cell(phone, row, col).screenshot())).convert("RGB")
        in_file = drawn.crop((left + side * (col - 1), top + side * (row - 1), left + side * col, top + side * row))
        middles = [np.asarray(one.resize((5, 5), Image.Resampling.BOX), int)[1:4, 1:4] for one in (on_screen, in_file)]
        assert np.abs(middles[0] - middles[1]).mean() < 30


def test_rings_labels_and_text_are_drawn_and_stay_with_their_puzzle(phone):
    notes = {"ring": ["r1c2", "r2c1"], "label": ["r1c3=A, B", "r2c2=è"], "text": "<b>Look</b> & see\nhere"}
    type_in(phone, TYPED)
    press(phone, "Download")
    phone.get_by_text("Add rings").click()
    phone.get_by_label("Cells to ring").fill(" R1C2,\u00a0r9c1; ")
    phone.get_by_label("Labels in cells").fill("r1c3=A, B, r2c2 = è,")
    phone.get_by_label("Your own caption").fill(notes["text"])
    press(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text("r9c1")
    phone.get_by_label("Cells to ring").fill("r1c2 r2c1")
    phone.reload()
    drawn, expected = Image.open(saved(phone).path()), kuromasu.read(TYPED).draw(**notes)
    assert drawn.convert("RGB").tobytes() == expected.convert("RGB").tobytes()

    press(phone, "New puzzle")
    type_in(phone, "3 .\n. .")
    press(phone, "Download")
    expect(phone.get_by_label("Cells to ring")).to_have_value("")


def test_it_shares_where_the_browser_allows(phone, samples):
    """Chromium on a desktop has no sheet to share by, so a stand-in takes the file. At first it finds the tap stale."""
    phone.add_init_script(SHARING)
    phone.reload()
    bring(phone, samples / "range-dark.png")
    press(phone, "Solve")
    settled(phone, "solved")
    press(phone, "Download", "Share", "Ready: share it")
    expect(phone.locator("#download-dialog")).to_be_hidden()
    assert phone.evaluate("shared") == ["range-dark.solved.png", "image/png"]


def test_the_looks_are_those_of_the_commands(phone, samples):
    bring(phone, samples / "photo.jpg")
    press(phone, "Solve")
    settled(phone, "solved")
    press(phone, "Download")
    for name, choice in {"View": "Straightened", "Shading": "Hatched", "Colour": "Red", "Opacity": "70%"}.items():
        phone.get_by_role("combobox", name=name).select_option(label=choice)
    phone.get_by_role("combobox", name="Format").select_option("png")
    phone.get_by_label("Coordinates").check()
    phone.get_by_label("Caption", exact=True).check()
    download = saved(phone)
    look = {"view": "straight", "style": "hatch", "color": "crimson", "opacity": 0.7}
    result = kuromasu.solve(samples / "photo.jpg")
    expected = result.draw(**look, coordinates=True, caption=True)
    assert download.suggested_filename == "photo.solved.png"
    assert looks_same(Image.open(download.path()), expected)
    paler = result.draw(**look | {"opacity": 0.69}, coordinates=True, caption=True)
    assert not looks_same(expected, paler)

    press(phone, "Download")
    phone.get_by_role("combobox", name="View").select_option(label="Drawn afresh")
    phone.get_by_role("combobox", name="Format").select_option("svg")
    download = saved(phone)
    assert download.suggested_filename == "photo.solved.svg" and b"<svg" in download.path().read_bytes()


def test_the_walkthrough_goes_on_from_the_marks_made_on_the_page(phone, samples, label):
    true = label("range-dark.png")
    row, col = next((r, line.index("#") + 1) for r, line in enumerate(true["solution"], 1) if "#" in line)
    bring(phone, samples / "range-dark.png")
    change(phone, row, col, "Unshaded")
    press(phone, "Download")
    phone.get_by_label("Every step").check()
    press(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text("no steps to show. 1 mark is wrong")
    press(phone, "Close")

    change(phone, row, col, "Shaded")
    press(phone, "Download")
    phone.get_by_label("Every step").check()
    download = saved(phone)
    steps = kuromasu.hint(true["clues"], marks={(row, col): "#"}, all_steps=True).steps
    frames = Image.open(download.path())
    assert (download.suggested_filename, frames.n_frames) == ("range-dark.walkthrough.gif", len(steps) + 1)
    pixels = np.asarray(frames.convert("RGB"), int)[: frames.height // 2]
    assert np.median(pixels) < 100 and (np.abs(pixels - GRAPHITE).max(axis=2) < 6).sum() > 1000  # the mark's own slip


def test_a_download_of_every_puzzle_keeps_no_earlier_page_in_memory():
    def readings_alive():
        gc.collect()
        return sum(isinstance(one, Reading) for one in gc.get_objects())

    before, book = readings_alive(), file_of(*[picture_of(TYPED)] * 5, file_format="PDF")
    query = parse("every=1&reader=network", None, Options())
    alive = [readings_alive() - before for _ in jobs.run("download", from_bytes("book.pdf", book), query)]
    assert len(alive) == 6 and 1 <= max(alive) <= 2
