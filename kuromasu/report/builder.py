"""Solves one input as `solve` does, keeps what each stage saw, and says what went wrong."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Literal

from kuromasu.errors import KuromasuError, OutputError, ToolError, UsageError, as_ours
from kuromasu.evaluate.blame import stage_at_fault
from kuromasu.evaluate.judge import Finding, judge
from kuromasu.evaluate.labelling import label_text
from kuromasu.evaluate.labels import Label, label_beside, parse_label
from kuromasu.evaluate.summary import STANDINGS, Summary
from kuromasu.messages import Message, Text
from kuromasu.options import Options
from kuromasu.pipeline.command import lead_in
from kuromasu.pipeline.examine import examine
from kuromasu.report.case import Case, GridView, PageView, Problem
from kuromasu.report.sheet import cell_views
from kuromasu.report.views import Illustrator, Store
from kuromasu.result import Result, bare_result
from kuromasu.source import Source
from kuromasu.stages import pictures
from vision.reading import Rejection

Labelling = Literal["save", "replace"]


@dataclass
class ReportBuilder:
    name: str
    load: Callable[[], Source]
    options: Options
    store: Store
    at_terminal: bool = False  # A suggested command line is only useful there.
    labelling: Labelling | None = None
    read_only: bool = False  # It runs `read`, whatever the label says.

    def __post_init__(self) -> None:
        self._case = Case(Summary(self.name))
        self._illustrator = Illustrator(self.store)
        self._results: list[Result] = []
        self._label: Label | None = None

    def run(self) -> Case:
        """A failure becomes part of the case. Only OutputError is raised, when an image cannot be stored."""
        options, source = self.options, None
        try:
            source = self.load()
            self._read_label(source)
            self._examine(source)
        except OutputError:
            raise
        except Exception as error:
            self._fail(as_ours(error), source)
        if self.labelling and not any(result.status == "error" for result in self._results):
            self._make_label(source.path.name if source and source.path else self.name)
        label, marks = self._label, not options.no_marks
        findings = list(judge(label, self._results, partial=options.is_partial, marks=marks)) if label else []
        self._add_cells(findings)
        self._case.problems += self._problems(findings)
        self._sum_up(findings)
        return self._case

    def _make_label(self, name: str) -> None:
        summary, replacing = self._case.summary, self.labelling == "replace"
        if replacing and self._label and not any(result.clues and not result.cut_off for result in self._results):
            return  # Without a whole grid, there is nothing to replace the label with.
        summary.label = label_text(name, self._results, self.options, self._label if replacing else None)
        label = parse_label(summary.label, name)
        summary.label_in_doubt, summary.label_is_draft = any(result.doubts for result in self._results), label.draft
        if replacing:
            self._label = label
        # A correction must not be graded against the label that it corrects.
        elif self.options.clues or self.options.marks:
            self._label = None

    def _read_label(self, source: Source) -> None:
        try:
            self._label = label_beside(source.path) if source.path else None
        except KuromasuError as error:
            if self.labelling == "replace":
                return
            self._case.summary.errors.append(message := error.text)
            self._case.problems.append(Problem("input", (message,)))

    def _examine(self, source: Source) -> None:
        command = "read" if self.read_only else self._label.command if self._label else "solve"
        for page_result in examine(source, command, self.options):
            self._case.pages.append(self._illustrator.page(page_result, others=not self.options.puzzle))
            self._case.summary.warning = self._case.summary.warning or page_result.warning
            self._results += page_result.results

    def _fail(self, error: KuromasuError, source: Source | None) -> None:
        message, pages = error.text, self._case.pages
        if source and source.format and not pages and isinstance(error, ToolError | UsageError):
            # The stages before the failure need neither Tesseract nor the options that did not fit.
            plain = Options(
                reader="network", pages=self.options.pages, lang=self.options.lang, weights=self.options.weights
            )
            with suppress(KuromasuError), closing(examine(source, "read", plain)) as read:
                pages.append(self._illustrator.page(replace(next(read), results=(), notes=()), others=True))
        stage = "tesseract" if isinstance(error, ToolError) else "input"
        self._case.problems.append(Problem(stage, (message,), page=pages[-1] if pages else None))
        self._case.summary.errors.append(message)
        self._results.append(bare_result(self.name, "error", message, self.options.lang))

    def _add_cells(self, findings: list[Finding]) -> None:
        overridden = {*self.options.clues, *self.options.marks}
        for result in self._results:
            if result.verdict and result.reading and (grid := self._views(result)[1]):
                truth = next((finding.truth for finding in findings if finding.result is result), None)
                grid.cells = cell_views(result.reading, result.verdict, overridden, truth)

    def _problems(self, findings: list[Finding]) -> list[Problem]:
        """With a label, the problems are the differences from it. Without one, they are the unsolved results."""
        draft = self._label is not None and self._label.draft
        if self._label and not draft:
            faults = [(f.stage, f.text, f.result) for f in findings if f.stage]
        else:
            faults = [(stage, "", r) for r in self._results if (stage := stage_at_fault(r, self.options))]
        no_grid = next((result for result in self._results if not result.clues and result.status != "error"), None)
        problems = [self._problem(stage, text, result or no_grid) for stage, text, result in faults if stage != "input"]
        if draft:
            first = problems[0] if problems else Problem("input", ())
            problems[:1] = [replace(first, texts=(findings[0].text, *first.texts))]
        return problems

    def _problem(self, stage: str, text: Text, result: Result | None) -> Problem:
        page, grid = self._views(result)
        advice = self._advice_key(stage, result, page, labelled=bool(text))
        stage = "cells" if advice == "no-numbers" and text else stage  # The label says that there are numbers.
        # Otherwise the command would contradict the label.
        unsure = result and result.status == "uncertain" and not text
        command = (
            (lead_in(result), result.command) if self.at_terminal and result and result.command and unsure else None
        )
        texts = tuple(filter(None, (text, result.text if result else "")))
        guessed = not text and stage != "result" and bool(result and result.status in ("no-solution", "multiple"))
        return Problem(stage, texts, Message(f"report.try.{advice}"), command, page, grid, guessed)

    def _advice_key(self, stage: str, result: Result | None, page: PageView | None, *, labelled: bool) -> str:
        """Chooses the advice that fits the problem."""
        status, options = result.status if result else None, self.options
        if status == "timeout":
            return "timeout" if result and result.clues else "page-timeout"
        if stage == "candidates" and page:
            bare = any(candidate.lost is Rejection.NO_NUMBERS for candidate in page.candidates)
            return "no-numbers" if bare and not page.grids else stage if page.candidates else "no-candidates"
        if stage == "lattice":
            return "given" if options.size or options.corners else stage
        if labelled:
            return "overruled" if stage == "cells" and (options.clues or options.marks) else stage
        return status if status in ("no-solution", "multiple") else stage

    def _views(self, result: Result | None) -> tuple[PageView | None, GridView | None]:
        for page in self._case.pages:
            for grid in page.grids:
                if result and result.puzzle and grid.number == result.puzzle:
                    return page, grid
        return next(iter(self._case.pages), None), None

    def _sum_up(self, findings: list[Finding]) -> None:
        case, summary = self._case, self._case.summary
        summary.records = [result.record() for result in self._results]
        summary.totals.statuses.update(result.status for result in self._results)
        for finding in findings:
            summary.totals.count(finding)
        if findings:
            summary.totals.stages.update(problem.stage for problem in case.problems)
        standings = [finding.grade for finding in findings] + ["error"] * bool(summary.errors)
        summary.standing = min(standings or ["unsolved" if case.problems else "solved"], key=STANDINGS.index)
        summary.totals.files["failed" if summary.failed else "passed"] += 1
        grids = [grid for page in case.pages for grid in page.grids if "cells" in grid.figures]
        summary.sheets = {grid.number: grid.figures["cells"][0].name for grid in grids if grid.number}
        if case.problems:
            summary.stage, summary.text = case.problems[0].stage, case.problems[0].texts[0]
        elif len(self._results) == 1:
            summary.text = self._results[0].text
        else:
            summary.text = next(summary.totals.rows())[1]
        summary.seconds = sum(seconds for page in case.pages for seconds in page.seconds.values())
        if self._illustrator.cover:
            summary.thumbnail = self.store("thumbnail.jpg", pictures.thumbnail(self._illustrator.cover))
