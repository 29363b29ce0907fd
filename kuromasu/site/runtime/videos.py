"""The frames of a video or an animation, which the browser decodes."""

import re
from collections.abc import Generator
from functools import partial

import browser

from kuromasu.site.runtime.documents import check_size, stated_size
from kuromasu.site.runtime.media import ask
from kuromasu.source import Source
from vision.io.formats import VIDEO_EXTENSIONS, FileError
from vision.io.frames import CLOSEST, Frame, check_length, reduced_size

# How each format shows that it is animated: a second image, an animation control chunk, or a flag in the header.
ANIMATED = {
    "GIF": re.compile(rb"(?>.*?\x21\xf9\x04....\x00[\x21\x2c]){2}", re.S),
    "PNG": re.compile(rb"(?:(?!IDAT).)*?\0\0\0\x08acTL", re.S),
    "WEBP": re.compile(rb".{12}VP8X.{14}(?:ICCP.*?)?ANIM", re.S),
}


def is_video(source: Source) -> bool:
    """A browser that cannot decode an animation frame by frame reads its first picture."""
    if isinstance(source.content, bytes) and source.format in ANIMATED:
        return bool(browser.decodesAnimations and ANIMATED[source.format].match(source.content))
    return source.format in VIDEO_EXTENSIONS


def frames(source: Source) -> Generator[Frame, None, None]:
    assert isinstance(source.content, bytes) and source.format
    if source.format in ANIMATED:
        stated_size(source.content, source.format)
    opening = "openAnimation" if source.format in ANIMATED else "openVideo"
    handle, size, seconds = ask(opening, source.format, CLOSEST, data=source.content).value
    check_size(*size)
    check_length(seconds)
    count = 0
    while (reply := ask("nextFrame", handle, reduced_size(*size))).value:
        check_length(reply.value["time"])
        yield Frame(reply.value["time"], reply.pixels, partial(_still, handle, count), reply.value["lasts"])
        count += 1
    if not count:
        raise FileError("damaged", format=source.format)


def _still(handle: int, index: int) -> bytes:
    return ask("still", handle, index).data.tobytes()
