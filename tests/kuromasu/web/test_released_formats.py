"""What the page of the release 1cd9229 stored and exported opens whole. That release made both files."""

import gzip
import json
from pathlib import Path

from playwright.sync_api import expect

from tests.kuromasu.web.player import answer, button, press, settled, shown
from tests.kuromasu.web.test_saving import (
    holds_both_pages_of_the_book,
    import_into,
    notes_of,
    recent,
    resume,
    stored,
    undoes_to_the_start,
)

SAVED_PUZZLES_2 = Path(__file__).with_name("saved-puzzles-2.json.gz")  # both IndexedDB stores, with files in base64
EXPORT_1 = Path(__file__).with_name("exported-puzzles-1.jsonl.gz")  # the same puzzles, from "Export puzzles"
NAMES = ["Typed puzzle", "book.pdf", "cut-off.png", "covered.png", "range-dark.png", "1.jpg", "1.jpg"]


def holds_the_released_puzzles(page, label):
    expect(recent(page)).to_have_text(NAMES)

    resume(page, "1.jpg")  # two shots, joined
    settled(page, "solved")
    press(page, "Check")  # this server has never seen them, so both are sent again
    settled(page, "on-track")
    assert shown(page) == label("views/glare")["clues"]

    resume(page, "Typed puzzle")
    settled(page, "complete")
    assert shown(page) == ["4 . .", ". # 2"]

    holds_both_pages_of_the_book(page)

    resume(page, "cut-off.png")  # the player said that the grid is whole
    settled(page, "solved")
    press(page, "Undo")
    settled(page, "uncertain")

    resume(page, "covered.png")  # the player could not answer its question
    settled(page, "uncertain")
    expect(page.locator("#question")).to_be_hidden()
    press(page, "Undo")
    expect(page.locator("#question")).to_be_visible()

    resume(page, "range-dark.png")  # corrected, outlined, corrected again, and one step undone
    settled(page, "solved")
    assert answer(page) == label("range-dark.png")["solution"]
    press(page, "Redo")
    settled(page, "no-solution")
    undoes_to_the_start(page, ("10 4 6 . # .", "10 4 6 . . .", "7 4 6 . . .", "7 4 6 . . .", "10 4 6 . . ."))


def test_saved_puzzles_of_format_2_open_whole(phone, label):
    expect(button(phone, "Try a sample")).to_be_visible()
    stored(phone, **json.loads(gzip.decompress(SAVED_PUZZLES_2.read_bytes())))
    phone.reload()
    holds_the_released_puzzles(phone, label)


def test_an_export_file_of_format_1_is_imported_whole(phone, label):
    import_into(phone, gzip.decompress(EXPORT_1.read_bytes()), f"Puzzles imported: {len(NAMES)}.")
    holds_the_released_puzzles(phone, label)


def test_the_notes_of_format_2_are_kept(phone):
    """Format 2 stored Download's three fields as they were typed."""
    dump = json.loads(gzip.decompress(SAVED_PUZZLES_2.read_bytes()))
    typed = {"ring": "r1c2, r2c1", "label": "r1c3=A, B r2c2=è", "text": "Look\n\nhere"}
    for part in dump["parts"]:
        if part["name"].startswith("game "):
            part["value"]["notes"] = typed
    expect(button(phone, "Try a sample")).to_be_visible()
    stored(phone, **dump)
    phone.reload()
    expect(phone.get_by_role("button", name="Typed puzzle 2 × 3")).to_contain_text("Complete")
    resume(phone, "Typed puzzle")
    assert notes_of(phone) == typed | {"ring": "r1c2 r2c1"}
