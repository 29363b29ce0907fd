"""Drawing notes on the page."""

from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import kuromasu
from tests.kuromasu.web.player import (
    bring,
    cell,
    in_reach,
    mark_corners,
    middle,
    press,
    reload,
    saved,
    settled,
    shown,
    touch,
    type_in,
)
from tests.kuromasu.web.test_saving import notes_of
from vision.draw.notes import MAGENTA

GRID = ". . . . .\n. 4 . 3 .\n. . . . .\n5 . . . 8"


def drag(page, first, last):
    touch(page, (middle(cell(page, *first)), middle(cell(page, *last))))


def is_magenta(page, row, col):
    settled(page)
    x, y = middle(cell(page, row, col))
    pixel = Image.open(BytesIO(page.screenshot())).convert("RGB").getpixel((int(x), int(y)))
    return np.abs(np.subtract(pixel, MAGENTA)).max() < 40


def test_notes_are_drawn_by_touch_kept_and_shared_without_the_answer(phone):
    type_in(phone, GRID)
    press(phone, "Solve")
    settled(phone, "solved")
    press(phone, "Annotate", "Arrow")
    assert in_reach(phone.locator("#share-notes")) and in_reach(cell(phone, 1, 1))
    drag(phone, (3, 1), (3, 5))
    for tool, taps in (("Arrow", [(1, 1), (1, 3)]), ("Suppose", [(2, 3), (2, 2), (4, 3), (4, 3)]), ("Sight", [(2, 4)])):
        press(phone, tool)
        for place in taps:
            cell(phone, *place).tap()
    press(phone, "Green", "Fill")
    drag(phone, (4, 5), (3, 4))
    press(phone, "Label")
    cell(phone, 1, 5).tap()
    cell(phone, 4, 2).press("Enter")
    assert is_magenta(phone, 3, 2) and shown(phone) == GRID.splitlines()
    expect(phone.locator(".sketch, .shapes path")).to_have_count(0)

    reload(phone)
    assert is_magenta(phone, 3, 2)
    press(phone, "Save or share")
    file = saved(phone)
    expected = kuromasu.annotate(
        GRID,
        arrow=["r3c1-r3c5", "r1c1-r1c3"],
        mark=["r2c3=#", "r4c3=o"],
        sight="r2c4",
        fill="r3c4-r4c5:seagreen",
        label=["r1c5:seagreen=A", "r4c2:seagreen=B"],
    )
    assert file.suggested_filename == "puzzle.annotated.png"
    assert Image.open(file.path()).tobytes() == expected.draw().tobytes()


def test_each_gesture_is_one_undo_and_a_note_that_cannot_be_drawn_says_why(phone):
    type_in(phone, GRID)
    press(phone, "Annotate", "Arrow")
    drag(phone, (3, 1), (3, 5))
    press(phone, "Erase")
    cell(phone, 3, 4).tap()
    assert not is_magenta(phone, 3, 2)
    for key, is_drawn in (("u", True), ("u", False), ("r", True)):
        phone.keyboard.press(key)
        assert is_magenta(phone, 3, 2) == is_drawn
    press(phone, "Label")
    phone.get_by_label("The label's text").fill("😀")
    cell(phone, 1, 1).tap()
    expect(phone.locator("#note-how")).to_contain_text("U+1F600")
    press(phone, "Undo", "Done")
    cell(phone, 1, 2).tap()
    assert is_magenta(phone, 3, 2) and shown(phone)[0] == ". # . . ."


def test_notes_keep_to_their_cells_when_the_corners_move(phone, samples):
    bring(phone, samples / "range-dark.png")
    press(phone, "Annotate")
    for place in ((1, 1), (3, 2)):
        cell(phone, *place).tap()
    press(phone, "Done")
    (left, top), (right, _), (_, bottom), _ = kuromasu.read(samples / "range-dark.png", reader="network").corners
    top += (bottom - top) / 10
    mark_corners(phone, [[left, top], [right, top], [right, bottom], [left, bottom]], 9, 6)
    assert notes_of(phone)["ring"] == "r2c2"
    press(phone, "Undo")
    assert notes_of(phone)["ring"] == "r1c1 r3c2"


def test_the_picture_route_draws_what_python_does(server):
    notes = {
        "fill": ["r1c1-r1c3:green"],
        "arrow": ["r3c1-r3c5"],
        "sight": ["r2c2"],
        "mark": ["r2c3=#"],
        "text": ["a", "b"],
    }
    reply = server.client.post("/api/picture", params={"command": "annotate", **notes}, content=GRID.encode())
    assert Image.open(BytesIO(reply.content)).tobytes() == kuromasu.annotate(GRID, **notes).draw().tobytes()
