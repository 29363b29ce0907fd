"""Replaces `vision.io.pdf.layers`, with pypdf.

Each layer becomes a stamp annotation. That lies above the page's other annotations, and nothing that the page's own
content leaves open, such as a clip, can affect it.
"""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np

from kuromasu.site.runtime.documents import RenderedPdf
from vision.io.formats import FileError
from vision.io.pdf.page_layer import PageLayer

PRINTED = 4  # an annotation's flag


def with_layers(data: bytes, layers: Sequence[PageLayer], drawn: bytes) -> bytes:
    from pypdf import PdfReader, PdfWriter  # It is slow to load, and rarely needed.

    shown, file = RenderedPdf(data), BytesIO()
    transforms = [shown.layout(layer.page)[1] for layer in layers]
    try:
        reader = PdfReader(BytesIO(data))
        # A copy would lose the file's restrictions. And if the two libraries count differently, it has a damaged page.
        if reader.is_encrypted or len(reader.pages) != shown.page_count:
            raise FileError("not-encodable", format="PDF")
        writer = PdfWriter(clone_from=reader)
        for layer, transform, sheet in zip(layers, transforms, PdfReader(BytesIO(drawn)).pages, strict=True):
            _stamp(writer, layer, transform, sheet)
        writer.write(file)
    except Exception as error:  # On a damaged file, pypdf raises errors of any kind.
        raise FileError("not-encodable", format="PDF") from error
    return file.getvalue()


def _stamp(writer: Any, layer: PageLayer, transform: Sequence[float], sheet: Any) -> None:
    from pypdf import generic

    def dictionary(**entries: Any) -> Any:
        return generic.DictionaryObject({generic.NameObject(f"/{key}"): value for key, value in entries.items()})

    def numbers(values: Any) -> Any:
        return generic.ArrayObject(map(generic.FloatObject, np.ravel(values).tolist()))

    page, axes = writer.pages[layer.page - 1], np.linalg.inv(np.reshape(transform[:4], (2, 2)))
    corners = np.sort((np.reshape(layer.place, (2, 2)) - transform[4:]) @ axes, axis=0)
    # A viewer fits an appearance to its annotation's rectangle, so the matrix need only turn it as the page is turned.
    turn, form = [*(axes * [[1], [-1]]).ravel(), 0, 0], sheet["/Contents"].clone(writer)
    form.update(dictionary(Subtype=generic.NameObject("/Form"), BBox=sheet.mediabox, Matrix=numbers(turn)))
    form.update(dictionary(Resources=sheet["/Resources"].clone(writer).indirect_reference))
    stamp = dictionary(Type=generic.NameObject("/Annot"), Subtype=generic.NameObject("/Stamp"), Rect=numbers(corners))
    stamp.update(dictionary(F=generic.NumberObject(PRINTED), AP=dictionary(N=form.indirect_reference)))
    writer.add_annotation(page, stamp)
    if layer.grows:
        both = np.vstack([np.reshape([*map(float, page.mediabox)], (2, 2)), corners])
        page.update(dictionary(MediaBox=numbers([both.min(axis=0), both.max(axis=0)]), CropBox=numbers(corners)))
