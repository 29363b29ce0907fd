"""A video's frames, rotated as a player shows them. FFmpeg decodes them, through PyAV."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.sidedata.sidedata import Type as SideData
from av.stream import Disposition
from av.video.reformatter import ColorRange, VideoReformatter
from av.video.stream import VideoStream
from PIL import Image

from vision import deadline
from vision.arrays import Pixels
from vision.io.formats import FileError, check_size
from vision.io.frames import CLOSEST, Frame, check_length, reduced_size
from vision.io.images.save import jpeg
from vision.lattice import halved

DEMUXERS = {"MP4": "mov", "WEBM": "matroska"}  # left to guess, FFmpeg would also follow playlists to other files
SHORT_BY = 0.25, 0.02  # A file that lacks more than these seconds plus this share of its length is truncated.
LUMA_BLACK, LUMA_GAIN = 16, 255 / 219  # A video's luma runs from 16 to 235.
# Before version 19, PyAV refuses a title that is not UTF-8 unless told otherwise. Version 19 dropped the argument.
OPENING: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}


def video_frames(content: bytes | Path, file_format: str) -> Generator[Frame, None, None]:
    """The whole file is checked before the first frame, which takes no decoding."""
    with _opened(content, file_format) as (container, stream):
        brief = _brief_frames(_checked_times(container, stream, file_format), stream)
    with _opened(content, file_format) as (container, stream):
        stream.codec_context.thread_type = "AUTO"
        aspect, start, due, skipped = float(stream.sample_aspect_ratio or 1), None, 0.0, None
        to_grey = VideoReformatter()  # Setting one up takes longer than converting a frame.
        for picture in _good_pictures(container, stream, brief):
            start = picture.time if start is None else start
            skipped = partial(_frame, picture, picture.time - start, aspect, to_grey)
            if picture.time - start >= due or picture.pts not in brief:
                yield skipped()
                due, skipped = picture.time - start + CLOSEST, None
        if start is None:
            raise FileError("damaged", format=file_format)
        if skipped:
            yield skipped()


def _brief_frames(times: list[int], stream: VideoStream) -> set[int]:
    """Returns the time stamps of the frames that the next one follows so closely that they need not be looked at."""
    return {now for now, later in pairwise(sorted(times)) if (later - now) * (stream.time_base or 1) < CLOSEST}


def _good_pictures(container: InputContainer, stream: VideoStream, brief: set[int]) -> Iterator[av.VideoFrame]:
    """Like a player, this goes on past a packet that cannot be decoded."""
    for packet in container.demux(stream):
        deadline.check()
        # A brief frame is not even decoded, unless other frames are built on it.
        stream.codec_context.skip_frame = "NONREF" if packet.pts in brief else "DEFAULT"
        with suppress(av.InvalidDataError):
            yield from (picture for picture in packet.decode() if not picture.is_corrupt and picture.time is not None)


@contextmanager
def _opened(content: bytes | Path, file_format: str) -> Iterator[tuple[InputContainer, VideoStream]]:
    try:
        with (
            BytesIO(content) if isinstance(content, bytes) else content.open("rb") as file,
            av.open(file, "r", DEMUXERS[file_format], **OPENING) as container,
        ):
            stream = _main_stream(container)
            check_size(stream.codec_context.width, stream.codec_context.height)
            yield container, stream
    except av.FFmpegError as error:
        raise FileError("damaged", format=file_format) from error


def _main_stream(container: InputContainer) -> VideoStream:
    """FFmpeg lists cover art as a video stream too."""
    streams = [stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic]
    if not streams:
        raise FileError("no-video")
    best = container.streams.best("video")
    stream = next((stream for stream in streams if stream is best), streams[0])
    if stream.codec_context is None:
        raise FileError("video-codec")
    return stream


def _checked_times(container: InputContainer, stream: VideoStream, file_format: str) -> list[int]:
    """Returns the time stamp of each frame, and refuses a video that is too long or truncated.

    A browser's recording states no length, so it is measured too.
    """
    stated, start, end = (container.duration or 0) / av.time_base, (container.start_time or 0) / av.time_base, 0.0
    check_length(stated - start)
    times = []
    for packet in container.demux():
        deadline.check()
        if packet.pts is not None and packet.time_base:
            end = max(end, float((packet.pts + (packet.duration or 0)) * packet.time_base))
            check_length(end - start)
            times += [packet.pts] if packet.stream_index == stream.index and not packet.is_discard else []
    if end < stated * (1 - SHORT_BY[1]) - SHORT_BY[0]:
        raise FileError("damaged", format=file_format)
    return times


def _frame(picture: av.VideoFrame, time: float, aspect: float, to_grey: VideoReformatter) -> Frame:
    size = max(round(picture.width * aspect), 1), picture.height
    check_size(*size)
    width, height = reduced_size(*size)
    grey = _grey(picture, width, height, to_grey)
    lasts = float((picture.duration or 0) * (picture.time_base or 0))
    return Frame(time, _as_shown(grey, picture), partial(_still, picture, *size), lasts)


def _grey(picture: av.VideoFrame, width: int, height: int, to_grey: VideoReformatter) -> Pixels:
    """Most videos have a plane of 8-bit luma, which OpenCV converts several times as fast as FFmpeg."""
    if picture.format.name != "yuv420p" or picture.color_range == ColorRange.JPEG:
        return to_grey.reformat(picture, width, height, "gray", interpolation="AREA", threads=1).to_ndarray()
    plane: Any = picture.planes[0]
    luma = np.frombuffer(plane, np.uint8).reshape(plane.height, -1)[:, : plane.width]
    while luma.shape[1] >= 2 * width and len(luma) >= 2 * height:
        luma = halved(luma)
    small = cv2.resize(luma, (width, height), interpolation=cv2.INTER_LINEAR)
    return cv2.addWeighted(small, LUMA_GAIN, small, 0, -LUMA_GAIN * LUMA_BLACK)


def _still(picture: av.VideoFrame, width: int, height: int) -> bytes:
    pixels = picture.to_ndarray(format="rgb24", width=width, height=height, threads=1)
    return jpeg(Image.fromarray(_as_shown(pixels, picture)))


def _as_shown(pixels: Pixels, picture: av.VideoFrame) -> Pixels:
    """Applies the display matrix, which may mirror a picture as well as rotate it."""
    if (matrix := picture.side_data.get(SideData.DISPLAYMATRIX)) is None:
        return pixels
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
    pixels, across, down = (pixels.swapaxes(0, 1), c, b) if abs(b) > abs(a) else (pixels, a, d)
    return np.ascontiguousarray(pixels[:: -1 if down < 0 else 1, :: -1 if across < 0 else 1])
