"""The page as a user meets it, in Chromium."""

import json
import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import kuromasu
from tests.kuromasu.web.player import (
    TYPED,
    answer,
    bring,
    button,
    cell,
    change,
    choose,
    file_of,
    mark_corners,
    painted,
    picture_of,
    press,
    saved,
    settled,
    shown,
    spoken,
    transfer,
    type_in,
)

LOADS_A_SCRIPT = """(body, src) => new Promise((resolve) => {
    const [onload, onerror] = [() => resolve(true), () => resolve(false)];
    body.append(Object.assign(document.createElement("script"), {src, onload, onerror}));
})"""


@pytest.fixture
def page(visit, server, device):
    with visit(server.url, server.url, device) as opened:
        yield opened


def test_from_a_photo_to_its_answer(page, device, samples, label):
    name, asked = "photo-sideways.jpg", []
    page.on("request", lambda request: asked.append(request.url))
    choose(page, samples / name, "Take a photo" if device == "phone" else "Choose a file")
    settled(page, "read|doubts")
    assert "#" not in "".join(answer(page) + painted(page)) and not any("=solve" in url for url in asked)

    press(page, "Solve")
    settled(page, "solved")
    assert answer(page) == painted(page) == label(name)["solution"]
    press(page, "Original")
    assert "#" not in "".join(painted(page))
    press(page, "Download")
    download = saved(page)
    assert download.suggested_filename == "photo-sideways.solved.jpg"
    assert Image.open(download.path()).size == Image.open(samples / name).size


def test_correcting_a_clue(page, samples, label):
    true = label("range-dark.png")
    picture, file = Image.open(samples / "range-dark.png").convert("RGB"), BytesIO()
    picture.paste(picture.crop((146, 78, 194, 126)), (90, 78))  # the 6 of r1c3, over the 4 of r1c2
    picture.save(file, "PNG")
    choose(page, {"name": "misprint.png", "mimeType": "image/png", "buffer": file.getvalue()})
    press(page, "Solve")
    settled(page, "no-solution")
    expect(page.locator("#message")).not_to_contain_text("--set")

    change(page, 1, 2, "4")
    settled(page, "solved")
    expect(page.locator("#message")).to_contain_text("taking r1c2 as 4")
    assert answer(page) == true["solution"]
    link = page.get_by_role("link", name="Play in puzz.link").get_attribute("href")
    assert kuromasu.read(link).clues == true["clues"]
    press(page, "Undo my changes")
    settled(page, "no-solution")


def test_a_message_is_one_sentence_and_one_action_and_the_rest_is_folded(phone):
    type_in(phone, "4 # #\n. . 2")
    press(phone, "Check")
    settled(phone, "mistakes")
    expect(phone.locator("#message")).to_have_text("2 marks are wrong.")
    expect(phone.locator("#verdict > button:visible")).to_have_text(["Show me where"])
    expect(phone.get_by_text("r1c2 and r1c3 share a side")).to_be_hidden()
    press(phone, "Details")
    expect(phone.get_by_text("r1c2 and r1c3 share a side")).to_be_visible()


def test_dragging_the_corners(page, device, samples, label):
    true = label("range-dark.png")
    picture, file = np.array(Image.open(samples / "range-dark.png").convert("RGB")), BytesIO()
    y, x = np.indices(picture.shape[:2])
    picture[((x - 20) % 56 < 18) | ((y - 64) % 56 < 18)] = picture[160, 60]  # no lines and no frame: only numbers
    Image.fromarray(picture).save(file, "PNG")
    choose(page, {"name": "bare.png", "mimeType": "image/png", "buffer": file.getvalue()})
    settled(page, "no-grid|doubts")

    mark_corners(page, true["corners"], 10, 6, by_finger=device == "phone")
    assert shown(page) == true["clues"]


def test_a_hint_on_the_sample_gives_away_one_step(page, label):
    true = label("photo-pencil.jpg")
    press(page, "Try a sample")
    press(page, "Hint")
    settled(page, "hint")
    step = kuromasu.hint(true["clues"], marks=marks_of(true)).steps[0]
    expect(page.locator("#message")).to_have_text(step["text"])
    told = [[r, c] for r, row in enumerate(spoken(page), 1) for c, text in enumerate(row, 1) if "should be" in text]
    assert told == sorted(step["black"] + step["white"])

    press(page, "Mark it, and give me the next")
    expect(page.locator("#message")).not_to_have_text(step["text"])
    expect(cell(page, *told[0])).to_have_attribute("aria-label", re.compile(r": (Uns|S)haded$"))


def marks_of(puzzle):
    return {(r, c): mark for r, row in enumerate(puzzle["marks"], 1) for c, mark in enumerate(row, 1) if mark != "."}


def test_a_check_by_keyboard_points_at_mistakes_only_when_asked(visit, server):
    with visit(server.url, server.url) as page:
        transfer(page, "paste", kuromasu.read(TYPED).convert("puzzlink"))
        cell(page, 1, 1).focus()
        for key in ("ArrowDown", "ArrowRight", "o"):
            page.keyboard.press(key)
        expect(cell(page, 2, 2)).to_be_focused()
        press(page, "Check")
        settled(page, "mistakes")
        expect(cell(page, 2, 2)).to_have_attribute("aria-label", "Row 2, column 2: Unshaded")
        press(page, "Show me where")
        expect(cell(page, 2, 2)).to_have_attribute("aria-label", "Row 2, column 2: Unshaded, wrong")
        cell(page, 2, 2).press("e")
        page.get_by_role("button", name="Shaded", exact=True).press("Enter")
        settled(page, "complete")
        expect(cell(page, 2, 2)).to_be_focused()


def test_picking_one_of_a_dropped_pdfs_puzzles(phone, samples):
    puzzles = json.loads((samples / "four-puzzles.json").read_text(encoding="utf-8"))["puzzles"]
    transfer(phone, "drop", name="four.pdf", content=(samples / "four-puzzles.pdf").read_bytes())
    for number in (3, 2):
        press(phone, f"Puzzle {number}")
        settled(phone, "read|doubts")  # the last puzzle's Solve does not carry over
        press(phone, "Solve")
        settled(phone, "solved")
        assert answer(phone) == puzzles[number - 1]["solution"]
    press(phone, "Puzzle 4")
    phone.reload()
    expect(phone.locator("#picker").get_by_role("button", pressed=True)).to_have_text("4")
    expect(button(phone, "Puzzle 4")).to_be_in_viewport(ratio=0.99)
    expect(button(phone, "Puzzle 4")).to_have_css("background-color", "rgb(40, 62, 190)")


def test_the_box_is_empty_for_a_second_link(phone):
    type_in(phone, kuromasu.read(TYPED).convert("puzzlink"))
    press(phone, "New puzzle")
    expect(phone.get_by_role("textbox")).to_be_empty()
    phone.reload()
    expect(phone.get_by_role("textbox")).to_be_empty()


def test_a_calendar_is_no_kuromasu(phone):
    days = [".", *map(str, range(1, 32)), *"..."]
    bring(phone, file_of(picture_of([" ".join(days[week : week + 7]) for week in range(0, 35, 7)]), file_format="PNG"))
    expect(phone.locator("#status")).to_have_text("This is no Kuromasu")
    expect(phone.get_by_role("link", name="Play in puzz.link")).to_be_hidden()


def test_turning_pages_begins_at_the_first_puzzle(phone):
    book = file_of(None, picture_of(["4 . .", ". . 2", ". 3 ."]), picture_of(["5 . .", ". 4 .", ". . 3"]))
    choose(phone, {"name": "book.tif", "mimeType": "image/tiff", "buffer": book})
    expect(cell(phone, 1, 1)).to_have_attribute("aria-label", re.compile(": 4"))
    expect(phone.get_by_role("spinbutton")).to_have_value("2")
    press(phone, "Next page")
    expect(cell(phone, 1, 1)).to_have_attribute("aria-label", re.compile(": 5"))
    expect(button(phone, "Next page")).to_be_disabled()


def test_the_report_is_one_tap_away(phone, samples):
    name = '<b>a&"b #1.png'
    transfer(phone, "paste", name=name, content=(samples / "range-dark.png").read_bytes())
    phone.get_by_role("button", name="Debug report").click()
    report = phone.frame_locator("iframe")
    expect(report.locator("h1 .name")).to_have_text(name)
    expect(report.locator(".sheet .cell")).to_have_count(60)
    expect(report.locator("img").first).to_have_js_property("naturalWidth", 396)
    expect(phone.locator("iframe:not([sandbox])")).to_be_visible()  # in a sandbox, WebKit runs none of our listeners
    assert report.locator("body").evaluate(LOADS_A_SCRIPT, f"{phone.url}start.js") is False
    report.locator("body").press("Escape")
    phone.wait_for_function("() => !history.state.screen")
    phone.go_back()
    expect(phone.get_by_role("button", name="Try a sample")).to_be_visible()


def test_it_follows_the_phones_language_and_theme(visit, server):
    with visit(server.url, server.url, "phone", locale="it-IT", color_scheme="dark") as page:
        expect(page.locator("body")).to_have_css("background-color", "rgb(20, 20, 24)")
        page.get_by_role("textbox").fill(TYPED)
        press(page, "Apri")
        press(page, "Risolvi")
        expect(page.locator("#message")).to_contain_text("una sola soluzione")
        press(page, "English")
        expect(page.locator("#message")).to_contain_text("one solution")
        expect(page.locator("html")).to_have_attribute("lang", "en")
