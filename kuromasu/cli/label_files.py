"""Where `debug` puts a label: a new one in the report's folder, a replacement beside its picture."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from kuromasu.cli.inputs import Input
from kuromasu.errors import KuromasuError, OutputError, UsageError
from kuromasu.messages import say, system_reason
from kuromasu.options import Options
from kuromasu.output.files import whole_file

if TYPE_CHECKING:
    from kuromasu.evaluate.summary import Summary


def keep_label(found: Input, summary: Summary, root: Path, options: Options, *, replace: bool) -> list[str]:
    """The lines that say what was done. A failure joins the summary's errors."""
    lang, path = (
        options.lang,
        Path(found.name).parent / f"{found.stem}.json" if replace else root / f"{found.stem}.json",
    )
    try:
        if summary.label is None:
            if summary.errors:
                return []
            raise OutputError("label.no-grid", name=path)
        if replace and (found.held or path == Path(found.name)):
            raise UsageError("label.no-file")
        lines = [say(lang, "report.label.old", path=_copied(path, root))] if replace and path.is_file() else []
        if not replace and os.path.lexists(path):
            if options.clues or options.marks:
                raise OutputError("label.exists", name=path)
            return [say(lang, "report.label.kept", path=path)]
        with whole_file(str(path)) as file:
            file.write(summary.label.encode())
    except KuromasuError as error:
        summary.errors.append(error.text)
        return []
    state = "draft" if summary.label_is_draft else "unsure" if summary.label_in_doubt else "saved"
    return [*lines, say(lang, f"report.label.{state}", path=path)]


def _copied(label: Path, root: Path) -> Path:
    """No earlier copy is overwritten: the first may be the only one that was made with care."""
    names = (root / f"{label.stem}.old-{number}.json" for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    try:
        copy.write_bytes(label.read_bytes())
    except OSError as error:
        raise OutputError("unwritable", name=copy, reason=system_reason(error)) from error
    return copy
