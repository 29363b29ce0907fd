import os
import shlex
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageFilter

from kuromasu.pipeline.command import quote
from tests.kuromasu.test_text_files import DOTTED, xlsx
from tests.support import camera

TEXT = "4 . .\n. . 2\n"
PROGRAM = [sys.executable, "-m", "kuromasu"]


@pytest.fixture
def typed(here):
    Path("p.txt").write_text(TEXT)
    return "p.txt"


@pytest.fixture
def book(shot):
    """A PDF with a puzzle on its first and third pages."""
    page = Image.open(shot).convert("RGB")
    page.save("book.pdf", save_all=True, append_images=[Image.new("RGB", page.size, "white"), page], quality=95)
    return "book.pdf"


def test_the_record_of_a_typed_puzzle(command, typed):
    done = command("solve", "--json", typed)
    assert (done.code, done.err, os.listdir()) == (0, "", [typed])
    assert done.records == [
        {
            "input": "p.txt",
            "page": 1,
            "puzzle": 1,
            "status": "solved",
            "message": "Solved: 2 x 3, one solution.",
            "clues": ["4 . .", ". . 2"],
            "solution": ["...", ".#."],
        }
    ]


def test_the_terminal_shows_the_grid_in_the_language_asked(command, typed):
    assert command("solve", typed, "--lang", "it").out.splitlines() == [
        "     1   2   3",
        "  ┌────────────┐",
        "1 │  4   ·   · │",
        "2 │  ·  ██   2 │",
        "  └────────────┘",
        "Risolto: 2 x 3, una sola soluzione.",
    ]


def test_a_terminal_without_unicode_gets_ascii(typed):
    done = subprocess.run(
        [*PROGRAM, "solve", typed], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert b"2 |  .  ##   2 |" in done.stdout


def test_what_read_prints_can_be_solved(command, shot, label):
    Path("saved.txt").write_text(command("read", shot).out)
    assert command("solve", "saved.txt", "--json").records[0]["solution"] == label("range-dark")["solution"]


@pytest.mark.parametrize(
    "words", [["--help"], ["solve", "p.txt"], ["hint", "p.txt"], ["convert", "p.txt", "--to", "range"]]
)
def test_text_needs_no_picture_library(typed, words):
    done = subprocess.run([sys.executable, "-X", "importtime", *PROGRAM[1:], *words], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "solver" in imported and not imported & {"numpy", "cv2", "PIL"}
    assert "multiprocessing" not in imported and ("solver.explain" in imported) == (words[0] == "hint")


def test_exit_codes_and_a_bad_input_stops_no_other(command, typed):
    Path("none.txt").write_text("9 .\n. .\n")
    Path("empty.png").touch()
    assert command("solve", "", "--json").records[0]["input"] == ""
    assert command("solve", "none.txt", typed, "--jobs", 1).code == 1
    done = command("solve", "absent.jpg", "empty.png", "--json", typed, "--jobs", 1)
    assert (done.code, [record["status"] for record in done.records]) == (2, ["error", "error", "solved"])
    assert done.err.splitlines()[1] == "kuromasu: empty.png: It is empty. Save or download it again."


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("solve", "Give an input"),
        ("solve - -", "only once"),
        ("solve p.txt p.txt -o one.png", "Name a folder"),
        ("solve p.txt -o - --json", "both need standard output"),
        ("solve p.txt -o p.eps", "known format"),
        ("solve p.txt -o p.txt/p.png", "cannot be written"),
        ("solve p.txt -o p.txt/", "cannot be written"),
        ("solve p.txt --set r3c1=2", "r3c1 is outside this 2 x 3 grid"),
        ("check p.txt --mark r1c1=#", "holds a clue"),
        ("solve p.txt --puzzle 2", "no puzzle 2"),
        ("solve p.txt --size 5x5", "cannot make it 5 x 5"),
        ("solve p.txt --jobs 0", "above 0"),
        ("solve https://puzz.link/p?nurikabe/3/2/4j2", "urikabe"),
    ],
)
def test_wrong_usage_gets_one_line(command, typed, words, says):
    done = command(*words.split())
    assert (done.code, done.err.count("\n"), os.listdir()) == (2, 1, [typed]) and says in done.err


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(("words", "says"), [("p.txt > /dev/full", "No space"), ("- <&-", "empty")])
def test_a_stream_that_fails_gets_one_line(typed, words, says):
    done = subprocess.run(f"{shlex.join(PROGRAM)} solve {words}", shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and says in done.stderr


def test_an_answer_that_cannot_be_written_is_still_given(command, typed):
    (record,) = command("solve", typed, "-o", "p.txt/p.png", "--json").records
    assert (record["status"], record["solution"], "output" in record) == ("error", ["...", ".#."], False)


def test_an_input_is_never_overwritten(command, shot):
    original = shot.read_bytes()
    os.link(shot, "same.png")
    assert command("solve", shot, "-o", "same.png").code == 2
    shutil.copy(shot, "shot.solved.png")
    records = command("solve", shot, "shot.solved.png", "--json", "--jobs", 1).records
    assert [record["output"] for record in records] == ["shot-2.solved.png", "shot.solved.solved.png"]
    assert shot.read_bytes() == Path("shot.solved.png").read_bytes() == original


def test_results_of_one_name_do_not_overwrite_each_other(command, typed):
    os.mkdir("b")
    shutil.copy(typed, "b/P.csv")
    records = command("solve", typed, "b/P.csv", "-o", "new/deep/", "--json", "--jobs", 1).records
    assert [record["output"] for record in records] == ["new/deep/p.solved.png", "new/deep/P-2.solved.png"]
    assert len(os.listdir("new/deep")) == 2


@pytest.mark.parametrize(("name", "output"), [("più 黒どこ.PNG", "più 黒どこ.solved.PNG"), ("a.txt", "a.solved.png")])
def test_content_decides_the_kind_under_any_name(command, shot, name, output):
    assert command("solve", shot.rename(name), "--json").records[0]["output"] == output
    assert Image.open(output).format == "PNG"


def test_no_image(command, shot):
    assert "output" not in command("solve", shot, "--no-image", "--json").records[0]
    assert os.listdir() == [shot.name]


def test_a_folder_gives_its_puzzles_in_order_and_not_its_own_answers(command, shot):
    for name, text in {"10.txt": TEXT, "9": TEXT, "notes.md": "Buy milk", "shot.json": "{}", "broken.jpg": "x"}.items():
        Path(name).write_text(text)
    for _ in range(2):
        done = command("solve", ".", "--json", "--jobs", 1)
        assert [record["input"] for record in done.records] == ["./9", "./10.txt", "./broken.jpg", "./shot.png"]
        assert "notes.md" in done.err and "3 solved, 1 failed" in done.err
    os.mkdir("bare")
    assert command("solve", "bare").code == 2


def test_a_folders_other_workbooks_and_videos_are_passed_over(command, shot, samples):
    Path("budget.xlsx").write_bytes(xlsx([["Month", "Rent", "Food"], [2024, 800, 310], [2025, 800, 295]]))
    Path("puzzle.xlsx").write_bytes(xlsx([["Notes"]], DOTTED))
    Path("holiday.mp4").write_bytes(camera.video([np.zeros((64, 64, 3), np.uint8)] * 3))
    Path("long.mp4").write_bytes(camera.video([np.zeros((16, 16, 3), np.uint8)] * 602, rate=1))
    Path("screen.mp4").write_bytes(camera.video([np.asarray(Image.open(shot).convert("RGB").resize((400, 640)))]))
    done = command("solve", ".", "--json", "--jobs", 1, "--no-image")
    assert done.code == 0 and [record["input"] for record in done.records] == [
        "./puzzle.xlsx",
        "./screen.mp4",
        "./shot.png",
    ]
    assert all(said in done.err for said in ("budget.xlsx", "holiday.mp4: Passed over", "limit of 10 minutes"))
    assert [command("solve", name).code for name in ("holiday.mp4", "long.mp4")] == [1, 2]


def test_a_picture_goes_through_a_pipe(shot):
    done = subprocess.run([*PROGRAM, "solve", "-", "-o", "-"], input=shot.read_bytes(), capture_output=True)
    assert done.returncode == 0 and b"Solved" in done.stderr and os.listdir() == [shot.name]
    assert done.stdout.endswith(b"IEND\xaeB`\x82") and Image.open(BytesIO(done.stdout)).size == Image.open(shot).size


def test_a_pdf_comes_back_whole(command, book):
    records = command("solve", book, "--json").records
    assert [(r["page"], r["puzzle"], r["output"]) for r in records] == [
        (1, 1, "book.solved.pdf"),
        (3, 2, "book.solved.pdf"),
    ]
    assert [len(list(page.get_objects())) > 1 for page in pdfium.PdfDocument("book.solved.pdf")] == [True, False, True]


def test_pages_and_puzzles_are_chosen(command, book):
    assert [r["page"] for r in command("read", book, "--pages", "2-", "--json").records] == [3]
    assert [r["status"] for r in command("read", book, "--pages", "2", "--json").records] == ["no-grid"]
    assert "--puzzle N" in command("read", book, "--set", "r1c1=7").err
    (record,) = command("read", book, "--puzzle", 2, "--set", "r1c1=77", "--json").records
    assert (record["page"], record["puzzle"], record["clues"][0].split()[0]) == (3, 2, "77")
    assert "one page" in command("solve", book, "-o", "all.png").err
    assert command("solve", book, "--puzzle", 2, "-o", "one.png").code == 0 and Image.open("one.png").format == "PNG"


def test_a_damaged_page_does_not_cost_the_answers_before_it(command, book):
    data = Path(book).read_bytes()
    Path(book).write_bytes(data.replace(b"/Count 3", b"/Count 4"))
    done = command("solve", book, "--json")
    assert [record["status"] for record in done.records] == ["solved", "solved", "error"]
    assert len(list(pdfium.PdfDocument("book.solved.pdf")[2].get_objects())) > 1


def test_the_size_of_one_puzzle_of_several_is_overruled(command, samples):
    page = samples / "four-puzzles.pdf"
    third = command("read", page, "--json").records[2]
    corners = ",".join(str(n) for corner in third["corners"] for n in corner)
    for words in (["--puzzle", 3, "--size", "9x9"], ["--corners", corners]):
        assert [record["clues"] for record in command("read", page, "--json", *words).records] == [third["clues"]]
    assert "outside the page" in command("read", page, "--corners", "-900,0,900,0,900,900,0,900").err


def test_the_command_offered_settles_an_uncertain_picture(command, here, label):
    clues = label("photo")["clues"]
    Path("p.txt").write_text("\n".join(clues))
    command("read", "p.txt", "-o", "clean.png")
    picture = Image.open("clean.png")
    cell = picture.width / (len(clues[0].split()) + 1)
    hidden = [(r, c, n) for r, row in enumerate(clues, 1) for c, n in enumerate(row.split(), 1) if n != "."][::2]
    for row, col, _ in hidden:
        box = tuple(round((n + d) * cell) for d in (-0.4, 0.4) for n in (col, row))
        picture.paste(picture.crop(box).filter(ImageFilter.GaussianBlur(0.11 * cell)).point(lambda v: 3 * v - 510), box)
    picture.save("-it's $(here).png")

    (record,) = command("solve", "--json", "--", "-it's $(here).png").records
    assert record["status"] == "uncertain" and record["command"] in record["message"]
    while record["status"] == "uncertain":
        *words, last = shlex.split(record["command"])[1:]
        true = clues[record["question"]["row"] - 1].split()[record["question"]["col"] - 1]
        (record,) = command(*words, f"{last.partition('=')[0]}={true}", "--json").records
    assert record["solution"] == label("photo")["solution"]


@pytest.mark.parametrize("name", ["a b'c\"$(x)`y`;#.png", "line\nbreak\x1b[2J1.png", os.fsdecode(b"\xff.png")])
def test_a_quoted_name_comes_out_of_the_shell_as_it_went_in(name):
    assert quote(name).isprintable()
    assert subprocess.run(["bash", "-c", f"printf %s {quote(name)}"], capture_output=True).stdout == os.fsencode(name)


def test_a_file_name_cannot_drive_the_terminal(command, typed):
    done = command("solve", shutil.copy(typed, "a\x1b[2J.txt"), "b\x1b\n.txt", "-o", "out/", "--jobs", 1)
    assert "\x1b" not in done.out + done.err and "a\\x1b[2J.txt" in done.out and done.err.count("\n") == 2


def test_check_and_hint_on_a_game_under_way(command, samples):
    game = samples / "puzzlink-one-mistake.png"
    quiet, shown = (command("check", game, "--json", *words) for words in ([], ["--show", "-o", "./"]))
    assert (quiet.code, quiet.records[0]["status"], "mistakes" in quiet.records[0]) == (1, "mistakes", False)
    assert shown.records[0]["mistakes"] == [[5, 10]] and os.listdir() == ["puzzlink-one-mistake.checked.png"]
    (hinted,) = command("hint", game, "--mark", "r5c10=.", "--json").records
    assert hinted["steps"][0].keys() == {"black", "white", "rule", "because", "text"} and "solution" not in hinted


def test_convert_from_a_picture(command, shot, samples, label):
    done = command("convert", shot, "--to", "puzzlink")
    assert command("read", done.out.strip(), "--json").records[0]["clues"] == label("range-dark")["clues"]
    refused = command("convert", samples / "cut-off.png", "--to", "range")
    assert (refused.code, refused.out) == (1, "") and "edge" in refused.err
    assert command("convert", samples / "four-puzzles.pdf", "--to", "range").out.count("\n") == 4
    assert "--puzzle N" in command("convert", samples / "four-puzzles.pdf", "--to", "text").err


def test_without_tesseract_the_network_reads_alone_and_says_so_once(command, shot, monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = command("solve", shot, shot, "--no-image", "--jobs", 1)
    assert (done.code, done.err.count("Tesseract is not installed")) == (0, 1) and "install tesseract" in done.err
    assert command("solve", shot, "--reader", "tesseract").code == 2


def test_tesseract_without_its_language_data_is_only_a_warning(command, shot, here, monkeypatch):
    monkeypatch.setenv("TESSDATA_PREFIX", str(here))
    done = command("solve", shot)
    assert done.code == 0 and "lacks its English data" in done.err
