"""A cell's reading is compared with those of the rest of its grid."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.apps import draw
from vision.lattice import Lattice
from vision.recognise import context, network, peers
from vision.recognise.crops import MARGIN, crops_of

LATTICE = Lattice.from_corners([[60, 60], [260, 60], [260, 260], [60, 260]], 5, 5)


def heads_of(picture, lattice):
    crops = crops_of(lattice.straighten(picture, network.CELL, MARGIN))
    return context.read(context.tokens(crops, *network.logits_and_features(crops)))


@pytest.mark.parametrize(("others", "tens"), [("7", 0), ("17", 1)])
def test_a_number_that_is_torn_between_1_and_11_takes_the_length_of_the_others(others, tens):
    heads = heads_of(draw([" ".join([others] * 5)] * 5), LATTICE)
    torn = heads.tens.copy()
    torn[2, 2] = np.eye(10)[0] * 0.3 + np.eye(10)[1] * 0.7
    assert peers.with_usual_lengths(replace(heads, tens=torn)).tens[2, 2].argmax() == tens


@pytest.mark.parametrize(("others", "may_be_one"), [("5 5 5 5 5", False), ("5 ? 5 ? 5", True)])
def test_a_7_that_is_a_little_like_a_question_mark_may_be_one_only_among_others(others, may_be_one):
    heads = heads_of(draw([others] * 5), LATTICE)
    torn = heads.content.copy()
    torn[2, 2] = 0, 0.8, 0.2, 0
    amended = peers.with_usual_questions(replace(heads, content=torn)).content[2, 2]
    assert (amended[peers.QUESTION] > 0.03) == may_be_one and amended.sum() == pytest.approx(1)
