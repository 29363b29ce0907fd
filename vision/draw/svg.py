"""A sheet as SVG. Text stays text, and the file carries the letters that it needs."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO

from vision.draw import typeface
from vision.draw.sheet import Ground, Sheet, TextLine
from vision.io.page import Colour, Shape
from vision.io.save import suits_jpeg, write_picture


def svg(sheet: Sheet, *, more: str = "") -> str:
    """`more` is markup to go on top."""
    (width, height), (left, top, *_) = sheet.box.size, sheet.box
    wide, high = (f"{side * sheet.points_per_pixel:.2f}pt" for side in (width, height))
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{wide}" height="{high}" viewBox="{left} {top} {width} {height}" fill-rule="evenodd" '
            f'font-family="{typeface.FAMILY}, Helvetica, Arial, sans-serif">',
            *_fonts(sheet.labels),
            f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{_hex(sheet.paper)}"/>',
            *(_image(ground, sheet) for ground in sheet.grounds),
            *map(_text, sheet.labels),
            paths(sheet.shapes),
            f"{more}</svg>\n",
        ]
    )


def paths(shapes: Iterable[Shape]) -> str:
    return "\n".join(map(_path, shapes))


def _path(shape: Shape) -> str:
    data = "".join(f"M{' '.join(f'{n:g}' for n in outline.round(2).ravel().tolist())}Z" for outline in shape.outlines)
    opacity = f' fill-opacity="{shape.opacity:g}"' if shape.opacity < 1 else ""
    return f'<path d="{data}" fill="{_hex(shape.colour)}"{opacity}/>'


def _text(label: TextLine) -> str:
    manner = ' text-anchor="middle"' * label.centred + ' font-weight="500"' * label.bold
    place = f'x="{label.x:.1f}" y="{label.y:.1f}" font-size="{label.size:.1f}"'
    return f'<text {place} fill="{_hex(label.colour)}"{manner}>{escape(label.text)}</text>'


def _fonts(labels: tuple[TextLine, ...]) -> Iterator[str]:
    for bold, weight in ((False, 400), (True, 500)):
        if letters := "".join(label.text for label in labels if label.bold == bold):
            source = _address("font/ttf", typeface.subset(letters, bold))
            yield f"<style>@font-face{{font-family:{typeface.FAMILY};font-weight:{weight};src:url({source})}}</style>"


def _image(ground: Ground, sheet: Sheet) -> str:
    file, file_format, image = BytesIO(), "JPEG" if suits_jpeg(ground.image) else "PNG", ground.image.copy()
    image.info = dict(sheet.info)
    write_picture(file, image, file_format)
    (width, height), address = ground.box.size, _address(f"image/{file_format.lower()}", file.getvalue())
    return (
        f'<image x="{ground.box.left}" y="{ground.box.top}" width="{width}" height="{height}" xlink:href="{address}"/>'
    )


def _address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def _hex(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
