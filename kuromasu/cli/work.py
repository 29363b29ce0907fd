"""Does the work on one input, from reading it to writing its picture. Only `--ask` prints from here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, Any

from kuromasu.cli.answer_file import AnswerFile
from kuromasu.cli.ask import interview
from kuromasu.cli.inputs import Input
from kuromasu.cli.targets import STDOUT, Target
from kuromasu.errors import InputError, KuromasuError, UsageError, as_ours, in_shot
from kuromasu.messages import Message, Text, paragraph, say, word
from kuromasu.options import Options
from kuromasu.pipeline.command import command_line, lead_in
from kuromasu.pipeline.examine import examine
from kuromasu.pipeline.page_result import PageResult
from kuromasu.record import TextFormat
from kuromasu.result import Result, bare_result, grid_lines, sentences
from kuromasu.source import CLIPBOARD, Source, together
from vision.draw.look import PLAIN, Look

if TYPE_CHECKING:
    from kuromasu.pipeline.lookahead import StartedPage


@dataclass(frozen=True)
class Task:
    input: Input
    command: str
    options: Options
    look: Look = PLAIN
    target: Target | None = None
    copy: bool = False  # The picture goes on the clipboard.
    to: TextFormat | None = None  # the format to convert to
    ask: bool = False  # Its questions are put at the terminal, so it runs in the main process.
    shots: tuple[Task, ...] = ()  # for `--together`, one task for each input, with its own target

    def load(self) -> Source:
        sources = []
        for shot in self.shots:
            with in_shot(shot.input.name):
                sources.append(shot.input.load())
        return together(sources) if sources else self.input.load()


@dataclass(frozen=True)
class Printout:
    """A result as plain data, which can pass between processes."""

    record: dict[str, Any]
    grid: Sequence[str] = ()
    sentences: Sequence[str] = ()
    alone: bool = True  # It is the only puzzle of its file.
    last: bool = True  # It is the last of its file.


@dataclass(frozen=True)
class Note:
    text: Text
    about: str | None = None  # It is None for a note on the whole run, which is shown only once.


@dataclass(frozen=True)
class Copy:
    """A picture for the main process to put on the clipboard. A tool that a worker started would die with it."""

    png: bytes


Event = Printout | Note | Copy


def work_on_each(tasks: Sequence[Task]) -> Iterator[list[Event]]:
    """Yields the events of each of these pictures. They have the same options, and share one run of Tesseract."""
    from kuromasu.pipeline.lookahead import with_first_pages

    for task, started in with_first_pages(tasks, Task.load, tasks[0].options):
        yield list(work(task, started))


def work(task: Task, started: StartedPage | None = None) -> Iterator[Event]:
    """A video that was found in a folder, and that shows no grid, gets a note and no record."""
    events: Iterable[Event] = _events(task, started)
    if task.input.optional and not task.shots:
        events = list(events)
        printouts = [event for event in events if isinstance(event, Printout)]
        if all(printout.record["status"] in ("no-grid", "error") and not printout.grid for printout in printouts):
            record = printouts[0].record
            key = "note.skipped-video" if record["status"] == "no-grid" else "note.skipped-video.error"
            events = [Note(Message(key, reason=record["message"]), task.input.name)]
    yield from events


def _events(task: Task, started: StartedPage | None) -> Iterator[Event]:
    """Every failure becomes a record, so that one bad input never stops the others."""
    try:
        source = started.source if started else task.load()
        pages = examine(source, task.command, task.options, started)
        yield from (_convert if task.command == "convert" else _answer)(task, source, pages)
    except Exception as error:
        yield failure(task, as_ours(error))


def failure(task: Task, error: KuromasuError) -> Printout:
    return Printout(bare_result(task.input.name, "error", error.text, task.options.lang).record())


def _answer(task: Task, source: Source, every: Iterable[PageResult]) -> Iterator[Event]:
    """The pages of a document share one output file. Each shot or frame that is drawn on gets its own."""
    drawn = list[Task]()
    for picture, pages in groupby(every, lambda page: page if page.is_view else None):
        if picture is None:
            yield from _answer_pages(task, source, pages)
            continue
        own = next((shot for shot in task.shots if shot.input.name == picture.source.name), task)
        if picture.boards:
            if own.copy and drawn:
                raise UsageError("copy-pages")
            drawn.append(own)
            if own.target and any(one.target == own.target for one in drawn[:-1]):
                own = replace(own, target=own.target.of_puzzle(picture.boards[0].number))
        yield from _answer_pages(own, picture.source, [replace(picture, last=True)])


def _answer_pages(task: Task, source: Source, pages: Iterable[PageResult]) -> Iterator[Event]:
    lang = task.options.lang
    file = AnswerFile(source, task.target, task.look, copy=task.copy) if task.target or task.copy else None
    copy, unsure, held = None, False, list[Printout]()
    try:
        for page_result in pages:
            yield from _notes(task, page_result)
            results = [file.add(result) if file else result for result in _with_answers(task, page_result)]
            unsure = unsure or any(result.status == "uncertain" for result in results)
            try:
                copy = _write_if_last(file, page_result, task) if file and not file.blank else None
            except KuromasuError as error:  # The answers are still shown if the file cannot be written.
                failed = results or [Result(input=source.name, status="error", message="")]
                results = [replace(r, status="error", message=word(error.text, lang), output=None) for r in failed]
                file = None
            for result in results:
                ends = page_result.last or result.status == "error"
                held.append(_printout(task, result, alone=page_result.alone, last=ends and result is results[-1]))
            if not file or file.blank or file.name_is_sure:
                yield from _released(held, file)
    except Exception as error:
        try:
            if isinstance(error, InputError) and file and not file.blank:
                file.write()  # The answers before a damaged page are still written.
        finally:
            yield from _released(held, file)
        raise
    yield from (Note(text, source.name) for text in (file.notes if file else ()))
    yield from map(Note, file.unused_options if file else ())
    if copy:  # The command that answers the question needs the clipboard as it was.
        pasted = source.name == CLIPBOARD and source.path is None
        yield Note(Message("note.clipboard-kept")) if unsure and pasted else copy
    if file and file.blank and (file.name == STDOUT or task.copy):
        yield Note(Message("note.nothing-drawn"), source.name)
    elif file and not file.blank and file.name not in (None, STDOUT) and not (results and results[-1].output):
        yield Note(Message("cli.written", output=file.name), source.name)  # The last record did not name the file.


def _with_answers(task: Task, page_result: PageResult) -> list[Result]:
    return [interview(result, task.options.lang) if task.ask else result for result in page_result.results]


def _released(held: list[Printout], file: AnswerFile | None) -> Iterator[Printout]:
    """Records are held back until the name of their file is certain."""
    for printout in held:
        if printout.record.pop("output", None) and file and file.name_is_sure:
            printout.record["output"] = file.name
        yield printout
    held.clear()


def _write_if_last(file: AnswerFile, page_result: PageResult, task: Task) -> Copy | None:
    if not page_result.last:
        file.expect_more_pages()
        return None
    file.write(page_result.document)
    return Copy(file.png(page_result.document)) if task.copy else None


def _convert(task: Task, source: Source, pages: Iterable[PageResult]) -> Iterator[Printout | Note]:
    """A picture is settled as for `solve`, so that no misread clue is passed on as the puzzle."""
    assert task.to
    printouts = []
    for page_result in pages:
        yield from _notes(task, page_result)
        for result in _with_answers(task, page_result):
            if result.verdict is None or not result.settled:
                if result.verdict and result.status == "timeout":
                    text = paragraph(result.text, Message("cli.not-converted"))
                    result = replace(result, message=word(text, task.options.lang))
                printouts.append(_printout(task, result, alone=page_result.alone))
                continue
            if source.format and (result.status != "solved" or result.repairs or result.assumptions):
                yield Note(result.text, source.name)
            rows, cols = len(result.verdict.clues), len(result.verdict.clues[0])
            message = say(task.options.lang, "verdict.read", rows=rows, cols=cols)
            record = replace(result, status="read", message=message).record()
            printouts.append(Printout(record | {"converted": result.convert(task.to)}))
        if len(printouts) > 1 and task.to in ("text", "pzprv3"):  # Links and IDs can be listed, one on each line.
            raise UsageError("convert-several")
    yield from printouts


def _notes(task: Task, page_result: PageResult) -> Iterator[Note]:
    if page_result.warning:
        yield Note(page_result.warning)
    yield from (Note(text, task.input.name) for text in page_result.notes)


def _printout(task: Task, result: Result, *, alone: bool, last: bool = True) -> Printout:
    if task.to:
        result = replace(result, command=command_line(result, ["convert", "--to", task.to], task.options, alone=alone))
    record = result.record()
    if result.command:
        lead = word(lead_in(result), task.options.lang)
        record["message"] = f"{result.message} {lead} {result.command}"
        return Printout(record, grid_lines(result), [result.message, lead], alone, last)
    return Printout(record, grid_lines(result), sentences(result), alone, last)
