// The frames of a video or an animation. Mediabunny reads a video's container, and the browser decodes its frames.

import { importBundled } from "./bundled.js";
import { heldBy, hold } from "./held.js";
import { BadFile, fileOf, newContext, pixelsOf } from "./pictures.js";

const STILL_QUALITY = 0.97;
const [TOO_SHORT_DELAY, DEFAULT_DELAY] = [0.01, 0.1]; // in seconds, as a browser plays an animation

/**
 * One decoded frame. Its `key` finds it again.
 * @typedef {{key: number, time: number, lasts: number, paint: Painter, close(): void}} Picture
 */

/** An open video or animation. */
class Film {
  /** @type {number[]} The key of each frame that has been handed out. */
  keys = [];

  /**
   * @param {string} format
   * @param {number[]} size As it is shown.
   * @param {AsyncGenerator<Picture>} pictures
   * @param {(key: number) => Promise<Picture>} find
   * @param {() => void} dispose
   */
  constructor(format, size, pictures, find, dispose) {
    this.size = size;
    this.next = () => pictures.next().catch(damaged(format));
    this.find = (/** @type {number} */ key) => find(key).catch(damaged(format));
    this.close = () => pictures.return(null).finally(dispose);
  }
}

/** @type {(format: string) => (error: unknown) => never} */
const damaged = (format) => (error) => {
  throw error instanceof BadFile ? error : new BadFile("damaged", { format });
};

/**
 * Skips the frames that follow another within `closest` seconds, but never the last.
 * @type {(pictures: AsyncIterable<Picture>, closest: number) => AsyncGenerator<Picture>}
 */
async function* thinned(pictures, closest) {
  /** @type {Picture | undefined} */
  let skipped;
  let due = 0;
  for await (const picture of pictures) {
    skipped?.close();
    skipped = picture.time < due ? picture : undefined;
    if (skipped) continue;
    due = picture.time + closest;
    yield picture;
  }
  if (skipped) yield skipped;
}

/** @type {(content: Uint8Array, format: string, closest: number) => Promise<MediaResult>} */
export const openVideo = (content, format, closest) => readVideo(content, format, closest).catch(damaged(format));

/** @type {typeof openVideo} */
async function readVideo(content, format, closest) {
  const { Input, BufferSource, VideoSampleSink, MP4, QTFF, WEBM, MATROSKA } = await importBundled("mediabunny.mjs");
  const input = new Input({ source: new BufferSource(content), formats: [MP4, QTFF, WEBM, MATROSKA] });
  const track = await input.getPrimaryVideoTrack();
  if (!track) throw new BadFile((await input.getTracks()).length ? "no-video" : "damaged", { format });
  if (!(await track.canDecode())) throw new BadFile("site.codec");
  const [start, end] = [Math.max(await track.getFirstTimestamp(), 0), await track.computeDuration()];
  const stated = (await track.getDurationFromMetadata()) ?? end;
  const sink = new VideoSampleSink(track);

  /** @type {(sample: any) => Picture} */
  const pictureOf = (sample) => ({
    key: sample.timestamp,
    time: Math.max(sample.timestamp - start, 0),
    lasts: sample.duration,
    paint: (...target) => sample.draw(...target),
    close: () => sample.close(),
  });

  async function* pictures() {
    let reached = 0;
    for await (const sample of sink.samples(start)) {
      reached = sample.timestamp + sample.duration;
      yield pictureOf(sample);
    }
    // A verdict is about the last frame, so a video that breaks off must not pass for a whole one.
    if (reached < Math.max(stated, end) * 0.98 - 0.25) throw new BadFile("damaged", { format });
  }

  const size = [await track.getDisplayWidth(), await track.getDisplayHeight()];
  const find = async (/** @type {number} */ time) => pictureOf(await sink.getSample(time + 1e-5));
  const handle = hold(new Film(format, size, thinned(pictures(), closest), find, () => input.dispose()));
  return { value: [handle, size, end - start] };
}

/**
 * A GIF that does not open is left to `decode`, which says why.
 * @type {(data: Uint8Array) => Promise<MediaResult>}
 */
export async function isAnimatedGif(data) {
  const decoder = new ImageDecoder({ data, type: "image/gif" });
  await Promise.allSettled([decoder.tracks.ready, decoder.completed]);
  const count = decoder.tracks.selectedTrack?.frameCount ?? 0;
  decoder.close();
  return { value: count > 1 };
}

/** @type {(data: Uint8Array, format: string) => Promise<MediaResult>} */
export async function openAnimation(data, format) {
  const decoder = new ImageDecoder({ data, type: `image/${format.toLowerCase()}`, preferAnimation: true });
  await Promise.all([decoder.tracks.ready, decoder.completed]).catch(damaged(format));

  /** @type {(key: number, time?: number) => Promise<Picture & {size: number[]}>} */
  async function find(key, time = 0) {
    const { image } = await decoder.decode({ frameIndex: key });
    const delay = (image.duration ?? 0) / 1e6;
    return {
      key,
      time,
      lasts: delay > TOO_SHORT_DELAY ? delay : DEFAULT_DELAY,
      size: [image.displayWidth, image.displayHeight],
      paint(context, ...box) {
        context.fillStyle = "white"; // This is the backdrop of a transparent frame.
        context.fillRect(...box);
        context.drawImage(image, ...box);
      },
      close: () => image.close(),
    };
  }

  async function* pictures() {
    for (let index = 0, time = 0; index < (decoder.tracks.selectedTrack?.frameCount ?? 0); index++) {
      const picture = await find(index, time);
      time += picture.lasts;
      yield picture;
    }
  }

  const { size, close } = await find(0).catch(damaged(format));
  close();
  return { value: [hold(new Film(format, size, pictures(), find, () => decoder.close())), size, 0] };
}

/**
 * The next frame in grey, or no value at the end.
 * @type {(_: Uint8Array, handle: number, size: [number, number]) => Promise<MediaResult>}
 */
export async function nextFrame(_, handle, [width, height]) {
  const /** @type {Film} */ film = heldBy(handle);
  const { done, value: picture } = await film.next();
  if (done) return {};
  const result = pixelsOf(picture.paint, [height, width], { time: picture.time, lasts: picture.lasts });
  film.keys.push(picture.key);
  picture.close();
  return result;
}

/**
 * An earlier frame at its full size, as a JPEG. A decoder has few frames to lend, so this one is decoded again.
 * @type {(_: Uint8Array, handle: number, index: number) => Promise<MediaResult>}
 */
export async function still(_, handle, index) {
  const /** @type {Film} */ film = heldBy(handle);
  const [width, height] = film.size;
  const [picture, context] = [await film.find(film.keys[index]), newContext(width, height)];
  picture.paint(context, 0, 0, width, height);
  picture.close();
  return fileOf(context, "image/jpeg", STILL_QUALITY);
}
