from contextlib import nullcontext
from io import BytesIO

import av
import numpy as np
import pytest
from av.stream import Disposition
from PIL import Image, ImageSequence

from tests.support.camera import video
from vision.io.formats import FileError, format_of
from vision.io.frames import Frame, sharp_frames
from vision.io.images.animation import animation_frames, is_animated
from vision.io.images.colour_modes import flattened
from vision.io.images.gif import write_gif
from vision.io.video import video_frames

PICTURE = np.zeros((96, 64, 3), np.uint8)
PICTURE[:48, :32] = 200, 40, 40  # red at the top left
NOISE = np.random.default_rng(0).integers(0, 256, (96, 64, 3), np.uint8)


def frames_of(content):
    return list(video_frames(content, format_of(content)))


def failure(content):
    with pytest.raises(FileError) as caught:
        next(video_frames(content, format_of(content)))
    return caught.value.kind


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"turn": 90},
        {"turn": 180},
        {"codec": "libx265", "container": "mov", "pixel_format": "yuv420p10le", "turn": -90},
        {"codec": "libvpx-vp9", "container": "webm"},
    ],
)
def test_frames_come_as_they_are_shown(settings):
    frames = frames_of(video([PICTURE] * 3, **settings))
    assert [frame.time for frame in frames] == pytest.approx([0, 1 / 15, 2 / 15], abs=0.002)
    still = np.asarray(Image.open(BytesIO(frames[0].still())))
    assert np.abs(still.astype(int) - PICTURE).mean() < 4
    assert frames[0].grey.shape == (96, 64) and frames[0].grey[20, 10] > frames[0].grey[20, 50] + 50


def test_of_fast_frames_some_are_skipped_but_never_the_last():
    times = [frame.time for frame in frames_of(video([PICTURE] * 12, rate=120))]
    assert len(times) < 6 and times[-1] == pytest.approx(11 / 120)


@pytest.mark.parametrize("settings", [{}, {"codec": "libvpx-vp9", "container": "webm"}])
def test_a_truncated_video_is_refused_before_its_first_frame(settings):
    content = video([np.roll(NOISE, 7 * index, 0) ^ index * 8 for index in range(30)], **settings)
    assert failure(content[: len(content) // 2]) == "damaged"


def test_a_bad_packet_costs_only_its_own_frames():
    content = video([np.roll(NOISE, 7 * index, 0) ^ index * 8 for index in range(30)])
    with av.open(BytesIO(content)) as container:
        packet = list(container.demux())[12]
        broken = content[: packet.pos] + b"\xff" * packet.size + content[packet.pos + packet.size :]
    times = [frame.time for frame in frames_of(broken)]
    assert 20 < len(times) < 30 and times[-1] == pytest.approx(29 / 15)


def test_a_title_that_is_not_utf8_is_no_obstacle():
    with av.open(file := BytesIO(), "w", "mp4") as out:
        out.metadata["title"] = "Citt@"
        out.mux(add_pictures(out, "libx264", [PICTURE] * 3))
    assert len(frames_of(file.getvalue().replace(b"Citt@", "Città".encode("latin-1")))) == 3


def add_pictures(out, codec, pictures, disposition=Disposition.default):
    stream = out.add_stream(codec, 15)
    (stream.height, stream.width), stream.disposition = pictures[0].shape[:2], disposition
    stream.pix_fmt = "rgb24" if codec == "png" else "yuv420p"
    packets = [packet for one in pictures for packet in stream.encode(av.VideoFrame.from_ndarray(one, "rgb24"))]
    packets += stream.encode()
    return packets


def test_cover_art_is_never_taken_for_the_video():
    with av.open(file := BytesIO(), "w", "mp4") as out:
        cover = add_pictures(out, "png", [np.tile(NOISE, (3, 3, 1))], Disposition.attached_pic)
        out.mux(cover + add_pictures(out, "libx264", [PICTURE]))
    assert len(av.open(BytesIO(file.getvalue())).streams.video) == 2
    assert [frame.grey.shape for frame in frames_of(file.getvalue())] == [(96, 64)]


def test_a_bug_of_ours_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr("vision.io.video.OPENING", {"no_such_argument": 1})
    with pytest.raises(TypeError):
        frames_of(video([PICTURE]))


def test_a_video_past_the_limit_is_refused_before_its_first_frame():
    assert failure(video([PICTURE[:16, :16]] * 602, rate=1)) == "too-long-a-video"


@pytest.mark.parametrize("covers", [0, 1])
def test_sound_alone_is_named(covers):
    with av.open(file := BytesIO(), "w", "mp4") as out:
        stream = out.add_stream("aac", 8000, layout="mono")
        cover = add_pictures(out, "png", [NOISE], Disposition.attached_pic) if covers else []
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 4096), np.float32), "fltp", "mono")
        silence.sample_rate = 8000
        out.mux([*cover, *stream.encode(silence), *stream.encode()])
    assert failure(file.getvalue()) == "no-video"


@pytest.mark.parametrize("file_format", ["GIF", "WEBP", "PNG"])
def test_an_animation_has_its_frames_and_times(file_format):
    first, second = Image.fromarray(PICTURE), Image.fromarray(255 - PICTURE)
    first.save(moving := BytesIO(), file_format, save_all=True, append_images=[second], duration=[300, 700])
    first.save(plain := BytesIO(), file_format)
    assert is_animated(moving.getvalue()) and not is_animated(plain.getvalue())
    frames = list(animation_frames(moving.getvalue()))
    assert [(one.time, one.lasts, one.grey[90, 60] > 128) for one in frames] == [(0, 0.3, False), (0.3, 0.7, True)]


@pytest.mark.parametrize("transparent", [False, True])
def test_each_frame_of_a_gif_keeps_its_own_picture_though_few_pixels_change(transparent):
    pictures = [np.full((1100, 1001, 4), (200, 0, 0, 255), np.uint8) for _ in range(4)]
    for index, picture in enumerate(pictures):
        picture[300 * index : 300 * index + 40, :40] = 0, 0, 255, 255
        picture[:, -40:, 3] = 255 * (not transparent)
    first, *others = map(Image.fromarray, pictures)
    first.save(file := BytesIO(), "GIF", save_all=True, append_images=others, duration=[0, 20, 20, 20])
    frames = list(animation_frames(file.getvalue()))
    assert [one.time for one in frames] == [0, 0.1, 0.14]  # A delay of 0 is a tenth, and a close frame is skipped.
    for frame, picture in zip(frames, (pictures[0], pictures[1], pictures[3]), strict=True):
        shown = flattened(Image.fromarray(picture), "white")
        assert np.array_equal(flattened(Image.open(BytesIO(frame.still())), "white"), shown)
        small = shown.convert("L").resize(frame.grey.shape[::-1], Image.Resampling.BOX)
        assert np.mean(frame.grey != small) < 0.001


@pytest.mark.parametrize("file_format", ["GIF", "WEBP", "PNG"])
@pytest.mark.parametrize("count", [10, 11])
def test_an_animation_past_the_limit_is_refused_before_its_first_frame(file_format, count):
    first, *others = (Image.fromarray(np.roll(NOISE, shift, 0)) for shift in range(count))
    first.save(file := BytesIO(), file_format, save_all=True, append_images=others, duration=60_000)
    with pytest.raises(FileError, match="too-long-a-video") if count > 10 else nullcontext():
        assert next(animation_frames(file.getvalue())).lasts == 60


def chosen(greys):
    return [round(15 * one.time) for one in sharp_frames(Frame(n / 15, grey, bytes) for n, grey in enumerate(greys))]


def test_the_sharpest_frame_of_each_stretch_is_chosen():
    greys = [np.roll(NOISE[..., 0], n) // (1 if n in (2, 11) else 3) for n in range(15)]
    assert chosen(greys) == [2, 11]


def test_each_state_of_a_screen_is_chosen_however_brief():
    states = [np.roll(NOISE[..., 0], n) for n in range(3)]
    assert chosen([states[0]] * 3 + [states[1]] * 3 + [states[2]]) == [2, 5, 6]


def test_a_written_gif_shows_each_frame_whole_though_it_stores_only_the_changes():
    pictures = [np.full((40, 60, 3), 255, np.uint8) for _ in range(4)]
    pictures[1][5:9, 50:] = pictures[2][5:9, 50:] = 200, 0, 0
    pictures[3][30:, :3] = 0
    images = [*map(Image.fromarray, pictures)]
    write_gif(file := BytesIO(), zip(images, (100, 200, 300, 400), strict=True), images)
    shown = [(one.info["duration"], np.asarray(one.convert("RGB"))) for one in ImageSequence.Iterator(Image.open(file))]
    assert [duration for duration, _ in shown] == [100, 200, 300, 400]
    assert all(np.array_equal(pixels, picture) for (_, pixels), picture in zip(shown, pictures, strict=True))


@pytest.mark.parametrize("count", [58, 59, 60])
def test_a_fast_video_is_thinned_but_keeps_its_last_frame(count):
    pictures = [np.full((64, 64, 3), 4 * number, np.uint8) for number in range(count)]
    frames = list(video_frames(video(pictures, rate=60), "MP4"))
    assert len(frames) < count / 3 and np.diff([one.time for one in frames]).max() < 0.15
    assert frames[-1].time == pytest.approx((count - 1) / 60) and abs(frames[-1].grey.mean() - 4 * (count - 1)) < 3
