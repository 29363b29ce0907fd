"""Writes the HTML of what lies around a made-up app's grid or on top of it: text, buttons, menus and badges."""

from random import Random

import numpy as np

from vision.training.pages.apps.css import BLACK, WHITE, background, family, legible_on, placed, rgb, shadow
from vision.training.pages.canvas import lightness, mix, shade, unlike
from vision.training.pages.clutter import LETTERS
from vision.training.pages.design import pick
from vision.training.pages.draft import Draft
from vision.training.pages.furniture import WORDS

CENTRED = "display:grid;place-items:center;white-space:nowrap;overflow:hidden;"


def surroundings(draft: Draft) -> str:
    """Fills the four margins. It records in the draft which sides have a row of keys."""
    random = draft.random
    if draft.design.furniture == "keypad":
        draft.keypads = random.sample(range(4), random.choice([1, 1, 1, 2]))
    return "".join(_keys(draft, side) if side in draft.keypads else _margin(draft, side) for side in range(4))


def overlay(draft: Draft) -> str:
    """Returns something that lies on the grid, or nothing. What hides cells has the class `cover`."""
    kind = pick(draft.random, none=15, menu=1.2, dialog=1.2, badge=3)
    return "" if kind == "none" else {"menu": _menu, "dialog": _dialog, "badge": _badge}[kind](draft)


def _words(random: Random, count: int) -> str:
    words = ("".join(random.choices(LETTERS, k=random.randint(2, 8))) for _ in range(count))
    return " ".join(word if random.random() < 0.85 else str(random.randint(1, 99)) for word in words).capitalize()


def _icon(random: Random, size: float) -> str:
    points = [f"{random.randint(1, 9)} {random.randint(1, 9)}" for _ in range(6)]
    path = f"M{points[0]}" + "".join(random.choice(["L", "L", "M", "A3 3 0 1 1 "]) + point for point in points[1:])
    style = f"fill:{random.choice(['none', 'none', 'currentColor'])};stroke:currentColor;stroke-linecap:round"
    return f'<svg viewBox="0 0 10 10" width="{size:.0f}" height="{size:.0f}"><path d="{path}" style="{style}"/></svg>'


def _margin(draft: Draft, side: int) -> str:
    random, design, (height, width) = draft.random, draft.design, draft.pixels.shape[:2]
    gap = design.cell * (design.frame / 2 + random.choice([0, random.uniform(0.05, 0.4), random.uniform(0.1, 1.2)])) + 2
    (left, top), (right, bottom) = draft.lattice.corners[[0, 2]] + [[-gap], [gap]]
    box = [
        (0, 0, width, top),
        (right, top, width - right, bottom - top),
        (0, bottom, width, height - bottom),
        (0, top, left, bottom - top),
    ][side]
    thing = pick(random, nothing=3, text=2, title=2, buttons=3)
    ground = design.page if random.random() < 0.7 else shade(random, 0, 255, random.choice([0, 80]))
    size = design.cell * (random.uniform(0.45, 0.9) if thing == "title" else random.uniform(0.25, 0.5))
    css = f"{placed(*box)}overflow:hidden;display:flex;flex-wrap:wrap;gap:{random.randint(0, 12)}px;"
    css += f"align-content:{'start' if side else 'end'};justify-content:{random.choice(['start', 'center'])};"
    css += f"font:{size:.0f}px/1.35 {family(design.face)};color:{rgb(legible_on(ground, design.ink))};"
    css += f"background:{rgb(ground)};" * (ground != design.page)
    button = random.choice(
        ["", f"border-radius:{random.choice([4, 99])}px;border:0;{background(random, shade(random, 150, 255, 60))}"]
    )
    labels = (random.choice([random.choice(WORDS), _icon(random, size)]) for _ in range(random.randint(1, 7)))
    contents = {
        "text": _words(random, 60),
        "title": _words(random, 3),
        "buttons": "".join(f'<button style="font:inherit;{button}">{label}</button>' for label in labels),
    }
    return f'<div style="{css}">{contents.get(thing, "")}</div>'


def _keys(draft: Draft, side: int) -> str:
    """Returns a row of keys that touches the grid. Either their look or their labels tell them from its cells."""
    random, design, turned = draft.random, draft.design, draft.lattice.turned(side)
    labels = pick(random, counting=3, numbers=2, sparse=1.5, icons=3, words=2)
    disguised = labels in ("icons", "words", "counting") and random.random() < 0.25
    far = unlike(random, design.ground, 60, random.choice([0, 60, 160]))
    colour = design.ground if disguised else mix(design.ground, far, random.uniform(0.25, 1))
    gap = design.frame / 2 + random.choice([0, 0, 0, random.uniform(0, 0.15), random.uniform(0, 0.5)])
    inset = random.choice([0, 0, 1, 2]) + design.line_width * design.cell / 2 * (design.ruling == "tiles")
    size = design.cell * (
        random.uniform(0.2, 0.32) if labels == "words" else design.text / 0.7 * random.uniform(0.7, 1)
    )
    css = f"{CENTRED}{background(random, colour)}color:{rgb(legible_on(colour, design.ink))};"
    css += f"font:{size:.0f}px/1 {family(design.face)};border-radius:{random.choice([0, 0, 0, 5, 9, 99])}px;"
    css += f"outline:1px solid {rgb(design.line)};" * (disguised or random.random() < 0.6)
    count = turned.cols if random.random() < 0.7 else random.randint(2, turned.cols + 1)
    pitch = random.choice([1, 1, 1, turned.cols / count])
    first, keys = (turned.cols - count * pitch) / 2 * (random.random() < 0.6), ""
    for index in range(count):
        corners = turned.at([-gap - 1, -gap], first + pitch * np.array([index, index + 1])) + 0.5
        (left, top), (right, bottom) = corners.min(axis=0) + inset, corners.max(axis=0) - inset
        label = {
            "counting": str(index + 1),
            "numbers": str(random.randint(1, 12)),
            "sparse": str(random.randint(1, 12)) * (random.random() < 0.6),
            "icons": _icon(random, 0.5 * design.cell),
            "words": random.choice([random.choice(WORDS), random.choice(WORDS), _icon(random, 0.35 * design.cell)]),
        }[labels]
        keys += f'<div style="{placed(left, top, right - left, bottom - top)}{css}">{label}</div>'
    return keys


def _panel(draft: Draft, box: tuple[float, float, float, float], css: str, contents: str) -> str:
    random, design = draft.random, draft.design
    colour = random.choice([WHITE, shade(random, 220, 255, 10), shade(random, 20, 70, 15), shade(random, 0, 255, 60)])
    alike = abs(lightness(colour) - lightness(design.ground)) < 20
    css += f"background:{rgb(colour)};color:{rgb(legible_on(colour, design.ink))};overflow:hidden;white-space:nowrap;"
    css += f"font:{design.cell * random.uniform(0.28, 0.6):.0f}px/1.6 {family(design.face)};"
    css += f"border-radius:{random.choice([0, 4, 12])}px;" + shadow(random, 5) * (random.random() < 0.6)
    css += f"border:1px solid {rgb(mix(colour, design.ink, 0.4))};" * (alike or random.random() < 0.4)
    return f'<div class="cover" style="{placed(*box)}{css}">{contents}</div>'


def _menu(draft: Draft) -> str:
    random, lattice, cell = draft.random, draft.lattice, draft.design.cell
    row = random.choice([-0.6, random.uniform(0, lattice.rows - 1)])
    left, top = lattice.at(row, random.uniform(-0.5, lattice.cols - 1))
    width, height = (cell * random.uniform(1.4, max(1.5, 0.5 * count)) for count in (lattice.cols, lattice.rows))
    chosen, bullet = random.randrange(8), random.choice(["", "", '<input type="radio"> '])
    lit = f"background:{rgb(shade(random, 80, 200, 120))}"
    items = (f'<div style="padding:0 8px;{lit * (i == chosen)}">{bullet}{_words(random, 2)}</div>' for i in range(10))
    return _panel(draft, (left, top, width, height), "", "".join(items))


def _dialog(draft: Draft) -> str:
    random, lattice, cell = draft.random, draft.lattice, draft.design.cell
    width, height = (cell * random.uniform(1.2, max(1.5, 0.65 * count)) for count in (lattice.cols, lattice.rows))
    left, top = lattice.corners.mean(axis=0) - (width / 2, height / 2) + [random.gauss(0, cell / 2) for _ in "xy"]
    contents = f"<div>{_words(random, 2)}</div><div>{_words(random, 3)}</div><button>{random.choice(WORDS)}</button>"
    dimmed = f'<div style="position:absolute;inset:0;background:rgb(0 0 0/{random.uniform(0, 0.5):.2f})"></div>'
    return dimmed + _panel(draft, (left, top, width, height), "display:grid;place-items:center;", contents)


def _badge(draft: Draft) -> str:
    """Returns a numbered disc that hides a clue. Even a pale one is no clue of the puzzle."""
    random, design = draft.random, draft.design
    place = random.choice([place for place, truth in draft.cells.items() if truth.text] or list(draft.cells))
    strong = unlike(random, design.ground, 50, 160)
    colour = mix(design.ground, strong, random.choice([1, random.uniform(0.25, 0.6)]))
    side = design.cell * random.uniform(0.55, 0.95)
    left, top = draft.near(place, random.choice([0, 0, 0.06, 0.15])) + 0.5 - side / 2
    ink = legible_on(colour, random.choice([design.ink, design.ink, mix(strong, BLACK, 0.5), WHITE]))
    size = random.choice([design.text * design.cell / 0.7, side * random.uniform(0.5, 0.75)])
    css = f"{placed(left, top, side, side)}{CENTRED}background:{rgb(colour)};color:{rgb(ink)};"
    css += f"border-radius:{random.choice([50, 50, 50, 25])}%;font:{size:.0f}px/1 {family(design.face)}"
    return f'<div class="cover" style="{css}">{random.randint(1, random.choice([9, 9, 15]))}</div>'
