"""Runs a command on each input, and prints the results in order."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from time import perf_counter

from kuromasu.cli import key, targets
from kuromasu.cli.arguments import jobs_from, look_from, options_from
from kuromasu.cli.inputs import gather
from kuromasu.cli.progress import Progress
from kuromasu.cli.terminal import drawable, escaped, paragraphs, print_error
from kuromasu.cli.work import Copy, Event, Note, Printout, Task, failure, work
from kuromasu.errors import KuromasuError, UsageError
from kuromasu.messages import Message, say, word
from kuromasu.pipeline.board import AS_SEEN
from kuromasu.result import GOOD_STATUSES
from vision.draw.look import PLAIN, Look


def run(args: Namespace) -> int:
    start, options, processes = perf_counter(), options_from(args), jobs_from(args)
    look = look_from(args)
    if args.ask and "-" in args.inputs:
        raise UsageError("ask-stdin")
    inputs = gather(args.inputs, clipboard=args.clipboard, lang=options.lang)
    if args.copy:
        _check_copying(1 if args.together else len(inputs))
    guard = targets.guard_for(inputs, [options.weights], overwrite=args.overwrite)
    key_file = key.KeyFile(args, guard, options.lang) if args.command == "key" else None
    no_file = args.no_image or key_file or (args.copy and args.output is None)
    planned = (
        [None] * len(inputs)
        if no_file
        else targets.plan(inputs, args.command, args.output, look, guard, json=args.json, together=args.together)
    )
    for note in _unused_options(args, look, writes=bool(key_file) or any(planned)):
        print_error(word(note, options.lang))
    tasks = [
        Task(found, "solve" if key_file else args.command, options, look, target, args.copy, args.to, args.ask)
        for found, target in zip(inputs, planned, strict=True)
    ]
    tasks = [replace(tasks[0], shots=tuple(tasks))] if args.together else tasks
    printer = _Printer(args, options.lang, several=len(tasks) > 1)

    with (
        closing(Progress(1 if args.ask else len(tasks), options.lang)) as progress,
        closing(_events(tasks, processes)) as events,
    ):
        for event in key_file.collecting(events) if key_file else events:
            if event is None:
                progress.advance()
            elif isinstance(event, Copy):
                _copy(event.png, options.lang)
            else:
                with progress.aside():
                    printer.show(event)
    if len(tasks) > 1:
        counts = ", ".join(f"{n} {say(options.lang, f'status.{status}')}" for status, n in printer.tally.most_common())
        seconds = perf_counter() - start
        print(say(options.lang, "cli.summary", files=len(tasks), seconds=seconds, counts=counts), file=sys.stderr)
    return 2 if printer.tally["error"] else int(any(status not in GOOD_STATUSES for status in printer.tally))


def _unused_options(args: Namespace, look: Look, *, writes: bool) -> Iterator[Message]:
    """Those that depend on what an input is are named later, with its picture."""
    if args.command not in ("key", "convert") and look != PLAIN and not (writes or args.copy):
        yield Message("note.no-image" if args.no_image else "note.no-picture")
    if args.command == "annotate" and look == PLAIN:
        yield Message("note.no-notes")
    if args.overwrite and not writes:
        yield Message("note.unused.overwrite")
    if args.timeout is not None and args.command in AS_SEEN:
        yield Message("note.unused.timeout", command=args.command)


def _check_copying(inputs: int) -> None:
    if inputs > 1:
        raise UsageError("copy-several", count=inputs)
    from kuromasu.cli import clipboard  # It is imported late, as starting programs needs slow modules.

    clipboard.check_tool()


def _copy(png: bytes, lang: str) -> None:
    from kuromasu.cli import clipboard

    clipboard.copy(png)
    print(say(lang, "cli.copied"), file=sys.stderr)


def _events(tasks: Sequence[Task], processes: int) -> Generator[Event | None, None, None]:
    """Yields each task's events, and a None after each task."""
    first, *others = tasks
    # Questions need the terminal. A single typed puzzle is all Python, so Ctrl-C stops it without a worker.
    if first.ask or not (others or first.shots or first.input.format()):
        yield from (event for task in tasks for event in work(task))
        return
    # They are imported late, so that a typed puzzle starts quickly.
    from kuromasu.cli.jobs import jobs_for
    from kuromasu.workers.pool import in_order

    with closing(in_order(jobs_for(tasks, processes), processes)) as outputs:
        for task, output in zip(tasks, outputs, strict=True):
            try:
                yield from output
            except KuromasuError as error:
                yield failure(task, error)
            yield None


class _Printer:
    def __init__(self, args: Namespace, lang: str, *, several: bool) -> None:
        self.tally: Counter[str] = Counter()
        self._json, self._lang, self._several = args.json, lang, several
        # Where standard output carries a picture or a converted puzzle, it carries nothing else.
        self._stream = sys.stderr if args.output == targets.STDOUT or args.to else sys.stdout
        self._shown_notes: set[str] = set()

    def show(self, event: Printout | Note) -> None:
        if isinstance(event, Note):
            text = word(event.text, self._lang)
            if event.about or text not in self._shown_notes:
                print_error(text, event.about)
            if not event.about:
                self._shown_notes.add(text)
            return
        record = event.record
        self.tally[record["status"]] += 1
        if self._json:
            print(json.dumps(record), flush=True)
        elif "converted" in record:
            print(record["converted"].rstrip("\n"), flush=True)
        elif lines := list(self._lines(event)):
            print(*lines, sep="\n", file=self._stream, flush=True)
        if record["status"] == "error" and event.last:  # Its puzzles share one failure to write the file.
            print_error(record["message"], record["input"])

    def _lines(self, printout: Printout) -> Iterator[str]:
        record, failed = printout.record, printout.record["status"] == "error"
        if failed and not printout.grid:
            return
        has_heading = self._several or not printout.alone
        if has_heading:
            parts = ("puzzle", "time") if "time" in record else ("page", "puzzle")
            places = (
                [] if printout.alone else [say(self._lang, f"cli.{part}", **record) for part in parts if part in record]
            )
            yield escaped(", ".join([record["input"], *places]))
        sentences = [] if failed else [line for text in printout.sentences for line in paragraphs(text, self._stream)]
        grid = [drawable(line, self._stream) for line in printout.grid]
        grid_last = record["status"] == "read" and "command" not in record
        yield from (*sentences, *grid) if grid_last else (*grid, *sentences)
        if "command" in record:
            yield f"  {record['command']}"
        if record.get("output", targets.STDOUT) != targets.STDOUT and printout.last:
            yield escaped(say(self._lang, "cli.written", output=record["output"]))
        if has_heading:
            yield ""
