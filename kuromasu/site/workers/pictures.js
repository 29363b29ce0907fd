// Decodes and encodes pictures, through a canvas.

import { discard } from "./memory.js";

const BAND_PIXELS = 1_500_000; // A photo is copied in bands, so that it is never in memory four times.
const SOMETIMES_UNKNOWN = ["HEIF", "TIFF", "AVIF"]; // Only some browsers decode these.

/** A file that cannot be read or written. `kind` and `details` are those of Python's FileError. */
export class BadFile extends Error {
  /** @type {Record<string, unknown>} */
  details;

  /** @param {string} kind */
  constructor(kind, details = {}) {
    super(kind);
    this.details = { error: kind, ...details };
  }
}

/** @type {(width: number, height: number) => OffscreenCanvasRenderingContext2D} */
export function newContext(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new BadFile("memory");
  context.imageSmoothingQuality = "high";
  return context;
}

/**
 * Frees a canvas's pixels now.
 * @param {OffscreenCanvasRenderingContext2D} context
 */
export function release({ canvas }) {
  canvas.width = canvas.height = 0;
}

/**
 * Fills `data` with a picture's pixels. The shape is numpy's: rows, columns, and 3 or 4 channels unless it is grey.
 * @type {(paint: Painter, shape: number[], data: Uint8Array) => void}
 */
export function copyPixels(paint, [height, width, channels = 1], data) {
  const rows = Math.min(Math.ceil(BAND_PIXELS / width), height);
  const context = newContext(width, rows);
  for (let top = 0; top < height; top += rows) {
    if (top) context.clearRect(0, 0, width, rows);
    paint(context, 0, -top, width, height);
    const rgba = context.getImageData(0, 0, width, Math.min(rows, height - top)).data;
    pack(rgba, data.subarray(top * width * channels), channels);
    discard(rgba.buffer);
  }
  release(context);
}

/** @type {(paint: Painter, shape: number[], facts?: object) => MediaResult} */
export function pixelsOf(paint, shape, facts) {
  const data = new Uint8Array(shape.reduce((product, side) => product * side));
  copyPixels(paint, shape, data);
  return { value: { shape, ...facts }, data };
}

/** @type {(rgba: Uint8ClampedArray, packed: Uint8Array, channels: number) => void} */
function pack(rgba, packed, channels) {
  if (channels === 4) return packed.set(rgba);
  for (let from = 0, to = 0; from < rgba.length; from += 4, to += channels) {
    const red = rgba[from];
    const green = rgba[from + 1];
    const blue = rgba[from + 2];
    if (channels === 1) packed[to] = (77 * red + 150 * green + 29 * blue + 128) >> 8;
    else {
      packed[to] = red;
      packed[to + 1] = green;
      packed[to + 2] = blue;
    }
  }
}

/**
 * Decodes a picture the right way up, and `step` times smaller.
 * @type {(content: Uint8Array<ArrayBuffer>, format: string, step: number, channels: number) => Promise<MediaResult>}
 */
export async function decode(content, format, step, channels) {
  const bitmap = await createImageBitmap(new Blob([content])).catch(() => {
    throw new BadFile(SOMETIMES_UNKNOWN.includes(format) ? "site.format" : "damaged", { format });
  });
  const sides = [bitmap.height, bitmap.width];
  const shape = [...sides.map((side) => Math.ceil(side / step)), channels];
  const result = pixelsOf((context, ...box) => context.drawImage(bitmap, ...box), shape, { sides });
  bitmap.close();
  return result;
}

/** @type {(rgb: Uint8Array<ArrayBuffer>, size: [number, number], type: string, quality: number) => Promise<MediaResult>} */
export async function encode(rgb, [width, height], type, quality) {
  const [context, image] = [newContext(width, height), new ImageData(width, height)];
  const words = new Uint32Array(image.data.buffer);
  for (let from = 0, to = 0; to < words.length; from += 3, to++) {
    words[to] = rgb[from] | (rgb[from + 1] << 8) | (rgb[from + 2] << 16) | (255 << 24);
  }
  context.putImageData(image, 0, 0);
  discard(rgb.buffer);
  discard(image.data.buffer);
  return fileOf(context, type, quality);
}

/** @type {(context: OffscreenCanvasRenderingContext2D, type: string, quality: number) => Promise<MediaResult>} */
export async function fileOf(context, type, quality) {
  const data = await context.canvas.convertToBlob({ type, quality }).catch(() => null);
  release(context);
  // Asked for a format that it cannot write, a browser gives a PNG.
  if (data?.type !== type) throw new BadFile("not-encodable", { format: type.split("/")[1].toUpperCase() });
  return { data };
}
