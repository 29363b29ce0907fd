"""The part of Pillow that drawing uses, on numpy and OpenCV. The browser encodes the files."""

__version__ = "0"  # pypdf asks for it.
