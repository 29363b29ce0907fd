MESSAGES: dict[str, str | None] = {
    "report.standing.failed": None,
    "report.standing.fine": None,
    "label.bad-size": None,
    "label.bad-marks": None,
    "report.standing.unsolved": "Not solved",
    "report.standing.solved": "Solved",
    "report.began.guessed": "It most likely went wrong at:",
    "report.flag.hidden": "may hide anything",
    "report.more-cells": "More cells: {count}.",
    "report.files": "files: {count}",
    "report.map.centres": "Centres of cells",
    "report.map.borders": "Outer borders",
    "report.about.evidence": (
        "In magenta, what the finder's network sees. Each cell should have one spot, and the puzzle a closed outline."
    ),
    "report.about.lattice": (
        "Each fitted line should lie on a printed one. A thick orange side may be cut off. The table says how "
        "sure the finder is that each side is the puzzle's end."
    ),
    "report.sides.stops": "No cells beyond",
    "report.sides.ending": "The grid",
    "report.ending.hidden": "is hidden",
    "report.try.no-candidates": (
        "No group of cells was found. Look at stage 2: if the cells have no spots there, take the picture again, "
        "closer and sharper. If you can read the numbers, say where the grid is with --corners and --size."
    ),
    "report.try.candidates": (
        "Find the puzzle among the numbered outlines: the table in stage 3 says what became of it. If it has no "
        "outline, or the wrong one, say where the grid is with --corners and --size."
    ),
    "report.try.no-numbers": (
        "A grid was found, but no cell in it looked like a number. If its outline is not the puzzle's, give "
        "--corners and --size. If it is, take a sharper picture; or, for an unusual typeface, run kuromasu train "
        "and give the result with --weights."
    ),
    "report.try.lattice": (
        "Compare the fitted lines with the printed ones. If part of the grid is out of view, take the picture "
        "again. If it is all there, give --size ROWSxCOLS, and --corners if the outline is wrong too."
    ),
    "report.try.given": (
        "Compare the fitted lines with the printed ones, and check what --size and --corners say: rows come "
        "before columns. Try without them too."
    ),
    "report.try.cells": (
        "Read the flagged cells yourself, and give each with --set CELL=NUMBER or --mark CELL=MARK. If you "
        "cannot read them either, take the picture again. If a typeface is misread again and again, run kuromasu "
        "train and give the result with --weights."
    ),
    "report.try.tesseract": (
        "Tesseract alone misread these cells. Leave it out with --reader network, or give each with --set CELL=NUMBER."
    ),
    "report.try.overruled": (
        "Check the flagged cells, and what --set and --mark say. If it is the label that is wrong, add --replace-label."
    ),
    "report.try.no-solution": (
        "Compare the clues that clash with the print, and correct any with --set CELL=NUMBER. If a row or a "
        "column was missed, give --size. If all was read right, the puzzle is misprinted."
    ),
    "report.try.multiple": (
        "Look for a clue that was taken for an empty cell, near the cells that differ, and give it with --set "
        "CELL=NUMBER. If a row or a column was missed, give --size. Otherwise the puzzle has several solutions "
        "as printed."
    ),
    "report.try.timeout": (
        "A missed clue makes a puzzle far harder, so check the sheet of cells first. Then allow more seconds "
        "with --timeout."
    ),
    "report.try.page-timeout": "Allow more seconds with --page-timeout, or crop the page to the puzzle.",
    "report.try.result": (
        "The clues are as labelled, so check the label's count and solution. --replace-label writes them anew."
    ),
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
        "Compare the clues that clash with the print, and correct them on the page. If all was read right, the "
        "puzzle is misprinted."
    ),
    "on-page.report.try.multiple": (
        "Look for a clue that was taken for an empty cell, and add it on the page. If there is none, the puzzle "
        "has several solutions as printed."
    ),
    "on-page.report.try.timeout": "A missed clue makes a puzzle far harder, so check the sheet of cells first.",
    "on-page.report.try.page-timeout": "Crop the page to the puzzle.",
    "report.miss.draft": (
        'Its label is a failure that was saved. Check it against the picture, then set its "draft" to false; or '
        "give --set with --replace-label."
    ),
    "report.miss.whole": "The grid is said to be cut off, and the label says that it is whole.",
    "report.miss.hidden": "The label has these cells as hidden, and they are not in doubt: {cells}.",
    "report.totals.files": "Files",
    "report.totals.failed": "{all}, with {failed} to look at",
    "report.totals.results": "Puzzles",
    "report.totals.labels": "Labelled puzzles",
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
    "report.label.unsure": "Label: {path}. Some cells were in doubt, so check it against the picture.",
    "report.label.draft": (
        "Label: {path}. It holds a failure, so it never counts as right until you have checked it and set its "
        '"draft" to false.'
    ),
    "report.label.kept": "{path} exists, and is never overwritten by --save-label. Use --replace-label.",
    "report.label.old": "The old label is kept as {path}",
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
    "error.label.exists": (
        "{name} exists, so the correction was not saved. Use --replace-label in place of --save-label."
    ),
    "error.label.no-grid": "No whole grid was found, so {name} is left as it was. Give --corners and --size.",
    "error.label.no-file": ("A label can lie only beside a picture's file. Save the input first, or use --save-label."),
    "error.compare.missing": "{name} holds no summary.json. Give --compare the folder of an earlier report.",
    "error.compare.damaged": "{name} is not a report's summary, or is damaged. Write that report again.",
    "error.compare.format": "{name} has format {format}, which this version cannot read. Write that report again.",
    "error.compare.strangers": "None of these inputs is in {name}. Compare two runs on the same files.",
    "error.weights.missing": (
        "There is no file of weights named {name}. Check the name, or make one with kuromasu train."
    ),
    "error.weights.unreadable": "The weights in {name} cannot be read ({reason}). Check the file.",
    "error.weights.not-onnx": "{name} is not an ONNX network, or is damaged. Make the weights with kuromasu train.",
    "error.weights.shape": ("{name} is a network, but not one that reads cells. Make the weights with kuromasu train."),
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
        "Training needs at least two labelled pictures, or a --font, and {name} has {count}. Label pictures with "
        "debug --replace-label."
    ),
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
    "cli.step": "step",
    "help.weights": "another network for reading cells, made by train",
    "help.debug.output": "the folder for index.html, summary.json and the images",
    "help.debug.compare": "also show what got better and worse since that report",
    "help.debug.replace-label": "write what was read as the label beside the picture; an old one is kept in DIR",
    "help.debug.read": "only read the numbers, with no help from the rules",
    "help.debug.no-marks": "do not compare the labels' marks",
    "help.example.debug": "  kuromasu debug photo.jpg -o report\n  kuromasu debug photos -o new --compare old",
    "help.exit.debug": (
        "  0    every input is solved, or agrees with its label; with --compare, none got worse\n  1    one does "
        "not; with --compare, one got worse"
    ),
    "help.command.train": "tune the reader on labelled pictures and fonts",
    "help.example.train": "  kuromasu train photos -o my.onnx\n  kuromasu solve photo.jpg --weights my.onnx",
    "help.exit.train": "  0    the weights are written",
    "help.train.folder.value": "FOLDER",
    "help.train.folder": "pictures, each with its label NAME.json",
    "help.train.output": "the file for the new weights",
    "help.train.font": "a font to learn too; repeatable",
    "help.train.steps": "how long to train (default: {steps})",
    "help.train.seed": "chooses the pictures kept aside, and the examples (default: 1)",
    "help.train.jobs": "threads (default: one a core, at most 8)",
}
