"""Trains the network, then reports its accuracy on typeface families that it never saw."""

import argparse
from pathlib import Path

import numpy as np

from vision.recognise import network
from vision.training.examples import IGNORED, examples
from vision.training.typefaces import Family, families

TEST_CELLS = 5000  # for each kind of typeface


def report(held_out: list[Family], weights: Path, seed: int) -> None:
    print("kind of typeface   families  kind of cell  numbers")
    for kind in dict.fromkeys(family.kind for family in held_out):
        chosen = [family for family in held_out if family.kind == kind]
        crops, labels = examples(chosen, TEST_CELLS, seed)
        probabilities = network.classify(crops, weights)
        kind_right = probabilities.kind.argmax(axis=1) == labels[:, 0]
        number_right = kind_right & (probabilities.numbers.argmax(axis=1) == 10 * labels[:, 1] + labels[:, 2])
        upright = labels[:, 1] != IGNORED
        print(f"{kind:18} {len(chosen):8} {np.mean(kind_right):13.1%} {np.mean(number_right[upright]):8.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, default=Path("build/fonts"), help="where typefaces are kept")
    parser.add_argument("--weights", type=Path, default=network.WEIGHTS)
    parser.add_argument("--cells", type=int, default=400_000)
    parser.add_argument("--epochs", type=int, default=4, help="0 only reports on the weights as they are")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    listed = families(options.fonts)
    taught = [family for family in listed if not family.held_out]
    print(f"{len(taught)} families ({sum(len(f.faces) for f in taught)} faces), {len(listed) - len(taught)} held out")
    if options.epochs:
        from vision.training import model

        crops, labels = examples(taught, options.cells, options.seed)
        model.export(model.train(crops, labels, options.epochs, options.seed, options.threads), options.weights)
    report([family for family in listed if family.held_out], options.weights, options.seed + 1)


if __name__ == "__main__":
    main()
