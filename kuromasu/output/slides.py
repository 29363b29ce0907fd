"""A walkthrough's frames, as a GIF, a PDF, an HTML page or single pictures."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from io import BytesIO
from math import inf
from time import monotonic
from typing import BinaryIO

from jinja2 import Environment, StrictUndefined
from PIL.Image import Image

from kuromasu.messages import Message, catalogue, say
from kuromasu.output import painter
from kuromasu.present.drawing import Drawing, Slide
from kuromasu.present.shapes import inked
from vision.draw import export, margins, raster, svg, views
from vision.draw.look import Look
from vision.draw.overlay import Overlay
from vision.draw.sheet import Sheet, SlideLayer
from vision.io import gif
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
FOR_STEPS = 0.5  # of the time: the rest is for the last frame and for writing the file


class Slideshow:
    """A file leaves out the later steps that its time or its size has no room for. Its last frame says so."""

    def __init__(self, drawing: Drawing, look: Look, document: Document | None = None) -> None:
        self._until = monotonic() + FOR_STEPS * drawing.seconds
        self._drawing, self._look = drawing.noted(look.notes), look
        with painter.in_time(drawing.seconds), painter.opened(drawing, look, document) as ground:
            sheet, lattice = painter.sheet(drawing, ground.shown(drawing.page) if ground else None, look, SIDE[1])
        if sheet.grounds:
            sheet, lattice = _at_frame_size(sheet, lattice)
        sheet = sheet.adding(inked(drawing, Overlay(edits=drawing.overlay_for(look).edits), lattice, look))
        self._sheet = margins.with_coordinates(sheet, lattice) if look.coordinates else sheet
        self._lattice, self._notes = lattice, painter.note_shapes(self._drawing, lattice)
        self.remarks: list[Message] = []

    def pictures(self) -> Iterator[Image]:
        """All of them, each when it is asked for."""
        return (picture for _, picture in raster.series(*self._captioned(self._drawing.slides)))

    def pngs(self) -> list[bytes]:
        files = []
        for _, picture in raster.series(*self._captioned(self._slides())):
            write_picture(file := BytesIO(), picture, "PNG", lossless=not suits_jpeg(picture))
            files.append(file.getvalue())
        return files

    def write(self, file: BinaryIO, file_format: str) -> None:
        """As "GIF", "PDF" or "HTML"."""
        if file_format == "HTML":
            file.write(self._html().encode())
        elif file_format == "PDF":
            export.write_series(file, *self._captioned(self._slides()))
        else:
            self._write_gif(file)

    def _html(self) -> str:
        """The captions are the page's own text, so they wrap to a phone and can be read aloud."""
        lang, slides, left, own = self._drawing.lang, [], [], []
        for slide in self._slides():
            frame = self._frame(slide)
            slides.append(replace(slide, text=self._text(slide)))
            left.append(f'<g class="left">{svg.paths(frame.persistent)}</g>')
            own.append(f'<g class="own">{svg.paths(frame.shapes)}</g>')
        words = {key.removeprefix(WORDS): text for key, text in catalogue(lang).items() if key.startswith(WORDS)}
        template = files(__package__).joinpath("slides.html").read_text(encoding="utf-8")
        page = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
        picture = svg.svg(self._sheet, more="".join(left + own), notes=self._notes)
        return page.render(lang=lang, words=words, slides=slides, picture=picture, text=self._look.notes.text)

    def _write_gif(self, file: BinaryIO) -> None:
        captions, every = self._captions(), self._drawing.slides
        with_most_inks = max(every, key=lambda slide: len(slide.overlay.chain))
        sampled = {id(slide): slide for slide in (every[0], with_most_inks, every[-1])}.values()
        slides, sheet = self._slides(most=gif.MOST_PIXELS // captions.sheet.box.area), raster.flattened(captions.sheet)
        samples, frames = (raster.series(sheet, self._frames(some, captions)) for some in (sampled, slides))
        gif.write_gif(file, ((picture, _stay(frame)) for frame, picture in frames), (picture for _, picture in samples))

    def _slides(self, most: float = inf) -> Iterator[Slide]:
        *steps, end = self._drawing.slides
        for number, slide in enumerate(steps, 1):
            if number > 1 and (number >= most or monotonic() > self._until):
                cause = "size" if number >= most else "time"
                self.remarks.append(Message(f"note.left-out.{cause}", first=number, last=len(steps)))
                end = self._cut_short(number)
                break
            yield slide
        yield end

    def _cut_short(self, first: int) -> Slide:
        *steps, end = self._drawing.slides
        return replace(end, heading=say(self._drawing.lang, "slides.left-out", first=first, last=len(steps)))

    def _captions(self) -> margins.Captions:
        slides = (*self._drawing.slides, self._cut_short(len(self._drawing.slides)))
        return margins.Captions(self._sheet, [(slide.heading, self._caption(slide)) for slide in slides])

    def _captioned(self, slides: Iterable[Slide]) -> tuple[Sheet, Iterator[SlideLayer]]:
        captions = self._captions()
        return captions.sheet, self._frames(slides, captions)

    def _frames(self, slides: Iterable[Slide], captions: margins.Captions) -> Iterator[SlideLayer]:
        for slide in slides:
            frame, lines = self._frame(slide), captions.lines(slide.heading, self._caption(slide))
            yield replace(frame, shapes=(*frame.shapes, *self._notes), labels=lines)

    def _text(self, slide: Slide) -> str:
        return slide.text if self._look.caption else ""

    def _caption(self, slide: Slide) -> str:
        return f"{self._text(slide)}\n{self._look.notes.text}".strip()

    def _frame(self, slide: Slide) -> SlideLayer:
        """Earlier steps are fainter, so that the new one stands out. The last frame has the answer alone."""
        drawing, lattice, look, overlay = self._drawing, self._lattice, self._look, slide.overlay
        shapes = inked(drawing, overlay, lattice, look)
        if overlay is drawing.slides[-1].overlay:
            return SlideLayer(shapes, clears=True)
        settled = inked(drawing, Overlay(black=overlay.black, dotted=overlay.white), lattice, look)
        return SlideLayer(shapes, [replace(shape, opacity=EARLIER * shape.opacity) for shape in settled])


def _stay(frame: SlideLayer) -> int:
    letters = sum(len(line.text) for line in frame.labels)
    return END_STAY if frame.clears else min(GLANCE + LETTER * letters, LONGEST_STAY)


def _at_frame_size(sheet: Sheet, lattice: Lattice) -> tuple[Sheet, Lattice]:
    side = max(sheet.box.size)
    wanted = max(min(max(side, SIDE[0]), SIDE[1]), min(side * LEAST_CELL / lattice.pitch, LONGEST_SIDE))
    return (sheet, lattice) if wanted == side else views.resized(sheet, lattice, wanted / side)
