"""Draws pages, trains the networks on them, and reports on typefaces that were kept out of training."""

import argparse
from pathlib import Path

from vision.training.examples import store
from vision.training.report import report

PASSES = {"centres": 4.0, "edges": 4.0, "sides": 8.0, "cells": 6.0, "context": 10.0, "digits": 12.0}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=PASSES, default=list(PASSES), help="with none, it only reports")
    parser.add_argument("--build", type=Path, default=Path("build"), help="where downloads and examples are kept")
    parser.add_argument("--pages", type=int, default=13_000, help="`context` learns from as many again")
    parser.add_argument("--passes", type=float, help=f"over the examples; by default {PASSES}")
    parser.add_argument("--afresh", action="store_true", help="start from random weights, not from the shipped ones")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if "cells" in options.only and "context" not in options.only:
        parser.error("`context` reads the hidden layer of `cells`, so it must be trained after it")
    if options.only:
        from vision.training import networks  # It needs PyTorch.

        passes = {name: options.passes or usual for name, usual in PASSES.items() if name in options.only}
        networks.make(passes, options.pages, options.build, options.seed, options.threads, afresh=options.afresh)
    report(store.materials(options.build, held_out=True), options.seed)


if __name__ == "__main__":
    main()
