"""The work on one input, from reading it to writing its picture. It runs in a worker, and prints nothing."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kuromasu.cli.answer_file import AnswerFile
from kuromasu.cli.inputs import Input
from kuromasu.cli.settling import settling_command
from kuromasu.cli.targets import STDOUT
from kuromasu.errors import InputError, KuromasuError, UsageError
from kuromasu.messages import say
from kuromasu.options import Options
from kuromasu.output.text import grid_lines, sentences
from kuromasu.pipeline.examine import examine
from kuromasu.pipeline.page_result import Examined
from kuromasu.result import Result


@dataclass(frozen=True)
class Task:
    input: Input
    command: str
    options: Options
    target: str | None = None  # the picture's name
    make_folder: bool = False  # the user named the target's folder, not the file
    to: str | None = None  # the format to convert to


@dataclass(frozen=True)
class Report:
    """A result as plain data, which can pass between processes."""

    record: dict[str, Any]
    grid: Sequence[str] = ()
    sentences: Sequence[str] = ()
    alone: bool = True  # the only puzzle of its file
    last: bool = True  # of its file


@dataclass(frozen=True)
class Note:
    text: str
    about: str | None = None  # None for the whole run, where it is said only once


def work(task: Task) -> Iterator[Report | Note]:
    """Whatever goes wrong becomes a record, so that one bad input never stops the others."""
    try:
        yield from _convert(task) if task.command == "convert" else _answer(task)
    except KuromasuError as error:
        yield failure(task, error)
    except MemoryError:
        yield failure(task, KuromasuError("memory"))
    except Exception as error:
        if os.environ.get("KUROMASU_TRACEBACK"):
            raise
        yield failure(task, KuromasuError("internal", detail=" ".join(f"{type(error).__name__}: {error}".split())))


def failure(task: Task, error: KuromasuError) -> Report:
    result = Result(input=task.input.name, status="error", message=error.message(task.options.lang))
    return Report(result.record())


def _answer(task: Task) -> Iterator[Report | Note]:
    source, lang = task.input.load(), task.options.lang
    file = AnswerFile(source, task.target, make_folder=task.make_folder) if task.target else None
    try:
        for examined in examine(source, task.command, task.options):
            yield from _notes(task, examined)
            results = [file.add(result) if file else result for result in examined.results]
            if file and not file.blank and (error := _keep(file, examined)):
                failed = results or [Result(input=source.name, status="error", message="")]
                results = [replace(r, status="error", message=error.message(lang), output=None) for r in failed]
                file = None
            for result in results:
                yield _report(task, result, alone=examined.alone, last=examined.last and result is results[-1])
    except InputError:
        if file and not file.blank:  # a damaged page does not take the answers before it along
            file.write()
        raise
    if file and file.blank and file.name == STDOUT:
        yield Note(say(lang, "note.nothing-drawn"), source.name)
    elif file and not file.blank and not results and file.name != STDOUT:  # the last page had no record to say so
        yield Note(say(lang, "cli.written", output=file.name), source.name)


def _keep(file: AnswerFile, examined: Examined) -> KuromasuError | None:
    """A file that cannot be written is no reason to withhold the answers, so its error is returned."""
    try:
        if examined.last:
            file.write(examined.document)
        else:
            file.prepare(more_pages=True)
    except KuromasuError as error:
        return error
    return None


def _convert(task: Task) -> Iterator[Report | Note]:
    """A picture is settled as for `solve`, so that no misread clue is passed on as the puzzle."""
    assert task.to
    source = task.input.load()
    reports = []
    for examined in examine(source, "solve" if source.format else "read", task.options):
        yield from _notes(task, examined)
        for result in examined.results:
            if result.verdict is None or result.status == "uncertain":
                reports.append(_report(task, result, alone=examined.alone))
                continue
            if source.format and (result.status != "solved" or result.repairs or result.assumptions):
                yield Note(result.message, source.name)
            rows, cols = len(result.verdict.clues), len(result.verdict.clues[0])
            message = say(task.options.lang, "verdict.read", rows=rows, cols=cols)
            record = replace(result, status="read", message=message, solution=None).record()
            reports.append(Report(record | {"converted": result.convert(task.to)}))
        if len(reports) > 1 and task.to in ("text", "pzprv3"):  # links and IDs are a line each
            raise UsageError("convert-several")
    yield from reports


def _notes(task: Task, examined: Examined) -> Iterator[Note]:
    if examined.warning:
        yield Note(examined.warning)
    yield from (Note(text, task.input.name) for text in examined.notes)


def _report(task: Task, result: Result, *, alone: bool, last: bool = True) -> Report:
    record = result.record()
    if result.status == "uncertain" or (result.status == "read" and result.doubts):
        lead, command = settling_command(result, task.command, task.options, task.to, alone=alone)
        record |= {"message": f"{result.message} {lead} {command}", "command": command}
        return Report(record, grid_lines(result), [result.message, lead], alone, last)
    return Report(record, grid_lines(result), sentences(result), alone, last)
