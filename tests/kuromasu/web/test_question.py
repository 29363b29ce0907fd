"""An uncertain result is one card, and one tap answers it."""

import json
from io import BytesIO

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from kuromasu.messages import LANGUAGES, say
from tests.kuromasu.pipeline.test_typed import MISTYPED, as_csv
from tests.kuromasu.web.player import (
    TYPED,
    answer,
    bring,
    button,
    file_of,
    in_reach,
    mark_corners,
    press,
    reload,
    settled,
    shown,
    type_in,
)


def card(page):
    return page.locator("#question")


def tap(page, name):
    card(page).get_by_role("button", name=name, exact=True).click()


def offered(page):
    """The card's buttons. Each must be large enough for a finger, and on the screen with no scrolling."""
    buttons = card(page).get_by_role("button").all()
    assert all(in_reach(one) and one.bounding_box()["height"] >= 44 for one in buttons)
    return [one.inner_text() for one in buttons]


def asking(page, question):
    """Until a cell is set, the server's result becomes this question, as no picture is sure to raise it."""

    def changed(route):
        reply = route.fetch().json()
        if "set=" not in route.request.url:
            reply["record"] |= {"status": "uncertain", "question": question, "doubts": [question], "solution": None}
            reply |= {"shapes": []}
        route.fulfill(json=reply)

    page.route("**/api/play*", changed)


def test_the_likely_numbers_come_first_and_any_mark_can_be_said(phone):
    asking(phone, {"row": 2, "col": 3, "candidates": ["2", "7", "."]})
    type_in(phone, TYPED)
    press(phone, "Solve")
    settled(phone, "uncertain")
    assert offered(phone) == ["2", "7", "Shaded", "Unshaded", "Empty", "Another number…", "I cannot tell"]
    reload(phone)
    tap(phone, "Shaded")
    expect(card(phone)).to_be_hidden()
    assert shown(phone)[1] == ". . #"
    press(phone, "Undo")
    tap(phone, "2")  # just what was read, and yet an answer
    settled(phone, "solved")


def test_a_mark_is_asked_in_a_fixed_order(phone):
    asking(phone, {"row": 2, "col": 2, "marks": ["#", "o", "."]})
    type_in(phone, TYPED)
    press(phone, "Check")
    expect(phone.locator("#status")).to_have_text("What does this mark mean?")
    assert offered(phone) == ["Shaded", "Unshaded", "Empty", "A number…", "I cannot tell"]
    tap(phone, "I cannot tell")
    reload(phone)
    expect(card(phone)).to_be_hidden()
    expect(phone.locator("#doubts button")).to_have_count(1)
    press(phone, "Undo")
    reload(phone)
    tap(phone, "Shaded")
    settled(phone, "complete")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_covered_clue_is_asked_for_and_a_slip_is_taken_back(phone, samples, label, lang):
    def words(key):
        return say(lang, f"page.{key}")

    def give(number):
        tap(phone, words("question.number"))
        phone.locator("#numbers").get_by_role("button", name=number, exact=True).click()

    picture = Image.open(samples / "range-dark.png").convert("RGB")
    ImageDraw.Draw(picture).ellipse((81, 293, 147, 359), "orange")  # over the 8 of r5c2, which the puzzle needs
    bring(phone, file_of(picture, file_format="PNG"))
    if lang == "it":
        press(phone, "Italiano")
    press(phone, words("solve"))
    settled(phone, "uncertain")
    reload(phone)
    expect(phone.locator("#status")).to_have_text(words("question.clue"))
    assert offered(phone) == [*map(words, ("question.number", "value.#", "value.o", "value..", "question.pass"))]
    close_up = card(phone).get_by_role("img", name=say(lang, "page.cell", row=5, col=2))
    seen = Image.open(BytesIO(close_up.screenshot())).convert("RGB")
    assert seen.getpixel((seen.width // 2, seen.height // 2)) == pytest.approx((255, 165, 0), abs=10)

    give("1")
    settled(phone, "no-solution")
    reload(phone)
    press(phone, words("take-back"))
    give("8")
    settled(phone, "solved")
    press(phone, words("undo"))
    expect(close_up).to_be_visible()
    press(phone, words("redo"))
    settled(phone, "solved")
    if lang == "en":
        assert answer(phone) == label("range-dark.png")["solution"]


def test_only_an_answer_says_that_a_grid_is_whole(phone, samples):
    bring(phone, samples / "cut-off.png")
    mark_corners(phone, [])  # the page's own, confirmed
    press(phone, "Solve")
    expect(phone.locator("#status")).to_contain_text("Is this all of the grid")
    reload(phone)
    assert offered(phone) == ["Yes, that is all of it", "No, or I cannot tell"]
    tap(phone, "No, or I cannot tell")
    expect(button(phone, "Add another shot")).to_be_visible()
    press(phone, "Undo")
    tap(phone, "Yes, that is all of it")
    settled(phone, "solved|multiple|no-solution")
    status = phone.locator("#play-area").get_attribute("data-status")
    reload(phone)
    press(phone, "Download")
    with phone.expect_response("**/api/download*") as reply:
        press(phone, "Save")
    assert json.loads(reply.value.headers["kuromasu-statuses"]) == {status: 1}


def test_a_typed_grid_asks_for_its_size_and_is_drawn_at_that_size(phone):
    type_in(phone, as_csv(MISTYPED))
    settled(phone, "uncertain")
    assert offered(phone) == ["3 × 4", "4 × 4"]
    tap(phone, "4 × 4")
    settled(phone, "read")
    reload(phone)
    assert shown(phone) == MISTYPED
    press(phone, "Solve")
    settled(phone, "no-solution")
    press(phone, "Undo")
    tap(phone, "3 × 4")
    settled(phone, "solved")
    press(phone, "Download")
    with phone.expect_response("**/api/download*") as reply:
        press(phone, "Save")
    assert json.loads(reply.value.headers["kuromasu-statuses"]) == {"solved": 1}
