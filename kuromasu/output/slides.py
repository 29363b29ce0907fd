"""A walkthrough's frames, as a GIF, a PDF, an HTML page or single pictures."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from math import inf
from time import monotonic
from typing import BinaryIO

from jinja2 import Environment, StrictUndefined
from PIL.Image import Image

from kuromasu.messages import Message, catalogue, say
from kuromasu.output import painter
from kuromasu.present.drawing import Drawing, Slide
from kuromasu.present.shapes import inked
from vision.draw.look import Look
from vision.draw.overlay import Overlay
from vision.draw.render import export, raster, svg
from vision.draw.sheets import margins, views
from vision.draw.sheets.sheet import Sheet, SlideLayer
from vision.io.images import gif
from vision.io.images.save import encoded, suits_jpeg
from vision.io.page import Document
from vision.lattice import Lattice

SIDE = (520, 800)  # The bounds on a slide's longer side, in pixels, so that it can be both read and shared.
LEAST_CELL = 36  # A large grid gets a larger slide, with this many pixels to a cell, so that its labels can be read.
LONGEST_SIDE = 4000  # This bound holds for a large grid too.
OVERSAMPLING = 1.5  # A photo is straightened at most this much larger than its slide, which keeps it sharp.
BASE_DELAY, DELAY_PER_LETTER, LONGEST_DELAY, END_DELAY = 1200, 30, 9000, 6000  # of a GIF's frames, in milliseconds
EARLIER_OPACITY = 0.55  # The marks of earlier steps have this share of the ink's opacity.
STEPS_SHARE = 0.5  # The steps get this share of the time. The rest is for the last slide and for writing.


class Slideshow:
    """If the time or the size runs out, a file leaves out the later steps, and its last slide says so."""

    def __init__(self, drawing: Drawing, look: Look, document: Document | None = None) -> None:
        self._until = monotonic() + STEPS_SHARE * drawing.seconds
        self._drawing, self._look = drawing, look
        with painter.in_time(drawing.seconds), painter.opened(drawing, look, document) as opened:
            page = opened.page_image(drawing.page) if opened else None
            most = max(SIDE[1], LEAST_CELL * max(len(drawing.clues), len(drawing.clues[0])))
            sheet, lattice = painter.sheet(drawing, page, look, SIDE[1], round(OVERSAMPLING * most))
        if sheet.backgrounds:
            sheet, lattice = _at_frame_size(sheet, lattice)
        sheet = sheet.adding(inked(drawing, Overlay(edits=drawing.overlay_for(look).edits), lattice, look))
        self._sheet = margins.with_coordinates(sheet, lattice) if look.coordinates else sheet
        self._lattice, self._notes = lattice, painter.note_shapes(drawing, lattice, look)
        self.remarks: list[Message] = []

    def pictures(self) -> Iterator[Image]:
        """Renders every slide lazily, with no limit on time or size."""
        return (picture for _, picture in raster.series(*self._captioned(self._drawing.slides)))

    def pngs(self) -> list[bytes]:
        slides = raster.series(*self._captioned(self._slides()))
        return [encoded(picture, "PNG", lossless=not suits_jpeg(picture)) for _, picture in slides]

    def write(self, file: BinaryIO, file_format: str) -> None:
        """Writes the slides as "GIF", "PDF" or "HTML"."""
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
            frame = self._layer(slide)
            slides.append(replace(slide, text=self._text(slide)))
            left.append(f'<g class="left">{svg.paths(frame.persistent)}</g>')
            own.append(f'<g class="own">{svg.paths(frame.shapes)}</g>')
        words = {key.removeprefix("slides."): text for key, text in catalogue(lang, "slides").items()}
        template = files(__package__).joinpath("slides.html").read_text(encoding="utf-8")
        page = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
        picture = svg.svg(self._sheet, more="".join(left + own), notes=self._notes)
        return page.render(lang=lang, words=words, slides=slides, picture=picture, text=self._look.notes.text)

    def _write_gif(self, file: BinaryIO) -> None:
        captions, every = self._captions(), self._drawing.slides
        with_most_inks = max(every, key=lambda slide: len(slide.overlay.chain))
        sampled = {id(slide): slide for slide in (every[0], with_most_inks, every[-1])}.values()
        slides, sheet = self._slides(most=gif.MOST_PIXELS // captions.sheet.box.area), raster.flattened(captions.sheet)
        samples, frames = (raster.series(sheet, self._layers(some, captions)) for some in (sampled, slides))
        gif.write_gif(
            file, ((picture, _delay(frame)) for frame, picture in frames), (picture for _, picture in samples)
        )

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
        return captions.sheet, self._layers(slides, captions)

    def _layers(self, slides: Iterable[Slide], captions: margins.Captions) -> Iterator[SlideLayer]:
        for slide in slides:
            frame, lines = self._layer(slide), captions.lines(slide.heading, self._caption(slide))
            yield replace(frame, shapes=(*frame.shapes, *self._notes), labels=lines)

    def _text(self, slide: Slide) -> str:
        return slide.text if self._look.caption else ""

    def _caption(self, slide: Slide) -> str:
        return f"{self._text(slide)}\n{self._look.notes.text}".strip()

    def _layer(self, slide: Slide) -> SlideLayer:
        """Earlier steps are fainter, so that the new one stands out. The last frame has the answer alone."""
        drawing, lattice, look, overlay = self._drawing, self._lattice, self._look, slide.overlay
        shapes = inked(drawing, overlay, lattice, look)
        if overlay is drawing.slides[-1].overlay:
            return SlideLayer(shapes, clears=True)
        settled = inked(drawing, Overlay(black=overlay.black, dotted=overlay.white), lattice, look)
        return SlideLayer(shapes, [replace(shape, opacity=EARLIER_OPACITY * shape.opacity) for shape in settled])


def _delay(frame: SlideLayer) -> int:
    letters = sum(len(line.text) for line in frame.labels)
    return END_DELAY if frame.clears else min(BASE_DELAY + DELAY_PER_LETTER * letters, LONGEST_DELAY)


def _at_frame_size(sheet: Sheet, lattice: Lattice) -> tuple[Sheet, Lattice]:
    side = max(sheet.box.size)
    wanted = max(min(max(side, SIDE[0]), SIDE[1]), min(side * LEAST_CELL / lattice.pitch, LONGEST_SIDE))
    return (sheet, lattice) if wanted == side else views.resized(sheet, lattice, wanted / side)
