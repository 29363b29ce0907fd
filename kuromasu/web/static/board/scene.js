// The ground that the board is drawn on: a picture, rotated so that its puzzle is upright, or a typed puzzle's grid.

import { decodeBase64, html, svg } from "../lib/dom.js";
import { boundingBox, cornersOf, perimeter, pitch, pointAt, rotate, sizeOf } from "../lib/geometry.js";
import { cleanGrid } from "./figures.js";

const THUMBNAIL_PX = 112;

/** @type {WeakMap<Picture, string>} */
const objectUrls = new WeakMap();
const releaseWhenUnused = new FinalizationRegistry((/** @type {string} */ url) => URL.revokeObjectURL(url));

/** @param {Picture} picture */
const fileOf = ({ address }) => new Blob([decodeBase64(address.split(",")[1])], { type: "image/jpeg" });

/**
 * A picture comes as a data URL, which every element that used it would parse again.
 * @param {Picture} picture
 */
function objectUrl(picture) {
  const known = objectUrls.get(picture);
  if (known) return known;
  const url = URL.createObjectURL(fileOf(picture));
  objectUrls.set(picture, url);
  releaseWhenUnused.register(picture, url);
  return url;
}

export class Scene {
  /**
   * @param {Picture} picture
   * @param {Lattice | undefined} lattice It is missing on a page with no grid.
   * @param {{step?: number, typed?: string[][]}} [options] The rotation is a multiple of `step` degrees. `typed` are
   *   the values of a typed puzzle, which is drawn as vectors so that it stays sharp at any zoom.
   */
  constructor(picture, lattice, { step = 3, typed } = {}) {
    const middleLine = lattice?.[Math.floor(lattice.length / 2)] ?? cornersOf([0, 0, 1, 1]).slice(0, 2);
    const [[x0, y0], [x1, y1]] = [middleLine[0], middleLine[middleLine.length - 1]];
    this.picture = picture;
    this.typed = typed;
    this.degrees = -step * Math.round((Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI / step);
    this.transform = `rotate(${this.degrees})`;
    this.hasGrid = Boolean(lattice);
    /** The lattice after the rotation. It is empty where there is no grid. */
    this.lattice = (lattice ?? []).map((line) => line.map((point) => rotate(point, this.degrees)));
  }

  pictureBox() {
    return boundingBox(cornersOf([0, 0, ...this.picture.size]).map((corner) => rotate(corner, this.degrees)));
  }

  /** The grid, with room for its row and column numbers. */
  gridBox() {
    const { lattice } = this;
    const [rows, cols] = sizeOf(lattice);
    const ruler = [pointAt(lattice, -0.5, -0.5), pointAt(lattice, -0.5, cols), pointAt(lattice, rows, -0.5)];
    return boundingBox([...perimeter(lattice), ...ruler], pitch(lattice) / 4);
  }

  /** A new element that shows the ground. */
  image() {
    if (this.typed) return cleanGrid(this.lattice, this.typed);
    const { picture, transform } = this;
    const [width, height] = picture.size;
    return svg("image", { href: objectUrl(picture), width, height, preserveAspectRatio: "none", transform });
  }

  /** A small square picture of the grid, or of the whole page, as a data URL. */
  async thumbnail() {
    const [left, top, width, height] = this.hasGrid ? boundingBox(perimeter(this.lattice)) : this.pictureBox();
    // A bitmap can be freed at once, whereas Chromium would keep the pixels of an <img> in a cache.
    const image = await createImageBitmap(fileOf(this.picture)).catch(() => null);
    const context = html("canvas", { width: THUMBNAIL_PX, height: THUMBNAIL_PX }).getContext("2d");
    if (!image || !context) return undefined;
    const scale = THUMBNAIL_PX / Math.max(width, height);
    context.imageSmoothingQuality = "high";
    context.setTransform(scale, 0, 0, scale, THUMBNAIL_PX / 2, THUMBNAIL_PX / 2);
    context.translate(-left - width / 2, -top - height / 2);
    context.rotate((this.degrees * Math.PI) / 180);
    context.drawImage(image, 0, 0, this.picture.size[0], this.picture.size[1]);
    image.close();
    return context.canvas.toDataURL();
  }
}
