"""solve, read, hint, check and convert: work through the inputs and print what comes back, in order."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from time import perf_counter

from kuromasu.cli import targets
from kuromasu.cli.arguments import jobs_from, options_from
from kuromasu.cli.inputs import gather
from kuromasu.cli.progress import Progress
from kuromasu.cli.terminal import complain, drawable, harmless, paragraphs
from kuromasu.cli.work import Note, Report, Task, work
from kuromasu.messages import say
from kuromasu.result import GOOD_STATUSES


def run(args: Namespace) -> int:
    start, options, jobs = perf_counter(), options_from(args), jobs_from(args)
    inputs = gather(args.inputs, clipboard=args.clipboard, lang=options.lang)
    names = [None] * len(inputs) if args.no_image else targets.plan(inputs, args.command, args.output, json=args.json)
    in_folder = args.output is not None and targets.is_folder(args.output)
    tasks = [
        Task(found, args.command, options, name, in_folder, args.to) for found, name in zip(inputs, names, strict=True)
    ]
    printer = _Printer(args, options.lang, several=len(tasks) > 1)

    with closing(Progress(len(tasks), options.lang)) as progress, closing(_events(tasks, jobs)) as events:
        for event in events:
            if event is None:
                progress.advance()
            else:
                with progress.aside():
                    printer.show(event)
    if len(tasks) > 1:
        counts = ", ".join(f"{n} {say(options.lang, f'status.{status}')}" for status, n in printer.tally.most_common())
        seconds = perf_counter() - start
        print(say(options.lang, "cli.summary", files=len(tasks), seconds=seconds, counts=counts), file=sys.stderr)
    return 2 if printer.tally["error"] else int(any(status not in GOOD_STATUSES for status in printer.tally))


def _events(tasks: Sequence[Task], jobs: int) -> Generator[Report | Note | None, None, None]:
    """What each task has to say, and then None."""
    if min(jobs, len(tasks)) > 1:
        from kuromasu.cli.pool import in_workers

        yield from in_workers(tasks, min(jobs, len(tasks)))
        return
    for task in tasks:
        yield from work(task)
        yield None


class _Printer:
    def __init__(self, args: Namespace, lang: str, *, several: bool) -> None:
        self.tally: Counter[str] = Counter()
        self._json, self._lang, self._several = args.json, lang, several
        # Where standard output carries a picture or a converted puzzle, it carries nothing else.
        self._stream = sys.stderr if args.output == targets.STDOUT or args.to else sys.stdout
        self._said: set[str] = set()

    def show(self, event: Report | Note) -> None:
        if isinstance(event, Note):
            if event.about or event.text not in self._said:
                complain(event.text, event.about)
            if not event.about:
                self._said.add(event.text)
            return
        record = event.record
        self.tally[record["status"]] += 1
        if self._json:
            print(json.dumps(record), flush=True)
        elif "converted" in record:
            print(record["converted"].rstrip("\n"), flush=True)
        elif lines := list(self._lines(event)):
            print(*lines, sep="\n", file=self._stream, flush=True)
        if record["status"] == "error":
            complain(record["message"], record["input"])

    def _lines(self, report: Report) -> Iterator[str]:
        record, failed = report.record, report.record["status"] == "error"
        if failed and not report.grid:
            return
        headed = self._several or not report.alone
        if headed:
            places = (
                []
                if report.alone
                else [say(self._lang, f"cli.{key}", **record) for key in ("page", "puzzle") if key in record]
            )
            yield harmless(", ".join([record["input"], *places]))
        said = [] if failed else [line for text in report.sentences for line in paragraphs(text, self._stream)]
        grid = [drawable(line, self._stream) for line in report.grid]
        yield from (*said, *grid) if record["status"] == "read" and "command" not in record else (*grid, *said)
        if "command" in record:
            yield f"  {record['command']}"
        if record.get("output", targets.STDOUT) != targets.STDOUT and report.last:
            yield harmless(say(self._lang, "cli.written", output=record["output"]))
        if headed:
            yield ""
