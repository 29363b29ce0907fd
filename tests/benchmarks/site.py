"""The static site in Chromium at phone size, offline, beside CPython. `python -m tests.benchmarks --only site` runs it.

Each function yields rows for the benchmarks' table. `python -m tests.benchmarks.site CASES NAME...` runs only some.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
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
from tests.kuromasu.conftest import DEVICES, NO_BACKGROUND_NETWORKING, PATIENCE, chromium_on_path
from tests.kuromasu.web.player import press, settled
from tests.support.finder import RATE, fake_camera
from tests.support.site import InstalledApp, built, hosting, send, send_again

SETS = {"screenshots": [], "photos": [], "ink-print": [], "in-progress": ["--check"]}
ON_THE_SITE = ["--command", shlex.join([sys.executable, "-m", "tests.benchmarks.site_command"])]
PHOTOS_TIMED, PHOTOS_HELD = 20, 30
# Opens and solves each of the host's photos in turn, as a user would. It returns before that has begun.
SOLVE_EACH = """(names) => void setTimeout(async () => {
    const until = async (selector) => {
        do await new Promise((resume) => setTimeout(resume, 100));
        while (!document.querySelector(selector));
    };
    await until("body.started");
    for (const name of names) {
        const [files, input] = [new DataTransfer(), document.getElementById("chosen-file")];
        files.items.add(new File([await (await fetch(name)).blob()], name));
        input.files = files.files;
        input.dispatchEvent(new Event("change"));
        await until("[data-screen=loading]");
        await until("[aria-busy=false][data-screen=work]");
        document.querySelector("[data-command=solve]").click();
        await until("[aria-busy=false] #play-area:not([data-status=read])");
    }
    await fetch("end");
})"""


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
    """The memory footprint of the tab's process, which has the page and its workers, on a first visit.

    That is its private memory, as in Chromium's task manager. Its resident set also has the browser's own code, and a
    cache of decoded pictures that the browser may discard.

    While Playwright is attached, Chromium keeps a copy of every reply. So it only starts the work, and then leaves.
    """
    files = [file for file in sorted((cases / "cases/photos").glob("*.jpg")) if min(Image.open(file).size) >= 3000]
    # Padding makes each a new file to the page.
    photos = {f"{number}.jpg": files[number % len(files)].read_bytes() + bytes(number) for number in range(PHOTOS_HELD)}
    sizes, resident, has_ended = [], [], threading.Event()

    def take_note(path):
        if path in photos or path == "end":
            tab = max((process.memory_info() for process in chromium_processes()), key=lambda one: one.rss)
            sizes.append((tab.rss - tab.shared) / 1e6)
            resident.append(tab.rss / 1e6)
        if path == "end":
            has_ended.set()
        return True

    with hosting(built() | photos | {"end": b""}) as host, plain_chromium() as address:
        host.before_sending = take_note
        with sync_playwright() as playwright:
            (page,) = playwright.chromium.connect_over_cdp(address).contexts[0].pages
            page.goto(host.url)
            page.evaluate(SOLVE_EACH, list(photos))
        assert has_ended.wait(PHOTOS_HELD * PATIENCE / 1000)
    middle, end, most = median(sizes[11:21]), median(sizes[21:]), max(sizes[1:])
    text = f"after photos of 12 megapixels: {middle:.0f} MB for the 11th to 20th, {end:.0f} for the last 10"
    yield f"{text}, {most:.0f} at most (under 700, and flat)", most < 700 and end < 1.05 * middle
    yield f"its resident set: {resident[1]:.0f} MB after the first photo, {resident[-1]:.0f} after the last", None


@contextmanager
def plain_chromium():
    """A browser that outlives Playwright's connection to it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={profile}", "--window-size=360,740"]
        options += ["--no-sandbox"] * (os.geteuid() == 0)
        words = [chromium_on_path(), *NO_BACKGROUND_NETWORKING, *options, "about:blank"]
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as browser:
            try:
                yield next(found[0] for line in browser.stderr if (found := re.search(r"ws://\S+", line)))
            finally:
                browser.terminate()


def following(cases, app):
    frames = [content for content, _ in viewfinder.filmed(viewfinder.SECONDS * RATE, RATE)]
    with tempfile.TemporaryDirectory() as folder, phone(app, fake_camera(Path(folder), frames)) as page:
        page.goto(app.url)
        viewfinder.point_and_solve(page)
        for _ in range(3):  # The browser compiles the busiest code meanwhile.
            viewfinder.answers_a_second(page)
        processes = chromium_processes()
        start, rate = cpu_seconds(processes), viewfinder.answers_a_second(page)
        cost = (cpu_seconds(processes) - start) / (rate * 2 * viewfinder.SECONDS)
    yield f"the viewfinder: {rate:.1f} answers a second (at least 15), for {cost:.3f} CPU s each", rate >= 15


MEASURES = {measure.__name__: measure for measure in (download, speed, opening, memory, following, accuracy)}


def rows(cases, names=MEASURES):
    with tempfile.TemporaryDirectory() as profile:
        app = InstalledApp(profile)
        for name in names:
            yield from MEASURES[name](cases, app)


if __name__ == "__main__":
    for text, _ in rows(Path(sys.argv[1]), sys.argv[2:] or MEASURES):
        print(text, flush=True)
