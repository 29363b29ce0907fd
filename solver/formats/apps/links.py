"""Finds links and game IDs in text, and passes each to the reader of its program. Nothing is ever fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from urllib.parse import unquote

from solver.formats.apps import pencilbox, puzzlink, pzprv3, tatham
from solver.formats.typed import MAX_SIDE, FormatError, Typed, quoted

START = re.compile(
    r"https?://|sgtpuzzles:|(?:www\.)?(?:puzz\.link|pzv\.jp|kanpen\.net)/"
    r"|(?:kurodoko|kuromasu)/\d+/\d+/(?!.*\.[a-z]{3,4}$)",
    re.I,
)
IN_TEXT = re.compile(
    r"(?:https?://|sgtpuzzles:|puzz\.link/|pzv\.jp/|(?<![\w/.])\d{1,3}x\d{1,3}:(?=[a-z_]*\d))[^\s<>\"'()\[\]`|“”«»]+",
    re.I,
)
APP_LINK = re.compile(r"sgtpuzzles:/*(\w+):?(.*)", re.I)
KANPEN_PAGE = re.compile(r"(?:kanpen\.net|pencil_applet)/(\w+)\.html$")
TATHAM_PAGE = re.compile(r"/puzzles/(?:js|java)/(\w+)\.html$|/(range)\.html$")
CONTINUATION = re.compile(r"[\w./+%-]+")
OPENING = "\"'`|*_~<([{“‘«"
CLOSING = "\"'`|*_~>)]}”’»!?,;:。、"  # no dot: it may be a cell
INNER = re.compile(r"https?(?::|%(?:25)*3A)[^&]*", re.I)  # within another link, as a parameter or in its path
MOST_WRAPPINGS = 5
NO_PUZZLE = "link.no-puzzle"
LONGEST = 60_000  # characters: a grid of the largest size with a clue in every cell, escaped


def is_link(text: str) -> bool:
    """Whether an argument is a link or a game ID, rather than the name of a file."""
    text = _bare(text)
    return len(text.split(None, 1)) == 1 and bool(START.match(text) or tatham.GAME_ID.fullmatch(unquote(text[:200])))


def find(text: str) -> list[str]:
    """The different links in a text, such as a message or a shortcut file."""
    lines = [line for line in text.split("\n") if ":" in line or "/" in line or "#" in line]
    found = (
        link for line in lines for link in ([line] if is_link(line) and "](" not in line else IN_TEXT.findall(line))
    )
    return list(dict.fromkeys(map(_bare, found)))


def with_puzzles(links: list[str]) -> list[str]:
    """Keeps one link for each puzzle, even a damaged one. A shortcut or a message may hold other links, or repeats."""
    found: dict[Typed | str, str] = {}
    for link in links:
        try:
            found.setdefault(read(link), link)
        except FormatError as error:
            if error.key != NO_PUZZLE:
                found[link] = link
    return list(found.values())


def read_wrapped(link: str, text: str) -> Typed:
    """A link that is cut short may go on in the next lines, where a mail program has wrapped it."""
    try:
        return read(link)
    except FormatError as error:
        rest = text.partition(link)[2].split("\n")
        if error.key not in ("link.cut-short", "link.damaged", "link.kanpen", "id.cut-short") or rest[0].strip():
            raise
        pieces = list(takewhile(CONTINUATION.fullmatch, (line.strip("> ").rstrip(CLOSING) for line in rest[1:])))
        with suppress(FormatError):
            return read(link + "".join(pieces))
        raise


def _bare(link: str) -> str:
    """Strips the quotes, mark-up, punctuation and emoji that a chat puts around it."""
    link = link.strip().lstrip(OPENING)
    end = len(link)
    while end and (link[end - 1] in CLOSING or not (link[end - 1].isascii() or link[end - 1].isalnum())):
        end -= 1
    closed = link[:end].rstrip(".")
    return closed.rstrip(CLOSING) if closed.endswith(tuple(CLOSING.replace("_", ""))) else link[:end]


def read(link: str) -> Typed:
    """A search engine, a mail filter or Penpa+ may have put the puzzle's link inside its own."""
    errors = []
    for layer in islice(_layers(link), MOST_WRAPPINGS + 1):
        try:
            return _read_one(layer)
        except FormatError as error:
            errors.append(error)
    raise next((error for error in reversed(errors) if error.key != NO_PUZZLE), errors[0])


def _layers(link: str) -> Iterator[str]:
    yield link
    for inner in INNER.findall(link, 1):
        yield from _layers(unquote(inner).partition("__;")[0])  # Proofpoint ends the inner link with this.


def _read_one(link: str) -> Typed:
    if len(link) > LONGEST:
        raise FormatError("link.too-long", limit=MAX_SIDE)
    if not START.match(link):
        return tatham.read_id(unquote(link))
    if app := APP_LINK.fullmatch(link):
        if app[1].lower() != "range":
            raise FormatError("link.other-puzzle", name=quoted(app[1]))
        return tatham.read_id(unquote(app[2]))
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
    if kanpen := KANPEN_PAGE.search(page):
        if kanpen[1] != pencilbox.NAME:
            raise FormatError("link.other-puzzle", name=quoted(kanpen[1]))
        kind, _, problem = unquote(query).partition("&")[0].partition("=")
        return puzzlink.read(f"{pencilbox.NAME}/{problem}") if kind == "pzpr" else pencilbox.read_link(problem)
    if not asks and page.lower().startswith(pzprv3.NAMES):
        return puzzlink.read(page)
    for part in unquote(query).split("&"):
        part = part.removesuffix("=")  # added by sites that take the puzzle for a parameter
        if puzzlink.QUERY.fullmatch(part) or (
            re.search(r"puzz\.link|pzv\.jp|pzp", page) and re.match(r"\w+(/|$)", part)
        ):
            return puzzlink.read(part)
    raise FormatError(NO_PUZZLE)
