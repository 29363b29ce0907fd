"""Makes labelled screenshots of made-up web apps, and scores them. A browser draws them, so no training page is alike.

python -m tests.benchmarks.screens [--seed 1] [--count 200] [-o out/screens]
"""

import argparse
import json
import shutil
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from tests.benchmarks.simulated import report_on
from tests.support import games

VIEWPORTS = ((390, 844, 2), (412, 915, 2), (820, 1180, 1), (1280, 800, 1), (1536, 864, 1))  # and their pixel ratios
FAMILIES = ("sans-serif", "serif", "monospace", "DejaVu Sans", "DejaVu Serif", "Liberation Sans", "Liberation Mono")
BOARDS = (
    "gap:1px;background:{line};border:{frame}px solid {ink}",
    "gap:1px;background:{line};border:1px solid {line};box-shadow:0 6px 20px #0005",
    "gap:2px;background:{line};border:6px double {accent}",
    "gap:{gap}px;padding:{gap}px;background:{line};border-radius:14px",
    "gap:{gap}px",
    "gap:1px;background:{line};border:{frame}px solid {accent};border-radius:10px;overflow:hidden",
)
SHADED = ("background:{ink}", "background:{accent}", "background:radial-gradient(closest-side,{ink} 74%,{ground} 78%)")
UNSHADED = (("·", "font-weight:900"), ("×", ""), ("•", "color:{accent}"), ("", "background:{tint}"), ("○", ""))


def palette(random):
    hue, dark = random.randrange(360), random.random() < 0.35
    lights = (9, 20, 92, 42, 66) if dark else (random.choice([88, 92]), 100, 10, random.randint(30, 78), 34)
    colours = [f"hsl({hue} {s}% {light}%)" for s, light in zip((25, 18, 15, 12, 65), lights, strict=True)]
    return dict(zip(("page", "ground", "ink", "line", "accent"), colours, strict=True)) | {
        "tint": f"hsl({random.randrange(70, 220)} 55% {32 if dark else 85}%)",
        "frame": random.randint(2, 5),
        "gap": random.randint(3, 6),
    }


def buttons(random, words, side):
    style = f"min-width:{side}px;height:{side}px;font:inherit;border-radius:{random.choice([0, 6, 99])}px"
    row = "".join(f'<button style="{style}">{word}</button>' for word in words)
    return f'<nav style="display:flex;gap:{random.choice([1, 4, 10])}px">{row}</nav>'


def app(random, game, width, height):
    """The page, and the player's marks on it."""
    colours, rows, cols = palette(random), game.puzzle.rows, game.puzzle.cols
    side = int(min(width * 0.9 / (cols + 1), height * 0.62 / rows, random.randint(34, 64)))
    board, progress = random.choice(BOARDS), random.choice([0, 0.4, 0.8, 1])
    shaded, (sign, unshaded) = random.choice(SHADED), random.choice(UNSHADED)
    marks, cells = [["."] * cols for _ in range(rows)], ""
    for row in range(rows):
        for col in range(cols):
            text, style = game.numbers.get((row, col), ""), ""
            if not text and random.random() < progress:
                marks[row][col] = game.solution[row][col].replace(".", "o")
                text, style = ("", shaded) if marks[row][col] == "#" else (sign, unshaded)
            cells += f'<i style="{style.format(**colours)}">{text}</i>'
    above = random.choice(["<h2>Daily puzzle 214</h2>", "<p>Level 12 · 03:41</p>", buttons(random, "←?⋯", side), ""])
    below = random.choice([buttons(random, range(1, cols + 1), side), buttons(random, ["Undo", "Hint"], side), ""])
    beside = "<ol>" + "<li>Shade cells so that each number sees 3 or more</li>" * 4 + "</ol>" if width > 1000 else ""
    page = f"""<body style="margin:0;height:100vh;display:flex;gap:30px;align-items:center;justify-content:center;
        background:{colours["page"]};color:{colours["ink"]};font-family:{random.choice(FAMILIES)}">
        <style>i {{ width:{side}px;height:{side}px;display:grid;place-items:center;background:{colours["ground"]};
        font:{random.choice([400, 700])} {side * random.uniform(0.42, 0.62):.0f}px/1 {random.choice(FAMILIES)};
        border-radius:{random.choice([0, 4, 10]) * ("{gap}" in board)}px }}</style>
        <main style="display:grid;justify-items:center;gap:{random.choice([6, 14, 40])}px">{above}
        <div style="display:grid;grid-template-columns:repeat({cols},auto);{board.format(**colours)}">{cells}</div>
        {below}</main>{beside}"""
    return page, ["".join(row) for row in marks]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("-o", "--output", type=Path, default=Path("out/screens"))
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    pictures = [options.output / f"{index}.png" for index in range(options.count)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tabs = {
            (w, h): browser.new_page(viewport={"width": w, "height": h}, device_scale_factor=d) for w, h, d in VIEWPORTS
        }
        for index, path in enumerate(pictures):
            random, game = Random(f"screen {options.seed} {index}"), games.made(index)
            size, tab = random.choice(list(tabs.items()))
            page, marks = app(random, game, *size)
            tab.set_content(page)
            tab.screenshot(path=path)
            puzzle = {"page": 1, "clues": game.clues, "marks": marks, "count": 1, "solution": list(game.solution)}
            label = {"source": "Made for this project", "puzzles": [puzzle]}
            path.with_suffix(".json").write_text(json.dumps(label) + "\n", encoding="utf-8")
    raise SystemExit(report_on("screens", pictures, options.output / "report") > 0)


if __name__ == "__main__":
    main()
