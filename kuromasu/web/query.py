"""A request's query string, which spells the options as the command line does."""

from dataclasses import dataclass, replace
from typing import Any, cast

from starlette.datastructures import QueryParams

from kuromasu.errors import UsageError
from kuromasu.options import Keywords, Options, checked, choice

COMMANDS = ("solve", "read", "check", "hint")
PLAIN = ("puzzle", "pages", "size", "corners", "reader", "timeout", "lang")
REPEATABLE = {"set": "clues", "mark": "marks"}
SWITCHES = {"show": "show", "all": "all_steps"}
KNOWN = (*PLAIN, *REPEATABLE, *SWITCHES, "command", "name", "token")
OF_THE_PAGE = ("picture", "ticket", "what", "part")
DOWNLOADS = ("parts", "all")
LONGEST_NAME = 255


@dataclass(frozen=True)
class Query:
    command: str
    options: Options
    name: str  # only ever shown: it is no path
    with_picture: bool
    ticket: str  # of a grid in the cache
    what: str  # one of DOWNLOADS
    parts: tuple["Query", ...]  # the puzzles of a download


def parse(params: QueryParams, command: str | None, defaults: Options) -> Query:
    """`defaults` are the server's own options. Its time-out can be shortened, and never lengthened."""
    if unknown := [key for key in params if key not in (*KNOWN, *OF_THE_PAGE)]:
        raise UsageError("bad-parameter", given=repr(unknown[0]), known=", ".join(KNOWN))
    given: dict[str, Any] = {"reader": defaults.reader, "timeout": defaults.timeout, "lang": defaults.lang}
    given |= {key: params[key] for key in PLAIN if key in params}
    given |= {keyword: params.getlist(key) for key, keyword in REPEATABLE.items()}
    given |= {keyword: _is_on(params, key, "0") for key, keyword in SWITCHES.items()}
    options = checked(cast(Keywords, given))
    return Query(
        command or choice("command", params.get("command", "solve"), COMMANDS),
        replace(options, timeout=min(options.timeout, defaults.timeout)),
        params.get("name", "")[:LONGEST_NAME] or "upload",
        _is_on(params, "picture", "1"),
        params.get("ticket", ""),
        choice("what", params.get("what", "parts"), DOWNLOADS),
        tuple(_part(text, defaults) for text in params.getlist("part")),
    )


def _part(text: str, defaults: Options) -> Query:
    """A query string within a query string. It has no parts of its own."""
    return parse(QueryParams([pair for pair in QueryParams(text).multi_items() if pair[0] != "part"]), None, defaults)


def _is_on(params: QueryParams, key: str, default: str) -> bool:
    return choice(key, params.get(key, default).lower() or "1", ("1", "true", "0", "false")) in ("1", "true")
