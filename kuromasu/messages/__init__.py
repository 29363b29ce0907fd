"""Everything that the program says, in English and Italian.

A `Message` is a key and its values. It stays data until the terminal, the page or the report calls `word` on it. The
first part of a key is its area, whose templates are in `LANG/AREA.toml` or `LANG/AREA.TOPIC.toml`. Only the areas that
are used are loaded. A key that ends in .one or .many is chosen by a count.
"""

from __future__ import annotations

import errno
import locale
import os
import sys
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "it")
ON_PAGE = "on-page."  # A key with this prefix replaces one that names an option, as the page has buttons instead.
MOST_LISTED = 12  # Nobody reads a longer list, and the record and the picture have all of it.


@dataclass(init=False)
class Message:
    """A key of the catalogues, and what fills its blanks. A value may itself be a `Text`."""

    key: str
    values: Mapping[str, object]

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values


class Reminder(Message):
    """A sentence that recalls a rule or a notation, which the page folds away."""


@dataclass(frozen=True)
class Series:
    parts: tuple[Text, ...]
    separator: Text = ", "


@dataclass(frozen=True)
class Capitalised:
    text: Text


Text = Message | Series | Capitalised | str  # A str, such as a name or a number, is the same in every language.


def word(text: Text, lang: str, *, on_page: bool = False) -> str:
    def worded(part: Text) -> str:
        if isinstance(part, str):
            return part
        if isinstance(part, Series):
            return worded(part.separator).join(filter(None, map(worded, part.parts)))
        if isinstance(part, Capitalised):
            sentence = worded(part.text)
            return sentence[:1].upper() + sentence[1:]
        key = ON_PAGE + part.key if on_page and has(ON_PAGE + part.key) else part.key
        values = {name: worded(value) if isinstance(value, Text) else value for name, value in part.values.items()}
        return catalogue(lang, _area(key))[key].format(**values)

    return worded(text)


def say(lang: str, key: str, /, **values: object) -> str:
    return word(Message(key, **values), lang)


def paragraph(*sentences: Text) -> Series:
    """Joins sentences. Nested paragraphs are flattened, so that the page can show some sentences apart."""
    nested = (text.parts if isinstance(text, Series) and text.separator == " " else (text,) for text in sentences)
    return Series(tuple(sentence for parts in nested for sentence in parts), " ")


def listed(items: Iterable[Text], most: int = MOST_LISTED) -> Text:
    every = tuple(items)
    shown = Series(every[:most])
    return shown if len(every) <= most else Message("detail.more", listed=shown, count=len(every) - most)


def system_reason(error: OSError) -> Text:
    """Translates the common system errors, which Python gives only in English."""
    key = f"system.{errno.errorcode.get(error.errno or 0)}"
    return Message(key) if has(key) else error.strerror or str(error)


def has(key: str) -> bool:
    return key in catalogue("en", _area(key))


@cache
def catalogue(lang: str, area: str | None = None) -> dict[str, str]:
    """The templates of one area, or of all, by their keys."""
    files = (file for file in sorted((Path(__file__).parent / lang).glob("*.toml")) if area in (None, _area(file.name)))
    return {key: template for file in files for key, template in tomllib.loads(file.read_text("utf-8")).items()}


def _area(key: str) -> str:
    return key.partition(".")[0]


def locale_language() -> str:
    """The first language of the user's locale that the program has, or else English."""
    name = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or ""
    if not name and sys.platform == "win32":
        name = locale.getlocale()[0] or ""
    preferred = [] if name.partition(".")[0] in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    return next((code for code in (n[:2].lower() for n in (*preferred, name)) if code in LANGUAGES), "en")
