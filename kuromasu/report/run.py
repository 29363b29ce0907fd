"""Reports on many inputs in parallel, and writes each report to its own folder."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from kuromasu.errors import KuromasuError
from kuromasu.evaluate.compare import changed
from kuromasu.evaluate.summary import Summary
from kuromasu.output.files import remove_unfinished
from kuromasu.report.builder import ReportBuilder
from kuromasu.report.folder import INDEX, CaseFolder
from kuromasu.report.render import case_page
from kuromasu.result import bare_result
from kuromasu.workers.pool import Job, in_order
from kuromasu.workers.worker import once


def report_on(
    cases: Sequence[tuple[ReportBuilder, CaseFolder]], processes: int, advance: Callable[[], None]
) -> list[Summary]:
    """Each case comes with its folder. `advance` is called after each."""
    summaries: list[Summary] = []
    jobs = [Job(once(partial(_write, *case)), clean_up=partial(remove_unfinished, str(case[1].path))) for case in cases]
    with closing(in_order(jobs, processes)) as outputs:
        for (builder, _), output in zip(cases, outputs, strict=True):
            try:
                summaries += list(output)
            except KuromasuError as error:
                summaries.append(_failed_summary(builder, error))
            advance()
    return summaries


def _write(builder: ReportBuilder, folder: CaseFolder) -> Summary:
    folder.clear()
    case = replace(builder).run()  # It is copied, so that the caller's builder keeps no pixels.
    case.summary.address = folder.address
    change = changed(case.summary.earlier, case.summary) if case.summary.earlier else None
    folder.write_page(case_page(case, builder.options.lang, change, overview=None if folder.alone else f"../{INDEX}"))
    return case.summary


def _failed_summary(builder: ReportBuilder, error: KuromasuError) -> Summary:
    record = bare_result(builder.name, "error", error.text, builder.options.lang).record()
    summary = Summary(builder.name, "error", text=error.text, records=[record], errors=[error.text])
    summary.claims.append({"status": "error"})
    summary.totals.statuses["error"] += 1
    summary.totals.files["failed"] += 1
    return summary
