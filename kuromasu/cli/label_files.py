"""Saves the labels of `debug`. A new one goes in the report's folder, and a replacement beside its picture."""

import os
from itertools import count
from pathlib import Path

from kuromasu.cli.inputs import Input
from kuromasu.errors import KuromasuError, OutputError, UsageError
from kuromasu.evaluate.summary import Summary
from kuromasu.messages import say, system_reason
from kuromasu.options import Options
from kuromasu.output.files import Guard
from kuromasu.output.names import shortened


def keep_label(
    found: Input, summary: Summary, root: Path, options: Options, guard: Guard, *, replace: bool
) -> list[str]:
    """Saves the label, and returns the lines that say what was done. A failure is added to the summary's errors."""
    path = Path(found.name).parent / f"{found.stem}.json" if replace else root / f"{shortened(found.stem)}.json"
    lang, lines = options.lang, []
    try:
        if summary.label is None:
            if summary.errors:
                return []
            raise OutputError("label.no-grid", name=path)
        if replace and (found.held or path == Path(found.name)):
            raise UsageError("label.no-file")
        if not replace and os.path.lexists(path):
            if options.clues or options.marks:
                raise OutputError("label.exists", name=path)
            return [say(lang, "report.label.kept", path=path)]
        if replace and os.path.isfile(path):
            guard.refuse_input(str(path))
            old = _content(path)
            lines.append(say(lang, "report.label.old", path=_backed_up(old, root / shortened(path.stem))))
            guard = Guard(guard.inputs, may_replace=lambda name: _content(Path(name)) == old)
        guard.write(str(path), summary.label.encode(), otherwise=())
    except KuromasuError as error:
        summary.errors.append(error.text)
        return []
    state = "draft" if summary.label_is_draft else "unsure" if summary.label_in_doubt else "saved"
    return [*lines, say(lang, f"report.label.{state}", path=path)]


def _backed_up(label: bytes, stem: Path) -> str:
    """No earlier backup is overwritten, because the first may be the only label that was made with care."""
    names = (f"{stem}.old-{number}.json" for number in count(1))
    return Guard().write(next(names), label, otherwise=names)


def _content(label: Path) -> bytes:
    try:
        return label.read_bytes()
    except OSError as error:
        raise OutputError("unwritable", name=label, reason=system_reason(error)) from error
