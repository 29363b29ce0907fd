"""Writes an answer key from the records of `solve`."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO

from kuromasu.messages import has, say
from kuromasu.source import is_link
from vision.draw import typeface
from vision.draw.render import export
from vision.draw.sheets.key import KeyItem, key_pages
from vision.io.formats import PAGED_FORMATS, format_named


def write_key(
    file: BinaryIO, records: Sequence[Mapping[str, Any]], paper: tuple[float, float], per_page: int, lang: str
) -> None:
    paged = {record["input"] for record in records if record.get("page", 1) > 1}
    entries = [_entry(record, record["input"] in paged, lang) for record in records]
    export.write_pages(file, key_pages(entries, paper, per_page, say(lang, "key.title")), "PDF")


def _entry(record: Mapping[str, Any], paged: bool, lang: str) -> KeyItem:
    """The key is for others to read, so it names no folder."""
    given, status = record["input"], record["status"]
    name = given if is_link(given) else os.path.basename(os.path.normpath(given))
    paged = "page" in record and (paged or format_named(os.path.splitext(name)[1]) in PAGED_FORMATS)
    page = f", {say(lang, 'cli.page', page=record['page'])}" if paged else ""
    if status == "solved":
        return KeyItem(_escaped(name), page, [row.split() for row in record["clues"]], record["solution"])
    cause = record["message"].replace(given, name).partition(". ")[0].removesuffix(".")
    reason = say(lang, f"key.{status}") if has(f"key.{status}") else say(lang, "key.failed", cause=cause)
    return KeyItem(_escaped(name), page, reason=_escaped(reason))


def _escaped(text: str) -> str:
    """Replaces each character that the fonts lack with its code point, so that a file's name cannot spoil the key."""
    return text.translate({ord(letter): f"[U+{ord(letter):04X}]" for letter in typeface.missing(text)})
