"""What following a grid costs and how well it holds, and the viewfinder's frames a second in Chromium.

python -m tests.benchmarks.viewfinder [--gif FILE]
"""

import argparse
import json
import tempfile
import time
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

import kuromasu
from kuromasu.options import Options
from kuromasu.source import from_bytes
from kuromasu.web import jobs
from kuromasu.web.jobs.query import parse
from tests.benchmarks.load import serving
from tests.support import camera
from tests.support.finder import RATE, with_camera
from tests.support.make_views import LEFT, RIGHT, SEED
from vision.io.images.gif import write_gif

SIZE, SECONDS = (720, 960), 4


def filmed(count, rate, glare=lambda second: None):
    times = np.arange(count) / rate
    shots = (camera.shot(camera.page(SEED), *camera.sway(at), glare=glare(at), size=SIZE) for at in times)
    return [(camera.jpeg(pixels), lattice) for pixels, lattice in shots]


def following(frames):
    """Through the server's own job, with its pickling, at 10 frames a second."""
    query, viewer, costs, misses = parse("ticket=a", "solve", Options()), None, [], []
    for content, truth in frames:
        start = time.perf_counter()
        (reply,) = jobs.run("frame", from_bytes("frame", content), replace(query, held=viewer))
        viewer, shown = reply.hold["a"], json.loads(reply.body)
        costs += [] if shown["read"] else [time.perf_counter() - start]
        if shown["shapes"]:
            apart = shown["lattice"] - truth.points
            centres = (apart[1:, 1:] + apart[:-1, :-1] + apart[1:, :-1] + apart[:-1, 1:]) / 4
            misses += (np.linalg.norm(centres, axis=2) / truth.pitch).ravel().tolist()
    photos = []
    for content, _ in frames[:7]:
        start = time.perf_counter()
        kuromasu.solve(content)
        photos.append(time.perf_counter() - start)
    print(f"followed {len(costs)} of {len(frames)} frames, {np.median(costs):.3f} s; a photo {np.median(photos):.3f} s")
    print(f"off the centres: median {np.median(misses):.3f} cells, most {max(misses):.3f}; held {len(viewer)} bytes")


def in_chromium(frames, watch):
    with (
        tempfile.TemporaryDirectory() as folder,
        serving("1") as (url, _),
        sync_playwright() as playwright,
        with_camera(playwright.chromium, Path(folder), [content for content, _ in frames]) as page,
    ):
        page.goto(url)
        point_and_solve(page)
        return watch(page)


def point_and_solve(page):
    page.click("#point")
    page.click("[data-wanted=solve]")


def answers_a_second(page):
    page.wait_for_selector("#finder-marks path", state="attached")
    answered = page.evaluate(
        """async seconds => {
        let count = 0;
        const marks = document.getElementById("finder-marks");
        new MutationObserver(() => (count += Boolean(marks.querySelector("path")))).observe(marks, {childList: true});
        await new Promise(resume => setTimeout(resume, 1000 * seconds));
        return count;
    }""",
        2 * SECONDS,
    )
    return answered / (2 * SECONDS)


def record(page, path):
    """Some seconds from when the grid is first seen."""
    page.wait_for_selector("#finder-marks .rim", state="attached")
    stills, end = [], time.monotonic() + 1.5 * SECONDS
    while (start := time.monotonic()) < end:
        still = Image.open(BytesIO(page.screenshot())).convert("RGB").resize((216, 444), Image.Resampling.LANCZOS)
        time.sleep(max(0, start + 0.25 - time.monotonic()))
        stills.append((still, round(1000 * (time.monotonic() - start))))
    with path.open("wb") as file:
        write_gif(file, stills, [stills[0][0], stills[-1][0]])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--gif", type=Path, help="only record the README's animation, with a lamp's moving glare")
    if path := parser.parse_args().gif:
        frames = filmed(
            SECONDS * RATE,
            RATE,
            lambda second: np.add(LEFT, np.subtract(RIGHT, LEFT) * max(second - 2, 0) / 1.2).tolist(),
        )
        in_chromium(frames + filmed(SECONDS * RATE, RATE), lambda page: record(page, path))
        return
    frames = filmed(SECONDS * RATE, RATE)
    following(frames[::3])
    print(f"in Chromium: {in_chromium(frames, answers_a_second):.1f} answered frames a second")


if __name__ == "__main__":
    main()
