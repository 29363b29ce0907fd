"""Each comparison side by side, with its ratio and its target. Run it on an idle Linux machine.

    python -m tests.benchmarks [CASES] [--only NAME...]

CASES holds cases/, puzzles/ and floor.py. A comparison whose cases are absent is skipped. Both sides of every ratio
are held to the same one core, but for the second side of `jobs`. On a busy machine, set CPU_TIME=1: whole processes
are then timed by the CPU that they use, and `jobs` is skipped.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from tests.benchmarks.processes import CPU_TIME, KUROMASU, measure, side_by_side

Row = tuple[str, bool | None]  # what was measured, and whether that meets its target
ROOT = Path(__file__).parents[2]
SOME_UNSOLVED = (0, 1)
CORES = sorted(os.sched_getaffinity(0))
SAVE_STILL = "import kuromasu, sys; open(sys.argv[2], 'wb').write(kuromasu.read(sys.argv[1]).drawing.source.content)"


class AbsentError(Exception):
    pass


def present(path: Path) -> Path:
    if not path.exists():
        raise AbsentError(f"there is no {path}")
    return path


def solver(cases: Path, scratch: Path) -> Iterator[Row]:
    script, puzzles = Path(__file__).with_name("solver_speed.py"), present(cases / "puzzles/published.jsonl")
    python = present(ROOT / "build/puzzlekit/bin/python")  # `make bench` makes it
    done = subprocess.run([python, script, puzzles, "--need", "70"], env=os.environ | {"PYTHONPATH": str(ROOT)})
    yield "the published puzzles, against puzzlekit (at least 70 times as fast)", done.returncode == 0


def start(cases: Path, scratch: Path) -> Iterator[Row]:
    commands = [KUROMASU, "solve", scratch / "typed.txt"], [KUROMASU, "--help"], [sys.executable, "-c", "import cv2"]
    *ours, cv2 = side_by_side(*commands, runs=15)
    for name, cost in zip(("a typed 10 x 10", "--help"), ours, strict=True):
        ratio = cost.seconds / cv2.seconds
        yield f"{name}: {cost}; import cv2: {cv2}; {ratio:.2f} of its time (under 1)", ratio < 1


def photo(cases: Path, scratch: Path) -> Iterator[Row]:
    """The first photo is the one that the code was profiled on. The rest are the other 12-megapixel ones."""
    others = (*(f"photos/photo-{number:02}" for number in (5, 50, 61, 66, 70, 78)), "pencil/pencil-16")
    for name, runs, target in (("photos/photo-08", 9, 1.2), *((name, 5, 1.35) for name in others)):
        picture, out = present(cases / f"cases/{name}.jpg"), scratch / "out.jpg"
        commands = (
            [KUROMASU, "solve", picture, "-o", out, "--overwrite"],
            [sys.executable, present(cases / "floor.py"), picture, out],
        )
        ours, floor = side_by_side(*commands, runs=runs)
        ratio = ours.seconds / floor.seconds
        met = ratio <= target and ours.megabytes < 300
        yield f"{picture.name}: {ours}; the floor: {floor}; {ratio:.2f} times (at most {target}, under 300 MB)", met


def walkthrough(cases: Path, scratch: Path) -> Iterator[Row]:
    picture, gif = present(cases / "cases/photos/photo-78.jpg"), scratch / "steps.gif"  # a 10 x 10, in 12 megapixels
    commands = (
        [KUROMASU, "walkthrough", picture, "-o", gif, "--overwrite"],
        [KUROMASU, "solve", picture, "-o", scratch / "out.jpg", "--overwrite"],
    )
    ours, solving = side_by_side(*commands, runs=5)
    ratio, megabytes = ours.seconds / solving.seconds, gif.stat().st_size / 1e6
    yield f"a 10 x 10 as a GIF: {ours}; solve: {solving}; {ratio:.1f} times its time (under 5)", ratio < 5
    yield f"the GIF: {megabytes:.1f} MB (under 5)", megabytes < 5


def recipe(cases: Path, scratch: Path) -> Iterator[Row]:
    photos = present(cases / "cases/photos")
    solve = [KUROMASU, "solve", photos, "--jobs", 1, "-o", f"{scratch}/", "--overwrite"]
    ours, alone = side_by_side(solve, [*solve, "--reader", "network"], runs=3, allowed=SOME_UNSOLVED)
    ratio = ours.seconds / alone.seconds
    yield f"the photos: {ours}; without Tesseract: {alone}; {ratio:.2f} times (at most 1.3)", ratio <= 1.3
    usual = float(subprocess.check_output([sys.executable, "-m", "tests.benchmarks.recipe", photos]))
    ratio = usual / ours.seconds
    yield f"a Tesseract call for each clue: {usual:.1f} s; {ratio:.1f} times as fast (at least 10)", ratio >= 10


def witness(cases: Path, scratch: Path) -> Iterator[Row]:
    solve = [KUROMASU, "solve", present(cases / "cases/pages/range-03-six-up-two-pages.pdf"), "-o", f"{scratch}/"]
    both, alone = side_by_side(solve, [*solve, "--reader", "network"], runs=7)
    ratio = both.seconds / alone.seconds
    yield f"12 puzzles in a PDF: {both}; without Tesseract: {alone}; {ratio:.2f} times (at most 1.4)", ratio <= 1.4


def tap(cases: Path, scratch: Path) -> Iterator[Row]:
    done = subprocess.run([sys.executable, "-m", "tests.benchmarks.tap"], cwd=ROOT)
    yield "a tap on the web page, against the first reading (at most a fifth of its time)", done.returncode == 0


def frame(cases: Path, scratch: Path) -> Iterator[Row]:
    pythons = sys.executable, present(ROOT / "build/release/bin/python")  # `make bench` makes it
    script = [Path(__file__).with_name("frame.py"), *sorted(ROOT.glob("samples/photo*.jpg"))]
    rounds = [[float(subprocess.check_output([python, "-I", *script])) for python in pythons] for _ in range(3)]
    now, then = map(median, zip(*rounds, strict=True))
    ratio = then / now
    yield f"960 x 720: {now:.3f} s; the first release: {then:.3f} s; {ratio:.2f} times as fast (at least 2)", ratio >= 2


def question(cases: Path, scratch: Path) -> Iterator[Row]:
    puzzles = present(cases / "puzzles/published.jsonl")
    printed = subprocess.check_output([sys.executable, "-m", "tests.benchmarks.question", puzzles], cwd=ROOT)
    choosing, share = map(float, printed.split())
    yield f"choosing one on a 17 x 17 with six clues covered: at most {choosing:.3f} s (under 0.2)", choosing < 0.2
    yield f"an answer: {share:.2f} of the first reading's time (at most 0.2)", share <= 0.2


def video(cases: Path, scratch: Path) -> Iterator[Row]:
    measure([sys.executable, "-m", "tests.benchmarks.inputs", scratch, "video"])
    films = dict.fromkeys([scratch / "steady-20-seconds.mp4", *sorted(cases.glob("cases/videos/steady-*.m*"))], 3)
    for film, target in (films | dict.fromkeys(cases.glob("cases/heavy/still-for-1000-frames.gif"), 5)).items():
        still = scratch / f"{film.stem}.{'png' if film.suffix == '.gif' else 'jpg'}"
        measure([sys.executable, "-c", SAVE_STILL, film, still])
        ours, photo = side_by_side(_solving(film, scratch), _solving(still), runs=3, allowed=SOME_UNSOLVED)
        ratio = ours.seconds / photo.seconds
        yield f"{film.name}: {ours}; one frame: {photo}; {ratio:.1f} times (at most {target})", ratio <= target


def features(cases: Path, scratch: Path) -> Iterator[Row]:
    subprocess.run([sys.executable, "-m", "tests.benchmarks.features", present(cases / "cases").parent], check=True)
    yield "every feature through each interface is in the table above", None


def jobs(cases: Path, scratch: Path) -> Iterator[Row]:
    solve = [KUROMASU, "solve", present(cases / "cases/photos"), "-o", f"{scratch}/", "--jobs"]
    if not shutil.which("taskset") or len(CORES) < 2 or CPU_TIME:
        raise AbsentError("it needs taskset and two idle cores")
    pinned = [*solve, 1], ["taskset", "-c", f"{CORES[0]},{CORES[1]}", *solve, 2]
    one, two = side_by_side(*pinned, runs=1, allowed=SOME_UNSOLVED)
    ratio = one.seconds / two.seconds
    yield f"the photos on one core: {one}; on two: {two}; {ratio:.2f} times as fast (at least 1.8)", ratio >= 1.8


def pages(cases: Path, scratch: Path) -> Iterator[Row]:
    few, many = side_by_side(*(_solving(scratch / f"pages-{count}.pdf") for count in (4, 40)), runs=1)
    ratio = many.seconds / few.seconds
    yield f"4 pages: {few}; 40 pages: {many}; {ratio:.1f} times as long (at most 11)", ratio <= 11


def pixels(cases: Path, scratch: Path) -> Iterator[Row]:
    costs = side_by_side(*(_solving(scratch / f"pixels-{size}.jpg") for size in (2, 20, 200)), runs=3)
    for size, before, cost in zip((20, 200), costs, costs[1:], strict=False):
        growth = (
            f"{cost.seconds / before.seconds:.1f} times the time, {cost.megabytes / before.megabytes:.1f} the memory"
        )
        yield f"{size // 10} megapixels: {before}; {size}: {cost}; {growth}", None
    yield f"200 megapixels in colour: {costs[-1].megabytes:.0f} MB (under 1500)", costs[-1].megabytes < 1500


def cells(cases: Path, scratch: Path) -> Iterator[Row]:
    """The published puzzles nearest to 140 and to 1,400 cells, typed and as pictures."""
    lines = present(cases / "puzzles/published.jsonl").read_text(encoding="utf-8").splitlines()
    puzzles = {len(text.split()): text for text in ("\n".join(json.loads(line)["clues"]) for line in lines)}
    counts = [min(puzzles, key=lambda count: abs(count - wanted)) for wanted in (140, 1400)]
    for count in counts:
        (scratch / f"cells-{count}.txt").write_text(puzzles[count])
        measure([KUROMASU, "read", scratch / f"cells-{count}.txt", "-o", scratch / f"cells-{count}.png"])
    for kind in ("txt", "png"):
        few, many = side_by_side(
            *([KUROMASU, "solve", "--no-image", scratch / f"cells-{n}.{kind}"] for n in counts), runs=3
        )
        yield (
            f"{kind}, {counts[0]} cells: {few}; {counts[1]}: {many}; {many.seconds / few.seconds:.1f} times as long",
            None,
        )


def site(cases: Path, scratch: Path) -> Iterator[Row]:
    from tests.benchmarks.site import rows  # It loads OpenCV, which must first see that it has one core.

    present(cases / "cases/photos")
    yield from rows(cases)


def _solving(path: Path, folder: Path | None = None) -> list[object]:
    return [KUROMASU, "solve", path, "-o", f"{folder or path.parent}/"]


EACH = (
    start,
    photo,
    frame,
    witness,
    tap,
    question,
    video,
    walkthrough,
    pages,
    pixels,
    cells,
    jobs,
    recipe,
    solver,
    features,
    site,
)
COMPARISONS: dict[str, Callable[[Path, Path], Iterator[Row]]] = {compare.__name__: compare for compare in EACH}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--only", nargs="+", choices=COMPARISONS, default=list(COMPARISONS))
    args, missed = parser.parse_args(), False
    os.sched_setaffinity(0, CORES[:1])
    with tempfile.TemporaryDirectory() as scratch:
        measure([sys.executable, "-m", "tests.benchmarks.inputs", scratch])
        for name in args.only:
            try:
                for text, met in COMPARISONS[name](args.cases, Path(scratch)):
                    print(f"{name:11} {'' if met is None else 'met' if met else 'MISSED':6} {text}", flush=True)
                    missed = missed or met is False
            except AbsentError as reason:
                print(f"{name:11} skipped: {reason}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
