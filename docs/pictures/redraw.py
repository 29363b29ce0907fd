"""Draws the pictures of rules.md, drawing.md and the README's walkthrough again: python docs/pictures/redraw.py"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

import kuromasu

HERE = Path(__file__).parent
SAMPLES = HERE.parents[1] / "samples"
LESSON = ". . . . .\n. 4 . 3 .\n. . . . .\n5 . . . 8\n"
SUPPOSED = "3 . . . . 5\n. . . . . .\n. . . . 9 .\n. . . . . .\n. 10 6 . . .\n. 9 . 9 . .\n"
LESSON_WIDTH, GALLERY_HEIGHT, GAP = 260, 340, 12


def keep(name: str, picture: Image.Image) -> None:
    small = picture.resize((LESSON_WIDTH, LESSON_WIDTH * picture.height // picture.width), Image.Resampling.LANCZOS)
    small.quantize(64, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(HERE / name, optimize=True)


def keep_row(name: str, pictures: Sequence[Image.Image]) -> None:
    scaled = [
        p.resize((GALLERY_HEIGHT * p.width // p.height, GALLERY_HEIGHT), Image.Resampling.LANCZOS) for p in pictures
    ]
    row, left = Image.new("RGB", (sum(p.width + GAP for p in scaled) - GAP, GALLERY_HEIGHT), "white"), 0
    for picture in scaled:
        row.paste(picture, (left, 0))
        left += picture.width + GAP
    row.save(HERE / name, quality=85, subsampling="4:4:4", optimize=True)


def lesson() -> None:
    keep("rules-puzzle.png", kuromasu.read(LESSON).draw())
    keep("rules-solution.png", kuromasu.solve(LESSON).draw())
    marks: dict[str, str] = {}
    number = 0
    while (result := kuromasu.hint(LESSON, marks=marks)).steps:
        (step,), number = result.steps, number + 1
        keep(f"rules-step-{number}.png", result.draw())
        marks |= {f"r{r}c{c}": sign for sign, cells in (("#", step["black"]), ("o", step["white"])) for r, c in cells}


def gallery() -> None:
    bent, dark = kuromasu.solve(SAMPLES / "photo-bent-shadow.jpg"), kuromasu.solve(SAMPLES / "range-dark.png")
    keep_row("views.jpg", [bent.draw(view=view) for view in ("original", "crop", "straight", "clean")])
    light = kuromasu.solve(SAMPLES / "puzzlink-phone.png")
    keep_row(
        "styles.jpg",
        [
            light.draw(view="crop"),
            light.draw(view="crop", color="black", opacity=1),
            light.draw(view="crop", color="crimson", style="outline"),
            dark.draw(view="straight", style="hatch", coordinates=True),
        ],
    )
    pencil = SAMPLES / "photo-pencil.jpg"
    keep_row(
        "coaching.jpg",
        [
            kuromasu.check(pencil).draw(view="straight", caption=True),
            kuromasu.hint(pencil).draw(view="straight", coordinates=True, caption=True),
            kuromasu.hint(pencil, steps=8).draw(view="straight", caption=True),
        ],
    )
    walk = kuromasu.walkthrough(SUPPOSED)
    number = next(n for n, step in enumerate(walk.steps) if "(2)" in step["text"])
    frame = list(walk.frames())[number]
    frame.reduce(2).quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(HERE / "supposition.png")
    kuromasu.walkthrough(SAMPLES / "photo-sideways.jpg").save(HERE / "walkthrough.gif")


def explained() -> None:
    *frames, end = kuromasu.walkthrough(LESSON, cell="r3c1").frames()
    keep_row("why.jpg", [*frames, end])


def annotated() -> None:
    supposed = kuromasu.annotate(SAMPLES / "photo.jpg", mark="r4c4=#", sight="r5c4:blue", fill="r1c1-r2c3:green")
    bent = SAMPLES / "photo-bent-shadow.jpg"
    keep_row(
        "notes.jpg",
        [
            supposed.draw(arrow="r2c2-r4c4", ring="r3c4", label="r6c4=A", text="Suppose this is black", view="crop"),
            kuromasu.annotate(bent).draw(view="crop", fill="r3c1-r3c5:gold", arrow="r1c1-r5c5", label="r2c3=A"),
            kuromasu.solve(bent).draw(view="clean", style="circled", sight="r2c4", text="黒どこ: the answer"),
        ],
    )


def keep_key(name: str, *options: str | Path) -> None:
    words = [sys.executable, "-m", "kuromasu", "key", SAMPLES / "four-puzzles.pdf", *options, "-o", "-"]
    page = pdfium.PdfDocument(subprocess.run(words, capture_output=True).stdout)[0]
    page.render(scale=1.5, grayscale=True).to_pil().quantize(8).save(HERE / name, optimize=True)


def printed() -> None:
    keep_key("key.png", SAMPLES / "cut-off.png", SAMPLES / "photo.jpg")
    titles = (f"--title={title}" for title in ("Easy", "Easy", "Medium", "Hard"))
    keep_key("booklet.png", "--unsolved", "--style=circled", "--start=21", *titles)


def faulty() -> None:
    clues = kuromasu.solve(SAMPLES / "photo.jpg").clues or []
    results = kuromasu.solve(SAMPLES / "misprint.png"), kuromasu.solve(clues, clues=["r5c7=.", "r5c4=."])
    keep_row("faulty.jpg", [result.draw(view="straight", caption=True) for result in results])


if __name__ == "__main__":
    lesson()
    gallery()
    explained()
    annotated()
    printed()
    faulty()
