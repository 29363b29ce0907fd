from dataclasses import replace

import pytest

import kuromasu
from kuromasu.evaluate.blame import reader_at_fault
from kuromasu.report.case import GridView
from kuromasu.report.sheet import cell_views
from kuromasu.trust.verdict import Doubt
from tests.support.evidence import cell
from vision.evidence import Evidence


@pytest.fixture(scope="module")
def result(samples):
    return kuromasu.read(samples / "range-dark.png", reader="network")


@pytest.mark.parametrize(
    ("network", "tesseract", "obscured", "stage"),
    [("4", "9", False, "tesseract"), ("9", "4", False, "cells"), ("9", "9", False, "cells"), ("4", "9", True, "cells")],
)
def test_tesseract_is_blamed_only_for_what_it_alone_misread(result, network, tesseract, obscured, stage):
    evidence = Evidence(((cell({network: 1.0}, tesseract, hidden=obscured),),))
    assert reader_at_fault(replace(result.reading, evidence=evidence), {(0, 0): "4"}) == stage


def test_cells_that_may_hide_anything_come_first(result):
    doubts = Doubt((0, 1), ("4", "9")), Doubt((5, 5), ("?", "."))
    grid = GridView(
        "puzzle1", 1, (10, 6), cells=cell_views(result.reading, replace(result.verdict, doubts=doubts), set(), None)
    )
    assert [(cell.name, cell.flag) for cell in grid.suspects] == [("r6c6", "hidden"), ("r1c2", "doubt")]
