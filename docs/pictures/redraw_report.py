"""Takes the screenshots of debugging.md again: python docs/pictures/redraw_report.py"""

import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

HERE = Path(__file__).resolve().parent


def open_report(page: Page, folder: str, picture: str) -> None:
    subprocess.run([sys.executable, "-m", "kuromasu", "debug", picture, "-o", "report", "--lang", "en"], cwd=folder)
    page.goto(Path(folder, "report/index.html").as_uri())


def keep(name: str, screenshot: bytes) -> None:
    picture = Image.open(BytesIO(screenshot)).convert("RGB")
    picture.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(HERE / name, optimize=True)


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copytree(HERE.parents[1] / "samples", Path(folder, "samples"))
        glare = re.findall(r"(?s)```python\n(.*?)```", (HERE.parent / "debugging.md").read_text(encoding="utf-8"))[0]
        subprocess.run([sys.executable, "-c", glare], cwd=folder, check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1100, "height": 720})
        open_report(page, folder, "glare.jpg")
        keep("report.png", page.screenshot())
        open_report(page, folder, "samples/photo-pencil.jpg")
        page.locator(".readings .crop").first.click()
        page.locator("#puzzle1-readings").evaluate("section => section.scrollIntoView()")
        keep("report-editor.png", page.screenshot())


if __name__ == "__main__":
    main()
