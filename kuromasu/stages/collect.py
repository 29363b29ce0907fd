"""Collects one puzzle's stages as Python objects."""

from dataclasses import replace

import numpy as np
from PIL.Image import Image

from kuromasu.pipeline.page_result import PageResult
from kuromasu.result import Result
from kuromasu.stages import pictures
from kuromasu.stages.values import Crops, Guesses, LatticeStage, Picture, Stages


def stages_of(page_result: PageResult, result: Result) -> Stages:
    page, scan = page_result.page, page_result.scan
    if page is None or scan is None:
        return Stages(result)
    small = pictures.reduced(page)
    found = Stages(
        result,
        Picture(page.pixels),
        {name: _picture(pictures.evidence(small, pixels)) for name, pixels in scan.maps.items()},
        _picture(pictures.candidates(small, scan.candidates)),
        seconds=page_result.seconds,
    )
    if not (reading := result.reading):
        return found
    lattice, drawn = reading.lattice, _picture(pictures.lattice(page, reading))
    places = [[(row, col) for col in range(lattice.cols)] for row in range(lattice.rows)]
    network = tuple(tuple(map(reading.network, row)) for row in places)
    tesseract = tuple(
        tuple({one.text: one.probability} if one else {} for one in map(reading.tesseract, row)) for row in places
    )
    return replace(
        found,
        lattice=LatticeStage(lattice.rows, lattice.cols, lattice.points.astype(float), lattice.cut_off, drawn),
        straight=Picture(reading.straight),
        crops=Crops(reading.crops),
        network=Guesses("network", network) if any(map(any, network)) else None,
        tesseract=Guesses("tesseract", tesseract) if any(map(any, tesseract)) else None,
    )


def _picture(image: Image) -> Picture:
    return Picture(np.asarray(image.convert("RGB")))
