"""Eight clients send a hundred photos to a server on loopback. Each must get its own answer, or a 503.

    python -m tests.benchmarks.load [FOLDER] [--jobs N] [--photos N]

FOLDER holds labelled JPEG photos. A client that is turned away waits and sends its photo again, so all are answered.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median

import httpx
import psutil

CLIENTS = 8
MOST_TRIES = 120
LEVEL = 1.1  # the last third's peak of memory, against the peak before it


def send(client: httpx.Client, number: int, photo: Path) -> Counter[str]:
    answers = [puzzle.get("solution") for puzzle in json.loads(photo.with_suffix(".json").read_bytes())["puzzles"]]
    for refusals in range(MOST_TRIES):
        reply = client.post("/api/solve", params={"name": number}, content=photo.read_bytes())
        if reply.status_code != 503:
            return Counter({grade(reply, str(number), answers): 1, "503": refusals})
        time.sleep(float(reply.headers["retry-after"]))
    return Counter({"failed": 1, "503": MOST_TRIES})


def grade(reply: httpx.Response, name: str, answers: list[object]) -> str:
    if reply.status_code != 200:
        return "failed"
    solutions = [record["solution"] for record in reply.json() if record["status"] == "solved"]
    if any(record["input"] != name for record in reply.json()) or any(found not in answers for found in solutions):
        return "wrong"
    return "right" if solutions else "unsolved"


def megabytes(server: psutil.Process) -> float:
    """Of the server and its workers."""
    total = 0
    for process in (server, *server.children()):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


def load(url: str, server: psutil.Process, photos: list[Path]) -> bool:
    peaks, waits, start = [0.0] * 3, [], time.perf_counter()
    with httpx.Client(base_url=url, timeout=300, trust_env=False) as client, ThreadPoolExecutor(CLIENTS) as clients:
        client.get("/")
        sent = [clients.submit(partial(send, client, *numbered)) for numbered in enumerate(photos)]
        while (done := sum(future.done() for future in sent)) < len(sent):
            third = 3 * done // len(sent)
            peaks[third] = max(peaks[third], megabytes(server))
            waits.append(client.get("/").raise_for_status().elapsed.total_seconds())
            time.sleep(0.1)
    tally = sum((future.result() for future in sent), Counter[str]())
    counts = ", ".join(f"{tally[kind]} {kind}" for kind in ("right", "unsolved", "wrong", "failed"))
    print(f"{len(photos)} photos in {time.perf_counter() - start:.1f} s: {counts}; {tally['503']} replies of 503")
    print(f"peak memory in each third of the run: {', '.join(f'{peak:.0f}' for peak in peaks)} MB")
    print(f"the page meanwhile: median {1000 * median(waits):.0f} ms, slowest {1000 * max(waits):.0f} ms")
    return tally["right"] == len(photos) and peaks[2] <= LEVEL * max(peaks[:2])


@contextmanager
def serving(jobs: str) -> Iterator[tuple[str, psutil.Process]]:
    words = [sys.executable, "-m", "kuromasu", "serve", "--port", "0", "--jobs", jobs]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0], psutil.Process(server.pid)
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("samples"))
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--photos", type=int, default=100)
    args = parser.parse_args()
    photos = [photo for photo in sorted(args.folder.glob("*.jpg")) if photo.with_suffix(".json").exists()]
    if not photos:
        sys.exit(f"There are no labelled photos in {args.folder}.")
    with serving(args.jobs) as (url, server):
        met = load(url, server, [photos[n % len(photos)] for n in range(args.photos)])
    sys.exit(not met)


if __name__ == "__main__":
    main()
