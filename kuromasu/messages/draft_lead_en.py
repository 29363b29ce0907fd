MESSAGES: dict[str, str | None] = {
    "detail.clue.other": None,
    "detail.probably": "probably {clue}",
    "detail.illegible": "covered or illegible",
    "detail.foreign": "This may not be a Kuromasu: it looks like another kind of grid.",
    "detail.pencilled": "The printed numbers are taken as the clues, and not those written at {cells}.",
    "detail.hidden": "Part of the grid is hidden ({sides}): take it again with nothing over it.",
    "detail.compare": "Compare the clues as read with the picture, and correct any with --set, "
    "as in --set {cell}=NUMBER.",
    "fault.size": "The size that was given does not fit the grid's lines{where}: count the rows and columns again.",
    "style.dash": "Dashes",
}
