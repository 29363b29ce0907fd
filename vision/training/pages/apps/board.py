"""Writes the HTML of a made-up app's grid, and records the truth about each of its cells."""

from dataclasses import replace
from random import Random

from vision.evidence import Style
from vision.recognise.network import Kind
from vision.training.pages.apps import marks
from vision.training.pages.apps.css import WHITE, background, centred, family, legible_on, rgb, shadow
from vision.training.pages.canvas import Colour, lightness, mix, shade, unlike
from vision.training.pages.design import Design, Materials, pick, random_design, random_oblong
from vision.training.pages.draft import Draft, Place
from vision.training.pages.numbers import kind_of, random_text
from vision.training.pages.scene import Game

ERROR_RED = (225, 30, 30)


def app_design(random: Random, materials: Materials) -> Design:
    """Returns a screen's design with the rulings that CSS can draw, and with more boards of a middle tone."""
    design, cell = random_design(random, materials, "screen"), random.randint(20, 52)
    if random.random() < 0.25:
        ground = shade(random, 100, 215, random.choice([0, 30, 80]))
        design = replace(design, ground=ground, ink=legible_on(ground, shade(random, 0, 40)))
    ground, ink = design.ground, design.ink
    ruling = pick(random, lines=6, borders=1.5, tiles=2.5)
    gap = random.randint(2, max(3, cell // 6)) if ruling == "tiles" else random.choice([1, 1, 1, 2, 2, 3])
    line = mix(ground, ink, random.choice([1, random.uniform(0.12, 1), random.uniform(0.12, 0.4)]))
    table = ruling != "tiles" and random.random() < 0.22
    oblong = random_oblong(random) if table else 1.0
    frame = random.randint(1, 5) * (random.random() < (0.2 if ruling == "tiles" or table else 0.55))
    circle = random.uniform(0.36, 0.46) * (not table and random.random() < 0.25)
    cell = min(cell, 30) if max(oblong, 1 / oblong) > 2 else cell
    return replace(
        design,
        cell=cell,
        ruling=ruling,
        oblong=oblong,
        line=line,
        line_width=gap / cell,
        frame=frame and (gap + 2 * frame) / cell,
        furniture=pick(random, nothing=6, keypad=4),
        text=max(7.5 / cell, random.uniform(0.3, 0.45) if circle else random.triangular(0.27, 0.62, 0.42)),
        aligned=(random.randint(-1, 1), random.randint(-1, 1)) if table else (0, 0),
        circle=circle,
        finish="nothing" if design.finish in ("edges", "overexposed") else design.finish,
    )


class BoardWriter:
    """Chooses one app's styles, and then writes every cell in them."""

    def __init__(self, draft: Draft) -> None:
        random, design = draft.random, draft.design
        self.draft, self.random, self.design = draft, random, design
        self.gap = round(design.line_width * design.cell) * (design.ruling != "borders")
        self.clue_ground = design.ground
        if random.random() < (0.45 if design.ruling == "tiles" else 0.2):
            self.clue_ground = unlike(random, design.ground, 25, random.choice([0, 100]))
            if lightness(design.ground) < 228 and random.random() < 0.6:
                self.clue_ground = WHITE
        self.ink = legible_on(self.clue_ground, design.ink)
        self.looks = marks.looks(random, design, design.ground if design.circle else self.clue_ground)
        self.pattern = pick(random, none=16, chequers=1, rows=1, boxes=0.7)
        self.pattern_css = (
            f"background:{rgb(mix(design.ground, shade(random, 60, 220, 70), random.uniform(0.1, 0.3)))};"
        )
        faded = f"color:{rgb(mix(self.ink, self.clue_ground, random.uniform(0.35, 0.75)))};"
        self.finished_css = random.choice(
            [""] * 6 + [faded, faded, f"color:{rgb(legible_on(self.clue_ground, ERROR_RED))};"]
        )
        self.notes = random.choice([0] * 11 + [0.2])

    def html(self, game: Game) -> str:
        cursor = self._cursor(game)
        cells = "".join(self._cell(place, game, cursor.get(place, "")) for place in self.draft.cells)
        return f'<div class="board" style="{self._board_css()}">{cells}</div>'

    def css(self) -> str:
        """Returns the rules for a cell (`i`), its clue (`b`) and the shape behind the clue (`u`)."""
        random, design = self.random, self.design
        across, down = (("start", "center", "end")[round(side) + 1] for side in design.aligned)
        padding = random.randint(1, 1 + design.cell // 6) * any(design.aligned)
        cell = f"place-items:{down} {across};padding:1px {padding}px;"
        cell += background(random, design.ground, 0.88)
        if design.ruling == "borders":
            style = random.choice(["solid", "solid", "dotted", "dashed", "outset", "inset"])
            cell += f"border:{2 if 'set' in style else 1}px {style} {rgb(design.line)};"
        if design.ruling == "tiles":
            cell += f"border-radius:{random.choice([0, 6, 12, 22, 50])}%;"
            cell += random.choice(["", "", shadow(random, 1.5), f"border:1px solid {rgb(design.line)};"])
        clue = f"font:{design.text * design.cell / 0.7:.1f}px/1 {family(design.face)};color:{rgb(self.ink)};"
        clue += random.choice([""] * 8 + ["font-weight:700;", "font-style:italic;", "text-shadow:0 1px 1px #0006;"])
        clue += (
            f"font-variant-numeric:{random.choice(['normal'] * 4 + ['oldstyle-nums', 'tabular-nums', 'slashed-zero'])};"
        )
        side = 2 * design.circle * design.cell
        rim = random.choice([1, 1, 2]) * (self.clue_ground == design.ground or random.random() < 0.4)
        circle = centred(side, side)
        circle += f"border-radius:50%;border:{rim}px solid {rgb(design.ink)};background:{rgb(self.clue_ground)};"
        return f"i{{{cell}}} b{{{clue}}} u{{{circle}}}"

    def _board_css(self) -> str:
        random, design, lattice, gap = self.random, self.design, self.draft.lattice, self.gap
        (left, top), (width, height) = lattice.corners[0] + 0.5 - gap / 2, self.draft.extent - gap
        css = f"left:{left:.1f}px;top:{top:.1f}px;gap:{gap}px;padding:{gap}px;"
        css += f"grid-template:repeat({lattice.rows},{height:.0f}px)/repeat({lattice.cols},{width:.0f}px);"
        page_shows = abs(lightness(design.page) - lightness(design.ground)) > 12 and random.random() < 0.7
        if design.ruling != "tiles" or not page_shows:
            css += f"background:{rgb(design.line)};"
        if design.frame:
            thick = round((design.frame - design.line_width) * design.cell / 2)
            colour = random.choice([design.ink, design.ink, design.line, unlike(random, design.ground, 50, 100)])
            css += f"outline:{thick}px {'double' if thick > 3 and random.random() < 0.3 else 'solid'} {rgb(colour)};"
        if random.random() < 0.2:
            css += f"border-radius:{random.uniform(0.05, 0.25) * design.cell:.0f}px;overflow:hidden;"
        return css + shadow(random, 0.2 * design.cell) * (random.random() < 0.2)

    def _cursor(self, game: Game) -> dict[Place, str]:
        """Returns the CSS of the selected cell, and of its row and column if the app highlights those."""
        random, design, cells = self.random, self.design, self.draft.cells
        row, col = place = random.choice(list(cells))
        colour = unlike(random, design.ground, 12, 160)
        kind = pick(random, none=5, fill=3, wash=1, outline=2, cross=0.6)
        if kind == "outline":
            return {place: f"box-shadow:inset 0 0 0 {random.randint(1, 1 + design.cell // 12)}px {rgb(colour)};"}
        colour = colour if kind == "fill" else mix(design.ground, colour, random.uniform(0.15, 0.45))
        lit = [at for at in cells if at[0] == row or at[1] == col] if kind == "cross" else [place] * (kind != "none")
        return {at: f"background:{rgb(colour)};" for at in lit if self._still_legible(at, game, colour)}

    def _still_legible(self, place: Place, game: Game, ground: Colour) -> bool:
        """A cursor's fill must not take the place of a mark's fill, or swallow a sign or a clue."""
        look = self.looks[game.marks.get(place, ".")]
        if place not in game.clues and look is None:
            return True
        ink = self.ink if place in game.clues else self.design.ink
        return abs(lightness(ground) - lightness(ink)) > 90 and (
            place in game.clues or bool(look and look.style is Style.DOT)
        )

    def _cell(self, place: Place, game: Game, cursor: str) -> str:
        row, col = place
        tinted = {"chequers": (row + col) % 2, "rows": row % 2, "boxes": (row // 3 + col // 3) % 2}.get(self.pattern)
        pattern = self.pattern_css if tinted else ""
        css, inside = self._clue(place) if place in game.clues else self._mark(place, game, bool(cursor or pattern))
        return f'<i style="{pattern}{css}{cursor}">{inside}</i>'

    def _clue(self, place: Place) -> tuple[str, str]:
        truth, design = self.draft.cells[place], self.design
        truth.text, truth.circled = random_text(self.draft), bool(design.circle)
        truth.kind = kind_of(truth.text)
        room = min(1.6 * design.circle or 0.85, 0.85) * self.draft.extent[0]
        squeeze = min(1, room / (0.9 * design.text * design.cell * len(truth.text)))
        css = self.finished_css * (self.random.random() < 0.4) + f"zoom:{squeeze:.2f}"
        text = truth.text.replace("&", "&amp;").replace("<", "&lt;")
        backed = self.clue_ground != design.ground and not design.circle
        return (
            f"background:{rgb(self.clue_ground)};" * backed,
            "<u></u>" * truth.circled + f'<b style="{css}">{text}</b>',
        )

    def _mark(self, place: Place, game: Game, tinted_by_app: bool) -> tuple[str, str]:
        truth, mark = self.draft.cells[place], game.marks.get(place, ".")
        mark = mark if self.looks[mark] else "."
        if look := self.looks[mark]:
            truth.kind, truth.style, truth.mark = look.kind, look.style, mark
            return look.css, look.html
        if self.random.random() < self.notes:
            truth.kind, truth.style = Kind.NOTE, Style.NUMBER
            digits = " ".join(self.random.sample("123456789", self.random.randint(1, 3)))
            font = f"{self.design.cell * self.random.uniform(0.18, 0.27):.0f}px/1 {family(self.design.face)}"
            return "", f'<s style="top:1px;left:2px;font:{font};color:{rgb(self.design.ink)}">{digits}</s>'
        truth.style = Style.PATTERN if tinted_by_app else Style.NONE
        return "", ""
