"""The `debug` command writes the report, and prints its totals."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from kuromasu.cli import arguments
from kuromasu.cli.inputs import gather
from kuromasu.cli.label_files import keep_label
from kuromasu.cli.progress import Progress
from kuromasu.cli.targets import guard_for
from kuromasu.cli.terminal import escaped, print_error
from kuromasu.errors import UsageError
from kuromasu.evaluate import compare
from kuromasu.evaluate.compare import Comparison
from kuromasu.evaluate.summary import SUMMARY, Summary, entries_in, summary_text
from kuromasu.evaluate.totals import Totals
from kuromasu.messages import Text, say, word
from kuromasu.report import folder
from kuromasu.report.builder import ReportBuilder
from kuromasu.report.render import overview_page
from kuromasu.report.run import report_on


def add_arguments(parser: ArgumentParser, lang: str) -> None:
    arguments.add_inputs(parser, lang)
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help=say(lang, "help.debug.output"))
    parser.add_argument("--compare", metavar="OLD_DIR", help=say(lang, "help.debug.compare"))
    labels = parser.add_mutually_exclusive_group()
    for way in ("save", "replace"):
        about = say(lang, f"help.debug.{way}-label")
        labels.add_argument(f"--{way}-label", dest="labelling", action="store_const", const=way, help=about)
    commands = parser.add_mutually_exclusive_group()
    for name in ("read", "check"):
        about = say(lang, f"help.debug.{name}")
        commands.add_argument(f"--{name}", dest="tested", action="store_const", const=name, help=about)
    parser.add_argument("--json", action="store_true", help=say(lang, "help.debug.json"))
    arguments.add_options(parser, lang)


def run(args: Namespace) -> int:
    options, processes = arguments.options_from(args), arguments.jobs_from(args)
    if args.output in ("", "-"):
        raise UsageError("report-needs-folder")
    root, lang, check = Path(args.output), options.lang, args.tested == "check"
    inputs = gather(args.inputs, clipboard=args.clipboard, lang=lang)
    # The earlier summary is read first, as this run may replace it.
    entries = [] if args.compare is None else entries_in(args.compare, check=check)
    earlier = compare.counterparts([found.name for found in inputs], entries)
    if args.compare is not None and not any(earlier):
        raise UsageError("compare.strangers", name=args.compare)
    report, guard = folder.ReportFolder(root), guard_for(inputs, [options.weights])
    folders = folder.case_folders(report, [found.stem for found in inputs], guard)
    builder = partial(ReportBuilder, at_terminal=True, labelling=args.labelling, command=args.tested)
    cases = [
        (builder(found.name, found.load, options, own.store, earlier=before), own)
        for found, own, before in zip(inputs, folders, earlier, strict=True)
    ]
    with closing(Progress(len(cases), lang)) as progress:
        summaries = report_on(cases, processes, progress.advance)
    totals = Totals()
    for summary in summaries:
        totals.add(summary.totals)
    comparison = compare.compare(args.compare, entries, summaries) if entries else None
    if len(summaries) > 1 or not summaries[0].address:
        report.write(folder.INDEX, overview_page(summaries, totals, comparison, lang))
    ways = comparison.ways if comparison else {}
    report.write(SUMMARY, summary_text(summaries, totals, ways, lang, check=check).encode())

    lines = [*_changes(comparison, lang), *_outcome_lines(summaries, totals, lang)]
    for found, summary in zip(inputs, summaries, strict=True) if args.labelling else ():
        lines += keep_label(found, summary, root, options, guard, replace=args.labelling == "replace")
    lines.append(say(lang, "report.written", path=root / folder.INDEX))
    _print(summaries, [line.replace("→", "->") for line in lines], lang, as_json=args.json)
    failed = comparison.ways["worse"] if comparison else [summary for summary in summaries if summary.failed]
    return 2 if any(summary.errors for summary in summaries) else int(bool(failed))


def _changes(comparison: Comparison | None, lang: str) -> Iterator[str]:
    if comparison:
        yield from _table(comparison.rows(), lang)
        yield from (word(change.line, lang) for change in comparison.changes if change.way != "changed")
        yield ""


def _outcome_lines(summaries: Sequence[Summary], totals: Totals, lang: str) -> Iterator[str]:
    for summary in summaries:
        if summary.failed and summary.fault and not summary.errors:
            standing, fault = say(lang, f"report.standing.{summary.standing}"), f"report.fault.{summary.fault}"
            yield f"{summary.name}: {standing} ({say(lang, fault)}). {word(summary.text, lang)}"
    yield from _table(totals.rows(), lang)


def _table(rows: Iterable[tuple[Text, Text]], lang: str) -> list[str]:
    worded = [(word(heading, lang), word(figures, lang)) for heading, figures in rows]
    width = max(len(heading) for heading, _ in worded)
    return [f"{heading:{width}}  {figures}" for heading, figures in worded]


def _print(summaries: Sequence[Summary], lines: Sequence[str], lang: str, *, as_json: bool) -> None:
    for warning in {word(summary.warning, lang) for summary in summaries if summary.warning}:
        print_error(warning)
    for summary in summaries:
        for record in summary.records if as_json else ():
            print(json.dumps(record))
        for error in summary.errors:
            print_error(word(error, lang), summary.name)
    print(*map(escaped, lines), sep="\n", file=sys.stderr if as_json else sys.stdout)
