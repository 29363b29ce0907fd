"""An uncertain result is one card, and one tap answers it."""

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from kuromasu.messages import LANGUAGES, say
from tests.kuromasu.web.player import (
    TYPED,
    answer,
    bring,
    button,
    file_of,
    in_reach,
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
            reply |= {"advice": "", "shapes": []}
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
    expect(button(phone, "Take it again")).to_be_visible()
    press(phone, "Undo")
    reload(phone)
    tap(phone, "Shaded")
    settled(phone, "complete")
