"""Range, in Simon Tatham's Portable Puzzle Collection: game IDs and saved games.

An ID is `COLUMNSxROWS:CELLS`. A clue is in decimal, `_` parts two clues, and a to z stand for 1 to 26 empty cells.
"""

import re
from string import ascii_lowercase

from solver.formats.apps.runs import pack, unpack
from solver.formats.typed import FormatError, Typed, check_size, clue, number, quoted

GAME_ID = re.compile(r"\d+x\d+\w*(?::[^\s:]*|#\w+)|\d{1,3}#\d+|\d+:[a-z\d_]*[a-z_][a-z\d_]*")
SAVE_HEADER = "SAVEFILE:"
CELL = re.compile(r"_?[0-9]+_?")
MOVE = re.compile(r"([BWE]),(\d+),(\d+)")
MARK_OF_MOVE = {"B": "#", "W": "o", "E": "."}
LARGEST = 127  # Range keeps a clue in a signed byte, and refuses a grid on which one could be larger


def read_id(game_id: str) -> Typed:
    size, colon, body = game_id.partition(":")
    if "#" in size:
        raise FormatError("id.seed")
    sides = re.fullmatch(r"(\d+)(?:x(\d+))?", size)
    if not (sides and colon):
        raise FormatError("id.malformed", text=quoted(game_id))
    cols, rows = number(sides[1]), number(sides[2] or sides[1])
    check_size(rows, cols)
    cells = unpack(body, CELL, ascii_lowercase, rows, cols, "id")
    return Typed.from_cells(cols, [clue(number(cell.strip("_"))) if cell else "." for cell in cells])


def write_id(typed: Typed) -> str:
    most = typed.rows + typed.cols - 1
    if most > LARGEST:
        raise FormatError("id.large-grid", limit=LARGEST + 1)
    for r, row in enumerate(typed.clues, 1):
        for c, token in enumerate(row, 1):
            if token == "?":
                raise FormatError("id.unknown-clue", cell=f"r{r}c{c}")
            if token != "." and number(token) > most:
                raise FormatError("id.large-clue", limit=most, cell=f"r{r}c{c}", clue=token)
    cells = [None if token == "." else token for row in typed.clues for token in row]
    return f"{typed.cols}x{typed.rows}:{pack(cells, ascii_lowercase, between='_')}"


def read_save(text: str) -> Typed:
    """The game with its moves, up to the undo position."""
    entries = [_entry(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    fields = dict(entries)
    if fields.get("GAME", "Range") != "Range":
        raise FormatError("save.other-puzzle", name=quoted(fields["GAME"]))
    size, position = fields.get("CPARAMS") or fields.get("PARAMS"), fields.get("STATEPOS", "")
    moves = [(key, value) for key, value in entries if key in ("MOVE", "SOLVE", "RESTART")]
    if not (size and "DESC" in fields and position.isdecimal() and 1 <= number(position) <= len(moves) + 1):
        raise FormatError("save.damaged")
    typed = read_id(f"{size}:{fields['DESC']}")
    marks: dict[tuple[int, int], str] = {}
    for key, move in moves[: number(position) - 1]:
        if key == "RESTART":
            marks = {}
        else:
            marks.update(_marks_of(move, typed))
    cells = [marks.get((r, c), ".") for r in range(typed.rows) for c in range(typed.cols)]
    return Typed.from_cells(typed.cols, [token for row in typed.clues for token in row], cells)


def _entry(n: int, line: str) -> tuple[str, str]:
    entry = re.fullmatch(r"([A-Z]+) *:(\d+):(.*)", line.strip())
    if not entry or len(entry[3].encode(errors="replace")) < number(entry[2]):
        raise FormatError("save.damaged-line", line=n)
    return entry[1], entry[3]


def _marks_of(move: str, typed: Typed) -> dict[tuple[int, int], str]:
    marks = {(number(row), number(col)): MARK_OF_MOVE[colour] for colour, row, col in MOVE.findall(move)}
    if MOVE.sub("", move).strip("SH;") or any(row >= typed.rows or col >= typed.cols for row, col in marks):
        raise FormatError("save.bad-move", text=quoted(move))
    return marks
