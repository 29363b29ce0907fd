"""The engine in the browser. The site's host has stopped before each of these tests starts."""

import struct
import zlib
from io import BytesIO

import numpy as np
import openpyxl
import pikepdf
import pypdfium2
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
    choose,
    file_of,
    press,
    saved,
    settled,
    shown,
    type_in,
)
from tests.support import camera
from tests.support.finder import held_still
from tests.support.site import hosting, send

# Between them, they take reading through a bent page, a sideways one, marks, transparency, handwriting and pdf.js.
SAMPLES = (
    "photo-bent-shadow.jpg",
    "photo-sideways.jpg",
    "puzzlink-transparent.png",
    "drawn-squared.jpg",
    "cut-off.png",
)
REACHES = "(address) => fetch(address, {mode: 'no-cors'}).then(() => true, () => false)"
HANGS = """() => {
    XMLHttpRequest.prototype.send = function () { console.log("hanging"); for (;;); };
}"""


@pytest.fixture
def backend():
    return "site"


def engine_of(page):
    send(page, "play")  # This waits until it has started.
    return [worker for worker in page.workers if worker.url.endswith("/engine.js")][-1]


def alert(page):
    return page.get_by_role("alert")


def test_it_solves_checks_hints_and_explains_with_no_network(phone, samples, label):
    solution = label("photo.jpg")["solution"]
    bring(phone, samples / "photo.jpg")
    expect(button(phone, "Debug report")).to_be_hidden()
    press(phone, "Hint")
    settled(phone, "hint")
    press(phone, "Solve")
    settled(phone, "solved")
    assert answer(phone) == solution
    cell(phone, 1, solution[0].index("#") + 1).press("e")
    press(phone, "Why?")
    expect(phone.locator("#why-text")).to_contain_text("shaded")
    phone.go_back()

    press(phone, "Download")
    drawn, expected = Image.open(saved(phone).path()), kuromasu.solve(samples / "photo.jpg").draw()
    assert drawn.format == "JPEG" and np.abs(np.asarray(drawn, int) - expected).mean() < 2

    bring(phone, samples / "puzzlink-one-mistake.png")
    press(phone, "Check")
    settled(phone, "mistakes")


def test_its_records_are_the_commands(phone, samples, label):
    def facts(records):
        return [[record.get(key) for key in ("status", "clues", "marks", "solution")] for record in records]

    for name in (*SAMPLES, "four-puzzles.pdf", "../tests/kuromasu/workbooks/every-feature.xls"):
        expected = facts(result.record() for result in kuromasu.solve_all(samples / name))
        assert facts(send(phone, "solve", "", (samples / name).read_bytes()).json()) == expected, name

    # Tesseract reads by itself too, and an animation's last frame, a workbook and a text in an old encoding are read.
    true, picture = label("range-dark.png"), Image.open(samples / "range-dark.png").convert("RGB")
    animation = file_of(Image.new("RGB", picture.size), picture, file_format="GIF")
    book = openpyxl.Workbook()
    for row in true["clues"]:
        book.active.append(row.split())
    book.save(workbook := BytesIO())
    for query, content in (
        ("reader=tesseract", file_of(picture, file_format="PNG")),
        ("", animation),
        ("", workbook.getvalue()),
        ("", "\r\n".join(true["clues"]).replace(".", "·").encode("cp1252")),
    ):
        assert [record["solution"] for record in send(phone, "solve", query, content).json()] == [true["solution"]]


def test_its_files_look_like_the_commands(phone, samples):
    def first_page(content):
        with pypdfium2.PdfDocument(content) as pdf:
            return pdf[0].render().to_pil()

    def difference(one, other):
        assert np.abs(np.subtract(one.size, other.size)).max() <= 1
        return np.abs(np.asarray(one.convert("RGB"), int) - other.convert("RGB").resize(one.size)).mean()

    def expected(result, extension, **look):
        result.save(file := BytesIO(), format=extension, **look)
        return file.getvalue()

    typed, look = kuromasu.solve(TYPED), {"color": "crimson", "text": "Perché", "caption": True}
    query = "color=crimson&text=Perché&caption=1&format="
    for extension, opened in (("png", lambda content: Image.open(BytesIO(content))), ("pdf", first_page)):
        made = send(phone, "picture", query + extension, TYPED.encode()).body
        assert difference(opened(made), opened(expected(typed, extension, **look))) < 0.5
    assert send(phone, "picture", query + "svg", TYPED.encode()).body.count(b"Perch") == 1

    steps = kuromasu.walkthrough(TYPED)
    gif, usual = (
        Image.open(BytesIO(one))
        for one in (send(phone, "walkthrough", "", TYPED.encode()).body, expected(steps, "gif"))
    )
    assert gif.n_frames == usual.n_frames > 1
    gif.seek(gif.n_frames - 1), usual.seek(gif.n_frames - 1)
    assert difference(gif, usual) < 2
    assert steps.steps[0]["text"][:20].encode() in send(phone, "walkthrough", "format=html", TYPED.encode()).body

    # The answer lands in its place on a page that is turned and cropped.
    with pikepdf.open(samples / "four-puzzles.pdf") as pdf:
        pdf.pages[0].Rotate, pdf.pages[0].CropBox = 90, [30, 440, 290, 760]
        pdf.save(turned := BytesIO())
    usual = first_page(expected(kuromasu.solve(turned.getvalue()), "pdf"))
    assert difference(first_page(send(phone, "picture", "", turned.getvalue()).body), usual) < 0.5
    assert difference(first_page(turned.getvalue()), usual) > 5


def test_the_viewfinder_answers_and_keeps(filming, label):
    true = label("range-dark.png")
    with filming(held_still(camera.printed(true["clues"]), span=1.4)) as page:
        press(page, "Point the camera")
        button(page.locator("#finder"), "Solve").click()
        expect(page.locator("#finder-marks path")).to_have_count("".join(true["solution"]).count("#"))
        press(page, "Keep this puzzle")
        settled(page, "solved")
        assert answer(page) == true["solution"]


def test_a_huge_or_broken_file_is_explained_and_loses_no_puzzle(phone, samples):
    type_in(phone, TYPED)
    cell(phone, 1, 2).tap()
    header = b"IHDR" + struct.pack(">IIBxxxx", 30_000, 30_000, 1)
    photo, pdf = ((samples / name).read_bytes() for name in ("photo.jpg", "four-puzzles.pdf"))
    video = camera.video([np.asarray(Image.effect_noise((64, 64), 50).convert("RGB")) for _ in range(60)])
    for content, told in (
        (b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + zlib.crc32(header).to_bytes(4), "limit of 65 megapixels"),
        (photo[: len(photo) // 2], "JPEG file is truncated or damaged"),
        (pdf[:300], "PDF file is truncated or damaged"),
        (video[: len(video) // 2], "MP4 file is truncated or damaged"),
        ((samples / "iphone.heic").read_bytes(), "This browser cannot open this HEIF picture"),
        (bytes(range(256)), "format is unknown"),
    ):
        phone.locator("#chosen-file").set_input_files({"name": "bad", "mimeType": "", "buffer": content})
        expect(alert(phone)).to_contain_text(told)
        assert shown(phone) == ["4 # .", ". . 2"]


def test_cancel_and_the_time_limit_end_the_worker_and_the_next_puzzle_works(phone, samples):
    def hang():
        """The engine then spins where it would ask for a file to be encoded."""
        (engine := engine_of(phone)).evaluate(HANGS)
        with phone.expect_console_message(lambda message: message.text == "hanging"):
            choose(phone, samples / "range-dark.png")
        return engine

    phone.clock.install()
    with hang().expect_event("close"):
        press(phone, "Cancel")
    with hang().expect_event("close"):
        phone.clock.fast_forward("02:01")
    expect(alert(phone)).to_contain_text("This took too long")
    press(phone, "Try again", "Solve")
    settled(phone, "solved")


def test_neither_the_page_nor_its_workers_can_reach_another_address(phone, browser):
    engine_of(phone)
    with hosting({"index.html": b"elsewhere"}) as other, hosting({"index.html": b"no policy"}) as plain:
        assert [one.evaluate(REACHES, other.url) for one in (phone, *phone.workers)] == [False] * 3
        assert other.asked == []
        with browser.new_page() as unguarded:
            unguarded.goto(plain.url)
            assert unguarded.evaluate(REACHES, other.url)


def test_it_can_be_installed_and_is_a_target_of_the_share_sheet(phone, samples, label):
    assert phone.context.new_cdp_session(phone).send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    target = phone.evaluate("async () => (await (await fetch('manifest.webmanifest')).json()).share_target")
    home, field = phone.url, target["params"]["files"][0]["name"]
    # The system navigates with a form, as this does.
    phone.goto("about:blank")
    phone.set_content(
        f'<form action="{home}{target["action"]}" method="{target["method"]}" enctype="{target["enctype"]}">'
        f'<input type="file" name="{field}"><input name="{target["params"]["text"]}" value="Look"><button>Send</button>'
    )
    phone.locator("[type=file]").set_input_files(samples / "range-dark.png")
    press(phone, "Send")
    settled(phone, "read")
    assert (phone.url, shown(phone)) == (home, label("range-dark.png")["clues"])
