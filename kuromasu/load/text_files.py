"""Reads the puzzles in a file that is not a picture: text in any encoding, RTF, a shortcut or a workbook.

Each library is imported only for a file that needs it. Together they take longer to load than a puzzle to solve.
"""

import re
from contextlib import suppress

from kuromasu.errors import InputError, file_errors, text_error
from solver.formats import FormatError, Typed, parse
from vision.io.formats import decoding, workbook_format

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932")
RTF_CELL = re.compile(
    r"\\(?:intbl|trowd|cell)(?![a-z])(?:(?!\\(?:row|cell|intbl|trowd)(?![a-z])).)*(?=\\cell(?![a-z]))", re.S
)
RTF_LINE_BREAK = re.compile(r"\\(?:\r?\n|(?:par|line)(?![a-z]) ?)")


def typed_pages(data: bytes) -> list[Typed | InputError]:
    """The file's puzzle, or one for each sheet of a workbook. A sheet that cannot be read gives the reason."""
    if extension := workbook_format(data):
        from kuromasu.workbooks import sheet_grids

        return sheet_grids(data, extension)
    try:
        with file_errors():
            return [parse(_text_in(data))]
    except FormatError as error:
        return [InputError("unknown") if error.key == "binary" else text_error(error)]


def _text_in(data: bytes) -> str:
    if data.startswith(b"bplist00"):  # a link that was dragged out of Safari
        import plistlib

        with decoding(".webloc"):
            shortcut = plistlib.loads(data)
        return str(shortcut.get("URL", "")) if isinstance(shortcut, dict) else ""
    text = _decoded(data)
    return _from_rtf(text) if text.startswith("{\\rtf") else text


def _decoded(data: bytes) -> str:
    if b"\0" not in data:  # UTF-16 text in ASCII letters would pass for UTF-8.
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    return data.decode(chardet.detect(data, include_encodings=ENCODINGS)["encoding"] or "utf-8", errors="replace")


def _from_rtf(rtf: str) -> str:
    """striprtf puts a bar after each cell of a table. Another before the first cell makes the rows a boxed grid."""
    from striprtf.striprtf import rtf_to_text

    # A line break within a cell would end the table's row.
    rtf = RTF_CELL.sub(lambda cell: RTF_LINE_BREAK.sub("{ }", cell[0]), rtf)
    with decoding("RTF"):
        text: str = rtf_to_text(rtf, errors="replace")
    return re.sub(r"(?m)^(?=.*\|$)", "|", text) if "\\cell" in rtf else text
