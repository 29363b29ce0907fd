"""The static site in Chromium at phone size, offline, beside CPython. `python -m tests.benchmarks --only site` runs it.

Each function yields rows for the benchmarks' table. `python -m tests.benchmarks.site CASES NAME...` runs only some.
"""

import re
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from kuromasu.options import Options
from kuromasu.source import from_bytes
from kuromasu.web import jobs
from kuromasu.web.jobs.query import parse
from tests.benchmarks import viewfinder
from tests.kuromasu.conftest import DEVICES, PATIENCE
from tests.kuromasu.web.player import bring, press, settled
from tests.support.finder import RATE, fake_camera
from tests.support.site import InstalledApp, built, send, send_again

SETS = {"screenshots": [], "photos": [], "ink-print": [], "in-progress": ["--check"]}
ON_THE_SITE = ["--command", shlex.join([sys.executable, "-m", "tests.benchmarks.site_command"])]
PHOTOS_TIMED, PHOTOS_HELD = 20, 30


@contextmanager
def phone(app, args=()):
    expect.set_options(timeout=PATIENCE)
    settings = DEVICES["phone"] | {"locale": "en-GB", "permissions": ["camera"]}
    with sync_playwright() as playwright, app.device(playwright.chromium, args, **settings) as device:
        yield device.new_page()


def chromium_processes():
    return [process for process in psutil.Process().children(recursive=True) if "chrom" in process.name()]


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def download(cases, app):
    megabytes = sum(map(len, built().values())) / 1e6
    yield f"the download: {megabytes:.1f} MB (at most 30)", megabytes <= 30


def accuracy(cases, app):
    for name, options in SETS.items():
        score = [sys.executable, cases / "score.py", cases / "cases" / name, *options]
        printed = [
            subprocess.run(words, stdout=subprocess.PIPE, text=True).stdout for words in (score + ON_THE_SITE, score)
        ]
        (right, total, wrong), (usual, _, _) = (
            map(int, re.search(r"(\d+)/(\d+) right .* (\d+) WRONG", text).groups()) for text in printed
        )
        text = f"{name}: {right} of {total} right, {wrong} WRONG; the command: {usual} (within one, and 0 WRONG)"
        yield text, right >= usual - 1 and not wrong


def speed(cases, app):
    """Both sides decode, read with both readers, and solve. Each has read other photos first."""
    photos = [file.read_bytes() for file in sorted((cases / "cases/photos").glob("*.jpg"))[: PHOTOS_TIMED + 3]]
    query, ours, usual = parse("", "solve", Options()), [], []
    with phone(app) as page:
        page.goto(app.url)
        for photo in photos:
            send(page, "play", "", photo)  # This only hands the photo to the page, which a phone need not do.
            processes = chromium_processes()
            start = cpu_seconds(processes)
            assert send_again(page, "solve").status == 200
            ours.append(cpu_seconds(processes) - start)
            start = cpu_seconds([psutil.Process()])
            list(jobs.run("records", from_bytes("photo", photo), query))
            usual.append(cpu_seconds([psutil.Process()]) - start)
    ours, usual = median(ours[-PHOTOS_TIMED:]), median(usual[-PHOTOS_TIMED:])
    yield f"a photo: {ours:.2f} CPU s; CPython: {usual:.2f}; {ours / usual:.1f} times (at most 4)", ours <= 4 * usual


def opening(cases, app):
    with phone(app) as page:
        start, before = time.perf_counter(), cpu_seconds(chromium_processes())
        page.goto(app.url)
        page.wait_for_selector("body.started")
        first_screen = time.perf_counter() - start
        press(page, "Try a sample", "Solve")
        settled(page, "solved")
        seconds, cpu = time.perf_counter() - start, cpu_seconds(chromium_processes()) - before
    yield (
        f"opening offline: the first screen in {first_screen:.1f} s, an answer in {seconds:.1f} s ({cpu:.1f} CPU s)",
        None,
    )


def memory(cases, app):
    """The resident memory of the tab's process, which has the page and its workers."""
    files = sorted((cases / "cases/photos").glob("*.jpg"))
    photos, sizes = [file.read_bytes() for file in files if min(Image.open(file).size) >= 3000], []
    with phone(app) as page, tempfile.TemporaryDirectory() as folder:
        page.goto(app.url)
        for number in range(PHOTOS_HELD):
            # Padding makes it a new file to the page.
            (file := Path(folder, f"{number}.jpg")).write_bytes(photos[number % len(photos)] + bytes(number))
            bring(page, file)
            press(page, "Solve")
            settled(page, "solved|uncertain")
            sizes.append(max(process.memory_info().rss for process in chromium_processes()) / 1e6)
    middle, end = median(sizes[10:20]), median(sizes[20:])
    text = f"photos of 12 megapixels: {middle:.0f} MB over the 11th to 20th, {end:.0f} over the last 10"
    yield f"{text}, {max(sizes):.0f} at most (under 700, and flat)", max(sizes) < 700 and end < 1.05 * middle


def following(cases, app):
    frames = [content for content, _ in viewfinder.filmed(viewfinder.SECONDS * RATE, RATE)]
    with tempfile.TemporaryDirectory() as folder, phone(app, fake_camera(Path(folder), frames)) as page:
        page.goto(app.url)
        viewfinder.point_and_solve(page)
        viewfinder.answers_a_second(page)  # The browser compiles the busiest code meanwhile.
        rate = viewfinder.answers_a_second(page)
    yield f"the viewfinder: {rate:.1f} answers a second (at least 15)", rate >= 15


MEASURES = {measure.__name__: measure for measure in (download, speed, opening, memory, following, accuracy)}


def rows(cases, names=MEASURES):
    with tempfile.TemporaryDirectory() as profile:
        app = InstalledApp(profile)
        for name in names:
            yield from MEASURES[name](cases, app)


if __name__ == "__main__":
    for text, _ in rows(Path(sys.argv[1]), sys.argv[2:] or MEASURES):
        print(text, flush=True)
