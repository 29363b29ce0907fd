"""Makes labelled pictures of puzzles that are set in one font: simulated photos and screenshots.

python -m tests.benchmarks.typeface FONT -o FOLDER [--seed 1] [--count 30]
"""

import argparse
from pathlib import Path
from random import Random

from tests.benchmarks.simulated import CELL, HARM, write
from tests.support import games
from vision.training.pages.scene import shoot


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("font", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=30)
    options = parser.parse_args()
    for index in range(options.count):
        number = 10_000 * options.seed + index
        random, game, photo = Random(f"typeface {number}"), games.made(number), index % 3 > 0
        style = {"face": options.font, "cell": CELL, "text": random.uniform(0.48, 0.6), "circle": 0}
        sheet = games.draft(game, random, "print" if photo else "screen", **style)
        write(options.output / f"{index + 1}.png", game, shoot(sheet, photo, HARM), {})


if __name__ == "__main__":
    main()
