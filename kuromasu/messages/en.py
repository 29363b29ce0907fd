"""English. A key that ends in .one or .many is chosen by a count."""

MESSAGES: dict[str, str] = {
    # Verdicts, notes and errors
    "verdict.solved": "Solved: {rows} x {cols}, one solution.",
    "verdict.read": "Read: {rows} x {cols}.",
    "verdict.multiple": "Several solutions: {rows} x {cols}. Two of them differ at {cells}.",
    "verdict.no-solution": "No solution: {rows} x {cols}. These clues clash: {clues}.",
    "verdict.no-solution.one": "No solution: {rows} x {cols}. This clue cannot be met: {clues}.",
    "verdict.no-solution.all": "No solution: {rows} x {cols}. The clues cannot all be met.",
    "verdict.uncertain": "Uncertain: {rows} x {cols}, but the picture does not show enough to be sure.",
    "verdict.timeout": "Out of time: {rows} x {cols} took over {seconds:g} s. Allow longer with --timeout.",
    "verdict.no-grid": (
        "No grid with numbers was found. Show the whole grid, sharp and evenly lit, or say where it is with --corners "
        "and --size."
    ),
    "verdict.no-numbers": "A grid was found, but it has no numbers. If it does, take a sharper picture from closer.",
    "verdict.page-timeout": (
        "Out of time: page {page} took over {seconds:g} s to render and read. Allow longer with --page-timeout."
    ),
    "detail.clue": "the {clue} at {cell}",
    "detail.more": "{listed} and {count} more",
    "detail.doubt": "{cell} ({choices})",
    "detail.or": " or ",
    "detail.clue.none": "no clue",
    "detail.clue.any": "any number",
    "detail.mark.#": "shaded",
    "detail.mark.o": "unshaded",
    "detail.mark..": "unmarked",
    "detail.doubts": "In doubt: {doubts}.",
    "detail.repair": "{cell} was read as {read}, but only {used} fits",
    "detail.repairs": "Repaired by the rules: {repairs}.",
    "detail.assumed": "{style} are taken to mean {mark}, as that fits the rules; --mark overrules this.",
    "detail.wrong-marks": "Wrong marks: {cells}.",
    "detail.compare": (
        "Compare the clues as read with the picture, and correct any with --set, as in --set {cell}=NUMBER."
    ),
    "detail.cut-off": (
        "The grid may go on past the picture's edge ({sides}): take it again with the whole grid in view."
    ),
    "detail.lattice": "The grid's size or its side up is in doubt.",
    "detail.probably": "probably {clue}",
    "detail.illegible": "covered or illegible",
    "detail.foreign": "This may not be a Kuromasu: it looks like another kind of grid.",
    "detail.pencilled": "The printed numbers are taken as the clues, and not those written at {cells}.",
    "detail.hidden": "Part of the grid is hidden ({sides}): take it again with nothing over it.",
    "side.top": "top",
    "side.right": "right",
    "side.bottom": "bottom",
    "side.left": "left",
    "fault.blurred": "The picture is too blurred{where}: hold the camera still and let it focus.",
    "fault.small": "The grid is too small in the picture{where}: move closer or zoom in.",
    "fault.glare": "There is glare{where}: tilt the page away from the light.",
    "fault.row": " on row {rows}",
    "fault.rows": " on rows {rows}",
    "fault.size": "The size that was given does not fit the grid's lines{where}: count the rows and columns again.",
    "style.shaded": "Filled cells",
    "style.dot": "Dots",
    "style.ring": "Rings",
    "style.tint": "Tinted cells",
    "style.cross": "Crosses",
    "style.colour": "Coloured cells",
    "style.pale": "White cells on grey",
    "style.grey": "Grey cells",
    "style.dash": "Dashes",
    "cli.settle": "To settle it, put the true values into this command:",
    "cli.settle.whole": "If the whole grid is in view, check these values against the picture and run:",
    "cli.settle.blanks": (
        "To settle it, replace each N in this command with the true number, or with . for none, and check the other "
        "values:"
    ),
    "cli.page": "page {page}",
    "cli.puzzle": "puzzle {puzzle}",
    "cli.written": "Picture: {output}",
    "cli.summary": "{files} files in {seconds:.1f} s: {counts}.",
    "cli.interrupted": "Stopped. What was finished is kept.",
    "cli.file": "file",
    "cli.copied": "The picture is on the clipboard.",
    "cli.not-converted": "The rules have not confirmed this reading, so it is not converted.",
    "cli.step": "step",
    "train.unlabelled": "Left out: it has no label.",
    "train.draft": 'Left out: its label is a draft. Check it, then set its "draft" to false.',
    "train.not-found": (
        'Left out: no grid has the label\'s {rows} x {cols} cells and its numbers. Add "corners" to the label.'
    ),
    "train.start": "Pictures to learn from: {taught}. Kept aside: {aside}. Fonts: {fonts}.",
    "train.figures": "{trial}: of {all} numbers, {before:.1f}% right before and {after:.1f}% after.",
    "train.pictures": "Pictures kept aside",
    "train.fonts": "Simulated pages in your fonts",
    "train.others": "Simulated pages in other type and handwriting",
    "train.unwitnessed": (
        "Tesseract cannot read this typeface, so the network will read it alone, as it does handwriting."
    ),
    "train.worse": "The pictures kept aside are read worse than before. Check the labels, or add pictures.",
    "train.written": "Weights: {path}. Use them with --weights {quoted}",
    "typed.trimmed": (
        "Empty outer rows or columns were left out ({sides}), since the {rows} x {cols} grid as typed has no single "
        "solution; --size {rows}x{cols} keeps them."
    ),
    "typed.side.top": "{count} at the top",
    "typed.side.right": "{count} on the right",
    "typed.side.bottom": "{count} at the bottom",
    "typed.side.left": "{count} on the left",
    "typed.also-solved": (
        "With other empty outer rows or columns left out, it also has one solution as {rows} x {cols}; --size "
        "{rows}x{cols} chooses that."
    ),
    "typed.skipped": "Line {line} was taken for a title or a note, not a row.",
    "typed.spare": (
        "As typed, the grid has no single solution. Without some empty outer rows or columns it has one; --size "
        "{rows}x{cols} leaves them out."
    ),
    "slides.title": "Kuromasu, step by step",
    "slides.step": "Step {number} of {count}",
    "slides.end": "The end",
    "slides.back": "Back",
    "slides.next": "Next",
    "slides.slider": "Step",
    "slides.picture": "The puzzle at this step",
    "status.solved": "solved",
    "status.multiple": "with several solutions",
    "status.no-solution": "with no solution",
    "status.uncertain": "uncertain",
    "status.no-grid": "with no grid",
    "status.timeout": "out of time",
    "status.error": "failed",
    "status.read": "read",
    "status.hint": "with a hint",
    "status.on-track": "on track",
    "status.complete": "complete",
    "status.mistakes": "with mistakes",
    "note.cut-off": "Passed over a {rows} x {cols} grid that the picture's edge cuts off.",
    "note.other": "Passed over a {rows} x {cols} grid that is not a Kuromasu.",
    "note.no-numbers": "Passed over a grid with no numbers.",
    "note.skipped": "Passed over what is not a picture, a PDF or a puzzle: {names}.",
    "note.nothing-drawn": "There is nothing to draw, so no picture was written.",
    "note.network-alone": "{trouble} The network reads alone.",
    "note.clipboard-kept": "The clipboard is left as it was, so that the doubts can be settled.",
    "note.no-picture": "The drawing options need a place for the picture: add -o FILE or --copy.",
    "error.tesseract-missing": "Tesseract is not installed. To install it: {install}.",
    "error.tesseract-no-language": "Tesseract lacks its English data. To install it: {install}.",
    "error.tesseract-hung": "Tesseract did not answer in time. Reinstall it, or use --reader network.",
    "error.tesseract-failed": "Tesseract failed ({detail}). Reinstall it, or use --reader network.",
    "error.missing": "There is no file or folder named {name}. Check the name and the current folder.",
    "error.unreadable": "It cannot be read ({reason}). Check its permissions.",
    "error.folder": "{name} is a folder. Give each file in it.",
    "error.empty": "It is empty. Save or download it again.",
    "error.empty-folder": "This folder holds no picture, PDF or puzzle. Folders inside it are not searched.",
    "error.unknown": "Its format is unknown. Give a JPEG, PNG, WebP, HEIC, AVIF, GIF, BMP, TIFF, PDF or text file.",
    "error.not-a-source": (
        "A puzzle cannot be read from {kind}. Give a path, bytes, a Pillow image, a numpy array, text or a list of "
        "rows."
    ),
    "error.not-a-picture": (
        "An array of shape {shape} and type {dtype} is not a picture. Give height x width, with 1, 3 or 4 channels."
    ),
    "error.not-rows": "These rows are not a grid of clues. Give rows of one length, of numbers, '.' and '?'.",
    "error.damaged": "This {format} file is truncated or damaged. Save or download it again.",
    "error.password": "This PDF needs a password. Open it in a viewer and save a copy without one.",
    "error.too-many-pixels": "The picture is over the limit of {limit} megapixels. Shrink or crop it.",
    "error.too-many-cells": "The grid is over the limit of {limit} x {limit} cells. Crop it to one puzzle.",
    "error.too-many-pages": "The file is over the limit of {limit} pages. Split it.",
    "error.file-too-large": "The file is over the limit of {limit} MB. Shrink or split it.",
    "error.text-too-large": "The text is over the limit of {limit} MB. Give one puzzle a file.",
    "error.shadowed": "{path} hides kuromasu's own '{name}' package: rename it, or work in another folder.",
    "error.memory": "There is not enough memory for this input. Shrink it, or use fewer --jobs.",
    "error.worker-died": "The process that worked on this input died, perhaps for lack of memory. Use fewer --jobs.",
    "error.system": "The run cannot go on ({reason}). Check the disk, and where the output is sent.",
    "error.internal": "The program failed on this input ({detail}). Please report it, with the file.",
    "error.clipboard-empty": "The clipboard holds no picture or puzzle. Copy one first.",
    "error.clipboard-tool": "The clipboard cannot be used. On Linux, install wl-clipboard (Wayland) or xclip (X11).",
    "error.unwritable": "{name} cannot be written ({reason}). Choose another place with -o.",
    "error.is-input": "{name} is an input, and an input is never overwritten. Choose another name with -o.",
    "error.extension": "{name} does not end as a known format does. Use one of: {known}.",
    "error.not-encodable": "This picture cannot be written as {format}. Choose a name that ends in .png with -o.",
    "error.pages-in-one": "A {format} picture holds one page. Choose it with --pages, or write to {extension}.",
    "error.no-puzzle": "No grid was found, so there is nothing to draw or convert.",
    "error.one-output": "-o {name} holds one result, and there are {count} inputs. Name a folder: end it with /.",
    "error.json-and-picture": "--json and -o - both need standard output. Write the picture to a file.",
    "error.picture-to-terminal": "-o - would print a picture on the terminal. Redirect it: > out.png.",
    "error.no-input": "Give an input: a picture, a PDF, a text file, a folder, a link, - or --clipboard.",
    "error.stdin-twice": "Standard input can be read only once. Give - once.",
    "error.bad-clue": "{given} does not set a clue. Write r3c4=12, r3c4=? for any number, or r3c4=. for none.",
    "error.bad-mark": "{given} does not set a mark. Write r3c4=# for shaded, r3c4=o for unshaded, or r3c4=. for none.",
    "error.bad-size": "{given} is not a size. Write ROWSxCOLS, such as 9x12, within the limit of {limit} x {limit}.",
    "error.bad-corners": (
        "{given} is not the corners of a grid. Write X,Y,X,Y,X,Y,X,Y, clockwise from the puzzle's top left."
    ),
    "error.bad-pages": "{given} is not a list of pages. Write 3, 2-5, 4- or 1,3,7-9.",
    "error.bad-choice": "{option} cannot be {given}. Choose from: {choices}.",
    "error.bad-number": "{option} cannot be {given}. Give a number above 0.",
    "error.outside": "{cell} is outside this {rows} x {cols} grid. Rows and columns count from 1.",
    "error.mark-on-clue": "{cell} holds a clue, so it takes no mark. Remove the clue with --set {cell}=.",
    "error.corners-outside": "The corners lie outside the page, which is {width} wide and {height} high.",
    "error.corners-page": "--corners is for one page, and there are {count}. Choose it with --pages.",
    "error.typed-has-no-picture": "--corners finds a grid in a picture, and this is text. Leave it out.",
    "error.no-such-page": "There is no page {page}: the last is {count}.",
    "error.no-such-puzzle": "There is no puzzle {puzzle}: the file has {count}.",
    "error.which-puzzle": "This file has several puzzles. Say which one to overrule with --puzzle N.",
    "error.convert-several": "This file has several puzzles, and this format holds one. Choose it with --puzzle N.",
    # Checks and hints: pieces
    "coach.and": "{first} and {last}",
    "coach.or": "{first} or {last}",
    "coach.more": "{first} and {n} more",
    "coach.span": "{first} to {last}",
    "coach.clue": "the {number} at {cell}",
    "coach.clue.vowel": "the {number} at {cell}",
    "coach.clue.any": "the {number} at {cell}",
    "coach.cells.one": "1 cell",
    "coach.cells.many": "{n} cells",
    "coach.direction.0": "upwards",
    "coach.direction.1": "to the right",
    "coach.direction.2": "downwards",
    "coach.direction.3": "to the left",
    "coach.is.black.one": "{cells} is shaded",
    "coach.is.black.many": "{cells} are shaded",
    "coach.is.white.one": "{cells} is unshaded",
    "coach.is.white.many": "{cells} are unshaded",
    # Steps
    "coach.step.neighbours": "Shaded cells never share a side. So {result}.",
    "coach.step.neighbours.many": (
        "Shaded cells never share a side, so the {n} unmarked cells beside them are unshaded."
    ),
    "coach.step.reached": (
        "{clue} already sees {most}, counting itself, and must see no more in any direction. So {result}."
    ),
    "coach.step.needs": "{clue} can see at most {least}, counting itself, and needs every one. So {result}.",
    "coach.step.passage": (
        "Shading {cell} would close a ring with {source}, and split the unshaded cells in two. So {result}."
    ),
    "coach.step.edge-passage": (
        "Shading {cell} would make a wall from edge to edge with {source}, and split the unshaded cells in two. So "
        "{result}."
    ),
    "coach.step.lone-passage": "The unshaded cells must form one area, and cannot without {cell}. So {result}.",
    "coach.step.overshoot": (
        "If {cell} were unshaded, {clue} would see past it to the unshaded cells beyond: {count}, counting itself, "
        "which is too many. So {result}."
    ),
    "coach.step.stretch": (
        "{clue} can see at most {count} in the other three directions, counting itself, and must see at least "
        "{lengths} more {direction}. So {result}."
    ),
    "coach.step.total": (
        "{clue} needs {others} {settled}. Its sight cannot stop at an unshaded cell, which leaves these choices: "
        "{choices}. They add up only if it sees {lengths} {direction}. So {result}."
    ),
    "coach.step.suppose.black": "If {cell} were shaded, then:",
    "coach.step.suppose.white": "If {cell} were unshaded, then:",
    "coach.step.suppose": "{opening} {links}; but then {breach}. So {result}.",
    "coach.step.search": (
        "No short line of reasoning helps here. Only a search through the possibilities shows that {result}: the other "
        "choice always ends in a broken rule."
    ),
    # The links of a chain, and its end
    "coach.link.neighbours": "{result}, being next to {source}",
    "coach.link.reached": "{clue} sees enough, so {result}",
    "coach.link.needs": "{clue} needs all that it can see, so {result}",
    "coach.link.passage": "{result}, to keep the unshaded cells joined",
    "coach.link.overshoot": "{result}, or {clue} would see {count}",
    "coach.link.stretch": "{clue} needs at least {lengths} {direction}, so {result}",
    "coach.link.total": "{clue} adds up only with {lengths} {direction}, so {result}",
    "coach.end.touching": "the shaded cells {source} share a side",
    "coach.end.too-many": "{clue} sees {count}, which is too many",
    "coach.end.too-few": "{clue} can see only {count}",
    "coach.end.cut-off": "{cell} is cut off from other unshaded cells",
    "coach.end.no-total": "{clue} needs {others} {settled}, and its choices ({choices}) cannot add up to that",
    "coach.end.stuck": "{clue} sees too few, and would see too many by going on in any direction",
    # Broken rules, and the reminders that follow them
    "coach.broken.touching": "The shaded cells {source} share a side.",
    "coach.broken.too-many": "{clue} already sees {count}, counting itself.",
    "coach.broken.too-few": "{clue} can now see only {count}, counting itself.",
    "coach.broken.cut-off": "The shading at {source} cuts {cell} off from the rest of the grid.",
    "coach.broken.no-white": "Every cell is shaded.",
    "coach.reminder.touching": "Remember: shaded cells may meet at a corner, but never along a side.",
    "coach.reminder.own-cell": "Remember: a number counts its own cell too.",
    "coach.reminder.stopped": "Remember: other numbers do not block a number's sight.",
    "coach.reminder.open-end": "Remember: a number's sight ends only at a shaded cell or the edge.",
    "coach.reminder.each-way": "Remember: a number counts its own cell only once, not for each direction.",
    "coach.reminder.added": "Remember: numbers that see each other are not added up.",
    "coach.reminder.diagonal": "Remember: a number sees along its row and column, never diagonally.",
    "coach.reminder.island": "Remember: there are no islands, as in Nurikabe; the unshaded cells form one area.",
    "coach.reminder.corner": "Remember: unshaded cells join along a side; a corner does not join them.",
    # The verdicts of checks and hints
    "coach.complete": "Complete: the puzzle is solved. Well done!",
    "coach.unmarked": "Nothing is marked yet, so nothing is wrong. Ask for a hint to get started.",
    "coach.on-track": "On track: no mistakes so far, with {done} of {cells} cells marked ({percent}%).",
    "coach.mistakes.one": "1 mark is wrong.",
    "coach.mistakes.many": "{n} marks are wrong.",
    "coach.shown.one": "1 mark is wrong: {cells}.",
    "coach.shown.many": "{n} marks are wrong: {cells}.",
    "coach.at-odds": "Each mark fits some solution, but no solution has all of them together.",
    "coach.at-odds.shown": "Each mark fits some solution, but no solution has these together: {cells}.",
    "coach.how-to-show": "To see where, use check --show.",
    "coach.correct-first": "A hint would build on a mistake, so put that right first.",
    "coach.several": "This puzzle has more than one solution.",
    "coach.uncertain": (
        "The verdict hangs on marks that could not be read for sure: {cells}. Say what is there with --mark {cell}=# "
        "(shaded), =o (unshaded) or =. (no mark), or take a sharper picture."
    ),
    "coach.hint.one": "Here is the easiest next step.",
    "coach.hint.many": "Here are the next {n} steps.",
    "coach.walk.one": "1 step finishes the puzzle.",
    "coach.walk.many": "{n} steps finish the puzzle.",
    "coach.walk.open": "Steps that hold in every solution: {n}. After them, each cell that is left can go either way.",
    "coach.no-step": "Nothing more follows: each unmarked cell is shaded in one solution and unshaded in another.",
    "coach.no-solution": "The puzzle has no solution, so the marks cannot be judged. Check the clues at {cells}.",
    "coach.timeout": "Time ran out after {seconds:g} s. Allow more with --timeout.",
    "coach.places": "{names}",
    "coach.place.cell": "row {line}, column {others}",
    "coach.place.row": "row {line}, columns {others}",
    "coach.place.column": "column {line}, rows {others}",
    "coach.place.then": "; ",
    "coach.place.and": ", and ",
    "coach.naming": "(r{row}c{col} is row {row}, column {col}.)",
    "coach.implied.one": "The cell {cells} is beside a shaded one, so it is unshaded.",
    "coach.implied.many": "The cells {cells} are beside shaded ones, so they are unshaded.",
    "coach.settled.one": "besides itself",
    "coach.settled.many": "besides the {n} that are settled, itself included",
    "coach.hardest": "The hardest rule needed: {rule}.",
    "coach.rule.neighbours": "the cells beside a shaded one are unshaded",
    "coach.rule.reached": "closing off a number that sees enough",
    "coach.rule.needs": "a number that needs all that it can see",
    "coach.rule.passage": "keeping the unshaded cells joined",
    "coach.rule.overshoot": "a cell that would let a number see too far",
    "coach.rule.stretch": "what three directions cannot give, the fourth must",
    "coach.rule.total": "trying which lengths add up",
    "coach.rule.suppose": "supposing a colour until a rule breaks",
    "coach.rule.search": "a search through the possibilities",
    "coach.took.one": "Solved in 1 step.",
    "coach.took.many": "Solved in {n} steps.",
    # The debug report
    "report.title": "Debug report",
    "report.overview": "All inputs",
    "report.failures": "To look at",
    "report.successes": "In order",
    "report.standing.wrong": "Wrong answer",
    "report.standing.misread": "Misread",
    "report.standing.missed": "Missed",
    "report.standing.error": "Error",
    "report.standing.right": "As labelled",
    "report.standing.unsolved": "Not solved",
    "report.standing.solved": "Solved",
    "report.stage.input": "Input",
    "report.stage.evidence": "The finder's maps",
    "report.stage.candidates": "Candidate grids",
    "report.stage.lattice": "Lattice",
    "report.stage.straight": "Straightened grid",
    "report.stage.tesseract": "Tesseract",
    "report.stage.cells": "Cells",
    "report.stage.result": "Verdict",
    "report.about.input": "The page as a viewer shows it, reduced.",
    "report.about.evidence": (
        "In magenta, what the finder's network sees. Each cell should have one spot, and the puzzle a closed outline."
    ),
    "report.about.candidates": "Each place that looked like a grid. Its score is how surely its cells are a puzzle's.",
    "report.about.lattice": (
        "Each fitted line should lie on a printed one. A thick orange side may be cut off. The table says how sure the "
        "finder is that each side is the puzzle's end."
    ),
    "report.about.straight": "The numbers should be upright, each in the middle of its cell.",
    "report.about.tesseract": "The very image that it was given. A second one is the closer look at doubtful cells.",
    "report.about.cells": (
        "Under each crop: what was decided, then what the network (N) and Tesseract (T) said and how sure they were. – "
        "is no clue, ∗ ink with no name, ? any number, ■ shaded and • unshaded."
    ),
    "report.about.result": "What the rules made of the clues, and what is drawn.",
    "report.time": "{ms:.0f} ms",
    "report.time.shared": "within stage 3's {ms:.0f} ms",
    "report.at-fault": "at fault",
    "report.began": "It went wrong at:",
    "report.began.guessed": "It most likely went wrong at:",
    "report.page": "Page {number}",
    "report.puzzle": "Puzzle {number}",
    "report.other": "A grid that got no record",
    "report.size": "Size",
    "report.score": "Score",
    "report.fate": "What became of it",
    "report.lost.too-large": "It has too many cells.",
    "report.lost.no-numbers": "It has no numbers.",
    "report.lost.weak": "Too little of it shows.",
    "report.lost.overlapped": "A larger or better grid lies there.",
    "report.was-read": "It was read.",
    "report.no-candidates": "Nothing looked like a grid.",
    "report.no-tesseract": "Tesseract did not read this grid.",
    "report.reader.network": "Network",
    "report.reader.tesseract": "Tesseract",
    "report.reader.decided": "Decided",
    "report.initial.network": "N",
    "report.initial.tesseract": "T",
    "report.true": "label:",
    "report.flag.off": "differs from the label",
    "report.flag.doubt": "in doubt",
    "report.flag.repair": "repaired by the rules",
    "report.flag.clash": "clashes",
    "report.flag.set": "overruled",
    "report.flag.hidden": "may hide anything",
    "report.style.none": "no mark",
    "report.style.shaded": "filled",
    "report.style.dot": "dot",
    "report.style.ring": "ring",
    "report.style.tint": "tint",
    "report.style.cross": "cross",
    "report.style.colour": "colour",
    "report.style.pale": "pale",
    "report.style.grey": "grey",
    "report.style.dash": "dash",
    "report.try": "What to try:",
    "report.try.no-candidates": (
        "No group of cells was found. Look at stage 2: if the cells have no spots there, take the picture again, "
        "closer and sharper. If you can read the numbers, say where the grid is with --corners and --size."
    ),
    "report.try.candidates": (
        "Find the puzzle among the numbered outlines: the table in stage 3 says what became of it. If it has no "
        "outline, or the wrong one, say where the grid is with --corners and --size."
    ),
    "report.try.no-numbers": (
        "A grid was found, but no cell in it looked like a number. If its outline is not the puzzle's, give --corners "
        "and --size. If it is, take a sharper picture; or, for an unusual typeface, run kuromasu train and give the "
        "result with --weights."
    ),
    "report.try.lattice": (
        "Compare the fitted lines with the printed ones. If part of the grid is out of view, take the picture again. "
        "If it is all there, give --size ROWSxCOLS, and --corners if the outline is wrong too."
    ),
    "report.try.cells": (
        "Read the flagged cells yourself, and give each with --set CELL=NUMBER or --mark CELL=MARK. If you cannot read "
        "them either, take the picture again. If a typeface is misread again and again, run kuromasu train and give "
        "the result with --weights."
    ),
    "report.try.no-solution": (
        "Compare the clues that clash with the print, and correct any with --set CELL=NUMBER. If a row or a column was "
        "missed, give --size. If all was read right, the puzzle is misprinted."
    ),
    "report.try.multiple": (
        "Look for a clue that was taken for an empty cell, near the cells that differ, and give it with --set "
        "CELL=NUMBER. If a row or a column was missed, give --size. Otherwise the puzzle has several solutions as "
        "printed."
    ),
    "report.try.timeout": (
        "A missed clue makes a puzzle far harder, so check the sheet of cells first. Then allow more seconds with "
        "--timeout."
    ),
    "report.try.result": (
        "The clues are as labelled, so check the label's count and solution. --replace-label writes them anew."
    ),
    "report.try.given": (
        "Compare the fitted lines with the printed ones, and check what --size and --corners say: rows come before "
        "columns. Try without them too."
    ),
    "report.try.tesseract": (
        "Tesseract alone misread these cells. Leave it out with --reader network, or give each with --set CELL=NUMBER."
    ),
    "report.try.overruled": (
        "Check the flagged cells, and what --set and --mark say. If it is the label that is wrong, add --replace-label."
    ),
    "report.try.page-timeout": "Allow more seconds with --page-timeout, or crop the page to the puzzle.",
    "report.miss.not-found": "The labelled {size} puzzle on page {page} was not found.",
    "report.miss.stray": "An answer was given to a puzzle that is not in the label.",
    "report.miss.extra": "Grids that got a record and are not in the label: {count}.",
    "report.miss.status": "The status is {got}, and the label asks for {wanted}.",
    "report.miss.size": "The grid was taken to be {got}, and the label has {wanted}.",
    "report.miss.slip": "The lattice is turned or misplaced: it lies {cells:.1f} cells off the label's.",
    "report.miss.clues": "Clues differ from the label: {cells}.",
    "report.miss.marks": "Marks differ from the label: {cells}.",
    "report.miss.cell": "{cell} ({true} read as {got})",
    "report.miss.solution": "The solution shown is not the labelled one.",
    "report.miss.draft": (
        'Its label is a failure that was saved. Check it against the picture, then set its "draft" to false; or give '
        "--set with --replace-label."
    ),
    "report.miss.whole": "The grid is said to be cut off, and the label says that it is whole.",
    "report.miss.hidden": "The label has these cells as hidden, and they are not in doubt: {cells}.",
    "report.totals.results": "Puzzles",
    "report.totals.labels": "Labelled puzzles",
    "report.totals.grades": "{right} of {all} right, {missed} missed, {misread} misread, {wrong} wrong",
    "report.totals.stages": "Misses began at",
    "report.totals.accuracy": "{right} of {all} clues right ({share:.1f}%)",
    "report.totals.silent": "{count} not named",
    "report.totals.confusion": "{true} → {got} ({count})",
    "report.totals.confused": "true → read: {pairs}",
    "report.totals.files": "Files",
    "report.totals.failed": "{all}, with {failed} to look at",
    "report.written": "Report: {path}",
    "report.label.saved": "Label: {path}",
    "report.label.unsure": "Label: {path}. Some cells were in doubt, so check it against the picture.",
    "report.label.kept": "{path} exists, and is never overwritten by --save-label. Use --replace-label.",
    "report.label.draft": (
        "Label: {path}. It holds a failure, so it never counts as right until you have checked it and set its "
        '"draft" to false.'
    ),
    "report.label.old": "The old label is kept as {path}",
    "report.sides.side": "Side",
    "report.sides.border": "Border seen",
    "report.sides.stops": "No cells beyond",
    "report.sides.ending": "The grid",
    "report.ending.border": "ends here",
    "report.ending.hidden": "is hidden",
    "report.ending.past-edge": "goes past the edge",
    "report.more-cells": "More cells: {count}.",
    "report.files": "files: {count}",
    "report.map.centres": "Centres of cells",
    "report.map.borders": "Outer borders",
    "report.this-run": "This run",
    "report.since": "Files since {name}",
    "report.since.files": (
        "{better} better, {worse} worse, {changed} with other cells and the same grade, {same} the same"
    ),
    "report.since.grades": "right {right}, missed {missed}, misread {misread}, wrong {wrong}",
    "report.since.new": "Only in this run",
    "report.since.gone": "Only in that run",
    "report.way.better": "Better",
    "report.way.worse": "Worse",
    "report.way.changed": "Changed",
    "report.before": "before",
    "report.after": "now",
    "report.change.line": "{name}: {way} ({grades}).",
    "report.change.doubted": "{said} in doubt",
    "report.change.empty": "empty",
    "report.change.shaded": "shaded",
    "report.change.unshaded": "unshaded",
    "report.change.size": "Puzzle {number}: {before} → {after}.",
    "report.change.same": "The cells were read as before: check the label, and the lattice.",
    "label.not-json": "it is not JSON at line {line}, column {column}",
    "label.lacks": "it lacks {name}",
    "label.bad-value": "a value has the wrong type or shape",
    "label.at": "line {line}, {name}: {fault}",
    "label.top": "the whole file",
    "label.not-object": "an object in braces is needed",
    "label.not-list": "a list in brackets is needed",
    "label.not-number": "a number is needed",
    "label.not-between": "a whole number from {least} to {most} is needed",
    "label.not-flag": "true or false is needed",
    "label.not-row": "a string of cells is needed for each row",
    "label.length": "the list's length is {got}, not {wanted}",
    "label.row-length": "the row's length is {got}, not {wanted}",
    "label.bad-cell": "{got} is none of {allowed}",
    "error.bad-label": "{name} is not a label ({detail}). Mend it, or write a new one with debug --replace-label.",
    "error.not-a-report": "{name} is not a report, so it is not overwritten. Choose another folder with -o.",
    "error.report-needs-folder": "A report is several files. Name a folder with -o.",
    # The server
    "serve.here": "On this computer: {url}",
    "serve.phone": "On a phone on the same network: {url}",
    "serve.other": "If that does not open, try: {url}",
    "serve.token": "Anyone on the network who has this address can use the page, until it stops.",
    "serve.lan": "To use it from a phone, start it with --lan.",
    "serve.no-network": "This computer is on no local network. Connect it, and start again.",
    "serve.stop": "Ctrl-C stops it.",
    "error.bad-port": "{port} is not a port. Give one from 1 to 65535, or 0 for any that is free.",
    "error.port-taken": "Port {port} cannot be used ({reason}). Choose another with --port.",
    "error.foreign-host": "This server does not go by that name. Use the address that it printed.",
    "error.foreign-origin": "Other sites may not use this server. Open the address that it printed.",
    "error.no-token": "The token is missing or out of date. Scan the QR code on the computer again.",
    "error.bad-parameter": "{given} is not a parameter. Choose from: {known}.",
    "error.busy": "The computer is busy with other puzzles. Try again in a moment.",
    "error.upload-too-large": "The file is over the limit of {limit} MB. Shrink or split it.",
    "error.upload-stalled": "The file took too long to arrive. Check the connection, and try again.",
    "error.request-timeout": "The work was stopped after {seconds:g} s. Send fewer pages or a smaller picture.",
    "error.blank": "{given} still has its blank. Replace N with the true number, or with . for none.",
    "error.bad-colour": "{given} is not a colour. Give a CSS name, such as navy, or '#rrggbb'.",
    "error.bad-opacity": "{given} is not an opacity. Give a number from 0 to 1, such as 0.6.",
    "error.bad-count": "{option} cannot be {given}. Give a whole number above 0.",
    "error.bad-puzzle": "puzzle cannot be {given}. Give a whole number above 0, or largest.",
    "error.clipboard-hung": "The clipboard did not answer in {seconds} s. Copy the puzzle again, or use a file.",
    "error.clipboard-refused": (
        "{tool} could not put the picture on the clipboard. Run it on a desktop, or write a file with -o."
    ),
    "error.copy-several": "The clipboard holds one picture, and there are {count} inputs. Give one.",
    "error.copy-pages": "The clipboard holds one picture, and several pages have puzzles. Choose one with --pages.",
    "error.walkthrough-extension": (
        "{name} cannot hold a walkthrough. End it in .gif, .pdf or .html, or in / for a folder of pictures."
    ),
    "error.walkthrough-several": (
        "This file has several puzzles, and a walkthrough follows one. Choose it with --puzzle N or --puzzle largest."
    ),
    "error.no-solution": "This result has no solution to give: its status is {status}. Only solve gives one.",
    "error.not-a-binary-file": "A picture cannot be written to {kind}. Give a path, or a file opened with 'wb'.",
    "error.text.several-links": "The text holds {count} links; give each as an argument, or in a file of its own.",
    "error.text.no-format": "There is no format {name}; use one of {known}.",
    "error.text.too-many-lines": (
        "The grid has {count} lines, past the limit of {limit} x {limit} cells; give a smaller puzzle."
    ),
    "error.text.too-many-columns": (
        "The grid has too many columns, past the limit of {limit} x {limit} cells; give a smaller puzzle."
    ),
    "error.text.too-large": (
        "The grid is {rows} x {cols}, past the limit of {limit} x {limit} cells; give a smaller puzzle."
    ),
    "error.text.too-long": "The text is past the limit of {limit} MB; give one puzzle a file.",
    "error.text.binary": "This is not text or any other known kind of file; give a picture, a PDF or a typed grid.",
    "error.text.empty": "The text is empty; type the grid a row a line, with a dot for each empty cell.",
    "error.text.no-grid": (
        "This is no known kind of file, and no grid was found in its text; type a row a line, with a dot for each "
        "empty cell."
    ),
    "error.text.wrong-size": (
        "Line {line}, {text}, is neither a whole row nor the size of the {rows} x {cols} grid below it; correct one of "
        "them, or remove the line."
    ),
    "error.text.bad-cell": (
        "Line {line} has {text} where a cell should be; use a number, ? for an unknown number, or a dot for an empty "
        "cell."
    ),
    "error.text.ragged": (
        "The grid is ragged: line {line} has {count} cells and line {model} has {width}; give every row the same "
        "number, with a dot for each empty cell."
    ),
    "error.text.ragged.one": (
        "The grid is ragged: line {line} has {count} cell and line {model} has {width}; give every row the same "
        "number, with a dot for each empty cell."
    ),
    "error.text.second-grid": (
        "A second grid seems to start at line {line}; give one puzzle a file, or remove the blank line above it."
    ),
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
    "error.text.id.too-many-cells": (
        "The Range game ID has more cells than its {rows} rows and {cols} columns hold; copy it again."
    ),
    "error.text.link.too-long": (
        "The link is longer than any for a grid within the limit of {limit} x {limit}; copy it again."
    ),
    "error.text.link.other-puzzle": "This link is for {name}, not Kuromasu; give a Kuromasu (Kurodoko, Range) puzzle.",
    "error.text.link.empty-range": "The link opens Range with no puzzle; copy its link 'by game ID' instead.",
    "error.text.link.penpa": "Penpa+ links cannot be read; give a screenshot of the puzzle instead.",
    "error.text.link.no-puzzle": (
        "The link holds no puzzle, and links are never fetched; give a puzz.link, pzv.jp or Range link, or save the "
        "picture and give the file."
    ),
    "error.text.link.no-size": "The link has no size and no cells; copy the whole of it again.",
    "error.text.link.large-clue": "A link cannot hold the clue {clue}; correct it, or convert to text.",
    "error.text.link.damaged": "The link is damaged at {text}; copy it again.",
    "error.text.link.cut-short": "The link is cut short, at {count} of {total} cells; copy all of it again.",
    "error.text.link.too-many-cells": (
        "The link has more cells than its {rows} rows and {cols} columns hold; copy it again."
    ),
    "error.text.link.kanpen": "The Kanpen link is cut short or damaged; copy all of it again.",
    "error.text.pzprv3.other-puzzle": (
        "This pzprv3 file is for {name}, not Kuromasu; give a Kuromasu (Kurodoko, Range) puzzle."
    ),
    "error.text.pzprv3.no-size": "The pzprv3 file lacks its rows and columns on lines 3 and 4; save it again.",
    "error.text.pzprv3.cut-short": "The pzprv3 file is cut short, after {count} of {rows} rows; save it again.",
    "error.text.pzprv3.ragged": "In the pzprv3 file, line {line} has {count} cells, not {cols}; save it again.",
    "error.text.pzprv3.bad-cell": "In the pzprv3 file, line {line} has the unknown cell {text}; save it again.",
    "error.text.save.other-puzzle": (
        "This saved game is for {name}, not Kuromasu; give a Kuromasu (Kurodoko, Range) puzzle."
    ),
    "error.text.save.damaged": "The saved game is cut short or damaged; save it again from Range.",
    "error.text.save.damaged-line": "The saved game is cut short or damaged at line {line}; save it again from Range.",
    "error.text.save.bad-move": "The saved game has the impossible move {text}; save it again from Range.",
    "error.text.variant": (
        "This puzzle has variant rules (v:), and only the standard ones are known. If those apply, remove the v: and "
        "try again."
    ),
    "error.text.open-frame": (
        "The grid's frame is not closed after line {line}, so a row may be missing; copy all of it again."
    ),
    "error.text.pencilbox.other-puzzle": (
        "This PencilBox file is for {name}, not Kuromasu; give a Kuromasu (Kurodoko, Range) puzzle."
    ),
    "error.text.pencilbox.damaged": "The PencilBox file is cut short or damaged; save it again.",
    "error.spreadsheet": "This is a spreadsheet's own file ({format}). Save the sheet as CSV, and give that.",
    "error.svg": "SVG drawings cannot be read. Export it as PNG or PDF, or give a screenshot.",
    "error.typed-size": (
        "The text has a {rows} x {cols} grid, and leaving out empty outer rows and columns cannot make it {size}. "
        "Correct --size, or the text."
    ),
    "error.typed-size-ambiguous": (
        "The rules do not settle which empty outer rows and columns to leave out for {size}. Remove the spare ones "
        "from the text."
    ),
    "error.label.exists": (
        "{name} exists, so the correction was not saved. Use --replace-label in place of --save-label."
    ),
    "error.label.no-grid": "No whole grid was found, so {name} is left as it was. Give --corners and --size.",
    "error.label.no-file": "A label can lie only beside a picture's file. Save the input first, or use --save-label.",
    "error.compare.missing": "{name} holds no summary.json. Give --compare the folder of an earlier report.",
    "error.compare.damaged": "{name} is not a report's summary, or is damaged. Write that report again.",
    "error.compare.format": "{name} has format {format}, which this version cannot read. Write that report again.",
    "error.compare.strangers": "None of these inputs is in {name}. Compare two runs on the same files.",
    "error.weights.missing": (
        "There is no file of weights named {name}. Check the name, or make one with kuromasu train."
    ),
    "error.weights.unreadable": "The weights in {name} cannot be read ({reason}). Check the file.",
    "error.weights.not-onnx": "{name} is not an ONNX network, or is damaged. Make the weights with kuromasu train.",
    "error.weights.shape": "{name} is a network, but not one that reads cells. Make the weights with kuromasu train.",
    "error.weights.format": "{name} was made for another version of the reader. Run kuromasu train again.",
    "error.train.extra": (
        'Training needs PyTorch and onnx, which are in the extra "train": pip install "kuromasu[train]", or pip '
        'install ".[train]" in a checkout.'
    ),
    "error.train.folder": "{name} is not a folder. Give the folder that holds the pictures and their labels.",
    "error.train.output": "{name} cannot take the weights. Give -o a file's name that ends in .onnx.",
    "error.train.shipped": (
        "{name} is one of the shipped networks, and is never overwritten. Choose another name with -o."
    ),
    "error.train.font": "{name} is not a font. Give a TrueType, OpenType or WOFF file.",
    "error.train.digits": "{name} lacks some of the digits 0 to 9. Give a font that has them.",
    "error.train.too-few": (
        "Training needs at least two labelled pictures, or a --font, and {name} has {count}. Label pictures with debug "
        "--replace-label."
    ),
    "error.page-timeout": "{reason}",
    "error.no-steps": "There are no steps to show. {reason}",
    # On the page, these stand in for the messages of the same key
    "on-page.verdict.timeout": "Out of time: this took over {seconds:g} s. Check that no clue was missed.",
    "on-page.verdict.no-grid": "Show the whole grid, sharp and evenly lit, or mark its corners yourself.",
    "on-page.verdict.page-timeout": (
        "Out of time: page {page} took over {seconds:g} s to render and read. Send a screenshot of it."
    ),
    "on-page.detail.assumed": "{style} are taken to mean {mark}, as that fits the rules.",
    "on-page.detail.compare": "Compare the clues as read with the picture, and tap any that is wrong.",
    "on-page.detail.doubts": "",
    "on-page.coach.how-to-show": "",
    "on-page.coach.uncertain": (
        "The verdict hangs on marks that could not be read for sure: {cells}. Tap each to say what is there."
    ),
    "on-page.coach.timeout": "Time ran out after {seconds:g} s.",
    "on-page.error.bad-corners": "These corners do not outline a grid. Drag each to a corner of the puzzle.",
    "on-page.error.memory": "The computer has too little memory for this file. Shrink it.",
    "on-page.error.worker-died": "The work on this file broke off, perhaps for lack of memory. Try again.",
    "on-page.error.corners-outside": "A corner lies outside the picture. Drag each to a corner of the puzzle.",
    "on-page.error.request-timeout": "The work was stopped after {seconds:g} s. Try a smaller picture.",
    "on-page.report.try.no-candidates": (
        "No group of cells was found. Take the picture again, closer and sharper, or mark the corners on the page."
    ),
    "on-page.report.try.candidates": (
        "The table in stage 3 says what became of each outline. If the puzzle has none, mark its corners on the page."
    ),
    "on-page.report.try.no-numbers": (
        "No cell in the grid looked like a number. Take a sharper picture, or mark the puzzle's corners on the page."
    ),
    "on-page.report.try.lattice": (
        "If part of the grid is out of view, take the picture again. If it is all there, mark its corners on the page."
    ),
    "on-page.report.try.given": (
        "Compare the fitted lines with the printed ones, and check the corners and the size that you gave."
    ),
    "on-page.report.try.cells": (
        "Read the flagged cells yourself, and correct them on the page. If you cannot, take the picture again."
    ),
    "on-page.report.try.no-solution": (
        "Compare the clues that clash with the print, and correct them on the page. If all was read right, the puzzle "
        "is misprinted."
    ),
    "on-page.report.try.multiple": (
        "Look for a clue that was taken for an empty cell, and add it on the page. If there is none, the puzzle has "
        "several solutions as printed."
    ),
    "on-page.report.try.timeout": "A missed clue makes a puzzle far harder, so check the sheet of cells first.",
    "on-page.report.try.page-timeout": "Crop the page to the puzzle.",
    "on-page.typed.trimmed": (
        "Empty outer rows or columns were left out ({sides}), since the {rows} x {cols} grid as typed has no single "
        "solution."
    ),
    "on-page.typed.also-solved": (
        "With other empty outer rows or columns left out, it also has one solution as {rows} x {cols}. Remove them "
        "from the text to play that one."
    ),
    # And in Python, these
    "in-python.error.tesseract-hung": "Tesseract did not answer in time. Reinstall it, or pass reader='network'.",
    "in-python.error.tesseract-failed": "Tesseract failed ({detail}). Reinstall it, or pass reader='network'.",
    "in-python.error.unwritable": "{name} cannot be written ({reason}). Choose another path.",
    "in-python.error.is-input": "{name} is the source, and that is never overwritten. Choose another path.",
    "in-python.error.not-encodable": "This picture cannot be written as {format}. Save it as .png.",
    "in-python.error.mark-on-clue": (
        "{cell} holds a clue, so it takes no mark. Remove the clue with clues={{'{cell}': '.'}}."
    ),
    "in-python.error.corners-page": "corners is for one page, and there are {count}. Choose it with pages=N.",
    "in-python.error.typed-has-no-picture": "corners finds a grid in a picture, and this is text. Leave it out.",
    "in-python.error.typed-size": (
        "The text has a {rows} x {cols} grid, and leaving out empty outer rows and columns cannot make it {size}. "
        "Correct size, or the text."
    ),
    "in-python.error.which-puzzle": "This source has several puzzles. Say which one to overrule with puzzle=N.",
    # The web page
    "page.tagline": "A picture of the puzzle is all it takes.",
    "page.promise": "Get a hint, check your marks or see the solution. Nothing is given away until you ask.",
    "page.camera": "Take a photo",
    "page.choose": "Choose a file",
    "page.drop": "or drop or paste a picture or a PDF anywhere",
    "page.typed": "A link, a game ID or a typed grid",
    "page.open": "Open",
    "page.sample": "Try a sample",
    "page.privacy": (
        "Pictures go only to your own computer, which saves none. This browser keeps your puzzles until you forget "
        "them."
    ),
    "page.new": "New puzzle",
    "page.other-language": "Italiano",
    "page.sending": "Sending… {percent}%",
    "page.waiting": "The computer is busy. Waiting…",
    "page.working.read": "Reading the puzzle…",
    "page.working.solve": "Solving…",
    "page.working.check": "Checking your marks…",
    "page.working.hint": "Looking for the easiest step…",
    "page.working.file": "Preparing…",
    "page.cancel": "Cancel",
    "page.close": "Close",
    "page.retry": "Try again",
    "page.offline": "The computer does not answer. Is kuromasu serve still running, on the same network?",
    "page.too-large": "The file is over the limit of {limit} MB. Shrink or split it.",
    "page.unreadable": "That file cannot be opened. Choose a picture, a PDF or a text file.",
    "page.ask": "What would you like?",
    "page.hint": "Hint",
    "page.check": "Check",
    "page.solve": "Solve",
    "page.layers": "What the picture shows",
    "page.layer.result": "Result",
    "page.layer.read": "As read",
    "page.layer.original": "Original",
    "page.status.read": "Ready",
    "page.status.doubts": "Worth a look",
    "page.status.solved": "Solved",
    "page.status.multiple": "Several solutions",
    "page.status.no-solution": "No solution",
    "page.status.uncertain": "Uncertain",
    "page.status.no-grid": "No puzzle found",
    "page.status.timeout": "Out of time",
    "page.status.hint": "Your next step",
    "page.status.on-track": "On track",
    "page.status.complete": "Complete",
    "page.status.mistakes": "Something is off",
    "page.status.pending": "No result yet",
    "page.tap": "Tap any cell to change it.",
    "page.tap-doubts": "Tap each cell in doubt to say what is there.",
    "page.doubts": "Cells in doubt",
    "page.show": "Show me where",
    "page.next": "Mark it, and give me the next",
    "page.download": "Download",
    "page.play": "Play in puzz.link",
    "page.adjust": "Mark the corners",
    "page.reset": "Undo my changes",
    "page.report": "Debug report",
    "page.spoiler": "shows the answer",
    "page.pick": "Pick a puzzle",
    "page.puzzle": "Puzzle {number}",
    "page.page": "Page",
    "page.of": "of {count}",
    "page.earlier": "Previous page",
    "page.later": "Next page",
    "page.picture": "Your picture",
    "page.grid": "The puzzle. Arrow keys move, Enter opens a cell, and digits, #, o or Delete change it.",
    "page.cell": "Row {row}, column {col}",
    "page.value.#": "Shaded",
    "page.value.o": "Unshaded",
    "page.value..": "Empty",
    "page.value.?": "Unknown number",
    "page.clue": "Clue",
    "page.mark": "Your mark",
    "page.may-be": "In doubt. It may be:",
    "page.in-doubt": "in doubt",
    "page.is-wrong": "wrong",
    "page.should-be": "should be: {value}",
    "page.undo": "Undo",
    "page.corners": "Where is the grid?",
    "page.corners.how": "Drag each ring to a corner of the grid, and count its rows and columns.",
    "page.corner": "Corner {number}. Arrow keys move it, faster with Shift.",
    "page.rows": "Rows",
    "page.cols": "Columns",
    "page.done": "Read this grid",
    "page.text": "Typed puzzle",
    "page.recent": "Recent puzzles",
    "page.forget": "Forget {name}",
    "page.forgotten": "{name} is forgotten.",
    "page.unstored": (
        "This browser will not keep the puzzle: its storage is full or switched off. Your work lasts until the page is "
        "closed or reloaded."
    ),
    "page.newer": "A newer version of kuromasu saved this puzzle. Use that version, or forget the puzzle.",
    "page.lost": "The computer no longer finds this grid in the picture. Mark its corners to go on.",
    "page.no-puzzle-in": "{name}: no puzzle was found, so yours stays open.",
    "page.open-anyway": "Open it anyway",
    "page.dismiss": "Dismiss",
    "page.stop": "Stop",
    "page.redo": "Redo",
    "page.zoom": "Zoom",
    "page.as-read": "Back to what was read",
    "page.no-clue": "No clue here",
    "page.probably": "Probably {number}",
    "page.illegible": "Covered or illegible",
    "page.pending": "Your changes are kept. The computer has not seen the latest yet.",
    "page.update": "Get the result",
    "page.retake": "Take it again",
    "page.searched": "Pages {first} to {last} of {count} were searched, and none has a puzzle.",
    "page.search": "Search the next pages",
    "page.what": "What to download",
    "page.what.this": "This puzzle, as it is now",
    "page.what.answered": "The results that I asked for ({count})",
    "page.what.all": "Every puzzle in the file, solved",
    "page.what.walkthrough": "Every step from here to the end",
    "page.automatic": "Automatic",
    "page.view": "View",
    "page.view.original": "Whole picture",
    "page.view.crop": "Just the grid",
    "page.view.straight": "Straightened",
    "page.view.clean": "Drawn afresh",
    "page.format": "Format",
    "page.style": "Shading",
    "page.style.fill": "Filled",
    "page.style.hatch": "Hatched",
    "page.style.outline": "Outlined",
    "page.color": "Colour",
    "page.color.black": "Black",
    "page.color.blue": "Blue",
    "page.color.red": "Red",
    "page.color.green": "Green",
    "page.color.yellow": "Yellow",
    "page.opacity": "Opacity",
    "page.coordinates": "Coordinates",
    "page.caption": "Caption",
    "page.save": "Save",
    "page.share": "Share",
    "page.share.ready": "Ready: share it",
    "page.unsolved": "{name}: puzzles that could not be solved for sure: {count}.",
    # The command line's help
    "help.description": "Solve a Kuromasu puzzle from a photo, a screenshot, a PDF or text.",
    "help.examples": (
        "examples:\n"
        "  kuromasu photo.jpg                   solves it, and writes photo.solved.jpg\n"
        "  kuromasu solve book.pdf --pages 2-5\n"
        "  kuromasu hint photo.jpg -o hint.jpg\n"
        "  kuromasu COMMAND --help"
    ),
    "help.version": "show program's version number and exit",
    "help.commands": "commands",
    "help.commands.value": "COMMAND",
    "help.command-first": "only --lang, written in full, may stand before the command",
    "help.command.solve": "print each solution and draw it on the input",
    "help.command.read": "print the grid of numbers as seen, with no help from the rules",
    "help.command.hint": "give the easiest next step from the player's marks, with its reason",
    "help.command.check": "say whether the marks so far are right",
    "help.command.convert": "print the puzzle in another program's format",
    "help.command.debug": "write a report on every stage of recognition",
    "help.command.serve": "start the web page",
    "help.command.walkthrough": "show the way to the solution, a picture for each step",
    "help.command.completion": "print the script with which a shell completes commands and options",
    "help.command.train": "tune the reader on labelled pictures and fonts",
    "help.inputs": "a picture, PDF, text file, folder, link or game ID, or - for standard input",
    "help.clipboard": "take a picture, a text or copied files from the clipboard",
    "help.pages": "only these pages of a PDF or TIFF",
    "help.puzzle": "only the file's Nth puzzle, or the one with the most cells",
    "help.reader": "who reads the digits (default: both)",
    "help.timeout": "seconds for a puzzle (default: 30)",
    "help.jobs": "worker processes (default: one a core, at most 8)",
    "help.lang": "the language of messages (default: the locale's)",
    "help.overruling": "overruling what was read (rows and columns count from 1)",
    "help.set": "a clue: a number, ? or . (none)",
    "help.mark": "a mark: #, o or . (none)",
    "help.size": "the grid's size",
    "help.size.value": "ROWSxCOLS",
    "help.corners": "its four corners, clockwise from its top left",
    "help.to": "the format",
    "help.output": "the picture: a file, a folder/ or -",
    "help.output.solve": "the picture: a file, a folder/ or - (default: NAME.solved.EXT here; none for a typed puzzle)",
    "help.output.walkthrough": (
        "a .gif, .pdf or .html file, a folder/ of pictures, or - (default: NAME.walkthrough.gif here)"
    ),
    "help.no-image": "write no picture",
    "help.all": "every step to the end",
    "help.show": "point at the wrong marks",
    "help.json": "print one record a line, and nothing else",
    "help.debug.output": "the folder for index.html, summary.json and the images",
    "help.debug.save-label": "write what was read as DIR/NAME.json, unless that exists",
    "help.debug.json": "print the records, and the summary on standard error",
    "help.debug.compare": "also show what got better and worse since that report",
    "help.debug.replace-label": "write what was read as the label beside the picture; an old one is kept in DIR",
    "help.debug.read": "only read the numbers, with no help from the rules",
    "help.debug.no-marks": "do not compare the labels' marks",
    "help.serve.port": "default: {port}, or a free one if that is taken",
    "help.serve.lan": "open it to the local network, behind a random token",
    "help.serve.timeout": "the most seconds for a puzzle (default: 30)",
    "help.serve.lang": "the language of this terminal and of the API's records",
    "help.completion.shell": "the shell",
    "help.page-timeout": "seconds for rendering and reading a page (default: 60)",
    "help.steps": "the next N steps",
    "help.drawing": "drawing",
    "help.color.value": "COLOUR",
    "help.color": "of the shading: a CSS name or '#rrggbb' (default: one that stands out)",
    "help.opacity": "of the shading; at 1 it fills the cell as print does",
    "help.style": "how a shaded cell is drawn",
    "help.view": (
        "the whole input, just the grid, the grid from straight above, or the puzzle drawn afresh (default: {view})"
    ),
    "help.coordinates": "row and column numbers beside the grid",
    "help.caption": "the message, or the step's sentence, below the picture",
    "help.copy": "put the picture on the clipboard; a file is then written only with -o",
    "help.epilog": (
        "examples:\n"
        "{examples}\n"
        "\n"
        "exit codes:\n"
        "{codes}\n"
        "  2    wrong usage, or a file or a tool failed\n"
        "  130  stopped by Ctrl-C"
    ),
    "help.example.solve": (
        "  kuromasu solve photo.jpg\n"
        "  kuromasu solve book.pdf --puzzle 2 --view clean -o answer.svg\n"
        "  kuromasu solve --clipboard --copy"
    ),
    "help.example.read": "  kuromasu read photo.jpg -o seen.jpg",
    "help.example.hint": (
        "  kuromasu hint photo.jpg --caption --coordinates -o hint.jpg\n  kuromasu hint photo.jpg --steps 3"
    ),
    "help.example.check": "  kuromasu check photo.jpg --show -o checked.jpg",
    "help.example.walkthrough": (
        "  kuromasu walkthrough photo.jpg -o steps.gif\n  kuromasu walkthrough photo.jpg --view clean -o steps.html"
    ),
    "help.example.convert": "  kuromasu convert photo.jpg --to puzzlink",
    "help.example.debug": "  kuromasu debug photo.jpg -o report\n  kuromasu debug photos -o new --compare old",
    "help.example.serve": "  kuromasu serve --lan",
    "help.example.completion": '  eval "$(kuromasu completion bash)"\n  kuromasu completion fish | source',
    "help.example.train": "  kuromasu train photos -o my.onnx\n  kuromasu solve photo.jpg --weights my.onnx",
    "help.exit.solve": (
        "  0    every puzzle is solved\n  1    one is uncertain, has no solution or several, is not found or timed out"
    ),
    "help.exit.read": "  0    every grid is read\n  1    one is not found, or timed out",
    "help.exit.hint": (
        "  0    there are steps, or the puzzle is complete\n  1    a mark is wrong, or no step can be given"
    ),
    "help.exit.check": "  0    on track, or complete\n  1    a mark is wrong, or no verdict can be given",
    "help.exit.convert": "  0    every puzzle is converted\n  1    one is uncertain, is not found or timed out",
    "help.exit.debug": (
        "  0    every input is solved, or agrees with its label; with --compare, none got worse\n"
        "  1    one does not; with --compare, one got worse"
    ),
    "help.exit.serve": "  0    it ended normally",
    "help.exit.completion": "  0    the script is printed",
    "help.exit.train": "  0    the weights are written",
    "help.weights": "another network for reading cells, made by train",
    "help.train.folder.value": "FOLDER",
    "help.train.folder": "pictures, each with its label NAME.json",
    "help.train.output": "the file for the new weights",
    "help.train.font": "a font to learn too; repeatable",
    "help.train.steps": "how long to train (default: {steps})",
    "help.train.seed": "chooses the pictures kept aside, and the examples (default: 1)",
    "help.train.jobs": "threads (default: one a core, at most 8)",
    # argparse's own phrases. It looks them up by their English, which must therefore stay as argparse has it
    "argparse.usage": "usage: ",
    "argparse.positional": "positional arguments",
    "argparse.options": "options",
    "argparse.help": "show this help message and exit",
    "argparse.error": "%(prog)s: error: %(message)s\n",
    "argparse.argument": "argument %(argument_name)s: %(message)s",
    "argparse.unrecognized": "unrecognized arguments: %s",
    "argparse.required": "the following arguments are required: %s",
    "argparse.not-allowed": "not allowed with argument %s",
    "argparse.ignored": "ignored explicit argument %r",
    "argparse.expected-one": "expected one argument",
    "argparse.ambiguous": "ambiguous option: %(option)s could match %(matches)s",
    "argparse.invalid-value": "invalid %(type)s value: %(value)r",
    "argparse.invalid-choice": "invalid choice: %(value)r (choose from %(choices)s)",
    # The system's reasons, by their names in errno
    "system.EACCES": "Permission denied",
    "system.EPERM": "Operation not permitted",
    "system.ENOENT": "No such file or directory",
    "system.EEXIST": "File exists",
    "system.ENOTDIR": "Not a directory",
    "system.EISDIR": "Is a directory",
    "system.ENOSPC": "No space left on device",
    "system.EDQUOT": "Disk quota exceeded",
    "system.EROFS": "Read-only file system",
    "system.EFBIG": "File too large",
    "system.ENAMETOOLONG": "File name too long",
    "system.ELOOP": "Too many levels of symbolic links",
    "system.EIO": "Input/output error",
    "system.EPIPE": "Broken pipe",
    "system.EBADF": "Bad file descriptor",
    "system.EINVAL": "Invalid argument",
    "system.ENXIO": "No such device or address",
    "system.EBUSY": "Device or resource busy",
    "system.EMFILE": "Too many open files",
    "system.ENOMEM": "Cannot allocate memory",
    "system.EAGAIN": "Resource temporarily unavailable",
    "system.EADDRINUSE": "Address already in use",
    "system.EADDRNOTAVAIL": "Cannot assign requested address",
}
