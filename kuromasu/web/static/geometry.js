// Points are [x, y] in the page's units. A lattice is rows of crossings, as in vision/lattice.py.

import { bytesOf, html, svg } from "./dom.js";

const THUMBNAIL = 112; // pixels

const mix = (a, b, share) => [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const sizeOf = (lattice) => [lattice.length - 1, lattice[0].length - 1];

/** The point at a place counted in cells, which may lie outside the grid. */
export function at(lattice, row, col) {
  const r = clamp(Math.floor(row), 0, lattice.length - 2);
  const c = clamp(Math.floor(col), 0, lattice[0].length - 2);
  const along = (line) => mix(line[c], line[c + 1], col - c);
  return mix(along(lattice[r]), along(lattice[r + 1]), row - r);
}

/** A square on a cell, `side` cells wide. */
export function square(lattice, row, col, side = 1) {
  const [low, high] = [0.5 - side / 2, 0.5 + side / 2];
  return [[low, low], [low, high], [high, high], [high, low]].map(([r, c]) => at(lattice, row + r, col + c));
}

export function pitch(lattice, row, col) {
  const [a, b, c, d] = square(lattice, row, col);
  return Math.sqrt(Math.abs((c[0] - a[0]) * (d[1] - b[1]) - (c[1] - a[1]) * (d[0] - b[0])) / 2);
}

/** Whether each cell of one lattice is the same cell of the other. */
export function coincide(one, other) {
  const [[x, y], [u, v]] = [one[0][0], other[0][0]];
  return String(sizeOf(one)) === String(sizeOf(other)) && Math.hypot(x - u, y - v) < pitch(one, 0, 0) / 2;
}

/** The viewBox around some points. */
export function bounds(points, margin = 0) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
}

export function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

const addresses = new WeakMap();
const unused = new FinalizationRegistry((address) => URL.revokeObjectURL(address));

/** A picture comes as a data address, which every element that used it would parse anew. */
function shortAddress(picture) {
  if (!addresses.has(picture)) {
    const bytes = bytesOf(picture.address.split(",")[1]);
    addresses.set(picture, URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" })));
    unused.register(picture, addresses.get(picture));
  }
  return addresses.get(picture);
}

/** A picture, turned by a multiple of `step` degrees so that the puzzle in it stands upright. */
export class Scene {
  constructor(picture, lattice, step = 3) {
    const middle = lattice?.[Math.floor(lattice.length / 2)] ?? [[0, 0], [1, 0]];
    const [[x0, y0], [x1, y1]] = [middle[0], middle.at(-1)];
    this.picture = picture;
    this.unturned = lattice;
    this.degrees = -step * Math.round((Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI / step);
    this.transform = `rotate(${this.degrees})`;
    this.lattice = lattice?.map((line) => line.map((point) => turned(point, this.degrees)));
  }

  whole() {
    const [width, height] = this.picture.size;
    return bounds([[0, 0], [width, 0], [width, height], [0, height]].map((corner) => turned(corner, this.degrees)));
  }

  /** The grid with room for its row and column numbers. */
  around() {
    const { lattice } = this;
    const [rows, cols] = sizeOf(lattice);
    const rim = [...lattice.flatMap((line) => [line[0], line.at(-1)]), ...lattice[0], ...lattice.at(-1)];
    const ruler = [at(lattice, -0.5, -0.5), at(lattice, -0.5, cols), at(lattice, rows, -0.5)];
    return bounds([...rim, ...ruler], pitch(lattice, 0, 0) / 4);
  }

  image() {
    const [width, height] = this.picture.size;
    const { transform } = this;
    return svg("image", { href: shortAddress(this.picture), width, height, preserveAspectRatio: "none", transform });
  }
}

/** A small square picture of the grid, or of the whole page, as a data address. */
export async function thumbnail(picture, lattice) {
  const scene = new Scene(picture, lattice);
  const [left, top, width, height] = lattice ? bounds(scene.lattice.flat()) : scene.whole();
  const image = html("img", { src: shortAddress(picture) });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  const pen = html("canvas", { width: THUMBNAIL, height: THUMBNAIL }).getContext("2d");
  const scale = THUMBNAIL / Math.max(width, height);
  pen.imageSmoothingQuality = "high";
  pen.setTransform(scale, 0, 0, scale, THUMBNAIL / 2, THUMBNAIL / 2);
  pen.translate(-left - width / 2, -top - height / 2);
  pen.rotate((scene.degrees * Math.PI) / 180);
  pen.drawImage(image, 0, 0, ...picture.size);
  return pen.canvas.toDataURL();
}

/** The map from the unit square onto four corners, in perspective. */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / determinant;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / determinant;
  const axis = (p0, p1, p3, u, v) => ((p1 - p0 + g * p1) * u + (p3 - p0 + h * p3) * v + p0) / (g * u + h * v + 1);
  return (u, v) => [axis(x0, x1, x3, u, v), axis(y0, y1, y3, u, v)];
}

/** How an outline turns at each corner: above 0 is clockwise. */
export function bends(corners) {
  return corners.map(([x, y], index) => {
    const [[ax, ay], [bx, by]] = [corners.at(index - 1), corners[(index + 1) % 4]];
    return (x - ax) * (by - y) - (y - ay) * (bx - x);
  });
}
