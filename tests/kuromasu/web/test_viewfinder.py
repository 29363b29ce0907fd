"""Several shots and the viewfinder: their routes, and the page with a video for its camera."""

import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from kuromasu.web.uploads import MOST_SHOTS
from tests.kuromasu.web.player import bring, button, cell, choose, press, reload, settled
from tests.support import camera
from tests.support.finder import held_still, with_camera

VIEWS = Path(__file__).parents[3] / "samples/views"
SHOTS = sorted((VIEWS / "glare").iterdir())
PUZZLE = json.loads((VIEWS / "glare.json").read_text(encoding="utf-8"))["puzzles"][0]
PAPER = camera.printed(PUZZLE["clues"])
TWIN = camera.printed([row.replace("4", "7") for row in PUZZLE["clues"]])


def test_a_form_with_several_files_is_shots_of_one_puzzle(server):
    files = [("shot", (shot.name, shot.read_bytes())) for shot in SHOTS]
    (record,) = server.client.post("/api/solve", files=files).json()
    assert (record["solution"], record["inputs"]) == (PUZZLE["solution"], ["1.jpg", "2.jpg"])
    assert server.client.post("/api/picture", files=files).headers["content-type"] == "image/jpeg"


@pytest.mark.parametrize(("spelling", "name"), [("è.txt".encode(), "è.txt"), (b"\xe8.txt", "\ufffd.txt")])
def test_a_file_in_a_form_keeps_its_name_in_any_encoding(server, spelling, name):
    head = b'--b\r\nContent-Disposition: form-data; name="a"; filename="%s"\r\n\r\n' % spelling
    (record,) = server.client.post("/api/solve", content=head + b"4 . .\n. . 2\r\n--b--\r\n").json()
    assert (record["input"], record["status"]) == (name, "solved")


def test_a_bad_form_is_refused(server):
    many = server.client.post("/api/solve", files=[("shot", ("a", b"a"))] * (MOST_SHOTS + 1))
    short = server.client.post("/api/solve", content=b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\nab')
    assert (many.status_code, short.status_code) == (400, 400)
    assert "limit" in many.json()[0]["message"] and "cut short" in short.json()[0]["message"]


@pytest.fixture
def look(server, request):
    def sent(content, command="solve"):
        content = content if isinstance(content, bytes) else camera.jpeg(content)
        query = {"ticket": request.node.name, "command": command, "name": hash(content)}
        return server.client.post("/api/frame", params=query, content=content).json()

    return sent


def test_the_answer_follows_the_grid_and_goes_with_it(look):
    first = look(camera.shot(PAPER, *camera.sway(0))[0])
    assert (first["status"], first["read"], len(first["best"])) == ("solved", True, 1)
    for time in (0.1, 0.2, 0.3):
        pixels, truth = camera.shot(PAPER, *camera.sway(time))
        reply = look(pixels)
        assert reply["shapes"] and not reply["read"]
        assert np.abs(reply["lattice"] - truth.points).max() < 0.15 * truth.pitch
    twin = look(camera.shot(TWIN, *camera.sway(0.3))[0])
    assert twin["read"] and twin["shapes"] is None and twin["status"] != "solved"
    gone = look(np.full((640, 480, 3), 90, np.uint8))
    assert (gone["lattice"], gone["text"]) == (None, "Point the camera at a puzzle.")


def test_until_then_it_tints_what_it_has_not_seen(look):
    first, second = (look(shot.read_bytes()) for shot in SHOTS)
    assert (first["status"], first["shapes"], first["text"]) == (
        "uncertain",
        None,
        "Tilt the page away from the light.",
    )
    assert [3, 1] in first["unseen"] and [7, 8] not in first["unseen"]
    assert (second["status"], second["unseen"], len(second["best"])) == ("solved", [], 2)


@pytest.mark.parametrize(("command", "status"), [("read", "read"), ("check", "on-track")])
def test_nothing_is_spoiled(look, command, status):
    reply = look(camera.shot(PAPER)[0], command)
    assert reply["status"] == status and not reply["shapes"]


@pytest.mark.parametrize("content", [b"4 . .\n. . 2", b"\xff\xd8\xff", np.zeros((8, 2001, 3), np.uint8)], ids=type)
def test_a_bad_frame_is_refused(look, content):
    (record,) = look(content)
    assert record["status"] == "error" and "JPEG" in record["message"]


def test_another_shot_settles_the_puzzle_and_is_kept_with_it(phone):
    bring(phone, SHOTS[0])
    press(phone, "Solve")
    settled(phone, "uncertain")
    expect(phone.locator("#needs")).to_contain_text("clearly")
    choose(phone, SHOTS[1], "Add another shot")
    settled(phone, "solved")
    reload(phone)
    settled(phone, "solved")
    press(phone, "Download")
    with phone.expect_response("**/api/download*") as reply:
        press(phone, "Save")
    assert json.loads(reply.value.headers["kuromasu-statuses"]) == {"solved": 1}


def test_a_shot_of_another_puzzle_opens_alone(phone, samples):
    bring(phone, SHOTS[0])
    press(phone, "Solve")
    choose(phone, samples / "range-dark.png", "Add another shot")
    expect(phone.get_by_role("alert")).to_contain_text("not joined")
    expect(cell(phone, 10, 6)).to_be_visible()
    settled(phone, "read|doubts")


def test_the_viewfinder_answers_and_keeps_over_https(browser, start, tmp_path):
    with (
        start("--lan") as server,
        with_camera(browser.browser_type, tmp_path, held_still(PAPER), ignore_https_errors=True) as page,
    ):
        page.goto(f"{server.url}?token={server.token}")
        page.evaluate(COUNT_FRAMES)
        press(page, "Point the camera")
        finder, answer = page.locator("#finder"), page.locator("#finder-marks path")
        expect(finder).to_have_attribute("data-status", "read")
        assert answer.count() == 0
        button(finder, "Solve").click()
        expect(answer.first).to_be_visible()
        track = page.evaluate_handle("document.getElementById('finder-live').srcObject.getTracks()[0]")
        page.evaluate(SET_HIDDEN, True)
        assert track.evaluate("track => track.readyState") == "ended" and answer.count() == 0
        page.evaluate(SET_HIDDEN, False)
        expect(answer.first).to_be_visible()
        track = page.evaluate_handle("document.getElementById('finder-live').srcObject.getTracks()[0]")
        press(page, "Keep this puzzle")
        settled(page, "solved")
        assert track.evaluate("track => track.readyState") == "ended" and page.evaluate("mostAtOnce") == 1
        reload(page)
        settled(page, "solved")


def test_with_no_camera_the_page_offers_a_photo(phone, samples):
    press(phone, "Point the camera")
    expect(phone.locator("#finder-text")).to_contain_text("photo")
    with phone.expect_file_chooser() as chooser:
        button(phone.locator("#finder"), "Take a photo").click()
    chooser.value.set_files(samples / "range-dark.png")
    expect(cell(phone, 10, 6)).to_be_visible()


SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_FRAMES = """() => {
    const plain = window.fetch;
    let open = (window.mostAtOnce = 0);
    window.fetch = (...given) => {
        window.mostAtOnce = Math.max(window.mostAtOnce, ++open);
        return plain(...given).finally(() => open--);
    };
}"""
