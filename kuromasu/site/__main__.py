"""Writes the static site to build/site/. `make site` first installs what it bundles."""

import shutil

from kuromasu.site.assemble import site_files
from kuromasu.site.payload import ROOT

FOLDER = ROOT / "build/site"

files = site_files()
shutil.rmtree(FOLDER, ignore_errors=True)
for path, content in files.items():
    (FOLDER / path).parent.mkdir(parents=True, exist_ok=True)
    (FOLDER / path).write_bytes(content)
print(f"Wrote build/site/: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB.")
print("To try it, run `python3 -m http.server -b localhost -d build/site` and open http://localhost:8000/")
