"""What goes into a job and what comes out. A query string spells the options as the command line does."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast
from urllib.parse import parse_qs

from kuromasu.errors import UsageError
from kuromasu.options import Keywords, Options, cell_named, checked, choice, plain
from kuromasu.output.looks import WALKTHROUGH_LOOK, LookKeywords, checked_look, split_marks
from kuromasu.output.names import PICTURE_FORMATS, WALKTHROUGH_FORMATS
from vision.draw.look import PLAIN, Look

COMMANDS = ("solve", "read", "check", "hint")
SINGLE = ("puzzle", "pages", "size", "corners", "reader", "timeout", "page-timeout", "lang", "steps", "cell")
REPEATABLE = {"set": "clues", "mark": "marks"}
SWITCHES = {"show": "show", "all": "all_steps", "no-marks": "no_marks"}
LOOKS, LOOK_SWITCHES = ("color", "opacity", "style", "view"), ("coordinates", "caption")
LOOK_LISTS = ("ring", "fill", "arrow", "sight", "label", "text")
KNOWN = (*SINGLE, *REPEATABLE, *SWITCHES, *LOOKS, *LOOK_SWITCHES, *LOOK_LISTS, "format", "command", "name", "token")
PAGE_ONLY = ("picture", "ticket", "every", "part", "whole", "earlier", "note", "move")
LONGEST_NAME = 255

Params = dict[str, list[str]]  # Where only one value is expected, the last counts.


@dataclass(frozen=True)
class Query:
    command: str
    options: Options
    look: Look
    file_format: str | None  # None for the usual one
    name: str  # It is only ever shown, and never used as a path.
    with_picture: bool
    ticket: str  # the key of a board or a viewfinder in the cache
    parts: tuple["Query", ...]  # the puzzles of a download
    every: bool  # A download includes the file's other puzzles too.
    whole: bool  # The player has said that none of the grid is cut off.
    earlier: tuple[list[str], ...]  # the clues of the reading that the player's marks were made on
    notes: tuple[str, ...]  # the notes whose shapes the page wants, each as its kind, a space and its value
    held: bytes | None = None  # It is what an earlier Reply left under the ticket, and never comes from a client.


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)
    hold: Mapping[str, bytes] = field(default_factory=dict)  # pickled boards or viewfinders for the cache, by ticket


Work = Iterator[Reply | None]  # The last item is the reply. A None for each finished page restarts the time limit.


def parse(query_string: str, command: str | None, defaults: Options, *, is_part: bool = False) -> Query:
    """`defaults` are the server's own options. A request can shorten their time-outs, but not lengthen them."""
    params = parse_qs(query_string, keep_blank_values=True)
    if unknown := [key for key in params if key not in (*KNOWN, *PAGE_ONLY)]:
        raise UsageError("bad-parameter", given=repr(unknown[0]), known=", ".join(KNOWN))
    command = command or choice("command", params.get("command", ["solve"])[-1], (*COMMANDS, "walkthrough", "annotate"))
    is_walkthrough = command == "walkthrough"
    params["mark"], drawn_marks = split_marks(params.get("mark", []), command)
    return Query(
        command,
        _options(params, defaults),
        _look(params, drawn_marks, WALKTHROUGH_LOOK if is_walkthrough else PLAIN),
        _file_format(params, WALKTHROUGH_FORMATS if is_walkthrough else PICTURE_FORMATS),
        params.get("name", [""])[-1][:LONGEST_NAME] or "upload",
        _is_on(params, "picture", "1"),
        params.get("ticket", [""])[-1][:LONGEST_NAME],
        () if is_part else tuple(parse(text, None, defaults, is_part=True) for text in params.get("part", ())),
        _is_on(params, "every"),
        _is_on(params, "whole"),
        tuple(row.split() for rows in params.get("earlier", ())[-1:] for row in rows.split("/")),
        tuple(params.get("note", ())),
    )


def _options(params: Params, defaults: Options) -> Options:
    given: dict[str, Any] = {key: getattr(defaults, key) for key in ("reader", "timeout", "page_timeout", "lang")}
    given |= {key.replace("-", "_"): params[key][-1] for key in SINGLE if key in params}
    given |= {keyword: params.get(key, []) for key, keyword in REPEATABLE.items()}
    given |= {keyword: _is_on(params, key) for key, keyword in SWITCHES.items()}
    options = checked(cast(Keywords, given))
    moves = frozenset(map(cell_named, params.get("move", ())))
    timeout, page_timeout = min(options.timeout, defaults.timeout), min(options.page_timeout, defaults.page_timeout)
    return replace(options, timeout=timeout, page_timeout=page_timeout, weights=defaults.weights, moves=moves)


def _look(params: Params, marks: list[str], default: Look) -> Look:
    given: dict[str, Any] = {key: params[key][-1] for key in LOOKS if key in params}
    given |= {key: _is_on(params, key) for key in LOOK_SWITCHES if key in params}
    given |= {key: params.get(key, []) for key in LOOK_LISTS} | {"mark": marks}
    return checked_look(cast(LookKeywords, given), default)


def _file_format(params: Params, by_extension: dict[str, str]) -> str | None:
    if "format" not in params:
        return None
    known = [extension.lstrip(".") for extension in by_extension]
    return by_extension["." + choice("format", plain(params["format"][-1]).lstrip("."), known)]


def _is_on(params: Params, key: str, default: str = "0") -> bool:
    return choice(key, plain(params.get(key, [default])[-1]) or "1", ("1", "true", "0", "false")) in ("1", "true")
