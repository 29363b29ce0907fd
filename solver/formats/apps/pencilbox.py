"""PencilBox's files, as text or XML, and Kanpen's links, which hold the same text: rows, columns, then the cells."""

import re

from solver.formats.typed import FormatError, Typed, check_size, clue, number, quoted

NAME = "kurodoko"
HEAD = re.compile(r"\s*(\d{1,3}) *\n\s*(\d{1,3}) *\n")
XML_HEAD = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<puzzle\b")
MARK_OF_SIGN = {"#": "#", "+": "o"}
MARK_OF_XML_TAG = {"w": "#", "s": "o", "u": "."}  # wall, space, undecided
XML_UNKNOWN = "-4"


def read_text(text: str) -> Typed | None:
    """Returns None for any other text, and for a single column, whose first two lines could also be cells."""
    head = HEAD.match(text)
    return _cells(int(head[1]), int(head[2]), text[head.end() :]) if head and int(head[2]) > 1 else None


def read_link(problem: str) -> Typed:
    text = problem.replace("/", "\n").replace("_", " ")
    head = HEAD.match(text)
    typed = head and _cells(int(head[1]), int(head[2]), text[head.end() :].rstrip(".,;!"))
    if not typed:
        raise FormatError("link.kanpen")
    return typed


def read_xml(text: str) -> Typed:
    from xml.etree import ElementTree  # It is imported late, as few puzzles come in XML.

    try:
        root = ElementTree.fromstring(text.strip())  # XML_HEAD leaves no room for a DOCTYPE, and so for entities
        if (name := root.attrib["type"]) != NAME:
            raise FormatError("pencilbox.other-puzzle", name=quoted(name))
        [size] = root.iter("size")
        rows, cols = number(size.attrib["row"]), number(size.attrib["col"])
        check_size(rows, cols)
        numbers = {(int(item.attrib["r"]), int(item.attrib["c"])): item.attrib["n"] for item in root.iter("number")}
        signs = [numbers.pop((r, c), None) for r in range(1, rows + 1) for c in range(1, cols + 1)]
        if numbers or not all(sign in (None, XML_UNKNOWN) or str(sign).isdecimal() for sign in signs):
            raise FormatError("pencilbox.damaged")
        clues = ["." if sign is None else "?" if sign == XML_UNKNOWN else clue(number(sign)) for sign in signs]
        marks = [MARK_OF_XML_TAG[cell.tag] for row in root.iter("arow") for cell in row]
        return Typed.from_cells(cols, clues, marks)
    except FormatError:
        raise
    except (ElementTree.ParseError, KeyError, ValueError) as error:
        raise FormatError("pencilbox.damaged") from error


def _cells(rows: int, cols: int, body: str) -> Typed | None:
    lines = [line.split() for line in body.split("\n") if line.strip()]
    signs = [sign for line in lines for sign in line]
    if list(map(len, lines)) != [cols] * rows or not all(re.fullmatch(r"[.#+?]|\d+", sign) for sign in signs):
        return None
    check_size(rows, cols)
    clues = [str(number(sign) or ".") if sign.isdecimal() else "?" if sign == "?" else "." for sign in signs]
    return Typed.from_cells(cols, clues, [MARK_OF_SIGN.get(sign, ".") for sign in signs])
