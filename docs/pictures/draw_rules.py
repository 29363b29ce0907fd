"""Draws the pictures of rules.md again: python docs/pictures/draw_rules.py"""

import json
import subprocess
import sys
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
PUZZLE = ". . . . .\n. 4 . 3 .\n. . . . .\n5 . . . 8\n"
WIDTH = 260


def draw(name: str, *words: str) -> dict:
    picture = HERE / f"rules-{name}.png"
    command = [sys.executable, "-m", "kuromasu", *words, "-", "--json", "--lang", "en", "-o", str(picture)]
    record = json.loads(subprocess.run(command, input=PUZZLE, capture_output=True, text=True, check=True).stdout)
    with Image.open(picture) as large:
        small = large.convert("RGB").resize((WIDTH, WIDTH * large.height // large.width), Image.Resampling.LANCZOS)
    small.quantize(64, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(picture, optimize=True)
    return record


def main() -> None:
    draw("puzzle", "read")
    draw("solution", "solve")
    marks: list[str] = []
    for number in range(1, 9):
        for step in draw(f"step-{number}", "hint", *marks)["steps"]:
            print(number, step["text"])
            for colour, sign in (("black", "#"), ("white", "o")):
                marks += [f"--mark=r{row}c{col}={sign}" for row, col in step[colour]]


if __name__ == "__main__":
    main()
