"""English: typed grids, links and files."""

MESSAGES = {
    "error.text.several-links": "The text holds {count} links; give each as an argument, or in a file of its own.",
    "error.text.no-format": "There is no format {name}; use one of {known}.",
    "error.text.too-many-lines": "The grid has {count} lines, past the limit of {limit} x {limit} cells; give a "
    "smaller puzzle.",
    "error.text.too-many-columns": "The grid has too many columns, past the limit of {limit} x {limit} cells; give a "
    "smaller puzzle.",
    "error.text.too-large": "The grid is {rows} x {cols}, past the limit of {limit} x {limit} cells; give a smaller "
    "puzzle.",
    "error.text.too-long": "The text is past the limit of {limit} MB; give one puzzle a file.",
    "error.text.binary": "This is not text or any other known kind of file; give a picture, a PDF or a typed grid.",
    "error.text.empty": "The text is empty; type the grid a row a line, with a dot for each empty cell.",
    "error.text.no-grid": "This is no known kind of file, and no grid was found in its text; type a row a line, with "
    "a dot for each empty cell.",
    "error.text.wrong-size": "Line {line}, {text}, is neither a whole row nor the size of the {rows} x {cols} grid "
    "below it; correct one of them, or remove the line.",
    "error.text.bad-cell": "Line {line} has {text} where a cell should be; use a number, ? for an unknown number, or "
    "a dot for an empty cell.",
    "error.text.ragged": "The grid is ragged: line {line} has {count} cells and line {model} has {width}; give every "
    "row the same number, with a dot for each empty cell.",
    "error.text.ragged.one": "The grid is ragged: line {line} has {count} cell and line {model} has {width}; give "
    "every row the same number, with a dot for each empty cell.",
    "error.text.second-grid": "A second grid seems to start at line {line}; give one puzzle a file, or remove the "
    "blank line above it.",
    "error.text.no-cells": "A grid of {rows} x {cols} has no cells; check the size.",
    "error.text.long-number": "The number {text} has over {limit} digits; check for a missing separator.",
    "error.text.zero": "The puzzle has a clue of 0, but a clue counts its own cell; correct or remove it.",
    "error.text.id.seed": "This is a random seed, which only Range can expand; copy the game ID from Game > Specific.",
    "error.text.id.malformed": "{text} is not a game ID of Range; copy one from its Game > Specific.",
    "error.text.id.large-grid": "Range takes no grid whose rows and columns add up to over {limit}; use puzzlink.",
    "error.text.id.unknown-clue": "Range has no unknown numbers, and {cell} is one; set it, or use puzzlink.",
    "error.text.id.large-clue": "Range takes no clue over {limit} on this grid, and {cell} is {clue}; correct it.",
    "error.text.id.damaged": "The Range game ID is damaged at {text}; copy it again.",
    "error.text.id.cut-short": "The Range game ID is cut short, at {count} of {total} cells; copy all of it again.",
    "error.text.id.too-many-cells": "The Range game ID has more cells than its {rows} rows and {cols} columns hold; "
    "copy it again.",
    "error.text.link.too-long": "The link is longer than any for a grid within the limit of {limit} x {limit}; copy "
    "it again.",
    "error.text.link.other-puzzle": "This link is for {name}, not Kuromasu; give a Kuromasu (Kurodoko, Range) puzzle.",
    "error.text.link.empty-range": "The link opens Range with no puzzle; copy its link 'by game ID' instead.",
    "error.text.link.penpa": "Penpa+ links cannot be read; give a screenshot of the puzzle instead.",
    "error.text.link.no-puzzle": "The link holds no puzzle, and links are never fetched; give a puzz.link, pzv.jp or "
    "Range link, or save the picture and give the file.",
    "error.text.link.no-size": "The link has no size and no cells; copy the whole of it again.",
    "error.text.link.large-clue": "A link cannot hold the clue {clue}; correct it, or convert to text.",
    "error.text.link.damaged": "The link is damaged at {text}; copy it again.",
    "error.text.link.cut-short": "The link is cut short, at {count} of {total} cells; copy all of it again.",
    "error.text.link.too-many-cells": "The link has more cells than its {rows} rows and {cols} columns hold; copy it "
    "again.",
    "error.text.pzprv3.other-puzzle": "This pzprv3 file is for {name}, not Kuromasu; give a Kuromasu (Kurodoko, "
    "Range) puzzle.",
    "error.text.pzprv3.no-size": "The pzprv3 file lacks its rows and columns on lines 3 and 4; save it again.",
    "error.text.pzprv3.cut-short": "The pzprv3 file is cut short, after {count} of {rows} rows; save it again.",
    "error.text.pzprv3.ragged": "In the pzprv3 file, line {line} has {count} cells, not {cols}; save it again.",
    "error.text.pzprv3.bad-cell": "In the pzprv3 file, line {line} has the unknown cell {text}; save it again.",
    "error.text.save.other-puzzle": "This saved game is for {name}, not Kuromasu; give a Kuromasu (Kurodoko, Range) "
    "puzzle.",
    "error.text.save.damaged": "The saved game is cut short or damaged; save it again from Range.",
    "error.text.save.damaged-line": "The saved game is cut short or damaged at line {line}; save it again from Range.",
    "error.text.save.bad-move": "The saved game has the impossible move {text}; save it again from Range.",
    "error.text": None,
    "error.not-convertible": None,
    "error.text.variant": "This puzzle has variant rules (v:), and only the standard ones are known. If those apply, "
    "remove the v: and try again.",
    "error.text.open-frame": "The grid's frame is not closed after line {line}, so a row may be missing; copy all of "
    "it again.",
    "error.text.link.kanpen": "The Kanpen link is cut short or damaged; copy all of it again.",
    "error.text.pencilbox.other-puzzle": "This PencilBox file is for {name}, not Kuromasu; give a Kuromasu (Kurodoko,"
    " Range) puzzle.",
    "error.text.pencilbox.damaged": "The PencilBox file is cut short or damaged; save it again.",
    "error.spreadsheet": "This is a spreadsheet's own file ({format}). Save the sheet as CSV, and give that.",
    "error.svg": "SVG drawings cannot be read. Export it as PNG or PDF, or give a screenshot.",
    "error.typed-has-no-picture": "--corners finds a grid in a picture, and this is text. Leave it out.",
    "error.typed-size": "The text has a {rows} x {cols} grid, and leaving out empty outer rows and columns cannot "
    "make it {size}. Correct --size, or the text.",
    "error.typed-size-ambiguous": "The rules do not settle which empty outer rows and columns to leave out for "
    "{size}. Remove the spare ones from the text.",
    "typed.trimmed": "Empty outer rows or columns were left out ({sides}), since the {rows} x {cols} grid as typed "
    "has no single solution; --size {rows}x{cols} keeps them.",
    "typed.side.top": "{count} at the top",
    "typed.side.right": "{count} on the right",
    "typed.side.bottom": "{count} at the bottom",
    "typed.side.left": "{count} on the left",
    "typed.also-solved": "With other empty outer rows or columns left out, it also has one solution as {rows} x "
    "{cols}; --size {rows}x{cols} chooses that.",
    "typed.skipped": "Line {line} was taken for a title or a note, not a row.",
    "typed.spare": "As typed, the grid has no single solution. Without some empty outer rows or columns it has one; "
    "--size {rows}x{cols} leaves them out.",
}
