"""English: the web page."""

MESSAGES: dict[str, str | None] = {
    "on-page.typed.trimmed": "Empty outer rows or columns were left out ({sides}), since the {rows} x {cols} grid as "
    "typed has no single solution.",
    "on-page.typed.also-solved": "With other empty outer rows or columns left out, it also has one solution as "
    "{rows} x {cols}. Remove them from the text to play that one.",
    "on-page.error.corners-outside": "A corner lies outside the picture. Drag each to a corner of the puzzle.",
    "on-page.error.request-timeout": "The work was stopped after {seconds:g} s. Try a smaller picture.",
    "page.failed": None,
    "page.privacy": "Pictures go only to your own computer, which saves none. This browser keeps your puzzles until "
    "you forget them.",
    "page.text": "Typed puzzle",
    "page.recent": "Recent puzzles",
    "page.forget": "Forget {name}",
    "page.forgotten": "{name} is forgotten.",
    "page.unstored": "This browser will not keep the puzzle: its storage is full or switched off. Your work lasts "
    "until the page is closed or reloaded.",
    "page.newer": "A newer version of kuromasu saved this puzzle. Use that version, or forget the puzzle.",
    "page.lost": "The computer no longer finds this grid in the picture. Mark its corners to go on.",
    "page.no-puzzle-in": "{name}: no puzzle was found, so yours stays open.",
    "page.open-anyway": "Open it anyway",
    "page.dismiss": "Dismiss",
    "page.stop": "Stop",
    "page.undo": "Undo",
    "page.redo": "Redo",
    "page.zoom": "Zoom",
    "page.as-read": "Back to what was read",
    "page.no-clue": "No clue here",
    "page.status.pending": "No result yet",
    "page.pending": "Your changes are kept. The computer has not seen the latest yet.",
    "page.update": "Get the result",
    "page.retake": "Take it again",
    "page.searched": "Pages {first} to {last} of {count} were searched, and none has a puzzle.",
    "page.search": "Search the next pages",
    "page.what": "What to download",
    "page.what.this": "This puzzle, as it is now",
    "page.what.answered": "The results that I asked for ({count})",
    "page.what.all": "Every puzzle in the file, solved",
    "page.save": "Save",
    "page.share": "Share",
    "page.share.ready": "Ready: share it",
    "page.unsolved": "{name}: puzzles that could not be solved for sure: {count}.",
}
