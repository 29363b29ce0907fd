"""Adds to the pages of a user's PDF. Everything in it is kept: content, links, bookmarks and form fields."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from io import BytesIO
from typing import Any

import numpy as np
import pikepdf
import pypdfium2 as pdfium
from pikepdf import Array, Dictionary, Name
from pypdfium2 import raw

from vision import deadline
from vision.arrays import Floats
from vision.io.formats import FileError
from vision.io.pdf.page_layer import PageLayer, Rectangle
from vision.io.pdf.render import using_pdfium

CLOSERS = {"q": "Q", "BT": "ET", "BMC": "EMC", "BDC": "EMC"}
PRINTED = 4  # an annotation's flag
FIXED_BUTTON = 0x10001  # a field's flags: a push button, and read-only


def with_layers(data: bytes, layers: Sequence[PageLayer], drawn: bytes) -> bytes:
    """Adds the layers to the PDF in `data`. `drawn` is a PDF with a page for each, which is scaled to its place."""
    with _opened(data) as pdf, _opened(drawn) as ours:
        with using_pdfium(), closing(pdfium.PdfDocument(data)) as shown:
            matrices, last = [_placement(shown, layer.page - 1) for layer in layers], max(one.page for one in layers)
            # The two libraries count a damaged page differently, and the answer must not land on another.
            for index in range(last if len(shown) != len(pdf.pages) else 0):
                shown.get_page_size(index)
        if last > len(pdf.pages):
            raise FileError("damaged", format="PDF")
        for layer, matrix, sheet in zip(layers, matrices, ours.pages, strict=True):
            deadline.check()
            _add(pdf, layer, matrix, pdf.copy_foreign(sheet.as_form_xobject()))
        return _saved(pdf)


@contextmanager
def _opened(data: bytes) -> Iterator[pikepdf.Pdf]:
    try:
        with pikepdf.open(BytesIO(data)) as pdf:
            yield pdf
    except (pikepdf.PdfError, pikepdf.PasswordError) as error:
        raise FileError("not-encodable", format="PDF") from error


def _saved(pdf: pikepdf.Pdf) -> bytes:
    file, locked = BytesIO(), pdf.is_encrypted
    pdf.save(file, encryption=locked or None, deterministic_id=not locked, fix_metadata_version=False)
    return file.getvalue()


def _placement(pdf: pdfium.PdfDocument, index: int) -> pikepdf.Matrix:
    """The transform from the page as it was read, which may be rotated and cropped, to the PDF's own coordinates."""

    def corner(across: int, down: int) -> Floats:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(page, 0, 0, 1, 1, 0, across, down, x, y)
        return np.array([x.value, y.value])

    with closing(pdf[index]) as page:
        (width, height), origin = page.get_size(), corner(0, 0)
        return pikepdf.Matrix(*(corner(1, 0) - origin) / width, *(corner(0, 1) - origin) / height, *origin)


def _add(pdf: pikepdf.Pdf, layer: PageLayer, matrix: pikepdf.Matrix, form: pikepdf.Object) -> None:
    """Viewers paint a page's content, then its annotations, and then, but not all of them, its form fields.

    So the layer joins one of the first two, and is repeated over each field that would hide it.
    """
    page, (left, top, right, bottom) = pdf.pages[layer.page - 1], layer.place
    size, place = pikepdf.Rectangle(Array(form.BBox)), _placed(layer.place, matrix)
    fitted = pikepdf.Matrix((right - left) / size.width, 0, 0, (top - bottom) / size.height, left, bottom)
    form.Matrix = (fitted @ matrix).as_array()
    if layer.grows:
        media = np.reshape([*map(float, page.mediabox), *place], (4, 2))
        page.obj.MediaBox, page.obj.CropBox = [*media.min(axis=0).tolist(), *media.max(axis=0).tolist()], place
    overlapping = _annotations_under(page, np.array([_placed(cover, matrix) for cover in layer.covers]).reshape(-1, 4))
    if {kind for kind, _ in overlapping} <= {"/Link", "/Popup", "/Widget"} and (
        closers := _left_open(pdf, page)
    ) is not None:
        name = page.add_resource(form, Name.XObject, Name(f"/Kuromasu{form.objgen[0]}"), replace_existing=False)
        contents = page.obj.get(Name.Contents, Array())
        own = list(contents.as_list()) if isinstance(contents, Array) else [contents]
        after = f"\nn {closers} Q q {name} Do Q\n".encode()
        page.obj.Contents = Array([pdf.make_stream(b"q\n"), *own, pdf.make_stream(after)])
    else:
        _stamp(pdf, page, form, place)
    if fields := [corners for kind, corners in overlapping if kind == "/Widget"]:
        boxes = ("{:f} {:f} {:f} {:f} re".format(*corners.min(axis=0), *np.ptp(corners, axis=0)) for corners in fields)
        _make_field(pdf, _stamp(pdf, page, form, place, clip=f"{' '.join(boxes)} W n"))


def _stamp(pdf: pikepdf.Pdf, page: pikepdf.Page, form: pikepdf.Object, place: list[float], clip: str = "") -> Any:
    x, y, *_ = place
    content = f"1 0 0 1 {-x:f} {-y:f} cm {clip} /Layer Do"
    wrapper = pdf.make_stream(content.encode(), Type=Name.XObject, Subtype=Name.Form)
    wrapper.BBox, wrapper.Resources = [0, 0, place[2] - x, place[3] - y], {"/XObject": {"/Layer": form}}
    annotation = pdf.make_indirect(
        Dictionary(Type=Name.Annot, Subtype=Name.Stamp, Rect=place, F=PRINTED, P=page.obj, AP={"/N": wrapper})
    )
    page.obj.Annots = Array([*_annotations(page), annotation])
    return annotation


def _make_field(pdf: pikepdf.Pdf, annotation: pikepdf.Object) -> None:
    """Turns an annotation into a button that does nothing. Its icon is for viewers that redraw every field."""
    annotation.Subtype, annotation.FT, annotation.Ff = Name.Widget, Name.Btn, FIXED_BUTTON
    annotation.T = f"kuromasu-{annotation.objgen[0]}"
    icon = pdf.make_stream(annotation.AP.N.read_bytes(), annotation.AP.N.stream_dict)
    annotation.MK = Dictionary(I=icon, TP=1, IF=Dictionary(FB=True))
    annotation.BS = Dictionary(W=0)
    form = pdf.Root.get(Name.AcroForm)
    if isinstance(form, Dictionary) and isinstance(fields := form.get(Name.Fields), Array):
        fields.append(annotation)


def _left_open(pdf: pikepdf.Pdf, page: pikepdf.Page) -> str | None:
    """The operators that close what the content leaves open, such as a clip, or None if it is too malformed."""
    pdf.get_warnings()
    try:
        instructions = pikepdf.parse_content_stream(page, " ".join({*CLOSERS, *CLOSERS.values()}))
    except (pikepdf.PdfError, TypeError):
        return None
    pending: list[str] = []
    for operator in (str(instruction.operator) for instruction in instructions):
        if operator in CLOSERS:
            pending.append(CLOSERS[operator])
        elif operator in pending[-1:]:
            pending.pop()
        else:
            return None
    return None if pdf.get_warnings() else " ".join(reversed(pending))


def _placed(rectangle: Rectangle, matrix: pikepdf.Matrix) -> list[float]:
    box = matrix.transform(pikepdf.Rectangle(*rectangle))
    return [box.llx, box.lly, box.urx, box.ury]


def _annotations(page: pikepdf.Page) -> list[Any]:
    annotations = page.obj.get(Name.Annots)
    return list(annotations.as_list()) if isinstance(annotations, Array) else []


def _annotations_under(page: pikepdf.Page, covers: Floats) -> list[tuple[str, Floats]]:
    """The subtype and two corners of each visible annotation that overlaps one of the rectangles."""
    overlapping = []
    for annotation in _annotations(page):
        try:
            corners = np.array([float(side) for side in annotation.Rect]).reshape(2, 2)
        except (AttributeError, TypeError, ValueError):  # An annotation with no rectangle is not shown.
            continue
        if ((corners.min(axis=0) < covers[:, 2:]) & (covers[:, :2] < corners.max(axis=0))).all(axis=1).any():
            overlapping += [] if _is_blank(annotation) else [(str(annotation.get(Name.Subtype)), corners)]
    return overlapping


def _is_blank(annotation: Any) -> bool:
    """Whether it draws nothing, like an empty text field. Repeating the layer over it would only darken the ink."""
    try:
        empty = annotation.AP.N.read_bytes().split() in ([], [b"/Tx", b"BMC", b"EMC"])
        return empty and Name.BG not in annotation.get(Name.MK, Dictionary())
    except (AttributeError, KeyError, TypeError, ValueError, pikepdf.PdfError):
        return False
