"""English: pictures, hints and the command line."""

MESSAGES: dict[str, str | None] = {
    # Pictures, the clipboard and time
    "verdict.page-timeout": (
        "Out of time: page {page} took over {seconds:g} s to render and read. Allow longer with --page-timeout."
    ),
    "on-page.verdict.page-timeout": (
        "Out of time: page {page} took over {seconds:g} s to render and read. Send a screenshot of it."
    ),
    "cli.copied": "The picture is on the clipboard.",
    "cli.not-converted": "The rules have not confirmed this reading, so it is not converted.",
    "cli.settle.blanks": (
        "To settle it, replace each N in this command with the true number, or with . for none, and check the other"
        " values:"
    ),
    "note.clipboard-kept": "The clipboard is left as it was, so that the doubts can be settled.",
    "note.no-picture": "The drawing options need a place for the picture: add -o FILE or --copy.",
    "error.blank": "{given} still has its blank. Replace N with the true number, or with . for none.",
    "error.bad-colour": "{given} is not a colour. Give a CSS name, such as navy, or '#rrggbb'.",
    "error.bad-opacity": "{given} is not an opacity. Give a number from 0 to 1, such as 0.6.",
    "error.bad-count": "{option} cannot be {given}. Give a whole number above 0.",
    "error.bad-puzzle": "puzzle cannot be {given}. Give a whole number above 0, or largest.",
    "error.clipboard-tool": "The clipboard cannot be used. On Linux, install wl-clipboard (Wayland) or xclip (X11).",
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
    # For callers in Python, these stand in for the errors of the same key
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
    # Checks and hints. A language takes either the names of cells or their rows and columns spelt out
    "coach.places": "{names}",
    "coach.place.cell": "row {line}, column {others}",
    "coach.place.row": "row {line}, columns {others}",
    "coach.place.column": "column {line}, rows {others}",
    "coach.step.neighbours.many": (
        "Shaded cells never share a side, so the {n} unmarked cells beside them are unshaded."
    ),
    "coach.place.then": "; ",
    "coach.place.and": ", and ",
    "coach.naming": "(r{row}c{col} is row {row}, column {col}.)",
    "coach.clue.vowel": "the {number} at {cell}",
    "coach.clue.any": "the {number} at {cell}",
    "coach.implied.one": "The cell {cells} is beside a shaded one, so it is unshaded.",
    "coach.implied.many": "The cells {cells} are beside shaded ones, so they are unshaded.",
    "coach.settled.one": "besides itself",
    "coach.settled.many": "besides the {n} that are settled, itself included",
    "coach.step.neighbours": "Shaded cells never share a side. So {result}.",
    "coach.step.total": (
        "{clue} needs {others} {settled}. Its sight cannot stop at an unshaded cell, which leaves these choices: "
        "{choices}. They add up only if it sees {lengths} {direction}. So {result}."
    ),
    "coach.end.no-total": "{clue} needs {others} {settled}, and its choices ({choices}) cannot add up to that",
    "coach.end.stuck": "{clue} sees too few, and would see too many by going on in any direction",
    "coach.reminder.sight": None,
    "coach.reminder.area": None,
    "coach.reminder.own-cell": "Remember: a number counts its own cell too.",
    "coach.reminder.stopped": "Remember: other numbers do not block a number's sight.",
    "coach.reminder.open-end": "Remember: a number's sight ends only at a shaded cell or the edge.",
    "coach.reminder.each-way": "Remember: a number counts its own cell only once, not for each direction.",
    "coach.reminder.added": "Remember: numbers that see each other are not added up.",
    "coach.reminder.diagonal": "Remember: a number sees along its row and column, never diagonally.",
    "coach.reminder.island": "Remember: there are no islands, as in Nurikabe; the unshaded cells form one area.",
    "coach.reminder.corner": "Remember: unshaded cells join along a side; a corner does not join them.",
    "coach.hint": None,
    "coach.hint.one": "Here is the easiest next step.",
    "coach.hint.many": "Here are the next {n} steps.",
    "coach.walk.open": "Steps that hold in every solution: {n}. After them, each cell that is left can go either way.",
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
    # A walkthrough
    "slides.title": "Kuromasu, step by step",
    "slides.step": "Step {number} of {count}",
    "slides.end": "The end",
    "coach.took.one": "Solved in 1 step.",
    "coach.took.many": "Solved in {n} steps.",
    "slides.back": "Back",
    "slides.next": "Next",
    "slides.slider": "Step",
    "slides.picture": "The puzzle at this step",
    # The command line's help
    "help.examples": (
        "examples:\n"
        "  kuromasu photo.jpg                   solves it, and writes photo.solved.jpg\n"
        "  kuromasu solve book.pdf --pages 2-5\n"
        "  kuromasu hint photo.jpg -o hint.jpg\n"
        "  kuromasu COMMAND --help"
    ),
    "help.command.walkthrough": "show the way to the solution, a picture for each step",
    "help.command.completion": "print the script with which a shell completes commands and options",
    "help.completion.shell": "the shell",
    "help.clipboard": "take a picture, a text or copied files from the clipboard",
    "help.puzzle": "only the file's Nth puzzle, or the one with the most cells",
    "help.page-timeout": "seconds for rendering and reading a page (default: 60)",
    "help.steps": "the next N steps",
    "help.output.walkthrough": (
        "a .gif, .pdf or .html file, a folder/ of pictures, or - (default: NAME.walkthrough.gif here)"
    ),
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
    "help.example.debug": "  kuromasu debug photo.jpg -o report",
    "help.example.serve": "  kuromasu serve --lan",
    "help.example.completion": '  eval "$(kuromasu completion bash)"\n  kuromasu completion fish | source',
    "help.exit.solve": (
        "  0    every puzzle is solved\n  1    one is uncertain, has no solution or several, is not found or timed out"
    ),
    "help.exit.read": "  0    every grid is read\n  1    one is not found, or timed out",
    "help.exit.hint": (
        "  0    there are steps, or the puzzle is complete\n  1    a mark is wrong, or no step can be given"
    ),
    "help.exit.check": "  0    on track, or complete\n  1    a mark is wrong, or no verdict can be given",
    "help.exit.convert": "  0    every puzzle is converted\n  1    one is uncertain, is not found or timed out",
    "help.exit.debug": "  0    every input is solved, or agrees with its label\n  1    one does not",
    "help.exit.serve": "  0    it ended normally",
    "help.exit.completion": "  0    the script is printed",
}
