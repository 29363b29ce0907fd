"""Gives Tesseract a copy of its own English data with which it starts three times as fast, and reads the same.

At every start, Tesseract sorts some 19,000 rules about look-alike letters into linked lists. Only its legacy engine
uses them, and no option skips them. It does skip a rule whose letters it does not know. So the copy gives each letter
another name, which is its full-width form. Tesseract prints those, and `ORIGINAL_LETTERS` translates them back.
"""

import os
import re
import string
import struct
from functools import cache
from pathlib import Path

NAME = "eng.traineddata"
FOLDERS = ("share/tessdata", "share/tesseract*/tessdata", "share/tesseract-ocr/*/tessdata")  # beside the program's bin/
# A traineddata file is a count, the offset of each of so many parts (-1 if it is absent), and the parts.
PARTS, LEGACY_CHARACTERS, CHARACTERS = 24, 1, 21
HEADER = struct.Struct(f"<i{PARTS}q")
TO_FULL_WIDTH = ord("Ａ") - ord("A")
ORIGINAL_LETTERS = {ord(letter) + TO_FULL_WIDTH: letter for letter in string.ascii_letters}


@cache
def quick_starting(program: str, prefix: str | None) -> bytes | None:
    """Returns the copy, or None if the data of that program is not where or what it is expected to be.

    `prefix` is the value of TESSDATA_PREFIX.
    """
    root = Path(os.path.realpath(program)).parent.parent
    found = [Path(prefix, NAME)] if prefix else [path for folder in FOLDERS for path in root.glob(f"{folder}/{NAME}")]
    try:
        return _with_letters_renamed(found[0].read_bytes()) if len(found) == 1 else None
    except (OSError, struct.error):
        return None


def _with_letters_renamed(data: bytes) -> bytes | None:
    count, *offsets = HEADER.unpack_from(data)
    start = offsets[CHARACTERS]
    if count != PARTS or start < 0 or offsets[LEGACY_CHARACTERS] >= 0:
        return None
    end = min((offset for offset in offsets if offset > start), default=len(data))
    renamed = re.sub(
        rb"(?m)^[A-Za-z](?= )", lambda letter: chr(ord(letter[0]) + TO_FULL_WIDTH).encode(), data[start:end]
    )
    moved = (offset + (len(renamed) - (end - start)) * (offset > start) for offset in offsets)
    return b"".join([HEADER.pack(count, *moved), memoryview(data)[HEADER.size : start], renamed, data[end:]])
