"""Renders a sheet as SVG. Text stays selectable, and the file embeds the glyphs that it needs."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import product

from vision import deadline
from vision.draw import typeface
from vision.draw.figures import TextShape
from vision.draw.sheets.sheet import Background, Sheet, TextLine
from vision.io.images.save import encoded, suits_jpeg
from vision.io.page import Colour, Shape

FAMILIES = "FiraGO, NotoSansCJKjp, Fira Sans, Helvetica, Arial, sans-serif"
TEXT_SHAPE_SIZE = 100
TILE, OVERLAP = 1408, 32  # In pixels. Even a tile of noise is under 9 MB as text, and the overlap hides seams.
GAP = " " * 4096  # libxml2 frees its input buffer only while it reads text, so each tile is followed by some.


def svg(sheet: Sheet, *, more: str = "", notes: Sequence[Shape] = ()) -> str:
    """`more` is markup to go on top, and `notes` go above that."""
    lines = [(label.text, label.bold) for label in sheet.labels]
    lines += [(shape.text, True) for shape in (*sheet.shapes, *notes) if isinstance(shape, TextShape)]
    (width, height), (left, top, *_) = sheet.box.size, sheet.box
    wide, high = (f"{side * sheet.points_per_pixel:.2f}pt" for side in (width, height))
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{wide}" height="{high}" viewBox="{left} {top} {width} {height}" fill-rule="evenodd" '
            f'font-family="{FAMILIES}">',
            *_fonts(lines),
            f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{_hex(sheet.paper)}"/>',
            *(image for background in sheet.backgrounds for image in _images(background, sheet)),
            *map(_text, sheet.labels),
            paths(sheet.shapes),
            f"{more}{paths(notes)}</svg>\n",
        ]
    )


def paths(shapes: Iterable[Shape]) -> str:
    return "\n".join(map(_path, shapes))


def _path(shape: Shape) -> str:
    deadline.check()
    if isinstance(shape, TextShape):
        return _text_shape(shape)
    data = "".join(f"M{' '.join(f'{n:g}' for n in outline.round(2).ravel().tolist())}Z" for outline in shape.outlines)
    opacity = f' fill-opacity="{shape.opacity:g}"' if shape.opacity < 1 else ""
    return f'<path d="{data}" fill="{_hex(shape.colour)}"{opacity}/>'


def _text(label: TextLine) -> str:
    right_to_left = typeface.is_right_to_left(label.text)
    x = label.x + (right_to_left and not label.centred) * typeface.width(label.text, label.bold) * label.size
    style = (
        ' text-anchor="middle"' * label.centred + ' font-weight="700"' * label.bold + ' direction="rtl"' * right_to_left
    )
    place = f'x="{x:.2f}" y="{label.y:.2f}" font-size="{label.size:.2f}"'
    return f'<text {place} fill="{_hex(label.colour)}"{style}>{escape(label.text)}</text>'


def _text_shape(shape: TextShape) -> str:
    """The text is set large and then scaled down, since browsers have a smallest size for text."""
    line = TextLine(shape.text, 0, 0, TEXT_SHAPE_SIZE, shape.colour, bold=True)
    return f'<g transform="matrix({shape.matrix}) scale({1 / TEXT_SHAPE_SIZE})">{_text(line)}</g>'


def _fonts(lines: Sequence[tuple[str, bool]]) -> Iterator[str]:
    texts: dict[str, set[str]] = defaultdict(set)
    for text, bold in set(lines):
        for face in {glyph.face for glyph in typeface.glyphs(text, bold)}:
            texts[face].update(text)
    for face, letters in sorted(texts.items()):
        weight = {typeface.REGULAR: "400", typeface.BOLD: "700"}.get(face, "400 700")
        source = _data_url("font/sfnt", typeface.subset(face, text="".join(letters)))
        family = face.partition("-")[0]
        yield f"<style>@font-face{{font-family:{family};font-weight:{weight};src:url({source})}}</style>"


def _images(background: Background, sheet: Sheet) -> Iterator[str]:
    """A large picture goes in tiles, since common XML readers refuse an attribute of over 10 MB."""
    file_format, (width, height) = "JPEG" if suits_jpeg(background.image) else "PNG", background.image.size
    side = max(width, height) if width * height <= (TILE + OVERLAP) ** 2 else TILE
    for top, left in product(range(0, height, side), range(0, width, side)):
        deadline.check()
        tile = background.image.crop((left, top, min(left + side + OVERLAP, width), min(top + side + OVERLAP, height)))
        tile.info = dict(sheet.info)
        url = _data_url(f"image/{file_format.lower()}", encoded(tile, file_format, lossless=side != TILE))
        x, y = background.box.left + left, background.box.top + top
        place = f'x="{x}" y="{y}" width="{tile.width}" height="{tile.height}"'
        yield f'<image {place} xlink:href="{url}"/>' + GAP


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def _hex(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
