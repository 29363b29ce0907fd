"""The East Asian font would add 12 MB to the download. An empty file gives a font that has no letters."""

import os
from pathlib import Path

FONT_PATH = Path(os.devnull)
