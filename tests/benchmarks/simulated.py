"""Makes labelled pictures from a seed, of puzzles worked on, copied by hand and partly covered, and scores them.

python -m tests.benchmarks.simulated [--seed 1] [--count 50] [-o out/simulated]
"""

import argparse
import json
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

from PIL import Image

from tests.benchmarks.processes import KUROMASU
from tests.support import aim, games
from vision.training.pages.scene import shoot

HARM = 0.4  # an everyday photo: 1 is the edge of what a person can read
CELL = 56  # pixels


def worked(number):
    random, game = Random(f"worked {number}"), games.made(number)
    return game, shoot(games.draft(game, random, "print", random.uniform(0.3, 1), cell=CELL), True, HARM), {}


def drawn(number):
    random, game = Random(f"drawn {number}"), games.made(number)
    return game, shoot(games.draft(game, random, "drawn", cell=CELL), True, HARM), {}


def covered(number):
    _, game, picture, hidden = aim.aimed(number)
    return game, picture, {"hidden": [[row + 1, col + 1] for row, col in hidden]}


def write(path, game, picture, more):
    label = {
        "source": "Simulated for this project",
        "other_grids": bool(picture.others),
        "puzzles": [games.label(game, picture) | more],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(picture.pixels).save(path, quality=90)
    path.with_suffix(".json").write_text(json.dumps(label) + "\n", encoding="utf-8")


def report_on(name, pictures, report):
    """Prints the grades, and gives the number that are wrong."""
    subprocess.run([KUROMASU, "debug", *pictures, "-o", report], stdout=subprocess.DEVNULL)
    files = json.loads((report / "summary.json").read_text(encoding="utf-8"))["files"]
    totals = Counter(file["grade"] for file in files)  # a picture's worst, so a stray grid spoils it
    figures = ", ".join(f"{totals[grade]} {grade}" for grade in ("right", "missed", "misread", "wrong"))
    print(f"{name:8} {figures}   {report / 'index.html'}", flush=True)
    return totals["wrong"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=50, help="pictures of each kind")
    parser.add_argument("-o", "--output", type=Path, default=Path("out/simulated"))
    options = parser.parse_args()
    wrong = 0
    for make in (worked, drawn, covered):
        folder = options.output / f"seed-{options.seed}" / make.__name__
        pictures = [folder / f"{index}.png" for index in range(options.count)]
        for index, path in enumerate(pictures):
            write(path, *make(10_000 * options.seed + index))
        wrong += report_on(make.__name__, pictures, folder / "report")
    raise SystemExit(wrong > 0)


if __name__ == "__main__":
    main()
