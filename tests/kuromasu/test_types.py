"""What a caller's type checker and error handler see."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from PIL import Image

import kuromasu
from kuromasu.errors import IN_PYTHON
from kuromasu.messages import LANGUAGES, catalogue
from kuromasu.record import TextFormat
from kuromasu.result import FORMATS
from solver.explain import Rule

ROOT = Path(kuromasu.__file__).parents[1]
PROGRAM = """\
import io, kuromasu
result = kuromasu.hint("a.jpg", reader="network", puzzle="largest", steps=2)
print(result.status == "solved", result.steps[0]["rule"] == "reached", result.save("a.png", view="crop").name)
result.save(io.BytesIO(), "svg", color=(0, 0, 0))
print(result.status == "sovled")  # wrong
print(result.steps[0]["rule"] == "reachd")  # wrong
print(result.steps[0]["blacks"])  # wrong
kuromasu.solve("a.jpg", reader="netwrok")  # wrong
result.draw(view="cropped")  # wrong
"""


def test_mypy_catches_each_misspelling_and_nothing_else(here):
    Path("user.py").write_text(PROGRAM)
    words = [
        sys.executable,
        "-m",
        "mypy",
        "--config-file",
        ROOT / "pyproject.toml",
        "--follow-imports=silent",
        "user.py",
    ]
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | {"MYPYPATH": str(ROOT)})
    wrong = {str(number) for number, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")}
    assert set(re.findall(r"^user.py:(\d+): error", done.stdout, re.M)) == wrong, done.stdout + done.stderr


def test_the_types_name_every_value():
    statuses = {key.removeprefix("status.") for key in catalogue("en") if key.startswith("status.")}
    assert set(get_args(kuromasu.Status)) == statuses
    assert get_args(kuromasu.RuleName) == tuple(Rule) and set(get_args(TextFormat)) == set(FORMATS)


def test_clues_and_solution_as_arrays():
    result = kuromasu.solve("4 . .\n. . 2")
    assert result.clues_array().tolist() == [[4, 0, 0], [0, 0, 2]]
    assert np.argwhere(result.solution_array()).tolist() == [[1, 1]] and result.solution_array().dtype == bool
    assert kuromasu.solve(result.clues_array()).solution == result.solution
    unknown = kuromasu.read("4 . .\n. . ?")
    assert unknown.clues_array()[1, 2] == -1
    with pytest.raises(kuromasu.OutputError, match="status is read"):
        unknown.solution_array()


def test_the_largest_puzzle_is_the_one_with_the_most_cells(label):
    page, grids = Image.new("RGB", (1700, 700), "white"), [label("photo-bent-shadow")["clues"], label("photo")["clues"]]
    page.paste(kuromasu.read(grids[0]).draw().resize((680, 680)), (0, 0))
    page.paste(kuromasu.read(grids[1]).draw().reduce(2), (800, 40))
    for options in ({}, {"size": (9, 13)}):
        (result,) = kuromasu.solve_all(page, puzzle="largest", **options)
        assert (result.puzzle, result.clues) == (2, grids[1])


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "fail",
    [
        lambda: kuromasu.solve("p.txt").save("absent/a.png"),
        lambda: kuromasu.solve("p.txt").save("p.txt"),
        lambda: kuromasu.solve("p.txt", marks={"r1c1": "#"}),
        lambda: kuromasu.solve("p.txt", size=(5, 5)),
        lambda: kuromasu.solve("p.txt", corners="0,0,9,0,9,9,0,9"),
    ],
)
def test_errors_speak_of_keywords_and_not_of_options(here, fail, lang):
    Path("p.txt").write_text("4 . .\n. . 2")
    with pytest.raises(kuromasu.KuromasuError) as raised:
        fail()
    assert not re.search(r"(^| )--?[a-z]", raised.value.message(lang))


def test_each_stand_in_is_for_an_error_that_exists():
    keys = catalogue("en").keys()
    assert set() < {key.removeprefix(IN_PYTHON) for key in keys if key.startswith(IN_PYTHON)} <= keys
