"""Chromium with a video for its camera."""

from contextlib import contextmanager

from tests.kuromasu.conftest import DEVICES, NO_BACKGROUND_NETWORKING, PATIENCE, chromium_on_path
from tests.support import camera

RATE = 30  # frames a second, at which Chromium plays a file of JPEGs


def fake_camera(folder, frames):
    """Chromium's arguments for a camera that shows these JPEG files round and round."""
    (film := folder / "camera.mjpeg").write_bytes(b"".join(frames))
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]


@contextmanager
def with_camera(chromium, folder, frames, **settings):
    """A phone's page, with a `fake_camera`."""
    with (
        chromium.launch(
            executable_path=chromium_on_path(), args=NO_BACKGROUND_NETWORKING + fake_camera(folder, frames)
        ) as browser,
        browser.new_context(**DEVICES["phone"], locale="en-GB", permissions=["camera"], **settings) as phone,
    ):
        phone.set_default_timeout(PATIENCE)
        troubles = []
        phone.on("weberror", lambda error: troubles.append(error.error))
        yield phone.new_page()
    assert troubles == []


def held_still(paper, seconds=1, **settings):
    return [camera.jpeg(camera.shot(paper, **settings)[0])] * (RATE * seconds)
