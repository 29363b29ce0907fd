"""Plants a fault at each step in turn, and counts how often the debug report names that step.

python -m tests.benchmarks.blame PICTURE... [--seed 0] [--unlabelled]

A picture needs a label with one puzzle and its corners. It is left out if it is not read right with no fault planted.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from tests.support.faults import PLANTS, named_fault

TARGET = 0.9


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pictures", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--unlabelled", action="store_true", help="hide the labels from the report")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    labelled, right, total = not options.unlabelled, 0, 0
    with TemporaryDirectory() as folder:
        pictures = [one for one in options.pictures if not named_fault(one, None, 0, Path(folder), labelled=True)]
        for plant in (plant for plant in PLANTS if options.unlabelled or plant != "misprint"):
            named = Counter(named_fault(one, plant, options.seed, Path(folder), labelled=labelled) for one in pictures)
            harmless, hits = named.pop(None, 0), named.pop(plant, 0)
            right, total = right + hits, total + hits + named.total()
            print(
                f"{plant:12}{hits:4} of {hits + named.total():<4}{harmless:3} unnoticed  {dict(named) or ''}",
                flush=True,
            )
    print(f"{'all':12}{right:4} of {total:<4}{right / total:.0%}")
    sys.exit(labelled and right < TARGET * total)


if __name__ == "__main__":
    main()
