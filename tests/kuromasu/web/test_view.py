"""What the server gives the page, and what it holds for it."""

import asyncio
from dataclasses import replace

import pytest

import kuromasu
from kuromasu.options import Options
from kuromasu.trust.verdict import Verdict
from kuromasu.web.cache import hold, new_cache
from kuromasu.web.jobs.offset import offset_of
from kuromasu.web.jobs.view import first_to_open, puzzle_view
from tests.kuromasu.web.player import grid_in


def test_a_held_grid_keeps_neither_edits_nor_another_files_clues(server, samples, label):
    def ticket(name):
        return server.client.post("/api/view", content=(samples / name).read_bytes()).json()["puzzles"][0]["ticket"]

    def clues(ticket, **params):
        return server.client.post("/api/play", params={"ticket": ticket, **params}).json()["record"]["clues"]

    one, other = ticket("range-dark.png"), ticket("misprint.png")
    assert clues(one, set="r1c1=7")[0] == "7 4 6 . . ."
    assert (clues(one), clues(other)) == (label("range-dark.png")["clues"], label("misprint.png")["clues"])
    assert server.client.post("/api/play", params={"ticket": "unknown"}).json() is None


@pytest.mark.parametrize("name", ["photo-glare.jpg", "photo-pencil.jpg", "cut-off.png"])
def test_a_grid_cut_out_of_its_page_gives_the_commands_record(samples, name):
    record = puzzle_view(grid_in((samples / name).read_bytes()), "solve")["record"]
    worded_apart = {"input": "", "message": "", "command": ""}
    assert record | worded_apart == kuromasu.solve(samples / name).record() | worded_apart


def test_a_typed_grid_loses_its_spare_margins_for_every_command(label):
    clues = label("range-dark.png")["clues"]
    text = "\n".join(",".join(cell.strip(".") for cell in [".", *row.split()]) for row in clues)
    for command in ("read", "solve"):
        assert puzzle_view(grid_in(text.encode()), command)["record"]["clues"] == clues


@pytest.mark.parametrize("command", ["read", "solve", "check", "hint"])
def test_there_is_a_link_only_for_a_settled_reading(samples, label, command):
    whole, cut = (grid_in((samples / name).read_bytes()) for name in ("range-dark.png", "cut-off.png"))
    assert kuromasu.read(puzzle_view(whole, command)["link"]).clues == label("range-dark.png")["clues"]
    assert puzzle_view(replace(whole, options=Options(timeout=1e-9)), command)["link"] is None
    assert puzzle_view(cut, command)["link"] is None


@pytest.mark.parametrize("command", ["read", "check"])
def test_a_screenshot_is_not_said_to_have_glare(samples, command):
    told = puzzle_view(grid_in((samples / "puzzlink-one-mistake.png").read_bytes()), command)
    assert "glare" not in told["record"]["message"]


@pytest.mark.parametrize(
    ("earlier", "offset"),
    [
        (["5 .", ". 3"], (0, 1)),
        ([". . 5 .", ". 2 . 3"], (0, -1)),
        (["2 ."], None),
        (["7 5", "8 9"], None),
        (["."], None),
    ],
)
def test_an_earlier_reading_is_placed_only_where_most_of_it_fits_best(earlier, offset):
    later = [". 5 . .", "2 . 3 2"]
    assert offset_of([row.split() for row in earlier], [row.split() for row in later]) == offset


def test_the_marked_grid_opens_first_or_else_the_largest():
    def blank(side):
        return Verdict("read", (("2", *"." * (side - 1)), *[tuple("." * side)] * (side - 1)), ("." * side,) * side)

    def marked(side):
        return replace(blank(side), marks=(".#".ljust(side, "."), *blank(side).marks[1:]))

    assert first_to_open([blank(4), blank(9), blank(9)]) == 1
    assert first_to_open([blank(10), marked(9)]) == 1
    assert first_to_open([marked(4), blank(9)]) == 1  # a worked example


def test_the_cache_drops_the_least_recently_used_and_in_time_all_with_no_request():
    async def used():
        cache = new_cache(most_bytes=4, seconds=60)
        for grids in ({"a": b"12", "b": b"34"}, {"a": b"12"}, {"c": b"56"}):
            hold(cache, grids)
        assert dict(cache) == {"a": b"12", "c": b"56"}
        hold(cache, {"large": b"12345"})
        assert list(cache) == ["large"]

        hold(brief := new_cache(seconds=0.01), {"a": b"12"})
        await asyncio.sleep(0.2)
        assert brief.expire() == []

    asyncio.run(used())
