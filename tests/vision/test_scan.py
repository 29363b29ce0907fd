"""Recognition from pixels to clues, on looks that no sample has."""

import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import kuromasu
from tests.benchmarks import harms
from tests.support.apps import LOOKS, Look, draw
from vision.evidence import SIDES, Fault
from vision.lattice import Lattice
from vision.reading import Rejection
from vision.recognise import tesseract
from vision.scan import scan

MARGIN = 60  # of the plain look, in pixels


@pytest.fixture(scope="module")
def puzzle(label):
    return label("range-dark.png")


@pytest.fixture(scope="module")
def plain(puzzle):
    return draw(puzzle["clues"])


def quickly(picture, **options):
    return kuromasu.solve(picture, reader="network", **options).record()


def outline(puzzle):
    rows, cols = len(puzzle["clues"]), len(puzzle["clues"][0].split())
    corners = MARGIN + 40 * np.array([[0, 0], [cols, 0], [cols, rows], [0, rows]])
    return Lattice.from_corners(corners, rows, cols)


@pytest.mark.parametrize("look", LOOKS)
def test_every_look_is_solved(look, puzzle):
    record = kuromasu.solve(draw(puzzle["clues"], LOOKS[look])).record()
    assert (record["status"], record["clues"], record["solution"]) == ("solved", puzzle["clues"], puzzle["solution"])


@pytest.mark.parametrize("reader", ["tesseract", "network"])
def test_each_reader_alone_and_only_that_one(reader, plain, puzzle):
    (reading,) = scan(plain, reader=reader).readings
    assert any(map(reading.network, reading.evidence.cells)) == (reader == "network")
    assert (reading.sheet is not None) == (reader == "tesseract")
    assert kuromasu.solve(plain, reader=reader).record()["clues"] == puzzle["clues"]


def test_tesseract_bears_out_every_clue_from_one_image(plain, puzzle):
    (reading,) = scan(plain).readings
    said = [cell.tesseract.text for cell in reading.evidence.cells.values() if cell.tesseract]
    assert said == [clue for row in puzzle["clues"] for clue in row.split() if clue != "."]


def test_scikit_image_is_not_imported_for_a_clear_picture(samples):
    script = "import sys, kuromasu; print(kuromasu.solve(sys.argv[1]).status, 'skimage' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, samples / "range-dark.png"]).split() == [
        b"solved",
        b"False",
    ]


@pytest.mark.parametrize("disputed", [False, True])
def test_a_blurred_page_is_deblurred_only_if_the_readers_differ(plain, puzzle, monkeypatch, disputed):
    answers, real = [], tesseract.words

    def words(image, count):
        answers.append(real(image, count))
        return [(box, "99,", 1.0) for box, *_ in answers[0]] if disputed and len(answers) == 1 else answers[-1]

    monkeypatch.setattr(tesseract, "words", words)
    (reading,) = scan(cv2.GaussianBlur(plain, (0, 0), 2.0)).readings
    said = [cell.tesseract.text for cell in reading.evidence.cells.values() if cell.tesseract]
    assert Fault("blurred") in reading.evidence.faults and len(answers) == 1 + disputed
    true = [clue for row in puzzle["clues"] for clue in row.split() if clue != "."]
    missed = [text for text, clue in zip(said, true, strict=True) if text != clue]
    assert missed in ([], ["*"] * (not disputed))  # Until it is deblurred, a number may be illegible to Tesseract.


def test_tesseract_reads_blurred_print(plain, puzzle):
    (reading,) = scan(cv2.GaussianBlur(plain, (0, 0), 2.0), reader="tesseract").readings
    assert Fault("blurred") in reading.evidence.faults
    assert [" ".join(cell.best for cell in row) for row in reading.evidence.grid] == puzzle["clues"]


@pytest.mark.parametrize("turn", range(4))
def test_any_side_up(turn, plain, puzzle):
    assert quickly(np.rot90(plain, turn).copy())["clues"] == puzzle["clues"]


@pytest.mark.parametrize(
    ("harm", "strength"), [("tilt", 0.65), ("bend", 0.6), ("shadow", 0.4), ("moire", 0.3), ("blur", 0.25)]
)
def test_a_poor_photo_is_still_solved(harm, strength, plain, puzzle):
    photo = getattr(harms, harm)(plain, outline(puzzle), np.array([[4, 3]]), strength, np.random.default_rng(1))
    assert quickly(photo)["solution"] == puzzle["solution"]


@pytest.mark.parametrize("side", range(4))
@pytest.mark.parametrize("depth", [0.15, 0.5, 1])
@pytest.mark.parametrize("frame", [0, 4])
def test_a_grid_cut_off_is_uncertain(side, depth, frame, puzzle):
    turned = np.rot90(draw(puzzle["clues"], Look(frame=frame)), side)
    record = quickly(np.rot90(turned[MARGIN + round(40 * depth) - 1 :], -side).copy())
    assert (record["status"], record["cut_off"]) == ("uncertain", [SIDES[side]])


def test_a_sliver_of_margin_shows_that_the_lines_stop(plain):
    assert quickly(plain[MARGIN - 4 :])["status"] == "solved"


def test_a_grid_half_under_a_window_is_uncertain(puzzle):
    picture = draw(puzzle["clues"], Look(frame=4)).copy()
    picture[-MARGIN - 38 :] = 255
    record = quickly(picture)
    assert (record["status"], record["cut_off"]) == ("uncertain", ["bottom"])


def test_a_small_grid_in_a_large_photo(plain, puzzle):
    photo = np.full((3024, 4032, 3), 200, np.uint8)
    photo[900 : 900 + len(plain), 2000 : 2000 + plain.shape[1]] = plain
    assert quickly(photo)["clues"] == puzzle["clues"]


def test_a_grid_past_the_limit_is_refused_by_name():
    with pytest.raises(kuromasu.KuromasuError, match="limit of 100 x 100"):
        quickly(draw([" ".join(["5", ".", "."] * 34)] + [" ".join("." * 102)] * 5, Look(cell=18)))


def test_close_neighbours_stay_apart_and_in_reading_order(puzzle):
    upside_down = [" ".join(row.split()[::-1]) for row in puzzle["clues"][::-1]]
    one, other = (draw(clues, Look(margin=0.2, frame=3)) for clues in (puzzle["clues"], upside_down))
    page = np.pad(
        np.vstack([np.hstack([one, other]), np.hstack([other, one])]), [(30, 30), (30, 30), (0, 0)], constant_values=255
    )
    found = [result.record()["clues"] for result in kuromasu.solve_all(page, reader="network")]
    assert found == [puzzle["clues"], upside_down, upside_down, puzzle["clues"]]


def test_other_grids_beside_a_puzzle_get_no_record(plain, puzzle):
    calendar = [" ".join(str(6 * row + col + 1) for col in range(6)) for row in range(10)]
    with_zero = [row.replace("4", "0") for row in puzzle["clues"]]
    page = np.hstack([draw(calendar), draw([". . . . . ."] * 10), plain, draw(with_zero)])
    assert [result.record()["clues"] for result in kuromasu.solve_all(page, reader="network")] == [puzzle["clues"]]
    assert Rejection.NO_NUMBERS in [candidate.lost for candidate in scan(page, reader="network").candidates]


def test_faint_lines_within_thick_boxes_give_the_size():
    clues = ["1 . . 7 . .", ". 5 . . . 3", ". . 2 . 4 .", "8 . . . . .", ". . 3 . . 5", ". 4 . 2 . ."]
    picture = draw(clues, Look(lines="#f2f2f2")).copy()
    for at in (MARGIN, MARGIN + 120, MARGIN + 240):
        picture[at - 2 : at + 2, MARGIN:-MARGIN] = picture[MARGIN:-MARGIN, at - 2 : at + 2] = 0
    assert kuromasu.read(picture, reader="network").record()["clues"] == clues


@pytest.mark.parametrize(("circles", "expected"), [(True, "?"), (False, ".")])
def test_an_empty_circle_is_a_clue_only_among_circled_numbers(circles, expected, puzzle):
    picture = draw(puzzle["clues"], Look(circles=circles)).copy()
    cv2.circle(picture, (MARGIN + 20, MARGIN + 60), 17, (0, 0, 0), 1, cv2.LINE_AA)
    assert quickly(picture)["clues"][1].split()[0] == expected


def test_unreadable_ink_is_a_doubt(puzzle):
    record = kuromasu.read(draw(["W" + puzzle["clues"][0][2:], *puzzle["clues"][1:]])).record()
    assert record["doubts"][0] == {"row": 1, "col": 1, "candidates": ["?", "."]}


def test_a_number_that_a_thumb_touches_is_a_doubt_though_both_readers_agree(plain):
    picture = cv2.ellipse(plain.copy(), (MARGIN + 130, MARGIN + 14), (31, 19), 20, 0, 360, (170, 120, 100), -1)
    doubt = next(one for one in kuromasu.read(picture).doubts if (one["row"], one["col"]) == (1, 3))
    assert set(doubt["candidates"]) == {"6", "?", "."}


def test_print_showing_through_is_no_clue(plain, puzzle):
    back = draw(["23 . 8 . 45 ."] * 10)[:, ::-1]
    assert quickly(np.minimum(plain, 255 - (255 - back) // 9))["clues"] == puzzle["clues"]


def test_a_clue_lost_in_glare_is_a_doubt_and_the_row_is_named(plain, puzzle):
    y, x = np.indices(plain.shape[:2])
    spot = np.clip(2 * np.exp(-((x - MARGIN - 140) ** 2 + (y - MARGIN - 100) ** 2) / 500), 0, 1)[..., None]
    photo = (plain * 0.8 * (1 - spot) + 255 * spot).astype(np.uint8)
    (reading,) = scan(photo).readings
    assert [(fault.kind, fault.rows) for fault in reading.evidence.faults] == [("glare", (2,))]
    assert {"row": 3, "col": 4, "candidates": [".", "?"]} in kuromasu.read(photo).record()["doubts"]


@pytest.mark.parametrize(("damage", "kinds"), [
    (lambda picture: picture, []),
    (lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.6), ["blurred"]),
    (lambda picture: cv2.resize(picture, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA), ["small"]),
])  # fmt: skip
def test_the_pictures_fault_is_named(damage, kinds, plain):
    (reading,) = scan(damage(plain), reader="network").readings
    assert [fault.kind for fault in reading.evidence.faults] == kinds


@pytest.mark.parametrize("told", [("size",), ("corners",), ("size", "corners")])
@pytest.mark.parametrize("lines", ["black", None])
def test_size_and_corners_overrule_the_search(told, lines, puzzle):
    options = {"size": (10, 6), "corners": outline(puzzle).corners.tolist()}
    picture = draw(puzzle["clues"], replace(Look(frame=3), lines=lines))
    assert quickly(picture, **{name: options[name] for name in told})["clues"] == puzzle["clues"]


def test_a_single_row_is_read_when_its_size_is_given():
    assert kuromasu.read(draw(["3 . . . 2"]), size=(1, 5)).clues == ["3 . . . 2"]


def test_turning_scaling_padding_and_saving_never_give_other_clues_and_seldom_a_refusal(samples, label):
    statuses = []

    @settings(max_examples=20)
    @given(
        name=st.sampled_from(["range-dark.png", "penpa-dashed.png", "photo-sideways.jpg", "photo.jpg"]),
        angle=st.integers(0, 359),
        scale=st.floats(0.4, 1.2),
        padding=st.integers(0, 200),
        quality=st.integers(30, 95),
    )
    def check(name, angle, scale, padding, quality):
        image = Image.open(samples / name).convert("RGB").rotate(angle, Image.BICUBIC, expand=True, fillcolor="grey")
        pixels = cv2.resize(np.asarray(image), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        padded = np.pad(pixels, [(padding, 0), (0, padding), (0, 0)], constant_values=90)
        result = kuromasu.solve(cv2.imencode(".jpg", padded, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes())
        statuses.append(result.status)
        assert result.status in ("uncertain", "no-grid") or result.clues == label(name)["clues"]

    check()
    assert len(statuses) == 20 and statuses.count("solved") >= 16, statuses
