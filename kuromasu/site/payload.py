"""Collects the engine's files from this checkout and from the packages that `make site` installs."""

import gzip
import lzma
import os
import re
import subprocess
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
NPM, WHEELS, CACHE = ROOT / "node_modules", ROOT / "build/site-packages", ROOT / "build/site-cache"

# Files that are served as they are, by the names that the workers ask for.
COPIED = {
    **{name: f"pyodide/{name}" for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")},
    "opencv.js": "@opencvjs/web/lib/opencv_js.js",
    "ort-wasm-simd-threaded.mjs": "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs",
    "ort-wasm-simd-threaded.wasm": "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
    "tesseract-core-simd-lstm.wasm": "tesseract.js-core/tesseract-core-simd-lstm.wasm",
    "pdf.mjs": "pdfjs-dist/legacy/build/pdf.min.mjs",
    "pdf.worker.mjs": "pdfjs-dist/legacy/build/pdf.worker.min.mjs",
    "mediabunny.mjs": "mediabunny/dist/bundles/mediabunny.min.mjs",
    "gifenc.js": "gifenc/dist/gifenc.esm.js",
}
# What pdf.js fetches when a PDF needs it. Of the character maps, only the usual Japanese ones are taken.
PDF_DATA = (
    "standard_fonts/*.pfb",
    "standard_fonts/*.ttf",
    "wasm/jbig2.wasm",
    "wasm/openjpeg.wasm",
    "wasm/qcms_bg.wasm",
)
PDF_MAPS = ("Adobe-Japan1-UCS2", "90ms-RKSJ-H", "UniJIS-UCS2-H", "UniJIS-UTF16-H")

UNUSED_IN_WHEELS = re.compile(
    r"^bin/|\.dist-info/|/(tests|testing|f2py|_pyinstaller|include|_examples)/|\.(pyi|pxd|pyx|c|h|a|yaml)$"
    r"|(?<!-emscripten)(?<!abi3)\.so$|^bidi/(?!algorithm|mirror)"  # MarkupSafe and bidi work without compiled parts.
    r"|^pymupdf_fonts/(?!__init__|FiraGO_(Regular|Bold)\.)"
)
UNUSED_OF_OURS = re.compile(r"^vision/(training|weights)/|^kuromasu/(cli|report|web/static|site/(?!runtime/|__init__))")


def engine_files() -> dict[str, bytes]:
    """Everything that the workers load, by name."""
    pdf_js = NPM / "pdfjs-dist"
    pdf_data = [
        file for name in (*PDF_DATA, *(f"cmaps/{name}.bcmap" for name in PDF_MAPS)) for file in pdf_js.glob(name)
    ]
    archives = _python_archives()
    tesseract = (NPM / "tesseract.js-core/tesseract-core-simd-lstm.js").read_bytes()
    return {
        **{name: (NPM / path).read_bytes() for name, path in COPIED.items()},
        **{f"pdf/{file.name}": file.read_bytes() for file in pdf_data},
        "tesseract.js": tesseract + b"\nexport default TesseractCore;\n",
        "eng.traineddata": gzip.decompress(
            (NPM / "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz").read_bytes()
        ),
        **_of_each(_compiled, archives),
        "weights.zip": _zipped(files_in(ROOT, ["vision/weights"])),
    }


def _python_archives() -> dict[str, bytes]:
    """They change at different rates, so a new version of the site need not fetch them all."""
    wheels = {name: file for name, file in files_in(WHEELS).items() if not UNUSED_IN_WHEELS.search(name)}
    ours = files_in(ROOT, ["kuromasu", "solver", "vision"])
    return {
        "python_stdlib.zip": (NPM / "pyodide/python_stdlib.zip").read_bytes(),
        "numpy.zip": _zipped({name: file for name, file in wheels.items() if name.startswith("numpy")}),
        "libraries.zip": _zipped({name: file for name, file in wheels.items() if not name.startswith("numpy")}),
        "kuromasu.zip": _zipped(
            {name: file for name, file in ours.items() if not UNUSED_OF_OURS.search(name)}
            | {name: file for name, file in files_in(HERE / "standins").items() if name != "__init__.py"}
        ),
    }


def files_in(base: Path, folders: Iterable[str] = (".",)) -> dict[str, Path]:
    """The files by their paths from `base`, without hidden ones and Python's caches."""
    found = {file.relative_to(base).as_posix(): file for folder in folders for file in (base / folder).rglob("*")}
    return {
        name: file for name, file in sorted(found.items()) if file.is_file() and not re.search(r"(^|/)(\.|__pyc)", name)
    }


def packed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Compresses each with xz, which saves a quarter over gzip and does not depend on the host."""
    return _of_each(_compressed, files)


def _compressed(name: str, content: bytes) -> bytes:
    # Telling xz that values are four bytes wide makes the networks smaller by a twelfth.
    settings = {"id": lzma.FILTER_LZMA2, "preset": 6} | ({"lc": 0, "lp": 2} if name == "weights.zip" else {})
    inputs = content + repr(settings).encode()
    return _cached(inputs, "xz", lambda: lzma.compress(content, check=lzma.CHECK_CRC32, filters=[settings]))


def _of_each(convert: Callable[[str, bytes], bytes], files: Mapping[str, bytes]) -> dict[str, bytes]:
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return dict(zip(files, threads.map(convert, files, files.values()), strict=True))


def _zipped(files: Mapping[str, Path]) -> bytes:
    """The same files always give the same bytes. They are not compressed, since the whole archive will be."""
    with ZipFile(archive := BytesIO(), "w") as made:
        for name, file in files.items():
            made.writestr(ZipInfo(name), file.read_bytes())
    return archive.getvalue()


def _compiled(name: str, archive: bytes) -> bytes:
    """The libraries lose their docstrings and assertions, which saves a megabyte. Our own code keeps them."""
    script, level = HERE / "compile.mjs", "0" if name == "kuromasu.zip" else "2"

    def compile_it() -> bytes:
        with TemporaryDirectory() as folder:
            source, target = Path(folder, "source.zip"), Path(folder, "target.zip")
            source.write_bytes(archive)
            subprocess.run(["node", script, source, target, level], check=True)
            return target.read_bytes()

    return _cached(archive + script.read_bytes() + (NPM / "pyodide/package.json").read_bytes(), "zip", compile_it)


def _cached(inputs: bytes, extension: str, make: Callable[[], bytes]) -> bytes:
    file = CACHE / f"{sha256(inputs).hexdigest()}.{extension}"
    if not file.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as folder:  # An interrupted build must leave no half of a file.
            (partial := Path(folder, "partial")).write_bytes(make())
            partial.replace(file)
    return file.read_bytes()
