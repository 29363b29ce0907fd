"""A cell of the answer says why it is so."""

import pytest
from playwright.sync_api import expect

import kuromasu
from kuromasu.web.jobs.view import why
from tests.kuromasu.web.player import bring, button, cell, grid_in, press, settled


def test_why_goes_through_the_steps_that_a_cell_needs(phone, samples, label):
    hint = kuromasu.hint(label("range-dark.png")["clues"], cell="r1c5")
    texts = [step["text"] for step in hint.steps]
    bring(phone, samples / "range-dark.png")
    cell(phone, 1, 5).press("e")
    expect(button(phone, "Why?")).to_be_hidden()  # it would give the answer away
    press(phone, "Close", "Solve")
    settled(phone, "solved")
    cell(phone, 1, 5).click()
    press(phone, "Why?")
    expect(phone.locator("#why-text")).to_have_text(texts[0])
    phone.reload()
    expect(phone.locator("#why-title")).to_have_text(f"{len(texts)} steps show that r1c5 is shaded.")
    for text in texts[1:]:
        press(phone, "Next step")
        expect(phone.locator("#why-text")).to_have_text(text)
    expect(phone.get_by_role("gridcell", name="Row 1, column 5: Empty, should be: Shaded")).to_be_in_viewport(ratio=1)
    expect(button(phone, "Next step")).to_be_disabled()

    press(phone, "Italiano")
    expect(phone.locator("#why-count")).to_have_text(f"Passaggio 1 di {len(texts)}")
    phone.go_back()
    settled(phone, "solved")
    expect(phone.locator("#why")).to_be_hidden()
    expect(phone.get_by_role("button", name="Risolvi")).to_be_visible()


@pytest.mark.parametrize(("mark", "aside"), [("#", False), ("o", True)])
def test_it_builds_on_right_marks_and_leaves_wrong_ones_aside(label, mark, aside):
    clues = label("range-dark.png")["clues"]
    told = why(grid_in("\n".join(clues).encode(), cell="r2c2", marks={"r1c5": mark}))
    expected = kuromasu.hint(clues, cell="r2c2", marks={} if aside else {"r1c5": mark})
    assert [step["text"] for step in told["steps"]] == [step["text"] for step in expected.steps] != []
    assert ("left aside" in told["message"]) == aside
