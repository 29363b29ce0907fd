import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import kuromasu
from kuromasu import source

TEXT = "4 . .\n. . 2\n"
ANSWER = ["...", ".#."]


@pytest.mark.parametrize(
    "typed",
    [
        TEXT,
        TEXT.encode("utf-16"),
        bytearray(TEXT.encode()),
        io.StringIO(TEXT),
        io.BytesIO(TEXT.encode()),
        ["4 . .", ". . 2"],
        [[4, None, 0], ["", ".", "2"]],
        np.array([[4, 0, 0], [0, 0, 2]]),
        "3x2:4d2",
    ],
)
def test_a_typed_puzzle_in_any_form(typed):
    result = kuromasu.solve(typed)
    assert (result.status, result.clues, result.solution) == ("solved", ["4 . .", ". . 2"], ANSWER)


@pytest.mark.parametrize(
    "given_as",
    [
        str,
        Path.read_bytes,
        Image.open,
        lambda path: np.asarray(Image.open(path).convert("L")),
        lambda path: np.asarray(Image.open(path).convert("RGBA")) / 255,
    ],
)
def test_a_picture_in_any_form(shot, label, given_as):
    assert kuromasu.solve(given_as(shot)).solution == label("range-dark")["solution"]


def test_bytes_are_never_a_path(here):
    Path("p.txt").write_text(TEXT)
    assert kuromasu.solve("p.txt").ok
    with pytest.raises(kuromasu.InputError):
        kuromasu.solve(b"p.txt")


@pytest.mark.parametrize(
    ("bad", "says"),
    [
        ("absent.jpg", "no file or folder named absent.jpg"),
        ("a\0b", "no file"),
        (Path(), "is a folder"),
        (b"", "empty"),
        (b"PK\3\4\0\0\0\0", "format is unknown"),
        (b"\x89PNG\r\n\x1a\n", "truncated"),
        ("4 . .\n. 2\n. . .\n", "ine 2"),
        ([["a", "b"], [1, 0], [0, 0]], "not a grid"),
        ([1, 2], "not a grid"),
        (np.zeros((200, 200, 7), np.uint8), "not a picture"),
        (Image.new("L", (0, 0)), "empty"),
        (None, "NoneType"),
    ],
)
def test_bad_input_raises_our_error_with_its_cause(here, bad, says):
    with pytest.raises(kuromasu.InputError, match=says):
        kuromasu.solve(bad)


def test_limits_are_named_before_the_file_is_read(here):
    with open("huge.jpg", "wb") as file:
        file.write(b"\xff\xd8\xff")
        file.truncate(source.MAX_FILE_MB * source.MB + 1)
    with pytest.raises(kuromasu.LimitError, match="300 MB"):
        kuromasu.solve("huge.jpg")
    with pytest.raises(kuromasu.LimitError, match="2 MB"):
        kuromasu.solve(io.BytesIO(b". " * 1_100_000))


@given(st.binary(max_size=60) | st.lists(st.lists(st.none() | st.integers(-1, 9) | st.text(max_size=2), max_size=3)))
def test_nothing_raises_any_error_but_ours(anything):
    try:
        assert kuromasu.read(anything).status == "read"
    except kuromasu.KuromasuError as error:
        assert "\n" not in str(error) and error.message("it") != ""


def test_solve_gives_the_first_solved_puzzle_and_solve_all_every_one(here, samples):
    pages = [Image.open(samples / name).convert("RGB") for name in ("misprint.png", "range-dark.png")]
    pages[0].save("two.tif", save_all=True, append_images=pages[1:])
    assert [(r.page, r.puzzle, r.status) for r in kuromasu.solve_all("two.tif")] == [
        (1, 1, "no-solution"),
        (2, 2, "solved"),
    ]
    assert kuromasu.solve("two.tif").page == 2
    assert kuromasu.read("two.tif").page == 1


@pytest.mark.parametrize("form", [list, tuple, iter])
def test_a_list_of_paths_gives_the_results_of_each_in_turn(here, shot, form):
    (typed := Path("p.txt")).write_text(TEXT)
    paths = [typed, shot, typed] if form is list else [typed, typed]
    for function, status in ((kuromasu.solve_all, "solved"), (kuromasu.read_all, "read")):
        assert [(r.input, r.status) for r in function(form(paths))] == [(str(path), status) for path in paths]


def test_a_bad_file_in_a_list_is_named_and_a_list_is_refused_where_it_cannot_be_meant(here):
    Path("p.txt").write_text(TEXT)
    Path("bad.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    with pytest.raises(kuromasu.InputError, match="truncated") as raised:
        kuromasu.solve_all([Path("p.txt"), Path("bad.png")])
    assert raised.value.__notes__ == ["bad.png"]
    for call in (lambda: kuromasu.solve([Path("p.txt")]), lambda: kuromasu.solve_all(["p.txt", "bad.png"])):
        with pytest.raises(kuromasu.InputError, match="each as a pathlib"):
            call()
    with open("p.txt") as file:
        assert kuromasu.solve_all(file)[0].solution == kuromasu.solve_all(TEXT.splitlines())[0].solution == ANSWER


def test_no_grid_is_a_result_with_nothing_to_draw():
    (result,) = kuromasu.solve_all(Image.new("RGB", (200, 200), "white"))
    assert result.record().keys() == {"input", "status", "message"} and result.status == "no-grid"
    assert result._repr_png_() is None
    with pytest.raises(kuromasu.OutputError):
        result.draw()


def test_a_result_draws_saves_and_shows_itself(shot):
    original = shot.read_bytes()
    picture = Image.open(shot).convert("RGB")
    result = kuromasu.solve(picture)
    assert result.draw().size == picture.size and result.draw() != picture
    assert picture == Image.open(shot).convert("RGB")
    assert Image.open(result.save("answer.webp")).format == "WEBP"
    assert Image.open(io.BytesIO(result._repr_png_())).format == "PNG"
    with pytest.raises(kuromasu.OutputError, match="never overwritten"):
        kuromasu.solve(shot).save("./shot.png")
    assert shot.read_bytes() == original


def test_the_picture_of_a_typed_puzzle_reads_back(label):
    clues = label("photo")["clues"]
    assert kuromasu.read(kuromasu.read(clues).draw()).clues == clues


def test_overrulings_count_from_one():
    assert kuromasu.solve("9 . .\n. . .", clues={"r1c1": 4, (2, 3): "2"}).solution == ANSWER
    assert kuromasu.check(TEXT, marks={(2, 2): "#"}).status == "complete"


def test_check_and_hint_spoil_nothing():
    checked, hinted = kuromasu.check(TEXT, marks=["r2c2=o"]), kuromasu.hint(TEXT)
    assert (checked.status, checked.mistakes, checked.solution) == ("mistakes", [], None)
    assert (hinted.status, len(hinted.steps), hinted.solution) == ("hint", 1, None)
    assert kuromasu.check(TEXT, marks=["r2c2=o"], show=True).mistakes == [[2, 2]]
    assert kuromasu.hint(TEXT, marks=["r2c2=o"], show=True).mistakes == [[2, 2]]


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="time_out"):
        kuromasu.solve(TEXT, time_out=1)


@pytest.mark.parametrize("name", ["solver", "vision"])
def test_a_users_own_module_of_the_same_name_is_named_in_one_line(here, monkeypatch, name):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)  # it keeps the current folder off the path
    Path(f"{name}.py").write_text("raise SystemExit('imported')")
    imported = subprocess.run([sys.executable, "-c", "import kuromasu"], capture_output=True, text=True)
    assert f"{name}.py hides" in imported.stderr.splitlines()[-1]
    run = subprocess.run([sys.executable, "-m", "kuromasu", "--help"], capture_output=True, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1) and f"{name}.py hides" in run.stderr
