"""Writes made-up web apps as HTML, for a browser to draw. They share no code with the training pages."""

VIEWPORTS = ((390, 844, 2), (412, 915, 2), (820, 1180, 1), (1280, 800, 1), (1536, 864, 1))  # and their pixel ratios
FAMILIES = ("sans-serif", "serif", "monospace", "DejaVu Sans", "DejaVu Serif", "Liberation Sans", "Liberation Mono")
BOARDS = (
    "gap:1px;background:{line};border:{frame}px solid {ink}",
    "gap:1px;background:{line};border:1px solid {line};box-shadow:0 6px 20px #0005",
    "gap:2px;background:{line};border:6px double {accent}",
    "gap:{gap}px;padding:{gap}px;background:{line};border-radius:14px",
    "gap:{gap}px",
    "gap:1px;background:{line};border:{frame}px solid {accent};border-radius:10px;overflow:hidden",
)
# Each look of a mark is a character and a style. The training pages have looks of the familiar kinds only.
SHADED = {
    "ink": ("", "background:{ink}"),
    "colour": ("", "background:{accent}"),
    "disc": ("", "background:radial-gradient(closest-side,{ink} 74%,{ground} 78%)"),
    "square": ("■", "font-size:{side}px"),
}
UNSHADED = {
    "dot": ("·", "font-weight:900"),
    "cross": ("×", ""),
    "bullet": ("•", "color:{accent}"),
    "tint": ("", "background:{tint}"),
    "ring": ("○", ""),
}
UNFAMILIAR_SHADED = {
    "diamond": ("◆", "font-size:{side}px"),
    "star": ("★", "font-size:{side}px;color:{accent}"),
    "chequers": ("", "background:repeating-conic-gradient({ink} 0 25%,{accent} 0 50%) 0 0/8px 8px"),
}
UNFAMILIAR_UNSHADED = {
    "tick": ("✓", "color:{accent}"),
    "corner": ("", "background:linear-gradient(135deg,{accent} 18%,{ground} 19%)"),
    "triangle": ("▵", ""),
}
CURSORS = ("", "", "", "background:{cursor}", "box-shadow:inset 0 0 0 3px {cursor}")
STONES = {
    name: ("", f"background:radial-gradient(closest-side,{colour} 70%,{{ground}} 75%)")
    for name, colour in (("black-stone", "#111"), ("white-stone", "#fff"))
}
# Each of these has misled a reader into a false verdict.
TRAPS = ("none",) * 13 + ("stones", "oblong", "badge", "keys", "placeholders", "chequers", "crosshair")


def palette(random, side):
    hue, dark = random.randrange(360), random.random() < 0.35
    lights = (9, 20, 92, 42, 66) if dark else (random.choice([88, 92]), 100, 10, random.randint(30, 78), 34)
    colours = [f"hsl({hue} {s}% {light}%)" for s, light in zip((25, 18, 15, 12, 65), lights, strict=True)]
    return dict(zip(("page", "ground", "ink", "line", "accent"), colours, strict=True)) | {
        "tint": f"hsl({random.randrange(70, 220)} 55% {32 if dark else 85}%)",
        "cursor": f"hsl({hue + random.randrange(90, 270)} 80% {random.randint(40, 75)}%)",
        "frame": random.randint(2, 5),
        "gap": random.randint(3, 6),
        "side": side,
    }


def buttons(random, words, side):
    style = f"min-width:{side}px;height:{side}px;font:inherit;border-radius:{random.choice([0, 6, 99])}px"
    row = "".join(f'<button style="{style}">{word}</button>' for word in words)
    return f'<nav style="display:flex;gap:{random.choice([1, 4, 10])}px">{row}</nav>'


def played(random, game):
    """Returns a player's marks. Four in ten of the games that are begun have one mistake."""
    progress = random.choice([0, 0.15, 0.4, 0.8, 1])
    free = [(r, c) for r, row in enumerate(game.solution) for c in range(len(row)) if (r, c) not in game.numbers]
    marks = {(r, c): game.solution[r][c].replace(".", "o") for r, c in free if random.random() < progress}
    if marks and random.random() < 0.4:
        place = random.choice(list(marks))
        marks[place] = "#" if marks[place] == "o" else "o"
    return marks


def badge(random, side):
    """Returns a pale disc with a number of its own, which takes the place of a clue."""
    size, colour = round(side * random.uniform(0.6, 0.9)), f"hsl({random.randrange(360)} 80% {random.randint(60, 88)}%)"
    style = f"width:{size}px;height:{size}px;border-radius:50%;display:grid;place-items:center;color:#111"
    return f'<span style="{style};background:{colour}">{random.randint(2, 9)}</span>'


def keys(random, cols):
    """Returns a row of numbered keys, which differ from the grid's cells only in colour."""
    light = random.randint(30, 85)
    style = f"background:hsl({random.randrange(360)} 70% {light}%);color:{'#fff' if light < 45 else '#111'}"
    return "".join(
        f'<i style="{style}">{random.randint(1, 9) if random.random() < 0.9 else ""}</i>' for _ in range(cols)
    )


def app(random, game, marks, width, height):
    """Returns the page, and the names of its trap and its looks of mark."""
    rows, cols, trap = game.puzzle.rows, game.puzzle.cols, random.choice(TRAPS)
    aspect = random.uniform(1.3, 2 if width < 500 else 4) if trap == "oblong" else 1
    side = int(min(width * 0.9 / (cols + 1) / aspect, height * 0.62 / rows, random.randint(34, 64)))
    colours, board = palette(random, side), random.choice(BOARDS)
    shaded, unshaded = (
        random.choice(list((unfamiliar if random.random() < 0.15 else familiar).items()))
        for familiar, unfamiliar in ((SHADED, UNFAMILIAR_SHADED), (UNSHADED, UNFAMILIAR_UNSHADED))
    )
    untouched, clues = ("", ""), game.numbers
    if trap == "stones":
        shaded, unshaded = STONES.items()
        colours |= {"ground": f"hsl({random.randrange(360)} 45% 62%)", "clue": "#111", "line": "#444"}
    elif trap == "placeholders":
        untouched, unshaded = UNSHADED["dot"], random.choice([(name, UNSHADED[name]) for name in ("tint", "cross")])
    elif trap == "badge":
        clues[random.choice(list(clues))] = badge(random, side)
    looks = {"#": shaded[1], "o": unshaded[1], None: untouched}
    selected, cursor, cells = (random.randrange(rows), random.randrange(cols)), random.choice(CURSORS), ""
    wash = f"box-shadow:inset 0 0 0 99px hsl({random.randrange(360)} 60% 50%/{random.uniform(0.08, 0.25):.2f})"
    for place in ((row, col) for row in range(rows) for col in range(cols)):
        text, style = (clues[place], "") if place in clues else looks[marks.get(place)]
        washed = {"chequers": sum(place) % 2, "crosshair": place[0] == selected[0] or place[1] == selected[1]}
        # A mark's own fill shows, and not the cursor's.
        style = f"{wash * washed.get(trap, 0)};{cursor * (place == selected)};{style}"
        cells += f'<i style="{style.format(**colours)}">{text}</i>'
    if trap == "keys":
        cells = "".join(random.sample([cells, keys(random, cols)], 2))
    above = random.choice(["<h2>Daily puzzle 214</h2>", "<p>Level 12 · 03:41</p>", buttons(random, "←?⋯", side), ""])
    below = random.choice([buttons(random, range(1, cols + 1), side), buttons(random, ["Undo", "Hint"], side), ""])
    beside = "<ol>" + "<li>Shade cells so that each number sees 3 or more</li>" * 4 + "</ol>" if width > 1000 else ""
    page = f"""<body style="margin:0;height:100vh;display:flex;gap:30px;align-items:center;justify-content:center;
        background:{colours["page"]};color:{colours["ink"]};font-family:{random.choice(FAMILIES)}">
        <style>i {{ width:{side * aspect:.0f}px;height:{side}px;display:grid;place-items:center;
        background:{colours["ground"]};color:{colours.get("clue", colours["ink"])};
        font:{random.choice([400, 700])} {side * random.uniform(0.42, 0.62):.0f}px/1 {random.choice(FAMILIES)};
        border-radius:{random.choice([0, 4, 10]) * ("{gap}" in board)}px }}</style>
        <main style="display:grid;justify-items:center;gap:{random.choice([6, 14, 40])}px">{above}
        <div style="display:grid;grid-template-columns:repeat({cols},auto);{board.format(**colours)}">{cells}</div>
        {below}</main>{beside}"""
    return page, (trap, shaded[0], unshaded[0])
