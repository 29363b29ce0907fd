"""The frames of a video or an animation, which the browser decodes."""

from collections.abc import Generator
from functools import partial

import browser

from kuromasu.site.runtime.documents import MOST_DECODED, stated_size
from kuromasu.site.runtime.media import ask
from kuromasu.source import Source
from vision.io.formats import ANIMATED_FORMATS, VIDEO_EXTENSIONS, FileError, check_size
from vision.io.frames import CLOSEST, Frame, check_length, reduced_size
from vision.io.images.chunks import seconds_shown, stated_delays


def is_video(source: Source) -> bool:
    """A browser that cannot decode an animation frame by frame reads its first picture."""
    content, file_format = source.content, source.format
    if file_format not in ANIMATED_FORMATS or not isinstance(content, bytes) or not browser.decodesAnimations:
        return file_format in VIDEO_EXTENSIONS
    if file_format == "GIF":  # Its frames need not state their delays.
        return bool(ask("isAnimatedGif", data=content).value)
    return len([*stated_delays(content, file_format)]) > 1


def frames(source: Source) -> Generator[Frame, None, None]:
    assert isinstance(source.content, bytes) and source.format
    if is_animation := source.format in ANIMATED_FORMATS:
        stated_size(source.content, source.format)
        check_length(sum(map(seconds_shown, stated_delays(source.content, source.format))))
    opening = "openAnimation" if is_animation else "openVideo"
    handle, size, seconds = ask(opening, source.format, CLOSEST, data=source.content).value
    check_size(size[0], size[1], MOST_DECODED)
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
