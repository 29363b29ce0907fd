"""OpenCV's Python functions, on OpenCV.js. The networks run on ONNX Runtime, which has SIMD.

OpenCV.js follows the C++ signatures: an output is a Mat that the caller passes in and must delete.
"""

import struct
import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from types import SimpleNamespace
from typing import Any

import numpy as np
from browser import loadNetwork
from browser import opencv as cv
from numpy.typing import NDArray
from pyodide.ffi import to_js

Array = NDArray[Any]
Pair = Sequence[float]

_DEPTHS = ("uint8", "int8", "uint16", "int16", "int32", "float32", "float64")  # in the order of CV_8U and the rest
_OUTPUT = object()  # In a call's arguments, it stands for a new Mat whose content is returned.
_LINEAR, _CONSTANT, _REFLECTED, _CENTRE = cv.INTER_LINEAR, cv.BORDER_CONSTANT, cv.BORDER_DEFAULT, {"x": -1, "y": -1}


def __getattr__(name: str) -> int:
    """The constants have the same names in both libraries."""
    if not name.isupper():
        raise AttributeError(f"the site's cv2 has no {name}")
    return int(getattr(cv, name))


def _mat(array: Array, stack: ExitStack) -> Any:
    rows, cols, channels = (*array.shape, 1, 1)[:3]
    mat = cv.Mat.new(rows, cols, getattr(cv, f"CV_{_type_name(array.dtype)}C{channels}"))
    stack.callback(mat.delete)
    if array.size:
        mat.data.assign(np.ascontiguousarray(array).reshape(-1).view(np.uint8))
    return mat


def _type_name(dtype: np.dtype[Any]) -> str:
    return f"{8 * dtype.itemsize}{dtype.kind.upper().replace('I', 'S')}"


def _array(mat: Any) -> Any:
    """Copies a Mat. An empty one is None, as in OpenCV's own bindings."""
    if mat.empty():
        return None
    channels = mat.channels()
    array = np.empty((mat.rows, mat.cols, channels)[: 2 + (channels > 1)], _DEPTHS[mat.depth()])
    mat.data.assign_to(array.reshape(-1).view(np.uint8))
    return array


def _argument(value: Any, stack: ExitStack) -> Any:
    if value is _OUTPUT or value is None:
        stack.callback((mat := cv.Mat.new()).delete)
        return mat
    if isinstance(value, np.ndarray):
        return _mat(value, stack)
    if isinstance(value, np.generic):
        return value.item()
    return to_js(value) if isinstance(value, dict | tuple) else value


def _call(name: str, *arguments: Any) -> list[Any]:
    """Returns the function's own result, and then its outputs."""
    with ExitStack() as stack:
        given = [_argument(argument, stack) for argument in arguments]
        result = getattr(cv, name)(*given)
        if hasattr(result, "delete"):
            stack.callback(result.delete)
            result = _array(result)
        return [result, *(_array(mat) for mat, own in zip(given, arguments, strict=True) if own is _OUTPUT)]


def _filtered(name: str, source: Array, *arguments: Any) -> Any:
    """Calls a function of the usual form: a source, one output, and then the rest."""
    return _call(name, source, _OUTPUT, *arguments)[1]


def _size(size: Pair | None) -> dict[str, int]:
    width, height = (0, 0) if size is None else size
    return {"width": int(width), "height": int(height)}


def _points(points: Array) -> Array:
    return points.reshape(-1, 1, 2)


# ---- Pixels ----


def addWeighted(first: Array, alpha: float, second: Array, beta: float, gamma: float) -> Any:
    return _call("addWeighted", first, alpha, second, beta, gamma, _OUTPUT)[1]


def blendLinear(first: Array, second: Array, first_weights: Array, second_weights: Array) -> Any:
    return _call("blendLinear", first, second, first_weights, second_weights, _OUTPUT)[1]


def convertScaleAbs(source: Array, _: None, alpha: float, beta: float) -> Any:
    return _filtered("convertScaleAbs", source, alpha, beta)


def copyMakeBorder(source: Array, top: int, bottom: int, left: int, right: int, border: int) -> Any:
    return _filtered("copyMakeBorder", source, top, bottom, left, right, border)


def cvtColor(source: Array, code: int) -> Any:
    return _filtered("cvtColor", source, code)


def LUT(source: Array, table: Array) -> Any:
    return _call("LUT", source, table, _OUTPUT)[1]


def magnitude(x: Array, y: Array) -> Any:
    return _call("magnitude", x, y, _OUTPUT)[1]


def meanStdDev(source: Array) -> Any:
    return _call("meanStdDev", source, _OUTPUT, _OUTPUT)[1:]


def norm(first: Array, second: Array, kind: int) -> Any:
    return _call("norm1", first, second, kind)[0]


def subtract(first: Array, second: Array) -> Any:
    return _call("subtract", first, second, _OUTPUT)[1]


def threshold(source: Array, level: float, most: float, kind: int) -> Any:
    return _call("threshold", source, _OUTPUT, level, most, kind)


def transform(source: Array, matrix: Array) -> Any:
    return _filtered("transform", source, matrix)


# ---- Filters ----


def blur(source: Array, size: Pair) -> Any:
    return _filtered("blur", source, _size(size))


def dilate(source: Array, kernel: Array) -> Any:
    return _filtered("dilate", source, kernel)


def filter2D(source: Array, depth: int, kernel: Array, *, borderType: int = _REFLECTED) -> Any:
    return _filtered("filter2D", source, depth, kernel, _CENTRE, 0, borderType)


def GaussianBlur(source: Array, size: Pair, sigma: float) -> Any:
    return _filtered("GaussianBlur", source, _size(size), sigma)


def getGaussianKernel(size: int, sigma: float) -> Any:
    weights = np.exp(-((np.arange(size) - (size - 1) / 2) ** 2) / (2 * sigma**2))
    return (weights / weights.sum())[:, None]


def Laplacian(source: Array, depth: int) -> Any:
    return _filtered("Laplacian", source, depth)


def morphologyEx(source: Array, operation: int, kernel: Array) -> Any:
    return _filtered("morphologyEx", source, operation, kernel)


def pyrDown(source: Array) -> Any:
    return _filtered("pyrDown", source)


def Sobel(source: Array, depth: int, dx: int, dy: int) -> Any:
    return _filtered("Sobel", source, depth, dx, dy)


# ---- Warps ----


def remap(source: Array, x: Array, y: Array, interpolation: int, *, borderMode: int = _CONSTANT) -> Any:
    return _filtered("remap", source, x, y, interpolation, borderMode)


def resize(source: Array, size: Pair | None, *, fx: float = 0, fy: float = 0, interpolation: int = _LINEAR) -> Any:
    return _filtered("resize", source, _size(size), fx, fy, interpolation)


def warpPerspective(
    source: Array, matrix: Array, size: Pair, *, flags: int = _LINEAR, borderMode: int = _CONSTANT
) -> Any:
    return _filtered("warpPerspective", source, matrix, _size(size), flags, borderMode)


def warpPolar(source: Array, size: Pair, centre: Pair, radius: float, flags: int) -> Any:
    return _filtered("warpPolar", source, _size(size), {"x": centre[0], "y": centre[1]}, radius, flags)


# ---- Geometry ----


def approxPolyDP(curve: Array, epsilon: float, closed: bool) -> Any:
    return _filtered("approxPolyDP", _points(curve), epsilon, closed)


def contourArea(contour: Array, oriented: bool = False) -> Any:
    return float(_call("contourArea", _points(contour), oriented)[0])


def convexHull(points: Array) -> Any:
    return _filtered("convexHull", _points(points))


def findHomography(sources: Array, targets: Array, method: int = 0, most_error: float = 3) -> Any:
    return _call("findHomography", _points(sources), _points(targets), method, most_error, _OUTPUT)


def fitLine(points: Array, distance: int, parameter: float, radius_accuracy: float, angle_accuracy: float) -> Any:
    return _filtered("fitLine", _points(points), distance, parameter, radius_accuracy, angle_accuracy)


def getPerspectiveTransform(sources: Array, targets: Array) -> Any:
    return _call("getPerspectiveTransform", _points(sources), _points(targets))[0]


def intersectConvexConvex(first: Array, second: Array) -> Any:
    return _call("intersectConvexConvex", _points(first), _points(second), _OUTPUT)


def perspectiveTransform(points: Array, matrix: Array) -> Any:
    return _filtered("perspectiveTransform", points, matrix)


# ---- Regions and features ----


def boundingRect(mask: Array) -> Any:
    box = _call("boundingRect", mask)[0]
    return box.x, box.y, box.width, box.height


def calcOpticalFlowPyrLK(before: Array, now: Array, starts: Array, _: Array, *, winSize: Pair, maxLevel: int) -> Any:
    return _call("calcOpticalFlowPyrLK", before, now, starts, _OUTPUT, _OUTPUT, _OUTPUT, _size(winSize), maxLevel)[1:]


def connectedComponentsWithStats(mask: Array) -> Any:
    return _call("connectedComponentsWithStats", mask, _OUTPUT, _OUTPUT, _OUTPUT)


def findContours(mask: Array, mode: int, method: int) -> Any:
    with ExitStack() as stack:
        stack.callback((found := cv.MatVector.new()).delete)
        cv.findContours(_mat(mask, stack), found, hierarchy := _argument(_OUTPUT, stack), mode, method)
        contours = [found.get(index) for index in range(found.size())]
        for contour in contours:
            stack.callback(contour.delete)
        return [*map(_array, contours)], _array(hierarchy)


def goodFeaturesToTrack(grey: Array, most: int, quality: float, distance: float, *, mask: Array) -> Any:
    """OpenCV.js has this function only as a detector."""
    with ExitStack() as stack:
        stack.callback((detector := cv.GFTTDetector.new()).delete)
        stack.callback((found := cv.KeyPointVector.new()).delete)
        detector.setMaxFeatures(most)
        detector.setQualityLevel(quality)
        detector.setMinDistance(float(distance))
        detector.detect(_mat(grey, stack), found, _mat(mask, stack))
        points = [found.get(index).pt for index in range(found.size())]
        return np.array([[(point.x, point.y)] for point in points], np.float32) if points else None


# ---- Drawing, in place ----


def fillConvexPoly(image: Array, points: Array, value: int, lineType: int = 8, shift: int = 0) -> None:
    with ExitStack() as stack:
        cv.fillConvexPoly(mat := _mat(image, stack), _mat(_points(points), stack), _grey(value), lineType, shift)
        image[...] = _array(mat)


def fillPoly(image: Array, polygons: Sequence[Array], value: int) -> None:
    with ExitStack() as stack:
        stack.callback((vector := cv.MatVector.new()).delete)
        for points in polygons:
            vector.push_back(_mat(_points(points), stack))
        cv.fillPoly(mat := _mat(image, stack), vector, _grey(value))
        image[...] = _array(mat)


def _grey(value: int) -> Any:
    return to_js([value, 0, 0, 0])


def imencode(extension: str, grey: Array) -> tuple[bool, Array]:
    """Encodes a grey picture as a PNG, for Tesseract. OpenCV.js has no codecs."""
    assert extension == ".png" and grey.ndim == 2
    header = struct.pack(">IIBxxxx", grey.shape[1], grey.shape[0], 8)
    rows = zlib.compress(np.pad(grey, ((0, 0), (1, 0))).tobytes(), 0)  # Each row begins with its filter, which is none.
    chunks = (b"IHDR" + header, b"IDAT" + rows, b"IEND")
    body = b"".join((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return True, np.frombuffer(b"\x89PNG\r\n\x1a\n" + body, np.uint8)


# ---- Networks ----


class Net:
    def __init__(self, model: Array) -> None:
        self._run = loadNetwork(to_js(model.data))

    def setInput(self, batch: Array) -> None:
        self._batch = np.ascontiguousarray(batch, np.float32)

    def forward(self, names: Sequence[str]) -> list[Array]:
        outputs = self._run(to_js(self._batch.reshape(-1).data), to_js(self._batch.shape), to_js(names))
        return [np.frombuffer(one.values.to_memoryview(), np.float32).reshape(one.shape.to_py()) for one in outputs]


dnn = SimpleNamespace(Net=Net, readNetFromONNX=Net)
