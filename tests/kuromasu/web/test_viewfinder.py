"""Several shots and the viewfinder: their routes, and the page with a video for its camera."""

import json
import re
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

import kuromasu
from kuromasu.web.protocol import MOST_SHOTS
from tests.kuromasu.web.interception import Requests
from tests.kuromasu.web.player import (
    answer,
    bring,
    button,
    cell,
    choose,
    in_reach,
    mark_corners,
    press,
    reload,
    saved,
    settled,
    shown,
)
from tests.support import camera
from tests.support.finder import held_still, with_camera

VIEWS = Path(__file__).parents[3] / "samples/views"
SHOTS = sorted((VIEWS / "glare").iterdir())
PUZZLE = json.loads((VIEWS / "glare.json").read_text(encoding="utf-8"))["puzzles"][0]
PAPER = camera.printed(PUZZLE["clues"])
SIZE = len(PUZZLE["solution"]), len(PUZZLE["solution"][0])
UNSHADED = next(
    at for at in np.ndindex(SIZE) if PUZZLE["clues"][at[0]].split()[at[1]] == PUZZLE["solution"][at[0]][at[1]]
)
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


def with_mark(place, tone=60, radius=0.4):
    """The page with a disc drawn in one cell."""
    pixels, centre = PAPER.pixels.copy(), PAPER.lattice.at(place[0] + 0.5, place[1] + 0.5).round().astype(int)
    cv2.circle(pixels, centre.tolist(), round(radius * PAPER.lattice.pitch), (tone,) * 3, -1, cv2.LINE_AA)
    return camera.Paper(pixels, PAPER.lattice)


def test_even_a_pale_new_mark_has_the_frame_read_again(look):
    assert look(camera.shot(PAPER, *camera.sway(0))[0], "check")["status"] == "on-track"
    assert look(camera.shot(with_mark(UNSHADED, tone=190), *camera.sway(0.1))[0], "check")["read"]


@pytest.mark.parametrize(
    "view",
    [{}, {"blur": 3.5}, {"glare": (np.add(UNSHADED, 0.5) / SIZE)[::-1].tolist()}, {"aim": (0.85, 0.8), "span": 0.8}],
)
def test_on_track_does_not_outlast_a_wrong_mark_however_poorly_that_is_seen(look, view):
    assert look(camera.shot(PAPER)[0], "check")["status"] == "on-track"
    assert look(camera.shot(with_mark(UNSHADED), **view)[0], "check")["status"] != "on-track"


def above_a_larger_one():
    """A small puzzle with a larger neighbour, and the small one's clues."""
    clues = ["4 . . . .", ". . . 5 .", ". 6 . . .", ". . . . 3", ". . 7 . ."]
    small, pixels = camera.printed(clues), np.full((1500, PAPER.pixels.shape[1], 3), 255, np.uint8)
    pixels[: len(PAPER.pixels)] = PAPER.pixels
    top, left = len(PAPER.pixels), 100
    pixels[top : top + len(small.pixels), left : left + small.pixels.shape[1]] = small.pixels
    return pixels, replace(small.lattice, points=small.lattice.points + np.array([left, top])), clues


def test_of_two_grids_it_takes_the_one_that_it_is_aimed_at(look):
    pixels, small, _ = above_a_larger_one()
    for lattice, span in ((small, 3.4), (PAPER.lattice, 2.0), (small, 3.4)):
        frame, truth = camera.shot(camera.Paper(pixels, lattice), span=span, turn=0, size=(900, 1280))
        found = np.array(look(frame, "read")["lattice"])
        assert found.shape == truth.points.shape and np.abs(found - truth.points).max() < 0.3 * truth.pitch


@pytest.mark.both
def test_the_page_keeps_the_grid_that_the_camera_is_aimed_at(filming):
    pixels, small, clues = above_a_larger_one()
    frames = held_still(camera.Paper(pixels, small), span=5, turn=0, size=(960, 960))
    with filming(frames) as page:
        press(page, "Point the camera", "Keep this puzzle")
        settled(page)
        expect(page.locator("#picker button")).to_have_count(2)
        assert shown(page) == clues


@pytest.mark.both
def test_the_page_drops_on_track_when_a_new_mark_is_hidden_by_glare(filming):
    glare = (np.add(UNSHADED, 0.5) / SIZE)[::-1].tolist()
    frames = held_still(PAPER, 5) + held_still(with_mark(UNSHADED), 5, glare=glare)
    with filming(frames) as page:
        press(page, "Point the camera")
        button(page.locator("#finder"), "Check").click()
        expect(page.locator("#finder")).to_have_attribute("data-status", "on-track")
        expect(page.locator("#finder")).to_have_attribute("data-status", "uncertain")


@pytest.mark.both
def test_a_verdict_goes_when_the_replies_stall_and_a_late_one_is_not_shown(filming):
    with filming(held_still(PAPER)) as page:
        requests, text = Requests(page), page.locator("#finder-text")
        press(page, "Point the camera")
        button(page.locator("#finder"), "Check").click()
        expect(text).to_contain_text("nothing is wrong")
        requests.hold("frame")
        requests.wait_until_held()
        expect(text).to_have_text("Looking…")
        expect(page.locator("#finder-frame")).to_be_hidden()
        page.wait_for_timeout(2100)  # The frame of the held request is now too old.
        requests.deliver_held()
        expect(text).to_contain_text("slow")


def test_a_long_hint_can_be_read_with_its_cells_in_view(browser, server, look, tmp_path):
    reply = look(camera.shot(PAPER)[0], "hint")
    longest = max((step["text"] for step in kuromasu.hint(PUZZLE["clues"], all_steps=True).steps), key=len)
    reply["text"] = " ".join([longest] * (1 + 450 // len(longest)))[:520]
    with with_camera(browser.browser_type, tmp_path, held_still(PAPER)) as page:
        page.set_viewport_size({"width": 360, "height": 640})
        page.goto(server.url)
        page.route("**/api/frame*", lambda route: route.fulfill(json=reply))
        press(page, "Point the camera", "Pause")
        page.unroute_all()
        page.wait_for_timeout(2100)  # A hint that is not paused would be gone by now.
        text, target = page.locator("#finder-text"), page.locator('#finder-marks path[fill="#000000"]').first
        expect(text).to_have_text(reply["text"])
        assert text.evaluate("text => text.scrollHeight <= text.clientHeight") and in_reach(text)
        expect(target).to_be_in_viewport(ratio=1)
        assert target.bounding_box()["width"] > 18
        expect(page.locator("#finder-marks .ruler text")).to_have_count(sum(SIZE))
        press(page, "Resume")
        expect(text).not_to_have_text(reply["text"])


@pytest.mark.both
def test_both_puzzles_of_a_video_are_listed_and_each_can_be_played_and_downloaded(phone, label):
    other = label("range-dark.png")
    frames = [camera.shot(paper, span=1.4)[0] for paper in (PAPER, camera.printed(other["clues"]))]
    bring(phone, camera.video([frame for frame in frames for _ in range(15)]), "two.mp4")
    for number, puzzle in ((2, other), (1, PUZZLE), (2, other)):
        press(phone, f"Puzzle {number}", "Solve")
        settled(phone, "solved")
        assert answer(phone) == puzzle["solution"]
    mark_corners(phone, [])
    assert shown(phone) == other["clues"]
    press(phone, "Undo", "Download")
    assert kuromasu.read(Path(saved(phone).path()).read_bytes()).clues == other["clues"]


@pytest.mark.both
def test_marks_are_carried_to_a_joined_grid_of_another_size(phone):
    right, left = (camera.jpeg(camera.shot(PAPER, (x, 0.5), 0.95, 0, size=(640, 900))[0]) for x in (0.6, 0.4))
    bring(phone, right, "right.jpg")
    missing = SIZE[1] - len(shown(phone)[0].split())
    row = next(row for row, line in enumerate(PUZZLE["clues"]) if line.endswith("."))
    cell(phone, row + 1, SIZE[1] - missing).tap()
    choose(phone, {"name": "left.jpg", "mimeType": "image/jpeg", "buffer": left}, "Add another shot")
    expect(cell(phone, row + 1, SIZE[1])).to_have_attribute("aria-label", re.compile(": Shaded"))
    assert missing and [line.replace("#", ".") for line in shown(phone)] == PUZZLE["clues"]
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_a_mark_that_cannot_be_carried_is_said_to_be_on_the_earlier_shot(phone):
    bring(phone, SHOTS[0])
    cells = [value for line in shown(phone) for value in line.split()]
    true = [value for line in PUZZLE["clues"] for value in line.split()]
    row, col = divmod(next(i for i, value in enumerate(cells) if value == "." != true[i]), SIZE[1])  # under the glare
    cell(phone, row + 1, col + 1).tap()
    press(phone, "Solve")
    choose(phone, SHOTS[1], "Add another shot")
    expect(phone.get_by_role("alert")).to_contain_text("Some marks (1) fall on a clue")
    assert shown(phone) == PUZZLE["clues"]
    press(phone, "Open the earlier shot")
    expect(cell(phone, row + 1, col + 1)).to_have_attribute("aria-label", re.compile(": Shaded"))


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
        finder, shapes = page.locator("#finder"), page.locator("#finder-marks path")
        expect(finder).to_have_attribute("data-status", "read")
        assert shapes.count() == 0
        button(finder, "Solve").click()
        expect(shapes.first).to_be_visible()
        track = page.evaluate_handle("document.getElementById('finder-live').srcObject.getTracks()[0]")
        page.evaluate(SET_HIDDEN, True)
        assert track.evaluate("track => track.readyState") == "ended" and shapes.count() == 0
        page.evaluate(SET_HIDDEN, False)
        expect(shapes.first).to_be_visible()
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
    const send = XMLHttpRequest.prototype.send;
    let open = (window.mostAtOnce = 0);
    XMLHttpRequest.prototype.send = function (body) {
        window.mostAtOnce = Math.max(window.mostAtOnce, ++open);
        this.addEventListener("loadend", () => open--);
        send.call(this, body);
    };
}"""
