"""The way of a typed puzzle: from each page's text to the answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from kuromasu.errors import InputError, KuromasuError, UsageError
from kuromasu.messages import Message, paragraph, word
from kuromasu.options import Options, answered
from kuromasu.pipeline.answer import answer, typed_verdict
from kuromasu.pipeline.command import command_line
from kuromasu.pipeline.edges import with_true_edges
from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import Result, bare_result
from kuromasu.source import Source
from solver.formats import Typed

Found = tuple[int, Typed | InputError]  # a page's number, and its puzzle or why that cannot be read

NO_GRID = ("text.no-grid", "text.empty", "text.link.no-puzzle")
TOO_LARGE = ("sheet-too-large", "text.too-large", "text.too-many-lines", "text.too-many-columns")


def examine_text(source: Source, command: str, options: Options) -> Iterator[PageResult]:
    """Each sheet of a workbook is a page. One that cannot be read costs only itself."""
    pages = source.typed_pages()
    found, passed_over = _puzzles({page: pages[page - 1] for page in options.page_numbers(len(pages))})
    chosen = _chosen(dict(enumerate(found, 1)), options)
    for number, (page, given) in chosen.items():
        try:
            if isinstance(given, InputError):
                raise given
            result, notes = TypedPuzzle(source, page, number, given, len(found) == 1).result(command, options)
        except KuromasuError as error:
            if len(chosen) == 1:
                raise
            result = replace(bare_result(source.name, "error", error.text, options.lang), page=page, puzzle=number)
            notes = ()
        last = number == max(chosen)
        yield PageResult((result,), last=last, alone=len(found) == 1, notes=notes + passed_over * last)


def _puzzles(pages: Mapping[int, Typed | InputError]) -> tuple[list[Found], tuple[Message, ...]]:
    """Pages with no grid, or with a table too large to be one, are passed over. If all are, one gives the error."""
    reasons = {page: given.key for page, given in pages.items() if isinstance(given, InputError)}
    too_large = [page for page, key in reasons.items() if key in TOO_LARGE]
    if found := [(page, given) for page, given in pages.items() if reasons.get(page) not in NO_GRID + TOO_LARGE]:
        return found, tuple(Message("typed.large-sheet", page=page) for page in too_large)
    page = min(too_large or pages)
    return [(page, pages[page])], ()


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


@dataclass(frozen=True, eq=False)
class TypedPuzzle:
    source: Source
    page: int
    number: int  # within its file
    typed: Typed
    alone: bool  # the file holds no other puzzle

    def result(self, command: str, options: Options) -> tuple[Result, tuple[Message, ...]]:
        """The result, and the remarks that its message does not hold."""
        sized = with_true_edges(self.typed, options, may_change=command != "read")
        remarks = (*(Message("typed.skipped", line=line) for line in self.typed.skipped), *sized.notes)
        result = answer(
            self.source, self.number, typed_verdict(sized.grid, command, options, sized.sizes), command, options
        )
        result = replace(
            result,
            page=self.page,
            command=command_line(result, [command], options, alone=self.alone),
            again=partial(self._answered, command, options),
        )
        if command in ("read", "convert") or result.asked:  # The output is the grid alone, or ends with a question.
            return result, remarks
        text = paragraph(result.text, *remarks)
        return replace(result, text=text, message=word(text, options.lang)), ()

    def _answered(self, command: str, options: Options, asking: Result, value: object) -> Result:
        assert asking.asked
        return self.result(command, answered(options, asking.asked, value))[0]
