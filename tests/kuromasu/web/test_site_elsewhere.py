"""The static site in Debian's Firefox and WebKit, which `make test-browsers` installs. Playwright drives neither."""

import json
import os
import signal
import subprocess
import threading
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from tests.support import camera
from tests.support.site import built, hosting

pytestmark = pytest.mark.elsewhere


def command_for(browser, profile, port):
    if browser == "firefox":
        # Firefox's own background requests go to the test's host as a proxy, which refuses them.
        proxy = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "http_port": port, "ssl_port": port}
        proxy |= {"failover_direct": False, "allow_bypass": False}
        prefs = {f"network.proxy.{key}": value for key, value in proxy.items()}
        prefs |= {f"network.{name}-service.enabled": False for name in ("captive-portal", "connectivity")}
        prefs |= {"network.trr.mode": 5, "network.dns.disablePrefetch": True}
        (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in prefs.items()))
        return ["firefox-esr", "--headless", "--no-remote", "--profile", profile]
    return ["xvfb-run", "--auto-servernum", next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))]


@pytest.mark.parametrize("browser", ["firefox", "webkit"])
def test_it_solves_checks_downloads_and_follows_a_grid_offline(browser, samples, label, tmp_path):
    shaded = {name: "".join(label(name)["solution"]).count("#") for name in ("photo", "range-dark", "four-puzzles")}
    frame = camera.shot(camera.printed(label("range-dark")["clues"]), span=1.4)[0]
    own = {
        f"/{name}": (samples / name).read_bytes()
        for name in ("photo.jpg", "puzzlink-one-mistake.png", "four-puzzles.pdf")
    }
    own |= {"/frame.jpg": camera.jpeg(frame), "/video.mp4": camera.video([frame] * 15), "/report": b""}
    own |= {"/drive.html": b'<body><script type="module" src="drive.js"></script>'}
    own |= {"/drive.js": Path(__file__).with_name("self_driving.js").read_bytes()}
    outcomes, has_ended = {}, threading.Event()

    def take_note(path):
        if path.startswith("/report"):
            fields = parse_qs(path.partition("?")[2])
            outcomes[fields["name"][0]] = fields["outcome"][0]
            host.files = own  # The first report says that the site is installed. From then on, its host has none of it.
            if "end" in outcomes:
                has_ended.set()
            print(outcomes)
        return True

    with hosting(built() | own) as host:
        host.before_sending = take_note
        words = [
            *command_for(browser, tmp_path, host.server_port),
            f"http://127.0.0.1:{host.server_port}/drive.html#{host.url}",
        ]
        with subprocess.Popen(words, env=os.environ | {"HOME": str(tmp_path)}, start_new_session=True) as process:
            try:
                has_ended.wait(600)
            finally:
                os.killpg(process.pid, signal.SIGTERM)
    assert outcomes == dict.fromkeys(("install", "offline", "end"), "done") | {
        "photo": f"solved {shaded['photo']}",
        "picture": "photo.solved.jpg",
        "check": "mistakes 0",
        "pdf": f"solved {shaded['four-puzzles']}",
        "document": "four-puzzles.solved.pdf",
        "video": f"solved {shaded['range-dark']}",
        "viewfinder": str(shaded["range-dark"]),
    }
