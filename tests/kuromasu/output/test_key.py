import os
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest

import kuromasu
from vision.draw.sheets.key import LEAST_CELL, KeyItem, key_pages
from vision.draw.sheets.sheet import Box

ONE, LESSON = "4 . .\n. . 2\n", ". . . . .\n. 4 . 3 .\n. . . . .\n5 . . . 8\n"


def put(name, text=ONE):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def texts(name):
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdfium.PdfDocument(name)]


def test_puzzles_keep_their_order_and_numbers_and_say_why_they_have_no_answer(command):
    inputs = [put("private/b.txt"), put("several.txt", "3 . .\n. . .\n"), "private/absent.png", put("問題😀.txt")]
    done = command("key", *inputs, *[put("a.txt")] * 3, "-o", "new/key.pdf", "--json", "--jobs", 1)
    solved = command("solve", *inputs, *["a.txt"] * 3, "--json", "--jobs", 1)
    assert done.code == solved.code == 2
    assert done.records == [r | ({} if r["status"] == "error" else {"output": "new/key.pdf"}) for r in solved.records]
    first, second = texts("new/key.pdf")
    for said in (
        "1. b.txt",
        "2. several.txt No answer: this puzzle has several",
        "3. absent.png No answer. There is no",
    ):
        assert said in first
    assert "4. 問題[U+1F600].txt" in first and "private" not in first and second.startswith("7. a.txt")


def test_the_key_is_black_and_white_vectors_that_show_each_puzzle_s_solution(command, samples):
    words = ["key", samples / "four-puzzles.pdf", "--reader", "network", "--per-page", 4, "--paper", "Letter"]
    records = command(*words, "-o", "key.pdf", "--json").records
    (page,), (text,) = pdfium.PdfDocument("key.pdf"), texts("key.pdf")
    assert page.get_size() == (612, 792) and "4. four-puzzles.pdf, page 1" in text
    assert pdfium.raw.FPDF_PAGEOBJ_IMAGE not in {item.type for item in page.get_objects()}
    picture = np.asarray(page.render(scale=2).to_pil().convert("RGB"))
    assert np.ptp(picture, axis=2).max() == 0
    for record, seen in zip(records, kuromasu.read_all(picture, reader="network"), strict=True):
        (left, top), _, (right, bottom), _ = seen.corners
        rows, cols = len(record["solution"]), len(record["solution"][0])
        y, x = (
            (a + (np.arange(n) + 0.2) * (b - a) / n).astype(int)
            for a, b, n in ((top, bottom, rows), (left, right, cols))
        )
        assert ["".join(".#"[int(grey < 60)] for grey in row) for row in picture[np.ix_(y, x)][..., 0]] == record[
            "solution"
        ]
        assert seen.clues == record["clues"]


@pytest.mark.parametrize("per_page", [1, 5, 6, 12])
def test_grids_never_overlap_or_leave_the_page_and_a_large_one_gets_more_room(per_page):
    sizes = [(5, 5), (10, 30), (9, 9), (9, 9), (9, 9), (36, 20), (4, 4), (100, 100), (7, 7)]
    entries = [KeyItem("1.", "a" * 300, "", [["."] * cols] * rows, ["." * cols] * rows) for rows, cols in sizes]
    boxes = []
    for page in key_pages(entries, (595, 842), per_page, "Key"):
        frames = [shape.outlines[0] for shape in page.shapes if shape.colour == (0, 0, 0)]
        own = [Box.around(np.array(frames[n : n + 4])) for n in range(0, len(frames), 4)]
        assert len(own) <= per_page and all(page.box.joined(box) == page.box for box in own)
        assert all(b.left > a.right or b.top > a.bottom for n, a in enumerate(own) for b in own[n + 1 :])
        boxes += own
    assert all(box.size[0] >= LEAST_CELL * cols for box, (_, cols) in zip(boxes, sizes, strict=True) if cols < 100)


def test_no_file_is_lost_and_the_same_key_may_be_made_again(command):
    assert [command("key", put("a.txt"), "-o", "key.pdf").code for _ in range(2)] == [0, 0]
    before = Path("key.pdf").read_bytes()
    (record,) = command("key", put("b.txt", LESSON), "-o", "key.pdf", "--json").records
    assert record["status"] == "error" and "--overwrite" in record["message"] and "output" not in record
    assert "is an input" in command("key", ".", "-o", "key.pdf", "--overwrite").err
    assert Path("key.pdf").read_bytes() == before
    assert command("key", "b.txt", "-o", "key.pdf", "--overwrite", "--lang", "it").code == 0
    assert "Soluzioni" in texts("key.pdf")[0]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-o", "a.png"], ".pdf"),
        (["-o", "a.pdf", "--per-page", 0], "above 0"),
        (["-o", "a.pdf", "--per-page", 49], "48"),
        (["-o", "a.pdf", "--start", "1.5"], "start"),
        (["-o", "a.pdf", "--start", "1e30"], "limit"),
        (["-o", "a.pdf", "--title", "😀"], "U+1F600"),
    ],
)
def test_a_bad_option_is_named(command, words, cause):
    done = command("key", "3x2:4d2", *words)
    assert done.code == 2 and cause in done.err and os.listdir() == []


def test_a_booklet_and_its_key_have_the_same_pages_and_the_booklet_can_be_read_again(command):
    inputs = [put("a.txt", LESSON), put("b.txt", LESSON.replace("5", "7")), put("c.txt", LESSON)]
    words = ["key", *inputs, "--start", 21, "--title", "Easy", "--title", " Très\tdur ", "--style", "circled"]
    assert "(2) are not as many as the puzzles (3)" in command(*words, "-o", "key.pdf").err
    command(*words, "--unsolved", "-o", "booklet.pdf")
    (key,), (booklet,) = texts("key.pdf"), texts("booklet.pdf")
    assert all(title in text for title in ("21. Easy", "22. Très dur", "23. c.txt") for text in (key, booklet))
    assert "no solution" in key and "solution" not in booklet and "Puzzles · 1 / 1" in booklet
    puzzles, answers = (kuromasu.read_all(Path(name), reader="network") for name in ("booklet.pdf", "key.pdf"))
    assert [one.clues for one in puzzles] == [Path(name).read_text().splitlines() for name in inputs]
    assert not any(one.marks for one in puzzles) and answers[0].marks == kuromasu.solve(LESSON).solution
    assert np.abs(np.subtract(puzzles[-1].corners, answers[-1].corners)).max() < 2


def test_a_title_with_its_own_number_stands_alone(command):
    command("key", put("a.txt"), "a.txt", "--title", "No. 7", "--title", "Hard", "-o", "key.pdf")
    (text,) = texts("key.pdf")
    assert text.startswith("No. 7") and "2. Hard" in text


def test_a_booklet_leaves_out_a_puzzle_that_was_not_read_for_sure(command, samples):
    command("key", samples / "cut-off.png", "--reader", "network", "--unsolved", "-o", "booklet.pdf")
    assert "Not printed. Uncertain" in texts("booklet.pdf")[0]


def test_the_circled_style_rings_each_clue_and_nothing_else():
    result = kuromasu.read(ONE)
    changed = np.asarray(result.draw(style="circled")) != np.asarray(result.draw())
    assert changed.any(axis=2)[60:300, 60:420].reshape(2, 120, 3, 120)[:, 5:15].any(axis=(1, 3)).tolist() == [
        [True, False, False],
        [False, False, True],
    ]
