"""Playing on the page with a finger, the mouse and the keyboard, as in Range."""

import pytest
from playwright.sync_api import expect

import kuromasu
from tests.kuromasu.web.interception import Requests
from tests.kuromasu.web.player import (
    TYPED,
    bring,
    button,
    cell,
    file_of,
    in_reach,
    middle,
    picture_of,
    press,
    reload,
    send_touches,
    settled,
    shown,
    spoken,
    touch,
    type_in,
)

OPEN = ["8 . . . .", ". . . . .", ". . . . .", ". . . . 8"]
TEN_BY_TEN = "10x10:a9c9c7h10d10a7m8a12a9a3h6a6a4a8m9a4d11h6c11c7a"  # Range generated it.


@pytest.fixture
def desktop(visit, server):
    with visit(server.url, server.url) as page:
        yield page


def at(page, row, col):
    return middle(cell(page, row, col))


def drag(page, start, end, **button):
    page.mouse.move(*at(page, *start))
    page.mouse.down(**button)
    page.mouse.move(*at(page, *end))
    page.mouse.up(**button)


def test_a_tap_cycles_a_cell_and_a_long_press_goes_the_other_way(phone):
    type_in(phone, "\n".join(OPEN))
    for value in "#o.":
        cell(phone, 2, 1).tap()
        assert shown(phone)[1][0] == value
    expect(button(phone, "Undo my changes")).to_be_hidden()
    for value in "o#.":
        touch(phone, (at(phone, 2, 1),) * 2, hold=0.6)
        assert shown(phone)[1][0] == value
    press(phone, "Dot")
    cell(phone, 2, 1).tap()
    assert shown(phone)[1][0] == "o"
    expect(phone.locator("#editor")).to_be_hidden()


@pytest.mark.both
def test_a_drag_paints_and_is_one_undo(phone):
    type_in(phone, "\n".join(OPEN))
    cell(phone, 1, 3).tap()
    touch(phone, (at(phone, 1, 1), at(phone, 1, 5)))  # From a clue it paints dots, and spares the shaded cell.
    touch(phone, (at(phone, 4, 1), at(phone, 4, 5)))
    painted = ["8 o # o o", *OPEN[1:3], "# # # # 8"]
    assert shown(phone) == painted
    touch(phone, (at(phone, 1, 5), at(phone, 1, 1)))  # From a dot it erases.
    assert shown(phone)[0] == OPEN[0]
    reload(phone)
    for expected in (painted, ["8 o # o o", *OPEN[1:]], ["8 . # . .", *OPEN[1:]], OPEN):
        press(phone, "Undo")
        assert shown(phone) == expected


def test_the_mouse_buttons_work_as_in_range(desktop):
    type_in(desktop, "\n".join(OPEN))
    for which, values in (("left", "#o."), ("right", "o#.")):
        for value in values:
            cell(desktop, 2, 1).click(button=which)
            assert shown(desktop)[1][0] == value
    drag(desktop, (3, 1), (3, 5), button="right")
    drag(desktop, (2, 1), (2, 5), button="middle")
    cell(desktop, 1, 1).click(button="right")
    assert shown(desktop) == [*OPEN[:2], "o o o o o", OPEN[3]]
    expect(desktop.locator("#editor")).to_be_hidden()
    assert not cell(desktop, 2, 2).evaluate(
        "cell => cell.dispatchEvent(new MouseEvent('contextmenu', {bubbles: true, cancelable: true}))"
    )
    press(desktop, "Undo")
    assert shown(desktop) == OPEN


def test_the_keyboard_works_as_in_range(desktop):
    type_in(desktop, "\n".join(OPEN))
    for key in ("ArrowDown", "ArrowDown", "Enter", "ArrowRight", "Space", "ArrowDown", *2 * ["Shift+ArrowRight"]):
        desktop.keyboard.press(key)
    assert shown(desktop)[1:3] == ["# o . . .", ". o o o ."]
    for key, row in (("u", ". o o . ."), ("r", ". o o o ."), ("Delete", ". o o . ."), ("Control+z", ". o o o .")):
        desktop.keyboard.press(key)
        assert shown(desktop)[2] == row
    desktop.keyboard.press("F2")
    expect(desktop.locator("#cell-name")).to_have_text("Row 3, column 4")


def test_a_screen_readers_click_marks_a_cell(phone):
    type_in(phone, TYPED)
    cell(phone, 1, 2).dispatch_event("click")
    assert shown(phone)[0] == "4 # ."


def test_a_clue_is_one_tap_from_its_editor_and_a_free_cell_two(phone):
    type_in(phone, "\n".join(OPEN))
    cell(phone, 1, 1).tap()
    press(phone, "7", "Correct")
    cell(phone, 2, 2).tap()
    press(phone, "3", "Shade")
    cell(phone, 3, 3).tap()
    assert shown(phone)[:3] == ["7 . . . .", ". 3 . . .", ". . # . ."]


@pytest.mark.both
def test_zooming_never_leaves_a_mark(phone):
    type_in(phone, "\n".join(OPEN))
    first, slid, second = at(phone, 2, 2), at(phone, 2, 3), at(phone, 3, 4)
    width = cell(phone, 1, 1).bounding_box()["width"]
    send_touches(
        phone,
        (-1.0, "touchStart", [first]),
        (-0.4, "touchMove", [slid]),  # The first finger has rested, and begun to paint, before the second lands.
        (-0.3, "touchStart", [slid, second]),
        (-0.2, "touchMove", [first, second]),
        (-0.15, "touchEnd", [None, second]),
        (-0.1, "touchMove", [slid]),  # It also goes on after the second is lifted.
        (0.0, "touchEnd", []),
    )
    assert cell(phone, 1, 1).bounding_box()["width"] > 1.1 * width
    press(phone, "Zoom")
    touch(phone, (first, first), (second, second))
    touch(phone, (first, slid), (middle(phone.locator("#status")),) * 2)
    send_touches(phone, (0, "touchStart", [first]), (0.1, "touchMove", [slid]), (0.2, "touchCancel", []))
    expect(button(phone, "Undo")).to_be_disabled()
    expect(phone.locator("#board .edit")).to_have_count(0)


@pytest.mark.both
def test_a_mark_appears_with_no_engine_and_the_board_stays_put(phone):
    type_in(phone, TYPED)
    place = at(phone, 2, 2)
    Requests(phone).hold("play")
    phone.touchscreen.tap(*place)
    expect(phone.locator("#board .edit .sign")).to_be_visible()
    expect(phone.locator("#message")).to_have_text("1 of 4 cells marked.")
    expect(phone.locator("body")).to_have_attribute("data-waiting", "false")
    assert at(phone, 2, 2) == place


def test_a_mark_made_with_no_network_gets_its_result_later(phone):
    type_in(phone, TYPED)
    place = at(phone, 2, 2)
    phone.route("**/api/play*", lambda route: route.abort())
    phone.touchscreen.tap(*place)
    reload(phone)
    settled(phone, "pending")
    expect(phone.get_by_role("alert")).to_be_hidden()
    assert at(phone, 2, 2) == place
    phone.unroute_all()
    press(phone, "Get the result")
    settled(phone, "complete")


@pytest.mark.parametrize("as_picture", [False, True])
@pytest.mark.both
def test_ten_by_ten_takes_one_tap_for_each_shaded_cell_and_nothing_is_given_away(phone, as_picture):
    solved, requests = kuromasu.solve(TEN_BY_TEN), Requests(phone)
    shaded = [(r, c) for r, row in enumerate(solved.solution, 1) for c, value in enumerate(row, 1) if value == "#"]
    if as_picture:
        bring(phone, file_of(picture_of(solved.clues), file_format="PNG"))
    else:
        type_in(phone, TEN_BY_TEN)
    places = [at(phone, *place) for place in shaded]  # The board must not move while it is played.
    for place in places[:-1]:
        phone.touchscreen.tap(*place)
    settled(phone, "read")
    assert not any("should be" in label for row in spoken(phone) for label in row)
    phone.touchscreen.tap(*places[-1])
    settled(phone, "complete")
    records = [reply["record"] for reply in requests.replies() if reply and "record" in reply]
    assert in_reach(phone.locator("#status")) and records and not any("solution" in record for record in records)
    phone.touchscreen.tap(*places[0])
    settled(phone, "read")


def test_a_full_grid_that_breaks_a_rule_is_not_complete(phone):
    type_in(phone, TYPED)
    press(phone, "Dot")
    for row in (1, 2):
        touch(phone, (at(phone, row, 1), at(phone, row, 3)))
    settled(phone, "read")
    expect(phone.locator("#message")).to_have_text("4 of 4 cells marked. It is not solved yet, so try Check.")


def test_a_move_ends_a_check_so_that_guesses_are_not_judged(phone):
    type_in(phone, TYPED)
    press(phone, "Check")
    settled(phone, "on-track")
    cell(phone, 1, 2).tap()
    settled(phone, "read")
    expect(button(phone, "Check")).to_have_attribute("aria-pressed", "false")


def test_a_hint_stays_until_its_own_cells_are_marked_and_no_other_follows(phone, label):
    clues = label("range-dark.png")["clues"]
    step = kuromasu.hint(clues).steps[0]
    type_in(phone, "\n".join(clues))
    press(phone, "Hint")
    for place in (*step["black"], *(place for place in step["white"] for _ in range(2))):
        settled(phone, "hint")
        expect(phone.locator("#message")).to_have_text(step["text"])
        cell(phone, *place).tap()
    settled(phone, "read")


def test_the_solution_can_be_put_away_to_play_on(phone):
    type_in(phone, TYPED)
    press(phone, "Solve")
    settled(phone, "solved")
    press(phone, "Hide the solution")
    settled(phone, "read")
    assert not any("should be" in label for row in spoken(phone) for label in row)
    cell(phone, 2, 2).tap()
    settled(phone, "complete")
