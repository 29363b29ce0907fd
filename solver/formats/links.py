"""Finding links and game IDs in text, and telling whose they are. Nothing is ever fetched."""

import re
from urllib.parse import unquote

from solver.formats import puzzlink, pzprv3, tatham
from solver.formats.typed import MAX_SIDE, FormatError, Typed, quoted

START = re.compile(
    r"https?://|(?:www\.)?(?:puzz\.link|pzv\.jp)/|(?:kurodoko|kuromasu)/\d+/\d+/(?!.*\.[a-z]{3,4}$)", re.I
)
IN_TEXT = re.compile(r"(?:https?://|puzz\.link/|pzv\.jp/)[^\s<>\"'()\[\]]+", re.I)
TATHAM_PAGE = re.compile(r"/puzzles/(?:js|java)/(\w+)\.html$|/(range)\.html$")
LONGEST = 60_000  # characters: a grid of the largest size with a clue in every cell, escaped


def is_link(text: str) -> bool:
    """Whether an argument is a link or a game ID, rather than the name of a file."""
    text = text.strip()
    return len(text.split(None, 1)) == 1 and bool(START.match(text) or tatham.GAME_ID.fullmatch(unquote(text[:200])))


def find(text: str) -> list[str]:
    """The different links in a text, such as a message or a shortcut file."""
    lines = [line.strip().strip("\"'") for line in text.split("\n") if ":" in line or "/" in line or "#" in line]
    found = (link for line in lines for link in ([line] if is_link(line) else IN_TEXT.findall(line)))
    return list(dict.fromkeys(found))


def read(link: str) -> Typed:
    if len(link) > LONGEST:
        raise FormatError("link.too-long", limit=MAX_SIDE)
    if not START.match(link):
        return tatham.read_id(unquote(link))
    address, _, fragment = link.partition("#")
    page, asks, query = address.partition("?")
    if game := TATHAM_PAGE.search(page):
        if (name := game[1] or game[2]) != "range":
            raise FormatError("link.other-puzzle", name=quoted(name))
        if not fragment:
            raise FormatError("link.empty-range")
        return tatham.read_id(unquote(fragment))
    if "penpa" in page.lower():
        raise FormatError("link.penpa")
    if not asks and page.lower().startswith(pzprv3.NAMES):
        return puzzlink.read(page)
    for part in unquote(query).split("&"):
        part = part.removesuffix("=")  # added by sites that take the puzzle for a parameter
        if puzzlink.QUERY.fullmatch(part) or (
            re.search(r"puzz\.link|pzv\.jp|pzp", page) and re.match(r"\w+(/|$)", part)
        ):
            return puzzlink.read(part)
    raise FormatError("link.no-puzzle")
