"""Divides a command's tasks into jobs for the workers."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from kuromasu.cli.work import Event, Task, work, work_on_each
from kuromasu.output.files import remove_unfinished
from kuromasu.workers.pool import Bundle, Job
from vision.io.formats import PAGED_FORMATS, VIDEO_EXTENSIONS

MOST_BUNDLED = 12


def jobs_for(tasks: Sequence[Task], processes: int) -> list[Job[Event] | Bundle[Event]]:
    """Neighbouring pictures are bundled, so that they share one run of Tesseract."""
    jobs: list[Job[Event] | Bundle[Event]] = []
    for are_pictures, neighbours in groupby(tasks, _is_a_picture):
        run = list(neighbours)
        for some in _bundled(run, processes) if are_pictures else ([task] for task in run):
            parts = [
                Job(partial(work, t), partial(remove_unfinished, t.target.name) if t.target else None) for t in some
            ]
            jobs.append(Bundle(parts, partial(work_on_each, some)) if len(some) > 1 else parts[0])
    return jobs


def _is_a_picture(task: Task) -> bool:
    """A document or a video may take long, and its results are printed as they come."""
    return not task.shots and task.input.format() not in (None, *PAGED_FORMATS, *VIDEO_EXTENSIONS)


def _bundled(tasks: list[Task], processes: int) -> Iterator[list[Task]]:
    """Bundles start small, so that the first result comes at once, and end small, so that no worker is left idle."""
    done = 0
    while done < len(tasks):
        left = len(tasks) - done
        size = max(1, min(done // processes + 1, left // (2 * processes - 1), MOST_BUNDLED))
        yield tasks[done : done + size]
        done += size
