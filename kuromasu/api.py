"""The Python functions. A source is a path, bytes, a Pillow image, a numpy array, text or a list of rows."""

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack, cast

from kuromasu.errors import KuromasuError
from kuromasu.load.sources import from_python, is_ordinary_file, is_paths
from kuromasu.messages import word
from kuromasu.options import Keywords, cell_name, checked
from kuromasu.output.looks import LookKeywords, checked_look
from kuromasu.pipeline.examine import examine
from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import Result, Walkthrough
from kuromasu.source import Source
from kuromasu.stages.values import Stages

if TYPE_CHECKING:
    from kuromasu.pipeline.lookahead import StartedPage


class AnnotateKeywords(Keywords, LookKeywords):
    """`annotate` takes the notes and the other drawing options too, and its result keeps them."""


def solve(source: object, **options: Unpack[Keywords]) -> Result:
    """Returns the result of the first puzzle that is solved, or else of the first puzzle."""
    return _first(_results(source, "solve", options), ("solved",))


def solve_all(source: object, **options: Unpack[Keywords]) -> list[Result]:
    """Returns a result for every puzzle in reading order, or one `no-grid` result. It also takes a list of `Path`s."""
    return _all(source, "solve", options)


def read(source: object, **options: Unpack[Keywords]) -> Result:
    """The first grid of numbers as it is seen, with no help from the rules."""
    return _first(_results(source, "read", options), ("read",))


def read_all(source: object, **options: Unpack[Keywords]) -> list[Result]:
    """Returns every grid of numbers as it is seen, or one `no-grid` result. It also takes a list of `Path`s."""
    return _all(source, "read", options)


def annotate(source: object, **options: Unpack[AnnotateKeywords]) -> Result:
    """The first grid as it is seen, to be drawn with the user's notes and nothing else. It need not be solvable."""
    given: dict[str, Any] = dict(options)
    drawn = {name: given.pop(name) for name in LookKeywords.__annotations__ if name in given}
    look = checked_look(cast(LookKeywords, drawn), checked_look({"mark": given.pop("marks", None)}))
    marks = {cell_name(note.first): note.text for note in look.notes.on_cells if note.kind == "mark"}
    result = _first(_results(source, "annotate", cast(Keywords, given | {"marks": marks})), ("read",))
    return replace(result, drawing=result.drawing and replace(result.drawing, look=look))


def hint(source: object, **options: Unpack[Keywords]) -> Result:
    """The easiest next step from the player's marks; with `steps=N` the next N, and with `all_steps=True` all."""
    return _first(_results(source, "hint", options), ("hint", "complete", "mistakes"))


def walkthrough(source: object, **options: Unpack[Keywords]) -> Walkthrough:
    """Every step from the player's marks to the end, ready to be saved with a frame for each."""
    result = _first(_results(source, "walkthrough", options), ("hint", "complete", "mistakes"))
    return result if isinstance(result, Walkthrough) else Walkthrough(**vars(result))


def check(source: object, **options: Unpack[Keywords]) -> Result:
    """Whether the marks so far are right; with `show=True`, which are wrong."""
    return _first(_results(source, "check", options), ("on-track", "complete", "mistakes"))


def debug(source: object, **options: Unpack[Keywords]) -> Stages:
    """What each stage saw of the puzzle that `solve` returns."""
    from kuromasu.stages.collect import stages_of  # It is imported late, as it loads OpenCV.

    first = None
    for page_result in _pages(source, "solve", options):
        for result in page_result.results:
            if result.status == "solved":
                return stages_of(page_result, result)
            first = first or stages_of(page_result, result)
    assert first is not None, "every source gives a result"
    return first


def _all(source: object, command: str, keywords: Keywords) -> list[Result]:
    if isinstance(source, Iterator) and not hasattr(source, "read"):  # It may come from `Path.glob`.
        source = list(source)
    if not is_paths(source):
        return list(_results(source, command, keywords))
    results: list[Result] = []
    from kuromasu.pipeline.lookahead import with_first_pages  # It is imported late, as it loads OpenCV.

    for path, started in with_first_pages(source, _loaded_early, checked(keywords)):
        try:
            results += (result for page in _pages(path, command, keywords, started) for result in page.results)
        except KuromasuError as error:
            error.add_note(os.fsdecode(path))
            raise
    return results


def _loaded_early(path: "os.PathLike[str]") -> Source | None:
    """A pipe can be read only once, so it waits for its turn."""
    return from_python(path) if is_ordinary_file(os.fsdecode(path)) else None


def _results(source: object, command: str, keywords: Keywords) -> Iterator[Result]:
    return (result for page_result in _pages(source, command, keywords) for result in page_result.results)


def _pages(
    source: object, command: str, keywords: Keywords, started: "StartedPage | None" = None
) -> Iterator[PageResult]:
    options = checked(keywords)
    for page_result in examine(started.source if started else from_python(source), command, options, started):
        if page_result.warning:
            # The warning is attributed to this line, so that it is shown only once.
            warnings.warn(word(page_result.warning, options.lang), RuntimeWarning, stacklevel=1)
        yield page_result


def _first(results: Iterable[Result], wanted: tuple[str, ...]) -> Result:
    first = None
    for result in results:
        if result.status in wanted:
            return result
        first = first or result
    assert first is not None, "every source gives a result"
    return first
