"""How the static site gets onto a device, and how a new version replaces it."""

import re
import threading
from collections import Counter

import pytest
from playwright.sync_api import expect

from kuromasu.site import assemble
from kuromasu.site.payload import COPIED, HERE
from tests.kuromasu.conftest import DEVICES, PATIENCE
from tests.kuromasu.web.player import TYPED, cell, choose, file_of, picture_of, press, settled, shown, transfer, type_in
from tests.support.site import built, hosting

UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker.state === "installing") await new Promise((resume) => setTimeout(resume, 50));
    return worker.state;
}"""
STORED_COUNT = """async () => {
    const name = (await caches.keys()).find((name) => name.includes("files"));
    return (await (await caches.open(name)).keys()).length;
}"""


@pytest.fixture
def new_phone(browser):
    with browser.new_context(**DEVICES["phone"], locale="en-GB", reduced_motion="reduce") as device:
        device.set_default_timeout(PATIENCE)
        yield device


def packed(name):
    return next(path for path in built() if path.startswith(f"packed/{name}"))


def test_files_wait_for_the_engine_through_a_reload_and_a_broken_download(new_phone):
    is_let_through, is_mended, last = threading.Event(), threading.Event(), packed("weights")
    with hosting() as host, hosting({"index.html": b"elsewhere"}) as other:
        host.before_sending = lambda path: path != last or (is_let_through.wait(PATIENCE / 1000) and is_mended.is_set())
        (page := new_phone.new_page()).goto(host.url)
        expect(page.locator("#engine-download")).to_contain_text(re.compile(r"Downloading the solver.* [1-9]\d%"))
        # The policy holds before the service worker is there to send it.
        assert not page.evaluate("(url) => fetch(url, {mode: 'no-cors'}).catch(() => false)", other.url)
        transfer(page, "drop", files={"photo.png": file_of(picture_of(TYPED), file_format="PNG"), "b.txt": b"2 .\n. ."})
        expect(page.locator("#loading")).to_contain_text("Downloading the solver")
        page.reload()
        expect(page.locator("#loading")).to_contain_text("Downloading the solver")
        is_let_through.set()
        expect(page.locator("#loading")).to_contain_text(re.compile(r"The download has stopped at [1-9]\d%"))
        is_mended.set()
        expect(page.get_by_role("alert")).to_have_text("Files with a puzzle: 2 of 2.")
        assert shown(page) == TYPED.splitlines()
    assert other.asked == [] and set(host.asked) <= set(built())
    assert [path for path, count in Counter(host.asked).items() if count > 1 and "packed/" in path] == [last]


def test_a_new_version_takes_over_only_when_it_is_whole_and_no_game_is_open(new_phone, monkeypatch):
    settings = assemble._settings()
    settings["words"]["en"]["new"] = "A fresh one"
    monkeypatch.setattr(assemble, "_settings", lambda: settings)
    newer = assemble.site_files()
    changed = next(path for path in newer if path.endswith("/settings.js"))
    monkeypatch.undo()
    with hosting() as host:
        (page := new_phone.new_page()).goto(host.url)
        type_in(page, TYPED)
        stored = page.evaluate(STORED_COUNT)

        host.files = newer | {changed: b"// This is left from some other version."}
        assert page.evaluate(UPDATE) == "redundant"
        host.files, host.asked = newer, []
        assert page.evaluate(UPDATE) == "installed"
        assert set(host.asked) <= {"service-worker.js", "index.html", changed}
        cell(page, 1, 2).tap()
        page.reload()
        expect(page.locator("#new")).to_have_text("New puzzle")
        with new_phone.new_page() as outsider:  # It sees when the new version has taken over, without delaying that.
            outsider.goto(host.url.removesuffix("where/"))
            outsider.evaluate("async () => { [self.registration] = await navigator.serviceWorker.getRegistrations() }")
            page.close()
            outsider.wait_for_function("() => !registration.waiting && registration.active.state === 'activated'")
    (page := new_phone.new_page()).goto(host.url)
    page.locator("#books b").click()
    settled(page)
    expect(page.locator("#new")).to_have_text("A fresh one")
    assert (shown(page), page.evaluate(STORED_COUNT)) == (["4 # .", ". . 2"], stored)


def test_a_browser_with_no_service_worker_is_told_so(new_phone, samples):
    new_phone.add_init_script("delete Navigator.prototype.serviceWorker")
    with hosting() as host:
        (page := new_phone.new_page()).goto(host.url)
        expect(page.locator("#engine-download")).to_contain_text("cannot run here")
        choose(page, samples / "range-dark.png")
        expect(page.get_by_role("alert")).to_contain_text("cannot run here")
        press(page, "Italiano")
        expect(page.locator("#engine-download")).to_contain_text("non può funzionare")


def test_the_download_is_at_most_30_megabytes():
    assert sum(map(len, built().values())) <= 30e6


def test_every_bundled_package_has_its_licence():
    titles = re.findall(r"^(\S+) \S+ \((?:npm|PyPI)\)$", built()["licences.txt"].decode(), re.M)
    from_npm = {re.match(r"(@[^/]+/)?[^/]+", path)[0] for path in COPIED.values()}
    from_pypi = re.findall(r"^(\S+)==", (HERE / "requirements.txt").read_text(), re.M)
    assert {*from_npm, *from_pypi} <= {title.lower().replace("_", "-") for title in titles}


def test_no_sentence_of_the_site_speaks_of_the_server():
    of_the_server = {"waiting"}  # The site never says these.
    for words in assemble._settings()["words"].values():
        assert {key for key, text in words.items() if re.search("computer|kuromasu serve", text)} == of_the_server
