"""A request that fails changes nothing, says why, and can be repeated."""

import re

import pytest
from playwright.sync_api import expect

from tests.kuromasu.web.player import (
    TYPED,
    bring,
    button,
    cell,
    change,
    choose,
    file_of,
    picture_of,
    press,
    saved,
    settled,
    shown,
    type_in,
)

OFFLINE = "does not answer"


def fails(page, name):
    """Presses a button with the network cut, and restores it."""
    page.context.set_offline(True)
    press(page, name)
    expect(page.get_by_role("alert")).to_contain_text(OFFLINE)
    page.context.set_offline(False)


def test_try_again_repeats_the_download(phone, samples):
    bring(phone, samples / "range-dark.png")
    press(phone, "Solve")
    settled(phone, "solved")
    press(phone, "Download")
    fails(phone, "Save")
    assert saved(phone, "Try again").suggested_filename == "range-dark.solved.png"
    expect(phone.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize(("then", "first_row"), [("Solve", "4 . ."), ("Try again", "5 . .")])
def test_a_page_that_failed_to_turn_stays(phone, then, first_row):
    bring(phone, file_of(picture_of(["4 . .", ". . 2", ". 3 ."]), picture_of(["5 . .", ". 4 .", ". . 3"])), "book.tif")
    fails(phone, "Next page")
    expect(phone.get_by_role("spinbutton")).to_have_value("1")
    press(phone, then)
    expect(phone.get_by_role("alert")).to_be_hidden()
    settled(phone)
    assert shown(phone)[0] == first_row


def test_a_failed_solve_leaves_the_check(phone):
    type_in(phone, TYPED)
    press(phone, "Check")
    settled(phone, "on-track")
    fails(phone, "Solve")
    settled(phone, "on-track")
    expect(button(phone, "Check")).to_have_attribute("aria-pressed", "true")
    press(phone, "Try again")
    settled(phone, "solved")


def test_a_step_counts_with_no_network_and_the_old_result_is_not_shown_for_it(phone):
    type_in(phone, TYPED)
    press(phone, "Check")
    settled(phone, "on-track")
    phone.context.set_offline(True)
    press(phone, "Correct")
    change(phone, 1, 2, "Shaded")
    settled(phone, "pending")
    assert shown(phone) == ["4 # .", ". . 2"]
    expect(phone.get_by_role("link", name="Play in puzz.link")).to_be_hidden()
    phone.context.set_offline(False)
    press(phone, "Get the result")
    settled(phone, "mistakes")


def test_failed_corners_are_kept_for_another_try(phone, samples, label):
    bring(phone, samples / "range-dark.png")
    press(phone, "Mark the corners")
    phone.get_by_label("No part of the grid is missing").check()
    fails(phone, "Read this grid")
    expect(phone.get_by_label("Rows", exact=True)).to_have_value("10")
    press(phone, "Try again")
    expect(button(phone, "Undo")).to_be_enabled()
    assert shown(phone) == label("range-dark.png")["clues"]


def test_a_photo_that_failed_to_arrive_need_not_be_taken_again(phone, samples):
    expect(button(phone, "Take a photo")).to_be_visible()
    phone.context.set_offline(True)
    choose(phone, samples / "range-dark.png", "Take a photo")
    expect(phone.get_by_role("alert")).to_contain_text("range-dark.png: The computer does not answer")
    phone.context.set_offline(False)
    press(phone, "Try again")
    expect(cell(phone, 10, 6)).to_be_visible()


def test_a_grid_that_the_server_no_longer_finds_is_not_swapped_for_another(phone):
    type_in(phone, TYPED)
    phone.route("**/api/play*", lambda route: route.fulfill(body="null"))
    phone.route("**/api/view*", lambda route: route.continue_(post_data="4 .\n. 2"))
    press(phone, "Solve")
    expect(phone.get_by_role("alert")).to_contain_text("no longer finds this grid")
    settled(phone, "read")


def test_a_bad_file_is_named_and_not_offered_again(phone, tmp_path):
    choose(phone, {"name": "<b>.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff and no more"})
    expect(phone.get_by_role("alert")).to_have_text(re.compile("^<b>.jpg: .*truncated or damaged"))
    expect(button(phone, "Try again")).to_be_hidden()
    with open(tmp_path / "huge.jpg", "wb") as huge:
        huge.truncate(60_000_001)
    choose(phone, tmp_path / "huge.jpg")
    expect(phone.get_by_role("alert")).to_have_text(re.compile("^huge.jpg: .*60 MB"))
    phone.keyboard.press("Escape")
    expect(phone.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("missing", ["api/settings", "board/board.js", "start.js"])
def test_a_failure_at_start_up_says_so(phone, missing):
    phone.route(f"**/{missing}", lambda route: route.abort())
    phone.reload()
    expect(phone.get_by_text("The page has not started")).to_be_visible()
    phone.unroute_all()
    phone.get_by_role("link", name="Try again").click()
    expect(button(phone, "Try a sample")).to_be_visible()
    expect(phone.get_by_text("The page has not started")).to_be_hidden()
