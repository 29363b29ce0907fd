"""The one way from a Source to its Results. The commands, the Python functions, the report and the page all take it."""

from collections.abc import Generator
from contextlib import closing

from kuromasu.options import Options
from kuromasu.pipeline.page_result import PageResult
from kuromasu.pipeline.typed import examine_text
from kuromasu.source import Source


def examine(source: Source, command: str, options: Options) -> Generator[PageResult, None, None]:
    """Do "solve", "read", "check", "hint" or "walkthrough" on each page in turn. Raises KuromasuError."""
    if source.shots or source.moves:
        from kuromasu.pipeline.views import examine_views

        yield from examine_views(source, command, options)
        return
    if source.format is None:
        yield from examine_text(source, command, options)
        return
    with closing(source.open()) as document:
        from kuromasu.pipeline.pages import examine_pages  # text never needs OpenCV and the readers

        yield from examine_pages(source, document, command, options)
