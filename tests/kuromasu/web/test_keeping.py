"""A player's work outlasts reloads, Back, slips of the hand and a new server."""

import random

import pytest
from playwright.sync_api import expect

import kuromasu
from tests.kuromasu.web.player import (
    TYPED,
    answer,
    bring,
    button,
    cell,
    change,
    file_of,
    mark_corners,
    painted,
    picture_of,
    press,
    reload,
    settled,
    shown,
    transfer,
    type_in,
)


def test_a_reload_brings_back_the_puzzle_its_corrections_and_its_result(phone, samples, label):
    bring(phone, samples / "photo.jpg")
    true = label("photo.jpg")
    row, col = next((r, line.index("#") + 1) for r, line in enumerate(true["solution"], 1) if "#" in line)
    change(phone, row, col, "Shaded")
    press(phone, "Solve")
    settled(phone, "solved")
    before, asked = shown(phone), []
    phone.on("request", lambda request: request.method == "POST" and asked.append(request.url))

    reload(phone)
    settled(phone, "solved")
    assert shown(phone) == before and painted(phone) == true["solution"] and asked == []
    press(phone, "Undo")
    settled(phone, "solved")
    assert shown(phone) == true["clues"] != before


def test_the_work_goes_on_with_a_server_that_has_never_seen_it(browser, start, samples, label):
    with browser.new_context(locale="en-GB") as device:
        page = device.new_page()
        with start() as first:
            page.goto(first.url)
            bring(page, samples / "range-dark.png")
            change(page, 1, 2, "5")
        with start("--port", str(first.port)):
            reload(page)
            press(page, "Solve")
            settled(page, "no-solution")
            press(page, "Undo")
            settled(page, "solved")
            assert answer(page) == label("range-dark.png")["solution"]


@pytest.mark.parametrize(
    ("opener", "screen"),
    [
        ("Row 1, column 2", "#editor"),
        ("Mark the corners", "#corners"),
        ("Debug report", "#report-dialog"),
        ("Download", "#download-dialog"),
    ],
)
def test_back_and_escape_close_only_the_screen_and_forward_opens_it(phone, samples, opener, screen):
    bring(phone, samples / "range-dark.png")
    change(phone, 1, 1, "7")
    before = shown(phone)
    phone.get_by_role("button", name=opener).or_(phone.get_by_role("gridcell", name=opener)).click()
    for move, is_open in ((phone.go_back, False), (phone.go_forward, True), (phone.reload, True)):
        move()
        expect(phone.locator(screen)).to_be_visible(visible=is_open)
        expect(phone.locator(":focus")).to_be_visible()
    phone.keyboard.press("Escape")
    expect(phone.locator(screen)).to_be_hidden()
    expect(phone.locator(":focus")).to_be_visible()
    phone.wait_for_function("() => !history.state.screen")
    phone.go_back()
    expect(button(phone, "Try a sample")).to_be_visible()
    phone.go_forward()
    settled(phone)
    assert shown(phone) == before


def test_a_slip_of_the_hand_leaves_the_puzzle_open(phone, samples):
    type_in(phone, TYPED)
    change(phone, 1, 2, "Unshaded")

    def it_stays(said):
        expect(phone.get_by_role("alert")).to_contain_text(said)
        settled(phone)
        assert shown(phone) == ["4 o .", ". . 2"]

    transfer(phone, "paste", "12")
    it_stays("yours stays open")
    transfer(phone, "paste", "a shopping list")
    it_stays("no grid was found in its text")
    transfer(phone, "drop", name="wall.png", content=file_of(None, file_format="PNG"))
    it_stays("wall.png: no puzzle")

    phone.route("**/api/view*", lambda route: None)  # it never answers
    phone.locator("#chosen-file").set_input_files(samples / "range-dark.png")
    press(phone, "Cancel")
    settled(phone)
    assert shown(phone) == ["4 o .", ". . 2"]
    press(phone, "New puzzle")
    expect(phone.locator("#books b")).to_have_text(["range-dark.png", "Typed puzzle"])


def test_a_picture_with_no_grid_can_be_opened_all_the_same(phone):
    type_in(phone, TYPED)
    transfer(phone, "drop", name="wall.png", content=file_of(None, file_format="PNG"))
    press(phone, "Open it anyway")
    settled(phone, "no-grid")
    phone.go_back()
    expect(cell(phone, 2, 3)).to_be_visible()


def test_corners_and_corrections_are_steps_of_their_own(phone, samples, label):
    true = label("range-dark.png")
    (left, top), (right, _), (_, bottom), _ = true["corners"]
    second = top + (bottom - top) / 10
    bring(phone, samples / "range-dark.png")
    change(phone, 2, 1, "9")
    corrected = shown(phone)

    mark_corners(phone, [(left, second), (right, second), (right, bottom), (left, bottom)], 9, 6)
    assert shown(phone) == corrected[1:]  # the correction is on its cell, now in the first row
    change(phone, 1, 1, "8")
    for name, expected in (
        ("Undo", corrected[1:]),
        ("Undo my changes", true["clues"][1:]),
        ("Undo", corrected[1:]),
        ("Undo", corrected),
        ("Redo", corrected[1:]),
    ):
        press(phone, name)
        settled(phone)
        assert shown(phone) == expected


def test_a_clue_is_made_a_mark_in_its_sheet_and_never_by_a_stray_key(phone, samples):
    bring(phone, samples / "range-dark.png")
    for key in "o#":
        cell(phone, 1, 1).press(key)
    expect(button(phone, "Undo")).to_be_disabled()
    for col, mark in enumerate(("Shaded", "Unshaded", "Empty"), 1):
        cell(phone, 1, col).click()
        phone.get_by_role("group", name="No clue here?").get_by_role("button", name=mark, exact=True).click()
        settled(phone, "read")
    assert shown(phone)[0] == "# o . . . ."


def test_the_same_file_comes_back_with_its_work_and_two_tabs_agree(phone):
    type_in(phone, TYPED)
    change(phone, 1, 2, "Unshaded")
    tab = phone.context.new_page()
    tab.goto(phone.url)
    type_in(tab, TYPED)
    change(tab, 2, 2, "Shaded")
    expect(cell(phone, 2, 2)).to_have_attribute("aria-label", "Row 2, column 2: Shaded")
    assert shown(phone) == shown(tab) == ["4 o .", ". # 2"]


class Model:
    """What one puzzle should hold: its states so far, and which of them is in view."""

    def __init__(self, rows):
        self.states, self.at = [[row.split() for row in rows]], 0

    @property
    def rows(self):
        return [" ".join(row) for row in self.states[self.at]]

    def put(self, row, col, value):
        cells = [line.split() for line in self.rows]
        if value != cells[row][col] and not (value in "#o" and cells[row][col] not in "#o."):
            cells[row][col] = value
            self.states[self.at + 1 :] = [cells]
            self.at += 1

    def move(self, by):
        self.at = min(max(self.at + by, 0), len(self.states) - 1)


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_undos_and_reloads_end_in_the_expected_state(phone, seed):
    grids = (["4 . .", ". . 2", ". 3 ."], ["5 . .", ". 4 .", ". . 3"])
    dice, models, page = random.Random(seed), [Model(grid) for grid in grids], 0
    bring(phone, file_of(*map(picture_of, grids)), "book.tif")
    for name in ("Next page", "Check", "Previous page", "Check"):
        press(phone, name)
        settled(phone)

    for _ in range(60):
        model = models[page]
        match dice.choices(("edit", "undo", "redo", "reload", "turn", "network"), (10, 4, 3, 2, 2, 2))[0]:
            case "edit":
                row, col, value = dice.randrange(3), dice.randrange(3), dice.choice("##oo.?")
                cell(phone, row + 1, col + 1).press(value)
                model.put(row, col, value)
            case "undo":
                phone.keyboard.press("Control+z")
                model.move(-1)
            case "redo":
                phone.keyboard.press("Control+Shift+Z")
                model.move(1)
            case "reload":  # at once, whatever is under way
                reload(phone)
            case "turn":
                press(phone, "Previous page" if page else "Next page")
                page = 1 - page
            case "network":
                phone.unroute_all()
                if dice.random() < 0.5:
                    phone.route("**/api/play*", lambda route: route.abort())
        assert shown(phone) == models[page].rows

    phone.unroute_all()
    for _ in models:
        reload(phone)
        assert shown(phone) == models[page].rows
        clues = [row.replace("#", ".").replace("o", ".") for row in models[page].rows]
        marks = {(r, c): mark for r, row in enumerate(models[page].rows, 1) for c, mark in enumerate(row.split(), 1)}
        press(phone, "Check")
        settled(phone, kuromasu.check(clues, marks={at: mark for at, mark in marks.items() if mark in "#o"}).status)
        press(phone, "Previous page" if page else "Next page")
        page = 1 - page
