"""What `check` and `hint` say, in English. A key that ends in .one or .many is chosen by a count."""

MESSAGES: dict[str, str] = {
    # Pieces
    "coach.and": "{first} and {last}",
    "coach.or": "{first} or {last}",
    "coach.more": "{first} and {n} more",
    "coach.span": "{first} to {last}",
    "coach.clue": "the {number} at {cell}",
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
    "coach.step.neighbours": "Shaded cells never share a side, and {source} is shaded. So {result}.",
    "coach.step.reached": (
        "{clue} already sees {most}, counting itself, and must see no more in any direction. So {result}."
    ),
    "coach.step.needs": "{clue} can see at most {least}, counting itself, and needs every one. So {result}.",
    "coach.step.passage": (
        "Shading {cell} would close a ring with {source}, and split the unshaded cells in two. So {result}."
    ),
    "coach.step.edge-passage": (
        "Shading {cell} would make a wall from edge to edge with {source}, and split the unshaded cells in two. "
        "So {result}."
    ),
    "coach.step.lone-passage": "The unshaded cells must form one area, and cannot without {cell}. So {result}.",
    "coach.step.overshoot": (
        "If {cell} were unshaded, {clue} would see past it to the unshaded cells beyond: "
        "{count}, counting itself, which is too many. So {result}."
    ),
    "coach.step.stretch": (
        "{clue} can see at most {count} in the other three directions, counting itself, "
        "and must see at least {lengths} more {direction}. So {result}."
    ),
    "coach.step.total": (
        "{clue} needs {others} besides itself. Its sight cannot stop at an unshaded cell, which leaves these choices: "
        "{choices}. They add up only if it sees {lengths} {direction}. So {result}."
    ),
    "coach.step.suppose.black": "If {cell} were shaded, then:",
    "coach.step.suppose.white": "If {cell} were unshaded, then:",
    "coach.step.suppose": "{opening} {links}; but then {breach}. So {result}.",
    "coach.step.search": (
        "No short line of reasoning helps here. "
        "Only a search through the possibilities shows that {result}: the other choice always ends in a broken rule."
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
    "coach.end.no-total": "{clue} cannot add up from its own cell and the choices that are left ({choices})",
    # Broken rules, and the reminders that follow them
    "coach.broken.touching": "The shaded cells {source} share a side.",
    "coach.broken.too-many": "{clue} already sees {count}, counting itself.",
    "coach.broken.too-few": "{clue} can now see only {count}, counting itself.",
    "coach.broken.cut-off": "The shading at {source} cuts {cell} off from the rest of the grid.",
    "coach.broken.no-white": "Every cell is shaded.",
    "coach.reminder.sight": (
        "Remember: a number counts its own cell, and only once, not once for each direction. "
        "Its sight runs along its row and column, never diagonally, and ends only at a shaded cell or the edge: "
        "other numbers do not block it. "
        "Each number counts for itself, so numbers that see each other are not added up. "
        "A number is not the size of an island, as it is in Nurikabe."
    ),
    "coach.reminder.touching": "Remember: shaded cells may meet at a corner, but never along a side.",
    "coach.reminder.area": (
        "Remember: the unshaded cells form one area, joined along their sides; meeting at a corner does not join them. "
        "There are no separate islands, as there are in Nurikabe."
    ),
    # Verdicts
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
        "The verdict hangs on marks that could not be read for sure: {cells}. "
        "Say what is there with --mark {cell}=# (shaded), =o (unshaded) or =. (no mark), or take a sharper picture."
    ),
    "coach.hint": "Here is the easiest next step.",
    "coach.walk.one": "1 step finishes the puzzle.",
    "coach.walk.many": "{n} steps finish the puzzle.",
    "coach.walk.open": "These steps hold in every solution. After them, each cell that is left can go either way.",
    "coach.no-step": "Nothing more follows: each unmarked cell is shaded in one solution and unshaded in another.",
    "coach.no-solution": "The puzzle has no solution, so the marks cannot be judged. Check the clues at {cells}.",
    "coach.timeout": "Time ran out after {seconds:g} s. Allow more with --timeout.",
}
