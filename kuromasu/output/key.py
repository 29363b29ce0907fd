"""Writes an answer key, or a booklet of its puzzles, from the records of `solve`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, BinaryIO

from kuromasu.messages import has, say
from kuromasu.source import is_link
from vision.draw import typeface
from vision.draw.look import KeyDesign
from vision.draw.render import export
from vision.draw.sheets.key import KeyItem, key_pages
from vision.io.formats import PAGED_FORMATS, format_named


def write_key(file: BinaryIO, records: Sequence[Mapping[str, Any]], design: KeyDesign, lang: str) -> None:
    """A booklet and its key get the same layout, since that depends only on the sizes of the grids."""
    paged = {record["input"] for record in records if record.get("page", 1) > 1}
    entries = [
        _with_grid(_heading(record, index, design, record["input"] in paged, lang), record, design.unsolved, lang)
        for index, record in enumerate(records)
    ]
    footer = say(lang, "key.title.unsolved" if design.unsolved else "key.title")
    export.write_pages(file, key_pages(entries, design.paper, design.per_page, footer, design.style), "PDF")


def _heading(record: Mapping[str, Any], index: int, design: KeyDesign, paged: bool, lang: str) -> KeyItem:
    number = f"{index + (1 if design.start is None else design.start)}."
    if index < len(design.titles):
        title = design.titles[index]
        has_its_own_number = design.start is None and any(map(str.isdigit, title))
        return KeyItem("" if has_its_own_number else number, title, "")
    name = _name(record["input"])
    paged = "page" in record and (paged or format_named(os.path.splitext(name)[1]) in PAGED_FORMATS)
    return KeyItem(number, _escaped(name), f", {say(lang, 'cli.page', page=record['page'])}" if paged else "")


def _with_grid(entry: KeyItem, record: Mapping[str, Any], unsolved: bool, lang: str) -> KeyItem:
    """A puzzle is printed only if its clues are sure."""
    given, status = record["input"], record["status"]
    is_in_doubt = any("candidates" in doubt for doubt in record.get("doubts", ()))
    if status == "solved" or (status in ("multiple", "no-solution") and not is_in_doubt):
        entry = replace(entry, clues=[row.split() for row in record["clues"]])
    if unsolved and entry.clues:
        return entry
    if status == "solved":
        return replace(entry, solution=record["solution"])
    cause = record["message"].replace(given, _name(given)).partition(". ")[0].removesuffix(".")
    if unsolved:
        reason = say(lang, "key.not-printed", cause=cause)
    else:
        reason = say(lang, f"key.{status}") if has(f"key.{status}") else say(lang, "key.failed", cause=cause)
    return replace(entry, reason=_escaped(reason))


def _name(given: str) -> str:
    """The key is for others to read, so it names no folder."""
    return given if is_link(given) else os.path.basename(os.path.normpath(given))


def _escaped(text: str) -> str:
    """Replaces each character that the fonts lack with its code point, so that a file's name cannot spoil the key."""
    return text.translate({ord(letter): f"[U+{ord(letter):04X}]" for letter in typeface.missing(text)})
