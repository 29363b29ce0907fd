"""The device never loses a saved puzzle, and Export and Import carry them all to another address."""

import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kuromasu.web.interception import Requests
from tests.kuromasu.web.player import (
    TYPED,
    answer,
    bring,
    button,
    cell,
    change,
    choose,
    file_of,
    picture_of,
    press,
    reload,
    saved,
    settled,
    shown,
    transfer,
    type_in,
)

FORMAT_1 = Path(__file__).with_name("saved-puzzles-1.json.gz")  # both stores, as the page of version 0.1.0 left them
IN_THE_STORES = """(given) => new Promise((resolve) => {
    const opening = indexedDB.open("kuromasu");
    opening.onsuccess = () => {
        const transaction = opening.result.transaction(["books", "parts"], "readwrite");
        const [books, parts] = ["books", "parts"].map((name) => transaction.objectStore(name));
        const bytes = (text) => Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0)).buffer;
        for (const book of given.books) books.put(book);
        for (const part of given.parts) parts.put(part.name === "bytes" ? {...part, value: bytes(part.value)} : part);
        const [all, count] = [books.getAll(), parts.count()];
        transaction.oncomplete = () => resolve({books: all.result, parts: count.result});
    };
})"""
CLOSABLE = """
    const transaction = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...given) {
        window.closeStorage = () => this.close();
        if (window.failing) throw new DOMException("", "UnknownError");
        return transaction.apply(this, given);
    };
"""


def stored(page, books=(), parts=()):
    """What the device holds, once it has been given these."""
    return page.evaluate(IN_THE_STORES, {"books": list(books), "parts": list(parts)})


def recent(page):
    return page.locator("#books b")


def resume(page, name):
    if page.locator("#new").is_visible():
        press(page, "New puzzle")
    recent(page).filter(has_text=name).first.click()
    settled(page)


def export(page):
    if page.locator("#new").is_visible():
        press(page, "New puzzle")
    return Path(saved(page, "Export puzzles").path()).read_bytes()


def import_into(page, content, told):
    choose(page, {"name": "mine.jsonl", "mimeType": "", "buffer": content}, "Import puzzles")
    expect(page.get_by_role("alert")).to_have_text(told)
    press(page, "Dismiss")


@pytest.mark.both
def test_recent_puzzles_are_resumed_and_forgotten_and_each_can_be_brought_back(phone, samples):
    bring(phone, samples / "range-dark.png")
    change(phone, 1, 1, "7")
    press(phone, "New puzzle")
    type_in(phone, TYPED)
    tab = phone.context.new_page()  # as on another day
    tab.goto(phone.url)
    expect(recent(tab)).to_have_text(["Typed puzzle", "range-dark.png"])

    press(tab, "Forget Typed puzzle", "Forget range-dark.png")
    expect(tab.locator("#books p")).to_have_text(["Typed puzzle is forgotten.", "range-dark.png is forgotten."])
    assert stored(tab) == {"books": [], "parts": 0}
    expect(button(phone, "Try a sample")).to_be_visible()
    press(tab, "Bring back Typed puzzle", "Bring back range-dark.png")
    expect(recent(tab)).to_have_text(["Typed puzzle", "range-dark.png"])
    tab.reload()
    tab.get_by_role("button", name="range-dark.png 10 × 6").click()
    settled(tab)
    assert shown(tab)[0].startswith("7 4 6")


def test_files_dropped_together_are_all_taken_and_none_makes_room_for_another(phone):
    files = {f"{number}.txt": f"{number} .\n. .".encode() for number in range(1, 23)}
    transfer(phone, "drop", files={"list.txt": b"a shopping list", **files})
    expect(phone.get_by_role("alert")).to_have_text("Files with a puzzle: 22 of 23.")
    phone.locator("#notice").get_by_text("Details").click()
    expect(phone.get_by_text("list.txt: ")).to_be_visible()
    assert shown(phone) == ["1 .", ". ."]
    press(phone, "Recent puzzles")
    phone.reload()
    expect(recent(phone)).to_have_count(22)
    assert set(recent(phone).all_inner_texts()) == set(files)


def test_a_photo_outlasts_a_reload_while_it_is_being_read(phone, samples, label):
    (requests := Requests(phone)).hold("view")
    choose(phone, samples / "range-dark.png", "Take a photo")
    requests.wait_until_held()
    requests.stop_holding()
    phone.reload()
    settled(phone)
    assert shown(phone) == label("range-dark.png")["clues"] and len(stored(phone)["books"]) == 1


@pytest.mark.both
def test_the_reading_of_several_files_resumes_after_a_reload(phone):
    requests, files = Requests(phone), {f"{number}.txt": f"{number} .\n. .".encode() for number in (1, 2, 3)}
    requests.hold("view", after=1)
    transfer(phone, "drop", files=files)
    expect(phone.locator("#loading")).to_contain_text("Reading file 2 of 3")
    requests.hold("view")
    phone.reload()
    expect(phone.locator("#loading")).to_contain_text("Reading file 2 of 3")  # The first is not read again.
    requests.stop_holding()
    phone.reload()
    expect(phone.get_by_role("alert")).to_have_text("Files with a puzzle: 3 of 3.")
    assert shown(phone) == ["1 .", ". ."]
    assert sorted((book["name"], "unread" in book) for book in stored(phone)["books"]) == [(n, False) for n in files]
    reload(phone)
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_a_reading_that_was_cancelled_waits_in_the_list(phone):
    (requests := Requests(phone)).hold("view")
    transfer(phone, "drop", name="one.txt", content=TYPED.encode())
    requests.wait_until_held()
    press(phone, "Cancel")
    requests.stop_holding()
    phone.reload()
    phone.get_by_role("button", name="one.txt Not read yet").click()
    settled(phone, "read")


@pytest.mark.both
def test_recent_puzzles_show_each_games_progress(phone, samples):
    bring(phone, samples / "four-puzzles.pdf")
    press(phone, "Puzzle 1", "Solve")
    settled(phone, "solved")
    press(phone, "Puzzle 3")
    phone.get_by_role("gridcell", name=": Empty").first.tap()
    free = sum(value in "#." for row in shown(phone) for value in row.split())
    for text in ("3 .\n. .", TYPED):
        press(phone, "New puzzle")
        type_in(phone, text)
    cell(phone, 2, 2).tap()
    settled(phone, "complete")
    press(phone, "New puzzle")
    phone.reload()
    lines = ["Complete", "Not started", "Puzzle 1: Solution shown", f"Puzzle 3: 1 of {free} cells marked"]
    expect(phone.locator(".game-progress")).to_have_text(lines)


@pytest.mark.both
def test_a_file_with_no_puzzle_is_not_listed_once_it_is_left_and_is_later_deleted(phone):
    type_in(phone, TYPED)
    press(phone, "New puzzle")
    bring(phone, file_of(None, file_format="PNG"), "wall.png")
    reload(phone)
    settled(phone, "no-grid")
    press(phone, "New puzzle")
    expect(recent(phone)).to_have_text(["Typed puzzle"])
    assert b"wall.png" not in export(phone)
    stored(phone, [book | {"used": book["used"] - 2 * 3600 * 1000} for book in stored(phone)["books"]])
    phone.reload()
    expect(recent(phone)).to_have_text(["Typed puzzle"])
    phone.wait_for_function(f"async () => (await ({IN_THE_STORES})({{books: [], parts: []}})).books.length === 1")
    assert [book["name"] for book in stored(phone)["books"]] == [""]


def test_a_connection_that_the_browser_closed_is_opened_again(phone):
    phone.add_init_script(CLOSABLE)
    phone.reload()
    type_in(phone, TYPED)
    phone.evaluate("closeStorage()")
    change(phone, 2, 2, "Shaded")
    expect(phone.get_by_role("alert")).to_be_hidden()
    reload(phone)
    assert shown(phone) == ["4 . .", ". # 2"]

    phone.evaluate("window.failing = true")  # a store that cannot be read must not pass for an empty one
    press(phone, "New puzzle")
    transfer(phone, "paste", TYPED)
    expect(phone.get_by_role("alert")).to_contain_text("storage does not answer")
    phone.evaluate("window.failing = false")
    press(phone, "Try again")
    settled(phone)
    assert shown(phone) == ["4 . .", ". # 2"]


def test_full_storage_says_so_and_the_puzzle_is_saved_once_there_is_room(phone, server, samples):
    session, origin = phone.context.new_cdp_session(phone), server.url.rstrip("/")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    bring(phone, samples / "range-dark.png")
    expect(phone.get_by_role("alert")).to_contain_text("storage is full")
    change(phone, 1, 1, "7")
    press(phone, "New puzzle")
    type_in(phone, TYPED)
    assert export(phone).count(b"\n") == 3 and stored(phone)["books"] == []
    expect(phone.get_by_text("Not saved ·")).to_have_count(2)

    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    press(phone, "Forget Typed puzzle")
    expect(phone.get_by_text("is forgotten")).to_be_visible()
    phone.reload()
    resume(phone, "range-dark.png")
    assert shown(phone)[0].startswith("7 4 6")


def test_a_browser_that_stores_nothing_says_so_and_plays_on(phone):
    phone.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }")
    phone.reload()
    type_in(phone, TYPED)
    change(phone, 2, 2, "Shaded")
    press(phone, "Check")
    settled(phone, "complete")
    expect(phone.get_by_role("alert")).to_contain_text("will not keep")
    resume(phone, "Typed puzzle")
    settled(phone, "complete")


def test_a_saved_puzzle_has_a_format_and_a_newer_one_is_left_alone(phone):
    type_in(phone, TYPED)
    (book,) = stored(phone)["books"]
    stored(phone, [book | {"format": 4}])
    phone.reload()
    expect(phone.get_by_role("alert")).to_contain_text("newer version")
    press(phone, "Dismiss")
    transfer(phone, "paste", TYPED)
    expect(phone.get_by_role("alert")).to_contain_text("newer version")
    assert (book["format"], stored(phone)["books"][0]["format"]) == (3, 4)
    press(phone, "Forget Typed puzzle")
    expect(recent(phone)).to_have_count(0)


def holds_both_pages_of_the_book(page):
    resume(page, "book.pdf")
    assert shown(page) == ["5 . .", ". 4 .", "o . 3"]
    press(page, "Previous page")
    settled(page)
    assert shown(page) == ["4 o .", ". . 2", ". 3 ."]


def undoes_to_the_start(page, first_rows):
    for first_row in first_rows:
        press(page, "Undo")
        settled(page)
        assert shown(page)[0] == first_row
    expect(button(page, "Undo")).to_be_disabled()


def holds_the_puzzles_of_format_1(page, true):
    expect(recent(page)).to_have_text(["Typed puzzle", "cut-off.png", "book.pdf", "range-dark.png"])
    resume(page, "Typed puzzle")
    settled(page, "complete")
    assert shown(page) == ["4 . .", ". # 2"]

    holds_both_pages_of_the_book(page)

    resume(page, "range-dark.png")
    settled(page, "solved")
    assert answer(page) == true["solution"]
    press(page, "Redo")
    settled(page, "no-solution")  # so the file itself is there, and reads within the same corners
    undoes_to_the_start(page, (". 4 6 . # .", ". 4 6 . . .", "7 4 6 . . .", "7 4 6 . . .", "10 4 6 . . ."))


def test_the_puzzles_of_format_1_open_whole_in_place(phone, label):
    expect(button(phone, "Try a sample")).to_be_visible()
    stored(phone, **json.loads(gzip.decompress(FORMAT_1.read_bytes())))
    phone.reload()
    holds_the_puzzles_of_format_1(phone, label("range-dark.png"))


def test_the_puzzles_of_format_1_are_carried_from_http_to_https(browser, start, label):
    with browser.new_context(locale="en-GB", ignore_https_errors=True) as device:
        page = device.new_page()
        with start("--lan", "--http") as plain:
            page.goto(f"{plain.url}?token={plain.token}")
            expect(button(page, "Try a sample")).to_be_visible()
            stored(page, **json.loads(gzip.decompress(FORMAT_1.read_bytes())))
            page.reload()
            carried = export(page)
        with start("--lan", "--port", str(plain.port)) as secure:
            page.goto(f"{secure.url}?token={secure.token}")
            assert page.url.startswith("https:") and "token" not in page.url
            import_into(page, carried, "Puzzles imported: 4.")
            holds_the_puzzles_of_format_1(page, label("range-dark.png"))


def test_import_loses_no_step_of_either_side(phone):
    type_in(phone, TYPED)
    change(phone, 1, 2, "Unshaded")
    early = export(phone)
    resume(phone, "Typed puzzle")
    change(phone, 2, 2, "Shaded")
    late = export(phone)
    import_into(phone, early, "Puzzles imported: 0. Already here: 1.")

    press(phone, "Forget Typed puzzle")
    expect(recent(phone)).to_have_count(0)
    import_into(phone, early, "Puzzles imported: 1.")
    resume(phone, "Typed puzzle")
    transfer(phone, "drop", name="mine.jsonl", content=late)
    expect(phone.get_by_role("alert")).to_have_text("Puzzles imported: 1.")
    expect(recent(phone)).to_have_count(1)

    resume(phone, "Typed puzzle")
    press(phone, "Undo")
    change(phone, 2, 1, "Unshaded")
    press(phone, "New puzzle")
    import_into(phone, late, "Puzzles imported: 1. Played differently here, so kept as a second copy: 1.")
    import_into(phone, late, "Puzzles imported: 0. Already here: 1.")
    for index, last_row in ((0, "o . 2"), (1, ". # 2")):
        recent(phone).nth(index).click()
        settled(phone)
        assert shown(phone) == ["4 o .", last_row]
        press(phone, "New puzzle")


def write_notes(page, **fields):
    press(page, "Download")
    page.locator("#own-notes").evaluate("details => details.open = true")
    for name, text in fields.items():
        page.locator(f"#own-notes [name={name}]").fill(text)
    press(page, "Close")


def notes_of(page):
    press(page, "Download")
    fields = {name: page.locator(f"#own-notes [name={name}]").input_value() for name in ("ring", "label", "text")}
    press(page, "Close")
    return fields


@pytest.fixture
def tablet(visit, server):
    """A second device, with its own storage."""
    with visit(server.url, server.url) as page:
        yield page


@pytest.mark.both
def test_import_unites_the_notes_and_the_moves_of_two_devices(phone, tablet):
    for page in (phone, tablet):
        type_in(page, TYPED)
    write_notes(phone, ring="r1c2 r2c1", label="r1c3=A, B", text="Look here")
    write_notes(tablet, ring="r2c1 r2c2", text="And here")
    change(tablet, 1, 2, "Unshaded")
    from_phone, from_tablet = export(phone), export(tablet)
    for page, file, rings, text in (
        (phone, from_tablet, "r1c2 r2c1 r2c2", "Look here\nAnd here"),
        (tablet, from_phone, "r2c1 r2c2 r1c2", "And here\nLook here"),
    ):
        import_into(page, file, "Puzzles imported: 1.")
        import_into(page, file, "Puzzles imported: 0. Already here: 1.")
        expect(recent(page)).to_have_count(1)
        resume(page, "Typed puzzle")
        assert (shown(page), notes_of(page)) == (
            ["4 o .", ". . 2"],
            {"ring": rings, "label": "r1c3=A, B", "text": text},
        )


def test_import_unites_the_games_that_two_devices_played_in_one_file(phone, tablet):
    book = file_of(picture_of(["4 . .", ". . 2", ". 3 ."]), picture_of(["5 . .", ". 4 .", ". . 3"]))
    for page in (phone, tablet):
        bring(page, book, "book.tif")
    change(phone, 1, 2, "Unshaded")
    press(tablet, "Next page")
    expect(cell(tablet, 1, 1)).to_have_attribute("aria-label", "Row 1, column 1: 5")
    change(tablet, 3, 1, "Unshaded")
    press(phone, "New puzzle")
    import_into(phone, export(tablet), "Puzzles imported: 1.")
    expect(phone.locator(".game-progress")).to_have_text([f"Page {n}, no. 1: 1 of 6 cells marked" for n in (1, 2)])
    resume(phone, "book.tif")
    assert shown(phone)[2] == "o . 3"
    press(phone, "Previous page")
    assert shown(phone)[0] == "4 o ."


def test_bringing_back_a_forgotten_puzzle_does_not_replace_newer_work_on_it(phone):
    type_in(phone, TYPED)
    change(phone, 1, 2, "Unshaded")
    press(phone, "New puzzle", "Forget Typed puzzle")
    expect(recent(phone)).to_have_count(0)
    type_in(phone, TYPED)
    change(phone, 2, 1, "Unshaded")
    press(phone, "New puzzle", "Bring back Typed puzzle")
    expect(recent(phone)).to_have_count(2)


@pytest.mark.parametrize(
    ("changed", "told"),
    [
        (lambda file: b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n"), "Puzzles imported: 0. Already here: 1."),
        (lambda file: file[:-99], "Puzzles imported: 0. Missing or damaged in the file: 1."),
        (lambda file: file.replace(b'"format":1', b'"format":2', 1), "mine.jsonl: A newer version of kuromasu"),
        (lambda file: b"4 . .", "mine.jsonl: This is not a file that Export made."),
    ],
)
def test_import_names_what_is_wrong_with_a_file(phone, changed, told):
    type_in(phone, TYPED)
    choose(phone, {"name": "mine.jsonl", "mimeType": "", "buffer": changed(export(phone))}, "Import puzzles")
    expect(phone.get_by_role("alert")).to_contain_text(told)
    expect(recent(phone)).to_have_count(1)
