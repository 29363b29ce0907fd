"""Reports on many inputs, side by side, each written to its shelf."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import anyio

from kuromasu.errors import KuromasuError, OutputError
from kuromasu.pipeline.workers import Workers
from kuromasu.report.case import Summary
from kuromasu.report.folder import INDEX, Shelf
from kuromasu.report.render import case_page
from kuromasu.report.study import Study
from kuromasu.result import Result

Job = tuple[Study, Shelf]


def report_on(jobs: Sequence[Job], processes: int, advance: Callable[[], None]) -> list[Summary]:
    """In the order of the jobs. `advance` is called as each ends."""
    if min(processes, len(jobs)) > 1:
        return anyio.run(_in_workers, jobs, processes, advance)
    summaries = []
    for study, shelf in jobs:
        try:
            summaries.append(_write(study, shelf))
        except OutputError as error:
            summaries.append(_lost(study, error))
        advance()
    return summaries


async def _in_workers(jobs: Sequence[Job], processes: int, advance: Callable[[], None]) -> list[Summary]:
    workers, summaries = Workers(processes), dict[int, Summary]()

    async def do(index: int, study: Study, shelf: Shelf) -> None:
        try:
            summaries[index] = await workers.call(partial(_write, study, shelf))
        except KuromasuError as error:
            summaries[index] = _lost(study, error)
        advance()

    try:
        async with anyio.create_task_group() as group:
            for index, job in enumerate(jobs):
                group.start_soon(do, index, *job)
    finally:
        workers.close()
    return [summaries[index] for index in range(len(jobs))]


def _write(study: Study, shelf: Shelf) -> Summary:
    shelf.clear()
    case = replace(study).run()  # a copy, so that the caller's holds on to no pixels
    shelf.write_page(case_page(case, study.options.lang, overview=None if shelf.alone else f"../{INDEX}"))
    case.summary.address = shelf.address
    return case.summary


def _lost(study: Study, error: KuromasuError) -> Summary:
    message = error.message(study.options.lang)
    record = Result(input=study.name, status="error", message=message).record()
    summary = Summary(study.name, "error", text=message, records=[record], errors=[message])
    summary.totals.statuses["error"] += 1
    return summary
