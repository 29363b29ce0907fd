"""The licences of everything that the site bundles, as one text."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from kuromasu.site.payload import NPM, WHEELS

LICENCE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE|AUTHORS", re.IGNORECASE)
# For each npm package, what it holds besides the licence files that it ships: a name and an SPDX identifier.
PACKAGES: dict[str, dict[str, str]] = {
    "pyodide": {
        "Pyodide, by its contributors and Mozilla": "MPL-2.0",
        "CPython, by the Python Software Foundation": "Python-2.0.1",
        "Emscripten and musl, by their authors": "MIT",
        "zlib, by Jean-loup Gailly and Mark Adler": "Zlib",
        "bzip2, by Julian Seward": "bzip2-1.0.6",
    },
    "@opencvjs/web": {"Protocol Buffers, by Google": "BSD-3-Clause"},
    "onnxruntime-web": {
        "ONNX Runtime, by Microsoft Corporation": "MIT",
        "ONNX, Abseil and FlatBuffers, by their authors": "Apache-2.0",
        "Protocol Buffers and RE2, by Google": "BSD-3-Clause",
        "Eigen, by its authors": "MPL-2.0",
    },
    "tesseract.js-core": {
        "Leptonica, by Dan Bloomberg": "Leptonica",
        "libjpeg, by the Independent JPEG Group": "IJG",
        "libpng, by the PNG Reference Library Authors": "libpng-2.0",
        "LibTIFF, by Sam Leffler and Silicon Graphics": "libtiff",
        "libwebp, by Google": "BSD-3-Clause",
    },
    "@tesseract.js-data/eng": {"Tesseract's English data, by Google": "Apache-2.0"},
    "pdfjs-dist": {},
    "mediabunny": {},
    "gifenc": {},
    "xz-decompress": {"xzwasm, by Steve Sanderson, and walloc, by Igalia": "MIT"},
}


def licences() -> str:
    heading = (
        "This site bundles the packages below. Each is published with its source, under its name and version, on npm\n"
        "or on PyPI. Those under the MPL or the LGPL are unchanged."
    )
    return "\n\n\n".join([heading, *_of_npm_packages(), *_of_wheels()]) + "\n"


def _of_npm_packages() -> Iterator[str]:
    for name, parts in PACKAGES.items():
        version = json.loads((NPM / name / "package.json").read_bytes())["version"]
        own = _texts_in(NPM / name)
        yield _section(
            f"{name} {version} (npm)", [*own, *(f"{part}:\n\n{_standard(one)}" for part, one in parts.items())]
        )


def _of_wheels() -> Iterator[str]:
    for wheel in sorted(distributions(path=[str(WHEELS)]), key=lambda wheel: wheel.name.lower()):
        (folder,) = {file.parts[0] for file in wheel.files or () if file.parts[0].endswith(".dist-info")}
        yield _section(f"{wheel.name} {wheel.version} (PyPI)", _texts_in(WHEELS / folder))


def _texts_in(folder: Path) -> list[str]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file() and LICENCE_FILE.match(file.name))
    return [f"{file.relative_to(folder)}:\n\n{file.read_text('utf-8', 'replace').strip()}" for file in files]


def _standard(identifier: str) -> str:
    return str(json.loads((NPM / f"spdx-license-list/licenses/{identifier}.json").read_bytes())["licenseText"]).strip()


def _section(title: str, texts: list[str]) -> str:
    assert texts, f"{title} ships no licence"
    return "\n\n".join([f"{'=' * 80}\n{title}\n{'=' * 80}", *texts])
