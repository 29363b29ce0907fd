from dataclasses import replace

import pytest

import kuromasu
from kuromasu.evaluate.blame import FAULTS
from kuromasu.messages import catalogue
from kuromasu.report.case import GridView
from kuromasu.report.sheet import cell_views
from kuromasu.trust.verdict import Doubt
from tests.support.faults import PLANTS, named_fault

GAME = "range-in-progress.png"


@pytest.fixture(scope="module")
def result(samples):
    return kuromasu.read(samples / "range-dark.png", reader="network")


@pytest.mark.parametrize("plant", [None, *(plant for plant in PLANTS if plant != "misprint")])
def test_a_planted_fault_is_named(samples, tmp_path, plant):
    """A fault may do no harm, so it is planted until it does."""
    named = (named_fault(samples / GAME, plant, seed, tmp_path, labelled=True) for seed in range(4 if plant else 1))
    assert next(filter(None, named), None) == plant


@pytest.mark.parametrize("plant", ["cover", "tesseract", "legend", "misprint"])
def test_with_no_label_the_likeliest_fault_is_named(samples, tmp_path, plant):
    named = (named_fault(samples / GAME, plant, seed, tmp_path, labelled=False) for seed in range(4))
    assert next(filter(None, named), None) == plant


def test_every_fault_has_a_name_and_advice():
    advised = FAULTS.keys() - {"input", "tool"}  # Their errors say what to do.
    assert {f"report.fault.{one}" for one in FAULTS} | {f"report.try.{one}" for one in advised} <= catalogue(
        "en"
    ).keys()


def test_cells_that_may_hide_anything_come_first(result):
    doubts = Doubt((0, 1), ("4", "9")), Doubt((5, 5), ("?", "."))
    grid = GridView(
        "puzzle1", 1, (10, 6), cells=cell_views(result.reading, replace(result.verdict, doubts=doubts), set(), None)
    )
    assert [(cell.name, cell.flag) for cell in grid.suspects] == [("r6c6", "hidden"), ("r1c2", "doubt")]
