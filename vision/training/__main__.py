"""Draws pages, trains the networks on them, and reports on typefaces that were kept out of training."""

import argparse
from pathlib import Path

from vision.training.examples import store
from vision.training.report import report

PASSES = {"centres": 4.0, "edges": 4.0, "sides": 12.0, "cells": 4.5}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=PASSES, default=list(PASSES), help="with none, it only reports")
    parser.add_argument("--build", type=Path, default=Path("build"), help="where downloads and examples are kept")
    parser.add_argument("--pages", type=int, default=40_000)
    parser.add_argument("--passes", type=float, help=f"over the examples; by default {PASSES}")
    parser.add_argument(
        "--resume", action="store_true", help="go on from the weights that the last run left in --build"
    )
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    lots = range(-(-options.pages // store.LOT))
    for name in options.only:
        import torch

        from vision.training import loop

        store.draw_lots(options.build, options.seed, lots, options.threads)
        torch.manual_seed(options.seed)
        torch.set_num_threads(options.threads)
        recipe, checkpoint = loop.RECIPES[name], options.build / f"{name}.pt"
        model = recipe.build()
        if options.resume:
            model.load_state_dict(torch.load(checkpoint))
        inputs, labels = store.load(options.build, options.seed, lots, name)
        print(f"{name}: {len(inputs)} examples", flush=True)
        loop.train(recipe, model, inputs, labels, options.passes or PASSES[name], options.seed)
        torch.save(model.state_dict(), checkpoint)
        loop.export(recipe, model, recipe.weights)
    report(store.materials(options.build, held_out=True), options.seed)


if __name__ == "__main__":
    main()
