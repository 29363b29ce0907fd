"""Trains every network from nothing and a seed, and puts the result in the package. Run it again to resume."""

import argparse
from hashlib import sha256
from pathlib import Path

from vision.training import run
from vision.training.examples.store import Store
from vision.training.recipes import RECIPES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="processes; their number does not change the result")
    parser.add_argument("--build", type=Path, default=Path("build"), help="where downloads and runs are kept")
    parser.add_argument("--run", help="the run's folder in BUILD; by default it is named after the seed and the code")
    parser.add_argument("--only", nargs="+", choices=RECIPES, help="train only these, and ship nothing")
    options = parser.parse_args()
    folder = options.build / (options.run or f"training-{options.seed}-{_code_digest()}")
    print(f"The run is kept in {folder}", flush=True)
    store = Store(options.build, folder, options.seed)
    run.train_networks(store, options.only or list(RECIPES), options.jobs)
    if not options.only:
        run.ship(store)


def _code_digest() -> str:
    """A change to the pages or the models thus starts a new run, and never resumes one with stale examples."""
    files = sorted(file for file in Path(__file__).parents[1].rglob("*") if file.suffix in (".py", ".txt"))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]


if __name__ == "__main__":
    main()
