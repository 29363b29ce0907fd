"""The work on one input, from reading it to writing its picture. It runs in a worker, and prints nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kuromasu.cli.answer_file import AnswerFile
from kuromasu.cli.inputs import Input
from kuromasu.cli.settling import settling_command
from kuromasu.cli.targets import STDOUT
from kuromasu.errors import InputError, KuromasuError, UsageError, as_ours
from kuromasu.messages import Message, Text, say, word
from kuromasu.options import Options
from kuromasu.pipeline.examine import examine
from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import Result, bare_result, grid_lines, sentences


@dataclass(frozen=True)
class Task:
    input: Input
    command: str
    options: Options
    target: str | None = None  # the picture's name
    make_folder: bool = False  # the user named the target's folder, not the file
    to: str | None = None  # the format to convert to


@dataclass(frozen=True)
class Printout:
    """A result as plain data, which can pass between processes."""

    record: dict[str, Any]
    grid: Sequence[str] = ()
    sentences: Sequence[str] = ()
    alone: bool = True  # the only puzzle of its file
    last: bool = True  # of its file


@dataclass(frozen=True)
class Note:
    text: Text
    about: str | None = None  # None for the whole run, where it is said only once


def work(task: Task) -> Iterator[Printout | Note]:
    """Whatever goes wrong becomes a record, so that one bad input never stops the others."""
    try:
        yield from _convert(task) if task.command == "convert" else _answer(task)
    except Exception as error:
        yield failure(task, as_ours(error))


def failure(task: Task, error: KuromasuError) -> Printout:
    return Printout(bare_result(task.input.name, "error", error.text, task.options.lang).record())


def _answer(task: Task) -> Iterator[Printout | Note]:
    source, lang = task.input.load(), task.options.lang
    file = AnswerFile(source, task.target, make_folder=task.make_folder) if task.target else None
    try:
        for page_result in examine(source, task.command, task.options):
            yield from _notes(task, page_result)
            results = [file.add(result) if file else result for result in page_result.results]
            if file and not file.blank and (error := _keep(file, page_result)):
                failed = results or [Result(input=source.name, status="error", message="")]
                results = [replace(r, status="error", message=error.message(lang), output=None) for r in failed]
                file = None
            for result in results:
                yield _printout(task, result, alone=page_result.alone, last=page_result.last and result is results[-1])
    except InputError:
        if file and not file.blank:  # a damaged page does not take the answers before it along
            file.write()
        raise
    if file and file.blank and file.name == STDOUT:
        yield Note(Message("note.nothing-drawn"), source.name)
    elif file and not file.blank and not results and file.name != STDOUT:  # the last page had no record to say so
        yield Note(Message("cli.written", output=file.name), source.name)


def _keep(file: AnswerFile, page_result: PageResult) -> KuromasuError | None:
    """A file that cannot be written is no reason to withhold the answers, so its error is returned."""
    try:
        if page_result.last:
            file.write(page_result.document)
        else:
            file.prepare(more_pages=True)
    except KuromasuError as error:
        return error
    return None


def _convert(task: Task) -> Iterator[Printout | Note]:
    """A picture is settled as for `solve`, so that no misread clue is passed on as the puzzle."""
    assert task.to
    source = task.input.load()
    printouts = []
    for page_result in examine(source, "solve" if source.format else "read", task.options):
        yield from _notes(task, page_result)
        for result in page_result.results:
            if result.verdict is None or result.status == "uncertain":
                printouts.append(_printout(task, result, alone=page_result.alone))
                continue
            if source.format and (result.status != "solved" or result.repairs or result.assumptions):
                yield Note(result.text, source.name)
            rows, cols = len(result.verdict.clues), len(result.verdict.clues[0])
            message = say(task.options.lang, "verdict.read", rows=rows, cols=cols)
            record = replace(result, status="read", message=message, solution=None).record()
            printouts.append(Printout(record | {"converted": result.convert(task.to)}))
        if len(printouts) > 1 and task.to in ("text", "pzprv3"):  # links and IDs are a line each
            raise UsageError("convert-several")
    yield from printouts


def _notes(task: Task, page_result: PageResult) -> Iterator[Note]:
    if page_result.warning:
        yield Note(page_result.warning)
    yield from (Note(text, task.input.name) for text in page_result.notes)


def _printout(task: Task, result: Result, *, alone: bool, last: bool = True) -> Printout:
    record = result.record()
    if result.status == "uncertain" or (result.status == "read" and result.doubts):
        opening, command = settling_command(result, task.command, task.options, task.to, alone=alone)
        lead = word(opening, task.options.lang)
        record |= {"message": f"{result.message} {lead} {command}", "command": command}
        return Printout(record, grid_lines(result), [result.message, lead], alone, last)
    return Printout(record, grid_lines(result), sentences(result), alone, last)
