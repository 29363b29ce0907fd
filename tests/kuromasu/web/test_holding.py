"""The page in one hand, on a screen of 360 x 640."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

import kuromasu
from tests.kuromasu.web.interception import Requests
from tests.kuromasu.web.player import (
    TYPED,
    bring,
    button,
    cell,
    change,
    file_of,
    in_reach,
    middle,
    picture_of,
    press,
    send_touches,
    settled,
    shown,
    touch,
    transfer,
    type_in,
)

LARGE = "\n".join(" ".join("42" if (row, col) == (15, 21) else "." for col in range(25)) for row in range(18))


def double_tap(page, point, seconds_ago=0):
    events = 2 * [("touchStart", [point]), ("touchEnd", [])]
    send_touches(page, *((0.05 * index - seconds_ago, *event) for index, event in enumerate(events)))


def test_a_tap_on_small_cells_zooms_and_a_later_one_marks(phone):
    type_in(phone, LARGE)
    assert cell(phone, 3, 20).bounding_box()["width"] < 15
    double_tap(phone, middle(cell(phone, 3, 20)), seconds_ago=1)  # Many people zoom with two taps.
    assert cell(phone, 3, 20).bounding_box()["width"] > 38
    expect(button(phone, "Undo")).to_be_disabled()
    press(phone, "Dot")
    cell(phone, 5, 18).tap()
    expect(cell(phone, 5, 18)).to_have_attribute("aria-label", "Row 5, column 18: Unshaded")
    settled(phone)
    assert cell(phone, 5, 18).bounding_box()["width"] > 38 and in_reach(cell(phone, 5, 18))
    press(phone, "Zoom")
    assert cell(phone, 3, 20).bounding_box()["width"] < 15


def test_two_fingers_zoom_and_move_the_grid(phone):
    type_in(phone, LARGE)
    target = cell(phone, 9, 13)
    (x, y), width = middle(target), target.bounding_box()["width"]
    touch(phone, ((x - 20, y), (x - 60, y)), ((x + 20, y), (x + 60, y)))
    assert target.bounding_box()["width"] == pytest.approx(3 * width, rel=0.1)
    assert middle(target) == pytest.approx((x, y), abs=5)
    touch(phone, ((x - 30, y), (x - 110, y - 50)), ((x + 30, y), (x - 50, y - 50)))
    assert middle(target) == pytest.approx((x - 80, y - 50), abs=5)
    expect(button(phone, "Undo")).to_be_disabled()
    press(phone, "Correct")  # Where a drag cannot paint, one finger is enough.
    touch(phone, ((x - 80, y - 50), (x, y)))
    assert middle(target) == pytest.approx((x, y), abs=5)
    expect(phone.locator("#editor")).to_be_hidden()


def test_the_view_moves_to_a_hint(phone):
    type_in(phone, LARGE)
    cell(phone, 1, 1).tap()
    press(phone, "Hint")
    settled(phone, "hint")
    assert in_reach(cell(phone, 16, 22)) and in_reach(cell(phone, 18, 22))


@pytest.mark.parametrize("lang", ["en", "it"])
def test_a_whole_puzzle_is_played_by_hints_that_fit_the_screen(phone, samples, label, lang):
    bring(phone, samples / "range-dark.png")
    if lang == "it":
        press(phone, "Italiano")
    phone.locator("[data-command=hint]").click()
    settled(phone, "hint")
    while phone.locator("#next").is_visible():
        for element in (phone.locator("#next"), phone.locator("#words"), *phone.locator(".hinted").all()):
            assert in_reach(element), phone.locator("#message").inner_text()
        phone.locator("#next").click()
        settled(phone, "hint|complete")
    if lang == "it":
        press(phone, "English")
    settled(phone, "complete")
    assert [re.sub(r"[^# ]+", ".", row).replace(" ", "") for row in shown(phone)] == label("range-dark.png")["solution"]


@pytest.mark.parametrize("by", ["finger", "mouse"])
def test_a_double_tap_is_one_action_except_on_undo_and_on_a_free_cell(phone, by):
    def twice(element):
        x, y = middle(element)
        if by == "mouse":
            phone.mouse.dblclick(x, y)
        else:
            double_tap(phone, (x, y))

    type_in(phone, TYPED)
    twice(cell(phone, 1, 2))
    expect(cell(phone, 1, 2)).to_have_attribute("aria-label", "Row 1, column 2: Unshaded")
    twice(button(phone, "Undo"))
    expect(button(phone, "Undo")).to_be_disabled()
    twice(cell(phone, 2, 3))
    expect(phone.locator("#cell-name")).to_be_visible()
    assert shown(phone) == TYPED.splitlines()


def test_show_me_where_is_for_one_check(phone):
    type_in(phone, TYPED)
    change(phone, 2, 2, "Unshaded")
    press(phone, "Check")
    for then in (lambda: press(phone, "Check"), lambda: change(phone, 1, 2, "Unshaded")):
        press(phone, "Show me where")
        expect(cell(phone, 2, 2)).to_have_attribute("aria-label", re.compile("wrong"))
        then()
        expect(button(phone, "Show me where")).to_be_visible()
        expect(cell(phone, 2, 2)).not_to_have_attribute("aria-label", re.compile("wrong"))


def test_a_result_that_asks_to_compare_shows_the_clues_as_read(phone, samples, label):
    bring(phone, samples / "misprint.png")
    press(phone, "Solve")
    settled(phone, "no-solution")
    expect(phone.locator(".badge text")).to_have_text(re.findall(r"\d+", " ".join(label("misprint.png")["clues"])))


def test_a_cut_off_picture_offers_another_shot(phone, samples):
    bring(phone, samples / "cut-off.png")
    assert in_reach(button(phone, "Add another shot"))
    expect(phone.get_by_role("link", name="Play in puzz.link")).to_be_hidden()
    with phone.expect_file_chooser() as chooser:
        press(phone, "Add another shot")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files(samples / "range-dark.png")
    expect(cell(phone, 10, 6)).to_be_visible()
    expect(button(phone, "Add another shot")).to_be_hidden()


def test_the_doubts_are_listed_in_the_records_order(phone):
    def with_doubts(route):
        view = route.fetch().json()
        doubts = ((2, 1, ".?"), (2, 3, "2?"), (1, 1, "49"))
        view["puzzles"][0]["record"]["doubts"] = [{"row": r, "col": c, "candidates": [*may]} for r, c, may in doubts]
        route.fulfill(json=view)

    phone.route("**/api/view*", with_doubts)
    type_in(phone, TYPED)
    expect(phone.locator("#doubts span")).to_have_text(["r2c1Covered or illegible", "r2c3Probably 2", "r1c14 / 9"])


def test_the_puzzle_opens_rather_than_the_example_beside_it(phone, label):
    clues, page = label("range-dark.png")["clues"], Image.new("RGB", (900, 900), "white")
    page.paste(picture_of(["4 . .", ". . 2", ". 3 ."]), (40, 40))
    page.paste(picture_of(clues), (420, 40))
    bring(phone, file_of(page, file_format="PNG"))
    expect(button(phone, "Puzzle 2")).to_have_attribute("aria-pressed", "true")
    assert shown(phone) == clues


def test_a_long_file_says_how_far_it_was_searched_and_goes_on(phone):
    bring(phone, file_of(*[None] * 26, picture_of(["4 . .", ". . 2", ". 3 ."]), None), "book.tif")
    for first, last in ((1, 12), (13, 24)):
        expect(phone.locator("#message")).to_contain_text(f"Pages {first} to {last} of 28 were searched")
        press(phone, "Search the next pages")
    expect(cell(phone, 3, 3)).to_be_visible()
    expect(phone.get_by_role("spinbutton")).to_have_value("27")


def test_enter_starts_a_new_row_and_the_text_outlasts_a_reload(phone):
    phone.get_by_role("textbox").press_sequentially(TYPED)
    phone.reload()
    expect(phone.get_by_role("textbox")).to_have_value(TYPED)
    phone.get_by_role("textbox").press("Control+Enter")
    settled(phone, "read")
    assert shown(phone) == TYPED.splitlines()


def test_cells_from_a_spreadsheet_are_taken_as_text_not_as_their_picture(phone):
    kuromasu.read("9 . .\n. . 9\n. 9 .").draw().save(picture := BytesIO(), "PNG")
    transfer(phone, "paste", "4\t\t\r\n\t\t2\r\n", name="image.png", content=picture.getvalue())
    settled(phone, "read")
    assert shown(phone) == TYPED.splitlines()


def test_the_focus_is_never_dropped(phone):
    phone.get_by_role("textbox").fill(TYPED)
    for name in ("Open", "Hint", "Mark it, and give me the next", "Undo my changes", "Undo", "Undo", "New puzzle"):
        button(phone, name).press("Enter")
        expect(phone.locator("body")).to_have_attribute("aria-busy", "false")
        expect(phone.locator("body :focus")).to_be_visible()
    button(phone, "Forget Typed puzzle").press("Enter")
    expect(button(phone, "Bring back Typed puzzle")).to_be_focused()


@pytest.mark.both
def test_an_error_in_a_typed_grid_stands_beside_its_box(phone):
    for number in (2, 3, 4):  # Recent puzzles push the box down the page.
        type_in(phone, f"{number} .\n. .")
        press(phone, "New puzzle")
    box, error = phone.get_by_role("textbox"), phone.locator("#text-error")
    box.fill("4 . .\n. 2\n. . 3")
    press(phone, "Open")
    expect(error).to_contain_text("2")
    expect(box).to_be_focused()
    assert in_reach(box) and in_reach(error)
    box.fill(TYPED)
    press(phone, "Open", "New puzzle")
    expect(error).to_be_empty()


@pytest.mark.both
def test_corners_whose_cells_cannot_be_counted_ask_for_the_size(phone):
    bring(phone, file_of(None, file_format="PNG"))
    press(phone, "Mark the corners", "Read this grid")
    question, rows = phone.get_by_text("How many rows and columns"), phone.get_by_label("Rows", exact=True)
    expect(rows).to_be_focused()
    assert in_reach(question) and in_reach(rows) and in_reach(button(phone, "Read this grid"))
    expect(phone.get_by_role("alert")).to_be_hidden()
    rows.fill("3")
    phone.get_by_label("Columns", exact=True).fill("4")
    (requests := Requests(phone)).hold("view")
    press(phone, "Read this grid")
    requests.wait_until_held()
    assert re.search("corners=.*size=3x4", requests.queries("view")[0])


@pytest.mark.parametrize("ground", ["white", "#808080", "#283ebe", "#181818"])
def test_a_hints_cell_stands_out_without_colour_on_any_ground(phone, label, ground):
    drawn = picture_of(label("range-dark.png")["clues"]).convert("L")
    ink = "white" if Image.new("RGB", (1, 1), ground).convert("L").getpixel((0, 0)) < 100 else "black"
    bring(phone, file_of(ImageOps.colorize(drawn, ink, ground), file_format="PNG"))
    press(phone, "Hint")
    settled(phone, "hint")
    for target in phone.locator(".hinted").all():
        box = target.bounding_box()
        corner = {"x": box["x"] - 3, "y": box["y"] - 3, "width": box["width"] / 3, "height": box["height"] / 3}
        grey = np.asarray(Image.open(BytesIO(phone.screenshot(clip=corner))).convert("L"))
        assert (grey < 40).sum() >= 8 and (grey > 215).sum() >= 8
