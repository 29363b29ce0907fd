"""The work on one input, from reading it to writing its picture. It runs in a worker, and prints nothing."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from io import BytesIO
from typing import TYPE_CHECKING, Any, BinaryIO

from kuromasu.cli.inputs import Input
from kuromasu.cli.settling import settling_command
from kuromasu.cli.targets import STDOUT
from kuromasu.errors import KuromasuError, OutputError, UsageError, file_errors
from kuromasu.messages import say
from kuromasu.options import Options
from kuromasu.output import format_for, refuse_input, whole_file
from kuromasu.pipeline import Examined, examine
from kuromasu.result import Result
from kuromasu.source import Source
from kuromasu.text import grid_lines, sentences
from vision.files import EXTENSIONS

if TYPE_CHECKING:
    from vision.page import Shape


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
    source = task.input.load()
    shapes: dict[int, list[Shape]] = {}
    for examined in examine(source, task.command, task.options):
        yield from _notes(task, examined)
        results = examined.results
        if task.target:
            results = tuple(_with_output(result, task.target, shapes) for result in results)
            try:
                if shapes and examined.last:
                    _write(task, task.target, source, examined, shapes)
                elif shapes and results:  # better to fail on a long file's first puzzle than after its last
                    _check_target(task, task.target, source, examined)
                elif examined.last and not task.make_folder and task.target == STDOUT:
                    yield Note(say(task.options.lang, "note.nothing-drawn"), source.name)
            except (OutputError, UsageError) as error:
                if not results:
                    raise
                message = error.message(task.options.lang)
                results = tuple(replace(result, status="error", message=message, output=None) for result in results)
                task = replace(task, target=None)
        for result in results:
            yield _report(task, result, alone=examined.alone, last=examined.last and result is results[-1])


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


def _with_output(result: Result, target: str, shapes: dict[int, list[Shape]]) -> Result:
    if result.drawing is None or (result.status == "timeout" and result.drawing.placing):
        return result
    shapes.setdefault(result.drawing.page, []).extend(result.drawing.shapes())
    return replace(result, output=target)


def _check_target(task: Task, target: str, source: Source, examined: Examined) -> str:
    """The format to write."""
    file_format = format_for(target, source.format)
    if source.format and not examined.last and file_format not in (source.format, "TIFF"):
        raise UsageError("pages-in-one", format=file_format, extension=EXTENSIONS[source.format][0])
    if target != STDOUT:
        refuse_input(target, source.path)
        folder = os.path.dirname(target) or "."
        try:
            if task.make_folder:
                with suppress(FileExistsError):
                    os.makedirs(folder)
            os.stat(os.path.join(folder, "."))
        except OSError as error:
            raise OutputError("unwritable", name=target, reason=error.strerror) from error
    return file_format


def _write(task: Task, target: str, source: Source, examined: Examined, shapes: dict[int, list[Shape]]) -> None:
    file_format = _check_target(task, target, source, examined)

    def write(file: BinaryIO) -> None:
        if examined.document:
            with file_errors():
                examined.document.write(file, shapes, file_format)
        elif drawing := examined.results[0].drawing:
            drawing.write(file, file_format)

    if target == STDOUT:
        with closing(BytesIO()) as buffer:
            write(buffer)
            sys.stdout.buffer.write(buffer.getvalue())
            sys.stdout.buffer.flush()
    else:
        with whole_file(target) as file:
            write(file)
