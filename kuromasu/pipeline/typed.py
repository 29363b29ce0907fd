"""The way of a typed puzzle: from each page's text to the answer."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from kuromasu.errors import InputError, KuromasuError, UsageError
from kuromasu.messages import Message, paragraph, word
from kuromasu.options import Options
from kuromasu.pipeline.answer import answer, typed_verdict
from kuromasu.pipeline.edges import with_true_edges
from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import Result, bare_result
from kuromasu.source import Source, typed
from solver.formats import Typed

Found = tuple[int, Typed | InputError]  # a page's number, and its puzzle or why that cannot be read

NO_GRID = ("text.no-grid", "text.empty", "text.link.no-puzzle")


def examine_text(source: Source, command: str, options: Options) -> Iterator[PageResult]:
    """Each sheet of a workbook is a page. One that cannot be read costs only itself."""
    texts = source.texts()
    found = _puzzles({page: texts[page - 1] for page in options.page_numbers(len(texts))})
    chosen = _chosen(dict(enumerate(found, 1)), options)
    for number, (page, given) in chosen.items():
        try:
            if isinstance(given, InputError):
                raise given
            result, notes = _answered(source, number, given, command, options)
        except KuromasuError as error:
            if len(chosen) == 1:
                raise
            result, notes = replace(bare_result(source.name, "error", error.text, options.lang), puzzle=number), ()
        yield PageResult((replace(result, page=page),), last=number == max(chosen), alone=len(found) == 1, notes=notes)


def _puzzles(texts: Mapping[int, str]) -> list[Found]:
    """Pages with no grid at all are passed over, unless all are so."""
    found: list[Found] = []
    for page, text in texts.items():
        try:
            found.append((page, typed(text)))
        except InputError as error:
            found.append((page, error))
    return [one for one in found if not (isinstance(one[1], InputError) and one[1].key in NO_GRID)] or found[:1]


def _chosen(puzzles: dict[int, Found], options: Options) -> dict[int, Found]:
    if options.corners:
        raise UsageError("typed-has-no-picture")
    if options.puzzle == "largest":
        cells = {n: given.rows * given.cols if isinstance(given, Typed) else 0 for n, (_, given) in puzzles.items()}
        number = max(cells, key=cells.__getitem__)
    elif options.puzzle:
        number = options.puzzle
    elif len(puzzles) > 1 and (options.clues or options.marks or options.size or options.cell):
        raise UsageError("which-puzzle")
    else:
        return puzzles
    if number not in puzzles:
        raise UsageError("no-such-puzzle", puzzle=number, count=len(puzzles))
    return {number: puzzles[number]}


def _answered(
    source: Source, number: int, given: Typed, command: str, options: Options
) -> tuple[Result, tuple[Message, ...]]:
    """The result, and the remarks that its message does not hold."""
    remarks = [Message("typed.skipped", line=line) for line in given.skipped]
    given, more = with_true_edges(given, options, open_ended=source.is_workbook, may_change=command != "read")
    result = answer(source, number, typed_verdict(given, command, options), command, options)
    if command in ("read", "convert"):  # their output is the grid alone
        return result, (*remarks, *more)
    text = paragraph(result.text, *remarks, *more)
    return replace(result, text=text, message=word(text, options.lang)), ()
