"""Prepares the environment for the external programs that we start."""

import os

LIBRARY_PATH = "LD_LIBRARY_PATH"


def clean_library_path() -> None:
    """Importing OpenCV adds an empty entry, by which a program would load libraries from the current folder."""
    entries = os.environ[LIBRARY_PATH].split(os.pathsep) if os.environ.get(LIBRARY_PATH) else []
    if not all(map(os.path.isabs, entries)):
        os.environ[LIBRARY_PATH] = os.pathsep.join(filter(os.path.isabs, entries))
