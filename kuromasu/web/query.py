"""A request's query string, which spells the options as the command line does."""

from dataclasses import dataclass, replace
from typing import Any, cast

from starlette.datastructures import QueryParams

from kuromasu.errors import UsageError
from kuromasu.options import Keywords, Options, checked, choice, plain
from kuromasu.output import walkthrough
from kuromasu.output.looks import WALKTHROUGH_LOOK, LookKeywords, checked_look
from vision.draw.look import PLAIN, Look
from vision.io.formats import EXTENSIONS

COMMANDS = ("solve", "read", "check", "hint")
SINGLE = ("puzzle", "pages", "size", "corners", "reader", "timeout", "page-timeout", "lang", "steps", "cell")
REPEATABLE = {"set": "clues", "mark": "marks"}
SWITCHES = {"show": "show", "all": "all_steps", "no-marks": "no_marks"}
LOOKS, LOOK_SWITCHES = ("color", "opacity", "style", "view", "text"), ("coordinates", "caption")
LOOK_LISTS = ("ring", "label")
KNOWN = (*SINGLE, *REPEATABLE, *SWITCHES, *LOOKS, *LOOK_SWITCHES, *LOOK_LISTS, "format", "command", "name", "token")
OF_THE_PAGE = ("picture", "ticket", "every", "part", "whole")
PICTURE_FORMATS = {extension: name for name, extensions in EXTENSIONS.items() for extension in extensions}
LONGEST_NAME = 255


@dataclass(frozen=True)
class Query:
    command: str
    options: Options
    look: Look
    file_format: str | None  # None for the usual one
    name: str  # only ever shown: it is no path
    with_picture: bool
    ticket: str  # of a grid or a viewer in the cache
    parts: tuple["Query", ...]  # the puzzles of a download
    every: bool  # a download also has the file's other puzzles
    whole: bool  # the player has said that the grid is all there


def parse(params: QueryParams, command: str | None, defaults: Options) -> Query:
    """`defaults` are the server's own options. Its time-outs can be shortened, and never lengthened."""
    if unknown := [key for key in params if key not in (*KNOWN, *OF_THE_PAGE)]:
        raise UsageError("bad-parameter", given=repr(unknown[0]), known=", ".join(KNOWN))
    command = command or choice("command", params.get("command", "solve"), (*COMMANDS, "walkthrough"))
    walking = command == "walkthrough"
    return Query(
        command,
        _options(params, defaults),
        _look(params, WALKTHROUGH_LOOK if walking else PLAIN),
        _file_format(params, walkthrough.FORMATS if walking else PICTURE_FORMATS),
        params.get("name", "")[:LONGEST_NAME] or "upload",
        _is_on(params, "picture", "1"),
        params.get("ticket", "")[:LONGEST_NAME],
        tuple(_part(text, defaults) for text in params.getlist("part")),
        _is_on(params, "every"),
        _is_on(params, "whole"),
    )


def _options(params: QueryParams, defaults: Options) -> Options:
    given: dict[str, Any] = {key: getattr(defaults, key) for key in ("reader", "timeout", "page_timeout", "lang")}
    given |= {key.replace("-", "_"): params[key] for key in SINGLE if key in params}
    given |= {keyword: params.getlist(key) for key, keyword in REPEATABLE.items()}
    given |= {keyword: _is_on(params, key) for key, keyword in SWITCHES.items()}
    options = checked(cast(Keywords, given))
    timeout, page_timeout = min(options.timeout, defaults.timeout), min(options.page_timeout, defaults.page_timeout)
    return replace(options, timeout=timeout, page_timeout=page_timeout, weights=defaults.weights)


def _look(params: QueryParams, default: Look) -> Look:
    given: dict[str, Any] = {key: params[key] for key in LOOKS if key in params}
    given |= {key: _is_on(params, key) for key in LOOK_SWITCHES if key in params}
    given |= {key: params.getlist(key) for key in LOOK_LISTS}
    return checked_look(cast(LookKeywords, given), default)


def _file_format(params: QueryParams, by_extension: dict[str, str]) -> str | None:
    if "format" not in params:
        return None
    known = [extension.lstrip(".") for extension in by_extension]
    return by_extension["." + choice("format", plain(params["format"]).lstrip("."), known)]


def _part(text: str, defaults: Options) -> Query:
    """A query string within a query string. It has no parts of its own."""
    return parse(QueryParams([pair for pair in QueryParams(text).multi_items() if pair[0] != "part"]), None, defaults)


def _is_on(params: QueryParams, key: str, default: str = "0") -> bool:
    return choice(key, plain(params.get(key, default)) or "1", ("1", "true", "0", "false")) in ("1", "true")
