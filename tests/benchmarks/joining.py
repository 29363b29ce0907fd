"""Tries to join simulated shots of different puzzles, near twins among them, and of the same.

python -m tests.benchmarks.joining [--puzzles 50]
"""

import argparse
from collections import Counter, defaultdict
from itertools import permutations
from random import Random

from kuromasu.trust.join import View, grouped
from kuromasu.trust.reconcile import settle
from solver import Puzzle, solve
from tests.support import camera, games
from vision.scan import scan
from vision.track.mosaic import partial_evidence

STRANGERS = 6  # pairs for each puzzle
SHOWN = 0.1  # a cell that is less probably hidden than this is in view


def twins(clues, random):
    """Each kind of twin, with the cell in which it differs."""
    grid = [row.split() for row in clues]
    places = [(r, c) for r, row in enumerate(grid) for c in range(len(row))]
    numbered, empty = ([at for at in places if (grid[at[0]][at[1]] != ".") == kind] for kind in (True, False))

    def changed(place, text):
        return [" ".join(text if (r, c) == place else x for c, x in enumerate(row)) for r, row in enumerate(grid)]

    r, c = random.choice(numbered)
    yield changed((r, c), str(int(grid[r][c]) + 1)), (r, c)
    yield changed(place := random.choice(numbered), "."), place
    yield changed(place := random.choice(empty), str(random.randint(2, 9))), place
    yield clues[:-1], None


def view(clues, side, close):
    """Of the left or the right: the other is out of the picture, or under glare. Also which cells are truly shown."""
    across = (0.38, 0.62)[side]
    settings = {"aim": (across, 0.5), "span": 0.9} if close else {"glare": ((0.85, 0.15)[side], 0.5)}
    rows, cols = len(clues), len(clues[0].split())
    size = round(48 * cols * settings.get("span", 1.25)), 48 * (rows + 2)
    pixels, truth = camera.shot(camera.printed(clues), size=size, turn=2 - 4 * side, **settings)
    readings = sorted(scan(pixels).readings, key=lambda reading: -len(reading.evidence.cells))
    if not readings:
        return None, set()
    evidence, lattice = partial_evidence(readings[0], *pixels.shape[:2]), readings[0].lattice
    middles = {(r, c): complex(*truth.at(r + 0.5, c + 0.5)) for r in range(rows) for c in range(cols)}
    clear = [complex(*lattice.at(r + 0.5, c + 0.5)) for (r, c), cell in evidence.cells.items() if cell.hidden < SHOWN]
    return evidence, {at for at, middle in middles.items() if any(abs(middle - one) < 20 for one in clear)}


def outcome(first, second, *puzzles):
    joined = grouped([View(one, order, None) for order, one in enumerate((first, second)) if one])
    if len(joined) != 1 or len(joined[0].views) == 1:
        return "apart"
    verdict = settle(joined[0].evidence)
    if verdict.status != "solved":
        return "joined, and not solved"
    answers = [solve(Puzzle.from_rows([row.split() for row in clues]), explain=False) for clues in puzzles]
    right = any(answer.count == 1 and answer.solution == verdict.outcome.solution for answer in answers)
    return "joined, and solved as one of them" if right else "WRONG"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--puzzles", type=int, default=50, help="each gives 10 pairs of different puzzles")
    count, random = parser.parse_args().puzzles, Random(1)
    tally, seen = defaultdict(Counter), []
    for number in range(count):
        clues, close = games.made(number).clues, number % 2
        (left, shown), (right, _) = view(clues, 0, close), view(clues, 1, close)
        seen.append((clues, left, right))
        tally["one puzzle"][outcome(left, right, clues)] += 1
        for twin, place in twins(clues, random):
            other, also = view(twin, 1, close)
            kind = "both shots show" if place is None or place in shown & also else "one shot hides"
            tally[f"twins, whose difference {kind}"][outcome(left, other, clues, twin)] += 1
    pairs = sorted(permutations(seen, 2), key=lambda pair: (len(pair[0][0]) != len(pair[1][0]), random.random()))
    for (clues, left, _), (others, _, right) in pairs[: STRANGERS * count]:  # those of one height are the harder
        tally["unrelated puzzles"][outcome(left, right, clues, others)] += 1
    for kind, counts in tally.items():
        print(f"{kind} ({counts.total()}):", "; ".join(f"{n} {what}" for what, n in counts.most_common()))
    raise SystemExit(any(counts["WRONG"] for counts in tally.values()))


if __name__ == "__main__":
    main()
