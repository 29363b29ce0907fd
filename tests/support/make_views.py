"""Makes samples/views/ again: python -m tests.support.make_views"""

import json
from pathlib import Path

import numpy as np

from tests.support import camera, games

FOLDER = Path(__file__).parents[2] / "samples/views"
SEED = 8  # a page like a newspaper's
LEFT, RIGHT = (0.14, 0.45), (0.78, 0.28)  # a lamp's reflection hides clues at either


def main():
    game, paper = games.made(SEED), camera.page(SEED)
    (FOLDER / "glare").mkdir(parents=True, exist_ok=True)
    for name, glare, turn in (("1.jpg", LEFT, 3), ("2.jpg", RIGHT, -4)):
        (FOLDER / "glare" / name).write_bytes(camera.jpeg(camera.shot(paper, turn=turn, glare=glare)[0]))
    path = np.linspace(LEFT, RIGHT, 30).tolist()
    frames = [camera.shot(paper, *camera.sway(n / 15), glare=glare)[0] for n, glare in enumerate(path)]
    (FOLDER / "moving-glare.mp4").write_bytes(camera.video(frames))
    puzzle = {"clues": game.clues, "count": 1, "solution": list(game.solution)}
    label = {"source": "Simulated for this project", "other_grids": True, "puzzles": [puzzle]}
    for name in ("glare.json", "moving-glare.json"):
        (FOLDER / name).write_text(json.dumps(label, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
