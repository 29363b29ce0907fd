"""A real browser, for the report and the web page."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
NO_BACKGROUND_NETWORKING = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
PATIENCE = 60_000  # milliseconds, on a busy machine


def chromium_on_path():
    """None leaves it to Playwright's own. Ubuntu's `chromium-browser` may be a stub that only asks for a snap."""
    paths = filter(None, map(shutil.which, BROWSERS))
    return next(
        (path for path in paths if not subprocess.run([path, "--version"], capture_output=True).returncode), None
    )


@pytest.fixture(scope="module")  # no longer: while it lives, this thread can run no other event loop
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_on_path(), args=NO_BACKGROUND_NETWORKING)


@pytest.fixture(params=DEVICES)
def device(request):
    return request.param


@pytest.fixture
def visit(browser):
    """Opens an address. The page must then log no error, ask for nothing outside `within`, and fit the screen."""

    @contextmanager
    def opened(address, within, device="desktop", **settings):
        troubles = []
        with browser.new_context(
            **DEVICES[device], **{"locale": "en-GB", "reduced_motion": "reduce"} | settings
        ) as tab:
            page = tab.new_page()
            page.set_default_timeout(PATIENCE)
            page.on("console", lambda message: message.type in ("error", "warning") and troubles.append(message.text))
            page.on("pageerror", lambda error: troubles.append(str(error)))
            page.on("requestfailed", lambda request: troubles.append(f"failed: {request.url}"))
            page.on("request", lambda r: r.url.startswith((within, "data:", "blob:")) or troubles.append(r.url))
            page.goto(address)
            yield page
            assert page.evaluate("document.documentElement.scrollWidth") <= DEVICES[device]["viewport"]["width"]
        assert troubles == []

    return opened
