"""Compares pictures that two processes drew."""

from PIL import ImageChops, ImageStat

ROUNDING = 0.003  # grey levels in the mean: OpenCV 4 rounds a network's sums by the size of the first picture it ran on


def looks_same(one, other):
    difference = ImageChops.difference(one.convert("RGB"), other.convert("RGB"))
    return one.size == other.size and max(ImageStat.Stat(difference).mean) < ROUNDING
