"""Several shots and videos, from the command and from Python."""

import json
import shlex
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import kuromasu
from tests.support import camera
from vision.lattice import Lattice
from vision.recognise import tesseract

SAMPLES = Path(__file__).parents[3] / "samples"
VIEWS = SAMPLES / "views"
ONE, OTHER = (
    json.loads((SAMPLES / name).read_text(encoding="utf-8"))["puzzles"][0]
    for name in ("range-dark.json", "views/glare.json")
)


def shot(puzzle, marks=None, **settings):
    return camera.shot(camera.printed(puzzle["clues"], marks), span=settings.pop("span", 1.5), **settings)[0]


def write(name, pixels):
    Path(name).write_bytes(camera.jpeg(pixels))
    return name


def painted(record):
    """The cells that are drawn dark or in colour, by a corner that holds no digit."""
    rows, cols = len(record["solution"]), len(record["solution"][0])
    probes = Lattice.from_corners(record["corners"], rows, cols).at(
        np.arange(rows)[:, None] + 0.5, np.arange(cols) + 0.2
    )
    x, y = np.moveaxis(probes.round().astype(int), 2, 0)
    red = np.asarray(Image.open(record["output"]).convert("RGB"))[y, x, 0]
    return ["".join(row) for row in np.where(red < 0.6 * np.median(red), "#", ".")]


@pytest.fixture
def halves(here):
    """Too close to show the top and the bottom at once. The second is on its side."""
    top, bottom = (shot(ONE, aim=(0.5, down), span=1.15, turn=1, size=(480, 560)) for down in (0.36, 0.64))
    return write("top.jpg", top), write("bottom.jpg", np.rot90(bottom))


def test_halves_give_one_record_and_a_picture_of_both(command, halves):
    assert [record["status"] for record in command(*halves, "--json", "--no-image").records] == ["uncertain"] * 2
    (record,) = command("--together", *halves, "--json").records
    assert (record["status"], record["clues"], record["inputs"]) == ("solved", ONE["clues"], list(halves))
    assert painted(record) == ONE["solution"] and record["input"] in halves and "time" not in record


def test_no_shot_is_ever_written(command, halves):
    before = [Path(name).read_bytes() for name in halves]
    result = kuromasu.solve(kuromasu.Shots(*map(Path, halves)))
    for name in halves:
        assert command("--together", *halves, "-o", name, "--overwrite").code == 2
        with pytest.raises(kuromasu.OutputError):
            result.save(name)
    assert [Path(name).read_bytes() for name in halves] == before


def test_the_sample_shots_are_solved_together(command):
    (record,) = command("--together", VIEWS / "glare", "--json").records
    assert (record["status"], record["solution"], len(record["inputs"])) == ("solved", OTHER["solution"], 2)


def test_shots_of_other_things_get_their_own_records(command):
    names = (
        write("a.jpg", shot(ONE)),
        write("b.jpg", shot(OTHER)),
        write("desk.jpg", np.full((99, 99, 3), 99, np.uint8)),
    )
    done = command("--together", *names, "--json")
    assert [(record["input"], record.get("solution"), record.get("output")) for record in done.records] == [
        ("a.jpg", ONE["solution"], "a.solved.jpg"),
        ("b.jpg", OTHER["solution"], "b.solved.jpg"),
        ("desk.jpg", None, None),
    ]
    assert "b.jpg is not joined to a.jpg" in done.err


def test_the_command_for_a_question_names_every_shot(command):
    names = [write(f"{n} a.jpg", shot(ONE, aim=(0.5, 0.3), span=1.15, turn=n, size=(480, 560))) for n in (1, 2)]
    (asking,) = command("--together", *names, "--json").records
    assert shlex.split(asking["command"])[2:5] == ["--together", *names]
    *words, blank = shlex.split(asking["command"])[1:]
    (record,) = command(*words, "{}x{}".format(*asking["question"]["size"]), "--json").records
    assert blank == "N" and "cut_off" not in record and record["inputs"] == names


def test_what_cannot_be_joined_is_named(command):
    Path("notes.txt").write_text("4 . .\n. . 2")
    (record,) = command("--together", "notes.txt", SAMPLES / "photo.jpg", "--json").records
    assert record["message"].startswith("notes.txt: It is not a picture")
    with pytest.raises(kuromasu.InputError, match="no shots"):
        kuromasu.solve(kuromasu.Shots())


def test_the_sample_video_is_solved_on_a_frame(command):
    (record,) = command(VIEWS / "moving-glare.mp4", "--json").records
    assert (record["solution"], record["output"]) == (OTHER["solution"], "moving-glare.solved.jpg")
    assert 0 <= record["time"] < 3 and "inputs" not in record


def test_a_settled_puzzle_is_not_read_on(monkeypatch):
    runs, run = [], tesseract._run
    monkeypatch.setattr(tesseract, "_run", lambda images, timeout: runs.append(len(images)) or run(images, timeout))
    frames = [shot(ONE, aim=(0.5 + n / 400, 0.5)) for n in range(16)]
    result = kuromasu.solve(camera.video(frames, rate=4))
    assert result.solution == ONE["solution"] and result.verdict.evidence.cells[0, 0].tesseract.text == "10"
    assert runs == [2]  # One run of Tesseract reads the first frame, and the last, which is read for its marks.


def test_a_recording_is_checked_at_its_last_state():
    blank, done = ["." * 6] * 10, ONE["solution"]
    states = [blank, done[:7] + blank[7:], [*done[:7], "......", "......", "#....."]]
    frames = [shot(ONE, marks, turn=0) for marks in states]
    result = kuromasu.check(camera.video([frames[0]] * 8 + [frames[1]] * 8 + [frames[2]]), show=True)
    assert (result.status, result.mistakes) == ("mistakes", [[10, 1]])


def test_each_puzzle_in_a_video_gets_a_record_and_a_picture(command):
    Path("two.mp4").write_bytes(camera.video([shot(ONE), shot(OTHER), shot(ONE)], rate=1))
    records = command("two.mp4", "--json").records
    assert [record["output"] for record in records] == ["two.solved.jpg", "two.puzzle-2.solved.jpg"]
    assert list(map(painted, records)) == [ONE["solution"], OTHER["solution"]]
    done = command("two.mp4", "-o", "one.jpg")
    assert done.code == 2 and "--puzzle" in done.err


@pytest.mark.parametrize(("frames", "held", "records"), [(16, 0, 2), (7, 0, 1), (1, 4, 2)])
def test_an_unsettled_grid_gets_a_record_if_it_is_in_view_for_a_second(command, frames, held, records):
    cut_off = [shot(OTHER, aim=(0.9 + n / 1000, 0.5)) for n in range(frames)]
    Path("two.mp4").write_bytes(camera.video([shot(ONE)] * 19 + cut_off, hold=held))
    assert [record["status"] for record in command("two.mp4", "--json").records] == ["solved", "uncertain"][:records]


def test_an_animation_may_begin_blank(command):
    puzzle = Image.fromarray(shot(ONE))
    Image.new("RGB", puzzle.size, "white").save("a.gif", save_all=True, append_images=[puzzle], duration=200)
    (record,) = command("a.gif", "--json").records
    assert (record["time"], record["output"], painted(record)) == (0.2, "a.solved.gif", ONE["solution"])
    assert not Image.open("a.solved.gif").is_animated


def test_a_video_with_no_grid_says_so():
    assert kuromasu.solve(BytesIO(camera.video([np.zeros((64, 64, 3), np.uint8)] * 3))).status == "no-grid"


def game_with_a_last_move():
    """Returns the puzzle before and after a wrong cell is shaded, and that cell."""
    rows = [row.split() for row in ONE["clues"]]
    row, col = next((r, c) for r in range(4, 9) for c in range(1, 5) if rows[r][c] + ONE["solution"][r][c] == "..")
    before = [list(line if r < 4 else "." * len(line)) for r, line in enumerate(ONE["solution"])]
    after = [["#" if (r, c) == (row, col) else mark for c, mark in enumerate(line)] for r, line in enumerate(before)]
    return camera.printed(ONE["clues"], before), camera.printed(ONE["clues"], after), [row + 1, col + 1]


@pytest.mark.parametrize("frames", [2, 16])
@pytest.mark.parametrize("blur", [2.0, 7.0])
def test_a_move_in_blurred_last_frames_is_judged_or_leaves_no_verdict(frames, blur):
    before, after, wrong = game_with_a_last_move()
    film = [camera.shot(before, span=1.5)[0]] * 18 + [camera.shot(after, span=1.5, blur=blur)[0]] * frames
    result = kuromasu.check(camera.video(film), show=True, reader="network")
    assert (result.status, result.mistakes) == ("mistakes", [wrong]) or (blur > 5 and result.status == "uncertain")


def test_a_result_says_that_it_rests_on_joining_unless_one_shot_gives_it_alone(command, halves):
    (joined,) = command("--together", *halves, "--json", "--no-image").records
    assert joined["status"] == "solved" and "rests on joining" in joined["message"]
    (whole,) = command("--together", halves[0], write("all.jpg", shot(ONE)), "--json", "--no-image").records
    assert (whole["status"], len(whole["inputs"])) == ("solved", 2) and "rests on joining" not in whole["message"]
