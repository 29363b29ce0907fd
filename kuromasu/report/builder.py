"""Solves one input as `solve` does, keeps what each stage saw, and says what went wrong."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Literal

from kuromasu.errors import KuromasuError, OutputError, ToolError, UsageError, as_ours
from kuromasu.evaluate.blame import Blame, diagnose, guess
from kuromasu.evaluate.claims import Claim, stored
from kuromasu.evaluate.compare import regraded
from kuromasu.evaluate.judge import Finding, judge
from kuromasu.evaluate.labelling import label_text
from kuromasu.evaluate.labels import Label, label_beside, parse_label
from kuromasu.evaluate.summary import STANDINGS, Entry, Summary
from kuromasu.messages import Message, Text
from kuromasu.options import Options
from kuromasu.pipeline.command import lead_in
from kuromasu.pipeline.examine import examine
from kuromasu.report.case import Case, GridView, PageView, Problem
from kuromasu.report.editor import editable_label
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
    command: Literal["read", "check"] | None = None  # It runs in place of the one that the label calls for.
    earlier: Entry | None = None  # the input's entry in a report to compare with

    def __post_init__(self) -> None:
        self._case = Case(Summary(self.name))
        self._illustrator = Illustrator(self.store)
        self._results: list[Result] = []
        self._label: Label | None = None

    def run(self) -> Case:
        """A failure becomes part of the case. Only OutputError is raised, when an image cannot be stored."""
        source = None
        try:
            source = self.load()
            self._read_label(source)
            self._examine(source)
        except OutputError:
            raise
        except Exception as error:
            self._fail(as_ours(error), source)
        case, on_disk = self._case, self._label
        if self.labelling and not any(result.status == "error" for result in self._results):
            self._make_label(source.path.name if source and source.path else self.name)
        claims = list(map(Claim.of, self._results))
        findings = self._graded(claims)
        self._add_cells(findings)
        if source and source.path and not case.summary.errors:
            label = self._label if self.labelling == "replace" else on_disk
            case.editor = editable_label(source.path, claims, self.options, label)
        case.problems += self._problems(findings)
        self._sum_up(findings)
        case.summary.earlier = self.earlier and regraded(self.earlier, claims, self._graded)
        return case

    def _graded(self, claims: Sequence[Claim], partial: bool = False) -> list[Finding]:
        if self._label is None:
            return []
        partial, marks = partial or self.options.is_partial, not self.options.no_marks
        return list(judge(self._label, claims, partial=partial, marks=marks, check=self.command == "check"))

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
            self._case.problems.append(Problem(Blame("input"), (message,)))

    def _examine(self, source: Source) -> None:
        command = self.command or (self._label.command if self._label else "solve")
        for page_result in examine(source, command, replace(self.options, show=command == "check")):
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
        fault = Blame("tool" if isinstance(error, ToolError) else "input")
        self._case.problems.append(Problem(fault, (message,), page=pages[-1] if pages else None))
        self._case.summary.errors.append(message)
        self._results.append(bare_result(self.name, "error", message, self.options.lang))

    def _add_cells(self, findings: list[Finding]) -> None:
        overridden = {*self.options.clues, *self.options.marks}
        for result in self._results:
            if result.verdict and result.reading and (grid := self._views(result)[1]):
                truth = next((f.truth for f in findings if f.aligned and f.claim and f.claim.result is result), None)
                if truth and self.command == "check" and not self.options.no_marks:
                    truth = replace(truth, marks=tuple(map(tuple, truth.mark_rows)))
                grid.cells = cell_views(result.reading, result.verdict, overridden, truth)

    def _problems(self, findings: list[Finding]) -> list[Problem]:
        """With a label, the problems are the differences from it. Without one, they are the unsolved results."""
        draft = self._label is not None and self._label.draft
        no_grid = next((result for result in self._results if not result.clues), None)
        faults: list[tuple[Blame | None, Text, Result | None]] = []
        if not self._label or draft:
            faults = [(guess(result, self.options), "", result) for result in self._results]
        for finding in findings if not draft else ():
            if finding.grade != "right":
                result = finding.claim.result if finding.claim else no_grid
                unread = result is not None and not result.clues  # The result itself says why there is no grid.
                found = guess(result, self.options) if result and unread else diagnose(finding, self.options)
                faults.append((found, finding.text, result))
        # A failure of the input is a problem already.
        problems = [self._problem(one, text, result) for one, text, result in faults if one and one.fault != "input"]
        if draft:
            first = problems[0] if problems else Problem(Blame("label"), ())
            problems[:1] = [replace(first, texts=(findings[0].text, *first.texts))]
        return problems

    def _problem(self, blame: Blame, text: Text, result: Result | None) -> Problem:
        """`text` says how the result differs from the label, if there is one."""
        page, grid = self._views(result)
        advice = self._advice_key(blame, result, page)
        if advice == "no-numbers" and text:  # The label says that there are numbers.
            blame = Blame("network")
        # With a label, the command could contradict it.
        unsure = result and result.status == "uncertain" and not text
        command = (
            (lead_in(result), result.command) if self.at_terminal and result and result.command and unsure else None
        )
        texts = tuple(filter(None, (text, result.text if result else "")))
        guessed = not text and bool(blame.reason)
        return Problem(blame, texts, Message(f"report.try.{advice}"), command, page, grid, guessed)

    def _advice_key(self, blame: Blame, result: Result | None, page: PageView | None) -> str:
        """Most faults have one advice, which is named as they are."""
        fault, given = blame.fault, self.options.size or self.options.corners
        if fault == "time" and not (result and result.clues):
            return "page-timeout"
        if blame.stage == "candidates" and page:
            bare = any(candidate.lost is Rejection.NO_NUMBERS for candidate in page.candidates)
            return "no-numbers" if bare and not page.grids else fault if page.candidates else "no-candidates"
        if blame.stage == "lattice" and given:
            return "given"
        if blame.in_lattice:
            return {"grid": "placement", "cover": "hidden-side"}.get(fault, fault)
        if fault == "tesseract" and self.options.reader == "tesseract":
            return "tesseract-alone"
        return "multiple" if fault == "misprint" and result and result.status == "multiple" else fault

    def _views(self, result: Result | None) -> tuple[PageView | None, GridView | None]:
        for page in self._case.pages:
            for grid in page.grids:
                if result and result.puzzle and grid.number == result.puzzle:
                    return page, grid
        return next(iter(self._case.pages), None), None

    def _sum_up(self, findings: list[Finding]) -> None:
        case, summary = self._case, self._case.summary
        summary.records = [result.record() for result in self._results]
        summary.claims, summary.partial = list(map(stored, self._results)), self.options.is_partial
        summary.totals.statuses.update(result.status for result in self._results)
        for finding in findings:
            summary.totals.count(finding)
        if findings:
            summary.totals.faults.update(problem.blame.fault for problem in case.problems)
            summary.totals.stages.update(problem.blame.stage for problem in case.problems)
        standings = [finding.grade for finding in findings] + ["error"] * bool(summary.errors)
        summary.standing = min(standings or ["unsolved" if case.problems else "solved"], key=STANDINGS.index)
        summary.totals.files["failed" if summary.failed else "passed"] += 1
        grids = [grid for page in case.pages for grid in page.grids if "cells" in grid.figures]
        summary.sheets = {grid.number: grid.figures["cells"][0].name for grid in grids if grid.number}
        if case.problems:
            first = case.problems[0]
            summary.fault, summary.stage, summary.text = first.blame.fault, first.blame.stage, first.texts[0]
        elif len(self._results) == 1:
            summary.text = self._results[0].text
        else:
            summary.text = next(summary.totals.rows())[1]
        summary.seconds = sum(seconds for page in case.pages for seconds in page.seconds.values())
        if self._illustrator.cover:
            summary.thumbnail = self.store("thumbnail.jpg", pictures.thumbnail(self._illustrator.cover))
