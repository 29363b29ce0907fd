import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO

import httpx
import psutil
import pytest
from PIL import Image

import kuromasu
from kuromasu.web.uploads import PLACES_A_WORKER
from tests.kuromasu.web.player import file_of, picture_of
from tests.support.compare import looks_same

TYPED = b"4 . .\n. . 2\n"


def announce(server, length):
    """A request whose body has not been sent."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.putrequest("POST", "/api/solve")
    connection.putheader("Content-Length", str(length))
    connection.endheaders()
    return closing(connection)


@pytest.mark.parametrize("verb", ["solve", "read", "check", "hint"])
def test_the_records_are_those_of_the_commands(server, command, verb, here):
    (here / "p.txt").write_bytes(TYPED)
    reply = server.client.post(f"/api/{verb}", params={"name": "p.txt", "mark": "r1c2=o"}, content=TYPED)
    assert reply.json() == command(verb, "p.txt", "--json", "--mark", "r1c2=o").records


def test_a_picture_gives_its_answer_and_leaves_no_file(server, samples, label):
    picture, true = (samples / "range-dark.png").read_bytes(), label("range-dark.png")
    before = set(server.folder.rglob("*"))  # a job that was stopped leaves Tesseract's until the server ends
    (record,) = server.client.post("/api/solve", content=picture).json()
    assert (record["status"], record["solution"]) == ("solved", true["solution"])
    drawn = server.client.post("/api/picture", content=picture)
    assert drawn.headers["content-type"] == "image/png"
    assert looks_same(Image.open(BytesIO(drawn.content)), kuromasu.solve(picture).draw())
    assert [path for path in server.folder.rglob("*") if path.is_file() and path not in before] == []


def test_a_picture_takes_the_drawing_options(server, samples):
    picture = (samples / "range-dark.png").read_bytes()
    look = {"color": "#102030", "opacity": 0.5, "style": "outline", "view": "crop", "coordinates": 1, "caption": 1}
    drawn = server.client.post("/api/picture", params={"command": "hint", "steps": 3, **look}, content=picture)
    expected = kuromasu.hint(picture, steps=3).draw(**look)
    assert looks_same(Image.open(BytesIO(drawn.content)), expected)


@pytest.mark.parametrize(
    ("route", "media_type", "head"),
    [
        ("picture?view=clean&format=svg", "image/svg+xml", b"<"),
        ("picture?format=.PDF", "application/pdf", b"%PDF"),
        ("picture?format=jpg", "image/jpeg", b"\xff\xd8"),
        ("picture?command=walkthrough", "image/gif", b"GIF8"),
        ("walkthrough?caption=0", "image/gif", b"GIF8"),
        ("walkthrough?format=pdf", "application/pdf", b"%PDF"),
        ("walkthrough?format=html", "text/html", b"<!doctype"),
    ],
)
def test_a_file_comes_in_the_format_asked_for(server, route, media_type, head):
    reply = server.client.post(f"/api/{route}", content=TYPED)
    assert reply.headers["content-type"].startswith(media_type) and reply.content.startswith(head)


def test_the_largest_puzzle_the_steps_and_the_time_for_a_page(server, label):
    small, large = ["4 . .", ". . 2", ". 3 ."], label("range-dark.png")["clues"]
    book = file_of(picture_of(small), picture_of(large))

    def post(route):
        return server.client.post(f"/api/{route}", content=book)

    (record,) = post("hint?puzzle=largest&steps=2").json()
    assert (record["clues"], len(record["steps"])) == (large, 2)
    assert [record["status"] for record in post("solve?page-timeout=1e-6").json()] == ["timeout"] * 2
    for route in ("picture", "view", "download"):
        reply = post(f"{route}?page-timeout=1e-6&every=1")
        assert reply.status_code == 504 and "Out of time: page" in reply.json()[0]["message"]
    for route, cause in (("walkthrough", "several puzzles"), ("picture?format=png", "holds one page")):
        assert post(route).status_code == 400 and cause in post(route).json()[0]["message"]


def test_the_server_itself_loads_no_pixel_library():
    script = "import sys, kuromasu.web.launch; print({'cv2', 'numpy', 'PIL.Image'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_worker_is_freed_when_its_client_has_left(start):
    with start("--timeout", "600") as server:
        assert server.client.post("/api/solve", content=TYPED).status_code == 200
        (worker,) = psutil.Process(server.process.pid).children()
        blank = Image.new("1", (2000, 2000), 1)
        blank.save(book := BytesIO(), "TIFF", save_all=True, append_images=[blank] * 999, compression="group4")
        with announce(server, book.tell()) as connection:
            connection.send(book.getvalue())
            with pytest.raises(httpx.ReadTimeout):
                for _ in range(1000):  # until the book has arrived, and taken the one worker
                    server.client.post("/api/solve", content=TYPED, timeout=1)
        assert server.client.post("/api/solve", content=TYPED).status_code == 200
        assert not worker.is_running()


@pytest.mark.parametrize(
    ("query", "body", "cause"),
    [
        ("", b"", "empty"),
        ("", b"\x89PNG\r\n\x1a\n....", "truncated or damaged"),
        ("?set=r9c9=1", TYPED, "outside"),
        ("?size=big", TYPED, "not a size"),
        ("?path=p.txt", TYPED, "not a parameter"),
        ("?show=perhaps", TYPED, "cannot be"),
        ("?color=reddish", TYPED, "not a colour"),
        ("?opacity=2", TYPED, "not an opacity"),
        ("?format=html", TYPED, "Choose from: jpg"),
        ("?steps=0", TYPED, "whole number"),
        ("?lang=it", b"", "vuoto"),
    ],
)
def test_bad_input_gives_an_error_record(server, query, body, cause):
    reply = server.client.post(f"/api/solve{query}", content=body)
    (record,) = reply.json()
    assert (reply.status_code, record["status"]) == (400, "error") and cause in record["message"]


def test_text_is_never_a_path_or_an_address(server, tmp_path):
    (tmp_path / "p.txt").write_bytes(TYPED)
    with socket.create_server(("127.0.0.1", 0)) as decoy:
        for text in (str(tmp_path / "p.txt"), f"http://127.0.0.1:{decoy.getsockname()[1]}/p.txt"):
            assert server.client.post("/api/solve", params={"name": text}, content=text).status_code == 400
        decoy.setblocking(False)
        with pytest.raises(BlockingIOError):
            decoy.accept()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers, status):
    assert server.client.post("/api/solve", content=TYPED, headers=headers).status_code == status
    assert server.client.get("/", headers=headers).status_code == status


def test_a_large_upload_is_refused_before_it_is_sent(server):
    with announce(server, 60_000_001) as connection:
        reply = connection.getresponse()
        assert reply.status == 413 and b"60 MB" in reply.read()


def test_an_upload_of_no_declared_length_is_refused_at_the_limit(server):
    assert server.client.post("/api/solve", content=(bytes(10**6) for _ in range(61))).status_code == 413


def test_a_full_server_answers_503_still_serves_its_page_and_recovers(server):
    with ExitStack() as stack:
        waiting = [stack.enter_context(announce(server, len(TYPED))) for _ in range(PLACES_A_WORKER)]
        assert server.client.get("/").status_code == 200
        refused = server.client.post("/api/solve", content=TYPED)
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        waiting[0].send(TYPED)
        assert waiting[0].getresponse().status == 200
    assert server.client.post("/api/solve", content=TYPED).status_code == 200


def test_a_port_that_cannot_be_used_is_one_line(server, command):
    for port in (server.port, 70000):
        done = command("serve", "--port", port)
        assert (done.code, done.err.count("\n")) == (2, 1) and str(port) in done.err
