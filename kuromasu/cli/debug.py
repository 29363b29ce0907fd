"""debug: write the report, and print what it adds up to."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kuromasu.cli import arguments
from kuromasu.cli.inputs import gather
from kuromasu.cli.progress import Progress
from kuromasu.cli.settling import settling_command
from kuromasu.cli.terminal import complain, harmless
from kuromasu.errors import OutputError, UsageError
from kuromasu.messages import say, system_reason, word
from kuromasu.options import Options
from kuromasu.result import Result

if TYPE_CHECKING:
    from kuromasu.report.case import Summary
    from kuromasu.report.totals import Totals


def add_arguments(parser: ArgumentParser, lang: str) -> None:
    arguments.add_inputs(parser, lang)
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help=say(lang, "help.debug.output"))
    parser.add_argument("--save-label", action="store_true", help=say(lang, "help.debug.save-label"))
    parser.add_argument("--json", action="store_true", help=say(lang, "help.debug.json"))
    arguments.add_options(parser, lang)


def run(args: Namespace) -> int:
    options, processes = arguments.options_from(args), arguments.jobs_from(args)
    if args.output in ("", "-"):
        raise UsageError("report-needs-folder")
    root, lang = Path(args.output), options.lang
    inputs = gather(args.inputs, clipboard=args.clipboard, lang=lang)

    from kuromasu.report import folder
    from kuromasu.report.builder import ReportBuilder
    from kuromasu.report.render import overview_page
    from kuromasu.report.run import report_on
    from kuromasu.report.totals import Totals

    case_folders = folder.case_folders(root, [found.stem for found in inputs], (found.name for found in inputs))
    cases = [
        (
            ReportBuilder(
                found.name, found.load, options, case_folder.store, partial(_settling, options), args.save_label
            ),
            case_folder,
        )
        for found, case_folder in zip(inputs, case_folders, strict=True)
    ]
    with closing(Progress(len(cases), lang)) as progress:
        summaries = report_on(cases, processes, progress.advance)
    totals = Totals()
    for summary in summaries:
        totals.add(summary.totals)
    if len(summaries) > 1 or not summaries[0].address:
        folder.write(root / folder.INDEX, overview_page(summaries, totals, lang))

    lines = list(_told(summaries, totals, lang))
    for found, summary in zip(inputs, summaries, strict=True):
        lines += _save_label(root / f"{found.stem}.json", summary, lang)
    lines.append(say(lang, "report.written", path=root / folder.INDEX))
    _print(summaries, lines, lang, as_json=args.json)
    return 2 if any(summary.errors for summary in summaries) else int(any(summary.failed for summary in summaries))


def _settling(options: Options, result: Result, alone: bool) -> str:
    return settling_command(result, "solve", options, None, alone=alone)[1]


def _told(summaries: Sequence[Summary], totals: Totals, lang: str) -> Iterator[str]:
    for summary in summaries:
        if summary.failed and summary.stage and not summary.errors:
            standing, stage = say(lang, f"report.standing.{summary.standing}"), f"report.stage.{summary.stage}"
            yield f"{summary.name}: {standing} ({say(lang, stage)}). {word(summary.text, lang)}"
    rows = [(word(heading, lang), word(figures, lang)) for heading, figures in totals.rows()]
    width = max(len(heading) for heading, _ in rows)
    yield from (f"{heading:{width}}  {figures.replace('→', '->')}" for heading, figures in rows)


def _save_label(path: Path, summary: Summary, lang: str) -> list[str]:
    if summary.label is None:
        return []
    try:
        with open(path, "x", encoding="utf-8") as file:
            file.write(summary.label)
    except FileExistsError:
        return [say(lang, "report.label.kept", path=path)]
    except OSError as error:
        summary.errors.append(OutputError("unwritable", name=path, reason=system_reason(error)).text)
        return []
    return [say(lang, "report.label.unsure" if summary.label_in_doubt else "report.label.saved", path=path)]


def _print(summaries: Sequence[Summary], lines: Sequence[str], lang: str, *, as_json: bool) -> None:
    for warning in {word(summary.warning, lang) for summary in summaries if summary.warning}:
        complain(warning)
    for summary in summaries:
        for record in summary.records if as_json else ():
            print(json.dumps(record))
        for error in summary.errors:
            complain(word(error, lang), summary.name)
    print(*map(harmless, lines), sep="\n", file=sys.stderr if as_json else sys.stdout)
