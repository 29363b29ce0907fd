"""Checks games in made-up web apps that a browser draws, and answers each question truthfully. No verdict may be false.

python -m tests.benchmarks.screens [--seed 1] [--count 1000] [-o out/screens]

The screenshots are kept with their labels, for `kuromasu debug`, and those that are already there are used again.
"""

import argparse
import json
import shutil
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import cv2
from playwright.sync_api import sync_playwright

import kuromasu
from tests.support import games, web_apps

MOST_QUESTIONS = 2
RESULTS = ("no question", "1 question", "2 questions", "no verdict", "FALSE")
PUZZLES = 100  # Making a puzzle costs more than reading it, so they are used in turn.


def draw(pictures, seed):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        tabs = {
            (width, height): browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=ratio)
            for width, height, ratio in web_apps.VIEWPORTS
        }
        for path in pictures:
            random, game = Random(f"screen {seed} {path.stem}"), games.made(int(path.stem) % PUZZLES)
            (size, tab), marks = random.choice(list(tabs.items())), web_apps.played(random, game)
            page, looks = web_apps.app(random, game, marks, *size)
            tab.set_content(page)
            tab.screenshot(path=path)
            rows = ["".join(marks.get((r, c), ".") for c in range(len(row))) for r, row in enumerate(game.solution)]
            puzzle = {"page": 1, "clues": game.clues, "marks": rows, "count": 1, "solution": list(game.solution)}
            label = {
                "source": f"Made for this project, with this trap and these marks: {' '.join(looks)}",
                "puzzles": [puzzle],
            }
            path.with_suffix(".json").write_text(json.dumps(label) + "\n", encoding="utf-8")


def size_of(result):
    return [len(result.clues), len(result.clues[0].split())]


def judge(path, puzzle):
    clues = [row.split() for row in puzzle["clues"]]
    size, pairs = [len(clues), len(clues[0])], {}
    for row, (marks, fills) in enumerate(zip(puzzle["marks"], puzzle["solution"], strict=True), 1):
        pairs |= {(row, col): mark + fill for col, (mark, fill) in enumerate(zip(marks, fills, strict=True), 1)}
    result, count = kuromasu.check(path, show=True, puzzle="largest"), 0
    while (asked := result.question) and count < MOST_QUESTIONS:
        if size in asked.get("sizes", [asked.get("size")]):
            answer = size
        elif "size" in asked or size_of(result) != size:
            break
        else:
            clue = clues[asked["row"] - 1][asked["col"] - 1]
            answer = clue if clue != "." else pairs[asked["row"], asked["col"]][0]
        result, count = result.answer(answer), count + 1
    if result.status in ("uncertain", "no-grid"):
        return "no verdict"
    mistakes = [list(place) for place, pair in pairs.items() if pair in ("#.", "o#")]
    true = ["mistakes"] if mistakes else ["on-track", *["complete"] * (".#" not in pairs.values())]
    is_true = result.status in true and sorted(result.mistakes) == mistakes and size_of(result) == size
    return RESULTS[count] if is_true else "FALSE"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("-o", "--output", type=Path, default=Path("out/screens"))
    options = parser.parse_args()
    cv2.setNumThreads(1)
    (folder := options.output / f"seed-{options.seed}").mkdir(parents=True, exist_ok=True)
    pictures = [folder / f"{index}.png" for index in range(options.count)]
    if missing := [path for path in pictures if not path.with_suffix(".json").exists()]:
        draw(missing, options.seed)
    tallies, unfamiliar = defaultdict(Counter), {*web_apps.UNFAMILIAR_SHADED, *web_apps.UNFAMILIAR_UNSHADED}
    for path in pictures:
        label = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        looks, result = label["source"].split()[-3:], judge(path, *label["puzzles"])
        tallies["unfamiliar" if unfamiliar.intersection(looks) else "familiar"][result] += 1
        if result in RESULTS[3:]:
            print(result, path, *looks, flush=True)
    total = tallies["all"] = sum(tallies.values(), Counter())
    print(f"{'looks':12}" + "".join(f"{result:>13}" for result in RESULTS))
    for kind, tally in tallies.items():
        print(f"{kind:12}" + "".join(f"{tally[result]:13}" for result in RESULTS))
    raise SystemExit(total["FALSE"] > 0)


if __name__ == "__main__":
    main()
