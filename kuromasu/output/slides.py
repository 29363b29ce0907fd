"""A walkthrough's frames, as a GIF, a PDF, an HTML page or single pictures."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files
from io import BytesIO
from typing import BinaryIO

from PIL.Image import Image

from kuromasu.messages import catalogue
from kuromasu.output.drawing import Drawing
from vision.draw import margins, raster, svg, views
from vision.draw.look import Look
from vision.draw.overlay import Overlay
from vision.draw.sheet import Frame, Sheet
from vision.io.gif import write_gif
from vision.io.page import Document
from vision.io.save import suits_jpeg, write_picture
from vision.lattice import Lattice

SIDE = (520, 800)  # the least and the most pixels along a frame's picture, so that it can be read and shared
LEAST_CELL = 36  # pixels: a large grid gets a larger frame, or its labels could not be read
LONGEST_SIDE = 4000  # pixels, even then
GLANCE, LETTER, LONGEST_STAY = 1200, 30, 9000  # milliseconds that a GIF's frame stays: to look, and to read
END_STAY = 6000
EARLIER = 0.55  # of the ink's strength
WORDS = "slides."


class Slideshow:
    def __init__(self, drawing: Drawing, look: Look, document: Document | None = None) -> None:
        drawing = drawing.noted(look.notes)
        with drawing.opened(look, document) as ground:
            sheet, lattice = drawing.sheet(ground.shown(drawing.page) if ground else None, look, SIDE[1])
        if sheet.grounds:
            sheet, lattice = _at_frame_size(sheet, lattice)
        sheet = sheet.adding(drawing.inked(Overlay(edits=drawing.overlay_for(look).edits), lattice, look))
        self._sheet = margins.with_coordinates(sheet, lattice) if look.coordinates else sheet
        self._frames = list(_frames(drawing, lattice, look))
        self._lang, self._look = drawing.lang, look

    def pictures(self) -> Iterator[Image]:
        return raster.series(*self._captioned())

    def pngs(self) -> list[bytes]:
        files = []
        for picture in self.pictures():
            write_picture(file := BytesIO(), picture, "PNG", lossless=not suits_jpeg(picture))
            files.append(file.getvalue())
        return files

    def write(self, file: BinaryIO, file_format: str) -> None:
        """As "GIF", "PDF" or "HTML"."""
        if file_format == "HTML":
            file.write(self.html().encode())
        elif file_format == "PDF":
            from vision.draw import pdf

            file.write(pdf.series(*self._captioned()))
        else:
            self._write_gif(file)

    def html(self) -> str:
        """The captions are the page's own text, so they wrap to a phone and can be read aloud."""
        from jinja2 import Environment, StrictUndefined

        groups = "".join(f'<g class="left">{svg.paths(frame.leaves)}</g>' for frame in self._frames) + "".join(
            f'<g class="own">{svg.paths(frame.shapes)}</g>' for frame in self._frames
        )
        words = {key.removeprefix(WORDS): text for key, text in catalogue(self._lang).items() if key.startswith(WORDS)}
        template = files(__package__).joinpath("slides.html").read_text(encoding="utf-8")
        page = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
        picture = svg.svg(self._sheet, more=groups)
        return page.render(lang=self._lang, words=words, frames=self._frames, picture=picture, look=self._look)

    def _captioned(self) -> tuple[Sheet, list[Frame]]:
        told, own = self._look.caption, self._look.notes.text
        frames = [replace(frame, text=f"{frame.text * told}\n{own}".strip()) for frame in self._frames]
        return margins.with_captions(self._sheet, frames)

    def _write_gif(self, file: BinaryIO) -> None:
        sheet, frames = self._captioned()
        with_most_inks = max(frames, key=lambda frame: len({shape.colour for shape in frame.shapes}))
        left = [shape for frame in frames[:8] for shape in frame.leaves]
        samples = [
            raster.pixels(sheet.adding((*left, *frame.shapes), frame.labels))
            for frame in (frames[0], with_most_inks, frames[-1])
        ]
        stays = [min(GLANCE + LETTER * len(frame.text), LONGEST_STAY) for frame in frames[:-1]] + [END_STAY]
        write_gif(file, zip(raster.series(sheet, frames), stays, strict=True), samples)


def _at_frame_size(sheet: Sheet, lattice: Lattice) -> tuple[Sheet, Lattice]:
    side = max(sheet.box.size)
    wanted = max(min(max(side, SIDE[0]), SIDE[1]), min(side * LEAST_CELL / lattice.pitch, LONGEST_SIDE))
    return (sheet, lattice) if wanted == side else views.resized(sheet, lattice, wanted / side)


def _frames(drawing: Drawing, lattice: Lattice, look: Look) -> Iterator[Frame]:
    """Earlier steps are fainter, so that the new one stands out. The last frame has the answer alone."""
    (*steps, end), notes = drawing.slides, drawing.note_shapes(lattice)
    for slide in steps:
        settled = drawing.inked(Overlay(black=slide.overlay.black, dotted=slide.overlay.white), lattice, look)
        leaves = [replace(shape, opacity=EARLIER * shape.opacity) for shape in settled]
        yield Frame(slide.heading, slide.text, drawing.inked(slide.overlay, lattice, look) + notes, leaves)
    yield Frame(end.heading, end.text, drawing.inked(end.overlay, lattice, look) + notes, afresh=True)
