import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import kuromasu

STAGE_FILES = [
    "1-input.png",
    "2-evidence-borders.png",
    "2-evidence-centres.png",
    "3-candidates.png",
    "4-lattice.png",
    "5-straight.png",
    "6-tesseract.png",
    "7-cells.png",
    "8-result.png",
]


def images(folder):
    return sorted(path.name for path in Path(folder).glob("*.png"))


def test_the_stages_are_files_and_hold_what_solve_computed(command, shot):
    done = command("debug", shot, "-o", "out", "--json")
    result = kuromasu.solve(shot)
    assert (done.code, done.records) == (0, [result.record()])
    assert images("out/shot") == STAGE_FILES
    assert np.array_equal(Image.open("out/shot/6-tesseract.png"), result.reading.sheet)
    assert np.array_equal(Image.open("out/shot/5-straight.png"), result.reading.straight)


def test_a_label_that_is_not_met_names_the_stage_the_cell_and_the_digits(command, shot, label):
    puzzle = label("range-dark.png")
    Path("shot.json").write_text(json.dumps({"puzzles": [puzzle]}))
    done = command("debug", shot, "-o", "out", "--set", "r1c2=9")
    assert done.code == 1
    assert "shot.png: Misread (Your correction). Clues differ from the label: r1c2 (4 read as 9)." in done.out
    rows = dict(line.split("  ", 1) for line in done.out.splitlines() if "  " in line)
    assert rows["Labelled puzzles"].strip() == "0 of 1 right, 0 missed, 1 misread, 0 wrong"
    assert rows["Network"].strip() == "14 of 14 clues right (100.0%)"
    assert rows["Decided"].strip() == "13 of 14 clues right (92.8%); true -> read: 4 -> 9 (1)"


def test_a_lattice_beside_the_labelled_one_is_a_miss(command, shot, label):
    puzzle = label("range-dark.png")
    moved = [[x + 40, y] for x, y in puzzle["corners"]]
    Path("shot.json").write_text(json.dumps({"puzzles": [puzzle | {"corners": moved}]}))
    assert "Missed (Finding the grid)" in command("debug", shot, "-o", "out").out


def test_a_misprint_meets_its_label_and_fails_without_one(command, samples):
    assert command("debug", samples / "misprint.png", "-o", "out").code == 0
    assert command("debug", shutil.copy(samples / "misprint.png", "."), "-o", "out").code == 1


def test_a_saved_label_holds_the_overrulings_and_is_never_overwritten(command, shot, label):
    command("debug", shot, "-o", ".", "--save-label", "--set", "r1c1=?")
    saved = Path("shot.json").read_text()
    (puzzle,), true = json.loads(saved)["puzzles"], label("range-dark.png")
    assert puzzle["clues"] == ["? 4 6 . . .", *true["clues"][1:]]
    assert np.allclose(puzzle["corners"], true["corners"], atol=3)
    again = command("debug", shot, "-o", ".", "--save-label")
    assert again.code == 1 and "r1c1 (? read as 10)" in again.out and "never overwritten" in again.out
    assert Path("shot.json").read_text() == saved


def test_with_no_grid_the_earlier_stages_remain_and_no_stale_ones(command, shot):
    command("debug", shot, "-o", "out")
    Image.new("RGB", (300, 200), "white").save(shot)
    assert command("debug", shot, "-o", "out").code == 1
    assert images("out/shot") == STAGE_FILES[:4]
    assert "Nothing looked like a grid." in Path("out/index.html").read_text(encoding="utf-8")


def test_when_tesseract_fails_the_stages_before_it_remain(command, shot, monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = command("debug", shot, "-o", "out", "--reader", "tesseract")
    assert done.code == 2 and "Tesseract is not installed" in done.err
    assert {"3-candidates.png", "5-straight-other1.png"} <= set(images("out/shot"))


def test_workers_keep_the_order_and_one_bad_input_stops_no_other(command):
    for folder, text in (("a", "4 . .\n. . 2\n"), ("b", "3 .\n. 3\n")):
        Path(folder).mkdir()
        Path(folder, "p.txt").write_text(text)
    Path("b/p.json").write_text("{")
    done = command("debug", "a", "absent.png", "b", "-o", "out", "--jobs", 2, "--json", "--lang", "it")
    assert [record["status"] for record in done.records] == ["solved", "error", "solved"]
    assert done.code == 2 and "p.json non è un'etichetta" in done.err
    assert Path("out/p/8-result.png").read_bytes() != Path("out/p-2/8-result.png").read_bytes()


@pytest.mark.parametrize("out", ["site", "site/index.html", "-"])
def test_what_is_not_a_report_is_not_overwritten(command, out):
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    done = command("debug", "2x1:2a", "-o", out)
    assert (done.code, done.err.count("\n"), Path("site/index.html").read_text()) == (2, 1, "mine")


def test_a_folder_of_the_users_is_left_alone(command):
    Path("p").mkdir()
    Path("p/index.html").write_text("mine")
    Path("p.txt").write_text("4 . .\n. . 2\n")
    assert command("debug", "p.txt", "-o", ".").code == 0
    assert [path.name for path in Path("p").iterdir()] == ["index.html"] and images("p-2") == ["8-result.png"]


def summary(folder="out"):
    return json.loads(Path(folder, "summary.json").read_text())


def test_the_summary_counts_puzzles_and_grades_files(command, shot, label):
    Path("shot.json").write_text(json.dumps({"puzzles": [label("range-dark.png")]}))
    Image.new("RGB", (300, 200), "white").save("blank.png")
    shutil.copy("shot.json", "blank.json")
    done = command("debug", shot, "blank.png", "2x1:2a", "-o", "out", "--jobs", 1)
    found = summary()
    assert (done.code, found["format"], found["better"], found["worse"]) == (1, 1, [], [])
    assert found["totals"] == {"right": 1, "missed": 1, "misread": 0, "wrong": 0}
    assert [(file["input"], file["grade"], file.get("stage")) for file in found["files"]] == [
        ("shot.png", "right", None),
        ("blank.png", "missed", "candidates"),
        ("2x1:2a", "solved", None),
    ]
    assert found["readers"]["network"] == {"right": 14, "clues": 14} and "3, with 1 to look at" in done.out


def test_compare_tells_worse_from_better_and_from_a_failure_that_was_there_before(command, shot, label):
    Path("shot.json").write_text(json.dumps({"puzzles": [label("range-dark.png")]}))
    command("debug", shot, "-o", "good")
    worse = command("debug", shot, "-o", "bad", "--compare", "good", "--set", "r1c2=9")
    assert (worse.code, summary("bad")["worse"], summary("bad")["better"]) == (1, ["shot.png"], [])
    assert worse.out.startswith("Files since good  0 better, 1 worse")
    assert "shot.png: Worse (As labelled -> Misread). r1c2 4 -> 9" in worse.out
    assert command("debug", f"./{shot}", "-o", "bad", "--compare", "bad", "--set", "r1c2=9").code == 0
    Path("moved").mkdir()
    for name in ("shot.png", "shot.json"):
        shutil.move(name, "moved")
    assert command("debug", "moved", "-o", "out", "--compare", "bad").code == 0
    assert summary()["better"] == [str(Path("moved/shot.png"))]


def test_compare_grades_both_runs_by_todays_label(command, shot, label):
    true = label("range-dark.png")
    mistyped = true | {"clues": ["10 9 6 . . .", *true["clues"][1:]]}
    Path("shot.json").write_text(json.dumps({"puzzles": [mistyped]}))
    assert command("debug", shot, "-o", "old", "--set", "r1c1=10").code == 1
    Path("shot.json").write_text(json.dumps({"puzzles": [true]}))
    corrected = command("debug", shot, "-o", "out", "--compare", "old")
    assert "0 better, 0 worse" in corrected.out and "right 1 -> 1" in corrected.out

    # A summary of an earlier release has no solutions and no places. Its run met the label that was since moved.
    old = summary()
    old["files"][0]["puzzles"] = [{"page": 1, "puzzle": 1, "status": "solved", "clues": true["clues"]}]
    Path("old/summary.json").write_text(json.dumps(old))
    Path("shot.json").write_text(
        json.dumps({"puzzles": [true | {"corners": [[x + 40, y] for x, y in true["corners"]]}]})
    )
    moved = command("debug", shot, "-o", "out", "--compare", "old")
    assert moved.code == 0 and "missed 1 -> 1" in moved.out


def test_check_grades_what_the_player_is_told(command, shot, label):
    Path("shot.json").write_text(json.dumps({"puzzles": [label("range-dark.png")]}))
    assert label("range-dark.png")["solution"][0][3] == "."
    assert command("debug", shot, "-o", "solved", "--mark", "r1c4=#").code == 0
    blamed = command("debug", shot, "-o", "out", "--mark", "r1c4=#", "--check")
    assert (blamed.code, summary()["totals"]["wrong"]) == (1, 1)
    assert "told: wrong marks in r1c4. By the label: on track." in blamed.out
    refused = command("debug", shot, "-o", "out", "--check", "--compare", "solved")
    assert refused.code == 2 and "--check" in refused.err


def test_a_players_mistake_is_no_failure_of_check_and_its_label_is_no_draft(command, samples):
    shutil.copy(samples / "puzzlink-one-mistake.png", "game.png")
    done = command("debug", "game.png", "-o", "out", "--check", "--replace-label", "--json")
    assert (done.code, done.records[0]["status"], summary()["totals"]["right"]) == (0, "mistakes", 1)
    assert json.loads(Path("game.json").read_text())["puzzles"][0]["count"] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "holds no summary.json"),
        ("[", "is damaged"),
        ('{"format": 1, "files": [{"input": 3, "grade": "right"}]}', "is damaged"),
        ('{"format": 2}', "has format 2"),
        ('{"format": 1, "files": [{"input": "other.png", "grade": "right"}]}', "None of these inputs"),
    ],
)
def test_a_report_that_cannot_be_compared_is_refused_before_any_work(command, text, cause):
    Path("old").mkdir()
    if text:
        Path("old/summary.json").write_text(text)
    done = command("debug", "2x1:2a", "-o", "out", "--compare", "old")
    assert done.code == 2 and cause in done.err and not Path("out").exists()


def test_a_summary_of_the_users_is_not_overwritten(command):
    Path("summary.json").write_text('{"puzzles": []}')
    assert command("debug", "2x1:2a", "-o", ".").code == 2 and summary(".") == {"puzzles": []}


def test_a_wrong_label_is_replaced_only_when_that_is_asked_for(command, shot, label):
    true = label("range-dark.png")
    wrong = json.dumps(
        {"source": "mine", "puzzles": [true | {"clues": ["10 9 6 . . .", *true["clues"][1:]], "whole": True}]}
    )
    Path("shot.json").write_text(wrong)
    refused = command("debug", shot, "-o", ".", "--save-label", "--set", "r1c2=4")
    assert refused.code == 2 and "--replace-label" in refused.err and "differ" not in refused.out
    assert Path("shot.json").read_text() == wrong
    assert command("debug", shot, "-o", "out", "--replace-label", "--set", "r1c2=4").code == 0
    new = json.loads(Path("shot.json").read_text())
    assert (new["source"], new["puzzles"][0]["clues"], new["puzzles"][0]["whole"]) == ("mine", true["clues"], True)
    assert Path("out/shot.old-1.json").read_text() == wrong and summary()["totals"]["right"] == 1


def test_replacing_one_puzzles_label_keeps_the_others(command, samples):
    old = json.loads(Path(shutil.copy(samples / "four-puzzles.json", ".")).read_text())["puzzles"]
    command("debug", shutil.copy(samples / "four-puzzles.pdf", "."), "-o", "out", "--replace-label", "--puzzle", 2)
    new = json.loads(Path("four-puzzles.json").read_text())["puzzles"]
    assert [entry["clues"] for entry in new] == [entry["clues"] for entry in old]
    assert [ours == theirs for ours, theirs in zip(new, old, strict=True)] == [True, False, True, True]


def test_a_label_is_not_replaced_by_nothing(command, shot, label):
    Path("shot.json").write_text(text := json.dumps({"puzzles": [label("range-dark.png")]}))
    Image.new("RGB", (300, 200), "white").save(shot)
    assert command("debug", shot, "-o", "out", "--replace-label").code == 2 and Path("shot.json").read_text() == text


@pytest.mark.parametrize("name", ["blank.png", "misprint.png"])
def test_a_saved_failure_is_not_right_until_it_is_checked(command, samples, name):
    Image.new("RGB", (300, 200), "white").save("blank.png")
    shutil.copy(samples / "misprint.png", ".")
    assert "never counts as right" in command("debug", name, "-o", ".", "--save-label").out
    assert command("debug", name, "-o", "out").code == 1 and summary()["totals"]["right"] == 0
    path = Path(name).with_suffix(".json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"draft": False}))
    assert command("debug", name, "-o", "out").code == 0 and summary()["totals"]["right"] == 1


@pytest.mark.parametrize(
    ("words", "fault", "option"),
    [
        ([f"--set=r{row}c{col}=." for row in (1, 2, 3, 4) for col in range(1, 7)], "override", "--set"),
        (["--size", "7x5"], "size", "--size"),
        (["--page-timeout", "0.001"], "time", "--page-timeout"),
    ],
)
def test_with_no_label_the_likely_fault_and_an_option_are_named(command, shot, words, fault, option):
    assert command("debug", shot, "-o", "out", *words).code == 1
    assert summary()["files"][0]["fault"] == fault
    assert (
        option in Path("out/index.html").read_text(encoding="utf-8").partition("What to try:")[2].partition("</p>")[0]
    )


def test_a_name_of_the_greatest_length_leaves_no_room_for_a_label_and_needs_none(command):
    Path(name := "é" * 125 + "a.txt").write_text("4 . .\n. . 2\n")
    assert command("debug", name, "-o", "out", "--save-label", "--json").records[0]["status"] == "solved"
