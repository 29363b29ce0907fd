"""Turns one page's result into its part of the report."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PIL import Image

from kuromasu.pipeline.page_result import PageResult
from kuromasu.present.shapes import overlay_shapes
from kuromasu.report.case import STAGES, GridView, Illustration, PageView
from kuromasu.report.sheet import cell_views
from kuromasu.result import Result
from kuromasu.stages import pictures
from kuromasu.trust import reconcile
from vision.arrays import Pixels
from vision.evidence import SIDES
from vision.io.images.save import file_bytes
from vision.io.page import Page
from vision.reading import Reading

Store = Callable[[str, bytes], str]  # It stores a file under that name, and returns its address.
PNG_EFFORT = 2  # The default of 6 takes three times as long, for files that are a seventh smaller.


@dataclass
class Illustrator:
    store: Store
    cover: Image.Image | None = None  # for the thumbnail: the first result, or else the first page's candidates

    def page(self, page_result: PageResult, *, others: bool) -> PageView:
        """With `others`, the grids that got no record are shown too."""
        page, scan = page_result.page, page_result.scan
        results = [result for result in page_result.results if result.verdict]
        if page is None or scan is None:
            return PageView(page_result.number, grids=[self._typed(result) for result in results])
        suffix = "" if page.number == 1 else f"-page{page.number}"
        suffix += f"-frame{results[0].puzzle if results else 0}" * (page_result.is_view and not page_result.alone)
        small = pictures.reduced(page)
        outlined = pictures.candidates(small, scan.candidates)
        view = PageView(
            page.number,
            (round(page.pixels.shape[1] * page.unit), round(page.pixels.shape[0] * page.unit)),
            page_result.seconds,
            {
                "input": [self._figure("input", suffix, pictures.whole(small))],
                "evidence": [
                    replace(
                        self._figure("evidence", f"-{kind}{suffix}", pictures.evidence(small, pixels)), subject=kind
                    )
                    for kind, pixels in scan.maps.items()
                ],
                "candidates": [self._figure("candidates", suffix, outlined)],
            },
            scan.candidates,
            page_result.notes,
            [self._puzzle(page, result, alone=page_result.alone) for result in results],
        )
        used = [result.reading.lattice for result in results if result.reading]
        passed_over = [reading for reading in scan.readings if others and reading.lattice not in used]
        for number, reading in enumerate(passed_over, 1):
            key = f"page{page.number}{suffix * page_result.is_view}-other{number}"
            grid = self._grid(page, reading, key, f"{suffix}-other{number}", None)
            grid.cells = cell_views(reading, reconcile.as_read(reading.evidence), set(), None)
            view.grids.append(grid)
        self.cover = self.cover or outlined
        return view

    def _puzzle(self, page: Page, result: Result, *, alone: bool) -> GridView:
        assert result.verdict and result.reading and result.drawing
        reading, suffix = result.reading, "" if alone else f"-puzzle{result.puzzle}"
        grid = self._grid(page, reading, f"puzzle{result.puzzle}", suffix, result.puzzle)
        grid.groups = result.verdict.groups
        drawn = pictures.result(page, reading.lattice, overlay_shapes(result.drawing))
        return self._with_result(grid, result, drawn, suffix)

    def _typed(self, result: Result) -> GridView:
        assert result.verdict
        grid = GridView(
            f"puzzle{result.puzzle}", result.puzzle, (len(result.verdict.clues), len(result.verdict.clues[0]))
        )
        return self._with_result(
            grid, result, pictures.board(result.draw()), "" if result.puzzle == 1 else f"-{grid.key}"
        )

    def _with_result(self, grid: GridView, result: Result, drawn: Image.Image, suffix: str) -> GridView:
        grid.status, grid.message = result.status, result.text
        grid.figures["result"] = [self._figure("result", suffix, drawn)]
        self.cover = self.cover or drawn
        return grid

    def _grid(self, page: Page, reading: Reading, key: str, suffix: str, number: int | None) -> GridView:
        figures = {
            "lattice": [self._figure("lattice", suffix, pictures.lattice(page, reading))],
            "straight": [self._figure("straight", suffix, reading.straight)],
            "tesseract": [] if reading.sheet is None else [self._figure("tesseract", suffix, reading.sheet)],
            "cells": [self._figure("cells", suffix, pictures.crops(reading))],
        }
        sides = dict(zip(SIDES, reading.evidence.sides, strict=False))
        return GridView(key, number, (reading.lattice.rows, reading.lattice.cols), figures=figures, sides=sides)

    def _figure(self, stage: str, suffix: str, image: Image.Image | Pixels) -> Illustration:
        name = f"{list(STAGES).index(stage) + 1}-{stage}{suffix}.png"
        image = image if isinstance(image, Image.Image) else Image.fromarray(image)
        return Illustration(name, self.store(name, file_bytes(image, "PNG", compress_level=PNG_EFFORT)), *image.size)
