"""Writes the site's folder.

    index.html, service-worker.js, the manifest, the icons, sample.jpg, licences.txt
    VERSION/      the page's scripts and styles, and the workers
    packed/       the engine's files, compressed; the service worker serves them as VERSION/engine/NAME

Since every script's address has the version in it, no cache can mix two versions.
"""

import json
import mimetypes
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from kuromasu.messages import LANGUAGES, catalogue
from kuromasu.site.licences import licences
from kuromasu.site.payload import HERE, NPM, ROOT, engine_files, files_in, packed
from kuromasu.web import protocol

ON_SITE = "on-site.page."  # A key with this prefix replaces a sentence of the page that speaks of the computer.
AT_THE_ROOT = ("index.html", "icon.svg", "sample.jpg")  # of web/static/
PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "frame-src 'none'; base-uri 'none'; form-action 'none'"
)
WORKER_POLICY = "default-src 'self'; script-src 'self' 'unsafe-eval'"  # OpenCV.js generates its bindings as code.
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
# Each is inserted into index.html, before the text that is its key.
ADDITIONS = {
    '<meta name="viewport"': f'<meta http-equiv="Content-Security-Policy" content="{PAGE_POLICY}">',
    '<link rel="icon"': '<link rel="manifest" href="manifest.webmanifest">'
    '<link rel="apple-touch-icon" href="icon-192.png">',
    '<script type="module"': '<link rel="stylesheet" href="css/site.css">',
    '<input id="camera-file"': '<div id="engine-download" hidden><p id="engine-text" class="small"></p>'
    '<progress id="engine-bar" aria-labelledby="engine-text"></progress></div>',
    '<div id="archive"': '<a id="licences" class="small" href="licences.txt" data-say="site.licences"></a>',
}
# The page says this if its scripts have not started.
NEEDS = {", and <code>kuromasu serve</code> still running": ", and a connection for its first visit"}
NEEDS |= {" e <code>kuromasu serve</code> ancora attivo": " e, alla prima visita, una connessione"}


def site_files() -> dict[str, bytes]:
    """The content of the site's folder, by path."""
    page = _contents(ROOT / "kuromasu/web/static") | _contents(HERE / "page")
    page |= {f"workers/{name}": content for name, content in _contents(HERE / "workers").items()}
    page["settings.js"] = f"export default {json.dumps(_settings(), ensure_ascii=False)};\n".encode()
    service_worker = page.pop("workers/service-worker.js")
    root = {name: page.pop(name) for name in AT_THE_ROOT} | _contents(HERE / "root")
    root["licences.txt"] = licences().encode()
    engine = packed(engine_files())
    version = sha256(b"".join([service_worker, *root.values(), *page.values(), *engine.values()])).hexdigest()[:12]

    root["index.html"] = _index(root["index.html"].decode(), version).encode()
    files = root | {f"{version}/{name}": content for name, content in page.items()}
    served = {path: _entry(path, path, content) for path, content in files.items()}
    for name, content in engine.items():
        # Some hosts would take the extension .xz for a content encoding.
        files[path := f"packed/{PurePosixPath(name).name}.{sha256(content).hexdigest()[:12]}.bin"] = content
        served[f"{version}/engine/{name}"] = _entry(name, path, content)
    build = {"version": version, "pagePolicy": PAGE_POLICY, "workerPolicy": WORKER_POLICY, "files": served}
    decoder = (NPM / "xz-decompress/dist/package/xz-decompress.min.js").read_bytes()
    files["service-worker.js"] = b"\n".join([f"const BUILD = {json.dumps(build)};".encode(), decoder, service_worker])
    return files


def _contents(folder: Path) -> dict[str, bytes]:
    files = files_in(folder).items()
    return {name: file.read_bytes() for name, file in files if not name.endswith((".d.ts", "tsconfig.json"))}


def _settings() -> dict[str, Any]:
    settings = protocol.settings()
    for lang in LANGUAGES:
        settings["words"][lang] |= {key.removeprefix(ON_SITE): text for key, text in catalogue(lang, "on-site").items()}
    return settings


def _index(html: str, version: str) -> str:
    for old, new in ({before: f"{added}\n  {before}" for before, added in ADDITIONS.items()} | NEEDS).items():
        assert html.count(old) == 1, f"index.html must have {old} once"
        html = html.replace(old, new)
    return re.sub(r'(href|src)="([\w/-]+\.(?:css|js))"', rf'\1="{version}/\2"', html)


def _entry(name: str, path: str, content: bytes) -> dict[str, object]:
    """A `SiteFile` of workers/types.d.ts."""
    media_type = MEDIA_TYPES.get(PurePosixPath(name).suffix) or mimetypes.types_map.get(PurePosixPath(name).suffix)
    return {
        "from": path,
        "hash": b64encode(sha256(content).digest()).decode(),
        "size": len(content),
        "type": media_type or "application/octet-stream",
        "isPacked": name != path,
    }
