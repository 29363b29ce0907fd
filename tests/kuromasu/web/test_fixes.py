import pytest
from playwright.sync_api import expect

from tests.kuromasu.web.player import answer, bring, button, in_reach, press, settled


@pytest.mark.both
def test_a_fix_is_offered_and_one_tap_takes_it(phone, samples):
    bring(phone, samples / "misprint.png")
    press(phone, "Solve")
    settled(phone, "no-solution")
    fix = button(phone, "Row 10, column 3: change 9 to 4")
    assert in_reach(fix) and "#" not in "".join(answer(phone))
    fix.tap()
    settled(phone, "solved")
    expect(phone.locator("#message")).to_contain_text("r10c3 as 4")
    press(phone, "Undo")
    settled(phone, "no-solution")
    expect(fix).to_be_visible()
