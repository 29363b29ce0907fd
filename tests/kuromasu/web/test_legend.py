"""The legend of a picture's marks, and the difference between a move and an answer."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.kuromasu.web.player import bring, cell, press, reload, settled, shown
from tests.support import apps


def look(page, cells):
    return page.locator("#looks").get_by_role("group", name=cells)


def test_one_tap_changes_the_meaning_of_a_look_but_not_a_move(phone, samples, label):
    bring(phone, samples / "range-in-progress.png")
    before = shown(phone)
    count = "".join(label("range-in-progress.png")["marks"]).count("o")
    dots = look(phone, f"{count} cells like")
    expect(dots.locator("svg image")).to_be_attached()
    expect(dots.get_by_role("button", pressed=True)).to_have_text("Is unshaded")
    dots.get_by_role("button", name="Is shaded").tap()
    press(phone, "Check")
    settled(phone, "mistakes")
    assert shown(phone) == [row.replace("o", "#") for row in before]
    press(phone, "Undo")
    settled(phone, "on-track")

    row = next(number for number, line in enumerate(before) if "o" in line)
    played = cell(phone, row + 1, before[row].split().index("o") + 1)
    played.press("#")
    look(phone, f"{count - 1} cells like").get_by_role("button", name="Is no mark").tap()
    reload(phone)
    assert "".join(shown(phone)).count("#") == "".join(before).count("#") + 1 and "o" not in "".join(shown(phone))
    expect(look(phone, f"{count - 1} cells like").get_by_role("button", pressed=True)).to_have_text("Is no mark")
    press(phone, "Solve")
    settled(phone, "solved")
    expect(phone.locator("#message")).not_to_contain_text("taking")


def test_a_move_on_a_doubtful_look_does_not_settle_it_and_the_legend_does(phone, label):
    true = label("range-dark.png")
    marks = [row.replace(".", "o") for row in true["solution"]]
    marks[0] = marks[0].replace("#", "o")  # If the dots are the player's, this one is a mistake.
    Image.fromarray(apps.draw(true["clues"], marks=marks)).save(file := BytesIO(), "PNG")
    bring(phone, file.getvalue())
    for key in "#o":
        cell(phone, 10, 1).press(key)
    press(phone, "Check")
    settled(phone, "uncertain")
    phone.locator(".look.unsure").get_by_role("button", name="Is unshaded").tap()
    settled(phone, "mistakes")
    expect(phone.locator(".look.unsure")).to_have_count(0)
