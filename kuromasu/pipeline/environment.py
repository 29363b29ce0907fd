"""Adds now the environment variables that the libraries would add later.

Adding one moves the whole environment in memory. That crashes any thread that is reading it just then, as libjpeg and
OpenCV do. Changing one that is there is safe.
"""

import os
import sys

ADDED_ON_IMPORT = {
    "numpy": {"OPENBLAS_MAIN_FREE": "1", "GOTOBLAS_MAIN_FREE": "1"},
    "cv2": {"LD_LIBRARY_PATH": ""},
}
FOR_TESSERACT = {"OMP_THREAD_LIMIT": "1"}


def reserve_variables(reader: str) -> None:
    """Call it before any thread is started for a picture."""
    coming = [variables for module, variables in ADDED_ON_IMPORT.items() if module not in sys.modules]
    for variables in coming if reader == "network" else [*coming, FOR_TESSERACT]:
        for name, value in variables.items():
            os.environ.setdefault(name, value)
