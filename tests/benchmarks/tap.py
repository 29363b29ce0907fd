"""Tapping a cell on the web page, until the new result, against the first reading of that photo.

Both are timed within the page, in Chromium at a phone's size: from the choice of the file, or from the tap on a cell,
until the result has been drawn. The server is warm, and on loopback. Exits with 1 if the target is missed.
"""

import argparse
import re
import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from tests.benchmarks.load import serving
from tests.kuromasu.conftest import DEVICES, NO_BACKGROUND_NETWORKING, chromium_on_path

TARGET = 1 / 5
COMMANDS = ("read", "check", "solve")  # Under `read` a tap is a move. Under the others, it is a correction.
STOPWATCH = """(type) => {
    window.took = new Promise((resolve) => addEventListener(type, () => {
        const start = performance.now();
        new MutationObserver((_, observer) => {
            if (document.body.ariaBusy === "true") return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
        }).observe(document.body, {attributeFilter: ["aria-busy"]});
    }, {capture: true, once: true}));
}"""


def first_reading(page: Page, url: str, photo: Path) -> float:
    page.goto(url)
    page.wait_for_selector("body.started")
    page.evaluate(STOPWATCH, "change")
    page.set_input_files("#chosen-file", photo)
    return float(page.evaluate("took"))


def tap(page: Page, command: str, number: int) -> float:
    """Changes the mark of a cell that has no clue."""
    cell = page.get_by_role("gridcell", name=re.compile(": (Empty|Unshaded|Shaded)")).nth(number)
    if command == "read":
        page.evaluate(STOPWATCH, "pointerup")
        cell.click()  # A finger would first zoom in on a large grid.
    else:
        cell.press("e")
        page.evaluate(STOPWATCH, "submit")
        page.locator('#marks [aria-pressed="false"]').last.click()
    return float(page.evaluate("took"))


def taps(page: Page, command: str, count: int) -> float:
    if command != "read":
        page.click(f"[data-command={command}]")
        page.wait_for_selector(f"[aria-busy=false] [data-command={command}][aria-pressed=true]")
    return median(tap(page, command, number) for number in range(count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", nargs="*", type=Path, default=sorted(Path("samples").glob("photo*.jpg")))
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    shares = []
    with serving("1") as (url, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_on_path(), args=NO_BACKGROUND_NETWORKING)
        for photo in args.photos:
            readings, medians = [], {}
            for run in range(args.runs + 1):  # the first warms the worker. A new context has no saved puzzle
                with browser.new_context(**DEVICES["phone"], locale="en-GB", reduced_motion="reduce") as device:
                    readings.append(first_reading(page := device.new_page(), url, photo))
                    if run == args.runs and page.locator(".cell").count():
                        medians = {command: taps(page, command, args.runs) for command in COMMANDS}
                        status = page.locator("#play-area").get_attribute("data-status")
            if not medians:
                sys.exit(f"No grid was found in {photo}.")
            reading = median(readings[1:])
            shares.append(max(medians.values()) / reading)
            each = ", ".join(f"{command} {1000 * seconds:.0f}" for command, seconds in medians.items())
            print(f"{photo.name} ({status}): first reading {1000 * reading:.0f} ms; a tap: {each} ms; {shares[-1]:.2f}")
    print(f"A tap takes at most {max(shares):.2f} of the first reading; the target is {TARGET:.2f}.")
    sys.exit(max(shares) > TARGET)


if __name__ == "__main__":
    main()
