"""What a player does on the page, and what they see there."""

import re
import time
from dataclasses import replace
from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import kuromasu
from kuromasu.options import Options, checked
from kuromasu.source import from_bytes
from kuromasu.web.jobs.view import holdable, pages_until_a_grid

TYPED = "4 . .\n. . 2"
TRANSFER = """([type, texts, files]) => {
    const data = new DataTransfer();
    for (const [kind, text] of Object.entries(texts)) data.setData(kind, text);
    for (const [name, bytes] of Object.entries(files)) data.items.add(new File([new Uint8Array(bytes)], name));
    const init = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, init));
}"""
ON_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.querySelector("#board image").getScreenCTM());
    return [point.x, point.y];
}"""
IN_REACH = """(element) => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const x = (left + right) / 2, margin = Math.min(4, (bottom - top) / 2);
    return [top + margin, bottom - margin].every((y) => element.contains(document.elementFromPoint(x, y)));
}"""
SIGNS = {"Shaded": "#", "Unshaded": "o", "Empty": ".", "Unknown number": "?"}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def choose(page, file, by="Choose a file"):
    with page.expect_file_chooser() as chooser:
        press(page, by)
    chooser.value.set_files(file)


def transfer(page, how, text="", *, name=None, content=None, files=None):
    """Pastes or drops text, files, or both."""
    expect(page.get_by_role("main")).to_be_visible()
    files = files or ({name: content} if content else {})
    page.evaluate(TRANSFER, [how, {"text/plain": text}, {name: list(content) for name, content in files.items()}])


def bring(page, content, name="puzzle.png"):
    """Opens a path or bytes, from any screen."""
    file = {"name": name, "mimeType": "", "buffer": content} if isinstance(content, bytes) else content
    expect(page.get_by_role("main")).to_be_visible()
    page.locator("#chosen-file").set_input_files(file)
    expect(page).to_have_title(f"{getattr(content, 'name', name)} · Kuromasu")
    settled(page)


def type_in(page, text):
    page.get_by_label("A link, a game ID or a typed grid").fill(text)
    press(page, "Open")
    settled(page)


def settled(page, status=".*"):
    table = page.locator('body.started[aria-busy="false"][data-screen="work"] #play-area')
    expect(table).to_have_attribute("data-status", re.compile(f"^({status})$"))


def reload(page):
    page.reload()
    settled(page)


def cell(page, row, col):
    return page.get_by_role("gridcell", name=f"Row {row}, column {col}:")


def change(page, row, col, choice):
    """Corrects a cell in its editor."""
    cell(page, row, col).press("e")
    page.locator("#editor").get_by_role("button", name=choice, exact=True).last.click()
    expect(page.locator("#editor")).to_be_hidden()
    settled(page)


def spoken(page):
    """Each row's cells, as a screen reader has them."""
    script = "(rows) => rows.map((row) => [...row.children].map((cell) => cell.getAttribute('aria-label')))"
    return page.locator("#board [role=row]").evaluate_all(script)


def shown(page):
    """Each row's clues and marks, spelt as in a typed grid."""
    values = [[re.search(r": ([^,]+)", label)[1] for label in row] for row in spoken(page)]
    return [" ".join(SIGNS.get(value, value) for value in row) for row in values]


def answer(page):
    return ["".join("#" if "should be: Shaded" in label else "." for label in row) for row in spoken(page)]


def painted(page):
    """The cells that are blue on the screen."""
    pixels = np.asarray(Image.open(BytesIO(page.screenshot())).convert("RGB"), int)
    script = "(rows) => rows.map((row) => [...row.children].map((cell) => cell.getBoundingClientRect()))"
    colours = [
        [pixels[int(box["y"] + box["height"] / 2), int(box["x"] + box["width"] / 2)] for box in row]
        for row in page.get_by_role("row").evaluate_all(script)
    ]
    return ["".join("#" if blue > red + 60 else "." for red, _, blue in row) for row in colours]


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def in_reach(element):
    """Whether it is on the screen from top to bottom, with nothing over it."""
    return element.evaluate(IN_REACH)


def send_touches(page, *events):
    """Each event is its time in seconds, its kind, and where the fingers are. A busy machine cannot alter the times."""
    session, now = page.context.new_cdp_session(page), time.time()
    for seconds, kind, points in events:
        fingers = [{"x": at[0], "y": at[1], "id": finger} for finger, at in enumerate(points) if at is not None]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": now + seconds})


def touch(page, *strokes, hold=0.0):
    """Each stroke is one finger's first and last point. The fingers rest for `hold` seconds before they move."""
    starts, ends = np.array(strokes, float).transpose(1, 0, 2)
    moves = [(share / 10, "touchMove", starts + share * (ends - starts)) for share in (0.25, 0.5, 1)]
    send_touches(page, (-hold, "touchStart", starts), *moves, (0.1, "touchEnd", []))


def mark_corners(page, corners, rows=None, cols=None, *, by_finger=False):
    press(page, "Mark the corners")
    for number, corner in enumerate(corners, 1):
        start, end = middle(page.get_by_role("button", name=f"Corner {number}")), page.evaluate(ON_SCREEN, corner)
        if by_finger:
            touch(page, (start, end))
        else:
            page.mouse.move(*start)
            page.mouse.down()
            page.mouse.move(*end)
            page.mouse.up()
    if rows:
        page.get_by_label("No part of the grid is missing").check()
        page.get_by_label("Rows", exact=True).fill(str(rows))
        page.get_by_label("Columns", exact=True).fill(str(cols))
    press(page, "Read this grid")
    expect(page.locator("#corners")).to_be_hidden()
    settled(page)


def saved(page, by="Save"):
    with page.expect_download() as download:
        press(page, by)
    return download.value


def grid_in(content, **options):
    (page,) = pages_until_a_grid(from_bytes("", content), Options())
    return replace(holdable(page.boards[0]), options=checked(options))


def picture_of(grid):
    return kuromasu.read(grid).draw().convert("RGB").reduce(2)


def file_of(*pages, file_format="TIFF"):
    """A page is a picture, or None for a blank one."""
    first, *others = (page or Image.new("RGB", (120, 120), "white") for page in pages)
    first.save(file := BytesIO(), file_format, **({"save_all": True, "append_images": others} if others else {}))
    return file.getvalue()
