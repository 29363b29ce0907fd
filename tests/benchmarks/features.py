"""Times every feature on a small and a large input, through each interface, in CPU seconds.

    python -m tests.benchmarks.features [CASES] [--only WORD]

The command is a whole process. Python, the server and the static site are warm, so each job is timed on its second run.
"""

import argparse
import json
import os
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil

import kuromasu
from tests.benchmarks.load import serving
from tests.benchmarks.processes import KUROMASU, measure
from tests.benchmarks.site import chromium_processes, cpu_seconds, phone
from tests.support.site import InstalledApp, send, send_again

NOTES = {"fill": "r1c1-r2c3", "arrow": "r1c1-r4c4", "text": "Why is this shaded?"}
NOTE_WORDS = " ".join(f"--{name}={value.replace(' ', '_')}" for name, value in NOTES.items())


@dataclass(frozen=True)
class Feature:
    name: str
    inputs: str  # the kind
    words: str  # of the command. It runs in an empty folder.
    call: Callable[[Path], object] | None = None
    route: str | None = None


def saved(result, file_format, **look):
    result.save(BytesIO(), file_format, **look)


FEATURES = [
    Feature("solve", "picture", "solve --no-image", kuromasu.solve, "view"),
    Feature(
        "solve, drawn", "picture", "solve -o out.jpg", lambda p: saved(kuromasu.solve(p), "jpeg"), "picture?format=jpg"
    ),
    Feature(
        "solve, as PNG", "picture", "solve -o out.png", lambda p: saved(kuromasu.solve(p), "png"), "picture?format=png"
    ),
    Feature(
        "solve, as PDF", "picture", "solve -o out.pdf", lambda p: saved(kuromasu.solve(p), "pdf"), "picture?format=pdf"
    ),
    Feature(
        "solve, as SVG", "picture", "solve -o out.svg", lambda p: saved(kuromasu.solve(p), "svg"), "picture?format=svg"
    ),
    Feature("straight view", "picture", "solve --view straight -o out.jpg", None, "picture?view=straight&format=jpg"),
    Feature("Download", "picture", "", None, "download?part=puzzle%3D1"),
    Feature("check", "picture", "check", kuromasu.check, "check"),
    Feature("hint", "picture", "hint", kuromasu.hint, "hint"),
    Feature(
        "annotate",
        "picture",
        f"annotate {NOTE_WORDS} -o out.jpg",
        lambda path: saved(kuromasu.annotate(path, **NOTES), "jpeg"),
        "picture?command=annotate&format=jpg&" + "&".join(map("=".join, NOTES.items())),
    ),
    Feature(
        "walkthrough",
        "picture",
        "walkthrough -o out.gif",
        lambda p: saved(kuromasu.walkthrough(p), "gif"),
        "walkthrough",
    ),
    Feature("debug", "picture", "debug -o out", kuromasu.debug, "report"),
    Feature("solve a PDF", "document", "solve -o out.pdf", kuromasu.solve_all, "download?every=1"),
    Feature("key", "document", "key -o key.pdf"),
    Feature("typed", "text", "solve", kuromasu.solve, "view"),
    Feature("typed, drawn", "text", "solve -o out.png", lambda p: saved(kuromasu.solve(p), "png"), "picture"),
    Feature("every hint", "text", "hint --all", lambda path: kuromasu.hint(path, all_steps=True), "hint?all=1"),
    Feature("fixes", "misprint", "solve", kuromasu.solve, "solve"),
    Feature("workbook", "workbook", "solve", kuromasu.solve, "view"),
]


def inputs(cases, scratch):
    """Returns a small and a large input of each kind."""
    lines = (cases / "puzzles/published.jsonl").read_text(encoding="utf-8").splitlines()
    puzzles = sorted((" \n".join(json.loads(line)["clues"]) for line in lines), key=lambda text: len(text.split()))
    typed = {"text": [], "misprint": []}
    for size, text in (("small", puzzles[len(puzzles) // 3]), ("large", puzzles[-1])):
        for kind, content in (("text", text), ("misprint", text.replace(" 5 ", " 9 ", 1))):
            typed[kind].append(scratch / f"{kind}-{size}.txt")
            typed[kind][-1].write_text(content)
    named = {
        "picture": ("in-progress/range-04-10x10.png", "photos/photo-50.jpg"),
        "document": ("pages/range-01-single-11x11.pdf", "unlabelled/booklet-with-titles.pdf"),
        "workbook": ("workbooks/merged-1.xlsx", "workbooks/long-other-sheet-1.xlsx"),
    }
    return typed | {kind: [cases / "cases" / name for name in names] for kind, names in named.items()}


def by_command(words, path, scratch):
    (folder := scratch / "out").mkdir()
    os.chdir(folder)
    command, *rest = words.split()
    seconds = measure([KUROMASU, command, path, *rest], (0, 1), cpu=True).seconds
    os.chdir(scratch)
    shutil.rmtree(folder)
    return seconds


def warm(job, process, *, descendants=True):
    """The CPU seconds of the job's second run. Children count once they have ended, or with `descendants`."""

    def spent():
        return cpu_seconds([process, *(process.children(recursive=True) if descendants else ())])

    job()
    time.sleep(0.05)  # A worker may still be tidying up.
    before = spent()
    job()
    return spent() - before


def on_the_site(page, route, path):
    """Returns None for a feature that the site does not have."""
    name, _, query = route.partition("?")
    if (reply := send(page, name, query, path.read_bytes())).status != 200:
        assert name == "report" or path.suffix == ".xlsx", reply
        return None
    processes = chromium_processes()
    before = cpu_seconds(processes)
    send_again(page, name, query)
    return cpu_seconds(processes) - before


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--only", nargs="+", help="the features whose names hold one of these words")
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-1:])
    with (
        TemporaryDirectory() as folder,
        serving("1") as (url, server),
        phone(app := InstalledApp(Path(folder, "profile"))) as page,
    ):
        page.goto(app.url)
        files, client = inputs(options.cases.resolve(), Path(folder)), httpx.Client(timeout=600, trust_env=False)

        def times(feature, path):
            def post():
                client.post(f"{url}/api/{feature.route}", content=path.read_bytes()).raise_for_status()

            yield feature.words and by_command(feature.words, path, Path(folder))
            yield feature.call and warm(lambda: feature.call(path), psutil.Process(), descendants=False)
            yield feature.route and warm(post, server)
            yield feature.route and on_the_site(page, feature.route, path)

        print(
            f"{'':16}"
            + "".join(f"{size + ': command':>16}{'Python':>8}{'server':>8}{'site':>8}" for size in ("small", "large"))
        )
        for feature in FEATURES:
            if not options.only or any(word in feature.name for word in options.only):
                shown = (
                    f"{one:.2f}" if isinstance(one, float) else ""
                    for path in files[feature.inputs]
                    for one in times(feature, path)
                )
                print(f"{feature.name:16}" + ("{:>16}{:>8}{:>8}{:>8}" * 2).format(*shown), flush=True)


if __name__ == "__main__":
    main()
