"""Makes the benchmarks' inputs, in a process of its own so that its memory is not counted as theirs.

python -m tests.benchmarks.inputs FOLDER [video]
"""

import json
import sys
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

import kuromasu
from tests.support import camera

SAMPLES = Path(__file__).parents[2] / "samples"


def main(folder: Path) -> None:
    (folder / "typed.txt").write_text(kuromasu.read(SAMPLES / "range-desktop.png").convert("text"))
    page = pdfium.PdfDocument(SAMPLES / "four-puzzles.pdf")
    for count in (4, 40):
        book = pdfium.PdfDocument.new()
        for _ in range(count):
            book.import_pages(page)
        book.save(folder / f"pages-{count}.pdf")
    photo = Image.open(SAMPLES / "photo.jpg")
    for megapixels in (2, 20, 200):
        scale = (megapixels * 1e6 / (photo.width * photo.height)) ** 0.5
        size = round(photo.width * scale), round(photo.height * scale)
        photo.resize(size, Image.Resampling.BILINEAR).save(folder / f"pixels-{megapixels}.jpg", quality=90)


def steady_video(folder: Path) -> None:
    """Twenty seconds from a swaying hand, at 720 x 960 and 30 frames a second."""
    clues = json.loads((SAMPLES / "range-desktop.json").read_text(encoding="utf-8"))["puzzles"][0]["clues"]
    paper = camera.printed(clues)
    frames = [camera.shot(paper, *camera.sway(number / 30), size=(720, 960))[0] for number in range(120)]
    (folder / "steady-20-seconds.mp4").write_bytes(camera.video(frames * 5, rate=30))


if __name__ == "__main__":
    (steady_video if sys.argv[2:] == ["video"] else main)(Path(sys.argv[1]))
