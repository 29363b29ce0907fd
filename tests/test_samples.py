"""Every sample gives what its label says, and comes back with just its black cells painted."""

import json
from pathlib import Path

import numpy as np
import pytest

from kuromasu.load.codecs import open_document
from kuromasu.load.sources import from_file
from vision.lattice import Lattice

SAMPLES = Path(__file__).parent.parent / "samples"
PICTURES = sorted(path for path in SAMPLES.iterdir() if path.suffix not in (".json", ".md", ""))
STATUS_OF_COUNT = {0: "no-solution", 1: "solved", 2: "multiple"}


@pytest.mark.parametrize("picture", PICTURES, ids=lambda path: path.name)
def test_sample(command, picture):
    label = json.loads(picture.with_suffix(".json").read_text(encoding="utf-8"))
    records = command("solve", picture, "--json").records
    if not label["puzzles"]:
        assert [record["status"] in label["statuses"] for record in records] == [True]
        assert "solution" not in records[0]
        return
    for record, puzzle in zip(records, label["puzzles"], strict=True):
        assert (record["status"], record["clues"]) == (STATUS_OF_COUNT[puzzle["count"]], puzzle["clues"])
        assert record.get("marks") == puzzle.get("marks")
        if puzzle["count"] == 1:
            assert record["solution"] == puzzle["solution"]
            assert "marks" in puzzle or painted_cells(picture, record, puzzle) == puzzle["solution"]


def painted_cells(picture, record, puzzle):
    before, after = (open_document(from_file(str(file))).page(record["page"]) for file in (picture, record["output"]))
    rows, cols = len(puzzle["solution"]), len(puzzle["solution"][0])
    lattice = Lattice.from_corners(puzzle.get("corners", record["corners"]), rows, cols)
    centres = puzzle.get("centres") or lattice.at(np.arange(rows)[:, None] + 0.5, np.arange(cols) + 0.5)
    x, y = np.moveaxis(np.rint(before.to_pixels(centres)).astype(int), 2, 0)
    changed = np.abs(before.pixels[y, x].astype(int) - after.pixels[y, x]).max(axis=2) > 50
    return ["".join(row) for row in np.where(changed, "#", ".")]
