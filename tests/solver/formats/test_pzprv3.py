import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings

from solver.formats import parse, write
from tests.solver.formats.examples import grids, refused, typed

FILE = "pzprv3\nkurodoko\n2\n3\n4 . . \n. . - \n+ + . \n. # . \n"
MODULES = Path(__file__).parents[3] / "build" / "node_modules"

# Opens each text in pzpr.js, and gives its cells, and the link and the file that pzpr.js itself would write.
OPEN_IN_PZPR = """
const pzpr = require("pzpr");
const opened = JSON.parse(require("fs").readFileSync(0, "utf8")).map((text) => {
  const puzzle = new pzpr.Puzzle().open(text), cells = Array.from(puzzle.board.cell);
  return {
    cols: puzzle.board.cols,
    clues: cells.map((cell) => (cell.qnum === -1 ? "." : cell.qnum === -2 ? "?" : String(cell.qnum))),
    marks: cells.map((cell) => (cell.qans === 1 ? "#" : cell.qsub === 1 ? "o" : ".")).join(""),
    link: puzzle.getURL(),
    file: puzzle.getFileData(),
    kanpen: puzzle.getURL(pzpr.parser.URL_KANPEN),
    pencilbox: [pzpr.parser.FILE_PBOX, pzpr.parser.FILE_PBOX_XML].map((type) => puzzle.getFileData(type)),
  };
});
console.log(JSON.stringify(opened));
"""


@pytest.mark.parametrize("text", [FILE, FILE.replace("v3", "v3.1") + 'history:{\n "type": "pzpr"\n}\n'])
def test_a_dash_is_an_unknown_number_and_a_mark_on_a_clue_is_dropped(text):
    assert parse(text) == typed("4 . .", ". . ?", marks=(".o.", ".#."))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FILE.replace("kurodoko", "nurikabe"), "'nurikabe', not Kuromasu"),
        ("pzprv3\nkurodoko\n", "lacks its rows"),
        (FILE[:-7], "cut short"),
        (FILE.replace("4 . .", "4 ."), "line 5 has 2 cells"),
        (FILE.replace("#", "@"), "line 8 has the unknown cell '@'"),
        (FILE.replace("\n2\n", "\n2000\n"), "limit of 100 x 100"),
    ],
)
def test_a_bad_file_is_refused(text, cause):
    with refused(cause):
        parse(text)


def node(script: str, given: str = "") -> subprocess.CompletedProcess[str]:
    paths = os.pathsep.join([str(MODULES), os.environ.get("NODE_PATH", "")])
    environment = {**os.environ, "NODE_PATH": paths}
    return subprocess.run(
        ["node", "-e", script], input=given, env=environment, capture_output=True, text=True, timeout=120, check=False
    )


def test_pzpr_reads_what_we_write_and_we_read_what_it_writes():
    if not shutil.which("node") or node("require.resolve('pzpr')").returncode:
        pytest.skip("needs Node.js and pzpr.js: npm install --prefix build pzpr")
    examples = []
    settings(max_examples=25)(given(grids(marked=True))(lambda grid: examples.append(grid)))()
    done = node(OPEN_IN_PZPR, json.dumps([write(grid, to) for grid in examples for to in ("puzzlink", "pzprv3")]))
    assert done.returncode == 0, done.stderr
    opened = json.loads(done.stdout)
    assert len(examples) > 10
    for grid, link, file in zip(examples, opened[0::2], opened[1::2], strict=True):
        assert link["cols"] == file["cols"] == grid.cols
        assert link["clues"] == file["clues"] == [token for row in grid.clues for token in row]
        assert file["marks"] == "".join(grid.marks)
        assert parse(link["link"]).clues == grid.clues
        assert parse(file["file"]) == grid
        assert parse(file["pencilbox"][1]) == grid
        assert grid.cols == 1 or parse(file["pencilbox"][0]) == grid
        known = tuple(tuple(token.replace("?", ".") for token in row) for row in grid.clues)  # Kanpen has no `?`
        assert parse(file["kanpen"]).clues == known
